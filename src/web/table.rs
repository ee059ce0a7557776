//! A game as the page sends it, and as the referee accepts it.

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::game::{
    Cell, Colour, Game, IllegalOpening, Move, Opening, OpeningAction, OpeningRule, OpeningTask,
    Point, Position, format_pos, parse_moves, parse_pos,
};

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

/// A choice in Swap2 as the page spells it: the colour taken, or two more stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Pick {
    Black,
    White,
    More,
}

impl From<Pick> for OpeningAction {
    fn from(pick: Pick) -> Self {
        match pick {
            Pick::Black => Self::Take(Colour::Black),
            Pick::White => Self::Take(Colour::White),
            Pick::More => Self::Defer,
        }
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
        table.opening()?;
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

    /// The game's Swap2 opening, if it has one, as it stands at the place shown.
    pub fn opening(&self) -> Result<Option<Opening>, IllegalOpening> {
        self.opening_after(self.at())
    }

    /// The game's Swap2 opening after so many moves. Going back to a choice offers it again.
    pub fn opening_after(&self, moves: usize) -> Result<Option<Opening>, IllegalOpening> {
        let Some(picks) = &self.picks else { return Ok(None) };
        let mut picks = picks.iter().copied().map(OpeningAction::from);
        let position = self.whole.position();
        let mut opening = Opening::new(OpeningRule::SWAP2, position.rule(), position.size());
        for &played in &self.whole.moves()[..moves] {
            if let Some(OpeningTask::Swap(_)) = opening.task()
                && let Some(pick) = picks.next()
            {
                opening.act(pick)?;
            }
            follow(&mut opening, played)?;
        }
        if moves == self.whole.moves().len() {
            picks.try_for_each(|pick| opening.act(pick))?;
        }
        Ok(Some(opening))
    }

    /// How many stones Swap2 has had. They are placed to balance the game rather than to win it.
    pub fn opening_stones(&self) -> usize {
        let opening = self.opening_after(self.whole.moves().len()).ok().flatten();
        opening.map_or(0, |opening| opening.game().moves().len())
    }

    /// Plays on from the place shown. The rest of the game stays only if the step follows it.
    pub fn take(mut self, step: &Step) -> Result<Self, Refusal> {
        let mut opening = self.opening()?;
        if let Some(choice) = step.choice {
            opening.as_mut().ok_or(IllegalOpening::Settled)?.act(choice.into())?;
        }
        for name in &step.moves {
            let played = name.parse()?;
            self.shown.play_move(played)?;
            opening.iter_mut().try_for_each(|opening| follow(opening, played))?;
        }
        let follows = step.choice.is_none() && self.whole.moves().starts_with(self.shown.moves());
        let picks = opening.as_ref().map(picks_of);
        Ok(if follows { self } else { Self { picks, ..self.shown.into() } })
    }
}

/// Makes a move of the game in its opening too, unless that is over.
fn follow(opening: &mut Opening, played: Move) -> Result<(), IllegalOpening> {
    match (opening.task(), played) {
        (None, _) => Ok(()),
        (Some(_), Move::Stone(point)) => opening.act(OpeningAction::Place(point)),
        (Some(task), Move::Pass) => Err(IllegalOpening::NotNow(opening.rule(), task)),
    }
}

fn picks_of(opening: &Opening) -> Vec<Pick> {
    let picks = [Pick::Black, Pick::White, Pick::More];
    let pick = |&action| picks.into_iter().find(|&pick| OpeningAction::from(pick) == action);
    opening.actions().iter().filter_map(pick).collect()
}
