//! The high scores on disk, which several games may share at once.

use std::path::PathBuf;

use anyhow::Result;
use rumbo_arcade::Scores;

use super::data_folder::{self, DataFolder};
use crate::files;

pub(super) struct ScoreFile(pub(super) DataFolder);

impl ScoreFile {
    /// Adds any `fresh` scores to those that are saved, and gives them all. `notes` gets what the
    /// user should be told.
    pub(super) fn share(&self, fresh: Option<&Scores>, notes: &mut Vec<String>) -> Result<Scores> {
        let (_lock, path) = (self.0.lock()?, self.path());
        let stored = data_folder::read(&path, Scores::MAX_BYTES, notes, Scores::parse)?;
        let mut all = stored.unwrap_or_default();
        if let Some(fresh) = fresh {
            all.merge(fresh);
            files::save(&path, all.to_text())?;
        }
        Ok(all)
    }

    fn path(&self) -> PathBuf {
        self.0.0.join("scores.toml")
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn one(points: u32) -> Scores {
        let entry = format!("{{ points = {points}, stage = 1, won = false, seed = '1' }}");
        Scores::parse(&format!("rumbo_scores = 1\nscore = [{entry}]")).unwrap()
    }

    fn scratch() -> (tempfile::TempDir, ScoreFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = ScoreFile(DataFolder(folder.path().into()));
        (folder, file)
    }

    #[test]
    fn games_that_save_at_once_lose_no_score() {
        let (_folder, file) = scratch();
        let mut all = Scores::default();
        std::thread::scope(|scope| {
            for points in 1..=10 {
                let file = &file;
                all.merge(&one(points));
                scope.spawn(move || file.share(Some(&one(points)), &mut Vec::new()).unwrap());
            }
        });
        assert_eq!(file.share(None, &mut Vec::new()).unwrap(), all);
    }

    #[test]
    fn each_damaged_file_is_set_aside_whole() {
        let ((_folder, file), mut notes) = (scratch(), Vec::new());
        let damages: [&[u8]; 3] = [b"", b"\xff\x00", b"rumbo_scores = 1\n[[score]]\npoints = 7"];
        for damage in damages {
            fs::write(file.path(), damage).unwrap();
            file.share(Some(&one(5)), &mut notes).unwrap();
            assert_eq!(file.share(None, &mut notes).unwrap(), one(5));
        }
        for (number, damage) in (1..).zip(damages) {
            let name = format!("scores.damaged-{number}.toml");
            assert_eq!(fs::read(file.0.0.join(&name)).unwrap(), damage);
            assert!(notes[number - 1].contains(&name));
        }
    }

    #[test]
    fn a_newer_file_is_left_alone() {
        let (_folder, file) = scratch();
        fs::write(file.path(), "rumbo_scores = 9\nplayers = 2").unwrap();
        assert!(
            file.share(Some(&one(5)), &mut Vec::new())
                .unwrap_err()
                .to_string()
                .contains("version is 9")
        );
        assert_eq!(fs::read_to_string(file.path()).unwrap(), "rumbo_scores = 9\nplayers = 2");
    }
}
