//! Opening what the user names: a file, or `-` for standard input.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::failure::{Failure, clipped};

pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { clipped(path.to_string_lossy().chars(), 200) }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) => Err(Failure::bad_input(format!("cannot open {}: {error}", name(path)))),
    }
}
