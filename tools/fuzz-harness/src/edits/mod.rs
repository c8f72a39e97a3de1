//! Edits and queries in any order. Each answer must be that of a plain scan, or of a fresh index.

mod change;
mod circles;
mod model;
mod places;
mod queries;

use rumbo::{Circles, Walls};

use crate::choices::Choices;
use model::Model;
use places::Places;

/// Carries out the edits and queries that an input chooses.
pub fn edits(input: &[u8]) -> bool {
    play(Walls::default(), &mut Choices(input), 12_000);
    true
}

/// Each step costs as much of `work` as there are walls or circles, and a little more.
pub(crate) fn play(mut walls: Walls, choices: &mut Choices<'_>, mut work: usize) {
    let (mut model, mut circles) = (Model::new(&walls), Circles::default());
    let (mut places, mut found) = (Places::new(choices), Vec::new());
    while !places.choices.0.is_empty() && work > 0 {
        work = work.saturating_sub(20 + walls.len());
        match places.choices.below(16) {
            0..7 => {
                let seen = walls.revision();
                change::change(&mut walls, &mut places);
                model.follow(&walls, seen);
            }
            7 => walls.bake(),
            8 => places.rescale(),
            9 | 10 => queries::nearest(&walls, &model, &mut places),
            11 | 12 => queries::cast(&walls, &model, &mut places),
            13 => queries::batches(&walls, &mut places, &mut found),
            14 => queries::as_if_fresh(&walls, &mut places),
            _ => {
                circles::rebuild_and_query(&mut circles, &mut places);
                work = work.saturating_sub(4 * circles.len());
            }
        }
    }
    queries::nearest(&walls, &model, &mut places);
}
