//! A small platformer: slopes, a lift, one-way ledges, and blocks that break from below.

mod hero;
mod level;

use rumbo::{Angle, Radius};

use super::arrows::Arrows;
use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::figures;
use crate::shell::scene::{Cue, Input, Key, Point, Scene};
use hero::{Hero, RADIUS, RUN_SPEED, Wish};
use level::{GROUND, Level, TILE};

const WORLD: [Point; 2] = [[0.0, 0.0], [800.0, 540.0]];
const START: Point = [90.0, 460.0];
const STARS: [Point; 5] =
    [[290.0, 330.0], [490.0, 310.0], [685.0, 260.0], [420.0, 145.0], [90.0, 310.0]];
const TICK: f32 = 1.0 / 120.0;
/// The hero jumps for a pointer this far above it, and drops for one this far below.
const LURE_MARGIN: f32 = 45.0;
const RUBBLE_SECONDS: f32 = 0.4;

pub(super) struct Platformer {
    level: Level,
    hero: Hero,
    stars: Vec<Point>,
    /// Each broken block's corner, and the seconds since it broke.
    rubble: Vec<(Point, f32)>,
    /// Which way the hero looks, from -1 to 1.
    gaze: f32,
    arrows: Arrows,
    is_jump_held: bool,
    /// Where the pointer is, while its button is down.
    lure: Option<Point>,
    unspent: f32,
    camera: Camera,
}

impl Platformer {
    pub(super) fn new() -> Self {
        Self {
            level: Level::new(),
            hero: Hero::new(START),
            stars: STARS.into(),
            rubble: Vec::new(),
            gaze: 1.0,
            arrows: Arrows::default(),
            is_jump_held: false,
            lure: None,
            unspent: 0.0,
            camera: Camera::showing(WORLD),
        }
    }

    fn wish(&self) -> Wish {
        let [x, y] = self.hero.position();
        if let Some([lure_x, lure_y]) = self.lure {
            let run = ((lure_x - x) * 8.0 / RUN_SPEED).clamp(-1.0, 1.0);
            return Wish { run, jump: lure_y < y, drop: lure_y > y + LURE_MARGIN };
        }
        let [across, _] = self.arrows.direction().map_or([0.0; 2], Angle::to_vector);
        Wish { run: across.round(), jump: self.is_jump_held, drop: false }
    }

    fn tick(&mut self) {
        let wish = self.wish();
        if self.lure.is_some_and(|[_, y]| y < self.hero.position()[1] - LURE_MARGIN) {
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

    fn status(&self) -> String {
        match STARS.len() - self.stars.len() {
            taken if self.stars.is_empty() => format!("All {taken} stars! R: again"),
            taken => format!("Stars: {taken} of {}", STARS.len()),
        }
    }

    fn draw_square(&self, canvas: &mut Canvas, corner: Point, side: f32, ink: Ink) {
        canvas.block(self.camera.to_window(corner), [self.camera.length(side); 2], ink);
    }
}

impl Scene for Platformer {
    fn input(&mut self, input: Input) {
        self.arrows.input(input);
        match input {
            Input::Resize(size) => self.camera.resize(size),
            Input::Press(pointer) => self.lure = Some(self.camera.to_world(pointer)),
            Input::Move(pointer) => self.lure = self.lure.map(|_| self.camera.to_world(pointer)),
            Input::Release | Input::Blur => self.lure = None,
            Input::KeyDown(Key::Up | Key::Character(' ')) if !self.is_jump_held => {
                self.is_jump_held = true;
                self.hero.press_jump();
            }
            Input::KeyUp(Key::Up | Key::Character(' ')) => self.is_jump_held = false,
            Input::KeyDown(Key::Down) => self.hero.press_drop(),
            Input::KeyDown(Key::Character('r')) => {
                *self = Self { camera: self.camera, ..Self::new() }
            }
            _ => {}
        }
    }

    fn advance(&mut self, dt: f32) {
        // Fixed ticks keep a jump the same height at any frame rate.
        self.unspent = (self.unspent + dt).min(0.25);
        while self.unspent >= TICK {
            self.unspent -= TICK;
            self.tick();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (camera, walls) = (self.camera, &self.level.walls);
        let place = |point| camera.to_window(point);
        canvas.clear();
        canvas.polygon(&GROUND.map(place), Ink::STEEL.faded(0.25));
        canvas.polygon(&self.level.lift().map(place), Ink::VIOLET);
        for [x, y] in self.level.blocks() {
            self.draw_square(canvas, [x + 1.5, y + 1.5], TILE - 3.0, Ink::CORAL.faded(0.6));
        }
        for (wall, ends) in walls.iter() {
            let ink = if walls.is_one_way(wall) { Ink::SKY } else { Ink::STEEL };
            canvas.line(ends.map(place), 2.0, ink);
        }
        for &([x, y], age) in &self.rubble {
            let ink = Ink::CORAL.faded(1.0 - age / RUBBLE_SECONDS);
            for [right, down] in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
                let (spread, drop) = (5.0 + 70.0 * age, 600.0 * age * (age - 0.25));
                self.draw_square(
                    canvas,
                    [x + 7.0 + right * spread, y + 7.0 + down * spread + drop],
                    6.0,
                    ink,
                );
            }
        }
        for &star in &self.stars {
            figures::star(canvas, place(star), camera.length(9.0), Ink::GOLD);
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
        canvas.bars(&self.status(), "Arrows or hold the mouse: run   Up: jump   Down: drop");
    }

    fn script(&self) -> Vec<Cue> {
        let glide = |to: Point, seconds| Cue::Glide(self.camera.to_window(to), seconds);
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

    fn play(scene: &mut Platformer, seconds: f32) {
        (0..(seconds * 60.0) as usize).for_each(|_| scene.advance(1.0 / 60.0));
    }

    #[test]
    fn a_held_jump_reaches_a_ledge_and_a_tap_does_not() {
        let mut scene = Platformer::new();
        for (held, height) in [(0.05, 471.0), (0.5, 401.0)] {
            play(&mut scene, 0.3);
            scene.input(Input::KeyDown(Key::Up));
            play(&mut scene, held);
            scene.input(Input::KeyUp(Key::Up));
            play(&mut scene, 1.0);
            assert_eq!(scene.hero.position(), [START[0], height]);
        }
        scene.input(Input::KeyDown(Key::Down));
        play(&mut scene, 1.0);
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
