use rumbo::Angle;

/// An event as a run keeps it.
#[derive(Clone, Copy)]
pub(crate) enum Record {
    Spawned(u32),
    Landed(u32),
    LeftSlot(u32),
    Emitted { ship: u32, word: u32, position: [f32; 2], heading: Angle },
    TimedOut { ship: u32, word: u32 },
    LeftStage(u32),
    Cleared,
}
