//! A game as the page sends it, and as the referee accepts it.

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use super::swap2::{self, Phase, Pick};
use crate::engine::swap2::{BadChoice, Player};
use crate::game::{Cell, Colour, Game, Point, Position, format_pos, parse_moves, parse_pos};

/// A game in the words of the page's address. Lists of points are in pos notation.
#[derive(Serialize, Deserialize)]
pub struct Sheet {
    rule: String,
    size: String,
    black: String,
    white: String,
    walls: String,
    first: Side,
    moves: String,
    swap2: Option<Vec<Pick>>,
}

/// A [`Colour`] as the page spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Black,
    White,
}

impl From<Colour> for Side {
    fn from(colour: Colour) -> Self {
        [Self::Black, Self::White][colour]
    }
}

impl From<Side> for Colour {
    fn from(side: Side) -> Self {
        Self::ALL[side as usize]
    }
}

/// What a player does in one turn.
#[derive(Serialize, Deserialize)]
pub struct Step {
    pub choice: Option<Pick>,
    pub moves: Vec<String>,
}

pub fn names(points: impl IntoIterator<Item = Point>) -> Vec<String> {
    points.into_iter().map(|point| point.to_string()).collect()
}

/// A legal game, and the place in it that the page shows.
pub struct Table {
    pub whole: Game,
    pub shown: Game,
    picks: Option<Vec<Pick>>,
}

impl From<Game> for Table {
    fn from(whole: Game) -> Self {
        Self { shown: whole.clone(), whole, picks: None }
    }
}

impl Table {
    /// Replays `sheet`, and shows it after `at` moves or else at its end.
    pub fn new(sheet: &Sheet, at: Option<usize>) -> Result<Self, Refusal> {
        let empty = Position::new(sheet.rule.parse()?, sheet.size.parse()?);
        let mut start = empty.clone();
        start.set_to_move(sheet.first.into());
        let [black, white] = Colour::ALL.map(Cell::Stone);
        for (pos, cell) in
            [(&sheet.black, black), (&sheet.white, white), (&sheet.walls, Cell::Wall)]
        {
            parse_pos(pos)?.into_iter().try_for_each(|point| start.put(point, cell))?;
        }
        if sheet.swap2.is_some() && start != empty {
            return Err(Refusal::because("Swap2 begins on an empty board"));
        }
        let whole = Game::replay(start, &parse_moves(&sheet.moves)?)?;
        let mut table = Self { picks: sheet.swap2.clone(), ..whole.into() };
        table.phase()?;
        while at.is_some_and(|at| at < table.at()) {
            table.shown.undo();
        }
        Ok(table)
    }

    pub fn sheet(&self) -> Sheet {
        let start = self.whole.start();
        let all = |cell| format_pos(&start.points_with(cell).collect::<Vec<_>>());
        Sheet {
            rule: start.rule().to_string(),
            size: start.size().to_string(),
            black: all(Cell::Stone(Colour::Black)),
            white: all(Cell::Stone(Colour::White)),
            walls: all(Cell::Wall),
            first: start.to_move().into(),
            moves: format_pos(self.whole.moves()),
            swap2: self.picks.clone(),
        }
    }

    pub fn at(&self) -> usize {
        self.shown.moves().len()
    }

    pub fn phase(&self) -> Result<Phase, BadChoice> {
        self.phase_after(self.at())
    }

    pub fn phase_after(&self, moves: usize) -> Result<Phase, BadChoice> {
        match self.picks_after(moves) {
            Some(picks) => Phase::after(picks, moves),
            None => Ok(Phase::Settled(Player::First)),
        }
    }

    /// The stones of Swap2, which are placed to balance the game rather than to win it.
    pub fn opening_stones(&self) -> usize {
        self.picks.as_deref().map_or(0, swap2::stones)
    }

    /// Going back to a choice offers it again.
    fn picks_after(&self, moves: usize) -> Option<&[Pick]> {
        let picks = self.picks.as_deref()?;
        let at_end = moves == self.whole.moves().len();
        Some(if at_end { picks } else { &picks[..swap2::picks_before(moves).min(picks.len())] })
    }

    /// Plays on from the place shown. The rest of the game stays only if the step follows it.
    pub fn take(mut self, step: &Step) -> Result<Self, Refusal> {
        let mut picks = self.picks_after(self.at()).map(<[Pick]>::to_vec);
        if let Some(choice) = step.choice {
            let picks = picks.as_mut().ok_or(BadChoice::Settled)?;
            picks.push(choice);
            Phase::after(picks, self.at())?;
        }
        for name in &step.moves {
            self.shown.play_move(name.parse()?)?;
        }
        if let Some(picks) = &picks {
            Phase::after(picks, self.at())?;
        }
        let follows = step.choice.is_none() && self.whole.moves().starts_with(self.shown.moves());
        Ok(if follows { self } else { Self { picks, ..self.shown.into() } })
    }
}
