//! The robot that faces the nearest wall, wherever it is put.

use rumbo::{Angle, Radius, Servo, Turn, Walls};

use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::exhibit::{FINGER, Reading};
use crate::shell::figures;
use crate::shell::scene::Point;

/// In logical pixels, so that it can be seen and picked up at any zoom.
const LEAST_DRAWN_RADIUS: f32 = 8.0;

pub(super) struct Robot {
    pub(super) position: Point,
    pub(super) radius: f32,
    pub(super) heading: Angle,
    servo: Servo,
}

impl Robot {
    pub(super) fn new(position: Point, radius: f32) -> Self {
        let servo = Servo::new(Turn::from_degrees(2200.0)).top_speed(Turn::from_degrees(540.0));
        Self { position, radius, heading: Angle::ZERO, servo }
    }

    pub(super) fn face_nearest(&mut self, walls: &Walls, dt: f32) {
        let wanted = walls.nearest(self.position).and_then(|near| near.angle());
        self.heading = self.servo.turn_toward(self.heading, wanted.unwrap_or(self.heading), dt);
    }

    pub(super) fn is_under(&self, pointer: Point, camera: &Camera) -> bool {
        Radius::new(FINGER.max(self.drawn_radius(camera) + 6.0))
            .reaches(camera.to_window(self.position), pointer)
    }

    fn drawn_radius(&self, camera: &Camera) -> f32 {
        camera.length(self.radius).max(LEAST_DRAWN_RADIUS)
    }

    /// Draws the nearest wall, its closest point, the empty circle between, and the robot.
    pub(super) fn draw(&self, canvas: &mut Canvas, camera: &Camera, walls: &Walls) {
        let at = camera.to_window(self.position);
        let near = walls.nearest(self.position);
        if let Some(near) = near {
            let (point, reach) = (camera.to_window(near.point()), camera.length(near.distance()));
            if reach < 4.0 * canvas.size()[0] {
                canvas.disc(at, reach, Ink::MINT.faded(0.0625));
                canvas.circle(at, reach, 1.0, Ink::MINT.faded(0.3));
            }
            canvas.lines(
                walls.ends(near.wall()).map(|ends| ends.map(|end| camera.to_window(end))),
                4.0,
                Ink::CORAL,
            );
            canvas.line([at, point], 2.0, Ink::MINT.faded(0.8));
        }
        figures::robot(canvas, at, self.heading, self.drawn_radius(camera), Ink::MINT);
        if let Some(near) = near {
            canvas.disc(camera.to_window(near.point()), 4.5, Ink::WHITE);
        }
        figures::signpost(canvas, camera, at, Ink::MINT);
    }

    pub(super) fn readings(&self, walls: &Walls) -> Vec<Reading> {
        let Some(near) = walls.nearest(self.position) else {
            return vec![Reading::new("Wall", "none in reach")];
        };
        let decimals = if self.radius < 1.0 { 4 } else { 1 };
        vec![
            Reading::new("Wall", near.wall()),
            Reading::new("Distance", format_args!("{:.decimals$}", near.distance())),
            Reading::new("Heading", format_args!("{:.0}", self.heading)),
        ]
    }
}
