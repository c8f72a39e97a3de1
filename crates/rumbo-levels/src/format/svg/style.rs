//! The CSS that bears on transforms, from `style` elements and attributes.

use std::cell::Cell;

use simplecss::{AttributeOperator, PseudoClass, Selector};

use crate::error::Result;
use crate::file::xml::Node;
use crate::limits::{Budget, MAX_STEPS, OVERHEAD};

const PROPERTIES: [&str; 6] =
    ["transform", "transform-origin", "transform-box", "translate", "rotate", "scale"];
const LONGEST_SELECTOR: usize = 256;

/// The value of each of [`PROPERTIES`] that an element has, and whether it is `!important`.
#[derive(Default)]
pub(super) struct Style<'a>([Option<(&'a str, bool)>; 6]);

impl<'a> Style<'a> {
    pub(super) fn get(&self, property: &str) -> Option<&'a str> {
        Some(self.0[PROPERTIES.iter().position(|&it| it == property)?]?.0)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    fn add(&mut self, declarations: &'a str) {
        for (name, value) in declarations.split(';').filter_map(|it| it.split_once(':')) {
            let place = PROPERTIES.iter().position(|it| it.eq_ignore_ascii_case(name.trim()));
            let Some(slot) = place.map(|place| &mut self.0[place]) else { continue };
            let (value, is_important) =
                value.split_once('!').map_or((value, false), |it| (it.0, true));
            if is_important || !matches!(slot, Some((_, true))) {
                *slot = Some((value.trim(), is_important));
            }
        }
    }
}

/// The rules that hold a transform, from the weakest to the strongest.
pub(super) struct StyleSheet<'a> {
    rules: Vec<(Selector<'a>, &'a str)>,
    /// Whether a transform is in a rule that cannot be followed.
    pub(super) is_incomplete: bool,
}

/// The text of every `style` element, without its comments.
pub(super) fn css(root: Node<'_>) -> String {
    let sheets = root.descendants().filter(|node| node.tag() == "style");
    let css: String = sheets.flat_map(Node::texts).collect();
    let mut parts = css.split("/*");
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

impl<'a> StyleSheet<'a> {
    pub(super) fn new(css: &'a str, steps: &mut Budget) -> Result<Self> {
        let mut sheet = Self { rules: Vec::new(), is_incomplete: false };
        let (mut depth, mut head, mut body) = (0_usize, 0, 0);
        for (place, mark) in css.match_indices(['{', '}', ';']) {
            match (mark, depth) {
                ("{", 0) => (depth, body) = (1, place),
                ("{", _) => depth += 1,
                (_, 0) => head = place + 1,
                ("}", 1) => {
                    sheet.add(css[head..body].trim(), &css[body + 1..place], steps)?;
                    (depth, head) = (0, place + 1);
                }
                ("}", _) => depth -= 1,
                _ => {}
            }
        }
        sheet.rules.sort_by_key(|(selector, _)| selector.specificity());
        Ok(sheet)
    }

    fn add(&mut self, selectors: &'a str, declarations: &'a str, steps: &mut Budget) -> Result<()> {
        if selectors.starts_with('@') {
            // An animation's frames are not where a shape rests.
            self.is_incomplete |=
                !selectors.contains("keyframes") && declarations.contains("transform");
            return Ok(());
        }
        let mut style = Style::default();
        style.add(declarations);
        for text in selectors.split(',').take_while(|_| !style.is_empty()) {
            steps.spend(4 * OVERHEAD * (1 + text.len()))?;
            match Some(text.trim())
                .filter(|text| text.len() <= LONGEST_SELECTOR)
                .and_then(Selector::parse)
            {
                Some(selector) => self.rules.push((selector, declarations)),
                None => self.is_incomplete = true,
            }
        }
        Ok(())
    }

    pub(super) fn style_of(&self, node: Node<'a>, steps: &mut Budget) -> Result<Style<'a>> {
        let (mut style, work) = (Style::default(), Cell::new(0));
        for (selector, declarations) in &self.rules {
            if selector.matches(&Subject { node, work: &work }) {
                work.set(work.get() + declarations.len());
                style.add(declarations);
            }
            steps.spend(1 + work.take())?;
        }
        // Most editors write a long style on every element, with none of these in it.
        let moves = |own: &&str| ["trans", "rotate", "scale"].iter().any(|word| own.contains(word));
        node.attribute("style").filter(moves).inspect(|own| style.add(own));
        Ok(style)
    }
}

/// An element that counts the work of matching it, since a selector can backtrack a great deal.
struct Subject<'a> {
    node: Node<'a>,
    work: &'a Cell<usize>,
}

impl<'a> Subject<'a> {
    fn step_to(&self, node: Option<Node<'a>>) -> Option<Self> {
        self.work.set(self.work.get() + OVERHEAD);
        Some(Self { node: node.filter(|_| self.work.get() <= MAX_STEPS)?, work: self.work })
    }
}

impl simplecss::Element for Subject<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.node.parent())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.node.previous_sibling())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        let value = self.node.attribute(name);
        self.work.set(self.work.get() + 4 + value.map_or(0, str::len));
        value.is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
