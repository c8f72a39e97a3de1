//! `Walls::grid` gives each edge between solid and empty once, in the longest possible runs.

use std::collections::BTreeSet;

use rumbo::{WallErrorKind, Walls};

#[test]
fn walls_are_the_edges_between_solid_and_empty() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (size, mut solid) = ([rng.usize(..9), rng.usize(..9)], BTreeSet::new());
        let is_solid = |x, y| rng.bool() && solid.insert([x as i32, y as i32]);
        let walls = Walls::grid(size, [2.0, 3.0], is_solid).unwrap();

        // Each edge is a start and a direction, clockwise round its cell.
        let mut edges = BTreeSet::new();
        for &[x, y] in &solid {
            let sides = [
                ([x, y], [1, 0]),
                ([x + 1, y], [0, 1]),
                ([x + 1, y + 1], [-1, 0]),
                ([x, y + 1], [0, -1]),
            ];
            edges.extend(sides.iter().filter(|(_, [dx, dy])| !solid.contains(&[x + dy, y - dx])));
        }
        let mut undrawn: BTreeSet<([i32; 2], [i32; 2])> = edges.clone();
        for (_, ends) in walls.iter() {
            let [mut at, end] = ends.map(|[x, y]| [(x / 2.0) as i32, (y / 3.0) as i32]);
            let way = [0, 1].map(|axis| (end[axis] - at[axis]).signum());
            assert!(at != end && !edges.contains(&(end, way)), "a run stops short");
            while at != end {
                assert!(undrawn.remove(&(at, way)));
                at = [at[0] + way[0], at[1] + way[1]];
            }
        }
        assert!(undrawn.is_empty());
    }
}

#[test]
fn odd_sizes_are_refused() {
    let kind = |size, cell| Walls::grid(size, [cell; 2], |_, _| true).unwrap_err().kind();
    assert_eq!(kind([1, 1], f32::NAN), WallErrorKind::NotFinite);
    assert_eq!(kind([3, 3], 4e8), WallErrorKind::TooFar);
    assert_eq!(kind([usize::MAX, 1], 1.0), WallErrorKind::TooMany);
}
