//! Results in words and in tables.

use std::collections::BTreeMap;
use std::fmt;

use console::{Alignment, measure_text_width, pad_str};
use itertools::Itertools;

use super::{EngineStanding, PlayedGame, Standings, Tally, Termination};
use crate::record::one_line;

/// Rows of cells, the first of which are the headings.
pub(super) type TableRows = Vec<Vec<String>>;

impl fmt::Display for PlayedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, black, white, ending, .. } = self;
        let result = self.winning_colour().map_or("1/2", |winner| ["1-0", "0-1"][winner]);
        let stones = self.moves.len();
        write!(f, "game {number}: {black} v {white}, {result} by {ending} at {stones} stones")?;
        self.detail.iter().try_for_each(|detail| write!(f, " ({detail})"))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

fn percent(tally: &Tally) -> String {
    if tally.games() == 0 { "-".into() } else { format!("{:.1}%", 100.0 * tally.score()) }
}

fn counts(endings: &BTreeMap<Termination, u64>) -> String {
    endings.iter().map(|(ending, count)| format!("{ending} {count}")).join(", ")
}

impl Standings {
    /// Where the first engine stands against all its opponents together, on one line.
    pub fn headline(&self) -> String {
        let EngineStanding { name, tally, .. } = &self.engines[0];
        let llr = self.sprt.map(|state| format!(", LLR {:.2}", state.llr)).unwrap_or_default();
        format!("{name} {tally}, Elo {}{llr}", tally.elo())
    }

    /// Names each engine that lost by faults without ever making a legal move.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let idle = self.engines.iter().filter(|it| it.moves == 0 && !it.faults.is_empty());
        idle.map(|EngineStanding { name, .. }| {
            format!("{name} made no legal move, so this result says nothing of its strength")
        })
    }

    /// The places of the engines. More than two are ranked, the best first.
    fn ranking(&self) -> Vec<usize> {
        let mut places = (0..self.engines.len()).collect_vec();
        if places.len() > 2 {
            places.sort_by(|&one, &other| {
                let (one, other) = (&self.engines[one], &self.engines[other]);
                let by_score = other.tally.score().total_cmp(&one.tally.score());
                other.elo.value.total_cmp(&one.elo.value).then(by_score)
            });
        }
        places
    }

    /// The rating and the totals of each engine.
    pub(super) fn table(&self) -> TableRows {
        let headings =
            "Engine|Elo [95%]|Games|Won|Drawn|Lost|Score|As Black|As White|Mean ms|Max ms";
        let row = |place: usize| {
            let engine = &self.engines[place];
            let tally = &engine.tally;
            let mut row = vec![engine.name.clone(), engine.elo.to_string()];
            row.extend(
                [tally.games(), tally.wins, tally.draws, tally.losses].map(|n| n.to_string()),
            );
            row.extend([tally, &engine.as_black, &engine.as_white].map(percent));
            row.extend([engine.mean_ms, engine.longest_ms].map(|ms| format!("{ms:.1}")));
            row
        };
        let headings = headings.split('|').map(String::from).collect();
        [headings].into_iter().chain(self.ranking().into_iter().map(row)).collect()
    }

    /// The wins, draws and losses of each row's engine against each column's.
    pub(super) fn cross_table(&self) -> TableRows {
        let ranking = self.ranking();
        let name = |&place: &usize| self.engines[place].name.clone();
        let row = |one: &usize| {
            let cell = |&other| self.between(*one, other).map_or(".".into(), |t| t.to_string());
            [name(one)].into_iter().chain(ranking.iter().map(cell)).collect()
        };
        let headings = [String::new()].into_iter().chain(ranking.iter().map(name)).collect();
        [headings].into_iter().chain(ranking.iter().map(row)).collect()
    }

    /// What the tables leave out, a line each.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for pairing in &self.pairings {
            let [one, other] = pairing.engines.map(|place| &self.engines[place].name);
            let (tally, elo, pairs) = (pairing.tally, pairing.tally.elo(), pairing.tally.pairs);
            notes.push(format!("{one} v {other}: {tally}, Elo {elo}, pairs by points {pairs:?}"));
        }
        if self.games > 0 {
            notes.push(format!("Black: {}, {}", self.black, percent(&self.black)));
            notes.push(format!("Endings: {}", counts(&self.endings)));
        }
        notes.extend(self.short_book_note());
        if self.identical_games > 0 {
            notes
                .push(format!("Games that repeat another move for move: {}", self.identical_games));
        }
        for EngineStanding { name, faults, first_fault, .. } in &self.engines {
            notes.extend(
                (!faults.is_empty()).then(|| format!("Faults of {name}: {}", counts(faults))),
            );
            notes.extend(first_fault.iter().map(|fault| format!("First fault of {name}: {fault}")));
        }
        notes
            .extend(self.faulty_pairs_left_out.map(|n| format!("Pairs left out for a fault: {n}")));
        notes.extend(self.sprt.map(|state| state.to_string()));
        notes
    }

    /// Says why the intervals are wider than the number of games suggests. An opening that is drawn
    /// twice by chance is not worth a note.
    fn short_book_note(&self) -> Option<String> {
        let counts = self.pairings.iter().map(|p| (p.tally.pairs.iter().sum(), p.tally.openings()));
        let (pairs, openings): (u64, u64) =
            counts.filter(|&(pairs, openings)| 9 * pairs > 10 * openings).max()?;
        let cause = match self.has_swap2 {
            true => "The engines repeat their openings",
            false => "The book is short",
        };
        Some(format!(
            "{cause}: {pairs} pairs of games, but distinct openings: {openings}. Each opening \
             counts once, so more of them would tell more"
        ))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_table(f, &self.table())?;
        write_table(f, &self.cross_table())?;
        self.notes().iter().try_for_each(|note| writeln!(f, "{}", one_line(note)))
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, rows: &TableRows) -> fmt::Result {
    let rows: TableRows =
        rows.iter().map(|row| row.iter().map(|c| one_line(c)).collect()).collect();
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    for row in &rows {
        let mut cells = row.iter().enumerate().map(|(column, cell)| {
            let side = if column == 0 { Alignment::Left } else { Alignment::Right };
            pad_str(cell, width(column).unwrap_or(0), side, None)
        });
        writeln!(f, "{}", cells.join("  "))?;
    }
    writeln!(f)
}
