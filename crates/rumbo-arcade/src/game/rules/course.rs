//! Which stage comes next, and how hard it is.

use std::hash::Hasher;
use std::rc::Rc;

use fnv::FnvHasher;

use super::mission::Mission;

const BOSS_EVERY: usize = 5;
/// How many of the stages an endless game draws its first from. Each later draw has one more.
const FIRST_CHOICE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    /// Each stage once, in order.
    Campaign,
    /// Stages dealt by the seed, each harder than the last.
    Endless,
}

/// How a game begins.
#[derive(Clone)]
pub(crate) struct Setup {
    pub(crate) missions: Vec<Rc<Mission>>,
    pub(crate) mode: Mode,
    /// How many stages are skipped. It is less than the number of `missions`.
    pub(crate) first: usize,
    pub(crate) seed: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Difficulty {
    /// What the stage's formulas read.
    pub(super) rank: f64,
    /// The speed of the stage's clock, in per cent. It goes on rising once the rank cannot.
    pub(crate) tempo: u32,
}

impl Difficulty {
    pub(crate) const USUAL: Self = Self { rank: 0.5, tempo: 100 };

    /// After that many stages.
    pub(crate) fn of(mode: Mode, stages: usize) -> Self {
        let stages = stages.min(50) as u32;
        match mode {
            Mode::Campaign => Self::USUAL,
            Mode::Endless => Self {
                rank: f64::from(3 + stages) / 12.0,
                // Gentle at first, and in the end too much for anyone.
                tempo: 100 + stages + stages * stages / 8,
            },
        }
    }
}

/// Picks each stage of a game.
pub(super) struct Dealer {
    /// How often each mission has been dealt.
    counts: Vec<u32>,
    last: Option<usize>,
}

impl Dealer {
    pub(super) fn new(setup: &Setup) -> Self {
        Self { counts: vec![0; setup.missions.len()], last: None }
    }

    /// Call it once for each `stage`, in order.
    pub(super) fn deal(&mut self, setup: &Setup, stage: usize) -> Rc<Mission> {
        let place = match setup.mode {
            Mode::Campaign => stage,
            Mode::Endless => self.draw(setup, stage),
        };
        self.counts[place] += 1;
        self.last = Some(place);
        setup.missions[place].clone()
    }

    /// Of the least played, bosses come in order, and the others by lot.
    fn draw(&self, Setup { missions, seed, .. }: &Setup, stage: usize) -> usize {
        let (bosses, others): (Vec<usize>, Vec<usize>) =
            (0..missions.len()).partition(|&place| missions[place].has_boss());
        let wear = |place: usize| (self.last == Some(place), self.counts[place]);
        let lot = |place: usize| {
            let mut hasher = FnvHasher::default();
            let words = [place as u64, *seed, stage as u64];
            words.iter().for_each(|word| hasher.write(&word.to_le_bytes()));
            hasher.finish()
        };
        let boss = bosses.into_iter().min_by_key(|&place| wear(place));
        let others = others.into_iter().take(FIRST_CHOICE + stage);
        let other = others.min_by_key(|&place| (wear(place), lot(place)));
        let is_boss_due = (stage + 1).is_multiple_of(BOSS_EVERY);
        if is_boss_due { boss.or(other) } else { other.or(boss) }.expect("a game has a stage")
    }
}
