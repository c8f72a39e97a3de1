//! Every fuzzer has seeds, and none of them finds a fault.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new("../fuzz").join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn replay_all(folder: &str, harness: fn(&[u8]) -> bool) {
    let seeds = files_in(folder);
    assert!(!seeds.is_empty(), "{folder} is empty");
    for seed in seeds {
        println!("{}", seed.display());
        assert!(harness(&fs::read(seed).unwrap()), "it is not of this target's kind");
    }
}

macro_rules! targets {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            replay_all(concat!("seeds/", stringify!($name)), rumbo_fuzz_harness::$name);
        })*

        #[test]
        fn no_target_is_left_out() {
            let name = |path: PathBuf| path.file_stem().unwrap().to_string_lossy().into_owned();
            let targets = BTreeSet::from_iter(files_in("targets").into_iter().map(name));
            assert_eq!(targets, [$(stringify!($name).to_owned()),*].into());
        }
    };
}

targets!(bulletml edits ldtk replay saves stage svg text tiled_json tiled_xml);
