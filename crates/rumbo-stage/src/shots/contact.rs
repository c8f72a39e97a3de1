//! Hits, grazes and clearing.

use super::columns::{self, Columns, ShotId};
use super::kernels::{self, Bounds};
use super::{Shot, Shots};

/// A circle's move during the last tick.
struct Sweep {
    from: [f32; 2],
    to: [f32; 2],
    radius: f32,
}

impl Sweep {
    /// Holds the position of every shot that can have touched it.
    fn bounds(&self, columns: &Columns) -> Bounds {
        let reach = self.radius + columns.largest_radius + columns.longest_step;
        let ends = [0, 1].map(|i| [self.from[i].min(self.to[i]), self.from[i].max(self.to[i])]);
        // A few ULPs cover the rounding of these sums.
        let pad = |end: f32| reach + (end.abs() + reach) * 1e-6;
        [ends.map(|[low, _]| low - pad(low)), ends.map(|[_, high]| high + pad(high))]
    }

    /// When in the tick, from 0 to 1, a shot first touched it. Both move in straight lines.
    fn time_of_contact(&self, columns: &Columns, index: usize) -> Option<f64> {
        let (position, step) = (columns.position(index), [columns.dxs[index], columns.dys[index]]);
        let end = [0, 1].map(|i| f64::from(position[i]) - f64::from(self.to[i]));
        let start =
            [0, 1].map(|i| f64::from(position[i]) - f64::from(step[i]) - f64::from(self.from[i]));
        let travel = [end[0] - start[0], end[1] - start[1]];
        let dot = |a: [f64; 2], b: [f64; 2]| a[0] * b[0] + a[1] * b[1];
        let reach = f64::from(self.radius) + f64::from(columns.details[index].radius);
        if dot(start, start) <= reach * reach {
            return Some(0.0);
        }
        // The smaller root of |start + t × travel|² = reach².
        let (a, b) = (dot(travel, travel), dot(start, travel));
        let cross = start[0] * travel[1] - start[1] * travel[0];
        let time = (-b - (a * reach * reach - cross * cross).sqrt()) / a;
        (b < 0.0 && time <= 1.0).then_some(time).or((dot(end, end) <= reach * reach).then_some(1.0))
    }
}

impl Shots {
    /// The shot that first touched a circle, as that moved `from` one place `to` another during
    /// the last tick. However fast either is, nothing passes through. The lowest id wins a tie.
    ///
    /// The shot flies on, unless you [`remove`](Self::remove) it.
    #[doc(alias = "collide")]
    #[must_use]
    pub fn hit(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Option<Shot<'_>> {
        let sweep = Sweep { from: from.into(), to: to.into(), radius: radius.max(0.0) };
        let (columns, mut first) = (&self.state.columns, None);
        kernels::for_each_in([&columns.xs, &columns.ys], sweep.bounds(columns), &mut |index| {
            if let Some(time) = sweep.time_of_contact(columns, index) {
                let contact = (time, columns.ids[index], index);
                first = first.filter(|&first| first < contact).or(Some(contact));
            }
        });
        first.map(|(.., index)| self.at(index))
    }

    /// As [`hit`](Self::hit), but it reports every shot that touched the circle and has never been
    /// reported before, in the order of [`iter`](Self::iter). Gives how many there were.
    pub fn graze(
        &mut self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
        mut report: impl FnMut(Shot<'_>),
    ) -> usize {
        let sweep = Sweep { from: from.into(), to: to.into(), radius: radius.max(0.0) };
        let bounds = sweep.bounds(&self.state.columns);
        self.mark_in(bounds, |shot| {
            let is_new = !shot.columns.details[shot.index].has_grazed
                && sweep.time_of_contact(shot.columns, shot.index).is_some();
            is_new.then(|| report(shot)).is_some()
        });
        let Columns { marks, details, .. } = &mut self.state.columns;
        let mut count = 0;
        for (word, lanes) in marks.iter_mut().enumerate() {
            while *lanes != 0 {
                details[word * 16 + lanes.trailing_zeros() as usize].has_grazed = true;
                (*lanes, count) = (*lanes & (*lanes - 1), count + 1);
            }
        }
        count
    }

    /// Removes the shots whose centres are within `radius` of `centre`, and gives how many.
    #[doc(alias = "bomb", alias = "cancel")]
    pub fn clear_within(&mut self, centre: impl Into<[f32; 2]>, radius: f32) -> usize {
        let (centre, reach) = (centre.into(), rumbo::Radius::new(radius));
        let bounds = Sweep { from: centre, to: centre, radius }.bounds(&self.state.columns);
        self.mark_in(bounds, |shot| reach.reaches(centre, shot.position()));
        self.state.columns.remove_marked(&mut self.state.guns)
    }

    /// Removes the shots that pass `test`, and gives how many.
    pub fn clear_where(&mut self, test: impl FnMut(Shot<'_>) -> bool) -> usize {
        self.mark_in([[f32::NEG_INFINITY; 2], [f32::INFINITY; 2]], test);
        self.state.columns.remove_marked(&mut self.state.guns)
    }

    /// Removes every shot, and gives how many. Guns fire on.
    pub fn clear(&mut self) -> usize {
        self.clear_where(|_| true)
    }

    /// Removes one shot, and gives whether it was there. It looks at every shot.
    pub fn remove(&mut self, id: ShotId) -> bool {
        let Columns { ids, marks, .. } = &mut self.state.columns;
        ids.iter()
            .position(|&known| known == id)
            .into_iter()
            .for_each(|at| columns::mark(marks, at));
        self.state.columns.remove_marked(&mut self.state.guns) > 0
    }

    fn mark_in(&mut self, bounds: Bounds, mut test: impl FnMut(Shot<'_>) -> bool) {
        let mut marks = std::mem::take(&mut self.state.columns.marks.0);
        let columns = &self.state.columns;
        kernels::for_each_in([&columns.xs, &columns.ys], bounds, &mut |index| {
            if test(self.at(index)) {
                columns::mark(&mut marks, index);
            }
        });
        self.state.columns.marks.0 = marks;
    }
}
