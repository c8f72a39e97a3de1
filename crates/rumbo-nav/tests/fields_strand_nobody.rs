//! A field leads to the goal from wherever there is a route, and from nowhere else.

mod support;

use fastrand::Rng;
use rumbo::{WallId, Walls};
use rumbo_nav::{FlowField, NavErrorKind, Router};
use support::{Level, Point, clearance, distance, maze, rectangle, walls};

/// The length of a walk along the flow, if it gets there within `most`.
fn walk(
    field: &FlowField,
    walls: &Walls,
    [mut at, goal]: [Point; 2],
    [radius, step, most]: [f32; 3],
) -> Result<f32, Point> {
    let mut length = 0.0;
    for _ in 0..(most / step) as usize {
        let flow = field.flow(at).ok_or(at)?;
        if flow.distance() < step && distance(at, goal) < step {
            return Ok(length);
        }
        let [x, y] = flow.direction();
        let next = walls.slide(at, [at[0] + x * step, at[1] + y * step], radius);
        (at, length) = (next, length + distance(at, next));
    }
    Err(at)
}

fn compare(seeds: std::ops::Range<u64>, has_one_ways: bool) {
    let (mut lengths, mut failures) = ([0.0; 2], Vec::new());
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let level = Level::awkward(rng);
        let (mut walls, mut router, radius) =
            (walls(&level.segments), Router::default(), level.radius);
        for wall in (4..walls.len()).filter(|_| has_one_ways && rng.u8(..3) == 0) {
            walls.set_one_way(WallId::new(wall), true).unwrap();
        }
        let Some(goal) = level.free_point(rng) else { continue };
        let cell = rng.choice([0.4, 1.0, 1.3, 3.0]).unwrap();
        let mut field = FlowField::new(radius, cell);
        field.update(&walls, [goal]).unwrap();
        for from in (0..8).filter_map(|_| level.free_point(rng)) {
            let (case, flow) = (
                format!("seed {seed}, radius {radius}, cell {cell}, {from:?} to {goal:?}"),
                field.flow(from),
            );
            let Ok(route) = router.route(&walls, from, goal, radius) else {
                failures.extend(
                    flow.filter(|_| !has_one_ways).map(|_| format!("{case}: a false flow")),
                );
                continue;
            };
            if let Some(flow) = flow.filter(|_| !has_one_ways) {
                assert!(clearance(&[from, flow.next()], &level.segments) > 0.0, "{case}");
            }
            match walk(&field, &walls, [from, goal], [radius, 0.06, 3.0 * route.length() + 10.0]) {
                Ok(length) => lengths = [lengths[0] + length, lengths[1] + route.length()],
                Err(at) => {
                    failures.push(format!("{case}: stranded at {at:?}, {:?}", field.flow(at)))
                }
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{} failures: {:#?}",
        failures.len(),
        &failures[..failures.len().min(12)]
    );
    assert!(lengths[0] > 0.9 * lengths[1] && lengths[0] < 1.15 * lengths[1], "{lengths:?}");
}

#[test]
fn on_awkward_levels() {
    compare(0..150, false);
}

#[test]
fn among_one_way_walls() {
    compare(150..250, true);
}

#[test]
#[ignore = "a soak"]
fn on_many_more() {
    compare(1000..5000, false);
    compare(5000..7000, true);
}

#[test]
fn edits_and_moved_goals_give_what_a_new_field_does() {
    let rng = &mut Rng::with_seed(1);
    let (mut walls, mut field) = (walls(&maze(rng, 10, 10)), FlowField::new(2.0, 4.0));
    let point = |rng: &mut Rng| [(); 2].map(|()| rng.f32() * 120.0 - 10.0);
    for _ in 0..25 {
        let (wall, start) = (WallId::new(rng.usize(..walls.len())), point(rng));
        match rng.bool() {
            true => walls.set_enabled(wall, !walls.is_enabled(wall)).unwrap(),
            false => walls.set_ends(wall, [start, start.map(|it| it + rng.f32() * 20.0)]).unwrap(),
        }
        let (goals, mut fresh) = ([point(rng), point(rng)], FlowField::new(2.0, 4.0));
        field.update(&walls, goals).unwrap();
        fresh.update(&walls, goals).unwrap();
        for at in (0..300).map(|_| point(rng)) {
            assert_eq!(field.flow(at), fresh.flow(at));
        }
    }
}

#[test]
fn it_leads_straight_to_the_nearest_goal_from_anywhere_in_the_open() {
    let (walls, mut field) = (Walls::default(), FlowField::new(1.0, 2.0));
    let goals = [[0.0, 0.0], [200.0, 100.0]];
    field.update(&walls, goals).unwrap();
    for (from, goal) in [([60.0, 23.0], 0), ([131.0, 70.0], 1), ([1.0, 1.0], 0)] {
        let flow = field.flow(from).unwrap();
        let error = rumbo::Angle::between(from, goals[goal])
            .unwrap()
            .turn_to(rumbo::Angle::from_vector(flow.direction()).unwrap());
        assert_eq!(flow.goal(), goal);
        assert!(
            error.abs().to_degrees() < 5.0
                && (flow.distance() / distance(from, goals[goal]) - 1.0).abs() < 0.03
        );
    }
    assert_eq!(
        walk(&field, &walls, [[-500.0, 40.0], goals[0]], [1.0, 0.5, 600.0]).map(|it| it < 540.0),
        Ok(true)
    );
}

#[test]
fn bad_numbers_and_too_many_cells_are_refused() {
    let room = walls(&rectangle([0.0; 2], [1e5; 2]));
    let refusal = |mut field: FlowField, goal: Point| {
        let kind = field.update(&room, [goal]).err().map(|error| error.kind());
        assert_eq!(field.flow([50.0; 2]).is_none(), kind.is_some());
        kind
    };
    assert_eq!(refusal(FlowField::new(1.0, 2.0), [5.0; 2]), Some(NavErrorKind::TooLarge));
    assert_eq!(refusal(FlowField::new(1.0, 2.0).area([[0.0; 2], [100.0; 2]]), [5.0; 2]), None);
    for bad in [f32::NAN, f32::INFINITY, -2e9] {
        let fields = [
            FlowField::new(bad, 1e4),
            FlowField::new(1.0, bad),
            FlowField::new(1.0, 2.0).area([[bad; 2]; 2]),
        ];
        assert_eq!(
            fields.map(|field| refusal(field, [5.0; 2])),
            [Some(NavErrorKind::BadNumber); 3]
        );
        assert_eq!(refusal(FlowField::new(1.0, 1e4), [bad; 2]), Some(NavErrorKind::BadNumber));
    }
}

#[test]
fn a_crowded_cell_is_refused_before_most_of_its_walls_are_surveyed() {
    const COUNT: u32 = 10_000;
    let place = |index: u32| [index % 100, index / 100].map(|it| it as f32 * 10.0);
    let sticks = Walls::new((0..COUNT).map(place).map(|[x, y]| [[x, y], [x + 3.0, y]])).unwrap();
    let update = |mut field: FlowField| field.update(&sticks, [[5.0; 2]]);
    let elsewhere = FlowField::new(1.0, 1000.0).area([[1e6; 2]; 2]);
    let indexing = allocation_counter::measure(|| update(elsewhere).unwrap());
    let refusing = allocation_counter::measure(|| {
        let error = update(FlowField::new(1.0, 1000.0)).unwrap_err();
        assert_eq!(error.kind(), NavErrorKind::TooLarge);
        assert!(error.to_string().contains("make the cells smaller"));
    });
    // Surveying a wall allocates at least once.
    assert!(refusing.count_total < indexing.count_total + u64::from(COUNT) / 2);
}

#[test]
fn a_disc_as_wide_as_the_level_goes_round_it_and_needs_little_memory() {
    let place = |index: u32| [index % 20, index / 20].map(|it| it as f32 * 10.0);
    let sticks = Walls::new((0..400).map(place).map(|[x, y]| [[x, y], [x + 3.0, y]])).unwrap();
    let (mut field, [from, goal]) = (FlowField::new(200.0, 5.0), [[-210.0, 95.0], [403.0, 95.0]]);
    let memory = allocation_counter::measure(|| field.update(&sticks, [goal]).unwrap());
    assert!(memory.bytes_max < 16 << 20, "{memory:?}");
    assert_eq!(field.flow([95.0; 2]), None);
    let shortest = Router::default().route(&sticks, from, goal, 200.0).unwrap().length();
    let walked = walk(&field, &sticks, [from, goal], [200.0, 1.0, 2.0 * shortest]).unwrap();
    assert!(walked < 1.05 * shortest, "{walked} against {shortest}");
}
