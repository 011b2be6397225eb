//! `popcade puyo`.

use serde_json::json;

use crate::sandbox::Sandbox;

const THREE_CHAIN: &str = "Y...../RB..../RYB.../RYB.../RYB...";
/// `R...Y.` twice, to be cleared with `RY YR`: only a chain of two, from either side, does it.
const PUZZLE: &str = "https://ishikawapuyo.net/simu/pn.html?80w80w_A161__270";
const GAME: &str = "https://www.puyop.com/s/81iykz_2mic8ohQ";

#[test]
fn chain_prints_a_bare_count_as_the_judge_wants() {
    let field = "......\r\n".repeat(7) + &THREE_CHAIN.replace('/', "\r\n");
    let run = Sandbox::new().pipe("puyo chain", field).exits(0);
    assert_eq!((&*run.out, &*run.err), ("3\n", ""));
}

#[test]
fn chain_gives_the_score_the_final_field_and_each_step() {
    let sandbox = Sandbox::new();
    let answer = &sandbox.run(&format!("puyo chain --json {THREE_CHAIN}")).exits(0).json()[0];
    assert_eq!((&answer["score"], &answer["final"]), (&json!(1000), &json!(vec!["......"; 13])));
    let steps = sandbox.run(&format!("puyo chain --steps {THREE_CHAIN}")).exits(0);
    steps.says("step 2: 4 yellow: 320 points, 360 in all").says("[R] Y  B").says("all clear");
}

#[test]
fn chain_warns_of_a_floating_field_and_can_settle_it() {
    let sandbox = Sandbox::new();
    sandbox.write("field.txt", "R.....\n......\nRRR...\n");
    assert_eq!(sandbox.run("puyo chain field.txt").exits(0).says("--settle").out, "0\n");
    assert_eq!(sandbox.run("puyo chain field.txt --settle").exits(0).out, "1\n");
}

#[test]
fn chain_records_a_replay_and_keeps_an_existing_file() {
    let sandbox = Sandbox::new();
    let record = format!("puyo chain {THREE_CHAIN} -o chain.pop");
    sandbox.run(&record).exits(0);
    sandbox.run("verify chain.pop").exits(0);
    sandbox.run(&record).exits(2).says("--force");
}

#[test]
fn a_wrong_field_gets_its_place_even_as_an_argument() {
    let sandbox = Sandbox::new();
    sandbox.pipe("puyo chain", "......\nRRXG..").exits(2).says(":2:3").says("`X` is not a puyo");
    sandbox.run("puyo chain ....../RRXG..").exits(2).says("`X` is not a puyo");
    sandbox.run("puyo chain fields/a.txt").exits(2).says("cannot read");
}

#[test]
fn a_batch_goes_on_past_a_refused_line() {
    let lines = "{\"field\":[\"RRRR..\"]}\n{\"field\":[\"?!....\"]}\n{\"field\":[\"RRR...\"]}\n";
    let answers = Sandbox::new().pipe("puyo chain --batch -", lines).exits(2).json();
    assert_eq!((&answers[0]["score"], &answers[2]["score"]), (&json!(40), &json!(0)));
    assert!(answers[1]["error"].is_string());
}

#[test]
fn a_drop_needs_a_count_for_each_column() {
    for counts in [json!([1, 2]), json!(vec![1; 7])] {
        let line = json!({ "field": ["R....."], "steps": [{ "garbage": counts }] });
        Sandbox::new().pipe("puyo url --batch -", line.to_string()).exits(2).says("6 numbers");
    }
}

#[test]
fn solve_gives_moves_a_link_or_a_replay() {
    let sandbox = Sandbox::new();
    let moves = sandbox.run(&format!("puyo solve {PUZZLE} -o solved.pop")).exits(0).out;
    assert_eq!(moves, "23 43\n34 32\n");
    let solved = ["Ae6G", "Ag6E"].map(|steps| PUZZLE.replace("A161", steps) + "\n");
    let links = sandbox.run(&format!("puyo solve {PUZZLE} --to ishikawa")).exits(0).out;
    assert_eq!(links, solved.concat());
    sandbox.run("verify solved.pop").exits(0);
    assert_eq!(sandbox.run("puyo url solved.pop --game 1 --to ishikawa").exits(0).out, solved[1]);
}

#[test]
fn solve_says_when_there_is_none_and_when_its_answer_is_partial() {
    let sandbox = Sandbox::new();
    let level =
        |pairs: &str, chain| format!("game = 'puyo'\npairs = '{pairs}'\ngoals.chain = {chain}");
    sandbox.pipe("puyo solve", level("RG", 1)).exits(1).says("no solution");
    let hard = level(&"RG BY".repeat(12), 12);
    let run = sandbox.pipe("puyo solve --json --time-limit 0.1", hard).exits(3).says("partial");
    assert_eq!(run.json()[0]["complete"], false);
}

#[test]
fn solve_shows_a_puzzle_to_one_who_gives_it_a_bare_field() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.run("puyo solve RR....").exits(2).says("it has no goal").err;
    let (_, example) = refusal.split_once("such as:").unwrap();
    sandbox.pipe("puyo solve", example).exits(0);
}

#[test]
fn generate_gives_levels_and_links_that_solve_reads() {
    let sandbox = Sandbox::new();
    let request = "puyo generate chain==2 clear=all --pairs 2 --hard-garbage 1 --count 2";
    let made = sandbox.run(&format!("{request} --json -o made")).exits(0).json();
    let links = sandbox.run(&format!("{request} --to pon2")).exits(0).out;
    assert_eq!((made.len(), links.lines().count()), (2, 2));
    for ((puzzle, link), number) in made.iter().zip(links.lines()).zip(1..) {
        for input in [link, &format!("made/puzzle-00{number}.toml")] {
            let solved = sandbox.run(&format!("puyo solve {input}")).exits(0).out;
            assert_eq!(solved.trim(), puzzle["solution"]);
        }
    }
    sandbox.run(&format!("{request} -o made")).exits(2).says("--force");
}

#[test]
fn generate_says_why_it_makes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("puyo generate chain=20").exits(2).says("do not fit");
    sandbox.run("puyo generate chian=2").exits(2).says("`chain`");
    let too_hard = "puyo generate chain=1 --pairs 1 --min-difficulty 99 --tries 2";
    sandbox.run(too_hard).exits(1).says("gave up with 0 of 1 made");
}

#[test]
fn a_linked_game_becomes_a_replay_and_then_the_same_link() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("puyo url {GAME} -o game.pop")).exits(0);
    sandbox.run("verify game.pop").exits(0);
    assert_eq!(sandbox.run("puyo url game.pop").exits(0).out.trim(), GAME);
}

#[test]
fn a_replay_of_another_game_is_no_link() {
    let sandbox = Sandbox::new();
    sandbox.run("record maid -o maid.pop").exits(0);
    sandbox.run("puyo url maid.pop").exits(2).says("it is a game of maid");
    sandbox.run("record puyo-versus --max-moves 2 -o match.pop").exits(0);
    sandbox.run("puyo url match.pop").exits(2).says("only `review` takes one");
}

#[test]
fn a_link_becomes_a_level_and_no_loss_is_silent() {
    let sandbox = Sandbox::new();
    let level = sandbox.run(&format!("puyo url {PUZZLE}")).exits(0).out;
    assert_eq!(sandbox.pipe("puyo url --to ishikawa", &level).exits(0).out.trim(), PUZZLE);
    sandbox.pipe("puyo url --to puyop", level).exits(0).says("cannot hold the goal");
}

#[test]
fn moves_lists_what_can_be_reached() {
    let field = [".O.O.."; 13].join("/");
    assert_eq!(Sandbox::new().run(&format!("puyo moves {field}")).exits(0).out, "3N 3S\n");
}

#[test]
fn suggest_solves_a_puzzle_and_says_when_it_cannot() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&format!("puyo suggest {PUZZLE}")).exits(0);
    assert_eq!(run.says("red in column 2, yellow in column 3").out, "23\n");
    let spoilt = PUZZLE.replace("A161", "A141");
    sandbox.run(&format!("puyo suggest {spoilt}")).exits(0).says("no way to the goal");
}

#[test]
fn suggest_fires_a_big_chain_on_a_pasted_field() {
    // The longest chain, less the two puyos that set it off.
    let field = ".G.BRG/GB.RYR/RR.YBY/RGYRBR/YGYRBY/YGBGYR/GRBGYR/BRBYBY/RYYBYY/BRBYBR/BGBYRR/YGBGBG/RBGBGG";
    let sandbox = Sandbox::new();
    let run = sandbox.run(&format!("puyo suggest {field} --pairs YR --json")).exits(0);
    assert!(run.json()[0]["score"].as_u64() >= Some(100_000), "{run:?}");
    sandbox.run(&format!("puyo suggest {field}")).exits(2).says("--pairs");
}
