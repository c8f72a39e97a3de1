/// One item for [`Circles::rebuild`](crate::Circles::rebuild).
///
/// It converts from `(centre, radius)` or `(centre, radius, layers)`, or a reference to either.
/// Without layer bits, it has only the lowest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub(crate) centre: [f32; 2],
    pub(crate) radius: f32,
    pub(super) layers: u32,
}

impl<P: Into<[f32; 2]>> From<(P, f32)> for Circle {
    #[inline]
    fn from((centre, radius): (P, f32)) -> Self {
        Self::from((centre, radius, 1))
    }
}

impl<P: Into<[f32; 2]>> From<(P, f32, u32)> for Circle {
    #[inline]
    fn from((centre, radius, layers): (P, f32, u32)) -> Self {
        Self { centre: centre.into(), radius, layers }
    }
}

impl<P: Into<[f32; 2]> + Copy> From<&(P, f32)> for Circle {
    #[inline]
    fn from(circle: &(P, f32)) -> Self {
        Self::from(*circle)
    }
}

impl<P: Into<[f32; 2]> + Copy> From<&(P, f32, u32)> for Circle {
    #[inline]
    fn from(circle: &(P, f32, u32)) -> Self {
        Self::from(*circle)
    }
}
