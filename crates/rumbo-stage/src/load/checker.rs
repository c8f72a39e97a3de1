//! Collects mistakes, and checks single values.

use std::mem::take;
use std::ops::{Range, RangeInclusive};

use super::names::Names;
use crate::clock::to_ticks;
use crate::error::{closest, readable};
use crate::file::{At, NEEDS_FORMAT_2, Pair, Repeat, Seconds};
use crate::plan::{Mentions, Point, Role};
use crate::random::Time;
use crate::{Diagnostic, StageError, limits};

pub(super) type Span = Range<usize>;
type Bounds = RangeInclusive<f64>;

const MOST_REPORTED: usize = 20;

pub(super) struct Checker<'a> {
    text: &'a str,
    pub(super) format: u32,
    pub(super) tick_rate: f64,
    pub(super) mentions: Mentions,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(text: &'a str, format: u32) -> Self {
        let (errors, warnings, mentions) = Default::default();
        Self { text, format, tick_rate: 60.0, mentions, errors, warnings }
    }

    pub(super) fn error(&mut self, span: Span, cause: impl AsRef<str>) {
        note(&mut self.errors, self.text, span, cause.as_ref(), None);
    }

    pub(super) fn warn(&mut self, span: Span, cause: impl AsRef<str>) {
        note(&mut self.warnings, self.text, span, cause.as_ref(), None);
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
            note(&mut self.errors, self.text, span, &cause, meant);
        }
    }

    pub(super) fn find(&mut self, what: &str, name: &At<String>, known: &Names) -> Option<usize> {
        self.find_at(what, name, name.span(), known)
    }

    pub(super) fn find_at(
        &mut self,
        what: &str,
        name: &str,
        span: Span,
        known: &Names,
    ) -> Option<usize> {
        known.index(name).or_else(|| {
            self.unknown(what, name, span, &known.list);
            None
        })
    }

    /// Refuses, in an older file, a kind of value that format 2 added.
    pub(super) fn since_2(&mut self, span: Span, what: &str) {
        if self.format < 2 {
            self.error(span, format!("{what} {NEEDS_FORMAT_2}"));
        }
    }

    pub(super) fn mention(&mut self, role: Role, name: &str, span: Span) {
        self.mentions.entry((role, name.to_owned())).or_insert(span);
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
        self.whole_at(key, **value, value.span(), bounds)
    }

    fn whole_at(&mut self, key: &str, value: f64, span: Span, bounds: Bounds) -> usize {
        let number = self.within(key, value, span.clone(), &bounds);
        if number.fract() != 0.0 {
            self.error(span, format!("`{key}` must be a whole number"));
        }
        number as usize
    }

    pub(super) fn pair(&mut self, key: &str, value: &At<Pair>, bounds: Bounds) -> Point {
        let Pair::Of(numbers) = **value;
        numbers.map(|number| self.within(key, number, value.span(), &bounds))
    }

    pub(super) fn range(
        &mut self,
        key: &str,
        ends: [f64; 2],
        span: Span,
        bounds: &Bounds,
    ) -> [f64; 2] {
        if ends[0] > ends[1] {
            self.error(span.clone(), format!("the range of `{key}` must go from low to high"));
        }
        ends.map(|end| self.within(key, end, span.clone(), bounds))
    }

    pub(super) fn time(&mut self, key: &str, value: &At<Seconds>, bounds: Bounds) -> Time {
        self.time_at(key, **value, value.span(), bounds)
    }

    pub(super) fn time_at(
        &mut self,
        key: &str,
        value: Seconds,
        span: Span,
        bounds: Bounds,
    ) -> Time {
        let ends = match value {
            Seconds::Fixed(seconds) => [seconds; 2],
            Seconds::Between(ends) => ends,
        };
        let [low, high] =
            self.range(key, ends, span, &bounds).map(|end| to_ticks(end, self.tick_rate));
        Time { low, high }
    }

    /// How many times something happens in all, which may be infinity.
    pub(super) fn repeat(&mut self, value: Option<&At<Repeat>>) -> f64 {
        match value.map(|value| (**value, value.span())) {
            None | Some((Repeat::Forever(false), _)) => 1.0,
            Some((Repeat::Forever(true), _)) => f64::INFINITY,
            Some((Repeat::Times(times), span)) => {
                self.since_2(span.clone(), "a number for `repeat`");
                self.whole_at("repeat", times, span, 1.0..=1e6) as f64
            }
        }
    }
}

/// A path is checked each time that another uses it, so a mistake may be found again.
fn note(list: &mut Vec<Diagnostic>, text: &str, span: Span, cause: &str, meant: Option<&str>) {
    let is_known = |old: &Diagnostic| old.span() == span && old.cause() == readable(cause);
    if list.len() < MOST_REPORTED && !list.iter().any(is_known) {
        list.push(Diagnostic::new(text, span, cause, meant));
    }
}

fn in_order(diagnostics: &mut Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span().start);
    take(diagnostics)
}
