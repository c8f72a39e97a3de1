use rumbo::{Angle, Turn};
use serde::{Deserialize, Serialize};

use crate::plan::{Plan, Point};

/// Where a formation is in this tick, and so where its slots are.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub(crate) centre: [f32; 2],
    pub(crate) scale: f32,
    /// `scale × [cos, sin]` of its spin.
    pub(crate) basis: [f32; 2],
    /// What its spin adds to the heading of each slot.
    pub(crate) twist: Turn,
    /// A ripple has yet to reach the ships before this one. They keep to the lagging centre.
    pub(crate) rippled_to: usize,
    pub(crate) lagging_centre: [f32; 2],
    /// How far marching has moved the centre, and the lagging centre.
    pub(crate) marched: [Point; 2],
}

impl Frame {
    #[inline]
    pub(crate) fn slot(&self, plan: &Plan, ship: usize) -> ([f32; 2], Angle) {
        let centre = if ship < self.rippled_to { self.lagging_centre } else { self.centre };
        let (slot, [cos, sin]) = (&plan.ships[ship], self.basis);
        let [x, y] = slot.offset;
        let position = [centre[0] + (x * cos - y * sin), centre[1] + (x * sin + y * cos)];
        (position, slot.facing + self.twist)
    }
}
