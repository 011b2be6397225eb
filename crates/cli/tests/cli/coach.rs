//! `puyo suggest` and `puyo review`.

use popcade::puyo::{Link, LinkStep, Site};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// With BG in hand, `3S` fires a chain of 11. `1N` waits for a green, with room for few more pairs.
const READY: &str =
    "....YB/YB.GRG/RY.BRG/YGGGYR/YYRBBR/RRGBRB/RBBYRB/YGYYRY/YYBGBR/GGBGYR/BGBYBY/RBYYGG/GGGBBB";
/// `R...Y.` twice, to be cleared with `RY YR`: only `23 43` and `34 32` do it.
const PUZZLE: &str = "https://ishikawapuyo.net/simu/pn.html?80w80w_A161__270";

/// A link to `field` and its steps, which are pairs with or without a placement: `BG:1N BY`.
fn link(field: &str, steps: &str) -> String {
    let mut link = Link::new(field.parse().unwrap());
    for step in steps.split(' ') {
        let placement = step.get(3..).map(|mv| mv.parse().unwrap());
        link.steps.push(LinkStep::Pair(step[..2].parse().unwrap(), placement));
    }
    link.url(Site::Pon2).text
}

fn findings(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let review = sandbox.run(&format!("puyo review --budget 3000 --json {arguments}")).exits(0);
    review.json()[0]["findings"].as_array().unwrap().clone()
}

#[test]
fn suggest_lists_moves_with_what_they_build_and_puts_a_gamble_after_a_sure_chain() {
    let suggest = format!("puyo suggest {READY} --pairs BG,BY --bot search:3000 --top 22");
    let answer = &Sandbox::new().run(&format!("{suggest} --json")).exits(0).json()[0];
    let candidates = answer["candidates"].as_array().unwrap();
    let place = |mv| candidates.iter().position(|candidate| candidate["move"] == mv).unwrap();
    assert_eq!(answer["move"], candidates[0]["move"]);
    assert!(candidates[0]["expected_score"].as_u64() >= Some(65_080), "{answer}");
    assert_eq!(candidates[place("3S")]["building"], json!({ "chains": 11, "score": 65_080 }));
    assert!(place("3S") < place("1N") && candidates[place("1N")]["risk"].is_u64(), "{answer}");
    assert_eq!(candidates[place("3N")]["survives"], false);
}

#[test]
fn suggest_lists_each_solution_of_a_puzzle() {
    let run = Sandbox::new().run(&format!("puyo suggest {PUZZLE} --top 5")).exits(0);
    let lines: Vec<_> = run.out.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(lines, ["23  solves it by 23 43", "34  solves it by 34 32"]);
}

#[test]
fn review_marks_the_missed_fire_in_the_terminal_and_on_the_page() {
    let sandbox = Sandbox::new();
    let review = format!("puyo review {} --budget 3000 --html page.html", link(READY, "BG:1N BY"));
    let run = sandbox.run(&review).exits(0).says("move 1, BG: missed fire");
    run.says("3S fires a chain of 11 for 65080 points").says("1 move reviewed: 1 missed fire");
    assert!(String::from_utf8(sandbox.read("page.html")).unwrap().contains("1 missed fire"));
    sandbox.run(&review).exits(2).says("--force");
}

#[test]
fn review_leaves_a_fire_alone_and_a_wait_that_a_pair_in_sight_makes_good() {
    for steps in ["BG:3S BY", "BG:34 BY:32"] {
        let found = findings(&Sandbox::new(), &link(READY, steps));
        assert!(found.is_empty(), "{found:?}");
    }
}

#[test]
fn review_knows_nothing_of_a_pair_that_was_not_in_sight() {
    // The green comes fourth, and saves the chain. The player could not have known.
    let sandbox = Sandbox::new();
    let [lucky, unlucky] = ["GG", "YY"]
        .map(|fourth| findings(&sandbox, &link(READY, &format!("BG:1N BY YY {fourth}"))));
    assert_eq!(lucky, unlucky);
    assert_eq!(lucky[0]["kind"], "missed_fire");
}

#[test]
fn review_marks_a_chain_that_is_left_when_the_pairs_run_out_but_not_when_a_link_does() {
    let sandbox = Sandbox::new();
    // R in column 1 sets off red, yellow and blue: 40 + 320 + 640 points.
    let field = ".B..../RYB.../RYB.../RYB...";
    let stopped = link(field, "RY:6N");
    assert!(findings(&sandbox, &stopped).is_empty());
    sandbox.run(&format!("puyo url {stopped} -o ended.pop")).exits(0);
    let found = &findings(&sandbox, "ended.pop")[0];
    assert!(found["better"] == "1N" && found["cost"] == 1000 && found["chains"] == 3, "{found}");
}

#[test]
fn review_marks_a_move_that_spoils_a_build_and_one_that_dies() {
    let sandbox = Sandbox::new();
    // Two reds in sight set off the stairs through column 1, unless that is covered first.
    sandbox.write(
        "stairs.toml",
        "game = 'puyo'\nboard = '.BGRY./.YBGRY/RYBGRY/RYBGRY'\npairs = 'BG RR YG'\nmoves = 3",
    );
    sandbox.write("moves", "1N");
    sandbox.run("record stairs.toml --script moves -o covered.pop").exits(0);
    assert_eq!(findings(&sandbox, "covered.pop")[0]["kind"], "costly");
    assert!(findings(&sandbox, "covered.pop --top 0").is_empty());

    let tower = ["..O..."; 10].join("/");
    assert_eq!(findings(&sandbox, &link(&tower, "RG:3N"))[0]["kind"], "fatal");
}

#[test]
fn review_finds_the_move_that_lost_a_puzzle() {
    let sandbox = Sandbox::new();
    for (steps, lost_at) in [("A060", vec![1]), ("Ae60", vec![2]), ("Ae6G", vec![])] {
        let found = findings(&sandbox, &PUZZLE.replace("A161", steps));
        assert!(found.iter().all(|finding| finding["kind"] == "lost_puzzle"));
        let numbers: Vec<u64> =
            found.iter().filter_map(|finding| finding["move"].as_u64()).collect();
        assert_eq!(numbers, lost_at);
    }
}

#[test]
fn review_marks_the_counter_that_one_seat_of_a_match_did_not_fire() {
    let sandbox = Sandbox::new();
    // RY at 1N fires five steps for 4,840 points, which make 69.
    let level = "game = 'puyo-versus'\npairs = 'RY'\n[seat_1]\ngarbage = 40\n\
                 board = '.BGR../RYBGR./RYBGR./RYBGR.'";
    sandbox.write("match.toml", level);
    sandbox.write("moves", "6N\n6N");
    sandbox.run("record match.toml --script moves -o match.pop").exits(0);
    assert!(findings(&sandbox, "match.pop").is_empty());
    let found = &findings(&sandbox, "match.pop --seat 1 --html page.html")[0];
    assert!(found["move"] == 2 && found["better"] == "1N" && found["score"] == 4840, "{found}");
    sandbox.run("puyo review match.pop --seat 2").exits(2).says("no seat 2");
}

#[test]
fn review_says_when_there_is_nothing_to_review() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("puyo review {PUZZLE}")).exits(2).says("no pair has been placed");
    sandbox.run("record maid -o maid.pop").exits(0);
    sandbox.run("puyo review maid.pop").exits(2).says("this is maid");
}
