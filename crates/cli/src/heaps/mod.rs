//! `hotstrat subtraction` and `hotstrat octal`, and what they share.

pub mod octal;
pub mod subtraction;

use hotstrat::{HeapMove, Period};
use serde_json::{Value, json};

use crate::args::Format;
use crate::certificates::Destination;
use crate::failure::Failure;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Questions {
    /// List the heaps from 0 to N
    #[arg(long, value_name = "N", value_parser = heap)]
    heaps: Option<u64>,
    /// The value of one heap, or of a sum such as 3,10^18, and a winning move
    #[arg(long, visible_alias = "heap", value_name = "HEAPS", value_delimiter = ',', value_parser = heap)]
    sum: Vec<u64>,
    /// Print only the nim values that --heaps lists, as an OEIS b-file
    #[arg(long, requires = "heaps", conflicts_with = "sum")]
    b_file: bool,
    #[command(flatten)]
    certificate: Destination,
}

/// A size such as `1000`, `1_000`, `10^18`, `10**18` or `1e18`.
pub fn heap(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().replace('_', "").replace("**", "^");
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    let size = || match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(base.parse().ok()?, exponent),
        (_, Some((digits, exponent))) => power(10, exponent)?.checked_mul(digits.parse().ok()?),
        _ => text.parse().ok(),
    };
    size().ok_or("expected a whole number from 0 to 2^64 - 1, such as 100 or 10^18")
}

pub fn in_words(period: Period) -> String {
    let saltus = if period.saltus() > 0 { format!(" and saltus {}", period.saltus()) } else { String::new() };
    format!("period {}{saltus} from heap {}", period.period(), period.preperiod())
}

fn sum_in_words(heaps: &[u64]) -> String {
    heaps.iter().map(u64::to_string).collect::<Vec<_>>().join(" + ")
}

/// Heaps may pass 2⁵³, which many readers of JSON would round, so they are strings.
fn move_as_json(winning: &Option<HeapMove>) -> Value {
    let strings = |heaps: &[u64]| heaps.iter().map(u64::to_string).collect::<Value>();
    winning.as_ref().map_or(Value::Null, |one| json!({"heap": one.heap.to_string(), "leaves": strings(&one.leaves)}))
}

/// Writes a JSON object whose `values` arrive one by one. After a stop, the list is closed where it ends.
fn stream_values(
    object: &Value,
    values: impl Iterator<Item = hotstrat::Result<Value>>,
    out: &mut Output,
) -> Result<(), Failure> {
    out.gather(format_args!("{},\"values\":[", object.to_string().strip_suffix('}').unwrap_or_default()))?;
    let mut values = values.enumerate();
    let end = values
        .try_for_each(|(index, value)| out.gather(format_args!("{}{}", if index > 0 { "," } else { "" }, value?)));
    out.line("]}")?;
    end
}

impl Questions {
    fn check(&self, out: &Output) -> Result<(), Failure> {
        const LONGEST_LIST: u64 = 1 << 30;
        if self.heaps.is_some_and(|last| last >= LONGEST_LIST) {
            return Err(Failure::bad_input(format!(
                "--heaps lists at most {LONGEST_LIST} heaps; --heap gives the value of a single one"
            )));
        }
        if self.b_file && out.format != Format::Text {
            return Err(Failure::bad_input("--b-file is a format of its own, so leave out --format"));
        }
        Ok(())
    }
}
