//! Boards as SVG pictures.

use std::fmt::{self, Write};

use html_escape::encode_text;

use super::diagram::Diagram;
use super::text::one_line;
use crate::game::{Cell, Colour, Outcome, Point, Size};

/// The distance between lines. The board's margin is as wide, and holds the coordinates.
const STEP: usize = 36;
const STONE: usize = 17;
const CAPTION_HEIGHT: usize = 34;
const GAP: usize = 16;
const INK: &str = "#4a3618";
const ACCENT: &str = "#d92b2b";

/// A picture file of boards side by side, each under its caption.
pub fn document(boards: &[(String, Diagram<'_>)]) -> String {
    let (mut body, mut left, mut height) = (String::new(), GAP, 0);
    for (caption, diagram) in boards {
        let (board_width, board_height) = extent(diagram.game.position().size());
        let caption = one_line(caption);
        // A letter is about 0.6 of the font's size wide, so a long caption gets a smaller font.
        let font = (board_width * 5 / 3 / caption.chars().count().max(1)).clamp(6, 16);
        body += &format!(
            "<g transform=\"translate({left} {CAPTION_HEIGHT})\">\n\
             <text y=\"-11\" font-size=\"{font}\" fill=\"#222\">{}</text>\n{}</g>\n",
            encode_text(&caption),
            board(diagram),
        );
        left += board_width + GAP;
        height = height.max(CAPTION_HEIGHT + board_height + GAP);
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{left}\" height=\"{height}\" \
         viewBox=\"0 0 {left} {height}\" font-family=\"sans-serif\">\n\
         <rect width=\"{left}\" height=\"{height}\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

/// One board as an `svg` element. The stone of move N is a group with `data-move="N"`.
pub fn board(diagram: &Diagram<'_>) -> String {
    let mut out = String::new();
    write_board(&mut out, diagram).expect("a String takes any text");
    out
}

/// Where a point is drawn on a [`board`].
pub fn centre(point: Point) -> (usize, usize) {
    ((point.x() + 1) * STEP + STEP / 4, (point.y() + 1) * STEP + STEP / 4)
}

fn extent(size: Size) -> (usize, usize) {
    ((size.width() + 1) * STEP, (size.height() + 1) * STEP)
}

fn write_board(out: &mut String, diagram: &Diagram<'_>) -> fmt::Result {
    let size = diagram.game.position().size();
    let (width, height) = extent(size);
    writeln!(
        out,
        r##"<svg width="{width}" height="{height}" viewBox="0 0 {width} {height}" text-anchor="middle">
<rect width="{width}" height="{height}" rx="6" fill="#ecd09a"/>"##
    )?;
    write_heat(out, diagram)?;
    write_grid(out, diagram)?;
    write_stones(out, diagram)?;
    for point in size.points().filter(|&point| diagram.is_forbidden(point)) {
        let (x, y) = centre(point);
        writeln!(
            out,
            r#"<path class="end" d="M{x} {y}m-7-7l14 14m0-14l-14 14" stroke="{ACCENT}" stroke-width="3"/>"#
        )?;
    }
    for (point, label) in &diagram.labels {
        write_disc(out, *point, 11, "#1c7a43", "#fff")?;
        write_text(out, centre(*point), 14, "#fff", encode_text(&one_line(label)))?;
    }
    writeln!(out, "</svg>")
}

fn write_heat(out: &mut String, diagram: &Diagram<'_>) -> fmt::Result {
    for &(point, share) in diagram.heat.iter().filter(|(_, share)| *share >= 0.01) {
        let (x, y) = centre(point);
        writeln!(
            out,
            r#"<rect x="{}" y="{}" width="{STEP}" height="{STEP}" fill="{}" opacity="{:.2}"><title>{}: {:.0}</title></rect>"#,
            x - STEP / 2,
            y - STEP / 2,
            diagram.heat_colour,
            0.85 * share,
            diagram.named(point),
            100.0 * share,
        )?;
    }
    Ok(())
}

fn write_grid(out: &mut String, diagram: &Diagram<'_>) -> fmt::Result {
    let size = diagram.game.position().size();
    let (left, top) = centre(Point::new(0, 0));
    let (right, bottom) = centre(Point::new(size.width() - 1, size.height() - 1));
    let mut path = String::new();
    for (x, letter) in (left..=right).step_by(STEP).zip('a'..) {
        write!(path, "M{x} {top}V{bottom}")?;
        write_text(out, (x, top / 3), 12, INK, letter)?;
    }
    for (y, row) in (top..=bottom).step_by(STEP).zip(0..) {
        write!(path, "M{left} {y}H{right}")?;
        write_text(out, (left / 3, y), 12, INK, diagram.row_number(row))?;
    }
    writeln!(out, r#"<path d="{path}" stroke="{INK}" stroke-linecap="square" opacity=".8"/>"#)?;
    star_points(size).try_for_each(|point| write_disc(out, point, 3, INK, INK))
}

fn star_points(size: Size) -> impl Iterator<Item = Point> {
    let (width, height) = (size.width(), size.height());
    size.points().filter(move |&point| {
        let fourth = |place: usize, side: usize| side > 10 && (place == 3 || place == side - 4);
        let middle = point == size.centre() && width % 2 == 1 && height % 2 == 1;
        middle || (fourth(point.x(), width) && fourth(point.y(), height))
    })
}

fn write_stones(out: &mut String, diagram: &Diagram<'_>) -> fmt::Result {
    let (position, moves) = (diagram.game.position(), diagram.game.moves());
    if let Some(Outcome::Five(_, row)) = diagram.game.outcome() {
        let ((x1, y1), (x2, y2)) = (centre(row[0]), centre(row[row.len() - 1]));
        writeln!(
            out,
            r#"<path class="end" d="M{x1} {y1}L{x2} {y2}" stroke="{ACCENT}" stroke-width="42" stroke-linecap="round" opacity=".55"/>"#
        )?;
    }
    for point in position.size().points() {
        let (fill, contrast) = match position.cell(point) {
            Cell::Empty => continue,
            Cell::Stone(Colour::Black) => ("#1b1b1f", "#fff"),
            Cell::Stone(Colour::White) => ("#fbfbf7", "#1b1b1f"),
            Cell::Wall => ("#888", "#fff"),
        };
        let Some(number) = moves.iter().position(|&played| played == point.into()).map(|at| at + 1)
        else {
            write_disc(out, point, STONE, fill, "#333")?;
            continue;
        };
        write!(out, r#"<g data-move="{number}">"#)?;
        write_disc(out, point, STONE, fill, "#333")?;
        if diagram.numbered {
            write_text(out, centre(point), if number < 100 { 16 } else { 13 }, contrast, number)?;
        } else if number == moves.len() {
            write_disc(out, point, 5, ACCENT, ACCENT)?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(())
}

fn write_disc(out: &mut String, at: Point, radius: usize, fill: &str, edge: &str) -> fmt::Result {
    let (x, y) = centre(at);
    write!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}"/>"#)
}

fn write_text(
    out: &mut String,
    (x, y): (usize, usize),
    font: usize,
    fill: &str,
    text: impl fmt::Display,
) -> fmt::Result {
    write!(
        out,
        r#"<text x="{x}" y="{y}" dy=".35em" font-size="{font}" fill="{fill}">{text}</text>"#
    )
}
