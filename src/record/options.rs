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

/// Which of a game's rule and size neither its file nor the user gave, so that the usual was taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Assumed {
    /// Whether the rule was assumed.
    pub rule: bool,
    /// Whether the size was assumed.
    pub size: bool,
}

impl Assumed {
    /// Names a rule and a size, as in `freestyle 15x15 (rule assumed)`.
    pub fn describe(self, rule: Rule, size: Size) -> String {
        let note = match (self.rule, self.size) {
            (false, false) => "",
            (true, false) => " (rule assumed)",
            (false, true) => " (size assumed)",
            (true, true) => " (rule and size assumed)",
        };
        format!("{rule} {}x{}{note}", size.width(), size.height())
    }
}

impl ReadOptions {
    /// What has to be assumed of a game whose file states so much.
    pub fn assumed(self, states_rule: bool, states_size: bool) -> Assumed {
        Assumed {
            rule: !states_rule && self.rule.is_none(),
            size: !states_size && self.size.is_none(),
        }
    }

    /// The rule of a game whose file names `stated`.
    pub fn rule_for(self, stated: Option<Rule>) -> Rule {
        self.rule.or(stated).unwrap_or(self.usual_rule)
    }

    /// The size of a game whose file states none.
    pub fn unstated_size(self) -> Size {
        self.size.unwrap_or(self.usual_size)
    }
}
