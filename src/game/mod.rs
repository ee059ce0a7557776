//! The rules, written to be plainly right rather than fast. Everything else is checked against them.

mod colour;
mod key;
mod moves;
mod notation;
mod opening;
mod point;
mod position;
mod referee;
mod renju;
mod rows;
mod rule;
mod size;
mod symmetry;
mod tree;

pub use colour::Colour;
pub use key::PositionKey;
pub use moves::Move;
pub(crate) use notation::split_first_move;
pub use notation::{BadPos, format_pos, parse_moves, parse_pos};
pub use opening::{
    ANYWHERE, IllegalOpening, Opening, OpeningAction, OpeningRule, OpeningStep, OpeningTask,
    OpeningZone, Seat,
};
pub use point::{Direction, Point};
pub use position::{Cell, IllegalMove, Position};
pub use referee::{BadGame, Game, Outcome};
pub use renju::Foul;
pub use rows::{HasPoints, PointNaming, Rows, UnknownRows};
pub use rule::{Rule, UnknownRule};
pub use size::{BadSize, Size};
pub use symmetry::Symmetry;
pub use tree::{Annotation, BoardMark, GameTree, NodeId, SetUp, TreeVisit};
