//! Claims that stand on their own, and their checkers.
//!
//! A checker works from the definitions, on plain data of its own, and calls no solver.

pub(crate) mod beck;
pub(crate) mod kernel;
pub(crate) mod nim_period;
pub(crate) mod positional;
pub(crate) mod saltus;
pub(crate) mod sides;
pub(crate) mod subtraction;

use std::io::Read;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::formats::Lines;

const FORMAT: &str = "hotstrat-certificate";
const VERSION: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "claim", rename_all = "snake_case")]
pub(crate) enum Claim {
    Kernel(kernel::Kernel),
    ClosedOddCycle(kernel::ClosedOddCycle),
    Sides(sides::Sides),
    Periodic(subtraction::Periodic),
    Aperiodic(subtraction::Aperiodic),
    NimPeriod(nim_period::NimPeriod),
    MakerWins(positional::MakerWins),
    BreakerWins(positional::BreakerWins),
}

/// A claim with all that is needed to check it. It is stored as versioned JSON.
///
/// ```
/// use hotstrat::{Budget, Certificate, Digraph, Kernels};
///
/// let budget = Budget::unlimited();
/// let json = Kernels::of(&Digraph::cycle(3, &budget)?, &budget)?.certificate(None).unwrap().to_json();
/// let claim = Certificate::read(json.as_bytes(), &budget)?[0].verify(&budget)?;
/// assert!(claim.contains("has no kernel"));
/// # Ok::<(), hotstrat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Certificate(pub(crate) Claim);

#[derive(Serialize)]
struct Stored<'c> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    claim: &'c Claim,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!(
        "this is not a sound certificate: {}",
        cause.to_string().chars().take(200).collect::<String>()
    ))
}

/// Fails with `reason` unless a step of the proof holds.
fn require(holds: bool, reason: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(format!("the certificate fails: {}", reason()))) }
}

impl Certificate {
    /// The certificates of a file, which may hold several in a row. Reading does not check them.
    pub fn read(source: impl Read, budget: &Budget) -> Result<Vec<Certificate>> {
        const BYTES_A_LETTER: usize = 40;
        let text = Lines::new(source, budget)?.rest()?;
        budget.reserve(BYTES_A_LETTER * text.len())?;
        let read = |object: serde_json::Result<Value>| {
            let object = object.map_err(damaged)?;
            match object["version"].as_u64().filter(|_| object["format"] == FORMAT) {
                Some(VERSION) => serde_json::from_value(object).map(Certificate).map_err(damaged),
                Some(other) => Err(Error::invalid(format!(
                    "the certificate is of version {other}, and {VERSION} is the newest known"
                ))),
                None => Err(Error::invalid(format!(
                    "this is not a certificate: it lacks `\"format\": \"{FORMAT}\"` or a version"
                ))),
            }
        };
        let found = serde_json::Deserializer::from_str(&text).into_iter().map(read).collect::<Result<Vec<_>>>()?;
        if found.is_empty() { Err(Error::invalid("there is no certificate in it")) } else { Ok(found) }
    }

    /// The certificate as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&Stored { format: FORMAT, version: VERSION, claim: &self.0 })
            .expect("a claim is plain data")
    }

    /// Checks the claim, and gives it in words. A false or unproved claim is an error that names the failing step.
    pub fn verify(&self, budget: &Budget) -> Result<String> {
        let meter = &mut budget.meter();
        match &self.0 {
            Claim::Kernel(claim) => claim.verify(),
            Claim::ClosedOddCycle(claim) => claim.verify(),
            Claim::Sides(claim) => claim.verify(meter),
            Claim::Periodic(claim) => claim.verify(meter),
            Claim::Aperiodic(claim) => claim.verify(meter),
            Claim::NimPeriod(claim) => claim.verify(meter),
            Claim::MakerWins(claim) => claim.verify(meter),
            Claim::BreakerWins(claim) => claim.verify(meter),
        }
    }
}
