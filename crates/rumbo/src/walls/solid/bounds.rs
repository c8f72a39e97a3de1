//! The box round the walls, as four searches for the wall that reaches farthest.

use crate::math::Aabb;
use crate::math::simd::{f32x8, mask32x8, prelude::*};
use crate::walls::broad_phase::Cull;
use crate::walls::query::Query;
use crate::walls::set::Walls;

/// A rank is how far a box stops short of one side of a box round everything.
struct Side {
    axis: usize,
    is_high: bool,
    edge: f32,
}

impl Cull for Side {
    #[inline(always)]
    fn rank_boxes<S: Simd>(&self, boxes: Aabb<f32x8<S>>) -> (f32x8<S>, mask32x8<S>) {
        let reach = if self.is_high { boxes.max } else { boxes.min }[self.axis];
        ((reach - self.edge).abs(), mask32x8::splat(reach.simd, false))
    }
}

impl Walls {
    /// The least and the greatest corner of the box round all walls. `None` if none is switched on.
    #[doc(alias = "aabb", alias = "extent")]
    #[must_use]
    pub fn bounds(&self) -> Option<[[f32; 2]; 2]> {
        self.query().bounds()
    }
}

impl Query<'_> {
    /// [`Walls::bounds`], of the walls on the layers considered.
    #[must_use]
    pub fn bounds(&self) -> Option<[[f32; 2]; 2]> {
        let (outer, mut bounds) = (self.walls.bvh.aabb(), Aabb::EMPTY);
        for (axis, is_high) in Aabb::SIDES {
            let side =
                Side { axis, is_high, edge: if is_high { outer.max } else { outer.min }[axis] };
            self.broad_phase(&side, f32::MAX, |wall, rank| {
                bounds = bounds.union(Aabb::around(wall.ends));
                Some(rank)
            });
        }
        // Adding zero turns -0 into 0, or the order of the search would choose between them.
        (bounds != Aabb::EMPTY)
            .then(|| [bounds.min, bounds.max].map(|it| it.map(|value| value + 0.0)))
    }
}
