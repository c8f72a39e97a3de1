//! wasm32 has nowhere to print, so `run.mjs` reads the two texts from memory.

use std::ffi::{CString, c_char};

fn leak(text: String) -> *const c_char {
    CString::new(text).expect("it holds no NUL").into_raw()
}

#[unsafe(no_mangle)]
extern "C" fn report() -> *const c_char {
    leak(crate::report())
}

#[unsafe(no_mangle)]
extern "C" fn instruction_set() -> *const c_char {
    leak(rumbo::instruction_set().into())
}
