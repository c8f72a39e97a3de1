//! Prints a crate's public items, one a line, from the rustdoc JSON file that it is given.

use std::collections::HashSet;
use std::error::Error;

/// Marker traits that no program leans on.
const NOISE: [&str; 4] = ["Freeze for", "Unpin for", "UnwindSafe for", "StructuralPartialEq for"];

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args_os().nth(1).ok_or("name a rustdoc JSON file")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let mut trait_impls = HashSet::new();
    for item in api.items() {
        let line = item.to_string();
        if line.starts_with("impl") && line.contains(" for ") {
            trait_impls.insert(item.id());
        }
        // A trait's methods follow from the line that says it is implemented.
        let is_implied = item.parent_id().is_some_and(|parent| trait_impls.contains(&parent))
            && !line.starts_with("pub type ");
        if !is_implied && !NOISE.iter().any(|noise| line.contains(noise)) {
            println!("{line}");
        }
    }
    Ok(())
}
