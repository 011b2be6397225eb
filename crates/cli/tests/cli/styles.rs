//! Playtests, tuning and evolution on squares, taps, blast games, SameGame and triggers.

use crate::sandbox::Sandbox;

/// Each level's name, the settings that make its style, and the rest.
const STYLES: [(&str, &str, &str); 4] = [
    ("squares", "squares = true\nstart = ['flyer']\n", "rows = 6\ncolumns = 7\ngoals.red = 25"),
    ("taps", "powerups = 'tap'\n", "rows = 6\ncolumns = 7\ngoals.red = 22"),
    (
        "blast",
        "mode = 'blast'\nmin_group = 2\n",
        "board = '???????/???????/???????/???????/???????/CC???CC'\ngoals.crate = 4\ngoals.red = 12",
    ),
    (
        "mail",
        "symbols.M = 'mailbox'\nelements.mailbox = { like = 'crate', on.gone = ['count mail', 'heal'] }\n",
        "board = '???????/???????/???????/???????/??M?M??/???????'\ngoals.mail = 14",
    ),
];

fn world() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, style, rest) in STYLES {
        let text = format!("game = 'match3'\nmoves = 12\ncolors = 5\n{style}{rest}\n");
        sandbox.write(&format!("w/{name}.toml"), text);
    }
    sandbox.write("rates.csv", "squares,30%\ntaps,70%\nblast,70%\nmail,30%");
    sandbox
}

#[track_caller]
fn assert_meets_the_sheet_in_its_own_style(sandbox: &Sandbox, folder: &str) {
    for ((name, style, _), wanted) in STYLES.into_iter().zip([0.3, 0.7, 0.7, 0.3]) {
        let path = format!("{folder}/{name}.toml");
        let text = String::from_utf8(sandbox.read(&path)).unwrap();
        assert!(text.contains(style), "{text}");
        let line =
            &sandbox.run(&format!("playtest {path} --games 400 --seed 9000 --json")).json()[0];
        assert!((line["pass_rate"].as_f64().unwrap() - wanted).abs() < 0.12, "{line}\n{text}");
    }
}

#[test]
fn every_style_is_tuned() {
    let sandbox = world();
    sandbox.run("match3 tune w rates.csv --games 400 --write").exits(0);
    assert_meets_the_sheet_in_its_own_style(&sandbox, "w");
}

#[test]
fn every_style_is_evolved() {
    let sandbox = world();
    let quick = "--budget 20000 --test-games 400 --tolerance 0.08";
    sandbox.run(&format!("match3 evolve w rates.csv {quick} -o out")).exits(0);
    assert_meets_the_sheet_in_its_own_style(&sandbox, "out");
}

#[test]
fn skill_pays_in_every_style() {
    let lines =
        world().run("playtest w --bot player:0,player:0.5,player:1 --games 100 --json").json();
    for ladder in lines.chunks(3) {
        let spare = [0, 1, 2].map(|rung| ladder[rung]["moves_left_share"].as_f64().unwrap());
        assert!(spare[0] < spare[1] && spare[1] < spare[2], "{}: {spare:?}", ladder[0]["level"]);
    }
}

#[test]
fn samegame_has_a_pass_rate_but_no_limit_to_tune() {
    let sandbox = Sandbox::new();
    let level =
        "game = 'match3'\nmode = 'samegame'\nrows = 8\ncolumns = 8\ncolors = 3\ngoals.score = 50\n";
    sandbox.write("w/same.toml", level);
    let line = &sandbox.run("playtest w --games 200 --json").exits(0).json()[0];
    assert!(line["wins"].as_u64() > Some(0) && line["move_limit"].is_null(), "{line}");
    assert!(line["moves_left_share"] == 0.0 && line["moves_needed"]["p5"].is_null(), "{line}");
    assert!(!sandbox.run("playtest w --games 20 --pass-rate 0.1").out.contains("needed"));
    assert!(!sandbox.run("record w/same.toml").exits(0).out.contains("moves left"));

    sandbox.pipe("match3 tune w - --games 20 --write", "same,30%").exits(1).says("only at its end");
    assert_eq!(sandbox.read("w/same.toml"), level.as_bytes());

    let evolve = "match3 evolve w/same.toml --budget 6000 --test-games 400 --tolerance 0.08";
    sandbox
        .run(&format!("{evolve} --moves-left-share 0.3 -o a.toml"))
        .exits(2)
        .says("no moves left");
    sandbox
        .run(&format!("{evolve} --pass-rate 40% --free-moves -o a.toml"))
        .exits(0)
        .says("goal score 50 to");
    assert!(!String::from_utf8(sandbox.read("a.toml")).unwrap().contains("moves"));
}
