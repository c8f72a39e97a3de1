//! Changes to bytes in postcard's format.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::choices::Choices;

const MOST_CHANGES: usize = 24;
const LIMITS: [u64; 8] =
    [255, 65_535, 50_000_000, 1 << 30, u32::MAX as u64, (1 << 62) - 1, u64::MAX / 2, u64::MAX];

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap()
}

/// `None` if it no longer loads.
pub(super) fn forged<T: DeserializeOwned>(honest: &[u8], choices: &mut Choices<'_>) -> Option<T> {
    postcard::from_bytes(&changed(honest, choices)).ok()
}

pub(super) fn changed(honest: &[u8], choices: &mut Choices<'_>) -> Vec<u8> {
    let mut bytes = honest.to_vec();
    for _ in 0..MOST_CHANGES {
        if choices.0.is_empty() || bytes.is_empty() {
            break;
        }
        let at = choices.below(bytes.len());
        let varint = bytes[at..].iter().take_while(|&&byte| byte > 127).count() + 1;
        let (length, new) = match choices.below(10) {
            0 => (1, vec![choices.byte()]),
            1 => (1, vec![bytes[at].wrapping_add(choices.pick(&[1, 2, 255]))]),
            2 => (varint, vec![choices.byte() % 16]),
            3 => (varint, encode(&choices.pick(&LIMITS))),
            4 => (varint, encode(&choices.awkward().to_bits())),
            5 => (varint, encode(&choices.word())),
            6 => (4, encode(&choices.awkward())),
            7 => (8, encode(&f64::from(choices.awkward()))),
            8 => (choices.below(256), Vec::new()),
            _ => {
                let rest = &bytes[choices.below(bytes.len())..];
                let copy = rest[..choices.below(256).min(rest.len())].to_vec();
                (if choices.flag() { copy.len() } else { 0 }, copy)
            }
        };
        bytes.splice(at..bytes.len().min(at + length), new);
    }
    bytes
}
