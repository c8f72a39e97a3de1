//! What the exhibits share: dragging, buttons, figures, and goals that can be reached.

use rumbo_arcade::{Canvas, EXHIBITS, Grip, Input, Key, OpenExhibit, Scene, Tour};

const SPACE: Key = Key::Character(' ');

/// At this size a unit of the robot's and the towers' worlds is a pixel.
fn open(name: &str) -> OpenExhibit {
    let mut scene = EXHIBITS.iter().find(|exhibit| exhibit.name == name).unwrap().start_bare();
    scene.input(Input::Resize([800.0, 540.0]));
    scene
}

fn tap(scene: &mut OpenExhibit, key: Key, times: usize) {
    for input in [Input::KeyDown(key), Input::KeyUp(key)].repeat(times) {
        scene.input(input);
    }
}

fn drag(scene: &mut OpenExhibit, from: [f32; 2], to: [f32; 2]) {
    for input in [Input::Press(from), Input::Move(to), Input::Release, Input::Move(from)] {
        scene.input(input);
    }
}

/// What a press there would pick up.
fn under(scene: &mut OpenExhibit, place: [f32; 2]) -> String {
    scene.input(Input::Press(place));
    let news = scene.news();
    scene.input(Input::Release);
    news
}

#[test]
fn only_what_is_grabbed_moves_and_reset_puts_it_back() {
    let mut scene = open("robot");
    let at_first = scene.readings();
    drag(&mut scene, [500.0, 270.0], [10.0, 50.0]);
    assert_eq!(scene.readings(), at_first);
    drag(&mut scene, [335.0, 210.0], [-5000.0, 270.0]);
    assert_eq!(under(&mut scene, [0.0, 270.0]), "Holding the robot");
    tap(&mut scene, Key::Character('r'), 1);
    assert_eq!(scene.readings(), at_first);
}

#[test]
fn a_piece_at_the_edge_stays_in_reach_when_the_picture_turns() {
    for (name, [x, y], news) in [
        ("robot", [330.0, 210.0], "Holding the robot"),
        ("robot", [700.0, 460.0], "Holding star 3"),
        ("towers", [310.0, 360.0], "Holding tower 2"),
    ] {
        let mut scene = open(name);
        scene.input(Input::Resize([1600.0, 540.0]));
        drag(&mut scene, [x + 400.0, y], [9000.0, 270.0]);
        scene.input(Input::Resize([400.0, 700.0]));
        assert_eq!(under(&mut scene, [382.0, 372.0]), news, "a finger's width from its middle");
        drag(&mut scene, [382.0, 350.0], [200.0, -50.0]);
        scene.input(Input::Resize([700.0, 300.0]));
        assert_eq!(under(&mut scene, [350.0, 18.0]), news);
    }
}

#[test]
fn a_window_that_shrinks_to_nothing_moves_no_piece() {
    let mut scene = open("robot");
    scene.input(Input::Resize([1.0, 1.0]));
    scene.input(Input::Resize([800.0, 540.0]));
    assert_eq!(scene.readings(), open("robot").readings());
}

#[test]
fn the_crosshair_holds_only_what_it_has_picked_up() {
    let mut scene = open("robot");
    let state = |scene: &OpenExhibit| (scene.grip().unwrap(), scene.news());
    tap(&mut scene, SPACE, 1);
    assert_eq!(state(&scene), (Grip::Free, "Nothing to pick up".into()));
    tap(&mut scene, Key::Left, 7);
    tap(&mut scene, Key::Up, 6);
    assert_eq!(state(&scene), (Grip::Over, "On the robot".into()));
    tap(&mut scene, SPACE, 1);
    // A mouse that is nudged takes nothing from it.
    scene.input(Input::Move([-1000.0; 2]));
    assert_eq!(state(&scene), (Grip::Holding, "Holding the robot".into()));

    scene.input(Input::KeyDown(Key::Down));
    (0..30).for_each(|_| scene.advance(0.1));
    scene.input(Input::KeyUp(Key::Down));
    tap(&mut scene, SPACE, 1);
    tap(&mut scene, Key::Right, 9);
    assert_eq!(state(&scene), (Grip::Free, String::new()));
    assert_eq!(under(&mut scene, [330.0, 522.0]), "Holding the robot");
}

#[test]
fn a_long_press_in_the_horde_keeps_its_place_while_the_picture_scrolls() {
    let mut scene = open("horde");
    scene.input(Input::Resize([200.0, 240.0]));
    tap(&mut scene, SPACE, 1);
    // The first star is 160 units above the player, at 0.6 of a pixel each.
    scene.input(Input::Press([20.0, 20.0]));
    scene.input(Input::Move([100.0, 24.0]));
    (0..80).for_each(|_| scene.advance(0.05));
    assert_eq!(scene.readings()[0].value, "1");
}

#[test]
fn every_button_does_something() {
    for exhibit in EXHIBITS {
        let picture_after = |key: Option<Key>| {
            let mut scene = open(exhibit.name);
            (0..4).for_each(|_| scene.advance(0.05));
            // The ring gains ships, the hero gains a ledge, and the horde's player nears a crate.
            scene.input(Input::KeyDown(Key::Up));
            (0..12).for_each(|_| scene.advance(0.05));
            scene.input(Input::KeyUp(Key::Up));
            (0..6).for_each(|_| scene.advance(0.05));
            key.into_iter().for_each(|key| scene.input(Input::KeyDown(key)));
            (0..3).for_each(|_| scene.advance(0.05));
            let mut canvas = Canvas::new(400, 270, 0.5).unwrap();
            scene.draw(&mut canvas);
            canvas.pixels().to_vec()
        };
        let untouched = picture_after(None);
        assert!(picture_after(Some(Key::Character('j'))) == untouched, "{}", exhibit.name);
        // The horde's player has walked up as far as it can.
        for button in exhibit.buttons().filter(|it| (exhibit.name, it.label) != ("horde", "Up")) {
            let has_effect = picture_after(Some(button.keys[0])) != untouched;
            assert!(has_effect, "{}: {}", exhibit.name, button.label);
        }
    }
}

#[test]
fn the_tours_reach_their_goals_by_the_pointer() {
    for (name, end) in
        [("stealth", "You got away with the star!"), ("platformer", "You have every star!")]
    {
        let mut tour = Tour::new(Box::new(open(name)), [640.0, 420.0]);
        (0..(tour.seconds() * 25.0) as usize).for_each(|_| tour.advance(0.04));
        assert_eq!(tour.scene().news(), end, "{:?}", tour.scene().readings());
    }
}
