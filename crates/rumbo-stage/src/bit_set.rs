reusable! {
    /// A set of ships, 64 to a word.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub(crate) struct BitSet {
        pub(crate) words: Vec<u64>,
    }
}

impl BitSet {
    pub(crate) fn empty(ships: usize) -> Self {
        Self { words: vec![0; ships.div_ceil(64)] }
    }

    pub(crate) fn set(&mut self, ship: usize, present: bool) {
        let word = &mut self.words[ship / 64];
        *word = *word & !(1 << (ship % 64)) | u64::from(present) << (ship % 64);
    }
}

/// The ships in `word`, which is at `index` in its set.
pub(crate) fn members(index: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let ship = (word != 0).then(|| index * 64 + word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        ship
    })
}
