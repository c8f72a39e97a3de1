//! A layer's tile numbers, in each encoding. They stay encoded until they are needed.

use std::ops::Range;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::error::LevelErrorKind::{Malformed, TooLarge, Unsupported};
use crate::error::{Result, quoted};
use crate::limits::{Budget, damaged, inflate};

#[derive(Clone)]
pub(crate) enum Encoded {
    Csv(Arc<str>),
    Base64 {
        text: Arc<str>,
        compression: Option<Arc<str>>,
    },
    /// The index and number of each cell that is not empty.
    Sparse(Arc<[(usize, u32)]>),
}

/// A list of numbers or a base64 string, from JSON.
pub(crate) struct JsonData {
    pub(crate) encoded: Encoded,
    /// Of its first byte, for [`Lines::at`](super::text::Lines::at).
    pub(crate) address: usize,
}

impl<'de> Deserialize<'de> for JsonData {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(input)?.get();
        let encoded = match raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(numbers) => Encoded::Csv(numbers.into()),
            None => match serde_json::from_str(raw) {
                Ok(text) => Encoded::Base64 { text, compression: None },
                Err(_) => return Err(Error::custom("a layer's data must be a list or a string")),
            },
        };
        Ok(Self { encoded, address: raw.as_ptr().addr() })
    }
}

/// A rectangle of cells: a whole layer, or one chunk of an infinite one.
#[derive(Clone)]
pub(crate) struct Chunk {
    /// The column and row of its first cell.
    pub(crate) corner: [i64; 2],
    pub(crate) size: [u32; 2],
    pub(crate) encoded: Encoded,
    pub(crate) line: usize,
}

/// A decoded [`Chunk`]. An empty cell holds 0.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) corner: [i64; 2],
    pub(crate) size: [u32; 2],
    pub(crate) numbers: Vec<u32>,
}

impl Chunk {
    pub(crate) fn decode(&self, cells: &mut Budget) -> Result<Block> {
        let numbers = self.numbers(cells).map_err(|error| error.on_line(self.line))?;
        Ok(Block { corner: self.corner, size: self.size, numbers })
    }

    fn numbers(&self, cells: &mut Budget) -> Result<Vec<u32>> {
        let [width, height] = self.size;
        let count = (width as usize).saturating_mul(height as usize);
        cells.spend(count)?;
        let misfit = |amount| {
            Malformed.because(format!("there are too {amount} tiles for {width}×{height} cells"))
        };
        let numbers = match &self.encoded {
            Encoded::Csv(text) => from_csv(text, count)?,
            Encoded::Base64 { text, compression } => from_base64(text, compression, count)?,
            Encoded::Sparse(filled) => {
                let mut numbers = vec![0; count];
                for &(index, number) in filled.iter() {
                    *numbers.get_mut(index).ok_or_else(|| misfit("many"))? = number;
                }
                numbers
            }
        };
        match numbers.len() {
            found if found == count => Ok(numbers),
            found => Err(misfit(if found < count { "few" } else { "many" })),
        }
    }
}

impl Block {
    /// Each run of one number in a row: its row, its columns and the number.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (i64, Range<i64>, u32)> {
        let [left, top] = self.corner;
        let rows = self.numbers.chunks((self.size[0] as usize).max(1));
        (top..).zip(rows).flat_map(move |(row, numbers)| {
            numbers.chunk_by(|a, b| a == b).scan(left, move |column, run| {
                let first = *column;
                *column += run.len() as i64;
                Some((row, first..*column, run[0]))
            })
        })
    }

    /// Where a column and row are in `numbers`.
    pub(crate) fn index_of(&self, place: [i64; 2]) -> Option<usize> {
        let [column, row] = [0, 1].map(|axis| {
            let along = u32::try_from(place[axis].checked_sub(self.corner[axis])?).ok()?;
            (along < self.size[axis]).then_some(along as usize)
        });
        Some(row? * self.size[0] as usize + column?)
    }
}

/// Stops one number past `count`.
fn from_csv(text: &str, count: usize) -> Result<Vec<u32>> {
    let mut numbers = Vec::with_capacity(count.min(text.len()) + 1);
    let cells = text.as_bytes().split(|&byte| byte == b',' || byte.is_ascii_whitespace());
    for cell in cells.filter(|cell| !cell.is_empty()).take(count + 1) {
        let digit = |sum: u32, byte: &u8| Some(sum * 10 + char::from(*byte).to_digit(10)?);
        // Nine digits cannot overflow.
        let short = if cell.len() <= 9 { cell.iter().try_fold(0, digit) } else { None };
        numbers.push(short.map_or_else(|| long_number(cell), Ok)?);
    }
    Ok(numbers)
}

/// Some exporters write a flipped tile as a negative number.
fn long_number(cell: &[u8]) -> Result<u32> {
    let cell = str::from_utf8(cell).unwrap_or_default();
    let number = cell.parse().or_else(|_| cell.parse().map(i32::cast_unsigned));
    number.map_err(|_| Malformed.because(format!("{} is not a tile's number", quoted(cell))))
}

fn from_base64(text: &str, compression: &Option<Arc<str>>, count: usize) -> Result<Vec<u32>> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = STANDARD_PAD_INDIFFERENT.decode(text).map_err(damaged)?;
    let size = count * size_of::<u32>();
    let bytes = match compression.as_deref().unwrap_or_default() {
        "" => packed,
        "zlib" => inflate(ZlibDecoder::new(&*packed), size)?,
        "gzip" => inflate(GzDecoder::new(&*packed), size)?,
        "zstd" => inflate(StreamingDecoder::new(&*packed).map_err(damaged)?, size)?,
        other => return Err(Unsupported.because(format!("unknown compression {}", quoted(other)))),
    };
    if bytes.len() > size {
        return Err(TooLarge.because(format!("the data inflates past its {count} cells")));
    }
    Ok(bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number)).collect())
}
