//! Waves that wait for each other.

use crate::file::{Cue, Cues, StageFile};
use crate::load::checker::{Checker, Span};
use crate::load::names::Names;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Never,
    Open,
    Closed,
}

pub(crate) fn check(check: &mut Checker, file: &StageFile, groups: &Names) {
    let mut waits: Vec<Vec<(usize, Span)>> = vec![Vec::new(); groups.list.len()];
    for wave in &file.wave {
        if let (Some(name), Some(after)) = (&wave.name, &wave.after)
            && let (Some(group), Some(awaited)) =
                (groups.index(name), sole_wave(after).and_then(|after| groups.index(after)))
        {
            waits[group].push((awaited, after.span()));
        }
    }
    // Depth first, on a stack of its own because a chain may be thousands long.
    let mut visits = vec![Visit::Never; waits.len()];
    for root in 0..waits.len() {
        let mut chain = vec![root];
        while let Some(&group) = chain.last() {
            visits[group] = Visit::Open;
            match waits[group].pop() {
                None => {
                    visits[group] = Visit::Closed;
                    chain.pop();
                }
                Some((awaited, _)) if visits[awaited] == Visit::Never => chain.push(awaited),
                Some((awaited, span)) if visits[awaited] == Visit::Open => {
                    let cycle = chain.iter().skip_while(|&&link| link != awaited);
                    let names: Vec<&str> =
                        [&group].into_iter().chain(cycle).map(|&link| groups.list[link]).collect();
                    let cause = format!(
                        "a cycle of `after`, so these waves never start: `{}`",
                        names.join("` waits for `")
                    );
                    return check.error(span, cause);
                }
                Some(_) => {}
            }
        }
    }
}

/// The wave that a cue waits for, if nothing else can set it off.
fn sole_wave(cue: &Cue) -> Option<&str> {
    match cue {
        Cue::Name(name) => Some(name),
        Cue::Table(Cues { landed, cleared, signal: None, time: None, .. }) => {
            Some(landed.as_ref().xor(cleared.as_ref())?)
        }
        Cue::Table(_) => None,
    }
}
