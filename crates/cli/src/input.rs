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

/// A temporary file beside `path`, which can take its place in one step.
pub fn draft_for(path: &Path) -> Result<tempfile::NamedTempFile, Failure> {
    let unwritable = |cause: String| Failure::bad_input(format!("cannot write {}: {cause}", path.display()));
    if path == Path::new("-") || path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(unwritable("it is not an ordinary file".into()));
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    builder.prefix(".hotstrat-").tempfile_in(folder).map_err(|error| unwritable(error.kind().to_string()))
}
