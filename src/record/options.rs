//! What the user says about a file that is to be read.

use crate::game::{Rule, Size};

/// The rule and the size to read a file with.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// A rule that outranks any that the file names.
    pub rule: Option<Rule>,
    /// The size where the file states none. Another size in the file gets a warning.
    pub size: Option<Size>,
    /// The rule where neither `rule` nor the file names one.
    pub usual_rule: Rule,
    /// The size where neither `size` nor the file states one.
    pub usual_size: Size,
}

impl ReadOptions {
    /// The rule of a game whose file names `stated`.
    pub fn rule_for(self, stated: Option<Rule>) -> Rule {
        self.rule.or(stated).unwrap_or(self.usual_rule)
    }

    /// The size of a game whose file states none.
    pub fn unstated_size(self) -> Size {
        self.size.unwrap_or(self.usual_size)
    }
}
