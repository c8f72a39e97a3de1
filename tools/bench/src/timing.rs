use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

static QUICK: AtomicBool = AtomicBool::new(false);

pub fn set_quick(quick: bool) {
    QUICK.store(quick, Ordering::Relaxed);
}

pub fn is_quick() -> bool {
    QUICK.load(Ordering::Relaxed)
}

/// Too many for the branch predictor to learn, if the times matter.
pub fn queries() -> usize {
    if is_quick() { 2000 } else { 20_000 }
}

/// A contender that runs `query` on every input.
pub fn each<T: Copy, R>(inputs: &[T], query: impl Fn(T) -> R) -> impl FnMut() {
    move || {
        for &input in inputs {
            black_box(query(input));
        }
    }
}

/// Each contender's median nanoseconds per item, where one call handles `items`.
///
/// They take turns, so that a busy spell on the machine falls on all of them.
pub fn race<const N: usize>(items: usize, contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    take_turns(items, 15, 20, contenders)
}

/// As [`race`], with one call a turn, so that none finds the caches as it left them.
pub fn in_turn<const N: usize>(items: usize, contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    take_turns(items, 15, 0, contenders)
}

/// As [`race`], in three long rounds, since one call of the peer can take seconds.
pub fn duel(items: usize, contenders: [&mut dyn FnMut(); 2]) -> [f64; 2] {
    take_turns(items, 3, 150, contenders)
}

fn take_turns<const N: usize>(
    items: usize,
    rounds: usize,
    milliseconds: u64,
    mut contenders: [&mut dyn FnMut(); N],
) -> [f64; N] {
    let (rounds, turn) = if is_quick() { (1, 0) } else { (rounds, milliseconds) };
    let mut samples = [const { Vec::new() }; N];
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
    samples.map(median)
}

type Contender<'a, T> = &'a mut dyn FnMut(&[T]);

/// A frame's worth of queries.
pub fn frame_queries() -> usize {
    queries() / 2
}

/// A contender that runs `query` on every input of a frame.
pub fn pass<T: Copy, R>(query: impl Fn(T) -> R) -> impl FnMut(&[T]) {
    move |inputs| inputs.iter().for_each(|&input| _ = black_box(query(input)))
}

/// Each contender's median nanoseconds per input, with caches as a game leaves them.
///
/// Each round has new inputs, from its number. A contender makes one pass over them, after the others
/// have had the caches.
pub fn frames<T, const N: usize>(
    inputs: impl Fn(u64) -> Vec<T>,
    mut contenders: [Contender<T>; N],
) -> [f64; N] {
    let mut samples = [const { Vec::new() }; N];
    for round in 0..if is_quick() { 1 } else { 41 } {
        let inputs = inputs(round);
        for (run, samples) in contenders.iter_mut().zip(&mut samples) {
            let start = Instant::now();
            run(&inputs);
            samples.push(start.elapsed().as_secs_f64() * 1e9 / inputs.len() as f64);
        }
    }
    samples.map(median)
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
