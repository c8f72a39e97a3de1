//! Turns BulletML into the text of a stage, which plays as libbulletml's runner does.
//!
//! Each labelled action, fire and bullet that is used becomes a pattern.

mod motion;
mod terms;
mod writer;
mod xml;

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Node;

use motion::Axes;
use terms::{Formula, Name};
use writer::{Pattern, Step};
use xml::{Outcome, child, children, mistake, name, needed};

use crate::error::closest;
use crate::limits;

const COMMANDS: [&str; 10] = [
    "action",
    "actionRef",
    "fire",
    "fireRef",
    "repeat",
    "wait",
    "vanish",
    "changeDirection",
    "changeSpeed",
    "accel",
];
/// Steps that are nested deeper than this get a pattern of their own.
const DEEPEST: usize = 8;

pub(crate) fn convert(text: &str) -> Outcome<String> {
    let text = xml::without_declaration(text)?;
    let document = xml::parse(&text)?;
    let root = document.root_element();
    children(root, &["action", "bullet", "fire"])?;
    let labelled =
        root.descendants().filter_map(|node| Some(((name(node), node.attribute("label")?), node)));
    let is_top = |&((sort, label), _): &((&str, &str), Node<'_, '_>)| {
        sort == "action" && label.starts_with("top")
    };
    let tops: Vec<Node<'_, '_>> = labelled.clone().filter(is_top).map(|(_, node)| node).collect();
    let mut converter = Converter {
        axes: Axes::of(root)?,
        labelled: labelled.collect(),
        patterns: Vec::new(),
        places: BTreeMap::new(),
        pending: Vec::new(),
        current: 0,
    };
    if let [top] = tops[..] {
        converter.pattern_of(top)?;
    } else {
        converter.add(root, "main", BTreeSet::new())?;
        let lists = tops.into_iter().map(|top| Ok(vec![converter.call(top, &[])?]));
        let lists = lists.collect::<Outcome<Vec<_>>>()?;
        converter.patterns[0].steps.extend((!lists.is_empty()).then(|| Step::together(lists)));
    }
    while let Some((place, node)) = converter.pending.pop() {
        converter.current = place;
        converter.patterns[place].steps = match name(node) {
            "bullet" => converter.actions(node, 0)?,
            _ => converter.command(node, 0)?,
        };
    }
    Ok(writer::stage(&converter.patterns))
}

struct Converter<'a, 'i> {
    axes: Axes,
    /// By the element's name, and its label.
    labelled: BTreeMap<(&'a str, &'a str), Node<'a, 'i>>,
    patterns: Vec<Pattern>,
    /// The pattern of each element that has one, by where the element starts.
    places: BTreeMap<usize, usize>,
    /// The patterns whose steps have yet to be written, and the one that is being.
    pending: Vec<(usize, Node<'a, 'i>)>,
    current: usize,
}

/// A label as a bare TOML key.
fn plain(label: Option<&str>) -> String {
    let keep =
        |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
    label.filter(|label| !label.is_empty()).unwrap_or("bullet").chars().take(48).map(keep).collect()
}

impl<'a, 'i> Converter<'a, 'i> {
    fn add(
        &mut self,
        node: Node<'_, '_>,
        wanted: &str,
        parameters: BTreeSet<u32>,
    ) -> Outcome<usize> {
        let place = self.patterns.len();
        if place == limits::PATTERNS {
            return Err(mistake(node, &format!("too many patterns: the limit is {place}"), None));
        }
        let is_taken = |name: &str| self.patterns.iter().any(|pattern| pattern.name == name);
        let numbered = (place..).map(|number| format!("{wanted}-{number}"));
        let name = [wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name));
        self.patterns.push(Pattern {
            name: name.unwrap_or_default(),
            parameters,
            steps: Vec::new(),
        });
        Ok(place)
    }

    fn pattern_of(&mut self, node: Node<'a, 'i>) -> Outcome<usize> {
        if let Some(&place) = self.places.get(&node.range().start) {
            return Ok(place);
        }
        let place = self.add(node, &plain(node.attribute("label")), xml::parameters(node))?;
        self.places.insert(node.range().start, place);
        self.pending.push((place, node));
        Ok(place)
    }

    fn call(&mut self, node: Node<'a, 'i>, arguments: &[Formula]) -> Outcome<Step> {
        let place = self.pattern_of(node)?;
        let Pattern { name, parameters, .. } = &self.patterns[place];
        let used =
            (1..).zip(arguments.iter().cloned()).filter(|(number, _)| parameters.contains(number));
        Ok(Step::call(name, &Vec::from_iter(used)))
    }

    /// The element that a reference names, and the values that it passes.
    fn follow(&self, reference: Node<'a, 'i>) -> Outcome<(Node<'a, 'i>, Vec<Formula>)> {
        let sort = name(reference).trim_end_matches("Ref");
        let label = reference.attribute("label").unwrap_or_default();
        let Some(&target) = self.labelled.get(&(sort, label)) else {
            let known =
                self.labelled.keys().filter(|(its, _)| *its == sort).map(|(_, label)| *label);
            let cause = format!("no <{sort}> has the label `{label}`");
            return Err(mistake(reference, &cause, closest(label, known)));
        };
        let arguments = children(reference, &["param"])?.into_iter().map(xml::formula);
        Ok((target, arguments.collect::<Outcome<_>>()?))
    }

    /// Moves steps into a new pattern, which has the current one's parameters and `more`.
    fn hoist(
        &mut self,
        node: Node<'_, '_>,
        steps: Vec<Step>,
        more: Vec<(u32, Formula)>,
    ) -> Outcome<Step> {
        let Pattern { name, parameters, .. } = &self.patterns[self.current];
        let own =
            parameters.iter().map(|&number| (number, Formula::Variable(Name::Parameter(number))));
        let (name, arguments) = (name.clone(), Vec::from_iter(own.chain(more)));
        let place = self.add(node, &name, arguments.iter().map(|(number, _)| *number).collect())?;
        self.patterns[place].steps = steps;
        Ok(Step::call(&self.patterns[place].name, &arguments))
    }

    fn command(&mut self, node: Node<'a, 'i>, depth: usize) -> Outcome<Vec<Step>> {
        if depth > DEEPEST {
            let steps = self.command(node, 0)?;
            return Ok(vec![self.hoist(node, steps, Vec::new())?]);
        }
        Ok(match name(node) {
            "action" => {
                let lists =
                    children(node, &COMMANDS)?.into_iter().map(|child| self.command(child, depth));
                lists.collect::<Outcome<Vec<_>>>()?.into_iter().flatten().collect()
            }
            "actionRef" | "fireRef" => {
                let (target, arguments) = self.follow(node)?;
                vec![self.call(target, &arguments)?]
            }
            "fire" => vec![self.fire(node, depth)?],
            "repeat" => {
                children(node, &["times", "action", "actionRef"])?;
                let laps = terms::laps(xml::formula(needed(node, &["times"])?)?);
                let steps = self.command(needed(node, &["action", "actionRef"])?, depth + 1)?;
                Vec::from_iter(
                    (!steps.is_empty()).then(|| Step::default().with("repeat", laps).around(steps)),
                )
            }
            "wait" => vec![Step::default().with("wait", terms::seconds(xml::formula(node)?))],
            "vanish" => vec![Step::flag("vanish")],
            _ => self.axes.change(node)?,
        })
    }

    /// libbulletml runs a bullet's actions and then its references, each from a new frame.
    fn actions(&mut self, bullet: Node<'a, 'i>, depth: usize) -> Outcome<Vec<Step>> {
        let mut steps = Vec::new();
        for (index, action) in actions_of(bullet).enumerate() {
            steps.extend((index > 0).then(|| Step::flag("next_tick")));
            steps.extend(self.command(action, depth)?);
        }
        Ok(steps)
    }

    fn fire(&mut self, fire: Node<'a, 'i>, depth: usize) -> Outcome<Step> {
        children(fire, &["direction", "speed", "bullet", "bulletRef"])?;
        let written = needed(fire, &["bullet", "bulletRef"])?;
        let is_inline = name(written) == "bullet";
        let (bullet, mut arguments) =
            if is_inline { (written, Vec::new()) } else { self.follow(written)? };
        children(bullet, &["direction", "speed", "action", "actionRef"])?;

        // The bullet's direction and speed are written into this step. A random argument that they
        // use must be drawn only once, so it becomes a parameter, numbered from 11.
        let aiming = ["direction", "speed"].into_iter().filter_map(|key| child(bullet, key));
        let mut drawn = Vec::new();
        for number in BTreeSet::from_iter(aiming.flat_map(xml::parameters)) {
            let argument =
                number.checked_sub(1).and_then(|index| arguments.get_mut(index as usize));
            if let Some(argument) =
                argument.filter(|value| value.count(|name| name == terms::RANDOM) > 0)
            {
                let parameter = Formula::Variable(Name::Parameter(10 + number));
                drawn.push((10 + number, std::mem::replace(argument, parameter)));
            }
        }
        let bind = |name| match name {
            Name::Parameter(number) if !is_inline => {
                arguments.get(number as usize - 1).cloned().unwrap_or(Formula::Number(1.0))
            }
            name => Formula::Variable(name),
        };
        let [heading, speed] = self.axes.aim([fire, bullet], &bind)?;
        let steps = match actions_of(bullet).next() {
            None => Vec::new(),
            Some(_) if is_inline => self.actions(bullet, depth + 1)?,
            Some(_) => vec![self.call(bullet, &arguments)?],
        };
        let shot = Step::named("shot", &plain(bullet.attribute("label")));
        let shot = shot.with("heading", heading).with("speed", speed).around(steps);
        if drawn.is_empty() { Ok(shot) } else { self.hoist(fire, vec![shot], drawn) }
    }
}

fn actions_of<'a, 'i>(bullet: Node<'a, 'i>) -> impl Iterator<Item = Node<'a, 'i>> {
    let named = move |wanted| bullet.children().filter(move |&child| name(child) == wanted);
    named("action").chain(named("actionRef"))
}
