//! Lays out a converted stage as TOML, a step to a line.

use std::collections::BTreeSet;

use super::terms::{Formula, written};

/// The gun is straight above where `trace` and `preview` put the player.
const HEAD: &str = r#"# Converted from BulletML. A frame is a tick, and a speed of 1 a frame is 60 a second.
rumbo = 2
size = [480, 640]
kinds = { gun = "G" }
formation = [{ at = [240, 160], spacing = [0, 0], grid = "G" }]
wave = [{ slots = "G", path = "shoot" }]
"#;

#[derive(Default)]
pub(super) struct Step {
    keys: Vec<String>,
    steps: Vec<Step>,
    together: Vec<Vec<Step>>,
}

impl Step {
    pub(super) fn flag(key: &str) -> Self {
        Self { keys: vec![format!("{key} = true")], ..Self::default() }
    }

    /// The name must need no escaping.
    pub(super) fn named(key: &str, name: &str) -> Self {
        Self { keys: vec![format!("{key} = \"{name}\"")], ..Self::default() }
    }

    pub(super) fn together(together: Vec<Vec<Self>>) -> Self {
        Self { together, ..Self::default() }
    }

    pub(super) fn call(pattern: &str, arguments: &[(u32, Formula)]) -> Self {
        let mut step = Self::named("pattern", pattern);
        let values =
            arguments.iter().map(|(number, value)| format!("p{number} = {}", written(value)));
        step.keys.extend((!arguments.is_empty()).then(|| format!("with = {}", table(values))));
        step
    }

    pub(super) fn with(mut self, key: &str, value: impl Into<Option<Formula>>) -> Self {
        self.keys.extend(value.into().map(|value| format!("{key} = {}", written(&value))));
        self
    }

    pub(super) fn around(self, steps: Vec<Self>) -> Self {
        Self { steps, ..self }
    }

    fn text(&self, indent: &str) -> String {
        let steps =
            (!self.steps.is_empty()).then(|| format!("steps = {}", list(&self.steps, indent)));
        let together = (!self.together.is_empty()).then(|| {
            let inner = format!("{indent}  ");
            let lines =
                self.together.iter().map(|steps| format!("{inner}{},\n", list(steps, &inner)));
            format!("together = [\n{}{indent}]", String::from_iter(lines))
        });
        table(self.keys.iter().cloned().chain(steps).chain(together))
    }
}

fn table(entries: impl Iterator<Item = String>) -> String {
    format!("{{ {} }}", Vec::from_iter(entries).join(", "))
}

fn list(steps: &[Step], indent: &str) -> String {
    let inner = format!("{indent}  ");
    let lines: Vec<String> = steps.iter().map(|step| step.text(&inner)).collect();
    match &lines[..] {
        [] => "[]".to_owned(),
        [line] if line.len() < 40 && !line.contains('\n') => format!("[{line}]"),
        _ => format!("[\n{inner}{},\n{indent}]", lines.join(&format!(",\n{inner}"))),
    }
}

pub(super) struct Pattern {
    pub(super) name: String,
    pub(super) parameters: BTreeSet<u32>,
    pub(super) steps: Vec<Step>,
}

/// The ship fires the first pattern.
pub(super) fn stage(patterns: &[Pattern]) -> String {
    let mut text = format!("{HEAD}path.shoot.steps = [{{ fire = \"{}\" }}]\n", patterns[0].name);
    for Pattern { name, parameters, steps } in patterns {
        text += &format!("\n[pattern.{name}]\n");
        if !parameters.is_empty() {
            // libbulletml takes a parameter that was not given for 1.
            text +=
                &format!("params = {}\n", table(parameters.iter().map(|n| format!("p{n} = 1"))));
        }
        text += &format!("steps = {}\n", list(steps, ""));
    }
    text
}
