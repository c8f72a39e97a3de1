//! A simple pilot, for the attract mode and the tests. It sees only what a player would.

use rumbo::{Angle, aim};

use super::rules::beam::BEAM_REACH;
use super::rules::combat::HULL_RADIUS;
use super::rules::player::{Command, SHOT_SPEED};
use super::rules::{PLAYER_Y, TICK_RATE, World};
use crate::shell::scene::Point;

const FORESIGHT_TICKS: u32 = 80;
const MOST_THREATS: usize = 300;
const TOP_SPEED: f32 = Command::FULL as f32 * Command::PACE;
/// The room that it likes to leave.
const MARGIN: f32 = 3.0;

/// A stretch of the player's row that will be deadly, so many ticks from now.
struct Hazard {
    ticks: f32,
    x: f32,
    reach: f32,
}

/// Where to fly, and whether to fire on the way.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) stop: f32,
    pub(super) fire: bool,
}

impl Plan {
    pub(super) fn command(self, world: &World) -> Command {
        Command { steer: Command::steer_by(self.stop - world.player.track.now[0]), fire: self.fire }
    }
}

pub(super) fn command(world: &World) -> Command {
    plan(world, 0.0).command(world)
}

/// It leaves `slip` more room, for a hand that is that unsure.
pub(super) fn plan(world: &World, slip: f32) -> Plan {
    let x = world.player.track.now[0];
    let quarry = quarry(world);
    let goal = quarry.unwrap_or(world.mission.width / 2.0);
    let hazards = hazards(world, MARGIN + slip);
    let stops =
        (-12..=12).map(|step: i32| x + (step * (6 + step.abs())) as f32 / 2.0).chain([goal]);
    let stops = stops.map(|stop| stop.clamp(12.0, world.mission.width - 12.0));
    let cost = |stop: f32| danger(&hazards, x, stop) * 1000.0 + (stop - goal).abs();
    let stop = stops.min_by_key(|&stop| cost(stop).to_bits()).unwrap_or(x);
    Plan { stop, fire: quarry.is_some_and(|quarry| (quarry - x).abs() < 24.0) }
}

/// Where to stand, to hit the ship that is handiest.
fn quarry(world: &World) -> Option<f32> {
    let me = world.player.track.now;
    let armoured = world.fleet.armoured(&world.mission);
    let meetings = world.fleet.foes().filter(|foe| !armoured.contains(&foe.id)).filter_map(|foe| {
        let velocity = foe.track.velocity().map(|part| part * TICK_RATE as f32);
        let below = [foe.track.now[0], me[1]];
        let shot = aim::intercept(below, foe.track.now, velocity, SHOT_SPEED).ok()?;
        let is_above = shot.angle().turn_to(Angle::from_degrees(270.0)).abs().to_degrees() < 45.0;
        (is_above && world.mission.shows(shot.point(), 0.0)).then(|| shot.point())
    });
    let effort = |[x, y]: Point| (x - me[0]).abs() + (me[1] - y).abs() * 0.2;
    meetings.min_by_key(|&place| effort(place).to_bits()).map(|[x, _]| x)
}

/// It takes everything to fly straight on.
fn hazards(world: &World, margin: f32) -> Vec<Hazard> {
    let World { mission, fleet, .. } = world;
    let shots = world.enemy_shots.iter().map(|shot| (shot.track.now, shot.velocity, 2.0));
    let foes = fleet.foes().filter(|_| !mission.is_bonus);
    let foes =
        foes.map(|foe| (foe.track.now, foe.track.velocity(), mission.kinds[foe.kind].radius));
    let beam = world.beam.and_then(|beam| fleet.foe(beam.ship));
    let beam = beam.map(|foe| ([foe.track.now[0], PLAYER_Y], [0.0; 2], BEAM_REACH));
    let stage_shots = fleet.shots(mission, 1.0).zip(fleet.shots(mission, 0.0));
    let stage_shots = stage_shots.map(|((shot, now), (_, before))| {
        (now, [now[0] - before[0], now[1] - before[1]], shot.radius() * mission.scale)
    });
    let all = shots.chain(stage_shots).chain(foes).chain(beam);
    let near = all.filter(|(place, ..)| place[1] > PLAYER_Y - 150.0).take(MOST_THREATS);
    let crossings = |([x, y], [across, down], radius): (Point, Point, f32)| {
        let reach = radius + HULL_RADIUS + margin;
        (1..FORESIGHT_TICKS).step_by(2).map(|ticks| ticks as f32).filter_map(move |ticks| {
            let height = y + down * ticks - PLAYER_Y;
            let spare = reach * reach - height * height;
            let reach = || spare.sqrt() - world.player.hulls()[0];
            (spare > 0.0).then(|| Hazard { ticks, x: x + across * ticks, reach: reach() })
        })
    };
    near.flat_map(crossings).collect()
}

/// Of flying `from` one place to `stop`, and staying. What is sooner and closer counts for more.
fn danger(hazards: &[Hazard], from: f32, stop: f32) -> f32 {
    let harm = |&Hazard { ticks, x, reach }: &Hazard| {
        let me = from + (stop - from).clamp(-TOP_SPEED * ticks, TOP_SPEED * ticks);
        (reach - (me - x).abs()).max(0.0) * 20.0 / ((ticks + 4.0) * (ticks + 4.0))
    };
    hazards.iter().fold(0.0, |danger, hazard| danger + harm(hazard))
}
