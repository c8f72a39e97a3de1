//! The walls in a plain list.

use rumbo::{Revision, WallId, Walls};

use super::places::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Row {
    pub(super) ends: [Point; 2],
    /// None, if it is switched off.
    layers: u32,
    is_one_way: bool,
}

impl Row {
    fn of(walls: &Walls, id: WallId) -> Option<Self> {
        let layers = if walls.is_enabled(id) { walls.layers(id)? } else { 0 };
        Some(Self { ends: walls.ends(id)?, layers, is_one_way: walls.is_one_way(id) })
    }

    /// A set that holds only this wall.
    pub(super) fn alone(self) -> Walls {
        let mut walls = Walls::new([self.ends]).unwrap();
        walls.set_one_way(WallId::new(0), self.is_one_way).unwrap();
        walls
    }
}

/// By id.
pub(super) struct Model(Vec<Option<Row>>);

impl Model {
    pub(super) fn new(walls: &Walls) -> Self {
        Self((0..walls.id_bound()).map(|id| Row::of(walls, WallId::new(id))).collect())
    }

    /// Takes in an edit, which must have changed only the walls that the log names.
    pub(super) fn follow(&mut self, walls: &Walls, seen: Revision) {
        let now = Self::new(walls);
        if let Some(changed) = walls.changes_since(seen) {
            self.0.resize(walls.id_bound(), None);
            changed.for_each(|id| self.0[id.index()] = now.0[id.index()]);
            assert_eq!(self.0, now.0);
        }
        assert_eq!(now.0.iter().flatten().count(), walls.len());
        *self = now;
    }

    pub(super) fn on_layers(&self, mask: u32) -> impl Iterator<Item = (usize, Row)> {
        let rows = self.0.iter().enumerate();
        rows.filter_map(move |(id, row)| Some((id, row.filter(|row| row.layers & mask != 0)?)))
    }
}
