//! One thread's workbench on a store.

use std::ops::Deref;

use hashbrown::HashMap;

use super::cache::PairCache;
use super::{Id, Table};
use crate::budget::{Budget, Meter, lock};
use crate::error::Result;
use crate::player::{Both, Player};

/// What a thread remembers of its work. Keeping this private to the thread keeps atomics out of the hot loops.
#[derive(Default)]
pub(crate) struct Caches {
    pub(crate) order: PairCache<u64, { 1 << 16 }>,
    pub(crate) sums: PairCache<[u32; 3], { 1 << 20 }>,
    pub(crate) loopy_sums: HashMap<(Id, Id, Player), Id>,
    /// `on` and `off`.
    pub(crate) best: Both<Option<Id>>,
}

/// A store, a budget and caches. The mathematics is in the methods that `short` and `loopy` give this type.
pub(crate) struct Engine<'s> {
    pub(crate) table: &'s Table,
    pub(crate) meter: Meter,
    pub(crate) caches: Caches,
}

impl Table {
    /// An engine with the caches that an earlier one left, if there are any to spare.
    pub(crate) fn engine(&self, budget: &Budget) -> Engine<'_> {
        Engine { table: self, meter: budget.meter(), caches: lock(&self.spare_caches).pop().unwrap_or_default() }
    }
}

impl Engine<'_> {
    /// The result of `work`, unless it takes more than `steps`. Unlike a time limit, this is the same on every machine.
    pub(crate) fn within_steps<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.meter.allow(Some(steps));
        let result = work(self);
        match (self.meter.allow(None), result) {
            (true, Err(error)) if !error.is_stop() => Ok(None),
            (_, result) => result.map(Some),
        }
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        let Caches { order, sums, loopy_sums, best } = &mut self.caches;
        let caches =
            Caches { order: order.take(), sums: sums.take(), loopy_sums: std::mem::take(loopy_sums), best: *best };
        lock(&self.table.spare_caches).push(caches);
    }
}

impl<'s> Deref for Engine<'s> {
    type Target = &'s Table;

    #[inline]
    fn deref(&self) -> &&'s Table {
        &self.table
    }
}
