//! Laying out text for people.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

/// A user's text with nothing in it that a terminal would act on.
pub fn harmless(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}

/// Lines that each start with a label, with the rest lined up.
#[derive(Clone, Default)]
pub struct Facts(Vec<String>);

impl Facts {
    pub fn add(&mut self, label: &str, text: impl Display) {
        self.0.push(format!("{label:<13} {text}").replace('\n', &format!("\n{:14}", "")));
    }

    /// Adds a block after an empty line.
    pub fn block(&mut self, text: impl Display) {
        self.0.push(format!("\n{text}"));
    }

    pub fn finish(self) -> String {
        self.0.join("\n")
    }
}

/// Rows in columns, each as wide as its widest cell up to a bound.
pub fn aligned(rows: &[Vec<String>]) -> String {
    const WIDEST: usize = 40;
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).map(|width| width.min(WIDEST)).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| harmless(cell) + &" ".repeat(width.saturating_sub(cell.width()) + 2));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// `1 move` or `2 moves`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
