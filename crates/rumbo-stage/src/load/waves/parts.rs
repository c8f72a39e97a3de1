//! The ships that other ships carry: a boss's guns, and a snake's body.

use super::roster::{COUNT, Roster};
use crate::file::{self, At, StageFile};
use crate::limits;
use crate::load::checker::Checker;
use crate::load::keys::keys;
use crate::load::paths::Paths;
use crate::plan::{Carrier, Mount, Part, Ship};

/// A track is recorded at this many points for each part that follows it.
const POINTS_A_FOLLOWER: usize = 8;

/// One of the parts that each ship of a wave has.
#[derive(Clone, Copy)]
struct Fitting<'a> {
    kind: &'a At<String>,
    mount: Mount,
    path: Option<usize>,
}

pub(super) fn load<'a>(
    check: &mut Checker,
    file: &'a StageFile,
    paths: &Paths,
    roster: &mut Roster<'a>,
) {
    let (mut room, mut points) = (limits::SHIPS.saturating_sub(roster.ships.len()), 0);
    let nameless = roster.groups.len() - 1;
    let blank =
        Ship { formation: file.formation.len() as u32, group: nameless as u32, ..Ship::default() };
    for (index, table) in file.wave.iter().enumerate().filter(|(_, table)| !table.parts.is_empty())
    {
        let ships = roster.waves[index].ships.clone();
        let Some(fittings) = fittings(check, &table.parts, paths, room / ships.len().max(1)) else {
            return check.too_many(limits::SHIPS, "ships", table.parts[0].span());
        };
        room -= fittings.len() * ships.len();
        let (mut reach, mut tail, mut followers) = (0.0f32, 0.0, 0);
        for fitting in &fittings {
            match fitting.mount {
                Mount::Fixed(offset) => {
                    reach = reach.max(rumbo::distance_squared(offset, [0.0; 2]).sqrt())
                }
                Mount::Behind(distance) => (tail, followers) = (distance, followers + 1),
            }
        }
        let gaps = followers * POINTS_A_FOLLOWER;
        for carrier in ships.into_iter().map(|ship| ship as usize) {
            let first = roster.ships.len();
            for &Fitting { kind, mount, path } in &fittings {
                roster.add(check, (kind, kind.span()), blank);
                roster.parts.push(Part { carrier, mount, path });
            }
            let track = points..points + if gaps > 0 { gaps + 2 } else { 0 };
            points = track.end;
            let (parts, reach) = (first..roster.ships.len(), reach.max(tail).into());
            roster.carriers.push(Carrier {
                ship: carrier,
                parts,
                reach,
                track,
                spacing: tail / gaps.max(1) as f32,
            });
        }
    }
    roster.groups[nameless] += roster.parts.len() as u32;
    roster.carriers.sort_by_key(|carrier| carrier.ship);
}

/// `None` if there are more than `most`.
fn fittings<'a>(
    check: &mut Checker,
    tables: &'a [At<file::Part>],
    paths: &Paths,
    most: usize,
) -> Option<Vec<Fitting<'a>>> {
    let (mut fittings, mut tail) = (Vec::new(), 0.0);
    for table in tables {
        let kind = &table.kind;
        check.name(kind, kind.span());
        check.one_of("a part", table.span(), keys!(table => offset, behind));
        let path = table.path.as_ref().and_then(|name| paths.find(check, name, name.span()));
        let count = table.count.as_ref().map_or(1, |count| check.whole("count", count, COUNT));
        if fittings.len() + count > most {
            return None;
        }
        if let Some(offset) = &table.offset {
            check.only("offset", &[], keys!(table => count));
            let offset = check.pair("offset", offset, limits::SIGNED).map(|part| part as f32);
            fittings.push(Fitting { kind, mount: Mount::Fixed(offset), path });
        } else if let Some(behind) = &table.behind {
            let gap = check.number("behind", behind, limits::POSITIVE);
            for _ in 0..count {
                tail += gap;
                fittings.push(Fitting { kind, mount: Mount::Behind(tail as f32), path });
            }
        }
    }
    Some(fittings)
}
