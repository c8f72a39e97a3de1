use core::fmt;

use super::set::Walls;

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
    pub(super) walls: &'a Walls,
    pub(super) layers: u32,
    /// Never NaN or infinite. Negative if nothing is in range.
    pub(super) range: f32,
}

impl Walls {
    /// Starts a query that is limited by range or layers.
    #[inline]
    pub fn query(&self) -> Query<'_> {
        Query { walls: self, layers: u32::MAX, range: f32::MAX }
    }
}

impl<'a> Query<'a> {
    /// Considers only walls that have one of these layer bits.
    #[inline]
    pub fn layers(self, mask: u32) -> Self {
        Self { layers: mask, ..self }
    }

    /// Reports only a [`Nearest`](crate::Nearest) or a [`Hit`](crate::Hit) whose `distance()` is at
    /// most `range`.
    ///
    /// A short range makes the search quicker. A negative or NaN one finds nothing. `is_clear`, `slide`
    /// and view cones ignore it, so that it never lets anything through a wall.
    #[inline]
    pub fn range(self, range: f32) -> Self {
        let range = if range >= 0.0 { range.abs().min(f32::MAX) } else { -1.0 };
        Self { range, ..self }
    }

    /// The walls that it searches.
    #[inline]
    #[must_use]
    pub fn walls(&self) -> &'a Walls {
        self.walls
    }

    /// Its [layer](Self::layers) bits: all of them, unless they were limited.
    #[inline]
    #[must_use]
    pub fn mask(&self) -> u32 {
        self.layers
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
