//! `hotstrat kernel`.

mod report;

use std::path::Path;

use hotstrat::{
    Budget, Contradiction, Count, Flaw, GrundyLabellings, KernelTechnique, Kernels, Lines, Membership, NimValue,
    split_names,
};
use serde_json::json;

use crate::args::{Format, one_of};
use crate::certificates::{Destination, Writer};
use crate::failure::Failure;
use crate::graphs::{Given, Source};
use crate::input;
use crate::limits::Limits;
use crate::output::{Output, Report, Row};

#[derive(clap::Args)]
#[command(after_help = "Example: hotstrat kernel --graph 'cycle(4) + cycle(6)' --count --all")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Count the kernels exactly
    #[arg(long)]
    count: bool,
    /// List every kernel, as it is found
    #[arg(long)]
    all: bool,
    /// Show each position's label, and the round in which it is settled
    #[arg(long)]
    labels: bool,
    /// Show whether each position is in every kernel, in some or in none
    #[arg(long)]
    membership: bool,
    /// Show the move into the kernel from each position outside it
    #[arg(long)]
    policy: bool,
    /// Where there is no kernel, find positions whose conditions contradict each other
    #[arg(long)]
    why: bool,
    /// Test whether a set, such as 'a,b,c', is a kernel; @FILE reads the set from a file
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    check: Option<String>,
    /// Find a Grundy labelling, and with --count count them
    #[arg(long)]
    grundy: bool,
    /// Show each position's loopy nim value
    #[arg(long)]
    nim_values: bool,
    #[command(flatten)]
    certificate: Destination,
    /// Switch techniques off, which changes only the speed
    #[arg(long, value_name = "TECHNIQUES", value_delimiter = ',')]
    #[arg(value_parser = one_of::<KernelTechnique>(KernelTechnique::all().map(KernelTechnique::name)))]
    without: Vec<KernelTechnique>,
}

/// All that was asked of one graph, apart from the list of its kernels.
struct Analysis<'a> {
    options: &'a Options,
    given: &'a Given,
    kernels: Kernels,
    kernel: Option<Vec<usize>>,
    /// What is wrong with the user's set, if there is one and anything is.
    flaw: Option<Flaw>,
    odd_cycle: Option<Vec<usize>>,
    contradiction: Option<Contradiction>,
    count: Option<Count>,
    membership: Option<Vec<Membership>>,
    policy: Option<Vec<Option<usize>>>,
    grundy: Option<Vec<usize>>,
    grundy_count: Option<Count>,
    nim_values: Option<Vec<NimValue>>,
}

fn analyse<'a>(
    options: &'a Options,
    given: &'a Given,
    kernels: Kernels,
    set: Option<Vec<usize>>,
    budget: &Budget,
) -> hotstrat::Result<Analysis<'a>> {
    let graph = &given.graph;
    let flaw = set.as_ref().map(|set| graph.flaw(set)).transpose()?.flatten();
    let kernel = set.filter(|_| flaw.is_none()).map_or_else(|| kernels.find(budget), |set| Ok(Some(set)))?;
    let grundy = options.grundy.then(|| GrundyLabellings::of(graph, budget)).transpose()?;
    Ok(Analysis {
        options,
        given,
        flaw,
        odd_cycle: kernel.is_none().then(|| kernels.closed_odd_cycle()).flatten(),
        contradiction: (options.why && kernel.is_none()).then(|| kernels.contradiction(budget)).transpose()?.flatten(),
        count: options.count.then(|| kernels.count(budget)).transpose()?,
        membership: (options.membership && kernel.is_some()).then(|| kernels.membership(budget)).transpose()?.flatten(),
        policy: kernel.as_ref().filter(|_| options.policy).map(|kernel| kernels.policy(kernel)).transpose()?,
        grundy_count: grundy.as_ref().filter(|_| options.count).map(|grundy| grundy.count(budget)).transpose()?,
        grundy: grundy.map(|grundy| grundy.find(budget)).transpose()?.flatten(),
        nim_values: options.nim_values.then(|| graph.nim_values(budget)).transpose()?,
        kernels,
        kernel,
    })
}

/// Writes each kernel as it is found. In JSON they fill one array, and `complete` says whether a limit cut it short.
fn list_all(analysis: &Analysis, budget: &Budget, out: &mut Output) -> Result<(), Failure> {
    let mut list = analysis.kernels.list(budget)?;
    match out.format {
        Format::Text => out.line(analysis.text())?,
        Format::Json => out.piece(format_args!(
            "{},\"kernels\":[",
            analysis.json().to_string().strip_suffix('}').unwrap_or_default()
        ))?,
        _ => {}
    }
    let mut listed = 0;
    let end = loop {
        let kernel = match list.next(budget) {
            Ok(Some(kernel)) => kernel,
            end => break end,
        };
        listed += 1;
        match out.format {
            Format::Text => {
                out.line(format_args!("{:<13} {}", format!("Kernel {listed}"), analysis.set(&kernel, usize::MAX)))?
            }
            Format::Json => {
                out.piece(format_args!("{}{}", if listed > 1 { "," } else { "" }, analysis.names(&kernel)))?
            }
            _ => out.report(&Row(json!({"input": analysis.given.input, "kernel": analysis.names(&kernel)})))?,
        }
    };
    if out.format == Format::Json {
        out.line(format_args!("],\"complete\":{}}}", end.is_ok()))?;
    }
    end.map(drop).map_err(|error| Failure::from(error).having_found(format!("{listed} kernels were listed")))
}

fn answer(
    options: &Options,
    given: &Given,
    set: Option<&[String]>,
    budget: &Budget,
    writer: &mut Writer,
    out: &mut Output,
) -> Result<(), Failure> {
    if given.is_first && given.graph.is_partizan() {
        out.note("some moves belong to one player, but kernels take every move as open to both");
    }
    let positions =
        |names: &[String]| names.iter().map(|name| given.graph.position(name)).collect::<Result<Vec<_>, _>>();
    let mut set = set.map(positions).transpose()?;
    set.iter_mut().for_each(|set| {
        set.sort_unstable();
        set.dedup();
    });
    let kernels = options.without.iter().copied().fold(Kernels::of(&given.graph, budget)?, Kernels::without);
    let analysis = analyse(options, given, kernels.clone(), set, budget).map_err(|error| {
        Failure::from(error).having_found(format!("the labels are known: {}", report::tally(&kernels)))
    })?;
    if writer.is_wanted() {
        let certificate = kernels.certificate(analysis.kernel.as_deref());
        writer.add(certificate, "that there is no kernel was found by search alone", out)?;
    }
    if options.all {
        list_all(&analysis, budget, out)
    } else if out.is_table() && analysis.has_details() {
        analysis.details().try_for_each(|row| out.report(&Row(row)))
    } else {
        out.report(&analysis)
    }
}

fn read_set(text: &str, limits: &Limits) -> Result<Vec<String>, Failure> {
    let Some(path) = text.strip_prefix('@') else { return Ok(split_names(text)?) };
    let lines = Lines::new(input::open(Path::new(path))?, &limits.for_reading())?;
    Ok(split_names(&lines.map(|line| Ok(line?.1 + "\n")).collect::<hotstrat::Result<String>>()?)?)
}

pub fn run(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    let set = options.check.as_ref().map(|text| read_set(text, limits)).transpose()?;
    options.certificate.with(|writer| {
        options.source.for_each(limits, out, |given, out| {
            limits.attempt(|budget| answer(options, &given, set.as_deref(), budget, writer, out))
        })
    })
}
