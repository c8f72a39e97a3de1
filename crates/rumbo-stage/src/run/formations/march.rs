//! Formations that step from side to side, and drop at each edge.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::frame::Frame;
use crate::plan::{Plan, Point, Stride};
use crate::run::fleet::{Fleet, Status};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct March {
    pub(super) offset: Point,
    /// The offset of the ships before `rippled_to`, which have yet to take the latest step.
    pub(super) lagging_offset: Point,
    pub(super) rippled_to: usize,
    is_reversed: bool,
}

impl March {
    /// Moves every ship at once.
    pub(super) fn step(&mut self, stride: Stride, ranks: &mut Ranks<'_>) {
        let across = if self.is_reversed { -stride.across } else { stride.across };
        let direction = ranks.plan.direction;
        let by = if ranks.try_to_shift(across, stride.margin) {
            direction.point(across, 0.0)
        } else {
            self.is_reversed = !self.is_reversed;
            direction.point(0.0, stride.drop * direction.sign())
        };
        for offset in [&mut self.offset, &mut self.lagging_offset] {
            *offset = [offset[0] + by[0], offset[1] + by[1]];
        }
    }

    /// Starts a step that ships take one by one, once they have all taken the last.
    pub(super) fn ripple(&mut self, stride: Stride, ranks: &mut Ranks<'_>) {
        if ranks.last_living_before(self.rippled_to).is_none() {
            let lagging_offset = self.offset;
            self.step(stride, ranks);
            (self.lagging_offset, self.rippled_to) = (lagging_offset, ranks.ships.end);
        }
    }

    /// Lets one more ship take the step, from the bottom up.
    pub(super) fn pass_ripple_on(&mut self, ranks: &Ranks<'_>) {
        self.rippled_to = ranks.last_living_before(self.rippled_to).unwrap_or(0);
    }

    pub(super) fn hash_words(&self) -> [u64; 4] {
        let [x, y] = self.offset.map(f64::to_bits);
        [x, y, self.rippled_to as u64, self.is_reversed.into()]
    }
}

/// A formation's living ships, during one tick. Those that have yet to enter count.
pub(super) struct Ranks<'a> {
    plan: &'a Plan,
    statuses: &'a [Status],
    ships: Range<usize>,
    living: usize,
    frame: Frame,
    /// The least and greatest place of their slots, across the direction of play, once it is needed.
    extent: Option<[f64; 2]>,
}

impl<'a> Ranks<'a> {
    pub(super) fn new(plan: &'a Plan, fleet: &'a Fleet, formation: usize, frame: Frame) -> Self {
        let (ships, living) = (plan.formations[formation].ships.clone(), fleet.living[formation]);
        Self { plan, statuses: &fleet.statuses, ships, living, frame, extent: None }
    }

    /// Ticks between steps: `first` with every ship alive, and `last` with one.
    pub(super) fn beat(&self, [first, last]: [f64; 2]) -> f64 {
        let others = |count: usize| count.saturating_sub(1) as f64;
        let all = others(self.ships.len());
        if all == 0.0 { first } else { last + (first - last) * (others(self.living) / all) }
    }

    fn last_living_before(&self, end: usize) -> Option<usize> {
        (self.ships.start..end).rfind(|&ship| self.statuses[ship] != Status::Gone)
    }

    /// Moves the extent, unless its leading side would cross the margin.
    fn try_to_shift(&mut self, across: f64, margin: f64) -> bool {
        let axis = self.plan.direction.across();
        let extent = self.extent.get_or_insert_with(|| {
            let living = self.ships.clone().filter(|&ship| self.statuses[ship] != Status::Gone);
            let xs = living.map(|ship| f64::from(self.frame.slot(self.plan, ship).0[axis]));
            xs.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], x| [low.min(x), high.max(x)])
        });
        let [left, right] = extent.map(|x| x + across);
        let fits =
            if across < 0.0 { left >= margin } else { right <= self.plan.size[axis] - margin };
        if fits {
            *extent = [left, right];
        }
        fits
    }
}
