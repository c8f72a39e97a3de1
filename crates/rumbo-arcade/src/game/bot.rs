//! A simple pilot, for the attract mode and the tests. It sees only what a player would.

use rumbo::{Angle, aim};

use super::rules::beam::BEAM_REACH;
use super::rules::combat::HULL_RADIUS;
use super::rules::player::{Command, SHOT_SPEED};
use super::rules::{PLAYER_Y, TICK_RATE, World};
use crate::shell::scene::Point;

const FORESIGHT_TICKS: u32 = 36;
const MOST_THREATS: usize = 300;
const TOP_SPEED: f32 = Command::FULL as f32 * Command::PACE;

struct Threat {
    place: Point,
    velocity: Point,
    radius: f32,
}

pub(super) fn command(world: &World) -> Command {
    let x = world.player.track.now[0];
    let quarry = quarry(world);
    let goal = quarry.unwrap_or(world.mission.width / 2.0);
    let threats = threats(world);
    let stops = (-6..=6).map(|step| x + step as f32 * 9.0).chain([goal]);
    let stops = stops.map(|stop| stop.clamp(16.0, world.mission.width - 16.0));
    let cost = |stop: f32| danger(world, &threats, stop) * 1000.0 + (stop - goal).abs();
    let stop = stops.min_by_key(|&stop| cost(stop).to_bits()).unwrap_or(x);
    let fire = quarry.is_some_and(|quarry| (quarry - x).abs() < 16.0);
    Command { steer: Command::steer_by(stop - x), fire }
}

/// Where to stand, to hit the ship that is handiest.
fn quarry(world: &World) -> Option<f32> {
    let me = world.player.track.now;
    let meetings = world.fleet.foes().filter_map(|foe| {
        let velocity = foe.track.velocity().map(|part| part * TICK_RATE as f32);
        let below = [foe.track.now[0], me[1]];
        let shot = aim::intercept(below, foe.track.now, velocity, SHOT_SPEED).ok()?;
        let is_above = shot.angle().turn_to(Angle::from_degrees(270.0)).abs().to_degrees() < 45.0;
        (is_above && world.mission.shows(shot.point(), 0.0)).then(|| shot.point())
    });
    let effort = |[x, y]: Point| (x - me[0]).abs() + (me[1] - y).abs() * 0.2;
    meetings.min_by_key(|&place| effort(place).to_bits()).map(|[x, _]| x)
}

fn threats(world: &World) -> Vec<Threat> {
    let shots = world.enemy_shots.iter().map(|shot| (shot.track.now, shot.velocity, 2.0));
    let foes = world.fleet.foes().filter(|_| !world.mission.is_bonus);
    let foes =
        foes.map(|foe| (foe.track.now, foe.track.velocity(), world.mission.kinds[foe.kind].radius));
    let beam = world.beam.and_then(|beam| world.fleet.foe(beam.ship));
    let beam = beam.map(|foe| ([foe.track.now[0], PLAYER_Y], [0.0; 2], BEAM_REACH));
    let stage_shots =
        world.fleet.shots(&world.mission, 1.0).zip(world.fleet.shots(&world.mission, 0.0));
    let stage_shots = stage_shots.map(|((shot, now), (_, before))| {
        (now, [now[0] - before[0], now[1] - before[1]], shot.radius() * world.mission.scale)
    });
    let all = shots.chain(stage_shots).chain(foes).chain(beam);
    let near = all.filter(|(place, ..)| place[1] > PLAYER_Y - 130.0);
    near.take(MOST_THREATS)
        .map(|(place, velocity, radius)| Threat { place, velocity, radius })
        .collect()
}

/// Of flying to `stop` and staying there. What is sooner and closer counts for more.
fn danger(world: &World, threats: &[Threat], stop: f32) -> f32 {
    let (x, girth) = (world.player.track.now[0], HULL_RADIUS + 3.0 - world.player.hulls()[0]);
    let mut danger = 0.0;
    for ticks in (1..FORESIGHT_TICKS).step_by(2).map(|ticks| ticks as f32) {
        let me = [x + (stop - x).clamp(-TOP_SPEED * ticks, TOP_SPEED * ticks), PLAYER_Y];
        for Threat { place, velocity, radius } in threats {
            let then = [0, 1].map(|axis| place[axis] + velocity[axis] * ticks);
            let gap = rumbo::distance_squared(me, then).sqrt();
            danger += (girth + radius - gap).max(0.0) / (ticks + 4.0);
        }
    }
    danger
}
