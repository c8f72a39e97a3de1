//! The latest edits, for indexes that others keep of the walls.

use alloc::collections::VecDeque;

use super::settings::Settings;
use crate::math::hash::{mix, word_of};
use crate::walls::id::WallId;
use crate::walls::wall::Wall;

const FEWEST_KEPT: usize = 64;
const MOST_KEPT: usize = 1 << 16;

/// A moment in the history of one [`Walls`](crate::Walls), from [`revision`](crate::Walls::revision).
///
/// It holds a hash of the first walls and of every edit since. So another level, or the same one
/// rolled back and edited otherwise, is not taken for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision {
    edits: u64,
    hash: u64,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Edit {
    wall: u32,
    hash_before: u64,
}

#[derive(Clone, Default)]
pub(in crate::walls) struct ChangeLog {
    revision: Revision,
    latest: VecDeque<Edit>,
}

impl ChangeLog {
    pub(in crate::walls) fn revision(&self) -> Revision {
        self.revision
    }

    /// Takes in one of the first walls.
    #[inline]
    pub(in crate::walls) fn begin_with(&mut self, wall: Wall, settings: Option<Settings>) {
        // Apart from the running hash, so that a processor can work on several walls at once.
        let [start, end] = wall.ends.map(word_of);
        let digest = mix(mix(start, wall.key.into()), end) ^ settings.map_or(0, Settings::to_bits);
        self.revision.hash = mix(self.revision.hash, digest);
    }

    /// Notes what a wall has become. It has no settings if it was removed.
    #[inline]
    pub(in crate::walls) fn record(&mut self, wall: Wall, settings: Option<Settings>, ids: usize) {
        // Whoever is farther behind can compare all the walls, for at most eight an edit.
        let (len, kept) = (self.latest.len(), (ids / 8).clamp(FEWEST_KEPT, MOST_KEPT));
        if len >= kept {
            self.latest.pop_front();
        } else if len == self.latest.capacity() {
            self.latest.reserve_exact(len / 4 + 8);
        }
        let (id, hash_before) = (wall.id().index() as u32, self.revision.hash);
        self.latest.push_back(Edit { wall: id, hash_before });
        self.revision.edits += 1;
        self.begin_with(wall, settings);
    }

    pub(in crate::walls) fn since(
        &self,
        then: Revision,
    ) -> Option<impl ExactSizeIterator<Item = WallId> + Clone> {
        let behind = usize::try_from(self.revision.edits.checked_sub(then.edits)?).ok()?;
        let first = self.latest.len().checked_sub(behind)?;
        let hash = self.latest.get(first).map_or(self.revision.hash, |edit| edit.hash_before);
        let walls = self.latest.range(first..).map(|edit| WallId::new(edit.wall as usize));
        (hash == then.hash).then_some(walls)
    }
}
