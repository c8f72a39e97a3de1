//! Circles as a game has them: somewhere else on every frame.

use fastrand::Rng;
use rumbo::Angle;

pub type Point = [f32; 2];

/// Spread evenly, each circle has a square this wide to itself.
pub const SPACING: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Even,
    /// Twenty bell-shaped clumps. Their middles are 16 times as dense as `Even`.
    Clumps,
    /// As `Even`, with ten at 1e9.
    Outliers,
    /// As `Even`, and one in a hundred is 20 times the size.
    Giants,
    Diagonal,
    Heap,
}

pub struct Frame {
    pub circles: Vec<(Point, f32)>,
    /// Placed as the circles are, since things ask from among other things.
    pub queries: Vec<Point>,
}

impl Layout {
    pub fn name(self) -> &'static str {
        match self {
            Self::Even => "even",
            Self::Clumps => "clumps",
            Self::Outliers => "outliers at 1e9",
            Self::Giants => "giants",
            Self::Diagonal => "one diagonal",
            Self::Heap => "a heap on one spot",
        }
    }

    /// The mean spacing round a circle. Radii and ranges follow it, so that answers are alike in size.
    pub fn spacing(self) -> f32 {
        if self == Self::Clumps { SPACING / 8f32.sqrt() } else { SPACING }
    }

    pub fn frame(self, count: usize, rng: &mut Rng) -> Frame {
        let side = SPACING * (count as f32).sqrt();
        let anywhere = |rng: &mut Rng| [rng.f32() * side, rng.f32() * side];
        let middles: Vec<Point> = (0..20).map(|_| anywhere(rng)).collect();
        let deviation = side / (20.0 * 16.0 * std::f32::consts::TAU).sqrt();
        let place = |rng: &mut Rng| match self {
            Self::Even | Self::Outliers | Self::Giants => anywhere(rng),
            Self::Clumps => {
                let distance = deviation * (-2.0 * (1.0 - rng.f32()).ln()).sqrt();
                Angle::from_bits(rng.u32(..)).advance(middles[rng.usize(..middles.len())], distance)
            }
            Self::Diagonal => [rng.f32() * SPACING * count as f32 / 4.0; 2],
            Self::Heap => middles[0],
        };
        let circle = |index: usize| {
            let radius = self.spacing() * (0.2 + 0.2 * rng.f32());
            match self {
                Self::Outliers if index < 10 => {
                    (anywhere(rng).map(|it| (it / side - 0.5) * 2e9), radius)
                }
                Self::Giants if index.is_multiple_of(100) => (place(rng), radius * 20.0),
                _ => (place(rng), radius),
            }
        };
        let circles = (0..count).map(circle).collect();
        Frame { circles, queries: (0..count.clamp(1000, 10_000)).map(|_| place(rng)).collect() }
    }
}
