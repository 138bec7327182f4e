//! Sums of positions whose values have not been asked for.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use itertools::Itertools;

use super::piece::{Piece, SharedWork};
use super::search::Search;
use super::{Key, Ruleset, misere};
use crate::error::{Error, Result};
use crate::loopy::Value;
use crate::notation::Style;
use crate::player::{Both, Outcome, Player};
use crate::store::Engine;

/// Positions, each with whether it is subtracted, and perhaps a plain value.
#[derive(Clone, Default)]
pub(crate) struct Sum {
    pieces: Vec<(Arc<dyn Piece>, bool)>,
    pub(crate) offset: Option<Value>,
}

/// The games of a sum as one ruleset. A position is a summand's number and a position of its game.
struct Mixed<'p>(Vec<(Box<dyn Ruleset<Position = u32> + 'p>, bool)>);

type Place = (u32, u32);

impl Mixed<'_> {
    fn starts(&self) -> Vec<Place> {
        (0..self.0.len() as u32).map(|summand| (summand, 0)).collect()
    }

    /// The rules of a summand, and who `player` is in them.
    fn seen(&self, summand: u32, player: Player) -> (&dyn Ruleset<Position = u32>, Player) {
        let (rules, negated) = &self.0[summand as usize];
        (&**rules, if *negated { !player } else { player })
    }

    fn rules(&self, summand: u32) -> &dyn Ruleset<Position = u32> {
        self.seen(summand, Player::Left).0
    }
}

impl Ruleset for Mixed<'_> {
    type Position = Place;

    fn options(&self, &(summand, position): &Place, player: Player, options: &mut Vec<Place>) {
        let ((rules, player), mut found) = (self.seen(summand, player), Vec::new());
        rules.options(&position, player, &mut found);
        options.extend(found.into_iter().map(|option| (summand, option)));
    }

    fn sensible_options(&self, &(summand, position): &Place, player: Player, options: &mut Vec<Place>) {
        let ((rules, player), mut found) = (self.seen(summand, player), Vec::new());
        rules.sensible_options(&position, player, &mut found);
        options.extend(found.into_iter().map(|option| (summand, option)));
    }

    fn parts(&self, &(summand, position): &Place, parts: &mut Vec<Place>) {
        let mut found = Vec::new();
        self.rules(summand).parts(&position, &mut found);
        parts.extend(found.into_iter().map(|part| (summand, part)));
    }

    fn key(&self, (summand, position): Place) -> Key<Place> {
        self.rules(summand).key(position).map(|key| (summand, key))
    }

    fn is_small(&self, &(summand, position): &Place) -> bool {
        self.rules(summand).is_small(&position)
    }

    fn promise(&self, &(summand, position): &Place, player: Player) -> i64 {
        let (rules, player) = self.seen(summand, player);
        rules.promise(&position, player)
    }

    fn bounds(&self, &(summand, position): &Place) -> Option<(i64, i64)> {
        let (least, most) = self.rules(summand).bounds(&position)?;
        Some(if self.0[summand as usize].1 { (-most, -least) } else { (least, most) })
    }

    fn bands(&self, &(summand, position): &Place, player: Player, bands: &mut Vec<(Range<usize>, Place)>) {
        let ((rules, player), mut found) = (self.seen(summand, player), Vec::new());
        rules.bands(&position, player, &mut found);
        bands.extend(found.into_iter().map(|(slices, band)| (slices, (summand, band))));
    }

    fn is_impartial(&self) -> bool {
        self.0.iter().all(|(rules, _)| rules.is_impartial())
    }

    fn is_short(&self) -> bool {
        self.0.iter().all(|(rules, _)| rules.is_short())
    }
}

impl From<Arc<dyn Piece>> for Sum {
    fn from(piece: Arc<dyn Piece>) -> Sum {
        Sum { pieces: vec![(piece, false)], offset: None }
    }
}

impl Sum {
    pub(crate) fn of_value(value: Value) -> Sum {
        Sum { pieces: Vec::new(), offset: Some(value) }
    }

    fn mixed(&self) -> Result<Mixed<'_>> {
        self.pieces.iter().map(|(piece, negated)| Ok((piece.numbered()?, *negated))).collect::<Result<_>>().map(Mixed)
    }

    pub(crate) fn plus(mut self, other: Sum, engine: &mut Engine) -> Result<Sum> {
        self.pieces.extend(other.pieces);
        let offset = self.offset.zip(other.offset).map(|(g, h)| engine.add_values(g, h)).transpose()?;
        Ok(Sum { offset: offset.or(self.offset).or(other.offset), ..self })
    }

    pub(crate) fn negative(mut self, engine: &mut Engine) -> Result<Sum> {
        self.pieces.iter_mut().for_each(|(_, negated)| *negated = !*negated);
        Ok(Sum { offset: self.offset.map(|offset| engine.negate_value(offset)).transpose()?, ..self })
    }

    /// So many copies of the sum or of its negative, unless they are too many to search.
    pub(crate) fn copies(&self, count: i64, engine: &mut Engine) -> Result<Option<Sum>> {
        const MOST_PIECES: u64 = 64;
        if count.unsigned_abs().saturating_mul(self.pieces.len().max(1) as u64) > MOST_PIECES {
            return Ok(None);
        }
        let one = if count < 0 { self.clone().negative(engine)? } else { self.clone() };
        (0..count.abs()).try_fold(Sum::default(), |sum, _| sum.plus(one.clone(), engine)).map(Some)
    }

    pub(crate) fn value(&self, engine: &mut Engine, work: Option<&SharedWork>) -> Result<Value> {
        let (mut sum, mut known) = (self.offset.unwrap_or(Value::ZERO), HashMap::new());
        for (piece, negated) in &self.pieces {
            let value = match known.entry(Arc::as_ptr(piece).addr()) {
                Entry::Occupied(copy) => *copy.get(),
                Entry::Vacant(first) => *first.insert(piece.value(engine, work)?),
            };
            let value = if *negated { engine.negate_value(value)? } else { value };
            sum = engine.add_values(sum, value)?;
        }
        Ok(sum)
    }

    /// Who wins, by search wherever that is open.
    pub(crate) fn outcome(&self, engine: &mut Engine) -> Result<Outcome> {
        let (valued, searched) = self.pieces.iter().cloned().partition(|(piece, _)| piece.needs_value());
        let offset = Sum { pieces: valued, offset: self.offset }.value(engine, None)?;
        let rest = Sum { pieces: searched, offset: Some(offset) };
        let mut found = None;
        if let Some(offset) = engine.short(offset) {
            if let [(piece, negated)] = &rest.pieces[..] {
                let offset = if *negated { engine.negate(offset)? } else { offset };
                let negative = |outcome: Outcome| {
                    Outcome::new(Both::from_fn(|first| outcome.winner(!first).map(|winner| !winner)))
                };
                found = piece.search(engine, offset)?.map(|outcome| if *negated { negative(outcome) } else { outcome });
            }
            if found.is_none() {
                let mixed = rest.mixed()?;
                found = Search::new(engine, &mixed, &mut HashMap::new()).outcome(&mixed.starts(), offset)?;
            }
        }
        found.map_or_else(|| rest.value(engine, None).and_then(|value| engine.outcome(value)), Ok)
    }

    pub(crate) fn misere_outcome(&self, engine: &Engine) -> Result<Outcome> {
        if self.offset.is_some() {
            return Err(Error::invalid("a value has no misère outcome, since equal games can differ in misère play")
                .with_help("give positions, such as nim(1, 1) in place of * + *"));
        }
        let mixed = self.mixed()?;
        misere::outcome(&mixed, &mixed.starts(), engine.meter.budget())
    }

    /// The sums that `player` can move to. Moves in the plain value are those of its canonical form.
    pub(crate) fn options(&self, player: Player, engine: &mut Engine) -> Result<Vec<Sum>> {
        let mut options = Vec::new();
        for (index, (piece, negated)) in self.pieces.iter().enumerate() {
            for option in
                piece.options(if *negated { !player } else { player })?.into_iter().unique_by(|option| option.show())
            {
                engine.meter.tick()?;
                options.push(self.clone());
                options.last_mut().expect("it was just pushed").pieces[index].0 = option;
            }
        }
        if let Some(offset) = self.offset {
            let moves = engine.sorted_options(engine.require_stopper(offset, "a list of moves")?, player)?;
            options.extend(moves.into_iter().map(|option| Sum { offset: Some(option.into()), ..self.clone() }));
        }
        Ok(options)
    }

    /// The sum as an expression.
    pub(crate) fn show(&self, engine: &mut Engine, style: Style) -> Result<String> {
        let pieces = self
            .pieces
            .iter()
            .map(|(piece, negated)| format!("{} {}", if *negated { " -" } else { " +" }, piece.show()));
        let pieces = pieces.collect::<String>();
        let pieces = pieces.strip_prefix(" + ").map_or_else(|| pieces.replacen(" - ", "-", 1), str::to_owned);
        let offset = self.offset.filter(|&offset| offset != Value::ZERO).or(pieces.is_empty().then_some(Value::ZERO));
        Ok(match offset.map(|offset| engine.print(offset, style)).transpose()? {
            None => style.word(&pieces),
            Some(offset) if pieces.is_empty() => offset,
            Some(offset) if offset.contains([' ', '+', '-']) => format!("{} + ({offset})", style.word(&pieces)),
            Some(offset) => format!("{} + {offset}", style.word(&pieces)),
        })
    }

    /// How the first position's shortcuts, or its own way to a value, differ from its plain rules.
    #[cfg(test)]
    pub(crate) fn fault(&self, engine: &mut Engine) -> Result<Option<String>> {
        let (rules, value) = (self.mixed()?, self.value(engine, None)?);
        let by_rules = engine.evaluate(&rules, &mut HashMap::new(), &(0, 0))?;
        let wrong_value = (!engine.value_eq(value, by_rules)?).then(|| "the value differs".to_owned());
        Ok(super::plain::check(&rules, (0, 0), engine)?.map(|(_, fault)| fault).or(wrong_value))
    }
}
