//! Which SIMD instruction set (ISA) the code runs on.

pub(crate) use super::simd::Isa;
use super::simd::dispatch;

/// The best that this machine is known to have. Every choice at run time comes from here.
#[inline]
pub(crate) fn best() -> Isa {
    Isa::try_detect().unwrap_or(Isa::baseline())
}

/// The name of the instruction set that rumbo's kernels run on, such as `Avx2`. For its own checks.
#[doc(hidden)]
#[must_use]
pub fn instruction_set() -> &'static str {
    let path = dispatch!(best(), simd => core::any::type_name_of_val(&simd));
    path.rsplit_once("::").map_or(path, |(_, name)| name)
}
