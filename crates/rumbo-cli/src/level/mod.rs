use std::path::Path;

use anyhow::{Result, ensure};
use rumbo::Walls;

use crate::{files, table};

/// Reads a CSV with one wall on each row.
pub(crate) fn load(path: &Path) -> Result<Walls> {
    let source = files::read(path)?;
    let rows = table::read(&source, ["x1", "y1", "x2", "y2"], Walls::MAX_COORDINATE.into())?;
    ensure!(!rows.is_empty(), "{}: the level has no walls", source.name);
    let ends = |row: [f64; 4]| {
        let [x1, y1, x2, y2] = row.map(|value| value as f32);
        [[x1, y1], [x2, y2]]
    };
    Ok(Walls::new(rows.into_iter().map(ends))?)
}
