//! All that a node of a packed tree holds besides its move.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::api::refusal::Refusal;
use crate::game::{
    Annotation, BoardMark, Cell, Colour, NodeId, Point, Position, Rule, Size, format_pos, parse_pos,
};
use crate::record::{GameResult, Record};

/// What is said about a node, or set up there. Fields that a front end adds are ignored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct NodeNote {
    /// Free text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// Short texts that are drawn on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<Vec<(Point, String)>>,
    /// Shapes that are drawn on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marks: Option<Vec<(Point, MarkShape)>>,
    /// Whatever else a file says, by the name of its SGF property.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub properties: Option<BTreeMap<String, Vec<String>>>,
    /// How long the move took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub millis: Option<u64>,
    /// The position that a node without a move sets up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<SetUpPosition>,
    /// The result of a game that ended here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<NotedResult>,
}

/// A shape that draws the eye to a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MarkShape {
    /// A ring.
    Circle,
    /// An X.
    Cross,
    /// A square.
    Square,
    /// A triangle.
    Triangle,
}

/// A whole position, in the words of a `GameSpec`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetUpPosition {
    /// The black stones.
    pub black: String,
    /// The white stones.
    pub white: String,
    /// The points where nobody may play.
    pub walls: String,
    /// Who moves next.
    pub first: Colour,
}

/// A game's result, as it is noted on the node where the game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NotedResult {
    /// Nobody, in a draw.
    pub winner: Option<Colour>,
    /// How it came about: `resignation`, `time`, a file's own words, or nothing.
    pub ending: String,
    /// The SGF property `RE` as the file had it, which can say more than who won.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub wording: Option<Vec<String>>,
}

impl NodeNote {
    pub(super) fn new(said: &Annotation, time: Duration) -> Self {
        fn unless_empty<T: Default + PartialEq>(value: T) -> Option<T> {
            (value != T::default()).then_some(value)
        }
        let marks = said.marks.iter().map(|&(point, mark)| (point, mark.into())).collect();
        Self {
            comment: unless_empty(said.comment.clone()),
            labels: unless_empty(said.labels.clone()),
            marks: unless_empty(marks),
            properties: unless_empty(said.properties.clone()),
            millis: unless_empty(time.as_millis() as u64),
            ..Self::default()
        }
    }

    /// What the note says, unless it marks a point that is off a board of this size.
    pub(super) fn annotation(&self, size: Size) -> Option<Annotation> {
        let said = Annotation {
            comment: self.comment.clone().unwrap_or_default(),
            labels: self.labels.clone().unwrap_or_default(),
            marks: self.marks.iter().flatten().map(|&(point, it)| (point, it.into())).collect(),
            properties: self.properties.clone().unwrap_or_default(),
        };
        let labels_fit = said.labels.iter().all(|&(point, _)| size.contains(point));
        (labels_fit && said.marks.iter().all(|&(point, _)| size.contains(point))).then_some(said)
    }
}

impl From<BoardMark> for MarkShape {
    fn from(mark: BoardMark) -> Self {
        match mark {
            BoardMark::Circle => Self::Circle,
            BoardMark::Cross => Self::Cross,
            BoardMark::Square => Self::Square,
            BoardMark::Triangle => Self::Triangle,
        }
    }
}

impl From<MarkShape> for BoardMark {
    fn from(shape: MarkShape) -> Self {
        match shape {
            MarkShape::Circle => Self::Circle,
            MarkShape::Cross => Self::Cross,
            MarkShape::Square => Self::Square,
            MarkShape::Triangle => Self::Triangle,
        }
    }
}

impl SetUpPosition {
    pub(in crate::api) fn on(&self, rule: Rule, size: Size) -> Result<Position, Refusal> {
        let mut position = Position::new(rule, size);
        position.set_to_move(self.first);
        let [black, white] = Colour::ALL.map(Cell::Stone);
        for (name, pos, cell) in [
            ("black", &self.black, black),
            ("white", &self.white, white),
            ("walls", &self.walls, Cell::Wall),
        ] {
            for point in parse_pos(pos).map_err(|cause| Refusal::in_field(name, cause))? {
                position.put(point, cell).map_err(|cause| Refusal::of_move(name, cause))?;
            }
        }
        Ok(position)
    }
}

impl From<&Position> for SetUpPosition {
    fn from(position: &Position) -> Self {
        let all = |cell| format_pos(&position.points_with(cell).collect::<Vec<_>>());
        let [black, white] = Colour::ALL.map(Cell::Stone).map(all);
        Self { black, white, walls: all(Cell::Wall), first: position.to_move() }
    }
}

impl NotedResult {
    pub(super) fn new(result: GameResult, ending: &str, wording: Option<Vec<String>>) -> Self {
        let winner = match result {
            GameResult::Win(colour) => Some(colour),
            GameResult::Draw => None,
        };
        Self { winner, ending: ending.to_owned(), wording }
    }

    /// Takes the result out of `record`, unless the file says no more than the board shows.
    pub(super) fn take_from(record: &mut Record) -> Option<Self> {
        let properties = &mut record.tree.annotation_mut(NodeId::ROOT).properties;
        let Some(result) = record.result else {
            // An ending without a result belongs to no node, and is kept as its SGF property.
            let ending = Some(record.ending.clone()).filter(|ending| !ending.is_empty());
            properties.extend(ending.map(|ending| ("TE".to_owned(), vec![ending])));
            return None;
        };
        let wording = properties.remove("RE");
        let is_shown = || record.game().outcome().map(GameResult::from) == Some(result);
        let says_more = wording.is_some() || !record.ending.is_empty() || !is_shown();
        says_more.then(|| Self::new(result, &record.ending, wording))
    }

    pub(super) fn put_into(&self, record: &mut Record) {
        let result = self.winner.map_or(GameResult::Draw, GameResult::Win);
        record.set_result(Some(result), &self.ending);
        let properties = &mut record.tree.annotation_mut(NodeId::ROOT).properties;
        properties.remove("TE");
        properties.extend(self.wording.clone().map(|wording| ("RE".to_owned(), wording)));
    }
}
