//! The robot inside a border whose corners are four stars. All five can be dragged.

use rumbo::{WallId, Walls};

use super::robot::Robot;
use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::exhibit::{Controls, Demo, Exhibit, Piece, Reading};
use crate::shell::figures;
use crate::shell::scene::{Cue, Point};

pub(super) const EXHIBIT: Exhibit = Exhibit {
    name: "robot",
    title: "The robot",
    about: "Faces the nearest wall. Drag the stars",
    shows: "The robot finds the nearest point of the nearest wall, and turns to it with no \
        overshoot. Drag it, or any of the stars.",
    recipe: include_str!("recipes/robot.rs"),
    hint: "Drag the robot or a star, or use arrows and Space   R: reset",
    buttons: &[],
    world: [[0.0, 0.0], [800.0, 540.0]],
    demo: || Box::new(Border::new()),
};

const STARS: [Point; 4] = [[130.0, 80.0], [660.0, 100.0], [700.0, 460.0], [90.0, 430.0]];
const ROBOT: Point = [330.0, 210.0];

struct Border {
    stars: [Point; 4],
    walls: Walls,
    robot: Robot,
}

impl Border {
    fn new() -> Self {
        let walls = Walls::polygon(STARS).expect("the stars are in range");
        Self { stars: STARS, walls, robot: Robot::new(ROBOT, 24.0) }
    }
}

impl Demo for Border {
    fn pieces(&self) -> Vec<Piece> {
        let stars = ["star 1", "star 2", "star 3", "star 4"].into_iter().zip(self.stars);
        let Robot { position, radius, .. } = self.robot;
        let robot = Piece { name: "the robot", position, radius };
        stars.map(|(name, position)| Piece { name, position, radius: 0.0 }).chain([robot]).collect()
    }

    fn put(&mut self, piece: usize, position: Point) {
        let Some(star) = self.stars.get_mut(piece) else {
            self.robot.position = position;
            return;
        };
        *star = position;
        for wall in [piece, (piece + 3) % 4] {
            let ends = [self.stars[wall], self.stars[(wall + 1) % 4]];
            self.walls.set_ends(WallId::new(wall), ends).expect("the window is in range");
        }
    }

    fn advance(&mut self, dt: f32, _: &Controls) {
        self.robot.face_nearest(&self.walls, dt);
    }

    fn draw(&mut self, canvas: &mut Canvas, camera: &Camera) {
        canvas.clear();
        let corners = self.stars.map(|star| camera.to_window(star));
        canvas.outline(&corners, 2.0, Ink::STEEL);
        self.robot.draw(canvas, camera, &self.walls);
        corners.into_iter().for_each(|corner| figures::star(canvas, corner, 17.0, Ink::GOLD));
    }

    fn readings(&self) -> Vec<Reading> {
        self.robot.readings(&self.walls)
    }

    fn script(&self, camera: &Camera) -> Vec<Cue> {
        let drag = |from: Point, through: &[Point]| {
            let glide = |to: Point, seconds| Cue::Glide(camera.to_window(to), seconds);
            let mut cues = vec![glide(from, 0.6), Cue::Press];
            cues.extend(through.iter().map(|&to| glide(to, 1.1)));
            cues.extend([Cue::Release, Cue::Wait(0.2)]);
            cues
        };
        [
            drag(ROBOT, &[[580.0, 260.0], [400.0, 370.0], [200.0, 270.0], ROBOT]),
            drag(STARS[2], &[[400.0, 250.0], STARS[2]]),
            drag(STARS[0], &[[240.0, 170.0], STARS[0]]),
        ]
        .concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_robot_ends_up_facing_the_border_that_was_dragged_to_it() {
        let mut scene = Border::new();
        scene.put(2, [360.0, 250.0]);
        (0..60).for_each(|_| scene.advance(1.0 / 60.0, &Controls::default()));
        let near = scene.walls.nearest(ROBOT).unwrap();
        assert_eq!((near.wall().index(), near.angle()), (2, Some(scene.robot.heading)));
    }
}
