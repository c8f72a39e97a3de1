//! `rumbo route`, against lengths that a brute-force search of every tangent found.

mod support;

use support::{Folder, SQUARE};

const STICKS: &str = include_str!("routes/sticks.csv");
const EXPECTED: &str = include_str!("routes/sticks.expected.csv");
const PAIRS: &str = "x1,y1,x2,y2\n2,2,8,6\n2,2,20,2\n5,0.5,5,5\n";

#[test]
fn lengths_among_crossing_sticks_are_within_a_percent() {
    for radius in ["0.5", "5.0", "12.0"] {
        let rows = EXPECTED.lines().map(|line| Vec::from_iter(line.split(',')));
        let rows: Vec<_> = rows.filter(|row| row[4] == radius).collect();
        let pairs: String = rows.iter().map(|row| row[..4].join(",") + "\n").collect();
        let folder = Folder::new().with("level.csv", STICKS).with("pairs.csv", pairs);
        let out =
            folder.run(&format!("route level.csv --pairs pairs.csv --radius {radius}")).success();
        assert_eq!(rows.len(), 60);
        for (pair, row) in rows.iter().enumerate() {
            let corners = out.lines().filter_map(|line| line.strip_prefix(&format!("{pair},")));
            let corners: Vec<_> = corners.filter_map(|it| it.split_once(',')).collect();
            let Ok(expected) = row[5].parse::<f32>() else {
                assert_eq!(corners, [("", "")], "radius {radius}, pair {pair}");
                continue;
            };
            let points: Vec<[f32; 2]> =
                corners.iter().map(|&(x, y)| [x, y].map(|it| it.parse().unwrap())).collect();
            let length: f32 =
                points.windows(2).map(|it| rumbo::distance_squared(it[0], it[1]).sqrt()).sum();
            assert!(
                (0.9999..1.006).contains(&(length / expected)),
                "radius {radius}, pair {pair}: {length}"
            );
        }
    }
}

#[test]
fn each_corner_has_a_row_and_a_pair_with_no_route_an_empty_one() {
    let folder = Folder::new().with("level.csv", SQUARE).with("pairs.csv", PAIRS);
    let out = folder.run("route level.csv --pairs pairs.csv --radius 1").success();
    assert_eq!(out, "pair,x,y\n0,2,2\n0,8,6\n1,,\n2,5,0.5\n2,5,5\n");
}

#[test]
fn it_draws_but_never_over_the_level() {
    let folder = Folder::new().with("a<b.csv", SQUARE).with("pairs.csv", PAIRS);
    for name in ["out.svg", "out.png"] {
        let out =
            folder.run(&format!("route a<b.csv --pairs pairs.csv --radius 1 -o {name}")).success();
        assert_eq!(out, format!("Wrote {name}\n"));
    }
    assert!(std::fs::read(folder.path("out.png")).unwrap().starts_with(b"\x89PNG"));
    let svg = std::fs::read_to_string(folder.path("out.svg")).unwrap();
    assert!(
        svg.contains("a&lt;b.csv: 2 of 3 routes") && svg.contains(r#"points="2 2 8 6""#),
        "{svg}"
    );
    let error = folder.run("route out.svg --pairs pairs.csv --radius 1 -o out.svg").failure(1);
    assert!(error.contains("it is the level itself"), "{error}");
}

#[test]
fn a_bad_radius_or_pair_is_named() {
    let folder = Folder::new().with("level.csv", SQUARE).with("pairs.csv", "1,1,2,2\n1,1,2,inf\n");
    for radius in ["-1", "nan", "inf", "1,5"] {
        let error =
            folder.run(&format!("route level.csv --pairs pairs.csv --radius {radius}")).failure(2);
        assert!(error.contains("from 0 to 1e9"), "{error}");
    }
    let error = folder.run("route level.csv --pairs pairs.csv --radius 1").failure(1);
    assert!(error.contains("pairs.csv:2: y2"), "{error}");
}
