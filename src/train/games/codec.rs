//! One record of a file of games, as 16-bit words.

use arrayvec::ArrayVec;

use super::{LabelledGame, LabelledTurn, PlayedResult, PositionLabel};
use crate::game::{Colour, Point, Rule, Size};
use crate::lines::PointSet;
use crate::score::Score;
use crate::train::recipe::Recipe;

/// No game begins so, since no rule has the code 255.
const RECIPE_MARK: [u8; 6] = [0xFF; 6];
/// Row 31, which no board has. A word in that row begins a detour.
const DETOUR: u16 = 31 << 5;
/// The most moves that one detour takes back, and the most that it plays.
const DETOUR_LIMITS: (u16, usize) = (31, 63);
/// The most moves that the word of a turn takes back itself.
const SHORT_BACK: u16 = 7;

/// What a record holds.
pub enum GamesRecord {
    Game(LabelledGame),
    Recipe(Recipe),
}

pub fn encode_recipe(recipe: &Recipe) -> Vec<u8> {
    let mut bytes = RECIPE_MARK.to_vec();
    serde_json::to_writer(&mut bytes, recipe).expect("strings are JSON");
    bytes.resize(bytes.len().next_multiple_of(2), b' ');
    bytes
}

pub fn encode_game(game: &LabelledGame) -> Vec<u8> {
    let result = game.result.map_or(0, |result| result.winner.map_or(3, |winner| 1 + winner as u8));
    let mut words = vec![
        game.number as u16,
        (game.number >> 16) as u16,
        u16::from_le_bytes([game.rule.code(), result]),
        u16::from_le_bytes([game.size.width() as u8, game.size.height() as u8]),
        game.result.map_or(0, |result| result.from_turn),
        game.opening.len() as u16,
    ];
    words.extend(game.opening.iter().map(|&point| with_point(point, 0)));
    game.turns.iter().for_each(|turn| encode_turn(turn, &mut words));
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

/// A point takes the low bits of a word, and leaves six for something else.
fn with_point(point: Point, extra: u16) -> u16 {
    point.index() as u16 | extra << 10
}

fn encode_turn(LabelledTurn { back, via, point, label }: &LabelledTurn, words: &mut Vec<u16>) {
    let (mut back, mut via) = (*back, &via[..]);
    while back > SHORT_BACK || !via.is_empty() {
        let undone = back.min(DETOUR_LIMITS.0);
        back -= undone;
        let played;
        (played, via) = via.split_at(if back > 0 { 0 } else { via.len().min(DETOUR_LIMITS.1) });
        words.push(DETOUR | undone | (played.len() as u16) << 10);
        words.extend(played.iter().map(|&point| with_point(point, 0)));
    }
    words.push(with_point(*point, back << 3 | label.moves.len() as u16));
    words.push((label.score.0.clamp(-2047, 2047) << 4) as u16 | (label.draw * 15.0).round() as u16);
    // The square root spends the six bits where small shares need them.
    let share = |share: f32| ((share.sqrt() * 63.0).round() as u16).clamp(1, 63);
    words.extend(label.moves.iter().map(|&(point, part)| with_point(point, share(part))));
}

pub fn decode(bytes: &[u8]) -> Option<GamesRecord> {
    match bytes.strip_prefix(&RECIPE_MARK) {
        Some(json) => serde_json::from_slice(json).ok().map(GamesRecord::Recipe),
        None => decode_game(bytes).map(GamesRecord::Game),
    }
}

/// Checks all that replaying the game relies on: every move is on a free point of the board.
pub fn decode_game(bytes: &[u8]) -> Option<LabelledGame> {
    let mut words = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
    let number = u32::from(words.next()?) | u32::from(words.next()?) << 16;
    let [rule, result] = words.next()?.to_le_bytes();
    let [width, height] = words.next()?.to_le_bytes();
    let (rule, size) =
        (Rule::from_code(rule.into())?, Size::new(width.into(), height.into()).ok()?);
    let winner =
        *[None, Some(Colour::Black), Some(Colour::White), None].get(usize::from(result))?;
    let result = Some(PlayedResult { winner, from_turn: words.next()? }).filter(|_| result != 0);

    let count = words.next()?;
    let mut decoder = Decoder { words, line: Vec::new(), free: size.points().collect() };
    let (opening, mut turns) = (decoder.moves(count)?, Vec::new());
    while let Some(word) = decoder.words.next() {
        turns.push(decoder.turn(word)?);
    }
    Some(LabelledGame { number, rule, size, opening, turns, result })
}

/// Reads moves, and follows the position that they make.
struct Decoder<Words> {
    words: Words,
    line: Vec<Point>,
    free: PointSet,
}

impl<Words: Iterator<Item = u16>> Decoder<Words> {
    fn turn(&mut self, mut word: u16) -> Option<LabelledTurn> {
        let (mut back, mut via) = (0, Vec::new());
        while word & DETOUR == DETOUR {
            back += self.undo(word & DETOUR_LIMITS.0, &via)?;
            via.append(&mut self.moves(word >> 10)?);
            word = self.words.next()?;
        }
        back += self.undo(word >> 13, &via)?;
        let point = self.play(word)?;
        Some(LabelledTurn { back, via, point, label: self.label(word >> 10 & 7)? })
    }

    fn label(&mut self, count: u16) -> Option<PositionLabel> {
        let value = self.words.next()?;
        let (score, draw) = (Score(i32::from(value as i16) >> 4), f32::from(value & 15) / 15.0);
        let mut moves = ArrayVec::new();
        for _ in 0..count {
            let word = self.words.next()?;
            moves.push((self.free_point(word)?, f32::from((word >> 10).max(1)).powi(2)));
        }
        let total: f32 = moves.iter().map(|(_, share)| share).sum();
        moves.iter_mut().for_each(|(_, share)| *share /= total);
        Some(PositionLabel { score, draw, moves })
    }

    fn moves(&mut self, count: u16) -> Option<Vec<Point>> {
        (0..count).map(|_| self.words.next().and_then(|word| self.play(word))).collect()
    }

    fn free_point(&self, word: u16) -> Option<Point> {
        Some(Point::from_index(word.into())).filter(|&point| self.free.contains(point))
    }

    fn play(&mut self, word: u16) -> Option<Point> {
        let point = self.free_point(word)?;
        self.free.remove(point);
        self.line.push(point);
        Some(point)
    }

    /// Takes back `count` moves, which a turn may do only before it has `played` any.
    fn undo(&mut self, count: u16, played: &[Point]) -> Option<u16> {
        let kept = self.line.len().checked_sub(count.into())?;
        self.free.extend(self.line.drain(kept..));
        (count == 0 || played.is_empty()).then_some(count)
    }
}
