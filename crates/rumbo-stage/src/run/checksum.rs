use std::hash::Hasher;

use fnv::FnvHasher;

use super::Run;

impl Run {
    /// A hash of the ships, shots, timers, random draws and input, to tell when two runs have diverged.
    ///
    /// It is the same on every machine. It takes time in proportion to the ships, and is no
    /// defence against cheating.
    #[must_use]
    pub fn checksum(&self) -> u64 {
        let mut hasher = FnvHasher::default();
        let mut add =
            |words: &[u64]| words.iter().for_each(|word| hasher.write(&word.to_le_bytes()));

        let (input, fleet) = (&self.input, &self.fleet);
        add(&[self.ticks, input.attacks_paused.into(), input.player.is_some().into()]);
        add(&input.player.unwrap_or_default().map(f64::to_bits));
        input.signals.iter().for_each(|&signal| add(&[signal.into()]));
        self.formations.hash_words(&mut add);
        self.waves.iter().for_each(|clock| add(&clock.hash_words()));
        self.attacks.hash_words(&mut add);

        for (index, (&status, flight)) in fleet.statuses.iter().zip(&fleet.flights).enumerate() {
            add(&[status as u64]);
            if status.is_present() {
                let both = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
                let ([x, y], heading) = fleet.now.get(index);
                add(&[both(x.to_bits(), y.to_bits()), both(heading.to_bits(), flight.next_step)]);
                add(&[both(flight.path, fleet.squads.of(index).shot.into()), flight.rng.state]);
            }
        }
        // What format 2 added is left out of format 1, whose checksums are frozen.
        fleet
            .mail
            .iter()
            .zip(0..)
            .filter(|&(&mail, _)| mail != 0)
            .for_each(|(&mail, ship)| add(&[ship, mail]));
        if self.stage.format() > 1 {
            fleet.milestones.heard.iter().for_each(|&heard| add(&[heard.into()]));
            fleet.scripts.iter().for_each(|script| add(&script.hash_words()));
            self.shots.state.hash_words(&mut add);
        }
        hasher.finish()
    }
}
