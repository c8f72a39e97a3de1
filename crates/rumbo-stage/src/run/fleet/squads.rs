//! Who is escorting whom.

use serde::{Deserialize, Serialize};

use crate::plan::Plan;
use crate::{ShipId, limits};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Squad {
    pub(crate) leader: Option<ShipId>,
    pub(crate) shot: u8,
    count: u8,
    escorts: [ShipId; limits::ESCORTS],
}

const ALONE: Squad =
    Squad { leader: None, shot: 0, count: 0, escorts: [ShipId::new(0); limits::ESCORTS] };

impl Squad {
    pub(crate) fn escorts(&self) -> &[ShipId] {
        &self.escorts[..self.count.into()]
    }

    pub(crate) fn has_led_none(&self) -> bool {
        (self.count, self.shot) == (0, 0)
    }
}

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(crate) struct Squads {
        /// Empty in a stage that has no escorts.
        by_ship: Vec<Squad>,
    }
}

impl Squads {
    pub(crate) fn new(plan: &Plan) -> Self {
        let has_escorts = plan.attacks.iter().any(|attack| !attack.escorts.is_empty());
        Self { by_ship: vec![ALONE; if has_escorts { plan.ships.len() } else { 0 }] }
    }

    pub(crate) fn len(&self) -> usize {
        self.by_ship.len()
    }

    pub(crate) fn fits(&self) -> bool {
        self.by_ship.iter().all(|Squad { leader, shot, count, escorts }| {
            usize::from(*count) + usize::from(*shot) <= limits::ESCORTS
                && escorts.iter().chain(leader).all(|ship| ship.index() < self.len())
        })
    }

    pub(crate) fn of(&self, ship: usize) -> &Squad {
        self.by_ship.get(ship).unwrap_or(&ALONE)
    }

    pub(crate) fn enlist(&mut self, escort: usize, leader: usize) {
        self.by_ship[escort].leader = Some(ShipId::new(leader));
        let squad = &mut self.by_ship[leader];
        squad.escorts[usize::from(squad.count)] = ShipId::new(escort);
        squad.count += 1;
    }

    /// Parts a ship from its leader and its escorts.
    pub(crate) fn dismiss(&mut self, ship: usize, was_shot: bool) {
        let Some(own) = self.by_ship.get_mut(ship) else { return };
        let own = std::mem::replace(own, ALONE);
        own.escorts().iter().for_each(|escort| self.by_ship[escort.index()].leader = None);
        if let Some(squad) = own.leader.map(|leader| &mut self.by_ship[leader.index()])
            && let Some(place) = squad.escorts().iter().position(|escort| escort.index() == ship)
        {
            squad.escorts.copy_within(place + 1.., place);
            squad.count -= 1;
            squad.shot += u8::from(was_shot);
        }
    }
}
