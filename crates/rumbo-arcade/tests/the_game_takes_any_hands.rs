//! Several fingers, and any keyboard. The screen is the game's own 224 by 300 unless it says not.

mod player;

use player::{tap, wait};
use rumbo_arcade::{Game, Input, Key, Pointers, Scene, Scores};

fn touch(game: &mut Game, place: [f32; 2]) -> &'static str {
    [Input::Press(place), Input::Release].into_iter().for_each(|input| game.input(input));
    game.status().screen
}

fn playing() -> Game {
    let mut game = Game::new(1, Scores::default());
    tap(&mut game, ' ');
    game
}

#[test]
fn the_last_finger_steers_and_another_can_pause() {
    let (mut game, mut fingers) = (playing(), Pointers::default());
    let inputs = [
        (fingers.press(7, [60.0, 280.0]), 60.0),
        (fingers.press(8, [160.0, 280.0]), 160.0),
        (fingers.slide(7, [100.0, 280.0]).unwrap(), 160.0),
        (fingers.release(8), 100.0),
    ];
    for (input, x) in inputs {
        game.input(input);
        wait(&mut game, 1);
        assert_eq!(game.status().player_x, x);
    }
    for input in [fingers.press(9, [30.0, 40.0]), fingers.release(9)] {
        game.input(input);
        assert_eq!(game.status().screen, "paused");
    }
}

#[test]
fn beside_the_arena_a_finger_steers_by_how_far_it_slides() {
    let mut game = playing();
    game.input(Input::Resize([800.0, 300.0]));
    for (input, x) in [
        (Input::Press([100.0, 200.0]), 112.0),
        (Input::Move([130.0, 200.0]), 142.0),
        (Input::Move([280.0, 200.0]), 216.0),
        (Input::Move([260.0, 200.0]), 196.0),
    ] {
        game.input(input);
        wait(&mut game, 1);
        assert_eq!(game.status().player_x, x);
    }
}

#[test]
fn a_pause_by_touch_offers_resume_sound_scores_restart_and_quit() {
    let mut game = playing();
    let [pause, restart, quit, resume, scores, sound, back] =
        [[112, 5], [60, 110], [160, 110], [112, 150], [60, 190], [160, 190], [112, 278]]
            .map(|place| place.map(|part: u16| f32::from(part)));
    wait(&mut game, 2);
    let screens = [pause, pause, sound, scores, back, resume].map(|it| touch(&mut game, it));
    assert_eq!(screens, ["paused", "paused", "paused", "scores", "paused", "playing"]);
    assert!(game.status().is_muted && game.status().ticks == 120);
    assert_eq!([pause, restart].map(|it| touch(&mut game, it)), ["paused", "playing"]);
    assert_eq!(game.status().ticks, 0);
    assert_eq!([pause, quit].map(|it| touch(&mut game, it)), ["paused", "title"]);
    assert!(touch(&mut game, [40.0, 266.0]) == "playing" && game.status().is_endless);
}

#[test]
fn named_keys_work_on_any_layout() {
    for (typed, code, [idle, steering]) in [
        ('З', "KeyP", ['p'; 2]),
        ('ф', "KeyA", ['a'; 2]),
        ('A', "KeyQ", ['a'; 2]),
        ('q', "KeyA", ['q', 'a']),
        ('m', "Semicolon", ['m'; 2]),
        (',', "KeyM", [','; 2]),
        ('é', "Digit2", ['2'; 2]),
        ('p', "KeyR", ['p'; 2]),
        (' ', "Space", [' '; 2]),
    ] {
        let keys = [false, true].map(|is_steering| Key::typing(typed, code, is_steering));
        assert_eq!(keys, [idle, steering].map(Key::Character));
    }
}
