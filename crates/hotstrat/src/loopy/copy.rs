//! Operations that keep a value's shape: negating it, adding a number, and bringing it from another store.

use hashbrown::HashMap;

use super::Region;
use crate::budget::deep;
use crate::error::Result;
use crate::player::{Both, Player};
use crate::store::{Engine, Id, Kind, Table, Target};

impl Engine<'_> {
    /// Rebuilds the loopy part of `g`, a node of `source`, over the images of its short subpositions.
    /// The change must keep canonical forms canonical. `side` is the side that the result stands for.
    fn rebuild(
        &mut self,
        source: &Table,
        g: Id,
        (side, swap): (Player, bool),
        image: &mut dyn FnMut(&mut Self, Id) -> Result<Id>,
    ) -> Result<Id> {
        let unresolved = source.kind(g) == Kind::Unresolved;
        let inside = |option: Id| {
            if unresolved { source.kind(option) == Kind::Unresolved } else { !source.kind(option).is_short() }
        };
        if !inside(g) {
            return image(self, g);
        }
        let (region, _) = Region::explore([g], |position, player, number| {
            self.meter.tick()?;
            let options = source.sorted_options(position, if swap { !player } else { player })?;
            let target = |option| match inside(option) {
                true => Ok(number(option)),
                false => self.rebuild(source, option, (side, swap), image).map(Target::Exit),
            };
            options.into_iter().map(target).collect()
        })?;
        Ok(if unresolved { self.sides(&region, side)? } else { self.store_simplified(&region)? }[0])
    }

    /// The negative of a side, which is a side for the other player.
    pub(crate) fn negate_side(&mut self, g: Id, side: Player) -> Result<Id> {
        let is_canonical = self.kind(g) != Kind::Unresolved;
        if is_canonical && let Some(negative) = self.node(g).link() {
            return Ok(negative);
        }
        let negative = self.rebuild(self.table, g, (!side, true), &mut |engine, short| engine.negate(short))?;
        if is_canonical {
            self.link_negatives(g, negative);
        }
        Ok(negative)
    }

    pub(crate) fn negate_stopper(&mut self, g: Id) -> Result<Id> {
        self.negate_side(g, Player::Left)
    }

    /// `g + x` for a stopper and a number. Number translation holds for stoppers, so no move in `x` is needed.
    pub(crate) fn translate(&mut self, g: Id, x: Id) -> Result<Id> {
        self.rebuild(self.table, g, (Player::Left, false), &mut |engine, short| engine.add(short, x))
    }

    /// The side `g` of another store, in this one.
    pub(crate) fn import_side(&mut self, source: &Table, g: Id, side: Player) -> Result<Id> {
        let mut known = HashMap::new();
        self.rebuild(source, g, (side, false), &mut |engine, short| engine.import_short(source, short, &mut known))
    }

    fn import_short(&mut self, source: &Table, g: Id, known: &mut HashMap<Id, Id>) -> Result<Id> {
        if let Some(leaf) = source.as_leaf(g) {
            return self.leaf(leaf.clone());
        }
        if let Some(&id) = known.get(&g) {
            return Ok(id);
        }
        self.meter.tick()?;
        let mut options = Both::try_from_fn(|player| {
            source
                .options(g, player)?
                .map(|option| deep(|| self.import_short(source, option, known)))
                .collect::<Result<_>>()
        })?;
        let id = self.canonical(&mut options)?;
        known.insert(g, id);
        Ok(id)
    }
}
