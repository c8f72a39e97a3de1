use rumbo::Walls;
use rumbo_stage::{ShipId, Stage};

use crate::chain::Chain;

/// A minute of a built-in stage, with a restless player who kills now and then.
pub(crate) fn play(name: &str, chain: &mut Chain) {
    let stage = Stage::built_in(name).unwrap();
    let (mut run, [width, height]) = (stage.start(7), stage.size());
    for tick in 1..=3600 {
        run.set_player([(chain.number() + 180.0) / 360.0 * width, height * 0.9]);
        if tick % 300 == 0 {
            run.kill(ShipId::new(chain.below(stage.ship_count())));
            run.signal("caught");
        }
        run.tick();
        chain.add(run.events().len() as u32);
        for ship in run.ships() {
            chain.points(&[ship.position(), ship.position_at(0.3)]);
            chain.angles(&[ship.heading()]);
        }
    }
    chain.bytes(&run.checksum().to_le_bytes());
}

/// The same with signals, a rank that changes, walls, shots, and a save that is resumed.
fn play_2(name: &str, chain: &mut Chain) {
    let stage = Stage::built_in(name).unwrap();
    let (mut run, [width, height]) = (stage.start(7), stage.size());
    let walls = Walls::new([[[20.0, 200.0], [90.0, 180.0]]]).unwrap();
    let mut player = [width / 2.0, height * 0.9];
    for tick in 1..=2400 {
        let last = player;
        player[0] = (player[0] + chain.number() / 60.0).clamp(0.0, width);
        run.set_player(player);
        if tick % 600 == 0 {
            run.set_rank(chain.below(101) as f64 / 100.0);
            run.kill(ShipId::new(1 + chain.below(stage.ship_count())));
            run.signal_ship(ShipId::new(0), if tick == 600 { "hurt" } else { "enraged" });
            run = stage.resume(&run.save()).unwrap();
        }
        run.tick_among(&walls);
        chain.add(run.events().len() as u32);
        for ship in run.ships() {
            chain.points(&[ship.position()]);
            chain.angles(&[ship.heading()]);
        }
        for shot in run.shots().fired().chain(run.shots().hit(last, player, 3.0)) {
            chain.points(&[shot.position()]);
            chain.angles(&[shot.heading()]);
        }
        chain.add(run.shots_mut().graze(last, player, 20.0, |_| {}) as u32);
    }
    chain.bytes(&run.checksum().to_le_bytes());
}

pub const PARTS: &[crate::Part] = &[
    ("stage eight", |chain| play_2("eight", chain)),
    ("stage weave", |chain| play_2("weave", chain)),
    ("stage snake", |chain| play_2("snake", chain)),
    ("stage flee", |chain| play_2("flee", chain)),
    ("stage waves", |chain| play_2("waves", chain)),
    ("stage refill", |chain| play_2("refill", chain)),
    ("stage boss", |chain| play_2("boss", chain)),
    ("stage sidescroll", |chain| play_2("sidescroll", chain)),
    ("stage patterns", |chain| play_2("patterns", chain)),
];
