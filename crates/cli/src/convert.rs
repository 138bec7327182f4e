//! `hotstrat convert`.

use hotstrat::GraphFormat;

use crate::args::one_of;
use crate::failure::Failure;
use crate::graphs::Source;
use crate::limits::Limits;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<GraphFormat>(["dot", "json", "digraph6"]))]
    to: GraphFormat,
}

pub fn run(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    options.source.for_each(limits, out, |given, out| {
        if let Some(reading) = given.reading.filter(|_| given.is_first) {
            out.note(&format!("read as {reading}"));
        }
        if options.to == GraphFormat::Digraph6 && given.graph.is_partizan() {
            out.note("digraph6 does not keep whose move each is");
        }
        out.line(limits.run(|budget| given.graph.write(options.to, budget))?)
    })
}
