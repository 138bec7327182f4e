//! The command line.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

/// An exact workbench for combinatorial game theory. With no command, it opens a prompt.
#[derive(Parser)]
#[command(name = "hotstrat", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

const EXIT_STATUS: &str = "Exit status: 0 answered, 1 bad input, 2 bad usage, 3 stopped by a limit, 130 interrupted.";

#[derive(Subcommand)]
pub enum Command {
    /// Print the exact value of each expression
    Eval(crate::eval::Options),
    /// Tabulate an expression over ranges of its names
    Table(crate::sweep::Options),
    /// Solve loopy games given as graphs: who wins, the onside and the offside
    Loopy(crate::loopy::Options),
    /// Label a digraph won, lost and drawn, and find, count, list and explain its kernels
    Kernel(crate::kernel::Options),
    /// Solve a subtraction game, partizan or impartial: its outcomes and values, and whether they repeat
    Subtraction(crate::heaps::subtraction::Options),
    /// Find the nim values of an octal or hexadecimal game, and prove their period
    Octal(crate::heaps::octal::Options),
    /// Solve a Maker-Breaker game at any rate: the winner, the prices, the turns and a line of play
    Positional(crate::positional::solve::Options),
    /// Play a Maker-Breaker game against the solver
    Play(crate::positional::play::Options),
    /// Count every small game of a kind, on one machine or many
    Census(crate::census::Options),
    /// Draw a thermograph, a game, a graph, a heap game or a board, as SVG or TikZ
    Draw(crate::draw::Options),
    /// Open the workbench, a page for the browser on this machine
    Serve(crate::serve::Options),
    /// Write graphs as DOT, JSON or digraph6
    Convert(crate::convert::Options),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Check certificates, without the solvers that made them
    Verify(crate::certificates::Options),
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// Text for people, JSON Lines, or a table
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// How values are spelt
    #[arg(long, global = true, value_enum, default_value_t)]
    pub style: Style,
    /// The most threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Give up on an input after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Give up on an input past this much memory, such as 200M or 8G [default: most of the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub memory_limit: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
    Latex,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Style {
    #[default]
    Ascii,
    Unicode,
    Latex,
}

/// A parser for one of the library's enums, which lists its names in the help and suggests the nearest.
pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = hotstrat::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// `3..6` or `4`, with both ends included.
pub fn range<T: FromStr + PartialOrd>(text: &str) -> Result<std::ops::RangeInclusive<T>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let ends = first.trim().parse().ok().zip(last.trim_start_matches('=').trim().parse().ok());
    ends.filter(|(first, last)| first <= last)
        .map(|(first, last)| first..=last)
        .ok_or("expected a whole number, or a rising range such as 3..6")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("expected a positive number of seconds")
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].trim_end_matches("IB").trim_end_matches('B');
    let scale = ["", "K", "M", "G", "T"]
        .into_iter()
        .zip(0..)
        .find(|&(name, _)| name == unit)
        .map(|(_, power)| 1024f64.powi(power));
    let size = number.trim().parse::<f64>().ok().zip(scale).map(|(number, scale)| number * scale);
    size.filter(|&size| size >= f64::from(1 << 20))
        .map(|size| size as usize)
        .ok_or("expected a size of at least 1M, such as 200M or 8G")
}

impl Arguments {
    pub fn completions(shell: clap_complete::Shell) -> String {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "hotstrat", &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }

    pub fn read() -> Arguments {
        let mut after_eval = false;
        // A leading space keeps an expression such as `-1/2` from being taken for a flag.
        Arguments::parse_from(std::env::args_os().map(|word| {
            let is_expression = after_eval && word.to_str().is_some_and(is_negative_expression);
            after_eval |= word == "eval";
            if is_expression { OsString::from_iter([" ".into(), word]) } else { word }
        }))
    }
}

fn is_negative_expression(word: &str) -> bool {
    let is_long_flag = word
        .strip_prefix("--")
        .is_some_and(|name| name.is_empty() || name.starts_with(|c: char| c.is_ascii_alphabetic()));
    word.starts_with('-') && !is_long_flag && !["-", "-h"].contains(&word)
}

/// An expression as it was typed.
pub fn unguarded(word: &str) -> &str {
    word.strip_prefix(' ').filter(|rest| is_negative_expression(rest)).unwrap_or(word)
}
