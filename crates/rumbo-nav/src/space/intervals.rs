use alloc::vec::Vec;

/// What is left of a range as parts are cut from it: `[low, high]`, apart and in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intervals<T>(pub(crate) Vec<[T; 2]>);

impl<T: Copy + PartialOrd> Intervals<T> {
    pub(crate) fn reset(&mut self, whole: [T; 2]) {
        self.0.clear();
        self.0.push(whole);
    }

    #[inline]
    pub(crate) fn meets(&self, low: T, high: T) -> bool {
        self.0.iter().fold(false, |meets, part| meets | ((part[0] <= high) & (low <= part[1])))
    }

    /// Returns whether there was anything there.
    #[inline]
    pub(crate) fn cut(&mut self, low: T, high: T) -> bool {
        let first = self.0.iter().filter(|part| part[1] <= low).count();
        let end = self.0.iter().filter(|part| part[0] < high).count();
        if first >= end || low >= high {
            return false;
        }
        let (before, after) = ([self.0[first][0], low], [high, self.0[end - 1][1]]);
        let mut next = first;
        if before[0] < low {
            self.0[next] = before;
            next += 1;
        }
        if high < after[1] {
            if next == end {
                self.0.insert(next, after);
                return true;
            }
            self.0[next] = after;
            next += 1;
        }
        if next < end {
            self.0.drain(next..end);
        }
        true
    }
}
