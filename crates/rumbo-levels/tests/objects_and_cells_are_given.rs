//! A game needs to read its level only once.

mod support;

use rumbo_levels::{Filter, Loader, Shape, Value};
use serde_json::json;
use support::{bounds, level, load, notes, segments, tmx};

#[test]
fn tiled_objects_have_their_shapes_and_typed_properties() {
    let map = tmx(
        r##"<tileset firstgid="1" tilewidth="10" tileheight="20"><tile id="0" type="Orc"><properties>
        <property name="hp" type="int" value="1"/><property name="speed" type="float" value="2"/></properties></tile></tileset>
        <objectgroup name="Things" offsetx="100"><object id="1" template="orc" x="5" y="30"><properties>
        <property name="route" type="object" value="2"/><property name="friend" type="object" value="0"/>
        <property name="tint" type="color" value="#80ff0001"/><property name="mood" type="int" propertytype="Mood" value="5"/>
        <property name="says">a
b</property><property name="loot" type="class" propertytype="Loot"><properties><property name="gold" type="int" value="9"/>
        </properties></property></properties></object>
        <object id="2" x="1" y="2" rotation="90"><polyline points="0,0 4,0"/></object>
        <object id="3" width="8" height="4"><text>Hi &amp; bye</text></object><object id="4" x="7"><point/></object></objectgroup>"##,
    );
    let orc = r#"<template><tileset firstgid="1" tilewidth="10" tileheight="20"><tile id="0" type="Orc"><properties>
        <property name="speed" type="float" value="2"/></properties></tile></tileset>
        <object name="Grub" gid="1"><properties><property name="hp" type="int" value="3"/></properties></object></template>"#;
    let project = json!({"propertyTypes": [
        {"name": "Mood", "values": ["calm", "sad", "bold"], "valuesAsFlags": true},
        {"name": "Loot", "members": [{"name": "gold", "type": "int", "value": 1}, {"name": "gem", "type": "bool", "value": true}]},
        {"name": "Orc", "members": [{"name": "hp", "type": "int", "value": 0}, {"name": "evil", "type": "bool", "value": true}]},
    ]});
    let files = [("map", &*map), ("orc", orc), ("project", &project.to_string())];
    let level = load(Loader::new().project("project"), &files).unwrap();
    let shapes = [Shape::Tile, Shape::Polyline, Shape::Text, Shape::Point];
    assert!(level.objects().map(|object| object.shape()).eq(shapes));

    let orc = level.object("1").unwrap();
    assert_eq!([orc.layer(), orc.name(), orc.class()], ["Things", "Grub", "Orc"]);
    assert_eq!(
        [orc.position(), orc.size(), orc.centre()],
        [[105.0, 30.0], [10.0, 20.0], [110.0, 20.0]]
    );
    let expected = json!({"evil": true, "hp": 3, "speed": 2.0, "route": "2", "tint": [255, 0, 1, 128],
        "mood": ["calm", "bold"], "says": "a\nb", "loot": {"gem": true, "gold": 9}});
    assert_eq!(orc.properties().to_string(), expected.to_string());
    let Some(Value::Reference(id)) = orc.properties().get("route") else { panic!("{orc:?}") };
    let route = level.object(id).unwrap();
    assert_eq!((route.points(), route.degrees()), (&[[101.0, 2.0], [101.0, 6.0]][..], 90.0));
    assert_eq!(level.object("3").unwrap().text(), "Hi & bye");
    assert!(level.object("5").is_none());
}

#[test]
fn ldtk_entities_have_their_fields() {
    let field = |name: &str, kind: &str, value| json!({"__identifier": name, "__type": kind, "__value": value});
    let fields = [
        field("patrol", "Array<Point>", json!([{"cx": 1, "cy": 2}])),
        field("loot", "LocalEnum.Item", json!("Gem")),
        field("key", "EntityRef", json!({"entityIid": "m"})),
        field("speed", "Float", json!(2)),
        field("none", "String", json!(null)),
    ];
    let mob = json!({"__identifier": "Mob", "iid": "m", "px": [20, 30], "fieldInstances": fields});
    let layer = json!({"__identifier": "E", "__type": "Entities", "__gridSize": 10, "__cWid": 9, "__cHei": 9, "entityInstances": [mob]});
    let defs = json!({"entities": [{"identifier": "Mob", "width": 8, "height": 6, "pivotX": 0.5, "pivotY": 1, "tags": ["foe"]}]});
    let file = json!({"defs": defs, "levels": [{"identifier": "Cave", "worldX": 100, "worldY": 0, "layerInstances": [layer]}]});
    let level = level(Loader::new(), &file.to_string());
    let mob = level.object("m").unwrap();
    assert_eq!((mob.level(), mob.position(), mob.centre()), ("Cave", [120.0, 30.0], [120.0, 27.0]));
    let expected = [
        ("foe", Value::Bool(true)),
        ("key", Value::Reference("m".into())),
        ("loot", Value::Enum("Gem".into())),
        ("patrol", Value::List([Value::Point([115.0, 25.0])].into())),
        ("speed", Value::Float(2.0)),
    ];
    assert!(mob.properties().iter().map(|(name, value)| (name, value.clone())).eq(expected));
}

#[test]
fn svg_shapes_are_objects_if_someone_named_them() {
    let file = r#"<svg><g id="Walls"><path id="path12" class="st0" d="M0 0H9"/></g><g id="Things" transform="scale(2)">
        <circle id="start" cx="3" cy="4" r="1" data-team="red"/><path id="route" d="M1 1H2V3"/>
        <text><tspan x="5" y="6">Way</tspan> <tspan>out</tspan></text></g></svg>"#;
    let level = level(Loader::new().layer("Walls"), file);
    let [start, route, text] = level.objects().collect::<Vec<_>>()[..] else { panic!("{level:?}") };
    assert_eq!([start.position(), start.size()], [[6.0, 8.0], [4.0, 4.0]]);
    assert_eq!(start.properties().to_string(), r#"{"team":"red"}"#);
    assert_eq!(route.points(), [[2.0, 2.0], [4.0, 2.0], [4.0, 6.0]]);
    assert_eq!((text.text(), text.position()), ("Way out", [10.0, 12.0]));
}

#[test]
fn a_layer_that_is_left_out_becomes_breakable_tiles() {
    let map = tmx(
        r#"<tileset firstgid="1"><tile id="1" type="brick"/></tileset><layer name="Walls" x="1" offsety="5" width="3" height="1">
        <data encoding="csv">2,1,2147483650</data></layer>"#,
    );
    let mut level = level(Loader::new().without(Filter::new().class("brick")), &map);
    let cells = level.layer("Walls").unwrap().cells().unwrap();
    let found = cells.iter().map(|cell| (cell.place(), cell.tile(), cell.class()));
    assert!(found.eq([([1, 0], 2, "brick"), ([2, 0], 1, ""), ([3, 0], 2, "brick")]));
    assert_eq!(cells.at([20.0, 5.0]).map(|cell| cell.centre()), Some([25.0, 10.0]));
    assert!(cells.at([9.0, 5.0]).is_none());

    let walls = level.walls_mut();
    let bricks = walls.add_tiles(cells.to_grid(|cell| cell.class() == "brick").unwrap()).unwrap();
    assert_eq!(walls.solid_at([35.0, 10.0]), Some(bricks));
    walls.set_tile(bricks, [2, 0], false).unwrap();
    assert_eq!(
        [15.0, 25.0, 35.0].map(|x| walls.solid_at([x, 10.0]).is_some()),
        [true, true, false]
    );
}

#[test]
fn diamonds_and_hexagons_are_solid_exactly_where_their_cells_are() {
    let mut rng = fastrand::Rng::with_seed(15);
    for case in 0..36 {
        let orientation = ["isometric", "staggered", "hexagonal"][case % 3];
        let (axis, index) = (["x", "y"][case / 3 % 2], ["odd", "even"][case / 6 % 2]);
        let data: Vec<_> = (0..70 * 4).map(|_| u8::from(rng.u8(..4) > 0)).collect();
        let layer = json!({"type": "tilelayer", "startx": -3, "starty": -1, "width": 70, "height": 4, "data": data});
        let map = json!({"orientation": orientation, "staggeraxis": axis, "staggerindex": index, "hexsidelength": 6,
            "height": 4, "tilewidth": 20, "tileheight": 14, "layers": [layer]});
        let level = level(Loader::new().cells(true), &map.to_string());
        let (walls, cells) = (level.walls(), level.layers()[0].cells().unwrap());
        for cell in cells.iter() {
            assert_eq!(cells.at(cell.centre()).map(|it| it.place()), Some(cell.place()));
            let near = cell.centre().map(|value| value + rng.f32() * 40.0 - 20.0);
            assert_eq!(walls.solid_at(near).is_some(), cells.at(near).is_some(), "{map} {near:?}");
        }
        for [from, to] in segments(&level) {
            // A little to each side of a wall, the right is solid and the left is open.
            let along = [to[0] - from[0], to[1] - from[1]];
            let side = |by: f32| {
                [
                    from[0] + along[0] * 0.013 - along[1] * by,
                    from[1] + along[1] * 0.013 + along[0] * by,
                ]
            };
            assert_eq!([1e-3, -1e-3].map(|by| cells.at(side(by)).is_some()), [true, false]);
        }
    }
}

#[test]
fn an_isometric_map_lays_shapes_flat_and_stands_tiles_up() {
    let map = r#"<map orientation="isometric" height="2" tilewidth="40" tileheight="20">
        <tileset firstgid="1" tilewidth="40" tileheight="50"><grid orientation="isometric" width="40" height="20"/>
        <tile id="0"><objectgroup><object width="20" height="20"/></objectgroup></tile></tileset>
        <layer name="cells" width="2" height="1"><data encoding="csv">1,1</data></layer>
        <objectgroup name="flat"><object width="40" height="20"/></objectgroup>
        <objectgroup name="upright"><object gid="1" x="20" y="20"/></objectgroup></map>"#;
    for name in ["cells", "flat"] {
        let level = level(Loader::new().layer(name), map);
        assert_eq!((level.walls().len(), bounds(&level)), (4, [20.0, 0.0, 80.0, 30.0]));
    }
    assert_eq!(bounds(&level(Loader::new().layer("upright"), map)), [20.0, 0.0, 60.0, 20.0]);
}

#[test]
fn a_world_lays_its_maps_side_by_side() {
    let map = tmx(
        r#"<layer name="Walls" width="1" height="1"><data encoding="csv">1</data></layer><objectgroup>
        <object id="1"><properties><property name="me" type="object" value="1"/></properties></object></objectgroup>"#,
    );
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": -10}], "patterns": [{"regexp": "m(\\d+)-(\\d+)", "multiplierX": 10, "offsetX": -20}]}"#;
    let open = |loader: Loader| {
        let mut loading = loader.begin("w/all.world", world.as_bytes()).unwrap();
        assert_eq!(loading.wanted_folder(), Some("w/"));
        loading.supply_folder(["notes.txt", "m2-0.tmx"]);
        while loading.wanted().is_some() {
            loading.supply(Ok::<_, &str>(&map));
        }
        loading.finish().unwrap()
    };
    let level = open(Loader::new());
    assert_eq!((level.walls().len(), bounds(&level)), (4, [-10.0, 0.0, 10.0, 10.0]));
    let object = level.object("a.tmx#1").unwrap();
    assert_eq!(object.properties().get("me").and_then(Value::as_str), Some("a.tmx#1"));
    assert_eq!(bounds(&open(Loader::new().level("a"))), [0.0, 0.0, 10.0, 10.0]);
}

#[test]
fn an_image_with_no_size_is_measured_or_told() {
    let map = tmx(
        r#"<tileset firstgid="1" tilewidth="99" tileheight="99"><tile id="0"><image source="tests/fixtures/dot.gif"/>
        </tile></tileset><objectgroup><object gid="1"/></objectgroup>"#,
    );
    assert!(notes(&level(Loader::new(), &map)).contains("dot.gif"));
    let measured = Loader::new().begin("map", map.as_bytes()).unwrap().finish_from_disk().unwrap();
    assert_eq!(bounds(&measured), [0.0, -2.0, 3.0, 0.0]);
}
