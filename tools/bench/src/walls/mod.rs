use crate::scenes::Scene;

pub fn edited(_: &[Scene]) {}

pub fn movers(_: &[Scene]) {}
