//! Tiled's shapes land where the editor draws them.

mod support;

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use rumbo::Walls;
use rumbo_levels::{Level, Loader};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use support::{bounds, distance, level, load, notes, segments, tmx};

fn objects(body: &str) -> Level {
    level(Loader::new(), &tmx(&format!("<objectgroup>{body}</objectgroup>")))
}

/// One tile of 10×20, whose shape is a line from (1, 2) to (3, 7).
fn tileset(attributes: &str, inside: &str) -> String {
    format!(
        r#"<tileset firstgid="1" tilewidth="10" tileheight="20" {attributes}>{inside}
        <tile id="0"><objectgroup><object x="1" y="2"><polyline points="0,0 2,5"/></object>
        </objectgroup></tile></tileset>"#
    )
}

fn one_cell(tileset: &str, gid: u32) -> Vec<[[f32; 2]; 2]> {
    let layer = format!(r#"<layer width="1" height="1"><data encoding="csv">{gid}</data></layer>"#);
    segments(&level(Loader::new(), &tmx(&format!("{tileset}{layer}"))))
}

#[test]
fn objects_turn_clockwise_about_their_corner() {
    let turned = objects(r#"<object x="5" y="5" width="20" height="10" rotation="90"/>"#);
    assert_eq!(segments(&turned)[0], [[5.0, 5.0], [5.0, 25.0]]);
    assert_eq!(bounds(&turned), [-5.0, 5.0, 5.0, 25.0]);
    assert_eq!(objects(r#"<object><polygon points="0,0 4,0 4,3"/></object>"#).walls().len(), 3);
    assert_eq!(objects(r#"<object><polyline points="0,0 4,0 4,3"/></object>"#).walls().len(), 2);
}

#[test]
fn capsules_and_ellipses_are_round() {
    let capsule = objects(r#"<object width="100" height="20"><capsule/></object>"#);
    assert_eq!(bounds(&capsule), [0.0, 0.0, 100.0, 20.0]);
    assert_eq!(distance(&capsule, [15.0, -3.0]), 3.0);
    assert!((distance(&capsule, [-2.0, -6.0]) - 10.0).abs() <= 0.1);
    let circle = objects(r#"<object width="100" height="100"><ellipse/></object>"#);
    assert!((49.9..50.0).contains(&distance(&circle, [50.0, 50.0])));
}

#[test]
fn a_tall_tile_flips_diagonally_first_and_stands_on_its_cell() {
    let starts = [(1, -8), (2, 1), (1, 8), (2, 9), (9, -8), (18, 1), (9, 8), (18, 9)];
    for (flips, (x, y)) in (0..).zip(starts) {
        for hexagon_flag in [0, 1 << 28] {
            let walls = one_cell(&tileset("", ""), flips << 29 | hexagon_flag | 1);
            assert_eq!(walls[0][0], [x as f32, y as f32], "{flips:03b}");
        }
    }
}

#[test]
fn a_tileset_moves_and_scales_its_tiles() {
    let offset = tileset("", r#"<tileoffset x="4" y="-1"/>"#);
    assert_eq!(one_cell(&offset, 1), [[[5.0, -9.0], [7.0, -4.0]]]);
    assert_eq!(one_cell(&offset, 1 << 31 | 1), [[[13.0, -9.0], [11.0, -4.0]]]);
    assert_eq!(one_cell(&tileset(r#"tilerendersize="grid""#, ""), 1), [[[1.0, 1.0], [3.0, 3.5]]]);
    let fitted = tileset(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, "");
    assert_eq!(one_cell(&fitted, 1), [[[3.0, 1.0], [4.0, 3.5]]]);
}

#[test]
fn tile_objects_follow_their_alignment() {
    let map = |tileset: String| {
        let object = r#"<object gid="1" x="100" y="100" width="20" height="60"/>"#;
        tmx(&format!("{tileset}<objectgroup>{object}</objectgroup>"))
    };
    let names = "topleft top topright left center right bottomleft bottom bottomright unspecified";
    for (place, name) in (0..9).chain([6]).zip(names.split(' ')) {
        let (x, y) = (100.0 - 10.0 * (place % 3) as f32, 100.0 - 30.0 * (place / 3) as f32);
        let map = map(tileset(&format!(r#"objectalignment="{name}""#), ""));
        assert_eq!(segments(&level(Loader::new(), &map))[0][0], [x + 2.0, y + 6.0], "{name}");
        assert_eq!(
            bounds(&level(Loader::new().tile_boxes(true), &map)),
            [x, y, x + 20.0, y + 60.0]
        );
    }
    let shifted = map(tileset("", r#"<tileoffset x="1" y="1"/>"#));
    assert_eq!(segments(&level(Loader::new(), &shifted))[0][0], [104.0, 49.0]);
}

#[test]
fn every_encoding_gives_the_same_walls() {
    let plain = [1_u32, 0, 1, 1].map(u32::to_le_bytes).concat();
    let (mut gzip, mut zlib) = (Vec::new(), Vec::new());
    GzEncoder::new(&*plain, Compression::fast()).read_to_end(&mut gzip).unwrap();
    ZlibEncoder::new(&*plain, Compression::fast()).read_to_end(&mut zlib).unwrap();
    let zstd = compress_to_vec(&*plain, CompressionLevel::Fastest);
    let xml = |data: &str| tmx(&format!(r#"<layer width="2" height="2">{data}</layer>"#));
    let json = |data: &str| {
        let layer = format!(r#"{{"type": "tilelayer", "width": 2, "height": 2, {data}}}"#);
        format!(r#"{{"tilewidth": 10, "tileheight": 10, "layers": [{layer}]}}"#)
    };
    let mut maps = vec![
        xml("<data encoding='csv'>\r\n1,0,\r\n1,1\r\n</data>"),
        xml("<data><tile gid='1'/><tile/><tile gid='1'/><tile gid='1'/></data>"),
        json(r#""data": [1, 0, 1, 1]"#),
    ];
    for (packing, bytes) in [("", plain), ("gzip", gzip), ("zlib", zlib), ("zstd", zstd)] {
        let text = BASE64_STANDARD.encode(bytes);
        maps.push(xml(&format!(
            "<data encoding='base64' compression='{packing}'> {text}\n</data>"
        )));
        let text = text.replace('/', "\\/");
        maps.push(json(&format!(r#""compression": "{packing}", "data": "{text}""#)));
    }
    let expected = Walls::grid([2, 2], [10.0; 2], |x, y| (x, y) != (1, 0)).unwrap();
    for map in maps {
        assert!(level(Loader::new().cells(true), &map).walls().iter().eq(expected.iter()), "{map}");
    }
}

#[test]
fn chunks_merge_and_offsets_add_up() {
    let map = r#"<map infinite="1" tilewidth="10" tileheight="10">
        <group name="a" offsetx="100"><group name="b" offsety="0.5"><layer name="c" offsetx="3">
        <data encoding="csv"><chunk x="0" y="-1" width="2" height="1">1,0</chunk>
        <chunk x="-2" y="-1" width="2" height="1">1,1</chunk></data></layer></group></group>
        <layer name="empty" width="9" height="9"><data encoding="csv"/></layer></map>"#;
    for name in ["a", "c", "a/b", "a/b/c"] {
        let level = level(Loader::new().cells(true).layer(name).layer("empty"), map);
        assert_eq!((level.walls().len(), bounds(&level)), (4, [83.0, -9.5, 113.0, 0.5]));
    }
}

#[test]
fn templates_and_tilesets_may_be_in_either_syntax() {
    let map = r#"{"tilewidth": 10, "tileheight": 10, "layers": [{"type": "objectgroup", "objects": [
        {"id": 7, "template": "../kit/gate.tx", "x": 50, "y": 50, "name": "north"}]}]}"#;
    let gate = r#"<template><tileset firstgid="5" source="set.tsj"/>
        <object gid="6" name="gate" type="door" width="20" height="20"/></template>"#;
    let bar = r#"{"object": {"width": 4, "height": 2, "capsule": true}}"#;
    // The editor ignores a width that comes without a height.
    let tile =
        r#"{"id": 1, "objectgroup": {"objects": [{"template": "bar.tj", "x": 1, "width": 8}]}}"#;
    for tiles in [format!("[{tile}]"), format!(r#"{{"1": {tile}}}"#)] {
        let set = format!(r#"{{"tilewidth": 10, "tileheight": 10, "tiles": {tiles}}}"#);
        let files = [
            ("maps/a.json", map),
            ("kit/gate.tx", gate),
            ("kit/set.tsj", &set),
            ("kit/bar.tj", bar),
        ];
        let level = load(Loader::new().class("door"), &files).unwrap();
        assert_eq!(bounds(&level), [52.0, 30.0, 60.0, 34.0]);
        let [part] = level.parts() else { panic!("{:?}", level.parts()) };
        assert_eq!((part.id(), part.name(), part.class()), ("7", "north", "door"));
    }
}

#[test]
fn each_wall_knows_where_it_came_from() {
    let level = Loader::new().open("tests/fixtures/keep.tmx").unwrap();
    let origin = |point| {
        let part = level.part_of(level.walls().nearest(point).unwrap().wall()).unwrap();
        [part.layer(), part.name(), part.class()]
    };
    assert_eq!(origin([200.0, 60.0]), ["Obstacles", "door", ""]);
    assert_eq!(origin([42.0, 70.0]), ["Stone", "", "slope"]);
    assert_eq!(origin([100.0, 90.0]), ["Stone", "", ""]);
    let ids = level.parts().iter().flat_map(|part| part.walls());
    assert!(ids.eq(level.walls().iter().map(|(wall, _)| wall)));
    assert!(level.part_of(rumbo::WallId::new(level.walls().len())).is_none());
    assert!(notes(&level).contains(r#"left out "Triggers""#));
}

#[test]
fn the_default_goes_by_name_and_then_by_what_there_is() {
    let map = |name: &str| {
        tmx(&format!(
            r#"<layer name="Grass" width="2" height="1"><data encoding="csv">1,1</data></layer>
            <layer name="{name}" width="2" height="1"><data encoding="csv">0,1</data></layer>"#
        ))
    };
    let by_name = level(Loader::new(), &map("my_Collision"));
    assert_eq!(bounds(&by_name), [10.0, 0.0, 20.0, 10.0]);
    assert!(notes(&by_name).contains(r#"as solid in "my_Collision""#));
    for name in ["Trees", "Non-solid", "Wallpaper"] {
        let everything = level(Loader::new(), &map(name));
        assert_eq!(everything.walls().len(), 8);
        assert!(notes(&everything).contains("took every tile as solid"));
    }
    assert!(level(Loader::new().layer("Grass"), &map("Walls")).walls().is_empty());
}

#[test]
fn a_tile_layer_gives_the_same_walls_named_or_not() {
    // Tile 1 has a shape of one wall, and tile 2 has none.
    for (gids, count) in [("2,2", 4), ("1,2", 1), ("0,0", 0)] {
        let layer = format!(r#"<data encoding="csv">{gids}</data>"#);
        let layer = format!(r#"<layer name="Walls" width="2" height="1">{layer}</layer>"#);
        let map = tmx(&format!("{}{layer}", tileset("", "")));
        let [chosen, named] =
            [Loader::new(), Loader::new().layer("Walls")].map(|loader| level(loader, &map));
        assert_eq!((segments(&chosen), chosen.walls().len()), (segments(&named), count));
        assert_eq!(notes(&named).contains("as solid"), count == 4);
    }
}

#[test]
fn whatever_is_skipped_is_told() {
    let level = objects(
        r#"<object width="1" height="1"/><object><point/></object><object><point/></object>
        <object width="9" height="9"><text>hi</text></object><object/><object gid="3"/>"#,
    );
    assert_eq!(level.walls().len(), 4);
    for what in ["2 points", "1 text", "1 object of no size", "1 tile that is in no tileset"] {
        assert!(notes(&level).contains(&format!("skipped {what} in")), "{}", notes(&level));
    }
}
