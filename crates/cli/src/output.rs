//! Writing answers to standard output, and notes and errors to standard error.

use std::io::{BufWriter, ErrorKind, Stdout, Write};

use hotstrat::Style;
use serde_json::{Value, json};

use crate::args::{self, Common, Format};
use crate::failure::{Failure, Status, clipped};
use crate::table::{Table, as_text};

/// One answer, for people and for programs.
pub trait Report {
    /// The keys of `json` that a table shows.
    fn columns(&self) -> Vec<&str>;
    /// Whether a column holds games in the notation. Any other may hold what a user typed.
    fn holds_game(&self, column: &str) -> bool {
        hotstrat::holds_game(column)
    }
    fn text(&self) -> String;
    fn json(&self) -> Value;
}

/// A row of a table, whose columns are its keys.
pub struct Row(pub Value);

impl Report for Row {
    fn columns(&self) -> Vec<&str> {
        self.0.as_object().into_iter().flat_map(|object| object.keys().map(String::as_str)).collect()
    }

    fn text(&self) -> String {
        as_text([self.0.clone()])
    }

    fn json(&self) -> Value {
        self.0.clone()
    }
}

pub struct Output {
    pub format: Format,
    pub style: Style,
    stdout: BufWriter<Stdout>,
    table: Option<Table>,
    status: Status,
}

/// Writes to standard error. If that is closed, there is nowhere left to say so.
fn say(message: impl std::fmt::Display) {
    writeln!(anstream::stderr(), "{message}").ok();
}

impl Output {
    pub fn new(common: &Common) -> Output {
        let style = match (common.format, common.style) {
            (Format::Latex, _) | (_, args::Style::Latex) => Style::Latex,
            (_, args::Style::Unicode) => Style::Unicode,
            (_, args::Style::Ascii) => Style::Ascii,
        };
        Output {
            format: common.format,
            style,
            stdout: BufWriter::new(std::io::stdout()),
            table: None,
            status: Status::Answered,
        }
    }

    pub fn line(&mut self, line: impl std::fmt::Display) -> Result<(), Failure> {
        self.piece(format_args!("{line}\n"))
    }

    /// Whether the output is CSV, Markdown or LaTeX.
    pub fn is_table(&self) -> bool {
        !matches!(self.format, Format::Text | Format::Json)
    }

    /// Writes part of a line.
    pub fn piece(&mut self, piece: impl std::fmt::Display) -> Result<(), Failure> {
        self.gather(piece)?;
        let flushed = self.stdout.flush();
        self.written(flushed)
    }

    /// The same, for pieces that come so fast that they may wait for the next.
    pub fn gather(&mut self, piece: impl std::fmt::Display) -> Result<(), Failure> {
        let result = write!(self.stdout, "{piece}");
        self.written(result)
    }

    fn written(&self, result: std::io::Result<()>) -> Result<(), Failure> {
        match result {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(self.status.code().into()),
            written => written.map_err(|error| Failure::bad_input(format!("cannot write the output: {error}"))),
        }
    }

    pub fn report(&mut self, report: &impl Report) -> Result<(), Failure> {
        self.gather_report(report).and_then(|()| self.piece(""))
    }

    /// The same, for answers that come so fast that they may wait for the next.
    pub fn gather_report(&mut self, report: &impl Report) -> Result<(), Failure> {
        let lines = match self.format {
            Format::Text => report.text(),
            Format::Json => serde_json::to_string(&report.json()).unwrap_or_default(),
            format => {
                let is_first = self.table.is_none();
                let columns = || report.columns().into_iter().map(|name| (name.to_owned(), report.holds_game(name)));
                let table = self.table.get_or_insert_with(|| Table::new(format, columns().collect()));
                let header = if is_first { table.header() + "\n" } else { String::new() };
                header + &table.row(&report.json())
            }
        };
        self.gather(format_args!("{lines}\n"))
    }

    /// Says that a list of rows is empty, and gives a table its header all the same.
    pub fn no_rows(&mut self, columns: Vec<String>) -> Result<(), Failure> {
        self.note("there are no rows");
        if !self.is_table() || columns.is_empty() {
            return Ok(());
        }
        let header = self
            .table
            .insert(Table::new(self.format, columns.into_iter().map(|name| (name, false)).collect()))
            .header();
        self.line(header)
    }

    pub fn note(&mut self, note: &str) {
        say(format_args!("note: {note}"));
    }

    /// Reports that one input of a batch failed. Only Ctrl-C ends the batch.
    pub fn skip(&mut self, input: &str, failure: Failure) -> Result<(), Failure> {
        const LONGEST_ECHO: usize = 500;
        if failure.status == Status::Interrupted {
            return Err(failure);
        }
        self.fail(&failure);
        if self.format != Format::Json {
            return Ok(());
        }
        let error = failure.help.iter().fold(failure.message, |message, help| format!("{message}; {help}"));
        self.line(json!({"input": clipped(input.chars(), LONGEST_ECHO), "error": error}))
    }

    /// Shows a failure that decides the exit status, but has no row of its own.
    pub fn fail(&mut self, failure: &Failure) {
        self.status = self.status.max(failure.status);
        say(failure);
    }

    /// Shows a failure that leaves the exit status alone, as at the prompt.
    pub fn complain(&mut self, failure: &Failure) {
        say(failure);
    }

    /// Ends the output, and gives the exit status.
    pub fn finish(mut self, result: Result<(), Failure>) -> u8 {
        let footer = self.table.as_ref().and_then(Table::footer).map_or(Ok(()), |footer| self.line(footer));
        let footer = footer.and_then(|()| self.piece(""));
        if let Err(failure) = result.and(footer) {
            say(&failure);
            self.status = self.status.max(failure.status);
        }
        self.status.code()
    }
}
