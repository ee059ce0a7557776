//! A review as one page that needs nothing else: a board, a graph and the moves.

use std::fmt::{self, Write};

use html_escape::encode_text;
use itertools::Itertools;
use serde_json::{Value, json};

use super::tables::{in_words, percent};
use super::{Judgement, Review, ReviewedMove};
use crate::game::{Cell, Colour, Game, Outcome, Rows, format_pos};
use crate::record::Record;
use crate::viewer::{REPLAY_HTML, StandAlonePage};

const GRAPH_WIDTH: f64 = 600.0;
const GRAPH_HEIGHT: f64 = 150.0;

impl Review {
    /// The HTML page for this review of `record`, with the points named by the record's rows.
    pub fn page(&self, record: &Record) -> String {
        let naming = record.naming();
        naming.translate(self.clone()).page_of_named(record, &naming.translate(record.game()))
    }

    /// The page of a review and a game whose points already have the names to show.
    fn page_of_named(&self, record: &Record, game: &Game) -> String {
        let mut body = String::new();
        self.write_body(&mut body, record).expect("a String takes any text");
        let page = StandAlonePage {
            title: &format!("Review: {}", record.title()),
            style: include_str!("page.css"),
            body: &body,
            script: include_str!("page.js"),
        };
        let moves = self.moves.iter().map(|step| {
            let better = step.better.as_ref().map(|better| better.point.to_string());
            json!({ "number": step.number, "better": better })
        });
        page.render(&json!({ "game": replayed(game, record.rows), "moves": moves.collect_vec() }))
    }

    fn write_body(&self, out: &mut String, record: &Record) -> fmt::Result {
        let summary = Colour::ALL.map(|side| format!("<b>{side}:</b> {}", self.summary(side)));
        let stopped =
            if self.complete { "" } else { ". Stopped before the first move was reached" };
        writeln!(
            out,
            r#"<header><h1>{title}</h1><p>Judged as {setting}.<br>{summary}{stopped}</p></header>
<noscript><p>The board needs JavaScript.</p></noscript>
<main>
<section>{REPLAY_HTML}<button id="mistake">Next mistake</button></section>
<section id="review">"#,
            title = encode_text(&record.title()),
            setting = record.setting(),
            summary = summary.join(" &middot; "),
        )?;
        self.write_graph(out)?;
        writeln!(out, r#"<ol id="moves">"#)?;
        self.moves.iter().try_for_each(|step| write_move(out, step))?;
        writeln!(out, "</ol></section></main>")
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

/// `game` as the script's `ReplayedGame`.
fn replayed(game: &Game, rows: Rows) -> Value {
    let (start, end) = (game.start(), game.position());
    let standing = |cell| format_pos(&start.points_with(cell).collect_vec());
    let [black, white] = Colour::ALL.map(|colour| standing(Cell::Stone(colour)));
    let five = match game.outcome() {
        Some(Outcome::Five(_, row)) => format_pos(row),
        _ => String::new(),
    };
    let restricted = game.outcome().is_none() && end.rule().restricts(end.to_move());
    json!({
        "columns": end.size().width(),
        "rows": end.size().height(),
        "flipped": rows == Rows::Bottom,
        "setUp": { "black": black, "white": white, "wall": standing(Cell::Wall) },
        "first": start.to_move().to_string().to_lowercase(),
        "moves": format_pos(game.moves()),
        "five": five,
        "forbidden": restricted.then(|| format_pos(&end.forbidden_points().collect_vec())),
    })
}

fn write_move(out: &mut String, step: &ReviewedMove) -> fmt::Result {
    write!(
        out,
        r#"<li class="{0}"><span>{1}</span><b class="{2}" title="{2}">{3}</b><span>{4}</span><span>{5}</span>"#,
        class(step),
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
