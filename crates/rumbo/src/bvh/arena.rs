//! Storage for the nodes of one width: the leaves, or the branches.

use alloc::vec::Vec;

use super::block::{BRANCH_WIDTH, Block, Entry, WIDTH};
use super::paged::Paged;
use crate::math::Aabb;
use crate::math::isa::Isa;
use crate::math::rank::lane_numbers;
use crate::math::simd::{dispatch, f32x8, mask32x8, prelude::*};

/// A node and a lane in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Slot(u32);

impl Slot {
    /// Of an item that is not in the tree.
    pub(super) const VACANT: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn new(node: u32, lane: usize) -> Self {
        Self(node * BRANCH_WIDTH as u32 + lane as u32)
    }

    #[inline]
    pub(super) fn node(self) -> u32 {
        self.0 / BRANCH_WIDTH as u32
    }

    #[inline]
    pub(super) fn lane(self) -> usize {
        self.0 as usize % BRANCH_WIDTH
    }
}

/// What only edits need to know of a node.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The entry that points here. It means nothing at the root.
    pub(super) parent: Slot,
    /// Entries fill the lanes from the first.
    pub(super) len: u8,
    pub(super) has_strip: bool,
    /// Items inserted below a branch since its treelet was rebuilt.
    pub(super) insertions: u16,
    /// An item that moves within this stays in its leaf.
    pub(super) fat_aabb: Aabb,
}

#[derive(Clone)]
pub(super) struct Arena {
    pub(super) blocks: Paged<Block>,
    links: Paged<Link>,
    unused: Vec<u32>,
    width: usize,
}

impl Arena {
    pub(super) fn new(width: usize, nodes: usize) -> Self {
        let blocks = Paged::with_capacity(nodes * width / WIDTH);
        Self { blocks, links: Paged::with_capacity(nodes), unused: Vec::new(), width }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.blocks.shrink_to_fit();
        self.links.shrink_to_fit();
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn allocate(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            for _ in 0..self.width / WIDTH {
                self.blocks.push(Block::EMPTY);
            }
            self.links.push(Link {
                parent: Slot::default(),
                len: 0,
                has_strip: false,
                insertions: 0,
                fat_aabb: Aabb::EMPTY,
            });
            self.links.len() as u32 - 1
        })
    }

    pub(super) fn release(&mut self, node: u32) {
        self.unused.push(node);
    }

    #[inline]
    pub(super) fn link(&self, node: u32) -> &Link {
        &self.links[node as usize]
    }

    #[inline]
    pub(super) fn link_mut(&mut self, node: u32) -> &mut Link {
        &mut self.links[node as usize]
    }

    #[inline]
    pub(super) fn len_of(&self, node: u32) -> usize {
        self.link(node).len as usize
    }

    /// Sets how many entries a node has, and blanks the rest.
    pub(super) fn resize(&mut self, node: u32, len: usize) {
        for lane in len..self.len_of(node) {
            self.set(Slot::new(node, lane), Entry::default());
        }
        self.link_mut(node).len = len as u8;
    }

    #[inline]
    pub(super) fn get(&self, slot: Slot) -> Entry {
        self.blocks[self.block_of(slot)].get(slot.lane() % WIDTH)
    }

    #[inline]
    pub(super) fn set(&mut self, slot: Slot, entry: Entry) {
        let block = self.block_of(slot);
        self.blocks[block].set(slot.lane() % WIDTH, entry);
    }

    pub(super) fn entries(&self, node: u32) -> impl Iterator<Item = Entry> {
        (0..self.len_of(node)).map(move |lane| self.get(Slot::new(node, lane)))
    }

    /// The entry by which a parent knows this node.
    pub(super) fn summary(&self, node: u32) -> Entry {
        dispatch!(const { Isa::baseline() }, simd => {
            let (mut low, mut high) = ([f32x8::splat(simd, f32::MAX); 2], [f32x8::splat(simd, f32::MIN); 2]);
            let mut layers = 0;
            let blocks = (self.block_of(Slot::new(node, 0))..).take(self.width / WIDTH);
            for (block, is_used) in blocks.zip(self.lanes_in_use(simd, node)) {
                let block = &self.blocks[block];
                let [first, last] = block.load_diagonals(simd);
                for axis in 0..2 {
                    low[axis] = is_used.select(first[axis].min(last[axis]).min(low[axis]), low[axis]);
                    high[axis] = is_used.select(first[axis].max(last[axis]).max(high[axis]), high[axis]);
                }
                layers = block.layers.iter().fold(layers, |all, layers| all | layers);
            }
            let (min, max) = (low.map(|low| low.reduce_min()), high.map(|high| high.reduce_max()));
            let Aabb { min, max } = Aabb { min, max }.padded();
            Entry { diagonal: [min, max], key: node, layers }
        })
    }

    /// For each block that a node may have, the lanes that hold an entry.
    #[inline(always)]
    pub(super) fn lanes_in_use<S: Simd>(&self, simd: S, node: u32) -> [mask32x8<S>; 2] {
        let len = self.len_of(node) as i32;
        [len, len - WIDTH as i32].map(|left| lane_numbers(simd).simd_lt(left))
    }

    #[inline]
    fn block_of(&self, slot: Slot) -> usize {
        (slot.node() as usize * self.width + slot.lane()) / WIDTH
    }
}
