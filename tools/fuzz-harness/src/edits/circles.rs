//! `Circles`, against a plain scan.

use rumbo::{Circles, Neighbour, Walls};

use super::places::{Places, Point};

fn squared(a: Point, b: Point) -> f64 {
    let [x, y] = [0, 1].map(|axis| f64::from(a[axis]) - f64::from(b[axis]));
    x * x + y * y
}

/// The set is used again, so that nothing may be left over from the last frame.
pub(super) fn rebuild_and_query(circles: &mut Circles, places: &mut Places<'_, '_>) {
    let none = &Walls::default();
    let scattered = places.scatter().into_iter().zip(0..);
    let mut items =
        Vec::from_iter(scattered.map(|([a, b], id)| (a, (a[0] - b[0]).abs(), 1 + id % 3)));
    items.extend((0..places.choices.below(4)).map(|_| (places.point(none), places.length(), 1)));
    let is_sound = |&([x, y], radius, _): &(Point, f32, u32)| {
        [x, y, radius].into_iter().all(f32::is_finite) && radius >= 0.0
    };
    assert_eq!(circles.rebuild(&items).is_ok(), items.iter().all(is_sound));
    let ([from, to], size) = ([(); 2].map(|()| places.point(none)), places.length());
    if !items.iter().all(is_sound) || !is_sound(&(from, size, 0)) {
        return;
    }
    let mask = places.choices.pick(&[u32::MAX, 1, 2]);
    let query = circles.query().layers(mask);
    let considered = items.iter().copied().enumerate().filter(|(_, item)| item.2 & mask != 0);

    let mut all = Vec::from_iter(considered.clone().map(|(id, (centre, radius, _))| {
        (((squared(from, centre).sqrt() - f64::from(radius)) as f32).min(f32::MAX), id)
    }));
    let (brief, mut found) = (|near: &Neighbour| (near.distance(), near.index()), Vec::new());
    query.within(from, size, &mut found);
    assert!(found.iter().map(brief).eq(all.iter().copied().filter(|near| near.0 <= size)));
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(query.nearest(from).as_ref().map(brief), all.first().copied());
    all.truncate(places.choices.below(40));
    query.k_nearest(from, all.len(), &mut found);
    assert_eq!(Vec::from_iter(found.iter().map(brief)), all);

    if places.choices.flag() {
        let (mut pairs, mut expected) = (Vec::new(), Vec::new());
        for (first, a) in considered.clone() {
            for (second, b) in considered.clone().filter(|&(second, _)| second > first) {
                let reach = f64::from(a.1) + f64::from(b.1);
                expected.extend(
                    (squared(a.0, b.0) <= reach * reach).then_some([first as u32, second as u32]),
                );
            }
        }
        query.overlaps(&mut pairs);
        assert_eq!(pairs, expected);
    } else {
        let mut alone = Circles::default();
        let hits = considered.filter_map(|(id, item)| {
            alone.rebuild([item]).unwrap();
            Some((alone.sweep(from, to, size)?.distance(), id))
        });
        let first = hits.min_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(query.sweep(from, to, size).map(|hit| (hit.distance(), hit.index())), first);
    }
}
