use alloc::vec::Vec;
use core::fmt;

use super::circle::Circle;
use super::error::{self, CircleError, checked};
use super::index::{Index, make_room};
use crate::bvh::push_sparingly;

/// Circles that move, indexed for the nearest, those in range, rays and overlapping pairs.
///
/// [Rebuild](Self::rebuild) it every frame. A point is a circle of radius zero. Every answer equals
/// a plain scan, in which the lowest id wins a tie. Any number of threads may query it at once.
///
/// ```
/// # use rumbo::Circles;
/// let (mut enemies, mut found, mut pairs) = (Circles::default(), Vec::new(), Vec::new());
///
/// // Each frame:
/// enemies.rebuild([([0.0, 0.0], 8.0), ([16.0, 0.0], 8.0), ([90.0, 0.0], 8.0)])?;
/// assert_eq!(enemies.nearest([70.0, 0.0]).unwrap().index(), 2);
///
/// enemies.within([30.0, 0.0], 25.0, &mut found);
/// assert_eq!(found.len(), 2);
///
/// enemies.overlaps(&mut pairs);
/// assert_eq!(pairs, [[0, 1]]);
/// # Ok::<(), rumbo::CircleError>(())
/// ```
#[doc(alias = "spatial_hash", alias = "kd_tree", alias = "quadtree", alias = "broad_phase")]
#[derive(Clone, Default)]
pub struct Circles {
    pub(super) index: Index,
    /// Input waits here until all of it has been checked.
    incoming: Vec<Circle>,
}

impl Circles {
    /// The most circles that one set can hold.
    pub const MAX_CIRCLES: usize = error::MAX_CIRCLES;

    /// Replaces all the circles. Each is `(centre, radius)` or `(centre, radius, layers)`, and its id
    /// is its place in the input, from zero.
    ///
    /// The set keeps its memory, so a steady frame allocates nothing.
    ///
    /// # Errors
    ///
    /// Names the first circle that is not finite, has a negative radius, or is past
    /// [`MAX_CIRCLES`](Self::MAX_CIRCLES). The old circles stay.
    pub fn rebuild(
        &mut self,
        circles: impl IntoIterator<Item = impl Into<Circle>>,
    ) -> Result<(), CircleError> {
        let circles = circles.into_iter();
        make_room(&mut self.incoming, circles.size_hint().0.min(Self::MAX_CIRCLES));
        for (index, circle) in circles.enumerate() {
            push_sparingly(&mut self.incoming, checked(index, circle.into())?);
        }
        self.index.rebuild(&self.incoming);
        Ok(())
    }

    /// How many circles there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl fmt::Debug for Circles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Circles").field("len", &self.len()).finish_non_exhaustive()
    }
}
