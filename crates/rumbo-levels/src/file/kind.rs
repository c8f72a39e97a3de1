//! What kind of file a level is.

use super::text;

const ENDINGS: [&str; 9] = ["tmx", "tmj", "world", "json", "xml", "ldtk", "ldtkl", "svg", "svgz"];
pub(crate) const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// The kind of file that a level came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A Tiled map or world.
    Tiled,
    /// An LDtk project or level.
    Ldtk,
    /// An SVG drawing.
    Svg,
}

/// Whether a file is meant as a level, by the end of its name or by how its bytes begin.
///
/// It is for a program that reads other files too. The level may still be refused.
#[must_use]
pub fn is_level(name: &str, bytes: &[u8]) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let start = text::decode(&bytes[..bytes.len().min(1024)]);
    ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
        || bytes.starts_with(GZIP_MAGIC)
        || start.trim_start().starts_with(['<', '{'])
}
