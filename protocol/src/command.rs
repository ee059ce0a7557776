//! What a manager sends.

use std::fmt;

use crate::{Coord, Info};

/// Whose a stone of a `BOARD` block is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The engine's stone.
    Own = 1,
    /// The opponent's stone.
    Opponent = 2,
    /// Out of play, in a continuous game.
    Dead = 3,
}

/// One line of a `BOARD` block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stone {
    /// Where it stands.
    pub at: Coord,
    /// Whose it is.
    pub owner: Owner,
}

impl fmt::Display for Stone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.at, self.owner as u8)
    }
}

/// A command. One that holds a list prints as a block of lines, the last of which is `DONE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// A new game on a square board of this side.
    Start(i64),
    /// A new game on a board of this width and height.
    RectStart(i64, i64),
    /// A new game on the same board.
    Restart,
    /// Asks for the first move.
    Begin,
    /// Gives the opponent's move, and asks for the engine's.
    Turn(Coord),
    /// Gives a position, and asks for a move.
    Board(Vec<Stone>),
    /// Removes a stone.
    TakeBack(Coord),
    /// Makes the engine play here.
    Play(Coord),
    /// Changes a setting. It is never answered.
    Info(Info),
    /// Asks for the engine's name.
    About,
    /// Ends the engine.
    End,
    /// Gives the 0, 3 or 5 stones of a Swap2 opening, and asks for the next choice.
    Swap2Board(Vec<Coord>),
    /// Gives a position, and asks for nothing.
    YxBoard(Vec<Stone>),
    /// Asks for Black's forbidden points.
    YxShowForbid,
    /// Asks for the move of the running search, at once. `STOP` is read as this too.
    YxStop,
    /// Announces Yixin-Board, and asks for the ranges of the engine's settings.
    YxShowInfo,
    /// Makes the engine forget its searches.
    YxHashClear,
    /// Asks for a move, showing this many lines.
    YxNBest(i64),
    /// Asks for a move, showing every defence.
    YxSearchDefend,
    /// Keeps the engine from playing these points.
    YxBlock(Vec<Coord>),
    /// Lifts `YXBLOCK` from these points.
    YxBlockUndo(Vec<Coord>),
    /// Lifts `YXBLOCK` from all points.
    YxBlockReset,
    /// Asks for the move whose score is nearest to this one.
    YxBalanceOne(i64),
    /// Asks for the two moves after which the score is nearest to this one.
    YxBalanceTwo(i64),
    /// Asks for the choice at step 1, 2 or 3 of Swap2, in the position that was last given.
    YxSwap2Step(u8),
    /// A command of Yixin-Board's opening database, by name. Its arguments are not kept.
    YxDatabase(String),
    /// Any other command of Yixin-Board, by name. Its arguments are not kept.
    YxOther(String),
}

impl Command {
    /// Whether it makes the engine search, and so is owed one move or choice.
    pub fn is_request(&self) -> bool {
        matches!(
            self,
            Self::Begin
                | Self::Turn(_)
                | Self::Board(_)
                | Self::Swap2Board(_)
                | Self::YxNBest(_)
                | Self::YxSearchDefend
                | Self::YxBalanceOne(_)
                | Self::YxBalanceTwo(_)
                | Self::YxSwap2Step(_)
        )
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(side) => write!(f, "START {side}"),
            Self::RectStart(width, height) => write!(f, "RECTSTART {width},{height}"),
            Self::Restart => f.write_str("RESTART"),
            Self::Begin => f.write_str("BEGIN"),
            Self::Turn(at) => write!(f, "TURN {at}"),
            Self::Board(stones) => write_block(f, "BOARD", stones),
            Self::TakeBack(at) => write!(f, "TAKEBACK {at}"),
            Self::Play(at) => write!(f, "PLAY {at}"),
            Self::Info(info) => write!(f, "INFO {info}"),
            Self::About => f.write_str("ABOUT"),
            Self::End => f.write_str("END"),
            Self::Swap2Board(points) => write_block(f, "SWAP2BOARD", points),
            Self::YxBoard(stones) => write_block(f, "YXBOARD", stones),
            Self::YxShowForbid => f.write_str("YXSHOWFORBID"),
            Self::YxStop => f.write_str("YXSTOP"),
            Self::YxShowInfo => f.write_str("YXSHOWINFO"),
            Self::YxHashClear => f.write_str("YXHASHCLEAR"),
            Self::YxNBest(lines) => write!(f, "YXNBEST {lines}"),
            Self::YxSearchDefend => f.write_str("YXSEARCHDEFEND"),
            Self::YxBlock(points) => write_block(f, "YXBLOCK", points),
            Self::YxBlockUndo(points) => write_block(f, "YXBLOCKUNDO", points),
            Self::YxBlockReset => f.write_str("YXBLOCKRESET"),
            Self::YxBalanceOne(score) => write!(f, "YXBALANCEONE {score}"),
            Self::YxBalanceTwo(score) => write!(f, "YXBALANCETWO {score}"),
            Self::YxSwap2Step(step) => write!(f, "YXSWAP2STEP{step}"),
            Self::YxDatabase(name) | Self::YxOther(name) => f.write_str(name),
        }
    }
}

fn write_block(f: &mut fmt::Formatter<'_>, name: &str, lines: &[impl fmt::Display]) -> fmt::Result {
    writeln!(f, "{name}")?;
    lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
    f.write_str("DONE")
}
