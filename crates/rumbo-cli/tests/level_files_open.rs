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

#[test]
fn objects_are_printed_and_marked() {
    let map = r#"<map tilewidth="10" tileheight="10"><objectgroup name="Walls"><object width="9" height="2"/></objectgroup>
        <objectgroup name="Things"><object id="2" name="=&lt;orc" type="Orc" x="-3" y="4"><point/>
        <properties><property name="hp" type="int" value="1"/></properties></object></objectgroup></map>"#;
    let project = r#"{"propertyTypes": [{"name": "Orc", "members": [{"name": "evil", "type": "bool", "value": true}]}]}"#;
    let folder =
        Folder::new().with("a.tmx", map).with("game.tiled-project", project).with("b.csv", SQUARE);
    let rows = [
        "layer,id,name,class,shape,x,y,width,height,degrees,points,text,tile,level,properties\n",
        "Walls,,,,rectangle,0,0,9,2,0,\"[[0,0],[9,0],[9,2],[0,2]]\",,,,\n",
        "Things,2,'=<orc,Orc,point,-3,4,0,0,0,,,,,\"{\"\"evil\"\":true,\"\"hp\"\":1}\"\n",
    ];
    assert_eq!(folder.run("objects a.tmx").success(), rows.concat());
    assert_eq!(folder.run("objects a.tmx --property evil").success(), [rows[0], rows[2]].concat());
    assert!(folder.run("objects b.csv").failure(1).contains("a CSV has no objects"));

    assert_eq!(folder.run("walls a.tmx -o a.svg").code, 0);
    assert!(fs::read_to_string(folder.path("a.svg")).unwrap().contains("=&lt;orc"));
    assert!(folder.run("walls a.svg").out.ends_with("4 walls taken\n"));
}

#[test]
fn rules_show_in_the_exported_walls() {
    let folder = folder();
    folder.run("walls a.tmx --layer Walls --also tile=1 --one-way tile=1 --layer-bits 6:tile=1 --solid layer=Walls -o a.csv");
    let table = fs::read_to_string(folder.path("a.csv")).unwrap();
    assert!(table.contains("id,layer_bits,one_way,solid\n0,0,20,0,Grass,,,,6,true,\n"), "{table}");
    assert!(table.ends_with(",false,0\n"), "{table}");
    assert!(
        folder.run("walls a.tmx --also Door").failure(2).contains("does not begin with layer=")
    );
}
