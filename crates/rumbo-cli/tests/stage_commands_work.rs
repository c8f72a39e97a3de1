//! `new`, `check`, `trace` and `preview`, as a designer runs them.

mod support;

use std::fs;

use support::Folder;

const TINY: &str = r#"rumbo = 1
size = [100, 100]
kinds = { "=1+1,<b>&\"蜂\"" = "a" }
formation = [{ at = [50, 10], spacing = [10, 10], grid = "aa" }]
wave = [{ slots = "a", path = "in", gap = 1 }]
[path.in]
start = [0, 50]
heading = 0
speed = 60
steps = [{ emit = "@fire" }, { fly = 30 }, { join = "slot", radius = 10 }]
"#;
const KIND_CELL: &str = r#""'=1+1,<b>&""蜂""""#;

#[test]
fn a_new_stage_is_sound_and_overwrites_nothing() {
    let folder = Folder::new().with("stage.schema.json", "mine");
    assert!(folder.run("new level.1 --from march").success().starts_with("Wrote level.1.toml\n"));
    assert_eq!(
        folder.run("check level.1.toml ring").success(),
        "level.1.toml: ok, 55 ships\nring: ok, 12 ships\n"
    );
    assert_eq!(folder.run("new level.1.toml").failure(1), "error: level.1.toml already exists\n");
    assert!(fs::read_to_string(folder.path("level.1.toml")).unwrap().contains("octopus"));
    assert_eq!(fs::read(folder.path("stage.schema.json")).unwrap(), b"mine");
    assert!(folder.run("new other --from swop").failure(2).contains("swoop"));

    let folder = Folder::new();
    folder.run("new mine").success();
    assert_eq!(folder.names(), ["mine.toml", "stage.schema.json"]);
}

#[test]
fn check_shows_the_place_the_line_and_the_cure() {
    let broken = TINY.replace("path = \"in\"", "path = \"inn\"").replace('\n', "\r\n");
    let folder = Folder::new().with("a.toml", format!("\u{feff}{broken}"));
    let expected = r#"error: unknown path `inn`
 --> a.toml:5:31
  |
5 | wave = [{ slots = "a", path = "inn", gap = 1 }]
  |                               ^^^^^ did you mean `in`?

error: a.toml has a mistake
"#;
    for command in ["check", "trace", "preview -o a.png"] {
        assert_eq!(folder.run(&format!("{command} a.toml")).failure(1), expected);
    }
    let several = folder.run("check a.toml swop ring");
    assert_eq!((several.code, several.out.as_str()), (1, "ring: ok, 12 ships\n"));
    assert!(several.err.contains("did you mean `swoop`?"), "{}", several.err);
}

#[test]
fn a_message_stays_short_and_cannot_steer_the_terminal() {
    let long = format!("data = {{ a = '{}', b = \u{1b}[2J }}", "蜂".repeat(70_000));
    let folder = Folder::new()
        .with("long.toml", long)
        .with("empty.toml", "")
        .with("junk.toml", [0, 255, 13, 7]);
    for (name, place) in [("long", ":1:700"), ("empty", ":1:1"), ("junk", ":1:")] {
        let message = folder.run(&format!("check {name}.toml")).failure(1);
        assert!(
            message.contains(&format!("{name}.toml{place}")) && message.len() < 2000,
            "{message}"
        );
        assert!(!message.contains(|character: char| character.is_control() && character != '\n'));
    }
}

#[test]
fn a_trace_has_a_row_for_each_ship_and_keeps_names_as_text() {
    let folder = Folder::new().with("a.toml", TINY);
    let out = folder.run("trace a.toml --seconds 4 --seed 1").success();
    let rows: Vec<&str> = out.lines().collect();
    assert_eq!(rows[0], "tick,id,kind,state,x,y,degrees,jumped");
    assert_eq!(rows[2], format!("2,0,{KIND_CELL},flying,1,50,0,false"));
    assert_eq!(rows[240 + 180..], [format!("240,1,{KIND_CELL},resting,55,10,90,false")]);

    let events = folder.run("trace a.toml --events --kill-every 0.75").success();
    let expected = [
        "tick,event,id,kind,name,x,y,degrees",
        "1,spawned,0,K,,0,50,0",
        "1,emitted,0,K,'@fire,0,50,0",
        "45,killed,0,K,",
        "61,spawned,1,K,,0,50,0",
        "61,emitted,1,K,'@fire,0,50,0",
        "90,killed,1,K,,28,50,0",
        "90,cleared,,,,,,",
    ];
    let events = events.replace(KIND_CELL, "K");
    assert_eq!(events.lines().count(), expected.len());
    assert!(events.lines().zip(expected).all(|(row, start)| row.starts_with(start)), "{events}");
    for flag in ["--seconds nan", "--seconds=-1", "--kill-every 0", "--player 1"] {
        folder.run(&format!("trace ring {flag}")).failure(2);
    }
}

#[test]
fn pictures_need_no_display() {
    let folder = Folder::new().with("a.toml", TINY);
    for name in ["a.svg", "a.png", "a.gif"] {
        assert_eq!(
            folder.run(&format!("preview a.toml --seconds 2 -o {name}")).out,
            format!("Wrote {name}\n")
        );
    }
    let text = fs::read_to_string(folder.path("a.svg")).unwrap();
    assert!(
        text.contains("=1+1,&lt;b&gt;&amp;") && text.matches("<polyline").count() == 2,
        "{text}"
    );
    assert!(fs::read(folder.path("a.png")).unwrap().starts_with(b"\x89PNG"));
    let gif = gif::DecodeOptions::new().read_info(fs::File::open(folder.path("a.gif")).unwrap());
    assert_eq!(
        gif.unwrap().into_iter().filter(|frame| frame.as_ref().unwrap().width > 1).count(),
        50
    );
    folder.run("preview a.toml -o a.toml").failure(2);
    #[cfg(target_os = "linux")]
    assert!(folder.run("preview a.toml").failure(1).contains("-o stage.gif"));
}

#[test]
fn an_upgrade_keeps_the_comments_and_the_trace() {
    let old = format!(
        "{TINY}\n[[attack]] # mine\nevery = 0.5\npath = 'out'\n[path.out]\nsteps = [{{ wait = 2 }}]\n"
    );
    let folder = Folder::new().with("a.toml", old);
    let before = folder.run("trace a.toml --events").success();
    assert_eq!(folder.run("upgrade a.toml").success(), "Wrote a.toml\n");
    let text = fs::read_to_string(folder.path("a.toml")).unwrap();
    assert!(text.starts_with("rumbo = 2\n") && text.contains("[[attack]] # mine"), "{text}");
    assert_eq!(folder.run("trace a.toml --events").success(), before);
    assert!(folder.run("upgrade a.toml").success().contains("already"));
}

#[test]
fn check_knows_a_game_s_names() {
    let folder = Folder::new().with("a.toml", TINY.replace("@fire", "frie"));
    assert!(folder.run("check a.toml").err.contains("did you mean `fire`?"));
    folder.run("check a.toml --emits frie,bomb").success();
    assert!(
        folder.run("check a.toml --emits bomb --strict").failure(1).contains("no event `frie`")
    );
    for name in rumbo_stage::Stage::built_in_names() {
        folder.run(&format!("check {name} --strict")).success();
    }
}

#[test]
fn converted_bulletml_fires_by_the_rank_at_a_moving_player() {
    let xml = "<bulletml><action label='top'><repeat><times>2</times><action>
        <fire><speed>1 + $rank</speed><bullet/></fire><wait>60</wait>
        </action></repeat></action></bulletml>";
    let folder = Folder::new().with("a.xml", xml).with("bad.xml", xml.replace("$rank", "$rnak"));
    folder.run("convert a.xml -o a.toml").success();
    assert_eq!(
        folder.run("trace a.toml --shots --rank 1 --move 0.5:240,576 --move 1:400,160").success(),
        "tick,id,kind,ship,x,y,degrees,speed\n1,0,bullet,0,240,160,90,120\n61,1,bullet,0,240,160,0,120\n"
    );
    assert!(folder.run("convert bad.xml -o b.toml").failure(1).contains("bad.xml:2:15"));
    assert!(!folder.path("b.toml").exists());
}

#[test]
fn a_signal_changes_a_boss_s_shots() {
    let orbs = |flags: &str| {
        Folder::new()
            .run(&format!("trace boss --shots --seconds 9 {flags}"))
            .success()
            .contains("orb")
    };
    assert_eq!(
        ["", "--signal 4:hurt", "--signal 0.5:hurt@0", "--signal 4:hurt@1"].map(orbs),
        [false, true, true, false]
    );
    for (flag, warning) in [
        ("4:hurt@0", ""),
        ("4:hrut", "warning: nothing waits for `hrut`, only for `enraged`, `hurt`\n"),
        ("4:hurt@99", "warning: the stage has no ship 99 to signal\n"),
    ] {
        let line = format!("trace boss --seconds 0 --signal {flag}");
        assert_eq!(Folder::new().run(&line).err, warning);
    }
    for flag in ["--rank 2", "--move 1", "--signal hurt", "--shots --events"] {
        Folder::new().run(&format!("trace boss {flag}")).failure(2);
    }
}
