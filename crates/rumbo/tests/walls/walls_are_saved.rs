//! Saves of `Walls` and `TileGrid` come back whole, or not at all.
#![cfg(feature = "serde")]

use crate::support::{TERRAINS, any_angle, deg, point};
use fastrand::Rng;
use rumbo::{SolidId, TileGrid, WallId, Walls};

/// Written by the first release that could save. It never changes.
const VERSION_1: &str = include_str!("old_files/walls-1.json");

/// What that file holds: something of every kind.
fn keep() -> Walls {
    let mut walls =
        Walls::polyline([[0.0, -0.0], [0.1, 7.038531e-26], [9.0, 9.0], [20.0, 9.0]]).unwrap();
    let gone = walls.add_solid([[1.0, 1.0], [2.0, 1.0], [1.0, 2.0]]).unwrap();
    let door = walls.add_solid([[0.0, -1.0], [30.0, -1.0], [30.0, 1.0], [0.0, 1.0]]).unwrap();
    let grid = TileGrid::new([-8.0, 40.0], [4.0, 2.0], [7, 5], |x, y| x > 0 || y > 3).unwrap();
    let rock = walls.add_tiles(grid).unwrap();
    walls.place_solid(door, [100.0, 50.0], deg(33.0)).unwrap();
    walls.place_solid(rock, [0.0, 10.0], deg(0.0)).unwrap();
    walls.set_solid_layers(rock, 6).unwrap();
    walls.set_tile(rock, [3, 0], false).unwrap();
    walls.remove_solid(gone).unwrap();
    walls.set_one_way(WallId::new(2), true).unwrap();
    walls.set_enabled(WallId::new(1), false).unwrap();
    walls
}

fn edit(walls: &mut Walls, rng: &mut Rng) {
    let (wall, solid) = (WallId::new(rng.usize(..=walls.id_bound())), SolidId::new(rng.usize(..5)));
    let terrain = TERRAINS[2];
    // Many of these are refused, which must be the same on both sides too.
    _ = match rng.u8(..16) {
        0 => walls.add_solid([terrain.wall(rng), terrain.wall(rng)].concat()).map(drop),
        1 => TileGrid::new(point(rng, 9.0), [1.5, 0.7], [5, 7], |_, _| rng.bool())
            .and_then(|grid| walls.add_tiles(grid).map(drop)),
        2 | 3 => walls.add(terrain.wall(rng)).map(drop),
        4 => walls.place_solid(solid, point(rng, 3.0), any_angle(rng)),
        5 => walls.set_solid_enabled(solid, rng.bool()),
        6 => walls.set_solid_layers(solid, rng.u32(..4)),
        7 => walls.remove_solid(solid),
        8 => walls.set_one_way(wall, rng.bool()),
        9 => walls.remove(wall),
        _ => walls.set_tile(solid, [rng.usize(..5), rng.usize(..7)], rng.bool()),
    };
}

#[track_caller]
fn assert_alike(a: &Walls, b: &Walls, rng: &mut Rng) {
    assert!(a.iter().eq(b.iter()) && a.solids().eq(b.solids()));
    assert!(a.solids().all(|solid| a.tiles(solid) == b.tiles(solid)));
    assert_eq!(serde_json::to_string(a).unwrap(), serde_json::to_string(b).unwrap());
    for _ in 0..10 {
        let (from, to, mask) = (point(rng, 12.0), point(rng, 12.0), rng.u32(1..8));
        let answers = [a, b].map(|walls| walls.query().layers(mask)).map(|walls| {
            let inside =
                (walls.solid_at(from), walls.signed_distance(from), walls.nearest_free(from, 0.5));
            (
                inside,
                walls.nearest(from),
                walls.cast(from, to),
                walls.slide(from, to, 0.5),
                walls.bounds(),
            )
        });
        assert_eq!(answers[0], answers[1]);
    }
}

#[test]
fn a_loaded_level_answers_and_goes_on_as_the_saved_one() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..20 {
        let mut walls = Walls::default();
        for round in 0..8 {
            let mut loaded: Walls = if round % 2 == 0 {
                serde_json::from_str(&serde_json::to_string(&walls).unwrap()).unwrap()
            } else {
                postcard::from_bytes(&postcard::to_allocvec(&walls).unwrap()).unwrap()
            };
            assert_alike(&walls, &loaded, rng);
            for _ in 0..15 {
                edit(&mut loaded, &mut rng.clone());
                edit(&mut walls, rng);
            }
            assert_alike(&walls, &loaded, rng);
        }
    }
}

#[test]
fn a_save_of_version_1_opens() {
    let walls: Walls = serde_json::from_str(VERSION_1).unwrap();
    assert_alike(&walls, &keep(), &mut Rng::with_seed(2));
    assert_eq!(walls.solid_at([6.0, 53.0]), Some(SolidId::new(2)));
    assert_eq!(walls.solid_at([6.0, 51.0]), None);

    let stored: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    let grid = stored["solids"][2]["shape"]["tiles"]["grid"].clone();
    assert_eq!(Some(&serde_json::from_value(grid).unwrap()), walls.tiles(SolidId::new(2)));
}

#[test]
fn any_flipped_bit_or_cut_is_an_error() {
    fn check<T: serde::Serialize + serde::de::DeserializeOwned>(saved: &T) {
        let (text, bytes) =
            (serde_json::to_vec(saved).unwrap(), postcard::to_allocvec(saved).unwrap());
        type Opens = fn(&[u8]) -> bool;
        let formats: [(_, Opens); 2] = [
            (text, |text| serde_json::from_slice::<T>(text).is_ok()),
            (bytes, |bytes| postcard::from_bytes::<T>(bytes).is_ok()),
        ];
        for (mut save, opens) in formats {
            assert!(opens(&save) && (0..save.len()).all(|len| !opens(&save[..len])));
            for bit in 0..save.len() * 8 {
                save[bit / 8] ^= 1 << (bit % 8);
                assert!(!opens(&save), "bit {bit}");
                save[bit / 8] ^= 1 << (bit % 8);
            }
        }
    }
    let walls = keep();
    check(&walls);
    check(walls.tiles(SolidId::new(2)).unwrap());
}

#[test]
fn the_error_names_its_cause() {
    let error = |text: &str| serde_json::from_str::<Walls>(text).unwrap_err().to_string();
    let later = error(r#"{"version": 2, "bricks": []}"#);
    assert!(later.starts_with("the save is of version 2, and this rumbo reads 1"), "{later}");
    let switched = error(&VERSION_1.replacen("true", "false", 1));
    assert!(switched.starts_with("the save is damaged: its checksum is wrong"), "{switched}");
}
