//! Both crowds start alike, and each agent makes for the same waypoint, from a flow field.

use std::borrow::Cow;
use std::num::NonZero;

use dodgy_2d::{AvoidanceOptions, Obstacle, Vec2};
use fastrand::Rng;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rumbo::{Angle, Nearest, Walls, distance_squared};
use rumbo_nav::{Agent, Crowd, FlowField};

use super::level::Level;
use crate::scenes::Point;
use crate::{table, timing};

const DT: f32 = 1.0 / 60.0;
/// In radii a second.
const SPEED: f32 = 10.0;
/// The share of the room round its goals that a crowd covers.
const DENSITY: f32 = 0.2;
/// Short, to give the peer few neighbours and walls.
const HORIZON: f32 = 0.25;
const NEIGHBOURS: NonZero<usize> = NonZero::new(11).unwrap();
/// Both begin again after this many steps, so that they are compared on like crowds.
const STEPS: usize = 10;

pub fn run(levels: &[Level]) {
    let count = if timing::is_quick() { 300 } else { 10_000 };
    table::heading(
        &format!("A step of {count} agents, µs"),
        &["Level", "rumbo", "dodgy_2d", "Ratio", "Our headway"],
    );
    for level in levels {
        let (radius, field, start) = scenario(level, count);
        let waypoint = |agent: &Agent| {
            let way =
                field.flow(agent.position()).and_then(|it| Angle::from_vector(it.direction()));
            way.unwrap_or_default().advance(agent.position(), SPEED * radius)
        };
        let waypoints: Vec<Point> = start.agents().iter().map(waypoint).collect();
        let (mut crowd, mut peer) = (start.clone(), Peer::new(&level.walls, &start));
        let mut ours = || {
            crowd.clone_from(&start);
            for _ in 0..STEPS {
                crowd
                    .step(&level.walls, DT, |id, steering| steering.seek(waypoints[id]))
                    .expect("it is valid");
            }
        };
        let mut theirs = || {
            peer.place(&start);
            (0..STEPS).for_each(|_| peer.step(&waypoints, radius));
        };
        let times = timing::duel(STEPS, [&mut ours, &mut theirs]);

        let left = |points: &mut dyn Iterator<Item = Point>| -> f32 {
            points.zip(&waypoints).map(|(point, &to)| distance_squared(point, to).sqrt()).sum()
        };
        let [before, after] =
            [&start, &crowd].map(|it| left(&mut it.agents().iter().map(Agent::position)));
        let theirs = left(&mut peer.agents.iter().map(|agent| agent.position.into()));
        assert!(after < before && theirs < before, "{}: a crowd made no way", level.name);
        let name = level.name.rsplit_once(',').map_or("", |(name, _)| name);
        let ratios = [times[1] / times[0], f64::from((before - after) / (before - theirs))];
        let cells =
            times.map(|time| table::time(time / 1e3)).into_iter().chain(ratios.map(table::ratio));
        table::cells(&format!("{name}, radius {radius:.2}"), cells);
    }
}

/// Agents at random among the places nearest to a goal, after a second of walking.
fn scenario(level: &Level, count: usize) -> (f32, FlowField, Crowd) {
    let (rng, [low, high]) = (&mut Rng::with_seed(4), level.bounds);
    let level_area = (high[0] - low[0]) * (high[1] - low[1]);
    let body_area = |area: f32| area * DENSITY / count as f32;
    let radius = level.radius.min((body_area(level_area / 2.0) / std::f32::consts::PI).sqrt());
    let mut field = FlowField::new(radius, (4.0 * radius).max((high[0] - low[0]) / 400.0));
    let samples: Vec<Point> = (0..count * 80).map(|_| level.free_point(rng)).collect();
    let reachable =
        |field: &FlowField| samples[..100].iter().filter_map(|&it| field.flow(it)).count();
    let mut reach_of =
        |goal: &Point| field.update(&level.walls, [*goal]).map(|()| reachable(&field)).ok();
    let goal =
        samples[..3].iter().copied().max_by_key(|goal| reach_of(goal)).expect("there are samples");
    field.update(&level.walls, [goal]).expect("it is valid");

    let mut near: Vec<_> =
        samples.iter().filter_map(|&it| Some((field.flow(it)?.distance(), it))).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let share = std::f32::consts::PI * radius * radius / body_area(level_area);
    near.truncate(((samples.len() as f32 * share) as usize).max(count));
    rng.shuffle(&mut near);
    let mut crowd: Crowd =
        near.iter().take(count).map(|&(_, at)| Agent::new(at, radius, SPEED * radius)).collect();
    for _ in 0..60 {
        crowd.step(&level.walls, DT, |_, steering| steering.follow(&field)).expect("it is valid");
    }
    (radius, field, crowd)
}

/// dodgy_2d has no index, so kiddo finds its neighbours and rumbo its walls.
struct Peer<'a> {
    walls: &'a Walls,
    /// Its walls have one side, so there are two for each.
    sides: Vec<[Obstacle; 2]>,
    agents: Vec<dodgy_2d::Agent>,
    near: Vec<Nearest>,
}

impl<'a> Peer<'a> {
    fn new(walls: &'a Walls, start: &Crowd) -> Self {
        let side = |ends: [Point; 2]| Obstacle::Open { vertices: ends.map(Vec2::from).to_vec() };
        let sides = walls.iter().map(|(_, [a, b])| [side([a, b]), side([b, a])]).collect();
        Self { walls, sides, agents: Vec::with_capacity(start.agents().len()), near: Vec::new() }
    }

    fn place(&mut self, start: &Crowd) {
        self.agents.clear();
        self.agents.extend(start.agents().iter().map(|agent| dodgy_2d::Agent {
            position: agent.position().into(),
            velocity: agent.velocity().into(),
            radius: agent.radius(),
            avoidance_responsibility: 1.0,
        }));
    }

    fn step(&mut self, waypoints: &[Point], radius: f32) {
        let points: Vec<Point> = self.agents.iter().map(|agent| agent.position.into()).collect();
        let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&points).expect("agents are finite");
        let (speed, mut neighbours, mut obstacles) = (SPEED * radius, Vec::new(), Vec::new());
        let (reach, mut found) = (radius + speed * HORIZON, Vec::new());
        let options = AvoidanceOptions {
            obstacle_margin: radius,
            time_horizon: HORIZON,
            obstacle_time_horizon: HORIZON,
        };
        let velocity = |(id, &point): (usize, &Point)| {
            found.clear();
            let range = (radius + reach) * (radius + reach);
            let near = tree.query(&point).within::<SquaredEuclidean<f32>>(range).unsorted();
            near.visit(|it| found.push((it.distance.to_bits(), it.item as usize)));
            if found.len() > NEIGHBOURS.get() {
                found.select_nth_unstable(NEIGHBOURS.get());
                found.truncate(NEIGHBOURS.get());
            }
            neighbours.clear();
            neighbours.extend(
                found.iter().filter(|it| it.1 != id).map(|it| Cow::Borrowed(&self.agents[it.1])),
            );
            self.walls.within(point, reach, &mut self.near);
            obstacles.clear();
            let walls = self
                .near
                .iter()
                .filter(|it| self.walls.ends(it.wall()).is_some_and(|[a, b]| a != b));
            obstacles
                .extend(walls.flat_map(|it| &self.sides[it.wall().index()]).map(Cow::Borrowed));
            let wish = (Vec2::from(waypoints[id]) - Vec2::from(point)).normalize_or_zero() * speed;
            self.agents[id].compute_avoiding_velocity(
                &neighbours,
                &obstacles,
                wish,
                speed,
                DT,
                &options,
            )
        };
        let velocities: Vec<Vec2> = points.iter().enumerate().map(velocity).collect();
        for (agent, velocity) in self.agents.iter_mut().zip(velocities) {
            (agent.position, agent.velocity) = (agent.position + velocity * DT, velocity);
        }
    }
}
