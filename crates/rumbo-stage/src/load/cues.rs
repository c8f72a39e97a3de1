//! Moments to wait for, and the words that ships emit and wait for.

use super::checker::{Checker, Span};
use super::keys::keys;
use super::names::Names;
use crate::clock::to_ticks;
use crate::file::{self, At};
use crate::limits;
use crate::plan::{Cue, Role, Window};

/// The names that cues can use.
#[derive(Default)]
pub(super) struct Cues<'a> {
    /// Of the waves.
    pub(super) groups: Names<'a>,
    pub(super) words: Names<'a>,
    /// The words that something waits for.
    signals: Names<'a>,
}

impl<'a> Cues<'a> {
    pub(super) fn emit(&mut self, check: &mut Checker, name: &'a At<String>) -> u32 {
        check.name(name, name.span());
        check.mention(Role::Emit, name, name.span());
        self.words.add(name) as u32
    }

    pub(super) fn signal(&mut self, check: &mut Checker, name: &'a str, span: Span) -> u32 {
        check.name(name, span.clone());
        check.mention(Role::Signal, name, span.clone());
        if self.signals.add(name) == limits::SIGNALS && check.format > 1 {
            check.too_many(limits::SIGNALS, "names of signals", span);
        }
        self.words.add(name) as u32
    }

    /// For each word, its bit in a ship's mail. Words that nothing waits for have none.
    pub(super) fn mail_bits(&self) -> Vec<u64> {
        let bit = |word| 1u64.checked_shl(self.signals.index(word)? as u32);
        self.words.list.iter().map(|word| bit(word).unwrap_or(0)).collect()
    }

    pub(super) fn window(
        &mut self,
        check: &mut Checker,
        [after, until]: [&'a Option<At<file::Cue>>; 2],
    ) -> Window {
        let [after_cue, until_cue] = [after, until].map(|cue| {
            let cue = cue.as_ref()?;
            Some(match &**cue {
                file::Cue::Name(name) => {
                    let landed = check.find_at("wave", name, cue.span(), &self.groups);
                    Cue { landed, ..Cue::default() }
                }
                file::Cue::Table(table) => {
                    if let Some(near) = &table.near {
                        check.error(near.span(), "`near` is only for steps, which have a ship");
                    }
                    self.table(check, table, cue.span())
                }
            })
        });
        if let Some(until) = until.as_ref().filter(|_| after_cue == until_cue) {
            check.warn(until.span(), "`after` and `until` are the same, so this never happens");
        }
        Window { after: after_cue, until: until_cue }
    }

    pub(super) fn in_step(&mut self, check: &mut Checker, cue: &'a At<file::Cue>) -> Cue {
        match &**cue {
            file::Cue::Name(name) => {
                Cue { signal: Some(self.signal(check, name, cue.span())), ..Cue::default() }
            }
            file::Cue::Table(table) => self.table(check, table, cue.span()),
        }
    }

    fn table(&mut self, check: &mut Checker, table: &'a file::Cues, span: Span) -> Cue {
        check.since_2(span.clone(), "a cue in braces");
        let keys = keys!(table => landed, cleared, signal, time, near);
        if keys.iter().all(|(_, span)| span.is_none()) {
            check.one_of("a cue", span, keys);
        }
        let [landed, cleared] = [&table.landed, &table.cleared]
            .map(|name| check.find("wave", name.as_ref()?, &self.groups));
        let seconds = table.time.as_ref().map(|time| check.number("time", time, limits::SECONDS));
        Cue {
            landed,
            cleared,
            signal: table.signal.as_ref().map(|name| self.signal(check, name, name.span())),
            time: seconds.map(|seconds| to_ticks(seconds, check.tick_rate)),
            near: table.near.as_ref().map(|near| check.number("near", near, limits::AMOUNT)),
        }
    }
}
