//! All that the engine prints: replies, and news of a search in the detail that is asked for.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use wuzi_protocol::yixin::{Notice, Variation};
use wuzi_protocol::{Coord, Reply};

use super::config::Config;
use crate::engine::{Analysis, Line, Progress};
use crate::game::{Point, Size};

/// Managers read a message into a buffer of a fixed size.
const MOST_MOVES_SHOWN: usize = 40;
/// More lines would scroll the best out of sight. The board still shows them all.
const MOST_LINES_SHOWN: usize = 10;
/// Before this, news comes faster than a board can be redrawn.
const BLUR: Duration = Duration::from_millis(100);

/// The way to the manager.
pub struct Voice<W> {
    output: W,
    quiet: bool,
}

impl<W: Write> Voice<W> {
    pub fn new(output: W, quiet: bool) -> Self {
        Self { output, quiet }
    }

    /// Prints a line, in one write: some managers do not join the parts of one.
    pub fn say(&mut self, reply: impl Into<Reply>) -> io::Result<()> {
        let line = format!("{}\n", reply.into());
        log::debug!("< {}", line.trim_end());
        self.output.write_all(line.as_bytes())?;
        self.output.flush()
    }

    /// Prints a message that no manager waits for.
    pub fn remark(&mut self, text: String) -> io::Result<()> {
        if self.quiet { Ok(()) } else { self.say(Reply::Message(text)) }
    }

    /// Starts to tell of a search.
    pub fn commentary(&mut self, config: &Config, size: Size) -> Commentary<'_, W> {
        Commentary {
            detail: if self.quiet { 0 } else { config.detail },
            rows_first: config.is_yixin.then_some(size),
            voice: self,
            started: Instant::now(),
            marked: Vec::new(),
            trying: None,
            lost: Vec::new(),
            shown: Vec::new(),
        }
    }
}

/// The news of one search.
pub struct Commentary<'a, W> {
    voice: &'a mut Voice<W>,
    detail: u8,
    /// The board's size, if the manager gives the row first and counts rows from the bottom.
    rows_first: Option<Size>,
    started: Instant,
    /// The moves that have been shown as tried in this iteration.
    marked: Vec<Point>,
    trying: Option<Point>,
    lost: Vec<Point>,
    shown: Vec<Line>,
}

impl<W: Write> Commentary<'_, W> {
    /// Shows a running search to a manager that asked for that.
    pub fn follow(&mut self, progress: Progress<'_>) -> io::Result<()> {
        match progress {
            _ if self.detail == 0 => Ok(()),
            Progress::Trying(point) => self.mark_trying(point),
            Progress::Tried { point, loses } => self.mark_tried(point, loses),
            Progress::Iteration(analysis) if self.started.elapsed() > BLUR => {
                self.marked.clear();
                self.draw(analysis)?;
                self.list(analysis)
            }
            Progress::Iteration(analysis) if analysis.lines.len() > MOST_LINES_SHOWN => Ok(()),
            Progress::Iteration(analysis) => self.draw(analysis),
        }
    }

    /// Tells the result.
    pub fn close(mut self, analysis: &Analysis) -> io::Result<()> {
        if self.detail > 0 && self.shown != analysis.lines {
            self.draw(analysis)?;
        }
        let Analysis { lines, depth, nodes, elapsed } = analysis;
        let (speed, time) = (analysis.speed(), elapsed.as_millis());
        let work = format!("nodes {nodes} speed {speed} time {time}");
        // In Yixin-Board's narrow log, the figures would push the moves out of sight.
        if lines.len() > 1 || self.rows_first.is_some() {
            self.voice.remark(work)?;
            return self.list(analysis);
        }
        let (score, moves) = (analysis.score(), self.spell(&lines[0]));
        self.voice.remark(format!("depth {depth} score {score} {work} line {moves}"))
    }

    fn mark_trying(&mut self, point: Point) -> io::Result<()> {
        let is_blurred = !self.marked.is_empty() && self.started.elapsed() < BLUR;
        if is_blurred || self.marked.contains(&point) {
            return Ok(());
        }
        self.marked.push(point);
        self.trying = Some(point);
        self.voice.say(Notice::Trying(point.into()))
    }

    fn mark_tried(&mut self, point: Point, loses: bool) -> io::Result<()> {
        if self.trying.take() == Some(point) {
            self.voice.say(Notice::Tried(point.into()))?;
        }
        if loses && !self.lost.contains(&point) {
            self.lost.push(point);
            self.voice.say(Notice::Loses(point.into()))?;
        }
        Ok(())
    }

    /// Puts an analysis on Yixin-Board's board.
    fn draw(&mut self, analysis: &Analysis) -> io::Result<()> {
        self.shown.clone_from(&analysis.lines);
        self.voice.say(Notice::Refresh)?;
        self.voice.say(Notice::Best(analysis.best_move().into()))?;
        self.voice.say(Notice::Value(analysis.score().0))?;
        self.voice.say(Notice::BestLine(self.spell(&analysis.lines[0])))?;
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
                moves: line.moves.iter().copied().take(MOST_MOVES_SHOWN).map(Coord::from).collect(),
            };
            variation.replies().into_iter().try_for_each(|reply| self.voice.say(reply))?;
        }
        Ok(())
    }

    /// Prints a message for each of the best lines, numbered if there are several.
    fn list(&mut self, analysis: &Analysis) -> io::Result<()> {
        let Analysis { lines, depth, .. } = analysis;
        for (rank, line) in (1..=MOST_LINES_SHOWN).zip(lines) {
            let number = if lines.len() > 1 { format!("({rank}) ") } else { String::new() };
            let (score, moves) = (line.score, self.spell(line));
            self.voice.remark(format!("{number}depth {depth} score {score} line {moves}"))?;
        }
        Ok(())
    }

    /// The moves of a line, as the manager labels its board.
    fn spell(&self, line: &Line) -> String {
        let label = |&point: &Point| match self.rows_first {
            Some(size) => Point::new(point.y(), size.width() - 1 - point.x()).to_string(),
            None => point.to_string(),
        };
        line.moves.iter().take(MOST_MOVES_SHOWN).map(label).collect::<Vec<_>>().join(" ")
    }
}
