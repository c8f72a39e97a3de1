//! One edit.

use rumbo::{Angle, SolidId, TileGrid, WallError, WallId, Walls};

use super::places::Places;

/// An edit that is refused must change nothing.
pub(super) fn change(walls: &mut Walls, places: &mut Places<'_, '_>) {
    let seen = walls.revision();
    if try_change(walls, places).is_err() {
        assert_eq!(walls.revision(), seen);
    }
}

fn try_change(walls: &mut Walls, places: &mut Places<'_, '_>) -> Result<(), WallError> {
    let (sort, id) = (places.choices.below(20), places.choices.below(walls.id_bound() + 1));
    let wall = WallId::new(id);
    let solid = walls.solid_of(wall).unwrap_or(SolidId::new(id));
    match sort {
        0 | 1 => {
            let ends = [(); 2].map(|()| places.point(walls));
            let wall = walls.add(ends)?;
            assert_eq!(walls.ends(wall), Some(ends));
        }
        2 => {
            let [a, b] = walls.ends(wall).unwrap_or_default();
            walls.add(places.choices.pick(&[[a, b], [b, a]]))?;
        }
        3 => {
            let ends = [(); 2].map(|()| places.point(walls));
            walls.set_ends(wall, ends)?;
            assert_eq!(walls.ends(wall), Some(ends));
        }
        4 => walls.remove(wall)?,
        5 => walls.set_layers(wall, places.choices.below(8) as u32)?,
        6 => walls.set_enabled(wall, places.choices.flag())?,
        7 => walls.set_one_way(wall, places.choices.flag())?,
        8 => places.scatter().into_iter().for_each(|ends| _ = walls.add(ends)),
        9 => {
            let moves = (id..).map(WallId::new).zip(places.scatter());
            moves.for_each(|(wall, ends)| _ = walls.set_ends(wall, ends));
        }
        10 => (id..id + places.choices.below(256)).for_each(|id| _ = walls.remove(WallId::new(id))),
        11 => {
            let corners =
                Vec::from_iter((0..2 + places.choices.below(6)).map(|_| places.point(walls)));
            walls.add_solid(corners)?;
        }
        12 => {
            let corners = places.scatter().into_iter().map(|[start, _]| start);
            walls.add_solid(corners.chain([[0.0; 2]; 2]))?;
        }
        13 => {
            let (origin, cell) = (places.point(walls), [places.length(), places.length()]);
            let (size, bits) = ([(); 2].map(|()| places.choices.below(12)), places.choices.word());
            let is_solid = |x, y| bits >> ((x + 7 * y) % 32) & 1 == 1;
            walls.add_tiles(TileGrid::new(origin, cell, size, is_solid)?)?;
        }
        14 | 15 => {
            let size = walls.tiles(solid).map_or([0; 2], TileGrid::size);
            let tile = size.map(|count| places.choices.below(count + 1));
            let is_solid = walls.tiles(solid).is_some_and(|grid| !grid.is_solid(tile));
            walls.set_tile(solid, tile, is_solid)?;
            assert_eq!(walls.tiles(solid).unwrap().is_solid(tile), is_solid);
        }
        16 => {
            let facing = Angle::from_slot(places.choices.below(24), 24);
            walls.place_solid(solid, places.point(walls), facing)?;
        }
        17 => match places.choices.below(10) {
            8 => walls.set_solid_enabled(solid, places.choices.flag())?,
            9 => walls.remove_solid(solid)?,
            layers => walls.set_solid_layers(solid, layers as u32)?,
        },
        18 => _ = walls.make_solid((id..id + places.choices.below(8)).map(WallId::new))?,
        _ => *walls = super::queries::reloaded(walls),
    }
    Ok(())
}
