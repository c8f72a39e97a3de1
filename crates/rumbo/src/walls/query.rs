use alloc::vec::Vec;
use core::fmt;

use crate::bvh::{Filter, Found, GROUP, Tree};
use crate::walls::cast::{ray, sweep};
use crate::walls::duplicates::Copies;
use crate::walls::{Hit, Nearest, Walls, slide};

/// A search that is limited by range or layers, from [`Walls::query`].
///
/// ```
/// # use rumbo::Walls;
/// const GLASS: u32 = 1 << 1;
/// let mut walls = Walls::new([[[0.0, 0.0], [0.0, 9.0]]])?;
/// let window = walls.add([[9.0, 0.0], [9.0, 9.0]])?;
/// walls.set_layers(window, GLASS)?;
///
/// let glass = walls.query().layers(GLASS);
/// assert_eq!(glass.nearest([1.0, 5.0]).unwrap().wall(), window);
/// assert_eq!(glass.range(5.0).nearest([1.0, 5.0]), None);
/// # Ok::<(), rumbo::WallError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use = "a query does nothing until it is run"]
pub struct Query<'a> {
    pub(crate) tree: &'a Tree,
    copies: &'a Copies,
    pub(crate) layers: u32,
    /// Never NaN or infinite. Negative if nothing is in range.
    pub(crate) range: f32,
}

impl<'a> Query<'a> {
    #[inline]
    pub(crate) fn new(walls: &'a Walls) -> Self {
        Self { tree: &walls.tree, copies: &walls.copies, layers: u32::MAX, range: f32::MAX }
    }

    /// Considers only walls that have one of these layer bits.
    #[inline]
    pub fn layers(self, mask: u32) -> Self {
        Self { layers: mask, ..self }
    }

    /// Reports only a [`Nearest`] or a [`Hit`] whose `distance()` is at most `range`.
    ///
    /// A short range makes the search quicker. A negative or NaN one finds nothing. `is_clear`, `slide` and
    /// view cones ignore it, so that it never lets anything through a wall.
    #[inline]
    pub fn range(self, range: f32) -> Self {
        let range = if range >= 0.0 { range.abs().min(f32::MAX) } else { -1.0 };
        Self { range, ..self }
    }

    /// [`Walls::nearest`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn nearest(&self, point: impl Into<[f32; 2]>) -> Option<Nearest> {
        let point = point.into();
        let found = self.tree.nearest(point, self.filter())?;
        Some(Nearest::new(point, found))
    }

    /// [`Walls::nearest_each`], among the walls considered.
    pub fn nearest_each(
        &self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        found: &mut Vec<Option<Nearest>>,
    ) {
        let (mut points, mut done) = (points.into_iter().map(Into::into), 0);
        loop {
            let mut group = [[0.0; 2]; GROUP];
            let len = group.iter_mut().zip(&mut points).map(|(slot, point)| *slot = point).count();
            found.resize(found.len().max(done + len), None);
            self.answer_group(&group, &mut found[done..done + len]);
            done += len;
            if len < GROUP {
                return found.truncate(done);
            }
        }
    }

    /// [`Walls::within`], among the walls considered.
    #[inline]
    pub fn within(&self, point: impl Into<[f32; 2]>, radius: f32, found: &mut Vec<Nearest>) {
        self.collect(point.into(), largest_square(self.range).min(largest_square(radius)), found);
    }

    /// [`Walls::cast`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
        ray::cast(self, from.into(), to.into())
    }

    /// [`Walls::is_clear`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn is_clear(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        ray::is_clear(self, from.into(), to.into())
    }

    /// [`Walls::sweep`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn sweep(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<Hit> {
        sweep::sweep(self, from.into(), to.into(), radius)
    }

    /// [`Walls::slide`], among the walls considered.
    #[inline]
    #[must_use]
    pub fn slide<P: Into<[f32; 2]> + From<[f32; 2]>>(
        &self,
        from: P,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> P {
        slide::slide(&self.range(f32::INFINITY), from.into(), to.into(), radius).into()
    }

    #[inline]
    fn filter(&self) -> Filter {
        Filter::new(largest_square(self.range), self.layers)
    }

    fn answer_group(&self, points: &[[f32; 2]; GROUP], answers: &mut [Option<Nearest>]) {
        let hint = |old: &Option<Nearest>| old.as_ref().map(Nearest::wall);
        let answer = |point, found: Option<Found>| found.map(|found| Nearest::new(point, found));
        self.tree.nearest_each(points, self.filter(), answers, hint, answer);
    }

    fn collect(&self, point: [f32; 2], reach_squared: f32, all: &mut Vec<Nearest>) {
        all.clear();
        self.tree.within(point, Filter::new(reach_squared, self.layers), |found| {
            all.push(Nearest::new(point, found));
            let copies = self.copies.hidden_by(found.wall.id());
            all.extend(
                copies.map(|copy| Nearest::new(point, self.tree.found_instead(copy, found))),
            );
        });
        // The tree's order depends on its history, which must not leak into a game.
        all.sort_unstable_by_key(|near| (near.distance_squared().to_bits(), near.wall()));
    }
}

/// The largest squared distance whose root rounds to at most `range`.
///
/// With a plain `range * range`, a wall's own `distance()` would often be too short to reach it.
#[inline]
fn largest_square(range: f32) -> f32 {
    if range.is_nan() || range < 0.0 {
        return -1.0;
    }
    let halfway = (f64::from(range) + f64::from(range.next_up())) / 2.0;
    let square = (halfway * halfway) as f32;
    if f64::from(square) < halfway * halfway { square } else { square.next_down() }
}

impl<'a> From<&Query<'a>> for Query<'a> {
    fn from(query: &Self) -> Self {
        *query
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query")
            .field("layers", &self.layers)
            .field("range", &self.range)
            .finish_non_exhaustive()
    }
}
