//! A review as one page that needs nothing else: a board, a graph and the moves.

use std::fmt::{self, Write};

use html_escape::encode_text;
use itertools::Itertools;

use super::tables::{in_words, percent};
use super::{Judgement, Review, ReviewedMove};
use crate::game::Colour;
use crate::record::{Diagram, Record, svg};

const GRAPH_WIDTH: f64 = 600.0;
const GRAPH_HEIGHT: f64 = 150.0;

impl Review {
    /// The HTML page for this review of `record`.
    pub fn page(&self, record: &Record) -> String {
        let mut out = String::new();
        self.write_page(&mut out, record).expect("a String takes any text");
        out
    }

    fn write_page(&self, out: &mut String, record: &Record) -> fmt::Result {
        let title = record.title();
        let title = encode_text(&title);
        let summary = Colour::ALL.map(|side| format!("<b>{side}:</b> {}", self.summary(side)));
        let stopped =
            if self.complete { "" } else { ". Stopped before the first move was reached" };
        writeln!(
            out,
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Review: {title}</title>
<style>{style}</style>
<header><h1>{title}</h1><p>{summary}{stopped}</p></header>
<main>
<section id="board">{board}<nav>
<button id="back" aria-label="Previous move">&larr;</button>
<button id="forward" aria-label="Next move">&rarr;</button>
<button id="mistake">Next mistake</button>
</nav></section>
<section id="review">"#,
            style = include_str!("style.css"),
            summary = summary.join(" &middot; "),
            board = svg::board(&Diagram::new(&record.game()).numbered()),
        )?;
        self.write_graph(out)?;
        writeln!(out, "<ol>")?;
        self.moves.iter().try_for_each(|step| write_move(out, step))?;
        writeln!(out, "</ol></section></main>")?;
        writeln!(out, "<script type=\"module\">{}</script></html>", include_str!("viewer.js"))
    }

    /// Each move has a column, which is dark up to Black's win rate.
    fn write_graph(&self, out: &mut String) -> fmt::Result {
        let width = GRAPH_WIDTH / self.moves.len().max(1) as f64;
        let place = |(index, step): (usize, &ReviewedMove)| {
            ((index as f64 + 0.5) * width, (1.0 - step.black_win_rate) * GRAPH_HEIGHT)
        };
        let places: Vec<(f64, f64)> = self.moves.iter().enumerate().map(place).collect();
        let (Some((_, first)), Some((_, last))) = (places.first(), places.last()) else {
            return Ok(());
        };
        let curve = places.iter().map(|(x, y)| format!("L{x:.1} {y:.1}")).join("");
        writeln!(
            out,
            r#"<h2>Black's win rate</h2>
<svg id="graph" viewBox="0 0 {GRAPH_WIDTH} {GRAPH_HEIGHT}" role="img" aria-label="Black's win rate, move by move">
<path class="area" d="M0 {GRAPH_HEIGHT}V{first:.1}{curve}L{GRAPH_WIDTH} {last:.1}V{GRAPH_HEIGHT}"/>
<path class="even" d="M0 {}h{GRAPH_WIDTH}"/>"#,
            GRAPH_HEIGHT / 2.0,
        )?;
        for (step, (x, y)) in self.moves.iter().zip(places) {
            if step.judgement.is_some() {
                writeln!(
                    out,
                    r#"<circle class="{}" cx="{x:.1}" cy="{y:.1}" r="5"/>"#,
                    class(step)
                )?;
            }
            writeln!(
                out,
                r#"<rect x="{:.1}" width="{width:.1}" height="{GRAPH_HEIGHT}"><title>{}. {}: {}</title></rect>"#,
                x - width / 2.0,
                step.number,
                step.played,
                percent(step.black_win_rate),
            )?;
        }
        writeln!(out, "</svg>")
    }
}

fn write_move(out: &mut String, step: &ReviewedMove) -> fmt::Result {
    write!(out, r#"<li class="{}" data-number="{}""#, class(step), step.number)?;
    if let Some(better) = &step.better {
        let (x, y) = svg::centre(better.point);
        write!(out, r#" data-x="{x}" data-y="{y}""#)?;
    }
    write!(
        out,
        r#"><span>{0}</span><b class="{1}" title="{1}">{2}</b><span>{3}</span><span>{4}</span>"#,
        step.number,
        step.colour,
        step.played,
        percent(step.black_win_rate),
        in_words(&step.reasons),
    )?;
    if let Some(advice) = step.advice() {
        write!(out, "<p>{advice}</p>")?;
    }
    writeln!(out, "</li>")
}

fn class(step: &ReviewedMove) -> &'static str {
    match step.judgement {
        None => "sound",
        Some(Judgement::SlowerWin | Judgement::Inaccuracy) => "doubtful",
        Some(Judgement::Mistake | Judgement::Blunder) => "bad",
        Some(Judgement::MissedWin) => "missed",
    }
}
