pub(crate) mod baked;
pub(crate) mod broad_phase;
pub(crate) mod cast;
#[cfg(test)]
pub(crate) mod cost_tests;
pub(crate) mod duplicates;
pub(crate) mod error;
pub(crate) mod grid;
pub(crate) mod id;
pub(crate) mod measure;
pub(crate) mod nearest;
pub(crate) mod query;
pub(crate) mod slide;
pub(crate) mod twins;

use alloc::vec::Vec;
use core::fmt;

pub(crate) use crate::sight::span::Span;
pub use crate::walls::cast::hit::Hit;
pub use crate::walls::error::{WallError, WallErrorKind};
pub use crate::walls::id::WallId;
pub use crate::walls::nearest::result::Nearest;
pub use crate::walls::query::Query;
pub(crate) use crate::walls::slide::tolerance;

use crate::bvh::Tree;
use crate::math::projection::Ends;
use crate::walls::duplicates::Copies;

/// Line segments, indexed for the nearest wall, rays and moving circles.
///
/// Every answer equals a plain scan over all the walls, in which the lowest id wins a tie.
/// A wall of zero length is a point. Queries allocate nothing, and any
/// number of threads may run them at once.
///
/// ```
/// # use rumbo::Walls;
/// let mut walls = Walls::polyline([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]])?;
/// let door = walls.add([[0.0, 10.0], [10.0, 10.0]])?;
/// assert_eq!(walls.nearest([4.0, 8.0]).unwrap().wall(), door);
///
/// walls.set_enabled(door, false)?;
/// assert_eq!(walls.nearest([4.0, 8.0]).unwrap().point(), [10.0, 8.0]);
/// # Ok::<(), rumbo::WallError>(())
/// ```
#[derive(Clone)]
pub struct Walls {
    pub(crate) tree: Tree,
    settings: Vec<Settings>,
    copies: Copies,
}

#[derive(Clone, Copy, PartialEq)]
struct Settings {
    layers: u32,
    enabled: bool,
}

impl Settings {
    const NEW: Self = Self { layers: Walls::DEFAULT_LAYERS, enabled: true };

    /// To the tree, a wall that is off is on no layer.
    fn visible_layers(self) -> u32 {
        if self.enabled { self.layers } else { 0 }
    }
}

impl Walls {
    /// No coordinate of a wall may lie beyond this, either side of zero.
    pub const MAX_COORDINATE: f32 = 1e9;
    /// The most walls that one set can hold.
    pub const MAX_WALLS: usize = 50_000_000;
    /// The layer bits of a new wall: only the lowest.
    pub const DEFAULT_LAYERS: u32 = 1;

    /// Walls from `[start, end]` pairs. A wall's id is its place in the input, from zero.
    ///
    /// # Errors
    ///
    /// Names the first wall that is not finite, or is past [`MAX_COORDINATE`](Self::MAX_COORDINATE)
    /// or [`MAX_WALLS`](Self::MAX_WALLS).
    pub fn new<P: Into<[f32; 2]>>(
        segments: impl IntoIterator<Item = [P; 2]>,
    ) -> Result<Self, WallError> {
        let segments = segments.into_iter();
        let mut all = Vec::with_capacity(segments.size_hint().0.min(Self::MAX_WALLS));
        for ends in segments {
            all.push(checked(all.len(), ends)?);
        }
        Ok(Self::build(&all))
    }

    /// Walls that join each point to the next. Fewer than two points make none.
    ///
    /// For points in a slice, pass `points.iter().copied()`.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn polyline(
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<Self, WallError> {
        Self::new(chain(points, false))
    }

    /// A [polyline](Self::polyline), and a last wall back to the first point.
    ///
    /// That wall is left out if the points already end where they began. Only the outline counts:
    /// distances are positive inside too.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn polygon(
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<Self, WallError> {
        Self::new(chain(points, true))
    }

    fn build(segments: &[Ends]) -> Self {
        let mut walls = Self {
            tree: Tree::build(segments, Self::DEFAULT_LAYERS),
            settings: alloc::vec![Settings::NEW; segments.len()],
            copies: Copies::default(),
        };
        for (copy, original) in walls.tree.copies() {
            walls.hide(copy, original);
        }
        walls
    }

    /// The wall nearest to `point`.
    ///
    /// `None` if no wall is switched on, or `point` is not finite or is over 1.8e19 from them all.
    #[doc(alias = "project_point", alias = "closest")]
    #[inline]
    #[must_use]
    pub fn nearest(&self, point: impl Into<[f32; 2]>) -> Option<Nearest> {
        self.query().nearest(point)
    }

    /// Replaces the contents of `found` with the [`nearest`](Self::nearest) wall to each point.
    ///
    /// Keep `found` from frame to frame, with the points in the same order: each search starts from
    /// its last answer, which is a few times quicker for points that have moved little. What
    /// `found` held never changes the answers, and only its growth allocates.
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let floor = Walls::polyline([[0.0, 0.0], [10.0, 0.0]])?;
    /// let (agents, mut found) = ([[1.0, 2.0], [13.0, 4.0]], Vec::new());
    /// floor.nearest_each(agents, &mut found);
    /// assert_eq!(found[1].unwrap().distance(), 5.0);
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[doc(alias = "batch")]
    pub fn nearest_each(
        &self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        found: &mut Vec<Option<Nearest>>,
    ) {
        self.query().nearest_each(points, found);
    }

    /// Spends time and memory to make [`nearest`](Self::nearest) and
    /// [`nearest_each`](Self::nearest_each) quicker, in a level that mostly stands still.
    ///
    /// No answer changes. It takes some microseconds a wall, and keeps at most 2 MiB plus 80 bytes
    /// a wall. Up to 32 walls, such as doors, may be edited or added
    /// afterwards. One more undoes the baking until this is called again.
    pub fn bake(&mut self) {
        self.tree.bake();
    }

    /// Replaces the contents of `found` with every wall at most `radius` from `point`.
    ///
    /// They come nearest first, then by id. Reuse `found`, and only its growth allocates. A
    /// negative or NaN radius, or a point that is not finite, finds nothing.
    #[inline]
    pub fn within(&self, point: impl Into<[f32; 2]>, radius: f32, found: &mut Vec<Nearest>) {
        self.query().within(point, radius, found);
    }

    /// The first wall that the ray from `from` to `to` touches.
    ///
    /// Whether they touch is decided exactly, so no ray slips through a joint. Both ends of the ray
    /// and of a wall count: a ray that starts on a wall hits it at distance zero, and one that runs
    /// along a wall hits its nearer end. `None` also if a point is not finite: for an endless ray,
    /// advance by `f32::MAX`.
    #[doc(alias = "raycast", alias = "cast_ray", alias = "Linecast")]
    #[inline]
    #[must_use]
    pub fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
        self.query().cast(from, to)
    }

    /// Whether no wall touches the line between two points. False if one is not finite.
    ///
    /// It is quicker than [`cast`](Self::cast), and the same in both directions.
    #[doc(alias = "line_of_sight")]
    #[inline]
    #[must_use]
    pub fn is_clear(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        self.query().is_clear(from, to)
    }

    /// The first wall that a circle runs into, as its centre goes from `from` to `to`.
    ///
    /// A wall that it touches or overlaps at the start counts only if it moves closer, and one that
    /// it merely grazes does not count. With no radius this is a [`cast`](Self::cast). `None` also
    /// if a number is not finite, or the radius is negative.
    #[doc(alias = "CircleCast", alias = "cast_shape")]
    #[inline]
    #[must_use]
    pub fn sweep(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<Hit> {
        self.query().sweep(from, to, radius)
    }

    /// Where a circle ends up that tries to go from `from` to `to`, sliding along walls.
    ///
    /// Its centre never crosses a wall, however long the move, and it does not catch on joints. If
    /// it starts in a wall it is first pushed out. It rests `radius` from walls, give or take a few
    /// last places of its coordinates. If a number is not finite, or the radius is negative, it
    /// stays where it is.
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let floor = Walls::polyline([[0.0, 10.0], [8.0, 10.0], [16.0, 10.0]])?;
    /// assert_eq!(floor.slide([2.0, 7.0], [12.0, 17.0], 1.0), [12.0, 9.0]);
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[doc(alias = "move_and_slide")]
    #[inline]
    #[must_use]
    pub fn slide<P: Into<[f32; 2]> + From<[f32; 2]>>(
        &self,
        from: P,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> P {
        self.query().slide(from, to, radius)
    }

    /// Starts a query that is limited by range or layers.
    #[inline]
    pub fn query(&self) -> Query<'_> {
        Query::new(self)
    }

    /// How many walls there are, counting those switched off.
    #[must_use]
    pub fn len(&self) -> usize {
        self.settings.len()
    }

    /// Whether there are no walls at all.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.settings.is_empty()
    }

    /// Every wall's id and `[start, end]`, in order, counting those switched off.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (WallId, [[f32; 2]; 2])> + Clone {
        (0..self.len()).map(WallId::new).map(|wall| (wall, self.tree.ends(wall)))
    }

    /// A wall's `[start, end]`. `None` if there is no such wall.
    #[must_use]
    pub fn ends(&self, wall: WallId) -> Option<[[f32; 2]; 2]> {
        (wall.index() < self.len()).then(|| self.tree.ends(wall))
    }

    /// A wall's layer bits. `None` if there is no such wall.
    #[must_use]
    pub fn layers(&self, wall: WallId) -> Option<u32> {
        self.settings.get(wall.index()).map(|settings| settings.layers)
    }

    /// Whether the wall exists and is switched on.
    #[must_use]
    pub fn is_enabled(&self, wall: WallId) -> bool {
        self.settings.get(wall.index()).is_some_and(|settings| settings.enabled)
    }

    /// Adds a wall, with the next id.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and nothing changes.
    pub fn add(&mut self, ends: [impl Into<[f32; 2]>; 2]) -> Result<WallId, WallError> {
        Ok(self.push(checked(self.len(), ends)?))
    }

    /// Adds the walls of a [polyline](Self::polyline), and gives their ids.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and nothing changes.
    pub fn add_polyline(
        &mut self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<Vec<WallId>, WallError> {
        self.add_all(chain(points, false))
    }

    /// Adds the walls of a [polygon](Self::polygon), and gives their ids.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and nothing changes.
    pub fn add_polygon(
        &mut self,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<Vec<WallId>, WallError> {
        self.add_all(chain(points, true))
    }

    /// Moves a wall to a new `[start, end]`, near or far. It keeps its id, layers and switch.
    ///
    /// # Errors
    ///
    /// If there is no such wall, or as [`new`](Self::new). Nothing changes.
    #[doc(alias = "move_wall")]
    pub fn set_ends(
        &mut self,
        wall: WallId,
        ends: [impl Into<[f32; 2]>; 2],
    ) -> Result<(), WallError> {
        self.settings_mut(wall)?;
        let ends = checked(wall.index(), ends)?;
        self.apart_from_copies(wall, |walls| walls.tree.relocate(wall, ends));
        Ok(())
    }

    /// Sets a wall's layer bits, for [`Query::layers`]. No query finds a wall that has none.
    ///
    /// # Errors
    ///
    /// If there is no such wall.
    pub fn set_layers(&mut self, wall: WallId, layers: u32) -> Result<(), WallError> {
        self.change(wall, |settings| settings.layers = layers)
    }

    /// Switches a wall on or off. No query finds a wall that is off.
    ///
    /// # Errors
    ///
    /// If there is no such wall.
    #[doc(alias = "remove", alias = "disable")]
    pub fn set_enabled(&mut self, wall: WallId, enabled: bool) -> Result<(), WallError> {
        self.change(wall, |settings| settings.enabled = enabled)
    }

    fn settings_mut(&mut self, wall: WallId) -> Result<&mut Settings, WallError> {
        self.settings.get_mut(wall.index()).ok_or(WallError::new(wall, WallErrorKind::Missing))
    }

    fn change(&mut self, wall: WallId, edit: impl FnOnce(&mut Settings)) -> Result<(), WallError> {
        let settings = self.settings_mut(wall)?;
        let before = *settings;
        edit(settings);
        if *settings != before {
            self.apart_from_copies(wall, |walls| walls.show(wall));
        }
        Ok(())
    }

    fn hide(&mut self, copy: WallId, original: WallId) {
        self.copies.join(copy, original);
        self.tree.set_layers(copy, 0);
    }

    fn show(&mut self, wall: WallId) {
        self.tree.set_layers(wall, self.settings[wall.index()].visible_layers());
    }

    /// Makes a change that the wall's copies do not share, though they may each follow.
    fn apart_from_copies(&mut self, wall: WallId, change: impl FnOnce(&mut Self)) {
        let was_piled = self.copies.contains(wall);
        if let Some(lowest_left) = self.copies.leave(wall) {
            self.show(wall.max(lowest_left));
        }
        change(self);
        if was_piled {
            self.hide_if_copy(wall);
        }
    }

    fn hide_if_copy(&mut self, wall: WallId) {
        let (settings, [a, b]) = (self.settings[wall.index()], self.tree.ends(wall));
        let middle = [(a[0] + b[0]) / 2.0, (a[1] + b[1]) / 2.0];
        if let Some(near) = self.query().layers(settings.visible_layers()).nearest(middle)
            && near.wall() < wall
            && self.settings[near.wall().index()] == settings
            && [[a, b], [b, a]].contains(&self.tree.ends(near.wall()))
        {
            self.hide(wall, near.wall());
        }
    }

    fn add_all(&mut self, segments: impl Iterator<Item = Ends>) -> Result<Vec<WallId>, WallError> {
        let all = (self.len()..).zip(segments).map(|(index, ends)| checked(index, ends));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        Ok(all.into_iter().map(|ends| self.push(ends)).collect())
    }

    fn push(&mut self, ends: Ends) -> WallId {
        crate::bvh::push_sparingly(&mut self.settings, Settings::NEW);
        let wall = self.tree.add(ends, Self::DEFAULT_LAYERS);
        if self.tree.has_twin(wall) {
            self.hide_if_copy(wall);
        }
        wall
    }
}

/// No walls, ready to be [added](Walls::add) to.
impl Default for Walls {
    fn default() -> Self {
        Self::build(&[])
    }
}

/// All the walls, wherever a [`Query`] is asked for.
impl<'a> From<&'a Walls> for Query<'a> {
    fn from(walls: &'a Walls) -> Self {
        walls.query()
    }
}

impl<'a> From<&'a mut Walls> for Query<'a> {
    fn from(walls: &'a mut Walls) -> Self {
        walls.query()
    }
}

impl fmt::Debug for Walls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walls").field("len", &self.len()).finish_non_exhaustive()
    }
}

#[inline]
fn checked(index: usize, ends: [impl Into<[f32; 2]>; 2]) -> Result<Ends, WallError> {
    let ends = ends.map(Into::into);
    let values = ends.as_flattened();
    let kind = if index >= Walls::MAX_WALLS {
        WallErrorKind::TooMany
    } else if values.iter().all(|value| value.abs() <= Walls::MAX_COORDINATE) {
        return Ok(ends);
    } else if values.iter().all(|value| value.is_finite()) {
        WallErrorKind::TooFar
    } else {
        WallErrorKind::NotFinite
    };
    Err(WallError::new(WallId::new(index), kind))
}

fn chain(
    points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    closed: bool,
) -> impl Iterator<Item = Ends> {
    let mut points = points.into_iter().map(Into::into).fuse();
    let mut previous = points.next();
    let mut closing = None;
    let first = previous.filter(|_| closed);
    core::iter::from_fn(move || {
        let start = previous?;
        previous = points.next();
        match previous {
            Some(end) => {
                closing = first.filter(|&first| first != end);
                Some([start, end])
            }
            None => Some([start, closing?]),
        }
    })
}
