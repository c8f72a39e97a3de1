use crate::Sector;

/// Something that shoots, and its limits.
///
/// ```
/// # use rumbo::aim::{AimErrorKind, Gun};
/// let tower = Gun::new([0.0, 0.0], 50.0).barrel(10.0).range(120.0);
///
/// // A creep at (100, 0) has two corners of its road still to go.
/// let shot = tower.intercept_path([100.0, 0.0], [[100.0, 30.0], [0.0, 30.0]], 30.0).unwrap();
/// assert_eq!(shot.point()[1], 30.0);
///
/// let runner = tower.intercept([100.0, 0.0], [30.0, 0.0]);
/// assert_eq!(runner.unwrap_err().kind(), AimErrorKind::OutOfRange);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Gun {
    pub(super) position: [f32; 2],
    pub(super) velocity: [f32; 2],
    pub(super) shot_speed: f32,
    pub(super) barrel: f32,
    pub(super) range: f32,
    pub(super) arc: Sector,
}

impl Gun {
    /// A still gun with no barrel, which can shoot any way and any distance.
    pub fn new(position: impl Into<[f32; 2]>, shot_speed: f32) -> Self {
        Self {
            position: position.into(),
            velocity: [0.0; 2],
            shot_speed,
            barrel: 0.0,
            range: f32::MAX,
            arc: Sector::FULL,
        }
    }

    /// Shots start this far out from the gun's position. A target that close is hit at once.
    pub fn barrel(self, length: f32) -> Self {
        Self { barrel: length, ..self }
    }

    /// Shots inherit this velocity. Leave it out if yours do not, even though the gun moves.
    pub fn velocity(self, velocity: impl Into<[f32; 2]>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Shots hit no farther than this from where the gun is by then. It may be infinite.
    pub fn range(self, range: f32) -> Self {
        Self { range: if range > f32::MAX { f32::MAX } else { range }, ..self }
    }

    /// The barrel can point only within this sector.
    pub fn arc(self, arc: Sector) -> Self {
        Self { arc, ..self }
    }
}
