//! A board to be drawn, and its drawing in plain text.

use crate::game::{Cell, Colour, Game, Point, Rows};

/// The last position of a game, with what is to be shown on it.
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    pub(super) game: &'a Game,
    rows: Rows,
    pub(super) numbered: bool,
    pub(super) labels: Vec<(Point, String)>,
    pub(super) heat: Vec<(Point, f32)>,
    pub(super) heat_colour: &'static str,
}

impl<'a> Diagram<'a> {
    /// The stones, with the last move and the points forbidden to the mover marked.
    pub fn new(game: &'a Game) -> Self {
        let (labels, heat) = (Vec::new(), Vec::new());
        Self { game, rows: Rows::Top, numbered: false, labels, heat, heat_colour: "" }
    }

    /// Numbers the rows from this edge. The stones stay where they are.
    pub fn rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    /// The point that prints as the name of `place`.
    pub(super) fn named(&self, place: Point) -> Point {
        self.rows.on(self.game.position().size()).translate(place)
    }

    /// The number beside the row that is `y` from the top.
    pub(super) fn row_number(&self, y: usize) -> usize {
        self.named(Point::new(0, y)).y() + 1
    }

    /// Gives each stone of a picture the number of its move.
    pub fn numbered(self) -> Self {
        Self { numbered: true, ..self }
    }

    /// Numbers free points from 1, in this order.
    pub fn ranking(self, points: impl IntoIterator<Item = Point>) -> Self {
        self.labelled(points.into_iter().zip(1..).map(|(point, rank)| (point, format!("{rank}"))))
    }

    /// Writes these labels on free points.
    pub fn labelled(self, labels: impl IntoIterator<Item = (Point, String)>) -> Self {
        Self { labels: labels.into_iter().collect(), ..self }
    }

    /// Tints points of a picture with a CSS colour, each by its share from 0 to 1.
    pub fn heat(self, colour: &'static str, heat: impl IntoIterator<Item = (Point, f32)>) -> Self {
        Self { heat: heat.into_iter().collect(), heat_colour: colour, ..self }
    }

    pub(super) fn is_forbidden(&self, point: Point) -> bool {
        let position = self.game.position();
        self.game.outcome().is_none() && position.foul(point, position.to_move()).is_some()
    }

    /// Black is `X`, White `O`, a forbidden point `*`. The last move stands in brackets.
    pub fn text(&self) -> String {
        let size = self.game.position().size();
        let mut text = String::from("   ");
        text.extend((b'a'..).take(size.width()).flat_map(|letter| [' ', letter.into(), ' ']));
        for y in 0..size.height() {
            text.truncate(text.trim_end().len());
            text += &format!("\n{:2} ", self.row_number(y));
            for point in (0..size.width()).map(|x| Point::new(x, y)) {
                let is_last = self.game.moves().last() == Some(&point.into());
                let sign = self.sign(point);
                let before =
                    if is_last { "(" } else { &" "[..usize::from(sign.chars().count() < 2)] };
                text.extend([before, sign, if is_last { ")" } else { " " }]);
            }
        }
        text.trim_end().to_owned() + "\n"
    }

    fn sign(&self, point: Point) -> &str {
        let label = self.labels.iter().find(|(labelled, _)| *labelled == point);
        match (self.game.position().cell(point), label) {
            (Cell::Stone(Colour::Black), _) => "X",
            (Cell::Stone(Colour::White), _) => "O",
            (Cell::Wall, _) => "#",
            (Cell::Empty, Some((_, label))) if label.len() <= 2 => label,
            (Cell::Empty, _) if self.is_forbidden(point) => "*",
            (Cell::Empty, _) => ".",
        }
    }
}
