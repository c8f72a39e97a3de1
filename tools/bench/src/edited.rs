use crate::scenes::Scene;

pub fn run(_: &[Scene]) {}
