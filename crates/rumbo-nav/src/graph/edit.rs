//! Follows the walls: makes the bends by an edit again, and takes away the edges that could see it.
//!
//! What the last few edits took is set aside. A door that swings back gets it all again, unsought.

use alloc::boxed::Box;
use alloc::vec::Vec;

use rumbo::Walls;

use super::{Edge, GROUP, Graph, Node, Watch};
use crate::space::{Bend, Edit, Leg, Mark, TIGHT, corners};
use crate::vector::{Aabb, Point};

const MOST_UNDOS: usize = 16;

/// What an edit took from the graph.
#[derive(Clone, Debug, Default)]
pub(super) struct Undo {
    edit: Edit,
    /// Their ids are not reused meanwhile, since edges name them.
    bends: Vec<(u32, Bend)>,
    lists: Vec<List>,
}

#[derive(Clone, Debug)]
struct List {
    id: u32,
    view: Aabb,
    lean: f32,
    edges: Box<[Edge]>,
}

impl Undo {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.edit.went[..])
            + size_of_val(&self.edit.came[..])
            + self.bends.capacity() * size_of::<(u32, Bend)>()
            + self.lists.capacity() * size_of::<List>()
            + self.lists.iter().map(|list| size_of_val(&*list.edges)).sum::<usize>()
    }
}

impl Graph {
    /// Returns whether every bend is new.
    pub(crate) fn catch_up(&mut self, walls: &Walls) -> bool {
        let Some(edit) = self.space.catch_up(walls) else {
            self.rebuild();
            return true;
        };
        if !edit.is_empty() {
            self.repair(edit);
        }
        false
    }

    fn rebuild(&mut self) {
        self.next_version();
        (self.nodes, self.watches, self.group_views, self.undos) = Default::default();
        (self.vacant, self.unsurveyed, self.edge_bytes) = Default::default();
        let mut bends = Vec::new();
        for corner in corners(self.space.walls()) {
            self.space.bends_at(corner, &mut bends);
            bends.iter().for_each(|&bend| self.add(bend, &mut Vec::new()));
        }
        // Room for some doors, so that the first does not double these.
        let roomy = self.nodes.len() + self.nodes.len() / 16;
        fit(&mut self.nodes, roomy);
        fit(&mut self.watches, roomy);
        fit(&mut self.unsurveyed, roomy);
        self.weigh();
    }

    fn repair(&mut self, edit: Edit) {
        self.next_version();
        self.edge_bytes -= self.undos.iter().map(Undo::bytes).sum::<usize>();
        let undone = self.undos.iter().rposition(|undo| undo.edit.is_undone_by(&edit));
        let mut old = undone.map(|place| self.undos.remove(place)).unwrap_or_default();
        let (mut new, capacity) = (Undo::default(), self.nodes.capacity());

        let (reach, mut near) = (TIGHT * self.space.disc.radius, Vec::new());
        for wall in edit.walls() {
            let place = Aabb::around(wall.ends).grown(reach);
            self.take_views_of(place, &mut new.lists);
            self.undos.iter_mut().for_each(|it| it.lists.retain(|list| !list.view.meets(&place)));
            let [a, b] = wall.wide_ends();
            let ends = corners(self.space.walls_near(&Leg::between(a, b), reach)).into_iter();
            let ends = ends.filter(|&end| wall.distance_squared(end.into()) <= reach * reach);
            near.extend(ends.chain(wall.ends));
        }
        near.sort_unstable_by_key(|corner| corner.map(f32::to_bits));
        near.dedup();
        let mut bends = Vec::new();
        for corner in near {
            self.space.bends_at(corner, &mut bends);
            self.remove_others(corner, &mut bends, &mut new.bends);
            bends.iter().for_each(|&bend| self.add(bend, &mut old.bends));
        }

        old.lists.drain(..).for_each(|list| self.restore(list));
        self.vacant.extend(old.bends.iter().map(|&(id, _)| id));
        self.undos.push(Undo { edit, ..new });
        self.edge_bytes += self.undos.iter().map(Undo::bytes).sum::<usize>();
        while self.undos.len() > MOST_UNDOS {
            self.drop_undo();
        }
        if self.nodes.capacity() != capacity {
            self.weigh();
        }
    }

    /// Whether so many more bytes of edges fit, once undos have made way.
    pub(super) fn make_room(&mut self, bytes: usize) -> bool {
        while self.edge_bytes + bytes > self.edge_allowance && !self.undos.is_empty() {
            self.drop_undo();
        }
        self.edge_bytes + bytes <= self.edge_allowance
    }

    fn drop_undo(&mut self) {
        let oldest = self.undos.remove(0);
        self.edge_bytes -= oldest.bytes();
        self.vacant.extend(oldest.bends.iter().map(|&(id, _)| id));
    }

    fn next_version(&mut self) {
        self.version += 1;
        self.islands[0] = self.islands[1];
    }

    fn weigh(&mut self) {
        let a_node = size_of::<Node>() + size_of::<Watch>() + 2 * size_of::<u32>();
        self.other_bytes = self.space.bytes() + self.nodes.capacity() * a_node;
    }

    /// Removes the bends at a corner that are not in `bends`, and takes from it those that are.
    fn remove_others(&mut self, corner: Point, bends: &mut Vec<Bend>, gone: &mut Vec<(u32, Bend)>) {
        let first = gone.len();
        self.space.tree.marks_by(corner).retain(|&Mark { at, id }| {
            let bend = self.nodes[id as usize].bend;
            match bends.iter().position(|other| *other == bend) {
                Some(place) => _ = bends.swap_remove(place),
                None if at == corner => gone.push((id, bend)),
                None => {}
            }
            gone.last().is_none_or(|&(last, _)| last != id)
        });
        for &(id, _) in &gone[first..] {
            self.mark_changed(id);
            self.watches[id as usize].is_alive = false;
        }
    }

    /// A bend that is in `gone` gets its old id again.
    fn add(&mut self, bend: Bend, gone: &mut Vec<(u32, Bend)>) {
        let old = gone.iter().position(|&(_, old)| old == bend).map(|it| gone.swap_remove(it).0);
        let node = Node { bend, edges: None, lean: 0.0, island: 0 };
        let id = old.or_else(|| self.vacant.pop()).unwrap_or_else(|| {
            self.nodes.push(node.clone());
            self.watches.push(Watch::default());
            self.group_views.resize(self.nodes.len().div_ceil(GROUP), Aabb::EMPTY);
            self.nodes.len() as u32 - 1
        });
        self.nodes[id as usize] = node;
        let watch = &mut self.watches[id as usize];
        (watch.is_alive, watch.is_new) = (true, watch.is_new || old.is_none());
        self.space.tree.marks_by(bend.corner).push(Mark { at: bend.corner, id });
        self.mark_changed(id);
    }

    fn take_views_of(&mut self, place: Aabb, taken: &mut Vec<List>) {
        for group in 0..self.group_views.len() {
            if !self.group_views[group].meets(&place) {
                continue;
            }
            self.group_views[group] = Aabb::EMPTY;
            for id in group * GROUP..self.nodes.len().min((group + 1) * GROUP) {
                let (view, node) = (self.watches[id].view, &mut self.nodes[id]);
                if !view.meets(&place) {
                    self.group_views[group] = self.group_views[group].union(view);
                    continue;
                }
                if let Some(edges) = node.edges.take() {
                    self.edge_bytes -= size_of_val(&*edges);
                    taken.push(List { id: id as u32, view, lean: node.lean, edges });
                }
                self.mark_changed(id as u32);
            }
        }
    }

    fn restore(&mut self, List { id, view, lean, edges }: List) {
        if self.watches[id as usize].is_alive && self.nodes[id as usize].edges.is_none() {
            self.mark_changed(id);
            self.set_view(id, view);
            self.edge_bytes += size_of_val(&*edges);
            let node = &mut self.nodes[id as usize];
            (node.lean, node.edges) = (lean, Some(edges));
        }
    }

    fn mark_changed(&mut self, id: u32) {
        let watch = &mut self.watches[id as usize];
        (watch.view, watch.changed) = (Aabb::EMPTY, self.version);
        if !core::mem::replace(&mut watch.is_listed, true) {
            self.unsurveyed.push(id);
        }
    }
}

fn fit<T>(items: &mut Vec<T>, capacity: usize) {
    items.shrink_to(capacity);
    items.reserve_exact(capacity - items.len());
}
