use serde::{Deserialize, Serialize};

use crate::plan::Point;

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(super) struct Input {
        pub(super) player: Option<Point>,
        pub(super) attacks_paused: bool,
        /// For each of the plan's words.
        pub(super) signals: Vec<bool>,
    }
}
