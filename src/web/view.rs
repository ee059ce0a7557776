//! The referee's account of a position: all that the page needs to draw it.

use serde::{Deserialize, Serialize};

use super::refusal::{FoulName, Refusal};
use super::swap2::{Phase, Pick};
use super::table::{Sheet, Side, Step, Table, names};
use crate::engine::swap2::Stage;
use crate::engine::{Engine, Settings};
use crate::game::{Cell, Colour, Foul, Game, Move, Outcome, Point};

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
            |after| table.phase_after(after).map(|phase| phase.actor(mover(after)) as usize);
        let phase = table.phase()?;
        let restricted = shown.outcome().is_none() && position.rule().restricts(position.to_move());
        Ok(Self {
            game: table.sheet(),
            at: table.at(),
            columns: position.size().width(),
            rows: position.size().height(),
            moves: whole.moves().iter().enumerate().map(played).collect(),
            actors: (0..=whole.moves().len()).map(actor).collect::<Result<_, _>>()?,
            colours: colours(phase),
            stones: stones(shown),
            to_move: position.to_move().into(),
            duty: phase.into(),
            forbidden: if restricted { names(position.forbidden_points()) } else { Vec::new() },
            heat: heat(shown, settings),
            outcome: shown.outcome().map(Ending::from),
        })
    }
}

/// The first player's colour and the second's, once they are settled.
fn colours(phase: Phase) -> Option<[Side; 2]> {
    let Phase::Settled(black) = phase else { return None };
    let mut colours = [Side::White; 2];
    colours[black as usize] = Side::Black;
    Some(colours)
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

impl From<Phase> for Duty {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Placing(_, stones) => Self::Place { stones },
            Phase::Choosing(Stage::Answer) => {
                Self::Choose { from: &[Pick::Black, Pick::White, Pick::More] }
            }
            Phase::Choosing(_) => Self::Choose { from: &[Pick::Black, Pick::White] },
            Phase::Settled(_) => Self::Move,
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
