//! A `.world` file, which lays several maps side by side.

use kurbo::Vec2;
use regex_lite::RegexBuilder;
use serde::Deserialize;

use crate::error::{LevelErrorKind::Malformed, Result, quoted};
use crate::limits::{self, MAX_FILES};

const MAX_PATTERNS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct World {
    maps: Vec<Placement>,
    patterns: Vec<Pattern>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Placement {
    pub(super) file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Places each map whose name matches, by the two numbers that it captures.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

impl Placement {
    pub(super) fn origin(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// By its path, its file's name, or that without its ending.
    pub(super) fn is_called(&self, wanted: &str) -> bool {
        let name = self.file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        [&*self.file_name, name, name.rsplit_once('.').map_or(name, |it| it.0)].contains(&wanted)
    }
}

impl World {
    pub(super) fn has_patterns(&self) -> bool {
        !self.patterns.is_empty()
    }

    /// The maps that it lists, and then those that its patterns find among the names beside it.
    pub(super) fn placements(self, mut names: Vec<String>) -> Result<Vec<Placement>> {
        if self.patterns.len() > MAX_PATTERNS {
            return Err(limits::too_many(MAX_PATTERNS, "patterns"));
        }
        names.sort();
        let mut maps = self.maps;
        for pattern in self.patterns {
            let fault = |cause: &dyn std::fmt::Display| {
                Malformed.because(format!("the pattern {}: {cause}", quoted(&pattern.regexp)))
            };
            let regex = RegexBuilder::new(&pattern.regexp).size_limit(1 << 16).build();
            let regex = regex.map_err(|error| fault(&error))?;
            if regex.captures_len() != 3 {
                return Err(fault(&"it must capture two numbers"));
            }
            for (name, captures) in names.iter().filter_map(|it| Some((it, regex.captures(it)?))) {
                let number = |index| captures.get(index).and_then(|it| it.as_str().parse().ok());
                let number = |index| f64::from(number(index).unwrap_or(0_i32));
                maps.push(Placement {
                    file_name: name.clone(),
                    x: number(1) * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x,
                    y: number(2) * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y,
                });
            }
        }
        if maps.len() > MAX_FILES { Err(limits::too_many(MAX_FILES, "maps")) } else { Ok(maps) }
    }
}
