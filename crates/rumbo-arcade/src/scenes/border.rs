//! The robot inside a border whose corners are four stars. All five can be dragged.

use rumbo::{Radius, WallId, Walls, distance_squared};

use super::robot::Robot;
use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::figures;
use crate::shell::scene::{Cue, Input, Key, Point, Scene};

const WORLD: [Point; 2] = [[0.0, 0.0], [800.0, 540.0]];
const STARS: [Point; 4] = [[130.0, 80.0], [660.0, 100.0], [700.0, 460.0], [90.0, 430.0]];
const ROBOT: Point = [330.0, 210.0];
const STAR_GRIP: Radius = Radius::new(24.0);

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Robot,
    Star(usize),
}

pub(super) struct Border {
    stars: [Point; 4],
    walls: Walls,
    robot: Robot,
    camera: Camera,
    hovered: Option<Piece>,
    /// What is being dragged, and how far its middle is from the pointer.
    held: Option<(Piece, Point)>,
}

impl Border {
    pub(super) fn new() -> Self {
        Self {
            stars: STARS,
            walls: Walls::polygon(STARS).expect("the stars are in range"),
            robot: Robot::new(ROBOT, 24.0),
            camera: Camera::showing(WORLD),
            hovered: None,
            held: None,
        }
    }

    fn place_of(&self, piece: Piece) -> Point {
        self.camera.to_window(match piece {
            Piece::Robot => self.robot.position,
            Piece::Star(star) => self.stars[star],
        })
    }

    fn piece_under(&self, pointer: Point) -> Option<Piece> {
        let stars =
            (0..4).map(Piece::Star).filter(|&star| STAR_GRIP.reaches(self.place_of(star), pointer));
        let robot = self.robot.is_under(pointer, &self.camera).then_some(Piece::Robot);
        let gap = |piece: &Piece| distance_squared(self.place_of(*piece), pointer);
        stars.chain(robot).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Keeps the piece in the window, where it can be picked up again.
    fn put(&mut self, piece: Piece, place: Point) {
        let position = self.camera.to_world(self.camera.inside(place, 12.0));
        let Piece::Star(star) = piece else {
            self.robot.position = position;
            return;
        };
        self.stars[star] = position;
        for wall in [star, (star + 3) % 4] {
            let ends = [self.stars[wall], self.stars[(wall + 1) % 4]];
            self.walls.set_ends(WallId::new(wall), ends).expect("the window is in range");
        }
    }

    fn ink(&self, piece: Piece, usual: Ink) -> Ink {
        if self.hovered == Some(piece) { Ink::WHITE } else { usual }
    }
}

impl Scene for Border {
    fn input(&mut self, input: Input) {
        match input {
            Input::Resize(size) => self.camera.resize(size),
            Input::Move(pointer) => match self.held {
                Some((piece, [dx, dy])) => self.put(piece, [pointer[0] + dx, pointer[1] + dy]),
                None => self.hovered = self.piece_under(pointer),
            },
            Input::Press(pointer) => {
                self.hovered = self.piece_under(pointer);
                self.held = self.hovered.map(|piece| {
                    let [x, y] = self.place_of(piece);
                    (piece, [x - pointer[0], y - pointer[1]])
                });
            }
            Input::Release | Input::Blur => self.held = None,
            Input::KeyDown(Key::Character('r')) => {
                *self = Self { camera: self.camera, ..Self::new() }
            }
            _ => {}
        }
    }

    fn advance(&mut self, dt: f32) {
        self.robot.face_nearest(&self.walls, dt);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        canvas.clear();
        let corners = self.stars.map(|star| self.camera.to_window(star));
        canvas.outline(&corners, 2.0, Ink::STEEL);
        self.robot.draw(canvas, &self.camera, &self.walls, self.ink(Piece::Robot, Ink::MINT));
        for (star, corner) in corners.into_iter().enumerate() {
            figures::star(canvas, corner, 17.0, self.ink(Piece::Star(star), Ink::GOLD));
        }
        canvas.bars(&self.robot.status(&self.walls), "Drag the robot or a star   R: reset");
    }

    fn script(&self) -> Vec<Cue> {
        let drag = |from: Point, through: &[Point]| {
            let glide = |to: Point, seconds| Cue::Glide(self.camera.to_window(to), seconds);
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

    fn drag(from: Point, to: Point) -> Border {
        let mut scene = Border::new();
        // At this size a unit is a pixel, and the world starts below the bar.
        let inputs = [
            Input::Resize([800.0, 600.0]),
            Input::Press(from),
            Input::Move(to),
            Input::Release,
            Input::Move(from),
        ];
        inputs.into_iter().for_each(|input| scene.input(input));
        (0..60).for_each(|_| scene.advance(1.0 / 60.0));
        scene
    }

    #[test]
    fn the_robot_ends_up_facing_the_border_that_was_dragged_to_it() {
        let scene = drag([705.0, 490.0], [365.0, 280.0]);
        assert_eq!(scene.stars[2], [360.0, 250.0]);
        let near = scene.walls.nearest(ROBOT).unwrap();
        assert_eq!((near.wall().index(), near.angle()), (2, Some(scene.robot.heading)));
    }

    #[test]
    fn only_what_is_grabbed_moves_and_it_stays_in_the_window() {
        assert_eq!(drag([330.0, 240.0], [-5000.0, 300.0]).robot.position, [12.0, 270.0]);
        let untouched = drag([500.0, 300.0], [10.0, 50.0]);
        assert_eq!((untouched.stars, untouched.robot.position), (STARS, ROBOT));
    }
}
