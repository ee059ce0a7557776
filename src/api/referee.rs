//! Checking the game of a request, and playing on in it.

use super::packed::SetUpPosition;
use super::refusal::Refusal;
use super::request::{GameSpec, Swap2Pick, TurnStep};
use crate::game::{
    Colour, Game, IllegalOpening, Move, Opening, OpeningAction, OpeningRule, OpeningTask, Point,
    Position, format_pos, parse_moves,
};

/// A legal game, and the place in it that a request is about.
pub struct RefereedGame {
    pub whole: Game,
    /// The game up to the place that the request is about.
    pub shown: Game,
    picks: Option<Vec<Swap2Pick>>,
}

impl From<Game> for RefereedGame {
    fn from(whole: Game) -> Self {
        Self { shown: whole.clone(), whole, picks: None }
    }
}

impl From<&Game> for GameSpec {
    fn from(game: &Game) -> Self {
        RefereedGame::from(game.clone()).spec()
    }
}

impl TryFrom<&GameSpec> for Game {
    type Error = Refusal;

    fn try_from(spec: &GameSpec) -> Result<Self, Refusal> {
        Ok(RefereedGame::new(spec, None)?.whole)
    }
}

impl RefereedGame {
    /// Replays `spec`, and shows it after `at` moves or else at its end.
    pub fn new(spec: &GameSpec, at: Option<usize>) -> Result<Self, Refusal> {
        let GameSpec { black, white, walls, first, .. } = spec.clone();
        let start = SetUpPosition { black, white, walls, first }.on(spec.rule, spec.size)?;
        if spec.swap2.is_some() && start != Position::new(spec.rule, spec.size) {
            return Err(Refusal::in_field("swap2", "Swap2 begins on an empty board"));
        }
        let whole = Game::replay(start, &parse_moves(&spec.moves)?)?;
        let mut game = Self { picks: spec.swap2.clone(), ..whole.into() };
        game.opening()?;
        while at.is_some_and(|at| at < game.at()) {
            game.shown.undo();
        }
        Ok(game)
    }

    /// The whole game, in normal spelling.
    pub fn spec(&self) -> GameSpec {
        let start = self.whole.start();
        let SetUpPosition { black, white, walls, first } = (&start).into();
        GameSpec {
            rule: start.rule(),
            size: start.size(),
            black,
            white,
            walls,
            first,
            moves: format_pos(self.whole.moves()),
            swap2: self.picks.clone(),
        }
    }

    /// How many moves lead to the place shown.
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

    /// How many moves come before each choice of Swap2.
    pub fn choices_after(&self) -> Result<Vec<usize>, IllegalOpening> {
        let opening = self.opening_after(self.whole.moves().len())?;
        let actions = opening.iter().flat_map(Opening::actions).enumerate();
        let choices = actions.filter(|(_, action)| !matches!(action, OpeningAction::Place(_)));
        Ok(choices.enumerate().map(|(earlier, (place, _))| place - earlier).collect())
    }

    /// A winning row that was set up. It ends no game, but leaves nothing to search for.
    pub fn standing_five(&self) -> Option<Vec<Point>> {
        let start = self.whole.start();
        start.winning_stone().and_then(|(colour, stone)| start.winning_row(stone, colour))
    }

    /// How many stones Swap2 has had. They are placed to balance the game rather than to win it.
    pub fn opening_stones(&self) -> usize {
        let opening = self.opening_after(self.whole.moves().len()).ok().flatten();
        opening.map_or(0, |opening| opening.game().moves().len())
    }

    /// Plays on from the place shown. The rest of the game stays only if the step follows it.
    pub fn take(mut self, step: &TurnStep) -> Result<Self, Refusal> {
        let mut opening = self.opening()?;
        if let Some(choice) = step.choice {
            opening.as_mut().ok_or(IllegalOpening::Settled)?.act(choice.into())?;
        }
        for &played in &step.moves {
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

fn picks_of(opening: &Opening) -> Vec<Swap2Pick> {
    let picks = [Swap2Pick::Black, Swap2Pick::White, Swap2Pick::More];
    let pick = |&action| picks.into_iter().find(|&pick| OpeningAction::from(pick) == action);
    opening.actions().iter().filter_map(pick).collect()
}

impl From<Swap2Pick> for OpeningAction {
    fn from(pick: Swap2Pick) -> Self {
        match pick {
            Swap2Pick::Black => Self::Take(Colour::Black),
            Swap2Pick::White => Self::Take(Colour::White),
            Swap2Pick::More => Self::Defer,
        }
    }
}
