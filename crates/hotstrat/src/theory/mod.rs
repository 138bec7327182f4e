//! The operators of the theory of short games, and the few that extend to stoppers.

mod atomic;
mod explain;
mod operators;
mod products;
mod reduced;
mod shape;
mod temperature;
mod thermograph;
mod uptimal;

pub(crate) use explain::Explanation;
pub(crate) use products::nim_product;
pub use thermograph::Thermograph;
pub(crate) use thermograph::Thermographs;

use hashbrown::HashMap;

use crate::budget::deep;
use crate::error::Result;
use crate::player::{Both, Player};
use crate::store::{Engine, Id, List};

impl Engine<'_> {
    /// The image of `g` under a map that is defined by recursion on options.
    ///
    /// `direct` gives the image where the recursion ends. Elsewhere a player moves to the image of an option plus one of
    /// their `shifts`.
    fn map_form(
        &mut self,
        g: Id,
        known: &mut HashMap<Id, Id>,
        direct: &mut impl FnMut(&mut Self, Id) -> Result<Option<Id>>,
        shifts: &Both<List>,
    ) -> Result<Id> {
        if let Some(image) = known.get(&g).copied().map_or_else(|| direct(self, g), |image| Ok(Some(image)))? {
            return Ok(image);
        }
        let mut options: Both<List> = Both::default();
        for player in Player::BOTH {
            for option in self.table.options(g, player)? {
                self.meter.tick()?;
                let image = deep(|| self.map_form(option, known, direct, shifts))?;
                for &shift in &shifts[player] {
                    options[player].push(self.add(image, shift)?);
                }
            }
        }
        let image = self.short_form(&options)?;
        known.insert(g, image);
        Ok(image)
    }

    /// `gains` for Left, and their negatives for Right.
    fn shifts(&mut self, gains: &[Id]) -> Result<Both<List>> {
        Ok(Both([gains.into(), gains.iter().map(|&gain| self.negate(gain)).collect::<Result<_>>()?]))
    }

    pub(crate) fn subtract(&mut self, g: Id, h: Id) -> Result<Id> {
        let negative = self.negate(h)?;
        self.add(g, negative)
    }
}
