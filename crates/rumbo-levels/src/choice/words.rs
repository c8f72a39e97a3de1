//! What the words of a name say about collision.

use heck::ToSnakeCase;

use crate::level::property::Properties;

const NEGATIONS: [&str; 3] = ["no", "non", "not"];
/// A layer with one of these in its name is meant for collision.
const SURE: [&str; 2] = ["colli", "solid"];
/// A layer with one of these in its name may only be a picture of such things.
const LIKELY: [&str; 2] = ["obstacle", "wall"];

/// How solid a name sounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sound {
    /// As in "No collision".
    Negated,
    #[default]
    Neutral,
    Likely,
    Sure,
}

impl Sound {
    pub(crate) fn of(name: &str) -> Self {
        let letters = name.to_ascii_lowercase().replace([' ', '_', '-'], "");
        let has = |word: &&str| letters.contains(word);
        let sound = match (SURE.iter().any(has), LIKELY.iter().any(has)) {
            _ if has(&"wallpaper") => return Self::Neutral,
            (true, _) => Self::Sure,
            (false, true) => Self::Likely,
            (false, false) => return Self::Neutral,
        };
        if is_negated(&name.to_snake_case()) { Self::Negated } else { sound }
    }

    /// A layer's own name decides. If that is neutral, its group's does.
    pub(crate) fn within(self, group: Self) -> Self {
        if self == Self::Neutral { group } else { self }
    }

    pub(crate) fn is_solid(self) -> bool {
        self > Self::Neutral
    }
}

/// Whether a word is a negation, or is one joined to a solid word as in "nonsolid".
fn is_negated(snake_case: &str) -> bool {
    let sounds_solid = |rest: &str| SURE.iter().chain(&LIKELY).any(|word| rest.starts_with(word));
    snake_case.split('_').any(|word| {
        let mut rests = NEGATIONS.iter().filter_map(|negation| word.strip_prefix(negation));
        rests.any(|rest| rest.is_empty() || sounds_solid(rest))
    })
}

/// Whether a tag or a true property of this name marks a tile as solid.
pub(crate) fn is_mark(name: &str) -> bool {
    // Splitting words is slow, and few names get past this.
    let has = |part: &[u8]| name.as_bytes().windows(5).any(|it| it.eq_ignore_ascii_case(part));
    if !(has(b"colli") || has(b"solid") || has(b"block")) {
        return false;
    }
    let words = name.to_snake_case();
    let last = words.rsplit('_').next().unwrap_or_default();
    let is_solid = last.starts_with("colli") || matches!(last, "solid" | "blocked" | "blocking");
    is_solid && !is_negated(&words)
}

/// The name of the tag or property that marks these as a solid thing's.
pub(crate) fn mark(properties: &Properties) -> Option<&str> {
    let mut true_ones = properties.iter().filter(|(_, value)| value.as_bool() == Some(true));
    true_ones.find(|(name, _)| is_mark(name)).map(|(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::{Sound, is_mark};

    #[test]
    fn a_negation_is_a_whole_word_anywhere() {
        let solid = ["Volcano walls", "SnowWalls", "north_wall", "Notable obstacles", "Colliders"];
        assert_eq!(solid.map(|name| Sound::of(name).is_solid()), [true; 5]);
        let negated =
            ["Decor (no collision)", "Trees_NonSolid", "NONSOLID", "walls.NOT", "a nocollide"];
        assert_eq!(negated.map(Sound::of), [Sound::Negated; 5]);
        assert_eq!(["No entry", "Wallpaper"].map(Sound::of), [Sound::Neutral; 2]);
    }

    #[test]
    fn a_mark_goes_by_its_last_word() {
        let marks = ["collides", "isSolid", "IS_SOLID", "ge_collide", "path-blocked", "Blocking"];
        assert_eq!(marks.map(is_mark), [true; 6]);
        let others =
            ["collisionSound", "noCollision", "is_not_solid", "unblocked", "block", "wall"];
        assert_eq!(others.map(is_mark), [false; 6]);
    }
}
