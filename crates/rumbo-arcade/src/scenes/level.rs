//! The robot walking among the walls of a level.

use rumbo::{Angle, Turn, Walls};

use super::placing::{BERTH, Outlines, robot_for};
use super::robot::Robot;
use super::wall_map::{self, WallMap};
use crate::paint::Canvas;
use crate::shell::camera::Camera;
use crate::shell::exhibit::caption;
use crate::shell::keys::HeldKeys;
use crate::shell::scene::{Cue, Input, Key, Point, Scene};

/// Radii a second.
const PACE: f32 = 6.0;

#[derive(Clone, Copy)]
enum Grip {
    Robot,
    /// The view, last held at this place.
    View(Point),
}

pub(super) struct Level {
    walls: Walls,
    map: WallMap,
    camera: Camera,
    robot: Robot,
    /// The way it walks, which is not the way it faces.
    course: Angle,
    strolling: bool,
    keys: HeldKeys,
    grip: Option<Grip>,
}

impl Level {
    pub(super) fn new(walls: Walls, outlines: Outlines) -> Self {
        let extent = wall_map::extent(&walls);
        Self {
            robot: robot_for(&walls, extent, outlines),
            walls,
            map: WallMap::default(),
            camera: Camera::showing(extent),
            course: Angle::ZERO,
            strolling: true,
            keys: HeldKeys::default(),
            grip: None,
        }
    }

    /// Follows the nearest wall, closing in on it or sheering off to keep its berth.
    fn stroll(&mut self, dt: f32) {
        let Some(near) = self.walls.nearest(self.robot.position) else { return };
        let Some(to_wall) = near.angle() else { return self.step(self.course, dt) };
        let too_far = (near.distance() / self.robot.radius - BERTH).clamp(-1.0, 1.5);
        let wanted = to_wall + Turn::QUARTER - Turn::from_degrees(60.0) * too_far;
        self.course = self.course.turn_toward(wanted, Turn::from_degrees(480.0) * dt);
        self.step(self.course, dt);
    }

    fn step(&mut self, direction: Angle, dt: f32) {
        let (from, radius) = (self.robot.position, self.robot.radius);
        self.robot.position =
            self.walls.slide(from, direction.advance(from, PACE * radius * dt), radius);
    }

    /// Lets the robot walk no nearer the edge of the view, unless the user has looked elsewhere.
    fn follow(&mut self, was_at: Point) {
        let [before, now] = [was_at, self.robot.position].map(|point| self.camera.to_window(point));
        if self.grip.is_none() && self.camera.inside(before, 0.0) == before {
            let clear = self.camera.inside(now, 70.0);
            let between = |axis: usize| {
                now[axis].clamp(before[axis].min(clear[axis]), before[axis].max(clear[axis]))
            };
            self.camera.pan(now, [between(0), between(1)]);
        }
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Character(' ') => self.strolling = !self.strolling,
            Key::Character('f') => self.camera.show_everything(),
            Key::Character('+' | '=') => self.camera.zoom(1.5, self.camera.middle()),
            Key::Character('-') => self.camera.zoom(1.0 / 1.5, self.camera.middle()),
            _ => {}
        }
    }
}

impl Scene for Level {
    fn input(&mut self, input: Input) {
        self.keys.input(input);
        match (input, self.grip) {
            (Input::Resize(size), _) => self.camera.resize(size),
            (Input::Press(pointer), _) => {
                let on_robot = self.robot.is_under(pointer, &self.camera);
                self.grip = Some(if on_robot { Grip::Robot } else { Grip::View(pointer) });
            }
            (Input::Move(pointer), Some(Grip::Robot)) => {
                self.robot.position = self.camera.to_world(self.camera.inside(pointer, 12.0));
            }
            (Input::Move(pointer), Some(Grip::View(last))) => {
                self.camera.pan(last, pointer);
                self.grip = Some(Grip::View(pointer));
            }
            (Input::Release | Input::Blur, _) => self.grip = None,
            (Input::Scroll(notches, pointer), _) => {
                let factor = 1.0 + notches.abs() / 4.0;
                self.camera.zoom(if notches > 0.0 { factor } else { 1.0 / factor }, pointer);
            }
            (Input::KeyDown(key), _) => self.press(key),
            _ => {}
        }
    }

    fn advance(&mut self, dt: f32) {
        let was_at = self.robot.position;
        match self.keys.direction() {
            _ if matches!(self.grip, Some(Grip::Robot)) => {}
            Some(direction) => {
                self.strolling = false;
                self.step(direction, dt);
            }
            None if self.strolling => self.stroll(dt),
            None => {}
        }
        self.follow(was_at);
        self.robot.face_nearest(&self.walls, dt);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.map.draw(canvas, &self.camera, &self.walls);
        self.robot.draw(canvas, &self.camera, &self.walls);
        let hint = "Drag  Wheel: zoom  F: fit  Arrows  Space: walk/stop";
        canvas.bars(&caption(&self.robot.readings(&self.walls), ""), hint);
    }

    fn script(&self) -> Vec<Cue> {
        // Zooms until the robot is this many pixels in radius. Small steps compound to e^(n/4).
        const CLOSE_UP: f32 = 11.0;
        let mut notches = 1.0;
        let mut radius = self.camera.length(self.robot.radius);
        while radius < CLOSE_UP && notches < 40.0 {
            (notches, radius) = (notches + 1.0, radius * 1.28);
        }
        let (robot, middle) = (self.camera.to_window(self.robot.position), self.camera.middle());
        // It then takes hold of the view beside the robot, and pulls that toward the middle.
        let inward = Angle::between(robot, middle).unwrap_or_default();
        vec![
            Cue::Glide(robot, 0.4),
            Cue::Press,
            Cue::Scroll(notches, 1.0),
            Cue::Release,
            Cue::Glide(inward.advance(robot, 90.0), 0.3),
            Cue::Press,
            Cue::Glide(inward.advance(middle, 140.0), 0.6),
            Cue::Release,
            Cue::Wait(7.5),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room() -> Level {
        let mut walls =
            Walls::polygon([[0.0, 0.0], [300.0, 0.0], [300.0, 200.0], [0.0, 30.0]]).unwrap();
        walls.add([[200.0, 0.0], [200.0, 60.0]]).unwrap();
        let mut level = Level::new(walls, Outlines::Unknown);
        level.input(Input::Resize([800.0, 600.0]));
        level.robot.position = [150.0, 50.0];
        level
    }

    fn is_inside([x, y]: Point) -> bool {
        (0.0..300.0).contains(&x) && y > 0.0 && y < 30.0 + x * 170.0 / 300.0
    }

    #[test]
    fn it_walks_all_round_a_room_and_never_out() {
        let mut level = room();
        let mut faced = [false; 5];
        for _ in 0..4000 {
            level.advance(0.04);
            assert!(is_inside(level.robot.position));
            faced[level.walls.nearest(level.robot.position).unwrap().wall().index()] = true;
        }
        assert_eq!(faced, [true; 5]);
    }

    #[test]
    fn the_view_keeps_up_even_from_its_very_edge() {
        let mut level = room();
        level.camera.zoom(8.0, level.camera.middle());
        level.camera.pan(level.camera.to_window(level.robot.position), [5.0, 40.0]);
        for _ in 0..1000 {
            level.advance(0.04);
            let place = level.camera.to_window(level.robot.position);
            assert_eq!(level.camera.inside(place, 4.0), place);
        }
    }

    #[test]
    fn arrows_push_it_into_corners_but_not_through() {
        for keys in [[Key::Left, Key::Up], [Key::Left, Key::Down], [Key::Right, Key::Down]] {
            let mut level = room();
            keys.into_iter().for_each(|key| level.input(Input::KeyDown(key)));
            for _ in 0..500 {
                level.advance(0.1);
                assert!(is_inside(level.robot.position));
            }
            assert!((level.robot.position[0] - 150.0).abs() > 130.0);
        }
    }
}
