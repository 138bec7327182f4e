//! Domineering: Left places vertical dominoes on free squares, and Right horizontal ones.

use super::board::{Board, Frame, with_bits};
use super::{Key, Ruleset};
use crate::bits::Bits;
use crate::error::Result;
use crate::loopy::Value;
use crate::player::Player;
use crate::store::Engine;

/// A position is the set of free squares.
pub(super) struct Domineering<B>(pub(super) Frame<B>);

impl<B: Bits> Ruleset for Domineering<B> {
    type Position = B;

    #[inline]
    fn options(&self, &free: &B, player: Player, options: &mut Vec<B>) {
        let (step, starts) = match player {
            Player::Left => (self.0.columns, free),
            Player::Right => (1, free & self.0.before_last_column),
        };
        options.extend((starts & free >> step).singles().map(|square| free ^ square ^ square << step));
    }

    #[inline]
    fn parts(&self, &free: &B, parts: &mut Vec<B>) {
        self.0.regions(free).for_each(|region| parts.push(region));
    }

    /// Reflections keep the game, and a quarter turn exchanges the players.
    #[inline]
    fn key(&self, free: B) -> Key<B> {
        let shape = self.0.shape(free);
        match self.0.laid_flat(shape) {
            None => Key::Same(self.0.least_reflection(shape)),
            Some(flat) if shape.rows > shape.columns => Key::Negative(self.0.least_reflection(flat)),
            Some(flat) => Key::least(self.0.least_reflection(shape), self.0.least_reflection(flat)),
        }
    }
}

/// The value of a board whose free squares are dots.
pub(crate) fn domineering(engine: &mut Engine, board: &Board) -> Result<Value> {
    if board.rows > board.columns {
        let negative = domineering(engine, &board.transposed())?;
        return engine.negate_value(negative);
    }
    with_bits!(board.bits(), B => engine.evaluate(&Domineering::<B>(Frame::new(board)), &board.squares(b'.')))
}
