//! Saying which weights play, so that a file of another rule is never ignored in silence.

use super::ProtocolOptions;
use crate::game::Rule;

/// None of the weights that were given fits the game.
#[derive(Debug, thiserror::Error)]
#[error("--weights {file} is for {given}, but this game is {played}")]
pub struct UnusedWeights {
    file: String,
    given: Rule,
    played: Rule,
}

/// The files of `--weights`, and the rule for which their use was last announced.
pub struct GivenWeights {
    files: Vec<(Rule, String)>,
    announced: Option<Rule>,
}

impl GivenWeights {
    pub fn new(options: &ProtocolOptions) -> Self {
        // qpiskvork renames the player after any line that has `name` and `=` in it.
        let names = options.weights_files.iter();
        let names = names.map(|name| name.replace(|c: char| c == '=' || c.is_control(), "?"));
        let rules = options.settings.weights.iter().map(|weights| weights.rule());
        Self { files: rules.zip(names).collect(), announced: None }
    }

    /// The file that plays under `rule`, or `None` if no file was given at all.
    pub fn file_for(&self, rule: Rule) -> Result<Option<&str>, UnusedWeights> {
        match (self.files.iter().rfind(|(given, _)| *given == rule), self.files.first()) {
            (None, Some((given, file))) => {
                Err(UnusedWeights { file: file.clone(), given: *given, played: rule })
            }
            (found, _) => Ok(found.map(|(_, file)| file.as_str())),
        }
    }

    /// Whether `rule` differs from that of the last call, so that the weights should be named.
    pub fn is_new_rule(&mut self, rule: Rule) -> bool {
        self.announced.replace(rule) != Some(rule)
    }
}
