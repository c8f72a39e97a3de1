//! Every edit ends here, where the BVH, the baked grid, the duplicates and the log are kept in step.

use crate::bvh::Entry;
use crate::math::hash::word_of;
use crate::math::projection::Ends;
use crate::walls::id::{SolidId, WallId};
use crate::walls::set::Walls;
use crate::walls::state::{Settings, duplicates};
use crate::walls::wall::Wall;

impl Walls {
    pub(in crate::walls) fn insert(&mut self, ends: Ends, settings: Settings) -> WallId {
        let entry = self.register(ends, settings);
        self.bvh.insert(entry);
        let id = WallId::new(entry.item());
        if duplicates::has_one_in_its_leaf(&self.bvh, id) {
            self.hide_if_duplicate(id, settings);
        }
        id
    }

    /// Gives a new wall its id. The caller puts its entry in the BVH.
    pub(in crate::walls) fn register(&mut self, ends: Ends, settings: Settings) -> Entry {
        let wall = Wall::new(WallId::new(self.settings.insert(settings)), ends);
        self.record(wall, None, Some(settings));
        let entry = wall.entry(settings.visible_layers());
        self.tell_baked(entry);
        entry
    }

    /// Changes a wall that exists, with no regard to its solid.
    pub(in crate::walls) fn update(&mut self, wall: Wall, settings: Settings) {
        let (id, shown) = (wall.id(), self.bvh.get(wall.id().index()));
        let is_in_place = bits(Wall::in_leaf(shown)) == bits(wall);
        if is_in_place && self.settings.get(id.index()) == Some(&settings) {
            return;
        }
        let was_grouped = self.leave_duplicates(id);
        let before = self.settings.get_mut(id.index()).map(|it| core::mem::replace(it, settings));
        self.record(wall, before, Some(settings));
        if !is_in_place || shown.layers != settings.visible_layers() {
            self.show(wall, settings.visible_layers());
        }
        if was_grouped {
            self.hide_if_duplicate(id, settings);
        }
    }

    /// Removes a wall that exists, with no regard to its solid.
    pub(in crate::walls) fn delete(&mut self, id: WallId) {
        let wall = self.wall(id);
        self.leave_duplicates(id);
        let before = self.settings.remove(id.index());
        self.record(wall, before, None);
        self.tell_baked(wall.entry(0));
        self.bvh.remove(id.index());
        self.begin_generation(id);
    }

    pub(in crate::walls) fn begin_generation(&mut self, id: WallId) {
        let generation = self.generations.entry(id.index() as u32).or_default();
        *generation = generation.wrapping_add(1);
    }

    /// Leaves a solid's walls as bare lines.
    pub(super) fn dissolve(&mut self, solid: Option<SolidId>) {
        if let Some(solid) = solid.and_then(|id| self.solids_mut().remove(id)) {
            solid.walls().for_each(|wall| self.set_solid_of(wall, None));
        }
    }

    /// It leaves the BVH alone, since a solid may have a whole level's walls.
    pub(in crate::walls) fn set_solid_of(&mut self, id: WallId, solid: Option<SolidId>) {
        let Some(own) = self.settings.get_mut(id.index()) else { return };
        let settings = own.with_solid(solid);
        if self.duplicates.contains(id) {
            return self.update(self.wall(id), settings);
        }
        *own = settings;
        // Its ends are in the log's hash already.
        self.record(Wall::new(id, Ends::default()), Some(settings), Some(settings));
    }

    /// By bits, so that a wall gives back even the sign of a zero.
    pub(super) fn differs(&self, wall: Wall, settings: Settings) -> bool {
        self.settings.get(wall.id().index()) != Some(&settings)
            || bits(self.wall(wall.id())) != bits(wall)
    }

    #[inline]
    fn record(&mut self, wall: Wall, before: Option<Settings>, after: Option<Settings>) {
        self.one_way_count += usize::from(after.is_some_and(Settings::is_one_way));
        self.one_way_count -= usize::from(before.is_some_and(Settings::is_one_way));
        self.changes.record(wall, after, self.settings.id_bound());
    }

    /// Tells whether the wall had duplicates. If it hid them, the lowest takes its place.
    #[inline]
    fn leave_duplicates(&mut self, id: WallId) -> bool {
        let was_grouped = self.duplicates.contains(id);
        if was_grouped
            && let Some(lowest_left) = self.duplicates.leave(id).filter(|&lowest| lowest > id)
        {
            self.show(self.wall(lowest_left), self.bvh.get(id.index()).layers);
        }
        was_grouped
    }

    fn hide_if_duplicate(&mut self, id: WallId, settings: Settings) {
        let wall @ Wall { ends: [a, b], .. } = self.wall(id);
        let middle = [(a[0] + b[0]) / 2.0, (a[1] + b[1]) / 2.0];
        if settings.is_bare()
            && let Some(near) = self.query().layers(settings.visible_layers()).nearest(middle)
            && near.wall() < id
            && self.settings.get(near.wall().index()) == Some(&settings)
            && self.wall(near.wall()).ends == wall.ends
        {
            self.duplicates.join(id, near.wall());
            self.show(wall, 0);
        }
    }

    #[inline]
    fn show(&mut self, wall: Wall, layers: u32) {
        self.tell_baked(wall.entry(layers));
        self.bvh.relocate(wall.entry(layers));
    }

    #[inline]
    fn tell_baked(&mut self, wall: Entry) {
        self.baked.take_if(|baked| !baked.note_edit(wall));
    }
}

#[inline]
fn bits(wall: Wall) -> ([u64; 2], u32) {
    (wall.ends.map(word_of), wall.key)
}
