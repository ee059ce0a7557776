//! The referee's account of a position: all that the page needs to draw it.

use serde::{Deserialize, Serialize};

use super::refusal::{FoulName, Refusal};
use super::table::{Pick, Sheet, Side, Step, Table, names};
use crate::engine::{Engine, Settings};
use crate::game::{Cell, Colour, Foul, Game, Move, Opening, OpeningTask, Outcome, Point, Seat};

/// Fainter heat could not be seen.
const LEAST_HEAT: f32 = 0.02;

/// Asks for a game after `at` moves, or all of them, and then `step`.
#[derive(Deserialize)]
pub struct Query {
    game: Sheet,
    at: Option<usize>,
    step: Option<Step>,
}

pub fn show(query: &Query, settings: &Settings) -> Result<View, Refusal> {
    let table = Table::new(&query.game, query.at)?;
    match &query.step {
        Some(step) => View::new(&table.take(step)?, settings),
        None => View::new(&table, settings),
    }
}

/// Its fields are described with their twins, in `page/types.d.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    game: Sheet,
    at: usize,
    columns: usize,
    rows: usize,
    moves: Vec<ListedMove>,
    actors: Vec<usize>,
    colours: Option<[Side; 2]>,
    stones: Vec<Stone>,
    to_move: Side,
    duty: Duty,
    forbidden: Vec<String>,
    heat: Vec<Heat>,
    outcome: Option<Ending>,
}

#[derive(Serialize)]
struct ListedMove {
    /// A point, or `pass`.
    point: String,
    colour: Side,
}

#[derive(Serialize)]
struct Stone {
    point: String,
    colour: &'static str,
    number: Option<usize>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Duty {
    Move,
    Place { stones: usize },
    Choose { from: &'static [Pick] },
}

#[derive(Serialize)]
struct Heat {
    point: String,
    offence: f32,
    defence: f32,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Ending {
    Five {
        winner: Side,
        row: Vec<String>,
    },
    Foul {
        winner: Side,
        #[serde(with = "FoulName")]
        foul: Foul,
    },
    Draw,
}

impl View {
    pub fn new(table: &Table, settings: &Settings) -> Result<Self, Refusal> {
        let Table { whole, shown, .. } = table;
        let position = shown.position();
        let first = whole.start().to_move();
        let mover = |after: usize| if after.is_multiple_of(2) { first } else { !first };
        let played = |(index, played): (usize, &Move)| ListedMove {
            point: played.to_string(),
            colour: mover(index).into(),
        };
        let actor =
            |after| table.opening_after(after).map(|it| actor(it.as_ref(), mover(after)) as usize);
        let opening = table.opening()?;
        let restricted = shown.outcome().is_none() && position.rule().restricts(position.to_move());
        Ok(Self {
            game: table.sheet(),
            at: table.at(),
            columns: position.size().width(),
            rows: position.size().height(),
            moves: whole.moves().iter().enumerate().map(played).collect(),
            actors: (0..=whole.moves().len()).map(actor).collect::<Result<_, _>>()?,
            colours: colours(opening.as_ref()),
            stones: stones(shown),
            to_move: position.to_move().into(),
            duty: opening.as_ref().map_or(Duty::Move, Duty::from),
            forbidden: if restricted { names(position.forbidden_points()) } else { Vec::new() },
            heat: heat(shown, settings),
            outcome: shown.outcome().map(Ending::from),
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
fn colours(opening: Option<&Opening>) -> Option<[Side; 2]> {
    let mut colours = [Side::White; 2];
    colours[holder(opening, Colour::Black) as usize] = Side::Black;
    opening.and_then(Opening::task).is_none().then_some(colours)
}

fn stones(game: &Game) -> Vec<Stone> {
    let stone = |point: Point| {
        let colour = match game.position().cell(point) {
            Cell::Empty => return None,
            Cell::Stone(Colour::Black) => "black",
            Cell::Stone(Colour::White) => "white",
            Cell::Wall => "wall",
        };
        let number =
            game.moves().iter().position(|&played| played == point.into()).map(|index| index + 1);
        Some(Stone { point: point.to_string(), colour, number })
    };
    game.position().size().points().filter_map(stone).collect()
}

fn heat(game: &Game, settings: &Settings) -> Vec<Heat> {
    let appraisals = Engine::new(settings.clone()).appraise(game.position()).into_iter();
    appraisals
        .filter(|spot| spot.offence.max(spot.defence) >= LEAST_HEAT)
        .map(|spot| Heat {
            point: spot.point.to_string(),
            offence: spot.offence,
            defence: spot.defence,
        })
        .collect()
}

impl From<&Opening> for Duty {
    fn from(opening: &Opening) -> Self {
        match opening.task() {
            None => Self::Move,
            Some(OpeningTask::Swap([])) => Self::Choose { from: &[Pick::Black, Pick::White] },
            Some(OpeningTask::Swap(_)) => {
                Self::Choose { from: &[Pick::Black, Pick::White, Pick::More] }
            }
            Some(_) => Self::Place { stones: opening.actions_left() },
        }
    }
}

impl From<&Outcome> for Ending {
    fn from(outcome: &Outcome) -> Self {
        match *outcome {
            Outcome::Five(winner, ref row) => {
                Self::Five { winner: winner.into(), row: names(row.iter().copied()) }
            }
            Outcome::Foul(foul) => Self::Foul { winner: Side::White, foul },
            Outcome::Draw => Self::Draw,
        }
    }
}
