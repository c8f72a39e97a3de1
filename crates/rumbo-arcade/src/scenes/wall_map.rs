use rumbo::Walls;

use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::scene::Point;

/// Above this many walls in view, thick lines would take longer than a frame.
const MOST_THICK_WALLS: usize = 1500;

/// A picture of walls that stand still, drawn again only when the view changes.
#[derive(Default)]
pub(crate) struct WallMap {
    last: Option<(Camera, Canvas)>,
}

impl WallMap {
    /// Replaces everything on the canvas.
    pub(crate) fn draw(&mut self, canvas: &mut Canvas, camera: &Camera, walls: &Walls) {
        if self
            .last
            .as_ref()
            .is_some_and(|(seen_by, picture)| seen_by == camera && canvas.copy_from(picture))
        {
            return;
        }
        let size = canvas.size();
        let in_view = |[a, b]: &[Point; 2]| {
            (0..2).all(|i| a[i].max(b[i]) >= 0.0 && a[i].min(b[i]) <= size[i])
        };
        let lines = walls.iter().map(|(_, ends)| ends.map(|end| camera.to_window(end)));
        let lines: Vec<_> = lines.filter(in_view).collect();
        canvas.clear();
        if lines.len() <= MOST_THICK_WALLS {
            canvas.lines(lines, 2.0, Ink::STEEL);
        } else {
            canvas.lines(merge_specks(lines), canvas.hairline(), Ink::STEEL);
        }
        self.last = Some((*camera, canvas.clone()));
    }
}

/// Joins runs of walls that are each under a pixel long, which would be slow and faint.
fn merge_specks(mut lines: Vec<[Point; 2]>) -> Vec<[Point; 2]> {
    lines.dedup_by(|next, run| {
        let extends = run[1] == next[0] && rumbo::distance_squared(run[0], next[1]) < 4.0;
        if extends {
            run[1] = next[1];
        }
        extends
    });
    lines
}

/// The low and high corners of a box that holds every wall, with a margin all round.
pub(crate) fn extent(walls: &Walls) -> [Point; 2] {
    let mut ends = walls.iter().flat_map(|(_, ends)| ends);
    let first = ends.next().unwrap_or_default();
    let [low, high] = ends.fold([first; 2], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    });
    let size = (high[0] - low[0]).max(high[1] - low[1]);
    // Even a single point needs a box that `f32` can tell from it.
    let coarseness = first[0].abs().max(first[1].abs()) * 1e-6;
    let margin = if size > 1e-30 { size * 0.04 } else { 1.0 }.max(coarseness);
    [low.map(|value| value - margin), high.map(|value| value + margin)]
}
