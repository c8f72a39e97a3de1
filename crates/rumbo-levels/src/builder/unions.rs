//! Sorts a layer's solid cells into groups, each of which merges into one outline.

use std::collections::BTreeMap;
use std::ops::Range;

use kurbo::Rect;

use crate::choice::Treatment;
use crate::error::Result;
use crate::level::catalogue::Label;
use crate::limits::{Budget, MAX_WALLS};
use crate::outline::box_union::BoxUnion;
use crate::outline::lattice::Lattice;
use crate::outline::polygon_union::PolygonUnion;
use crate::outline::segments::Segments;

/// The name and class that a group's cells share, or `None` if they merge whatever their labels.
type SharedLabel = Option<[String; 2]>;

pub(crate) struct Unions {
    /// In the order in which they were first met.
    pub(super) groups: Vec<Group>,
    indexes: BTreeMap<(SharedLabel, Treatment), usize>,
    runs: Budget,
}

pub(super) struct Group {
    /// Those that all its cells have. Where they differ, these are empty.
    name: String,
    class: String,
    pub(super) treatment: Treatment,
    boxes: BoxUnion,
    /// One for each map that is not orthogonal.
    polygons: Vec<(Lattice, PolygonUnion)>,
}

impl Unions {
    pub(crate) fn new() -> Self {
        let runs = Budget::new(2 * MAX_WALLS, "runs of solid cells");
        Self { groups: Vec::new(), indexes: BTreeMap::new(), runs }
    }

    /// The group for cells with this label. Unless `is_split`, it holds those with others too.
    pub(crate) fn group(
        &mut self,
        label: Label<'_>,
        is_split: bool,
        treatment: Treatment,
    ) -> usize {
        let shared = is_split.then(|| [label.name.into(), label.class.into()]);
        let index = *self.indexes.entry((shared, treatment)).or_insert_with(|| {
            let (name, class) = (label.name.into(), label.class.into());
            let (boxes, polygons) = Default::default();
            self.groups.push(Group { name, class, treatment, boxes, polygons });
            self.groups.len() - 1
        });
        if self.groups[index].class != label.class {
            self.groups[index].class.clear();
        }
        index
    }

    pub(crate) fn add_box(&mut self, group: usize, cell: Rect) -> Result<()> {
        let added = self.groups[group].boxes.add(cell)?;
        self.runs.spend(added)
    }

    pub(crate) fn add_run(
        &mut self,
        group: usize,
        lattice: &Lattice,
        row: i64,
        columns: Range<i64>,
    ) -> Result<()> {
        if lattice.is_orthogonal() {
            return self.add_box(group, lattice.rect(row, columns));
        }
        let polygons = &mut self.groups[group].polygons;
        if polygons.last().is_none_or(|(last, _)| last != lattice) {
            polygons.push((*lattice, PolygonUnion::new(*lattice)));
        }
        let added = polygons.last_mut().map_or(0, |(_, union)| union.add(row, columns));
        // A word in a B-tree takes the room of two boxes.
        self.runs.spend(2 * added)
    }
}

impl Group {
    pub(super) fn label(&self) -> Label<'_> {
        Label { id: "", name: &self.name, class: &self.class }
    }

    pub(super) fn outline(self, segments: &mut Segments) -> Result<()> {
        self.boxes.outline(segments)?;
        self.polygons.into_iter().try_for_each(|(_, union)| union.outline(segments))
    }
}
