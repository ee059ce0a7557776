//! Every reader refuses what is past a limit, and keeps the memory of what is not in bounds.

use std::sync::Arc;

use wuzi::game::NodeId;
use wuzi::record::{FileLimit, MAX_GAMES, MAX_NESTING};

use crate::renlib::library;
use crate::{fault, first, games_and_warnings};

fn assert_past(limit: FileLimit, contents: impl AsRef<[u8]>) {
    let message = fault(contents.as_ref());
    assert!(message.ends_with(&limit.to_string()), "{message}");
}

#[test]
fn too_many_games_are_refused_before_any_is_read() {
    for (head, game) in [
        ("", "(;)"),
        ("", "=[,,,]\n"),
        ("", "{["),
        ("<database>", "<game/>"),
        ("", "[GameType \"61\"]\n"),
    ] {
        assert_past(FileLimit::Games, head.to_owned() + &game.repeat(MAX_GAMES + 1));
    }
}

#[test]
fn a_game_of_too_many_moves_is_refused() {
    let count = FileLimit::Moves.most() + 1;
    let moves = "h8 ".repeat(count);
    assert_past(FileLimit::Moves, &moves);
    assert_past(FileLimit::Moves, "0,0, ".repeat(count));
    assert_past(FileLimit::Moves, format!("=[,,,{}]", "88".repeat(count)));
    assert_past(FileLimit::Moves, format!("[GameType \"61\"]\n{moves}"));
    assert_past(FileLimit::Moves, format!("<database><game><move>{moves}</move></game>"));
}

#[test]
fn a_library_has_a_limit_to_its_depth_and_its_nodes() {
    assert_eq!(first(&library(&b"\x78\0".repeat(MAX_NESTING))).moves().len(), MAX_NESTING);
    assert_past(FileLimit::Nesting, library(&b"\x78\0".repeat(MAX_NESTING + 1)));
    assert_past(FileLimit::Nodes, library(&b"\x78\xc0".repeat(FileLimit::Nodes.most() + 1)));
}

#[test]
fn an_sgf_node_has_a_limit_to_its_values() {
    let values = "[]".repeat(FileLimit::NodeValues.most() + 1);
    assert_past(FileLimit::NodeValues, format!("(;N{values})"));
}

#[test]
fn equal_annotations_share_their_memory_and_others_are_limited() {
    let tree = first("(;(;B[aa]N[a])(;B[bb]N[a]))").tree;
    let said: Vec<_> =
        tree.children(NodeId::ROOT).filter_map(|it| tree.shared_annotation(it)).collect();
    assert!(Arc::ptr_eq(said[0], said[1]));
    assert_past(FileLimit::AnnotationBytes, format!("(;{})", ";N[]".repeat(400_000)));
}

#[test]
fn warnings_past_the_first_hundred_of_a_game_are_counted() {
    let (_, warnings) = games_and_warnings(format!("(;B[aa](;W[bb]){})", "\n(;W[aa])".repeat(150)));
    assert_eq!((warnings.len(), &*warnings[100]), (101, "and 50 more in this game"));
}
