//! Domineering, where Left places vertical dominoes on free squares and Right horizontal ones, and Cram, where both
//! players place either.

use std::sync::Arc;

use crate::bits::Bits;
use crate::player::Player::{self, Left, Right};
use crate::rules::board::{Board, Frame, with_bits};
use crate::rules::{Builtin, Key, Piece, Ruleset};

/// A position is the set of free squares.
struct Dominoes<B> {
    frame: Frame<B>,
    is_cram: bool,
    /// Whether the board is held turned over its diagonal, which keeps its shorter side within a row's reach.
    is_turned: bool,
    /// For each player, every other line along which their dominoes lie.
    even_lines: [B; 2],
}

impl<B: Bits> Dominoes<B> {
    /// The first squares of the places for a domino that lies along the columns for Left, or the rows for Right.
    #[inline(always)]
    fn places(&self, free: B, way: Player) -> (B, usize) {
        match way {
            Left => (free & free >> self.frame.columns, self.frame.columns),
            Right => (free & free >> 1 & self.frame.before_last_column, 1),
        }
    }

    /// The first squares of as many such dominoes as fit together.
    #[inline(always)]
    fn packed(&self, free: B, way: Player) -> B {
        let ((mut places, step), mut packed) = (self.places(free, way), B::zero());
        while !places.is_zero() {
            let first = places & !(places << step);
            (packed, places) = (packed | first, places & !(first | first << step));
        }
        packed
    }

    /// The first squares of the dominoes that the opponent can never touch.
    #[inline(always)]
    fn safe(&self, free: B, way: Player) -> B {
        let (places, step) = self.places(free, !way);
        self.packed(free & !(places | places << step), way)
    }

    /// How many more moves a player can be sure of than the opponent, even moving second.
    ///
    /// Beside the safe dominoes, those on every other line are blocked one at a time. So the player can pair them up and
    /// get one of each pair, which also takes squares from the opponent: two where both dominoes are wholly exposed.
    #[inline(always)]
    fn lead(&self, free: B, way: Player) -> i64 {
        let ((places, step), (_, own_step)) = (self.places(free, !way), self.places(free, way));
        let exposed = places | places << step;
        let (safe, even) = (self.packed(free & !exposed, way), self.even_lines[way as usize]);
        let (others, theirs) = (self.packed(free ^ safe ^ safe << own_step, way), self.packed(free, !way).size());
        let wholly_exposed = others & exposed & exposed >> own_step;
        let lead = |lines: B| {
            let gained = (others & lines).size() / 2;
            let room = (exposed.size() - gained - (wholly_exposed & lines).size() / 2) / 2;
            gained as i64 - theirs.min(room) as i64
        };
        safe.size() as i64 + lead(even).max(lead(!even)).max(others.size() as i64 / 3 - theirs as i64)
    }

    fn way(&self, player: Player) -> Player {
        if self.is_turned { !player } else { player }
    }
}

impl<B: Bits> Ruleset for Dominoes<B> {
    type Position = B;

    #[inline]
    fn options(&self, &free: &B, player: Player, options: &mut Vec<B>) {
        for way in [self.way(player)].into_iter().chain(self.is_cram.then(|| !self.way(player))) {
            let (places, step) = self.places(free, way);
            options.extend(places.singles().map(|square| free ^ square ^ square << step));
        }
    }

    #[inline]
    fn parts(&self, &free: &B, parts: &mut Vec<B>) {
        self.frame.regions(free).for_each(|region| parts.push(region));
    }

    /// Reflections keep the game, and a quarter turn exchanges the players.
    #[inline]
    fn key(&self, free: B) -> Key<B> {
        let (frame, shape) = (&self.frame, self.frame.shape(free));
        let key = match frame.laid_flat(shape) {
            None => Key::Same(frame.least_reflection(shape)),
            Some(flat) if shape.rows > shape.columns => Key::Negative(frame.least_reflection(flat)),
            Some(flat) => Key::least(frame.least_reflection(shape), frame.least_reflection(flat)),
        };
        if self.is_cram { Key::Same(key.split().0) } else { key }
    }

    fn is_small(&self, free: &B) -> bool {
        free.size() <= if self.is_cram { 18 } else { 9 }
    }

    #[inline]
    fn promise(&self, &free: &B, player: Player) -> i64 {
        let moves = |way| (self.packed(free, way).size() + self.safe(free, way).size()) as i64;
        let way = self.way(player);
        // In Cram, a move that leaves few others is quick to settle.
        if self.is_cram {
            -((self.places(free, Left).0.size() + self.places(free, Right).0.size()) as i64)
        } else {
            16 * (moves(way) - moves(!way)) + self.places(free, way).0.size() as i64
                - self.places(free, !way).0.size() as i64
        }
    }

    #[inline]
    fn bounds(&self, &free: &B) -> Option<(i64, i64)> {
        (!self.is_cram).then(|| (self.lead(free, self.way(Left)), -self.lead(free, self.way(Right))))
    }

    fn is_impartial(&self) -> bool {
        self.is_cram
    }

    fn is_short(&self) -> bool {
        true
    }
}

impl<B: Bits> Builtin for Dominoes<B> {
    const HAS_OWN_SEARCH: bool = B::WIDTH <= 128;

    fn show(&self, &free: &B) -> String {
        let board = self.frame.board(b'#', [(b'.', free)]);
        format!(
            "{}({})",
            if self.is_cram { "cram" } else { "domineering" },
            if self.is_turned { board.transposed() } else { board }
        )
    }

    fn geometry(&self) -> Option<(usize, usize)> {
        Some((self.frame.columns, 2 * usize::from(self.is_cram) + usize::from(self.is_turned)))
    }
}

fn dominoes(board: &Board, is_cram: bool) -> Arc<dyn Piece> {
    let is_turned = board.rows > board.columns;
    let board = if is_turned { &board.transposed() } else { board };
    with_bits!(board.bits(), B => {
        let squares = || 0..board.rows * board.columns;
        let even_lines = [B::of(squares().filter(|at| at % board.columns % 2 == 0)), B::of(squares().filter(|at| at / board.columns % 2 == 0))];
        Dominoes { frame: Frame::new(board), is_cram, is_turned, even_lines }.at(board.squares(b'.'))
    })
}

/// The free squares of the board are dots.
pub(crate) fn domineering(board: &Board) -> Arc<dyn Piece> {
    dominoes(board, false)
}

pub(crate) fn cram(board: &Board) -> Arc<dyn Piece> {
    dominoes(board, true)
}
