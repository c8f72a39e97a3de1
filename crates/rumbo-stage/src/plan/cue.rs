/// A moment: whichever of these comes first.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Cue {
    /// Groups of waves.
    pub(crate) landed: Option<usize>,
    pub(crate) cleared: Option<usize>,
    /// A word.
    pub(crate) signal: Option<u32>,
    /// Ticks from the start of the stage.
    pub(crate) time: Option<f64>,
    /// The player's distance from a ship.
    pub(crate) near: Option<f64>,
}

/// The cues that start and stop something.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) after: Option<Cue>,
    pub(crate) until: Option<Cue>,
}
