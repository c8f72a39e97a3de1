//! Loading a map, and one ten times its size. Equal figures for each tile mean linear growth.

use std::hint::black_box;
use std::io::ErrorKind;

use rumbo::Walls;
use rumbo_levels::Loader;

use crate::{memory, table, timing};

const ROWS: usize = 1000;
const COLUMNS: [usize; 2] = [1000, 10_000];
const TILE: f32 = 16.0;

/// Rock and cave in blocks of 4×4 tiles.
struct Cave {
    columns: usize,
    solid: Vec<bool>,
}

impl Cave {
    fn new(columns: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(6);
        let blocks: Vec<bool> = (0..ROWS * columns / 16).map(|_| rng.bool()).collect();
        let block = |tile: usize| blocks[tile / columns / 4 * (columns / 4) + tile % columns / 4];
        Self { columns, solid: (0..ROWS * columns).map(block).collect() }
    }

    fn walls(&self) -> Walls {
        let is_solid = |column, row| self.solid[row * self.columns + column];
        Walls::grid([self.columns, ROWS], [TILE; 2], is_solid).expect("caves are valid")
    }

    fn csv(&self) -> String {
        self.solid.iter().map(|&solid| if solid { "1" } else { "0" }).collect::<Vec<_>>().join(",")
    }

    fn tmx(&self) -> String {
        let (columns, tiles) = (self.columns, self.csv());
        format!(
            r#"<map tilewidth="{TILE}" tileheight="{TILE}">
            <tileset firstgid="1" tilewidth="{TILE}" tileheight="{TILE}"><tile id="0">
            <objectgroup><object width="{TILE}" height="{TILE}"/></objectgroup></tile></tileset>
            <layer width="{columns}" height="{ROWS}"><data encoding="csv">{tiles}</data></layer>
            </map>"#
        )
    }

    fn ldtk(&self) -> String {
        let (columns, tiles) = (self.columns, self.csv());
        format!(
            r#"{{"levels": [{{"layerInstances": [{{"__identifier": "Rock", "__type": "IntGrid",
            "__cWid": {columns}, "__cHei": {ROWS}, "__gridSize": {TILE},
            "intGridCsv": [{tiles}]}}]}}]}}"#
        )
    }
}

pub fn run() {
    let columns = ["Source", "Tiles", "Walls", "ms", "ns a tile", "Bytes allocated a tile", "Kept"];
    table::heading("Loading a cave, from bytes to indexed walls", &columns);
    let caves = COLUMNS.map(Cave::new);
    let load = |file: &str| {
        let level =
            Loader::new().load("cave", file.as_bytes(), |_| Err(ErrorKind::NotFound.into()));
        level.expect("caves are valid").into_walls()
    };
    let (tmx, ldtk) = (caves.each_ref().map(Cave::tmx), caves.each_ref().map(Cave::ldtk));
    compare("Tiled", &caves, |size| load(&tmx[size]));
    compare("LDtk", &caves, |size| load(&ldtk[size]));
    compare("`Walls::grid`", &caves, |size| caves[size].walls());

    table::heading(
        "Loading shapes",
        &["Source", "Shapes", "ns a shape", "Bytes allocated a shape"],
    );
    let count = if timing::is_quick() { 1000 } else { 100_000 };
    let each = |shape: fn(usize, usize, usize) -> String| -> String {
        (0..count).map(|id| shape(id, id % 300 * 10, id / 300 * 10)).collect()
    };
    let lines = each(|_, x, y| format!(r#"<line x1="{x}" y1="{y}" x2="{x}.5" y2="{y}.5"/>"#));
    let boxes =
        each(|id, x, y| format!(r#"<object id="{id}" x="{x}" y="{y}" width="4" height="3"/>"#));
    let map =
        format!(r#"<map tilewidth="1" tileheight="1"><objectgroup>{boxes}</objectgroup></map>"#);
    for (source, file, sides) in
        [("SVG lines", format!("<svg>{lines}</svg>"), 1), ("Tiled objects", map, 4)]
    {
        let [nanoseconds] = timing::race(count, [&mut || drop(black_box(load(&file)))]);
        let (walls, bytes) = memory::measure(|| load(&file));
        assert_eq!(walls.len(), sides * count);
        println!("| {source} | {count} | {nanoseconds:.0} | {} |", bytes.allocated / count);
    }
}

fn compare(source: &str, caves: &[Cave; 2], load: impl Fn(usize) -> Walls) {
    let run = |size| drop(black_box(load(size)));
    let times = timing::race(1, [&mut || run(0), &mut || run(1)]);
    for (size, (cave, nanoseconds)) in caves.iter().zip(times).enumerate() {
        let (walls, bytes) = memory::measure(|| load(size));
        assert!(walls.iter().eq(cave.walls().iter()), "{source} gives other walls");
        let a_tile = |amount: f64| amount / cave.solid.len() as f64;
        println!(
            "| {source} | {}×{ROWS} | {} | {:.0} | {:.1} | {:.1} | {:.1} |",
            cave.columns,
            walls.len(),
            nanoseconds / 1e6,
            a_tile(nanoseconds),
            a_tile(bytes.allocated as f64),
            a_tile(bytes.kept as f64),
        );
    }
}
