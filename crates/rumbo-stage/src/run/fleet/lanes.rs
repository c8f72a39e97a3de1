//! Which ship is at the front of each lane.

use serde::{Deserialize, Serialize};

use crate::bit_set::BitSet;
use crate::plan::Plan;

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(crate) struct Lanes {
        pub(crate) front: BitSet,
        front_by_lane: Vec<Option<u32>>,
    }
}

impl Lanes {
    pub(crate) fn new(ships: usize) -> Self {
        Self { front: BitSet::empty(ships), front_by_lane: vec![None; ships] }
    }

    pub(crate) fn fits(&self, plan: &Plan) -> bool {
        self.front_by_lane.len() == plan.ships.len()
            && self.front_by_lane.iter().flatten().all(|&ship| (ship as usize) < plan.ships.len())
    }

    pub(crate) fn enter(&mut self, plan: &Plan, ship: usize) {
        let lane = plan.ships[ship].lane as usize;
        let front = self.front_by_lane[lane].map(|front| plan.ships[front as usize].depth);
        if front < Some(plan.ships[ship].depth) {
            self.set_front(lane, Some(ship as u32));
        }
    }

    pub(crate) fn leave(&mut self, plan: &Plan, ship: usize, is_present: impl Fn(usize) -> bool) {
        let lane = plan.ships[ship].lane as usize;
        if self.front_by_lane[lane] == Some(ship as u32) {
            let behind = |&ship: &u32| {
                let ship = &plan.ships[ship as usize];
                (ship.depth > 0).then_some(ship.behind)
            };
            let mut rearward = std::iter::successors(behind(&(ship as u32)), behind);
            self.set_front(lane, rearward.find(|&ship| is_present(ship as usize)));
        }
    }

    fn set_front(&mut self, lane: usize, ship: Option<u32>) {
        let last = std::mem::replace(&mut self.front_by_lane[lane], ship);
        last.into_iter().for_each(|last| self.front.set(last as usize, false));
        ship.into_iter().for_each(|ship| self.front.set(ship as usize, true));
    }
}
