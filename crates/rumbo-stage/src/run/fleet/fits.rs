//! Checks a fleet that came from a save.

use super::{Fleet, Standing, Status};
use crate::bit_set::members;
use crate::plan::{Carrier, Plan, Wave};

impl Fleet {
    pub(crate) fn fits<'a>(&self, plan: &Plan, ended: impl Iterator<Item = &'a Wave>) -> bool {
        let mut fresh = Self::new(plan, 0);
        if !self.lengths().eq(fresh.lengths()) {
            return false;
        }
        // The counts must be those that a fresh fleet comes to, as the same ships and waves end.
        for (ship, &status) in plan.ships.iter().zip(&self.statuses) {
            if status == Status::Gone {
                fresh.milestones.release(ship.group as usize);
                fresh.living[ship.formation as usize] -= 1;
            }
        }
        for wave in ended.filter(|wave| wave.reuses_ships()) {
            fresh.milestones.release(wave.group);
        }
        self.living == fresh.living
            && self.milestones.fits(plan, fresh.milestones)
            && self.airborne <= plan.ships.len()
            && self.lanes.fits(plan)
            && self.events.iter().all(|record| record.fits(plan))
            && self.ships_fit(plan)
    }

    fn lengths(&self) -> impl Iterator<Item = usize> {
        let poses =
            [&self.now, &self.before].map(|it| [it.xs.len(), it.ys.len(), it.headings.len()]);
        let own = [
            self.statuses.len(),
            self.arrivals.len(),
            self.flights.len(),
            self.scripts.len(),
            self.mail.len(),
            self.standing.len(),
            self.squads.len(),
            self.idle.words.len(),
            self.lanes.front.words.len(),
        ];
        own.into_iter().chain(poses.into_iter().flatten()).chain(self.coasting.lengths())
    }

    fn ships_fit(&self, plan: &Plan) -> bool {
        let paused = self.standing.iter().filter_map(|standing| match standing {
            Standing::Paused(flight, _) => Some(flight),
            _ => None,
        });
        let mut idle = self.idle.words.iter().enumerate().flat_map(|(at, &word)| members(at, word));
        let can_attack = |ship| {
            self.statuses.get(ship).is_some_and(|status: &Status| status.is_present())
                && self.squads.of(ship).has_led_none()
        };
        let is_sound = |(ship, &status): (usize, &Status)| match status {
            Status::Busy | Status::Flying => !plan.paths.is_empty(),
            _ => self.squads.of(ship).has_led_none(),
        };
        let is_expected = |ship: usize| self.statuses[ship] == Status::Expected;
        let keeps_parts = |it: &Carrier| !is_expected(it.ship) || it.parts.clone().all(is_expected);
        self.flights.iter().chain(paused).all(|flight| flight.fits(plan))
            && self.squads.fits()
            && idle.all(can_attack)
            && self.statuses.iter().enumerate().all(is_sound)
            && plan.carriers.iter().all(keeps_parts)
    }
}
