//! BulletML's meaning, in values worked out from its reference. `.ci/bulletml` compares with its runner.

use rumbo_stage::Stage;

/// The tick, the degrees and the speed of each shot.
fn shots(sort: &str, top: &str, more: &str) -> Vec<[i32; 3]> {
    let xml =
        format!("<bulletml type='{sort}'><action label='top'>{top}</action>{more}</bulletml>");
    let (mut run, mut log) = (Stage::from_bulletml(&xml).unwrap().start(0), Vec::new());
    run.set_player([240.0, 576.0]);
    for tick in 1..60 {
        run.tick();
        let rows = run
            .shots()
            .fired()
            .map(|shot| [tick as f32, shot.heading().to_degrees(), shot.speed()]);
        log.extend(rows.map(|row| row.map(|part| part.round() as i32)));
    }
    log
}

#[test]
fn directions_speeds_and_frames_keep_their_meaning() {
    let absolute = "<fire><direction type='absolute'>90</direction><bullet/></fire>";
    assert_eq!(
        [shots("vertical", absolute, ""), shots("horizontal", absolute, "")],
        [[[1, 0, 60]], [[1, 270, 60]]]
    );

    let sequence = "<repeat><times>2 + $rank</times><action>
        <fire><direction type='sequence'>10</direction><speed type='sequence'>1</speed><bullet/></fire>
        <wait>7 + $rank</wait></action></repeat>";
    assert_eq!(shots("none", sequence, ""), [[1, 90, 60], [8, 100, 120]]);

    let turning = "<bullet label='b'><speed>$1</speed>
        <action><changeDirection><direction type='sequence'>$2</direction><term>10</term></changeDirection></action>
        <action><wait>10</wait><fire><direction type='relative'>0</direction><bullet/></fire></action></bullet>";
    let fire = "<fire><bulletRef label='b'><param>2 + 0 * $rand</param></bulletRef></fire>";
    assert_eq!(shots("none", fire, turning), [[1, 90, 120], [12, 100, 60]]);

    let deep =
        "<repeat><times>1</times><action>".repeat(40) + absolute + &"</action></repeat>".repeat(40);
    assert_eq!(shots("none", &deep, ""), [[1, 0, 60]]);
}

#[test]
fn blank_lines_may_stand_above_the_declaration() {
    let xml = |top| {
        format!(
            "\r\n\n<?xml version='1.0'?>\n<bulletml><action label='top'>{top}</action></bulletml>"
        )
    };
    assert!(Stage::from_bulletml(&xml("<fire><bullet/></fire>")).is_ok());
    let error = Stage::from_bulletml(&xml("<fire/>")).unwrap_err().to_string();
    assert!(error.contains("4:31: <fire> needs"), "{error}");
}

#[test]
fn mistakes_are_located_in_the_xml() {
    let cases = [
        ("<fire/>".to_owned(), "2:1: <fire> needs a <bullet>"),
        ("<wiat>1</wiat>".to_owned(), "did you mean `wait`?"),
        (
            "<actionRef label='tpo'/>".to_owned(),
            "no <action> has the label `tpo`; did you mean `top`?",
        ),
        ("<wait>1 +</wait>".to_owned(), "2:1: the formula ends"),
        ("<wait>".to_owned(), "2:7: this is not sound XML"),
        ("<action>".repeat(100_000), "nested deeper than the limit"),
    ];
    for (top, message) in cases {
        let xml = format!("<bulletml><action label='top'>\n{top}</action></bulletml>");
        let error = Stage::from_bulletml(&xml).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
