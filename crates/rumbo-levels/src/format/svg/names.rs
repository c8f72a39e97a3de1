//! The names that editors write, and what their users typed.

use crate::file::xml::Node;

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
const AFFINITY: &str = "http://www.serif.com/";

/// What an element's attributes call it.
#[derive(Clone, Copy, Default)]
pub(super) struct Names<'a> {
    pub(super) id: Option<&'a str>,
    pub(super) class: Option<&'a str>,
    /// Inkscape's label, or Illustrator's `data-name`.
    label: Option<&'a str>,
    affinity: Option<&'a str>,
    pub(super) is_inkscape_layer: bool,
    /// Whether it has other `data-` attributes.
    pub(super) has_data: bool,
}

impl<'a> Names<'a> {
    pub(super) fn of(node: Node<'a>) -> Self {
        let mut names = Self::default();
        for attribute in node.attributes() {
            match attribute {
                ["", "id", id] => names.id = Some(id),
                ["", "class", class] => names.class = Some(class),
                ["", "data-name", label] => names.label = names.label.or(Some(label)),
                ["", name, _] => names.has_data |= name.starts_with("data-"),
                [INKSCAPE, "label", label] => names.label = Some(label),
                [INKSCAPE, "groupmode", mode] => names.is_inkscape_layer = mode == "layer",
                [AFFINITY, "id", name] => names.affinity = Some(name),
                _ => {}
            }
        }
        names
    }

    /// The name as it stands in the file.
    pub(super) fn written(self) -> Option<&'a str> {
        self.label.or(self.id)
    }

    /// Every name that it answers to. The first is the likeliest to be what its editor shows.
    ///
    /// `is_figma` is whether the file looks like Figma's, where `_2` marks a repeated name.
    pub(super) fn spellings(self, is_figma: bool) -> Vec<String> {
        let Some(written) = self.written() else { return Vec::new() };
        if self.label.is_some() {
            return vec![written.into()];
        }
        let [spaced, plain] = [" ", "_"].map(|gap| from_illustrator(written, gap));
        let shown = self.affinity.map(String::from).or_else(|| from_figma(written));
        let shown =
            shown.unwrap_or_else(|| if plain == written { written.into() } else { spaced.clone() });
        let repeated = shown
            .rsplit_once('_')
            .filter(|(_, count)| is_figma && count.parse().is_ok_and(|it: u32| it > 1));
        let repeated = repeated.map(|(name, _)| name.to_owned());
        [shown, written.into(), spaced, plain].into_iter().chain(repeated).collect()
    }

    /// Whether a person named it, and not only an editor, as in `path1234` or `cls-2`.
    pub(super) fn is_given(self, tag: &str) -> bool {
        let is_numbered = |text: &str, start: &str| {
            let count = text.strip_prefix(start);
            count.is_some_and(|it| {
                !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit() || b"-_".contains(&it))
            })
        };
        let is_made_up =
            |id| [tag, "path", "rect", "XMLID"].iter().any(|start| is_numbered(id, start));
        let is_a_style = |class| is_numbered(class, "st") || is_numbered(class, "cls");
        self.has_data
            || self.label.or(self.affinity).is_some()
            || self.id.is_some_and(|id| !is_made_up(id))
            || !self.class.unwrap_or_default().split_ascii_whitespace().all(is_a_style)
    }
}

/// Illustrator writes a space as `_`, other characters as `_x5F_`, and a repeated name as `a_1_`.
fn from_illustrator(id: &str, gap: &str) -> String {
    let (mut name, mut rest) = (String::new(), id);
    while let Some((before, after)) = rest.split_once('_') {
        name += before;
        let (code, beyond) = after.split_once('_').unwrap_or_default();
        let hex = code.strip_prefix('x').filter(|hex| matches!(hex.len(), 2 | 4));
        match hex.and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?)) {
            Some(character) => {
                name.push(character);
                rest = beyond;
            }
            None if !code.is_empty()
                && beyond.is_empty()
                && code.bytes().all(|it| it.is_ascii_digit()) =>
            {
                return name;
            }
            None => {
                name += gap;
                rest = after;
            }
        }
    }
    name + rest
}

/// Figma writes each byte of a name's UTF-8 as a character.
fn from_figma(id: &str) -> Option<String> {
    let bytes: Option<Vec<u8>> = id.chars().map(|character| character.try_into().ok()).collect();
    String::from_utf8(bytes?).ok().filter(|name| name != id)
}
