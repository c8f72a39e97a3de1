use rumbo::{Angle, TileGrid, Walls};

use crate::game::*;

const MAP: &str = r#"<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16">
  <objectgroup name="things">
    <object id="1" type="Rock" x="0" y="0" width="20" height="20"/>
    <object id="2" type="Ledge" x="40" y="50" width="40" height="4">
      <properties><property name="thin" type="bool" value="true"/></properties>
    </object>
    <object id="3" name="start" x="90" y="30"><point/></object>
  </objectgroup>
</map>"#;

fn place(game: &mut Game) -> Entity {
    game.write("map.tmx", MAP);
    let choose = |settings: &mut LevelSettings| {
        settings.properties = vec!["thin".into()];
        settings.also = vec!["class=Rock".into()];
        settings.solid = vec!["class=Rock".into()];
        settings.one_way = vec!["class=Ledge".into()];
    };
    let map = game.server().load_builder().with_settings(choose).load("map.tmx");
    let level = game.spawn(PlaceLevel::new(map).with_objects());
    game.until(|game| game.has::<GlobalWalls>(level));
    level
}

#[test]
fn solids_stay_solid_and_ledges_block_from_above_in_any_mirror() {
    let mut game = Game::new();
    let level = place(&mut game);
    for side in [1.0, -1.0] {
        game.change::<Transform>(level).scale.x = side;
        game.frame(TICK);
        let walls = game.get::<GlobalWalls>(level);
        assert!(walls.solid_at([10.0 * side, -10.0]).is_some());
        let (above, below) = ([60.0 * side, -40.0], [60.0 * side, -70.0]);
        assert!(!walls.is_clear(above, below) && walls.is_clear(below, above));
    }
}

#[test]
fn objects_become_children_and_a_reload_replaces_them() {
    let mut game = Game::new();
    let level = place(&mut game);
    let start = |game: &Game| {
        let children = game.get::<Children>(level);
        assert_eq!(children.len(), 3);
        let is_start = |it: &Entity| game.get::<LevelObject>(*it).object().name() == "start";
        game.position(children.iter().find(is_start).unwrap())
    };
    assert_near(start(&game), [90.0, -30.0]);
    game.save("map.tmx", MAP.replace(r#"x="90""#, r#"x="70""#));
    game.until(|game| start(game).x == 70.0);

    game.edit(level).remove::<PlaceLevel>();
    game.frame(TICK);
    assert!(!game.has::<Children>(level));
}

#[test]
fn every_kind_of_edit_reaches_the_global_walls_with_its_ids() {
    let mut game = Game::new();
    let mut walls = Walls::polyline([[0.0, 0.0], [9.0, 0.0], [9.0, 9.0]]).unwrap();
    let door = walls.add_solid([[20.0, 0.0], [29.0, 0.0], [29.0, 9.0]]).unwrap();
    let tiles = TileGrid::new([0.0, 40.0], [8.0, 8.0], [4, 4], |_, _| true).unwrap();
    let rock = walls.add_tiles(tiles).unwrap();
    let [first, second] = [0, 1].map(rumbo::WallId::new);
    let level = game.spawn((LocalWalls::from(walls), Transform::from_xyz(100.0, 0.0, 0.0)));
    type Edit<'a> = &'a dyn Fn(&mut Walls) -> Result<(), rumbo::WallError>;
    let edits: [Edit; 9] = [
        &|_| Ok(()),
        &|walls| walls.remove(first),
        &|walls| walls.set_one_way(second, true),
        &|walls| walls.set_solid_enabled(door, false),
        &|walls| walls.set_solid_enabled(door, true),
        &|walls| walls.set_tile(rock, [1, 1], false),
        &|walls| walls.place_solid(door, [0.0, 5.0], Angle::ZERO),
        &|walls| walls.add([[3.0, 3.0], [4.0, 4.0]]).map(drop),
        &|walls| walls.remove_solid(door),
    ];
    for edit in edits {
        edit(&mut game.change::<LocalWalls>(level)).unwrap();
        game.frame(TICK);
        let (local, global) = (game.get::<LocalWalls>(level), game.get::<GlobalWalls>(level));
        let describe = |walls: &Walls, shift: f32| {
            let wall = |(id, ends): (_, [[f32; 2]; 2])| {
                let ends = ends.map(|[x, y]| [x - shift, y]);
                (id, ends, walls.is_enabled(id), walls.is_one_way(id), walls.solid_of(id))
            };
            let inside = [[27.0, 2.0], [12.0, 52.0]].map(|[x, y]| walls.solid_at([x + shift, y]));
            (walls.iter().map(wall).collect::<Vec<_>>(), inside)
        };
        assert_eq!(describe(global, 100.0), describe(local, 0.0));
    }
}
