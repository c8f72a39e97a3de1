//! A steady stream of plain shots: fired, moved, culled and tested against the player.

use std::f32::consts::TAU;
use std::hint::black_box;

use rumbo::Angle;
use rumbo_stage::{Patterns, Shots};

use crate::table;
use crate::timing::{is_quick, race};

const SIDE: f32 = 900.0;
const MARGIN: f32 = SIDE / 18.0;
const GUN: [f32; 2] = [SIDE / 2.0; 2];
const PLAYER: [f32; 2] = [SIDE / 2.0, SIDE * 0.9];
const HULL: f32 = 3.0;
/// In units a tick. A shot lives for about `LIFE` ticks.
const SPEED: f32 = 2.0;
const LIFE: usize = 282;

pub fn run() {
    table::heading(
        "Plain shots fired, moved, culled and tested, ns a shot",
        &["Shots", "rumbo", "Textbook loop", "Ratio"],
    );
    for count in if is_quick() { &[1000usize][..] } else { &[1000, 10_000, 100_000] } {
        table::row(&count.to_string(), &against_textbook(count.div_ceil(LIFE)));
    }
}

/// A ring of `ring` is fired on each tick, turned a little from the last.
fn against_textbook(ring: usize) -> [f64; 2] {
    let text = format!(
        "rumbo = 2\nsize = [{SIDE}, {SIDE}]\nmax_shots = 110000\n[pattern.p]\nrepeat = true\n\
        steps = [{{ shot = 'a', ring = {ring}, heading = 'lap * 7', speed = {} }}, {{ wait = '1 / 60' }}]",
        SPEED * 60.0
    );
    let mut shots = Shots::new(&Patterns::parse(&text).unwrap(), 0);
    shots.fire("p", GUN, Angle::ZERO);
    let mut textbook = Textbook { bullets: Vec::new(), ring, ticks: 0 };
    for _ in 0..400 {
        shots.tick();
        textbook.tick();
    }
    let count = shots.len();
    assert!(
        count.abs_diff(textbook.bullets.len()) < count / 50,
        "{count} {}",
        textbook.bullets.len()
    );
    let mut ours = || {
        shots.tick();
        black_box(shots.hit(PLAYER, PLAYER, HULL).is_some());
    };
    race(count, [&mut ours, &mut || _ = black_box(textbook.tick())])
}

/// What a game keeps in order to draw and test a shot.
struct Bullet {
    position: [f32; 2],
    velocity: [f32; 2],
    radius: f32,
    _heading: f32,
    _kind: u16,
}

struct Textbook {
    bullets: Vec<Bullet>,
    ring: usize,
    ticks: usize,
}

impl Textbook {
    /// It tests only where each shot ends up, so a fast one can tunnel.
    fn tick(&mut self) -> bool {
        let mut is_hit = false;
        self.bullets.retain_mut(|Bullet { position: [x, y], velocity, radius, .. }| {
            (*x, *y) = (*x + velocity[0], *y + velocity[1]);
            let ([dx, dy], reach) = ([*x - PLAYER[0], *y - PLAYER[1]], *radius + HULL);
            is_hit |= dx * dx + dy * dy <= reach * reach;
            [*x, *y].iter().all(|part| (-MARGIN..=SIDE + MARGIN).contains(part))
        });
        for index in 0..self.ring {
            let heading =
                ((self.ticks * 7 % 360) as f32 / 360.0 + index as f32 / self.ring as f32) * TAU;
            let velocity = [heading.cos() * SPEED, heading.sin() * SPEED];
            self.bullets.push(Bullet {
                position: GUN,
                velocity,
                radius: 2.0,
                _heading: heading,
                _kind: 0,
            });
        }
        self.ticks += 1;
        is_hit
    }
}
