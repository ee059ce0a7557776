//! Who may choose what, and when.

use crate::game::{Colour, Game, IllegalMove, Point, Rule, Size};

/// A player, before colours are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Places the first three stones.
    First,
    /// Answers them.
    Second,
}

impl Player {
    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// The choice that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The first player places three stones.
    Open,
    /// The second takes a colour, or places two more.
    Answer,
    /// The first takes a colour.
    Settle,
}

impl Stage {
    /// The stage at which so many stones are down.
    pub fn at(stones: usize) -> Result<Self, BadChoice> {
        let mut stages = [Self::Open, Self::Answer, Self::Settle].into_iter();
        stages.find(|stage| stage.stones() == stones).ok_or(BadChoice::NoStage(stones))
    }

    /// How many stones are down when it comes.
    pub const fn stones(self) -> usize {
        match self {
            Self::Open => 0,
            Self::Answer => 3,
            Self::Settle => 5,
        }
    }

    /// Who plays Black if the chooser takes `colour`.
    pub fn black_after(self, colour: Colour) -> Player {
        [self.chooser(), self.chooser().other()][colour]
    }

    /// Whose choice it is.
    pub const fn chooser(self) -> Player {
        match self {
            Self::Open | Self::Settle => Player::First,
            Self::Answer => Player::Second,
        }
    }

    /// What may be done, in words.
    pub const fn options(self) -> &'static str {
        match self {
            Self::Open => "place three stones",
            Self::Answer => "take a colour or place two stones",
            Self::Settle => "take a colour",
        }
    }
}

/// What a player does at a stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Places these stones, in the order of play.
    Place(Vec<Point>),
    /// Plays this colour from now on.
    Take(Colour),
}

/// Why a choice is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadChoice {
    /// No choice falls at this many stones.
    #[error("Swap2 has a choice at 0, 3 or 5 stones, not at {0}")]
    NoStage(usize),
    /// The stage calls for something else.
    #[error("Swap2 calls on the player to {}", .0.options())]
    NotNow(Stage),
    /// The opening is over.
    #[error("the colours are already settled")]
    Settled,
    /// A stone cannot go there.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// A Swap2 opening, from the empty board until the colours are settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swap2 {
    game: Game,
    black: Option<Player>,
}

impl Swap2 {
    /// An opening on an empty board.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { game: Game::new(rule, size), black: None }
    }

    /// An opening in which `stones` are down, and no colour has been taken.
    pub fn resume(rule: Rule, size: Size, stones: &[Point]) -> Result<Self, BadChoice> {
        Stage::at(stones.len())?;
        let mut opening = Self::new(rule, size);
        opening.place(stones)?;
        Ok(opening)
    }

    /// The stones so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The choice that is due, until the colours are settled.
    pub fn stage(&self) -> Option<Stage> {
        Stage::at(self.game.moves().len()).ok().filter(|_| self.black.is_none())
    }

    /// Who plays Black, once that is settled.
    pub fn black(&self) -> Option<Player> {
        self.black
    }

    /// Carries out the choice that is due. After an error the opening is as it was.
    pub fn choose(&mut self, choice: &Choice) -> Result<(), BadChoice> {
        let stage = self.stage().ok_or(BadChoice::Settled)?;
        match (stage, choice) {
            (Stage::Open, Choice::Place(stones)) if stones.len() == 3 => self.place(stones)?,
            (Stage::Answer, Choice::Place(stones)) if stones.len() == 2 => self.place(stones)?,
            (Stage::Answer | Stage::Settle, Choice::Take(colour)) => {
                self.black = Some(stage.black_after(*colour));
            }
            _ => return Err(BadChoice::NotNow(stage)),
        }
        Ok(())
    }

    fn place(&mut self, stones: &[Point]) -> Result<(), IllegalMove> {
        let mut game = self.game.clone();
        stones.iter().try_for_each(|&point| game.play(point))?;
        self.game = game;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::parse_pos;

    fn place(pos: &str) -> Choice {
        Choice::Place(parse_pos(pos).unwrap())
    }

    fn after(choices: &[Choice]) -> Swap2 {
        let mut opening = Swap2::new(Rule::Standard, Size::default());
        choices.iter().for_each(|choice| opening.choose(choice).unwrap());
        opening
    }

    #[test]
    fn each_way_through_settles_the_colours() {
        let (three, two) = (place("h8i8j10"), place("a1b2"));
        let [black, white] = Colour::ALL.map(Choice::Take);
        for (choices, player) in [
            (vec![three.clone(), black.clone()], Player::Second),
            (vec![three.clone(), white.clone()], Player::First),
            (vec![three.clone(), two.clone(), black], Player::First),
            (vec![three, two, white], Player::Second),
        ] {
            let opening = after(&choices);
            assert_eq!((opening.black(), opening.stage()), (Some(player), None));
            assert_eq!(opening.game().position().to_move(), Colour::White);
        }
    }

    #[test]
    fn a_refused_choice_changes_nothing() {
        let mut opening = after(&[place("h8i8j10")]);
        assert_eq!(opening.choose(&place("a1")), Err(BadChoice::NotNow(Stage::Answer)));
        assert_eq!(opening.choose(&place("a1h8")).unwrap_err().to_string(), "h8 is taken");
        assert_eq!(opening, after(&[place("h8i8j10")]));
        let early = after(&[]).choose(&Choice::Take(Colour::Black));
        assert_eq!(early, Err(BadChoice::NotNow(Stage::Open)));
    }
}
