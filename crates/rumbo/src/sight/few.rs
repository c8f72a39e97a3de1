//! All the walls of a wedge that has only a few, which SIMD looks through quicker than the BVH does.

use arrayvec::ArrayVec;

use super::facet::{Facet, takeover};
use crate::math::isa::Isa;
use crate::math::simd::{dispatch, f64x4, prelude::*};

pub(super) const FEW: usize = 32;

#[derive(Default)]
pub(super) struct Few {
    facets: ArrayVec<Facet, FEW>,
    /// For four facets at a time: their starts, their ends and their lines. Spare lanes end at once.
    quads: ArrayVec<[[f64; 4]; 4], { FEW / 4 }>,
}

impl Few {
    pub(super) fn refill(&mut self, facets: impl Iterator<Item = Facet>) {
        self.facets.clear();
        self.quads.clear();
        for (index, facet) in facets.enumerate() {
            if index % 4 == 0 {
                self.quads.push([[0.0; 4]; 4]);
            }
            let ([start, end, ahead, change], lane) = (&mut self.quads[index / 4], index % 4);
            (start[lane], end[lane]) = (facet.start, facet.end);
            [ahead[lane], change[lane]] = facet.line;
            self.facets.push(facet);
        }
    }

    pub(super) fn facets(&self) -> &[Facet] {
        &self.facets
    }

    pub(super) fn front_at(&self, slope: f64) -> Option<Facet> {
        let mut there = dispatch!(const { Isa::baseline() }, simd => {
            let mut there = 0;
            for &[start, end, ..] in self.quads.iter().rev() {
                let (start, end) = (f64x4::load_array(simd, start), f64x4::load_array(simd, end));
                there = there << 4 | (start.simd_le(slope) & end.simd_gt(slope)).to_bitmask();
            }
            there
        });
        let mut front = None;
        while let Some(facet) = self.facets.get(there.trailing_zeros() as usize) {
            there &= there - 1;
            front = if facet.is_before(front, slope) { Some(facet) } else { front };
        }
        front.copied()
    }

    /// The first slope from `after` to `until` at which `front` is hidden.
    pub(super) fn first_change(&self, after: f64, until: f64, front: Option<&Facet>) -> f64 {
        dispatch!(const { Isa::baseline() }, simd => {
            let stretch = [f64x4::splat(simd, after), f64x4::splat(simd, until)];
            let front = front.map(|front| front.line.map(|term| f64x4::splat(simd, term)));
            let mut change = stretch[1];
            for quad in &self.quads {
                let [start, end, ahead, rate] = quad.map(|column| f64x4::load_array(simd, column));
                change = change.min(takeover([start, end], [ahead, rate], stretch, front));
            }
            change.reduce_min()
        })
    }
}
