//! SVG's shapes, transforms and copies.

mod support;

use rumbo::{Angle, Turn};
use rumbo_levels::{Level, Loader};
use support::{bounds, distance, level, notes, segments};

fn svg(loader: Loader, body: &str) -> Level {
    let file = format!(
        r#"<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>
        <svg xmlns="&ns;" xmlns:xlink="http://www.w3.org/1999/xlink" width="90%" viewBox="-5 -5 200 100"
        xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">{body}</svg>"#
    );
    level(loader, &file)
}

fn drawn(body: &str) -> Level {
    svg(Loader::new(), body)
}

#[test]
fn shapes_land_in_the_roots_user_units() {
    let bar = r#"<rect id="bar" width="4" height="2"/>"#;
    let moved = |list: &str| format!(r#"<g transform="{list}">{bar}</g>"#);
    let styled = |css: &str| format!(r#"<g style="{css}">{bar}</g>"#);
    let symbol = format!(r#"<symbol id="s" viewBox="0 0 4 2">{bar}</symbol>"#);
    for (body, expected) in [
        (r#"<rect x="10%" y="10%" width="1in" height="3pt" rx="1"/>"#.into(), [20, 10, 116, 14]),
        (r#"<circle cx="5" r="3"/>"#.into(), [2, -3, 8, 3]),
        (r#"<ellipse rx="4" ry="2"/>"#.into(), [-4, -2, 4, 2]),
        (r#"<line x1="1" y1="2" x2="3" y2="4"/>"#.into(), [1, 2, 3, 4]),
        (r#"<polygon points=" 0,0 5-1,2 3 "/>"#.into(), [0, -1, 5, 3]),
        (r#"<path d="m1 1h2v3zl-4-4"/>"#.into(), [-3, -3, 3, 4]),
        (moved("rotate(90)"), [-2, 0, 0, 4]),
        (moved("rotate(180 10 10)"), [16, 18, 20, 20]),
        (moved("translate(10) scale(2 -1)"), [10, -2, 18, 0]),
        (moved("matrix(0 1 2 0 5 6)"), [5, 6, 9, 10]),
        (moved("skewX(45)"), [0, 0, 6, 2]),
        (moved("skewY(45)"), [0, 0, 4, 6]),
        (styled("fill: red; transform: translate(10%, 1in) rotate(0.25turn)"), [18, 96, 20, 100]),
        (styled("transform: scale(2) !important; transform: none"), [0, 0, 8, 4]),
        (styled("translate: 1px 2px; scale: 200%"), [1, 2, 9, 6]),
        (styled("transform: rotate(180deg); transform-origin: center"), [196, 98, 200, 100]),
        (
            r#"<g transform="scale(3)" style="transform-box: fill-box; transform-origin: 50% 100%">
            <path transform="translate(10)" d="M0 0A2 2 0 0 0 4 0"/></g>"#
                .into(),
            [6, -4, 18, 2],
        ),
        (
            format!(
                r#"<style>/* a {{ */ g > #bar, .a {{ transform: scale(3) }} rect {{ transform: scale(2) }}
                @keyframes k {{ to {{ transform: scale(9) }} }}</style><g>{bar}</g>"#
            ),
            [0, 0, 12, 6],
        ),
        (r#"<ellipse rx="-4" ry="2"/>"#.into(), [-2, -2, 2, 2]),
        (format!(r#"<circle r="9" requiredExtensions=""/>{bar}"#), [0, 0, 4, 2]),
        (format!(r#"<g transform="scale(2)" transform-origin="4 2">{bar}</g>"#), [-4, -2, 4, 2]),
        (
            format!(r##"<defs>{bar}</defs><use href="#bar" x="5" transform="scale(2)"/>"##),
            [10, 0, 18, 4],
        ),
        (format!(r##"<use xlink:href="#s" y="1" width="8" height="10"/>{symbol}"##), [0, 4, 8, 8]),
        (
            format!(
                r#"<svg x="1" width="8" height="8" viewBox="0 0 4 2" preserveAspectRatio="none">{bar}</svg>"#
            ),
            [1, 0, 9, 8],
        ),
        (
            format!(
                r#"<switch><foreignObject requiredExtensions="x"/>{bar}<circle r="9"/></switch>"#
            ),
            [0, 0, 4, 2],
        ),
        (
            format!(r#"<clipPath><circle r="9"/></clipPath><mask><circle r="9"/></mask>{bar}"#),
            [0, 0, 4, 2],
        ),
    ] {
        let level = svg(Loader::new().tolerance(1e-4), &body);
        assert_eq!(bounds(&level), expected.map(|edge| edge as f32), "{body}");
    }
}

#[test]
fn arcs_take_the_side_that_their_flags_choose() {
    let corner = 10.0 * std::f32::consts::FRAC_1_SQRT_2;
    for (flags, middle) in [
        ("0 1", [corner, corner]),
        ("0 0", [10.0 - corner, 10.0 - corner]),
        ("1 0", [-corner, -corner]),
        ("1 1", [10.0 + corner, 10.0 + corner]),
    ] {
        let arc = drawn(&format!(r#"<path d="M10 0A10 10 0 {flags} 0 10"/>"#));
        assert!(distance(&arc, middle) <= 0.1, "{flags}");
    }
    // Radii that are too small grow, and a radius of zero makes a line.
    assert!(distance(&drawn(r#"<path d="M0 0A2 1 90 0 1 20 0"/>"#), [10.0, -20.0]) <= 0.1);
    assert_eq!(drawn(r#"<path d="M0 0A0 1 0 0 1 20 0"/>"#).walls().len(), 1);
}

#[test]
fn smooth_curves_mirror_their_control_points() {
    let path = |data: &str| segments(&drawn(&format!(r#"<path d="{data}"/>"#)));
    assert_eq!(path("M0 0C0 9 9 9 9 0s9-9 9 0"), path("M0 0C0 9 9 9 9 0C9-9 18-9 18 0"));
    assert_eq!(path("M0 0Q6 9 12 0t12 0"), path("M0 0Q6 9 12 0Q18-9 24 0"));
    assert_eq!(path("M0 0Q6 9 12 0S20 9 24 0"), path("M0 0Q6 9 12 0C12 0 20 9 24 0"));
}

#[test]
fn curves_keep_the_tolerance_after_any_transform() {
    let mut rng = fastrand::Rng::with_seed(2);
    for tolerance in [0.1, 0.01, 2.0].repeat(10) {
        let [a, b, c, d] = [(); 4].map(|()| rng.f32() * 200.0 - 100.0);
        let body = format!(
            r#"<g transform="matrix({a} {b} {c} {d} 0 0)"><circle r="1"/><path d="M0 0Q1 0 2 4"/></g>"#
        );
        let level = svg(Loader::new().tolerance(tolerance), &body);
        for t in (0..=500).map(|step| step as f32 / 500.0) {
            let (sin, cos) = (Angle::ZERO + Turn::from_degrees(360.0 * t)).sin_cos();
            for (x, y) in [(cos, sin), (2.0 * t, 4.0 * t * t)] {
                assert!(distance(&level, [a * x + c * y, b * x + d * y]) <= tolerance + 1e-3);
            }
        }
    }
}

#[test]
fn layers_and_classes_pick_shapes() {
    let body = r##"<defs><path id="leaf" d="M0 0H1"/></defs>
        <g id="g1" inkscape:groupmode="layer" inkscape:label="Plan" style="display:none">
        <g id="shed" class="old wall"><path d="M0 0H2"/></g><use id="door" href="#leaf"/></g>
        <path class="wall" d="M0 0H3"/><path class="wallpaper" d="M0 0H4"/>"##;
    let parts = |loader| {
        let level = svg(loader, body);
        let parts =
            level.parts().iter().map(|it| format!("{}:{}:{}", it.layer(), it.name(), it.class()));
        parts.collect::<Vec<_>>()
    };
    assert_eq!(parts(Loader::new().class("wall")), ["Plan:shed:old wall", "svg::wall"]);
    assert_eq!(parts(Loader::new().layer("Plan")), ["Plan:shed:old wall", "Plan:door:"]);
    assert_eq!(parts(Loader::new().layer("shed")), ["shed::old wall"]);
}

#[test]
fn whatever_is_skipped_is_told() {
    let level = drawn(
        r##"<path d=""/><path d="M0 0H5 oops H9"/><text>hi</text><use href="other.svg#a"/>
        <g style="transform: translate(2, 2)"/>"##,
    );
    assert_eq!(segments(&level), [[[0.0, 0.0], [5.0, 0.0]]]);
    for what in ["1 shape of no size", "1 faulty end", "1 text", "1 `use`", "transforms in CSS"] {
        assert!(notes(&level).contains(what), "{}", notes(&level));
    }
}

#[test]
fn bits_are_pinned() {
    let level = drawn(
        r#"<g transform="rotate(17) skewX(11)"><ellipse rx="70" ry="30"/>
        <path d="M3 4A50 20 33 1 0 41 7C90 90 0 70 5 5"/></g>"#,
    );
    let bits = segments(&level).concat().concat().into_iter().map(f32::to_bits);
    let hash = bits.fold(0_u64, |hash, bits| hash.wrapping_mul(1_000_003) ^ u64::from(bits));
    assert_eq!(hash, 11_021_259_314_004_013_120);
}

#[test]
fn a_negative_radius_is_the_other_one() {
    let rect =
        |radii: &str| segments(&drawn(&format!(r#"<rect width="40" height="20" {radii}/>"#)));
    assert_eq!(rect(r#"rx="-5" ry="8""#), rect(r#"rx="8" ry="8""#));
}

#[test]
fn layers_answer_to_the_names_that_editors_show() {
    let file = r#"<svg xmlns:serif="http://www.serif.com/" fill="none">
        <g id="Stone-walls" serif:id="Stone walls"><path d="M0 0H1"/></g>
        <g id="_x31_st_floor_x5F_b_2_"><g id="inner"><path d="M0 0H2"/></g></g>
        <g id="Caf&#195;&#169;"><path d="M0 0H3"/></g><g id="Pit_2"><path d="M0 0H4"/></g></svg>"#;
    let all = level(Loader::new(), file);
    let shown: Vec<_> = all.layers().iter().map(|layer| layer.name()).collect();
    assert_eq!(shown, ["Stone walls", "1st floor_b", "Café", "Pit_2"]);
    let names = [("Stone-walls", 1), ("1st_floor_b", 2), ("_x31_st_floor_x5F_b_2_", 2), ("Pit", 4)];
    for (name, length) in shown.into_iter().zip(1..).chain(names) {
        let level = level(Loader::new().layer(name), file);
        assert_eq!((level.parts()[0].layer(), bounds(&level)[2]), (name, length as f32));
    }
    assert_eq!(bounds(&level(Loader::new().layer("_x31_st_floor_x5F_b_2_/inner"), file))[2], 2.0);
}

#[test]
fn xml_is_read_in_its_encoding_and_with_its_entities() {
    let file = b"<?xml version='1.0' encoding='iso-8859-1'?><!DOCTYPE svg [<!ENTITY b '<use href=\"#a\xe7\"/>'>]>
        <svg><defs><path id='a\xf1' d='M0 0H1'/><path id='a\xe7' class='x&amp;&#x79;' d='M0\n0H2'/></defs>&b;</svg>";
    let level = Loader::new().load("a", file, |_| unreachable!()).unwrap();
    let part = &level.parts()[0];
    assert_eq!((part.name(), part.class(), bounds(&level)[2]), ("aç", "x&y", 2.0));
}
