//! The game that was left, on disk.

use std::fs;
use std::mem::take;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rumbo_arcade::{Game, Replay, Save};

use super::data_folder::{self, DataFolder};
use super::writer::Writer;
use crate::files;

pub(super) struct SavedGame {
    folder: DataFolder,
    /// What this window last read or wrote. Anything else there is another window's game.
    own: String,
    pub(super) writer: Writer,
}

impl SavedGame {
    /// Resumes what is there. `notes` gets what the user should be told.
    pub(super) fn open(
        folder: DataFolder,
        game: &mut Game,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let _lock = folder.lock()?;
        let resume = |text: &str| game.resume(text).map(|()| text.to_owned());
        let own = data_folder::read(&path(&folder), Replay::MAX_BYTES, notes, resume)?;
        Ok(Self { folder, own: own.unwrap_or_default(), writer: Writer::default() })
    }

    pub(super) fn save(&mut self, game: &mut Game) {
        let Some(save) = game.take_save() else { return };
        let (folder, own) = (self.folder.clone(), take(&mut self.own));
        if let Save::Keep(text) = &save {
            self.own.clone_from(text);
        }
        self.writer.start(move || store(&folder, save, &own).context("the game was not saved"));
    }
}

fn path(folder: &DataFolder) -> PathBuf {
    folder.0.join("saved.replay")
}

fn store(folder: &DataFolder, save: Save, own: &str) -> Result<()> {
    let (_lock, path) = (folder.lock()?, path(folder));
    match save {
        Save::Keep(text) => files::save(&path, text),
        Save::Drop if fs::read(&path).is_ok_and(|bytes| files::decode(&bytes) == own) => {
            Ok(fs::remove_file(&path)?)
        }
        Save::Drop => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use rumbo_arcade::{Input, Key, Scene, Scores};

    use super::*;

    /// One sitting: it resumes, presses each key for half a second, and saves.
    fn sit(folder: &tempfile::TempDir, keys: &str, meanwhile: impl FnOnce()) -> (u64, Vec<String>) {
        let (mut game, mut notes) = (Game::new(1, Scores::default()), Vec::new());
        let mut saved =
            SavedGame::open(DataFolder(folder.path().into()), &mut game, &mut notes).unwrap();
        let ticks = game.status().ticks;
        meanwhile();
        for key in keys.chars() {
            game.input(Input::KeyDown(Key::Character(key)));
            (0..2).for_each(|_| game.advance(0.25));
        }
        saved.save(&mut game);
        saved.writer.finish().unwrap();
        (ticks, notes)
    }

    #[test]
    fn a_game_is_kept_until_it_is_given_up() {
        let folder = tempfile::tempdir().unwrap();
        let resumed_at = [" ", "p", "", "x", ""].map(|keys| sit(&folder, keys, || {}).0);
        assert_eq!(resumed_at, [0, 30, 60, 60, 0]);
    }

    #[test]
    fn a_window_that_did_not_play_on_leaves_another_s_progress_alone() {
        let folder = tempfile::tempdir().unwrap();
        sit(&folder, " ", || {});
        for (keys, ticks) in [("", 60), ("x", 90)] {
            sit(&folder, keys, || drop(sit(&folder, "p", || {})));
            assert_eq!(sit(&folder, "", || {}).0, ticks);
        }
    }

    #[test]
    fn a_damaged_one_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("saved.replay"), "spoilt").unwrap();
        assert!(sit(&folder, " ", || {}).1[0].contains("saved.damaged-1.replay"));
        assert_eq!(fs::read(folder.path().join("saved.damaged-1.replay")).unwrap(), b"spoilt");
    }
}
