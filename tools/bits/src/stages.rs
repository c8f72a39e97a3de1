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

pub const PARTS: &[crate::Part] = &[];
