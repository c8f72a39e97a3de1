//! A game that is left can be resumed, and each game has one true place among the high scores.

mod player;

use player::{tap, wait};
use rumbo_arcade::{Game, Input, Key, Replay, Save, Scene, Scores};

const FIRE: Input = Input::KeyDown(Key::Character(' '));

/// Ten seconds into the campaign, or with `'e'` an endless game.
fn begun(seed: u64, key: char) -> Game {
    let mut game = Game::new(seed, Scores::default());
    game.set_endless_seed(20261231);
    tap(&mut game, key);
    game.input(FIRE);
    wait(&mut game, 10);
    assert!(game.status().score > 0);
    game
}

fn saved(game: &mut Game) -> String {
    let Some(Save::Keep(text)) = game.take_save() else { panic!("nothing to keep") };
    text
}

fn table(board: &str, points: impl Iterator<Item = u64>) -> Scores {
    let entry =
        |points| format!("{{ {board} points = {points}, stage = 1, won = false, seed = '1' }},");
    Scores::parse(&format!("rumbo_scores = 2\nscore = [{}]", String::from_iter(points.map(entry))))
        .unwrap()
}

#[test]
fn a_resumed_game_waits_and_then_goes_on_as_if_never_left() {
    for key in [' ', 'e'] {
        let (mut left, mut resumed) = (begun(1, key), Game::new(2, Scores::default()));
        resumed.resume(&saved(&mut left)).unwrap();
        resumed.record();
        wait(&mut resumed, 1);
        assert_eq!((resumed.status().screen, resumed.take_save()), ("paused", None));
        assert_eq!(resumed.status().is_endless, key == 'e');
        resumed.input(FIRE);
        for game in [&mut left, &mut resumed] {
            wait(game, 2);
        }
        assert_eq!(saved(&mut resumed), saved(&mut left));
        let replay = Replay::parse(&resumed.replay().to_text()).unwrap();
        assert_eq!(replay.check().unwrap()[0].ticks, 12 * 60);
        resumed.give_up();
        assert_eq!(resumed.take_save(), Some(Save::Drop));
    }
}

#[test]
fn a_save_that_is_damaged_changes_nothing() {
    let (text, mut game) = (saved(&mut begun(1, ' ')), Game::new(2, Scores::default()));
    for (wrong, cause) in [
        (text[..text.len() / 2].to_owned(), "not a whole replay"),
        (text.replace("\nscore = ", "\nscore = 1"), "does not play as recorded"),
        (text.replace("\nid = ", "\n# "), "no saved game"),
        (text.replace("rules = 2", "rules = 3"), "update it"),
    ] {
        let error = game.resume(&wrong).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(game.status().screen, "title");
    }
}

#[test]
fn a_game_that_is_left_and_resumed_has_one_entry() {
    let mut left = begun(1, ' ');
    let (mut stored, mut resumed) =
        (left.take_new_scores().unwrap(), Game::new(2, Scores::default()));
    resumed.resume(&saved(&mut left)).unwrap();
    resumed.input(FIRE);
    wait(&mut resumed, 60);
    assert!(resumed.status().score > stored.best());
    stored.merge(&resumed.take_new_scores().unwrap());
    assert_eq!(stored.best(), resumed.status().score);
    assert_eq!(stored.to_text().matches("points").count(), 1);
}

#[test]
fn everyone_meets_one_endless_game_and_each_try_counts() {
    let mut games = [1, 2].map(|seed| begun(seed, 'e'));
    assert_eq!(games[0].status(), games[1].status());
    let [mut all, other] = games.each_mut().map(|game| game.take_new_scores().unwrap());
    all.merge(&other);
    assert_eq!(all.to_text().matches("board = \"endless\"").count(), 2);
}

#[test]
fn a_place_counts_scores_from_elsewhere_but_only_on_its_own_board() {
    let mut game = begun(1, ' ');
    tap(&mut game, 'h');
    assert_eq!((game.status().screen, game.status().place), ("scores", Some(1)));
    let (classic, campaign) = ("", "board = 'campaign',");
    for (board, count, place) in
        [(classic, 10, Some(1)), (campaign, 3, Some(4)), (campaign, 10, None)]
    {
        game.merge_scores(&table(board, (1..=count).map(|index| index * 100_000)));
        assert_eq!(game.status().place, place);
    }
}

#[test]
fn new_scores_never_push_out_those_of_the_first_campaign() {
    let mut scores = Scores::parse(include_str!("old_files/scores.toml")).unwrap();
    scores.merge(&table("board = 'campaign',", 50_000..50_020));
    let text = scores.to_text();
    assert_eq!((text.matches("classic").count(), text.matches("points").count()), (6, 16));
    assert_eq!(Scores::parse(&text).unwrap(), scores);
}
