//! The outline of many boxes together.
//!
//! `Walls::grid` visits every cell of one grid. Chunks and levels may be far apart, overlap, or be
//! out of step with each other, so this runs a sweep line down through the boxes themselves.

use kurbo::{Point, Rect};

use super::segments::{Segments, check_point};
use crate::error::Result;
use crate::limits;

#[derive(Default)]
pub(crate) struct BoxUnion {
    boxes: Vec<Rect>,
}

/// An upright edge that the sweep is crossing. Left and right sides alternate.
#[derive(Clone, Copy)]
struct Side {
    x: f64,
    top: f64,
}

impl BoxUnion {
    /// Gives how many boxes it added: none if this one goes on from the last.
    pub(crate) fn add(&mut self, cell: Rect) -> Result<usize> {
        check_point(Point::new(cell.x0, cell.y0))?;
        check_point(Point::new(cell.x1, cell.y1))?;
        let before = self.boxes.len();
        match self.boxes.last_mut() {
            Some(run) if (run.x1, run.y0, run.y1) == (cell.x0, cell.y0, cell.y1) => {
                run.x1 = cell.x1
            }
            _ if cell.x0 < cell.x1 && cell.y0 < cell.y1 => limits::push(&mut self.boxes, cell),
            _ => {}
        }
        Ok(self.boxes.len() - before)
    }

    /// Draws each straight run once, clockwise round the solid.
    pub(crate) fn outline(mut self, segments: &mut Segments) -> Result<()> {
        self.boxes.sort_by(|a, b| a.y0.total_cmp(&b.y0));
        let mut waiting = self.boxes.into_iter().peekable();
        let (mut crossed, mut above) = (Vec::<Rect>::new(), Vec::new());
        loop {
            let stops = crossed.iter().map(|run| run.y1).chain(waiting.peek().map(|run| run.y0));
            let Some(y) = stops.min_by(f64::total_cmp) else { return Ok(()) };
            crossed.retain(|run| run.y1 > y);
            crossed.extend(std::iter::from_fn(|| waiting.next_if(|run| run.y0 <= y)));
            crossed.sort_by(|a, b| a.x0.total_cmp(&b.x0));
            segments.steps.spend(4 * crossed.len())?;

            let mut below = Vec::<Side>::with_capacity(above.len());
            for run in &crossed {
                match below.last_mut() {
                    Some(right) if right.x >= run.x0 => right.x = right.x.max(run.x1),
                    _ => below.extend([run.x0, run.x1].map(|x| Side { x, top: y })),
                }
            }
            draw_seam(&above, &mut below, y, segments)?;
            above = below;
        }
    }
}

/// Compares the sides just above `y` with those just below. It draws a level wall wherever only
/// one of the two is solid, and each side that ends here. A side that goes on keeps its top.
fn draw_seam(above: &[Side], below: &mut [Side], y: f64, segments: &mut Segments) -> Result<()> {
    let mut draw = |from: (f64, f64), to: (f64, f64), forward: bool| {
        let (from, to) = if forward { (from, to) } else { (to, from) };
        segments.line(from.into(), to.into())
    };
    let (mut upper, mut lower, mut left) = (0, 0, 0.0);
    while upper < above.len() || lower < below.len() {
        let next = |sides: &[Side], index| sides.get(index).map_or(f64::MAX, |side: &Side| side.x);
        let x = next(above, upper).min(next(below, lower));
        let (ends, begins) = (next(above, upper) == x, next(below, lower) == x);
        let (solid_above, solid_below) = (upper % 2 == 1, lower % 2 == 1);
        if ends && begins && solid_above == solid_below {
            below[lower].top = above[upper].top;
        } else {
            if solid_above != solid_below {
                draw((left, y), (x, y), solid_below)?;
            }
            if ends {
                draw((x, above[upper].top), (x, y), solid_above)?;
            }
            left = x;
        }
        upper += usize::from(ends);
        lower += usize::from(begins);
    }
    Ok(())
}
