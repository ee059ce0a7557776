//! Putting the folders of shards, and of separate matches, together.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Anchor, MatchError, PlayedGame, Sprt, Standings, StoredMatch};

/// Matches, each with every game once and in order. Engines of one name count as one.
#[derive(Clone, Debug)]
pub struct MergedMatches {
    /// A match for each set of conditions and of engine files.
    pub matches: Vec<StoredMatch>,
    /// How many games stood in more than one folder.
    pub repeats: usize,
    faulty_pairs_left_out: Option<usize>,
    anchor: Option<Anchor>,
}

impl MergedMatches {
    /// Joins folders that were played under the same conditions. Of a repeat, the first is kept.
    pub fn new(folders: impl IntoIterator<Item = StoredMatch>) -> Self {
        let mut matches: Vec<StoredMatch> = Vec::new();
        for mut folder in folders {
            match matches.iter_mut().find(|known| known.is_same_match(&folder)) {
                Some(known) => {
                    folder.rename(&known.names);
                    known.games.append(&mut folder.games);
                }
                None => matches.push(folder),
            }
        }
        let mut repeats = 0;
        for StoredMatch { games, .. } in &mut matches {
            let all = games.len();
            games.sort_by_cached_key(|game| game.number);
            games.dedup_by_key(|game| game.number);
            repeats += all - games.len();
        }
        Self { matches, repeats, faulty_pairs_left_out: None, anchor: None }
    }

    /// Measures the ratings from `anchor`, which must be one of the engines.
    pub fn set_anchor(&mut self, anchor: Option<Anchor>) -> Result<(), MatchError> {
        self.anchor = anchor.map(|anchor| anchor.among(&self.names())).transpose()?;
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        self.matches.iter().flat_map(|m| &m.names).unique().cloned().collect()
    }

    /// Drops both games of each pair in which an engine was at fault.
    pub fn leave_out_faults(&mut self) {
        let left_out = self.faulty_pairs_left_out.get_or_insert(0);
        for StoredMatch { games, .. } in &mut self.matches {
            let faults = games.iter().filter(|game| game.ending.is_fault());
            let faulty: HashSet<usize> = faults.map(PlayedGame::pair).collect();
            games.retain(|game| !faulty.contains(&game.pair()));
            *left_out += faulty.len();
        }
    }

    /// What a reader should know before trusting the sum of these matches.
    pub fn warnings(&self) -> Vec<String> {
        let mut boards = self.matches.iter().map(|m| (m.conditions.rule, m.conditions.size));
        let mixed = (!boards.all_equal()).then(|| "the matches differ in rule or size".to_owned());
        let unlike = self.names().into_iter().filter_map(|name| {
            let places = self.matches.iter().filter_map(|m| {
                m.names.iter().position(|other| *other == name).map(|place| (m, place))
            });
            let mut neighbours = places.tuple_windows();
            let change = neighbours.find_map(|(old, new)| StoredMatch::engine_change(old, new))?;
            Some(format!("{name:?} counts as one, but its settings differ: {change}"))
        });
        let repeats = (self.repeats > 0).then(|| {
            format!("{} games stand in more than one folder, and count once", self.repeats)
        });
        mixed.into_iter().chain(unlike).chain(repeats).collect()
    }

    /// The result of all the games, and of `sprt` on those of the first engine.
    pub fn standings(&self, sprt: Option<Sprt>) -> Standings {
        self.replay(sprt, |_, _| {})
    }

    /// Counts the games one by one, and shows `watch` the tallies after each.
    pub(super) fn replay(
        &self,
        sprt: Option<Sprt>,
        mut watch: impl FnMut(&PlayedGame, &Standings),
    ) -> Standings {
        let mut standings = Standings::new(&self.names());
        standings.faulty_pairs_left_out = self.faulty_pairs_left_out;
        for (source, StoredMatch { games, conditions, .. }) in self.matches.iter().enumerate() {
            for game in games {
                standings.add(source, conditions, game);
                watch(game, &standings);
            }
        }
        standings.test(sprt);
        standings.rated(self.anchor.as_ref())
    }
}

impl StoredMatch {
    /// Shards can differ in their names, when an engine was too slow to give its own in one.
    fn rename(&mut self, names: &[String]) {
        if self.names == names {
            return;
        }
        for game in &mut self.games {
            let players = [&mut game.black, &mut game.white].into_iter();
            for name in players.chain(&mut game.winner).chain(&mut game.opener) {
                if let Some(place) = self.names.iter().position(|old| old == name) {
                    name.clone_from(&names[place]);
                }
            }
        }
    }
}
