use std::fmt;

use flate2::read::GzDecoder;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::choice::options::Options;
use crate::error::LevelErrorKind::{Malformed, Unreadable, Unsupported};
use crate::error::{LevelError, Result};
use crate::file::kind::Format;
use crate::file::links::{Link, Links};
use crate::file::{syntax, text};
use crate::format::{ldtk, svg, tiled};
use crate::level::Level;
use crate::limits::{self, Intake, MAX_BYTES};

/// A level that may still need linked files. It does no input of its own, so the files can be
/// awaited. [`Loader::begin`](crate::Loader::begin) has an example.
pub struct Loading {
    options: Options,
    name: String,
    content: Content,
    links: Links,
    intake: Intake,
    failure: Option<LevelError>,
}

enum Content {
    Tiled(tiled::Files),
    Ldtk(ldtk::World),
    Svg(Box<Level>),
}

impl Loading {
    pub(crate) fn begin(options: &Options, name: &str, bytes: &[u8]) -> Result<Self> {
        let inflated = match bytes {
            [0x1f, 0x8b, ..] => Some(limits::inflate(GzDecoder::new(bytes), MAX_BYTES)?),
            _ => None,
        };
        let (mut links, mut intake) = (Links::default(), Intake::default());
        let bytes = inflated.as_deref().unwrap_or(bytes);
        intake.admit(bytes)?;
        let text = text::decode(bytes);
        let content = read(options, name, &text, &mut links)?;
        let (options, name) = (options.clone(), name.to_owned());
        Ok(Self { options, name, content, links, intake, failure: None })
    }

    /// The path of the next file to [supply](Self::supply), or `None` when it is time to
    /// [finish](Self::finish). It is as [`Loader::load`](crate::Loader::load) gives its resolver.
    #[must_use]
    pub fn wanted(&self) -> Option<&str> {
        self.links.waiting.front().filter(|_| self.failure.is_none()).map(|link| &*link.path)
    }

    /// Hands over the [wanted](Self::wanted) file, or the reason why it could not be read.
    ///
    /// After any fault nothing more is wanted, and [`finish`](Self::finish) reports it. If nothing
    /// is wanted, this does nothing.
    pub fn supply(&mut self, file: Result<impl AsRef<[u8]>, impl fmt::Display>) {
        if self.failure.is_none()
            && let Some(link) = self.links.waiting.pop_front()
        {
            self.failure = match file {
                Ok(bytes) => self.add(&link, bytes.as_ref()).err().map(|it| it.in_file(&link.path)),
                Err(reason) => Some(unreadable(&link, reason)),
            };
        }
    }

    fn add(&mut self, link: &Link, bytes: &[u8]) -> Result<()> {
        self.intake.admit(bytes)?;
        let text = text::decode(bytes);
        match &mut self.content {
            Content::Tiled(files) => files.add(link, &text, &mut self.links),
            Content::Ldtk(world) => world.add(link, &text),
            Content::Svg(_) => Ok(()),
        }
    }

    /// Makes the walls.
    ///
    /// # Errors
    ///
    /// As [`Loader::load`](crate::Loader::load). A file that is still wanted counts as unreadable.
    pub fn finish(self) -> Result<Level, LevelError> {
        let unsupplied = self.links.waiting.front().map(|it| unreadable(it, "it was not supplied"));
        if let Some(failure) = self.failure.or(unsupplied) {
            return Err(failure);
        }
        let level = match self.content {
            Content::Tiled(files) => tiled::level(&files, &self.options),
            Content::Ldtk(world) => ldtk::level(&world, &self.options),
            Content::Svg(level) => Ok(*level),
        };
        level.map_err(|error| error.in_file(&self.name))
    }
}

impl fmt::Debug for Loading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Loading");
        fields.field("name", &self.name).field("wanted", &self.wanted()).finish_non_exhaustive()
    }
}

fn unreadable(Link { role, path, asked_by }: &Link, reason: impl fmt::Display) -> LevelError {
    Unreadable
        .because(format!("cannot read the {} {path}: {reason}", role.noun()))
        .in_file(asked_by)
}

/// The keys that tell one kind of JSON file from another.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    layers: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    levels: Option<IgnoredAny>,
    worlds: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
}

/// Goes by content, since `.json` and `.xml` could be anything.
fn read(options: &Options, name: &str, text: &str, links: &mut Links) -> Result<Content> {
    let mut tiled = |map| {
        options.check(Format::Tiled)?;
        tiled::Files::new(map, name, links).map(Content::Tiled)
    };
    let not_a_level = |what| Err(Unsupported.because(format!("this is a Tiled {what}, not a map")));
    if syntax::is_xml(text) {
        let document = syntax::xml(text)?;
        let root = document.root_element();
        match root.tag_name().name() {
            "map" => return tiled(tiled::map_from_xml(root)?),
            "svg" => {
                options.check(Format::Svg)?;
                return Ok(Content::Svg(Box::new(svg::level(root, options)?)));
            }
            what @ ("tileset" | "template") => return not_a_level(what),
            _ => {}
        }
    } else if text.trim_start().starts_with('{') {
        let keys: Keys = syntax::json(text)?;
        let is_project = keys.levels.or(keys.worlds).is_some();
        if is_project || keys.layer_instances.is_some() {
            options.check(Format::Ldtk)?;
            let project = if is_project { syntax::json(text)? } else { ldtk::lone_level(text)? };
            return ldtk::World::choose(project, options, name, links).map(Content::Ldtk);
        }
        match (keys.tilewidth, keys.layers) {
            (Some(_), Some(_)) => return tiled(syntax::json(text)?),
            (Some(_), None) => return not_a_level("tileset"),
            _ => {}
        }
    } else if text.trim().is_empty() {
        return Err(Malformed.because("the file is empty"));
    }
    Err(Unsupported.because("this is not a Tiled map, an LDtk project or an SVG drawing"))
}
