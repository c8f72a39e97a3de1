//! Draws the pictures of docs/aiming.md and docs/characters.md from real calls.
//! Run it from the repository's root.

use std::error::Error;
use std::fmt::Write;

use rumbo::aim::{Gun, Turret};
use rumbo::{Angle, Circles, Mover, Sector, Turn, ViewCone, Walls};

type Point = [f32; 2];
type Outcome = Result<Picture, Box<dyn Error>>;

const STEEL: &str = "#7f92c4";
const GOLD: &str = "#ffd166";
const CORAL: &str = "#ff6b6b";
const MINT: &str = "#5eead4";
const SKY: &str = "#60a5fa";

/// The body of an SVG, 480 by 200.
#[derive(Default)]
struct Picture(String);

impl Picture {
    fn path(&mut self, points: &[Point], style: &str) {
        let points: Vec<_> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        let _ = writeln!(self.0, r#"<polyline points="{}" {style}/>"#, points.join(" "));
    }

    fn line(&mut self, points: &[Point], colour: &str) {
        self.path(points, &format!(r#"stroke="{colour}""#));
    }

    fn dashes(&mut self, points: &[Point], colour: &str) {
        self.path(points, &format!(r#"stroke="{colour}" stroke-dasharray="2 5""#));
    }

    fn area(&mut self, points: &[Point], colour: &str) {
        self.path(points, &format!(r#"fill="{colour}" fill-opacity="0.2""#));
    }

    fn circle(&mut self, [x, y]: Point, radius: f32, colour: &str) {
        let _ =
            writeln!(self.0, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" stroke="{colour}"/>"#);
    }

    fn label(&mut self, [x, y]: Point, text: &str, colour: &str) {
        let _ = writeln!(self.0, r#"<text x="{x:.0}" y="{y:.0}" fill="{colour}">{text}</text>"#);
    }

    fn of(walls: &Walls) -> Self {
        let mut picture = Self::default();
        walls.iter().for_each(|(_, ends)| picture.line(&ends, STEEL));
        picture
    }
}

fn solids() -> Outcome {
    let rows = [b"........", b"###..###", b"###..###", b"########"];
    let grid = rumbo::TileGrid::new([20.0, 60.0], [30.0; 2], [8, 4], |x, y| rows[y][x] == b'#')?;
    let mut walls = Walls::default();
    let rock = walls.add_tiles(grid)?;
    walls.set_tile(rock, [7, 1], false)?;
    walls.add_solid([[300.0, 100.0], [440.0, 80.0], [450.0, 170.0], [310.0, 180.0]])?;
    walls.add_solid([[370.0, 25.0], [420.0, 35.0], [410.0, 130.0], [360.0, 120.0]])?;
    let mut picture = Picture::of(&walls);
    let dots = (0..48).flat_map(|x| (0..20).map(move |y| [x, y].map(|n| n as f32 * 10.0 + 5.0)));
    dots.filter(|&dot| walls.solid_at(dot).is_some())
        .for_each(|dot| picture.circle(dot, 0.5, STEEL));
    for from in [[55.0, 105.0], [160.0, 158.0], [374.0, 98.0]] {
        let to = walls.nearest_free(from, 13.0).ok_or("there is room")?;
        picture.circle(from, 13.0, CORAL);
        picture.dashes(&[from, to], GOLD);
        picture.circle(to, 13.0, MINT);
    }
    picture.label([30.0, 52.0], "nearest_free", MINT);
    Ok(picture)
}

fn rays() -> Outcome {
    let walls = Walls::polyline([[250.0, 15.0], [340.0, 60.0], [300.0, 100.0], [380.0, 140.0]])?;
    let (mut picture, from) = (Picture::of(&walls), [40.0, 100.0]);
    for angle in Sector::around(Angle::ZERO, Turn::from_degrees(12.0)).spread(5) {
        let to = angle.advance(from, 420.0);
        let hit = walls.cast(from, to);
        picture.line(
            &[from, hit.map_or(to, |hit| hit.point())],
            if hit.is_some() { GOLD } else { MINT },
        );
        if let Some(hit) = hit {
            let outward = Angle::from_vector(hit.normal()).unwrap_or_default();
            picture.line(&[hit.point(), outward.advance(hit.point(), 18.0)], CORAL);
        }
    }
    picture.label([360.0, 40.0], "normals", CORAL);
    picture.label([380.0, 168.0], "clear", MINT);
    Ok(picture)
}

fn slide() -> Outcome {
    let walls = Walls::polyline([
        [20.0, 130.0],
        [150.0, 130.0],
        [220.0, 130.0],
        [290.0, 130.0],
        [460.0, 90.0],
    ])?;
    let (mut picture, from, to, radius) = (Picture::of(&walls), [40.0, 35.0], [420.0, 185.0], 20.0);
    walls.iter().skip(1).for_each(|(_, [joint, _])| picture.circle(joint, 2.0, STEEL));
    let first = walls.sweep(from, to, radius).ok_or("it hits")?.centre();
    picture.dashes(&[from, to], GOLD);
    for (centre, text, colour) in [
        (from, "from", GOLD),
        (first, "sweep", CORAL),
        (walls.slide(from, to, radius), "slide", MINT),
    ] {
        picture.circle(centre, radius, colour);
        picture.label([centre[0] + 12.0, centre[1] - 22.0], text, colour);
    }
    picture.label([to[0] + 6.0, to[1] + 4.0], "to", GOLD);
    Ok(picture)
}

fn mover() -> Outcome {
    let walls = Walls::polygon([[200.0, 140.0], [280.0, 140.0], [280.0, 190.0], [200.0, 190.0]])?;
    let (mut picture, from, motion, radius) =
        (Picture::of(&walls), [50.0, 130.0], [340.0, 0.0], 22.0);
    let [mut long, mut short] = [(); 2].map(|()| Mover::new(from, radius));
    long.step(&walls, motion, 1.0);
    let step = |_| {
        short.step(&walls, motion, 0.01);
        short.position()
    };
    picture.dashes(&Vec::from_iter((0..100).map(step)), MINT);
    for (centre, text, colour) in [
        (from, "from", GOLD),
        (long.position(), "Mover", MINT),
        (walls.slide(from, [from[0] + motion[0], from[1]], radius), "slide", CORAL),
    ] {
        picture.circle(centre, radius, colour);
        picture.label([centre[0] + 22.0, centre[1] - 16.0], text, colour);
    }
    Ok(picture)
}

fn lead() -> Outcome {
    let (gun, road) =
        ([60.0, 160.0], [[420.0, 170.0], [420.0, 110.0], [250.0, 30.0], [120.0, 30.0]]);
    let tower = Gun::new(gun, 150.0);
    let straight = tower.intercept(road[0], [0.0, -60.0])?.point();
    let round = tower.intercept_path(road[0], road, 60.0)?.point();
    let mut picture = Picture::default();
    picture.line(&road, STEEL);
    picture.dashes(&[road[1], straight, gun], CORAL);
    picture.line(&[gun, round], MINT);
    for (point, colour) in [(gun, SKY), (road[0], GOLD), (straight, CORAL), (round, MINT)] {
        picture.circle(point, 6.0, colour);
    }
    picture.label([48.0, 185.0], "gun", SKY);
    picture.label([365.0, 175.0], "target", GOLD);
    picture.label([straight[0] - 75.0, straight[1] - 2.0], "intercept", CORAL);
    picture.label([round[0] - 90.0, round[1] + 42.0], "intercept_path", MINT);
    Ok(picture)
}

fn turret() -> Outcome {
    let (at, arc) = ([220.0, 100.0], Sector::around(Angle::ZERO, Turn::from_degrees(120.0)));
    let (mut turret, wanted) = (
        Turret::new(Gun::new(at, 1.0).barrel(85.0).arc(arc), Turn::from_degrees(5.0)),
        Angle::from_degrees(250.0),
    );
    turret.set_heading(Angle::from_degrees(110.0));
    let mut picture = Picture::default();
    picture.area(
        &arc.spread(50).map(|angle| angle.advance(at, 90.0)).chain([at]).collect::<Vec<_>>(),
        SKY,
    );
    picture.line(&[at, turret.muzzle()], GOLD);
    let mut trail = vec![turret.heading().advance(at, 60.0)];
    while turret.heading() != wanted {
        turret.turn_toward(wanted, 1.0);
        trail.push(turret.heading().advance(at, 60.0));
    }
    picture.dashes(&trail, MINT);
    picture.line(&[at, turret.muzzle()], MINT);
    picture.label([125.0, 104.0], "dead zone", CORAL);
    picture.label([105.0, 190.0], "from 110°", GOLD);
    picture.label([112.0, 20.0], "to -110°", MINT);
    picture.label([320.0, 104.0], "the long way: 220°", MINT);
    Ok(picture)
}

fn sight() -> Outcome {
    let mut walls = Walls::polygon([[170.0, 70.0], [195.0, 70.0], [195.0, 92.0], [170.0, 92.0]])?;
    walls.add_polyline([[300.0, 190.0], [260.0, 140.0], [330.0, 125.0]])?;
    let view =
        ViewCone::new([30.0, 100.0], Sector::around(Angle::ZERO, Turn::from_degrees(14.0)), 390.0);
    let (mut picture, mut polygon) = (Picture::of(&walls), Vec::new());
    view.outline(&walls, &mut polygon);
    picture.area(&polygon, GOLD);
    for centre in [[280.0, 65.0], [370.0, 74.0], [340.0, 160.0]] {
        let (text, colour) =
            if view.sees_circle(&walls, centre, 12.0) { ("seen", CORAL) } else { ("hidden", MINT) };
        picture.circle(centre, 12.0, colour);
        picture.label([centre[0] + 16.0, centre[1]], text, colour);
    }
    Ok(picture)
}

fn circles() -> Outcome {
    let (mut picture, mut circles, mut rng) =
        (Picture::default(), Circles::default(), fastrand::Rng::with_seed(6));
    let mut place =
        |_| ([15.0 + rng.f32() * 450.0, 38.0 + rng.f32() * 150.0], 4.0 + rng.u8(..5) as f32);
    let all: Vec<(Point, f32)> = (0..64).map(&mut place).collect();
    circles.rebuild(&all)?;
    let (mut colours, mut found, mut pairs) = (vec![STEEL; all.len()], Vec::new(), Vec::new());

    circles.overlaps(&mut pairs);
    pairs.as_flattened().iter().for_each(|&id| colours[id as usize] = "#f2f5ff");
    picture.label([412.0, 20.0], "overlaps", "#f2f5ff");

    let blast = [75.0, 110.0];
    circles.within(blast, 50.0, &mut found);
    found.iter().for_each(|near| colours[near.index()] = SKY);
    picture.dashes(
        &Vec::from_iter((0..=48).map(|slot| Angle::from_slot(slot, 48).advance(blast, 50.0))),
        SKY,
    );
    picture.label([20.0, 20.0], "within", SKY);
    let nearest = circles.nearest(blast).ok_or("there are circles")?;
    colours[nearest.index()] = MINT;
    picture.line(&[blast, nearest.centre()], MINT);
    picture.label([75.0, 20.0], "nearest", MINT);

    let sector = Sector::around(Angle::from_degrees(270.0), Turn::from_degrees(22.0));
    let (cone, mut outline) = (ViewCone::new([230.0, 190.0], sector, 145.0), Vec::new());
    cone.outline(&Walls::default(), &mut outline);
    picture.area(&outline, GOLD);
    circles.in_cone(cone, &mut found);
    found.iter().for_each(|near| colours[near.index()] = GOLD);
    picture.label([205.0, 20.0], "in_cone", GOLD);

    let from = [330.0, 30.0];
    let hit = circles.sweep(from, [400.0, 200.0], 3.0).ok_or("it hits")?;
    colours[hit.index()] = CORAL;
    picture.dashes(&[from, hit.centre()], CORAL);
    picture.circle(hit.centre(), 3.0, CORAL);
    picture.label([310.0, 20.0], "sweep", CORAL);

    all.iter()
        .zip(colours)
        .for_each(|(&(centre, radius), colour)| picture.circle(centre, radius, colour));
    Ok(picture)
}

fn main() -> Result<(), Box<dyn Error>> {
    for (name, picture) in [
        ("solids", solids()),
        ("circles", circles()),
        ("rays", rays()),
        ("slide", slide()),
        ("mover", mover()),
        ("lead", lead()),
        ("turret", turret()),
        ("sight", sight()),
    ] {
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"480\" height=\"200\" fill=\"none\" \
             stroke-width=\"2\" stroke-linecap=\"round\" font-family=\"sans-serif\" font-size=\"13\">\n\
             <rect width=\"480\" height=\"200\" fill=\"#0b1020\"/>\n{}</svg>\n",
            picture?.0
        );
        std::fs::write(format!("docs/pictures/{name}.svg"), svg)?;
    }
    Ok(())
}
