//! Results in words and in tables.

use std::collections::BTreeMap;
use std::fmt;

use console::{Alignment, measure_text_width, pad_str};
use itertools::Itertools;

use super::{Ending, Played, Standing, Standings, Tally};
use crate::record::one_line;

/// Below this, the normal approximation behind the intervals is poor.
const FEW_GAMES: u64 = 40;

/// Rows of cells, the first of which are the headings.
pub(super) type Rows = Vec<Vec<String>>;

impl fmt::Display for Played {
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

fn counts(endings: &BTreeMap<Ending, u64>) -> String {
    endings.iter().map(|(ending, count)| format!("{ending} {count}")).join(", ")
}

impl Standings {
    /// Where the first engine stands, on one line.
    pub fn headline(&self) -> String {
        let Standing { name, tally, .. } = &self.engines[0];
        let llr = self.sprt.map(|state| format!(", LLR {:.2}", state.llr)).unwrap_or_default();
        format!("{name} {tally}, Elo {}{llr}", tally.elo())
    }

    /// The places of the engines. More than two are ranked, the best first.
    fn ranking(&self) -> Vec<usize> {
        let mut places = (0..self.engines.len()).collect_vec();
        if places.len() > 2 {
            let score = |place: usize| self.engines[place].tally.score();
            places.sort_by(|&one, &other| score(other).total_cmp(&score(one)));
        }
        places
    }

    /// Each engine against the rest.
    pub(super) fn table(&self) -> Rows {
        let headings =
            "Engine|Elo [95%]|Games|Won|Drawn|Lost|Score|As Black|As White|Mean ms|Max ms";
        let row = |place: usize| {
            let engine = &self.engines[place];
            let tally = &engine.tally;
            let mut row = vec![engine.name.clone(), tally.elo().to_string()];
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
    pub(super) fn cross_table(&self) -> Rows {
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
        if self.pairings.iter().any(|pairing| pairing.tally.games() < FEW_GAMES) {
            notes.push(format!("With fewer than {FEW_GAMES} games, an interval is only rough"));
        }
        if self.identical_games > 0 {
            let count = self.identical_games;
            notes.push(format!(
                "Games that repeat another, making the intervals too narrow: {count}"
            ));
        }
        let faulty = self.engines.iter().filter(|engine| !engine.faults.is_empty());
        notes.extend(faulty.map(|e| format!("Faults of {}: {}", e.name, counts(&e.faults))));
        notes
            .extend(self.faulty_pairs_left_out.map(|n| format!("Pairs left out for a fault: {n}")));
        notes.extend(self.sprt.map(|state| state.to_string()));
        notes
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_table(f, &self.table())?;
        write_table(f, &self.cross_table())?;
        self.notes().iter().try_for_each(|note| writeln!(f, "{}", one_line(note)))
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, rows: &Rows) -> fmt::Result {
    let rows: Rows = rows.iter().map(|row| row.iter().map(|c| one_line(c)).collect()).collect();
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
