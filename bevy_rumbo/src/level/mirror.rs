//! Keeps a copy of some walls in other coordinates.

use bevy_math::{Affine2, Vec2};
use rumbo::{Revision, WallId, Walls};

/// The same walls somewhere else, or none if that is out of range.
pub(super) fn placed(walls: &Walls, placement: Affine2) -> Walls {
    let placed = walls.map(|wall, ends| place(walls, wall, ends, placement));
    placed
        .inspect_err(|error| tracing::warn!("walls cannot be placed: {error}"))
        .unwrap_or_default()
}

/// Makes in `to` the edits that `from` has had since a revision, which keeps a baking.
///
/// `None` if a fresh copy is needed, as after a solid has come, gone or changed shape.
pub(super) fn catch_up(
    from: &Walls,
    since: Revision,
    to: &mut Walls,
    placement: Affine2,
) -> Option<()> {
    let mut changes = from.changes_since(since)?;
    changes.clone().try_for_each(|wall| copy(from, wall, to, placement))?;
    changes.all(|wall| from.solid_of(wall) == to.solid_of(wall)).then_some(())
}

fn copy(from: &Walls, wall: WallId, to: &mut Walls, placement: Affine2) -> Option<()> {
    let Some(ends) = from.ends(wall) else {
        return if to.ends(wall).is_some() { to.remove(wall).ok() } else { Some(()) };
    };
    let (ends, layers) = (place(from, wall, ends, placement), from.layers(wall)?);
    if let Some(solid) = from.solid_of(wall) {
        (to.solid_of(wall) == Some(solid) && to.ends(wall) == Some(ends)).then_some(())?;
        to.set_solid_layers(solid, layers).ok()?;
        return to.set_solid_enabled(solid, from.is_enabled(wall)).ok();
    }
    if to.ends(wall).is_none() {
        to.add(ends).ok().filter(|&added| added == wall)?;
    }
    to.set_ends(wall, ends).ok()?;
    to.set_layers(wall, layers).ok()?;
    to.set_one_way(wall, from.is_one_way(wall)).ok()?;
    to.set_enabled(wall, from.is_enabled(wall)).ok()
}

/// A mirrored one-way wall runs the other way, so that the same side of it blocks.
fn place(walls: &Walls, wall: WallId, ends: [[f32; 2]; 2], placement: Affine2) -> [[f32; 2]; 2] {
    let [start, end] = ends.map(|end| placement.transform_point2(Vec2::from(end)).to_array());
    let is_turned_over = walls.is_one_way(wall) && placement.matrix2.determinant() < 0.0;
    if is_turned_over { [end, start] } else { [start, end] }
}
