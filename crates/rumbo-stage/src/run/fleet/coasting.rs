//! Ships that only go round a centre for a while. They are moved together, with SIMD.

use std::ops::Range;

use rumbo::{Angle, Turn, batch};
use serde::{Deserialize, Serialize};

use super::poses::Poses;
use crate::plan::Plan;

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(crate) struct Coasting {
        /// How many more ticks each ship coasts for.
        ticks: Vec<u16>,
        angles: Vec<Angle>,
        /// A tick's turn, in the steps of an angle.
        turns: Vec<u32>,
        nose_turns: Vec<u32>,
        radii: Vec<f32>,
        /// Whether any ship of each formation has ever coasted.
        is_used: Vec<bool>,
    }
}

impl Coasting {
    pub(crate) fn new(plan: &Plan) -> Self {
        let count = plan.ships.len();
        Self {
            ticks: vec![0; count],
            angles: vec![Angle::ZERO; count],
            turns: vec![0; count],
            nose_turns: vec![0; count],
            radii: vec![0.0; count],
            is_used: vec![false; plan.formations.len()],
        }
    }

    pub(crate) fn lengths(&self) -> [usize; 6] {
        let Self { ticks, angles, turns, nose_turns, radii, is_used } = self;
        [ticks.len(), angles.len(), turns.len(), nose_turns.len(), radii.len(), is_used.len()]
    }

    pub(crate) fn start(&mut self, [formation, ship]: [usize; 2], ticks: u16, ring: Ring) {
        self.is_used[formation] = true;
        self.ticks[ship] = ticks;
        (self.angles[ship], self.radii[ship]) = (ring.angle, ring.radius);
        self.turns[ship] = ring.turn.to_bits() as u32;
        self.nose_turns[ship] = ring.nose_turn.to_bits() as u32;
    }

    pub(crate) fn stop(&mut self, ship: usize) {
        self.ticks[ship] = 0;
    }

    /// Moves every ship of a formation, to avoid a branch. The caller then overwrites the poses of
    /// those that are not coasting.
    pub(crate) fn advance(
        &mut self,
        formation: usize,
        ships: Range<usize>,
        ([centre_x, centre_y], scale): ([f32; 2], f32),
        before: &Poses,
        now: &mut Poses,
    ) {
        if !self.is_used[formation] {
            return;
        }
        let turned = |angle: Angle, turn: u32| Angle::from_bits(angle.to_bits().wrapping_add(turn));
        let (angles, turns) = (&mut self.angles[ships.clone()], &self.turns[ships.clone()]);
        for (angle, &turn) in angles.iter_mut().zip(turns) {
            *angle = turned(*angle, turn);
        }
        let headings = now.headings[ships.clone()].iter_mut().zip(&before.headings[ships.clone()]);
        for ((heading, &last), &turn) in headings.zip(&self.nose_turns[ships.clone()]) {
            *heading = turned(last, turn);
        }
        let (xs, ys) = (&mut now.xs[ships.clone()], &mut now.ys[ships.clone()]);
        batch::sin_cos(angles, ys, xs);
        for ((x, y), radius) in xs.iter_mut().zip(ys).zip(&self.radii[ships]) {
            (*x, *y) = (centre_x + *x * (radius * scale), centre_y + *y * (radius * scale));
        }
    }

    /// Counts a tick off for up to 64 ships. Gives a bit for each that was not coasting.
    #[inline]
    pub(crate) fn count_down(&mut self, ships: Range<usize>) -> u64 {
        let count_down = |ticks: &mut u16| std::mem::replace(ticks, ticks.saturating_sub(1)) == 0;
        let all = self.ticks[ships].iter_mut();
        if all.len() < 8 {
            return all.rev().fold(0, |bits, ticks| bits << 1 | u64::from(count_down(ticks)));
        }
        // A byte for each ship, then packed into bits by multiplying: a branchless movemask.
        let mut flags = [0u8; 64];
        all.zip(&mut flags).for_each(|(ticks, flag)| *flag = count_down(ticks).into());
        let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56;
        flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
    }
}

/// Multiplying by this moves the lowest bit of each byte into the top byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

/// Where a ship is on its ring, and how far it turns each tick.
pub(crate) struct Ring {
    pub(crate) angle: Angle,
    pub(crate) radius: f32,
    pub(crate) turn: Turn,
    pub(crate) nose_turn: Turn,
}
