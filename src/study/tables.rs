//! Reports and reviews in plain text.

use std::fmt;

use itertools::Itertools;

use super::{AnalysisReport, Judgement, Reason, Review, ReviewedMove};
use crate::game::Colour;
use crate::score::Score;

/// The width of the bar that shows Black's share of the win rate.
const BAR: usize = 20;
/// The summary of a side that has no judgement against it.
pub(super) const NO_MISTAKE: &str = "no mistake found";

impl fmt::Display for AnalysisReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { to_move, depth, nodes, seconds, draw, lines } = self;
        write!(f, "{to_move} to move. Depth {depth}, {nodes} nodes, {seconds:.2} s")?;
        writeln!(f, ". Chance of a draw {}", percent(*draw))?;
        writeln!(f, "    move    win  score  offence  defence")?;
        for (rank, line) in (1..).zip(lines) {
            let row = format!(
                "{rank:2}  {:<4} {:>6} {:>6} {:8.0} {:8.0}  {}",
                line.point.to_string(),
                percent(line.score.win_rate()),
                line.score,
                100.0 * line.offence,
                100.0 * line.defence,
                in_words(&line.reasons),
            );
            writeln!(f, "{}", row.trim_end())?;
            if !line.twins.is_empty() {
                writeln!(f, "    the same by symmetry: {}", line.twins.iter().join(" "))?;
            }
            if !line.continuation.is_empty() {
                writeln!(f, "    then {}", line.continuation.iter().join(" "))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "                Black's win rate")?;
        for step in &self.moves {
            let filled = (step.black_win_rate * BAR as f64).round() as usize;
            let row = format!(
                "{:3} {} {:<4} {:>6} {:.<BAR$}  {}",
                step.number,
                step.colour,
                step.played.to_string(),
                percent(step.black_win_rate),
                "#".repeat(filled),
                in_words(&step.reasons),
            );
            writeln!(f, "{}", row.trim_end())?;
            if let Some(advice) = step.advice() {
                writeln!(f, "    ^ {}", advice.replace('\n', "\n      "))?;
            }
        }
        writeln!(f)?;
        Colour::ALL.into_iter().try_for_each(|side| writeln!(f, "{side}: {}", self.summary(side)))
    }
}

impl Review {
    /// A side's judgements, the worst first.
    pub(super) fn summary(&self, colour: Colour) -> String {
        let tallies = Judgement::ALL.into_iter().rev().filter_map(|judgement| {
            let count = self.count(colour, judgement);
            (count > 0).then(|| judgement.tally(count))
        });
        Some(tallies.format(", ").to_string())
            .filter(|tallies| !tallies.is_empty())
            .unwrap_or_else(|| NO_MISTAKE.to_owned())
    }
}

impl Judgement {
    /// So many of this judgement, as in "2 blunders".
    pub(super) fn tally(self, count: usize) -> String {
        match (count, self) {
            (1, _) => format!("1 {self}"),
            (_, Self::Inaccuracy) => format!("{count} inaccuracies"),
            _ => format!("{count} {self}s"),
        }
    }
}

impl ReviewedMove {
    /// The judgement, the better move and its line, on a row each. Stored reviews are recognised by
    /// how these rows begin, so that wording must stay.
    pub(super) fn advice(&self) -> Option<String> {
        let (judgement, better) = (self.judgement?, self.better.as_ref()?);
        let why = match in_words(&better.reasons) {
            words if words.is_empty() => words,
            words => format!(" ({words})"),
        };
        let twins: String = better.twins.iter().map(|twin| format!(" or {twin}")).collect();
        Some(format!(
            "{judgement}: {} {}.\nBetter is {}{twins}{why}, which {}.\nLine: {}",
            self.played,
            prospects(self.score, self.colour),
            better.point,
            prospects(better.score, self.colour),
            better.moves().join(" "),
        ))
    }
}

fn prospects(score: Score, mover: Colour) -> String {
    match score.plies_to_end() {
        Some(1) if score.is_win() => "wins at once".to_owned(),
        Some(1) => "is forbidden".to_owned(),
        Some(plies) if score.is_win() => format!("wins in {plies} moves"),
        Some(plies) => format!("loses in {plies} moves"),
        None => format!("leaves {mover} {}", percent(score.win_rate())),
    }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub(super) fn in_words(reasons: &[Reason]) -> String {
    reasons.iter().join(", ")
}
