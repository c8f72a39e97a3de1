use rumbo::Angle;
use serde::{Deserialize, Serialize};

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(crate) struct Poses {
        pub(crate) xs: Vec<f32>,
        pub(crate) ys: Vec<f32>,
        pub(crate) headings: Vec<Angle>,
    }
}

impl Poses {
    #[inline]
    pub(crate) fn get(&self, ship: usize) -> ([f32; 2], Angle) {
        ([self.xs[ship], self.ys[ship]], self.headings[ship])
    }

    #[inline]
    pub(crate) fn set(&mut self, ship: usize, ([x, y], heading): ([f32; 2], Angle)) {
        (self.xs[ship], self.ys[ship], self.headings[ship]) = (x, y, heading);
    }
}
