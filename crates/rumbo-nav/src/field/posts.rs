//! Extra nodes along the rim of free space, wherever it is too cramped for a grid to be trusted.
//!
//! They are at most a cell apart and each can see the next, so they thread any gap that the disc fits.

use alloc::vec::Vec;

use crate::space::{FULL_TURN, Leg, RADIANS_A_STEP, Space, Wall, corners, stepped};
use crate::vector::DVec2;

/// A rim needs no posts where a circle of this many cells' radius fits against it.
const ROOMY: f64 = 1.5;

/// How far from a wall its coming or going can change a post.
pub(super) fn reach(space: &Space, cell: f64) -> f64 {
    5.0 * space.disc.radius + (2.0 * ROOMY + 1.0) * cell
}

/// Gives `found` every post within `range` of `middle`, and some others, in no order, until it fails.
pub(super) fn near<E>(
    space: &Space,
    cell: f64,
    middle: DVec2,
    range: f64,
    mut found: impl FnMut(DVec2) -> Result<(), E>,
) -> Result<(), E> {
    let (radius, mut places, mut bends) = (space.disc.radius, Vec::new(), Vec::new());
    let mut offer = |(post, normal): (DVec2, DVec2)| {
        let (centre, room) = (post + normal * (ROOMY * cell), radius + ROOMY * cell * 0.99);
        let is_near = |wall: &Wall| wall.distance_squared(centre) < room * room;
        let is_cramped = space.tree.any(&Leg::between(centre, centre), room, is_near);
        if is_cramped { found(post) } else { Ok(()) }
    };
    let walls = space.walls_near(&Leg::between(middle, middle), range + 2.0 * radius);
    for wall in &walls {
        space.runs_beside(wall, |run, [low, high], normal| {
            // Counted from the wall's own end, so that an edit moves no post that is far from it.
            let (along, spacing) = (run.direction.dot(middle - run.from), 0.98 * cell);
            let [first, last] =
                [low.max(along - range), high.min(along + range)].map(|it| it / spacing);
            let steps = libm::ceil(first) as i64..=libm::floor(last) as i64;
            let distances = steps.map(|step| step as f64 * spacing).chain([low, high]);
            places.extend(distances.map(|distance| (run.at(distance), normal)));
        });
        places.drain(..).try_for_each(&mut offer)?;
    }
    let step =
        ((0.7 * cell / radius / RADIANS_A_STEP) as i64).clamp(FULL_TURN >> 14, FULL_TURN * 10 / 36);
    for corner in corners(walls) {
        space.bends_at(corner, &mut bends);
        for bend in &bends {
            let half = bend.safe_half();
            let mut note =
                |tip: DVec2| places.push((tip, (tip - bend.centre()).unit().unwrap_or_default()));
            space.round(bend, stepped(bend.middle, -half), 2 * half, step, &mut note);
        }
        places.drain(..).try_for_each(&mut offer)?;
    }
    Ok(())
}
