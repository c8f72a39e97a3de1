//! Where the baked grid lies in the level, and how it is cut up.

use alloc::vec::Vec;

use crate::math::Aabb;
use crate::walls::wall::Wall;

/// A patch is `1 << PATCH_BITS` steps across, and a step is the side of the smallest cell.
pub(super) const PATCH_BITS: u32 = 8;
const FEWEST_PATCHES: usize = 16;
/// In a larger frame, rounding could put a point more than `OVERLAP` outside its cell.
const MOST_BITS: u32 = 17;
/// How far, in steps, a cell reaches into its neighbours.
const OVERLAP: f64 = 1.0 / 16.0;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    origin: [f32; 2],
    steps_a_unit: [f32; 2],
    /// The frame is `1 << bits` steps each way.
    bits: [u32; 2],
    /// Its place in the list of all patches.
    pub(super) first_patch: u32,
}

impl Frame {
    /// A frame round the walls. If a few reach far beyond the rest, which would leave those in a
    /// handful of cells, it leaves them to a second and coarser one.
    pub(super) fn around(walls: &[Wall]) -> Option<(Self, Option<Self>)> {
        let ends = || walls.iter().flat_map(|wall| wall.ends).map(Aabb::point);
        let (all, middle) = (ends().reduce(Aabb::union)?, without_outliers(walls));
        let near = middle.grown(middle.half_perimeter());
        let bulk = ends().filter(|&end| near.contains(end)).fold(middle, Aabb::union);
        // A large level gets a coarser grid, so that it stays in the cache.
        let patches = (walls.len() / 16).clamp(FEWEST_PATCHES, 512).max(walls.len() / 128);
        if all.half_perimeter() > 4.0 * bulk.half_perimeter()
            && let Some(inner) = Self::new(bulk, patches, 0)
        {
            return Some((inner, Self::new(all, FEWEST_PATCHES, inner.patch_count() as u32)));
        }
        Some((Self::new(all, patches, 0)?, None))
    }

    /// A box with a margin, in patches that are about square. `None` if it has no size.
    fn new(bounds: Aabb, patches: usize, first_patch: u32) -> Option<Self> {
        let bounds = bounds.grown(bounds.half_perimeter() / 32.0);
        let (size, mut bits) = (bounds.size(), [PATCH_BITS; 2]);
        let density = |bits: [u32; 2]| [0, 1].map(|axis| (1 << bits[axis]) as f32 / size[axis]);
        for _ in 0..patches.ilog2() {
            let coarser = usize::from(density(bits)[1] < density(bits)[0]);
            bits[coarser] = MOST_BITS.min(bits[coarser] + 1);
        }
        let frame = Self { origin: bounds.min, steps_a_unit: density(bits), bits, first_patch };
        frame.steps_a_unit.iter().all(|density| density.is_normal()).then_some(frame)
    }

    pub(super) fn whole(&self) -> Region {
        Region { corner: [0, 0], bits: self.bits }
    }

    pub(super) fn patch_count(&self) -> usize {
        1 << (self.row_bits() + self.bits[1] - PATCH_BITS)
    }

    /// A row has `1 << row_bits` patches.
    #[inline(always)]
    pub(super) fn row_bits(&self) -> u32 {
        self.bits[0] - PATCH_BITS
    }

    /// A point's patch and step. `None` outside the frame, or for a point that is not finite.
    #[inline(always)]
    pub(super) fn locate(&self, point: [f32; 2]) -> Option<(u32, [u32; 2])> {
        // Adding 2^23 leaves the nearest whole number in the low bits, if it is in range at all.
        const WHOLE: f32 = (1 << 23) as f32;
        let step = |axis: usize| {
            let steps = (point[axis] - self.origin[axis]) * self.steps_a_unit[axis];
            (steps + WHOLE).to_bits().wrapping_sub(WHOLE.to_bits())
        };
        let (x, y) = (step(0), step(1));
        ((x >> self.bits[0]) | (y >> self.bits[1]) == 0).then(|| {
            (self.first_patch + (y >> PATCH_BITS << self.row_bits()) + (x >> PATCH_BITS), [x, y])
        })
    }
}

/// The box round the walls' ends, but for the outermost sixteenth on each side.
fn without_outliers(walls: &[Wall]) -> Aabb {
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        let mut values: Vec<_> =
            walls.iter().flat_map(|wall| wall.ends).map(|end| end[axis]).collect();
        let (outliers, last) = (values.len() / 16, values.len() - 1);
        [outliers, last - outliers].map(|nth| *values.select_nth_unstable_by(nth, f32::total_cmp).1)
    });
    Aabb { min: [left, top], max: [right, bottom] }
}

/// A run of the grid's rows and columns, `1 << bits` steps each way.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub(super) corner: [usize; 2],
    pub(super) bits: [u32; 2],
}

impl Region {
    pub(super) fn longer_axis(self) -> usize {
        usize::from(self.bits[1] > self.bits[0])
    }

    pub(super) fn halves(self, axis: usize) -> [Self; 2] {
        let mut low = self;
        low.bits[axis] -= 1;
        let mut high = low;
        high.corner[axis] += 1 << low.bits[axis];
        [low, high]
    }

    /// The places that it covers in a table, `1 << row_bits` to a row and `1 << bits` steps each.
    pub(super) fn places(self, bits: [u32; 2], row_bits: u32) -> impl Iterator<Item = usize> {
        let span = move |axis: usize| {
            let first = self.corner[axis] >> bits[axis];
            first..first + (1 << (self.bits[axis] - bits[axis]))
        };
        span(1).flat_map(move |row| span(0).map(move |column| (row << row_bits) + column))
    }

    /// The part of it that is in a tile of `1 << bits` steps each way, from that tile's corner.
    pub(super) fn inside(self, bits: [u32; 2]) -> Self {
        Self {
            corner: [0, 1].map(|axis| self.corner[axis] % (1 << bits[axis])),
            bits: [0, 1].map(|axis| self.bits[axis].min(bits[axis])),
        }
    }

    /// All the points that can be looked up in it.
    pub(super) fn aabb(self, frame: &Frame) -> Aabb<f64> {
        // A step is centred on its number.
        let place = |axis: usize, steps: f64| {
            let steps = self.corner[axis] as f64 - 0.5 + steps;
            f64::from(frame.origin[axis]) + steps / f64::from(frame.steps_a_unit[axis])
        };
        Aabb {
            min: [0, 1].map(|axis| place(axis, -OVERLAP)),
            max: [0, 1].map(|axis| place(axis, f64::from(1 << self.bits[axis]) + OVERLAP)),
        }
    }
}
