//! A save with a matching hash either is refused, or plays with no panic and no hang.

mod support;

use std::hash::Hasher;

use rumbo_stage::{Cap, GunId, Run, SaveError, ShipId, Stage};
use support::{built_ins, kill_anyone, play};

/// The magic, the version and the stage's digest.
const HEAD: usize = 18;

fn medley() -> Stage {
    Stage::parse(include_str!("support/medley.toml")).unwrap()
}

fn with_hash(mut body: Vec<u8>) -> Vec<u8> {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&body);
    body.extend(hasher.finish().to_le_bytes());
    body
}

fn use_up(mut run: Run) {
    for tick in 0..40 {
        assert_eq!(run.events().count(), run.events().len());
        assert!(run.shots().iter().all(|shot| !shot.kind().is_empty()));
        for ship in run.ships() {
            assert!(ship.escorts().len() <= 8 && ship.waiting_for() != Some(""));
        }
        if tick % 4 == 3 && tick > 10 {
            run.kill(ShipId::new(tick / 4 % 5));
        }
        play(&mut run);
        if run.shots().caps().any(|cap| cap == Cap::Work) {
            break;
        }
    }
}

#[test]
fn whichever_byte_is_forged() {
    let stage = medley();
    let (mut run, mut refused, mut played) = (stage.start(1), 0, 0);
    for ticks in [3, 15, 45] {
        (0..ticks).for_each(|_| play(&mut run));
        let save = run.save();
        let body = &save[..save.len() - 8];
        for at in HEAD..body.len() {
            let (more, less) = ([body[at].wrapping_add(1)], [body[at].wrapping_sub(1)]);
            // The last two are the largest `u32` and `u64`, as varints.
            let most = [255, 255, 255, 255, 255, 255, 255, 255, 255, 1];
            for new in [&more[..], &less, &[0], &[127], &[255], &[255, 255, 255, 255, 15], &most] {
                match stage.resume(&with_hash([&body[..at], new, &body[at + 1..]].concat())) {
                    Ok(forged) => {
                        use_up(forged);
                        played += 1;
                    }
                    Err(error) => {
                        assert_eq!(error, SaveError::Damaged);
                        refused += 1;
                    }
                }
            }
        }
    }
    assert!(refused > 5000 && played > 5000, "{refused} and {played}");
}

#[test]
fn no_honest_save_is_taken_for_a_forgery() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for stage in built_ins().chain([medley()]) {
        let mut run = stage.start(2);
        for tick in 0..2500 {
            if tick > 900 && tick % 40 == 0 {
                run.signal("hurt");
                run.shots_mut().clear_where(|_| rng.bool());
                kill_anyone(&mut run, rng);
            }
            if tick % 5 == 0 {
                assert_eq!(stage.resume(&run.save()).map(|it| it.checksum()), Ok(run.checksum()));
            }
            play(&mut run);
        }
    }
}

#[test]
fn a_forged_id_names_no_gun() {
    let mut run = medley().start(0);
    let shots = run.shots_mut();
    let gun = shots.fire("burst", [9.0, 9.0], rumbo::Angle::ZERO).unwrap();
    shots.stop(gun);
    let forged: GunId = serde_json::from_str(r#"{"slot": 0, "serial": 0}"#).unwrap();
    assert!(!shots.is_firing(forged));
    shots.stop(forged);
    assert!(shots.is_idle());
}
