//! A small platformer: slopes, a lift, one-way ledges, and blocks that break from below.

mod hero;
mod level;

use rumbo::{Angle, Radius};

use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::exhibit::{Button, Controls, Demo, Exhibit, Reading};
use crate::shell::figures;
use crate::shell::scene::{Cue, Key, Point};
use hero::{Hero, RADIUS, RUN_SPEED, Wish};
use level::{GROUND, Level, TILE};

pub(super) const EXHIBIT: Exhibit = Exhibit {
    name: "platformer",
    title: "Platformer",
    about: "Slopes, ledges, a lift and blocks to break",
    shows: "One mover runs up slopes, rides the lift, and jumps up through the blue ledges. Gather \
        the five stars. Blocks break from below, and a longer press jumps higher.",
    recipe: include_str!("../recipes/platformer.rs"),
    hint: "Arrows or hold the mouse: run   Up: jump   Down: drop   R: reset",
    buttons: &[
        Button::LEFT,
        Button::RIGHT,
        Button::new("Drop", &[Key::Down]),
        Button::new("Jump", JUMP),
    ],
    world: [[0.0, 0.0], [800.0, 540.0]],
    demo: || Box::new(Platformer::new()),
};

const JUMP: &[Key] = &[Key::Up, Key::Character(' ')];
const START: Point = [90.0, 460.0];
const STARS: [Point; 5] =
    [[290.0, 330.0], [490.0, 310.0], [685.0, 260.0], [420.0, 145.0], [90.0, 310.0]];
const TICK: f32 = 1.0 / 120.0;
/// The hero jumps for a pointer this far above it, and drops for one this far below.
const LURE_MARGIN: f32 = 45.0;
const RUBBLE_SECONDS: f32 = 0.4;

struct Platformer {
    level: Level,
    hero: Hero,
    stars: Vec<Point>,
    /// Each broken block's corner, and the seconds since it broke.
    rubble: Vec<(Point, f32)>,
    /// Which way the hero looks, from -1 to 1.
    gaze: f32,
    unspent: f32,
}

impl Platformer {
    fn new() -> Self {
        Self {
            level: Level::new(),
            hero: Hero::new(START),
            stars: STARS.into(),
            rubble: Vec::new(),
            gaze: 1.0,
            unspent: 0.0,
        }
    }

    fn wish(&self, Controls { keys, lure }: &Controls) -> Wish {
        let ([x, y], jump) = (self.hero.position(), JUMP.iter().any(|&key| keys.contains(key)));
        if let Some([lure_x, lure_y]) = *lure {
            let run = ((lure_x - x) * 8.0 / RUN_SPEED).clamp(-1.0, 1.0);
            return Wish { run, jump: jump || lure_y < y, drop: lure_y > y + LURE_MARGIN };
        }
        let [across, _] = keys.direction().map_or([0.0; 2], Angle::to_vector);
        Wish { run: across.round(), jump, drop: false }
    }

    fn tick(&mut self, controls: &Controls) {
        let wish = self.wish(controls);
        if controls.lure.is_some_and(|[_, y]| y < self.hero.position()[1] - LURE_MARGIN) {
            self.hero.press_jump();
        }
        self.level.advance(self.hero.step.floor(), TICK);
        self.hero.advance(&self.level.walls, wish, TICK);

        let overhead = self.hero.step.contacts().iter().filter(|it| it.normal()[1] > 0.7);
        let broken = overhead.filter_map(|contact| self.level.break_block(contact)).take(1);
        self.rubble.extend(broken.map(|corner| (corner, 0.0)));
        self.rubble.retain_mut(|(_, age)| {
            *age += TICK;
            *age < RUBBLE_SECONDS
        });
        self.stars.retain(|&star| !Radius::new(2.0 * RADIUS).reaches(star, self.hero.position()));
        self.gaze += (wish.run - self.gaze) * 12.0 * TICK;
        if self.hero.step.is_crushed() {
            self.hero = Hero::new(START);
        }
    }
}

impl Demo for Platformer {
    fn press(&mut self, key: Key) {
        if JUMP.contains(&key) {
            self.hero.press_jump();
        } else if key == Key::Down {
            self.hero.press_drop();
        }
    }

    fn focus(&self) -> Option<(Point, f64)> {
        Some((self.hero.position(), 0.75))
    }

    fn advance(&mut self, dt: f32, controls: &Controls) {
        // Fixed ticks keep a jump the same height at any frame rate.
        self.unspent = (self.unspent + dt).min(0.25);
        while self.unspent >= TICK {
            self.unspent -= TICK;
            self.tick(controls);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, camera: &Camera) {
        let (walls, place) = (&self.level.walls, |point| camera.to_window(point));
        let square = |canvas: &mut Canvas, corner, side, ink| {
            canvas.block(place(corner), [camera.length(side); 2], ink);
        };
        canvas.clear();
        canvas.polygon(&GROUND.map(place), Ink::STEEL.faded(0.25));
        canvas.polygon(&self.level.lift().map(place), Ink::VIOLET);
        for [x, y] in self.level.blocks() {
            square(canvas, [x + 1.5, y + 1.5], TILE - 3.0, Ink::CORAL.faded(0.6));
        }
        for (wall, ends) in walls.iter() {
            let ink = if walls.is_one_way(wall) { Ink::SKY } else { Ink::STEEL };
            canvas.line(ends.map(place), 2.0, ink);
        }
        for &([x, y], age) in &self.rubble {
            let ink = Ink::CORAL.faded(1.0 - age / RUBBLE_SECONDS);
            for [right, down] in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
                let (spread, drop) = (5.0 + 70.0 * age, 600.0 * age * (age - 0.25));
                square(
                    canvas,
                    [x + 7.0 + right * spread, y + 7.0 + down * spread + drop],
                    6.0,
                    ink,
                );
            }
        }
        for &star in &self.stars {
            figures::star(canvas, place(star), camera.length(9.0), Ink::GOLD);
            figures::signpost(canvas, camera, place(star), Ink::GOLD.faded(0.6));
        }
        let [x, y] = self.hero.position();
        canvas.disc(place([x, y]), camera.length(RADIUS), Ink::MINT);
        for eye in [-3.0, 3.0] {
            canvas.disc(
                place([x + eye + 3.0 * self.gaze, y - 2.0]),
                camera.length(1.6),
                Ink::SPACE,
            );
        }
        if self.stars.is_empty() {
            canvas.banner("Every star!", Ink::GOLD);
        }
    }

    fn readings(&self) -> Vec<Reading> {
        let taken = STARS.len() - self.stars.len();
        vec![Reading::new("Stars", format_args!("{taken} of {}", STARS.len()))]
    }

    fn news(&self) -> &'static str {
        if self.stars.is_empty() { "You have every star!" } else { "" }
    }

    fn script(&self, camera: &Camera) -> Vec<Cue> {
        let glide = |to: Point, seconds| Cue::Glide(camera.to_window(to), seconds);
        vec![
            glide([120.0, 460.0], 0.3),
            Cue::Press,
            glide([290.0, 425.0], 0.9),
            Cue::Wait(0.3),
            glide([290.0, 320.0], 0.2),
            Cue::Wait(0.8),
            glide([290.0, 440.0], 0.2),
            Cue::Wait(0.6),
            glide([490.0, 465.0], 1.0),
            Cue::Wait(0.3),
            glide([490.0, 300.0], 0.2),
            Cue::Wait(1.4),
            glide([490.0, 470.0], 0.3),
            Cue::Wait(0.6),
            glide([685.0, 470.0], 1.0),
            Cue::Wait(0.6),
            glide([685.0, 150.0], 2.4),
            glide([90.0, 185.0], 2.9),
            Cue::Wait(0.3),
            glide([90.0, 470.0], 0.5),
            Cue::Wait(1.6),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::scene::Input;

    fn hold(scene: &mut Platformer, key: Option<Key>, seconds: f32) {
        let mut controls = Controls::default();
        if let Some(key) = key {
            controls.keys.input(Input::KeyDown(key));
            scene.press(key);
        }
        (0..(seconds * 60.0) as usize).for_each(|_| scene.advance(1.0 / 60.0, &controls));
    }

    fn play(scene: &mut Platformer, seconds: f32) {
        hold(scene, None, seconds);
    }

    #[test]
    fn a_held_jump_reaches_a_ledge_and_a_tap_does_not() {
        let mut scene = Platformer::new();
        for (held, height) in [(0.05, 471.0), (0.5, 401.0)] {
            play(&mut scene, 0.3);
            hold(&mut scene, Some(Key::Up), held);
            play(&mut scene, 1.0);
            assert_eq!(scene.hero.position(), [START[0], height]);
        }
        hold(&mut scene, Some(Key::Down), 1.0);
        assert_eq!(scene.hero.position(), [START[0], 471.0]);
    }

    #[test]
    fn the_lift_crushes_a_hero_who_waits_in_its_pit() {
        let mut scene = Platformer::new();
        scene.hero = Hero::new([685.0, 470.0]);
        play(&mut scene, 1.0);
        assert!(scene.hero.position()[1] < 400.0);
        scene.hero = Hero::new([685.0, 470.0]);
        play(&mut scene, 6.0);
        assert_eq!(scene.hero.position(), [START[0], 471.0]);
    }
}
