use super::*;

fn preview(name: &str) -> Preview {
    let stage = Stage::built_in(name).unwrap();
    let mut preview = Preview::new(&stage, 1, stand_in_player(&stage), 40.0);
    preview.input(Input::Resize([400.0, 300.0]));
    preview
}

fn pixels(preview: &mut Preview) -> Vec<[u8; 4]> {
    let mut canvas = Canvas::new(400, 300, 1.0).unwrap();
    preview.advance(0.0);
    preview.draw(&mut canvas);
    canvas.pixels().to_vec()
}

fn tap(preview: &mut Preview, key: Key) -> u64 {
    preview.input(Input::KeyDown(key));
    preview.input(Input::KeyUp(key));
    preview.advance(0.1);
    preview.timeline.run().ticks()
}

#[test]
fn scrubbing_back_shows_what_playing_showed() {
    let (mut played, mut scrubbed) = (preview("swoop"), preview("swoop"));
    (0..100).for_each(|_| played.advance(0.25));
    for x in [390.0, 20.0, 330.0, 250.0] {
        scrubbed.input(Input::Press([x, 290.0]));
        scrubbed.advance(0.1);
    }
    assert_eq!(scrubbed.timeline.run().ticks(), 25 * 60);
    assert!(pixels(&mut played) == pixels(&mut scrubbed));
}

#[test]
fn keys_pause_step_and_restart() {
    let mut preview = preview("ring");
    preview.advance(1.0);
    let keys =
        [Key::Character(' '), Key::Right, Key::Left, Key::Left, Key::Character('r'), Key::Left];
    assert_eq!(keys.map(|key| tap(&mut preview, key)), [60, 61, 60, 59, 0, 0]);
}

#[test]
fn an_error_shows_until_a_reload_which_keeps_the_moment() {
    let mut preview = preview("ring");
    preview.advance(2.0);
    let before = pixels(&mut preview);
    preview.show_error("a.toml:1:1: 名前".repeat(50));
    assert!(pixels(&mut preview) != before);
    preview.reload(&Stage::built_in("ring").unwrap());
    assert!(pixels(&mut preview) == before);
}

#[test]
fn scrubbing_back_keeps_the_script() {
    let scripted = || {
        let mut preview = preview("boss");
        let (moves, signals) =
            (vec!["20:20,200".parse().unwrap()], vec!["6:hurt@0".parse().unwrap()]);
        preview.set_scenario(Scenario { rank: 1.0, moves, signals, ..preview.scenario().clone() });
        preview
    };
    let (mut played, mut scrubbed) = (scripted(), scripted());
    (0..40).for_each(|_| played.advance(0.25));
    for x in [390.0, 20.0, 100.0] {
        scrubbed.input(Input::Press([x, 290.0]));
        scrubbed.advance(0.1);
    }
    assert!(played.timeline.run().shots().iter().any(|shot| shot.kind() == "orb"));
    assert!(pixels(&mut played) == pixels(&mut scrubbed));
}
