//! A player in a keep, with doors, crates, towers, guards of two sizes and a horde.

mod defence;
mod keep;
mod look;
mod siege;

use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::exhibit::{Button, Controls, Demo, Exhibit, Reading};
use crate::shell::scene::{Cue, Key, Point};
use siege::{Order, Siege, TICK, WORLD};

pub(super) const EXHIBIT: Exhibit = Exhibit {
    name: "horde",
    title: "Horde",
    about: "Gather stars as guards and thousands close in",
    shows: "3,000 rats follow one flow field through a Tiled map, and guards plan routes for their \
        own size. Gather the white stars. Press the floor to go there, a door to swing it, or a \
        crate to break it.",
    recipe: include_str!("../recipes/horde.rs"),
    hint: "Arrows, Space: doors, X: smash. Or click floor, door or crate",
    buttons: &[
        Button::LEFT,
        Button::UP,
        Button::DOWN,
        Button::RIGHT,
        Button::new("Doors", &[Key::Character(' ')]),
        Button::new("Smash", &[Key::Character('x')]),
    ],
    world: WORLD,
    demo: || Box::new(Horde::new()),
};

/// A slow machine plays slowly, rather than falling ever further behind.
const MOST_TICKS_A_FRAME: f32 = 3.0;
/// How long all stands still once the player has fallen.
const DEFEAT_SECONDS: f32 = 1.5;

struct Horde {
    siege: Siege,
    /// Where the player was sent.
    errand: Option<Point>,
    /// Seconds that are still to be played, or that have passed since a defeat.
    owed: f32,
    best: usize,
}

impl Horde {
    fn new() -> Self {
        Self { siege: Siege::new(), errand: None, owed: 0.0, best: 0 }
    }

    fn is_lost(&self) -> bool {
        self.siege.health <= 0.0
    }
}

impl Demo for Horde {
    fn press(&mut self, key: Key) {
        match key {
            Key::Character('x') => self.siege.smash_ahead(),
            Key::Character(' ') => {
                let keep = &mut self.siege.keep;
                keep.doors.clone().into_iter().for_each(|door| keep.flip(door));
            }
            _ => {}
        }
    }

    fn tap(&mut self, point: Point, slop: f32) -> bool {
        if let Some(door) = self.siege.keep.door_near(point, slop) {
            self.siege.keep.flip(door);
        } else if self.siege.keep.smash(point, slop / 2.0) {
            self.siege.flashes.add(point);
        } else {
            self.errand = Some(point);
            return false;
        }
        true
    }

    fn slide(&mut self, point: Point) {
        self.errand = Some(point);
    }

    fn focus(&self) -> Option<(Point, f64)> {
        Some((self.siege.player.position, 0.6))
    }

    fn advance(&mut self, dt: f32, controls: &Controls) {
        self.owed += dt;
        if self.is_lost() {
            if self.owed > DEFEAT_SECONDS {
                *self = Self { best: self.best, ..Self::new() };
            }
            return;
        }
        let way = controls.keys.direction();
        self.errand = self.errand.filter(|_| way.is_none());
        self.owed = self.owed.min(MOST_TICKS_A_FRAME * TICK);
        // Rounding, so that a display's jitter does not give one frame two ticks and the next none.
        while self.owed > TICK / 2.0 {
            self.owed -= TICK;
            self.siege.tick(way.map(Order::Along).or(self.errand.map(Order::To)));
        }
        self.best = self.best.max(self.siege.stars);
    }

    fn draw(&mut self, canvas: &mut Canvas, camera: &Camera) {
        look::draw(canvas, camera, &self.siege, self.errand.is_some());
        if self.is_lost() {
            canvas.banner("Overrun!", Ink::CORAL);
        }
    }

    fn readings(&self) -> Vec<Reading> {
        let Siege { stars, health, keep, .. } = &self.siege;
        let open = keep.doors.iter().filter(|&&door| !keep.walls.is_enabled(door)).count();
        vec![
            Reading::new("Stars", stars),
            Reading::new("Best", self.best),
            Reading::new("Health", (health * 100.0).ceil() as u8),
            Reading::new("Open doors", open),
        ]
    }

    fn news(&self) -> &'static str {
        if self.is_lost() { "Overrun!" } else { "" }
    }

    fn script(&self, camera: &Camera) -> Vec<Cue> {
        let click = |at: Point, wait| {
            [Cue::Glide(camera.to_window(at), 0.5), Cue::Press, Cue::Release, Cue::Wait(wait)]
        };
        let clicks = [
            ([472.0, 216.0], 0.1),
            ([480.0, 160.0], 1.5),
            ([344.0, 320.0], 0.3),
            ([280.0, 320.0], 2.2),
            ([500.0, 330.0], 4.0),
        ];
        clicks.into_iter().flat_map(|(at, wait)| click(at, wait)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_small_get_in_until_a_door_opens_and_crates_break() {
        let mut siege = Siege::new();
        siege.horde.agents_mut().truncate(50);
        let play = |siege: &mut Siege, ticks, order| {
            (0..ticks).for_each(|_| siege.tick(order));
            Vec::from_iter(
                siege.guards.iter().map(|it| (it.radius, it.follower.shortfall().is_none())),
            )
        };
        assert_eq!(
            play(&mut siege, 1, None),
            [(7.0, true), (7.0, true), (14.0, false), (14.0, false)]
        );
        siege.keep.flip(siege.keep.doors[0]);
        assert!(play(&mut siege, 31, None).iter().all(|&(_, has_route)| has_route));

        siege.player.position = [472.0, 240.0];
        let up = Some(Order::Along(rumbo::Angle::from_degrees(270.0)));
        play(&mut siege, 10, up);
        assert_eq!(siege.player.position[1], 231.0);
        siege.smash_ahead();
        play(&mut siege, 30, up);
        assert_eq!(siege.stars, 1);
    }

    #[test]
    fn a_press_that_just_misses_a_door_or_a_crate_counts() {
        let mut horde = Horde::new();
        assert!(horde.tap([330.0, 320.0], 20.0) && horde.tap([472.0, 200.0], 20.0));
        assert_eq!((&*horde.readings()[3].value, horde.errand), ("1", None));
        assert!(horde.siege.keep.walls.is_clear([472.0, 200.0], [472.0, 230.0]));
        assert!(!horde.tap([472.0, 180.0], 20.0));
        assert_eq!(horde.errand, Some([472.0, 180.0]));
    }
}
