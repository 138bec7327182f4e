//! `hotstrat octal`.

use hotstrat::{Budget, HeapGame, HeapMove, NimSequence};
use serde_json::{Value, json};

use super::{Questions, in_words, move_as_json, stream_values, sum_in_words};
use crate::args::Format;
use crate::failure::Failure;
use crate::limits::Limits;
use crate::output::{Output, Report, Row};
use crate::text::Facts;

#[derive(clap::Args)]
#[command(after_help = "Without --heaps or --sum, it runs until it has a proof or meets a limit.\n\n\
    Example: hotstrat octal .77 --heaps 20 --sum 7,10^18")]
pub struct Options {
    /// An octal or hexadecimal code, such as .77, 4.3 or .9c, or the word grundy
    code: String,
    #[command(flatten)]
    questions: Questions,
}

struct Answer<'a> {
    game: &'a HeapGame,
    sequence: &'a NimSequence,
    heaps: &'a [u64],
    sum: Option<(u64, Option<HeapMove>)>,
}

impl Report for Answer<'_> {
    fn columns(&self) -> Vec<&str> {
        let of_sum = self.sum.iter().flat_map(|_| ["sum", "value"]);
        ["input", "status", "preperiod", "period", "saltus", "largest"].into_iter().chain(of_sum).collect()
    }

    fn text(&self) -> String {
        let mut facts = Facts::default();
        let last = self.sequence.heaps() - 1;
        facts.add("Game", self.game);
        let so_far = if self.sequence.period().is_some() { "" } else { ", so far" };
        match self.sequence.period() {
            Some(period) => facts.add("Nim values", format!("{}, proved", in_words(period))),
            None => facts.add("Nim values", format!("unknown: no period is proved up to heap {last}")),
        }
        if let Some((heap, value)) = self.sequence.largest() {
            facts.add("Largest", format!("{value}, first at heap {heap}{so_far}"));
        }
        if let Some(rare) = self.sequence.rare_values() {
            facts.add(
                "Rare values",
                format!("{} under mask {:#b}, the last at heap {}{so_far}", rare.heaps, rare.mask, rare.last),
            );
        }
        if let Some((value, winning)) = &self.sum {
            facts.add("Position", format!("{} has nim value {value}", sum_in_words(self.heaps)));
            facts.add("Winning move", winning.as_ref().map_or("none".to_owned(), HeapMove::to_string));
        }
        facts.finish()
    }

    fn json(&self) -> Value {
        let (period, largest, rare) = (self.sequence.period(), self.sequence.largest(), self.sequence.rare_values());
        let mut object = json!({
            "input": self.game.to_string(),
            "status": period.map_or("unknown", |period| if period.saltus() > 0 { "arithmetic" } else { "periodic" }),
            "preperiod": period.map(|period| period.preperiod()),
            "period": period.map(|period| period.period()),
            "saltus": period.map(|period| period.saltus()),
            "heaps": self.sequence.heaps(),
            "largest": largest.map(|(_, value)| value),
            "largest_heap": largest.map(|(heap, _)| heap),
            "rare": rare.map(|rare| json!({"mask": rare.mask, "heaps": rare.heaps, "last": rare.last})),
        });
        if let Some((value, winning)) = &self.sum {
            object["sum"] = sum_in_words(self.heaps).into();
            object["value"] = hotstrat::Game::nimber(*value).to_string().into();
            object["winning_move"] = move_as_json(winning);
        }
        object
    }
}

fn work(
    questions: &Questions,
    sequence: &mut NimSequence,
    budget: &Budget,
) -> hotstrat::Result<Option<(u64, Option<HeapMove>)>> {
    /// A list of a few heaps still gets the period, if it is found this soon.
    const QUICK_LOOK: usize = 2000;
    let is_open_ended = questions.heaps.is_none() && questions.sum.is_empty();
    sequence.prove((!is_open_ended).then(|| QUICK_LOOK.max(questions.heaps.unwrap_or(0) as usize)), budget)?;
    if questions.sum.is_empty() {
        return Ok(None);
    }
    Ok(Some((sequence.value_of_sum(&questions.sum, budget)?, sequence.winning_move(&questions.sum, budget)?)))
}

/// The values of the heaps up to `last` that are known.
pub(super) fn known(sequence: &NimSequence, last: u64) -> impl Iterator<Item = (u64, u64)> {
    (0..=last).map_while(|heap| Some((heap, sequence.known_value(heap)?)))
}

pub(super) fn b_file(sequence: &NimSequence, last: u64, out: &mut Output) -> Result<(), Failure> {
    known(sequence, last).try_for_each(|(heap, value)| out.gather(format_args!("{heap} {value}\n")))
}

/// Rows of as many values as the period has, if that fits a line, so that repeats stand in columns.
fn grid(sequence: &NimSequence, last: u64, out: &mut Output) -> Result<(), Failure> {
    let period = sequence.period().map_or(10, |period| period.period() as u64);
    let row = if period <= 36 { period * (20 / period).max(1) } else { 20 };
    let width = known(sequence, last).map(|(_, value)| value).max().unwrap_or(0).to_string().len();
    let margin = last.to_string().len();
    for (heap, value) in known(sequence, last) {
        if heap % row == 0 {
            out.gather(format_args!("\n{heap:>margin$} |"))?;
        }
        out.gather(format_args!(" {value:>width$}"))?;
    }
    out.line("")
}

fn show(answer: &Answer, questions: &Questions, out: &mut Output) -> Result<(), Failure> {
    let Some(last) = questions.heaps else { return out.report(answer) };
    let mut values = known(answer.sequence, last);
    match out.format {
        _ if questions.b_file => b_file(answer.sequence, last, out),
        Format::Text => out.report(answer).and_then(|()| grid(answer.sequence, last, out)),
        Format::Json => stream_values(&answer.json(), values.map(|(_, value)| Ok(value.into())), out),
        _ => values.try_for_each(|(heap, value)| out.report(&Row(json!({"heap": heap, "nim_value": value})))),
    }
}

pub fn run(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    let (game, questions): (HeapGame, _) = (options.code.parse()?, &options.questions);
    questions.check(out)?;
    questions.certificate.with(|writer| {
        let mut sequence = NimSequence::new(&game);
        let (sum, end) = match limits.run(|budget| work(questions, &mut sequence, budget)) {
            Ok(sum) => (sum, Ok(())),
            Err(error) if error.is_stop() => (None, Err(error.into())),
            Err(error) => return Err(error.into()),
        };
        show(&Answer { game: &game, sequence: &sequence, heaps: &questions.sum, sum }, questions, out)?;
        writer.add(sequence.certificate(), "no period is proved", out).and(end)
    })
}
