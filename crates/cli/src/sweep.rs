//! `hotstrat table`.

use std::collections::HashSet;

use hotstrat::{Budget, Calculator, Record, Style, Sweep, SweepRow};
use serde_json::Value;

use crate::args::Format;
use crate::failure::{Failure, Status};
use crate::limits::Limits;
use crate::output::{Output, Report, Row};
use crate::table::plain;
use crate::text::aligned;

#[derive(clap::Args)]
#[command(
    after_help = "Example: hotstrat table 'domineering(r,c)' --for r=1..4 --for c=1..6 --show value,temperature\n\
    --time-limit holds for each cell."
)]
pub struct Options {
    /// An expression with names in it
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// A name and its values, such as n=1..10, 'g=born_by(2)' or 't=0,1/2,1'
    #[arg(long = "for", value_name = "NAME=VALUES", required = true, value_parser = assignment)]
    names: Vec<(String, String)>,
    /// The columns: value, functions of it such as temperature, or expressions such as 'cool(value,1)' [default: value]
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    show: Vec<String>,
    /// Keep only the cells that meet a condition, such as 'r <= c and value > 0'
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Put the last name's values across the top, for one column
    #[arg(long)]
    grid: bool,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, values) = text.split_once('=').ok_or("expected a name and its values, such as n=1..10")?;
    Ok((name.trim().into(), values.into()))
}

/// A row all of whose cells are in the notation.
struct Cells(Row);

impl Report for Cells {
    fn columns(&self) -> Vec<&str> {
        self.0.columns()
    }

    fn holds_game(&self, _: &str) -> bool {
        true
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn json(&self) -> Value {
        self.0.json()
    }
}

impl Options {
    fn sweep(&self, budget: &Budget) -> hotstrat::Result<Sweep> {
        let sweep = Sweep::new(Calculator::new().reading_files(), &self.expression)?;
        let sweep = self.names.iter().try_fold(sweep, |sweep, (name, values)| sweep.over(name, values, budget))?;
        let sweep = self.show.iter().try_fold(sweep, |sweep, columns| sweep.showing(columns))?;
        self.condition.iter().try_fold(sweep, |sweep, condition| sweep.filtered(condition))
    }

    /// The fields of a cell, and why one of them has no answer.
    fn record(&self, sweep: &Sweep, row: SweepRow, out: &Output, budget: &Budget) -> (Record, Option<Failure>) {
        let (mut record, mut failure) = (Record::new(), None);
        let answers = row.arguments.into_iter().map(Ok).chain(row.columns);
        for (index, (key, answer)) in sweep.names().chain(sweep.columns()).zip(answers).enumerate() {
            let field = answer.and_then(|answer| {
                let integer =
                    answer.as_game().and_then(|game| game.to_number()?.to_i64()).filter(|_| index < self.names.len());
                let truth = answer.as_bool().filter(|_| out.style != Style::Latex).map(Value::from);
                integer.map(Value::from).or(truth).map_or_else(|| answer.format(out.style, budget).map(Value::from), Ok)
            });
            let field = field.unwrap_or_else(|error| {
                let mark = if error.is_stop() { "?" } else { "!" };
                failure.get_or_insert(Failure::in_expression(error, &self.expression));
                if out.format == Format::Json { Value::Null } else { mark.into() }
            });
            record.insert(key.into(), field);
        }
        record.extend(
            failure
                .iter()
                .filter(|_| out.format == Format::Json)
                .map(|failure| ("error".into(), failure.message.clone().into())),
        );
        (record, failure)
    }
}

/// One row for each combination of all names but the last, and a column for each value of that one.
fn grid(rows: Vec<Record>, names: usize, style: Style) -> Vec<Record> {
    let (mut grid, mut headings) = (Vec::<Record>::new(), Record::new());
    for row in rows {
        let fields: Vec<(String, Value)> = row.into_iter().collect();
        let (front, (name, value)) = (&fields[..names - 1], &fields[names - 1]);
        if grid.last().is_none_or(|last| front.iter().any(|(key, value)| last[key] != *value)) {
            grid.push(front.iter().cloned().collect());
        }
        let heading = if style == Style::Latex { plain(value) } else { format!("{name}={}", plain(value)) };
        headings
            .extend(front.iter().map(|(key, _)| key.clone()).chain([heading.clone()]).map(|key| (key, Value::Null)));
        grid.last_mut().expect("a row was begun").insert(heading, fields[names].1.clone());
    }
    grid.into_iter().map(|row| headings.clone().into_iter().chain(row).collect()).collect()
}

pub fn run(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    const MOST_MESSAGES: usize = 5;
    let in_expression = |error| Failure::in_expression(error, &options.expression);
    let sweep = limits.run(|budget| options.sweep(budget)).map_err(in_expression)?;
    if options.grid && (sweep.columns().len() > 1 || out.format == Format::Json) {
        return Err(Failure::bad_input("--grid lays out one column, and not as JSON"));
    }
    let (headings, mut is_empty) = (sweep.names().chain(sweep.columns()).map(String::from).collect(), true);
    let (mut held, mut said, mut written) = (Vec::new(), HashSet::new(), Ok(()));
    let end = limits.attempt_many(|budget| {
        let sweep = limits.time().into_iter().fold(sweep, Sweep::with_time_limit);
        sweep.run(budget, |row| {
            is_empty = false;
            let (record, failure) = options.record(&sweep, row, out, budget);
            // Stops differ only in how far they got, so one message serves for all.
            let kind = |failure: &Failure| {
                if failure.status == Status::Stopped { String::new() } else { failure.message.clone() }
            };
            if let Some(failure) = failure.filter(|failure| said.len() < MOST_MESSAGES && said.insert(kind(failure))) {
                let place =
                    record.iter().take(options.names.len()).map(|(name, value)| format!("{name}={}", plain(value)));
                out.fail(&failure.within(crate::failure::clipped(place.collect::<Vec<_>>().join(", ").chars(), 200)));
            }
            match options.grid || out.format == Format::Text {
                true => held.push(record),
                false => written = out.report(&Cells(Row(record.into()))),
            }
            written.is_ok()
        })
    });
    if is_empty && end.is_ok() {
        return out.no_rows(headings);
    }
    let rows = if options.grid { grid(held, options.names.len(), out.style) } else { held };
    if let Some(first) = rows.first().filter(|_| out.format == Format::Text) {
        let lines = [first.keys().cloned().collect()]
            .into_iter()
            .chain(rows.iter().map(|row| row.values().map(plain).collect()));
        out.line(aligned(&lines.collect::<Vec<_>>()))?;
    } else {
        rows.into_iter().try_for_each(|row| out.report(&Cells(Row(row.into()))))?;
    }
    end.map_err(in_expression).and(written)
}
