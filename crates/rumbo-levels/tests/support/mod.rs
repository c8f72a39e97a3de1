#![allow(dead_code)]

use std::io::ErrorKind;

use rumbo_levels::{Level, LevelError, Loader};

/// Loads the first file, which may link to the others.
pub(crate) fn load(loader: Loader, files: &[(&str, &str)]) -> Result<Level, LevelError> {
    loader.load(files[0].0, files[0].1.as_bytes(), |path| {
        let file = files.iter().find(|(name, _)| *name == path).ok_or(ErrorKind::NotFound)?;
        Ok(file.1.into())
    })
}

#[track_caller]
pub(crate) fn level(loader: Loader, text: &str) -> Level {
    load(loader, &[("level", text)]).unwrap()
}

/// A Tiled map with cells of 10×10.
pub(crate) fn tmx(body: &str) -> String {
    format!(r#"<map orientation="orthogonal" tilewidth="10" tileheight="10">{body}</map>"#)
}

pub(crate) fn segments(level: &Level) -> Vec<[[f32; 2]; 2]> {
    level.walls().iter().map(|(_, ends)| ends).collect()
}

/// Left, top, right and bottom, to three places.
pub(crate) fn bounds(level: &Level) -> [f32; 4] {
    let ends = segments(level).concat();
    let edge = |axis: usize, pick: fn(f32, f32) -> f32| {
        (ends.iter().map(|end| end[axis]).reduce(pick).unwrap() * 1000.0).round() / 1000.0
    };
    [edge(0, f32::min), edge(1, f32::min), edge(0, f32::max), edge(1, f32::max)]
}

pub(crate) fn distance(level: &Level, point: [f32; 2]) -> f32 {
    level.walls().nearest(point).unwrap().distance()
}

pub(crate) fn notes(level: &Level) -> String {
    level.notes().collect::<Vec<_>>().join("\n")
}
