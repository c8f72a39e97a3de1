use std::io::ErrorKind;

use rumbo_levels::Loader;

use crate::chain::Chain;

pub(crate) fn load(file: &[u8], chain: &mut Chain) {
    let level = Loader::new().load("level", file, |_| Err(ErrorKind::NotFound.into())).unwrap();
    assert!(level.walls().len() > 10);
    level.walls().iter().for_each(|(_, ends)| chain.points(&ends));
}

fn load_with_objects(file: &[u8], chain: &mut Chain) {
    load(file, chain);
    let level = Loader::new().load("level", file, |_| Err(ErrorKind::NotFound.into())).unwrap();
    assert!(level.objects().len() > 0);
    for object in level.objects() {
        chain.points(&[object.position(), object.size(), object.centre()]);
        chain.points(object.points());
        chain.floats(&[object.degrees()]);
    }
    for layer in level.layers() {
        layer.cells().unwrap().iter().for_each(|cell| chain.points(&[cell.centre()]));
    }
}

pub const PARTS: &[crate::Part] = &[
    ("level of hexagons", |chain| load_with_objects(include_bytes!("../levels/b.tmx"), chain)),
    ("level with CSS", |chain| load_with_objects(include_bytes!("../levels/b.svg"), chain)),
];
