//! `hotstrat loopy`.

use hotstrat::{Budget, Certificate, Digraph, EndlessRun, GraphFormat, Outcome, PartizanGraph, Player, Store, Style};
use serde_json::{Value, json};

use crate::args::Format;
use crate::certificates::{Destination, Writer};
use crate::failure::Failure;
use crate::graphs::{Given, Source};
use crate::limits::Limits;
use crate::output::{Output, Report};
use crate::text::{Facts, harmless};

#[derive(clap::Args)]
#[command(
    after_help = r#"A graph lists each player's moves from each position: {"left": [[1], []], "right": [[], [0]], "start": 0}"#
)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The starting position [default: the one that the file names, or else its first]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    start: Option<String>,
    #[command(flatten)]
    certificate: Destination,
}

struct Solved<'a> {
    given: &'a Given,
    start: String,
    outcome: Outcome,
    run: Option<EndlessRun>,
    value: String,
    /// Each side's spelling, if a stopper was found.
    sides: [Option<String>; 2],
    /// Each side's graph, which only JSON shows.
    graphs: Vec<PartizanGraph>,
}

fn solve<'a>(
    given: &'a Given,
    graph: &PartizanGraph,
    style: Style,
    with_graphs: bool,
    budget: &Budget,
) -> hotstrat::Result<Solved<'a>> {
    // A store for each graph keeps the memory of a long stream flat.
    let value = graph.value_in(&Store::new(), budget)?;
    let [onside, offside] =
        [value.onside(), value.offside()].map(|side| side.map(|side| side.format(style, budget)).transpose());
    let graphs = Player::BOTH.into_iter().filter(|_| with_graphs).map(|side| value.side_graph(side, budget));
    Ok(Solved {
        given,
        start: given.graph.name(graph.start()).into(),
        outcome: graph.outcome(),
        run: graph.endless_run(),
        value: value.format(style, budget)?,
        sides: [onside?, offside?],
        graphs: graphs.collect::<Result<_, _>>()?,
    })
}

fn describe_run(run: &EndlessRun, graph: &Digraph) -> String {
    let name = |position: &usize| harmless(&graph.name(*position));
    const MOST_MOVES: usize = 24;
    let movers = [run.first, !run.first].into_iter().cycle();
    let moves = run.positions.iter().cycle().skip(1).zip(movers).take(run.positions.len().min(MOST_MOVES));
    let moves: Vec<String> = moves.map(|(position, mover)| format!("{mover} to {}", name(position))).collect();
    let rest = if run.positions.len() > MOST_MOVES {
        format!(", … ({} moves in all)", run.positions.len())
    } else {
        String::new()
    };
    format!("from {}, {}{rest}, and so on for ever", name(&run.positions[0]), moves.join(", "))
}

fn lower_case(player: Player) -> String {
    player.to_string().to_lowercase()
}

impl Report for Solved<'_> {
    fn columns(&self) -> Vec<&'static str> {
        vec!["input", "left_starts", "right_starts", "outcome", "stopper", "value", "onside_value", "offside_value"]
    }

    fn text(&self) -> String {
        let result = |first| self.outcome.winner(first).map_or("a draw".to_owned(), |winner| format!("{winner} wins"));
        let [onside, offside] =
            self.sides.each_ref().map(|side| side.as_deref().unwrap_or("no stopper found; the value keeps its graph"));
        let stopper =
            self.run.as_ref().map_or("yes".to_owned(), |run| format!("no: {}", describe_run(run, &self.given.graph)));
        let (mut facts, is_plain) = (Facts::default(), self.given.format == Some(GraphFormat::Json));
        match &self.given.reading {
            _ if !self.given.is_first => facts.block(&self.given.input),
            Some(reading) if !is_plain || reading.contains("attack") => facts.add("Read as", reading),
            _ => {}
        }
        if !is_plain {
            facts.add("Start", harmless(&self.start));
        }
        facts.add("Left starts", result(Player::Left));
        facts.add("Right starts", result(Player::Right));
        facts.add("Outcome", self.outcome);
        facts.add("Stopper", stopper);
        facts.add("Onside", onside);
        facts.add("Offside", offside);
        facts.add("Value", &self.value);
        facts.finish()
    }

    fn json(&self) -> Value {
        let result = |first| self.outcome.winner(first).map_or("draw".to_owned(), lower_case);
        let side = |index: usize| {
            self.graphs.get(index).map(|graph| {
                let [left, right] = Player::BOTH
                    .map(|player| (0..graph.positions()).map(|v| graph.moves(v, player)).collect::<Vec<_>>());
                json!({"left": left, "right": right, "start": graph.start(), "stopper": graph.is_stopper()})
            })
        };
        json!({
            "input": self.given.input,
            "read_as": self.given.reading,
            "start": self.start,
            "left_starts": result(Player::Left),
            "right_starts": result(Player::Right),
            "outcome": self.outcome.to_string(),
            "stopper": self.run.is_none(),
            "endless_run": self.run.as_ref().map(|run| json!({"first": lower_case(run.first), "positions": run.positions.iter().map(|&v| self.given.graph.name(v)).collect::<Vec<_>>()})),
            "value": self.value,
            "onside_value": self.sides[0],
            "offside_value": self.sides[1],
            "onside": side(0),
            "offside": side(1),
        })
    }
}

fn answer(
    options: &Options,
    given: &Given,
    limits: &Limits,
    writer: &mut Writer,
    out: &mut Output,
) -> Result<(), Failure> {
    let start = options.start.as_ref().map_or(Ok(given.graph.start()), |name| given.graph.position(name))?;
    let graph = given.graph.to_partizan(start)?;
    let with_graphs = out.format == Format::Json || writer.is_wanted();
    let solved = limits.run(|budget| solve(given, &graph, out.style, with_graphs, budget))?;
    if let ([onside, offside], true) = (&solved.graphs[..], writer.is_wanted()) {
        writer.add(Some(Certificate::of_sides(&graph, onside, offside)), "", out)?;
    }
    out.report(&solved)
}

pub fn run(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    options
        .certificate
        .with(|writer| options.source.for_each(limits, out, |given, out| answer(options, &given, limits, writer, out)))
}
