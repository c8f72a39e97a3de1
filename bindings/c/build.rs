//! Names the shared library, so that a program records its name and not the path that it had.

fn main() {
    let target = |key| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("VENDOR") == "apple" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/librumbo_c.dylib");
    } else if target("FAMILY") == "unix" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,librumbo_c.so");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
