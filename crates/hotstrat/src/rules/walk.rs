//! The value of a position, from its rules: memoised, and solved a strongly connected component at a time.

use std::hash::{BuildHasher, Hash};
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::Ruleset;
use crate::bits::mix;
use crate::budget::{Budget, Meter, deep, lock};
use crate::error::{Error, Result};
use crate::loopy::{Region, Value};
use crate::player::{Both, Player};
use crate::store::{Engine, Id, List, Target};
use crate::threads::on_threads;

/// The positions that one thread knows.
pub(super) type Memory<P> = HashMap<P, Slot>;

/// The positions that any of several threads has solved.
pub(super) struct Solved<P> {
    shards: [Mutex<HashMap<P, Value>>; 64],
    count: AtomicU64,
}

impl<P> Default for Solved<P> {
    fn default() -> Self {
        Solved { shards: std::array::from_fn(|_| Mutex::default()), count: AtomicU64::new(0) }
    }
}

impl<P: Hash + Eq> Solved<P> {
    fn shard(&self, position: &P) -> &Mutex<HashMap<P, Value>> {
        &self.shards[foldhash::quality::FixedState::default().hash_one(position) as usize % self.shards.len()]
    }

    fn insert(&self, position: P, value: Value, meter: &Meter) -> Result<()> {
        let mut shard = lock(self.shard(&position));
        meter.room_in(&shard, 1)?;
        if shard.insert(position, value).is_none() && shard.len().is_multiple_of(16) {
            self.count.fetch_add(16, Relaxed);
        }
        Ok(())
    }
}

impl Engine<'_> {
    /// The value of a position, on this thread.
    pub(super) fn evaluate<R: Ruleset>(
        &mut self,
        rules: &R,
        memory: &mut Memory<R::Position>,
        position: &R::Position,
    ) -> Result<Value> {
        Walk::new(self, rules, memory).run(position)
    }

    /// The same for a position that is its own key.
    #[inline]
    pub(super) fn evaluate_key<R: Ruleset>(
        &mut self,
        rules: &R,
        memory: &mut Memory<R::Position>,
        key: &R::Position,
    ) -> Result<Value> {
        if let Some(&Slot::Solved(value)) = memory.get(key) { Ok(value) } else { self.evaluate(rules, memory, key) }
    }

    /// The value of a position, on all threads if it is large.
    ///
    /// Every thread walks the whole game, each taking the options in an order of its own, so they seldom meet.
    pub(super) fn evaluate_together<R: Ruleset<Position: Send + Sync> + Sync>(
        &mut self,
        rules: &R,
        shared: Option<&Solved<R::Position>>,
        position: &R::Position,
    ) -> Result<Value> {
        const WORTH_THREADS: usize = 1 << 15;
        let (budget, mut memory, own) = (self.meter.budget().clone(), Memory::new(), Solved::default());
        let mut alone = Walk::new(self, rules, &mut memory);
        (alone.shared, alone.most) = (shared, if budget.threads() > 1 { WORTH_THREADS } else { usize::MAX });
        let result = alone.reach(position).map(Reached::closed);
        if alone.most > 0 {
            return result;
        }
        drop(alone);
        let (shared, team, table) = (shared.unwrap_or(&own), budget.child(), self.table);
        for (position, slot) in memory {
            if let Slot::Solved(value) = slot {
                shared.insert(position, value, &self.meter)?;
            }
        }
        let first = std::sync::OnceLock::new();
        on_threads(budget.threads(), |thread| {
            let (engine, memory) = (&mut table.engine(&team), &mut Memory::new());
            let mut walk = Walk::new(engine, rules, memory);
            (walk.shared, walk.thread, walk.reports_to) = (Some(shared), thread, budget.clone());
            let result = walk.run(position);
            first.get_or_init(|| result);
            team.cancel();
        });
        first.into_inner().expect("this thread ran")
    }
}

#[derive(Clone, Copy)]
pub(super) enum Slot {
    Solved(Value),
    /// Its place among the open positions.
    Open(u32),
}

#[derive(Clone, Copy)]
enum Reached {
    Solved(Value),
    /// An open position, and whether it stands for its negative.
    Open(u32, bool),
}

impl Reached {
    fn closed(self) -> Value {
        match self {
            Reached::Solved(value) => value,
            Reached::Open(..) => unreachable!("the first position closes every component"),
        }
    }
}

type Move = (Player, Reached);

/// A depth-first walk that finds components as Tarjan's algorithm does. A position is open until its component is solved.
struct Walk<'a, 's, R: Ruleset> {
    engine: &'a mut Engine<'s>,
    rules: &'a R,
    table: &'a mut HashMap<R::Position, Slot>,
    open: Vec<(R::Position, Vec<Move>)>,
    /// The earliest open position that the position being expanded is known to reach.
    earliest: u32,
    /// Options and parts that wait their turn, those of the deepest position last.
    waiting: Vec<R::Position>,
    /// With this, `table` is only a cache of it, apart from the open positions.
    shared: Option<&'a Solved<R::Position>>,
    thread: usize,
    /// How many more positions it may expand.
    most: usize,
    reports_to: Budget,
}

impl<R: Ruleset> Drop for Walk<'_, '_, R> {
    fn drop(&mut self) {
        for (position, _) in &self.open {
            self.table.remove(position);
        }
    }
}

impl<'a, 's, R: Ruleset> Walk<'a, 's, R> {
    fn new(engine: &'a mut Engine<'s>, rules: &'a R, table: &'a mut HashMap<R::Position, Slot>) -> Self {
        let (open, waiting, reports_to) = (Vec::new(), Vec::new(), engine.meter.budget().clone());
        Walk {
            engine,
            rules,
            table,
            open,
            earliest: u32::MAX,
            waiting,
            shared: None,
            thread: 0,
            most: usize::MAX,
            reports_to,
        }
    }

    fn run(mut self, position: &R::Position) -> Result<Value> {
        self.reach(position).map(Reached::closed)
    }

    /// The sum of a position's parts. If one of several is open, the position is taken whole instead.
    #[inline]
    fn reach(&mut self, position: &R::Position) -> Result<Reached> {
        self.engine.meter.tick()?;
        let base = self.waiting.len();
        self.rules.parts(position, &mut self.waiting);
        let is_whole = self.waiting.len() == base + 1;
        let mut sum = Value::ZERO;
        while let Some(part) = self.next_waiting(base) {
            match self.visit(part)? {
                reached if is_whole => return Ok(reached),
                Reached::Solved(value) => sum = self.engine.add_values(sum, value)?,
                Reached::Open(..) => {
                    self.waiting.truncate(base);
                    return self.visit(position.clone());
                }
            }
        }
        Ok(Reached::Solved(sum))
    }

    #[inline]
    fn next_waiting(&mut self, base: usize) -> Option<R::Position> {
        if self.waiting.len() > base { self.waiting.pop() } else { None }
    }

    #[inline]
    fn visit(&mut self, position: R::Position) -> Result<Reached> {
        let (key, negative) = self.rules.key(position).split();
        let slot = match self.table.get(&key) {
            Some(&slot) => slot,
            None => deep(|| self.expand(key))?,
        };
        Ok(match slot {
            Slot::Solved(value) if negative => Reached::Solved(self.engine.negate_value(value)?),
            Slot::Solved(value) => Reached::Solved(value),
            Slot::Open(place) => {
                self.earliest = self.earliest.min(place);
                Reached::Open(place, negative)
            }
        })
    }

    #[inline(never)]
    fn expand(&mut self, position: R::Position) -> Result<Slot> {
        const REPORT_EVERY: usize = 1 << 10;
        const MOST_CACHED: usize = 7 << 15;
        if let Some(shared) = self.shared {
            if self.table.len() >= MOST_CACHED + 2 * self.open.len() {
                self.table.clear();
                self.table
                    .extend(self.open.iter().zip(0..).map(|((open, _), place)| (open.clone(), Slot::Open(place))));
            }
            // Another thread's value for a position on a cycle with open ones serves as an exit from that cycle.
            if let Some(value) = lock(shared.shard(&position)).get(&position).copied() {
                self.table.insert(position, Slot::Solved(value));
                return Ok(Slot::Solved(value));
            }
        }
        self.most -= 1;
        if self.most == 0 {
            return Err(Error::too_large("this is work for several threads"));
        }
        if self.most.is_multiple_of(REPORT_EVERY) {
            let count = self.shared.map_or(self.table.len() as u64, |shared| shared.count.load(Relaxed));
            self.reports_to.report("positions", count, None);
        }
        self.engine.meter.room_in(self.table, 1)?;
        let place = self.open.len() as u32;
        self.table.insert(position.clone(), Slot::Open(place));
        self.open.push((position.clone(), Vec::new()));
        let earlier = std::mem::replace(&mut self.earliest, u32::MAX);

        let mut stoppers: Both<List<Id>> = Both::default();
        let mut others = Vec::new();
        for player in if self.thread.is_multiple_of(2) { Player::BOTH } else { [Player::Right, Player::Left] } {
            let base = self.waiting.len();
            self.rules.options(&position, player, &mut self.waiting);
            if let options @ [_, _, ..] = &mut self.waiting[base..]
                && self.thread > 0
            {
                options.rotate_left(mix(self.thread as u64, self.most as u64) as usize % options.len());
            }
            while let Some(option) = self.next_waiting(base) {
                match self.reach(&option)? {
                    Reached::Solved(value) if value.stopper().is_some() => stoppers[player].push(value.0[player]),
                    other => others.push((player, other)),
                }
            }
        }

        let earliest = self.earliest;
        if earliest == u32::MAX && others.is_empty() {
            self.earliest = earlier;
            let value = self.engine.stopper_form(&stoppers)?.into();
            self.open.pop();
            return self.record(position, value);
        }
        for player in Player::BOTH {
            others.extend(stoppers[player].iter().map(|&stopper| (player, Reached::Solved(stopper.into()))));
        }
        self.open[place as usize].1 = others;
        if earliest < place {
            self.earliest = earliest.min(earlier);
            return Ok(Slot::Open(place));
        }
        self.earliest = earlier;
        self.close(place).map(Slot::Solved)
    }

    /// Solves the open positions from `first` on, which reach no earlier one, and gives the value of the first.
    #[cold]
    fn close(&mut self, first: u32) -> Result<Value> {
        let starts = (first..self.open.len() as u32).map(|place| (place, false));
        let (region, _) = Region::explore(starts, |(place, negated), player, number| {
            let mover = if negated { !player } else { player };
            let moves = self.open[place as usize].1.iter().filter(|(owner, _)| *owner == mover);
            let targets = moves.map(|&(_, reached)| match reached {
                Reached::Open(place, negative) => Ok(number((place, negative != negated))),
                Reached::Solved(value) if negated => self.engine.negate_value(value).map(Target::Exit),
                Reached::Solved(value) => Ok(Target::Exit(value)),
            });
            targets.collect()
        })?;
        let values = self.engine.values(&region)?;
        for &value in values[..self.open.len() - first as usize].iter().rev() {
            let (position, _) = self.open.pop().expect("it is open");
            self.record(position, value)?;
        }
        Ok(values[0])
    }

    #[inline]
    fn record(&mut self, position: R::Position, value: Value) -> Result<Slot> {
        self.table.insert(position.clone(), Slot::Solved(value));
        self.shared
            .map_or(Ok(()), |shared| shared.insert(position, value, &self.engine.meter))
            .map(|()| Slot::Solved(value))
    }
}
