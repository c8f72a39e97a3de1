#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    rumbo_fuzz::mutate(data, size, max_size, seed)
});

fuzz_target!(|input: &[u8]| -> Corpus { rumbo_fuzz::level(input, "\"tilewidth\"") });
