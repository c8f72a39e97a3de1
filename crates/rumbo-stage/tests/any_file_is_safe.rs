//! A file either is refused, or plays with no panic, no hang and no NaN.

mod support;

use fastrand::Rng;
use rumbo_stage::Stage;
use support::{HEAD, built_ins, pass, play, stage};

#[track_caller]
fn refusal(body: &str) -> String {
    Stage::parse(&format!("{HEAD}{body}")).unwrap_err().to_string()
}

fn survives(text: &str) -> bool {
    let stage = match Stage::parse(text) {
        Ok(stage) => stage,
        Err(error) => {
            assert!(error.diagnostics().iter().all(|mistake| text.get(mistake.span()).is_some()));
            return false;
        }
    };
    let mut run = stage.start(0);
    for _ in 0..if stage.ship_count() > 1000 { 3 } else { 400 } {
        play(&mut run);
        assert!(run.ships().flat_map(|ship| ship.position()).all(f32::is_finite), "{text}");
        assert!(
            run.shots().iter().take(50).flat_map(|shot| shot.position()).all(f32::is_finite),
            "{text}"
        );
        if run.shots().caps().next().is_some() {
            break;
        }
    }
    true
}

#[test]
fn extreme_numbers_and_stray_edits() {
    let rng = &mut Rng::with_seed(1);
    let extremes = ["0", "0.001", "1e-300", "1", "-1", "86400", "1e6", "-1e6", "180", "360"];
    let strays = ["\"", "'", "\n", "\r", "\0", "é", "👾", "[", "{", ".", "=", "\\", ""];
    let mut loaded = 0;
    for stage in built_ins() {
        for round in 0..if stage.format() == 1 { 600 } else { 60 } {
            // At two ticks a second, a short run reaches the attacks.
            let rate = rng.choice([1, 2, 2, 7, 60, 1000]).unwrap();
            let cap = if stage.format() == 1 { "" } else { "max_shots = 300\n" };
            let mut text = format!("tick_rate = {rate}\n{cap}{}", stage.source());
            for _ in 0..rng.u32(1..6) {
                let is_digit = |character: char| character.is_ascii_digit() || character == '.';
                let numbers = text.match_indices([' ', '[']).map(|(at, _)| at + 1);
                let numbers = numbers.filter(|&at| text[at..].starts_with(is_digit));
                let start = rng.choice(numbers.skip(2).collect::<Vec<_>>()).unwrap();
                let length = text[start..].find(|character| !is_digit(character)).unwrap();
                text.replace_range(start..start + length, rng.choice(extremes).unwrap());
            }
            if round % 4 == 0 {
                let at = rng.usize(..text.len());
                text.replace_range(at..=at, rng.choice(strays).unwrap());
            }
            loaded += usize::from(survives(&text));
        }
    }
    assert!(loaded > 1000, "{loaded}");
}

#[test]
fn a_repeat_too_short_to_measure_cannot_hang_a_tick() {
    for step in ["{ wait = 1e-6 }", "{ fly = 1e-300 }", "{ orbit = 'random' }"] {
        let mut run = stage(&format!(
            "wave = [{{ count = 1, kind = 'a', path = 'p' }}]
            path.p = {{ start = [100, 100], speed = 1e6, repeat = true, steps = [{step}, {{ emit = 'x' }}] }}"
        ))
        .start(0);
        pass(&mut run, 3);
        assert_eq!(run.events().len(), 16, "{step}");
    }
}

#[test]
fn a_hundred_thousand_ships_load_and_the_limits_are_named() {
    let ring = |ships: usize| {
        let ring = "敵".repeat(ships);
        format!(
            "wave = [{{ slots = '敵' }}]\nformation = [{{ at = [0, 0], radius = 9, ring = '{ring}' }}]"
        )
    };
    let mut run = stage(&ring(100_000)).start(0);
    run.tick();
    assert_eq!(run.ships().count(), 100_000);

    assert!(refusal(&ring(250_001)).contains("too many ships: the limit is 250000"));
    assert!(refusal(&"#".repeat(Stage::MAX_BYTES)).contains("limit of 4 MiB"));
    assert!(refusal(&"[[wave]]\n".repeat(5000)).contains("too many waves: the limit is 4096"));
    let steps = format!("path.p.steps = [{}]", "{ wait = 1 },".repeat(1025));
    assert!(refusal(&steps).contains("too many steps in one path: the limit is 1024"));
    assert!(refusal(&format!("data.deep = {}", "[".repeat(100_000))).starts_with("3:"));
}

#[test]
fn a_long_cycle_is_found() {
    let wave = |i| format!("[[wave]]\nname = 'w{i}'\nafter = 'w{}'\ncount = 1\n", (i + 1) % 4000);
    let text: String = (0..4000).map(wave).collect();
    assert!(refusal(&text).contains("a cycle of `after`"));
}

#[test]
fn a_letter_is_what_a_reader_takes_for_one() {
    let mut run = stage(
        "kinds = { 'नाव' = 'कि', 'سفينة' = '👩‍🚀' }
        formation = [{ at = [100, 0], spacing = [10, 10], grid = 'कि.👩‍🚀' }]
        wave = [{ slots = '👩‍🚀कि', name = '第一' }]",
    )
    .start(0);
    run.tick();
    let ships: Vec<_> = run.ships().map(|ship| (ship.kind(), ship.position()[0])).collect();
    assert_eq!(ships, [("नाव", 90.0), ("سفينة", 110.0)]);
}

#[test]
fn paths_that_use_each_other_cannot_explode() {
    let uses = |i: usize| format!("{{ path = 'p{}' }},", i + 1).repeat(100);
    let paths: String = (0..7).map(|i| format!("path.p{i}.steps = [{}]\n", uses(i))).collect();
    let text = format!("rumbo = 2\nsize = [9, 9]\n{paths}path.p7.steps = [{{ wait = 1 }}]");
    assert!(Stage::parse(&text).unwrap_err().to_string().contains("too many steps"));
}
