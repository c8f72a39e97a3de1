//! Crowds arrive, keep out of walls and each other, come to rest, and replay.

mod support;

use std::collections::BTreeMap;

use fastrand::Rng;
use rumbo::{Angle, Circles, Walls};
use rumbo_nav::{Agent, Crowd, FlowField, NavErrorKind, Steering};
use support::{DT, Point, distance, rectangle, walls};

const RADIUS: f32 = 4.0;
const SPEED: f32 = 60.0;

/// A block of agents, a little out of line and unlike in speed.
fn block(rng: &mut Rng, [left, top]: Point, [columns, rows]: [usize; 2]) -> Vec<Agent> {
    let mut agent = |index: usize| {
        let [x, y] =
            [index % columns, index / columns].map(|it| it as f32 * 10.0 + rng.f32() * 1.5);
        Agent::new([left + x, top + y], RADIUS, SPEED * (0.9 + 0.2 * rng.f32()))
    };
    (0..columns * rows).map(&mut agent).collect()
}

/// Steps until all have arrived and stand still, and checks every promise on the way.
fn run(
    crowd: &mut Crowd,
    walls: &Walls,
    most_ticks: usize,
    steer: impl Fn(usize, Steering) -> Steering,
) {
    let (mut circles, mut pairs, mut sunk) = (Circles::default(), Vec::new(), BTreeMap::new());
    let (mut near, mut still, mut arrived_at) = (Vec::new(), 0, None);
    for tick in 0..most_ticks {
        crowd.step(walls, DT, &steer).unwrap();
        let agents = crowd.agents();
        walls
            .query()
            .range(RADIUS - 1e-3)
            .nearest_each(agents.iter().map(Agent::position), &mut near);
        assert!(near.iter().all(Option::is_none), "in a wall at tick {tick}");

        circles.rebuild(agents.iter().map(|agent| (agent.position(), RADIUS * 0.95))).unwrap();
        circles.overlaps(&mut pairs);
        sunk = pairs
            .iter()
            .flatten()
            .map(|&id| (id, sunk.get(&id).copied().unwrap_or(tick)))
            .collect();
        assert!(sunk.values().all(|since| tick - since < 30), "a long overlap at tick {tick}");

        let have_arrived = agents.iter().all(Agent::has_arrived);
        arrived_at = arrived_at.or(have_arrived.then_some(tick));
        still = if have_arrived && agents.iter().all(|it| it.velocity() == [0.0; 2]) {
            still + 1
        } else {
            0
        };
        if still == 30 {
            return assert!(
                arrived_at.is_some_and(|first| tick - first < 600),
                "{arrived_at:?}, {tick}"
            );
        }
    }
    let late = crowd.agents().iter().filter(|agent| !agent.has_arrived());
    panic!("{} have not arrived; all had at {arrived_at:?}", late.count());
}

/// Each is at the goal, or beside one that is nearer to it.
fn assert_heaped(agents: &[Agent], goal: Point, most_distance: f32) {
    for at in agents.iter().map(Agent::position) {
        let own = distance(at, goal);
        let supports =
            |other: Point| distance(other, at) < 2.7 * RADIUS && distance(other, goal) < own + 1.0;
        let others = || agents.iter().map(Agent::position).filter(|&other| other != at);
        assert!(own <= 1.5 * RADIUS || others().any(supports), "{at:?} is alone");
        assert!(own <= most_distance, "{at:?} is {own} from the goal");
    }
}

fn door(seed: u64, size: [usize; 2]) {
    let mut segments = rectangle([0.0; 2], [1100.0, 520.0]);
    segments
        .extend([[[430.0, 0.0], [430.0, 248.0]], [[430.0, 248.0 + 6.0 * RADIUS], [430.0, 520.0]]]);
    let (walls, goal, mut field) = (walls(&segments), [830.0, 260.0], FlowField::new(RADIUS, 8.0));
    field.update(&walls, [goal]).unwrap();
    let mut crowd: Crowd = block(&mut Rng::with_seed(seed), [10.0; 2], size).into_iter().collect();
    run(&mut crowd, &walls, 20_000, |_, steering| steering.follow(&field));
    assert_heaped(crowd.agents(), goal, distance(goal, [430.0, 0.0]));
    assert!(crowd.agents().iter().all(|agent| agent.position()[0] > 430.0));
}

fn corridor(seed: u64, rows: usize) {
    let (rng, width) = (&mut Rng::with_seed(seed), rows as f32 * 10.0 + 4.0);
    let (walls, goals) =
        (walls(&rectangle([0.0; 2], [1200.0, width])), [1100.0, 100.0].map(|x| [x, width / 2.0]));
    let mut crowd: Crowd =
        [block(rng, [250.0, 6.0], [20, rows]), block(rng, [750.0, 6.0], [20, rows])]
            .concat()
            .into_iter()
            .collect();
    run(&mut crowd, &walls, 6000, |id, steering| steering.arrive(goals[id / (20 * rows)], RADIUS));
    for (stream, goal) in crowd.agents().chunks(20 * rows).zip(goals) {
        assert_heaped(stream, goal, 250.0);
    }
}

fn ring(count: usize, size: f32) {
    let place = |id: usize, reach: f32| Angle::from_slot(id, count).advance([0.0; 2], reach);
    let mut crowd: Crowd =
        (0..count).map(|id| Agent::new(place(id, size), RADIUS, SPEED)).collect();
    run(&mut crowd, &Walls::default(), 4000, |id, steering| {
        steering.arrive(place(id, -size), RADIUS)
    });
    for (id, agent) in crowd.agents().iter().enumerate() {
        assert!(distance(agent.position(), place(id, -size)) <= 1.5 * RADIUS, "{id}: {agent:?}");
    }
}

#[test]
fn three_hundred_cross_a_door_three_bodies_wide() {
    door(1, [6, 50]);
}

#[test]
#[ignore = "it takes 15,000 steps"]
fn two_thousand_cross_a_door_three_bodies_wide() {
    door(1, [40, 50]);
}

#[test]
fn a_handful_comes_to_rest_too() {
    let (rng, goal) = (&mut Rng::with_seed(2), [90.0, 20.0]);
    for count in 2..=12 {
        for speed in [30.0, 60.0, 110.0] {
            let mut agent = |row| Agent::new([rng.f32() * 9.0, row as f32 * 15.0], RADIUS, speed);
            let mut crowd: Crowd = (0..count).map(&mut agent).collect();
            run(&mut crowd, &Walls::default(), 600, |_, steering| steering.arrive(goal, RADIUS));
            assert_heaped(crowd.agents(), goal, 8.0 * RADIUS);
        }
    }
}

#[test]
fn nobody_twitches_at_a_hole_that_is_too_small() {
    // These heaps close round the goal, with nobody on it.
    for seed in [38, 110, 1218] {
        let rng = &mut Rng::with_seed(seed);
        let (size, goal) = ([rng.usize(1..16), rng.usize(2..16)], [300.0, rng.f32() * 200.0]);
        let mut crowd: Crowd = block(rng, [0.0; 2], size).into_iter().collect();
        run(&mut crowd, &Walls::default(), 3000, |_, steering| steering.arrive(goal, RADIUS));
    }
}

#[test]
fn two_streams_pass_in_a_corridor() {
    corridor(1, 6);
    // Three bodies wide.
    corridor(4, 2);
}

#[test]
fn two_hundred_on_a_ring_swap_sides() {
    ring(200, 320.0);
}

#[test]
#[ignore = "a soak"]
fn so_do_others() {
    (2..12).for_each(|seed| door(seed, [10, 50]));
    (2..30).for_each(|seed| corridor(seed, 2 + seed as usize % 8));
    (2..40).for_each(|step| ring(step * 7, step as f32 * 10.0 + 10.0));
}

#[test]
fn a_heap_on_one_spot_spreads_and_follows_a_goal_that_moves() {
    let (mut crowd, walls): (Crowd, _) =
        ([Agent::new([0.0; 2], RADIUS, SPEED); 60].into_iter().collect(), Walls::default());
    (0..90).for_each(|_| crowd.step(&walls, DT, |_, steering| steering).unwrap());
    for goal in [[100.0, 0.0], [-100.0, 50.0]] {
        run(&mut crowd, &walls, 1500, |_, steering| steering.arrive(goal, RADIUS));
        assert_heaped(crowd.agents(), goal, 75.0);
    }
}

#[test]
fn a_clone_or_a_save_replays_exactly_and_a_steady_step_allocates_nothing() {
    let walls = walls(&[[[150.0, 0.0], [150.0, 70.0]]]);
    let play = |crowd: &mut Crowd| {
        (0..150).for_each(|_| {
            crowd.step(&walls, DT, |_, it| it.arrive([200.0, 50.0], RADIUS)).unwrap()
        });
    };
    let mut crowd: Crowd = block(&mut Rng::with_seed(1), [0.0; 2], [10, 10]).into_iter().collect();
    play(&mut crowd);
    let snapshot = crowd.clone();
    play(&mut crowd);
    let later = crowd.clone();
    assert_ne!(later, snapshot);
    let replay = allocation_counter::measure(|| {
        crowd.clone_from(&snapshot);
        play(&mut crowd);
    });
    assert_eq!((&crowd, replay.count_total), (&later, 0));
    #[cfg(feature = "serde")]
    {
        let mut loaded: Crowd =
            serde_json::from_str(&serde_json::to_string(&snapshot).unwrap()).unwrap();
        play(&mut loaded);
        assert_eq!(loaded, later);
    }
}

#[test]
fn a_bad_number_moves_nobody() {
    let good = Agent::new([0.0; 2], 1.0, 1.0);
    let bad = [
        Agent::new([f32::NAN; 2], 1.0, 1.0),
        Agent::new([0.0; 2], -1.0, 1.0),
        Agent::new([0.0; 2], 1.0, f32::INFINITY),
    ];
    for (other, dt) in bad.map(|agent| (agent, DT)).into_iter().chain([(good, f32::NAN)]) {
        let mut crowd: Crowd = [good, other].into_iter().collect();
        let error =
            crowd.step(&Walls::default(), dt, |_, steering| steering.seek([9.0; 2])).unwrap_err();
        assert_eq!((error.kind(), crowd.agents()[0]), (NavErrorKind::BadNumber, good));
    }
}
