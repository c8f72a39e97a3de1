//! Soaks: a restless player in random rooms, still and moving, near the origin and far from it.

use fastrand::Rng;
use rumbo::{Angle, Contact, Mover, SolidId, TileGrid, Walls};

use crate::movers_walk_and_ride::Hero;
use crate::support::*;

const PLACES: [Point; 4] = [[0.0, 0.0], [-200.0, -100.0], [3000.0, 9000.0], [-1e5, 1e5]];
const SOLID: u32 = Walls::DEFAULT_LAYERS;
const LEDGE: u32 = 2;

/// Slopes, a lift, one-way ledges and breakable blocks, in an outline of bare walls.
struct Level {
    walls: Walls,
    origin: Point,
    outline: Vec<Point>,
    blocks: SolidId,
    lift: SolidId,
}

impl Level {
    fn new(rng: &mut Rng, origin: Point) -> Self {
        let ground = (0..=16).rev().map(|index| [index as f32 * 25.0, 260.0 + signed(rng, 22.0)]);
        let outline: Vec<_> = [[0.0, 0.0], [400.0, 0.0]]
            .into_iter()
            .chain(ground)
            .map(|it| plus(origin, it))
            .collect();
        let mut walls = Walls::polygon(outline.clone()).unwrap();
        let grid =
            TileGrid::new(plus(origin, [16.0, 112.0]), [16.0; 2], [14, 7], |_, _| rng.u8(..4) == 0);
        let blocks = walls.add_tiles(grid.unwrap()).unwrap();
        let lift = walls.add_solid(rectangle([0.0, 0.0], [48.0, 8.0])).unwrap();
        for _ in 0..6 {
            let start = near(rng, plus(origin, [170.0, 160.0]), 100.0);
            let ledge = walls.add([start, plus(start, [60.0, signed(rng, 20.0)])]).unwrap();
            walls.set_one_way(ledge, true).unwrap();
            walls.set_layers(ledge, LEDGE).unwrap();
        }
        Self { walls, origin, outline, blocks, lift }
    }
}

fn play(seed: u64, frames: usize) {
    let rng = &mut Rng::with_seed(seed);
    let mut level = Level::new(rng, PLACES[seed as usize % 4]);
    let (is_moving, walls) = (seed % 8 < 4, &mut level.walls);
    let (mut hero, mut speed, mut hung) = (Hero::at(plus(level.origin, [200.0, 20.0])), 0.0, 0);
    for frame in 0..frames {
        let phase = deg(if is_moving { frame as f32 } else { 0.0 });
        let place = plus(level.origin, [300.0, 130.0 + 70.0 * phase.sin_cos().0]);
        walls.place_solid(level.lift, phase.advance(place, 15.0), Angle::ZERO).unwrap();
        if rng.u8(..25) == 0 {
            speed = [0.0, 40.0, 140.0, 900.0][rng.usize(..4)] * signed(rng, 1.0).signum();
        }
        let step = hero.run(walls, speed);
        let (at, case) = (hero.mover.position(), format_args!("seed {seed}, frame {frame}"));
        let room = walls.query().layers(SOLID).signed_distance(at).unwrap();
        assert!(encloses(&level.outline, at), "outside: {case}");
        if step.is_crushed() {
            // Only the lift can do that, against a ledge or a hill. The hero starts again.
            let is_lift = |it: &Contact| walls.solid_of(it.wall()) == Some(level.lift);
            assert!(is_moving && step.contacts().iter().any(is_lift), "crushed: {case}");
            hero = Hero::at(plus(level.origin, [200.0, 20.0]));
            continue;
        }
        assert!(room >= 8.0 - 5.5 * ulp(at, 8.0), "sunk to {room}: {case}");

        // Stuck is standing still with no cause: hanging off the floor, or halted with the way open.
        let is_still = step.velocity() == [0.0; 2];
        hung = if is_still && step.floor().is_none() { hung + 1 } else { 0 };
        let is_barred = step.contacts().iter().any(|it| it.normal()[0] * speed < -0.1);
        assert!(hung < 3 && (!is_still || speed == 0.0 || is_barred), "stuck: {case}");

        match (step.floor(), rng.u8(..30)) {
            (Some(_), 0 | 1) => hero.fall = -150.0 - rng.f32() * 500.0,
            (Some(_), 2) => hero.mover.drop_through(),
            _ => {}
        }
        for contact in step.contacts().iter().filter(|_| rng.u8(..40) == 0) {
            if let Some((_, tile)) = walls.tile_behind(contact.wall(), contact.point()) {
                walls.set_tile(level.blocks, tile, false).unwrap();
            }
        }
    }
}

/// Seen from above, in a jagged room that drifts by less than the radius each frame.
fn wander(seed: u64, frames: usize) {
    let rng = &mut Rng::with_seed(seed);
    let (origin, radius) = (PLACES[seed as usize % 4], [0.5, 3.0, 8.0][seed as usize % 3]);
    let shape = room(rng, [0.0; 2], 12.0 * radius);
    let mut walls = Walls::polygon(shape.clone()).unwrap();
    let (mut centre, mut drift, mut motion) = (origin, [0.0; 2], [0.0; 2]);
    let (mut slider, mut mover) = (origin, Mover::new(origin, radius));
    for frame in 0..frames {
        if rng.u8(..40) == 0 {
            drift = point(rng, if seed % 8 < 4 { radius / 2.0 } else { 0.0 });
            let pace = [0.0, 0.1, 1.0, 50.0][rng.usize(..4)];
            motion = point(rng, pace * radius);
        }
        centre = plus(centre, drift);
        let corners = shift_room(&mut walls, &shape, centre);
        slider = walls.slide(slider, plus(slider, motion), radius);
        let step = mover.step(&walls, motion, 1.0);
        assert!(!step.is_crushed(), "seed {seed}, frame {frame}");
        for (name, at) in [("slide", slider), ("mover", mover.position())] {
            let sunk = (radius - clearance(&walls, at)) / ulp(at, radius);
            assert!(
                encloses(&corners, at) && sunk <= 5.5,
                "{name}, seed {seed}, frame {frame}: {sunk}"
            );
        }
    }
}

#[test]
fn a_platformer_never_leaves_its_hero_stuck_sunk_or_outside() {
    // The last few take the hero round the end of a ledge that it is part way through.
    (0..40).chain([90, 108, 116, 144]).for_each(|seed| play(seed, 3000));
}

#[test]
fn nor_does_a_room_seen_from_above() {
    (0..48).for_each(|seed| wander(seed, 800));
}

#[test]
#[ignore = "takes a minute"]
fn nor_do_a_thousand_more() {
    for seed in 48..1000 {
        play(seed, 3000);
        wander(seed, 800);
    }
}
