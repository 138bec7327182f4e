//! What `hotstrat kernel` shows.

use hotstrat::{Flaw, GraphFormat, Kernels, Label, Membership};
use serde_json::{Value, json};

use super::Analysis;
use crate::output::Report;
use crate::table::as_text;
use crate::text::{Facts, counted, harmless};

/// Text names no more positions of a set than this.
const MOST_SHOWN: usize = 200;

const LABELS: [Label; 3] = [Label::Won, Label::Lost, Label::Drawn];

pub(super) fn tally(kernels: &Kernels) -> String {
    LABELS.map(|label| format!("{} {label}", kernels.labelled(label).count())).join(", ")
}

impl Analysis<'_> {
    pub(super) fn names(&self, positions: &[usize]) -> Value {
        positions.iter().map(|&v| self.given.graph.name(v)).collect()
    }

    fn name(&self, v: usize) -> String {
        let name = harmless(&self.given.graph.name(v));
        if name.contains(", ") || name.is_empty() { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
    }

    fn listed(&self, positions: &[usize], most: usize, between: &str) -> String {
        let mut names: Vec<String> = positions.iter().take(most).map(|&v| self.name(v)).collect();
        names.extend(
            (positions.len() > most).then(|| format!("… ({} in all; --format json lists them)", positions.len())),
        );
        names.join(between)
    }

    pub(super) fn set(&self, positions: &[usize], most: usize) -> String {
        format!("{{{}}}", self.listed(positions, most, ", "))
    }

    pub(super) fn has_details(&self) -> bool {
        self.options.labels
            || [self.membership.is_some(), self.policy.is_some(), self.grundy.is_some(), self.nim_values.is_some()]
                .contains(&true)
    }

    /// A row for each position.
    pub(super) fn details(&self) -> impl Iterator<Item = Value> {
        let graph = &self.given.graph;
        (0..graph.positions()).map(|v| {
            let mut row = json!({"position": graph.name(v), "label": self.kernels.label(v).to_string(), "round": self.kernels.round(v)});
            if let Some(membership) = &self.membership {
                row["in_kernels"] = match membership[v] {
                    Membership::Every => "every".into(),
                    Membership::Some => "some".into(),
                    _ => "none".into(),
                };
            }
            self.policy.iter().for_each(|policy| row["reply"] = policy[v].map(|w| graph.name(w)).into());
            self.grundy.iter().for_each(|labels| row["grundy"] = labels[v].into());
            self.nim_values.iter().for_each(|values| row["nim_value"] = values[v].to_string().into());
            row
        })
    }

    fn verdict_on_set(&self) -> String {
        match self.flaw {
            Some(Flaw::MoveInside(v, w)) => {
                format!("not a kernel: {} moves to {}, inside it", self.name(v), self.name(w))
            }
            Some(Flaw::NoMoveInto(v)) => format!("not a kernel: {} has no move into it", self.name(v)),
            Some(_) => "not a kernel".into(),
            None => "a kernel".into(),
        }
    }
}

impl Report for Analysis<'_> {
    fn columns(&self) -> Vec<&'static str> {
        let asked = [
            ("count", self.options.count),
            ("grundy_count", self.grundy_count.is_some()),
            ("is_kernel", self.options.check.is_some()),
        ];
        let asked = asked.into_iter().filter(|(_, is_asked)| *is_asked).map(|(column, _)| column);
        ["input", "positions", "moves", "won", "lost", "drawn", "exists"]
            .into_iter()
            .chain(asked)
            .chain(["kernel"])
            .collect()
    }

    fn text(&self) -> String {
        let (mut facts, graph) = (Facts::default(), &self.given.graph);
        match &self.given.reading {
            Some(reading) if self.given.is_first => facts.add("Read as", reading),
            Some(_) => facts.block(&self.given.input),
            None => {}
        }
        facts.add(
            "Graph",
            format!("{}, {}", counted(graph.positions(), "position"), counted(graph.move_count(), "move")),
        );
        facts.add("Labels", tally(&self.kernels));
        self.options.check.iter().for_each(|_| facts.add("Your set", self.verdict_on_set()));
        let noun = match self.given.format {
            Some(GraphFormat::Preferences) => "Matching",
            Some(GraphFormat::Dimacs) => "Model",
            _ => "Kernel",
        };
        match (&self.kernel, &self.odd_cycle) {
            (Some(_), _) if self.options.all => {}
            (Some(kernel), _) => facts.add(noun, self.set(kernel, MOST_SHOWN)),
            (None, Some(cycle)) => {
                let cycle = format!("{} -> {}", self.listed(cycle, MOST_SHOWN, " -> "), self.name(cycle[0]));
                facts.add(noun, format!("none, by the closed odd cycle {cycle}"));
            }
            (None, None) if self.options.why => facts.add(noun, "none, found by search"),
            (None, None) => facts.add(noun, "none, found by search; --why looks for the cause"),
        }
        if let Some(found) = &self.contradiction {
            let size = if found.is_minimal { "each is needed" } else { "fewer may do" };
            facts.add(
                "Contradiction",
                format!("{}, whatever holds elsewhere; {size}", self.set(&found.positions, MOST_SHOWN)),
            );
        }
        self.count.iter().for_each(|count| facts.add("Count", count));
        match &self.grundy_count {
            Some(count) => facts.add("Grundy", counted(count, "labelling")),
            None if self.options.grundy && self.grundy.is_none() => facts.add("Grundy", "no labelling"),
            None => {}
        }
        if self.has_details() {
            facts.block(as_text(self.details()));
        }
        facts.finish()
    }

    fn json(&self) -> Value {
        let graph = &self.given.graph;
        let mut row = json!({"input": self.given.input, "read_as": self.given.reading, "positions": graph.positions(), "moves": graph.move_count()});
        LABELS.into_iter().for_each(|label| row[label.to_string()] = self.kernels.labelled(label).count().into());
        row["exists"] = self.kernel.is_some().into();
        row["kernel"] = self.kernel.as_ref().map(|kernel| self.names(kernel)).into();
        if self.kernel.is_none() {
            row["proof"] = if self.odd_cycle.is_some() { "closed_odd_cycle" } else { "search" }.into();
            row["closed_odd_cycle"] = self.odd_cycle.as_ref().map(|cycle| self.names(cycle)).into();
        }
        if let Some(found) = &self.contradiction {
            row["contradiction"] = json!({"positions": self.names(&found.positions), "minimal": found.is_minimal});
        }
        self.count.iter().for_each(|count| row["count"] = count.to_string().into());
        if self.options.check.is_some() {
            row["is_kernel"] = self.flaw.is_none().into();
            row["flaw"] = match self.flaw {
                Some(Flaw::MoveInside(v, w)) => json!({"move_inside": self.names(&[v, w])}),
                Some(Flaw::NoMoveInto(v)) => json!({"no_move_into": graph.name(v)}),
                _ => Value::Null,
            };
        }
        if self.options.grundy {
            row["grundy_exists"] = self.grundy.is_some().into();
        }
        self.grundy_count.iter().for_each(|count| row["grundy_count"] = count.to_string().into());
        if self.has_details() {
            row["by_position"] = self.details().collect();
        }
        row
    }
}
