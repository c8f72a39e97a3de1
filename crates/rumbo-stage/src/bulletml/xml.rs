//! Reads BulletML's elements, and says where one is wrong.

use std::collections::BTreeSet;

use roxmltree::{Document, Node, ParsingOptions};

use super::terms::{self, Formula};
use crate::error::{check_size, closest, refusal};
use crate::{Diagnostic, StageError};

/// The parser and the converter both recurse.
const DEEPEST: usize = 100;

pub(super) type Outcome<T> = Result<T, StageError>;

/// Pasted files often have blank lines above the declaration, which XML forbids. Spaces in its
/// place keep every position.
pub(super) fn without_declaration(xml: &str) -> Outcome<String> {
    check_size(xml)?;
    let start = xml.len() - xml.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).len();
    let declaration =
        xml[start..].split_inclusive("?>").next().filter(|it| it.starts_with("<?xml "));
    let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
    let blanks: String = declaration.unwrap_or_default().bytes().map(blank).collect();
    Ok([&xml[..start], &blanks, &xml[start + blanks.len()..]].concat())
}

pub(super) fn parse(xml: &str) -> Outcome<Document<'_>> {
    let refuse = |at: usize, cause: &str| refusal(xml, at..at, cause);
    if let Some(at) = too_deep(xml) {
        return Err(refuse(at, &format!("elements are nested deeper than the limit of {DEEPEST}")));
    }
    // A few lines of them can expand to gigabytes.
    if let Some(at) = xml.find("<!ENTITY") {
        return Err(refuse(at, "XML entities are not read: write out what they stand for"));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| {
        let lines = xml.split_inclusive('\n').take(error.pos().row as usize - 1);
        let start: usize = lines.map(str::len).sum();
        let column = xml[start..].char_indices().nth(error.pos().col as usize - 1);
        refuse(start + column.map_or(0, |(at, _)| at), &format!("this is not sound XML: {error}"))
    })?;
    match name(document.root_element()) {
        "bulletml" => Ok(document),
        other => Err(refuse(
            document.root_element().range().start,
            &format!("expected <bulletml>, not <{other}>"),
        )),
    }
}

/// Where the nesting first passes the limit.
fn too_deep(xml: &str) -> Option<usize> {
    let (mut depth, mut skip_to) = (0usize, 0);
    let is_too_deep = |&at: &usize| {
        let rest = &xml[at + 1..];
        match rest.as_bytes().first() {
            _ if at < skip_to => {}
            _ if rest.starts_with("!--") => skip_to = at + rest.find("-->").unwrap_or(rest.len()),
            Some(b'/') => depth = depth.saturating_sub(1),
            Some(b'!' | b'?') => {}
            _ => {
                let tag = rest.split('<').next().unwrap_or_default();
                depth += usize::from(!tag.split('>').next().unwrap_or_default().ends_with('/'));
            }
        }
        depth > DEEPEST
    };
    xml.match_indices('<').map(|(at, _)| at).find(is_too_deep)
}

pub(super) fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub(super) fn mistake(node: Node<'_, '_>, cause: &str, meant: Option<&str>) -> StageError {
    let start = node.range().start;
    let span = start..start + 1 + name(node).len();
    StageError(vec![Diagnostic::new(node.document().input_text(), span, cause, meant)])
}

/// Its child elements, which must be among `known`.
pub(super) fn children<'a, 'i>(node: Node<'a, 'i>, known: &[&str]) -> Outcome<Vec<Node<'a, 'i>>> {
    let children: Vec<Node<'a, 'i>> = node.children().filter(Node::is_element).collect();
    match children.iter().find(|&&child| !known.contains(&name(child))) {
        Some(&child) => {
            let cause = format!("<{}> cannot hold <{}>", name(node), name(child));
            Err(mistake(child, &cause, closest(name(child), known.iter().copied())))
        }
        None => Ok(children),
    }
}

pub(super) fn child<'a, 'i>(node: Node<'a, 'i>, wanted: &str) -> Option<Node<'a, 'i>> {
    node.children().find(|&child| name(child) == wanted)
}

/// The child with the first of these names that it has.
pub(super) fn needed<'a, 'i>(node: Node<'a, 'i>, names: &[&str]) -> Outcome<Node<'a, 'i>> {
    let cause = || format!("<{}> needs a <{}>", name(node), names.join("> or a <"));
    names.iter().find_map(|wanted| child(node, wanted)).ok_or_else(|| mistake(node, &cause(), None))
}

pub(super) fn formula(node: Node<'_, '_>) -> Outcome<Formula> {
    let text: String =
        node.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
    terms::parse(&text).map_err(|cause| mistake(node, &cause, None))
}

/// Its `type`, or else the first of `known`.
pub(super) fn sort<'a>(node: Node<'a, '_>, known: &[&'a str]) -> Outcome<&'a str> {
    let sort = node.attribute("type").unwrap_or(known[0]);
    let cause = || format!("unknown type `{sort}`; expected `{}`", known.join("` or `"));
    known.contains(&sort).then_some(sort).ok_or_else(|| mistake(node, &cause(), None))
}

/// The numbers of the parameters that are named anywhere in it.
pub(super) fn parameters(node: Node<'_, '_>) -> BTreeSet<u32> {
    let texts = node.descendants().filter(Node::is_text).filter_map(|part| part.text());
    let names = texts.flat_map(|text| text.split('$').skip(1));
    names.filter_map(|name| name.chars().next()?.to_digit(10)).collect()
}
