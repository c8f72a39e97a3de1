//! Solids that are made of tiles.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::math::pose::Pose;
use crate::math::vector::is_finite;
use crate::walls::error::{WallError, WallErrorKind, checked};
use crate::walls::id::{SolidId, WallId};
use crate::walls::set::Walls;
use crate::walls::state::{Settings, Shape};
use crate::walls::tiles::{TileGrid, Tiles, outline};
use crate::walls::wall::Wall;

impl Walls {
    /// The outlines of a grid's solid cells, with no inner edges, and one wall for each straight run.
    ///
    /// `size` is `[columns, rows]`, and `cell` is one cell's width and height. Cell `(0, 0)` has
    /// its corner at the origin, and everything outside the grid is empty. `is_solid(column, row)`
    /// is asked once for each cell, row by row. With y down, walls run clockwise round a solid.
    /// The solid cells together are solid 0. For cells that change, see [`TileGrid`].
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let rows = [b"#...", b"#...", b"####"];
    /// let walls = Walls::grid([4, 3], [16.0, 16.0], |column, row| rows[row][column] == b'#')?;
    /// assert_eq!(walls.len(), 6);
    /// assert_eq!(walls.nearest([40.0, 20.0]).unwrap().point(), [40.0, 32.0]);
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new). More columns or rows than [`MAX_WALLS`](Self::MAX_WALLS) count as too
    /// many walls.
    #[doc(alias = "tilemap", alias = "from_tiles")]
    pub fn grid(
        size: [usize; 2],
        cell: impl Into<[f32; 2]>,
        is_solid: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, WallError> {
        if size[0].max(size[1]) > Self::MAX_WALLS {
            return Err(WallError::too_many());
        }
        let ([width, height], mut segments) = (cell.into().map(f64::from), Vec::new());
        let place =
            |[x, y]: [u32; 2]| [(f64::from(x) * width) as f32, (f64::from(y) * height) as f32];
        outline(size, is_solid, |run| {
            checked(segments.len(), run.corners().map(place)).map(|ends| segments.push(ends))
        })?;
        let mut walls = Self::new(segments)?;
        if !walls.is_empty() {
            walls.make_solid((0..walls.len()).map(WallId::new))?;
        }
        Ok(walls)
    }

    /// Adds a grid as one solid, whose tiles can be [set and cleared](Self::set_tile).
    ///
    /// Its walls are always the runs that [`grid`](Self::grid) would give for its tiles.
    ///
    /// # Errors
    ///
    /// If that would make too many walls. Nothing changes.
    pub fn add_tiles(&mut self, grid: TileGrid) -> Result<SolidId, WallError> {
        let runs = grid.runs(Self::MAX_WALLS - self.len()).ok_or(WallError::too_many())?;
        let mut tiles = Box::new(Tiles::new(grid));
        let id = self.solids_mut().next_id();
        let settings = Settings::NEW.with_solid(Some(id));
        let entries: Vec<_> =
            runs.iter().map(|&run| self.register(tiles.ends(run), settings)).collect();
        tiles.attach(runs.into_iter().zip(entries.iter().map(|entry| WallId::new(entry.item()))));
        self.bvh.extend(entries);
        self.solids_mut().insert(Shape::Tiles(tiles), settings);
        let entry = self.survey(id)?;
        self.solids_mut().bvh.insert(entry);
        Ok(id)
    }

    /// The present tiles of a solid from [`add_tiles`](Self::add_tiles). `None` for any other.
    #[must_use]
    pub fn tiles(&self, solid: SolidId) -> Option<&TileGrid> {
        Some(&self.solid(solid).ok()?.tiles()?.grid)
    }

    /// Makes the tile at `[column, row]` solid or empty.
    ///
    /// At most eight walls are added, moved or removed, however large the grid.
    ///
    /// # Errors
    ///
    /// If there is no such solid or tile, or no room for four more walls. Nothing changes.
    #[doc(alias = "set_cell", alias = "erase_cell", alias = "dig")]
    pub fn set_tile(
        &mut self,
        solid: SolidId,
        tile: [usize; 2],
        is_solid: bool,
    ) -> Result<(), WallError> {
        let (settings, is_full) = (self.solid(solid)?.settings, self.len() + 4 > Self::MAX_WALLS);
        let tiles = self.tiles_mut(solid)?;
        if !tiles.grid.has(tile) {
            return Err(WallError::of_no_wall(WallErrorKind::MissingTile));
        } else if tiles.grid.is_solid(tile) == is_solid {
            return Ok(());
        } else if is_full {
            return Err(WallError::too_many());
        }
        let repair = tiles.flip(tile);
        for (wall, heir) in repair.changed {
            match heir {
                Some(run) => {
                    let ends = self.tiles_mut(solid)?.ends(run);
                    self.update(Wall::new(wall, ends), settings);
                    self.begin_generation(wall);
                }
                None => self.delete(wall),
            }
        }
        for run in repair.added {
            let ends = self.tiles_mut(solid)?.ends(run);
            let wall = self.insert(ends, settings);
            self.tiles_mut(solid)?.attach([(run, wall)]);
        }
        Ok(())
    }

    /// The solid tile behind a wall, where that is nearest to `point`: the one that a hit breaks.
    ///
    /// `None` if the wall is not of a solid from [`add_tiles`](Self::add_tiles), or `point` is not
    /// finite.
    #[must_use]
    pub fn tile_behind(
        &self,
        wall: WallId,
        point: impl Into<[f32; 2]>,
    ) -> Option<(SolidId, [usize; 2])> {
        let (solid, point) =
            (self.solid_of(wall)?, Some(point.into()).filter(|&it| is_finite(it))?);
        Some((solid, self.solid(solid).ok()?.tiles()?.tile_behind(self.wall(wall).ends, point)?))
    }

    /// Gives the walls as they must become.
    pub(super) fn pose_tiles(
        &mut self,
        solid: SolidId,
        pose: Pose,
    ) -> Result<Vec<Wall>, WallError> {
        let tiles = self.tiles_mut(solid)?;
        tiles.set_pose(pose)?;
        Ok(tiles.runs().map(|(run, wall)| Wall::new(wall, tiles.ends(run))).collect())
    }

    fn tiles_mut(&mut self, solid: SolidId) -> Result<&mut Tiles, WallError> {
        match &mut self.solid_mut(solid)?.shape {
            Shape::Tiles(tiles) => Ok(tiles),
            Shape::Loops { .. } => Err(WallError::of_no_wall(WallErrorKind::MissingTile)),
        }
    }
}
