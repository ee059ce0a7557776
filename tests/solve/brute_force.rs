//! The two kinds of win, straight from their definitions.

use wuzi::game::Position;
use wuzi::solve::WinKind;

use crate::{after, after_pass, five_points};

/// Whether the side to move makes five within `plies`, by moves of this kind.
pub fn wins(position: &Position, kind: WinKind, plies: usize) -> bool {
    let attacker = position.to_move();
    if five_points(position, attacker).next().is_some() {
        return true;
    }
    let is_threat = |next: &Position| match kind {
        WinKind::Vcf => five_points(next, attacker).next().is_some(),
        WinKind::Vct => wins(&after_pass(next), WinKind::Vcf, plies - 2),
    };
    let mut attacks = position.legal_moves().map(|point| after(position, point));
    plies >= 3
        && attacks.any(|next| {
            is_threat(&next)
                && five_points(&next, !attacker).next().is_none()
                && next.legal_moves().all(|defence| wins(&after(&next, defence), kind, plies - 2))
        })
}
