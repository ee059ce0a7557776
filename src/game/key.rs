//! The canonical form of a position: one key for all its rotations, reflections and move orders.

use super::{Cell, Colour, Point, Position, Rule, Size, Symmetry};

/// What a key can hold on a point. The place in this list is stored.
const CONTENTS: [Cell; 3] = [Cell::Stone(Colour::Black), Cell::Stone(Colour::White), Cell::Wall];

/// Equal for two positions exactly when they have the same rule, size and side to move, and a
/// symmetry turns the stones and walls of one into those of the other. It is no hash: keys never
/// collide, and each gives its position back.
///
/// Its bytes may be stored, and will not change between releases. They are the rule's code, the
/// width, the height, and 0 or 1 for Black or White to move. A big-endian `u16` follows for each
/// occupied point, in rising order: `1024 * content + 32 * row + column`, where the content is 0
/// for Black, 1 for White and 2 for a wall. Of all the symmetries, the least bytes are taken.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PositionKey(Box<[u8]>);

impl Position {
    /// The key of this position up to symmetry.
    pub fn key(&self) -> PositionKey {
        self.canonical().0
    }

    /// The key, and the symmetry that takes this position's points to those of
    /// [`PositionKey::position`]. [`Symmetry::inverse`] brings a stored move back.
    pub fn canonical(&self) -> (PositionKey, Symmetry) {
        let occupied: Vec<_> = self.occupied().collect();
        let image = |symmetry: Symmetry| {
            let entries = occupied.iter().map(|&(point, cell)| encode(symmetry.apply(point), cell));
            let mut entries: Vec<u16> = entries.collect();
            entries.sort_unstable();
            (entries, symmetry)
        };
        let size = self.size();
        let least = size.symmetries().map(image).min_by(|a, b| a.0.cmp(&b.0));
        let (entries, symmetry) = least.expect("the identity is a symmetry");
        let header =
            [self.rule().code(), size.width() as u8, size.height() as u8, self.to_move() as u8];
        let bytes = header.into_iter().chain(entries.into_iter().flat_map(u16::to_be_bytes));
        (PositionKey(bytes.collect()), symmetry)
    }
}

impl PositionKey {
    /// The form in which a key is stored.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Reads a stored key. Bytes that are the key of no position give `None`.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(decode(bytes)?.key()).filter(|key| key.as_bytes() == bytes)
    }

    /// The position, in its canonical orientation.
    pub fn position(&self) -> Position {
        decode(&self.0).expect("a key is made from a position")
    }
}

fn encode(point: Point, cell: Cell) -> u16 {
    let content = CONTENTS.iter().position(|&it| it == cell).expect("the point is occupied");
    (1024 * content + 32 * point.y() + point.x()) as u16
}

fn decode(bytes: &[u8]) -> Option<Position> {
    let (&[rule, width, height, to_move], entries) = bytes.split_first_chunk()?;
    let size = Size::new(width.into(), height.into()).ok()?;
    let mut position = Position::new(Rule::from_code(rule.into())?, size);
    position.set_to_move(*Colour::ALL.get(usize::from(to_move))?);
    for &entry in entries.as_chunks().0 {
        let entry = i64::from(u16::from_be_bytes(entry));
        let point = size.point(entry % 32, entry / 32 % 32)?;
        position.put(point, *CONTENTS.get(entry as usize / 1024)?).ok()?;
    }
    Some(position)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::game::Game;

    fn after(pos: &str) -> Position {
        Game::from_pos(Rule::Renju, Size::default(), pos).unwrap().position().clone()
    }

    fn image(position: &Position, symmetry: Symmetry) -> Position {
        let mut image = Position::new(position.rule(), position.size());
        image.set_to_move(position.to_move());
        position.occupied().for_each(|(at, cell)| image.put(symmetry.apply(at), cell).unwrap());
        image
    }

    #[test]
    fn the_stored_bytes_never_change() {
        let mut position = after("o15m14l13");
        position.put("h8".parse().unwrap(), Cell::Wall).unwrap();
        assert_eq!(position.key().as_bytes(), [4, 15, 15, 1, 0, 0, 0, 67, 4, 34, 8, 231]);
    }

    #[test]
    fn move_order_does_not_count_but_colour_turn_walls_and_rule_do() {
        let key = after("a1b3c4").key();
        assert_eq!(key, after("c4b3a1").key());
        assert_ne!(key, after("b3a1c4").key());
        let changes: [fn(&mut Position); 3] = [
            |position| position.set_to_move(Colour::Black),
            |position| position.set_rule(Rule::Standard),
            |position| position.put(Point::new(7, 7), Cell::Wall).unwrap(),
        ];
        for change in changes {
            let mut position = after("a1b3c4");
            change(&mut position);
            assert_ne!(position.key(), key);
        }
    }

    #[test]
    fn every_orientation_has_one_key_and_its_symmetry_leads_there() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..200 {
            let size = Size::new(rng.i64(5..=6), rng.i64(5..=6)).unwrap();
            let mut position = Position::new(Rule::Caro, size);
            for point in size.points() {
                if let Some(&cell) = CONTENTS.get(rng.usize(..20)) {
                    position.put(point, cell).unwrap();
                }
            }
            for turned in size.symmetries().map(|symmetry| image(&position, symmetry)) {
                let (key, symmetry) = turned.canonical();
                assert_eq!(key, position.key());
                assert_eq!(image(&turned, symmetry), key.position());
                assert_eq!(PositionKey::from_bytes(key.as_bytes()), Some(key));
            }
        }
    }

    #[test]
    fn damaged_bytes_are_no_key() {
        let damaged: [&[u8]; 5] = [
            &[],
            &[4, 15, 15, 2],
            &[4, 15, 15, 0, 0],
            &[4, 15, 15, 0, 0, 14],
            &[0, 5, 5, 0, 12, 0],
        ];
        assert!(damaged.iter().all(|bytes| PositionKey::from_bytes(bytes).is_none()));
    }
}
