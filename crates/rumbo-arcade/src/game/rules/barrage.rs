//! The shots of the stage's own patterns.

use rumbo_stage::Run;

use super::combat::HULL_RADIUS;
use super::mission::Mission;
use super::track::Track;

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
