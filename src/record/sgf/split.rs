//! Finding the games of an SGF collection without reading them, also where one is broken.

use std::iter;
use std::ops::Range;

use super::syntax::{split_name, value_length};

/// Properties that only the first node of a game has.
const GAME_PROPERTIES: [&str; 13] =
    ["AP", "CA", "DT", "EV", "FF", "GM", "GN", "PB", "PW", "RE", "RU", "SZ", "US"];

/// Where the first game starts. Any text may stand before it, and its first `;` may be missing.
pub(in crate::record) fn find_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|at| {
        let rest = text[at + 1..].trim_start();
        match rest.strip_prefix(';').map(str::trim_start) {
            Some(node) => !node.starts_with(|c: char| !c.is_alphanumeric() && !";()".contains(c)),
            None => first_property(rest).is_some_and(|name| GAME_PROPERTIES.contains(&name)),
        }
    })
}

/// The name of the property at the head of `text`.
fn first_property(text: &str) -> Option<&str> {
    let (name, rest) = split_name(text.trim_start());
    (!name.is_empty() && rest.starts_with('[')).then_some(name)
}

/// The text of each game, from its opening bracket. Prose between games is skipped. Moves out there
/// mean that the brackets are wrong, so they stay with the game before them, as its fault.
pub(in crate::record) fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut next, mut has_open_game) = (Some(0), false);
    if let Some(first) = find_game(text).filter(|&first| find_move(&text[..first]).is_none()) {
        next = Some(first);
    } else if find_move(text).is_none() {
        next = None;
    }
    iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..];
        let closed = if has_open_game { None } else { game_length(rest, false) };
        has_open_game |= closed.is_none();
        let length = closed.or_else(|| game_length(rest, true)).unwrap_or(rest.len());
        let end = start + length;
        next = find_game(&text[end..]).map(|gap| end + gap);
        let gap = end..next.unwrap_or(text.len());
        Some(start..if find_move(&text[gap.clone()]).is_some() { gap.end } else { end })
    })
}

/// Where the first move stands in text that is outside any game.
pub(super) fn find_move(text: &str) -> Option<usize> {
    ["B[", "W["].iter().filter_map(|played| text.find(played)).min()
}

/// How long the game at the head of `text` is, unless it is never closed. If some game is known to
/// be `left_open`, a variation that looks like a whole game is taken for the next one.
fn game_length(text: &str, left_open: bool) -> Option<usize> {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0_usize);
    loop {
        match *bytes.get(at)? {
            b'[' => {
                let length = value_length(&text[at + 1..])?;
                if let Some(next_game) = swallowed_game(&text[at..=at + length]) {
                    return Some(at + next_game);
                }
                at += length + 1;
            }
            b'(' if at > 0 && (depth == 0 || (left_open && starts_game(&text[at..]))) => {
                return Some(at);
            }
            b'(' => depth += 1,
            b')' if depth <= 1 => return Some(at + 1),
            b')' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

/// Whether the node after the bracket at the head of `text` is the first of a game.
fn starts_game(text: &str) -> bool {
    let Some(node) = text[1..].trim_start().strip_prefix(';') else { return false };
    let node =
        node[..node.floor_char_boundary(256)].split([';', '(', ')']).next().unwrap_or_default();
    node.split(']').filter_map(first_property).any(|name| GAME_PROPERTIES.contains(&name))
}

/// Where the next game starts, if a value was cut off and so ran on into that game's first value.
fn swallowed_game(value: &str) -> Option<usize> {
    if value.len() < "\n(;SZ[".len() {
        return None;
    }
    let start = value.rfind("\n(")? + 1;
    (starts_game(&value[start..]) && !value[start..].contains(']')).then_some(start)
}
