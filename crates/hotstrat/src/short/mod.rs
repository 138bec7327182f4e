//! Short games: order, canonical form and sum.

mod birthday;
mod order;
mod simplify;
mod sum;

pub(crate) use simplify::{Order, Simplifier, simplify_options};
