//! The shots of the stage's own patterns.

use rumbo_stage::{Run, Shot, ShotId};

use super::combat::HULL_RADIUS;
use super::mission::Mission;
use super::track::Track;
use super::weapons::is_fair_muzzle;

/// Takes back those of the last tick's new shots that the player could not fairly dodge.
pub(super) fn hold_unfair_fire(run: &mut Run, mission: &Mission, has_target: bool) {
    let is_fair =
        |shot: &Shot<'_>| has_target && is_fair_muzzle(mission, mission.to_arena(shot.position()));
    let unfair = run.shots().fired().filter(|shot| !is_fair(shot));
    let unfair: Vec<ShotId> = unfair.map(Shot::id).collect();
    if !unfair.is_empty() {
        run.shots_mut().clear_where(|shot| unfair.binary_search(&shot.id()).is_ok());
    }
}

/// Tests the stage's last tick, and removes the shot that struck one of `hulls`, if any did. Gives
/// that hull's offset.
pub(super) fn strike(
    run: &mut Run,
    mission: &Mission,
    player: Track,
    hulls: &[f32],
) -> Option<f32> {
    let (hull, shot) = hulls.iter().find_map(|&hull| {
        let Track { before, now } = player.shifted(hull);
        let shot = run.shots().hit(
            mission.to_stage(before),
            mission.to_stage(now),
            HULL_RADIUS / mission.scale,
        );
        Some((hull, shot?.id()))
    })?;
    run.shots_mut().remove(shot);
    Some(hull)
}
