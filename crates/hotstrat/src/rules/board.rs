//! Rectangular boards: as typed, and as sets of squares in the bits of an integer.

use super::Key;
use crate::bits::Bits;
use crate::error::{Error, Result, excerpt};

pub(crate) const MOST_SQUARES: usize = 4096;

/// A board as it was typed, with a lower-case letter for each square.
pub(crate) struct Board {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    squares: Vec<u8>,
}

fn refuse_size(squares: Option<usize>) -> Result<usize> {
    squares
        .filter(|&count| count <= MOST_SQUARES)
        .ok_or_else(|| Error::too_large(format!("a board may have at most {MOST_SQUARES} squares")))
}

impl Board {
    pub(crate) fn filled(rows: usize, columns: usize, square: u8) -> Result<Board> {
        let squares = vec![square; refuse_size(rows.checked_mul(columns))?];
        Ok(if squares.is_empty() { Board { rows: 0, columns: 0, squares } } else { Board { rows, columns, squares } })
    }

    /// Reads rows joined by `|`, whose squares are among `letters`. `legend` says what those mean.
    pub(crate) fn parse(text: &str, letters: &str, legend: &str) -> Result<Board> {
        let mut board = Board { rows: 0, columns: 0, squares: Vec::new() };
        let mut start = 0;
        for row in text.split('|') {
            board.rows += 1;
            if let Some((at, c)) = row.char_indices().find(|(_, c)| !letters.contains(c.to_ascii_lowercase())) {
                let message =
                    format!("`{}` in row {} is not a square of this game", excerpt(&c.to_string()), board.rows);
                return Err(Error::invalid(message).with_help(legend).at(start + at..start + at + c.len_utf8()));
            }
            if board.rows > 1 && row.len() != board.columns {
                let plural = if row.len() == 1 { "" } else { "s" };
                let error = Error::invalid(format!(
                    "row {} has {} square{plural}, but row 1 has {}",
                    board.rows,
                    row.len(),
                    board.columns
                ));
                let help = if letters.contains('#') {
                    "fill the missing squares with #"
                } else {
                    "give every row the same length"
                };
                return Err(error.with_help(help).at(start..start + row.len()));
            }
            board.columns = row.len();
            refuse_size(Some(board.squares.len() + row.len()))?;
            board.squares.extend(row.to_ascii_lowercase().bytes());
            start += row.len() + 1;
        }
        if board.squares.is_empty() { Board::filled(0, 0, 0) } else { Ok(board) }
    }

    pub(crate) fn transposed(&self) -> Board {
        let squares = (0..self.columns)
            .flat_map(|column| self.squares.iter().skip(column).step_by(self.columns))
            .copied()
            .collect();
        Board { rows: self.columns, columns: self.rows, squares }
    }

    /// The squares that hold `letter`.
    pub(crate) fn squares<B: Bits>(&self, letter: u8) -> B {
        self.squares
            .iter()
            .rev()
            .fold(B::zero(), |bits, &square| if square == letter { bits << 1 | B::one() } else { bits << 1 })
    }

    /// The row and the column of each square that holds `letter`.
    pub(crate) fn places(&self, letter: u8) -> Vec<(usize, usize)> {
        let found = (0..self.squares.len()).filter(|&square| self.squares[square] == letter);
        found.map(|square| (square / self.columns, square % self.columns)).collect()
    }

    /// The squares of a game that is played on one row.
    pub(crate) fn only_row(&self, game: &str) -> Result<&[u8]> {
        if self.rows > 1 {
            return Err(
                Error::invalid(format!("{game} is played on one row")).with_help("add the rows as separate games")
            );
        }
        Ok(&self.squares)
    }

    /// The bits that a set of squares needs, so that a shift by one row stays inside the word.
    pub(crate) fn bits(&self) -> usize {
        self.squares.len().max(self.columns + 1)
    }
}

impl std::fmt::Display for Board {
    /// The board as it is typed, with its quotes.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rows: Vec<_> = self.squares.chunks(self.columns.max(1)).map(String::from_utf8_lossy).collect();
        write!(f, "\"{}\"", rows.join("|"))
    }
}

/// Steps down and to the right: four along the lines, then four diagonal ones.
pub(crate) const DIRECTIONS: [(i8, i8); 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Evaluates `$body` with `$B` as the narrowest type of at least `$bits` bits.
macro_rules! with_bits {
    ($bits:expr, $B:ident => $body:expr) => {
        match $bits {
            ..=64 => {
                type $B = u64;
                $body
            }
            65..=128 => {
                type $B = u128;
                $body
            }
            _ => {
                type $B = bnum::BUint<{ $crate::rules::board::MOST_SQUARES / 64 + 1 }>;
                $body
            }
        }
    };
}
pub(crate) use with_bits;

/// The geometry of a board, for sets of its squares.
pub(crate) struct Frame<B> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) all: B,
    first_row: B,
    /// The squares that have a neighbour to their right.
    pub(crate) before_last_column: B,
    /// For each short row, the same squares as a column.
    as_column: Vec<B>,
}

/// A set of squares moved to the top left corner.
#[derive(Clone, Copy)]
pub(crate) struct Shape<B> {
    squares: B,
    upside_down: B,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl<B: Bits> Frame<B> {
    pub(crate) fn new(board: &Board) -> Self {
        const LONGEST_TRANSPOSED_ROW: usize = 8;
        let columns = board.columns.max(1);
        let before_last_column =
            (0..board.rows).fold(B::zero(), |bits, row| bits | B::first(columns - 1) << (row * columns));
        let mut as_column = vec![B::zero()];
        for row in 0..board.rows.min(LONGEST_TRANSPOSED_ROW) {
            as_column.extend_from_within(..);
            as_column[1 << row..].iter_mut().for_each(|column| *column = *column | B::one() << (row * columns));
        }
        Frame {
            rows: board.rows,
            columns,
            all: B::of(0..board.squares.len()),
            first_row: B::first(columns),
            before_last_column,
            as_column,
        }
    }

    /// The squares that share an edge with one of `squares`, and perhaps some below the board.
    #[inline]
    pub(crate) fn neighbours(&self, squares: B) -> B {
        (squares & self.before_last_column) << 1
            | (squares >> 1) & self.before_last_column
            | squares << self.columns
            | squares >> self.columns
    }

    /// The squares moved one step, perhaps to below the board.
    #[inline(always)]
    pub(crate) fn step(&self, squares: B, (down, right): (i8, i8)) -> B {
        let squares = match right {
            1 => (squares & self.before_last_column) << 1,
            -1 => squares >> 1 & self.before_last_column,
            _ => squares,
        };
        match down {
            1 => squares << self.columns,
            -1 => squares >> self.columns,
            _ => squares,
        }
    }

    /// The squares and those that touch them, even at a corner.
    #[inline]
    pub(crate) fn around(&self, squares: B) -> B {
        let wide = squares | self.step(squares, (0, 1)) | self.step(squares, (0, -1));
        wide | self.step(wide, (1, 0)) | self.step(wide, (-1, 0))
    }

    /// The board with these letters on these squares, and `blank` on the others.
    pub(crate) fn board<const N: usize>(&self, blank: u8, layers: [(u8, B); N]) -> Board {
        let letter = |square| layers.iter().find(|(_, layer)| layer.has(square)).map_or(blank, |layer| layer.0);
        Board { rows: self.rows, columns: self.columns, squares: self.all.indices().map(letter).collect() }
    }

    #[inline]
    fn upside_down(&self, squares: B, rows: usize) -> B {
        (0..rows)
            .fold(B::zero(), |turned, row| turned << self.columns | (squares >> (row * self.columns) & self.first_row))
    }

    /// The squares with left and right exchanged.
    pub(crate) fn mirrored(&self, squares: B) -> B {
        self.upside_down(squares, self.rows).reversed(self.rows * self.columns)
    }

    /// The least reflection of some layers within `outline`, moved to the corner. Exchanging the first two, which are
    /// Left's and Right's, negates the game.
    #[inline]
    pub(crate) fn least_layers<const N: usize>(&self, outline: B, layers: [B; N]) -> Key<[B; N]> {
        let shape = self.shape(outline);
        let shift = (outline.trailing_zeros() - shape.squares.trailing_zeros()) as usize;
        let extent = shape.rows.saturating_sub(1) * self.columns + shape.columns;
        let upright = layers.map(|layer| layer >> shift);
        let turned = upright.map(|layer| self.upside_down(layer, shape.rows));
        let images = [turned, upright.map(|layer| layer.reversed(extent)), turned.map(|layer| layer.reversed(extent))];
        let negative = |mut image: [B; N]| {
            image.swap(0, 1);
            image
        };
        Key::least(
            images.into_iter().fold(upright, Ord::min),
            images.map(negative).into_iter().fold(negative(upright), Ord::min),
        )
    }

    /// The connected regions of `squares`, less those of a single square.
    #[inline]
    pub(crate) fn regions(&self, squares: B) -> impl Iterator<Item = B> {
        let mut rest = squares & self.neighbours(squares);
        std::iter::from_fn(move || {
            let mut region = rest.singles().next()?;
            loop {
                let grown = (region | self.neighbours(region)) & rest;
                if grown == rest || grown == region {
                    rest = rest ^ grown;
                    return Some(grown);
                }
                region = grown;
            }
        })
    }

    #[inline]
    pub(crate) fn shape(&self, mut squares: B) -> Shape<B> {
        while !squares.is_zero() && (squares & self.first_row).is_zero() {
            squares = squares >> self.columns;
        }
        let (mut rest, mut shadow, mut upside_down, mut rows) = (squares, B::zero(), B::zero(), 0);
        while !rest.is_zero() {
            let row = rest & self.first_row;
            (rest, shadow, upside_down, rows) =
                (rest >> self.columns, shadow | row, upside_down << self.columns | row, rows + 1);
        }
        let margin = if rows == 0 { 0 } else { shadow.trailing_zeros() as usize };
        Shape {
            squares: squares >> margin,
            upside_down: upside_down >> margin,
            rows,
            columns: shadow.extent() - margin,
        }
    }

    /// The least of a shape's four reflections.
    #[inline]
    pub(crate) fn least_reflection(&self, shape: Shape<B>) -> B {
        let extent = shape.rows.saturating_sub(1) * self.columns + shape.columns;
        shape.squares.min(shape.upside_down).min(shape.squares.reversed(extent)).min(shape.upside_down.reversed(extent))
    }

    /// The shape reflected in its diagonal, if it is no wider than it is tall and its rows are short.
    #[inline]
    pub(crate) fn laid_flat(&self, shape: Shape<B>) -> Option<Shape<B>> {
        if shape.columns > shape.rows
            || shape.rows > self.columns
            || shape.columns > self.as_column.len().ilog2() as usize
        {
            return None;
        }
        let (mut squares, mut mirrored) = (B::zero(), B::zero());
        for row in 0..shape.rows {
            let column = self.as_column[((shape.squares >> (row * self.columns)) & self.first_row).to_usize()?];
            (squares, mirrored) = (squares | column << row, mirrored << 1 | column);
        }
        let upside_down = mirrored.reversed(shape.columns.saturating_sub(1) * self.columns + shape.rows);
        Some(Shape { squares, upside_down, rows: shape.columns, columns: shape.rows })
    }
}
