//! Positions of the built-in games.

use super::{Call, Function, Term};
use crate::error::Result;
use crate::rules::{self, Board};

fn board(call: &Call, letters: &str, legend: &str) -> Result<Board> {
    call.text(0, "a board in quotes", |text| Board::parse(text, letters, legend))
}

/// A board of free and filled squares, given by its size or square by square.
fn free_squares(call: &Call) -> Result<Board> {
    match call.terms.len() {
        2 => Board::filled(call.count(0)?, call.count(1)?, b'.'),
        _ => board(call, ".#", "write . for a free square, # for a filled one, and | between rows"),
    }
}

fn toads_and_frogs(call: &mut Call, backsliding: bool) -> Result<Term> {
    let strip = board(call, "tf.", "write t for a toad, f for a frog and . for an empty square")?;
    Ok(rules::toads_and_frogs(call.engine, &strip, backsliding)?.into())
}

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        usage: "domineering(rows, columns) or domineering(\"..|.#\")",
        description: "Left places vertical dominoes and Right horizontal ones. A dot is a free square and # a filled one.",
        example: ("domineering(2, 3)", "{2|-1/2}"),
        run: |call| Ok(rules::domineering(call.engine, &free_squares(call)?)?.into()),
    },
    Function {
        usage: "toads_and_frogs(\"t..f\")",
        description: "Left's toads move right and Right's frogs move left, by one step or by a jump over one opponent.",
        example: ("toads_and_frogs(\"t.tff\")", "^"),
        run: |call| toads_and_frogs(call, false),
    },
    Function {
        usage: "backsliding_toads_and_frogs(\"t..f\")",
        description: "Toads and Frogs in which a piece may also step back to an empty square. It is loopy.",
        example: ("backsliding_toads_and_frogs(\"tt.f\")", "on"),
        run: |call| toads_and_frogs(call, true),
    },
];
