//! Winning sets: one a line, or a list of lists in JSON.

use hashbrown::HashMap;
use serde_json::Value;

use super::rows::split_names;
use super::text::{Lines, significant_lines};
use crate::error::{Error, Result, excerpt};

type Row = (usize, Vec<String>);

fn from_json(text: &str) -> Option<Vec<Row>> {
    let name = |cell: Value| match cell {
        Value::String(name) => Some(name),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let lists = serde_json::from_str::<Vec<Vec<Value>>>(text).ok()?.into_iter();
    (1..).zip(lists).map(|(number, set)| Some((number, set.into_iter().map(name).collect::<Option<_>>()?))).collect()
}

fn from_line(line: &str) -> Result<Vec<String>> {
    let line = line.split(" #").next().unwrap_or(line).trim_end_matches([',', ';', ' ', '\t']);
    let bracketed = line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).filter(|rest| !rest.contains('('));
    let names = split_names(bracketed.unwrap_or(line))?;
    let is_unbalanced = |name: &&String| name.matches(['(', '[', '{']).count() != name.matches([')', ']', '}']).count();
    match names.iter().find(|name| is_unbalanced(name) || name.starts_with('{') || name.ends_with(':')) {
        Some(name) => Err(Error::invalid(format!("`{}` is not the name of a cell", excerpt(name)))
            .with_help("write one winning set a line, as in `a b c`")),
        None => Ok(names),
    }
}

/// Refuses what would be read as a different game from the one that was most likely meant.
fn refuse_doubt(rows: &[Row]) -> Result<()> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    rows.iter().flat_map(|(_, names)| names).for_each(|name| *uses.entry(name).or_default() += 1);
    let is_several = |name: &str| {
        let mut words = name.split([' ', ',', ';']).filter(|word| !word.is_empty());
        words.clone().count() > 1 && words.all(|word| uses.contains_key(word))
    };
    for (line, names) in rows {
        if let Some(name) = names.iter().find(|name| is_several(name)) {
            let doubt = Error::invalid(format!("`{}` may be one cell or several", excerpt(name)));
            return Err(doubt.with_help("part all cells by the same mark").on_line(*line));
        }
    }
    let [(line, first), rest @ ..] = rows else { return Err(Error::invalid("there are no winning sets in it")) };
    let is_number = |name: &String| name.parse::<f64>().is_ok();
    let is_title = |name: &String| ["cell", "set", "col", "winning"].iter().any(|w| name.to_lowercase().starts_with(w));
    let others = || rest.iter().flat_map(|(_, names)| names);
    let stands_out = (first.iter().all(is_title) && !others().any(is_title))
        || (!first.iter().any(is_number) && others().all(is_number));
    if !rest.is_empty() && stands_out && first.iter().all(|name| uses[name.as_str()] == 1) {
        let doubt = Error::invalid("this may be a header or a winning set");
        return Err(doubt.with_help("start a header with #, or move a set further down").on_line(*line));
    }
    Ok(())
}

/// The names in each set, with the line on which it stands.
pub(crate) fn read_sets(mut lines: Lines) -> Result<Vec<Row>> {
    const BYTES_A_LETTER: usize = 32;
    let text = lines.rest()?;
    lines.budget().reserve(BYTES_A_LETTER * text.len())?;
    let rows = match from_json(&text) {
        Some(rows) => rows,
        None => significant_lines(&text)
            .filter(|(_, line)| !line.trim_matches([',', ';', '\t', ' ']).is_empty() && !line.starts_with("sep="))
            .map(|(number, line)| Ok((number, from_line(line).map_err(|error| error.on_line(number))?)))
            .collect::<Result<_>>()?,
    };
    if let Some((line, _)) = rows.iter().find(|(_, names)| names.is_empty()) {
        return Err(Error::invalid("a winning set is empty").on_line(*line));
    }
    refuse_doubt(&rows).map(|()| rows)
}
