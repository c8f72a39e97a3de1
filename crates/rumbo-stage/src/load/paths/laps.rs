//! What can be told about a loop before it is flown.

use rumbo::{Angle, Turn};

use crate::flight::{Curve, Pose, direction};
use crate::plan::{Escape, Goal, Move, Path, Point, Step};

/// Whether every lap of these steps takes time. Aiming does not, once the ship has turned.
pub(super) fn take_time(steps: &[Step]) -> bool {
    let (mut last_goal, mut last_radius) = (None, None);
    steps.iter().any(|step| match *step {
        Step::Emit(_) | Step::Fire(_) | Step::Speed { .. } | Step::Begin(_) | Step::End(_) => false,
        Step::Wait { time, .. } => time.high > 0.0,
        Step::Move { how, .. } => match how {
            Move::Fly(distance) => distance > 0.0,
            Move::Arc { turn, .. } => turn != Turn::ZERO,
            Move::Aim { .. } => false,
            Move::Join { .. } | Move::Exit { .. } | Move::To { .. } => true,
            Move::Sine { .. } | Move::Hunt { .. } => true,
            Move::Orbit { goal, radius, .. } => {
                let turns = match goal {
                    Goal::Random => true,
                    Goal::By(turn) => turn != Turn::ZERO,
                    Goal::At(_) | Goal::Player => *last_goal.get_or_insert(goal) != goal,
                };
                turns || radius.is_some_and(|radius| *last_radius.get_or_insert(radius) != radius)
            }
        },
    })
}

/// How a loop of the steps from `first` on travels, if it travels for ever in one direction.
///
/// `None` if it closes, if it turns, which in time brings it back, or if it steers by anything.
pub(super) fn escape(path: &Path, first: usize) -> Option<Escape> {
    const NO_TURN: Turn = Turn::from_degrees(1e-3);
    let mut lap = Lap { pose: Pose::default(), length: 0.0, corners: Vec::new(), steps_left: 4096 };
    lap.fly(path, first..path.steps.len())?;
    let [x, y] = lap.pose.position;
    let travel = (x * x + y * y).sqrt();
    if Angle::ZERO.turn_to(lap.pose.heading).abs() > NO_TURN || travel <= 1e-4 * lap.length {
        return None;
    }
    let stray = |&([at_x, at_y], slack): &(Point, f64)| {
        let (ahead, aside) = ((at_x * x + at_y * y) / travel, (at_y * x - at_x * y) / travel);
        aside.abs() + (-ahead).max(0.0) + slack
    };
    let overhang = lap.corners.iter().map(stray).fold(0.0, f64::max);
    Some(Escape { bearing: Angle::ZERO.turn_to(direction([x, y])?), overhang })
}

struct Lap {
    pose: Pose,
    length: f64,
    /// Where each move starts and ends, and how far it strays from the line between.
    corners: Vec<(Point, f64)>,
    steps_left: usize,
}

impl Lap {
    fn fly(&mut self, path: &Path, mut steps: std::ops::Range<usize>) -> Option<()> {
        while let Some(index) = steps.next() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let (curve, slack) = match path.steps[index] {
                Step::Begin(block) => {
                    let block = path.blocks[block as usize];
                    if block.until.is_some() || block.time.is_some() {
                        return None;
                    }
                    for _ in 0..block.laps as usize {
                        self.fly(path, index + 1..block.end as usize + 1)?;
                    }
                    steps.start = block.end as usize + 1;
                    continue;
                }
                Step::Move { how: Move::Fly(distance), .. } => {
                    (Curve::line(self.pose, distance), 0.0)
                }
                Step::Move { how: Move::Arc { turn, radius }, .. } => {
                    let curve = Curve::arc(self.pose, turn, radius);
                    (curve, (curve.length() / 2.0).min(2.0 * radius))
                }
                Step::Move { how: Move::Sine { reach, period, cycles }, speed, .. } => {
                    // Any speed will do where a `speed` step supplies it.
                    let length = if speed > 0.0 { speed } else { 1.0 } * period * cycles;
                    (Curve::line(self.pose, length), reach.abs())
                }
                Step::Move { .. } => return None,
                _ => continue,
            };
            let end = curve.pose_at(curve.length());
            self.corners.extend([(self.pose.position, slack), (end.position, slack)]);
            (self.pose, self.length) = (end, self.length + curve.length());
        }
        Some(())
    }
}
