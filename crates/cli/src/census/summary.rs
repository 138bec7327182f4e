//! Showing the summary of a census.

use hotstrat::{Budget, Game, Record, Style};
use serde_json::Value;

use crate::args::Format;
use crate::failure::{Failure, clipped};
use crate::output::{Output, Row};
use crate::table::{as_text, plain};
use crate::text::aligned;

/// A table with more rows than this is only named, unless it is asked for.
const LONGEST_SHOWN: usize = 16;

fn as_table(value: &Value) -> Option<&[Value]> {
    value.as_array().filter(|rows| rows.iter().all(Value::is_object)).map(Vec::as_slice)
}

/// Spells the games of a record in `style`.
pub fn restyle(record: &mut Record, style: Style) {
    for (key, field) in record.iter_mut().filter(|_| style != Style::Ascii) {
        match field {
            Value::String(text) if hotstrat::holds_game(key) => {
                let restyled = text.parse::<Game>().and_then(|game| game.format(style, &Budget::unlimited()));
                *text = restyled.unwrap_or_else(|_| hotstrat::escape_latex(text));
            }
            Value::Array(rows) => rows.iter_mut().filter_map(Value::as_object_mut).for_each(|row| restyle(row, style)),
            _ => {}
        }
    }
}

fn text(summary: &Record) -> String {
    let example = |key: &str| {
        let fields = summary.get("examples").and_then(|examples| examples[key].as_object()).into_iter().flatten();
        let fields = fields
            .take_while(|(key, _)| ["graph", "left", "right", "first", "second", "value"].contains(&key.as_str()));
        fields.map(|(key, value)| format!("{key} {}", plain(value))).collect::<Vec<_>>().join("; ")
    };
    let figures = summary.iter().skip(2).filter(|(_, value)| as_table(value).is_none() && !value.is_object());
    let mut blocks = vec![aligned(
        &figures.map(|(key, value)| vec![key.replace('_', " "), plain(value), example(key)]).collect::<Vec<_>>(),
    )];
    for (name, rows) in summary.iter().filter_map(|(name, value)| Some((name, as_table(value)?))) {
        blocks.extend(match rows.len() {
            0 => None,
            1..=LONGEST_SHOWN => Some(format!("{}:\n{}", name.replace('_', " "), as_text(rows.to_vec()))),
            length => Some(format!("--table {name} shows {length} rows")),
        });
    }
    blocks.join("\n\n")
}

pub fn show(mut summary: Record, table: Option<&str>, out: &mut Output) -> Result<(), Failure> {
    restyle(&mut summary, out.style);
    let Some(name) = table.or(summary.contains_key("rows").then_some("rows")) else {
        return match out.format {
            Format::Text => out.line(text(&summary)),
            Format::Json => out.report(&Row(summary.into())),
            _ => out.report(&Row(summary
                .into_iter()
                .filter(|(_, value)| as_table(value).is_none() && !value.is_object())
                .collect())),
        };
    };
    let rows = summary.get(name).and_then(as_table).ok_or_else(|| {
        let names = summary.iter().filter(|(_, value)| as_table(value).is_some()).map(|(name, _)| name.as_str());
        let names = names.collect::<Vec<_>>().join(", ");
        Failure::bad_input(format!("there is no table `{}`, but only {names}", clipped(name.chars(), 40)))
    })?;
    match out.format {
        Format::Text => out.line(as_text(rows.to_vec())),
        _ => rows.iter().try_for_each(|row| out.gather_report(&Row(row.clone()))),
    }
}
