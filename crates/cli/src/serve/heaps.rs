//! The page's view of a subtraction game.

use hotstrat::{Pattern, Picture, Store, Style, Subtraction};

use super::{Events, Form};
use crate::failure::Failure;
use crate::heaps::in_words;
use crate::heaps::subtraction::{OBSERVED_HEAPS, pattern_in_words, verdict_in_words};

pub fn answer(form: &Form, events: &Events) -> Result<(), Failure> {
    const LAST_LISTED: usize = 60;
    let (left, budget) = (form.text("left"), &events.budget);
    let right = Some(form.text("right")).filter(|right| !right.trim().is_empty()).unwrap_or(left);
    let game = Subtraction::new(&Subtraction::read_list(left)?, &Subtraction::read_list(right)?)?;
    let outcomes = game.outcomes(budget)?;
    events.fact("Outcomes", format!("{}, proved", in_words(outcomes.period())));
    let verdict = game.verdict(Subtraction::USUAL_BOUND, budget)?;
    events.fact("Values", verdict_in_words(&verdict));
    events.picture(Picture::subtraction(&game, form.number("heaps")?, budget))?;
    let mut values = game.values_in(&Store::new());
    let line =
        |heap: u64| Ok(format!("{heap:>3}  {}  {}", outcomes.outcome(heap), values.brief(heap, Style::Ascii, budget)?));
    let lines = (0..=form.number("heaps")?.unwrap_or(12).min(LAST_LISTED) as u64).map(line);
    events.fact("Heaps", lines.collect::<hotstrat::Result<Vec<_>>>()?.join("\n"));
    if verdict.period().is_none()
        && let Some(pattern) = Pattern::find(&values.up_to(OBSERVED_HEAPS, budget)?, budget)?
    {
        events.fact("Pattern", pattern_in_words(&pattern, &pattern.rules(Style::Ascii, budget)?));
    }
    Ok(())
}
