//! Where the game keeps things between sittings. Several games may share it at once.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rumbo_arcade::FileError;

use crate::files;

const MUTED: &str = "muted";

#[derive(Clone)]
pub(super) struct DataFolder(pub(super) PathBuf);

impl DataFolder {
    pub(super) fn find() -> Option<Self> {
        Some(Self(dirs::data_dir()?.join("rumbo")))
    }

    /// It is a file of its own, because saving replaces the others.
    pub(super) fn lock(&self) -> Result<File> {
        let lock = || -> Result<File> {
            fs::create_dir_all(&self.0)?;
            let file = File::create(self.0.join("scores.lock"))?;
            file.lock()?;
            Ok(file)
        };
        lock().with_context(|| format!("cannot write in {}", self.0.display()))
    }

    pub(super) fn is_muted(&self) -> bool {
        self.0.join(MUTED).exists()
    }

    pub(super) fn set_muted(&self, is_muted: bool) -> Result<()> {
        let (_lock, path) = (self.lock()?, self.0.join(MUTED));
        match is_muted {
            true => files::save(&path, ""),
            false if path.exists() => Ok(fs::remove_file(path)?),
            false => Ok(()),
        }
    }
}

/// `None` if there is no such file, or if it is damaged. Then it is set aside, and `notes` says so.
/// One from a later rumbo is an error, and is left alone.
pub(super) fn read<T>(
    path: &Path,
    most_bytes: usize,
    notes: &mut Vec<String>,
    parse: impl FnOnce(&str) -> Result<T, FileError>,
) -> Result<Option<T>> {
    let (mut bytes, context) = (Vec::new(), || format!("cannot read {}", path.display()));
    if !path.try_exists().with_context(context)? {
        return Ok(None);
    }
    let read =
        File::open(path).and_then(|it| it.take(most_bytes as u64 + 1).read_to_end(&mut bytes));
    read.with_context(context)?;
    let cause = match parse(&files::decode(&bytes)) {
        Ok(parsed) => return Ok(Some(parsed)),
        Err(cause) if cause.is_newer() => bail!("{}: {cause}", path.display()),
        Err(cause) => cause,
    };
    let ending = files::ending(path);
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.{ending}")));
    let aside = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    fs::rename(path, &aside).with_context(|| format!("{} is damaged", path.display()))?;
    notes.push(format!("a damaged file was set aside as {} ({cause})", aside.display()));
    Ok(None)
}
