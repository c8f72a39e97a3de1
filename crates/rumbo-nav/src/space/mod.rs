//! Where a disc of one radius can be, among the walls on some layers.

mod bend;
mod intervals;
mod leg;
mod mirror;
mod rim;
mod tree;
mod view;

use alloc::vec::Vec;

use rumbo::Walls;

pub(crate) use bend::{Bend, FULL_TURN, RADIANS_A_STEP, Side, TIGHT, stepped};
pub(crate) use leg::{Disc, Leg, Wall};
pub(crate) use tree::Mark;
pub(crate) use view::View;

use crate::vector::{DVec2, Point};
use mirror::Mirror;
use tree::Tree;

#[derive(Clone, Debug)]
pub(crate) struct Space {
    /// As it was asked for. The disc's own may be a little more.
    pub(crate) radius: f32,
    pub(crate) disc: Disc,
    pub(crate) tree: Tree,
    mirror: Mirror,
}

/// The walls that went and came. One that moved did both.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edit {
    pub(crate) went: Vec<Wall>,
    pub(crate) came: Vec<Wall>,
}

impl Edit {
    pub(crate) fn is_empty(&self) -> bool {
        self.went.is_empty() && self.came.is_empty()
    }

    pub(crate) fn walls(&self) -> impl Iterator<Item = &Wall> {
        self.went.iter().chain(&self.came)
    }

    pub(crate) fn is_undone_by(&self, later: &Self) -> bool {
        self.went == later.came && self.came == later.went
    }
}

impl Space {
    /// With no walls yet.
    pub(crate) fn new(radius: f32, layers: u32) -> Self {
        let mirror = Mirror::new(layers);
        Self { radius, disc: mirror.disc(radius), tree: Tree::new(mirror.walls()), mirror }
    }

    /// `None` if so much has changed that the tree is new, and has no marks.
    pub(crate) fn catch_up(&mut self, walls: &Walls) -> Option<Edit> {
        let was_empty = self.mirror.count == 0;
        let changes = self.mirror.catch_up(walls);
        if changes.is_empty() {
            return Some(Edit::default());
        }
        let disc = self.mirror.disc(self.radius);
        if was_empty || disc != self.disc || 4 * changes.len() + self.tree.wear > self.len() + 32 {
            (self.disc, self.tree) = (disc, Tree::new(self.mirror.walls()));
            return None;
        }
        let [went, came] = [0, 1].map(|when| {
            let mut walls: Vec<Wall> = changes.iter().filter_map(|change| change[when]).collect();
            walls.sort_unstable_by_key(Wall::key);
            walls
        });
        went.iter().for_each(|&wall| self.tree.remove(wall));
        came.iter().for_each(|&wall| self.tree.insert(wall));
        Some(Edit { went, came })
    }

    pub(crate) fn len(&self) -> usize {
        self.mirror.count
    }

    pub(crate) fn layers(&self) -> u32 {
        self.mirror.layers
    }

    pub(crate) fn walls(&self) -> impl Iterator<Item = Wall> {
        self.mirror.walls()
    }

    pub(crate) fn has_one_ways(&self) -> bool {
        self.mirror.one_ways > 0
    }

    /// Whether the disc stands for a smaller one, such as a point.
    pub(crate) fn is_enlarged(&self) -> bool {
        self.disc.radius > f64::from(self.radius)
    }

    #[inline]
    pub(crate) fn is_clear(&self, leg: &Leg) -> bool {
        !self.tree.any(leg, self.disc.radius, |wall| self.disc.is_stopped(leg, wall))
    }

    /// [`is_clear`](Self::is_clear), for one of a fan of legs. What stopped the last is tried first.
    #[inline]
    pub(crate) fn is_clear_after(&self, leg: &Leg, culprit: &mut Option<Wall>) -> bool {
        !culprit.is_some_and(|wall| self.disc.is_stopped(leg, &wall))
            && !self.tree.any(leg, self.disc.radius, |wall| {
                self.disc.is_stopped(leg, wall) && {
                    *culprit = Some(*wall);
                    true
                }
            })
    }

    /// The distance to the nearest wall that stops both ways, or `limit` if that is less.
    pub(crate) fn clearance(&self, point: DVec2, limit: f64) -> f64 {
        let mut least = f64::INFINITY;
        self.tree.any(&Leg::between(point, point), limit, |wall| {
            if !wall.is_one_way {
                least = least.min(wall.distance_squared(point));
            }
            false
        });
        crate::vector::sqrt(least).min(limit)
    }

    /// The different walls within `reach` of a leg.
    pub(crate) fn walls_near(&self, leg: &Leg, reach: f64) -> Vec<Wall> {
        let mut near = Vec::new();
        self.tree.any(leg, reach, |wall| {
            let approach = leg.ends_within(wall, reach).map(|ends| leg.closest_approach(ends));
            near.extend(approach.filter(|&(_, squared)| squared < reach * reach).map(|_| *wall));
            false
        });
        near.sort_unstable_by_key(Wall::key);
        near.dedup();
        near
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tree.bytes() + self.mirror.bytes()
    }
}

/// The different ends of some walls.
pub(crate) fn corners(walls: impl IntoIterator<Item = Wall>) -> Vec<Point> {
    let mut corners: Vec<Point> = walls.into_iter().flat_map(|wall| wall.ends).collect();
    corners.sort_unstable_by_key(|&[x, y]| z_order(x, y));
    corners.dedup();
    corners
}

/// Interleaves the bits of two numbers, so that points near in the order are near in the level.
fn z_order(x: f32, y: f32) -> u64 {
    let spread = |value: f32| {
        let steps = [(16, 0xffff_0000_ffff), (8, 0xff_00ff_00ff_00ff), (4, u64::MAX / 17)];
        let steps = steps.into_iter().chain([(2, u64::MAX / 5), (1, u64::MAX / 3)]);
        steps.fold(u64::from(value.to_bits()), |bits, (by, mask)| (bits | bits << by) & mask)
    };
    spread(x) | spread(y) << 1
}
