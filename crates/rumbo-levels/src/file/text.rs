//! The one place where bytes become text.

use std::borrow::Cow;
use std::cell::Cell;

use encoding_rs::{Encoding, UTF_8};
use xmlparser::{Token, Tokenizer};

/// Goes by a byte-order mark, or else by an XML declaration. Anything else is UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes).0
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.trim_ascii_start();
    let start = start[..start.len().min(200)].utf8_chunks().next()?.valid();
    let Token::Declaration { encoding, .. } = Tokenizer::from(start).next()?.ok()? else {
        return None;
    };
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(encoding?.as_bytes()).map(Encoding::output_encoding)
}

/// Finds lines by counting from the last one found, which is quick for places in order.
pub(crate) struct Lines<'a> {
    text: &'a str,
    /// An offset, and its line.
    last: Cell<(usize, usize)>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, last: Cell::new((0, 1)) }
    }

    /// The line of the byte at `address`, which lies in the text.
    pub(crate) fn at(&self, address: usize) -> usize {
        let (from, line) = self.last.get();
        let to = address - self.text.as_ptr().addr();
        let between = &self.text.as_bytes()[from.min(to)..from.max(to)];
        let breaks = between.iter().filter(|&&byte| byte == b'\n').count();
        let line = if to < from { line - breaks } else { line + breaks };
        self.last.set((to, line));
        line
    }
}
