//! Replay files: reading one, and keeping one up to date during play.

use std::io::{self, Write};
use std::mem::{replace, take};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rumbo_arcade::{Game, Replay};

use super::data_folder::DataFolder;
use super::own_file::OwnFile;
use super::writer::Writer;
use crate::files;
use crate::text::{printable, warn};

pub(crate) fn read(path: &Path) -> Result<(Replay, String)> {
    let source = files::read_at_most(path, (Replay::MAX_BYTES >> 20) as u64)?;
    let replay = Replay::parse(&source.text());
    let name = printable(&source.name);
    Ok((replay.map_err(|cause| anyhow!("{name}: {}", printable(&cause.to_string())))?, name))
}

pub(crate) struct Recording {
    file: Arc<Mutex<OwnFile>>,
    /// Where the user takes it to be.
    known_path: PathBuf,
    writer: Writer,
    is_known_full: bool,
}

impl Recording {
    /// Fails now, rather than after a game, if the file cannot be written or must not be.
    pub(crate) fn to(path: &Path) -> Result<Self> {
        ensure!(!files::is_standard_input(path), "a replay is saved to a file, not to `-`");
        files::check_writable(path)?;
        let file = OwnFile::at(path);
        if path.metadata().is_ok_and(|file| file.len() > 0) && read(path).is_err() {
            bail!(
                "{} is not a replay that can be read, so it will not be replaced",
                path.display()
            );
        }
        Ok(Self {
            file: Arc::new(file.into()),
            known_path: path.into(),
            writer: Writer::default(),
            is_known_full: false,
        })
    }

    pub(super) fn save(&mut self, game: &Game) {
        let (file, replay) = (self.file.clone(), game.replay());
        if !replay.is_empty() {
            let text = replay.to_text();
            self.writer.start(move || store(&file, &text));
        }
    }

    /// Any bad news that has not yet been given.
    pub(super) fn complaint(&mut self, game: &Game) -> Option<anyhow::Error> {
        if game.is_replay_full() && !replace(&mut self.is_known_full, true) {
            return Some(anyhow!("the replay is at its limit, so recording has stopped"));
        }
        self.news_of_move().or_else(|| self.writer.complaint())
    }

    fn news_of_move(&mut self) -> Option<anyhow::Error> {
        let before = replace(&mut self.known_path, self.file.try_lock().ok()?.path.clone());
        let (old, new) = (before.display(), self.known_path.display());
        (before != self.known_path)
            .then(|| anyhow!("something else has written {old}, so this replay goes to {new}"))
    }

    pub(super) fn finish(mut self, game: &Game) -> Result<()> {
        // Whatever became of it, it is about to be done again.
        let _ = take(&mut self.writer).finish();
        let replay = game.replay();
        if replay.is_empty() {
            return Ok(writeln!(io::stdout(), "No game was recorded, so nothing was written.")?);
        }
        let text = replay.to_text();
        if let Err(error) = store(&self.file, &text) {
            let spare = rescue(&text).with_context(|| format!("{error:#}"))?;
            bail!("{error:#}; the replay is in {} instead", spare.display());
        }
        self.news_of_move().into_iter().for_each(|news| warn(&news.to_string()));
        files::announce(&self.known_path)
    }
}

fn store(file: &Mutex<OwnFile>, text: &str) -> Result<()> {
    // So that games take turns. To have no data folder is no reason not to record.
    let _lock = DataFolder::find().map(|folder| folder.lock());
    file.lock().unwrap_or_else(PoisonError::into_inner).save(text)
}

fn rescue(text: &str) -> Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("rumbo-").suffix(".replay").tempfile()?;
    file.write_all(text.as_bytes())?;
    Ok(file.keep()?.1)
}
