//! Games on heaps.

use super::{Call, Function, Term};
use crate::error::Result;
use crate::game::Store;
use crate::heap::{HeapGame, NimSequence, Subtraction};
use crate::store::Leaf;

fn nimber(call: &Call, n: u64) -> Result<Term> {
    Ok(call.engine.leaf(Leaf::default().with(0, n))?.into())
}

fn heaps_from(call: &Call, first: usize) -> Result<Vec<u64>> {
    (first..call.terms.len()).map(|index| call.heap(index)).collect()
}

fn impartial(call: &Call, game: &HeapGame, first: usize) -> Result<Term> {
    nimber(call, NimSequence::new(game).value_of_sum(&heaps_from(call, first)?, call.budget())?)
}

fn list(call: &Call, index: usize) -> Result<Vec<usize>> {
    call.argument(index, |term| match term {
        Term::List(items) => items.iter().map(|item| call.count_of(item)).collect(),
        _ => Err(term.mismatch("a list, such as [1,3]")),
    })
}

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        usage: "nim(n, ...)",
        description: "Heaps from which a move takes any number of counters.",
        example: ("nim(3, 4, 5)", "*2"),
        run: |call| nimber(call, heaps_from(call, 0)?.into_iter().fold(0, |sum, heap| sum ^ heap)),
    },
    Function {
        usage: "kayles(n, ...)",
        description: "Rows of pins, from which a move knocks down one pin or two neighbours.",
        example: ("kayles(11)", "*6"),
        run: |call| impartial(call, &".77".parse()?, 0),
    },
    Function {
        usage: "octal(\".77\", n, ...)",
        description: "Heaps of an octal or hexadecimal game, or of Grundy's game if the code is \"grundy\".",
        example: ("octal(\".07\", 10**18)", "*3"),
        run: |call| impartial(call, &call.text(0, "a code in quotes", |code| code.parse())?, 1),
    },
    Function {
        usage: "subtraction([1,3], n)",
        description: "A heap from which either player may take any amount in the list.",
        example: ("subtraction([2,4,7], 5)", "*2"),
        run: |call| {
            let list = list(call, 0)?;
            impartial(call, &Subtraction::new(&list, &list)?.to_impartial().expect("the lists are equal"), 1)
        },
    },
    Function {
        usage: "partizan_subtraction([1,3], [2,3], n)",
        description: "A heap from which Left may take any amount in the first list, and Right any in the second.",
        example: ("partizan_subtraction([1,3], [2,3], 4)", "{1|1,{1|0}}"),
        run: |call| {
            let game = Subtraction::new(&list(call, 0)?, &list(call, 1)?)?;
            let value = game.values_in(&Store::new()).value(call.heap(2)?, call.budget())?;
            Ok(call.engine.value_of(&value)?.into())
        },
    },
];
