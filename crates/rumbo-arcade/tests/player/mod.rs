use rumbo_arcade::{Game, Input, Key, Scene};

pub(crate) fn tap(game: &mut Game, key: char) {
    game.input(Input::KeyDown(Key::Character(key)));
    game.input(Input::KeyUp(Key::Character(key)));
}

pub(crate) fn wait(game: &mut Game, seconds: u32) {
    (0..seconds * 10).for_each(|_| game.advance(0.1));
}
