//! Each behaviour, with values worked by hand.

use rumbo::{Angle, Turn};
use rumbo_nav::{Steering, Wander};

fn agent() -> Steering {
    Steering::new([0.0, 0.0], 10.0)
}

#[track_caller]
fn assert_wants(steering: Steering, velocity: [f32; 2]) {
    assert!(
        rumbo::distance_squared(steering.velocity(), velocity) < 1e-8,
        "{:?}",
        steering.velocity()
    );
}

#[test]
fn each_alone() {
    assert_wants(agent().seek([3.0, 4.0]), [6.0, 8.0]);
    assert_wants(agent().arrive([3.0, 4.0], 10.0), [3.0, 4.0]);
    assert_wants(agent().arrive([30.0, 40.0], 10.0), [6.0, 8.0]);
    assert_wants(agent().flee([3.0, 4.0], 10.0), [-3.0, -4.0]);
    assert_wants(agent().flee([3.0, 4.0], 5.0), [0.0, 0.0]);
    assert_wants(agent().pursue([80.0, 0.0], [0.0, 6.0]), [8.0, 6.0]);
    assert_wants(agent().pursue([80.0, 0.0], [60.0, 0.0]), [10.0, 0.0]);
    assert_wants(
        agent().separate([[5.0, 0.0], [0.0, 0.0], [0.0, -8.0], [20.0, 0.0]], 10.0),
        [-5.0, 2.0],
    );
    assert_wants(agent().align([[4.0, 0.0], [0.0, 2.0]]), [2.0, 1.0]);
    assert_wants(agent().cohere([[4.0, 0.0], [0.0, 2.0]], 5.0), [4.0, 2.0]);
}

#[test]
fn sums_are_weighted_and_cut_to_the_top_speed() {
    assert_wants(agent().weight(0.5).seek([1.0, 0.0]).weight(0.2).seek([0.0, 9.0]), [5.0, 2.0]);
    assert_wants(agent().weight(3.0).seek([1.0, 0.0]).weight(4.0).seek([0.0, 9.0]), [6.0, 8.0]);
}

#[test]
fn nonsense_asks_for_nothing() {
    let (nobody, here) = ([[0.0f32; 2]; 0], [0.0; 2]);
    assert_wants(
        agent().seek(here).arrive(here, 0.0).flee(here, 1.0).align(nobody).cohere(nobody, 0.0),
        here,
    );
    for bad in [[f32::NAN; 2], [f32::INFINITY; 2]] {
        let steering =
            agent().seek([1.0, 0.0]).seek(bad).arrive(bad, 1.0).pursue(bad, bad).align([bad]);
        assert_wants(steering, [10.0, 0.0]);
        assert_wants(Steering::new(here, bad[0]).seek([1.0, 0.0]), here);
    }
}

#[test]
fn wandering_is_seeded_and_turns_both_ways_within_its_rate() {
    let headings = |seed| {
        let mut wander = Wander::new(seed, Turn::from_degrees(100.0));
        [(); 300].map(|()| Angle::from_vector(agent().wander(&mut wander, 0.1).velocity()).unwrap())
    };
    assert_eq!(headings(1), headings(1));
    assert_ne!(headings(1), headings(2));
    let turns: Vec<f32> =
        headings(1).windows(2).map(|it| it[0].turn_to(it[1]).to_degrees()).collect();
    assert!(turns.iter().all(|turn| turn.abs() <= 10.001));
    assert!(turns.iter().any(|&turn| turn > 5.0) && turns.iter().any(|&turn| turn < -5.0));
}
