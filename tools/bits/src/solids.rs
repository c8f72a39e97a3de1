use rumbo::{SolidId, TileGrid, WallId, Walls};

use crate::chain::Chain;

pub const PARTS: &[crate::Part] = &[("solids", solids), ("tiles", tiles)];

fn probe(chain: &mut Chain, walls: &Walls) {
    let (point, radius) = (chain.point(), chain.below(4) as f32 * 3.0);
    chain.add(walls.solid_at(point).map_or(u32::MAX, |solid| solid.index() as u32));
    chain.floats(walls.signed_distance(point).as_slice());
    chain.points(walls.nearest_free(point, radius).as_slice());
    chain.points(&walls.bounds().unwrap_or_default());
}

fn solids(chain: &mut Chain) {
    let mut walls = Walls::default();
    for _ in 0..30 {
        walls.add_solid([(); 4].map(|()| chain.point().map(|value| value / 3.0))).unwrap();
    }
    for _ in 0..600 {
        let solid = SolidId::new(chain.below(30));
        walls.place_solid(solid, chain.point(), chain.angle().snap(24)).unwrap();
        walls.set_solid_enabled(solid, chain.below(4) > 0).unwrap();
        probe(chain, &walls);
    }
}

fn tiles(chain: &mut Chain) {
    let grid = TileGrid::new([-160.0; 2], [20.0, 13.3], [16, 24], |_, _| chain.below(3) > 0);
    let mut walls = Walls::default();
    let rock = walls.add_tiles(grid.unwrap()).unwrap();
    for _ in 0..600 {
        let before = walls.revision();
        walls.set_tile(rock, [chain.below(16), chain.below(24)], chain.below(2) == 0).unwrap();
        for wall in walls.changes_since(before).unwrap() {
            chain.add(wall.index() as u32);
            chain.points(&walls.ends(wall).unwrap_or_default());
        }
        let wall = WallId::new(chain.below(walls.id_bound()));
        let tile = walls.tile_behind(wall, chain.point()).map_or([0; 2], |(_, tile)| tile);
        tile.into_iter().for_each(|place| chain.add(place as u32));
        probe(chain, &walls);
    }
}
