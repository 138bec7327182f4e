//! The lines of an answer, sent as they are found.

use std::fmt::Display;
use std::io::Write;
use std::net::TcpStream;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use hotstrat::{Budget, Picture};
use serde_json::{Value, json};

use crate::failure::Failure;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The connection, and when it was last written to.
type Line = Mutex<(TcpStream, Instant)>;

pub struct Events {
    line: Arc<Line>,
    pub budget: Budget,
}

fn send(line: &Line, quiet: Duration, budget: &Budget, event: impl FnOnce() -> Value) {
    let (stream, written) = &mut *line.lock().unwrap_or_else(PoisonError::into_inner);
    if written.elapsed() >= quiet {
        *written = Instant::now();
        if stream.write_all(format!("{}\n", event()).as_bytes()).is_err() {
            budget.cancel();
        }
    }
}

impl Events {
    pub fn new(stream: TcpStream, budget: Budget) -> Events {
        let line = Arc::new(Mutex::new((stream, Instant::now())));
        let watched = line.clone();
        let progress = |budget: &Budget| json!({"progress": budget.progress().map(|progress| progress.to_string())});
        Events {
            line,
            budget: budget.with_watcher(move |budget| send(&watched, PROGRESS_INTERVAL, budget, || progress(budget))),
        }
    }

    pub fn send(&self, event: Value) {
        send(&self.line, Duration::ZERO, &self.budget, || event);
    }

    pub fn fact(&self, label: &str, text: impl Display) {
        self.send(json!({"fact": label, "text": text.to_string()}));
    }

    /// Sends a picture, or why there is none.
    pub fn picture(&self, picture: hotstrat::Result<Picture>) -> Result<(), Failure> {
        match picture {
            Ok(picture) => {
                self.send(json!({"picture": picture.title(), "svg": picture.to_svg(), "tikz": picture.to_tikz()}))
            }
            Err(error) if error.is_stop() => return Err(error.into()),
            Err(error) => self.fact("No picture", error),
        }
        Ok(())
    }

    pub fn finish(&self, result: Result<(), Failure>) {
        self.send(json!({"done": true, "error": result.err().map(|failure| anstream::adapter::strip_str(&failure.to_string()).to_string())}));
    }
}
