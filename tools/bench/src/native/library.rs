//! The C of `native/`, loaded at run time so that nothing else needs its libraries.

use std::ffi::c_void;
use std::mem::ManuallyDrop;

use libloading::Library;

use crate::scenes::{Point, Scene};

type Line = [Point; 2];
type Job<I, O> = unsafe extern "C" fn(*const c_void, *const I, usize, *mut O);

/// It is never unloaded, since Embree leaves threads that still run its code.
pub struct Native(ManuallyDrop<Library>);

/// One peer's index of a scene.
pub struct Index<'a> {
    native: &'a Native,
    peer: &'static str,
    level: *const c_void,
}

// SAFETY, for all of this file: each signature is that of the function of its name in `native/`,
// and each list is as long as the count that goes with it.
impl Native {
    /// `native/run` builds it, and says where it is.
    pub fn load() -> Option<Self> {
        let path = std::env::var_os("RUMBO_NATIVE_PEERS")?;
        Some(Self(ManuallyDrop::new(unsafe { Library::new(path) }.expect("the native peers load"))))
    }

    fn function<F: Copy>(&self, peer: &str, name: &str) -> F {
        *unsafe { self.0.get(format!("{peer}_{name}").as_bytes()) }.expect("it is in `native/`")
    }

    pub fn index(&self, peer: &'static str, scene: &Scene) -> Index<'_> {
        let new: unsafe extern "C" fn(*const Line, usize) -> _ = self.function(peer, "new");
        let level = unsafe { new(scene.segments.as_ptr(), scene.segments.len()) };
        Index { native: self, peer, level }
    }

    /// `sin_cos` reads the first column and fills the others. `atan2` fills the last.
    pub fn sleef(&self, name: &str) -> impl Fn(&mut [Vec<f32>; 3]) {
        let job: unsafe extern "C" fn(*mut f32, *mut f32, *mut f32, usize) =
            self.function("sleef", name);
        move |[a, b, c]| {
            assert!(a.len() == b.len() && a.len() == c.len());
            unsafe { job(a.as_mut_ptr(), b.as_mut_ptr(), c.as_mut_ptr(), a.len()) }
        }
    }
}

impl Index<'_> {
    /// Gives how much of each ray or move is clear.
    pub fn shares(&self, name: &str) -> impl Fn(&[Line], &mut Vec<f32>) {
        self.job(name)
    }

    pub fn closest_points(&self) -> impl Fn(&[Point], &mut Vec<Point>) {
        self.job("nearest")
    }

    fn job<I, O: Clone + Default>(&self, name: &str) -> impl Fn(&[I], &mut Vec<O>) {
        let job: Job<I, O> = self.native.function(self.peer, name);
        move |inputs, outputs| {
            outputs.resize(inputs.len(), O::default());
            unsafe { job(self.level, inputs.as_ptr(), inputs.len(), outputs.as_mut_ptr()) }
        }
    }
}

impl Drop for Index<'_> {
    fn drop(&mut self) {
        let free: unsafe extern "C" fn(*const c_void) = self.native.function(self.peer, "free");
        unsafe { free(self.level) }
    }
}
