//! A run as bytes.
//!
//! A save is `MAGIC`, a version byte, the stage's digest, the state in postcard's format, and an
//! FNV-1a hash of all that. The order of the fields of each saved type is part of the format: a
//! change to one needs a new `VERSION`, and a reader for the old one.
//!
//! Anyone can forge the hash, so each saved type has a `fits`. It checks what a tick takes on trust
//! in order to index, count or loop. Other numbers may be nonsense, which only makes a silly run.

use std::fmt;
use std::hash::Hasher;

use super::{Run, waves};
use crate::{Stage, limits};

const MAGIC: &[u8] = b"rumbo run";
const VERSION: u8 = 1;

/// Why bytes are not a run of this stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// They are not a whole save, as it was written.
    Damaged,
    /// They are a save of a stage that says something else.
    OtherStage,
    /// A later release wrote them.
    Newer,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "the save is damaged, or is not a save of a run",
            Self::OtherStage => "the save is of another stage, or the stage has been edited",
            Self::Newer => "the save is newer than this rumbo; update rumbo",
        })
    }
}

impl std::error::Error for SaveError {}

fn hash(bytes: &[u8]) -> [u8; 8] {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish().to_le_bytes()
}

/// Lists what is saved once, for both writing and reading.
macro_rules! saved {
    ($($name:ident: $($field:ident).+,)*) => {
        impl Run {
            fn write_state(&self, bytes: Vec<u8>) -> postcard::Result<Vec<u8>> {
                postcard::to_extend(&($(&self.$($field).+,)*), bytes)
            }

            /// Copying keeps the room that a new run has reserved.
            fn read_state(&mut self, bytes: &[u8]) -> postcard::Result<()> {
                let ($($name,)*) = postcard::from_bytes(bytes)?;
                $(Clone::clone_from(&mut self.$($field).+, &$name);)*
                Ok(())
            }
        }
    };
}

saved! {
    ticks: ticks,
    input: input,
    formations: formations,
    waves: waves,
    attacks: attacks.clocks,
    fleet: fleet,
    tracks: tracks,
    guns: guns,
    shots: shots.state,
    cleared: cleared,
}

impl Run {
    /// All of the run, with its shots, input and last events, for [`Stage::resume`].
    ///
    /// The bytes can be read on any machine, and by later releases. They do not hold the stage.
    #[doc(alias = "serialize", alias = "to_bytes")]
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        let head = [MAGIC, &[VERSION], &self.stage.digest().to_le_bytes()].concat();
        let mut bytes = self.write_state(head).expect("a run holds nothing that postcard lacks");
        bytes.extend(hash(&bytes));
        bytes
    }

    fn fits(&self) -> bool {
        let plan = &*self.stage.0;
        self.ticks < limits::COUNT
            && self.input.signals.len() == plan.words.len()
            && self.formations.fits(plan)
            && self.waves.len() == plan.waves.len()
            && self.attacks.fits(plan)
            && self.fleet.fits(plan, waves::ended(plan, &self.waves))
            && self.tracks.fits(plan)
            && self.guns.fits(plan)
            && self.shots.state.fits(&plan.patterns.0)
    }
}

impl Stage {
    /// The run that [`Run::save`] wrote, which plays on as the saved one would have.
    ///
    /// The stage's text may differ in comments, spacing and line ends.
    ///
    /// ```
    /// # use rumbo_stage::{SaveError, Stage};
    /// let stage = Stage::built_in("boss").unwrap();
    /// let mut run = stage.start(1);
    /// (0..300).for_each(|_| run.tick());
    ///
    /// let bytes = run.save();
    /// assert_eq!(stage.resume(&bytes)?.checksum(), run.checksum());
    /// assert_eq!(stage.resume(&bytes[1..]).err(), Some(SaveError::Damaged));
    /// # Ok::<(), SaveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are of another stage, or are from a later release.
    ///
    /// Bytes that were edited and then given a matching hash are refused if they could cause a panic
    /// or a hang. They can still cheat, or put a ship at NaN: sign the saves that you must trust.
    #[doc(alias = "deserialize", alias = "from_bytes", alias = "load")]
    pub fn resume(&self, bytes: &[u8]) -> Result<Run, SaveError> {
        let whole = bytes.split_last_chunk().filter(|&(body, stated)| hash(body) == *stated);
        let (&version, rest) = whole
            .and_then(|(body, _)| body.strip_prefix(MAGIC)?.split_first())
            .ok_or(SaveError::Damaged)?;
        if version > VERSION {
            return Err(SaveError::Newer);
        }
        let state = rest.strip_prefix(&self.digest().to_le_bytes()).ok_or(SaveError::OtherStage)?;
        let mut run = self.start(0);
        run.read_state(state).map_err(|_| SaveError::Damaged)?;
        run.fits().then_some(run).ok_or(SaveError::Damaged)
    }
}
