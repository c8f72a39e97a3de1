//! Rewrites an old file in place, so that its comments and layout stay.

use std::ops::Range;

use super::Stage;
use crate::plan::Attack;
use crate::{file, limits, run};

impl Stage {
    /// Its text in the newest format, with its comments and layout.
    ///
    /// That plays the same, except for the traps of the old format that
    /// [`warnings`](Self::warnings) names, which it no longer has.
    #[must_use]
    pub fn upgrade(&self) -> String {
        let mut text = self.source().to_owned();
        let version =
            file::parse(self.source()).ok().and_then(|top| Some(top.get("rumbo")?.span()));
        let Some(version) = version.filter(|_| self.format() < limits::VERSION) else {
            return text;
        };

        let starved = run::starved_attacks(self);
        let mut edits = vec![(version, limits::VERSION.to_string())];
        for (index, attack) in self.0.attacks.iter().enumerate() {
            let (mut paths, mut keys) = (attack.paths.iter(), Vec::new());
            if !starved.contains(&index) {
                keys.push(("timeout = 0", "with no ship free, a launch is skipped"));
            }
            if !attack.is_one_sided
                && paths.any(|&(path, _)| self.0.paths[path].heads_sideways(self.direction()))
            {
                keys.push(("mirror = true", "the far half mirrors the path's heading too"));
            }
            edits.push(insertion(&text, attack, &keys));
        }
        edits.sort_by_key(|(span, _)| span.start);
        edits.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
        text
    }
}

/// Adds keys, each with its comment, after an attack's `every`.
fn insertion(text: &str, attack: &Attack, keys: &[(&str, &str)]) -> (Range<usize>, String) {
    let [table, every] = &attack.spans;
    if text[table.start..].starts_with('{') {
        return (every.end..every.end, keys.iter().map(|(key, _)| format!(", {key}")).collect());
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let end = text[every.end..].find(['\r', '\n']).map_or(text.len(), |length| every.end + length);
    (end..end, keys.iter().map(|(key, comment)| format!("{newline}{key:24} # {comment}")).collect())
}
