//! Finds attacks that others starve, by playing the stage.

use super::Run;
use crate::Stage;
use crate::plan::Attack;

const SECONDS: f64 = 120.0;
/// In moves of ships, so that a huge stage is still checked at once.
const MOST_WORK: usize = 2_000_000;

/// The places of the attacks of format 1 that, with nobody shooting, are nearly always skipped
/// because another attack has their ships.
pub(crate) fn starved_attacks(stage: &Stage) -> Vec<usize> {
    let plan = &*stage.0;
    if plan.format > 1 || plan.attacks.len() < 2 {
        return Vec::new();
    }
    let mut run = Run::new(stage.clone(), 0);
    run.set_player([plan.size[0] as f32 / 2.0, plan.size[1] as f32 * 0.9]);
    let work_a_tick =
        plan.ships.len() + plan.waves.len() + plan.motions.len() + 64 * plan.attacks.len();
    (0..((SECONDS * plan.tick_rate) as usize).min(MOST_WORK / work_a_tick))
        .for_each(|_| run.tick());

    let everyone = plan.kinds.len();
    let can_take = |rival: &Attack, attack: &Attack| {
        let mut taken = rival.pools.iter().chain(&rival.escorts);
        taken.any(|pool| {
            attack.pools.iter().any(|own| own == pool || [own, pool].contains(&&everyone))
        })
    };
    let tallies = || plan.attacks.iter().zip(run.attacks.clocks.iter().map(|clock| clock.tally));
    let is_starved = |(attack, [launched, skipped]): (&Attack, [u32; 2])| {
        let mut ships = attack.pools.iter().flat_map(|&pool| &plan.pools[pool].list);
        skipped > 2 + 4 * launched
            && tallies().any(|(rival, [its, _])| its > 4 * launched && can_take(rival, attack))
            && ships.any(|&ship| run.fleet.statuses[ship as usize].is_present())
    };
    tallies().enumerate().filter(|&(_, tally)| is_starved(tally)).map(|(index, _)| index).collect()
}
