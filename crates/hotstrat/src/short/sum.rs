//! Sums and negatives of short games.

use crate::budget::deep;
use crate::error::{Error, Result};
use crate::player::{Both, Player};
use crate::store::{Engine, Id, Kind, List, ZERO};

/// The most ups that are added to another kind of game, which takes a step for each.
const MOST_EXPANDED_UPS: u64 = 1 << 20;

impl Engine<'_> {
    /// `g + h`, for short games.
    #[inline]
    pub(crate) fn add(&mut self, g: Id, h: Id) -> Result<Id> {
        self.caches.sums.begin_question();
        self.add_step(g, h)
    }

    #[inline]
    fn add_step(&mut self, g: Id, h: Id) -> Result<Id> {
        let (g, h) = (g.min(h), g.max(h));
        if g == ZERO {
            return Ok(h);
        }
        self.caches.sums.get(g, h).map_or_else(|| self.find_sum(g, h), Ok)
    }

    fn find_sum(&mut self, g: Id, h: Id) -> Result<Id> {
        self.meter.tick()?;
        let sum = match (self.as_leaf(g), self.as_leaf(h)) {
            (Some(g), Some(h)) => self.leaf(g.plus(h)?)?,
            _ if self.node(g).link() == Some(h) => ZERO,
            _ => deep(|| self.sum_by_options(g, h))?,
        };
        self.caches.sums.insert(g, h, sum, self.meter.budget())?;
        Ok(sum)
    }

    fn sum_by_options(&mut self, g: Id, h: Id) -> Result<Id> {
        let mut options: Both<List> = Both::default();
        let mut translation = false;
        for (moved, other) in [(g, h), (h, g)] {
            // Number translation: adding a number to the options of a canonical form leaves it canonical.
            if self.kind(moved) == Kind::Number {
                translation = true;
                continue;
            }
            self.refuse_many_ups(moved)?;
            for player in Player::BOTH {
                for option in self.table.options(moved, player)? {
                    options[player].push(self.add_step(option, other)?);
                }
            }
        }
        if translation { self.canonical(&mut options) } else { self.short_form(&options) }
    }

    pub(crate) fn refuse_many_ups(&self, summand: Id) -> Result<()> {
        match self.as_leaf(summand) {
            Some(leaf) if leaf.ups.unsigned_abs() > MOST_EXPANDED_UPS => Err(Error::too_large(format!(
                "at most {MOST_EXPANDED_UPS} ups can be added to a game that is not a number, ups and a nimber"
            ))),
            _ => Ok(()),
        }
    }

    /// `-g`, for a short game.
    #[inline]
    pub(crate) fn negate(&mut self, g: Id) -> Result<Id> {
        self.node(g).link().map_or_else(|| deep(|| self.find_negative(g)), Ok)
    }

    fn find_negative(&mut self, g: Id) -> Result<Id> {
        self.meter.tick()?;
        let table = self.table;
        let negative = match table.as_leaf(g) {
            Some(leaf) => table.leaf(leaf.negative())?,
            None => table.canonical(&mut Both::try_from_fn(|player| {
                table.options(g, !player)?.map(|option| self.negate(option)).collect::<Result<_>>()
            })?)?,
        };
        table.link_negatives(g, negative);
        Ok(negative)
    }
}
