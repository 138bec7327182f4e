//! `hotstrat subtraction`.

use hotstrat::{
    Budget, HeapMove, NimSequence, Outcome, OutcomeSequence, Pattern, Period, Player, Style, Subtraction,
    ValueSequence, Verdict,
};
use serde_json::{Value, json};

use super::{Questions, in_words, move_as_json, stream_values, sum_in_words};
use crate::args::Format;
use crate::certificates::Writer;
use crate::failure::Failure;
use crate::limits::Limits;
use crate::output::{Output, Report, Row};
use crate::text::Facts;

#[derive(clap::Args)]
#[command(after_help = "Example: hotstrat subtraction 1,3 2,3 --heaps 12")]
pub struct Options {
    /// What Left may take, such as 1,2 or '{1, 2}' or 1..4
    #[arg(allow_negative_numbers = true)]
    left: String,
    /// What Right may take [default: the same, which is the impartial game]
    #[arg(allow_negative_numbers = true)]
    right: Option<String>,
    /// Also give the unproved verdict of a window: heaps 0 to HEAPS, and periods up to PERIOD
    #[arg(long, value_name = "HEAPS,PERIOD", value_parser = window)]
    window: Option<(usize, usize)>,
    /// Give up on a proof after this many different values
    #[arg(long, value_name = "N", default_value_t = Subtraction::USUAL_BOUND)]
    bound: usize,
    /// Where no period is proved, look for a saltus or a recurrence in the heaps up to N; 0 does not look
    #[arg(long, value_name = "N", default_value_t = OBSERVED_HEAPS)]
    observe: usize,
    #[command(flatten)]
    questions: Questions,
}

pub fn window(text: &str) -> Result<(usize, usize), &'static str> {
    let parse = || text.split_once(',').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
    parse().filter(|&(_, period)| period > 0).ok_or("expected the last heap and the longest period, such as 30,14")
}

pub const OBSERVED_HEAPS: usize = 300;

pub fn verdict_in_words(verdict: &Verdict) -> String {
    match verdict.period() {
        Some(period) => format!("{}, proved", in_words(period)),
        None if verdict.is_aperiodic() => "never repeat, proved".to_owned(),
        None => format!("unknown: nothing is proved in {} heaps; a larger --bound may help", verdict.heaps()),
    }
}

pub fn pattern_in_words(pattern: &Pattern, rules: &[String]) -> String {
    let (first, last) = pattern.observed().into_inner();
    format!("observed from heap {first} up to heap {last}, not proved\n{}", rules.join("\n"))
}

/// A sum of heaps. A single heap that is out of reach has an outcome but no value.
struct Position {
    value: Option<String>,
    outcome: Outcome,
    winning: [Option<HeapMove>; 2],
}

struct Answer<'a> {
    options: &'a Options,
    game: &'a Subtraction,
    outcomes: OutcomeSequence,
    verdict: Verdict,
    pattern: Option<(Pattern, Vec<String>)>,
    in_window: Option<Period>,
    position: Option<Position>,
}

impl Report for Answer<'_> {
    fn columns(&self) -> Vec<&str> {
        let mut columns = vec!["left", "right", "status", "preperiod", "period", "outcome_preperiod", "outcome_period"];
        columns.extend(self.options.window.iter().flat_map(|_| ["window_preperiod", "window_period"]));
        columns.extend(self.position.iter().flat_map(|_| ["sum", "value", "outcome"]));
        columns
    }

    fn text(&self) -> String {
        const LONGEST_SHOWN: usize = 60;
        let mut facts = Facts::default();
        let traits = [(self.game.is_translation(), ", a translation"), (self.game.is_all_odd(), ", all odd")];
        let traits: String = traits.iter().filter(|(holds, _)| *holds).map(|(_, words)| *words).collect();
        facts.add("Game", format!("{}{traits}", self.game));
        let period = self.outcomes.period();
        let letters = |first: usize, count: usize| -> String {
            (first..first + count).map(|heap| self.outcomes.outcome(heap as u64).to_string()).collect()
        };
        let mut line = format!("{}, proved", in_words(period));
        if period.preperiod() + period.period() <= LONGEST_SHOWN {
            line += &format!(": {}({})", letters(0, period.preperiod()), letters(period.preperiod(), period.period()));
        }
        facts.add("Outcomes", line);
        facts.add("Values", verdict_in_words(&self.verdict));
        if let Some((pattern, rules)) = &self.pattern {
            facts.add("Pattern", pattern_in_words(pattern, rules));
        }
        if let Some((last, _)) = self.options.window {
            let seen = self.in_window.map_or("no period".to_owned(), in_words);
            facts.add("Window", format!("{seen}, observed up to heap {last}"));
        }
        if let Some(Position { value, outcome, winning }) = &self.position {
            let value = value.as_ref().map_or("its value is out of reach".to_owned(), |value| format!("value {value}"));
            facts.add(
                "Position",
                format!("{} has outcome {outcome} and {value}", sum_in_words(&self.options.questions.sum)),
            );
            for (player, winning) in Player::BOTH.iter().zip(winning) {
                let words = winning.as_ref().map_or("loses".to_owned(), |winning| format!("wins by {winning}"));
                facts.add(&format!("{player} first"), words);
            }
        }
        facts.finish()
    }

    fn json(&self) -> Value {
        let mut object = json!({
            "left": self.game.list(Player::Left),
            "right": self.game.list(Player::Right),
            "status": self.verdict.status(),
            "preperiod": self.verdict.period().map(Period::preperiod),
            "period": self.verdict.period().map(Period::period),
            "outcome_preperiod": self.outcomes.period().preperiod(),
            "outcome_period": self.outcomes.period().period(),
            "heaps": self.verdict.heaps(),
            "translation": self.game.is_translation(),
            "all_odd": self.game.is_all_odd(),
            "pattern": self.pattern.as_ref().map(|(pattern, rules)| json!({
                "kind": pattern.kind().name(),
                "period": pattern.period(),
                "observed_from": pattern.observed().start(),
                "observed_to": pattern.observed().end(),
                "rules": rules,
            })),
        });
        if self.options.window.is_some() {
            object["window_preperiod"] = self.in_window.map(Period::preperiod).into();
            object["window_period"] = self.in_window.map(Period::period).into();
        }
        if let Some(Position { value, outcome, winning }) = &self.position {
            object["sum"] = sum_in_words(&self.options.questions.sum).into();
            object["value"] = value.clone().into();
            object["outcome"] = outcome.to_string().into();
            object["left_winning_move"] = move_as_json(&winning[0]);
            object["right_winning_move"] = move_as_json(&winning[1]);
        }
        object
    }
}

fn position(
    heaps: &[u64],
    outcomes: &OutcomeSequence,
    values: &mut ValueSequence,
    style: Style,
    budget: &Budget,
) -> hotstrat::Result<Position> {
    let (value, outcome) = match (values.value_of_sum(heaps, budget), heaps) {
        (Ok(value), _) => (Some(value.format(style, budget)?), value.outcome(budget)?),
        (Err(error), &[heap]) if !error.is_stop() => (None, outcomes.outcome(heap)),
        (Err(error), _) => return Err(error),
    };
    let [left, right] = Player::BOTH.map(|player| values.winning_move(heaps, player, budget));
    Ok(Position { value, outcome, winning: [left?, right?] })
}

fn list(
    answer: &Answer,
    values: &mut ValueSequence,
    last: u64,
    budget: &Budget,
    out: &mut Output,
) -> Result<(), Failure> {
    let (style, format) = (out.style, out.format);
    if format == Format::Json {
        let texts = (0..=last).map(|heap| Ok(values.value(heap, budget)?.format(style, budget)?.into()));
        return stream_values(&answer.json(), texts, out);
    }
    if format == Format::Text {
        out.line(format_args!("{}\n\nheap  outcome  birthday  value", answer.text()))?;
    }
    (0..=last).try_for_each(|heap| {
        let (value, outcome) = (values.value(heap, budget)?, answer.outcomes.outcome(heap));
        let birthday = value.birthday(budget)?;
        let text =
            if format == Format::Csv { value.format(style, budget)? } else { values.brief(heap, style, budget)? };
        match format {
            Format::Text => out.line(format_args!("{heap:<5} {outcome:<8} {:<9} {text}", birthday.to_string())),
            _ => out.report(&Row(
                json!({"heap": heap, "value": text, "outcome": outcome.to_string(), "birthday": birthday.to_i64()}),
            )),
        }
    })
}

fn answer(
    options: &Options,
    game: &Subtraction,
    budget: &Budget,
    writer: &mut Writer,
    out: &mut Output,
) -> Result<(), Failure> {
    let questions = &options.questions;
    let outcomes = game.outcomes(budget)?;
    let known = format!("the outcomes have {}", in_words(outcomes.period()));
    let verdict = game.verdict(options.bound, budget).map_err(|error| Failure::from(error).having_found(&known))?;
    writer.add(verdict.certificate(), "nothing is proved of the values", out)?;
    let known = format!("{known}, and the status of the values is {}", verdict.status());
    let mut values = game.values();
    let rest = || -> Result<(), Failure> {
        let mut pattern = None;
        if verdict.period().is_none() && options.observe > 0 {
            let found = Pattern::find(&values.up_to(options.observe, budget)?, budget)?;
            pattern = found.map(|found| found.rules(out.style, budget).map(|rules| (found, rules))).transpose()?;
        }
        let in_window = options.window.map(|(last, longest)| game.window_period(last, longest, budget)).transpose()?;
        let sum = Some(&questions.sum).filter(|heaps| !heaps.is_empty());
        let position = sum.map(|heaps| position(heaps, &outcomes, &mut values, out.style, budget)).transpose()?;
        let answer = Answer { options, game, outcomes, verdict, pattern, in_window: in_window.flatten(), position };
        match questions.heaps {
            Some(last) => list(&answer, &mut values, last, budget, out),
            None => out.report(&answer),
        }
    };
    rest().map_err(|failure| failure.having_found(known))
}

pub fn run(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    let left = Subtraction::read_list(&options.left)?;
    let right = options.right.as_deref().map(Subtraction::read_list).transpose()?;
    let (game, questions) = (Subtraction::new(&left, right.as_ref().unwrap_or(&left))?, &options.questions);
    questions.check(out)?;
    if let Some(last) = questions.heaps.filter(|_| questions.b_file) {
        let partizan = || Failure::bad_input("a b-file holds integers, so it needs an impartial game: give one list");
        let mut sequence = NimSequence::new(&game.to_impartial().ok_or_else(partizan)?);
        limits.run(|budget| sequence.value(last, budget))?;
        questions.certificate.with(|writer| writer.add(sequence.certificate(), "no period is proved", out))?;
        return super::octal::b_file(&sequence, last, out);
    }
    questions.certificate.with(|writer| limits.attempt(|budget| answer(options, &game, budget, writer, out)))
}
