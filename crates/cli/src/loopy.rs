//! `hotstrat loopy`.

use std::path::PathBuf;

use hotstrat::{Budget, EndlessRun, Lines, Outcome, PartizanGraph, Player, Store, Style, read_json_graphs};
use serde_json::{Value, json};

use crate::args::Format;
use crate::failure::Failure;
use crate::input;
use crate::limits::Limits;
use crate::output::{Output, Report};

#[derive(clap::Args)]
#[command(
    after_help = r#"A graph lists each player's moves from each position: {"left": [[1], []], "right": [[], [0]], "start": 0}"#
)]
pub struct Options {
    /// A file of one or more graphs; - is standard input
    file: PathBuf,
}

struct Solved {
    input: String,
    is_first: bool,
    outcome: Outcome,
    run: Option<EndlessRun>,
    value: String,
    /// Each side's spelling, if a stopper was found.
    sides: [Option<String>; 2],
    /// Each side's graph, which only JSON shows.
    graphs: Vec<PartizanGraph>,
}

fn solve(graph: &PartizanGraph, style: Style, with_graphs: bool, budget: &Budget) -> hotstrat::Result<Solved> {
    // A store for each graph keeps the memory of a long stream flat.
    let value = graph.value_in(&Store::new(), budget)?;
    let [onside, offside] =
        [value.onside(), value.offside()].map(|side| side.map(|side| side.format(style, budget)).transpose());
    let graphs = Player::BOTH.into_iter().filter(|_| with_graphs).map(|side| value.side_graph(side, budget));
    Ok(Solved {
        input: String::new(),
        is_first: true,
        outcome: graph.outcome(),
        run: graph.endless_run(),
        value: value.format(style, budget)?,
        sides: [onside?, offside?],
        graphs: graphs.collect::<Result<_, _>>()?,
    })
}

fn describe_run(run: &EndlessRun) -> String {
    const MOST_MOVES: usize = 24;
    let movers = [run.first, !run.first].into_iter().cycle();
    let moves = run.positions.iter().cycle().skip(1).zip(movers).take(run.positions.len().min(MOST_MOVES));
    let moves: Vec<String> = moves.map(|(position, mover)| format!("{mover} to {position}")).collect();
    let rest = if run.positions.len() > MOST_MOVES {
        format!(", … ({} moves in all)", run.positions.len())
    } else {
        String::new()
    };
    format!("from {}, {}{rest}, and so on for ever", run.positions[0], moves.join(", "))
}

fn lower_case(player: Player) -> String {
    player.to_string().to_lowercase()
}

impl Report for Solved {
    fn columns(&self) -> Vec<&'static str> {
        vec!["input", "left_starts", "right_starts", "outcome", "stopper", "value", "onside_value", "offside_value"]
    }

    fn text(&self) -> String {
        let result = |first| self.outcome.winner(first).map_or("a draw".to_owned(), |winner| format!("{winner} wins"));
        let [onside, offside] =
            self.sides.each_ref().map(|side| side.as_deref().unwrap_or("no stopper found; the value keeps its graph"));
        let stopper = self.run.as_ref().map_or("yes".to_owned(), |run| format!("no: {}", describe_run(run)));
        let heading = if self.is_first { String::new() } else { format!("\n{}\n", self.input) };
        format!(
            "{heading}Left starts   {}\nRight starts  {}\nOutcome       {}\nStopper       {stopper}\n\
             Onside        {onside}\nOffside       {offside}\nValue         {}",
            result(Player::Left),
            result(Player::Right),
            self.outcome,
            self.value,
        )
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
            "input": self.input,
            "left_starts": result(Player::Left),
            "right_starts": result(Player::Right),
            "outcome": self.outcome.to_string(),
            "stopper": self.run.is_none(),
            "endless_run": self.run.as_ref().map(|run| json!({"first": lower_case(run.first), "positions": run.positions})),
            "value": self.value,
            "onside_value": self.sides[0],
            "offside_value": self.sides[1],
            "onside": side(0),
            "offside": side(1),
        })
    }
}

pub fn run(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    let name = input::name(&options.file);
    let in_file = |error| Failure::from(error).within(&name);
    let graphs =
        Lines::new(input::open(&options.file)?, &limits.for_reading()).and_then(read_json_graphs).map_err(in_file)?;
    let mut is_first = true;
    for (line, graph) in graphs {
        let input = format!("line {line}");
        match graph.and_then(|graph| limits.run(|budget| solve(&graph, out.style, out.format == Format::Json, budget)))
        {
            Ok(solved) => out.report(&Solved { input, is_first, ..solved })?,
            Err(error) => out.skip(&input, in_file(error))?,
        }
        is_first = false;
    }
    if is_first { Err(Failure::bad_input(format!("{name} holds no graph"))) } else { Ok(()) }
}
