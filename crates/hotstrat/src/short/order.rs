//! The partial order.

use crate::budget::deep;
use crate::error::Result;
use crate::player::Player::{Left, Right};
use crate::store::{Cuts, Engine, Id, Kind};

impl Engine<'_> {
    /// Whether `g <= h`. One of them may be a stopper: play against a short game cannot be drawn.
    #[inline]
    pub(crate) fn le(&mut self, g: Id, h: Id) -> Result<bool> {
        match self.known_le(g, h) {
            Some(answer) => Ok(answer),
            None => {
                self.caches.order.begin_question();
                self.find_le(g, h)
            }
        }
    }

    /// Whether `g <= h`, if that needs no work.
    #[inline(always)]
    pub(crate) fn known_le(&self, g: Id, h: Id) -> Option<bool> {
        if g == h {
            return Some(true);
        }
        Cuts::decide_le(self.node(g).cuts(), self.node(h).cuts()).or_else(|| self.caches.order.get(g, h))
    }

    #[inline(always)]
    fn le_step(&mut self, g: Id, h: Id) -> Result<bool> {
        self.known_le(g, h).map_or_else(|| self.find_le(g, h), Ok)
    }

    fn find_le(&mut self, g: Id, h: Id) -> Result<bool> {
        self.meter.tick()?;
        let answer = match (self.table.as_leaf(g), self.table.as_leaf(h)) {
            (Some(g), Some(h)) => g.le(h),
            (None, None) => deep(|| self.le_by_options(g, h))?,
            (Some(_), None) => deep(|| self.le_by_options(self.nearest_remote_star(g, h)?, h))?,
            (None, Some(_)) => deep(|| self.le_by_options(g, self.nearest_remote_star(h, g)?))?,
        };
        self.caches.order.insert(g, h, answer, self.meter.budget())?;
        Ok(answer)
    }

    /// `g <= h` unless Left can move in `g` to something at least `h`, or Right in `h` to something at most `g`.
    /// At most one of them is a number, and by number avoidance no move in that one is needed.
    #[inline]
    fn le_by_options(&mut self, g: Id, h: Id) -> Result<bool> {
        if self.kind(g) != Kind::Number {
            for gl in self.table.options(g, Left)? {
                if self.le_step(h, gl)? {
                    return Ok(false);
                }
            }
        }
        if self.kind(h) != Kind::Number {
            for hr in self.table.options(h, Right)? {
                if self.le_step(hr, g)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// `leaf` with a huge nimber made smaller, but still remote from `other`.
    ///
    /// The outcome of X + *n is the same for every n past the birthday of X. Here X is the rest of the leaf less `other`.
    #[inline]
    fn nearest_remote_star(&self, leaf: Id, other: Id) -> Result<Id> {
        const SMALL: u64 = 16;
        match self.as_leaf(leaf) {
            Some(value) if value.nimber > SMALL && self.kind(other).is_short() => {
                let heights = [self.leaf(value.with(value.ups, 0))?, other].map(|part| self.node(part).height());
                match heights[0].checked_add(heights[1]).and_then(|birthday| birthday.checked_add(1)) {
                    Some(remote) => self.leaf(value.with(value.ups, value.nimber.min(remote.into()))),
                    None => Ok(leaf),
                }
            }
            _ => Ok(leaf),
        }
    }
}
