//! The graph that a field is spread over: the free centres of cells, posts, and the clear lines
//! between those in neighbouring cells.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::grid::{Block, Cell, Grid};
use super::posts;
use crate::error::NavError;
use crate::space::{Leg, Space, Wall};
use crate::vector::{Aabb, DVec2, Vec2};

/// The steps to a cell's neighbours. Even ones are along an axis, and opposites are four apart.
pub(super) const STEPS: [[isize; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/// In cells. Longer lines to posts would double their number, and open no new way.
const LONGEST_LINE: f64 = 1.5;
const SLOT_BITS: u32 = 10;

/// A cell's index, then 0 for its centre or one more than the place of a post.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(pub(super) u32);

impl NodeId {
    #[inline]
    pub(super) fn new(index: usize, slot: usize) -> Self {
        Self((index << SLOT_BITS | slot) as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 >> SLOT_BITS) as usize
    }

    #[inline]
    pub(super) fn post(self) -> Option<usize> {
        (self.0 as usize % (1 << SLOT_BITS)).checked_sub(1)
    }
}

/// What the field says at a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub(super) distance: f32,
    pub(super) direction: Vec2,
    /// Which of the field's sinks it leads to.
    pub(super) sink: u32,
}

impl Value {
    pub(super) const UNREACHED: Self =
        Self { distance: f32::INFINITY, direction: Vec2 { x: 0.0, y: 0.0 }, sink: 0 };
}

#[derive(Clone, Debug)]
pub(super) struct Site {
    pub(super) value: Value,
    /// A bit for each of [`STEPS`] whose centre has a clear line to this one.
    pub(super) sources: u8,
    pub(super) is_free: bool,
    /// Nothing is near, so its centre's direction serves the whole cell.
    pub(super) is_open: bool,
    pub(super) is_by_sink: bool,
    pub(super) nook: Option<Box<Nook>>,
}

/// What only a cell near walls needs.
#[derive(Clone, Debug, Default)]
pub(super) struct Nook {
    /// All that a line to a neighbouring cell could touch, nearest first. One, if it is buried.
    walls: Box<[Wall]>,
    pub(super) posts: Vec<Post>,
    /// The posts that have a clear line to the cell's centre.
    pub(super) sources: Vec<NodeId>,
}

#[derive(Clone, Debug)]
pub(super) struct Post {
    pub(super) at: DVec2,
    pub(super) value: Value,
    pub(super) sources: Vec<NodeId>,
}

#[derive(Clone, Debug)]
pub(super) struct Roadmap {
    pub(super) space: Space,
    pub(super) grid: Grid,
    pub(super) sites: Vec<Site>,
}

impl Roadmap {
    pub(super) fn new(space: Space) -> Self {
        Self { space, grid: Grid::default(), sites: Vec::new() }
    }

    pub(super) fn rebuild(&mut self, grid: Grid) -> Result<(), NavError> {
        let value = Value::UNREACHED;
        let blank = Site {
            value,
            sources: 0,
            is_free: false,
            is_open: false,
            is_by_sink: false,
            nook: None,
        };
        (self.grid, self.sites) = (grid, alloc::vec![blank; grid.len()]);
        self.survey(grid.all())
    }

    pub(super) fn repair(&mut self, wall: &Wall) -> Result<(), NavError> {
        let reach = posts::reach(&self.space, self.grid.cell);
        self.survey(self.grid.block_over(Aabb::around(wall.ends).grown(reach)))
    }

    fn survey(&mut self, block: Block) -> Result<(), NavError> {
        let (grid, mut near) = (self.grid, Vec::new());
        block.cells().for_each(|cell| self.find_walls(cell, &mut near));
        let [low, high] = [block.first, block.last].map(|cell| grid.centre(cell));
        let range = (high - low).length() / 2.0 + grid.cell;
        posts::near(&self.space, grid.cell, (low + high) * 0.5, range, |at| {
            match grid.locate(at) {
                (cell, true) if block.holds(cell) => self.sites[grid.index(cell)].add_post(at),
                _ => Ok(()),
            }
        })?;
        let mut nodes = Vec::new();
        grid.around(block).cells().for_each(|cell| self.join(cell, &mut nodes));
        Ok(())
    }

    /// Leaves the cell with no posts. `near` is scratch.
    fn find_walls(&mut self, cell: Cell, near: &mut Vec<(f64, Wall)>) {
        let (centre, disc) = (self.grid.centre(cell), self.space.disc);
        let (spot, reach) = (Leg::between(centre, centre), disc.radius + 2.13 * self.grid.cell);
        near.clear();
        // So near to a wall, no cell around has a node, and one wall says as much as all of them.
        let buried = disc.radius - 3.0 * self.grid.cell - 4.0 * disc.slack(centre);
        let mut note = |wall: &Wall, reach: f64| {
            let squared = wall.distance_squared(centre);
            (squared < reach * reach).then(|| near.push((squared, *wall))).is_some()
        };
        let tree = &self.space.tree;
        if buried <= 0.0 || !tree.any(&spot, buried, |it| !it.is_one_way && note(it, buried)) {
            tree.any(&spot, reach, |wall| {
                note(wall, reach);
                false
            });
        }
        near.sort_unstable_by_key(|(squared, wall)| (squared.to_bits(), wall.key()));
        near.dedup();
        let (walls, site) =
            (near.iter().map(|&(_, wall)| wall), &mut self.sites[self.grid.index(cell)]);
        site.is_free = !walls.clone().any(|wall| disc.is_stopped(&spot, &wall));
        site.nook = (!near.is_empty())
            .then(|| Box::new(Nook { walls: walls.collect(), ..Nook::default() }));
    }

    /// Finds the lines that end in a cell. `near` is scratch.
    fn join(&mut self, cell: Cell, near: &mut Vec<(NodeId, DVec2)>) {
        let (grid, disc, index) = (self.grid, self.space.disc, self.grid.index(cell));
        near.clear();
        self.nodes_around(cell, |id, at, _| near.push((id, at)));
        let (centre, is_free) = (grid.centre(cell), self.sites[index].is_free);
        let Nook { walls, posts, sources } = match &mut self.sites[index].nook {
            Some(nook) => nook,
            None => &mut Nook::default(),
        };
        let is_joined = |from: DVec2, to: DVec2| {
            let is_near =
                (to - from).length_squared() < LONGEST_LINE * LONGEST_LINE * grid.cell * grid.cell;
            is_near
                && (walls.is_empty() || {
                    let leg = Leg::between(from, to);
                    !walls.iter().any(|wall| disc.is_stopped(&leg, wall))
                })
        };
        for post in posts {
            let joined = near.iter().filter(|&&(_, from)| is_joined(from, post.at));
            post.sources = joined.map(|&(id, _)| id).collect();
        }
        sources.clear();
        let mut bits = 0;
        for &(id, _) in near.iter().filter(|&&(_, from)| is_free && is_joined(from, centre)) {
            let other = grid.cell_of(id.index());
            let step = [0, 1].map(|axis| other[axis] as isize - cell[axis] as isize);
            match id.post() {
                Some(_) => sources.push(id),
                None => bits |= STEPS.iter().position(|&it| it == step).map_or(0, |way| 1 << way),
            }
        }
        let room = disc.radius + 1.25 * grid.cell;
        let is_open = walls.first().is_none_or(|wall| wall.distance_squared(centre) >= room * room);
        (self.sites[index].sources, self.sites[index].is_open) = (bits, is_open);
    }

    /// Gives `found` each node in a cell and its neighbours.
    #[inline]
    pub(super) fn nodes_around(&self, cell: Cell, mut found: impl FnMut(NodeId, DVec2, &Value)) {
        self.grid.around(cell.into()).cells().for_each(|cell| {
            let index = self.grid.index(cell);
            let site = &self.sites[index];
            if site.is_free {
                found(NodeId::new(index, 0), self.grid.centre(cell), &site.value);
            }
            for (slot, post) in (1..).zip(site.posts()) {
                found(NodeId::new(index, slot), post.at, &post.value);
            }
        });
    }

    /// Whether a disc can go from a point in `cell` to one in or beside it, and keep `share` of its
    /// room: its radius, or its distance from a wall that it overlaps.
    #[inline]
    pub(super) fn can_go(&self, cell: Cell, from: DVec2, to: DVec2, share: f64) -> bool {
        let (leg, radius) = (Leg::between(from, to), self.space.disc.radius);
        let walls = self.sites[self.grid.index(cell)].nook.as_ref().map_or(&[][..], |it| &it.walls);
        !walls.iter().any(|wall| leg.closes_on(wall, radius, share))
    }

    pub(super) fn place(&self, id: NodeId) -> DVec2 {
        match id.post() {
            Some(post) => self.sites[id.index()].posts()[post].at,
            None => self.grid.centre(self.grid.cell_of(id.index())),
        }
    }

    #[inline]
    pub(super) fn value(&mut self, id: NodeId) -> &mut Value {
        let site = &mut self.sites[id.index()];
        match (id.post(), &mut site.nook) {
            (Some(post), Some(nook)) => &mut nook.posts[post].value,
            _ => &mut site.value,
        }
    }
}

impl Site {
    /// Keeps its posts in order, and each once.
    fn add_post(&mut self, at: DVec2) -> Result<(), NavError> {
        let posts = &mut self.nook.get_or_insert_default().posts;
        if let Err(place) = posts.binary_search_by_key(&at.key(), |post| post.at.key()) {
            posts.insert(place, Post { at, value: Value::UNREACHED, sources: Vec::new() });
        }
        match posts.len() < 1 << SLOT_BITS {
            true => Ok(()),
            false => {
                Err(NavError::too_large("a cell has too many corners: make the cells smaller"))
            }
        }
    }

    #[inline]
    pub(super) fn posts(&self) -> &[Post] {
        self.nook.as_ref().map_or(&[], |nook| &nook.posts)
    }
}
