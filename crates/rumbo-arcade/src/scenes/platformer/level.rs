//! The walls of the platformer: ground, ledges, blocks and a lift.

use rumbo::{Angle, Contact, SolidId, TileGrid, WallError, Walls};

use crate::shell::scene::Point;

const ROOM: [Point; 4] = [[20.0, 20.0], [780.0, 20.0], [780.0, 520.0], [20.0, 520.0]];
/// A hill, a pit for the lift, and a bank that is too steep to climb.
pub(super) const GROUND: [Point; 16] = [
    [20.0, 480.0],
    [160.0, 480.0],
    [250.0, 430.0],
    [340.0, 430.0],
    [390.0, 480.0],
    [440.0, 490.0],
    [520.0, 465.0],
    [590.0, 480.0],
    [650.0, 480.0],
    [650.0, 490.0],
    [720.0, 490.0],
    [720.0, 480.0],
    [735.0, 480.0],
    [780.0, 380.0],
    [780.0, 520.0],
    [20.0, 520.0],
];
/// Each runs left to right, so it blocks from above.
const LEDGES: [[Point; 2]; 6] = [
    [[45.0, 410.0], [135.0, 410.0]],
    [[45.0, 340.0], [135.0, 340.0]],
    [[45.0, 270.0], [135.0, 270.0]],
    [[45.0, 200.0], [190.0, 200.0]],
    [[190.0, 200.0], [360.0, 160.0]],
    [[440.0, 400.0], [540.0, 400.0]],
];
pub(super) const TILE: f32 = 20.0;
const TILES_CORNER: Point = [240.0, 160.0];
const TILES: [&[u8]; 10] = [
    b"......##############",
    b"....................",
    b"....................",
    b"....................",
    b"....................",
    b"....................",
    b"..........#####.....",
    b"######....#...#.....",
    b"#....#....#####.....",
    b"######..............",
];
const LIFT: [Point; 4] = [[650.0, 480.0], [720.0, 480.0], [720.0, 490.0], [650.0, 490.0]];
const LIFT_TRAVEL: f32 = 320.0;
const LIFT_SPEED: f32 = 150.0;
/// Seconds for which the lift goes on rising after its rider has left it.
const LIFT_PATIENCE: f32 = 1.2;

pub(super) struct Level {
    pub(super) walls: Walls,
    blocks: SolidId,
    lift: SolidId,
    lift_height: f32,
    lift_called_for: f32,
}

impl Level {
    pub(super) fn new() -> Self {
        Self::build().expect("the level is in range")
    }

    fn build() -> Result<Self, WallError> {
        let mut walls = Walls::polygon(ROOM)?;
        walls.add_solid(GROUND)?;
        for ends in LEDGES {
            let ledge = walls.add(ends)?;
            walls.set_one_way(ledge, true)?;
        }
        let size = [TILES[0].len(), TILES.len()];
        let grid = TileGrid::new(TILES_CORNER, [TILE; 2], size, |x, y| TILES[y][x] == b'#')?;
        let (blocks, lift) = (walls.add_tiles(grid)?, walls.add_solid(LIFT)?);
        Ok(Self { walls, blocks, lift, lift_height: 0.0, lift_called_for: 0.0 })
    }

    /// The lift rises while it is stood on, and otherwise comes down.
    pub(super) fn advance(&mut self, floor: Option<Contact>, dt: f32) {
        let is_ridden = floor.is_some_and(|it| self.walls.solid_of(it.wall()) == Some(self.lift));
        self.lift_called_for = if is_ridden { LIFT_PATIENCE } else { self.lift_called_for - dt };
        let rise = (LIFT_SPEED * dt).copysign(self.lift_called_for);
        self.lift_height = (self.lift_height + rise).clamp(0.0, LIFT_TRAVEL);
        let offset = [0.0, -self.lift_height];
        self.walls.place_solid(self.lift, offset, Angle::ZERO).expect("the lift exists");
    }

    /// Breaks the block that a contact is with, if it is with one, and gives its corner.
    pub(super) fn break_block(&mut self, contact: &Contact) -> Option<Point> {
        let (blocks, tile) = self.walls.tile_behind(contact.wall(), contact.point())?;
        self.walls.set_tile(blocks, tile, false).ok()?;
        Some(corner_of(tile))
    }

    /// The corner of each block that is left.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Point> {
        let grid = self.walls.tiles(self.blocks).expect("the blocks exist");
        let [columns, rows] = grid.size();
        let tiles = (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]));
        tiles.filter(|&tile| grid.is_solid(tile)).map(corner_of)
    }

    pub(super) fn lift(&self) -> [Point; 4] {
        LIFT.map(|[x, y]| [x, y - self.lift_height])
    }
}

fn corner_of(tile: [usize; 2]) -> Point {
    [0, 1].map(|axis| TILES_CORNER[axis] + tile[axis] as f32 * TILE)
}
