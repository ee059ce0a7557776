//! The referee's account of a position: all that a front end needs to draw it.

use serde::Serialize;

use super::referee::RefereedGame;
use super::refusal::Refusal;
use super::request::{GameSpec, Swap2Pick};
use crate::engine::Engine;
use crate::game::{Cell, Colour, Foul, Game, Move, Opening, OpeningTask, Outcome, Point, Seat};

/// Fainter heat could not be seen.
const LEAST_HEAT: f32 = 0.02;

/// The referee's account of a game after its first `at` moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameView {
    /// The whole game, as the next request can give it.
    pub game: GameSpec,
    /// How many of the game's moves are on the board.
    pub at: usize,
    /// The board's width.
    pub columns: usize,
    /// The board's height.
    pub rows: usize,
    /// All moves, including those after `at`.
    pub moves: Vec<ListedMove>,
    /// Which player acts after each number of moves, from none to all. Player 0 has Black, or opens
    /// a game of Swap2.
    pub actors: Vec<usize>,
    /// The colours of players 0 and 1, once Swap2 has settled them.
    pub colours: Option<[Colour; 2]>,
    /// How many moves come before each choice in `game.swap2`.
    pub choices_after: Vec<usize>,
    /// All that stands on the board.
    pub stones: Vec<PlacedPiece>,
    /// The colour of the next stone.
    pub to_move: Colour,
    /// What the player who acts is to do.
    pub duty: TurnDuty,
    /// The points that renju forbids to the side to move.
    pub forbidden: Vec<Point>,
    /// The points that either side wants.
    pub heat: Vec<PointHeat>,
    /// How the game has ended, if it has by now.
    pub outcome: Option<GameEnd>,
    /// A winning row that was set up. Searches refuse such a game.
    pub standing_five: Option<Vec<Point>>,
}

/// One move of a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedMove {
    /// Where the stone went, or `pass`.
    pub point: Move,
    /// The side that made the move.
    pub colour: Colour,
}

/// What can stand on a point.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    /// A black stone.
    Black,
    /// A white stone.
    White,
    /// A point where nobody may play.
    Wall,
}

/// A stone or a wall on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlacedPiece {
    /// Where the piece stands.
    pub point: Point,
    /// Whose stone it is, or that it is a wall.
    pub colour: Piece,
    /// The move that placed the stone, counted from 1. A piece that was set up has none.
    pub number: Option<usize>,
}

/// What a turn calls for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TurnDuty {
    /// An ordinary move.
    Move,
    /// Stones of an opening, in alternating colours.
    Place {
        /// How many are still to be placed.
        stones: usize,
    },
    /// A choice of Swap2.
    Choose {
        /// The choices that are open.
        from: Vec<Swap2Pick>,
    },
}

/// How much each side wants an empty point.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PointHeat {
    /// The point.
    pub point: Point,
    /// How much the side to move wants the point, from 0 to 1.
    pub offence: f32,
    /// How much the opponent wants the point, from 0 to 1.
    pub defence: f32,
}

/// How a game has ended on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum GameEnd {
    /// A side has made a winning row.
    Five {
        /// Whose row it is.
        winner: Colour,
        /// The row, from end to end.
        row: Vec<Point>,
    },
    /// Black has played a forbidden point.
    Foul {
        /// Always White.
        winner: Colour,
        /// What Black's move made.
        foul: Foul,
    },
    /// No legal point is left, or both sides have passed in a row.
    Draw,
}

impl GameView {
    pub(super) fn new(game: &RefereedGame, engine: &Engine) -> Result<Self, Refusal> {
        let RefereedGame { whole, shown, .. } = game;
        let position = shown.position();
        let first = whole.start().to_move();
        let mover = |after: usize| if after.is_multiple_of(2) { first } else { !first };
        let played = |(index, &point): (usize, &Move)| ListedMove { point, colour: mover(index) };
        let actor =
            |after| game.opening_after(after).map(|it| actor(it.as_ref(), mover(after)) as usize);
        let opening = game.opening()?;
        let restricted = shown.outcome().is_none() && position.rule().restricts(position.to_move());
        Ok(Self {
            game: game.spec(),
            at: game.at(),
            columns: position.size().width(),
            rows: position.size().height(),
            moves: whole.moves().iter().enumerate().map(played).collect(),
            actors: (0..=whole.moves().len()).map(actor).collect::<Result<_, _>>()?,
            colours: colours(opening.as_ref()),
            choices_after: game.choices_after()?,
            stones: stones(shown),
            to_move: position.to_move(),
            duty: opening.as_ref().map_or(TurnDuty::Move, TurnDuty::from),
            forbidden: if restricted { position.forbidden_points().collect() } else { Vec::new() },
            heat: heat(shown, engine),
            outcome: shown.outcome().map(GameEnd::from),
            standing_five: game.standing_five(),
        })
    }
}

/// Who holds `colour`. Without an opening rule the first player has Black.
fn holder(opening: Option<&Opening>, colour: Colour) -> Seat {
    opening.map_or([Seat::First, Seat::Second][colour], |opening| opening.seat_of(colour))
}

/// Who acts now, when `to_move` has the next stone.
fn actor(opening: Option<&Opening>, to_move: Colour) -> Seat {
    opening.and_then(Opening::actor).unwrap_or_else(|| holder(opening, to_move))
}

/// The first player's colour and the second's, once they are settled.
fn colours(opening: Option<&Opening>) -> Option<[Colour; 2]> {
    let mut colours = [Colour::White; 2];
    colours[holder(opening, Colour::Black) as usize] = Colour::Black;
    opening.and_then(Opening::task).is_none().then_some(colours)
}

fn stones(game: &Game) -> Vec<PlacedPiece> {
    let stone = |point: Point| {
        let colour = match game.position().cell(point) {
            Cell::Empty => return None,
            Cell::Stone(Colour::Black) => Piece::Black,
            Cell::Stone(Colour::White) => Piece::White,
            Cell::Wall => Piece::Wall,
        };
        let number =
            game.moves().iter().position(|&played| played == point.into()).map(|index| index + 1);
        Some(PlacedPiece { point, colour, number })
    };
    game.position().size().points().filter_map(stone).collect()
}

fn heat(game: &Game, engine: &Engine) -> Vec<PointHeat> {
    let appraisals = engine.appraise(game.position()).into_iter();
    appraisals
        .filter(|spot| spot.offence.max(spot.defence) >= LEAST_HEAT)
        .map(|spot| PointHeat { point: spot.point, offence: spot.offence, defence: spot.defence })
        .collect()
}

impl From<&Opening> for TurnDuty {
    fn from(opening: &Opening) -> Self {
        match opening.task() {
            None => Self::Move,
            Some(OpeningTask::Swap([])) => {
                Self::Choose { from: vec![Swap2Pick::Black, Swap2Pick::White] }
            }
            Some(OpeningTask::Swap(_)) => {
                Self::Choose { from: vec![Swap2Pick::Black, Swap2Pick::White, Swap2Pick::More] }
            }
            Some(_) => Self::Place { stones: opening.actions_left() },
        }
    }
}

impl From<&Outcome> for GameEnd {
    fn from(outcome: &Outcome) -> Self {
        match *outcome {
            Outcome::Five(winner, ref row) => Self::Five { winner, row: row.clone() },
            Outcome::Foul(foul) => Self::Foul { winner: Colour::White, foul },
            Outcome::Draw => Self::Draw,
        }
    }
}
