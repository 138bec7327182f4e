//! Rows as CSV, Markdown or LaTeX, in which users' text stays text.

use hotstrat::escape_latex;
use serde_json::Value;

use crate::args::Format;

pub struct Table {
    format: Format,
    /// Each with whether it holds games in the notation.
    columns: Vec<(String, bool)>,
}

pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items)
            if items.iter().any(|item| item.get(0).is_some_and(Value::is_number) || item == &Value::Array(vec![])) =>
        {
            value.to_string()
        }
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(if items.iter().any(Value::is_array) {
            "; "
        } else {
            ", "
        }),
        other => other.to_string(),
    }
}

/// Rows with the same keys, in columns under those keys.
pub fn as_text(rows: impl IntoIterator<Item = Value>) -> String {
    let mut lines: Vec<Vec<String>> = Vec::new();
    for row in rows.into_iter().filter_map(|row| if let Value::Object(row) = row { Some(row) } else { None }) {
        if lines.is_empty() {
            lines.push(row.keys().map(|key| key.replace('_', " ")).collect());
        }
        lines.push(row.values().map(plain).collect());
    }
    crate::text::aligned(&lines)
}

/// A leading apostrophe keeps a spreadsheet from running a cell as a formula.
fn guard_formula(text: String) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err() {
        format!("'{text}")
    } else {
        text
    }
}

fn escape_markdown(text: &str) -> String {
    let escape = |c: char| ["\\`*_[]<>|~&$".contains(c).then_some('\\'), Some(if c.is_control() { ' ' } else { c })];
    text.chars().flat_map(escape).flatten().collect()
}

fn csv_line(cells: &[String]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let bytes =
        writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok()).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes[..bytes.len() - 1]).into_owned()
}

impl Table {
    pub fn new(format: Format, columns: Vec<(String, bool)>) -> Table {
        Table { format, columns }
    }

    fn cell(&self, text: String, is_game: bool) -> String {
        match self.format {
            Format::Markdown => escape_markdown(&text),
            Format::Latex if is_game && !text.is_empty() => format!("${text}$"),
            Format::Latex => escape_latex(&text),
            _ if is_game => text,
            _ => guard_formula(text),
        }
    }

    fn line(&self, cells: &[String]) -> String {
        match self.format {
            Format::Markdown => format!("| {} |", cells.join(" | ")),
            Format::Latex => format!("{} \\\\", cells.join(" & ")),
            _ => csv_line(cells),
        }
    }

    pub fn header(&self) -> String {
        let names = self.line(&self.columns.iter().map(|(name, _)| self.cell(name.clone(), false)).collect::<Vec<_>>());
        match self.format {
            Format::Markdown => format!("{names}\n{}|", "|---".repeat(self.columns.len())),
            Format::Latex => format!("\\begin{{tabular}}{{{}}}\n{names}\n\\hline", "l".repeat(self.columns.len())),
            _ => names,
        }
    }

    pub fn row(&self, row: &Value) -> String {
        self.line(
            &self.columns.iter().map(|(name, is_game)| self.cell(plain(&row[name]), *is_game)).collect::<Vec<_>>(),
        )
    }

    pub fn footer(&self) -> Option<&'static str> {
        (self.format == Format::Latex).then_some("\\end{tabular}")
    }
}
