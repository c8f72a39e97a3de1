use std::time::{Duration, Instant};

use crate::timing;

/// As `timing::race`, in three long rounds, since one call of the peer can take seconds.
pub fn duel(items: usize, mut contenders: [&mut dyn FnMut(); 2]) -> [f64; 2] {
    let (rounds, turn) = if timing::is_quick() { (1, 0) } else { (3, 150) };
    let mut samples = [const { Vec::new() }; 2];
    for _ in 0..rounds {
        for (run, samples) in contenders.iter_mut().zip(&mut samples) {
            let (start, mut calls) = (Instant::now(), 0);
            while calls == 0 || start.elapsed() < Duration::from_millis(turn) {
                run();
                calls += 1;
            }
            samples.push(start.elapsed().as_secs_f64() * 1e9 / (calls * items) as f64);
        }
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
    })
}
