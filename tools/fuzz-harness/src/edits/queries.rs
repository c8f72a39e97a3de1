//! Queries of walls, and what each must equal.

use rumbo::{Angle, Hit, Mover, Nearest, Query, Sector, Turn, ViewCone, Walls, segment};

use super::model::Model;
use super::places::{Places, Point};

/// A query and its range.
fn query<'a>(walls: &'a Walls, places: &mut Places<'_, '_>) -> (Query<'a>, f32) {
    let mask = places.choices.pick(&[u32::MAX, u32::MAX, 1, 2, 3, 6, 0]);
    let range = if places.choices.flag() { places.length() } else { f32::INFINITY };
    (walls.query().layers(mask).range(range), range)
}

fn is_finite(point: Point) -> bool {
    point.into_iter().all(f32::is_finite)
}

pub(super) fn nearest(walls: &Walls, model: &Model, places: &mut Places<'_, '_>) {
    let ((query, range), point) = (query(walls, places), places.point(walls));
    let measured = model.on_layers(query.mask()).filter(|_| is_finite(point)).map(|(id, row)| {
        let [a, b] = row.ends;
        (segment::distance_squared(point, a, b), id, segment::closest_point(point, a, b))
    });
    let mut all = Vec::from_iter(measured.filter(|it| it.0.is_finite() && it.0.sqrt() <= range));
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let brief = |near: Nearest| (near.distance_squared(), near.wall().index(), near.point());
    assert_eq!(query.nearest(point).map(brief), all.first().copied(), "from {point:?}");

    // A wall's own distance is just enough to reach it.
    if let Some(radius) = all.get(places.choices.below(8)).map(|it| it.0.sqrt()) {
        let mut found = Vec::new();
        query.within(point, radius, &mut found);
        all.retain(|it| it.0.sqrt() <= radius);
        assert_eq!(Vec::from_iter(found.into_iter().map(brief)), all, "from {point:?}");
    }
}

pub(super) fn cast(walls: &Walls, model: &Model, places: &mut Places<'_, '_>) {
    let ((query, range), [from, to]) =
        (query(walls, places), [(); 2].map(|()| places.point(walls)));
    let radius = places.choices.flag().then(|| places.length());
    let cast = |query: Query<'_>| match radius {
        Some(radius) => query.sweep(from, to, radius),
        None => query.cast(from, to),
    };
    let brief = |id, hit: Hit| (hit.distance(), id, hit.point(), hit.centre(), hit.normal());
    let rows = model.on_layers(query.mask());
    let hits = rows.filter_map(|(id, row)| Some(brief(id, cast(row.alone().query())?)));
    let first = hits.min_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(
        cast(query).map(|hit| brief(hit.wall().index(), hit)),
        first.filter(|hit| hit.0 <= range),
        "from {from:?} to {to:?}, radius {radius:?}"
    );
    if radius.is_none() {
        let is_clear = first.is_none() && is_finite(from) && is_finite(to);
        assert_eq!(query.is_clear(from, to), is_clear, "from {from:?} to {to:?}");
    }
}

/// `found` still holds the last batch's answers.
pub(super) fn batches(
    walls: &Walls,
    places: &mut Places<'_, '_>,
    found: &mut Vec<Option<Nearest>>,
) {
    let (query, mut rays) = (query(walls, places).0, places.scatter());
    for _ in 0..places.choices.below(4) {
        let at = places.choices.below(rays.len() + 1);
        rays.insert(at, [(); 2].map(|()| places.point(walls)));
    }
    query.nearest_each(rays.iter().map(|ray| ray[0]), found);
    assert_eq!(*found, Vec::from_iter(rays.iter().map(|ray| query.nearest(ray[0]))));
    let mut hits = Vec::new();
    query.cast_each(rays.iter().copied(), &mut hits);
    assert_eq!(hits, Vec::from_iter(rays.iter().map(|&[from, to]| query.cast(from, to))));
}

/// The same walls with the same ids, in a new index that is not baked.
pub(super) fn reloaded(walls: &Walls) -> Walls {
    postcard::from_bytes(&postcard::to_allocvec(walls).unwrap()).unwrap()
}

pub(super) fn as_if_fresh(walls: &Walls, places: &mut Places<'_, '_>) {
    let (fresh, mask) = (reloaded(walls), query(walls, places).0.mask());
    let ([from, to], size) = ([(); 2].map(|()| places.point(walls)), places.length());
    let facing = Angle::from_slot(places.choices.below(24), 24);
    let width = Turn::from_degrees(places.choices.pick(&[180.0, 90.0, 45.0, 10.0, 0.0, 135.0]));
    let (cone, sort) =
        (ViewCone::new(from, Sector::around(facing, width), size), places.choices.below(4));
    let [edited, fresh] = [walls, &fresh].map(|walls| {
        let (query, mut points) = (walls.query().layers(mask), Vec::new());
        match sort {
            0 | 1 => cone.outline(query, &mut points),
            2 => {
                let mut mover = Mover::new(from, size);
                let step = mover.step(query, [0, 1].map(|axis| to[axis] - from[axis]), 1.0);
                points.extend(step.contacts().iter().map(|contact| contact.point()));
                points.extend(query.ricochet(from, facing, 8.0, size).take(4).map(|it| it.point()));
                points.extend([query.slide(from, to, size), query.stop_short(from, to)]);
                points.push(mover.position());
            }
            _ => points.extend(query.nearest_free(from, size)),
        }
        let inside = (query.solid_at(from), query.signed_distance(from));
        // As text, in which NaN equals itself.
        format!("{:?}", (points, inside, query.bounds(), cone.sees(query, to)))
    });
    assert_eq!(edited, fresh, "query {sort} of {cone:?} to {to:?}");
}
