//! Attacks, and the ships that they choose from.

use std::collections::BTreeSet;

use super::checker::{Checker, Span};
use super::cues::Cues;
use super::paths::Paths;
use super::waves::Roster;
use crate::bit_set::BitSet;
use crate::clock::to_ticks;
use crate::file::{self, At, Pick, Seconds, StageFile};
use crate::limits;
use crate::plan::{Attack, Formation, Point, Pool};

pub(super) fn load<'a>(
    check: &mut Checker,
    file: &'a StageFile,
    cues: &mut Cues<'a>,
    paths: &Paths,
    (roster, formations, size): (&Roster, &[Formation], Point),
) -> Vec<Attack> {
    let (everyone, across) = (roster.kinds.list.len(), file.direction.across());
    let mut has_near_slot = vec![false; everyone + 1];
    for ship in &roster.ships[..roster.with_slots] {
        let at =
            formations[ship.formation as usize].centre[across] + f64::from(ship.offset[across]);
        for pool in [ship.kind as usize, everyone] {
            has_near_slot[pool] |= at <= size[across] / 2.0;
        }
    }
    let attack = |table: &'a At<file::Attack>| {
        check.at_most(limits::ESCORTS, "escorts", &table.escorts);
        // A range may start at zero, so long as it does not end there.
        let varies = matches!(*table.every, Seconds::Between([_, high]) if high > 0.0);
        let every = check.time(
            "every",
            &table.every,
            if varies { limits::SECONDS } else { limits::INTERVAL },
        );
        let is_old = check.format == 1;
        let timeout = match &table.timeout {
            Some(timeout) => {
                to_ticks(check.number("timeout", timeout, limits::SECONDS), check.tick_rate)
            }
            None if is_old => 0.0,
            None => f64::INFINITY,
        };
        let mirrors = |path: usize| {
            table.mirror.unwrap_or(is_old || !paths.list[path].heads_sideways(file.direction))
        };
        let paths =
            paths.find_each(check, &table.path).into_iter().map(|path| (path, mirrors(path)));
        let escorts =
            table.escorts.iter().filter_map(|kind| pool(check, kind, kind.span(), roster));
        let (escorts, window) =
            (escorts.collect(), cues.window(check, [&table.after, &table.until]));
        let pools = match &table.kind {
            Some(kinds) => find_pools(check, kinds, roster)?,
            None => vec![everyone],
        };
        Some(Attack {
            spans: [table.span(), table.every.span()],
            paths: paths.collect(),
            every,
            timeout,
            is_one_sided: roster.with_slots > 0 && !pools.iter().any(|&pool| has_near_slot[pool]),
            pools,
            front_only: table.pick == Some(Pick::Front),
            escorts,
            window,
        })
    };
    file.attack.iter().filter_map(attack).collect()
}

/// Each once and in order, so that how the list is written changes no draw. `None` for none.
fn find_pools(check: &mut Checker, kinds: &At<file::Names>, roster: &Roster) -> Option<Vec<usize>> {
    match kinds.as_slice().len() {
        0 => check.error(kinds.span(), "`kind` needs at least one name"),
        1..=limits::ATTACK_KINDS => {}
        _ => check.too_many(limits::ATTACK_KINDS, "kinds in one attack", kinds.span()),
    }
    let find = |kind: &String| {
        let span = check.narrow(kinds.span(), &format!("\"{kind}\""));
        pool(check, kind, span, roster)
    };
    let pools: BTreeSet<usize> =
        kinds.as_slice().iter().take(limits::ATTACK_KINDS).filter_map(find).collect();
    (!pools.is_empty()).then(|| pools.into_iter().collect())
}

fn pool(check: &mut Checker, kind: &str, span: Span, roster: &Roster) -> Option<usize> {
    if roster.named_kinds.index(kind).is_none() {
        check.unknown("kind", kind, span, &roster.named_kinds.list);
        return None;
    }
    // Kinds are numbered in the order of ships, so those with slots come first.
    let pool = roster.kinds.index(kind).filter(|&pool| pool < roster.kinds_with_slots);
    if pool.is_none() {
        check.warn(span, format!("no `{kind}` has a slot to attack from"));
    }
    pool
}

pub(super) fn pools(roster: &Roster) -> Vec<Pool> {
    let everyone = roster.kinds.list.len();
    let empty = |_| Pool { list: Vec::new(), set: BitSet::empty(roster.ships.len()) };
    let mut pools: Vec<Pool> = (0..=everyone).map(empty).collect();
    for (id, ship) in roster.ships[..roster.with_slots].iter().enumerate() {
        for pool in [ship.kind as usize, everyone] {
            pools[pool].list.push(id as u32);
            pools[pool].set.set(id, true);
        }
    }
    pools
}
