//! The value of any finite game: its two sides.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::Region;
use super::difference::Endless;
use crate::bits::mix;
use crate::error::{Error, Result};
use crate::number::Dyadic;
use crate::player::Player::{self, Left, Right};
use crate::player::{Both, Outcome};
use crate::store::{Engine, Id, Kind, Leaf, List, Table, Target, ZERO};

/// For each player, the value when that player wins endless play: the onside, then the offside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Value(pub(crate) Both<Id>);

impl From<Id> for Value {
    /// The value of a stopper, which is both of its own sides.
    #[inline]
    fn from(stopper: Id) -> Value {
        Value(Both([stopper; 2]))
    }
}

impl Value {
    pub(crate) const ZERO: Value = Value(Both([ZERO; 2]));

    /// The stopper that this is, if it is one. An unresolved node serves one side only, so equal ids are a stopper.
    #[inline]
    pub(crate) fn stopper(self) -> Option<Id> {
        (self.0[Left] == self.0[Right]).then_some(self.0[Left])
    }
}

impl Table {
    #[inline]
    pub(crate) fn short(&self, g: Value) -> Option<Id> {
        g.stopper().filter(|&id| self.kind(id).is_short())
    }

    pub(crate) fn is_resolved(&self, g: Value) -> bool {
        g.0.0.iter().all(|&side| self.kind(side) != Kind::Unresolved)
    }

    /// One side of `g` as a game of its own. An unresolved side has no such form, and is refused.
    pub(crate) fn side_as_stopper(&self, side: Id) -> Result<Value> {
        if self.kind(side) == Kind::Unresolved {
            return Err(Error::invalid("no stopper was found for this side").with_help(
                "the whole value still compares and adds; `G & off` keeps its onside alone, and `on & G` its offside",
            ));
        }
        Ok(side.into())
    }
}

impl Engine<'_> {
    /// The value of the game with these options.
    pub(crate) fn form(&mut self, options: &Both<List<Value>>) -> Result<Value> {
        if options.0.iter().flatten().all(|option| option.stopper().is_some()) {
            return self
                .stopper_form(&Both::from_fn(|p| options[p].iter().map(|option| option.0[Left]).collect()))
                .map(Value::from);
        }
        Ok(self.values(&Region(vec![Both::from_fn(|p| options[p].iter().copied().map(Target::Exit).collect())]))?[0])
    }

    /// The value of each position of a graph.
    pub(crate) fn values(&mut self, region: &Region<Value>) -> Result<Vec<Value>> {
        region.by_components(|component| {
            let mut sides = |side: Player| self.sides_of_component(&component.map_exits(|exit| exit.0[side]), side);
            let onsides = sides(Left)?;
            let is_stopper = component.exits().all(|exit| exit.stopper().is_some())
                && (component.is_trivial() || !component.has_alternating_cycle());
            let offsides = if is_stopper { onsides.clone() } else { sides(Right)? };
            Ok(onsides.into_iter().zip(offsides).map(|(on, off)| Value(Both([on, off]))).collect())
        })
    }

    /// `g & h`: the onside of `g` with the offside of `h`.
    pub(crate) fn with_sides(&mut self, g: Value, h: Value) -> Result<Value> {
        if !self.side_le(h.0[Right], g.0[Left], Endless::Survives)? {
            return Err(
                Error::invalid("the offside is not at most the onside").with_help("in `S & T`, T <= S must hold")
            );
        }
        Ok(Value(Both([g.0[Left], h.0[Right]])))
    }

    pub(crate) fn value_le(&mut self, g: Value, h: Value) -> Result<bool> {
        Ok(self.side_le(g.0[Left], h.0[Left], Endless::Side(Left))?
            && self.side_le(g.0[Right], h.0[Right], Endless::Side(Right))?)
    }

    pub(crate) fn value_eq(&mut self, g: Value, h: Value) -> Result<bool> {
        if g == h || (self.is_resolved(g) && self.is_resolved(h)) {
            return Ok(g == h);
        }
        Ok(self.value_le(g, h)? && self.value_le(h, g)?)
    }

    /// A player wins outright what that player wins even when endless play goes to the opponent.
    pub(crate) fn outcome(&mut self, g: Value) -> Result<Outcome> {
        let winners = Both::try_from_fn(|first| -> Result<_> {
            let mut winner_in = |side: Player| -> Result<Player> {
                let (lesser, greater) = if first == Left { (g.0[side], ZERO) } else { (ZERO, g.0[side]) };
                Ok(if self.side_le(lesser, greater, Endless::Side(side))? { !first } else { first })
            };
            let (onside, offside) = (winner_in(Left)?, winner_in(Right)?);
            Ok((onside == offside).then_some(onside))
        })?;
        Ok(Outcome::new(winners))
    }

    #[inline(always)]
    pub(crate) fn add_values(&mut self, g: Value, h: Value) -> Result<Value> {
        if g == Value::ZERO {
            return Ok(h);
        }
        if let (Some(g), Some(h)) = (self.short(g), self.short(h)) {
            return self.add(g, h).map(Value::from);
        }
        self.add_loopy(g, h)
    }

    #[inline(never)]
    fn add_loopy(&mut self, g: Value, h: Value) -> Result<Value> {
        Both::try_from_fn(|side| self.add_sides(g.0[side], h.0[side], side)).map(Value)
    }

    #[inline]
    pub(crate) fn negate_value(&mut self, g: Value) -> Result<Value> {
        match self.short(g) {
            Some(g) => self.negate(g).map(Value::from),
            None => Both::try_from_fn(|side| self.negate_side(g.0[!side], !side)).map(Value),
        }
    }

    /// The sum of `count` copies of `g`, or of `-count` copies of `-g`.
    pub(crate) fn multiple(&mut self, g: Value, count: &IBig) -> Result<Value> {
        if let Some(leaf) = g.stopper().and_then(|g| self.as_leaf(g)) {
            return self.leaf(leaf.times(count)?).map(Value::from);
        }
        let g = if count < &IBig::ZERO { self.negate_value(g)? } else { g };
        let (count, mut sum) = (count.unsigned_abs(), Value::ZERO);
        for bit in (0..count.bit_len()).rev() {
            self.meter.tick()?;
            sum = self.add_values(sum, sum)?;
            if count.bit(bit) {
                sum = self.add_values(sum, g)?;
            }
        }
        Ok(sum)
    }

    pub(crate) fn import(&mut self, source: &Table, g: Value) -> Result<Value> {
        match g.stopper() {
            Some(stopper) => self.import_side(source, stopper, Left).map(Value::from),
            None => Both::try_from_fn(|side| self.import_side(source, g.0[side], side)).map(Value),
        }
    }

    /// The upsum for Left, and the downsum for Right.
    pub(crate) fn side_of_sum(&mut self, g: Value, h: Value, side: Player) -> Result<Value> {
        let sum = self.add_sides(g.0[side], h.0[side], side)?;
        self.side_as_stopper(sum)
    }

    /// A hash that equal sides share. A loopy side may be a stopper in one place and unresolved in another, so it is
    /// hashed by how it compares with some short games.
    pub(crate) fn hash_of_side(&mut self, g: Id, side: Player) -> Result<u64> {
        if self.kind(g).is_short() {
            return Ok(self.node(g).hash());
        }
        let mut hash = 0;
        for halves in -6..=6 {
            for (ups, nimber) in [(0, 0), (0, 1), (0, 2), (2, 0), (-2, 0)] {
                let test = self.leaf(Leaf { number: Dyadic::new(halves, 1), ups, nimber })?;
                for (lesser, greater) in [(g, test), (test, g)] {
                    hash = mix(hash, self.side_le(lesser, greater, Endless::Side(side))?.into());
                }
            }
        }
        Ok(hash)
    }
}
