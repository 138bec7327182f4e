//! Powers of games of the form {0|H}, and sums of the powers of up.

use dashu_int::IBig;
use itertools::Itertools;

use crate::error::{Error, Result};
use crate::number::Dyadic;
use crate::player::Both;
use crate::player::Player::{Left, Right};
use crate::store::{Engine, Id, Leaf, List, ZERO};

impl Engine<'_> {
    fn base_of_power(&self, g: Id) -> Result<Id> {
        match (&self.sorted_options(g, Left)?[..], &self.sorted_options(g, Right)?[..]) {
            (&[ZERO], &[base]) => Ok(base),
            _ => Err(Error::invalid("only a game of the form {0|H} has powers")),
        }
    }

    /// (H:x) - H, for g = {0|H}. For a whole number x it is the sum of the first x powers.
    pub(crate) fn pow_to(&mut self, g: Id, x: Id) -> Result<Id> {
        let base = self.base_of_power(g)?;
        let (sum, negative) = (self.ordinal_sum(base, x)?, self.negate(base)?);
        Ok(self.add_values(sum.into(), negative.into())?.0[Left])
    }

    /// The `n`th power of g = {0|H}. That for `on` is {0 | H - pow_to(g, on)}, as every finite one is with n - 1.
    pub(crate) fn pow(&mut self, g: Id, n: Id) -> Result<Id> {
        if n == self.best_for(Left)? {
            let sum = self.pow_to(g, n)?;
            let negative = self.negate_value(sum.into())?;
            let reply = self.add_values(self.base_of_power(g)?.into(), negative)?.0[Left];
            return self.stopper_form(&Both([[ZERO], [reply]].map(|side| List::from_slice(&side))));
        }
        let Some(x) = self.table.as_number(n).filter(|x| x.is_integer() && *x > &Dyadic::ZERO) else {
            return Err(Error::invalid("the exponent of `pow` must be a positive integer or `on`"));
        };
        let (sum, less) = (self.pow_to(g, n)?, self.pow_to(g, self.number(x - &1.into())?)?);
        self.subtract(sum, less)
    }

    /// The digits of `g` in the powers of up, if it is a sum of them.
    ///
    /// Such sums are totally ordered, and each power is above every multiple of the next. So a digit is the nearest
    /// multiple, and a game that is confused with a multiple is no such sum.
    fn digits(&mut self, mut g: Id, most: usize) -> Result<Option<Vec<i64>>> {
        let (up, mut digits) = (self.leaf(Leaf::default().with(1, 0))?, Vec::new());
        while g != ZERO && digits.len() < most {
            let power = self.pow(up, self.number(digits.len() as i64 + 1)?)?;
            let (negative, mut digit) = (self.negate(power)?, 0i64);
            loop {
                let twice = self.multiple(g.into(), &IBig::from(2))?.0[Left];
                match (self.le(negative, twice)?, self.le(twice, power)?) {
                    (true, true) => break,
                    (true, false) if digit >= 0 && self.le(ZERO, g)? => {
                        (g, digit) = (self.add(g, negative)?, digit + 1)
                    }
                    (false, true) if digit <= 0 && self.le(g, ZERO)? => (g, digit) = (self.add(g, power)?, digit - 1),
                    _ => return Ok(None),
                }
                if digit.unsigned_abs() > most as u64 {
                    return Ok(None);
                }
            }
            digits.push(digit);
        }
        Ok((g == ZERO).then_some(digits))
    }

    /// A number plus a nimber, and the digits of the rest of `g` in the powers of up.
    pub(crate) fn uptimal_expansion(&mut self, g: Id) -> Result<Option<(Id, Vec<i64>)>> {
        if let Some(leaf) = self.table.as_leaf(g) {
            return Ok(Some((
                self.leaf(leaf.with(0, leaf.nimber))?,
                (leaf.ups != 0).then_some(leaf.ups).into_iter().collect(),
            )));
        }
        let Some(number) = self.nearest_number(g)? else { return Ok(None) };
        // The nimber is next to that of a leaf.
        let leaves =
            self.above_leaves(g)?.into_iter().filter_map(|position| Some(self.table.as_leaf(position)?.nimber));
        let nimbers =
            leaves.flat_map(|nimber| [nimber, nimber ^ 1, nimber.saturating_add(1)]).sorted().dedup().collect_vec();
        for nimber in nimbers {
            let base = self.leaf(Leaf { number: number.clone(), ups: 0, nimber })?;
            let rest = self.subtract(g, base)?;
            if let Some(digits) = self.digits(rest, self.node(rest).height() as usize + 1)? {
                return Ok(Some((base, digits)));
            }
        }
        Ok(None)
    }
}
