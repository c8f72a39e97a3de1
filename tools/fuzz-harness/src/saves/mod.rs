//! Saves, forged so that they get past their checksums.
//!
//! An input chooses an honest save, and then lists what to do to its bytes. So the seeds are short,
//! and a mutation leaves most of a save as it was.

mod forgery;
mod parts;
mod run;
mod walls;

use crate::choices::Choices;

/// Loads a forged save, and uses what loaded.
pub fn saves(input: &[u8]) -> bool {
    let choices = &mut Choices(input);
    match choices.below(4) {
        0 | 1 => run::forge(choices),
        2 => walls::forge(choices),
        _ => parts::forge(choices),
    }
    true
}
