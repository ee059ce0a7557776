//! One state machine for all opening rules: whose turn it is, and what they are to do.

mod error;
mod rule;
#[cfg(test)]
mod tests;

use std::ops::Not;

pub use error::IllegalOpening;
pub use rule::{ANYWHERE, OpeningRule, OpeningStep, OpeningTask, OpeningZone};

use super::{Colour, Game, Point, Position, Rule, Size};

/// A player, whichever colour they end up with. `!seat` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The player who places the first stone.
    First,
    /// The player who answers.
    Second,
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// One thing that a player does in an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningAction {
    /// Places the next stone.
    Place(Point),
    /// Holds this colour from now on: a swap, unless the player holds it already.
    Take(Colour),
    /// Takes no colour yet, where the rule has another way to go on.
    Defer,
    /// Says how many moves are to be offered.
    Declare(usize),
    /// Offers one move.
    Offer(Point),
    /// Plays one of the offers.
    Pick(Point),
}

/// An opening under some [`OpeningRule`], from the empty board until ordinary play begins.
///
/// ```
/// use wuzi::game::{Colour, Opening, OpeningAction, OpeningRule, Rule, Seat, Size, parse_pos};
///
/// let mut opening = Opening::new(OpeningRule::SWAP2, Rule::Standard, Size::default());
/// opening.place_all(&parse_pos("h8i8j10")?)?;
/// assert_eq!(opening.actor(), Some(Seat::Second));
/// opening.act(OpeningAction::Take(Colour::Black))?;
/// assert_eq!((opening.task(), opening.seat_of(Colour::White)), (None, Seat::First));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    game: Game,
    actions: Vec<OpeningAction>,
    /// The present step, and those after it.
    steps: &'static [OpeningStep],
    /// How many actions the present step has had.
    done: usize,
    black: Seat,
    /// How many moves are to be offered.
    declared: usize,
}

impl Opening {
    /// An opening on an empty board.
    pub fn new(opening_rule: OpeningRule, rule: Rule, size: Size) -> Self {
        Self {
            rule: opening_rule,
            game: Game::new(rule, size),
            actions: Vec::new(),
            steps: opening_rule.steps,
            done: 0,
            black: Seat::First,
            declared: opening_rule.offers,
        }
    }

    /// Takes up an opening of which only the stones are known, as the protocol gives it: at one of
    /// the [`OpeningRule::turning_points`], with no colour taken so far.
    pub fn resume(rule: OpeningRule, position: &Position) -> Result<Self, IllegalOpening> {
        let stones = position.occupied().count();
        let step = rule.deferring().find(|&(count, _)| count == stones);
        let (_, steps) = step.ok_or(IllegalOpening::NoStep(rule, stones))?;
        let game = Game::from_position(position.clone());
        Ok(Self { game, steps, ..Self::new(rule, position.rule(), position.size()) })
    }

    /// The opening rule in force.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// All that the players have done, in order.
    pub fn actions(&self) -> &[OpeningAction] {
        &self.actions
    }

    /// What is to be done now, until the opening is over.
    pub fn task(&self) -> Option<OpeningTask> {
        self.steps.first().map(|&OpeningStep(_, task)| task)
    }

    /// Whose turn it is, until the opening is over.
    pub fn actor(&self) -> Option<Seat> {
        self.steps.first().map(|&OpeningStep(colour, _)| self.seat_of(colour))
    }

    /// How many actions the present task still needs, such as stones to place or moves to offer.
    pub fn actions_left(&self) -> usize {
        match self.task() {
            Some(OpeningTask::Place(zones)) => zones.len() - self.done,
            Some(OpeningTask::Offer) => self.declared - self.done,
            Some(_) => 1,
            None => 0,
        }
    }

    /// Who holds `colour`. Until the opening is over, a swap may change that.
    pub fn seat_of(&self, colour: Colour) -> Seat {
        [self.black, !self.black][colour]
    }

    /// The moves that have been offered.
    pub fn offers(&self) -> impl Iterator<Item = Point> {
        self.actions.iter().filter_map(|action| match *action {
            OpeningAction::Offer(point) => Some(point),
            _ => None,
        })
    }

    /// Carries out an action of the player whose turn it is. After an error nothing has changed.
    pub fn act(&mut self, action: OpeningAction) -> Result<(), IllegalOpening> {
        let (&OpeningStep(holder, task), mut next) =
            self.steps.split_first().ok_or(IllegalOpening::Settled)?;
        let ends_step = self.actions_left() == 1;
        match (task, action) {
            (OpeningTask::Place(zones), OpeningAction::Place(point)) => {
                self.place(point, &zones[self.done])?;
            }
            (OpeningTask::Swap(_), OpeningAction::Take(colour)) if colour == holder => {}
            (OpeningTask::Swap(_), OpeningAction::Take(_)) => self.black = !self.black,
            (OpeningTask::Swap(deferred @ [_, ..]), OpeningAction::Defer) => next = deferred,
            (OpeningTask::Declare, OpeningAction::Declare(count)) => self.declare(count)?,
            (OpeningTask::Offer, OpeningAction::Offer(point)) => self.check_offer(point)?,
            (OpeningTask::Pick, OpeningAction::Pick(point)) => self.pick(point)?,
            _ => return Err(IllegalOpening::NotNow(self.rule, task)),
        }
        self.actions.push(action);
        (self.steps, self.done) = if ends_step { (next, 0) } else { (self.steps, self.done + 1) };
        Ok(())
    }

    /// Places all the stones of one turn, deferring a choice of colour if one is due. After an error
    /// nothing has changed.
    pub fn place_all(&mut self, stones: &[Point]) -> Result<(), IllegalOpening> {
        let task = self.task().ok_or(IllegalOpening::Settled)?;
        let mut after = self.clone();
        if matches!(task, OpeningTask::Swap(_)) {
            after.act(OpeningAction::Defer)?;
        }
        if after.actions_left() != stones.len() {
            return Err(IllegalOpening::NotNow(self.rule, task));
        }
        stones.iter().try_for_each(|&point| after.act(OpeningAction::Place(point)))?;
        *self = after;
        Ok(())
    }

    fn place(&mut self, point: Point, zone: &OpeningZone) -> Result<(), IllegalOpening> {
        if !zone.contains(&point.distance(self.game.position().size().centre())) {
            return Err(IllegalOpening::OutsideZone(point, zone.clone()));
        }
        Ok(self.game.play(point)?)
    }

    fn declare(&mut self, count: usize) -> Result<(), IllegalOpening> {
        if !(1..=self.rule.offers).contains(&count) {
            return Err(IllegalOpening::BadCount(self.rule.offers));
        }
        self.declared = count;
        Ok(())
    }

    fn check_offer(&self, point: Point) -> Result<(), IllegalOpening> {
        let position = self.game.position();
        position.check(point)?;
        let is_twin = |&offer: &Point| position.symmetries().any(|it| it.apply(offer) == point);
        match self.offers().find(is_twin) {
            Some(twin) => Err(IllegalOpening::RepeatedOffer(point, twin)),
            None => Ok(()),
        }
    }

    fn pick(&mut self, point: Point) -> Result<(), IllegalOpening> {
        if !self.offers().any(|offer| offer == point) {
            return Err(IllegalOpening::NotOffered(point));
        }
        Ok(self.game.play(point)?)
    }
}
