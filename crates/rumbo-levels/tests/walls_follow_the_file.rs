//! The habits by which games mark collision. Each map in `fixtures/habits` is 3×2 cells of 16.

mod support;

use rumbo::Walls;
use rumbo_levels::{Filter, Level, Loader};
use support::{bounds, level, load, notes, segments, tmx};

const FLOOR: [f32; 4] = [0.0, 16.0, 48.0, 32.0];

fn habit(name: &str, loader: Loader) -> Level {
    loader.open(format!("tests/fixtures/habits/{name}")).unwrap()
}

fn filter(text: &str) -> Filter {
    text.parse().unwrap()
}

/// One row of cells. Tile 1 is bare, 2 has this property, and 3 has a line for a shape.
fn row(property: &str, gids: &str, rest: &str) -> String {
    let width = gids.split(',').count();
    tmx(&format!(
        r#"<tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="1" type="rock"><properties>
        <property {property}/></properties></tile><tile id="2"><objectgroup><object name="edge">
        <polyline points="0,5 10,5"/></object></objectgroup></tile></tileset>
        <layer name="Walls" width="{width}" height="1"><data encoding="csv">{gids}</data></layer>{rest}"#
    ))
}

#[test]
fn a_file_that_says_what_is_solid_gives_only_that() {
    for (name, loader) in [
        ("tile-property.tmx", Loader::new()),
        ("tile-property.tmx", Loader::new().layer("Walls")),
        ("tile-property-sky.tmx", Loader::new()),
        ("tile-property-sky.tmx", Loader::new().property("collides")),
        ("enum-tag.ldtk", Loader::new()),
        ("negated-names.tmx", Loader::new()),
        ("tile-id.tmx", Loader::new().tile(2)),
        ("object-name.tmx", Loader::new().name("wall")),
        ("missing-tileset.tmx", Loader::new().layer("Collision")),
    ] {
        let level = habit(name, loader);
        assert_eq!((level.walls().len(), bounds(&level)), (4, FLOOR), "{name}");
    }
    assert_eq!(bounds(&habit("tile-property.tmx", Loader::new().cells(true)))[1], 0.0);
    assert!(Loader::new().open("tests/fixtures/habits/missing-tileset.tmx").is_err());
}

#[test]
fn a_guess_stands_and_its_note_gives_the_flags_that_mend_it() {
    for (name, walls, flags, loader) in [
        (
            "spawn-boxes.tmx",
            4,
            "--layer background --cells",
            Loader::new().layer("background").cells(true),
        ),
        ("shapes-and-spawns.tmx", 8, "--layer map", Loader::new().layer("map")),
        ("art-called-walls.tmx", 8, "--layer collisions", Loader::new().layer("collisions")),
        ("object-name.tmx", 8, "--name wall", Loader::new().name("wall")),
        ("tile-id.tmx", 4, "--tile ID", Loader::new().tile(2)),
    ] {
        let guessed = habit(name, Loader::new());
        assert!(guessed.walls().len() == walls && notes(&guessed).contains(flags), "{guessed:?}");
        assert_eq!(bounds(&habit(name, loader)), FLOOR);
    }
}

#[test]
fn a_mark_is_a_true_property_and_keeps_other_tiles_shapes() {
    for (property, is_mark) in [
        (r#"name="isSolid" type="bool" value="true""#, true),
        (r#"name="blocked" value="True""#, true),
        (r#"name="solid" type="bool" value="false""#, false),
        (r#"name="not solid" type="bool" value="true""#, false),
        (r#"name="collision" value="half""#, false),
    ] {
        let left = if is_mark { 10.0 } else { 0.0 };
        assert_eq!(bounds(&level(Loader::new(), &row(property, "1,2", "")))[0], left, "{property}");
        let count = level(Loader::new(), &row(property, "1,2,3", "")).walls().len();
        assert_eq!(count, if is_mark { 5 } else { 1 });
    }
}

#[test]
fn marks_are_read_from_old_json_and_from_a_class() {
    let map = |tileset: &str| {
        format!(
            r#"{{"tilewidth": 10, "tileheight": 10, "tilesets": [{{"firstgid": 1, {tileset}}}],
            "layers": [{{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}}]}}"#
        )
    };
    let project = r#"{"propertyTypes": [{"name": "Rock", "members": [{"name": "solid", "type": "bool", "value": true}]}]}"#;
    let types = r#"<objecttypes><objecttype name="Rock"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#;
    let of_class = r#""tiles": [{"id": 1, "type": "Rock"},
        {"id": 0, "type": "Rock", "properties": [{"name": "solid", "type": "bool", "value": false}]}]"#;
    for (tileset, project) in [
        (r#""tileproperties": {"1": {"collides": "true"}}"#, "{}"),
        (
            r#""tileproperties": {"1": {"solid": true}}, "tilepropertytypes": {"1": {"solid": "bool"}}"#,
            "{}",
        ),
        (of_class, project),
        (of_class, types),
    ] {
        let level =
            load(Loader::new().project("../game"), &[("maps/a", &map(tileset)), ("game", project)]);
        assert_eq!(bounds(&level.unwrap()), [10.0, 0.0, 20.0, 10.0], "{tileset}");
    }
}

#[test]
fn an_object_overrides_its_layers_property_and_flags_narrow_each_other() {
    let property =
        |value| format!(r#"<properties><property name="hard" value="{value}"/></properties>"#);
    let map = tmx(&format!(
        r#"<objectgroup>{}<object name="a" width="1"/><object name="b" width="2"/>
        <object name="a" width="3">{}</object></objectgroup>"#,
        property("true"),
        property("4.0")
    ));
    let right = |loader| bounds(&level(loader, &map))[2];
    assert_eq!(right(Loader::new().property("hard")), 2.0);
    assert_eq!(right(Loader::new().property("hard").name("a")), 1.0);
    assert_eq!(right(Loader::new().property("hard=4")), 3.0);
}

#[test]
fn a_tile_gives_its_shape_or_else_its_cell() {
    let level = habit("blocking.tmx", Loader::new().shapes_or_cells(true));
    let is_solid =
        |x: u8, y: u8| level.walls().solid_at([x, y].map(|it| f32::from(it * 16 + 8))).is_some();
    let cells = [0, 1].map(|y| [0, 1, 2].map(|x| is_solid(x, y)));
    assert_eq!(cells, [[true, false, false], [true, false, true]]);
}

#[test]
fn cells_keep_their_class() {
    let classes = |loader| {
        let level = habit("cell-class.tmx", loader);
        level
            .parts()
            .iter()
            .map(|part| format!("{}:{}", part.class(), part.walls().len()))
            .collect::<Vec<_>>()
    };
    assert_eq!(classes(Loader::new()), [":4"]);
    assert_eq!(classes(Loader::new().class("full")), ["full:4"]);
    assert_eq!(classes(Loader::new().split_classes(true)), ["full:4", "half:4"]);
}

#[test]
fn rules_add_things_and_leave_them_out() {
    for loader in [Loader::new(), Loader::new().layer("Solid")] {
        let level = habit(
            "layer-and-class.tmx",
            loader.also(filter("class=Door")).also(filter("name=Key")),
        );
        assert!(level.parts().iter().map(|part| part.class()).eq(["", "Door"]));
        assert!(notes(&level).contains(r#""name=Key" matches no wall"#));
    }
    // Leaving out the only walls does not make the art solid.
    assert!(
        habit("spawn-boxes.tmx", Loader::new().without(filter("class=player"))).walls().is_empty()
    );
    assert!("kind=Door".parse::<Filter>().is_err());
    assert_eq!(filter("name=a, b, layer=c"), Filter::new().name("a, b").layer("c"));
}

#[test]
fn rules_give_layer_bits_ledges_and_solids() {
    let objects = r#"<objectgroup name="Obstacles"><object name="room" x="50" width="20" height="20"/>
        <object name="ramp" x="80"><polygon points="0,9 9,9 9,0"/></object></objectgroup>"#;
    let map = row(r#"name="wet" value="true""#, "1,2,2", objects);
    let plain = level(Loader::new(), &map);
    assert_eq!(
        [[5.0, 5.0], [60.0, 5.0]].map(|it| plain.walls().solid_at(it).is_some()),
        [true, false]
    );

    let loader =
        Loader::new().layer_bits(filter("property=wet"), 2).layer_bits(filter("class=rock"), 4);
    let treated = level(loader.solid(filter("name=room")), &map);
    let bits = |point| treated.walls().layers(treated.walls().nearest(point).unwrap().wall());
    assert_eq!([bits([5.0, -1.0]), bits([25.0, -1.0])], [Some(Walls::DEFAULT_LAYERS), Some(6)]);
    assert!([[25.0, 5.0], [60.0, 5.0]].iter().all(|&it| treated.walls().solid_at(it).is_some()));

    let ledges = level(Loader::new().one_way(Filter::new()), &map);
    let tops = [[[0.0, 0.0], [30.0, 0.0]], [[50.0, 0.0], [70.0, 0.0]], [[80.0, 9.0], [89.0, 0.0]]];
    assert_eq!(segments(&ledges), tops);
    assert!(ledges.walls().iter().all(|(wall, _)| ledges.walls().is_one_way(wall)));
}

#[test]
fn a_shape_keeps_its_own_name_on_a_tile_object() {
    let objects = r#"<objectgroup><object id="5" name="crate" type="prop" gid="3"/></objectgroup>"#;
    let level = level(Loader::new().name("edge"), &row("", "0", objects));
    let part = &level.parts()[0];
    assert_eq!([part.id(), part.name(), part.class()], ["5", "edge", "prop"]);
    assert_eq!(level.object_of(part.walls().next().unwrap()).unwrap().name(), "crate");
}
