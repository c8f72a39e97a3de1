use super::point::Point;

/// The part of a line that is within `margin` of a window of that size.
///
/// Zoomed in, a wall can be millions of pixels long, which is past what the rasteriser can place.
pub(super) fn to_window(ends: [Point; 2], size: Point, margin: f32) -> Option<[Point; 2]> {
    let [from, to] = ends.map(|end| end.map(f64::from));
    let (mut enter, mut leave) = (0f64, 1f64);
    for axis in 0..2 {
        let (low, high) = (f64::from(-margin), f64::from(size[axis] + margin));
        if from[axis].max(to[axis]) < low || from[axis].min(to[axis]) > high {
            return None;
        }
        let span = to[axis] - from[axis];
        if span != 0.0 {
            let (a, b) = ((low - from[axis]) / span, (high - from[axis]) / span);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
    }
    let at = |t: f64| [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * t) as f32);
    (enter <= leave).then(|| [at(enter), at(leave)])
}

#[cfg(test)]
mod tests {
    use super::to_window;

    #[test]
    fn only_the_visible_part_is_kept() {
        let clip = |ends| to_window(ends, [100.0, 50.0], 2.0);
        assert_eq!(clip([[-1e7, 9.0], [1e7, 9.0]]), Some([[-2.0, 9.0], [102.0, 9.0]]));
        assert_eq!(clip([[5.0, 5.0], [5.0, 5.0]]), Some([[5.0, 5.0]; 2]));
        assert_eq!(clip([[-50.0, 20.0], [20.0, -50.0]]), None);
    }
}
