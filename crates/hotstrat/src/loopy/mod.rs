//! Loopy games: their order, canonical stoppers, and the two sides of any finite graph.

mod copy;
mod difference;
mod matrix;
mod ordinal;
mod prune;
mod region;
mod sides;
mod stopper;
mod stops;
mod sum;
mod value;

pub(crate) use region::{Region, turn, whose_turn};
pub(crate) use stops::Stop;
pub(crate) use value::Value;
