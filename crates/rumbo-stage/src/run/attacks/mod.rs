//! Sends resting ships on their way.

mod choice;

use choice::Neighbours;

use serde::{Deserialize, Serialize};

use super::fleet::Fleet;
use super::formations::Frame;
use crate::flight::Course;
use crate::limits;
use crate::plan::{Attack, Plan};
use crate::random::{Rng, Stream};
use crate::reuse::Reserved;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct AttackClock {
    /// Ticks until the next launch. It goes on falling while no ship is free, or there
    /// is no room to fly.
    wait: f64,
    next_path: usize,
    rng: Rng,
    /// How many launches have gone, and how many were skipped.
    pub(super) tally: [u32; 2],
}

impl AttackClock {
    fn schedule(&mut self, attack: &Attack) {
        // A fraction of a tick carries over, but time spent waiting for room is not made up.
        let late = if self.wait > -1.0 { self.wait } else { 0.0 };
        self.wait = late + self.rng.time(attack.every).max(1.0 / limits::LAUNCHES_A_TICK);
    }
}

reusable! {
    pub(super) struct Attacks {
        pub(super) clocks: Vec<AttackClock>,
        due: Reserved<usize>,
        neighbours: Neighbours,
    }
}

impl Attacks {
    pub(super) fn new(plan: &Plan, seed: u64) -> Self {
        let clocks = plan.attacks.iter().enumerate().map(|(index, attack)| {
            let rng = Rng::new(seed, Stream::Attack, index);
            let mut clock = AttackClock { wait: 0.0, next_path: 0, rng, tally: [0; 2] };
            clock.schedule(attack);
            clock
        });
        let due = Reserved(Vec::with_capacity(plan.attacks.len()));
        Self { clocks: clocks.collect(), due, neighbours: Neighbours::new(plan) }
    }

    pub(super) fn tick(&mut self, plan: &Plan, frames: &[Frame], fleet: &mut Fleet) {
        let Self { clocks, due: Reserved(due), neighbours } = self;
        due.clear();
        for (index, (attack, clock)) in plan.attacks.iter().zip(&mut *clocks).enumerate() {
            if fleet.milestones.is_open(&attack.window) {
                clock.wait -= 1.0;
                due.extend((clock.wait <= 0.0).then_some(index));
            }
        }
        // Whoever has waited longest goes first, so that a cap starves no attack.
        due.sort_unstable_by(|&a, &b| clocks[a].wait.total_cmp(&clocks[b].wait).then(a.cmp(&b)));
        neighbours.forget();

        let mut is_queue_held = false;
        for &index in &*due {
            let (attack, clock) = (&plan.attacks[index], &mut clocks[index]);
            while clock.wait <= 0.0 {
                let mut rng = clock.rng;
                let leader = choice::leader(plan, attack, fleet, rng.branch());
                if leader.is_none() && -clock.wait < attack.timeout {
                    break;
                }
                if let Some(leader) = leader {
                    let (path, mirrors) = attack.paths[clock.next_path];
                    let party = Party::new(plan, attack, leader, path);
                    if plan.paths[path].leaves_slot {
                        is_queue_held |= fleet.airborne + party.size() > plan.max_flying;
                        if is_queue_held {
                            break;
                        }
                    }
                    party.launch(plan, mirrors, frames, fleet, neighbours);
                    clock.next_path = (clock.next_path + 1) % attack.paths.len();
                }
                let tally = &mut clock.tally[usize::from(leader.is_none())];
                (clock.rng, *tally) = (rng, tally.saturating_add(1));
                clock.schedule(attack);
            }
        }
    }

    pub(super) fn fits(&self, plan: &Plan) -> bool {
        let mut pairs = self.clocks.iter().zip(&plan.attacks);
        self.clocks.len() == plan.attacks.len()
            && pairs.all(|(clock, attack)| clock.next_path < attack.paths.len())
    }

    pub(super) fn hash_words(&self, add: &mut impl FnMut(&[u64])) {
        for clock in &self.clocks {
            add(&[clock.wait.to_bits(), clock.next_path as u64, clock.rng.state]);
        }
    }
}

struct Party<'a> {
    leader: usize,
    path: usize,
    /// A pool for each escort.
    escorts: &'a [usize],
}

impl<'a> Party<'a> {
    fn new(plan: &Plan, attack: &'a Attack, leader: usize, path: usize) -> Self {
        let most = match &plan.paths[path] {
            path if path.solo => 0,
            path if path.leaves_slot => plan.max_flying - 1,
            _ => limits::ESCORTS,
        };
        Self { leader, path, escorts: &attack.escorts[..most.min(attack.escorts.len())] }
    }

    fn size(&self) -> usize {
        1 + self.escorts.len()
    }

    fn launch(
        &self,
        plan: &Plan,
        mirrors: bool,
        frames: &[Frame],
        fleet: &mut Fleet,
        near: &mut Neighbours,
    ) {
        let from = choice::slot(plan, frames, self.leader);
        // Escorts take their leader's side, so that they fly alongside it.
        let across = plan.direction.across();
        let mirrored = mirrors && f64::from(from[across]) > plan.size[across] / 2.0;
        let course = Course { path: self.path, mirrored, is_part: false };
        fleet.attack(plan, self.leader, course);
        for &pool in self.escorts {
            if let Some(escort) = near.nearest(plan, frames, fleet, self.leader, &plan.pools[pool])
            {
                fleet.attack(plan, escort, course);
                fleet.squads.enlist(escort, self.leader);
            }
        }
    }
}
