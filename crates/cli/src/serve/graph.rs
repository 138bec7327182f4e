//! The page's view of a graph: its labels, its kernels one by one, or its two sides.

use hotstrat::{Calculator, Digraph, GraphReader, Kernels, Label, Picture, Player, Store, Style};
use serde_json::json;

use super::{Events, Form};
use crate::failure::Failure;

const MOST_LISTED: usize = 40;

fn read(text: &str, events: &Events) -> Result<Option<Digraph>, Failure> {
    if let Some(graph) =
        Calculator::in_store(&Store::new()).evaluate(text, &events.budget).ok().and_then(|answer| answer.as_graph())
    {
        return Ok(Some(graph));
    }
    let mut reader = GraphReader::new(text.as_bytes(), "", None, &events.budget)?;
    let Some(record) = reader.next() else { return Ok(None) };
    record.notes.iter().for_each(|note| events.fact("Note", note));
    let graph = record.graph?;
    events.fact(
        "Read as",
        format!("{}{}", reader.reading(), if reader.next().is_some() { "; only its first graph is shown" } else { "" }),
    );
    Ok(Some(graph))
}

fn names(graph: &Digraph, positions: impl Iterator<Item = usize>) -> String {
    let positions: Vec<usize> = positions.collect();
    let names: Vec<_> = positions.iter().take(MOST_LISTED).map(|&position| graph.name(position)).collect();
    let more = if positions.len() > MOST_LISTED {
        format!(" and {} more", positions.len() - MOST_LISTED)
    } else {
        String::new()
    };
    if names.is_empty() { "none".into() } else { names.join(", ") + &more }
}

fn sides(graph: &Digraph, events: &Events) -> Result<(), Failure> {
    let (game, budget) = (graph.to_partizan(graph.start())?, &events.budget);
    events.fact("Start", graph.name(graph.start()));
    events.fact("Outcome", game.outcome());
    let value = game.value_in(&Store::new(), budget)?;
    events.fact("Value", value.format(Style::Ascii, budget)?);
    events.picture(Picture::graph(graph, budget))?;
    events.picture(Picture::game(&value, budget))
}

fn kernel(kernels: &Kernels, wanted: usize, events: &Events) -> Result<(), Failure> {
    let (graph, budget) = (kernels.graph(), &events.budget);
    let (mut list, mut last) = (kernels.list(budget)?, None);
    for number in 1..=wanted.max(1) {
        let Some(kernel) = list.next(budget)? else { break };
        last = Some((number, kernel));
    }
    if let Some((number, kernel)) = last {
        events.fact(&format!("Kernel {number}"), names(graph, kernel.iter().copied()));
        events.picture(Picture::kernel(graph, &kernel, budget))?;
    }
    let count = kernels.count(budget)?;
    events.send(json!({"kernels": count.to_u64()}));
    events.fact("Kernels", count);
    Ok(())
}

pub fn answer(form: &Form, events: &Events) -> Result<(), Failure> {
    let Some(graph) = read(form.text("graph"), events)? else {
        events.send(json!({"pad": {"names": [], "moves": [[], []]}}));
        return Ok(());
    };
    let for_pad = graph.to_partizan(0).ok().filter(|_| graph.positions() <= MOST_LISTED).map(|game| {
        let moves = Player::BOTH.map(|player| (0..game.positions()).map(|v| game.moves(v, player)).collect::<Vec<_>>());
        json!({"names": (0..game.positions()).map(|v| graph.name(v)).collect::<Vec<_>>(), "moves": moves})
    });
    events.send(json!({"pad": for_pad}));
    if form.text("show") == "sides" {
        return sides(&graph, events);
    }
    let kernels = Kernels::of(&graph, &events.budget)?;
    if form.text("show") == "kernels" {
        return kernel(&kernels, form.number("kernel")?.unwrap_or(1), events);
    }
    for (label, word) in [(Label::Won, "Won"), (Label::Lost, "Lost"), (Label::Drawn, "Drawn")] {
        events.fact(word, names(&graph, kernels.labelled(label)));
    }
    events.picture(Picture::kernels(&graph, 0, &events.budget))
}
