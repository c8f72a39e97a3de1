use crate::plan::Point;

reusable! {
    pub(super) struct Input {
        pub(super) player: Option<Point>,
        pub(super) attacks_paused: bool,
        /// For each of the plan's words.
        pub(super) signals: Vec<bool>,
    }
}
