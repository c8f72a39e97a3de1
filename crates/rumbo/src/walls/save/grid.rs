use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::envelope::{Checksum, Refusal, Version, from_bits, to_bits};
use crate::walls::tiles::TileGrid;

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileGrid", deny_unknown_fields)]
pub(super) struct SavedGrid {
    version: Version,
    origin_and_cell: [u32; 4],
    size: [u32; 2],
    /// A bit for each tile, row by row, from the lowest.
    tiles: Vec<u32>,
    pub(super) checksum: u32,
}

impl SavedGrid {
    pub(super) fn of(grid: &TileGrid) -> Self {
        let mut saved = Self {
            version: Version,
            origin_and_cell: to_bits([grid.origin(), grid.cell()]),
            size: grid.size().map(|count| count as u32),
            tiles: grid.words().to_vec(),
            checksum: 0,
        };
        saved.checksum = saved.sum();
        saved
    }

    pub(super) fn load(self) -> Result<TileGrid, Refusal> {
        Refusal::unless_equal(self.sum(), self.checksum)?;
        let ([origin, cell], size) = (from_bits(self.origin_and_cell), self.size);
        let count = u64::from(size[0]) * u64::from(size[1]);
        Refusal::unless(
            count.div_ceil(32) == self.tiles.len() as u64,
            "its tiles do not fit its size",
        )?;
        let is_solid = |column, row| {
            let place: usize = row * size[0] as usize + column;
            self.tiles[place / 32] >> (place % 32) & 1 == 1
        };
        Ok(TileGrid::new(origin, cell, size.map(|count| count as usize), is_solid)?)
    }

    fn sum(&self) -> u32 {
        let mut sum = Checksum::default();
        [&self.origin_and_cell[..], &self.size, &self.tiles].into_iter().for_each(|it| sum.add(it));
        sum.finish()
    }
}

impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedGrid::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedGrid::deserialize(deserializer)?.load().map_err(Error::custom)
    }
}
