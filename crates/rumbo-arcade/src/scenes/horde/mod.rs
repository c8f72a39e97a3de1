//! A player in a keep, with doors, crates, towers, guards of two sizes and a horde.

mod defence;
mod keep;
mod look;
mod siege;

use rumbo::{Radius, segment};

use super::arrows::Arrows;
use crate::paint::Canvas;
use crate::shell::camera::Camera;
use crate::shell::scene::{Cue, Input, Key, Point, Scene};
use look::Look;
use siege::{Order, Siege, TICK, WORLD};

/// A slow machine plays slowly, rather than falling ever further behind.
const MOST_TICKS_A_FRAME: f32 = 3.0;
/// How near a door a press must be, in the level's units.
const DOOR_GRIP: f32 = 12.0;

pub(super) struct Horde {
    siege: Siege,
    arrows: Arrows,
    /// Where the player was sent, and whether the pointer is still dragging that.
    errand: Option<(Point, bool)>,
    /// Seconds that are still to be played.
    owed: f32,
    best: usize,
    look: Look,
    camera: Camera,
}

impl Horde {
    pub(super) fn new() -> Self {
        let (arrows, look, camera) = (Arrows::default(), Look::default(), Camera::showing(WORLD));
        Self { siege: Siege::new(), arrows, errand: None, owed: 0.0, best: 0, look, camera }
    }

    fn press(&mut self, point: Point) {
        let keep = &mut self.siege.keep;
        let is_near = |[a, b]: [Point; 2]| {
            Radius::new(DOOR_GRIP).reaches(point, segment::closest_point(point, a, b))
        };
        if let Some(&door) =
            keep.doors.iter().find(|&&door| keep.walls.ends(door).is_some_and(is_near))
        {
            keep.flip(door);
        } else if keep.smash(point) {
            self.siege.flashes.add(point);
        } else {
            self.errand = Some((point, true));
        }
    }
}

impl Scene for Horde {
    fn input(&mut self, input: Input) {
        self.arrows.input(input);
        match (input, &mut self.errand) {
            (Input::Resize(size), _) => self.camera.resize(size),
            (Input::Press(pointer), _) => self.press(self.camera.to_world(pointer)),
            (Input::Move(pointer), Some((goal, true))) => *goal = self.camera.to_world(pointer),
            (Input::Release | Input::Blur, Some((_, is_dragged))) => *is_dragged = false,
            (Input::KeyDown(Key::Character('x')), _) => self.siege.smash_ahead(),
            (Input::KeyDown(Key::Character(' ')), _) => {
                self.siege
                    .keep
                    .doors
                    .clone()
                    .into_iter()
                    .for_each(|door| self.siege.keep.flip(door));
            }
            _ => {}
        }
    }

    fn advance(&mut self, dt: f32) {
        let way = self.arrows.direction();
        self.errand = self.errand.filter(|_| way.is_none());
        self.owed = (self.owed + dt).min(MOST_TICKS_A_FRAME * TICK);
        // Rounding, so that a display's jitter does not give one frame two ticks and the next none.
        while self.owed > TICK / 2.0 {
            self.owed -= TICK;
            self.siege.tick(way.map(Order::Along).or(self.errand.map(|(goal, _)| Order::To(goal))));
        }
        self.best = self.best.max(self.siege.stars);
        if self.siege.health <= 0.0 {
            (self.siege, self.errand) = (Siege::new(), None);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.look.draw(canvas, &self.camera, &self.siege, self.errand.is_some());
        let Siege { stars, health, horde, .. } = &self.siege;
        let (health, best, count) = (health * 100.0, self.best, horde.agents().len());
        let status = format!("Stars {stars}   Best {best}   Health {health:3.0}   Horde {count}");
        canvas.bars(&status, "Arrows, Space: doors, X: smash. Or click floor, door or crate");
    }

    fn script(&self) -> Vec<Cue> {
        let click = |at: Point, wait| {
            [Cue::Glide(self.camera.to_window(at), 0.5), Cue::Press, Cue::Release, Cue::Wait(wait)]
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
}
