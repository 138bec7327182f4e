//! Text as people save it: gzipped or not, in UTF-8, UTF-16 or Latin-1, with any line ends.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::budget::Budget;
use crate::error::{Error, Result};

const BUFFER: usize = 1 << 16;

/// The lines of a file or a stream, read as they arrive, each with its number from 1.
///
/// It may be gzipped. Text is UTF-8, UTF-16 or, failing those, Latin-1, and lines may end in LF, CRLF or CR.
pub struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    budget: Budget,
    /// Lines handed out so far.
    number: usize,
    /// Whether the last line ended in CR, so that an LF next belongs to it.
    after_return: bool,
}

fn unreadable(error: std::io::Error) -> Error {
    Error::invalid(format!("the input cannot be read: {error}"))
}

fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned())
}

impl<'a> Lines<'a> {
    /// Starts to read `source`. The budget limits the memory that a huge line or file may take.
    pub fn new(source: impl Read + 'a, budget: &Budget) -> Result<Lines<'a>> {
        let source = Box::new(BufReader::with_capacity(BUFFER, source));
        let mut lines = Lines { source, budget: budget.clone(), number: 0, after_return: false };
        if lines.buffered()?.starts_with(&[0x1f, 0x8b]) {
            lines.source =
                Box::new(BufReader::with_capacity(BUFFER, flate2::bufread::MultiGzDecoder::new(lines.source)));
        }
        let start = lines.buffered()?;
        let (encoding, mark) = Encoding::for_bom(start).unwrap_or(match start {
            [1..=255, 0, ..] => (UTF_16LE, 0),
            [0, 1..=255, ..] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        lines.source.consume(mark);
        if encoding != UTF_8 {
            let bytes = lines.read_until(|_| None)?.0;
            lines.source = Box::new(Cursor::new(encoding.decode_without_bom_handling(&bytes).0.into_owned()));
        }
        Ok(lines)
    }

    pub(super) fn buffered(&mut self) -> Result<&[u8]> {
        self.source.fill_buf().map_err(unreadable)
    }

    /// The bytes up to the first that `find` finds, and that byte.
    fn read_until(&mut self, find: impl Fn(&[u8]) -> Option<usize>) -> Result<(Vec<u8>, Option<u8>)> {
        let mut bytes = Vec::new();
        loop {
            let chunk = self.source.fill_buf().map_err(unreadable)?;
            let end = find(chunk);
            let (taken, last) = (end.unwrap_or(chunk.len()), end.map(|end| chunk[end]));
            if bytes.len() + taken > bytes.capacity() && bytes.len() >= BUFFER {
                self.budget.check()?;
                self.budget.reserve(bytes.len())?;
            }
            bytes.extend_from_slice(&chunk[..taken]);
            self.source.consume(taken + usize::from(last.is_some()));
            if taken == 0 || last.is_some() {
                return Ok((bytes, last));
            }
        }
    }

    fn skip_line_feed(&mut self) -> Result<()> {
        if std::mem::take(&mut self.after_return) && self.buffered()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        Ok(())
    }

    fn read_line(&mut self) -> Result<Option<(usize, String)>> {
        self.skip_line_feed()?;
        let (bytes, end) = self.read_until(|chunk| chunk.iter().position(|byte| b"\r\n".contains(byte)))?;
        self.after_return = end == Some(b'\r');
        self.number += 1;
        Ok((end.is_some() || !bytes.is_empty()).then(|| (self.number, decode(bytes))))
    }

    /// All that is left, with every line ending in LF.
    pub(super) fn rest(&mut self) -> Result<String> {
        self.skip_line_feed()?;
        let text = decode(self.read_until(|_| None)?.0);
        Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line();
        if line.is_err() {
            self.source = Box::new(std::io::empty());
        }
        line.transpose()
    }
}
