//! A column that is stored in whole SIMD vectors, so that a kernel has no remainder to loop over.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize, Serializer};

use crate::reuse::Reserved;

pub(super) const LANES: usize = 16;

reusable! {
    #[derive(Deserialize)]
    #[serde(from = "Vec<f32>")]
    pub(super) struct Chunked {
        /// The lanes past `len` are zero.
        pub(super) chunks: Reserved<[f32; LANES]>,
        len: usize,
    }
}

impl Chunked {
    pub(super) fn new(capacity: usize) -> Self {
        Self { chunks: Reserved::new(capacity.div_ceil(LANES)), len: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, value: f32) {
        if self.len.is_multiple_of(LANES) {
            self.chunks.push([0.0; LANES]);
        }
        self.chunks[self.len / LANES][self.len % LANES] = value;
        self.len += 1;
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self[len..].fill(0.0);
        self.chunks.truncate(len.div_ceil(LANES));
        self.len = len;
    }
}

impl Deref for Chunked {
    type Target = [f32];

    #[inline]
    fn deref(&self) -> &[f32] {
        &self.chunks.as_flattened()[..self.len]
    }
}

impl DerefMut for Chunked {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.chunks.as_flattened_mut()[..self.len]
    }
}

impl From<Vec<f32>> for Chunked {
    fn from(values: Vec<f32>) -> Self {
        let mut column = Self::new(values.len());
        values.into_iter().for_each(|value| column.push(value));
        column
    }
}

impl Serialize for Chunked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self[..].serialize(serializer)
    }
}
