use core::fmt;

use super::index::Index;
use super::set::Circles;

/// A search among some of the circles, from [`Circles::query`].
///
/// ```
/// # use rumbo::Circles;
/// const FOES: u32 = 1 << 1;
/// let ships = [([0.0, 0.0], 1.0, FOES), ([5.0, 0.0], 1.0, FOES), ([9.0, 0.0], 1.0, FOES)];
/// let (me, health) = (0, [3, 0, 3]);
/// let mut circles = Circles::default();
/// circles.rebuild(ships)?;
///
/// let living = circles.query().layers(FOES).except(me).filter(|id| health[id] > 0);
/// assert_eq!(living.nearest([0.0, 0.0]).unwrap().index(), 2);
/// assert_eq!(living.range(5.0).nearest([0.0, 0.0]), None);
/// # Ok::<(), rumbo::CircleError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use = "a query does nothing until it is run"]
pub struct CircleQuery<'a, F = fn(usize) -> bool> {
    index: &'a Index,
    layers: u32,
    range: Option<f32>,
    except: u32,
    filter: Option<F>,
}

/// No circle has this id.
const NOBODY: u32 = u32::MAX;

impl Circles {
    /// Starts a query that is limited by layers, range or id.
    #[inline]
    pub fn query(&self) -> CircleQuery<'_> {
        let index = &self.index;
        CircleQuery { index, layers: u32::MAX, range: None, except: NOBODY, filter: None }
    }
}

impl<F: Fn(usize) -> bool> CircleQuery<'_, F> {
    /// Considers only circles that have one of these layer bits.
    #[inline]
    pub fn layers(self, mask: u32) -> Self {
        Self { layers: mask, ..self }
    }

    /// Reports only what has a `distance()` of at most `range`. NaN finds nothing.
    ///
    /// Pairs count as overlapping if their rims are at most this far apart, in place of zero.
    #[inline]
    pub fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Leaves out one circle, such as the one that is asking. For more, use a filter.
    #[doc(alias = "exclude", alias = "ignore")]
    #[inline]
    pub fn except(self, id: usize) -> Self {
        Self { except: id.try_into().unwrap_or(NOBODY), ..self }
    }

    #[inline]
    pub(crate) fn scope(&self) -> Scope<'_> {
        let Self { index, layers, range, except, .. } = *self;
        Scope { index, layers, range, except, filter: self.filter.as_ref().map(|keep| keep as _) }
    }
}

impl<'a> CircleQuery<'a> {
    /// Considers only circles whose id `keep` accepts. A query has one filter.
    ///
    /// `keep` may be asked about a circle in any order, more than once or never. To leave out most
    /// of the circles, [`layers`](Self::layers) is far quicker.
    #[inline]
    pub fn filter<G: Fn(usize) -> bool>(self, keep: G) -> CircleQuery<'a, G> {
        let Self { index, layers, range, except, .. } = self;
        CircleQuery { index, layers, range, except, filter: Some(keep) }
    }
}

/// A query without its closure's type, so that searches compile once, and in this crate.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(super) index: &'a Index,
    pub(super) layers: u32,
    pub(super) range: Option<f32>,
    pub(super) except: u32,
    pub(super) filter: Option<&'a dyn Fn(usize) -> bool>,
}

impl Scope<'_> {
    /// Layers aside, which are tested in SIMD.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn accepts(&self, id: u32) -> bool {
        id != self.except && self.filter.is_none_or(|keep| keep(id as usize))
    }

    /// The lesser of `limit` and the query's own range, made finite. `None` if nothing is that near.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn range_up_to(&self, limit: f32) -> Option<f32> {
        let range = self.range.unwrap_or(f32::MAX);
        let least = if range < limit { range } else { limit };
        // Adding zero turns -0, which would sort below a distance of 0, into 0.
        (range >= f32::MIN && limit >= f32::MIN).then_some(least.min(f32::MAX) + 0.0)
    }
}

/// All the circles, wherever a [`CircleQuery`] is asked for.
impl<'a> From<&'a Circles> for CircleQuery<'a> {
    fn from(circles: &'a Circles) -> Self {
        circles.query()
    }
}

impl<F> fmt::Debug for CircleQuery<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CircleQuery")
            .field("layers", &self.layers)
            .field("range", &self.range)
            .finish_non_exhaustive()
    }
}
