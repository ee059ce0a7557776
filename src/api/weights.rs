//! Giving an [`Api`] its weights rule by rule, for a build that has none of its own.

use std::sync::Arc;

use super::{Api, ApiAction, ApiRequest};
use crate::engine::{Settings, Weights};
use crate::game::Rule;
use crate::record;

impl Api {
    /// The settings of the engine.
    pub fn settings(&self) -> &Settings {
        &self.engine.settings
    }

    /// Has the engine play the weights' rule with them.
    pub fn add_weights(&mut self, weights: Arc<Weights>) {
        self.engine.settings.weights.push(weights);
    }

    /// The rule whose weights `request` would use, unless they have been added.
    pub fn missing_weights(&self, request: &ApiRequest) -> Option<Rule> {
        let given = &self.settings().weights;
        rule_evaluated(request).filter(|&rule| given.iter().all(|weights| weights.rule() != rule))
    }
}

/// The rule under which `request` evaluates positions, if it evaluates any.
fn rule_evaluated(request: &ApiRequest) -> Option<Rule> {
    let usual_rule = request.game.rule;
    match &request.action {
        ApiAction::Open { file } => {
            let options = request.read_options();
            Some(record::parse(file, options).ok()?.records.first()?.game().position().rule())
        }
        ApiAction::View { .. } => Some(usual_rule),
        action => action.is_search().then_some(usual_rule),
    }
}
