//! Where the slots of parts are: fixed to a carrier, or along the track that it has flown.

use rumbo::{Angle, Turn};
use serde::{Deserialize, Serialize};

use super::fleet::{Arrival, Fleet};
use super::formations::Frame;
use crate::plan::{Carrier, Mount, Plan};

type Point = [f32; 2];

/// Where a carrier is in its ring buffer of points.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Head {
    newest: usize,
    /// The distance that it has flown since that point.
    beyond: f32,
}

reusable! {
    /// Each carrier's track, as points at equal distances along it.
    #[derive(Serialize, Deserialize)]
    pub(super) struct Tracks {
        heads: Vec<Head>,
        points: Vec<Point>,
    }
}

/// Parts go when their carrier does.
pub(super) fn remove_orphans(plan: &Plan, fleet: &mut Fleet) {
    for carrier in &plan.carriers {
        if !fleet.statuses[carrier.ship].is_present() {
            for part in carrier.parts.clone() {
                if fleet.statuses[part].is_present() {
                    // Its event shows it where it last was.
                    fleet.now.set(part, fleet.before.get(part));
                    fleet.leave(plan, part);
                }
            }
        }
    }
}

impl Tracks {
    pub(super) fn new(plan: &Plan) -> Self {
        let points = plan.carriers.iter().map(|carrier| carrier.track.len()).sum();
        Self { heads: vec![Head::default(); plan.carriers.len()], points: vec![[0.0; 2]; points] }
    }

    pub(super) fn fits(&self, plan: &Plan) -> bool {
        let points: usize = plan.carriers.iter().map(|carrier| carrier.track.len()).sum();
        let is_on_track = |(head, carrier): (&Head, &Carrier)| {
            head.newest < carrier.track.len().max(1)
                && (0.0..=carrier.spacing).contains(&head.beyond)
        };
        self.heads.len() == plan.carriers.len()
            && self.points.len() == points
            && self.heads.iter().zip(&plan.carriers).all(is_on_track)
    }

    /// Records a carrier's last move. After a jump its track is a straight line behind it.
    pub(super) fn record(&mut self, index: usize, carrier: &Carrier, fleet: &Fleet) {
        let (points, head) = (&mut self.points[carrier.track.clone()], &mut self.heads[index]);
        let ((from, _), (to, heading)) =
            (fleet.before.get(carrier.ship), fleet.now.get(carrier.ship));
        let (count, length) = (points.len(), rumbo::distance_squared(from, to).sqrt());
        if fleet.arrivals[carrier.ship] != Arrival::Smooth
            || length >= carrier.spacing * count as f32
        {
            let heading = match fleet.arrivals[carrier.ship] {
                Arrival::Smooth => Angle::between(from, to).unwrap_or(heading),
                _ => heading,
            };
            for (back, point) in points.iter_mut().rev().enumerate() {
                *point = heading.advance(to, -carrier.spacing * back as f32);
            }
            *head = Head { newest: count.saturating_sub(1), beyond: 0.0 };
            return;
        }
        head.beyond += length;
        while head.beyond >= carrier.spacing {
            *head =
                Head { newest: (head.newest + 1) % count, beyond: head.beyond - carrier.spacing };
            points[head.newest] = lerp(to, from, head.beyond / length);
        }
    }

    /// A frame whose centre is the part's slot.
    pub(super) fn frame(
        &self,
        index: usize,
        carrier: &Carrier,
        mount: Mount,
        fleet: &Fleet,
    ) -> Frame {
        let (position, heading) = fleet.now.get(carrier.ship);
        let (centre, heading) = match mount {
            Mount::Fixed([ahead, right]) => (
                (heading + Turn::QUARTER).advance(heading.advance(position, ahead), right),
                heading,
            ),
            Mount::Behind(distance) => {
                let (points, head) = (&self.points[carrier.track.clone()], self.heads[index]);
                let point = |back: usize| {
                    points[(head.newest + points.len() - back % points.len()) % points.len()]
                };
                let back = (distance - head.beyond) / carrier.spacing;
                let (newer, older, share) = match back < 0.0 {
                    true => (position, point(0), distance / head.beyond),
                    false => (point(back as usize), point(back as usize + 1), back.fract()),
                };
                (lerp(newer, older, share), Angle::between(older, newer).unwrap_or(heading))
            }
        };
        let twist = Angle::ZERO.turn_to(heading);
        Frame { centre, scale: 1.0, basis: [1.0, 0.0], twist, ..Frame::default() }
    }
}

fn lerp(from: Point, to: Point, share: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
