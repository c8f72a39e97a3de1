//! Routes over their level. A pair with no route is two red dots.

use anyhow::{Context, Result};
use rumbo::Walls;
use rumbo_arcade::{Canvas, Ink, WallChart};
use svg::node::element::{Circle, Group, Path, Polyline, Title};
use svg::{Document, Node};

use super::Answer;
use crate::text::printable;

type Point = [f32; 2];

const ROUTE_INKS: [Ink; 4] = [Ink::GOLD, Ink::MINT, Ink::VIOLET, Ink::SKY];
/// In pixels.
const LINE: f32 = 1.5;
const DOT: f32 = 3.5;

pub(super) struct Drawing<'a> {
    title: String,
    walls: &'a Walls,
    answers: Vec<Answer>,
    radius: f32,
    /// The low and high corners of the frame, and its size in pixels.
    extent: [Point; 2],
    size: Point,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(level: &str, walls: &'a Walls, answers: Vec<Answer>, radius: f32) -> Self {
        let found = answers.iter().filter(|(_, route)| route.is_ok()).count();
        let title =
            format!("{}: {found} of {} routes, radius {radius}", printable(level), answers.len());
        // Routes may leave the level, so the frame is that of walls which include them.
        let limit =
            |point: &Point| point.map(|it| it.clamp(-Walls::MAX_COORDINATE, Walls::MAX_COORDINATE));
        let bounds = walls.bounds().unwrap_or_default();
        let all = Walls::polyline(answers.iter().flat_map(points).chain(&bounds).map(limit))
            .unwrap_or_default();
        let chart = WallChart::new(&all);
        Self { title, walls, answers, radius, extent: chart.extent(), size: chart.size() }
    }

    fn scale(&self) -> f32 {
        let [low, high] = self.extent;
        self.size[0].max(self.size[1]) / (high[0] - low[0]).max(high[1] - low[1])
    }

    fn inked(&self) -> impl Iterator<Item = (&Answer, Ink)> {
        let inks = self.answers.iter().zip(ROUTE_INKS.into_iter().cycle());
        inks.map(|(answer, ink)| (answer, if answer.1.is_ok() { ink } else { Ink::CORAL }))
    }

    /// In the level's own units. A faint band shows the disc's width.
    pub(super) fn to_svg(&self) -> Vec<u8> {
        let ([[left, top], [right, bottom]], scale) = (self.extent, self.scale());
        let lines =
            self.walls.iter().map(|(_, [[x1, y1], [x2, y2]])| format!("M{x1} {y1}L{x2} {y2}"));
        let mut document = Document::new()
            .set("viewBox", (left, top, right - left, bottom - top))
            .set("width", self.size[0])
            .set("height", self.size[1])
            .set("style", format!("background:{}", Ink::SPACE.hex()))
            .set("fill", "none")
            .set("stroke-width", LINE / scale)
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
            .add(Title::new(&self.title))
            .add(Path::new().set("stroke", Ink::STEEL.hex()).set("d", lines.collect::<String>()));
        for (pair, ((ends, route), ink)) in self.inked().enumerate() {
            let about = route
                .as_ref()
                .map_or_else(ToString::to_string, |it| format!("length {}", it.length()));
            let mut group = Group::new()
                .set("stroke", ink.hex())
                .add(Title::new(format!("pair {pair}: {about}")));
            if let Ok(route) = route {
                let line = Polyline::new().set("points", route.points().as_flattened().to_vec());
                group.append(
                    line.clone().set("stroke-width", 2.0 * self.radius).set("opacity", 0.15),
                );
                group.append(line);
            }
            for &[x, y] in ends {
                group.append(
                    Circle::new()
                        .set("cx", x)
                        .set("cy", y)
                        .set("r", DOT / scale)
                        .set("fill", ink.hex()),
                );
            }
            document.append(group);
        }
        format!("{document}\n").into_bytes()
    }

    pub(super) fn to_png(&self) -> Result<Vec<u8>> {
        let mut canvas = Canvas::captioned(self.size).context("the picture is empty")?;
        let (scale, low, size) = (self.scale(), self.extent[0], canvas.size());
        let place = |point: Point| {
            [0, 1].map(|i| (point[i] - low[i]) * scale + (size[i] - self.size[i]) / 2.0)
        };
        canvas.lines(self.walls.iter().map(|(_, ends)| ends.map(place)), LINE, Ink::STEEL);
        for ((ends, route), ink) in self.inked() {
            let legs = route.iter().flat_map(|route| route.points().windows(2));
            canvas.lines(legs.map(|leg| [place(leg[0]), place(leg[1])]), LINE, ink);
            ends.iter().for_each(|&end| canvas.disc(place(end), DOT, ink));
        }
        canvas.bars(&self.title, "Red dots have no route");
        Ok(canvas.to_png()?)
    }
}

fn points((ends, route): &Answer) -> &[Point] {
    route.as_ref().map_or(ends, |route| route.points())
}
