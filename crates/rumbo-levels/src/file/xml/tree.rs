use std::ops::Range;
use std::str::FromStr;

use crate::error::{LevelError, LevelErrorKind::Malformed, Result, quoted};
use crate::file::text::Lines;

pub(crate) struct Document<'a> {
    pub(super) source: &'a str,
    pub(super) lines: Lines<'a>,
    /// Text that had references in it, after they were replaced.
    pub(super) expanded: String,
    /// In document order, so that an element's descendants follow it.
    pub(super) elements: Vec<Element>,
    pub(super) attributes: Vec<Attribute>,
    /// Each run of text that is not blank.
    pub(super) texts: Vec<Span>,
    /// The first is the empty one, of names in no namespace.
    pub(super) namespaces: Vec<String>,
}

/// Bytes of `source`. Offsets past its end go on into `expanded`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) len: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Name {
    /// Of the part after any prefix.
    pub(super) start: u32,
    pub(super) len: u16,
    pub(super) namespace: u16,
}

pub(super) struct Element {
    pub(super) name: Name,
    pub(super) parent: u32,
    /// The index after its last descendant.
    pub(super) end: u32,
    pub(super) attributes: Range<u32>,
    /// Its own and its descendants'.
    pub(super) texts: Range<u32>,
}

pub(super) struct Attribute {
    pub(super) name: Name,
    pub(super) value: Span,
}

impl Document<'_> {
    pub(crate) fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }

    pub(super) fn text(&self, Span { start, len }: Span) -> &str {
        match (start as usize).checked_sub(self.source.len()) {
            Some(start) => &self.expanded[start..][..len as usize],
            None => &self.source[start as usize..][..len as usize],
        }
    }

    pub(super) fn local(&self, name: Name) -> &str {
        &self.source[name.start as usize..][..name.len.into()]
    }

    #[inline]
    pub(super) fn is_called(&self, name: Name, local: &str) -> bool {
        let bytes = || self.source.as_bytes()[name.start as usize..].iter();
        usize::from(name.len) == local.len() && bytes().zip(local.bytes()).all(|(&a, b)| a == b)
    }
}

/// An element.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    document: &'a Document<'a>,
    index: u32,
}

impl<'a> Node<'a> {
    fn element(self) -> &'a Element {
        &self.document.elements[self.index as usize]
    }

    /// Its place in the document.
    pub(crate) fn index(self) -> u32 {
        self.index
    }

    /// The element at another [`index`](Self::index).
    pub(crate) fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    pub(crate) fn tag(self) -> &'a str {
        self.document.local(self.element().name)
    }

    /// Empty if it has none.
    pub(crate) fn namespace(self) -> &'a str {
        &self.document.namespaces[usize::from(self.element().name.namespace)]
    }

    pub(crate) fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| self.at(self.element().parent))
    }

    pub(crate) fn previous_sibling(self) -> Option<Self> {
        let before = self.at(self.index.checked_sub(1)?);
        let line = std::iter::successors(Some(before), |node| node.parent());
        line.take_while(|node| node.index != self.element().parent).last()
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        let inside = move |index| (index < self.element().end).then(|| self.at(index));
        std::iter::successors(inside(self.index + 1), move |child| inside(child.element().end))
    }

    pub(crate) fn children_called(self, tag: &str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub(crate) fn child(self, tag: &str) -> Option<Self> {
        self.children_called(tag).next()
    }

    /// Itself first.
    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.element().end).map(move |index| self.at(index))
    }

    /// Each run of text inside it, at any depth, but for blank ones.
    pub(crate) fn texts(self) -> impl Iterator<Item = &'a str> {
        let texts = self.element().texts.clone();
        texts.map(move |index| self.document.text(self.document.texts[index as usize]))
    }

    pub(crate) fn text(self) -> String {
        self.texts().collect::<String>().replace("\r\n", "\n")
    }

    fn stored_attributes(self) -> &'a [Attribute] {
        let Range { start, end } = self.element().attributes;
        &self.document.attributes[start as usize..end as usize]
    }

    /// The namespace, local name and value of each.
    pub(crate) fn attributes(self) -> impl Iterator<Item = [&'a str; 3]> {
        let document = self.document;
        self.stored_attributes().iter().map(move |&Attribute { name, value }| {
            let namespace = &*document.namespaces[usize::from(name.namespace)];
            [namespace, document.local(name), document.text(value)]
        })
    }

    /// One in no namespace.
    #[inline]
    pub(crate) fn attribute(self, name: &str) -> Option<&'a str> {
        let mut plain = self.stored_attributes().iter().filter(|it| it.name.namespace == 0);
        let found = plain.find(|it| self.document.is_called(it.name, name))?;
        Some(self.document.text(found.value))
    }

    /// `None` if the attribute is absent.
    pub(crate) fn parse<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.trim().parse().map_err(|_| self.bad_attribute(name));
        self.attribute(name).map(parse).transpose()
    }

    pub(crate) fn line(self) -> usize {
        self.document.lines.at(self.tag().as_ptr().addr())
    }

    pub(crate) fn bad_attribute(self, name: &str) -> LevelError {
        let (tag, value) = (self.tag(), quoted(self.attribute(name).unwrap_or_default()));
        Malformed.because(format!("the {name} of <{tag}> cannot be {value}")).on_line(self.line())
    }
}
