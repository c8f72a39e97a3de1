//! What is refused, where, and why.

mod support;

use rumbo_stage::{Stage, Vocabulary};
use support::{HEAD, stage};

const SWOOP: &str = include_str!("old_files/first-swoop.toml");

#[test]
fn each_mistake_has_its_place_and_its_cause() {
    #[rustfmt::skip]
    let cases = [
        ("rumbo = 1", "rumbo = 3\nlasers = 1", "1:9: format version 3 is newer"),
        ("rumbo = 1", "rumbo = 1.0", "1:9: the format version must be"),
        ("rumbo = 1", "", "1:1: missing key `rumbo`"),
        ("rumbo = 1", "\u{feff}rumbo = ", "1:9: "),
        ("size", "tick_rate = 1e9\nsize", "2:13: `tick_rate` is above the limit of 1000"),
        ("size", "tick_rate = 59.9\nsize", "2:13: `tick_rate` must be a whole number"),
        ("[224, 288]", "[224, 288, 1]", "2:8: expected two numbers"),
        ("[224, 288]", "[224, 0]", "2:8: `size` must be more than zero"),
        ("\"efg\"", "\"efgB\"", "`B` is both `bee` and `boss`"),
        ("\"efg\"", "\"efg\", \"敵\" = 3", "3:61: invalid type: integer `3`, expected a string"),
        ("[[formation]]", "[formation]", "5:1: there may be several, so write `[[formation]]`"),
        ("[path.loop]", "[[path.loop]]", "95:1: a path is one table, so write `[path.loop]`"),
        ("slots = \"g\"", "slots = 'bee'", "59:9: `bee` is a kind, and `slots` takes letters: \"efg\""),
        ("kind = \"bee\"", "kind = [\"bee\", \"bos\"]", "67:16: unknown kind `bos`; did you mean"),
        ("kind = \"bee\"", "kind = []", "67:8: `kind` needs at least one name"),
        ("spacing", "spaceing", "7:1: unknown key `spaceing`; did you mean `spacing`?"),
        ("spacing = [16, 16]", "", "9:8: `grid` needs a `spacing`"),
        ("= 270", "= 'inwards'", "8:10: unknown facing `inwards`; did you mean `inward`?"),
        ("...BBBB...", "...BBBB..", "11:1: row 2 of the grid has 10 places and the first has 9"),
        ("...BBBB...", "...B BB...", "10:1: row 1 of the grid has a space"),
        ("...BBBB...", "...B\u{fffd}BB...", "9:8: this text is garbled"),
        ("period = 5", "period = 0", "17:25: `period` must be more than zero"),
        ("period = 5", "beat = 5", "17:3: `sway` needs a `period`"),
        ("until = \"fifth\"", "until = 'fith'", "17:36: unknown wave `fith`; did you mean `fifth`?"),
        ("\"loop\"", "\"lop\"", "38:8: unknown path `lop`; did you mean `loop`?"),
        ("after = \"first\"", "after = 'third'", "`third` waits for `second` waits for `third`"),
        ("after = \"first\"", "after = 'second'", "36:9: a cycle of `after`"),
        ("slots = \"g\"", "slots = 'gf'", "59:11: the slots `f` are filled twice"),
        ("slots = \"g\"", "slots = 'G'", "59:10: unknown slot letter `G`; did you mean `g`?"),
        ("slots = \"g\"", "count = 2\nkind = 'x'", "61:8: these ships have no slot, so `swoop` cannot"),
        ("slots = \"g\"", "count = 1e12", "59:9: `count` is above the limit of 250000"),
        ("[2, 4]", "[4, 2]", "66:9: the range of `every` must go from low to high"),
        ("[2, 4]", "0", "66:9: `every` must be more than zero"),
        ("kind = \"bee\"", "kind = 'be'", "67:8: unknown kind `be`; did you mean `bee`?"),
        ("speed = 150", "speed = nan", "86:9: `speed` must be a number, not NaN"),
        ("speed = 150", "speed = 0", "86:9: `speed` must be more than zero"),
        ("speed = 150", "speed = 1e30", "86:9: `speed` is above the limit of 1000000"),
        ("speed = 150", "speed = 'fast'", "86:9: invalid type: string \"fast\", expected a number"),
        ("speed = 150", "", "83:7: path `swoop` moves, so it needs a `speed`"),
        ("speed = 150", "speed = 1\nrepeat = true", "87:10: `join` ends the path"),
        ("fly = 30", "fly = -inf", "88:11: `fly` must be finite"),
        ("fly = 30", "fyl = 30", "88:5: unknown key `fyl`; did you mean `fly`?"),
        ("fly = 30", "fly = 3, wait = 1", "88:21: a step cannot have both `fly` and `wait`"),
        ("fly = 30", "fly = 3, radius = 1", "88:23: `radius` does not go with `fly`"),
        ("fly = 30", "wait_for = 'x'", "88:3: `wait_for` needs a `timeout`"),
        ("fly = 30", "join = 'slot', radius = 1", "88:3: `join` ends the path, so it must come last"),
        ("radius = 50", "radius = 0", "89:26: `radius` must be more than zero"),
        ("\"player\"", "'palyer'", "unknown aim `palyer`; did you mean `player`?"),
        ("\"player\"", "90", "invalid type: integer `90`, expected \"player\" or \"away\" for `aim`"),
        ("fly = 30", "sine = 40, period = 2", "88:5: `sine` needs format 2"),
        ("fly = 30", "wobble = 40, period = 2", "88:5: `wobble` is no step"),
        ("size", "direction = 'left'\nsize", "2:1: `direction` needs format 2"),
        ("after = \"first\"", "after = { time = 1 }", "36:9: a cue in braces needs format 2"),
        ("speed = 150", "speed = .15", "86:9: a number needs a digit before its point; write `0.15`"),
        ("speed = 150", "speed = 0,15", "86:10: a number has a decimal point, not a comma"),
        ("fly = 30", "fly = 3,5", "88:12: a number has a decimal point, not a comma"),
        ("\"loop\"", "“loop”", "38:8: `“` is a curly quote"),
        ("\"loop\"", "\"loop”", "38:13: `”` is a curly quote"),
        ("speed = 150", "speed =\u{a0}150", "86:8: this is a no-break space"),
        ("gg\n\"\"\"", "gg\n\"\"", "15:1: text that opens with \"\"\" must close with three quotes"),
    ];
    let mut wrong = Vec::new();
    for (right, slip, message) in cases {
        let error = Stage::parse(&SWOOP.replacen(right, slip, 1)).unwrap_err().to_string();
        if !error.contains(message) {
            wrong.push(format!("{error}\n  is not {message}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn one_pass_finds_many_mistakes_in_order() {
    let error =
        Stage::parse(&SWOOP.replace("= 120", "= 0").replace("\"sting\"", "'x'")).unwrap_err();
    assert_eq!(error.diagnostics().iter().map(|d| d.line()).collect::<Vec<_>>(), [68, 107, 118]);
}

#[test]
fn a_repeat_must_take_time() {
    let parse = |steps| {
        let path =
            format!("path.p = {{ start = [0, 0], speed = 9, repeat = true, steps = [{steps}] }}");
        Stage::parse(&format!("{HEAD}wave = [{{ count = 1, kind = 'a', path = 'p' }}]\n{path}"))
    };
    let aim = "{ aim = 'player', radius = 1 }";
    for steps in
        ["{ emit = 'x' }", "{ wait = 0 }, { fly = 0 }", "{ orbit = 9 }, { orbit = 369 }", aim]
    {
        assert!(parse(steps).unwrap_err().to_string().contains("takes no time"), "{steps}");
    }
    for steps in ["{ wait = [0, 1] }", "{ orbit = 9 }, { orbit = 10 }", "{ orbit = 'random' }"] {
        assert!(parse(steps).is_ok(), "{steps}");
    }
}

#[test]
fn a_slot_that_nobody_fills_is_a_warning() {
    let stage =
        stage("formation = [{ at = [9, 9], ring = 'xyx', radius = 1 }]\nwave = [{ slots = 'x' }]");
    assert_eq!(stage.warnings()[0].to_string(), "3:38: no wave fills the slots `y`");
    assert_eq!(stage.ship_count(), 2);
}

#[test]
fn the_game_s_data_is_checked_in_place() {
    #[derive(Debug, serde::Deserialize)]
    struct Rules {
        lives: Option<u8>,
    }
    let lives =
        |data| Stage::parse(&format!("{data}\n{SWOOP}")).unwrap().data().map(|r: Rules| r.lives);
    assert_eq!(lives(""), Ok(None));
    assert_eq!(lives("data = { lives = 3, any = [{ thing = 1979-05-27 }] }"), Ok(Some(3)));
    assert!(lives("data.lives = 300").unwrap_err().to_string().starts_with("1:14: invalid value"));
}

#[test]
fn a_forgotten_join_is_a_warning() {
    let warnings = |last: &str| {
        let wave = "formation = [{ at = [9, 9], ring = 'x', radius = 1 }]\nwave = [{ slots = 'x', path = 'p' }]";
        let stage = stage(&format!("{wave}\n[path.p]\nspeed = 9\nsteps = [{last}]"));
        stage.warnings().iter().map(ToString::to_string).collect::<Vec<_>>().concat()
    };
    assert!(
        warnings("{ fly = 5 }").starts_with("5:7: ships vanish where `p` ends; end it with `join`")
    );
    assert_eq!(
        ["{ exit = 'leave' }", "{ join = 'slot', radius = 5 }", "{ wait = 1 }"].map(warnings),
        [""; 3]
    );
    assert!(support::built_ins().all(|stage| stage.warnings().is_empty()));
}

#[test]
fn what_is_seldom_meant_is_a_warning() {
    #[rustfmt::skip]
    let cases = [
        ("at = [112, 44]", "at = [170, 44]", "6:6: this formation has 6 of its 40 slots off screen"),
        ("sway = 24, period = 5", "march = 2, beat = 1, margin = 40", "17:3: the formation is 144 wide and has 144"),
        ("path = \"sting\"", "path = 'loop'", "68:8: `loop` has a `start`, so attackers jump"),
        ("  { left = 360, radius = 24 },\n  { join = \"slot\", radius = 30 },\n]", "]\nrepeat = true", "43:9: `second` repeats and never lands"),
    ];
    for (right, slip, message) in cases {
        let stage = Stage::parse(&SWOOP.replacen(right, slip, 1)).unwrap();
        let warnings: Vec<String> = stage.warnings().iter().map(ToString::to_string).collect();
        assert!(warnings.iter().any(|warning| warning.starts_with(message)), "{warnings:?}");
    }
}

#[test]
fn a_pattern_that_repeats_with_no_wait_is_a_warning() {
    for (steps, spins) in [
        ("{ shot = 'a' }", true),
        ("{ wait = 0 }", true),
        ("{ shot = 'a', steps = [{ wait = 1 }] }", true),
        ("{ pattern = 'quick' }", true),
        ("{ pattern = 'slow' }", false),
        ("{ wait = 'rank' }", false),
        ("{ together = [[{ shot = 'a' }], [{ next_tick = true }]] }", false),
    ] {
        let stage = support::stage_2(&format!(
            "wave = [{{ count = 1, kind = 'a', path = 'p' }}]
            path.p = {{ start = [5, 5], heading = 0, speed = 9, steps = [{{ fire = 'main' }}] }}
            pattern.main = {{ repeat = true, steps = [{steps}] }}
            pattern.quick.steps = [{{ shot = 'a' }}, {{ pattern = 'quick' }}]
            pattern.rest.steps = [{{ wait = 1 }}]
            pattern.slow.steps = [{{ pattern = 'rest' }}]"
        ));
        let warned = stage.warnings().iter().any(|it| it.to_string().contains("repeat for ever"));
        assert_eq!(warned, spins, "{steps}");
    }
}

#[test]
fn each_mistake_of_format_2_has_its_cause() {
    #[rustfmt::skip]
    let cases = [
        ("fire = \"fans\"", "fire = 'fan'", "unknown pattern `fan`; did you mean `fans`?"),
        ("fire = \"fans\"", "fire = 'fans', with = { n = 1 }", "unknown parameter `n`; there are none"),
        ("4 * rank", "4 * rnak", "unknown name `rnak`; did you mean `rank`?"),
        ("4 * rank", "4 * (rank", "the formula ends where it needs `)`"),
        ("4 * rank", "4 rank", "the formula needs an operator at `rank`"),
        ("wait = 1.1", "wait = '1 - 2'", "`wait` cannot be negative"),
        ("wait = 1.1", "wait = 'forever'", "a pattern has no `forever`"),
        ("4 * rank", "player", "the way to the player is `aim`"),
        (", spread = 60", "", "`fan` needs a `spread`"),
        ("{ to = [60, 60] }", "{ path = 'fight' }", "uses itself"),
        ("until = \"hurt\"", "until = {}", "a cue needs one of"),
        ("until = \"hurt\"", "until = { cleard = 'x' }", "did you mean `cleared`?"),
        ("count = 1", "count = 1\nafter = { near = 5 }", "`near` is only for steps"),
        ("count = 1", "count = 1\nevery = 5", "it needs a `repeat`"),
        ("count = 1", "count = 1000\nrepeat = 1000", "too many ships"),
        ("offset = [4, -28]", "behind = 5, count = 250000", "too many ships"),
    ];
    let boss = Stage::built_in("boss").unwrap();
    for (right, slip, message) in cases {
        let error = Stage::parse(&boss.source().replacen(right, slip, 1)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}\n  is not {message}");
    }
}

#[test]
fn a_game_s_names_catch_slips() {
    let stage = stage(
        "wave = [{ count = 1, kind = 'bee', path = 'p' }]
        path.p = { start = [0, 0], steps = [{ emit = 'frie' }, { emit = 'sing' }] }
        path.spare.steps = [{ wait = 1 }]
        data = { boss = 'be', health = { bea = 3 }, looks = { bee = 'moht' } }",
    );
    assert_eq!(stage.warnings()[0].to_string(), "5:14: nothing uses the path `spare`");
    let meant = |game: Vocabulary| {
        let warnings = stage.check_names(&game);
        Vec::from_iter(
            warnings.iter().map(|warning| warning.suggestion().unwrap_or("?").to_owned()),
        )
    };
    let game = Vocabulary::new().emits(["fire"]);
    assert_eq!(meant(game.clone()), ["fire", "?"]);
    let game = game.only_near_misses().kinds_in_data("boss").kinds_in_data("health");
    assert_eq!(meant(game.names_in_data("looks", ["moth"])), ["fire", "bee", "bee", "moth"]);
}
