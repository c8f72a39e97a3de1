//! polyanya, at its default of five sides to a half circle. That cuts corners, to its advantage.

use polyanya::{Mesh, Triangulation};

use super::level::{Level, area};
use crate::scenes::Point;

pub struct Outlines {
    outer: Vec<Point>,
    obstacles: Vec<Vec<Point>>,
    /// Whether the outer edge is a wall, rather than a frame far from them all.
    is_walled: bool,
    radius: f32,
}

impl Outlines {
    /// Rings where the level has them, since that makes the smallest mesh. Otherwise each wall.
    pub fn new(level: &Level) -> Self {
        let (radius, [low, high]) = (level.radius, level.bounds);
        if let Some(mut rings) = level.rings() {
            let outer = rings.remove(0);
            rings.retain(|ring| area(ring) * area(&outer) < 0.0);
            return Self { outer, obstacles: rings, is_walled: true, radius };
        }
        let ([left, top], [right, bottom]) =
            (low.map(|it| it - 4.0 * radius), high.map(|it| it + 4.0 * radius));
        let outer = vec![[left, top], [right, top], [right, bottom], [left, bottom]];
        let sticks = level.segments.iter().filter(|[a, b]| a != b).map(|ends| ends.to_vec());
        Self { outer, obstacles: sticks.collect(), is_walled: false, radius }
    }

    pub fn triangulation(&self) -> Triangulation {
        let outer: Vec<_> = self.outer.iter().map(|&point| point.into()).collect();
        let mut triangulation = Triangulation::from_outer_edges(&outer);
        triangulation.set_agent_radius(self.radius);
        triangulation.agent_radius_on_outer_edge(self.is_walled);
        triangulation
            .add_obstacles(self.obstacles.iter().map(|it| it.iter().map(|&point| point.into())));
        triangulation
    }

    /// With all that does not change already triangulated, for a quick [`rebake`].
    pub fn prebuilt(&self) -> Triangulation {
        let mut triangulation = self.triangulation();
        triangulation.prebuild();
        // The prebuilt part has the outer edge, which would otherwise be inflated each time.
        triangulation.agent_radius_on_outer_edge(false);
        triangulation
    }
}

/// The quickest mesh to make.
pub fn rebake(prebuilt: &Triangulation, door: Option<[Point; 2]>) -> Mesh {
    let Some(door) = door else { return prebuilt.as_navmesh() };
    let mut triangulation = prebuilt.clone();
    triangulation.add_obstacle(door.map(Into::into));
    triangulation.as_navmesh()
}

/// The quickest mesh to search.
pub fn polished(mut mesh: Mesh) -> Mesh {
    // Later passes are slow, and merge few.
    mesh.merge_polygons();
    mesh.bake();
    mesh
}

pub fn length(mesh: &Mesh, [from, to]: [Point; 2]) -> Option<f32> {
    let [from, to] = [from, to].map(|point| polyanya::Coords::on_mesh(point.into()));
    mesh.path(from, to).map(|path| path.length)
}
