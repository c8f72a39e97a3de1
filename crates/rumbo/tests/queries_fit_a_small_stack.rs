//! A game's thread may have little stack. `.ci/workspace` runs this unoptimised too.

use rumbo::{Circles, Mover, Sector, ViewCone, Walls};

#[test]
fn sixty_four_kibibytes_are_enough() {
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(|| {
        let corners = || (0..2500).map(|index| [index % 50, index / 50].map(|it| it as f32 * 10.0));
        let mut walls = Walls::new(corners().map(|[x, y]| [[x, y], [x + 4.0, y]])).unwrap();
        let (from, to, mut found) = ([102.0, 103.0], [102.0, 400.0], Vec::new());
        assert_eq!(walls.nearest(from).unwrap().distance(), 3.0);
        assert_eq!(walls.cast(from, to).unwrap().distance(), 7.0);
        assert_eq!(walls.sweep(from, to, 1.0).unwrap().distance(), 6.0);
        assert_eq!(Mover::new(from, 1.0).step(&walls, [0.0, 9.0], 1.0).contacts().len(), 1);
        walls.nearest_each([from; 100], &mut found);
        let (mut hits, mut outline) = (Vec::new(), Vec::new());
        walls.cast_each([[from, to]; 100], &mut hits);
        assert_eq!(hits, vec![walls.cast(from, to); 100]);
        ViewCone::new(from, Sector::FULL, 20.0).outline(&walls, &mut outline);
        assert!(outline.contains(&[104.0, 100.0]));
        // A large level is baked in another form.
        let more = corners().map(|[x, y]| [[x, y + 900.0], [x + 4.0, y + 900.0]]);
        let mut large = Walls::new(walls.iter().map(|(_, ends)| ends).chain(more)).unwrap();
        for walls in [&mut walls, &mut large] {
            walls.bake();
            assert_eq!(found, vec![walls.nearest(from); 100]);
            walls.nearest_each([from; 100], &mut found);
        }

        let (mut circles, mut pairs) = (Circles::default(), Vec::new());
        circles.rebuild(corners().map(|centre| (centre, 5.0))).unwrap();
        circles.overlaps(&mut pairs);
        assert_eq!(pairs.len(), 2 * 50 * 49);
        assert_eq!(circles.cast([-20.0, 0.0], [900.0, 0.0]).unwrap().distance(), 15.0);
    });
    thread.unwrap().join().unwrap();
}
