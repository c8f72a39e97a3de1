//! What the level targets share.
//!
//! An input is a line of options, the level, and the files that it links to:
//!
//! ```text
//! layer=Stone cells
//! <map>…</map>
//! --- stone.tsx
//! <tileset>…</tileset>
//! ```

use std::io::ErrorKind;

use rumbo::{Angle, Sector, Turn, ViewCone, Walls};
use rumbo_levels::{Filter, Level, Loader};

/// A Tiled map in XML.
pub fn tiled_xml(input: &[u8]) -> bool {
    level(input, "<map")
}

/// A Tiled map or world in JSON.
pub fn tiled_json(input: &[u8]) -> bool {
    level(input, "\"tilewidth\"")
}

/// An `LDtk` project.
pub fn ldtk(input: &[u8]) -> bool {
    level(input, "\"layerInstances\"")
}

/// A drawing.
pub fn svg(input: &[u8]) -> bool {
    level(input, "<svg")
}

/// Loads a level and queries its walls.
///
/// One loader reads every format, so a level without `mark` in it is left to another target.
fn level(input: &[u8], mark: &str) -> bool {
    let input = String::from_utf8_lossy(input);
    let Some((options, files)) = input.split_once('\n') else { return false };
    let mut files = files.split("\n--- ");
    let Some(level) = files.next().filter(|level| level.contains(mark)) else {
        return false;
    };
    let resolve = |path: &str| {
        let mut linked = files.clone().filter_map(|file| file.split_once('\n'));
        let (_, text) = linked.find(|&(name, _)| name == path).ok_or(ErrorKind::NotFound)?;
        Ok(text.into())
    };
    match options.split(' ').fold(Loader::new(), set).load("level", level.as_bytes(), resolve) {
        Ok(level) => {
            check_origins(&level);
            check_objects_and_cells(&level);
            check_queries(level.walls());
            // Baking is slow, so only some inputs get it.
            if input.len().is_multiple_of(8) && level.walls().len() < 1000 {
                check_baking(level.walls());
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    true
}

fn set(loader: Loader, option: &str) -> Loader {
    let filter = |text: &str| text.parse().unwrap_or_else(|_| Filter::new());
    match option.split_once('=').unwrap_or((option, "")) {
        ("name", name) => loader.name(name),
        ("property", name) => loader.property(name),
        ("tile", number) => loader.tile(number.parse().unwrap_or(0)),
        ("depth", number) => loader.depth(number.parse().unwrap_or(0)),
        ("project", path) => loader.project(path),
        ("also", text) => loader.also(filter(text)),
        ("without", text) => loader.without(filter(text)),
        ("one_way", text) => loader.one_way(filter(text)),
        ("solid", text) => loader.solid(filter(text)),
        ("shapes_or_cells", _) => loader.shapes_or_cells(true),
        ("split_classes", _) => loader.split_classes(true),
        ("layer", name) => loader.layer(name),
        ("class", name) => loader.class(name),
        ("level", name) => loader.level(name),
        ("world", name) => loader.world(name),
        ("value", number) => loader.value(number.parse().unwrap_or(0)),
        ("tolerance", number) => loader.tolerance(number.parse().unwrap_or(1.0)),
        ("cells", _) => loader.cells(true),
        ("tile_boxes", _) => loader.tile_boxes(true),
        _ => loader,
    }
}

fn check_origins(level: &Level) {
    assert!(!level.notes().any(|note| note.contains(char::is_control)));
    let ids = level.parts().iter().flat_map(|part| part.walls());
    assert!(ids.eq(level.walls().iter().map(|(wall, _)| wall)));
    let counts = level.layers().iter().map(|layer| layer.wall_count());
    assert_eq!(counts.sum::<usize>(), level.walls().len());
    for part in level.parts() {
        let layer = &level.layers()[part.layer_index()];
        assert!(layer.is_taken() && layer.name() == part.layer());
    }
}

fn check_objects_and_cells(level: &Level) {
    for object in level.objects().take(100) {
        assert_eq!(level.layers()[object.layer_index()].name(), object.layer());
        assert_eq!(level.object(object.id()).is_some(), !object.id().is_empty());
        assert!(
            object
                .walls()
                .all(|wall| level.object_of(wall).is_some_and(|it| it.id() == object.id()))
        );
        assert!(object.properties().to_string().starts_with('{'));
    }
    for cells in level.layers().iter().take(4).filter_map(|layer| layer.cells().ok()) {
        cells.iter().take(20).for_each(|cell| _ = cells.at(cell.centre()));
    }
}

/// From the walls' own ends, where ties and zero lengths are.
fn check_queries(walls: &Walls) {
    let mut from = [3.0, 5.0];
    for (wall, [start, end]) in walls.iter().step_by(walls.len() / 3 + 1) {
        let near = walls.nearest(start).expect("there are walls");
        assert!(near.distance() == 0.0 && near.wall() <= wall, "{near:?} from {start:?}");

        let hit = walls.cast(from, end);
        assert_eq!(hit.is_none(), walls.is_clear(from, end));
        for hit in [hit, walls.sweep(from, end, 2.0)].into_iter().flatten() {
            assert!([hit.point(), hit.normal()].as_flattened().iter().all(|it| it.is_finite()));
        }
        let mut points = vec![walls.slide(from, end, 2.0)];
        assert!(points.as_flattened().iter().all(|it| it.is_finite()));
        if walls.len() < 100 {
            let sector = Sector::around(Angle::ZERO, Turn::QUARTER);
            ViewCone::new(from, sector, 100.0).outline(walls, &mut points);
            assert!(points.as_flattened().iter().all(|it| it.is_finite()));
        }
        from = start;
    }
}

fn check_baking(walls: &Walls) {
    let mut baked = walls.clone();
    baked.bake();
    for (_, [start, end]) in walls.iter().take(20) {
        for point in [start, [start[0] + 1.0, end[1] - 2.0]] {
            assert_eq!(baked.nearest(point), walls.nearest(point), "from {point:?}");
        }
    }
}
