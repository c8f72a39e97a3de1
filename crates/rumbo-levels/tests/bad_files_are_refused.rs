//! Broken and hostile files get a clear error, and never a panic.

mod support;

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use rumbo_levels::LevelErrorKind::{self, BadOption, Malformed, TooLarge, Unreadable, Unsupported};
use rumbo_levels::Loader;
use support::{load, tmx};

#[track_caller]
fn refused(loader: Loader, files: &[(&str, &str)], kind: LevelErrorKind, message: &str) {
    let error = load(loader, files).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(message), "{error:?}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = flate2::read::GzEncoder::new(bytes, flate2::Compression::fast());
    encoder.read_to_end(&mut packed).unwrap();
    packed
}

#[test]
fn a_bad_file_gets_its_cause() {
    let layer = |size: u32, data: &str| {
        tmx(&format!("<layer name='L' width='{size}' height='{size}'><data {data}</data></layer>"))
    };
    let bomb = BASE64_STANDARD.encode(gzip(&[0; 1 << 20]));
    let packed = |text: &str| format!("encoding='base64' compression='gzip'>{text}");
    for (file, kind, message) in [
        (" ".into(), Malformed, "a: the file is empty"),
        ("<map>\n<layer>".into(), Malformed, "a:2: the file is cut short"),
        ("{\"layers\": [".into(), Malformed, "a:1: the file is cut short"),
        ("{}".into(), Unsupported, "not a Tiled map, an LDtk project or an SVG"),
        ("<tileset/>".into(), Unsupported, "a Tiled tileset, not a map"),
        ("<map orientation='oblique'/>".into(), Unsupported, r#""oblique" maps are not read"#),
        ("<map orientation='staggered' tilewidth='1' tileheight='1'/>".into(), Malformed, "too small"),
        ("\n\n<?xml version='1.0'?>\n<svg><g></svg>".into(), Malformed, r#"a:4: bad XML: "g" is closed"#),
        ("\n\n<svg>\n<g a=1/></svg>".into(), Malformed, "a:4: bad XML: invalid attribute cause expected"),
        ("<svg a='1' a='2'/>".into(), Malformed, "twice"),
        ("<svg>\n<a:b/></svg>".into(), Malformed, "a:2: bad XML: the prefix"),
        ("<svg>&b;</svg>".into(), Malformed, "not declared"),
        (r#"{"patterns": [{"regexp": "a"}]}"#.into(), Unreadable, "its folder was not listed"),
        (
            "{\"tilewidth\":1,\"tileheight\":1,\"layers\":[\n{\"type\":\"tilelayer\",\"width\":1,\"height\":1,\n\"data\":[]}]}".into(),
            Malformed,
            r#"a:3: layer "": there are too few tiles"#,
        ),
        (
            "{\"tilewidth\":1,\"layers\":[],\n\"tilesets\":[{\"tiles\":\n[{\"id\":\"x\"}]}]}".into(),
            Malformed,
            "a:3: invalid type",
        ),
        (
            tmx("<objectgroup name='L'>\n<object id='7' x='2e9' width='1'/></objectgroup>"),
            TooLarge,
            r#"a:2: layer "L": object "7": a wall lies beyond"#,
        ),
        (
            tmx("\n<objectgroup offsetx='1,5'/>"),
            Malformed,
            r#"a:2: the offsetx of <objectgroup> cannot be "1,5""#,
        ),
        (tmx("<objectgroup><object x='NaN' width='1'/></objectgroup>"), Malformed, "not a number"),
        (
            layer(2, "encoding='csv'>1,1,1"),
            Malformed,
            r#"a:1: layer "L": there are too few tiles for 2×2"#,
        ),
        (layer(1, "encoding='csv'>1,1"), Malformed, "too many tiles"),
        (layer(2, &packed(&bomb)), TooLarge, "inflates past its 4 cells"),
        (layer(512, &packed(&bomb[..200])), Malformed, "damaged or cut short"),
        (layer(u32::MAX, &packed(&bomb)), TooLarge, "limit of 67108864 cells"),
        ("<svg><circle r='2e9'/></svg>".into(), TooLarge, "±1e9"),
        ("<svg><path d='M0 0C1e30 0 0 1e30 1 1'/></svg>".into(), TooLarge, "10000000 walls"),
        ("<svg><g id='g'><use href='#g'/></g></svg>".into(), Malformed, "a `use` of itself"),
    ] {
        refused(Loader::new(), &[("a", &file)], kind, message);
    }
}

#[test]
fn a_wrong_option_lists_the_right_ones() {
    let map =
        tmx("<group name='G'><objectgroup name='A'><object type='box'/></objectgroup></group>");
    for (loader, message) in [
        (Loader::new().layer("a"), r#"there is no layer "a"; it has "G/A""#),
        (Loader::new().class("door"), r#"there is no class "door"; it has "box""#),
        (Loader::new().name("gate"), r#"there is no name "gate""#),
        (Loader::new().property("solid"), r#"there is no property "solid""#),
        (Loader::new().tile(3), r#"there is no tile "3""#),
        (Loader::new().layer("A").class("door"), "--also class=door adds it"),
        (Loader::new().depth(1), "only LDtk projects have depths"),
        (Loader::new().value(1), "only LDtk projects have values"),
        (Loader::new().tolerance(f32::NAN), "tolerance"),
    ] {
        refused(loader, &[("a", &map)], BadOption, message);
    }
}

#[test]
fn a_bad_link_names_both_files() {
    let map = tmx("<objectgroup><object template='kit/a.tx'/></objectgroup>");
    let to = |link: &str| format!("<template><object template='{link}'/></template>");
    let lost = "<template><tileset source='../set.tsx'/><object/></template>";
    for (first, kind, message) in [
        (lost.into(), Unreadable, "kit/a.tx: cannot read the tileset set.tsx: "),
        (to("./a.tx"), Malformed, "kit/a.tx: the template refers to itself"),
        (to("b.tx"), Malformed, "kit/b.tx: the template refers to itself"),
        (map.clone(), Malformed, "kit/a.tx: this is not a Tiled template"),
    ] {
        let files = [("map", &*map), ("kit/a.tx", &first), ("kit/b.tx", &to("../kit/a.tx"))];
        refused(Loader::new(), &files, kind, message);
    }
    let unfinished = Loader::new().begin("map", map.as_bytes()).unwrap();
    assert_eq!(unfinished.wanted(), Some("kit/a.tx"));
    assert_eq!(unfinished.finish().unwrap_err().kind(), Unreadable);

    let endless = Loader::new().load("map", map.as_bytes(), |path| {
        let number = path[4..].parse().map_or(0, |number: u32| number + 1);
        Ok(to(&number.to_string()).into())
    });
    assert!(endless.unwrap_err().to_string().contains("10000 linked files"));
}

#[test]
fn a_small_file_cannot_ask_for_much() {
    let nested = |open: &str, close: &str| [open.repeat(100_000), close.repeat(100_000)].concat();
    let double = |n| format!("<g id='{}'><use href='#{n}'/><use href='#{n}'/></g>", n + 1);
    let doubling: String = (0..60).map(double).collect();
    let entity = |value: &str, uses| {
        format!("<!DOCTYPE svg [<!ENTITY a '{value}'>]><svg>{}</svg>", "&a;".repeat(uses))
    };
    let prefixes: String = (0..1000).map(|n| format!(" xmlns:a{n}='{n}'")).collect();
    let attributes: String = (0..60_000).map(|n| format!(" a{n}=''")).collect();
    for (file, message) in [
        (format!("<svg>{}</svg>", nested("<g>", "</g>")), "200 levels of nesting"),
        (tmx(&nested("<group>", "</group>")), "200 levels of nesting"),
        (
            format!("<svg><defs><g id='0'/>{doubling}</defs><use href='#60'/></svg>"),
            "steps of work",
        ),
        (entity("&a;&a;", 1), "may not hold another entity"),
        (entity(&"x".repeat(100_000), 100_000), "expanded XML entities"),
        (format!("<svg{attributes}/>"), "too many XML attributes"),
        (format!("<svg{prefixes}/>"), "too many XML namespaces"),
        (format!(r#"{{"levels":[{}{{}}]}}"#, "{},".repeat(5_000_000)), "JSON objects"),
    ] {
        refused(Loader::new(), &[("a", &file)], TooLarge, message);
    }
    let groups = format!(r#"{{"tilewidth":1,"layers":[{}]}}"#, nested(r#"{"layers":["#, "]}"));
    refused(Loader::new(), &[("a", &groups)], Malformed, "recursion limit");
}

#[test]
fn no_cut_or_slip_causes_a_panic() {
    let drawing = r##"<!DOCTYPE svg [<!ENTITY é "5">]><svg viewBox="0 0 9 9"><symbol id="a" viewBox="0 0 2 2">
        <path d="M1 1a2 3 4 1 0 5 6q1 2 3 4t1 1z" transform="rotate(3 1 1)"/></symbol>
        <use href="#a" width="4"/><rect width="&é;" height="3" rx="1"/><polygon points="1,2 3,4"/></svg>"##;
    let project = r#"{"levels":[{"worldX":1,"worldY":2,"layerInstances":[{"__identifier":"A",
        "__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":8,"intGrid":[{"coordId":1,"v":0}]}]}]}"#;
    let load = |file: &[u8]| {
        Loader::new().load("a", file, |_| Ok(include_bytes!("fixtures/stone.tsx").into()))
    };
    assert!(!load(&gzip(drawing.as_bytes())).unwrap().walls().is_empty());
    let mut rng = fastrand::Rng::with_seed(3);
    let slips = ["0", "-", "1e300", "4294967295", "é", "\"", "<", "&", "", "inf", "1e-320"];
    for file in [drawing, project, include_str!("fixtures/keep.tmx").trim()].map(str::as_bytes) {
        assert!(!load(file).unwrap().walls().is_empty());
        assert!((0..file.len()).all(|end| load(&file[..end]).is_err()));
        for _ in 0..2000 {
            let (place, slip) = (rng.usize(..file.len()), rng.choice(slips).unwrap());
            if let Err(error) =
                load(&[&file[..place], slip.as_bytes(), &file[place + 1..]].concat())
            {
                assert!(!error.file().is_empty() && !error.to_string().contains('\n'));
            }
        }
    }
}
