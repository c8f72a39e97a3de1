//! Every tangent between every two wall ends, each tested against every wall. It shares no code
//! with the library, and has no index, no tolerance to speak of, and no cleverness.

use std::f64::consts::{PI, TAU};

pub(crate) type P = [f64; 2];

pub(crate) fn wide([x, y]: [f32; 2]) -> P {
    [x.into(), y.into()]
}

pub(crate) fn distance(a: P, b: P) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

fn closest(p: P, [a, b]: [P; 2]) -> P {
    let span = [b[0] - a[0], b[1] - a[1]];
    let t = ((p[0] - a[0]) * span[0] + (p[1] - a[1]) * span[1])
        / (span[0] * span[0] + span[1] * span[1]);
    let t = if t.is_nan() { 0.0 } else { t.clamp(0.0, 1.0) };
    [a[0] + span[0] * t, a[1] + span[1] * t]
}

pub(crate) fn gap(leg: [P; 2], wall: [P; 2]) -> f64 {
    let side = |[a, b]: [P; 2], p: P| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    let parts = |line, [a, b]: [P; 2]| side(line, a) * side(line, b) < -1e-18;
    if parts(leg, wall) && parts(wall, leg) {
        return 0.0;
    }
    let ends = [(leg[0], wall), (leg[1], wall), (wall[0], leg), (wall[1], leg)];
    ends.map(|(p, segment)| distance(p, closest(p, segment))).into_iter().fold(f64::MAX, f64::min)
}

pub(crate) struct BruteForce {
    walls: Vec<[P; 2]>,
    ends: Vec<P>,
    radius: f64,
    /// Each place where a tangent meets a circle: the circle and the angle.
    stops: Vec<(usize, f64)>,
    edges: Vec<(usize, usize, f64)>,
}

impl BruteForce {
    pub(crate) fn new(walls: &[[[f32; 2]; 2]], radius: f64) -> Self {
        let walls: Vec<[P; 2]> = walls.iter().map(|wall| wall.map(wide)).collect();
        let mut ends = walls.as_flattened().to_vec();
        ends.sort_by(|a, b| a.partial_cmp(b).unwrap());
        ends.dedup();
        let mut all = Self { walls, ends, radius, stops: Vec::new(), edges: Vec::new() };
        for (i, j) in (0..all.ends.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let (toward, apart) =
                (bearing(all.ends[i], all.ends[j]), distance(all.ends[i], all.ends[j]));
            let inner = libm::acos((2.0 * radius / apart).min(1.0));
            for (turn, flip) in [(PI / 2.0, 0.0), (-PI / 2.0, 0.0), (inner, PI), (-inner, PI)] {
                let stops = [(i, toward + turn), (j, toward + turn + flip)];
                let leg = stops.map(|stop| all.place(stop));
                if all.is_clear(leg) {
                    all.edges.push((
                        all.stops.len(),
                        all.stops.len() + 1,
                        distance(leg[0], leg[1]),
                    ));
                    all.stops.extend(stops);
                }
            }
        }
        all
    }

    fn place(&self, (circle, angle): (usize, f64)) -> P {
        let [x, y] = self.ends[circle];
        [x + self.radius * libm::cos(angle), y + self.radius * libm::sin(angle)]
    }

    pub(crate) fn is_clear(&self, leg: [P; 2]) -> bool {
        self.walls.iter().all(|&wall| gap(leg, wall) >= self.radius - 1e-9)
    }

    /// An arc is deepest in a wall where it points at it, or at one of its ends.
    fn arc_is_clear(&self, circle: usize, from: f64, turn: f64) -> bool {
        let centre = self.ends[circle];
        let near = self
            .walls
            .iter()
            .filter(|&&wall| distance(centre, closest(centre, wall)) < 2.0 * self.radius);
        let toward = near
            .flat_map(|&wall| [closest(centre, wall), wall[0], wall[1]])
            .map(|p| bearing(centre, p));
        let mut inside = toward.filter(|angle| (angle - from).rem_euclid(TAU) < turn);
        inside.all(|angle| self.is_clear([self.place((circle, angle)); 2]))
    }

    /// The length of the shortest route, with true arcs.
    pub(crate) fn length(&self, from: [f32; 2], to: [f32; 2]) -> Option<f64> {
        let points = [wide(from), wide(to)];
        if self.is_clear(points) {
            return Some(distance(points[0], points[1]));
        }
        // The two points come after the graph's own stops, on no circle.
        let (mut stops, mut edges, first) =
            (self.stops.clone(), self.edges.clone(), self.stops.len());
        stops.extend([(usize::MAX, 0.0); 2]);
        for (node, point) in (first..).zip(points) {
            for (circle, &end) in self.ends.iter().enumerate() {
                let turn = libm::acos((self.radius / distance(point, end)).min(1.0));
                for stop in [turn, -turn].map(|turn| (circle, bearing(end, point) + turn)) {
                    if self.is_clear([point, self.place(stop)]) {
                        edges.push((node, stops.len(), distance(point, self.place(stop))));
                        stops.push(stop);
                    }
                }
            }
        }
        for circle in 0..self.ends.len() {
            let on_it = stops.iter().enumerate().filter(|(_, stop)| stop.0 == circle);
            let mut ring: Vec<_> =
                on_it.map(|(node, stop)| (stop.1.rem_euclid(TAU), node)).collect();
            ring.sort_by(|a, b| a.partial_cmp(b).unwrap());
            for (&(from, a), &(to, b)) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let turn = (to - from).rem_euclid(TAU);
                if self.arc_is_clear(circle, from, turn) {
                    edges.push((a, b, turn * self.radius));
                }
            }
        }
        let mut lengths = vec![f64::INFINITY; stops.len()];
        lengths[first] = 0.0;
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (a, b, length) in
                edges.iter().flat_map(|&(a, b, length)| [(a, b, length), (b, a, length)])
            {
                if lengths[a] + length < lengths[b] {
                    (lengths[b], has_changed) = (lengths[a] + length, true);
                }
            }
        }
        Some(lengths[first + 1]).filter(|length| length.is_finite())
    }
}

fn bearing(from: P, to: P) -> f64 {
    libm::atan2(to[1] - from[1], to[0] - from[0])
}
