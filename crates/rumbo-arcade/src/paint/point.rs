/// A place in the window, in logical pixels from its top left, or a place in a scene's world.
pub(crate) type Point = [f32; 2];
