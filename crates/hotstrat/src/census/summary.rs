//! From the classes of a tally to the figures of a census.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde_json::Value;

use super::tally::Class;
use super::{Kind, Record, Tally, days, digraphs, lines, record, regions, subtraction, sums};

/// The fields of a class. One that is missing is null.
#[derive(Clone, Copy)]
pub(super) struct Fields<'c>(&'c Record);

impl<'c> Fields<'c> {
    pub(super) fn get(self, key: &str) -> &'c Value {
        self.0.get(key).unwrap_or(&Value::Null)
    }

    pub(super) fn is(self, key: &str) -> bool {
        self.get(key) == true
    }
}

pub(super) struct Summary<'t> {
    classes: Vec<&'t Class>,
    pub(super) figures: Record,
    /// The smallest member behind each figure, if they are wanted.
    examples: Option<Record>,
}

impl<'t> Summary<'t> {
    pub(super) fn those(&self, is_in: impl Fn(Fields) -> bool) -> impl Iterator<Item = (Fields<'t>, &'t Class)> {
        self.classes.iter().map(|&class| (Fields(&class.fields), class)).filter(move |(fields, _)| is_in(*fields))
    }

    /// How many members pass a test.
    pub(super) fn count(&mut self, key: &str, is_in: impl Fn(Fields) -> bool) {
        self.figures.insert(key.into(), self.those(&is_in).map(|(_, class)| class.count).sum::<u64>().into());
        let least =
            self.those(&is_in).next().map(|(_, class)| class.example.clone().into_iter().chain(class.fields.clone()));
        if let Some((examples, least)) = self.examples.as_mut().zip(least) {
            examples.insert(key.into(), Value::Object(least.collect()));
        }
    }

    /// How many different things stand in `fields`, among the members that pass a test.
    pub(super) fn distinct(&mut self, key: &str, fields: &[&str], is_in: impl Fn(Fields) -> bool) {
        let found =
            self.those(is_in).flat_map(|(class, _)| fields.iter().map(move |field| class.get(field).to_string()));
        self.figures.insert(key.into(), found.collect::<BTreeSet<_>>().len().into());
    }

    /// How many members have each combination of `fields`: by the first field if that is a number, else commonest first.
    pub(super) fn table(&mut self, key: &str, fields: &[&str], is_in: impl Fn(Fields) -> bool) {
        let rows = self
            .those(is_in)
            .map(|(class, whole)| (fields.iter().map(|&f| (f.to_owned(), class.get(f).clone())).collect(), whole));
        self.figures.insert(key.into(), self.tabulate(rows));
    }

    pub(super) fn tabulate(&self, rows: impl Iterator<Item = (Record, &'t Class)>) -> Value {
        let mut groups: BTreeMap<String, (Record, u64, &Class)> = BTreeMap::new();
        for (row, class) in rows {
            groups.entry(row.values().join("\n")).or_insert((row, 0, class)).1 += class.count;
        }
        let rank = |(row, count, least): &(Record, u64, &Class)| {
            (row.values().map_while(Value::as_u64).collect_vec(), Reverse(*count), least.least)
        };
        let rows = groups.into_values().sorted_by_cached_key(rank).map(|(mut row, count, least)| {
            row.insert("members".into(), count.into());
            row.extend(least.example.clone().into_iter().filter(|_| self.examples.is_some()));
            Value::Object(row)
        });
        rows.collect()
    }
}

impl Tally {
    /// The census's figures, then its tables as lists of rows. `complete` says whether they cover the whole family.
    pub fn summary(&self) -> Record {
        self.summarise(None)
    }

    /// The same, with the smallest member in each row of a table, and under `examples` for each figure.
    pub fn summary_with_examples(&self) -> Record {
        self.summarise(Some(Record::new()))
    }

    fn summarise(&self, examples: Option<Record>) -> Record {
        let plan = &self.extent.census;
        let figures = record!("census": plan.to_string(), "complete": self.is_finished() && self.extent.shard.1 == 1);
        let mut summary =
            Summary { classes: self.classes.values().sorted_by_key(|class| class.least).collect(), figures, examples };
        match plan.family {
            Kind::Digraphs => digraphs::summarise(&mut summary),
            Kind::Stoppers => regions::summarise_stoppers(plan, &mut summary),
            Kind::Regions => regions::summarise(plan, &mut summary),
            Kind::Subtraction => subtraction::summarise(plan, &mut summary),
            Kind::Lines => lines::summarise(&mut summary),
            Kind::Days => days::summarise(&mut summary),
            Kind::Sums => sums::summarise(&mut summary),
        }
        summary.figures.extend(summary.examples.map(|examples| ("examples".to_owned(), examples.into())));
        summary.figures
    }
}
