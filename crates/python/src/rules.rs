//! Games whose rules are written in Python. Each position gets a number, so the library never touches a Python object.

use std::cell::RefCell;
use std::sync::Mutex;

use hashbrown::HashMap;
use hotstrat::{Budget, Key, Player, Ruleset};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList};

use crate::graphs::{BothMoves, moves};
use crate::limits::{Raised, borrow, run_attached, with_room};
use crate::values::Value;

/// The user's methods. They are held only during a call, since they lead back to the object that holds the evaluator.
#[derive(FromPyObject)]
pub struct Methods {
    options: Py<PyAny>,
    parts: Option<Py<PyAny>>,
    key: Option<Py<PyAny>>,
    players: [Py<PyAny>; 2],
    /// The class that wraps a key to say that the players are exchanged.
    negative: Py<PyAny>,
}

/// A heap or a bitboard that fits is its own number, and needs no look-up. Other positions count down from -1.
type Number = i64;

struct Rules {
    largest: Py<PyInt>,
    numbers: Py<PyDict>,
    positions: Py<PyList>,
    keys: RefCell<HashMap<Number, Key<Number>>>,
    call: RefCell<Option<(Methods, Budget, Raised)>>,
}

impl Rules {
    fn new(py: Python<'_>) -> Rules {
        Rules {
            largest: PyInt::new(py, Number::MAX).unbind(),
            numbers: PyDict::new(py).unbind(),
            positions: PyList::empty(py).unbind(),
            keys: RefCell::default(),
            call: RefCell::default(),
        }
    }

    fn number(&self, position: &Bound<'_, PyAny>) -> PyResult<Number> {
        let (numbers, positions) = (self.numbers.bind(position.py()), self.positions.bind(position.py()));
        // The comparison spares a wide bitboard the cost of an OverflowError.
        if position.is_exact_instance_of::<PyInt>()
            && position.le(&self.largest)?
            && let Ok(own @ 0..) = position.extract()
        {
            return Ok(own);
        }
        if let Some(number) = numbers.get_item(position)? {
            return number.extract();
        }
        let number = !Number::try_from(positions.len())?;
        positions.append(position)?;
        numbers.set_item(position, number).map(|()| number)
    }

    fn position<'py>(&self, py: Python<'py>, number: Number) -> PyResult<Bound<'py, PyAny>> {
        if number < 0 {
            self.positions.bind(py).get_item(!number as usize)
        } else {
            Ok(PyInt::new(py, number).into_any())
        }
    }

    fn list(&self, positions: Bound<'_, PyAny>, numbers: &mut Vec<Number>) -> PyResult<()> {
        positions.try_iter()?.try_for_each(|position| self.number(&position?).map(|number| numbers.push(number)))
    }

    /// Calls the user's code, unless it has raised an exception already.
    fn ask<T>(&self, work: impl FnOnce(Python<'_>, &Methods) -> PyResult<T>) -> Option<T> {
        let call = self.call.borrow();
        let (methods, budget, raised) = call.as_ref().filter(|(.., raised)| !raised.has_happened())?;
        with_room(|| Python::attach(|py| raised.catch(work(py, methods), budget)))
    }

    fn has(&self, method: fn(&Methods) -> &Option<Py<PyAny>>) -> bool {
        self.call.borrow().as_ref().is_some_and(|(methods, ..)| method(methods).is_some())
    }
}

impl Ruleset for Rules {
    type Position = Number;

    fn options(&self, &position: &Number, player: Player, options: &mut Vec<Number>) {
        self.ask(|py, methods| {
            self.list(
                methods.options.bind(py).call1((self.position(py, position)?, &methods.players[player as usize]))?,
                options,
            )
        });
    }

    fn parts(&self, &position: &Number, parts: &mut Vec<Number>) {
        if !self.has(|methods| &methods.parts) {
            return parts.push(position);
        }
        self.ask(|py, methods| {
            methods
                .parts
                .iter()
                .try_for_each(|split| self.list(split.bind(py).call1((self.position(py, position)?,))?, parts))
        });
    }

    fn key(&self, position: Number) -> Key<Number> {
        if !self.has(|methods| &methods.key) {
            return Key::Same(position);
        }
        if let Some(&key) = self.keys.borrow().get(&position) {
            return key;
        }
        let key = self.ask(|py, methods| {
            let Some(key) = &methods.key else { return Ok(Key::Same(position)) };
            let key = key.bind(py).call1((self.position(py, position)?,))?;
            if key.is_exact_instance(methods.negative.bind(py)) {
                self.number(&key.getattr("position")?).map(Key::Negative)
            } else {
                self.number(&key).map(Key::Same)
            }
        });
        self.keys.borrow_mut().extend(key.map(|key| (position, key)));
        key.unwrap_or(Key::Same(position))
    }

    /// Counting options would call the user's code twice more for every position.
    fn is_small(&self, _: &Number) -> bool {
        false
    }
}

type Solver = hotstrat::Evaluator<Rules>;

#[pyclass(frozen, module = "hotstrat._native")]
pub struct Evaluator(Mutex<Solver>);

impl Evaluator {
    fn call<T>(
        &self,
        methods: Methods,
        position: &Bound<'_, PyAny>,
        work: impl FnOnce(&mut Solver, Number, &Budget) -> hotstrat::Result<T>,
    ) -> PyResult<T> {
        let (py, solver) = (position.py(), &mut *borrow(&self.0)?);
        let number = solver.rules().number(position)?;
        run_attached(py, |budget, raised| {
            solver.rules().call.replace(Some((methods, budget.clone(), raised.clone())));
            let result = work(solver, number, budget);
            solver.rules().call.take();
            // After an exception, positions have been solved with some of their options missing.
            if raised.has_happened() {
                *solver = Solver::new(Rules::new(py));
            }
            result
        })
    }

    fn positions<'py>(
        &self,
        py: Python<'py>,
        numbers: impl IntoIterator<Item = Number>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let solver = borrow(&self.0)?;
        numbers.into_iter().map(|number| solver.rules().position(py, number)).collect()
    }
}

#[pymethods]
impl Evaluator {
    #[new]
    fn new(py: Python<'_>) -> Evaluator {
        Evaluator(Mutex::new(Solver::new(Rules::new(py))))
    }

    fn value(&self, methods: Methods, position: Bound<'_, PyAny>) -> PyResult<Value> {
        self.call(methods, &position, Solver::value).map(Value)
    }

    fn outcome(&self, methods: Methods, position: Bound<'_, PyAny>, misere: bool) -> PyResult<String> {
        let outcome = |solver: &mut Solver, number, budget: &Budget| {
            if misere { solver.misere_outcome(number, budget) } else { solver.outcome(number, budget) }
        };
        Ok(self.call(methods, &position, outcome)?.to_string())
    }

    fn best_moves<'py>(
        &self,
        methods: Methods,
        position: Bound<'py, PyAny>,
        is_right: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let best = self.call(methods, &position, |solver, number, budget| {
            solver.best_moves(number, crate::player(is_right), budget)
        })?;
        self.positions(position.py(), best)
    }

    fn graph<'py>(
        &self,
        methods: Methods,
        position: Bound<'py, PyAny>,
    ) -> PyResult<(Vec<Bound<'py, PyAny>>, BothMoves)> {
        let (numbers, graph) = self.call(methods, &position, |solver, number, budget| solver.graph(number, budget))?;
        Ok((self.positions(position.py(), numbers)?, moves(&graph)))
    }

    fn check<'py>(
        &self,
        methods: Methods,
        position: Bound<'py, PyAny>,
    ) -> PyResult<Option<(Bound<'py, PyAny>, String)>> {
        let Some((number, fault)) =
            self.call(methods, &position, |solver, number, budget| solver.check(number, budget))?
        else {
            return Ok(None);
        };
        Ok(self.positions(position.py(), [number])?.pop().map(|position| (position, fault)))
    }
}
