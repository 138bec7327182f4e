//! `hotstrat eval`.

use std::path::PathBuf;

use hotstrat::{Calculator, Lines};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::limits::Limits;
use crate::output::{Output, Report};
use crate::{args, input};

#[derive(clap::Args)]
#[command(after_help = "Example: hotstrat eval 'domineering(3,4)' '{2|0} + ^*' 'over + under'\n\
    Run `hotstrat` and type `help` for the notation and the functions.")]
pub struct Options {
    /// Expressions, in order. A name given a value in one keeps it in the next
    #[arg(value_name = "EXPR", required_unless_present = "file")]
    expressions: Vec<String>,
    /// Evaluate each line of a file first; - is standard input
    #[arg(long)]
    file: Option<PathBuf>,
}

impl Options {
    pub fn standard_input() -> Options {
        Options { expressions: Vec::new(), file: Some("-".into()) }
    }
}

pub struct Evaluated<'a> {
    input: &'a str,
    value: String,
}

impl Report for Evaluated<'_> {
    fn columns(&self) -> Vec<&'static str> {
        vec!["input", "value"]
    }

    fn text(&self) -> String {
        self.value.clone()
    }

    fn json(&self) -> Value {
        json!({"input": self.input, "value": self.value})
    }
}

pub fn evaluate<'a>(
    calculator: &mut Calculator,
    input: &'a str,
    limits: &Limits,
    out: &mut Output,
) -> Result<Evaluated<'a>, Failure> {
    let printed = limits.run(|budget| {
        let answer = calculator.evaluate(input, budget)?;
        Ok((answer.format(out.style, budget)?, answer))
    });
    let (value, answer) = printed.map_err(|error| Failure::in_expression(error, input))?;
    answer.notes().iter().for_each(|note| out.note(note));
    Ok(Evaluated { input, value })
}

pub fn run(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    let mut calculator = Calculator::new().reading_files();
    let mut answer = |input: &str, place: Option<String>| match evaluate(&mut calculator, input, limits, out) {
        Ok(evaluated) => out.report(&evaluated),
        Err(failure) => out.skip(input, place.into_iter().fold(failure, Failure::within)),
    };
    let expressions = || options.expressions.iter().map(|word| args::unguarded(word));
    let piped = expressions().any(|word| word == "-").then(|| PathBuf::from("-"));
    for path in options.file.iter().chain(&piped) {
        let in_file = |error| Failure::from(error).within(input::name(path));
        for line in Lines::new(input::open(path)?, &limits.for_reading()).map_err(in_file)? {
            let (number, line) = line.map_err(in_file)?;
            if !Calculator::is_blank(&line) {
                answer(&line, Some(format!("line {number}")))?;
            }
        }
    }
    expressions().filter(|&word| word != "-").try_for_each(|word| answer(word, None))
}
