//! Builds the tree from `xmlparser`'s tokens: matches tags, resolves prefixes, replaces references.

use std::collections::BTreeMap;

use xmlparser::{ElementEnd, EntityDefinition, Reference, Stream, StreamError, Token, Tokenizer};

use super::tree::{Attribute, Document, Element, Name, Span};
use crate::error::LevelErrorKind::{Malformed, TooLarge};
use crate::error::{LevelError, Result, quoted};
use crate::file::text::Lines;
use crate::limits::{self, Budget, MAX_BYTES, MAX_ITEMS};

const MAX_NAMESPACES: usize = 900;
/// On one element.
const MAX_ATTRIBUTES: usize = 25_000;

pub(crate) fn parse(source: &str) -> Result<Document<'_>> {
    let mut parser = Parser {
        document: Document {
            source,
            lines: Lines::new(source),
            expanded: String::new(),
            elements: Vec::new(),
            attributes: Vec::new(),
            texts: Vec::new(),
            namespaces: vec![String::new(), "http://www.w3.org/XML/1998/namespace".into()],
        },
        open: Vec::new(),
        prefixes: Vec::new(),
        bindings: BTreeMap::from([("", vec![0]), ("xml", vec![1])]),
        bound: Vec::new(),
        namespaces: BTreeMap::from([(String::new(), 0)]),
        entities: BTreeMap::new(),
        expansion: Budget::new(MAX_BYTES, "bytes of expanded XML entities"),
    };
    // Pasted files often have blank lines above the declaration, which XML forbids.
    let body = source.trim_start();
    parser.read(Tokenizer::from(body), body)?;
    match parser.open.is_empty() && !parser.document.elements.is_empty() {
        true => Ok(parser.document),
        false => Err(cut_short(source)),
    }
}

struct Parser<'a> {
    document: Document<'a>,
    open: Vec<OpenTag<'a>>,
    /// Those of the attributes in the tag being read. A later attribute may yet bind them.
    prefixes: Vec<&'a str>,
    /// Each prefix's namespaces, innermost last.
    bindings: BTreeMap<&'a str, Vec<u16>>,
    /// The prefixes that the open tags bind.
    bound: Vec<&'a str>,
    namespaces: BTreeMap<String, u16>,
    entities: BTreeMap<&'a str, &'a str>,
    expansion: Budget,
}

struct OpenTag<'a> {
    element: usize,
    prefix: &'a str,
    /// The length of `bound` before it.
    bound: usize,
}

impl<'a> Parser<'a> {
    /// `text` is the part of the source that the tokens come from.
    fn read(&mut self, tokens: Tokenizer<'a>, text: &'a str) -> Result<()> {
        for token in tokens {
            let token = token.map_err(|error| self.bad_token(error, text))?;
            self.take(token).map_err(|error| error.on_line(self.line_of(&token.span())))?;
        }
        Ok(())
    }

    fn take(&mut self, token: Token<'a>) -> Result<()> {
        match token {
            Token::ElementStart { prefix, local, .. } => self.start(prefix.as_str(), &local),
            Token::Attribute { prefix, local, value, .. } => {
                self.attribute(prefix.as_str(), local.as_str(), value.as_str())
            }
            Token::ElementEnd { end: ElementEnd::Open, .. } => self.resolve_prefixes(),
            Token::ElementEnd { end: ElementEnd::Empty, .. } => {
                self.resolve_prefixes().and_then(|()| self.close(None))
            }
            Token::ElementEnd { end: ElementEnd::Close(prefix, local), .. } => {
                self.close(Some([&prefix, &local]))
            }
            Token::Text { text } => self.text(text.as_str()),
            Token::Cdata { text, .. } => {
                self.add_text(self.span(&text));
                Ok(())
            }
            Token::EntityDeclaration {
                name,
                definition: EntityDefinition::EntityValue(value),
                ..
            } => self.declare(name.as_str(), value.as_str()),
            _ => Ok(()),
        }
    }

    fn start(&mut self, prefix: &'a str, local: &str) -> Result<()> {
        let (name, document) = (self.name(local)?, &mut self.document);
        let element = document.elements.len();
        if element >= MAX_ITEMS {
            return Err(limits::too_many(MAX_ITEMS, "XML tags"));
        }
        let parent = self.open.last().map_or(0, |tag| tag.element as u32);
        let [attributes, texts] =
            [document.attributes.len(), document.texts.len()].map(|len| len as u32..len as u32);
        limits::push(&mut document.elements, Element { name, parent, end: 0, attributes, texts });
        self.open.push(OpenTag { element, prefix, bound: self.bound.len() });
        self.prefixes.clear();
        Ok(())
    }

    fn attribute(&mut self, prefix: &'a str, local: &'a str, value: &str) -> Result<()> {
        let value = match value.bytes().any(|byte| byte == b'&' || byte < b' ') {
            true => self.expand_attribute(value)?,
            false => self.span(value),
        };
        match (prefix, local) {
            ("xmlns", prefix) => return self.bind(prefix, value),
            ("", "xmlns") => return self.bind("", value),
            _ => {}
        }
        if self.prefixes.len() >= MAX_ATTRIBUTES {
            return Err(TooLarge.because("too many XML attributes"));
        }
        // Only the nearest are compared, so that a tag with thousands stays quick.
        let mut earlier =
            self.document.attributes.iter().rev().zip(self.prefixes.iter().rev()).take(32);
        if earlier.any(|(it, &other)| self.document.is_called(it.name, local) && other == prefix) {
            return Err(bad_xml(format!("the attribute {} is there twice", quoted(local))));
        }
        let name = self.name(local)?;
        limits::push(&mut self.document.attributes, Attribute { name, value });
        self.prefixes.push(prefix);
        Ok(())
    }

    fn bind(&mut self, prefix: &'a str, uri: Span) -> Result<()> {
        let uri = self.document.text(uri).to_owned();
        let index = *self.namespaces.entry(uri).or_insert_with_key(|uri| {
            self.document.namespaces.push(uri.clone());
            self.document.namespaces.len() as u16 - 1
        });
        self.bindings.entry(prefix).or_default().push(index);
        self.bound.push(prefix);
        match self.namespaces.len().max(self.bindings.len()) > MAX_NAMESPACES {
            true => Err(TooLarge.because("too many XML namespaces")),
            false => Ok(()),
        }
    }

    fn resolve_prefixes(&mut self) -> Result<()> {
        let namespace = |prefix: &str| {
            let bound = self.bindings.get(prefix).and_then(|bound| bound.last().copied());
            bound.ok_or_else(|| bad_xml(format!("the prefix {} has no xmlns", quoted(prefix))))
        };
        let Some(tag) = self.open.last() else { return Ok(()) };
        let element = &mut self.document.elements[tag.element];
        element.name.namespace = namespace(tag.prefix)?;
        element.attributes.end = self.document.attributes.len() as u32;
        let attributes = &mut self.document.attributes[element.attributes.start as usize..];
        for (attribute, prefix) in attributes.iter_mut().zip(&self.prefixes) {
            if !prefix.is_empty() {
                attribute.name.namespace = namespace(prefix)?;
            }
        }
        Ok(())
    }

    /// `closing` is the prefix and local name of the closing tag, if there is one.
    fn close(&mut self, closing: Option<[&str; 2]>) -> Result<()> {
        let document = &mut self.document;
        let tag = self.open.pop().ok_or_else(|| bad_xml("a closing tag has no opening one"))?;
        let local = document.local(document.elements[tag.element].name);
        if let Some([_, other]) = closing.filter(|&closing| closing != [tag.prefix, local]) {
            return Err(bad_xml(format!("{} is closed by {}", quoted(local), quoted(other))));
        }
        document.elements[tag.element].end = document.elements.len() as u32;
        document.elements[tag.element].texts.end = document.texts.len() as u32;
        for prefix in self.bound.drain(tag.bound..) {
            self.bindings.get_mut(prefix).and_then(Vec::pop);
        }
        Ok(())
    }

    fn declare(&mut self, name: &'a str, value: &'a str) -> Result<()> {
        if pieces(value).any(|piece| matches!(piece, Ok(Piece::Entity(_)))) {
            return Err(TooLarge.because("an XML entity may not hold another entity"));
        }
        self.expansion.spend(limits::OVERHEAD * 4)?;
        self.entities.entry(name).or_insert(value);
        Ok(())
    }

    fn entity(&mut self, name: &str) -> Result<&'a str> {
        let unknown = || bad_xml(format!("the entity {} is not declared", quoted(name)));
        let value = *self.entities.get(name).ok_or_else(unknown)?;
        // Tags take more room in the tree than in the text.
        self.expansion.spend(if value.contains('<') { 16 * value.len() } else { value.len() })?;
        Ok(value)
    }

    fn expand_attribute(&mut self, value: &str) -> Result<Span> {
        let start = self.document.expanded.len();
        for piece in pieces(value) {
            match piece? {
                Piece::Plain(text) => {
                    let spaced = text.replace("\r\n", " ").replace(['\t', '\n', '\r'], " ");
                    self.document.expanded.push_str(&spaced);
                }
                Piece::Character(character) => self.document.expanded.push(character),
                Piece::Entity(name) => {
                    let value = self.entity(name)?;
                    self.expand_attribute(value)?;
                }
            }
        }
        Ok(self.expanded_since(start))
    }

    fn text(&mut self, text: &str) -> Result<()> {
        if text.trim_ascii_start().is_empty() {
            return Ok(());
        } else if !text.contains('&') {
            self.add_text(self.span(text));
            return Ok(());
        }
        let mut start = self.document.expanded.len();
        for piece in pieces(text) {
            match piece? {
                Piece::Plain(text) => self.document.expanded.push_str(text),
                Piece::Character(character) => self.document.expanded.push(character),
                Piece::Entity(name) => {
                    self.add_text(self.expanded_since(start));
                    let (value, depth) = (self.entity(name)?, self.open.len());
                    self.expansion.spend(limits::OVERHEAD)?;
                    self.read(Tokenizer::from_fragment(value, 0..value.len()), value)?;
                    if self.open.len() != depth {
                        return Err(bad_xml(format!("the entity {} splits a tag", quoted(name))));
                    }
                    start = self.document.expanded.len();
                }
            }
        }
        self.add_text(self.expanded_since(start));
        Ok(())
    }

    fn add_text(&mut self, text: Span) {
        if text.len > 0 {
            limits::push(&mut self.document.texts, text);
        }
    }

    fn expanded_since(&self, start: usize) -> Span {
        let len = (self.document.expanded.len() - start) as u32;
        Span { start: (self.document.source.len() + start) as u32, len }
    }

    /// `part` lies in the source.
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.document.source.as_ptr().addr();
        Span { start: start as u32, len: part.len() as u32 }
    }

    fn name(&self, local: &str) -> Result<Name> {
        let len = local.len().try_into().map_err(|_| bad_xml("a name is too long"))?;
        Ok(Name { start: self.span(local).start, len, namespace: 0 })
    }

    fn line_of(&self, part: &str) -> usize {
        self.document.lines.at(part.as_ptr().addr())
    }

    fn bad_token(&self, error: xmlparser::Error, text: &str) -> LevelError {
        use xmlparser::Error::{InvalidAttribute, InvalidCdata, InvalidComment, InvalidElement};
        match error {
            InvalidAttribute(StreamError::UnexpectedEndOfStream, _)
            | InvalidCdata(StreamError::UnexpectedEndOfStream, _)
            | InvalidComment(StreamError::UnexpectedEndOfStream, _)
            | InvalidElement(StreamError::UnexpectedEndOfStream, _) => {
                cut_short(self.document.source)
            }
            _ => {
                // The tokenizer's own positions count from `text`, and not from the file's start.
                let (message, row) = (error.to_string(), error.pos().row as usize);
                let in_position = |letter| matches!(letter, '0'..='9' | ':');
                let parts = message.split(" at ").map(|part| part.trim_start_matches(in_position));
                bad_xml(String::from_iter(parts)).on_line(self.line_of(text) + row - 1)
            }
        }
    }
}

enum Piece<'a> {
    Plain(&'a str),
    Character(char),
    Entity(&'a str),
}

/// Splits text at its references.
fn pieces(text: &str) -> impl Iterator<Item = Result<Piece<'_>>> {
    let mut rest = Stream::from(text);
    std::iter::from_fn(move || match rest.curr_byte().ok()? {
        b'&' => Some(match rest.consume_reference() {
            Ok(Reference::Char(character)) => Ok(Piece::Character(character)),
            Ok(Reference::Entity(name)) => Ok(Piece::Entity(name)),
            Err(_) => Err(bad_xml("an & must be written as &amp;")),
        }),
        _ => Some(Ok(Piece::Plain(rest.consume_bytes(|_, byte| byte != b'&').as_str()))),
    })
}

fn bad_xml(cause: impl std::fmt::Display) -> LevelError {
    Malformed.because(format!("bad XML: {cause}"))
}

fn cut_short(source: &str) -> LevelError {
    Malformed.because("the file is cut short").on_line(source.lines().count())
}
