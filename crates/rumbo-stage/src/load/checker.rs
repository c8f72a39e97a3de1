//! Collects mistakes, and checks single values.

use std::mem::take;
use std::ops::{Range, RangeInclusive};

use super::names::Names;
use crate::error::closest;
use crate::file::{At, Pair, Seconds};
use crate::plan::{Point, Time, Window};
use crate::{Diagnostic, StageError, limits};

pub(super) type Span = Range<usize>;
type Bounds = RangeInclusive<f64>;

const MOST_REPORTED: usize = 20;
/// Times are rounded to this many parts of a tick, so that 0.1 s is exactly six ticks of 60.
const PARTS_OF_A_TICK: f64 = (1 << 20) as f64;

pub(super) struct Checker<'a> {
    text: &'a str,
    pub(super) tick_rate: f64,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, tick_rate: 60.0, errors: Vec::new(), warnings: Vec::new() }
    }

    pub(super) fn error(&mut self, span: Span, cause: impl AsRef<str>) {
        if self.errors.len() < MOST_REPORTED {
            self.errors.push(Diagnostic::new(self.text, span, cause.as_ref(), None));
        }
    }

    pub(super) fn warn(&mut self, span: Span, cause: impl AsRef<str>) {
        if self.warnings.len() < MOST_REPORTED {
            self.warnings.push(Diagnostic::new(self.text, span, cause.as_ref(), None));
        }
    }

    pub(super) fn stop_if_wrong(&mut self) -> Result<(), StageError> {
        if self.errors.is_empty() { Ok(()) } else { Err(StageError(in_order(&mut self.errors))) }
    }

    pub(super) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        in_order(&mut self.warnings)
    }

    /// Narrows `span` to where `part` is first written in it, if it is.
    pub(super) fn narrow(&self, span: Span, part: &str) -> Span {
        let is_wanted = self.errors.len() < MOST_REPORTED;
        let written = self.text.get(span.clone()).filter(|_| is_wanted);
        let found = written.and_then(|written| written.find(part));
        found.map_or(span.clone(), |at| span.start + at..span.start + at + part.len())
    }

    /// Narrows `span` to its first line that holds just `row`, if it has one.
    pub(super) fn narrow_to_line(&self, span: Span, row: &str) -> Span {
        let mut start = span.start;
        for line in self.text.get(span.clone()).unwrap_or_default().split_inclusive('\n') {
            if line.trim() == row {
                return self.narrow(start..start + line.len(), row);
            }
            start += line.len();
        }
        span
    }

    pub(super) fn unknown(&mut self, what: &str, name: &str, span: Span, known: &[&str]) {
        const MOST_LISTED: usize = 12;
        if self.errors.len() < MOST_REPORTED {
            let meant = closest(name, known.iter().copied());
            let choice = match known {
                [] => "; there are none".to_owned(),
                _ if meant.is_some() || known.len() > MOST_LISTED => String::new(),
                _ => format!("; expected `{}`", known.join("` or `")),
            };
            let cause = format!("unknown {what} `{name}`{choice}");
            self.errors.push(Diagnostic::new(self.text, span, &cause, meant));
        }
    }

    pub(super) fn find(&mut self, what: &str, name: &At<String>, known: &Names) -> Option<usize> {
        known.index(name).or_else(|| {
            self.unknown(what, name, name.span(), &known.list);
            None
        })
    }

    pub(super) fn window(
        &mut self,
        [after, until]: [&Option<At<String>>; 2],
        groups: &Names,
    ) -> Window {
        if let Some(until) = until.as_ref().filter(|&until| Some(until) == after.as_ref()) {
            self.warn(until.span(), "`after` and `until` are the same, so this never happens");
        }
        let [after, until] = [after, until].map(|name| self.find("wave", name.as_ref()?, groups));
        Window { after, until }
    }

    /// Checks that `word` is one of those that `key` takes.
    pub(super) fn word<'w>(&mut self, key: &str, word: &'w At<String>, known: &[&str]) -> &'w str {
        if !known.contains(&word.as_str()) {
            self.unknown(key, word, word.span(), known);
        }
        word
    }

    /// Checks a name that the file makes up.
    pub(super) fn name(&mut self, name: &str, span: Span) {
        let most = limits::NAME_CHARACTERS;
        if name.is_empty() {
            self.error(span, "a name cannot be empty");
        } else if name.chars().nth(most).is_some() {
            self.error(span, format!("the name is longer than the limit of {most} characters"));
        } else {
            self.legible(name, span);
        }
    }

    /// Refuses U+FFFD, which a decoder puts for bad bytes: it could make two names equal.
    pub(super) fn legible(&mut self, text: &str, span: Span) {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            self.error(span, "this text is garbled; save the file as UTF-8");
        }
    }

    pub(super) fn at_most<'i, T: 'i>(
        &mut self,
        most: usize,
        what: &str,
        items: impl IntoIterator<Item = &'i At<T>>,
    ) {
        if let Some(extra) = items.into_iter().nth(most) {
            self.too_many(most, what, extra.span());
        }
    }

    pub(super) fn too_many(&mut self, most: usize, what: &str, span: Span) {
        self.error(span, format!("too many {what}: the limit is {most}"));
    }

    pub(super) fn within(&mut self, key: &str, value: f64, span: Span, bounds: &Bounds) -> f64 {
        let (&low, &high) = (bounds.start(), bounds.end());
        let rule = match value {
            _ if bounds.contains(&value) => return value,
            _ if value.is_nan() => "must be a number, not NaN".to_owned(),
            _ if value.is_infinite() => "must be finite".to_owned(),
            _ if value > high => format!("is above the limit of {high}"),
            _ if value <= 0.0 && low > 0.0 => "must be more than zero".to_owned(),
            _ if low == 0.0 => "cannot be negative".to_owned(),
            _ => format!("is below the limit of {low}"),
        };
        self.error(span, format!("`{key}` {rule}"));
        1.0
    }

    pub(super) fn number(&mut self, key: &str, value: &At<f64>, bounds: Bounds) -> f64 {
        self.within(key, **value, value.span(), &bounds)
    }

    pub(super) fn whole(&mut self, key: &str, value: &At<f64>, bounds: Bounds) -> usize {
        let number = self.number(key, value, bounds);
        if number.fract() != 0.0 {
            self.error(value.span(), format!("`{key}` must be a whole number"));
        }
        number as usize
    }

    pub(super) fn pair(&mut self, key: &str, value: &At<Pair>, bounds: Bounds) -> Point {
        let Pair::Of(numbers) = **value;
        numbers.map(|number| self.within(key, number, value.span(), &bounds))
    }

    pub(super) fn time(&mut self, key: &str, value: &At<Seconds>, bounds: Bounds) -> Time {
        let ends = match **value {
            Seconds::Fixed(seconds) => [seconds; 2],
            Seconds::Between(ends) => ends,
        };
        if ends[0] > ends[1] {
            self.error(value.span(), format!("the range of `{key}` must go from low to high"));
        }
        let [low, high] = ends.map(|end| {
            let ticks = self.within(key, end, value.span(), &bounds) * self.tick_rate;
            (ticks * PARTS_OF_A_TICK).round() / PARTS_OF_A_TICK
        });
        Time { low, high }
    }
}

fn in_order(diagnostics: &mut Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span().start);
    diagnostics.dedup();
    take(diagnostics)
}
