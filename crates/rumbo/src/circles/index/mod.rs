//! The index behind `Circles`, which is cheap enough to build every frame.
//!
//! `tiling` sorts the circles so that neighbours lie together in `columns`. Two things then point
//! into them. The `tree` is a packed BVH, which suits any scene. The `grid` finds what is close by
//! with no descent, and declines where that would be slow.

mod bounds;
mod columns;
mod frame;
mod grid;
mod memory;
mod tiling;
mod tree;

pub(crate) use bounds::Bounds;
pub(super) use columns::{Columns, LANES, Run, lane_numbers, lanes_in};
pub(super) use memory::make_room;
pub(super) use tree::{Child, Node, Tree, Visitor};

use core::f64::consts::FRAC_1_PI;

use super::circle::Circle;
use crate::math::Aabb;
use crate::math::isa::{self, Isa};
use crate::math::vector::sqrt;
use grid::{Grids, Spans};
use tiling::Tiler;

#[derive(Clone)]
pub(super) struct Index {
    pub(super) columns: Columns,
    grids: Grids,
    pub(super) tree: Tree,
    pub(super) isa: Isa,
    least_radius: f32,
    tiler: Tiler,
}

impl Default for Index {
    fn default() -> Self {
        let (columns, grids, tree, tiler) = Default::default();
        Self { columns, grids, tree, isa: isa::best(), least_radius: 0.0, tiler }
    }
}

impl Index {
    pub(super) fn len(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn rebuild(&mut self, circles: &[Circle]) {
        let Self { columns, grids, tree, isa, least_radius, tiler } = self;
        tiler.sort(circles, |circle| circle.centre, columns.ids_mut(), grids);
        *least_radius = columns.fill(circles);
        tree.rebuild(*isa, columns, tiler);
    }

    /// A distance that nearly always holds `count` centres, if they are spread evenly round `point`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn likely_reach(&self, point: [f32; 2], count: f64) -> f32 {
        // The number in a disc is a Poisson variable, so its deviation is the root of its mean.
        let mean = count + 1.0 + 1.6 * sqrt(count);
        self.grids.spacing_at(point) * sqrt(mean * FRAC_1_PI) as f32
    }

    /// The same for rims.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn likely_range(&self, point: [f32; 2], count: f64) -> f32 {
        self.likely_reach(point, count) - self.least_radius
    }

    /// At least how far any centre can be, if its rim is within `range`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn reach(&self, range: f32) -> f32 {
        bounds::reach(self.tree.root.bounds.radius, range)
    }

    /// Shows `visit` runs that hold every centre within `reach` of `point`, `RUNS` at a time.
    /// False, with none shown, if the grid declines.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn visit_near<const RUNS: usize>(
        &self,
        point: [f32; 2],
        reach: f32,
        mut visit: impl FnMut(Run),
    ) -> bool {
        let mut spans = Spans::new();
        // Rounding is monotonic, so no centre within reach lies past a rounded edge.
        if !self.grids.cover(Aabb::point(point).grown(reach), &mut spans) {
            return false;
        }
        for span in &spans {
            let (mut start, end) = (span.start as usize, span.end as usize);
            loop {
                for _ in 0..RUNS {
                    let len = (end - start).min(LANES);
                    visit(Run::new(start, len));
                    start += len;
                }
                if start == end {
                    break;
                }
            }
        }
        true
    }
}
