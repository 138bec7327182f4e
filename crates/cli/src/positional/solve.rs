//! `hotstrat positional`.

use hotstrat::{Budget, MakerMaker, PositionalGame, Proof};
use serde_json::{Value, json};

use super::{Setup, listed, names, picture};
use crate::certificates::{Destination, Writer};
use crate::failure::Failure;
use crate::limits::Limits;
use crate::output::{Output, Report, Row};
use crate::text::{Facts, aligned, counted};

#[derive(clap::Args)]
#[command(after_help = "Example: hotstrat positional --board 5x4 --line 3 --rate 1:2 --turns --prices --openings")]
pub struct Options {
    #[command(flatten)]
    setup: Setup,
    /// The fewest turns in which Maker wins
    #[arg(long)]
    turns: bool,
    /// The least a that wins at a:1 and the least b that holds at 1:b, beside Beck's b
    #[arg(long)]
    prices: bool,
    /// The cells with which the player to move can start a win
    #[arg(long)]
    openings: bool,
    /// A line of best play, and the widest threat in it
    #[arg(long)]
    best_play: bool,
    /// The winner at every rate up to N:N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=64))]
    rates: Option<u16>,
    /// Let both players win by owning a set
    #[arg(long, conflicts_with_all = ["turns", "prices", "openings", "best_play", "rates", "certificate"])]
    maker_maker: bool,
    #[command(flatten)]
    certificate: Destination,
}

/// What has been found, in words and as JSON. A stop leaves the rest out.
struct Answer {
    facts: Facts,
    json: Value,
    pictures: Vec<String>,
}

impl Report for Answer {
    fn columns(&self) -> Vec<&str> {
        let keys = self.json.as_object().into_iter().flatten();
        keys.filter(|(_, value)| !value.is_array() && !value.is_object()).map(|(key, _)| key.as_str()).collect()
    }

    fn text(&self) -> String {
        [self.facts.clone().finish()].iter().chain(&self.pictures).cloned().collect::<Vec<_>>().join("\n\n")
    }

    fn json(&self) -> Value {
        self.json.clone()
    }
}

fn or_none(number: Option<usize>) -> String {
    number.map_or("none".to_owned(), |number| number.to_string())
}

impl Answer {
    fn new(game: &PositionalGame, maker_maker: bool) -> Answer {
        let (board, mut facts) = (game.board(), Facts::default());
        let (cells, sets) = (board.names().len(), board.sets().len());
        facts.add("Game", format!("{board}: {} and {}", counted(cells, "cell"), counted(sets, "winning set")));
        let is_short = game.left_in_turn() < game.rate().of(game.mover());
        let turn = if is_short { format!(" with {}", counted(game.left_in_turn(), "cell")) } else { String::new() };
        let mover = if maker_maker { "both players make".to_owned() } else { format!("{} first{turn}", game.mover()) };
        facts.add("Rate", format!("{}, {mover}", game.rate()));
        let json = json!({
            "input": board.to_string(), "cells": cells, "sets": sets,
            "rate": game.rate().to_string(), "first": game.mover().name(), "winner": "unknown",
        });
        Answer { facts, json, pictures: Vec::new() }
    }

    fn winner(&mut self, game: &PositionalGame, is_certified: bool, budget: &Budget) -> hotstrat::Result<()> {
        let proof = if is_certified { game.simplest_proof(budget)? } else { game.proof(budget)? };
        let (winner, board) = (game.winner(budget)?, game.board());
        (self.json["winner"], self.json["proof"]) = (winner.name().into(), proof.name().into());
        let reason = match &proof {
            Proof::Potential => "Beck's criterion".to_owned(),
            Proof::Pairing(pairs) => {
                self.json["pairing"] = json!(pairs.iter().map(|&(x, y)| names(board, &[x, y])).collect::<Vec<_>>());
                format!("a pairing with {}", counted(pairs.len(), "pair"))
            }
            Proof::Tiling(tiles) => {
                self.json["tiling"] = json!(tiles.iter().map(|tile| names(board, tile)).collect::<Vec<_>>());
                format!("a tiling with {}", counted(tiles.len(), "tile"))
            }
            _ => "search alone".to_owned(),
        };
        self.facts.add("Winner", format!("{winner}, proved by {reason}"));
        Ok(())
    }

    fn beck(&mut self, game: &PositionalGame, budget: &Budget) -> hotstrat::Result<()> {
        let beck = game.beck(budget)?;
        self.json["beck"] = json!({"sum": beck.sum, "bound": beck.bound, "holds": beck.holds});
        let rounded = |x: f64| format!("{x:.6}").trim_end_matches('0').trim_end_matches('.').to_owned();
        let verdict = if beck.holds { "is below" } else { "is not below" };
        self.facts.add("Beck", format!("the sum {} {verdict} the bound {}", rounded(beck.sum), rounded(beck.bound)));
        Ok(())
    }

    fn prices(&mut self, game: &PositionalGame, budget: &Budget) -> hotstrat::Result<()> {
        let beck_b = game.beck_b(budget)?;
        self.json["beck_b"] = beck_b.into();
        let least_a = game.least_a(budget)?;
        self.json["least_a"] = least_a.into();
        self.facts.add("Least a", format!("{}, for Maker to win at a:1", or_none(least_a)));
        let least_b = game.least_b(budget)?;
        self.json["least_b"] = least_b.into();
        let (least_b, beck_b) = (or_none(least_b), or_none(beck_b));
        self.facts.add("Least b", format!("{least_b}, for Breaker to win at 1:b; Beck's criterion needs {beck_b}"));
        Ok(())
    }

    fn openings(&mut self, game: &PositionalGame, budget: &Budget) -> hotstrat::Result<()> {
        let cells = game.winning_openings(budget)?;
        (self.json["winning_openings"], self.json["openings"]) =
            (cells.len().into(), names(game.board(), &cells).into());
        let list = if cells.is_empty() { "none".to_owned() } else { listed(game.board(), &cells) };
        self.facts.add("Openings", format!("{} win for {}: {list}", cells.len(), game.mover()));
        self.pictures.extend(picture(game, &cells).filter(|_| !cells.is_empty()));
        Ok(())
    }

    fn best_play(&mut self, game: &PositionalGame, budget: &Budget) -> hotstrat::Result<()> {
        let (line, board) = (game.best_play(budget)?, game.board());
        let turns =
            line.turns.iter().map(|(player, cells)| json!({"player": player.name(), "cells": names(board, cells)}));
        (self.json["best_play"], self.json["widest_threat"]) = (turns.collect(), line.widest_threat.into());
        let turns = line.turns.iter().map(|(player, cells)| format!("{player:<7} {}", listed(board, cells)));
        self.facts.add("Best play", turns.collect::<Vec<_>>().join("\n"));
        self.facts.add("Widest threat", format!("{} to block", counted(line.widest_threat, "cell")));
        Ok(())
    }

    fn rates(&mut self, game: &PositionalGame, most: usize, budget: &Budget) -> hotstrat::Result<()> {
        let mut rows =
            vec![["a:b".to_owned()].into_iter().chain((1..=most).map(|b| b.to_string())).collect::<Vec<_>>()];
        let mut winners = Vec::new();
        for (a, row) in (1usize..).zip(game.winners_by_rate(most, budget)?) {
            winners.extend((1..).zip(&row).map(|(b, winner)| json!({"a": a, "b": b, "winner": winner.name()})));
            rows.push([a.to_string()].into_iter().chain(row.iter().map(|winner| format!("{winner:.1}"))).collect());
        }
        self.json["rates"] = winners.into();
        self.pictures.push(aligned(&rows));
        Ok(())
    }

    fn work(&mut self, options: &Options, game: &PositionalGame, budget: &Budget) -> hotstrat::Result<()> {
        if options.maker_maker {
            let result = game.maker_maker(budget)?;
            self.json["winner"] = result.name().into();
            let words =
                if result == MakerMaker::Draw { "nobody".to_owned() } else { format!("the {} player", result.name()) };
            self.facts.add("Winner", format!("{words}, proved by search alone"));
            return Ok(());
        }
        self.winner(game, options.certificate.is_named(), budget)?;
        if options.turns {
            let turns = game.turns(budget)?;
            self.json["turns"] = turns.into();
            self.facts.add("Turns", or_none(turns));
        }
        self.beck(game, budget)?;
        options.prices.then(|| self.prices(game, budget)).transpose()?;
        options.openings.then(|| self.openings(game, budget)).transpose()?;
        options.best_play.then(|| self.best_play(game, budget)).transpose()?;
        options.rates.map(|most| self.rates(game, most.into(), budget)).transpose().map(drop)
    }
}

fn answer(
    options: &Options,
    game: &PositionalGame,
    budget: &Budget,
    writer: &mut Writer,
    out: &mut Output,
) -> Result<(), Failure> {
    let mut answer = Answer::new(game, options.maker_maker);
    let end = answer.work(options, game, budget);
    if end.as_ref().is_err_and(|error| !error.is_stop()) {
        return Ok(end?);
    }
    if answer.json["winner"] == "unknown" {
        answer.facts.add("Winner", "unknown");
    }
    answer.json["positions"] = game.positions_searched().into();
    match answer.json["rates"].as_array().filter(|_| out.is_table()) {
        Some(rows) => rows.iter().try_for_each(|row| out.report(&Row(row.clone())))?,
        None => out.report(&answer)?,
    }
    end?;
    let certificate = writer.is_wanted().then(|| game.certificate(budget)).transpose()?.flatten();
    writer.add(certificate, "the proof is search alone, and the strategy is too long to write out", out)
}

pub fn run(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    let game = options.setup.game(limits, out)?;
    options.certificate.with(|writer| limits.attempt(|budget| answer(options, &game, budget, writer, out)))
}
