//! Follows the walls: makes the bends by an edit again, and forgets the edges that could see it.

use alloc::vec::Vec;

use rumbo::Walls;

use super::{GROUP, Graph, Node, Watch};
use crate::space::{Bend, Edits, Leg, Mark, TIGHT, Wall, corners};
use crate::vector::{Aabb, Point};

impl Graph {
    /// Returns whether every bend is new.
    pub(crate) fn catch_up(&mut self, walls: &Walls) -> bool {
        match self.space.catch_up(walls) {
            Edits::Few(edited) => {
                if !edited.is_empty() {
                    self.repair(&edited);
                }
                false
            }
            Edits::All => {
                self.rebuild();
                true
            }
        }
    }

    fn rebuild(&mut self) {
        self.next_version();
        (self.nodes, self.watches, self.group_views) = Default::default();
        (self.vacant, self.unsurveyed, self.edge_bytes) = Default::default();
        let mut bends = Vec::new();
        for corner in corners(self.space.walls()) {
            self.space.bends_at(corner, &mut bends);
            bends.iter().for_each(|&bend| self.add(bend));
        }
        // Room for some doors, so that the first does not double these.
        let roomy = self.nodes.len() + self.nodes.len() / 16;
        fit(&mut self.nodes, roomy);
        fit(&mut self.watches, roomy);
        fit(&mut self.unsurveyed, roomy);
        self.weigh();
    }

    fn repair(&mut self, edited: &[Wall]) {
        self.next_version();
        let reach = TIGHT * self.space.disc.radius;
        let (mut near, mut bends) = (Vec::new(), Vec::new());
        for wall in edited {
            self.forget_views_of(Aabb::around(wall.ends).grown(reach));
            let [a, b] = wall.wide_ends();
            let ends = corners(self.space.walls_near(&Leg::between(a, b), reach));
            near.extend(
                ends.into_iter().filter(|&end| wall.distance_squared(end.into()) <= reach * reach),
            );
            near.extend(wall.ends);
        }
        let capacity = self.nodes.capacity();
        for corner in near {
            self.space.bends_at(corner, &mut bends);
            self.replace(corner, &mut bends);
        }
        if self.nodes.capacity() != capacity {
            self.weigh();
        }
    }

    fn next_version(&mut self) {
        self.version += 1;
        self.islands[0] = self.islands[1];
    }

    fn weigh(&mut self) {
        let a_node = size_of::<Node>() + size_of::<Watch>() + 2 * size_of::<u32>();
        self.other_bytes = self.space.bytes() + self.nodes.capacity() * a_node;
    }

    /// Makes `bends` the only ones at a corner. Those that it had already keep their ids.
    fn replace(&mut self, corner: Point, bends: &mut Vec<Bend>) {
        let is_gone = |mark: &mut Mark| {
            let kept = bends.iter().position(|bend| *bend == self.nodes[mark.id as usize].bend);
            mark.at == corner && kept.map(|place| bends.swap_remove(place)).is_none()
        };
        let gone: Vec<Mark> = self.space.tree.marks_by(corner).extract_if(.., is_gone).collect();
        for Mark { id, .. } in gone {
            self.forget(id);
            self.watches[id as usize].is_alive = false;
            self.vacant.push(id);
        }
        bends.iter().for_each(|&bend| self.add(bend));
    }

    fn add(&mut self, bend: Bend) {
        let node = Node { bend, edges: None, lean: 0.0, island: 0 };
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.nodes.push(node.clone());
            self.watches.push(Watch::default());
            self.group_views.resize(self.nodes.len().div_ceil(GROUP), Aabb::EMPTY);
            self.nodes.len() as u32 - 1
        });
        self.nodes[id as usize] = node;
        let watch = &mut self.watches[id as usize];
        (watch.is_alive, watch.is_new) = (true, true);
        self.space.tree.marks_by(bend.corner).push(Mark { at: bend.corner, id });
        self.forget(id);
    }

    fn forget_views_of(&mut self, place: Aabb) {
        for group in 0..self.group_views.len() {
            if !self.group_views[group].meets(&place) {
                continue;
            }
            self.group_views[group] = Aabb::EMPTY;
            for id in group * GROUP..self.nodes.len().min((group + 1) * GROUP) {
                if self.watches[id].view.meets(&place) {
                    self.forget(id as u32);
                }
                self.group_views[group] = self.group_views[group].union(self.watches[id].view);
            }
        }
    }

    fn forget(&mut self, id: u32) {
        let edges = self.nodes[id as usize].edges.take();
        self.edge_bytes -= edges.as_deref().map_or(0, size_of_val);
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
