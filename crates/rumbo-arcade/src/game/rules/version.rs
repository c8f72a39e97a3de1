/// A version of the rules. A replay names the one that it was played under, and plays by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rules {
    First = 1,
    /// Stages of format 2, with their shots, armour and phases; the endless mode; no shot from
    /// point-blank range; and every extra ship that an award passes.
    Second = 2,
}

impl Rules {
    pub(crate) const ALL: [Self; 2] = [Self::First, Self::Second];
    pub(crate) const NEWEST: Self = Self::Second;
}
