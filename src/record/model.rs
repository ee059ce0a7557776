//! A game tree with its players and its result: what a game file holds.

use std::fmt;
use std::time::Duration;

use super::format::Format;
use super::options::Assumed;
use super::text::one_line;
use crate::game::{
    Colour, Game, GameTree, Move, NodeId, Outcome, PointNaming, Position, Rows, Rule, SetUp,
    TreeVisit,
};

/// Our private SGF property for what RenLib stores and SGF has no property for. Its values are words.
pub(super) const RENLIB: &str = "RL";
/// The SGF property for the fifth moves offered, as renju sites write it.
pub(super) const SITE_OFFERS: &str = "5A";
/// The word in the root's [`RENLIB`] property for a tree whose moves are not refereed.
pub(super) const LIBRARY: &str = "library";

/// A game, with what a file says about it.
#[derive(Clone, Debug, Eq)]
pub struct Record {
    /// The moves, variations, set-ups and annotations.
    pub tree: GameTree,
    /// The names of Black and White. An unknown name is empty.
    pub players: [String; 2],
    /// The result, which the board need not show.
    pub result: Option<GameResult>,
    /// How the game ended, in the file's own words, or empty.
    pub ending: String,
    /// What the reader had to assume. Records that differ only in this are the same game, and equal.
    pub assumed: Assumed,
    /// The edge that rows are counted from where this game's points are named. The tree is the same
    /// either way, so records that differ only in this are equal.
    pub rows: Rows,
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        let Self { tree, players, result, ending, assumed: _, rows: _ } = self;
        (tree, players, result, ending)
            == (&other.tree, &other.players, &other.result, &other.ending)
    }
}

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// This side won.
    Win(Colour),
    /// Neither side won.
    Draw,
}

impl GameResult {
    /// The result if the players had had each other's colours.
    pub fn reversed(self) -> Self {
        match self {
            Self::Win(colour) => Self::Win(!colour),
            Self::Draw => Self::Draw,
        }
    }
}

impl Record {
    /// How this game's points are named.
    pub fn naming(&self) -> PointNaming {
        self.rows.on(self.tree.size())
    }

    /// Whether the tree may hold illegal moves, as RenLib's libraries do.
    pub fn is_library(&self) -> bool {
        let words = self.tree.annotation(NodeId::ROOT).properties.get(RENLIB);
        words.is_some_and(|words| words.iter().any(|word| word == LIBRARY))
    }

    /// Makes this a library, so that its illegal moves are read back from SGF instead of refused.
    pub fn keep_illegal_moves(&mut self) {
        if !self.is_library() {
            let properties = &mut self.tree.annotation_mut(NodeId::ROOT).properties;
            properties.entry(RENLIB.to_owned()).or_default().push(LIBRARY.to_owned());
        }
    }

    /// The main line on the board, from its last set-up and as far as it is legal.
    pub fn game(&self) -> Game {
        let mut game = Game::from_position(self.start());
        _ = self.moves().into_iter().try_for_each(|played| game.play_or_foul(played));
        game
    }

    /// The nodes of the main line from its last set-up. Index N has the position after N moves.
    pub fn game_nodes(&self) -> Vec<NodeId> {
        let mut nodes = Vec::with_capacity(64);
        for node in self.tree.main_line() {
            if self.tree.move_at(node).is_none() {
                if node != NodeId::ROOT && self.tree.is_blank(node) {
                    continue;
                }
                nodes.clear();
            }
            nodes.push(node);
        }
        nodes
    }

    /// The position in which [`Record::game`] starts.
    pub fn start(&self) -> Position {
        self.tree.position_at(self.game_nodes()[0])
    }

    /// The moves of the main line, from its last set-up.
    pub fn moves(&self) -> Vec<Move> {
        let nodes = self.game_nodes();
        let mut moves = Vec::with_capacity(nodes.len());
        moves.extend(nodes.into_iter().filter_map(|node| self.tree.move_at(node)));
        moves
    }

    /// [`Record::moves`], translated so that they print as their names.
    pub fn named_moves(&self) -> Vec<Move> {
        self.naming().translate(self.moves())
    }

    /// Each of [`Record::moves`], with the time that it took.
    pub fn timed_moves(&self) -> impl Iterator<Item = (Move, Duration)> {
        let timed = |node| Some((self.tree.move_at(node)?, self.tree.time(node)));
        self.game_nodes().into_iter().filter_map(timed)
    }

    /// Gives the moves of the main line these times, from its first move on.
    pub fn set_times(&mut self, times: impl IntoIterator<Item = Duration>) {
        for (node, time) in self.game_nodes().into_iter().skip(1).zip(times) {
            self.tree.set_time(node, time);
        }
    }

    /// How many moves were given to the players: those before the first that took any time.
    pub fn opening_length(&self) -> usize {
        self.timed_moves().position(|(_, time)| !time.is_zero()).unwrap_or(0)
    }

    /// Keeps the first `moves` moves of the main line. A game that is cut short has no result.
    pub fn truncate(&mut self, moves: usize) {
        if let Some(&[last, next, ..]) = self.game_nodes().get(moves..) {
            self.tree.remove(next);
            self.tree.end_main_line_at(last);
            self.set_result(None, "");
        }
    }

    /// Keeps the first `moves` moves of every line, counted from its last set-up. Returns how many
    /// the longest line had.
    pub fn truncate_every_line(&mut self, moves: usize) -> usize {
        let (mut surplus, mut longest, mut set_ups) = (Vec::new(), 0, 0);
        // For each node of the line in hand: its number of moves, and the set-ups met up to it.
        let mut line: Vec<(usize, usize)> = Vec::new();
        for visit in self.tree.walk(NodeId::ROOT) {
            match visit {
                TreeVisit::Enter(node) if self.tree.set_up_at(node).is_some() => {
                    set_ups += 1;
                    line.push((0, set_ups));
                }
                TreeVisit::Enter(node) => {
                    let before = line.last().map_or(0, |&(count, _)| count);
                    line.push((before + usize::from(self.tree.move_at(node).is_some()), set_ups));
                }
                TreeVisit::Leave(node) => {
                    // The moves that lead to a set-up stay, as counting starts again there.
                    if let Some((count, _)) = line.pop().filter(|&(_, met)| met == set_ups) {
                        longest = longest.max(count);
                        surplus.extend((count > moves).then_some(node));
                    }
                }
            }
        }
        let main_cut = self.game_nodes().into_iter().skip(1).nth(moves);
        for node in surplus.into_iter().filter(|&node| Some(node) != main_cut) {
            self.tree.remove(node);
        }
        self.truncate(moves);
        longest
    }

    /// Makes `game` the main line. What it replaces becomes a variation and takes the result with
    /// it, unless the board has another size, on which the old lines cannot stand.
    pub fn set_main_line(&mut self, game: &Game) {
        let (start, old_end) = (game.start(), self.game_nodes().pop());
        self.assumed.rule &= self.tree.rule() == start.rule();
        self.assumed.size &= self.tree.size() == start.size();
        self.tree.set_rule(start.rule());
        if self.tree.size() != start.size() {
            self.tree = GameTree::new(&start);
            self.set_result(None, "");
        }
        let first = if self.start() == start {
            self.game_nodes()[0]
        } else {
            let set_up = SetUp::between(&self.tree.position_at(NodeId::ROOT), &start);
            self.tree.add_set_up(NodeId::ROOT, set_up)
        };
        let last = self.tree.merge_line(first, game.moves().iter().copied());
        self.tree.end_main_line_at(last);
        if !self.game_nodes().into_iter().any(|node| Some(node) == old_end) {
            self.set_result(None, "");
        }
    }

    /// Replaces the result and the ending, and forgets the file's own wording of the old result.
    pub fn set_result(&mut self, result: Option<GameResult>, ending: &str) {
        (self.result, self.ending) = (result, ending.to_owned());
        self.tree.annotation_mut(NodeId::ROOT).properties.remove("RE");
    }

    /// One line with the players, the rule, the size and the result.
    pub fn title(&self) -> String {
        self.title_noting(Assumed::default())
    }

    /// The [`Record::title`], which also says what was assumed. Advice on a game should carry it.
    pub fn full_title(&self) -> String {
        self.title_noting(self.assumed)
    }

    fn title_noting(&self, assumed: Assumed) -> String {
        let players = match self.players.each_ref().map(|name| one_line(name)) {
            [black, white] if black.is_empty() && white.is_empty() => String::new(),
            [black, white] => format!("{black} (Black) - {white} (White), "),
        };
        let result = self.result.map(|result| format!(": {result}")).unwrap_or_default();
        let ending = match one_line(&self.ending) {
            ending if ending.is_empty() => ending,
            ending => format!(" ({ending})"),
        };
        let setting = self.setting_noting(assumed);
        format!("{players}{setting}{result}{ending}")
    }

    /// The rule and the size in words, with what was assumed, and with [`Record::FROM_THE_BOTTOM`]
    /// if rows are counted from there.
    pub fn setting(&self) -> String {
        self.setting_noting(self.assumed)
    }

    /// How a [`Record::setting`] ends if rows are counted from the bottom.
    pub const FROM_THE_BOTTOM: &str = ", rows from the bottom";

    fn setting_noting(&self, assumed: Assumed) -> String {
        let rows = if self.rows == Rows::Bottom { Self::FROM_THE_BOTTOM } else { "" };
        assumed.describe(self.tree.rule(), self.tree.size()) + rows
    }

    /// A warning, if a file in `format` gives as a fact a rule or a size that was only assumed.
    pub fn assumption_warning(&self, format: Format) -> Option<String> {
        let states_size = matches!(format, Format::Sgf | Format::Psq | Format::Script);
        let stated = Assumed {
            rule: self.assumed.rule && self.states_rule_in(format),
            size: self.assumed.size && states_size,
        };
        let (rule, size) = (self.tree.rule(), self.tree.size());
        let (setting, options) = match (stated.rule, stated.size) {
            (false, false) => return None,
            (true, false) => (format!("the rule {rule}"), "--rule"),
            (false, true) => (format!("the size {size}"), "--size"),
            (true, true) => (format!("the rule {rule} and the size {size}"), "--rule and --size"),
        };
        Some(format!("{format} has to state {setting}, which was only assumed: give {options}"))
    }

    /// Whether a file in `format` has a field that names this game's rule.
    pub(super) fn states_rule_in(&self, format: Format) -> bool {
        match format {
            // A file with no rule reads back with the default one, and still as an assumption.
            Format::Sgf => {
                let root = &self.tree.annotation(NodeId::ROOT).properties;
                let implies_renju = self.is_library() || root.contains_key(SITE_OFFERS);
                let usual = if implies_renju { Rule::Renju } else { Rule::default() };
                !self.assumed.rule || self.tree.rule() != usual
            }
            Format::Psq => self.result.is_some(),
            Format::Script => true,
            _ => false,
        }
    }
}

impl From<GameTree> for Record {
    fn from(tree: GameTree) -> Self {
        Self {
            tree,
            players: Default::default(),
            result: None,
            ending: String::new(),
            assumed: Assumed::default(),
            rows: Rows::default(),
        }
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self { result: game.outcome().map(GameResult::from), ..GameTree::from(game).into() }
    }
}

impl From<&Outcome> for GameResult {
    fn from(outcome: &Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(colour) => write!(f, "{colour} wins"),
            Self::Draw => f.write_str("draw"),
        }
    }
}
