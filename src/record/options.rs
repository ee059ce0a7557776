//! What the user says about a file that is to be read.

use crate::game::{Rows, Rule, Size};

/// How to read a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// A rule that outranks any that the file names.
    pub rule: Option<Rule>,
    /// The size where the file states none. Another size in the file gets a warning.
    pub size: Option<Size>,
    /// The edge that rows are counted from. The default is the custom of the file's format. It says
    /// how pos notation is read, and how the points of any file are named afterwards.
    pub rows: Option<Rows>,
    /// What lines of moves are. By default that is guessed, with a warning where it is in doubt.
    pub layout: Option<ListLayout>,
    /// The rule where neither `rule` nor the file names one, unless its format is one for renju.
    pub usual_rule: Rule,
    /// The size where neither `size` nor the file states one.
    pub usual_size: Size,
}

/// What a text of moves holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ListLayout {
    /// A game on each line. Numbers are offsets from the centre.
    List,
    /// One game. Numbers are `x,y` from `0,0` at the top left, unless one is negative.
    Game,
}

/// Which of a game's rule and size neither its file nor the user gave, so that the usual was taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
