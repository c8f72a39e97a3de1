//! The small parsers. An input's first letter says which one reads the rest.

use std::io::ErrorKind;

use rumbo::Walls;
use rumbo_arcade::{Signal, Waypoint, parse_point};
use rumbo_levels::{Filter, Loader};

use crate::files::Source;
use crate::table;

/// `c` is a CSV, `f` a filter, `w` a word of a preview's script, and `l` a level in any encoding.
pub fn text(input: &[u8]) -> bool {
    match input {
        [b'c', rest @ ..] => csv(rest),
        [b'f', rest @ ..] => filter(&String::from_utf8_lossy(rest)),
        [b'w', rest @ ..] => word(&String::from_utf8_lossy(rest)),
        [b'l', rest @ ..] => level(rest),
        _ => return false,
    }
    true
}

fn csv(bytes: &[u8]) {
    let source = Source { name: "a".into(), bytes: bytes.into() };
    match table::read(&source, ["x1", "y1", "x2", "y2"], Walls::MAX_COORDINATE.into()) {
        Ok(rows) => {
            let rows = rows.into_iter().map(|row| row.map(|value| value as f32));
            Walls::new(rows.map(|[x1, y1, x2, y2]| [[x1, y1], [x2, y2]])).unwrap();
        }
        Err(error) => check_message(&error.to_string()),
    }
    match table::read(&source, ["x", "y"], f32::MAX.into()) {
        Ok(rows) => assert!(rows.as_flattened().iter().all(|&value| (value as f32).is_finite())),
        Err(error) => check_message(&error.to_string()),
    }
}

fn filter(text: &str) {
    match text.parse::<Filter>() {
        Ok(filter) => assert_eq!(filter.to_string().parse().ok(), Some(filter)),
        Err(error) => check_message(&error.to_string()),
    }
}

fn word(text: &str) {
    assert!(parse_point(text).into_iter().flatten().all(f32::is_finite));
    // A point holds a comma, so it serves as a signal's name too.
    assert!(text.parse::<Signal>().is_ok() || text.parse::<Waypoint>().is_err());
}

/// The level targets give the loader only UTF-8.
fn level(bytes: &[u8]) {
    _ = rumbo_levels::is_level("a", bytes);
    if let Err(error) = Loader::new().load("a", bytes, |_| Err(ErrorKind::NotFound.into())) {
        check_message(&error.to_string());
    }
}

fn check_message(message: &str) {
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}
