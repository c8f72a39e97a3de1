//! All that the crate does with the file system.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::links;
use crate::limits::MAX_BYTES;

/// How many folders above a map's own are searched for its project.
const PROJECT_REACH: usize = 3;

fn open(path: &Path) -> io::Result<File> {
    // A pipe or a device could block for ever.
    match fs::metadata(path)?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a regular file")),
    }
}

/// Reads one byte past the limit, so that loading can refuse the file.
pub(crate) fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let (file, limit) = (open(path.as_ref())?, MAX_BYTES as u64 + 1);
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The names in a folder. The empty path is the current one.
pub(crate) fn list(folder: &str) -> io::Result<Vec<String>> {
    let entries = fs::read_dir(Path::new(".").join(folder))?;
    Ok(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
}

/// Reads only the image's header.
pub(crate) fn image_size(path: &str) -> Option<[f64; 2]> {
    let size = imagesize::reader_size(BufReader::new(open(path.as_ref()).ok()?)).ok()?;
    Some([size.width as f64, size.height as f64])
}

/// A link from `map` to the nearest file of Tiled's custom types. Maps do not name theirs.
pub(crate) fn project_near(map: &str) -> Option<String> {
    (0..=PROJECT_REACH).find_map(|height| {
        let up = "../".repeat(height);
        let names = list(&links::beside(map, &up)).ok()?;
        let first = |ending| names.iter().filter(|name| name.ends_with(ending)).min();
        let name = [".tiled-project", "objecttypes.xml"].into_iter().find_map(first)?;
        Some(up + name)
    })
}
