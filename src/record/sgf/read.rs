//! From SGF's trees to records. Every line is played on the board as it is read.

use std::time::Duration;

use itertools::iproduct;

use super::syntax::{Properties, Scanner};
use crate::game::{Cell, Colour, Game, Point, Rule, Size};
use crate::record::read::{replay, turn_by_count};
use crate::record::{BadRecord, Cause, Given, MAX_GAMES, Move, Notes, Record, Verdict};

/// How deep variations may lie within each other. No legal line on the largest board needs more.
pub const MAX_NESTING: usize = 700;

/// Properties that describe the file, and so are written afresh.
const FILE_PROPERTIES: [&str; 4] = ["AP", "CA", "FF", "GM"];

/// What the `RU` of a renju game may begin with: the game, or one of its opening rules.
const RENJU_NAMES: [&str; 6] = ["renju", "rif", "yamaguchi", "soosyrv", "soosorv", "taraguchi"];

pub(in crate::record) fn parse(
    text: &str,
    given: Given,
    warnings: &mut Vec<String>,
) -> Result<Vec<Record>, BadRecord> {
    let game = Game::new(Rule::default(), Size::default());
    let mut reader = Reader { scanner: Scanner::new(text), game, turn_stated: false, warnings };
    let mut records = Vec::new();
    while reader.scanner.next_game()? {
        if records.len() == MAX_GAMES {
            return Err(Cause::TooManyGames.into());
        }
        records.push(reader.record(given)?);
    }
    if records.is_empty() { Err(Cause::Empty.into()) } else { Ok(records) }
}

/// What the nodes between a pair of brackets mean to the game.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Main,
    Variation,
    /// They follow an illegal move, and are read only to find their end.
    Cut,
}

/// A line of play, and what is said before its first move.
#[derive(Default)]
struct Branch {
    lead: Notes,
    moves: Vec<Move>,
}

impl Branch {
    fn last_notes(&mut self) -> &mut Notes {
        self.moves.last_mut().map_or(&mut self.lead, |last| &mut last.notes)
    }

    fn extend(&mut self, continuation: Self) {
        self.last_notes().append(continuation.lead);
        self.moves.extend(continuation.moves);
    }

    /// Adds another way to go on from the end of this line.
    fn add_variation(&mut self, mut variation: Self) {
        let mut lead = variation.lead;
        if let Some(first) = variation.moves.first_mut() {
            // Words that introduce a variation stay with it.
            lead.add_comment(&first.notes.comment);
            first.notes.comment = std::mem::take(&mut lead.comment);
            lead.variations.insert(0, variation.moves);
        }
        self.last_notes().append(lead);
    }
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    /// The line that leads to the node being read.
    game: Game,
    turn_stated: bool,
    warnings: &'a mut Vec<String>,
}

impl Reader<'_> {
    fn warn(&mut self, line: usize, message: impl std::fmt::Display) {
        self.warnings.push(format!("line {line}: {message}"));
    }

    /// Reads a game, from just after its opening bracket.
    fn record(&mut self, given: Given) -> Result<Record, BadRecord> {
        self.scanner.expect(';', "a node")?;
        let line = self.scanner.line();
        let mut root = self.scanner.node()?;
        root.retain(|name, _| !FILE_PROPERTIES.contains(&name.as_str()));
        let size = match take(&mut root, "SZ").replace(':', "x").as_str() {
            "" => given.unstated_size(),
            stated => stated.parse().map_err(|cause| Cause::Size(cause).at(line))?,
        };
        let rule_name = take(&mut root, "RU");
        let stated_rule = parse_rule(&rule_name);
        let rule = given.rule_for(stated_rule);
        if given.rule.or(stated_rule).is_none() && !rule_name.is_empty() {
            self.warn(line, format_args!("unknown rule {rule_name:?}: read as {rule}"));
        }
        let players = ["PB", "PW"].map(|name| take(&mut root, name));
        let ending = take(&mut root, "TE");
        // `RE` stays among the properties, as it can say more than who won.
        let stated_result = root.get("RE").and_then(|values| parse_result(&values[0]));

        self.game = Game::new(rule, size);
        self.turn_stated = false;
        let mut main = Branch::default();
        self.apply(root, line, Role::Main, &mut main).map_err(|cause| cause.at(line))?;
        main.extend(self.branch(Role::Main, 0)?);

        let mut record = Record::from(self.game.start());
        (record.notes, record.moves) = (main.lead, main.moves);
        let result = stated_result.or_else(|| record.game().outcome().map(Verdict::from));
        Ok(Record { players, result, ending, ..record })
    }

    /// Reads nodes and then variations, up to the closing bracket. Its moves are taken back.
    fn branch(&mut self, mut role: Role, depth: usize) -> Result<Branch, BadRecord> {
        if depth > MAX_NESTING {
            return Err(Cause::TooDeep.at(self.scanner.line()));
        }
        let mut branch = Branch::default();
        role = self.nodes(role, &mut branch)?;
        let played = branch.moves.len();
        if self.scanner.accept('(') {
            let continuation = self.branch(role, depth + 1)?;
            let role = if role == Role::Cut { role } else { Role::Variation };
            while self.scanner.accept('(') {
                branch.add_variation(self.branch(role, depth + 1)?);
            }
            branch.extend(continuation);
        }
        self.scanner.expect(')', "the \")\" that closes a line of play")?;
        for _ in 0..played {
            self.game.undo();
        }
        Ok(branch)
    }

    /// Reads a run of nodes into `branch`, and returns the role of what follows them.
    fn nodes(&mut self, mut role: Role, branch: &mut Branch) -> Result<Role, BadRecord> {
        while self.scanner.accept(';') {
            let line = self.scanner.line();
            let node = self.scanner.node()?;
            if role == Role::Cut {
                continue;
            }
            match self.apply(node, line, role, branch) {
                Ok(()) => {}
                Err(cause) if role == Role::Main => return Err(cause.at(line)),
                Err(cause) => {
                    self.warn(line, format_args!("a variation is cut short: {cause}"));
                    role = Role::Cut;
                }
            }
        }
        Ok(role)
    }

    /// Puts a node's stones on the board, and adds what it says to `branch`.
    fn apply(
        &mut self,
        mut node: Properties,
        line: usize,
        role: Role,
        branch: &mut Branch,
    ) -> Result<(), Cause> {
        let at_start = role == Role::Main && self.game.moves().is_empty();
        self.set_up(&mut node, at_start)?;
        let size = self.game.position().size();
        let mut comment = node.remove("C").unwrap_or_default().join("\n");
        // Both colours in one node break the standard, but their order is plain.
        let mover = self.game.position().to_move();
        for colour in [mover, !mover] {
            for value in node.remove(["B", "W"][colour]).unwrap_or_default() {
                if is_pass(&value, size) {
                    self.warn(line, "a pass is left out");
                    continue;
                }
                let point = parse_point(&value, size)?;
                self.play(colour, point, role)?;
                branch.moves.push(Move { time: take_time(&mut comment), ..point.into() });
            }
        }
        if !comment.is_empty() || !node.is_empty() {
            branch.last_notes().append(Notes { comment, properties: node, variations: Vec::new() });
        }
        Ok(())
    }

    fn play(&mut self, colour: Colour, point: Point, role: Role) -> Result<(), Cause> {
        if colour != self.game.position().to_move() {
            if role != Role::Main || !self.game.moves().is_empty() {
                return Err(Cause::OutOfTurn(self.game.moves().len() + 1, colour));
            }
            let mut start = self.game.start();
            start.set_to_move(colour);
            self.game = Game::from_position(start);
        }
        replay(&mut self.game, point)
    }

    fn set_up(&mut self, node: &mut Properties, at_start: bool) -> Result<(), Cause> {
        let turn = parse_colour(&take(node, "PL"));
        let changes = ["AE", "AB", "AW"].map(|name| node.remove(name).unwrap_or_default());
        let has_stones = changes.iter().any(|values| !values.is_empty());
        if has_stones && !at_start {
            return Err(Cause::LateSetUp);
        } else if !has_stones && (!at_start || turn.is_none()) {
            return Ok(());
        }
        let mut start = self.game.start();
        let cells = [Cell::Empty, Cell::Stone(Colour::Black), Cell::Stone(Colour::White)];
        for (values, cell) in changes.iter().zip(cells) {
            for value in values {
                for point in parse_rectangle(value, start.size())? {
                    start.remove(point);
                    start.put(point, cell).expect("the point is on the board, and free");
                }
            }
        }
        self.turn_stated |= turn.is_some();
        match turn {
            Some(colour) => start.set_to_move(colour),
            None if has_stones && !self.turn_stated => start.set_to_move(turn_by_count(&start)),
            None => {}
        }
        self.game = Game::from_position(start);
        Ok(())
    }
}

/// Removes a property, and returns its first value or nothing.
fn take(node: &mut Properties, name: &str) -> String {
    node.remove(name).map(|values| values[0].trim().to_owned()).unwrap_or_default()
}

/// Removes the time from the head of a comment, where c-gomoku-cli puts it.
fn take_time(comment: &mut String) -> Duration {
    let (head, rest) = comment.split_once('\n').unwrap_or((comment, ""));
    let millis = match head {
        "opening move" => Some(0),
        _ => head.strip_suffix("ms").and_then(|millis| millis.parse().ok()),
    };
    if millis.is_some() {
        *comment = rest.to_owned();
    }
    Duration::from_millis(millis.unwrap_or(0))
}

fn parse_rule(text: &str) -> Option<Rule> {
    let name = text.to_ascii_lowercase();
    let renju = RENJU_NAMES.iter().any(|known| name.starts_with(known)).then_some(Rule::Renju);
    name.parse().ok().or(renju).or_else(|| Rule::from_code(name.parse().ok()?))
}

fn parse_result(text: &str) -> Option<Verdict> {
    match text.trim().to_ascii_lowercase().as_str() {
        "0" | "draw" | "jigo" => Some(Verdict::Draw),
        text => parse_colour(text.split_once('+')?.0).map(Verdict::Win),
    }
}

fn parse_colour(text: &str) -> Option<Colour> {
    match text {
        "B" | "b" | "1" => Some(Colour::Black),
        "W" | "w" | "2" => Some(Colour::White),
        _ => None,
    }
}

/// Go editors write a pass as `tt` on the boards that have no such point.
fn is_pass(value: &str, size: Size) -> bool {
    value.is_empty() || (value == "tt" && size.width().max(size.height()) <= 19)
}

fn parse_point(value: &str, size: Size) -> Result<Point, Cause> {
    match *value.trim().to_ascii_lowercase().as_bytes() {
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => size
            .point((x - b'a').into(), (y - b'a').into())
            .ok_or_else(|| Cause::off_board(value, size)),
        _ => Err(Cause::expected("a point of two letters, such as hh", value)),
    }
}

/// One point, or all between two corners, as in `aa:cc`.
fn parse_rectangle(value: &str, size: Size) -> Result<impl Iterator<Item = Point>, Cause> {
    let (a, b) = value.split_once(':').unwrap_or((value, value));
    let (a, b) = (parse_point(a, size)?, parse_point(b, size)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    Ok(iproduct!(span(a.x(), b.x()), span(a.y(), b.y())).map(|(x, y)| Point::new(x, y)))
}
