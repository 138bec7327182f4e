//! Heap games, and patterns in any sequence of values.

use std::sync::Mutex;

use hotstrat::{HeapGame, HeapMove, Pattern, Period, Style, ValueSequence};
use pyo3::prelude::*;

use crate::limits::{borrow, exception, run};
use crate::values::{Value, games};

/// The preperiod, the period and the saltus.
type Repeat = (usize, usize, usize);
type Move = (u64, Vec<u64>);

fn repeat(period: Period) -> Repeat {
    (period.preperiod(), period.period(), period.saltus())
}

fn as_move(found: Option<HeapMove>) -> Option<Move> {
    found.map(|found| (found.heap, found.leaves))
}

#[pyclass(frozen, module = "hotstrat._native")]
pub struct Subtraction(pub hotstrat::Subtraction, Mutex<ValueSequence>);

#[pymethods]
impl Subtraction {
    #[new]
    fn new(left: Vec<usize>, right: Vec<usize>) -> PyResult<Subtraction> {
        let game = hotstrat::Subtraction::new(&left, &right).map_err(exception)?;
        Ok(Subtraction(game.clone(), Mutex::new(game.values())))
    }

    fn traits(&self) -> (bool, bool) {
        (self.0.is_translation(), self.0.is_all_odd())
    }

    fn verdict(
        &self,
        py: Python<'_>,
        bound: Option<usize>,
    ) -> PyResult<(&'static str, Option<Repeat>, usize, Option<String>)> {
        let verdict = run(py, |budget| self.0.verdict(bound.unwrap_or(hotstrat::Subtraction::USUAL_BOUND), budget))?;
        Ok((
            verdict.status(),
            verdict.period().map(repeat),
            verdict.heaps(),
            verdict.certificate().map(|proof| proof.to_json()),
        ))
    }

    fn window(&self, py: Python<'_>, last: usize, longest: usize) -> PyResult<Option<Repeat>> {
        Ok(run(py, |budget| self.0.window_period(last, longest, budget))?.map(repeat))
    }

    fn outcomes(&self, py: Python<'_>, heaps: Vec<u64>) -> PyResult<(Repeat, Vec<String>)> {
        let outcomes = run(py, |budget| self.0.outcomes(budget))?;
        Ok((repeat(outcomes.period()), heaps.into_iter().map(|heap| outcomes.outcome(heap).to_string()).collect()))
    }

    fn value(&self, py: Python<'_>, heaps: Vec<u64>) -> PyResult<Value> {
        let values = &mut *borrow(&self.1)?;
        run(py, |budget| values.value_of_sum(&heaps, budget)).map(Value)
    }

    fn values(&self, py: Python<'_>, last: usize) -> PyResult<Vec<Value>> {
        let values = &mut *borrow(&self.1)?;
        Ok(run(py, |budget| values.up_to(last, budget))?.into_iter().map(Value).collect())
    }

    fn winning_move(&self, py: Python<'_>, heaps: Vec<u64>, is_right: bool) -> PyResult<Option<Move>> {
        let values = &mut *borrow(&self.1)?;
        run(py, |budget| values.winning_move(&heaps, crate::player(is_right), budget)).map(as_move)
    }
}

#[pyclass(frozen, module = "hotstrat._native")]
pub struct NimSequence(pub Mutex<hotstrat::NimSequence>);

#[pymethods]
impl NimSequence {
    #[new]
    fn new(code: &str) -> PyResult<NimSequence> {
        Ok(NimSequence(Mutex::new(hotstrat::NimSequence::new(&code.parse::<HeapGame>().map_err(exception)?))))
    }

    fn prove(&self, py: Python<'_>, last: Option<usize>) -> PyResult<(Option<Repeat>, usize, Option<String>)> {
        let sequence = &mut *borrow(&self.0)?;
        let period = run(py, |budget| sequence.prove(last, budget))?;
        Ok((period.map(repeat), sequence.heaps(), sequence.certificate().map(|proof| proof.to_json())))
    }

    fn value(&self, py: Python<'_>, heaps: Vec<u64>) -> PyResult<u64> {
        let sequence = &mut *borrow(&self.0)?;
        run(py, |budget| sequence.value_of_sum(&heaps, budget))
    }

    fn values(&self, py: Python<'_>, last: u64) -> PyResult<Vec<u64>> {
        let sequence = &mut *borrow(&self.0)?;
        run(py, |budget| sequence.up_to(last, budget))
    }

    fn largest(&self) -> PyResult<Option<(usize, u64)>> {
        Ok(borrow(&self.0)?.largest())
    }

    fn rare_values(&self) -> PyResult<Option<(u64, usize, usize)>> {
        Ok(borrow(&self.0)?.rare_values().map(|rare| (rare.mask, rare.heaps, rare.last)))
    }

    fn winning_move(&self, py: Python<'_>, heaps: Vec<u64>) -> PyResult<Option<Move>> {
        let sequence = &mut *borrow(&self.0)?;
        run(py, |budget| sequence.winning_move(&heaps, budget)).map(as_move)
    }
}

/// The kind, the period, the first and last heaps observed, and the rules.
type Found = (&'static str, usize, (usize, usize), Vec<String>);

#[pyfunction]
pub fn pattern(py: Python<'_>, values: Vec<Value>) -> PyResult<Option<Found>> {
    run(py, |budget| {
        let Some(pattern) = Pattern::find(&games(values), budget)? else { return Ok(None) };
        Ok(Some((
            pattern.kind().name(),
            pattern.period(),
            pattern.observed().into_inner(),
            pattern.rules(Style::Ascii, budget)?,
        )))
    })
}
