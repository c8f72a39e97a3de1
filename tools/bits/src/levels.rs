use std::io::ErrorKind;

use rumbo_levels::Loader;

use crate::chain::Chain;

pub(crate) fn load(file: &[u8], chain: &mut Chain) {
    let level = Loader::new().load("level", file, |_| Err(ErrorKind::NotFound.into())).unwrap();
    assert!(level.walls().len() > 10);
    level.walls().iter().for_each(|(_, ends)| chain.points(&ends));
}

pub const PARTS: &[crate::Part] = &[];
