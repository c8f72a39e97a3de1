//! The game through a host's calls, and what it records.

mod player;

use fastrand::Rng;
use player::{tap, wait};
use rumbo_arcade::{Game, Input, Key, Replay, Scene, Scores, Sound};
use rumbo_stage::Stage;

fn fumble(game: &mut Game, rng: &mut Rng) {
    for _ in 0..400 {
        let key = [Key::Left, Key::Character('d'), Key::Character(' ')][rng.usize(..3)];
        let inputs = [
            Input::KeyDown(key),
            Input::KeyUp(key),
            Input::Press([rng.f32() * 224.0, 99.0]),
            Input::Release,
        ];
        game.input(inputs[rng.usize(..4)]);
        game.advance(rng.f32() * 0.04);
    }
}

#[test]
fn a_sitting_replays_across_restarts_reloads_and_quitting() {
    let [swoop, ring, beam] = ["swoop", "ring", "beam"].map(|name| Stage::built_in(name).unwrap());
    let (mut game, rng) = (Game::with_stages(u64::MAX, &[swoop, ring]), &mut Rng::with_seed(1));
    game.record();
    assert!(game.replay().is_empty());
    let mut scores = Vec::new();
    for ending in 0..3 {
        fumble(&mut game, rng);
        scores.push(game.status().score);
        match ending {
            0 => ['p', 'r'].into_iter().for_each(|key| tap(&mut game, key)),
            1 => game.reload(1, &beam),
            _ => {}
        }
    }
    let text = game.replay().to_text();
    let replay = Replay::parse(&text).unwrap();
    let outcomes = replay.check().unwrap();
    assert_eq!(outcomes.iter().map(|outcome| outcome.score).collect::<Vec<_>>(), scores);
    assert!(scores.iter().all(|&score| score > 0) && outcomes[2].stage == 2);
    assert_eq!(replay.to_text(), text);
}

#[test]
fn any_refresh_rate_plays_the_same_game() {
    let outcomes = [30, 60, 75, 144, 240].map(|rate| {
        let mut game = Game::new(5, Scores::default());
        game.record();
        game.input(Input::KeyDown(Key::Character(' ')));
        while game.status().screen == "playing" {
            game.advance(1.0 / rate as f32);
        }
        let outcome = game.replay().check().unwrap()[0];
        (outcome.score, outcome.ticks, outcome.checksum)
    });
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:?}");
}

#[test]
fn it_pauses_on_losing_focus_and_counts_each_score_once() {
    let mut game = Game::new(1, Scores::default());
    wait(&mut game, 40);
    assert_eq!((game.status().screen, game.take_sounds()), ("title", vec![]));
    game.input(Input::Press([60.0, 200.0]));
    wait(&mut game, 6);
    assert!((game.status().player_x - 60.0).abs() < 0.25);
    assert!(game.take_sounds().contains(&Sound::Shot));

    game.input(Input::Blur);
    let paused = game.status();
    wait(&mut game, 5);
    assert_eq!((game.status(), paused.screen), (paused, "paused"));
    game.input(Input::KeyDown(Key::Escape));
    while game.status().screen == "playing" {
        game.advance(0.1);
    }
    let score = game.status().score;
    tap(&mut game, ' ');
    assert_eq!(game.status().screen, "over", "a last shot starts no new game");
    assert_eq!(game.take_new_scores().unwrap().best(), score);
    game.give_up();
    assert_eq!(game.take_new_scores(), None);
}

#[test]
fn what_is_wrong_or_too_much_is_refused_before_it_is_played() {
    let text = Replay::by_bot(&[Stage::built_in("flyby").unwrap()], 1, 600).to_text();
    let inputs = "inputs = \"\"\"\n";
    for (right, wrong, message) in [
        ("rumbo_replay = 2", "rumbo_replay = 3\nextra = 1", "format version is 3"),
        ("rules = 2", "rules = 9", "rules version is 9"),
        ("rumbo_replay = 2", "", "not a whole replay"),
        ("first = 0", "first = 1", "a stage that is not there"),
        ("stages = [0]", "stages = []", "a stage that is not there"),
        ("size = [224, 288]", "size = 0", "its stage 1, at 3:8"),
        (inputs, &format!("{inputs}i18446744073709551615 "), "limit of 4 hours"),
        (inputs, &format!("{inputs}é1 "), "bad input"),
    ] {
        let error = Replay::parse(&text.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(error.is_newer(), message.contains("version"));
    }
    let heavy = text.replacen("count = 10", "count = 200000", 1);
    let heavy = heavy.replacen(inputs, &format!("{inputs}i99999 "), 1);
    assert!(Replay::parse(&heavy).unwrap_err().to_string().contains("too many moves"));
}

#[test]
fn recording_stops_at_a_limit_and_what_it_has_still_plays() {
    let stage = Stage::built_in("ring").unwrap();
    let mut game = Game::with_stages(1, std::slice::from_ref(&stage));
    game.record();
    tap(&mut game, ' ');
    for _ in 0..300 {
        game.advance(0.1);
        game.reload(0, &stage);
    }
    assert!(game.is_replay_full());
    assert_eq!(Replay::parse(&game.replay().to_text()).unwrap().check().unwrap().len(), 256);
}

#[test]
fn the_first_rules_play_no_stage_of_a_later_format() {
    let text = Replay::by_bot(&[Stage::built_in("boss").unwrap()], 1, 1800).to_text();
    assert!(Replay::parse(&text).unwrap().check().unwrap()[0].score > 0);
    let error = Replay::parse(&text.replace("rules = 2", "rules = 1")).unwrap_err();
    assert_eq!(error.to_string(), "its stage 1 needs rules version 2");
}
