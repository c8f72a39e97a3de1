//! The rows of a CSV that hold something, and where they are.

use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{Fault, number};

/// The reader keeps eight bytes for each separator in a row.
const LONGEST_ROW: usize = 16 << 20;

pub(super) struct Rows<'a> {
    text: &'a str,
    reader: Reader<Take<&'a [u8]>>,
    record: StringRecord,
}

pub(super) struct Row<'a> {
    pub(super) offset: usize,
    record: &'a StringRecord,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, separator: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes().take(0));
        Self { text, reader, record: StringRecord::new() }
    }

    /// Passes over blank rows.
    pub(super) fn next(&mut self) -> Result<Option<Row<'_>>, Fault> {
        loop {
            // The reader stops short of the line ends that come before a row.
            let start = self.reader.position().byte() as usize;
            let rest = self.text[start..].trim_start_matches(['\r', '\n']);
            let offset = self.text.len() - rest.len();
            let fault = |cause: String| Fault { offset, cause };
            self.reader.get_mut().set_limit((offset - start + LONGEST_ROW + 1) as u64);
            let outcome = self.reader.read_record(&mut self.record);
            let end = self.reader.position().byte() as usize;
            if end > offset + LONGEST_ROW {
                let limit = LONGEST_ROW >> 20;
                return Err(fault(format!(
                    "the row is longer than the limit of {limit} MiB, or a quote is never closed"
                )));
            }
            if !outcome.map_err(|error| fault(error.to_string()))? {
                return Ok(None);
            }
            // An open quote would swallow every later row without a word.
            let raw = &self.text[offset..end];
            if self.record.as_slice().contains(['\r', '\n']) && raw.matches('"').count() % 2 == 1 {
                return Err(fault("a quote is never closed".into()));
            }
            if !self.record.as_slice().trim().is_empty() {
                return Ok(Some(Row { offset, record: &self.record }));
            }
        }
    }
}

impl Row<'_> {
    /// Without the spaces round them, or the quotes that those spaces hid from the reader.
    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(|cell| cell.trim().trim_matches('"'))
    }

    /// The number of cells, up to the last one that holds something.
    pub(super) fn width(&self) -> usize {
        self.cells()
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty())
            .last()
            .map_or(0, |(index, _)| index + 1)
    }

    /// Neither a spreadsheet's `#N/A` nor a row of numbers labelled `# 1` is a comment.
    pub(super) fn is_comment(&self) -> bool {
        self.record[0].starts_with("# ") && !self.cells().any(number::looks_numeric)
    }

    pub(super) fn fault(&self, cause: String) -> Fault {
        Fault { offset: self.offset, cause }
    }
}

/// The line that an editor shows, whichever line ends the file has.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let before = &text[..offset];
    1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
}
