use popcade::replay::{Options, Recorder};
use popcade::{Engine, Game, Setup};

use super::session::{DOWN, END, ENTER, HOME, LEFT, RIGHT, SHIFT_LEFT, SHIFT_RIGHT, Session, UP};
use crate::sandbox::Sandbox;

/// Three games of two draws each: seat 0 takes the joker, and seat 1 then takes the ace.
fn recorded() -> Sandbox {
    let setup: Setup = "game = 'maid'\nfirst = 0\nhands = ['AS', 'JK AH']".parse().unwrap();
    let mut recorder = Recorder::<Game, _>::start(Vec::new(), Options::new(), &setup, 10).unwrap();
    for seed in 10..13 {
        if seed > 10 {
            recorder.start_next(seed).unwrap();
        }
        for _ in 0..2 {
            recorder.play(Game::parse_move(&setup, "0").unwrap()).unwrap();
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("maid.pop", recorder.finish().unwrap());
    sandbox
}

#[test]
fn a_replay_plays_to_its_end_by_itself_with_every_hand_open() {
    let sandbox = recorded();
    let mut session = Session::start(&sandbox, "replay maid.pop");
    session.sees("JK").press("+++").sees("8×").sees("Seat 0 loses").sees("‖").quit();
}

#[test]
fn a_replay_steps_both_ways_and_jumps() {
    let sandbox = recorded();
    let mut session = Session::start(&sandbox, "replay maid.pop --move 0");
    session.sees("opening · event 2/2").press(RIGHT);
    session.sees("move 1: seat 0 draws slot 0 · event 1/2 · draw hand: JK@(1,0)->(0,1)");
    session.press(RIGHT).sees("event 2/2 · compact");
    session.press(LEFT).sees("event 1/2 · draw").press(LEFT).sees("opening");
    session
        .press(SHIFT_RIGHT)
        .sees("event 2/2 · compact")
        .press(SHIFT_LEFT)
        .sees("opening")
        .press(DOWN)
        .sees("move 1")
        .press(DOWN)
        .sees("Seat 0 loses");
    session.press(UP).sees("move 1").press(HOME).sees("opening").press(END).sees("Seat 0 loses");
    session.press("g1").sees("Go to move (0 to 2): 1").press(ENTER).sees("move 1: seat 0");
    session.press(" ").sees("Seat 0 loses").quit();
}

#[test]
fn any_game_of_a_replay_can_be_chosen() {
    let sandbox = recorded();
    let mut session = Session::start(&sandbox, "replay maid.pop --game 1");
    session.sees("seed 11").press("]").sees("seed 12").press("][").sees("seed 11");
    session.press("c7\r").sees("no game 7").press("c0\r").sees("seed 10").quit();
}

#[test]
fn without_a_terminal_the_boards_are_printed() {
    let sandbox = recorded();
    let expected = "game 2: Old Maid · seed 12\n\n\
        opening\nhand 0: A♠\nhand 1: JK A♥\npile:\n\n\
        move 1: seat 0 draws slot 0\nhand 0: A♠ JK\nhand 1: A♥\npile:\n\n\
        move 2: seat 1 draws slot 0\nhand 0: JK\nhand 1:\npile: A♥ A♠\n\nseat 0 lost\n\n";
    assert_eq!(sandbox.run("replay maid.pop --game 2").exits(0).out, expected);
    let all = sandbox.pipe("replay -", sandbox.read("maid.pop")).exits(0).out;
    assert!(all.ends_with(expected) && all.matches("opening").count() == 3);
    let one = sandbox.run("replay maid.pop --move 1").exits(0).says("hand 0: A♠ JK").out;
    assert_eq!(one.matches("hand 0").count(), 1);
}

#[test]
fn a_missing_cut_or_damaged_replay_is_told_apart() {
    let sandbox = recorded();
    let mut bytes = sandbox.read("maid.pop");
    sandbox.write("cut.pop", &bytes[..bytes.len() - 5]);
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    sandbox.write("damaged.pop", bytes);
    sandbox.run("replay cut.pop").exits(3).says("unfinished");
    sandbox.run("replay damaged.pop").exits(1).says("damaged at byte");
    sandbox.run("replay maid.pop --game 3").exits(2).says("no game 3");
    sandbox.run("replay maid.pop --move 3").exits(2).says("no move 3");
}

#[test]
fn a_page_is_written_but_never_over_a_file() {
    let sandbox = recorded();
    sandbox.run("replay maid.pop --html maid.html").exits(0).says("wrote maid.html");
    assert!(sandbox.read("maid.html").starts_with(b"<!doctype html>"));
    sandbox.run("replay maid.pop --html maid.html").exits(2).says("--force");
    sandbox.run("replay maid.pop --html maid.pop --force").exits(2).says("is an input");
    sandbox.run("replay maid.pop --html none.html --game 3").exits(2).says("no game 3");
    assert!(!sandbox.path("none.html").exists());
}

#[test]
fn playback_stops_at_a_broken_law_and_names_it() {
    let sandbox = recorded();
    let dump = sandbox.run("dump maid.pop --game 0 --json").exits(0).out;
    let is_kept = |line: &&str| !line.contains(r#""event":"compact""#);
    sandbox.pipe("pack - -o gap.pop", dump.lines().filter(is_kept).collect::<Vec<_>>().join("\n"));
    let mut session = Session::start(&sandbox, "replay gap.pop");
    session.sees("the law of compaction is broken: the hand of seat 1 has a gap");
    session.sees("‖").sees(" 1/2").quit();
}
