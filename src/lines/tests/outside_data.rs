//! Forbidden points against the answers of other programs.

use std::path::Path;

use crate::game::{Cell, Colour, Point, Position, Rule, Size};
use crate::lines::Board;

fn points(text: &str) -> Vec<Point> {
    let pairs = text.split_whitespace().filter_map(|pair| pair.split_once(','));
    let mut points: Vec<_> =
        pairs.map(|(x, y)| Point::new(x.parse().unwrap(), y.parse().unwrap())).collect();
    points.sort();
    points
}

/// Calls `check` with the points that each line lists and the points that we forbid.
fn each_line(file: &str, check: impl Fn(&[Point], &[Point]) -> bool) {
    let path = Path::new(&std::env::var("WUZI_DATA").unwrap()).join("renju").join(file);
    let text = std::fs::read_to_string(path).unwrap();
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(!lines.is_empty());
    for line in lines {
        let fields: Vec<_> = line.split('|').collect();
        let mut position = Position::new(Rule::Renju, Size::default());
        for colour in Colour::ALL {
            for point in points(fields[colour as usize]) {
                position.put(point, Cell::Stone(colour)).unwrap();
            }
        }
        let plain: Vec<_> = position.forbidden_points().collect();
        let mut board = Board::new(&position);
        let free = position.points_with(Cell::Empty);
        assert_eq!(
            plain,
            free.filter(|&p| board.is_forbidden(p, Colour::Black)).collect::<Vec<_>>()
        );
        assert!(check(&points(fields[2]), &plain), "{line}: we forbid {plain:?}");
    }
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn renju_positions_agree() {
    each_line("forbidden_complete.txt", |listed, ours| listed == ours);
    each_line("judge_random.txt", |listed, ours| listed == ours);
    each_line("forbidden_probed.txt", |listed, ours| ours.contains(&listed[0]));
    each_line("allowed_probed.txt", |listed, ours| !ours.contains(&listed[0]));
}
