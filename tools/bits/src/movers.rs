pub const PARTS: &[crate::Part] = &[];
