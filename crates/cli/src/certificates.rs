//! `--certificate FILE`, and `hotstrat verify`.

use std::io::Write;
use std::path::{Path, PathBuf};

use hotstrat::Certificate;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::input;
use crate::limits::Limits;
use crate::output::{Output, Report};

#[derive(clap::Args)]
pub struct Destination {
    /// Write a proof that `hotstrat verify` can check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

/// Collects a run's certificates, a line each. The file is replaced at the end, and only if there are any.
pub struct Writer<'d> {
    draft: Option<(&'d Path, NamedTempFile)>,
    is_empty: bool,
}

fn unwritable(path: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format!("cannot write {}: {error}", input::name(path)))
}

impl Destination {
    pub fn is_named(&self) -> bool {
        self.certificate.is_some()
    }

    /// Runs `work` with a writer. A place that cannot be written is refused before any work is done.
    pub fn with(&self, work: impl FnOnce(&mut Writer) -> Result<(), Failure>) -> Result<(), Failure> {
        let draft = self.certificate.as_deref().map(|path| input::draft_for(path).map(|file| (path, file)));
        let mut writer = Writer { draft: draft.transpose()?, is_empty: true };
        let result = work(&mut writer);
        if let Some((path, file)) = writer.draft.filter(|_| !writer.is_empty) {
            file.persist(path).map_err(|error| unwritable(path, error.error))?;
        }
        result
    }
}

impl Writer<'_> {
    pub fn is_wanted(&self) -> bool {
        self.draft.is_some()
    }

    /// Adds a certificate, or says why there is none.
    pub fn add(&mut self, certificate: Option<Certificate>, lack: &str, out: &mut Output) -> Result<(), Failure> {
        match (&mut self.draft, certificate) {
            (Some((path, file)), Some(certificate)) => {
                self.is_empty = false;
                file.write_all((certificate.to_json() + "\n").as_bytes()).map_err(|error| unwritable(path, error))?;
            }
            (Some(_), None) => out.note(&format!("no certificate is written: {lack}")),
            (None, _) => {}
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Options {
    /// Files written by --certificate; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

struct Verified<'a> {
    input: &'a str,
    claim: String,
}

impl Report for Verified<'_> {
    fn columns(&self) -> Vec<&'static str> {
        vec!["input", "verified", "claim"]
    }

    fn text(&self) -> String {
        format!("verified: {}", self.claim)
    }

    fn json(&self) -> Value {
        json!({"input": self.input, "verified": true, "claim": self.claim})
    }
}

pub fn verify(options: &Options, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
    for path in &options.files {
        let name = input::name(path);
        let certificates = match input::open(path).and_then(|file| Ok(Certificate::read(file, &limits.for_reading())?))
        {
            Ok(certificates) => certificates,
            Err(failure) => {
                out.skip(&name, failure.within(&name))?;
                continue;
            }
        };
        for (number, certificate) in (1..).zip(&certificates) {
            let input = if certificates.len() > 1 { format!("{name}, certificate {number}") } else { name.clone() };
            match limits.run(|budget| certificate.verify(budget)) {
                Ok(claim) => out.report(&Verified { input: &input, claim })?,
                Err(error) => out.skip(&input, Failure::from(error).within(&input))?,
            }
        }
    }
    Ok(())
}
