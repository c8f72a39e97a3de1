//! XML and JSON, with faults as this crate's errors.

use std::collections::BTreeSet;
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde::Deserialize;

use crate::error::LevelErrorKind::{Malformed, TooLarge};
use crate::error::{LevelError, Result, quoted};
use crate::limits::{self, MAX_BYTES, MAX_STEPS, MAX_XML_NODES};

pub(crate) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

pub(crate) fn json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let fault = match error.is_eof() {
            true => Malformed.because("the file is cut short"),
            false => Malformed.because(&error),
        };
        fault.on_line(error.line())
    })
}

pub(crate) fn xml(text: &str) -> Result<Document<'_>> {
    use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
    check_entities(text)?;
    check_attributes(text)?;
    check_namespaces(text)?;
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MAX_XML_NODES, ..Default::default() };
    // Pasted files often have blank lines above the declaration, which XML forbids.
    let body = if text.trim_start().starts_with("<?xml") { text.trim_start() } else { text };
    Document::parse_with_options(body, options).map_err(|error| match error {
        NodesLimitReached => limits::too_many(MAX_XML_NODES, "XML nodes"),
        UnclosedRootNode | UnexpectedEndOfStream => {
            Malformed.because("the file is cut short").on_line(text.lines().count())
        }
        _ => Malformed.because(format!("bad XML: {error}")).on_line(error.pos().row as usize),
    })
}

/// The parser stops entities that loop, but not a long one that is used over and over.
fn check_entities(text: &str) -> Result<()> {
    let (mut count, mut longest) = (0, 0);
    for (start, _) in text.match_indices("<!ENTITY") {
        let rest = &text[start..];
        let Some(open) = rest.find(['"', '\'']) else { break };
        let value = rest[open + 1..].split(&rest[open..=open]).next().unwrap_or_default();
        let is_plain = |name: &str| {
            ["#", "amp;", "lt;", "gt;", "quot;", "apos;"].iter().any(|end| name.starts_with(end))
        };
        if !value.split('&').skip(1).all(is_plain) {
            return Err(TooLarge.because("an XML entity may not hold another entity"));
        }
        (count, longest) = (count + 1, (open + value.len()).max(longest));
        if longest.saturating_mul(count) > MAX_BYTES {
            break;
        }
    }
    let uses = if count == 0 { 0 } else { text.matches('&').count() };
    match (longest + count).saturating_mul(uses + count) > MAX_BYTES {
        true => Err(limits::too_many(MAX_BYTES >> 20, "MiB of expanded XML entities")),
        false => Ok(()),
    }
}

/// The parser compares every pair of an element's attributes.
fn check_attributes(text: &str) -> Result<()> {
    let pairs = |tag: &str| {
        let values = tag.split('=').filter(|rest| rest.trim_start().starts_with(['"', '\'']));
        (values.count() as u64).pow(2) / 2
    };
    match text.split('<').filter(|tag| tag.len() > 256).map(pairs).sum::<u64>() {
        pairs if pairs > MAX_STEPS as u64 => Err(TooLarge.because("too many XML attributes")),
        _ => Ok(()),
    }
}

/// The parser copies every prefix in scope for each element that declares one more.
fn check_namespaces(text: &str) -> Result<()> {
    let declared = || text.split("xmlns").skip(1);
    let prefixes: BTreeSet<_> =
        declared().filter_map(|rest| rest.split(['=', '<']).next()).collect();
    match prefixes.len().saturating_pow(2).saturating_mul(declared().count()) > MAX_STEPS {
        true => Err(TooLarge.because("too many XML namespaces")),
        false => Ok(()),
    }
}

/// Finding a line means counting from the top, so this is for errors and not for notes.
pub(crate) fn at(node: Node<'_, '_>, error: LevelError) -> LevelError {
    error.on_line(node.document().text_pos_at(node.range().start).row as usize)
}

pub(crate) fn bad_attribute(node: Node<'_, '_>, name: &str) -> LevelError {
    let (tag, value) = (node.tag_name().name(), quoted(node.attribute(name).unwrap_or_default()));
    at(node, Malformed.because(format!("the {name} of <{tag}> cannot be {value}")))
}

/// `None` if the attribute is absent.
pub(crate) fn attribute<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<Option<T>> {
    let parse = |text: &str| text.trim().parse().map_err(|_| bad_attribute(node, name));
    node.attribute(name).map(parse).transpose()
}
