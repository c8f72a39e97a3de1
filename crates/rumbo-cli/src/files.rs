//! Reads input within a limit, and writes output whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use tempfile::NamedTempFile;

use crate::interrupt::uninterrupted;

const MAX_INPUT_MIB: u64 = 256;

/// What a file held, and what messages call it.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

impl Source {
    pub(crate) fn text(&self) -> Cow<'_, str> {
        decode(&self.bytes)
    }
}

/// UTF-8, or UTF-16 if the bytes start with its mark.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub(crate) fn read(path: &Path) -> Result<Source> {
    read_at_most(path, MAX_INPUT_MIB)
}

pub(crate) fn read_at_most(path: &Path, mebibytes: u64) -> Result<Source> {
    let limit = mebibytes << 20;
    let mut bytes = Vec::new();
    let (name, outcome) = if is_standard_input(path) {
        ("<stdin>".to_owned(), io::stdin().take(limit + 1).read_to_end(&mut bytes))
    } else {
        (
            path.display().to_string(),
            File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)),
        )
    };
    let length = outcome.with_context(|| format!("cannot read {name}"))?;
    ensure!(length as u64 <= limit, "{name}: larger than the limit of {mebibytes} MiB");
    // Reading may have doubled it, and the largest files need the room.
    bytes.shrink_to_fit();
    Ok(Source { name, bytes })
}

/// The end of a file's name, in lower case and without its dot.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Has clap accept only these kinds of output. It also keeps a slip from overwriting an input.
pub(crate) fn output_path(endings: &'static [&'static str]) -> impl TypedValueParser {
    PathBufValueParser::new().try_map(|path| match endings.contains(&ending(&path).as_str()) {
        true => Ok(path),
        false => Err(format!("the name must end in .{}", endings.join(" or ."))),
    })
}

/// Puts what `make` gives at `path`, and says so. An older file stays until the new one is whole.
pub(crate) fn write(path: &Path, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    // Fail before a long render, yet leave nothing behind if that is interrupted.
    check_writable(path)?;
    save(path, make()?)?;
    announce(path)
}

/// As `write`, but says nothing.
pub(crate) fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    put(path, Existing::Replace, bytes.as_ref())
}

/// As `write`, but fails rather than replace anything.
pub(crate) fn create(path: &Path, text: &str) -> Result<()> {
    ensure!(path.symlink_metadata().is_err(), "{} already exists", path.display());
    put(path, Existing::Keep, text.as_bytes())?;
    announce(path)
}

pub(crate) fn check_writable(path: &Path) -> Result<()> {
    uninterrupted(|| draft_for(path).map(drop)).with_context(|| cannot_write(path))
}

/// A picture or a CSV can be a level too, and so could replace the one that it came from.
pub(crate) fn check_is_not_level(output: &Path, level: &Path) -> Result<()> {
    let is_the_level = |path| level.canonicalize().is_ok_and(|level| level == path);
    ensure!(
        !output.canonicalize().is_ok_and(is_the_level),
        "{}: it is the level itself",
        cannot_write(output)
    );
    Ok(())
}

pub(crate) fn announce(path: &Path) -> Result<()> {
    Ok(writeln!(io::stdout(), "Wrote {}", path.display())?)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

enum Existing {
    Replace,
    Keep,
}

/// A new file beside the target, and that target: it writes through a link, rather than over it.
fn draft_for(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&target).ok();
    if let Some(old) = &old {
        ensure!(old.is_file(), "it is not a regular file");
        // A rename asks only the folder's permission.
        ensure!(!old.permissions().readonly(), "it is read-only");
        File::options().write(true).open(&target)?;
    }
    let folder = target.parent().filter(|folder| folder.is_dir());
    let folder = folder.context("its folder does not exist")?;
    // Unlike the default, this gives the permissions of an ordinary new file.
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok((draft, target))
}

fn put(path: &Path, existing: Existing, bytes: &[u8]) -> Result<()> {
    let commit = || -> Result<()> {
        let (mut draft, target) = draft_for(path)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        match existing {
            Existing::Replace => draft.persist(&target)?,
            Existing::Keep => draft.persist_noclobber(&target)?,
        };
        Ok(())
    };
    uninterrupted(commit).with_context(|| cannot_write(path))
}
