//! A thief among guards that give chase. Glass stops shots but not sight, and the door can be opened.

use rumbo::{Angle, Radius, Sector, Turn, ViewCone, WallId, Walls, distance_squared};
use rumbo_nav::{Follower, Router};

use super::arrows::Arrows;
use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::figures::{self, Flashes};
use crate::shell::scene::{Cue, Input, Key, Point, Scene};

const WORLD: [Point; 2] = [[0.0, 0.0], [800.0, 540.0]];
const BRICKS: [&[Point]; 7] = [
    &[[20.0, 20.0], [780.0, 20.0], [780.0, 520.0], [20.0, 520.0], [20.0, 20.0]],
    &[[470.0, 20.0], [470.0, 110.0]],
    &[[470.0, 290.0], [470.0, 370.0]],
    &[[470.0, 450.0], [470.0, 520.0]],
    &[[170.0, 170.0], [230.0, 170.0], [230.0, 230.0], [170.0, 230.0], [170.0, 170.0]],
    &[[270.0, 320.0], [320.0, 290.0], [350.0, 340.0], [300.0, 370.0], [270.0, 320.0]],
    &[[610.0, 300.0], [660.0, 340.0], [610.0, 380.0], [610.0, 300.0]],
];
const PANE: [Point; 2] = [[470.0, 110.0], [470.0, 290.0]];
const DOOR: [Point; 2] = [[470.0, 370.0], [470.0, 450.0]];
const GLASS: u32 = 1 << 1;
const BEATS: [&[Point]; 2] = [
    &[[90.0, 90.0], [390.0, 90.0], [400.0, 250.0], [90.0, 290.0]],
    &[[730.0, 200.0], [540.0, 200.0], [540.0, 440.0], [730.0, 440.0]],
];
const START: Point = [70.0, 470.0];
const RADIUS: f32 = 13.0;
const THIEF_SPEED: f32 = 190.0;
const GUARD_SPEED: f32 = 50.0;
const CHASE_SPEED: f32 = 120.0;

struct Guard {
    beat: &'static [Point],
    /// The point of its beat that it is making for.
    stop: usize,
    position: Point,
    follower: Follower,
    gaze: Angle,
    alert: bool,
    /// Where it last saw the thief, until it has been to look.
    trail: Option<Point>,
}

impl Guard {
    fn new(beat: &'static [Point]) -> Self {
        let follower = Follower::new(RADIUS, GUARD_SPEED).turn_rate(Turn::FULL);
        let gaze = Angle::between(beat[0], beat[1]).unwrap_or_default();
        Self { beat, stop: 1, position: beat[0], follower, gaze, alert: false, trail: None }
    }

    fn view(&self) -> ViewCone {
        ViewCone::new(self.position, Sector::around(self.gaze, Turn::from_degrees(38.0)), 270.0)
    }

    fn watch(&mut self, router: &mut Router, walls: &Walls, thief: Point, dt: f32) {
        self.alert = self.view().sees_circle(walls.query().layers(!GLASS), thief, RADIUS);
        self.trail = Some(thief).filter(|_| self.alert).or(self.trail);
        self.follower.set_speed(if self.trail.is_some() { CHASE_SPEED } else { GUARD_SPEED });
        let goal = self.trail.unwrap_or(self.beat[self.stop]);
        let step = self.follower.step(router, walls, self.position, goal, dt);
        self.position = step.unwrap_or(self.position);
        // It is at the goal, or as near as it can get.
        if self.follower.ahead().len() == 0 && self.trail.take().is_none() {
            self.stop = (self.stop + 1) % self.beat.len();
        }
        let wanted = Angle::between(self.position, thief).filter(|_| self.alert);
        self.gaze = self.gaze.smooth_toward(wanted.unwrap_or(self.follower.heading()), 5.0, dt);
    }

    fn has_caught(&self, walls: &Walls, thief: Point) -> bool {
        self.alert
            && Radius::new(2.0 * RADIUS).reaches(self.position, thief)
            && walls.is_clear(self.position, thief)
    }
}

pub(super) struct Stealth {
    walls: Walls,
    door: WallId,
    guards: [Guard; 2],
    router: Router,
    flashes: Flashes,
    thief: Point,
    heading: Angle,
    arrows: Arrows,
    /// Where the pointer is, while its button is down.
    lure: Option<Point>,
    outline: Vec<Point>,
    camera: Camera,
}

impl Stealth {
    pub(super) fn new() -> Self {
        let build = || {
            let mut walls = Walls::default();
            for line in BRICKS {
                walls.add_polyline(line.iter().copied())?;
            }
            let (pane, door) = (walls.add(PANE)?, walls.add(DOOR)?);
            walls.set_layers(pane, GLASS).map(|()| (walls, door))
        };
        let (walls, door) = build().expect("the level is in range");
        Self {
            walls,
            door,
            guards: BEATS.map(Guard::new),
            router: Router::default(),
            flashes: Flashes::default(),
            thief: START,
            heading: Angle::ZERO,
            arrows: Arrows::default(),
            lure: None,
            outline: Vec::new(),
            camera: Camera::showing(WORLD),
        }
    }

    fn status(&self) -> &'static str {
        let watchers = || self.guards.iter().filter(|guard| guard.alert);
        if watchers().any(|guard| self.walls.is_clear(guard.position, self.thief)) {
            "Seen, and in the line of fire"
        } else if watchers().next().is_some() {
            "Seen, but behind cover"
        } else if self.guards.iter().any(|guard| guard.trail.is_some()) {
            "Hunted"
        } else {
            "Hidden"
        }
    }
}

impl Scene for Stealth {
    fn input(&mut self, input: Input) {
        self.arrows.input(input);
        match input {
            Input::Resize(size) => self.camera.resize(size),
            Input::Press(pointer) => self.lure = Some(self.camera.to_world(pointer)),
            Input::Move(pointer) => self.lure = self.lure.map(|_| self.camera.to_world(pointer)),
            Input::Release | Input::Blur => self.lure = None,
            Input::KeyDown(Key::Character(' ')) => {
                let shut = self.walls.is_enabled(self.door);
                self.walls.set_enabled(self.door, !shut).expect("the door exists");
            }
            _ => {}
        }
    }

    fn advance(&mut self, dt: f32) {
        let lured = self.lure.and_then(|lure| {
            Some((Angle::between(self.thief, lure)?, distance_squared(self.thief, lure).sqrt()))
        });
        let (way, gap) = self
            .arrows
            .direction()
            .map(|way| (way, f32::MAX))
            .or(lured)
            .unwrap_or((self.heading, 0.0));
        self.thief = self.walls.slide(
            self.thief,
            way.advance(self.thief, gap.min(THIEF_SPEED * dt)),
            RADIUS,
        );
        if gap > 0.5 {
            self.heading = self.heading.smooth_toward(way, 14.0, dt);
        }
        for guard in &mut self.guards {
            guard.watch(&mut self.router, &self.walls, self.thief, dt);
        }
        self.flashes.advance(dt);
        if self.guards.iter().any(|guard| guard.has_caught(&self.walls, self.thief)) {
            self.flashes.add(self.thief);
            (self.thief, self.lure, self.guards) = (START, None, BEATS.map(Guard::new));
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let camera = &self.camera;
        canvas.clear();
        for guard in &self.guards {
            guard.view().outline(self.walls.query().layers(!GLASS), &mut self.outline);
            self.outline.iter_mut().for_each(|corner| *corner = camera.to_window(*corner));
            canvas.polygon(
                &self.outline,
                if guard.alert { Ink::CORAL } else { Ink::GOLD }.faded(0.22),
            );
        }
        for (wall, ends) in self.walls.iter() {
            let ink = match self.walls.layers(wall) {
                Some(GLASS) => Ink::SKY.faded(0.6),
                _ if wall == self.door => {
                    Ink::VIOLET.faded(if self.walls.is_enabled(wall) { 1.0 } else { 0.2 })
                }
                _ => Ink::STEEL,
            };
            canvas.line(ends.map(|end| camera.to_window(end)), 3.0, ink);
        }
        for (text, place, ink) in
            [("Glass", [482.0, 112.0], Ink::SKY), ("Door", [482.0, 456.0], Ink::VIOLET)]
        {
            canvas.text(text, camera.to_window(place), 2.0, ink);
        }
        for guard in &self.guards {
            let (eye, ink) = (guard.position, if guard.alert { Ink::CORAL } else { Ink::GOLD });
            if guard.alert {
                let end = self.walls.cast(eye, self.thief).map_or(self.thief, |hit| hit.point());
                canvas.line([eye, end].map(|point| camera.to_window(point)), 2.0, Ink::CORAL);
                canvas.disc(camera.to_window(end), 4.0, Ink::WHITE);
            }
            figures::robot(canvas, camera.to_window(eye), guard.gaze, camera.length(RADIUS), ink);
        }
        figures::robot(
            canvas,
            camera.to_window(self.thief),
            self.heading,
            camera.length(RADIUS),
            Ink::MINT,
        );
        self.flashes.draw(canvas, camera);
        canvas.bars(self.status(), "Arrows or hold the mouse: sneak   Space: door");
    }

    fn script(&self) -> Vec<Cue> {
        let glide = |to: Point, seconds| Cue::Glide(self.camera.to_window(to), seconds);
        vec![
            glide(START, 0.3),
            Cue::Press,
            glide([290.0, 300.0], 1.3),
            glide([430.0, 250.0], 1.0),
            Cue::Wait(1.5),
            glide([500.0, 410.0], 1.2),
            Cue::Wait(0.6),
            Cue::Tap(Key::Character(' ')),
            glide([585.0, 410.0], 0.8),
            Cue::Wait(0.8),
            glide([700.0, 340.0], 1.2),
            Cue::Wait(1.5),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thief_is_seen_through_glass_and_passes_only_an_open_door() {
        let mut scene = Stealth::new();
        scene.guards[1].position = [600.0, 200.0];
        scene.thief = [440.0, 200.0];
        scene.advance(0.01);
        assert_eq!(scene.status(), "Seen, but behind cover");

        scene.guards = BEATS.map(Guard::new);
        scene.thief = [400.0, 410.0];
        scene.input(Input::KeyDown(Key::Right));
        (0..10).for_each(|_| scene.advance(0.1));
        assert_eq!(scene.thief, [470.0 - RADIUS, 410.0]);
        scene.input(Input::KeyDown(Key::Character(' ')));
        scene.advance(0.2);
        assert!(scene.thief[0] > 490.0);
    }

    #[test]
    fn a_guard_that_sees_the_thief_through_glass_comes_round_by_the_door() {
        let mut scene = Stealth::new();
        scene.walls.set_enabled(scene.door, false).unwrap();
        scene.guards[0] = Guard::new(&[[60.0, 60.0], [50.0, 60.0]]);
        (scene.guards[1].position, scene.thief) = ([600.0, 200.0], [440.0, 200.0]);
        let mut lowest = 0.0;
        let is_caught = (0..400).any(|_| {
            lowest = scene.guards[1].position[1].max(lowest);
            scene.advance(1.0 / 60.0);
            scene.thief == START
        });
        assert!(is_caught && lowest >= DOOR[0][1] + RADIUS - 0.1, "{lowest}");
    }
}
