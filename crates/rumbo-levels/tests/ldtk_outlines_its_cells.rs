//! LDtk's layouts and versions, and the outline of cells that overlap.
mod support;

use rumbo::Walls;
use rumbo_levels::Loader;
use serde_json::{Value, json};
use support::{bounds, distance, level, load, notes};

/// A level of one layer, in cells of 10×10.
fn room(name: &str, [x, y]: [i32; 2], columns: usize, values: &[u32]) -> Value {
    let rows = values.len() / columns;
    json!({
        "identifier": name, "worldX": x, "worldY": y, "pxWid": columns * 10, "pxHei": rows * 10,
        "layerInstances": [{
            "__identifier": "Rock", "__type": "IntGrid", "__gridSize": 10,
            "__cWid": columns, "__cHei": rows, "intGridCsv": values,
        }],
    })
}

fn project(layout: &str, levels: &[Value]) -> String {
    json!({ "worldLayout": layout, "levels": levels }).to_string()
}

#[test]
fn every_layout_places_its_levels() {
    let rooms = |places: [[i32; 2]; 2]| places.map(|place| room("a", place, 2, &[1, 1]));
    for (layout, places, walls, expected) in [
        ("LinearHorizontal", [[-1, -1]; 2], 4, [0.0, 0.0, 40.0, 10.0]),
        ("LinearVertical", [[-1, -1]; 2], 4, [0.0, 0.0, 20.0, 20.0]),
        ("GridVania", [[0, 0], [-20, 0]], 4, [-20.0, 0.0, 20.0, 10.0]),
        ("Free", [[-1, -1], [19, 2]], 8, [-1.0, -1.0, 39.0, 12.0]),
    ] {
        let level = level(Loader::new(), &project(layout, &rooms(places)));
        assert_eq!((level.walls().len(), bounds(&level)), (walls, expected), "{layout}");
    }
}

#[test]
fn a_layer_offset_counts_once() {
    let mut room = room("a", [100, 100], 1, &[1]);
    room["layerInstances"][0]["pxOffsetX"] = 2.into();
    room["layerInstances"][0]["__pxTotalOffsetX"] = 5.into();
    room["layerInstances"][0]["__pxTotalOffsetY"] = (-3).into();
    let project = project("Free", &[room]);
    assert_eq!(bounds(&level(Loader::new(), &project)), [105.0, 97.0, 115.0, 107.0]);
    assert_eq!(bounds(&level(Loader::new().level("a"), &project)), [5.0, -3.0, 15.0, 7.0]);
}

#[test]
fn values_are_chosen_alike_in_old_and_new_files() {
    let new = room("a", [0, 0], 3, &[1, 2, 0]);
    let mut old = new.clone();
    old["layerInstances"][0]["intGridCsv"].take();
    old["layerInstances"][0]["intGrid"] = json!([{"coordId": 0, "v": 0}, {"coordId": 1, "v": 1}]);
    for file in [new.to_string(), project("Free", &[new]), project("Free", &[old])] {
        assert_eq!(bounds(&level(Loader::new().value(2), &file)), [10.0, 0.0, 20.0, 10.0]);
        assert!(notes(&level(Loader::new(), &file)).contains(r#"every value of "Rock": 1, 2"#));
        let error = load(Loader::new().value(3), &[("a", &file)]).unwrap_err();
        assert_eq!(error.to_string(), "a: there is no value 3; the layers taken have 1, 2");
    }
}

#[test]
fn only_the_chosen_world_is_read() {
    let apart = |name: &str| json!({"identifier": name, "externalRelPath": format!("p/{name}")});
    let file = json!({"levels": [], "worldLayout": null, "worlds": [
        {"identifier": "Up", "levels": [room("Hall", [0, 0], 1, &[1]), room("Loft", [10, 0], 1, &[1])]},
        {"identifier": "Down", "worldLayout": "LinearVertical", "levels": [apart("Hall"), apart("Pit")]},
    ]});
    let (file, pit) = (file.to_string(), room("Pit", [-1, -1], 1, &[0, 1]).to_string());
    let load = |loader| load(loader, &[("g/p.ldtk", &file), ("g/p/Pit", &pit)]);
    assert!(notes(&load(Loader::new()).unwrap()).contains(r#"the world "Up", and not "Down""#));
    assert_eq!(bounds(&load(Loader::new().level("Pit")).unwrap()), [0.0, 10.0, 10.0, 20.0]);
    for (loader, expected) in [
        (Loader::new().world("Down"), "g/p.ldtk: cannot read the level g/p/Hall"),
        (Loader::new().level("Hall"), r#"is in "Up", "Down"; choose a world"#),
        (Loader::new().world("Side"), r#"no world "Side"; it has "Up", "Down""#),
        (Loader::new().world("Up").level("Pit"), r#"no level "Pit"; it has "Hall", "Loft""#),
    ] {
        let message = load(loader).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn entities_and_tiles_count_when_asked_for() {
    let layer = |kind: &str, key: &str, item: Value| json!({"__identifier": kind, "__type": kind, "__gridSize": 10, "__cWid": 9, "__cHei": 9, key: [item]});
    let door = json!({"__identifier": "Door", "px": [50, 40], "__pivot": [0.5, 1], "width": 8, "height": 30});
    let layers = [
        layer("Entities", "entityInstances", door),
        layer("Tiles", "gridTiles", json!({"px": [10, 0]})),
    ];
    let file = json!({ "layerInstances": layers }).to_string();
    assert!(level(Loader::new(), &file).walls().is_empty());
    assert_eq!(bounds(&level(Loader::new().cells(true), &file)), [10.0, 0.0, 20.0, 10.0]);
    let doors = level(Loader::new().class("Door"), &file);
    assert_eq!((doors.parts()[0].name(), bounds(&doors)), ("Door", [46.0, 10.0, 54.0, 40.0]));
}

#[test]
fn levels_that_overlap_give_the_outline_of_their_union() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let mut pixels = [[false; 64]; 64];
        let rooms = [(); 4].map(|()| {
            let ([x, y], values) =
                ([(); 2].map(|()| rng.usize(..7) * 5), [(); 9].map(|()| rng.u32(..2)));
            for (across, down) in (0..30).flat_map(|down| (0..30).map(move |across| (across, down)))
            {
                pixels[y + down][x + across] |= values[down / 10 * 3 + across / 10] == 1;
            }
            room("a", [x as i32, y as i32], 3, &values)
        });
        let expected = Walls::grid([64, 64], [1.0; 2], |x, y| pixels[y][x]).unwrap();
        assert!(level(Loader::new(), &project("Free", &rooms)).walls().iter().eq(expected.iter()));
    }
}

#[test]
fn cells_end_where_their_level_does() {
    let mut rooms = [room("a", [0, 0], 2, &[1; 4]), room("b", [15, 0], 2, &[0; 4])];
    (rooms[0]["pxWid"], rooms[0]["pxHei"]) = (15.into(), 12.into());
    assert_eq!(bounds(&level(Loader::new(), &project("Free", &rooms))), [0.0, 0.0, 15.0, 12.0]);
}

#[test]
fn a_depth_can_be_chosen() {
    let mut rooms = [room("a", [0, 0], 1, &[1]), room("b", [50, 0], 1, &[1])];
    rooms[1]["worldDepth"] = (-1).into();
    let file = project("Free", &rooms);
    assert!(notes(&level(Loader::new(), &file)).contains("--depth takes one of -1, 0"));
    assert_eq!(bounds(&level(Loader::new().depth(-1), &file)), [50.0, 0.0, 60.0, 10.0]);
    assert!(load(Loader::new().depth(2), &[("a", &file)]).is_err());
}

#[test]
fn values_tags_and_entities_are_chosen_by_name() {
    let mut room = room("a", [0, 0], 3, &[1, 2, 3]);
    let rock = &mut room["layerInstances"][0];
    rock["__tilesetDefUid"] = 7.into();
    rock["autoLayerTiles"] = json!([{"px": [0, 0], "t": 0}, {"px": [10, 0], "t": 1}]);
    let things = json!({"__identifier": "Things", "__type": "Entities", "__gridSize": 10, "__cWid": 3, "__cHei": 1,
        "entityInstances": [{"__identifier": "Door", "__tags": ["shut"], "px": [40, 0], "width": 5, "height": 10}]});
    room["layerInstances"].as_array_mut().unwrap().push(things);
    let values = json!([{"identifier": "dirt", "groupUid": 1}, {"identifier": "stone", "groupUid": 1}, {"identifier": "ladder"}]);
    let file = |tag: &str| {
        let layers = json!([{"identifier": "Rock", "intGridValues": values, "intGridValuesGroups": [{"uid": 1, "identifier": "hard"}]}]);
        let tilesets = json!([{"uid": 7, "enumTags": [{"enumValueId": tag, "tileIds": [1]}]}]);
        json!({"defs": {"layers": layers, "tilesets": tilesets}, "levels": [room]}).to_string()
    };
    let new = Loader::new;
    for (loader, tag, [left, right]) in [
        (new(), "Mossy", [0, 30]),
        // The untagged tile is no wall. The value with no tile over it still is.
        (new(), "Solid", [10, 30]),
        (new().value(1), "Solid", [0, 10]),
        (new().property("Mossy"), "Mossy", [10, 20]),
        (new().tile(0), "Mossy", [0, 10]),
        (new().property("hard"), "Mossy", [0, 20]),
        (new().property("shut"), "Mossy", [40, 45]),
        (new().value_name("stone"), "Mossy", [10, 20]),
        (new().class("ladder"), "Mossy", [20, 30]),
        (new().name("dirt"), "Mossy", [0, 10]),
        (new().layer("Rock").class("Door"), "Mossy", [0, 45]),
    ] {
        let expected = [left as f32, 0.0, right as f32, 10.0];
        assert_eq!(bounds(&level(loader.clone(), &file(tag))), expected, "{loader:?}");
    }
    assert!(notes(&level(new(), &file("Mossy"))).contains("--value 1 --value 2 leaves that out"));
    let split = level(new().split_classes(true), &file("Mossy"));
    assert!(split.parts().iter().map(|part| part.class()).eq(["dirt", "stone", "ladder"]));
}

#[test]
fn far_apart_levels_cost_no_more_than_near_ones() {
    let rooms = [[0, 0], [1 << 23, 1 << 23]].map(|place| room("a", place, 1, &[1]));
    let level = level(Loader::new(), &project("Free", &rooms));
    assert_eq!((level.walls().len(), distance(&level, [13.0, 14.0])), (8, 5.0));
}
