//! RenLib's binary `.pos`: a count, then 15 × row + column for each move, from the top left.

use crate::game::{Move, Size};
use crate::record::error::RecordFault;
use crate::record::model::Record;
use crate::record::reading::GameReading;

/// Reads bytes that [`FileKind`](crate::file_kind::FileKind) has found to be such a file, so that
/// the count is right, and the only byte off the board is that of a pass.
pub(in crate::record) fn parse(bytes: &[u8], reading: &GameReading) -> Result<Record, RecordFault> {
    let size = Size::default();
    let mut referee = reading.start(None, Some(size));
    for &byte in &bytes[1..] {
        let point = size.point((byte % 15).into(), (byte / 15).into());
        referee.play(point.map_or(Move::Pass, Move::Stone))?;
    }
    Ok(referee.record())
}
