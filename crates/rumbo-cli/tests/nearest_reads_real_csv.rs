//! `rumbo nearest`, on files as people save them.

mod support;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use support::{Folder, Outcome, SQUARE};

const HEADER: &str = "x,y,distance,wall,nearest_x,nearest_y,degrees\n";

fn nearest(level: impl AsRef<[u8]>, points: impl AsRef<[u8]>) -> Outcome {
    Folder::new()
        .with("level.csv", level)
        .with("points.csv", points)
        .run("nearest level.csv --points points.csv")
}

#[test]
fn prints_one_row_for_each_point() {
    let out = nearest(SQUARE, "x,y\n5,5\n8.5,4\n10,3\n-1,-1\n").success();
    let rows = "5,5,5,0,5,0,270\n8.5,4,1.5,1,10,4,0\n10,3,0,1,10,3,\n-1,-1,1.4142135,0,0,0,45\n";
    assert_eq!(out, [HEADER, rows].concat());
    assert_eq!(nearest(SQUARE, "x,y\n").success(), HEADER);
    assert_eq!(nearest(SQUARE, "").success(), HEADER);
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::new().with("level.csv", SQUARE).with("points.csv", "1,4");
    let points = File::open(folder.path("points.csv")).unwrap();
    let output = folder.command("nearest level.csv --points -").stdin(points).output().unwrap();
    assert_eq!(output.stdout, [HEADER, "1,4,1,3,0,4,180\n"].concat().as_bytes());
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let expected = [HEADER, "1.5,4,1.5,3,0,4,180\n-2,3,2,3,0,3,0\n"].concat();
    let utf16: Vec<u8> =
        "\u{feff}x\ty\r\n1.5\t4\r\n-2\t3".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 16] = [
        b"1.5,4\n-2,3",
        b"\xef\xbb\xbfx,y\r\n1.5,4\r\n-2,3\r\n",
        b"x,y\r1.5,4\r-2,3\r",
        b" Y , X \n4, 1.5\n+3 ,-2e0\n",
        b"\n\nx,y\n\n1.5,4\n,\n   \n-2,3\n,,\n",
        b"x;y\n1.5;4\n-2;3\n",
        b"sep=;\nx;y\n1,500;4\n-2;3\n",
        b"1,5;4\n-2;3\n",
        b"\"x\", \"y\"\n\"1,5\", \"4\"\n-2,3,\n",
        b"name,x,y\n\"a,\nb\",1.5,4\ncaf\xe9 5\",-2,3\n",
        b"Spawn points\n\nx,y\n1.5,4\n# the second\n-2,3\n",
        b"# x,y\n1.5,4\n-2,3\n",
        b"# spawn points\n1.5,4\n-2,3\n",
        b",x,y\n# 1,1.5,4\n# 2,-2,3\n",
        "x,y\n1.5,4\n−2,3".as_bytes(),
        &utf16,
    ];
    for file in files {
        assert_eq!(nearest(SQUARE, file).success(), expected, "{}", file.escape_ascii());
    }
    let shuffled = "Y2;X 1;y_1;x2\r\n0;0;0;10\r\n\r\n10;10;0;10\r\n10;10;10;0\r\n0;0;10;0\r\n";
    assert_eq!(nearest(shuffled, files[0]).success(), expected);
}

#[test]
fn a_bad_file_gets_its_line_and_cause() {
    let cases = [
        ("x,y\n1,2\n3,abc\n", "3: y is \"abc\", which is not a number"),
        ("x,y\r\n\r\n1,2\r\n\r\nNaN,2\r\n", "5: x is \"NaN\", which is not a finite number"),
        ("x,y\r1,2\r1e30,2\r", "3: x is \"1e30\", which is beyond the limit of ±1e18"),
        ("x,y\n#N/A,#N/A\n", "2: x is \"#N/A\", which is not a number"),
        ("x,y\n1\n", "2: y is missing"),
        ("x,y\n1,5,2,5\n", "2: expected 2 values, found 4; with decimal commas, separate"),
        ("1,2,3\n", "1: expected 2 values, found 3; add a header"),
        ("x,z\n1,2\n", "1: the header has no column y"),
        ("x,y,X\n1,2,3\n", "1: the header names x twice"),
        ("lat,lon\n1,2\n", "1: expected the header x,y or 2 numbers, found \"lat,lon\""),
        ("1,2o\n1,2\n", "1: expected the header x,y or 2 numbers, found \"1,2o\""),
        ("x,y\n1,2\n\"1,234\",2\n", "3: \"1,234\" could be 1.234 or 1234"),
        ("x;y\n1,5;2\n1.234;2\n", "3: x is \"1.234\", but the file mixes"),
        (
            "x;y\n1.234,5;2\n",
            "2: x is \"1.234,5\", which is not a plain number; remove any thousands",
        ),
        ("x,y,name\n1,2,\"open\n3,4,b\n", "2: a quote is never closed"),
        ("x,y\n\u{1b}[2J,1\n", "2: x is \"\\u{1b}[2J\""),
        ("PK\u{3}\u{4}\0\0", "1: this is not CSV text"),
    ];
    for (points, expected) in cases {
        let message = nearest(SQUARE, points).failure(1);
        assert!(message.starts_with(&format!("error: points.csv:{expected}")), "{message}");
    }
}

#[test]
fn a_bad_level_is_named() {
    let far = nearest(format!("{SQUARE}\n0,0,2e9,0\n"), "1,1").failure(1);
    assert_eq!(far, "error: level.csv:7: x2 is \"2e9\", which is beyond the limit of ±1e9\n");
    assert_eq!(
        nearest("x1,y1,x2,y2\n", "1,1").failure(1),
        "error: level.csv: the level has no walls\n"
    );
    let missing = Folder::new().run("nearest nowhere.csv --points -").failure(1);
    assert!(missing.starts_with("error: cannot read nowhere.csv: "), "{missing}");
}

#[test]
fn a_huge_file_is_refused() {
    let folder = Folder::new();
    File::create(folder.path("huge.csv")).unwrap().set_len((256 << 20) + 1).unwrap();
    let message = folder.run("nearest huge.csv --points -").failure(1);
    assert_eq!(message, "error: huge.csv: larger than the limit of 256 MiB\n");
}

#[test]
fn wrong_usage_exits_with_2() {
    for line in ["", "nearest a.csv", "nearest - --points -", "robot -o level.csv", "fly"] {
        assert!(!Folder::new().run(line).failure(2).is_empty());
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder =
        Folder::new().with("level.csv", SQUARE).with("points.csv", "1,2\n".repeat(100_000));
    let mut command = folder.command("nearest level.csv --points points.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (first.as_str(), output.status.code(), output.stderr),
        (HEADER.trim(), Some(0), vec![])
    );
}
