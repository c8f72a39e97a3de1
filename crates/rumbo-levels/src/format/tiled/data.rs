//! A layer's tiles, in each encoding.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::model::{Data, Layer};
use crate::error::LevelErrorKind::{Malformed, TooLarge, Unsupported};
use crate::error::{Result, quoted};
use crate::limits::{Budget, damaged, inflate};

/// A whole finite layer, or one chunk of an infinite one.
pub(super) struct Block {
    corner: [i32; 2],
    width: usize,
    gids: Vec<u32>,
}

impl Block {
    /// The column, row and gid of each cell that holds a tile.
    pub(super) fn tiles(&self) -> impl Iterator<Item = ([f64; 2], u32)> {
        let [left, top] = self.corner.map(f64::from);
        self.gids.chunks(self.width.max(1)).enumerate().flat_map(move |(y, row)| {
            let filled = row.iter().enumerate().filter(|&(_, gid)| gid & super::tile::ID != 0);
            filled.map(move |(x, &gid)| ([left + x as f64, top + y as f64], gid))
        })
    }
}

pub(super) fn blocks(layer: &Layer, cells: &mut Budget) -> Result<Vec<Block>> {
    let whole = layer.data.iter().map(|data| ([0, 0], [layer.width, layer.height], data));
    let chunks = layer.chunks.iter().map(|it| ([it.x, it.y], [it.width, it.height], &it.data));
    let block = |(corner, [width, height], data): (_, [u32; 2], &Data)| {
        let count = (width as usize).saturating_mul(height as usize);
        cells.spend(count)?;
        let gids = match data {
            Data::Csv(text) => from_csv(text, count)?,
            Data::Base64(text) => from_base64(text, layer.compression.as_deref(), count)?,
        };
        if gids.len() != count {
            let amount = if gids.len() < count { "few" } else { "many" };
            let cause = format!("there are too {amount} tiles for {width}×{height} cells");
            return Err(Malformed.because(cause));
        }
        Ok(Block { corner, width: width as usize, gids })
    };
    whole.chain(chunks).map(block).collect()
}

fn from_csv(text: &str, count: usize) -> Result<Vec<u32>> {
    // Some exporters write a flipped tile as a negative number.
    let gid = |cell: &str| {
        let gid = cell.parse().or_else(|_| cell.parse().map(i32::cast_unsigned));
        gid.map_err(|_| Malformed.because(format!("{} is not a tile's number", quoted(cell))))
    };
    let cells = text.split(|mark: char| mark == ',' || mark.is_ascii_whitespace());
    cells.filter(|cell| !cell.is_empty()).take(count + 1).map(gid).collect()
}

fn from_base64(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = STANDARD_PAD_INDIFFERENT.decode(text).map_err(damaged)?;
    let size = count * size_of::<u32>();
    let bytes = match compression.unwrap_or_default() {
        "" => packed,
        "zlib" => inflate(ZlibDecoder::new(&*packed), size)?,
        "gzip" => inflate(GzDecoder::new(&*packed), size)?,
        "zstd" => inflate(StreamingDecoder::new(&*packed).map_err(damaged)?, size)?,
        other => return Err(Unsupported.because(format!("unknown compression {}", quoted(other)))),
    };
    if bytes.len() > size {
        return Err(TooLarge.because(format!("the data inflates past its {count} cells")));
    }
    Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}
