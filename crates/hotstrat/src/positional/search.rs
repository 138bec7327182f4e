//! The depth-first search, one cell at a time.
//!
//! Every answer comes with the cells that it depends on. Maker's *zone*: he wins on the sets inside it. Breaker's
//! *carrier*: he wins even if Maker is given every cell outside it. So whoever is refuted must next play in those cells.

use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;

use super::matching::Matcher;
use super::oracle::Shared;
use super::residual::{Position, Stack, Survey};
use super::table::{Entry, cost};
use super::{FOREVER, PositionalTechnique as Technique, Rate};
use crate::bits::Bits;
use crate::budget::{Meter, deep, lock};
use crate::error::Error;

/// Rounding errs by far less than this margin, so it can lose a cut-off but not invent one.
pub(super) const BELOW_ONE: f64 = 1.0 - 1e-9;

#[derive(Clone, Copy)]
pub(super) enum Verdict<B> {
    Won { zone: B },
    Held { carrier: B },
}

use Verdict::{Held, Won};

/// The search ended with no verdict: by its budget, or with no error because its effort or its use ran out.
pub(super) struct Halt(pub(super) Option<Error>);

pub(super) type Searched<T> = Result<T, Halt>;

/// A point in a turn.
#[derive(Clone, Copy)]
pub(super) struct Turn<B> {
    pub(super) stones: usize,
    /// Maker's turns from now on, his present one among them.
    pub(super) turns: usize,
    /// Cells with which every way to finish this turn is known to fail.
    pub(super) failed: B,
}

/// One thread's search.
pub(super) struct Search<'a, B> {
    pub(super) shared: &'a Shared<B>,
    pub(super) stack: Stack<B>,
    pub(super) survey: Survey<B>,
    pub(super) matcher: Matcher<B>,
    pub(super) meter: Meter,
    pub(super) steps: u64,
    pub(super) effort: u64,
    /// Whether other threads are at work on the same question.
    pub(super) is_sharing: bool,
    /// Cells that wait to be tried, with their weights, those of the deepest position last.
    pub(super) candidates: Vec<(f32, u16)>,
    /// What the turns that Breaker is in the middle of must meet.
    zones: Vec<B>,
    scratch: Vec<B>,
    depth: usize,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn maker_moves<B: Bits>(
    search: &mut Search<'_, B>,
    position: Position<B>,
    turn: Turn<B>,
) -> Searched<Verdict<B>> {
    search.reduce_and_attack(position, turn)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn breaker_holds<B: Bits>(
    search: &mut Search<'_, B>,
    position: Position<B>,
    turn: Turn<B>,
    claimed: B,
    zones: usize,
) -> Searched<Option<B>> {
    search.defend(position, turn, claimed, zones)
}

impl<'a, B: Bits> Search<'a, B> {
    pub(super) fn new(shared: &'a Shared<B>, meter: Meter, effort: u64, is_sharing: bool) -> Self {
        let (stack, survey, matcher) = (Stack(Vec::new()), Survey::new(), Matcher::new(shared.rate.b));
        let (candidates, zones, scratch) = (Vec::new(), Vec::new(), Vec::new());
        Search {
            shared,
            stack,
            survey,
            matcher,
            meter,
            steps: 0,
            effort,
            is_sharing,
            candidates,
            zones,
            scratch,
            depth: 0,
        }
    }

    #[inline(always)]
    pub(super) fn uses(&self, technique: Technique) -> bool {
        self.shared.techniques.uses(technique)
    }

    #[inline(always)]
    pub(super) fn step(&mut self) -> Searched<()> {
        self.steps += 1;
        if self.steps > self.effort || (self.is_sharing && self.shared.is_answered.load(Relaxed)) {
            return Err(Halt(None));
        }
        self.meter.tick().map_err(|error| Halt(Some(error)))
    }

    /// The union of the sets, and their potential.
    #[inline(always)]
    pub(super) fn sum_up(&self, position: Position<B>) -> (B, f64) {
        let weights = &self.shared.weights[..=B::WIDTH];
        let add = |(all, sum): (B, f64), &set: &B| (all | set, sum + weights[(set & position.free).size()]);
        self.stack.sets(position).iter().fold((B::zero(), 0.0), add)
    }

    /// The least symmetric key, and the way to it. A large group pays only in large positions, or near the start.
    #[inline(always)]
    pub(super) fn key(&mut self, key: [B; 2], sets: usize) -> ([B; 2], usize) {
        let count = self.shared.symmetries.len();
        let pays = count > 1 && (count <= 8 || count <= 8 * sets || self.depth <= 3);
        if pays { self.shared.symmetries.least(key, &mut self.scratch) } else { (key, 0) }
    }

    /// Lists `cells` as candidates, by the last survey, and says where the list starts.
    #[inline(always)]
    pub(super) fn list(&mut self, cells: B) -> usize {
        let (start, scale) = (self.candidates.len(), f64::from(u8::from(self.uses(Technique::Ordering))));
        self.candidates.extend(cells.indices().map(|cell| ((self.survey.0[cell].weight * scale) as f32, cell as u16)));
        start
    }

    /// The heaviest of the listed candidates among `cells`.
    #[inline(always)]
    pub(super) fn best(&self, list: usize, cells: B) -> Option<B> {
        let mut best = (-1.0, 0);
        for &(weight, cell) in &self.candidates[list..] {
            if (weight > best.0) & cells.has(cell.into()) {
                best = (weight, cell);
            }
        }
        (best.0 >= 0.0).then(|| B::single(best.1.into()))
    }

    /// At 1:b, a cell whose claim leaves more sets one short than Breaker can block, with just enough of those.
    #[inline(always)]
    fn fork(&mut self, position: Position<B>) -> Option<B> {
        self.scratch.clear();
        self.scratch.extend(self.stack.needs(position).filter(|need| need.size() == 2));
        let (_, twice) =
            self.scratch.iter().fold((B::zero(), B::zero()), |(once, twice), &need| (once | need, twice | once & need));
        twice.singles().find_map(|cell| {
            let mut star = cell;
            self.scratch.iter().filter(|need| need.meets(cell)).find_map(|&need| {
                star = star | need;
                (star.size() > self.shared.rate.b + 1).then_some(star)
            })
        })
    }

    /// Settles a position with Maker to move if that takes no search, and otherwise makes it smaller and searches it.
    #[inline(always)]
    fn reduce_and_attack(&mut self, position: Position<B>, turn: Turn<B>) -> Searched<Verdict<B>> {
        self.step()?;
        let (a, Turn { stones, turns, .. }) = (self.shared.rate.a, turn);
        if let Some(zone) = self.stack.needs(position).find(|need| need.size() <= stones) {
            return Ok(Won { zone });
        }
        let mut kept = B::zero();
        if a == 1 && turns > 1 && self.uses(Technique::Threats) {
            match self.fork(position) {
                Some(zone) => return Ok(Won { zone }),
                None if turns == 2 => return Ok(Held { carrier: kept }),
                None => {}
            }
        }
        if turns != FOREVER {
            self.stack.retain(position, |set| (set & position.free).size() <= stones + (turns - 1) * a);
        }
        loop {
            let (all, potential) = self.sum_up(position);
            let live = all & position.free;
            if live.is_zero()
                || (self.uses(Technique::Potential) && potential < BELOW_ONE * self.shared.weights[stones])
            {
                return Ok(Held { carrier: kept | live });
            }
            self.survey.take(self.stack.needs(position), live, &self.shared.weights);
            let (dominated, twins) = self.survey.dominated(live);
            // Breaker answers either twin with the other, which costs him no time.
            if a == 1 && self.uses(Technique::Twins) && !twins.is_zero() {
                self.stack.retain(position, |set| !set.meets(twins));
                kept = kept | twins;
                continue;
            }
            if a == 1
                && self.uses(Technique::Pairings)
                && let Some(pairs) = self.matcher.pairing(self.stack.needs(position), live)
            {
                return Ok(Held { carrier: kept | B::union(pairs.iter().copied()) });
            }
            let part =
                if a == 1 && self.uses(Technique::Components) { self.stack.component(position, live) } else { live };
            let verdict = match part == live {
                true => self.look_up_or_attack(position, turn, [live, all ^ live], potential, dominated)?,
                false => self.attack_apart(position, turn, part, live)?,
            };
            return Ok(if let Held { carrier } = verdict { Held { carrier: carrier | kept } } else { verdict });
        }
    }

    /// At 1:b Breaker answers in the part where Maker played, so Maker must win in one of them.
    fn attack_apart(&mut self, position: Position<B>, turn: Turn<B>, part: B, live: B) -> Searched<Verdict<B>> {
        let smaller = if 2 * part.size() <= live.size() { part } else { live ^ part };
        let mut carriers = B::zero();
        for part in [smaller, live ^ smaller] {
            let next = self.stack.push_those(position, |set| set.meets(part));
            let verdict = deep(|| maker_moves(self, next, turn))?;
            self.stack.pop(next);
            let Held { carrier } = verdict else { return Ok(verdict) };
            carriers = carriers | carrier;
        }
        Ok(Held { carrier: carriers })
    }

    #[inline(always)]
    fn look_up_or_attack(
        &mut self,
        position: Position<B>,
        turn: Turn<B>,
        cells: [B; 2],
        potential: f64,
        dominated: B,
    ) -> Searched<Verdict<B>> {
        let (shared, live, steps) = (self.shared, cells[0], self.steps);
        let (key, way) = self.key(cells, self.stack.sets(position).len());
        if let Some(entry) = shared.table.get(key, turn.stones, turn.turns) {
            let cells = shared.symmetries.undo(way, entry.cells);
            return Ok(if entry.maker_wins { Won { zone: cells } } else { Held { carrier: cells } });
        }
        self.depth += 1;
        let verdict = self.attack(position, turn, cells, potential, dominated)?;
        self.depth -= 1;
        if self.uses(Technique::Table) {
            let (Won { zone: cells } | Held { carrier: cells }) = verdict;
            let maker_wins = matches!(verdict, Won { .. });
            let (cells, cost) = (shared.symmetries.apply(way, cells & live), cost(self.steps - steps));
            let entry = Entry { key, stones: turn.stones as u16, maker_wins, turns: turn.turns as u16, cells, cost };
            shared.table.insert(entry, self.meter.budget());
        }
        Ok(verdict)
    }

    /// Tries Maker's cells. The survey is of this position.
    #[inline(always)]
    fn attack(
        &mut self,
        position: Position<B>,
        mut turn: Turn<B>,
        cells: [B; 2],
        potential: f64,
        dominated: B,
    ) -> Searched<Verdict<B>> {
        const SHARED_DEPTH: usize = 7;
        let (weights, live) = (&self.shared.weights, cells[0]);
        let (mut open, mut carriers) = (live & !turn.failed, B::zero());
        // A set that is too long for the turns that are left would not be so if Maker were given cells.
        let prunes = turn.turns == FOREVER && self.uses(Technique::Carriers);
        if self.uses(Technique::Potential) {
            let (gain, bound) = (1.0 / weights[1] - 1.0, BELOW_ONE * weights[turn.stones - 1]);
            open = open & B::of(open.indices().filter(|&cell| potential + gain * self.survey.0[cell].weight >= bound));
        }
        if open != live {
            carriers = live;
        }
        if self.uses(Technique::Domination) {
            // A dominated cell is refuted through its companion, so that one must stay free.
            carriers =
                carriers | B::union(dominated.indices().map(|cell| self.survey.0[cell].companions ^ B::single(cell)));
            open = open & !dominated;
        }
        // A threat whose block is in no other set gains Maker a cell for nothing.
        if self.shared.rate == Rate::FAIR && turn.turns == FOREVER && self.uses(Technique::Exchanges) {
            let is_block = |cell: usize| self.survey.0[cell].companions.size() == 2;
            let mut exchanges =
                dominated.indices().filter(|&cell| is_block(cell)).map(|cell| (cell, self.survey.0[cell].companions));
            if let Some((block, pair)) =
                exchanges.find(|&(_, pair)| self.stack.needs(position).any(|need| need == pair))
            {
                (open, carriers) = (pair ^ B::single(block), pair);
            }
        }
        let list = self.list(open);
        if turn.turns == FOREVER && self.uses(Technique::Probes) && potential > self.shared.probe.0 {
            let next = self.stack.push_those(position, |_| true);
            let verdict = maker_moves(self, next, Turn { turns: self.shared.probe.1, ..turn })?;
            self.stack.pop(next);
            if let Won { .. } = verdict {
                self.candidates.truncate(list);
                return Ok(verdict);
            }
        }
        let (shares, mut busy) = (self.is_sharing && self.depth <= SHARED_DEPTH, B::zero());
        while let Some(cell) = self.best(list, open & !busy).or_else(|| self.best(list, open)) {
            // A cell that another thread is trying is left for last, by when the table may have its answer.
            let is_mine = shares && !cell.meets(busy) && lock(&self.shared.busy).insert((cells, cell));
            if shares && !is_mine && !cell.meets(busy) {
                busy = busy | cell;
                continue;
            }
            let next = self.stack.push_claim(position, cell, self.uses(Technique::Supersets));
            let verdict = deep(|| match turn.stones {
                1 => self.breaker_moves(next, self.shared.rate.b, turn.turns - usize::from(turn.turns != FOREVER)),
                _ => maker_moves(self, next, Turn { stones: turn.stones - 1, ..turn }),
            })?;
            self.stack.pop(next);
            if is_mine {
                lock(&self.shared.busy).remove(&(cells, cell));
            }
            let (Won { zone: carrier } | Held { carrier }) = verdict;
            if let Won { zone } = verdict {
                self.candidates.truncate(list);
                return Ok(Won { zone: zone | cell });
            }
            let refuted = if prunes { cell | live & !carrier } else { cell };
            (open, carriers, turn.failed) = (open & !refuted, carriers | carrier, turn.failed | refuted);
        }
        self.candidates.truncate(list);
        Ok(Held { carrier: carriers })
    }

    /// Breaker claims `stones` cells, and then Maker has `turns` more turns.
    #[inline(always)]
    pub(super) fn breaker_moves(&mut self, position: Position<B>, stones: usize, turns: usize) -> Searched<Verdict<B>> {
        let (Rate { a, b }, first) = (self.shared.rate, self.zones.len());
        if turns != FOREVER {
            self.stack.retain(position, |set| (set & position.free).size() <= turns * a);
        }
        let (all, potential) = self.sum_up(position);
        if all.is_zero() || (self.uses(Technique::Potential) && stones == b && potential < BELOW_ONE) {
            return Ok(Held { carrier: all & position.free });
        }
        if self.uses(Technique::Threats) {
            self.zones.extend(self.stack.needs(position).filter(|need| need.size() <= a));
        }
        let held = breaker_holds(self, position, Turn { stones, turns, failed: B::zero() }, B::zero(), first)?;
        let zone = B::union(self.zones.drain(first..));
        Ok(match held {
            Some(carrier) => Held { carrier },
            None => Won { zone: if self.uses(Technique::Zones) { zone } else { all & position.free } },
        })
    }

    /// The carrier of a way to finish Breaker's turn that holds. It must meet each zone from `first` on.
    #[inline(always)]
    fn defend(&mut self, position: Position<B>, mut turn: Turn<B>, claimed: B, first: usize) -> Searched<Option<B>> {
        self.step()?;
        let (live, mut list) = (B::union(self.stack.needs(position)), None);
        if live.is_zero() {
            return Ok(Some(claimed));
        }
        let mut worthy = live;
        let held = loop {
            let (mut narrowest, mut common, mut packed, mut apart) = (live, live, B::zero(), 0);
            for zone in self.zones[first..].iter().filter(|zone| !zone.meets(claimed)).map(|&zone| zone & !turn.failed)
            {
                if !zone.meets(packed) {
                    (packed, apart) = (packed | zone, apart + 1);
                }
                (common, narrowest) = (common & zone, if zone.size() < narrowest.size() { zone } else { narrowest });
            }
            let choices = if turn.stones == 1 { common } else { narrowest } & worthy & !turn.failed;
            if apart > turn.stones || choices.is_zero() {
                break None;
            }
            if list.is_none() && choices.size() > 1 {
                self.survey.take(self.stack.needs(position), live, &self.shared.weights);
                if self.uses(Technique::Domination) {
                    worthy = live ^ self.survey.dominated(live).0;
                }
                list = Some(self.list(worthy));
            }
            let Some(cell) = list.map_or(Some(choices), |list| self.best(list, choices)) else { break None };
            let next = self.stack.push_those(position, |set| !set.meets(cell));
            let held = if turn.stones > 1 {
                deep(|| breaker_holds(self, next, Turn { stones: turn.stones - 1, ..turn }, claimed | cell, first))?
            } else {
                match maker_moves(self, next, Turn { stones: self.shared.rate.a, failed: B::zero(), ..turn })? {
                    Held { carrier } => Some(carrier | claimed | cell),
                    Won { zone } => {
                        self.zones.extend(self.uses(Technique::Zones).then_some(zone));
                        None
                    }
                }
            };
            self.stack.pop(next);
            if held.is_some() {
                break held;
            }
            turn.failed = turn.failed | cell;
        };
        self.candidates.truncate(list.unwrap_or(usize::MAX));
        Ok(held)
    }
}
