//! A stage's paths and shots as SVG, in the stage's own units.

use rumbo_arcade::{Chart, Ink};
use svg::node::element::{Circle, Group, Polygon, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};

use crate::text::printable;

const PIXELS: f32 = 640.0;
const MOST_SHOTS: usize = 20_000;

pub(crate) fn svg(chart: &Chart, title: &str) -> String {
    let stage = chart.stage();
    let ([[left, top], [right, bottom]], [width, height]) = (Chart::view(stage), stage.size());
    let pixel = (right - left).max(bottom - top) / PIXELS;
    let line_height = 18.0 * pixel;
    let view = [right - left, bottom - top + (chart.legend().count() as f32 + 0.5) * line_height];

    // A group for each kind, with its name in the legend.
    let groups = chart.legend().enumerate().map(|(row, (name, ink))| {
        let label = Text::new(printable(name))
            .set("x", 0)
            .set("y", bottom + (row as f32 + 0.7) * line_height)
            .set("font-size", 14.0 * pixel);
        Group::new().set("fill", ink.hex()).add(label)
    });
    let mut groups: Vec<Group> = groups.collect();
    let line = |points: &[[f32; 2]], ink: Ink| {
        let points: Vec<String> = points.iter().map(|[x, y]| format!("{x},{y}")).collect();
        let line = Polyline::new().set("points", points.join(" ")).set("fill", "none");
        line.set("stroke", ink.hex()).set("stroke-opacity", 0.5)
    };
    let inks: Vec<Ink> = chart.legend().map(|(_, ink)| ink).collect();
    for track in chart.tracks() {
        groups[track.kind].append(line(&track.points, inks[track.kind]));
    }
    for shot in chart.shots().iter().take(MOST_SHOTS) {
        let ([x, y], radius) = (shot.position(), shot.radius().max(pixel));
        let disc = Circle::new().set("cx", x).set("cy", y).set("r", radius);
        groups[stage.kinds().len() + shot.kind_index()].append(disc);
    }
    let mut notes = Group::new().set("fill", Ink::WHITE.hex()).set("font-size", 11.0 * pixel);
    if chart.player_track().len() > 1 {
        notes.append(line(chart.player_track(), Ink::WHITE));
    }
    for label in chart.labels() {
        let [x, y] = label.place;
        notes.append(Text::new(printable(&label.text)).set("x", x + 4.0 * pixel).set("y", y));
    }
    for ship in chart.ships() {
        let ([x, y], degrees, size) =
            (ship.position(), ship.heading().to_degrees(), chart.ship_size());
        let hull = Polygon::new()
            .set("points", "1,0 -0.8,0.7 -0.4,0 -0.8,-0.7")
            .set("transform", format!("translate({x} {y}) rotate({degrees}) scale({size})"));
        groups[ship.kind_index()].append(hull);
    }

    let sized =
        |[width, height]: [f32; 2]| Rectangle::new().set("width", width).set("height", height);
    let document = Document::new()
        .set("viewBox", (left, top, view[0], view[1]))
        .set("width", (view[0] / pixel).round())
        .set("height", (view[1] / pixel).round())
        .set("stroke-width", pixel)
        .set("font-family", "sans-serif")
        .add(Title::new(printable(title)))
        .add(sized(view).set("x", left).set("y", top).set("fill", Ink::SPACE.hex()))
        .add(sized([width, height]).set("fill", "none").set("stroke", Ink::STEEL.hex()));
    format!("{}\n", groups.into_iter().chain([notes]).fold(document, Document::add))
}
