//! All that the engine prints: replies, and news of a search in the detail that is asked for.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use wuzi_protocol::yixin::{Notice, Variation};
use wuzi_protocol::{Coord, Reply};

use super::config::ProtocolConfig;
use crate::engine::{Analysis, Line, Progress};
use crate::game::{Point, Position};

/// Managers read a message into a buffer of a fixed size.
const MAX_PV_MOVES: usize = 40;
/// More lines would scroll the best out of sight. The board still shows them all.
const MAX_LINES_LISTED: usize = 10;
/// This early in a search, news comes faster than a board can be redrawn.
const REDRAW_DELAY: Duration = Duration::from_millis(100);
/// A search names each finished depth once it has this many nodes, since pygomo-lib shows only
/// what comes while it waits. Counting nodes keeps the output of a repeatable search repeatable.
const MIN_NODES_LISTED: u64 = 50_000;

/// Writes to the manager.
pub struct ReplyWriter<W> {
    writer: W,
    quiet: bool,
}

impl<W: Write> ReplyWriter<W> {
    pub fn new(writer: W, quiet: bool) -> Self {
        Self { writer, quiet }
    }

    /// Prints a line, in one write: some managers do not join the parts of one.
    pub fn send(&mut self, reply: impl Into<Reply>) -> io::Result<()> {
        let line = format!("{}\n", reply.into());
        log::debug!("< {}", line.trim_end());
        self.writer.write_all(line.as_bytes())?;
        self.writer.flush()
    }

    /// Prints a message that no manager waits for.
    pub fn message(&mut self, text: String) -> io::Result<()> {
        if self.quiet { Ok(()) } else { self.send(Reply::Message(text)) }
    }

    /// Starts to report on a search of `position`.
    pub fn reporter<'a>(
        &'a mut self,
        config: &ProtocolConfig,
        position: &'a Position,
    ) -> SearchReporter<'a, W> {
        SearchReporter {
            detail: if self.quiet { 0 } else { config.detail },
            is_yixin: config.is_yixin,
            position,
            output: self,
            started: Instant::now(),
            marked: Vec::new(),
            trying: None,
            lost: Vec::new(),
            shown: Vec::new(),
        }
    }
}

/// Turns the progress and the result of one search into messages.
pub struct SearchReporter<'a, W> {
    output: &'a mut ReplyWriter<W>,
    detail: u8,
    /// Yixin-Board gives the row first, counts rows from the bottom, and has a narrow log.
    is_yixin: bool,
    position: &'a Position,
    started: Instant,
    /// The moves that have been shown as tried in this iteration.
    marked: Vec<Point>,
    trying: Option<Point>,
    lost: Vec<Point>,
    shown: Vec<Line>,
}

impl<W: Write> SearchReporter<'_, W> {
    /// Shows a running search: its finished depths, and more to a manager that asked for detail.
    pub fn follow(&mut self, progress: Progress<'_>) -> io::Result<()> {
        match progress {
            Progress::Iteration(analysis)
                if self.detail == 0 && analysis.nodes >= MIN_NODES_LISTED =>
            {
                self.list(analysis)
            }
            _ if self.detail == 0 => Ok(()),
            Progress::Trying(point) => self.mark_trying(point),
            Progress::Tried { point, loses } => self.mark_tried(point, loses),
            Progress::Iteration(analysis) if self.started.elapsed() > REDRAW_DELAY => {
                self.marked.clear();
                self.draw(analysis)?;
                self.list(analysis)
            }
            Progress::Iteration(analysis) if analysis.lines.len() > MAX_LINES_LISTED => Ok(()),
            Progress::Iteration(analysis) => self.draw(analysis),
        }
    }

    /// Reports the result of the search.
    pub fn close(mut self, analysis: &Analysis) -> io::Result<()> {
        if self.detail > 0 && self.shown != analysis.lines {
            self.draw(analysis)?;
        }
        if self.is_yixin {
            // Beside the moves, these figures would push them out of its narrow log.
            let (nodes, speed, time) =
                (analysis.nodes, analysis.speed(), analysis.elapsed.as_millis());
            self.output.message(format!("nodes {nodes} speed {speed} time {time}"))?;
        }
        if analysis.lines.len() > 1 {
            self.name_twins(&analysis.lines)?;
        }
        self.list(analysis)
    }

    /// Names the mirror images that were left without lines of their own.
    fn name_twins(&mut self, lines: &[Line]) -> io::Result<()> {
        for line in lines.iter().take(MAX_LINES_LISTED) {
            let mut twins = self.position.twins(line.moves[0]);
            twins.retain(|&twin| lines.iter().all(|other| other.moves[0] != twin));
            if !twins.is_empty() {
                let (first, twins) = (self.spell(&line.moves[..1]), self.spell(&twins));
                self.output.message(format!("{first} is the same by symmetry as {twins}"))?;
            }
        }
        Ok(())
    }

    fn mark_trying(&mut self, point: Point) -> io::Result<()> {
        let is_too_soon = !self.marked.is_empty() && self.started.elapsed() < REDRAW_DELAY;
        if is_too_soon || self.marked.contains(&point) {
            return Ok(());
        }
        self.marked.push(point);
        self.trying = Some(point);
        self.output.send(Notice::Trying(point.into()))
    }

    fn mark_tried(&mut self, point: Point, loses: bool) -> io::Result<()> {
        if self.trying.take() == Some(point) {
            self.output.send(Notice::Tried(point.into()))?;
        }
        if loses && !self.lost.contains(&point) {
            self.lost.push(point);
            self.output.send(Notice::Loses(point.into()))?;
        }
        Ok(())
    }

    /// Puts an analysis on Yixin-Board's board.
    fn draw(&mut self, analysis: &Analysis) -> io::Result<()> {
        self.shown.clone_from(&analysis.lines);
        self.output.send(Notice::Refresh)?;
        self.output.send(Notice::Best(analysis.best_move().into()))?;
        self.output.send(Notice::Value(analysis.score().0))?;
        self.output.send(Notice::BestLine(self.spell(&analysis.lines[0].moves)))?;
        if self.detail < 2 {
            return Ok(());
        }
        for (index, line) in analysis.lines.iter().enumerate() {
            let variation = Variation {
                index,
                count: analysis.lines.len(),
                depth: analysis.depth,
                score: line.score.to_string(),
                win_rate: line.score.win_rate(),
                moves: line.moves.iter().copied().take(MAX_PV_MOVES).map(Coord::from).collect(),
            };
            variation.replies().into_iter().try_for_each(|reply| self.output.send(reply))?;
        }
        Ok(())
    }

    /// Prints a message for each of the best lines.
    fn list(&mut self, analysis: &Analysis) -> io::Result<()> {
        for (rank, line) in (1..=MAX_LINES_LISTED).zip(&analysis.lines) {
            let rank = Some(rank).filter(|_| analysis.lines.len() > 1);
            self.output.message(self.describe(analysis, rank, line))?;
        }
        Ok(())
    }

    /// One line of an analysis: in brief for Yixin-Board, and otherwise in the words of Rapfi's
    /// messages, which are the ones that client libraries parse.
    fn describe(&self, analysis: &Analysis, rank: Option<usize>, line: &Line) -> String {
        let Analysis { depth, nodes, elapsed, .. } = *analysis;
        let (score, pv) = (line.score, self.spell(&line.moves));
        if self.is_yixin {
            let rank = rank.map(|rank| format!("({rank}) ")).unwrap_or_default();
            return format!("{rank}depth {depth} score {score} line {pv}");
        }
        let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
        let reach = line.moves.len().max(depth as usize);
        let (speed, time) = (analysis.speed() / 1000, elapsed.as_millis());
        format!("depth {depth}-{reach}{rank} ev {score} n {nodes} n/ms {speed} tm {time} pv {pv}")
    }

    /// Points as the manager labels its board.
    fn spell(&self, points: &[Point]) -> String {
        let last_row = self.position.size().width() - 1;
        let label = |&point: &Point| match self.is_yixin {
            true => Point::new(point.y(), last_row - point.x()).to_string(),
            false => point.to_string(),
        };
        points.iter().take(MAX_PV_MOVES).map(label).collect::<Vec<_>>().join(" ")
    }
}
