//! Level files from editors, in each command that takes them.

mod support;

use std::fs::{self, File};

use support::{Folder, SQUARE};

const MAP: &str = r#"<map tilewidth="10" tileheight="10"><tileset firstgid="1" source="set.tsx"/>
    <layer name="Grass" width="2" height="1"><data encoding="csv">1,1</data></layer>
    <objectgroup name="Walls"><object id="4" name="=1+&lt;b&gt;&quot;&#x9b;" x="1" width="4" height="2"/></objectgroup>
    <objectgroup name="Zones&#x9b;"><object><polyline points="0,9 9,9"/></object></objectgroup></map>"#;

fn folder() -> Folder {
    let tileset = r#"<tileset tilewidth="10" tileheight="10"/>"#;
    Folder::new().with("a.tmx", MAP).with("set.tsx", tileset).with("points.csv", "3,8")
}

#[test]
fn nearest_keeps_its_notes_out_of_the_csv() {
    let by_default = folder().run("nearest a.tmx --points points.csv");
    assert!(by_default.out.ends_with("degrees\n3,8,6,2,3,2,270\n"), "{by_default:?}");
    assert!(by_default.err.starts_with("note: took walls from \"Walls\" (4)\nnote: left out"));
    let cells = folder().run("nearest a.tmx --points points.csv --layer Grass --cells").success();
    assert!(cells.ends_with(",3,10,90\n"), "{cells}");

    let folder = folder();
    let mut piped = folder.command("nearest - --points points.csv");
    let piped = piped.stdin(File::open(folder.path("a.tmx")).unwrap()).output().unwrap();
    assert_eq!(piped.stdout, by_default.out.as_bytes());
}

#[test]
fn walls_lists_every_layer() {
    let rows = ["   walls  taken  layer", "       0  no     Grass", "       4  yes    Walls"];
    let expected = format!("{}\n       1  no     Zones\u{fffd}\n4 walls taken\n", rows.join("\n"));
    assert_eq!(folder().run("walls a.tmx --layer Walls").success(), expected);
    assert_eq!(Folder::new().with("a.csv", SQUARE).run("walls a.csv").success(), "4 walls taken\n");
}

#[test]
fn exports_keep_names_as_text_and_read_back() {
    let folder = folder();
    let expected = folder.run("nearest a.tmx --points points.csv --layer Walls").success();
    for (file, text) in [
        ("b.csv", "1,0,5,0,Walls,\"'=1+<b>\"\"\u{fffd}\",,4\n"),
        ("b.svg", "=1+&lt;b&gt;&quot;\u{fffd}"),
    ] {
        folder.run(&format!("walls a.tmx --layer Walls -o {file}")).success();
        let written = fs::read_to_string(folder.path(file)).unwrap();
        assert!(written.contains(text), "{written}");
        assert_eq!(folder.run(&format!("nearest {file} --points points.csv")).out, expected);
    }
    folder.run("walls b.csv -o b.png").success();
    assert!(fs::read(folder.path("b.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn mistakes_say_what_to_do() {
    let folder = folder().with("b.csv", SQUARE).with("c.tmx", MAP.replace("set.tsx", "sets/x.tsx"));
    for (line, code, expected) in [
        (
            "walls a.tmx --layer walls",
            1,
            r#"a.tmx: there is no layer "walls"; it has "Grass", "Walls""#,
        ),
        ("robot a.tmx --layer Grass -o a.gif", 1, "no walls; --cells makes its tiles solid"),
        ("walls c.tmx", 1, "c.tmx: cannot read the tileset sets/x.tsx: "),
        ("walls b.csv --cells", 1, "b.csv: a CSV has nothing to choose from"),
        ("walls b.csv -o ./b.csv", 1, "it is the level itself"),
        ("walls a.tmx -o a.tmx", 2, "must end in .svg or .png or .csv"),
        ("walls a.tmx --tolerance 0", 2, "above zero"),
        ("robot --cells", 2, "<LEVEL>"),
    ] {
        let message = folder.run(line).failure(code);
        assert!(message.contains(expected), "{line}: {message}");
    }
}
