//! Decides what is a wall, by matching a file's things against the user's filters.
//!
//! Things nest: a shape in a tile, in a layer, in a group. A filter picks a thing if each of its
//! keys is met by the thing or by one round it. So a reader passes [`Matches`] inward, adds what
//! each thing says of itself, and then asks for the [`Pick`].

pub(crate) mod filter;
pub(crate) mod options;
pub(crate) mod words;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::error::LevelErrorKind::BadOption;
use crate::error::{LevelError, Result, listed, no_such, quoted};
use crate::level::layer::Layer;
use crate::level::property::{Properties, Value};
use filter::{Filter, Key};
use options::{Options, Rule};
use words::Sound;

/// The bit of the loader's own filter. Those of its rules follow.
const OWN: u64 = 1;
/// Enough of what a file has to fill an error's list.
const MOST_SEEN: usize = 1000;

/// A layer or group, with what it inherits from the groups round it.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    pub(crate) name: Arc<str>,
    pub(crate) path: Arc<str>,
    pub(crate) sound: Sound,
    /// The filters that name it.
    named_by: u64,
}

impl Scope {
    pub(crate) fn path_of(&self, inner: &str) -> String {
        if self.path.is_empty() { inner.into() } else { format!("{}/{inner}", self.path) }
    }

    pub(crate) fn is_named(&self) -> bool {
        self.named_by & OWN != 0
    }
}

/// For each key, a bit for each filter that is content so far.
#[derive(Clone, Copy)]
pub(crate) struct Matches([u64; 6]);

impl Matches {
    /// Lets the loader's own filter pass a key that does not apply here.
    pub(crate) fn waive(mut self, key: Key) -> Self {
        self.0[key as usize] |= OWN;
        self
    }

    fn complete(self) -> u64 {
        self.0.into_iter().fold(u64::MAX, |all, key| all & key)
    }
}

/// Why a thing is taken, and what its walls become.
#[derive(Clone, Copy)]
pub(crate) struct Pick {
    /// It is in a layer, or of a class, that was named or that the default takes.
    pub(crate) is_plain: bool,
    /// It was singled out, so that a tile with no shape is solid all the same.
    pub(crate) is_singled_out: bool,
    pub(crate) treatment: Treatment,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Treatment {
    pub(crate) layer_bits: Option<u32>,
    pub(crate) is_one_way: bool,
    pub(crate) is_solid: bool,
}

pub(crate) struct Choice<'a> {
    options: &'a Options,
    /// For each key, the filters that have terms for it.
    asking: [u64; 6],
    /// The filters that take things: the loader's own, and each `Also`.
    taking: u64,
    /// The filters that have picked something.
    used: u64,
    /// The terms of the loader's own filter that something has met.
    met: BTreeSet<(Key, &'a str)>,
    /// What the file has, for the keys that the loader's own filter asks about.
    seen: [BTreeSet<String>; 6],
}

/// The loader's own filter and then each rule's, with their bits.
fn filters(options: &Options) -> impl Iterator<Item = (u64, Option<Rule>, &Filter)> {
    let rules = options.rules.iter().map(|(rule, filter)| (Some(*rule), filter));
    let all = [(None, &options.filter)].into_iter().chain(rules);
    all.enumerate().map(|(place, (rule, filter))| (1 << place, rule, filter))
}

impl<'a> Choice<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        let bits = |has: &dyn Fn(Option<Rule>, &Filter) -> bool| {
            filters(options).filter(|&(_, rule, it)| has(rule, it)).map(|(bit, ..)| bit).sum()
        };
        Self {
            options,
            asking: Key::ALL.map(|key| bits(&|_, filter| filter.has(key))),
            taking: bits(&|rule, _| matches!(rule, None | Some(Rule::Also))),
            used: 0,
            met: BTreeSet::new(),
            seen: Default::default(),
        }
    }

    /// Before anything is met: each filter is content with the keys that it has no terms for.
    pub(crate) fn start(&self) -> Matches {
        Matches(self.asking.map(|asking| !asking))
    }

    pub(crate) fn asks(&self, key: Key) -> bool {
        self.asking[key as usize] != 0
    }

    /// Whether any filter has this very name or path.
    pub(crate) fn names_layer(&self, name: &str) -> bool {
        filters(self.options).any(|(.., filter)| filter.terms(Key::Layer).contains(name))
    }

    /// The scope of a layer, which also answers to `aliases`.
    pub(crate) fn enter(&mut self, outer: &Scope, name: &str, aliases: &[String]) -> Scope {
        let (path, mut matches) = (outer.path_of(name), Matches([0; 6]));
        for name in [name, &path].into_iter().chain(aliases.iter().map(String::as_str)) {
            self.meet(&mut matches, Key::Layer, name);
        }
        Scope {
            name: name.into(),
            path: path.into(),
            sound: Sound::of(name).within(outer.sound),
            named_by: outer.named_by | matches.0[Key::Layer as usize],
        }
    }

    /// Puts `matches` in a layer. The reader says whether the loader's own choice takes it.
    pub(crate) fn in_layer(&self, mut matches: Matches, scope: &Scope, is_taken: bool) -> Matches {
        let rules = (scope.named_by | !self.asking[Key::Layer as usize]) & !OWN;
        matches.0[Key::Layer as usize] = rules | u64::from(is_taken);
        matches
    }

    /// Whether anything in the layer could be taken.
    pub(crate) fn may_take(&self, matches: Matches) -> bool {
        matches.0[Key::Layer as usize] & self.taking != 0
    }

    /// Adds a thing's class, name or number.
    #[inline]
    pub(crate) fn meet(&mut self, matches: &mut Matches, key: Key, text: &str) {
        if self.asks(key) {
            self.see(key, || text.into());
            for (bit, _, filter) in filters(self.options) {
                if let Some(term) = filter.terms(key).get(text) {
                    self.accept(matches, bit, key, term);
                }
            }
        }
    }

    pub(crate) fn meet_number(&mut self, matches: &mut Matches, key: Key, number: u32) {
        if self.asks(key) {
            self.meet(matches, key, &number.to_string());
        }
    }

    /// Adds a thing's properties, which override those of the things round it.
    pub(crate) fn meet_properties(&mut self, matches: &mut Matches, properties: &Properties) {
        if !self.asks(Key::Property) || properties.is_empty() {
            return;
        }
        for (name, value) in properties.iter().take(MOST_SEEN) {
            self.see(Key::Property, || property_term(name, value));
        }
        for (bit, _, filter) in filters(self.options).filter(|it| it.2.has(Key::Property)) {
            let verdicts = filter.terms(Key::Property).iter().map(|term| {
                let (name, wanted) = term.split_once('=').unwrap_or((term, "true"));
                (term, properties.get(name).map(|value| is_equal(value, wanted)))
            });
            if verdicts.clone().all(|(_, verdict)| verdict == Some(false)) {
                matches.0[Key::Property as usize] &= !bit;
            }
            for (term, _) in verdicts.filter(|&(_, verdict)| verdict == Some(true)) {
                self.accept(matches, bit, Key::Property, term);
            }
        }
    }

    /// For what is taken only if a filter has a term for it, such as LDtk's value 0.
    pub(crate) fn require(&self, mut matches: Matches, key: Key) -> Matches {
        matches.0[key as usize] &= self.asking[key as usize] | !self.taking;
        matches
    }

    /// For what is taken only for its own sake, and not because the thing round it is.
    pub(crate) fn beyond(&self, mut matches: Matches, outer: Matches) -> Matches {
        matches.0[Key::Layer as usize] &= !(outer.complete() & self.taking);
        matches
    }

    fn see(&mut self, key: Key, text: impl FnOnce() -> String) {
        let seen = &mut self.seen[key as usize];
        if self.asking[key as usize] & OWN != 0 && seen.len() < MOST_SEEN {
            seen.extend(Some(text()).filter(|text| !text.is_empty()));
        }
    }

    fn accept(&mut self, matches: &mut Matches, bit: u64, key: Key, term: &'a str) {
        matches.0[key as usize] |= bit;
        if bit == OWN {
            self.met.insert((key, term));
        }
    }

    /// `None` if the thing is no wall.
    pub(crate) fn pick(&mut self, matches: Matches) -> Option<Pick> {
        let complete = matches.complete();
        if complete & self.taking == 0 {
            return None;
        }
        self.used |= complete;
        let (is_own, names_things) = (complete & OWN != 0, self.options.names_things());
        let mut pick = Pick {
            is_plain: is_own && !names_things,
            is_singled_out: is_own && names_things,
            treatment: Treatment::default(),
        };
        let rules = filters(self.options).filter(|(bit, ..)| complete & bit != 0);
        for rule in rules.filter_map(|(_, rule, _)| rule) {
            match rule {
                Rule::Also => pick.is_singled_out = true,
                Rule::Without => return None,
                Rule::OneWay => pick.treatment.is_one_way = true,
                Rule::Solid => pick.treatment.is_solid = true,
                Rule::LayerBits(bits) => *pick.treatment.layer_bits.get_or_insert(0) |= bits,
            }
        }
        Some(pick)
    }

    /// Fails if a term of the loader's own matched nothing. Gives a note for each idle rule.
    pub(crate) fn finish(&self, layers: &[Layer]) -> Result<Vec<String>> {
        let unmet = |key| {
            let terms = self.options.filter.terms(key).iter();
            terms.filter(move |term| !self.met.contains(&(key, term.as_str())))
        };
        if let Some(name) = unmet(Key::Layer).next() {
            return Err(no_such("layer", name, layers.iter().map(Layer::path)));
        }
        // A game's list of solid tiles is the same for all its maps, so one of them is enough.
        let has_a_tile = self.met.iter().any(|&(key, _)| key == Key::Tile);
        let keys = [Key::Class, Key::Name, Key::Property, Key::Tile];
        for key in keys.into_iter().filter(|&key| !(key == Key::Tile && has_a_tile)) {
            unmet(key).next().map_or(Ok(()), |term| Err(self.lacks(key, term)))?;
        }
        let idle = filters(self.options).skip(1).filter(|(bit, ..)| self.used & bit == 0);
        Ok(idle.map(|(.., it)| format!("{} matches no wall", quoted(&it.to_string()))).collect())
    }

    fn lacks(&self, key: Key, term: &str) -> LevelError {
        let (noun, seen) = (key.noun(), self.seen[key as usize].iter().map(String::as_str));
        if !self.options.filter.has(Key::Layer) {
            return no_such(noun, term, seen);
        }
        BadOption.because(format!(
            "the layers named have no {noun} {}; they have {}; {} adds it from the other layers",
            quoted(term),
            listed(seen.map(quoted)),
            flag("also", &format!("{noun}={term}")),
        ))
    }
}

/// Whether a value is what the user typed. A list is if any of its items is.
fn is_equal(value: &Value, wanted: &str) -> bool {
    let truth = wanted.to_ascii_lowercase().parse().ok();
    value.as_list().iter().any(|item| {
        item.as_str() == Some(wanted)
            || item.as_bool().is_some_and(|it| truth == Some(it))
            || item.as_number().is_some_and(|it| wanted.parse() == Ok(it))
            || Value::color(wanted).as_ref() == Some(item)
    })
}

/// What a user would type to pick this property.
pub(crate) fn property_term(name: &str, value: &Value) -> String {
    let first = value.as_list().first().unwrap_or(value);
    match (first.as_bool(), first.as_str(), first.as_number()) {
        (Some(false), ..) => format!("{name}=false"),
        (None, Some(text), _) => format!("{name}={text}"),
        (None, None, Some(number)) => format!("{name}={number}"),
        _ => name.into(),
    }
}

/// A flag of the command, as it is typed in a shell.
pub(crate) fn flag(name: &str, value: &str) -> String {
    let value: String = value.chars().take(200).collect();
    let value = value.replace(char::is_control, "\u{fffd}");
    let gap = if value.starts_with('-') { '=' } else { ' ' };
    if !value.is_empty() && value.chars().all(|it| it.is_alphanumeric() || "_-./=".contains(it)) {
        format!("--{name}{gap}{value}")
    } else if value.contains(['"', '$', '`', '\\', '!']) {
        format!("--{name}{gap}'{}'", value.replace('\'', r"'\''"))
    } else {
        format!("--{name}{gap}\"{value}\"")
    }
}
