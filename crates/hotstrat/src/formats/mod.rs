//! Files in and out.

mod json;
mod text;

pub use json::read_json_graphs;
pub use text::Lines;
