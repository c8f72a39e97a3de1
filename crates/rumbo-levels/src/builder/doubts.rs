//! Where the default could only guess: says what looks wrong, and which flags would mend it.

use std::collections::{BTreeMap, BTreeSet};

use crate::choice::words::{self, Sound};
use crate::choice::{flag, property_term};
use crate::error::{listed, quoted};
use crate::level::Level;
use crate::level::object::Object;
use crate::level::property::Properties;

/// How many examples a note gives, and how many notes there are of one kind.
const FEW: usize = 5;
/// How many objects are looked at. A level with more has shown its habits by then.
const SAMPLE: usize = 2000;

/// Why a layer's walls may not be meant as walls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Guess {
    /// Its objects were taken only because no layer sounds solid.
    Objects,
    /// Its cells were taken, though nothing says that they are for collision.
    Cells,
    /// Its name says that it is not solid.
    Negated,
    /// Nothing had a shape, so every tile was taken.
    EveryTile,
}

#[derive(Default)]
pub(crate) struct Doubts {
    /// By the index of the layer.
    guesses: BTreeMap<usize, Guess>,
    /// The layers with tiles that gave no walls.
    bare_layers: BTreeSet<usize>,
    /// Properties that sound solid, and that the default does not follow.
    properties: BTreeSet<String>,
    others: Vec<String>,
}

impl Doubts {
    pub(crate) fn guess(&mut self, layer: usize, guess: Guess) {
        self.guesses.insert(layer, guess);
    }

    pub(crate) fn bare_layer(&mut self, layer: usize) {
        self.bare_layers.insert(layer);
    }

    /// Looks at the properties of something that is not a marked tile.
    pub(crate) fn look_at(&mut self, properties: &Properties) {
        for (name, value) in properties.iter().take(100) {
            let is_off = value.as_bool() == Some(false) || value.as_number() == Some(0.0);
            if self.properties.len() < FEW && !is_off && words::is_mark(name) {
                self.properties.insert(property_term(name, value));
            }
        }
    }

    pub(crate) fn add(&mut self, note: String) {
        if self.others.len() < FEW && !self.others.contains(&note) {
            self.others.push(note);
        }
    }

    pub(super) fn notes(mut self, level: &Level) -> Vec<String> {
        self.guesses.retain(|&layer, _| level.layers[layer].wall_count > 0);
        let kinds: BTreeSet<Guess> = self.guesses.values().copied().collect();
        let mut notes: Vec<_> = kinds.into_iter().filter_map(|it| self.layers(level, it)).collect();
        notes.extend(strangers(level, "class", Object::class));
        notes.extend(strangers(level, "name", Object::name));
        level.layers.iter().take(SAMPLE).for_each(|layer| self.look_at(layer.properties()));
        level.objects().take(SAMPLE).for_each(|object| self.look_at(object.properties()));
        notes.extend(self.properties.iter().map(|term| {
            let (only, also) = (flag("property", term), flag("also", &format!("property={term}")));
            format!(
                "some things have {}; {only} takes only those, and {also} adds them",
                quoted(term)
            )
        }));
        notes.extend(self.others);
        notes
    }

    fn layers(&self, level: &Level, guess: Guess) -> Option<String> {
        let path = |index: usize| level.layers[index].path();
        let doubtful = || self.guesses.iter().filter(|it| *it.1 == guess).map(|it| *it.0);
        let names = listed(doubtful().map(|index| quoted(path(index))));
        let is_sure =
            |&it: &usize| level.layers[it].wall_count > 0 && !self.guesses.contains_key(&it);
        let sure = flags("layer", (0..level.layers.len()).filter(is_sure).map(path));
        let cure = match (guess, self.bare_layers.len()) {
            _ if !sure.is_empty() => format!("{sure} leaves that out"),
            (Guess::Objects, 0) => "--layer, --class or --name chooses among them".into(),
            (Guess::Objects, count) => {
                let tiles = flags("layer", self.bare_layers.iter().map(|&index| path(index)));
                let which = if count > 1 { ", from the layers that you keep" } else { "" };
                format!("{tiles} --cells takes the tiles instead{which}")
            }
            _ if self.guesses.len() > 1 => {
                let cells = if guess == Guess::EveryTile { " --cells" } else { "" };
                format!(
                    "{}{cells} takes one layer alone",
                    flag("layer", path(doubtful().next_back()?))
                )
            }
            _ => return None,
        };
        let doubt = match guess {
            Guess::Objects => {
                let is_there =
                    |it: &Object<'_>| self.guesses.get(&it.layer_index()) == Some(&guess);
                let objects = level.objects().take(SAMPLE).filter(is_there);
                let names =
                    objects.flat_map(|it| [it.class(), it.name()]).filter(|it| !it.is_empty());
                let names: BTreeSet<_> = names.collect();
                let examples = listed(names.iter().take(FEW).map(|name| quoted(name)));
                let examples =
                    if names.is_empty() { String::new() } else { format!(" ({examples})") };
                format!("may hold spawn points or triggers{examples}")
            }
            Guess::Cells | Guess::EveryTile => "may be only art".into(),
            Guess::Negated => "is named as not solid".into(),
        };
        Some(format!("doubtful: {names} {doubt}; {cure}"))
    }
}

/// Where some objects that gave walls sound solid and others do not, the others are doubtful.
fn strangers<'a>(level: &'a Level, key: &str, text: fn(Object<'a>) -> &'a str) -> Option<String> {
    let objects = level.objects().take(SAMPLE).filter(|object| object.walls().len() > 0);
    let texts: BTreeSet<_> = objects.map(text).filter(|text| !text.is_empty()).collect();
    let (solid, others): (Vec<_>, Vec<_>) = texts.iter().partition(|it| Sound::of(it).is_solid());
    (!solid.is_empty() && !others.is_empty()).then(|| {
        let others = listed(others.into_iter().take(FEW).map(quoted));
        let solid = flags(key, solid.into_iter());
        format!("doubtful: objects with the {key} {others} are walls too; {solid} leaves them out")
    })
}

/// The flag once for each value.
pub(crate) fn flags<'a>(name: &str, values: impl Iterator<Item = &'a str>) -> String {
    let mut flags: Vec<_> = values.take(100).map(|value| flag(name, value)).collect();
    flags.dedup();
    flags.join(" ")
}
