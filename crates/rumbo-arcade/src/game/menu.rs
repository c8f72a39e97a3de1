//! The buttons of each screen. Each shows the key that does the same.

use super::rules::Mode;
use super::scores::Board;
use crate::shell::scene::{Key, Point};

/// Across a row of buttons, and between two of them.
const ROW_WIDTH: f32 = 212.0;
const GAP: f32 = 4.0;
/// With the gap, about a fingertip on the smallest phone.
const HEIGHT: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Start(Mode),
    Pause,
    Resume,
    Restart,
    /// Ends the game, and returns to the title.
    Quit,
    ToggleSound,
    OpenScores,
    ShowBoard(Board),
    CloseScores,
}

pub(super) struct Button {
    pub(super) action: Action,
    pub(super) label: &'static str,
    /// The name of its key. A tab has none.
    pub(super) key: Option<&'static str>,
    pub(super) corner: Point,
    pub(super) size: Point,
    pub(super) is_lit: bool,
}

/// Which screen's buttons.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    Title,
    Demo,
    Play,
    Pause,
    Over,
    Scores,
}

impl Page {
    /// What Space does, and a press that is on no button.
    pub(super) fn usual_action(self) -> Option<Action> {
        match self {
            Self::Title | Self::Demo => Some(Action::Start(Mode::Campaign)),
            Self::Play => None,
            Self::Pause => Some(Action::Resume),
            Self::Over => Some(Action::Restart),
            Self::Scores => Some(Action::CloseScores),
        }
    }

    pub(super) fn action_of(self, key: Key) -> Option<Action> {
        let letter = match key {
            Key::Character(letter) => letter,
            Key::Escape => '\x1b',
            _ => return None,
        };
        Some(match (letter, self) {
            (' ' | '\r', _) => return self.usual_action(),
            ('m', _) => Action::ToggleSound,
            ('h' | 'p' | '\x1b', Self::Scores) => Action::CloseScores,
            ('h', _) => Action::OpenScores,
            ('p' | '\x1b', Self::Play) => Action::Pause,
            ('p' | '\x1b', Self::Pause) => Action::Resume,
            ('e', Self::Title | Self::Demo) => Action::Start(Mode::Endless),
            // Not in play, where they are too near to the keys that steer.
            ('r', Self::Pause | Self::Over) => Action::Restart,
            ('x', Self::Pause | Self::Over) | ('\x1b', Self::Over) => Action::Quit,
            _ => return None,
        })
    }
}

/// What decides the buttons.
pub(super) struct Menu {
    pub(super) page: Page,
    pub(super) arena_width: f32,
    pub(super) is_muted: bool,
    /// Those that there are to show, and the one that is showing.
    pub(super) boards: Vec<Board>,
    pub(super) board: Option<Board>,
}

type Item = (Action, &'static str, Option<&'static str>);

impl Menu {
    pub(super) fn buttons(&self) -> Vec<Button> {
        let sound = if self.is_muted { "SOUND OFF" } else { "SOUND ON" };
        let scores = (!self.boards.is_empty()).then_some((Action::OpenScores, "SCORES", Some("H")));
        let extras = || scores.into_iter().chain([(Action::ToggleSound, sound, Some("M"))]);
        let endless = (Action::Start(Mode::Endless), "ENDLESS", Some("E"));
        let choices = || [endless].into_iter().chain(extras()).collect();
        let (restart, quit) = (Action::Restart, Action::Quit);
        let rows: Vec<(f32, Vec<Item>)> = match self.page {
            Page::Play => Vec::new(),
            Page::Title => vec![
                (196.0, vec![(Action::Start(Mode::Campaign), "PLAY", Some("SPACE"))]),
                (236.0, choices()),
            ],
            Page::Demo => vec![(180.0, choices())],
            // What ends the game is farthest from where a thumb steers.
            Page::Pause => vec![
                (80.0, vec![(restart, "RESTART", Some("R")), (quit, "QUIT GAME", Some("X"))]),
                (120.0, vec![(Action::Resume, "RESUME", Some("P"))]),
                (160.0, extras().collect()),
            ],
            Page::Over => {
                vec![(
                    248.0,
                    vec![(restart, "PLAY AGAIN", Some("SPACE")), (quit, "TITLE", Some("X"))],
                )]
            }
            Page::Scores => vec![(248.0, vec![(Action::CloseScores, "BACK", Some("H"))])],
        };
        let tabs = self.board.map(|_| (44.0, self.boards.iter().copied().map(tab).collect()));
        rows.into_iter().chain(tabs).flat_map(|(top, items)| self.row(top, items)).collect()
    }

    fn row(&self, top: f32, items: Vec<Item>) -> impl Iterator<Item = Button> {
        let step = ((ROW_WIDTH + GAP) / items.len() as f32).floor();
        let left = ((self.arena_width - ROW_WIDTH) / 2.0).floor();
        items.into_iter().enumerate().map(move |(place, (action, label, key))| Button {
            action,
            label,
            key,
            corner: [left + step * place as f32, top],
            size: [step - GAP, if key.is_some() { HEIGHT } else { HEIGHT - 8.0 }],
            is_lit: [self.page.usual_action(), self.board.map(Action::ShowBoard)]
                .contains(&Some(action)),
        })
    }

    /// Of the button at a place in the arena. A near miss counts.
    pub(super) fn action_at(&self, place: Point) -> Option<Action> {
        const FORGIVEN: f32 = 8.0;
        let miss = |Button { corner, size, .. }: &Button| {
            let off = |i: usize| (corner[i] - place[i]).max(place[i] - corner[i] - size[i]);
            off(0).max(off(1))
        };
        let nearest = self.buttons().into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        (miss(&nearest) <= FORGIVEN).then_some(nearest.action)
    }

    /// The board that many to the right of the one that is showing.
    pub(super) fn neighbour(&self, steps: isize) -> Option<Board> {
        let place = self.boards.iter().position(|&board| Some(board) == self.board)?;
        self.boards.get(place.checked_add_signed(steps)?).copied()
    }
}

fn tab(board: Board) -> Item {
    let name = match board {
        Board::Campaign => "CAMPAIGN",
        Board::Endless => "ENDLESS",
        Board::Classic => "CLASSIC",
    };
    (Action::ShowBoard(board), name, None)
}
