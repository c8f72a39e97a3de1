use rumbo_stage::Stage;

/// A version of the rules. A replay names the one that it was played under, and plays by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rules {
    First = 1,
    /// The stage's own shots hit the player, and `phases` signal ships as their health falls.
    StageShots = 2,
}

impl Rules {
    pub(crate) const ALL: [Self; 2] = [Self::First, Self::StageShots];

    /// The oldest that can play a stage, so that older releases can read as many replays as may be.
    pub(crate) fn for_stage(stage: &Stage) -> Self {
        if stage.format() == 1 { Self::First } else { Self::StageShots }
    }

    /// The rules of one stage in a replay that names these. A replay names the newest that any of
    /// its stages needed, so a stage of format 1 among later ones was still played by the first.
    pub(crate) fn as_played_on(self, stage: &Stage) -> Self {
        if self == Self::StageShots { Self::for_stage(stage) } else { self }
    }
}
