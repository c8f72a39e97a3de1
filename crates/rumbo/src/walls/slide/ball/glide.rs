//! Spends a step's time leg by leg. Each leg goes the first way that nothing blocks: along a floor,
//! freely, or along a wall that the wish presses on.

use super::body::{Body, Touches};
use super::law::{Floors, Gait, Law};
use super::paths::Arc;
use crate::math::vector::{
    dot, is_finite, length, narrow, offset, perpendicular, scale, sub, widen,
};
use crate::walls::slide::gap::Gap;

/// Each wall passed takes a leg or two, and a corner a dozen. With none left it stops short.
const MOST_LEGS: usize = 4096;
/// In radii, how far the wish may go in one leg of an arc. The speed is taken from its middle.
const ARC_STEP: f64 = 0.125;

/// How a glide ended.
#[derive(Default)]
pub(super) struct Ending {
    pub(super) velocity: [f64; 2],
    /// What it stands on.
    pub(super) floor: Option<Gap>,
}

struct Leg {
    to: [f64; 2],
    /// `None` if the time ran out first.
    time_left: Option<f64>,
    /// The wall that it followed, as seen from the end.
    guide: Option<(Gap, Gait)>,
}

impl Body<'_> {
    /// Shows `report` each wall that it stands or presses on, and where its centre was.
    pub(super) fn glide(
        &mut self,
        law: &Law,
        mut time: f64,
        mut report: impl FnMut(&Gap, [f64; 2]),
    ) -> Ending {
        for _ in 0..MOST_LEGS {
            let touches = self.touches();
            let leg = self.next_leg(law, &touches, time);
            let bears = |it: &&Gap| match &leg {
                Some(Leg { guide: None, .. }) => false,
                Some(_) => law.walks_on(it.normal) || law.presses_on(it.normal),
                None => true,
            };
            touches.iter().filter(bears).for_each(|it| report(it, self.centre));
            let Some(leg) = leg.filter(|leg| is_finite(narrow(leg.to))) else {
                return Ending { velocity: [0.0; 2], floor: footing(law, &touches) };
            };
            self.go_to(leg.to);
            match (leg.time_left, leg.guide) {
                (Some(left), _) => time = left,
                (None, None) => return Ending { velocity: law.wish, floor: None },
                (None, Some((guide, gait))) => {
                    let floor = (gait == Gait::Walk).then_some(guide);
                    return Ending { velocity: law.left(guide.normal, gait), floor };
                }
            }
        }
        Ending { velocity: [0.0; 2], floor: footing(law, &self.touches()) }
    }

    fn next_leg(&self, law: &Law, touches: &Touches, time: f64) -> Option<Leg> {
        if law.speed == 0.0 || self.size.radius <= 4.0 * self.size.grain {
            return None;
        }
        for floor in touches.iter().filter(|it| law.walks_on(it.normal)) {
            // Rounding leaves a little of a fall in the horizontal, if up is slanted.
            if law.pace(floor.normal, Gait::Walk).abs() <= 1e-6 * law.speed {
                return None;
            }
            if let Some(leg) = self.follow(law, floor, Gait::Walk, time) {
                return Some(leg);
            }
        }
        let direction = [law.wish[0] / law.speed, law.wish[1] / law.speed];
        self.line(direction, law.speed, time, f64::INFINITY, None).or_else(|| {
            let slides = |it: &&Gap| law.presses_on(it.normal) && !law.walks_on(it.normal);
            touches.iter().filter(slides).find_map(|wall| self.follow(law, wall, Gait::Slide, time))
        })
    }

    /// Along a wall's side as far as it goes, or round its end. `None` if that way is blocked.
    fn follow(&self, law: &Law, guide: &Gap, gait: Gait, time: f64) -> Option<Leg> {
        let pace = Some(law.pace(guide.normal, gait)).filter(|pace| *pace != 0.0)?;
        let tangent = scale(perpendicular(guide.normal), pace.signum());
        let [first, last] = guide.wall.ends.map(widen);
        let (span, size) = (sub(last, first), length(sub(last, first)));
        let (behind, ahead) = if dot(span, tangent) > 0.0 { (first, last) } else { (last, first) };
        let direction = scale(sub(ahead, behind), 1.0 / size);
        let [passed, left] =
            [sub(self.centre, behind), sub(ahead, self.centre)].map(|it| dot(it, direction));
        let grain = self.size.grain;
        if left > grain && passed > -2.0 * grain {
            self.line(direction, pace.abs(), time, left, Some((guide, gait)))
        } else {
            let pivot = if left <= grain { ahead } else { behind };
            self.arc(law, guide, pivot, gait, time)
        }
    }

    fn line(
        &self,
        direction: [f64; 2],
        speed: f64,
        time: f64,
        most: f64,
        guide: Option<(&Gap, Gait)>,
    ) -> Option<Leg> {
        let (wished, grain) = (speed * time, self.size.grain);
        let following = guide.map(|(guide, _)| &guide.wall);
        let obstacle = self.first_on_line(direction, wished.min(most).max(grain), following);
        if obstacle.is_some_and(|obstacle| obstacle.distance <= grain) {
            return None;
        }
        let distance = obstacle.map_or(most, |obstacle| obstacle.distance);
        Some(Leg {
            to: offset(self.centre, direction, distance.min(wished)),
            time_left: (distance <= wished).then(|| (wished - distance) / speed),
            guide: guide.map(|(guide, gait)| (*guide, gait)),
        })
    }

    fn arc(&self, law: &Law, guide: &Gap, pivot: [f64; 2], gait: Gait, time: f64) -> Option<Leg> {
        let (pace, radius) = (law.pace(guide.normal, gait), length(sub(self.centre, pivot)));
        let normal = scale(sub(self.centre, pivot), 1.0 / radius);
        let arc = Arc { pivot, radius, normal, sense: pace.signum() };
        let fastest = if gait == Gait::Walk { pace.abs() } else { law.speed };
        let spent = time.min(ARC_STEP * radius / fastest);
        let halfway = arc.normal_after(pace.abs() * spent / (2.0 * radius));
        let rate = (law.pace(halfway, gait) * arc.sense).max(pace.abs() / 2.0) / radius;
        let (wished, least) = (rate * spent, self.size.grain / radius);

        let blocked = self.first_on_arc(&arc, wished.max(least));
        if blocked.is_some_and(|normal| arc.angle_to(normal) <= least) {
            return None;
        }
        let floors = law.floors.filter(|_| gait == Gait::Walk);
        let brink = floors.and_then(|floors| arc.enters(floors.up, floors.least_rise));
        let lets_go = (gait == Gait::Slide || law.is_jumping())
            .then(|| arc.enters(scale(law.wish, -1.0 / law.speed), 0.0));
        let (mut normal, mut spent) = (arc.normal_after(wished), spent);
        for event in [blocked, brink, lets_go.flatten()].into_iter().flatten() {
            if arc.angle_to(event) / rate < spent {
                (normal, spent) = (event, arc.angle_to(event) / rate);
            }
        }
        Some(Leg {
            to: arc.point(normal),
            time_left: (spent < time).then_some(time - spent),
            guide: Some((Gap { normal, ..*guide }, gait)),
        })
    }
}

/// What a mover that cannot move stands on. Two steep slopes that hold it up will do.
fn footing(law: &Law, touches: &Touches) -> Option<Gap> {
    let floors @ Floors { up, .. } = law.floors?;
    let bears =
        |it: &&Gap| floors.admit(it.normal) || (law.climb() < 0.0 && dot(it.normal, up) > 0.0);
    touches.iter().filter(bears).copied().reduce(|best, other| {
        if dot(other.normal, up) > dot(best.normal, up) { other } else { best }
    })
}
