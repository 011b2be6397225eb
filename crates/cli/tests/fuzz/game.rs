//! `popcade fuzz game`.

use std::fs;

use serde_json::Value;

use crate::programs;
use crate::sandbox::{Sandbox, in_repository};

/// A loaded machine may take long to start an interpreter.
const FUZZ: &str = "fuzz game --timeout 120";

/// The failure that `engine` has, which must have been cut down to one move on a small board, and
/// saved as a replay that fails alike.
#[track_caller]
fn finds(laws: &str, engine: &str, law: &str, detail: &str) -> Value {
    let sandbox = programs();
    let run = sandbox.run(&format!("{FUZZ} --laws {laws} --seed 1 --json -o bug.pop -- {engine}"));
    let failure = run.exits(1).json()[0]["failure"].clone();
    assert_eq!(failure["law"], law, "{failure}");
    assert!(failure["detail"].as_str().unwrap().contains(detail), "{failure}");
    assert_eq!(failure["repeats"], true);
    let [question] = &failure["input"].as_array().unwrap()[..] else { panic!("{failure}") };
    let rows = question["board"].as_array().unwrap();
    assert!(rows.len() * rows[0].as_str().unwrap().len() <= 20, "{failure}");
    let verdict = &sandbox.run("verify bug.pop --json").exits(1).json()[0];
    assert_eq!(verdict["failure"]["detail"], failure["detail"]);
    failure
}

#[test]
fn right_engines_pass_whenever_they_show_their_boards() {
    let sandbox = programs();
    let python =
        ["phase", "wave", "pop", "row"].map(|shows| format!("python3 game.py {shows} right"));
    let javascript = "node game.mjs match3 right".to_owned();
    for engine in python.iter().chain([&javascript]) {
        let run = sandbox.run(&format!("{FUZZ} --seed 2 --cases 40 --json -- {engine}"));
        let report = &run.exits(0).json()[0];
        assert_eq!((&report["cases"], &report["failure"]), (&40.into(), &Value::Null));
        assert!(report["played"].as_u64() > Some(100), "{report}");
        assert!(report["played"].as_u64() < report["moves"].as_u64(), "{report}");
    }
    let samegame = format!("{FUZZ} --laws samegame --cases 40 --max-moves 30 --seed 2");
    sandbox.run(&format!("{samegame} -- node game.mjs samegame right")).exits(0).says("40 games");
}

#[test]
fn a_top_row_that_is_never_refilled_is_found() {
    finds("match3", "python3 game.py wave top-row", "refill", "board(0,");
    finds("match3", "node game.mjs match3 top-row", "refill", "board(0,");
}

#[test]
fn a_doubled_piece_is_found() {
    finds("match3", "python3 game.py row doubled", "conservation", "explains the next board at");
    finds("match3", "node game.mjs match3 doubled", "conservation", "explains the next board at");
}

#[test]
fn a_gap_that_is_left_is_found() {
    finds("match3", "python3 game.py phase gap", "compaction", "should have moved");
    finds("samegame", "node game.mjs samegame gap", "compaction", "column");
}

#[test]
fn a_match_that_half_pops_is_found() {
    finds("match3", "python3 game.py phase half-popped", "matches", "popped, and the");
    finds("match3", "node game.mjs match3 half-popped", "matches", "only 1 of a match of 3");
}

#[test]
fn wrong_swaps_and_missed_cascades_are_found() {
    finds("match3", "python3 game.py phase diagonal", "swaps", "are not neighbours");
    finds(
        "match3",
        "python3 game.py wave keeps-swap",
        "swaps",
        "makes no match, but is not undone",
    );
    finds("match3", "python3 game.py phase frozen", "swaps", "makes a match, but is refused");
    finds("match3", "python3 game.py wave one-wave", "matches", "is left in a match");
}

#[test]
fn an_engine_is_held_only_to_the_laws_that_are_chosen() {
    let laws = "--laws order,compaction,lines,full --cases 20 --seed 3";
    programs().run(&format!("{FUZZ} {laws} -- python3 game.py phase half-popped")).exits(0);
}

#[test]
fn an_engine_that_plays_no_move_does_not_pass() {
    let run =
        programs().run(&format!("{FUZZ} --laws lines --cases 3 -- python3 game.py wave frozen"));
    run.exits(2).says("the engine's board never changed");
}

#[test]
fn a_seed_repeats_a_run_and_a_size_is_kept() {
    let sandbox = programs();
    let command = format!("{FUZZ} --seed 5 --size 5x7 --json -- python3 game.py wave top-row");
    let first = sandbox.run(&command).exits(1);
    assert_eq!(sandbox.run(&command).out, first.out);
    let board = &first.json()[0]["failure"]["input"][0]["board"];
    assert_eq!((board.as_array().unwrap().len(), board[0].as_str().unwrap().len()), (5, 7));
}

#[test]
fn a_crash_and_an_answer_of_the_wrong_form_are_told() {
    let sandbox = programs();
    let crash = sandbox.run(&format!("{FUZZ} --seed 1 --size 3x3 -- python3 game.py wave crash"));
    crash.exits(1).says("the program crashed").says("there is no row above").says("move 1: swap");
    for (answer, problem, may_be_size) in [
        ("{'board': []}", "the answer must be an object with a list of `boards`", false),
        ("print('hello')", "a line that is not JSON", false),
        ("{'boards': [['1']]}", "in board 1 of the answer, `board` must be a list of", true),
        ("[][8]", "the program crashed", true),
    ] {
        let source = format!(
            "import json, sys\nfor _ in sys.stdin: print(json.dumps({answer}), flush=True)"
        );
        sandbox.write("wrong.py", source);
        let run = sandbox.run(&format!("{FUZZ} --seed 1 -- python3 wrong.py"));
        let report = run.exits(1).says(problem).out;
        assert_eq!(report.contains("give it with --size"), may_be_size, "{report}");
    }
}

#[test]
fn colours_that_count_from_zero_are_suspected() {
    let read = |name: &str| fs::read_to_string(in_repository(name)).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("adapter.py", read("docs/other-engines/adapter.py"));
    sandbox
        .write("candy.py", read("docs/other-engines/candy.py").replace("randint(1,", "randint(0,"));
    let run = sandbox.run(&format!("{FUZZ} --laws lines,full --seed 1 -- python3 adapter.py"));
    run.exits(1).says("If the engine's colours count from 0, add 1.");
}

#[test]
fn laws_that_cannot_be_used_are_refused() {
    let sandbox = Sandbox::new();
    let refusal = |laws: &str| sandbox.run(&format!("{FUZZ} --laws {laws} -- python3")).exits(2);
    refusal("order,ful").says("did you mean `full`?");
    refusal("lines,except=rock").says("there is no piece `rock`");
    refusal("groups").says("needs the law `adjacent-swaps`");
}

#[test]
fn the_manuals_adapter_finds_the_bug_as_it_says() {
    let read = |path: &str| fs::read_to_string(in_repository(&format!("docs/{path}"))).unwrap();
    let sandbox = Sandbox::new();
    for name in ["other-engines/adapter.py", "other-engines/candy.py"] {
        sandbox.write(&format!("docs/{name}"), read(name));
    }
    let readme = read("../README.md");
    let (_, example) = readme.split_once("$ popcade fuzz game").unwrap();
    let (options, shown) = example.split("```").next().unwrap().split_once("\n...\n").unwrap();
    let report = sandbox.run(&format!("{FUZZ} {options}")).exits(1).out;
    assert!(report.contains(shown), "{report}");
    let page = read("fuzz-game.md");
    assert!(page.contains(&report) && page.contains(&read("other-engines/adapter.py")), "{report}");
}
