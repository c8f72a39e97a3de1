//! Options, and getting a level's files in.

use std::ffi::c_char;
use std::fmt::Display;
use std::str::FromStr;

use rumbo_levels::{Loader, Loading};

use super::RumboLevel;
use crate::boundary::handle;
use crate::status::*;

/// Reads Tiled, LDtk and SVG files, with options that choose their walls.
pub struct RumboLoader(Loader);

/// A level that may still need linked files.
pub struct RumboLoading(Option<Loading>);

fn unfinished<T>(loading: Option<T>) -> Outcome<T> {
    loading.ok_or_else(|| refuse("this loading has finished"))
}

fn parse<T: FromStr<Err: Display>>(value: &str) -> Outcome<T> {
    value.parse().map_err(|error| refuse(format_args!("cannot read `{value}`: {error}")))
}

type Setter = fn(Loader, &str) -> Outcome<Loader>;

const OPTIONS: &[(&str, Setter)] = &[
    ("layer", |loader, name| Ok(loader.layer(name))),
    ("class", |loader, name| Ok(loader.class(name))),
    ("name", |loader, name| Ok(loader.name(name))),
    ("property", |loader, property| Ok(loader.property(property))),
    ("tile", |loader, number| Ok(loader.tile(parse(number)?))),
    ("value", |loader, value| match value.parse() {
        Ok(number) => Ok(loader.value(number)),
        Err(_) => Ok(loader.value_name(value)),
    }),
    ("also", |loader, filter| Ok(loader.also(filter.parse()?))),
    ("without", |loader, filter| Ok(loader.without(filter.parse()?))),
    ("one-way", |loader, filter| Ok(loader.one_way(filter.parse()?))),
    ("solid", |loader, filter| Ok(loader.solid(filter.parse()?))),
    ("layer-bits", |loader, value| match value.split_once(':') {
        Some((bits, filter)) => Ok(loader.layer_bits(filter.parse()?, parse(bits)?)),
        None => Err(refuse("layer-bits takes a number, a colon and a filter")),
    }),
    ("cells", |loader, on| Ok(loader.cells(parse(on)?))),
    ("shapes-or-cells", |loader, on| Ok(loader.shapes_or_cells(parse(on)?))),
    ("tile-boxes", |loader, on| Ok(loader.tile_boxes(parse(on)?))),
    ("split-classes", |loader, on| Ok(loader.split_classes(parse(on)?))),
    ("level", |loader, name| Ok(loader.level(name))),
    ("world", |loader, name| Ok(loader.world(name))),
    ("depth", |loader, depth| Ok(loader.depth(parse(depth)?))),
    ("project", |loader, path| Ok(loader.project(path))),
    ("tolerance", |loader, distance| Ok(loader.tolerance(parse(distance)?))),
];

/// A loader with no options, which guesses which things are walls.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_loader_new(loader: Option<&mut *mut RumboLoader>) -> RumboStatus {
    call!(|loader| *loader = handle(RumboLoader(Loader::new())))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_loader_free(loader: Option<Box<RumboLoader>>) {
    drop(loader);
}

/// Adds an option, named as the command's flag is: "layer" and "Stone", or "one-way" and "class=ledge".
///
/// A flag that takes no value takes "true" or "false" here. A "project" is relative to the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_loader_option(
    loader: Option<&mut RumboLoader>,
    option: *const c_char,
    value: *const c_char,
) -> RumboStatus {
    call!(|loader| {
        let (option, value) = (string!(option), string!(value));
        let entry = OPTIONS.iter().find(|(name, _)| *name == option);
        let (_, set) = named(entry, "option", option, OPTIONS.iter().map(|(name, _)| *name))?;
        loader.0 = set(loader.0.clone(), value)?;
    })
}

/// Loads a level from disk, with the files that it links to, wherever they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_loader_open(
    loader: Option<&RumboLoader>,
    path: *const c_char,
    level: Option<&mut *mut RumboLevel>,
) -> RumboStatus {
    call!(|loader, level| *level = handle(RumboLevel(loader.0.open(string!(path))?)))
}

/// Starts to load a level from its bytes, as for an archive. It never reads the disk: supply each
/// wanted file, and then finish. Links are joined to the folder of `path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_loader_begin(
    loader: Option<&RumboLoader>,
    path: *const c_char,
    bytes: *const u8,
    length: u32,
    loading: Option<&mut *mut RumboLoading>,
) -> RumboStatus {
    call!(|loader, loading| {
        *loading =
            handle(RumboLoading(Some(loader.0.begin(string!(path), array!(bytes, length))?)));
    })
}

/// Frees it, whether or not it has finished.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_loading_free(loading: Option<Box<RumboLoading>>) {
    drop(loading);
}

/// The path of the next file to supply, or RUMBO_NONE when it is time to finish.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_loading_wanted(
    loading: Option<&RumboLoading>,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|loading, count| buffer!(text, capacity, count)
        .text(found(unfinished(loading.0.as_ref())?.wanted())?)?)
}

/// Hands over the wanted file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_loading_supply(
    loading: Option<&mut RumboLoading>,
    bytes: *const u8,
    length: u32,
) -> RumboStatus {
    call!(|loading| unfinished(loading.0.as_mut())?.supply(Ok::<_, &str>(array!(bytes, length))))
}

/// Says why the wanted file could not be read. That is a fault only if the walls need it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_loading_skip(
    loading: Option<&mut RumboLoading>,
    reason: *const c_char,
) -> RumboStatus {
    call!(|loading| unfinished(loading.0.as_mut())?.supply(Err::<&[u8], _>(string!(reason))))
}

/// Makes the level, and reports any fault in its files. It can be called once.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_loading_finish(
    loading: Option<&mut RumboLoading>,
    level: Option<&mut *mut RumboLevel>,
) -> RumboStatus {
    call!(|loading, level| *level = handle(RumboLevel(unfinished(loading.0.take())?.finish()?)))
}
