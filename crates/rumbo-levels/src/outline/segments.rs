//! The walls so far. Every format's pass through here, so all meet the same limits.

use kurbo::{Affine, Point};
use rumbo::Walls;

use super::path::PathElement;
use crate::error::LevelErrorKind::{Malformed, TooLarge};
use crate::error::Result;
use crate::limits::{self, Budget, MAX_STEPS, MAX_WALLS};

type Segment = [[f32; 2]; 2];

pub(crate) struct Segments {
    pub(crate) list: Vec<Segment>,
    pub(crate) steps: Budget,
    tolerance: f64,
}

pub(crate) fn check_point(point: Point) -> Result<()> {
    let limit = f64::from(Walls::MAX_COORDINATE);
    match point.x.abs() <= limit && point.y.abs() <= limit {
        true => Ok(()),
        false if point.is_nan() => Err(Malformed.because("a coordinate is not a number")),
        false => Err(TooLarge.because(format!("a wall lies beyond the limit of ±{limit:e}"))),
    }
}

/// Adding zero turns -0 into 0.
pub(crate) fn narrow(point: Point) -> [f32; 2] {
    [point.x as f32 + 0.0, point.y as f32 + 0.0]
}

impl Segments {
    pub(crate) fn new(tolerance: f32) -> Self {
        let steps = Budget::new(MAX_STEPS, "steps of work, from layers or from copies of shapes");
        Self { list: Vec::new(), steps, tolerance: tolerance.into() }
    }

    /// A line of no length gives no wall.
    pub(crate) fn line(&mut self, from: Point, to: Point) -> Result<()> {
        check_point(from).and(check_point(to))?;
        if self.list.len() >= MAX_WALLS {
            return Err(limits::too_many(MAX_WALLS, "walls"));
        }
        let ends = [from, to].map(narrow);
        if ends[0] != ends[1] {
            limits::push(&mut self.list, ends);
        }
        Ok(())
    }

    /// Curves are flattened after `transform`, so that the tolerance holds in the level's units.
    pub(crate) fn path(
        &mut self,
        path: impl Iterator<Item = PathElement>,
        transform: Affine,
    ) -> Result<()> {
        let mut start = Point::ZERO;
        for element in path {
            let element = element.transformed(transform);
            check_point(element.end())?;
            let pieces = element.pieces(start, self.tolerance);
            if pieces > MAX_WALLS {
                return Err(limits::too_many(MAX_WALLS, "walls"));
            }
            self.steps.spend(4 * (pieces + 1))?;
            let mut from = start;
            for piece in 1..=pieces {
                let t = piece as f64 / pieces as f64;
                let to = if piece == pieces { element.end() } else { element.at(start, t) };
                self.line(from, to)?;
                from = to;
            }
            start = element.end();
        }
        Ok(())
    }

    /// Makes the walls from `first` on run left to right. A closed loop keeps only its top.
    ///
    /// With `is_clockwise` they are the outline of cells, whose walls are not in order.
    pub(crate) fn keep_ledges(&mut self, first: usize, is_clockwise: bool) {
        let drawn = self.list.split_off(first);
        let runs_right = |[from, to]: &Segment| from[0] < to[0];
        if is_clockwise {
            return self.list.extend(drawn.into_iter().filter(runs_right));
        }
        for chain in drawn.chunk_by(|a, b| a[1] == b[0]) {
            let start = chain[0][0];
            let from_start = |end: [f32; 2]| {
                kurbo::Vec2::new((end[0] - start[0]).into(), (end[1] - start[1]).into())
            };
            let area: f64 = chain.iter().map(|&[a, b]| from_start(a).cross(from_start(b))).sum();
            let is_loop = chain[chain.len() - 1][1] == start && area != 0.0;
            for &[from, to] in chain {
                let is_reversed = if is_loop { area < 0.0 } else { from[0] > to[0] };
                let ledge = if is_reversed { [to, from] } else { [from, to] };
                if !is_loop || runs_right(&ledge) {
                    self.list.push(ledge);
                }
            }
        }
    }
}
