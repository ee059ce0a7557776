//! An analysis as it deepens: redrawn on a terminal, and written depth by depth to a file or a
//! pipe, where it survives whatever becomes of the process.

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::record::Record;
use crate::study::AnalysisReport;
use itertools::Itertools;

use crate::cli::tools::output::{self, LiveDisplay};
use crate::cli::tools::position::Heading;

/// Prints the analysis of one position.
pub struct AnalysisPrinter<'a> {
    heading: &'a Heading,
    record: &'a Record,
    json: bool,
    /// Whether each depth goes to standard output.
    streams: bool,
    has_depths: bool,
    live: Option<LiveDisplay>,
}

impl<'a> AnalysisPrinter<'a> {
    /// Nothing is streamed if standard output `is_taken` by another output.
    pub fn start(
        heading: &'a Heading,
        record: &'a Record,
        json: bool,
        is_taken: bool,
    ) -> anyhow::Result<Self> {
        let streams = !is_taken && !io::stdout().is_terminal();
        // Text in a pipe often reaches the terminal too, as with `tee`, and would be drawn over.
        let may_collide = streams && !json && !Path::new("/dev/stdout").is_file();
        if streams && json {
            // The object stays open, so that it is still one document in the end.
            let fields = serde_json::to_string(heading)?;
            output::write(None, &format!("{},\"depths\":[", &fields[..fields.len() - 1]))?;
        } else if streams {
            output::write(None, &format!("{heading}\n"))?;
        }
        let live = (!may_collide).then(LiveDisplay::new);
        Ok(Self { heading, record, json, streams, has_depths: false, live })
    }

    /// Shows a finished depth.
    pub fn depth(&mut self, report: &AnalysisReport) -> anyhow::Result<()> {
        let named = self.record.naming().translate(report.clone());
        if let Some(live) = &mut self.live {
            let whole = format!("{}\n{}\n{named}", self.heading, board(self.record, report));
            live.show(&if live.fits(&whole) { whole } else { named.to_string() });
        }
        if !self.streams {
            return Ok(());
        }
        let comma = if std::mem::replace(&mut self.has_depths, true) { "," } else { "" };
        let text = if self.json {
            comma.to_owned() + &serde_json::to_string(&named)?
        } else {
            depth_rows(&named)
        };
        output::write(None, &text)
    }

    /// The text that completes the output.
    pub fn finish(self, report: &AnalysisReport) -> serde_json::Result<String> {
        let named = self.record.naming().translate(report.clone());
        Ok(match (self.json, self.streams) {
            (true, true) => format!("],{}\n", &serde_json::to_string(&named)?[1..]),
            (true, false) => self.heading.json(&named)?,
            (false, true) => format!("\n{}\n{named}", board(self.record, report)),
            (false, false) => format!("{}\n{}\n{named}", self.heading, board(self.record, report)),
        })
    }
}

fn board(record: &Record, report: &AnalysisReport) -> String {
    report.diagram(&record.game()).rows(record.rows).text()
}

/// A finished depth in brief: a row for each line, which makes sense alone under `tail` or `grep`.
fn depth_rows(report: &AnalysisReport) -> String {
    let AnalysisReport { depth, nodes, seconds, .. } = report;
    let mut text = String::new();
    for (rank, line) in (1..).zip(&report.lines) {
        let (score, win_rate) = (line.score, 100.0 * line.score.win_rate());
        text += &format!(
            "depth {depth:2} {nodes:10} nodes {seconds:7.2} s  #{rank} {win_rate:5.1}% {score:>6}  {}",
            line.moves().join(" "),
        );
        if !line.twins.is_empty() {
            text += &format!("  ({} = {})", line.point, line.twins.iter().join(" = "));
        }
        text.push('\n');
    }
    text
}
