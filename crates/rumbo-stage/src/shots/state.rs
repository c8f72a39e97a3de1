//! All that changes as shots fly, which is what a save holds.

use serde::{Deserialize, Serialize};

use super::columns::Columns;
use super::guns::{Gun, Guns, NONE};
use super::kernels::Bounds;
use super::program::Program;
use crate::random::{Rng, Stream};

/// A limit that a tick ran into. It prints as `shots` or `work`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cap {
    /// `max_shots` were in flight, so some were not fired.
    Shots,
    /// Patterns ran too many steps, so the rest waited. Or too many were running at once, or they
    /// called each other too deeply, so some were dropped.
    Work,
}

impl std::fmt::Display for Cap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Shots => "shots",
            Self::Work => "work",
        })
    }
}

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(crate) struct State {
        pub(super) ticks: u64,
        pub(super) rank: f64,
        pub(super) bounds: Bounds,
        /// Where it is, and where it was a tick before.
        pub(super) player: Option<[f32; 2]>,
        pub(super) last_player: Option<[f32; 2]>,
        pub(super) rng: Rng,
        /// By `Cap`: those of the last tick.
        pub(super) caps: [bool; 2],
        /// A gun was refused since the last tick. The next one reports it.
        pub(super) has_refused: bool,
        pub(super) has_met_wall: bool,
        pub(super) columns: Columns,
        pub(super) guns: Guns,
    }
}

impl State {
    pub(super) fn new(program: &Program, seed: u64) -> Self {
        Self {
            ticks: 0,
            rank: 0.5,
            bounds: program.bounds,
            player: None,
            last_player: None,
            rng: Rng::new(seed, Stream::Guns, 0),
            caps: [false; 2],
            has_refused: false,
            has_met_wall: false,
            columns: Columns::new(if program.kinds.is_empty() { 0 } else { program.max_shots }),
            guns: Guns::new(program),
        }
    }

    #[inline]
    pub(super) fn position_of(&self, gun: &Gun) -> [f32; 2] {
        match gun.shot {
            NONE => [gun.mount[0] + gun.moved[0], gun.mount[1] + gun.moved[1]],
            shot => self.columns.position(shot as usize),
        }
    }

    /// Frees a gun. Its shot, if it has one, flies straight on.
    pub(super) fn retire(&mut self, slot: usize) {
        if let Some(details) = self.columns.details.get_mut(self.guns.slots[slot].shot as usize) {
            details.gun = NONE;
        }
        self.guns.release(slot as u32);
    }

    /// The shots are summed, so that their order in the columns does not matter.
    pub(crate) fn hash_words(&self, add: &mut impl FnMut(&[u64])) {
        let Columns { xs, ys, ids, details, next_id, .. } = &self.columns;
        let mix = |high: u32, low: u32, salt: u64| {
            crate::random::mix((u64::from(high) << 32 | u64::from(low)) ^ salt)
        };
        let shots = (0..xs.len()).map(|i| {
            let identity = mix(ids[i].0, details[i].has_grazed.into(), 0);
            mix(xs[i].to_bits(), ys[i].to_bits(), identity)
        });
        let guns = self.guns.slots.iter().filter(|gun| gun.serial != 0).map(|gun| {
            let thread = self.guns.threads.get(gun.first_thread as usize);
            thread.map_or(0, |thread| mix(thread.next, gun.serial as u32, thread.rng.state))
        });
        let sum = shots.chain(guns).fold(0, u64::wrapping_add);
        add(&[self.rank.to_bits(), (*next_id).into(), self.guns.started, sum]);
    }
}
