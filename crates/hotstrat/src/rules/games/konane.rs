//! Konane: a stone jumps over a neighbouring stone of the opponent's and removes it, and may go on in the same line.

use std::sync::Arc;

use crate::bits::Bits;
use crate::player::{Both, Player};
use crate::rules::board::{Board, DIRECTIONS, Frame, with_bits};
use crate::rules::{Builtin, Key, Piece, Ruleset};

/// A position is Left's stones and Right's.
struct Konane<B>(Frame<B>);

impl<B: Bits> Konane<B> {
    /// The stones that can ever jump or be jumped.
    ///
    /// It lets stones be everywhere that they could ever get to at once, and jump whatever could ever be there.
    #[inline]
    fn active(&self, stones: [B; 2]) -> B {
        let (frame, mut reach) = (&self.0, stones);
        loop {
            let (before, mut active) = (reach, B::zero());
            let mut jump = |own: usize, (dy, dx): (i8, i8)| {
                let landings = frame.step(frame.step(reach[own], (dy, dx)) & reach[1 - own], (dy, dx)) & frame.all;
                let jumped = frame.step(landings, (-dy, -dx));
                (reach[own], active) =
                    (reach[own] | landings, active | landings | jumped | frame.step(jumped, (-dy, -dx)));
            };
            // Spelt out, so that each step is compiled for its direction.
            for own in 0..2 {
                jump(own, (0, 1));
                jump(own, (0, -1));
                jump(own, (1, 0));
                jump(own, (-1, 0));
            }
            // Once every stone is in play, growing further changes nothing.
            if reach == before || (stones[0] | stones[1]).is_within(active) {
                return active;
            }
        }
    }
}

impl<B: Bits> Ruleset for Konane<B> {
    type Position = [B; 2];

    #[inline]
    fn options(&self, &stones: &[B; 2], player: Player, options: &mut Vec<[B; 2]>) {
        let (frame, own, other) = (&self.0, Both(stones)[player], Both(stones)[!player]);
        let empty = frame.all ^ own ^ other;
        for &(dy, dx) in &DIRECTIONS[..4] {
            for from in (own & frame.step(other & frame.step(empty, (-dy, -dx)), (-dy, -dx))).singles() {
                let (mut at, mut left) = (from, other);
                loop {
                    let jumped = frame.step(at, (dy, dx)) & other;
                    (at, left) = (frame.step(jumped, (dy, dx)) & empty, left ^ jumped);
                    if at.is_zero() {
                        break;
                    }
                    options.push(Both::seen_by(player, own ^ from ^ at, left).0);
                }
            }
        }
    }

    /// A stone that can never jump, be jumped or be in the way is as good as gone.
    #[inline]
    fn parts(&self, &stones: &[B; 2], parts: &mut Vec<[B; 2]>) {
        let active = self.active(stones);
        parts.extend((!active.is_zero()).then(|| stones.map(|own| own & active)));
    }

    #[inline]
    fn key(&self, stones: [B; 2]) -> Key<[B; 2]> {
        self.0.least_layers(self.0.all, stones)
    }

    fn is_small(&self, stones: &[B; 2]) -> bool {
        (stones[0] | stones[1]).size() <= 6
    }

    fn is_short(&self) -> bool {
        true
    }
}

impl<B: Bits> Builtin for Konane<B> {
    const HAS_OWN_SEARCH: bool = B::WIDTH == 64;

    fn show(&self, &[left, right]: &[B; 2]) -> String {
        format!("konane({})", self.0.board(b'.', [(b'x', left), (b'o', right)]))
    }

    fn geometry(&self) -> Option<(usize, usize)> {
        Some((self.0.columns, self.0.rows))
    }
}

pub(crate) fn konane(board: &Board) -> Arc<dyn Piece> {
    with_bits!(board.bits(), B => Konane::<B>(Frame::new(board)).at([b'x', b'o'].map(|stone| board.squares(stone))))
}
