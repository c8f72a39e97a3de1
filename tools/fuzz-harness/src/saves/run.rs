//! A stage's run.

use std::hash::Hasher;
use std::hint::black_box;
use std::sync::LazyLock;

use rumbo::Walls;
use rumbo_stage::{Run, ShipId, Stage};

use super::forgery::changed;
use crate::choices::Choices;

/// The magic, the version and the stage's digest.
const HEAD: usize = 18;
const MEDLEY: &str = include_str!("../../../../crates/rumbo-stage/tests/support/medley.toml");

static ROOM: LazyLock<Walls> = LazyLock::new(|| {
    Walls::polygon([[0.0, 0.0], [200.0, 0.0], [200.0, 190.0], [0.0, 150.0]]).unwrap()
});

/// Half are of the medley, which has the most in the fewest bytes.
static SAVES: LazyLock<Vec<(Stage, Vec<u8>)>> = LazyLock::new(|| {
    let saves = |stage: Stage, count, gap| {
        let mut run = stage.start(1);
        (0..count).map(move |_| {
            let save = run.save();
            (0..gap).for_each(|_| tick(&mut run));
            (stage.clone(), save)
        })
    };
    let built_in = Stage::built_in_names().map(|name| Stage::built_in(name).unwrap());
    let medley = saves(Stage::parse(MEDLEY).unwrap(), 64, 2);
    medley.chain(built_in.flat_map(|stage| saves(stage, 4, 330))).collect()
});

pub(super) fn forge(choices: &mut Choices<'_>) {
    let (stage, save) = &SAVES[choices.below(SAVES.len())];
    let mut bytes = [&save[..HEAD], &changed(&save[HEAD..save.len() - 8], choices)].concat();
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&bytes);
    bytes.extend(hasher.finish().to_le_bytes());
    let Ok(mut run) = stage.resume(&bytes) else {
        return assert!(bytes != *save);
    };
    assert_eq!(stage.resume(&run.save()).unwrap().checksum(), run.checksum());
    for now in 0..40 {
        look_at(&run);
        if now % 4 == 3 && now > 12 {
            black_box(run.kill(ShipId::new(now / 4 % stage.ship_count())));
            run.shots_mut().clear_within([100.0, 100.0], 40.0);
        }
        tick(&mut run);
        if run.shots().caps().any(|cap| cap == rumbo_stage::Cap::Work) {
            break;
        }
    }
    black_box(run.checksum());
}

fn tick(run: &mut Run) {
    let now = run.ticks() % 1000;
    run.set_player([now as f32 % 200.0, 170.0]);
    if now % 37 == 36 {
        run.signal("caught");
        run.signal_ship(ShipId::new(3), "hurt");
    }
    run.tick_among(&*ROOM);
}

fn look_at(run: &Run) {
    run.events().for_each(|event| _ = black_box(event));
    for ship in run.ships() {
        black_box((ship.position_at(0.5), ship.waiting_for(), ship.escorts(), ship.carrier()));
    }
    let shots = run.shots();
    shots
        .iter()
        .chain(shots.fired())
        .chain(shots.stopped())
        .for_each(|it| _ = black_box(it.kind()));
    black_box(shots.hit([0.0, 170.0], [200.0, 170.0], 3.0));
}
