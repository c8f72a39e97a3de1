//! Replays and scores are kept for ever. Never edit `old_files` or these results: add new ones.

use rumbo_arcade::{Game, Replay, Scores, Status};

fn outcomes(text: &str) -> Vec<String> {
    Replay::parse(text).unwrap().check().unwrap().iter().map(ToString::to_string).collect()
}

/// The first game has every stage, a capture and a rescue. The second is overrun.
#[test]
fn the_first_campaign_plays_as_it_did() {
    assert_eq!(
        outcomes(include_str!("old_files/campaign.replay")),
        [
            "81780 points, won in stage 10 after 4:01, checksum 52cee197f89f556d",
            "40 points, lost in stage 2 after 3:08, checksum 9036d231332251e9",
        ]
    );
}

/// From `rumbo play ring ripple --record`: by keys, and after a restart by the mouse.
#[test]
fn a_replay_from_the_window_plays_as_it_did() {
    assert_eq!(
        outcomes(include_str!("old_files/window.replay")),
        [
            "700 points, left in stage 1 after 0:06, checksum e3b87277665be7b7",
            "700 points, left in stage 1 after 0:06, checksum 49a5bf2f9d06452d",
        ]
    );
}

#[test]
fn old_scores_are_all_kept_even_when_saved_on_windows() {
    let text = include_str!("old_files/scores.toml");
    let scores = Scores::parse(text).unwrap();
    assert_eq!((scores.best(), scores.to_text().matches("points").count()), (3150, 6));
    assert_eq!(Scores::parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap(), scores);
}

#[test]
fn the_second_campaign_plays_as_it_did() {
    assert_eq!(
        outcomes(include_str!("old_files/second_campaign.replay")),
        ["114190 points, won in stage 12 after 5:22, checksum ddf2c1750e9e3194"]
    );
}

#[test]
fn a_saved_endless_game_resumes_and_finds_its_place_among_the_scores() {
    let scores = Scores::parse(include_str!("old_files/second_scores.toml")).unwrap();
    assert_eq!((scores.best(), scores.to_text().matches("points").count()), (33660, 8));
    let mut game = Game::new(0, scores);
    game.resume(include_str!("old_files/saved.replay")).unwrap();
    let Status { score, lives, stage, is_endless, place, .. } = game.status();
    assert_eq!((score, lives, stage, is_endless, place), (33660, 4, 7, true, Some(1)));
}
