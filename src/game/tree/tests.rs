use fastrand::Rng;

use super::*;
use crate::game::{Colour, Point, format_pos, parse_moves};

const ROOT: NodeId = NodeId::ROOT;

fn empty() -> GameTree {
    GameTree::new(&Position::new(Rule::Freestyle, Size::default()))
}

fn merge(tree: &mut GameTree, pos: &str) -> NodeId {
    tree.merge_line(ROOT, parse_moves(pos).unwrap())
}

fn main_line(tree: &GameTree) -> String {
    format_pos(tree.game_at(tree.main_line().last().unwrap()).unwrap().moves())
}

#[test]
fn two_million_labelled_nodes_take_under_100_mb() {
    let (mut tree, mut rng) = (empty(), Rng::with_seed(1));
    let centre = Size::default().centre();
    let label = Arc::new(Annotation { labels: vec![(centre, "a".into())], ..Annotation::EMPTY });
    for count in 1..2_000_000 {
        let parent = tree.links.find(rng.usize(..count)).unwrap();
        let node = tree.add_move(parent, centre);
        tree.set_annotation(node, label.clone());
    }
    assert_eq!((tree.nodes().count(), Arc::strong_count(&label)), (2_000_000, 2_000_000));
    // Naming every field makes a new one count.
    let GameTree { rule: _, size: _, links, millis, annotations, set_ups } = &tree;
    let bytes =
        links.allocated_bytes() + (millis.capacity() + annotations.capacity()) * size_of::<u64>();
    assert!(set_ups.is_empty() && bytes < 100_000_000, "{bytes}");
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    let work = || {
        let mut tree = empty();
        let last = tree.merge_line(ROOT, std::iter::repeat_n(Move::Pass, 200_001));
        let mut copy = tree.clone();
        assert!(copy == tree);
        assert_eq!(tree.position_at(last).to_move(), Colour::White);
        copy.promote(last);
        copy.remove(last);
        assert!(copy != tree);
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_variation_can_be_promoted_deleted_and_brought_back() {
    let mut tree = empty();
    merge(&mut tree, "h8h9i9");
    let end = merge(&mut tree, "h8i9passj10");
    let (before, branch) = (tree.clone(), tree.path_to(end)[2]);
    assert_eq!((main_line(&tree), tree.nodes().count()), ("h8h9i9".into(), 7));
    tree.promote(end);
    assert_eq!(main_line(&tree), "h8i9passj10");
    assert_eq!(
        (tree.remove(branch), tree.remove(branch), tree.remove(ROOT)),
        (Some(0), None, None)
    );
    assert_eq!((main_line(&tree), tree.node(end.index())), ("h8h9i9".into(), None));
    tree.set_place(branch, 1);
    assert_eq!((&tree, tree.node(end.index())), (&before, Some(end)));
}

#[test]
fn the_main_line_can_end_where_variations_go_on() {
    let mut tree = empty();
    merge(&mut tree, "h8h9");
    let h8 = merge(&mut tree, "h8");
    tree.end_main_line_at(h8);
    tree.end_main_line_at(h8);
    assert_eq!((main_line(&tree), tree.children(h8).count()), ("h8".into(), 2));
}

#[test]
fn a_game_starts_at_the_last_set_up() {
    let mut tree = empty();
    let played = merge(&mut tree, "a1b1");
    let changes = vec![(Point::new(0, 0), Cell::Empty), (Point::new(2, 0), Cell::Wall)];
    let set_up = tree.add_set_up(played, SetUp { changes, to_move: Colour::White });
    let again = tree.add_move(set_up, Point::new(0, 0));
    let game = tree.game_at(again).unwrap();
    let cells: Vec<Cell> = game.position().occupied().map(|(_, cell)| cell).collect();
    assert_eq!(cells, [Cell::Stone(Colour::White), Cell::Stone(Colour::White), Cell::Wall]);
    assert_eq!(tree.game_nodes(again), [set_up, again]);
    let illegal = tree.add_move(again, Point::new(1, 0));
    assert_eq!(tree.game_at(illegal).unwrap_err().to_string(), "move 2: b1 is taken");
}

#[test]
fn a_shared_annotation_changes_on_one_node_alone() {
    let mut tree = empty();
    let nodes = ["a1", "b1"].map(|pos| merge(&mut tree, pos));
    let shared = Arc::new(Annotation { comment: "wins".into(), ..Annotation::EMPTY });
    nodes.iter().for_each(|&node| tree.set_annotation(node, shared.clone()));
    tree.annotation_mut(nodes[1]).add_comment("slowly");
    assert_eq!(nodes.map(|node| &*tree.annotation(node).comment), ["wins", "wins\nslowly"]);
}

#[test]
fn random_edits_agree_with_plain_lists_of_children() {
    let (mut tree, mut rng) = (empty(), Rng::with_seed(2));
    let (mut ids, mut lists) = (vec![ROOT], vec![Vec::new()]);
    for _ in 0..3000 {
        let node = ids[rng.usize(..ids.len().min(40))];
        let Some(parent) = tree.parent(node).filter(|_| rng.u8(..8) > 0) else {
            ids.push(tree.add_blank(node));
            lists[node.index()].push(ids[ids.len() - 1]);
            lists.push(Vec::new());
            continue;
        };
        let siblings: &mut Vec<NodeId> = &mut lists[parent.index()];
        let place = siblings.iter().position(|&sibling| sibling == node);
        siblings.retain(|&sibling| sibling != node);
        if rng.bool() {
            assert_eq!(tree.remove(node), place);
        } else {
            let place = rng.usize(..6);
            tree.set_place(node, place);
            siblings.insert(place.min(siblings.len()), node);
        }
        assert!(ids.iter().all(|&id| tree.children(id).eq(lists[id.index()].iter().copied())));
    }
}
