//! Toads and Frogs: Left's toads go right and Right's frogs go left, by a step or by a jump over one opponent.
//! With backsliding, a piece may also step back to an empty square, which makes the game loopy.

use super::board::{Board, with_bits};
use super::{Key, Ruleset};
use crate::bits::Bits;
use crate::error::{Error, Result};
use crate::loopy::Value;
use crate::player::Both;
use crate::player::Player::{self, Left, Right};
use crate::store::Engine;

pub(super) struct ToadsAndFrogs<B> {
    backsliding: bool,
    bits: std::marker::PhantomData<B>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Strip<B> {
    pieces: Both<B>,
    length: usize,
}

impl<B: Bits> Strip<B> {
    fn slice(&self, start: usize, end: usize) -> Self {
        Strip { pieces: Both(self.pieces.0.map(|pieces| (pieces & B::first(end)) >> start)), length: end - start }
    }

    /// The strip less the frogs that have reached its left end and the toads that have reached its right end.
    fn trimmed(&self) -> Self {
        let start = (!self.pieces[Right]).trailing_zeros() as usize;
        self.slice(start, (B::first(self.length) ^ self.pieces[Left]).extent().max(start))
    }
}

impl<B: Bits> Ruleset for ToadsAndFrogs<B> {
    type Position = Strip<B>;

    fn options(&self, strip: &Strip<B>, player: Player, options: &mut Vec<Strip<B>>) {
        let shift = |squares: B, way: Player| if way == Left { squares << 1 } else { squares >> 1 };
        let (own, other) = (strip.pieces[player], strip.pieces[!player]);
        let empty = B::first(strip.length) ^ own ^ other;
        let mut play =
            |from: B, to: B| options.push(Strip { pieces: Both::seen_by(player, own ^ from ^ to, other), ..*strip });
        for to in (shift(own, player) & empty).singles() {
            play(shift(to, !player), to);
        }
        for to in (shift(shift(own, player) & other, player) & empty).singles() {
            play(shift(shift(to, !player), !player), to);
        }
        if self.backsliding {
            for to in (shift(own, !player) & empty).singles() {
                play(shift(to, player), to);
            }
        }
    }

    /// Without backsliding, `ttff` never moves and nothing crosses it, and a piece at its far end is out of play.
    fn parts(&self, strip: &Strip<B>, parts: &mut Vec<Strip<B>>) {
        if self.backsliding {
            return parts.push(*strip);
        }
        let Both([toads, frogs]) = strip.pieces;
        let walls = (toads & toads >> 1 & frogs >> 2 & frogs >> 3).singles().map(|wall| wall.extent() + 1);
        let mut start = 0;
        for end in walls.chain([strip.length]) {
            parts.push(strip.slice(start, end).trimmed());
            start = end;
        }
    }

    fn key(&self, strip: Strip<B>) -> Key<Strip<B>> {
        Key::least(
            strip,
            Strip { pieces: Both::from_fn(|player| strip.pieces[!player].reversed(strip.length)), ..strip },
        )
    }
}

impl<B: Bits> ToadsAndFrogs<B> {
    pub(super) fn set_up(board: &Board, backsliding: bool) -> (Self, Strip<B>) {
        let strip = Strip { pieces: Both([board.squares(b't'), board.squares(b'f')]), length: board.columns };
        (ToadsAndFrogs { backsliding, bits: std::marker::PhantomData }, strip)
    }
}

pub(crate) fn toads_and_frogs(engine: &mut Engine, board: &Board, backsliding: bool) -> Result<Value> {
    if board.rows > 1 {
        return Err(Error::invalid("Toads and Frogs is played on one row").with_help("add the rows as separate games"));
    }
    with_bits!(board.bits(), B => {
        let (rules, strip) = ToadsAndFrogs::<B>::set_up(board, backsliding);
        engine.evaluate(&rules, &strip)
    })
}
