//! Joins the harnesses to libFuzzer.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;

/// Makes a fuzzer of the harness of that name.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        use libfuzzer_sys::Corpus;

        libfuzzer_sys::fuzz_target!(|input: &[u8]| -> Corpus {
            if rumbo_fuzz_harness::$name(input) { Corpus::Keep } else { Corpus::Reject }
        });
    };
}

/// The same, with [`mutate`].
#[macro_export]
macro_rules! text_target {
    ($name:ident) => {
        $crate::target!($name);

        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(data, size, max_size, seed)
        });
    };
}

const EXTREMES: &str = "0 1 -1 2 0.001 1e-7 1e-40 1e-320 90 180 360 1000 86400 1e6 -1e6 16777217 \
    999999999 -1e9 2147483647 -2147483648 4294967295 1e38 1e308";

/// Half of the time, swaps a number for an extreme one. Changing bytes mostly breaks the syntax.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let (mut rng, mut text) = (Rng::with_seed(seed.into()), data[..size].to_vec());
    let is_numeral = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let starts = (1..size).filter(|&at| is_numeral(&text[at]) && !is_numeral(&text[at - 1]));
    if rng.bool()
        && let Some(start) = rng.choice(starts.collect::<Vec<_>>())
        && let Some(extreme) = rng.choice(EXTREMES.split(' ').collect::<Vec<_>>())
    {
        let length = text[start..].iter().take_while(|byte| is_numeral(byte)).count();
        text.splice(start..start + length, extreme.bytes());
        if text.len() <= max_size {
            data[..text.len()].copy_from_slice(&text);
            return text.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
}
