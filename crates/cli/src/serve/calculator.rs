//! The page's calculator.

use hotstrat::{Calculator, Picture, Store, Style};

use super::{Events, Form};
use crate::failure::Failure;

pub fn answer(form: &Form, events: &Events) -> Result<(), Failure> {
    let (text, budget) = (form.text("expression"), &events.budget);
    if Calculator::is_blank(text) {
        return Ok(());
    }
    let mut calculator = Calculator::in_store(&Store::new());
    let answer = calculator.evaluate(text, budget).map_err(|error| Failure::in_expression(error, text))?;
    events.fact("Value", answer.format(Style::Ascii, budget)?);
    answer.notes().iter().for_each(|note| events.fact("Note", note));
    if let Some(graph) = answer.as_graph() {
        return events.picture(Picture::kernels(&graph, 0, budget));
    }
    let Some(game) = answer.as_game() else { return Ok(()) };
    events.fact("Outcome", game.outcome(budget)?);
    if game.is_short() {
        let thermograph = game.thermograph(budget)?;
        events.fact("Mean", thermograph.mean());
        events.fact("Temperature", thermograph.temperature());
        events.picture(Picture::thermograph(&game, !form.text("scaffolds").is_empty(), budget))?;
    }
    events.picture(Picture::game(&game, budget))?;
    // Names that earlier statements gave are still set. A game that is no stopper has no steps.
    let last = text.rsplit(';').next().unwrap_or(text);
    if let Ok(steps) = calculator.evaluate(&format!("explain({last}\n)"), budget) {
        events.fact("Steps", steps.format(Style::Ascii, budget)?);
    }
    Ok(budget.check()?)
}
