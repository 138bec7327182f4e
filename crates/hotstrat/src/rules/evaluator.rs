//! The value of a position, from its rules: memoised, and solved a strongly connected component at a time.

use hashbrown::HashMap;

use super::Ruleset;
use crate::budget::{Budget, deep};
use crate::error::Result;
use crate::game::{Game, Store};
use crate::loopy::{Region, Value};
use crate::player::{Both, Player};
use crate::store::{Engine, Id, List, Target};

/// Finds the values of a ruleset's positions, and remembers them from one call to the next.
pub struct Evaluator<R: Ruleset> {
    rules: R,
    store: Store,
    table: HashMap<R::Position, Slot>,
}

impl<R: Ruleset> Evaluator<R> {
    /// An evaluator whose values go to the current store.
    pub fn new(rules: R) -> Self {
        Self::in_store(rules, &Store::current())
    }

    /// An evaluator whose values go to `store`.
    pub fn in_store(rules: R, store: &Store) -> Self {
        Evaluator { rules, store: store.clone(), table: HashMap::new() }
    }

    /// The exact value of `position`. After a stop, the finished positions are kept for the next call.
    pub fn value(&mut self, position: R::Position, budget: &Budget) -> Result<Game> {
        self.store.compute(budget, |engine| Walk::new(engine, &self.rules, &mut self.table).run(&position))
    }

    /// How many positions have been solved, after splitting and symmetry.
    pub fn positions(&self) -> usize {
        self.table.len()
    }
}

impl Engine<'_> {
    /// The value of one position, with a table that is dropped afterwards.
    pub(crate) fn evaluate<R: Ruleset>(&mut self, rules: &R, position: &R::Position) -> Result<Value> {
        Walk::new(self, rules, &mut HashMap::new()).run(position)
    }
}

#[derive(Clone, Copy)]
enum Slot {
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
        Walk { engine, rules, table, open: Vec::new(), earliest: u32::MAX, waiting: Vec::new() }
    }

    fn run(mut self, position: &R::Position) -> Result<Value> {
        match self.reach(position)? {
            Reached::Solved(value) => Ok(value),
            Reached::Open(..) => unreachable!("the first position closes every component"),
        }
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
        if self.table.len() % REPORT_EVERY == REPORT_EVERY - 1 {
            self.engine.meter.budget().report("positions", self.table.len() as u64, None);
        }
        self.engine.meter.room_in(self.table, 1)?;
        let place = self.open.len() as u32;
        self.table.insert(position.clone(), Slot::Open(place));
        self.open.push((position.clone(), Vec::new()));
        let earlier = std::mem::replace(&mut self.earliest, u32::MAX);

        let mut stoppers: Both<List<Id>> = Both::default();
        let mut others = Vec::new();
        for player in Player::BOTH {
            let base = self.waiting.len();
            self.rules.options(&position, player, &mut self.waiting);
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
            let slot = Slot::Solved(self.engine.stopper_form(&stoppers)?.into());
            self.open.pop();
            self.table.insert(position, slot);
            return Ok(slot);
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
        for ((position, _), &value) in self.open.drain(first as usize..).zip(&values) {
            self.table.insert(position, Slot::Solved(value));
        }
        Ok(values[0])
    }
}
