//! The built-in games, a file each.

mod amazons;
mod clobber;
mod colouring;
mod domineering;
mod fox_and_geese;
mod hackenbush;
mod heaps;
mod konane;
mod toads_and_frogs;
mod toppling_dominoes;
mod wythoff;

pub(crate) use amazons::amazons;
pub(crate) use clobber::clobber;
pub(crate) use colouring::{Colouring, colouring};
pub(crate) use domineering::{cram, domineering};
pub(crate) use fox_and_geese::fox_and_geese;
pub(crate) use hackenbush::hackenbush;
pub(crate) use heaps::{HeapRules, heaps};
pub(crate) use konane::konane;
pub(crate) use toads_and_frogs::toads_and_frogs;
pub(crate) use toppling_dominoes::toppling_dominoes;
pub(crate) use wythoff::wythoff;
