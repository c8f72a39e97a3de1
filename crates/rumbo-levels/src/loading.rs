use std::fmt;

use flate2::read::GzDecoder;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::builder::Draft;
use crate::choice::options::Options;
use crate::error::LevelErrorKind::{Malformed, Unreadable, Unsupported};
use crate::error::{LevelError, Result};
use crate::file::kind::{Format, GZIP_MAGIC};
use crate::file::links::{self, Link, Links, Role};
use crate::file::{disk, json, text, xml};
use crate::format::{ldtk, svg, tiled};
use crate::level::Level;
use crate::limits::{self, Intake, MAX_BYTES};

/// A level that may still need linked files. It does no input of its own until you ask it to, so
/// the files can be awaited. [`Loader::begin`](crate::Loader::begin) has an example.
pub struct Loading {
    options: Options,
    name: String,
    /// The one that holds the level, with its last `/`.
    folder: String,
    content: Content,
    links: Links,
    intake: Intake,
    failure: Option<LevelError>,
}

enum Content {
    Tiled(Box<tiled::Files>),
    Ldtk(ldtk::World),
    Svg(Box<Draft>),
}

impl Loading {
    pub(crate) fn begin(options: &Options, name: &str, bytes: &[u8]) -> Result<Self> {
        let inflated = match bytes.starts_with(GZIP_MAGIC) {
            true => Some(limits::inflate(GzDecoder::new(bytes), MAX_BYTES)?),
            false => None,
        };
        let (mut links, mut intake) = (Links::default(), Intake::default());
        let bytes = inflated.as_deref().unwrap_or(bytes);
        intake.admit(bytes)?;
        let mut content = read(options, name, &text::decode(bytes), &mut links)?;
        if let Content::Tiled(files) = &mut content {
            if let Some(project) = &options.project {
                links.follow(Role::Project, project, name)?;
            }
            if !files.wants_folder() {
                files.lay_out(Vec::new(), options.level.as_deref(), name, &mut links)?;
            }
        }
        let (options, folder, name) = (options.clone(), links::beside(name, ""), name.to_owned());
        Ok(Self { options, name, folder, content, links, intake, failure: None })
    }

    /// The path of the next file to [supply](Self::supply), or `None` when it is time to
    /// [finish](Self::finish). It is as [`Loader::load`](crate::Loader::load) gives its resolver.
    #[must_use]
    pub fn wanted(&self) -> Option<&str> {
        self.links.waiting.front().filter(|_| self.failure.is_none()).map(|link| &*link.path)
    }

    /// Hands over the [wanted](Self::wanted) file, or the reason why it could not be read.
    ///
    /// A tileset or template that could not be read is a fault only if a layer that is taken uses
    /// it. After any other fault nothing more is wanted. [`finish`](Self::finish) reports both. If
    /// nothing is wanted, this does nothing.
    pub fn supply(&mut self, file: Result<impl AsRef<[u8]>, impl fmt::Display>) {
        if self.failure.is_none()
            && let Some(link) = self.links.waiting.pop_front()
        {
            self.failure = match (file, &mut self.content) {
                (Ok(bytes), _) => {
                    self.add(&link, bytes.as_ref()).map_err(|it| it.in_file(&link.path))
                }
                (Err(reason), Content::Tiled(files)) => files.lack(&link, link.unreadable(reason)),
                (Err(reason), _) => Err(link.unreadable(reason)),
            }
            .err();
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

    /// The folder to [list](Self::supply_folder), if this is a Tiled world that finds its maps by
    /// patterns. Ask before any file is supplied. The empty path is the current folder.
    #[must_use]
    pub fn wanted_folder(&self) -> Option<&str> {
        matches!(&self.content, Content::Tiled(files) if files.wants_folder())
            .then_some(&self.folder)
    }

    /// Hands over the names of the files in the [wanted folder](Self::wanted_folder), in any order.
    pub fn supply_folder(&mut self, names: impl IntoIterator<Item = impl Into<String>>) {
        if let Content::Tiled(files) = &mut self.content {
            let (names, wanted) =
                (names.into_iter().map(Into::into).collect(), self.options.level.as_deref());
            let outcome = files.lay_out(names, wanted, &self.name, &mut self.links);
            self.failure = self.failure.take().or(outcome.err().map(|it| it.in_file(&self.name)));
        }
    }

    /// Makes the walls.
    ///
    /// # Errors
    ///
    /// As [`Loader::load`](crate::Loader::load). A file that is still wanted counts as unreadable.
    pub fn finish(self) -> Result<Level, LevelError> {
        let unsupplied =
            self.links.waiting.front().map(|link| link.unreadable("it was not supplied"));
        let unlisted = self.wanted_folder().map(|_| {
            Unreadable
                .because("this world finds its maps by patterns, and its folder was not listed")
        });
        let draft = match (self.failure.or(unsupplied).or(unlisted), self.content) {
            (Some(failure), _) => Err(failure),
            (None, Content::Tiled(files)) => tiled::read(&files, &self.options),
            (None, Content::Ldtk(world)) => ldtk::read(&world, &self.options),
            (None, Content::Svg(draft)) => Ok(*draft),
        };
        draft.and_then(Draft::into_level).map_err(|error| error.in_file(&self.name))
    }

    /// Reads all that is still wanted from disk, and finishes, as [`Loader::open`] does.
    ///
    /// # Errors
    ///
    /// As [`finish`](Self::finish).
    ///
    /// [`Loader::open`]: crate::Loader::open
    #[doc(hidden)]
    pub fn finish_from_disk(mut self) -> Result<Level, LevelError> {
        if let Some(folder) = self.wanted_folder() {
            let unlisted = |error| Unreadable.because(format!("cannot list its folder: {error}"));
            self.supply_folder(disk::list(folder).map_err(|it| unlisted(it).in_file(&self.name))?);
        }
        self.supply_from_disk();
        let may_have_project = self.failure.is_none() && self.options.project.is_none();
        if let Content::Tiled(files) = &mut self.content {
            files.measure_images(disk::image_size);
            if may_have_project
                && files.uses_types
                && let Some(link) = disk::project_near(&self.name)
            {
                self.try_project(&link);
            }
        }
        self.finish()
    }

    fn supply_from_disk(&mut self) {
        while let Some(path) = self.wanted() {
            self.supply(disk::read(path));
        }
    }

    /// Nobody asked for this file, so a fault in it is only a note.
    fn try_project(&mut self, link: &str) {
        let path = self.links.follow(Role::Project, link, &self.name);
        self.supply_from_disk();
        self.links.waiting.clear();
        let Content::Tiled(files) = &mut self.content else { return };
        match self.failure.take().map_or(path, Err) {
            Ok(path) if files.has_types() => {
                files.notes.push(format!("took custom types from {path}"))
            }
            Ok(_) => {}
            Err(error) => files.notes.push(format!("went on without the project's types: {error}")),
        }
    }
}

impl fmt::Debug for Loading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Loading");
        fields.field("name", &self.name).field("wanted", &self.wanted()).finish_non_exhaustive()
    }
}

/// The keys that tell one kind of JSON file from another.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    layers: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
    levels: Option<IgnoredAny>,
    worlds: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
}

/// Goes by content, since `.json` and `.xml` could be anything.
fn read(options: &Options, name: &str, text: &str, links: &mut Links) -> Result<Content> {
    let mut tiled = |map| {
        options.check(Format::Tiled, false)?;
        Ok(Content::Tiled(tiled::Files::of_map(map, name, text, links)?.into()))
    };
    let not_a_level = |what| Err(Unsupported.because(format!("this is a Tiled {what}, not a map")));
    if xml::is_xml(text) {
        let document = xml::parse(text)?;
        match document.root().tag() {
            "map" => return tiled(tiled::map_from_xml(document.root())?),
            "svg" => {
                options.check(Format::Svg, false)?;
                return Ok(Content::Svg(svg::read(document.root(), options)?.into()));
            }
            what @ ("tileset" | "template") => return not_a_level(what),
            _ => {}
        }
    } else if json::is_json(text) {
        let keys: Keys = json::parse(text)?;
        let is_project = keys.levels.or(keys.worlds).is_some();
        if is_project || keys.layer_instances.is_some() {
            options.check(Format::Ldtk, false)?;
            let project = if is_project { json::parse(text)? } else { ldtk::lone_level(text)? };
            return ldtk::World::choose(project, options, name, text, links).map(Content::Ldtk);
        }
        match (keys.tilewidth, keys.layers, keys.maps.or(keys.patterns)) {
            (Some(_), Some(_), _) => return tiled(json::parse(text)?),
            (Some(_), None, _) => return not_a_level("tileset"),
            (None, _, Some(_)) => {
                options.check(Format::Tiled, true)?;
                return Ok(Content::Tiled(tiled::Files::of_world(json::parse(text)?).into()));
            }
            _ => {}
        }
    } else if text.trim().is_empty() {
        return Err(Malformed.because("the file is empty"));
    }
    Err(Unsupported.because("this is not a Tiled map, an LDtk project or an SVG drawing"))
}
