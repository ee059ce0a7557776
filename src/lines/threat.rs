//! What a stone makes: on one line, and on all four together.

/// What a stone on a free point makes along one line, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineThreat {
    /// Less than a two.
    #[default]
    None,
    /// One move from a three.
    Two,
    /// One move from an open three.
    OpenTwo,
    /// One move from a four.
    Three,
    /// One move from an open four.
    OpenThree,
    /// One move from a five.
    Four,
    /// Two fours on this one line, which is a foul. For a side without fouls it is an open four.
    DoubleFour,
    /// A four that no reply stops.
    OpenFour,
    /// A winning row.
    Five,
}

/// What a stone on a free point makes on all its lines, weakest first.
///
/// For Black in renju a double four counts as nothing. Other fouls are not seen here: ask
/// [`Board::is_forbidden`](super::Board::is_forbidden).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Nothing that needs an answer.
    #[default]
    None,
    /// One open three.
    OpenThree,
    /// Two or more open threes.
    DoubleThree,
    /// One four.
    Four,
    /// A four and an open three.
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    /// A winning row.
    Five,
}

impl Threat {
    /// How many kinds of threat there are.
    pub const COUNT: usize = Self::Five as usize + 1;
}

/// How many of a point's lines make each threat, packed so that tallies add as numbers.
#[derive(Clone, Copy, Debug, Default, bytemuck::Zeroable)]
pub(super) struct ThreatCounts(u16);

impl ThreatCounts {
    const THREE: u16 = 1;
    const FOUR: u16 = 1 << 3;
    const OPEN_FOUR: u16 = 1 << 7;
    const FIVE: u16 = 1 << 10;
    const LIMIT: usize = 1 << 13;

    pub fn of(line: LineThreat) -> Self {
        Self(match line {
            LineThreat::OpenThree => Self::THREE,
            LineThreat::Four => Self::FOUR,
            LineThreat::DoubleFour => 2 * Self::FOUR,
            LineThreat::OpenFour => Self::OPEN_FOUR,
            LineThreat::Five => Self::FIVE,
            _ => 0,
        })
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    pub const fn threes(self) -> u16 {
        self.0 % Self::FOUR
    }

    /// How many fours the lines make. An open four counts once.
    pub const fn fours(self) -> u16 {
        self.0 % Self::OPEN_FOUR / Self::FOUR + self.0 % Self::FIVE / Self::OPEN_FOUR
    }

    pub fn threat(self, restricted: bool) -> Threat {
        static THREATS: [[Threat; ThreatCounts::LIMIT]; 2] =
            [ThreatCounts::list(false), ThreatCounts::list(true)];
        THREATS[usize::from(restricted)][usize::from(self.0) % Self::LIMIT]
    }

    const fn list(restricted: bool) -> [Threat; Self::LIMIT] {
        let mut threats = [Threat::None; Self::LIMIT];
        let mut index = 0;
        while index < Self::LIMIT {
            threats[index] = Self(index as u16).classify(restricted);
            index += 1;
        }
        threats
    }

    const fn classify(self, restricted: bool) -> Threat {
        match (self.fours(), self.threes()) {
            _ if self.0 >= Self::FIVE => Threat::Five,
            (2.., _) if restricted => Threat::None,
            (2.., _) => Threat::OpenFour,
            _ if self.0 >= Self::OPEN_FOUR => Threat::OpenFour,
            (1, 1..) => Threat::FourThree,
            (1, 0) => Threat::Four,
            (0, 2..) => Threat::DoubleThree,
            (0, 1) => Threat::OpenThree,
            (0, 0) => Threat::None,
        }
    }
}
