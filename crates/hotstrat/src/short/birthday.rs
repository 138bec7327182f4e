//! Birthdays.

use dashu_int::IBig;
use hashbrown::HashMap;

use crate::budget::deep;
use crate::error::Result;
use crate::player::Player;
use crate::store::{Engine, Id};

impl Engine<'_> {
    /// The birthday of a short game. Its node holds it unless it is huge.
    pub(crate) fn birthday(&mut self, g: Id) -> Result<IBig> {
        self.late_birthday(g, &mut HashMap::new())
    }

    fn late_birthday(&mut self, g: Id, known: &mut HashMap<Id, IBig>) -> Result<IBig> {
        let height = self.node(g).height();
        if height < u32::MAX {
            return Ok(height.into());
        }
        if let Some(birthday) = self.as_leaf(g).map(|leaf| leaf.birthday()).or_else(|| known.get(&g).cloned()) {
            return Ok(birthday);
        }
        self.meter.tick()?;
        let mut birthday = IBig::ZERO;
        for player in Player::BOTH {
            for option in self.table.options(g, player)? {
                birthday = birthday.max(deep(|| self.late_birthday(option, known))? + 1);
            }
        }
        known.insert(g, birthday.clone());
        Ok(birthday)
    }
}
