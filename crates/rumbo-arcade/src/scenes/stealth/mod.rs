//! A thief takes a star from guards that give chase. Glass stops shots but not sight, and the door
//! can be opened.

mod guard;

use rumbo::{Angle, Radius, Turn, WallId, Walls, distance_squared, segment};
use rumbo_nav::Router;

use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::exhibit::{Button, Controls, Demo, Exhibit, Reading};
use crate::shell::figures;
use crate::shell::scene::{Cue, Key, Point};
use guard::{GLASS, Guard, RADIUS};

pub(super) const EXHIBIT: Exhibit = Exhibit {
    name: "stealth",
    title: "Stealth",
    about: "Take a star from guards with view cones",
    shows: "Guards see just what their cones show, through glass but not brick, and chase by the \
        shortest route. Open the door, take the star and bring it to the exit. Hold the picture to \
        move there.",
    recipe: include_str!("../recipes/stealth.rs"),
    hint: "Arrows or hold the mouse: sneak   Space: door   R: reset",
    buttons: &[
        Button::LEFT,
        Button::UP,
        Button::DOWN,
        Button::RIGHT,
        Button::new("Door", &[Key::Character(' ')]),
    ],
    world: [[0.0, 0.0], [800.0, 540.0]],
    demo: || Box::new(Stealth::new()),
};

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
const BEATS: [&[Point]; 2] = [
    &[[90.0, 90.0], [390.0, 90.0], [400.0, 250.0], [90.0, 290.0]],
    &[[730.0, 200.0], [540.0, 200.0], [540.0, 440.0], [730.0, 440.0]],
];
/// The way in is also the way out.
const EXIT: Point = [70.0, 470.0];
const STAR: Point = [740.0, 60.0];
const THIEF_SPEED: f32 = 190.0;
/// How long all stands still once the thief is caught.
const ARREST_SECONDS: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Heist {
    Seeking,
    Fleeing,
    Escaped,
    /// That many seconds ago.
    Caught(f32),
}

struct Stealth {
    walls: Walls,
    door: WallId,
    guards: [Guard; 2],
    router: Router,
    thief: Point,
    heading: Angle,
    heist: Heist,
    outline: Vec<Point>,
}

impl Stealth {
    fn new() -> Self {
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
            thief: EXIT,
            heading: Angle::ZERO,
            heist: Heist::Seeking,
            outline: Vec::new(),
        }
    }

    fn flip_door(&mut self) {
        let is_shut = self.walls.is_enabled(self.door);
        self.walls.set_enabled(self.door, !is_shut).expect("the door exists");
    }

    fn sneak(&mut self, controls: &Controls, dt: f32) {
        let steered = controls.keys.direction().map(|way| (way, f32::MAX));
        let lured = controls.lure.and_then(|lure| {
            Some((Angle::between(self.thief, lure)?, distance_squared(self.thief, lure).sqrt()))
        });
        let (way, gap) = steered.or(lured).unwrap_or((self.heading, 0.0));
        let wanted = way.advance(self.thief, gap.min(THIEF_SPEED * dt));
        self.thief = self.walls.slide(self.thief, wanted, RADIUS);
        if gap > 0.5 {
            self.heading = self.heading.smooth_toward(way, 14.0, dt);
        }
    }

    fn play(&mut self, controls: &Controls, dt: f32) {
        self.sneak(controls, dt);
        for guard in &mut self.guards {
            guard.watch(&mut self.router, &self.walls, self.thief, dt);
        }
        let is_at = |place| Radius::new(2.0 * RADIUS).reaches(self.thief, place);
        let is_caught = self.guards.iter().any(|guard| guard.has_caught(&self.walls, self.thief));
        self.heist = match self.heist {
            _ if is_caught => Heist::Caught(0.0),
            Heist::Seeking if is_at(STAR) => Heist::Fleeing,
            Heist::Fleeing if is_at(EXIT) => Heist::Escaped,
            unchanged => unchanged,
        };
    }
}

impl Demo for Stealth {
    fn press(&mut self, key: Key) {
        if key == Key::Character(' ') {
            self.flip_door();
        }
    }

    fn tap(&mut self, point: Point, slop: f32) -> bool {
        let on_door = segment::closest_point(point, DOOR[0], DOOR[1]);
        let is_door = Radius::new(slop).reaches(point, on_door);
        if is_door {
            self.flip_door();
        }
        is_door
    }

    fn advance(&mut self, dt: f32, controls: &Controls) {
        match &mut self.heist {
            Heist::Seeking | Heist::Fleeing => self.play(controls, dt),
            Heist::Caught(seconds) if *seconds < ARREST_SECONDS => *seconds += dt,
            Heist::Caught(_) => *self = Self::new(),
            Heist::Escaped => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, camera: &Camera) {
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
        canvas.circle(
            camera.to_window(EXIT),
            camera.length(2.0 * RADIUS),
            2.0,
            Ink::MINT.faded(0.6),
        );
        for (text, place, ink) in [
            ("Glass", [482.0, 112.0], Ink::SKY),
            ("Door", [482.0, 456.0], Ink::VIOLET),
            ("Exit", [108.0, 474.0], Ink::MINT),
        ] {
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
        let (star, size) = match self.heist {
            Heist::Seeking => (STAR, 17.0),
            Heist::Caught(_) => return canvas.banner("Caught!", Ink::CORAL),
            _ => ((self.heading + Turn::HALF).advance(self.thief, 1.5 * RADIUS), 12.0),
        };
        figures::star(canvas, camera.to_window(star), camera.length(size), Ink::WHITE);
        if self.heist == Heist::Escaped {
            canvas.banner("You got away!", Ink::MINT);
        }
    }

    fn readings(&self) -> Vec<Reading> {
        let goal = match self.heist {
            Heist::Seeking | Heist::Caught(_) => "the star",
            Heist::Fleeing => "the exit",
            Heist::Escaped => "done",
        };
        let door = if self.walls.is_enabled(self.door) { "shut" } else { "open" };
        vec![Reading::new("Goal", goal), Reading::new("Door", door)]
    }

    fn news(&self) -> &'static str {
        let watchers = || self.guards.iter().filter(|guard| guard.alert);
        match self.heist {
            Heist::Caught(_) => "Caught!",
            Heist::Escaped => "You got away with the star!",
            _ if watchers().any(|guard| self.walls.is_clear(guard.position, self.thief)) => {
                "Seen, and in the line of fire"
            }
            _ if watchers().next().is_some() => "Seen, but behind cover",
            _ if self.guards.iter().any(|guard| guard.trail.is_some()) => "Hunted",
            _ => "Hidden",
        }
    }

    fn script(&self, camera: &Camera) -> Vec<Cue> {
        let glide = |to: Point, seconds| Cue::Glide(camera.to_window(to), seconds);
        vec![
            glide(EXIT, 0.3),
            Cue::Press,
            glide([440.0, 410.0], 2.1),
            Cue::Tap(Key::Character(' ')),
            glide([720.0, 420.0], 1.5),
            glide(STAR, 2.0),
            Cue::Wait(1.2),
            glide([510.0, 230.0], 1.6),
            glide([505.0, 410.0], 1.1),
            glide([230.0, 410.0], 1.5),
            glide([160.0, 340.0], 0.7),
            glide(EXIT, 0.9),
            Cue::Wait(1.5),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::scene::Input;

    #[test]
    fn the_thief_is_seen_through_glass_and_passes_only_an_open_door() {
        let (mut scene, mut controls) = (Stealth::new(), Controls::default());
        scene.guards[1].position = [600.0, 200.0];
        scene.thief = [440.0, 200.0];
        scene.advance(0.01, &controls);
        assert_eq!(scene.news(), "Seen, but behind cover");

        scene.guards = BEATS.map(Guard::new);
        scene.thief = [400.0, 410.0];
        controls.keys.input(Input::KeyDown(Key::Right));
        (0..10).for_each(|_| scene.advance(0.1, &controls));
        assert_eq!(scene.thief, [470.0 - RADIUS, 410.0]);
        assert!(!scene.tap([450.0, 410.0], 12.0) && scene.tap([460.0, 410.0], 12.0));
        scene.advance(0.2, &controls);
        assert!(scene.thief[0] > 490.0);
    }

    #[test]
    fn a_guard_that_sees_the_thief_through_glass_comes_round_by_the_door() {
        let (mut scene, controls) = (Stealth::new(), Controls::default());
        scene.flip_door();
        scene.guards[0] = Guard::new(&[[60.0, 60.0], [50.0, 60.0]]);
        (scene.guards[1].position, scene.thief) = ([600.0, 200.0], [440.0, 200.0]);
        scene.heist = Heist::Fleeing;
        let mut lowest = 0.0;
        let is_caught = (0..400).any(|_| {
            lowest = scene.guards[1].position[1].max(lowest);
            scene.advance(1.0 / 60.0, &controls);
            scene.news() == "Caught!"
        });
        assert!(is_caught && lowest >= DOOR[0][1] + RADIUS - 0.1, "{lowest}");
        (0..15).for_each(|_| scene.advance(0.1, &controls));
        assert_eq!((scene.thief, scene.heist), (EXIT, Heist::Seeking));
    }
}
