//! Atomic weights.

use hashbrown::HashMap;

use crate::budget::deep;
use crate::error::{Error, Result};
use crate::loopy::Stop;
use crate::number::Dyadic;
use crate::player::Both;
use crate::player::Player::{self, Left, Right};
use crate::store::{Engine, Id, Leaf, List, ZERO, sign};

impl Engine<'_> {
    /// So many ups plus a star that is remote from every game.
    fn far_star(&self, ups: i64) -> Result<Id> {
        self.leaf(Leaf::default().with(ups, 1 << 63))
    }

    /// The number of ups that `g` is worth.
    ///
    /// The calculus is a theorem for all-small games. For other infinitesimals its answer w is kept only if g - w·↑ lies
    /// between ↓ and ↑ beside a remote star, which is what it means to have that weight.
    pub(crate) fn atomic_weight(&mut self, g: Id) -> Result<Id> {
        if self.nearest_number(g)? != Some(Dyadic::ZERO) {
            return Err(Error::invalid(
                "only an infinitesimal has an atomic weight, and the stops of this game are not both 0",
            )
            .with_help("`freeze(G) - mean(G)` is the infinitesimal that cooling leaves"));
        }
        let weight = self.weigh(g, &mut HashMap::new())?;
        if self.is_all_small(g)? {
            return Ok(weight);
        }
        let ups = self.norton_product(weight, self.leaf(Leaf::default().with(1, 0))?)?;
        let rest = self.subtract(g, ups)?;
        if self.le(self.far_star(-1)?, rest)? && self.le(rest, self.far_star(1)?)? {
            return Ok(weight);
        }
        Err(Error::invalid("this game is not all-small, and no atomic weight was found for it"))
    }

    fn weigh(&mut self, g: Id, known: &mut HashMap<Id, Id>) -> Result<Id> {
        if let Some(weight) = self.as_leaf(g).map(|leaf| self.number(leaf.ups)).transpose()?.or(known.get(&g).copied())
        {
            return Ok(weight);
        }
        self.meter.tick()?;
        let options = Both::try_from_fn(|player| {
            let (options, toll) = (self.table.options(g, player)?, self.number(-2 * sign(player))?);
            options
                .map(|option| deep(|| self.weigh(option, known)).and_then(|weight| self.add(weight, toll)))
                .collect::<Result<List>>()
        })?;
        let mut weight = self.short_form(&options)?;
        if self.as_number(weight).is_some_and(Dyadic::is_integer) {
            // The eccentric case: whoever beats a remote star gets the best integer that fits.
            weight = match (self.le(self.far_star(0)?, g)?, self.le(g, self.far_star(0)?)?) {
                (true, _) => self.last_integer_before(&options[Right], Left)?,
                (_, true) => self.last_integer_before(&options[Left], Right)?,
                _ => ZERO,
            };
        }
        known.insert(g, weight);
        Ok(weight)
    }

    /// The best integer for `player` that is not at least as good as any of `bounds`.
    fn last_integer_before(&mut self, bounds: &[Id], player: Player) -> Result<Id> {
        let (mut candidates, forward) = (Vec::new(), Dyadic::from(sign(player)));
        for &bound in bounds {
            let Stop::Near(stop, _) = self.stop(bound, player, &mut HashMap::new())? else { continue };
            let mut n = &Dyadic::new(stop.scaled_floor(0), 0) + &forward;
            while if player == Left {
                self.le(bound, self.number(n.clone())?)?
            } else {
                self.le(self.number(n.clone())?, bound)?
            } {
                n = &n - &forward;
            }
            candidates.push(n);
        }
        self.number(
            if player == Left { candidates.into_iter().min() } else { candidates.into_iter().max() }
                .unwrap_or_default(),
        )
    }
}
