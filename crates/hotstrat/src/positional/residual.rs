//! Positions as lists of the sets that Breaker has not touched, on a stack.
//!
//! A set keeps the cells that Maker has claimed in it. So the free cells and Maker's cells of the listed sets are an
//! exact key: any set of the board that lies within them is alive, and is listed or is of no more use than one that is.

use crate::bits::Bits;

/// The sets from `start` to the top of the stack, and the cells that are not Maker's.
#[derive(Clone, Copy)]
pub(super) struct Position<B> {
    pub(super) start: usize,
    pub(super) free: B,
}

/// A list is pushed for each position under search. Whoever pushes one pops it.
pub(super) struct Stack<B>(pub(super) Vec<B>);

impl<B: Bits> Stack<B> {
    #[inline(always)]
    pub(super) fn sets(&self, position: Position<B>) -> &[B] {
        &self.0[position.start..]
    }

    /// What Maker still needs of each set.
    #[inline(always)]
    pub(super) fn needs(&self, position: Position<B>) -> impl Iterator<Item = B> + Clone {
        self.sets(position).iter().map(move |&set| set & position.free)
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, position: Position<B>) {
        self.0.truncate(position.start);
    }

    /// Drops the sets of the top list that `keep` refuses.
    #[inline(always)]
    pub(super) fn retain(&mut self, position: Position<B>, keep: impl Fn(B) -> bool) {
        let sets = &mut self.0[position.start..];
        let mut kept = 0;
        for index in 0..sets.len() {
            let set = sets[index];
            sets[kept] = set;
            kept += usize::from(keep(set));
        }
        self.0.truncate(position.start + kept);
    }

    /// Pushes a copy of the top list, less the sets that `keep` refuses.
    #[inline(always)]
    pub(super) fn push_those(&mut self, position: Position<B>, keep: impl Fn(B) -> bool) -> Position<B> {
        let next = Position { start: self.0.len(), ..position };
        self.0.extend_from_within(position.start..);
        self.retain(next, keep);
        next
    }

    /// Pushes the position after Maker claims `cell`, with its sets first.
    ///
    /// With `minimal`, a set that now holds another goes: Maker cannot complete it without completing that one.
    #[inline(always)]
    pub(super) fn push_claim(&mut self, position: Position<B>, cell: B, minimal: bool) -> Position<B> {
        const MOST_COMPARISONS: usize = 1 << 22;
        let (end, free) = (self.0.len(), position.free & !cell);
        let next = self.push_those(position, |set| set.meets(cell));
        let others = Position { start: self.0.len(), free };
        self.0.extend_from_within(position.start..end);
        self.retain(others, |set| !set.meets(cell));
        let (shrunk, rest) = self.0[end..].split_at_mut(others.start - end);
        if minimal && shrunk.len() * rest.len() <= MOST_COMPARISONS {
            let mut any = false;
            for need in shrunk.iter().map(|&set| set & free) {
                for set in rest.iter_mut() {
                    any |= need.is_within(*set);
                    *set = if need.is_within(*set) { B::zero() } else { *set };
                }
            }
            if any {
                self.retain(others, |set| !set.is_zero());
            }
        }
        Position { free, ..next }
    }

    /// The free cells of the sets that are connected to the first.
    #[inline(always)]
    pub(super) fn component(&self, position: Position<B>, live: B) -> B {
        let mut part = self.0[position.start] & position.free;
        loop {
            let grown = self.needs(position).fold(part, |part, need| if need.meets(part) { part | need } else { part });
            if grown == part || grown == live {
                return grown;
            }
            part = grown;
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell<B> {
    /// The potential of the sets through it.
    pub(super) weight: f64,
    /// The cells that lie in every one of those sets.
    pub(super) companions: B,
}

/// What the sets of a position say about each free cell in them.
pub(super) struct Survey<B>(pub(super) Box<[Cell<B>]>);

impl<B: Bits> Survey<B> {
    pub(super) fn new() -> Self {
        Survey(vec![Cell { weight: 0.0, companions: B::zero() }; B::WIDTH].into())
    }

    /// `weights` gives the potential of a set by its size, and `live` is the union of `needs`.
    #[inline(always)]
    pub(super) fn take(&mut self, needs: impl Iterator<Item = B>, live: B, weights: &[f64]) {
        let cells = &mut self.0[..B::WIDTH];
        cells[..live.extent()].fill(Cell { weight: 0.0, companions: B::max_value() });
        for need in needs {
            let weight = weights[need.size()];
            for index in need.indices() {
                let cell = &mut cells[index % B::WIDTH];
                *cell = Cell { weight: cell.weight + weight, companions: cell.companions & need };
            }
        }
    }

    /// The dominated cells, and the twins.
    ///
    /// A cell whose sets all hold another is no better a claim than that one, for either player. Twins dominate each
    /// other, and the first of them counts as undominated.
    #[inline(always)]
    pub(super) fn dominated(&self, live: B) -> (B, B) {
        let (mut dominated, mut twins) = (B::zero(), B::zero());
        for cell in live.indices() {
            for other in (self.0[cell].companions ^ B::single(cell)).indices() {
                let is_twin = self.0[other].companions.has(cell);
                if is_twin {
                    twins = twins | B::single(cell);
                }
                if other < cell || !is_twin {
                    dominated = dominated | B::single(cell);
                }
            }
        }
        (dominated, twins)
    }
}
