//! The engine from which the ratings are measured, given by its name or its place.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::MatchError;

/// The engine whose rating is given, and from which all others are measured.
///
/// It reads as `NAME=ELO`, or as `N:ELO` for the engine in the Nth place.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Anchor {
    /// The engine's name in the match. If no engine has this name, `N` or `#N` is a place, from 1.
    pub name: String,
    /// The rating that the engine is given.
    pub elo: f64,
}

impl Anchor {
    /// This anchor under its engine's own name, which is one of `names`.
    pub(super) fn among(&self, names: &[String]) -> Result<Self, MatchError> {
        let Self { name, elo } = self;
        let place = name.trim_start_matches('#').parse::<usize>().ok();
        let by_place = || names.get(place?.checked_sub(1)?);
        match names.iter().find(|&known| known == name).or_else(by_place) {
            Some(name) => Ok(Self { name: name.clone(), elo: *elo }),
            None => {
                let names = names.iter().map(|name| format!("{name:?}")).join(", ");
                let cause = format!("the anchor {name:?} is none of the engines: {names}");
                Err(MatchError::BadPlan(cause))
            }
        }
    }
}

impl FromStr for Anchor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = text.rsplit_once('=').map(|(name, elo)| (name.to_owned(), elo));
        let placed = || {
            let (place, elo) = text.split_once(':')?;
            Some((format!("#{}", place.parse::<usize>().ok()?), elo))
        };
        let anchor = named.or_else(placed).and_then(|(name, elo)| {
            let elo = elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1e6)?;
            Some(Self { name, elo })
        });
        anchor.ok_or(
            "expected NAME=ELO or N:ELO, with ELO from -1000000 to 1000000, such as old=2000",
        )
    }
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.elo)
    }
}
