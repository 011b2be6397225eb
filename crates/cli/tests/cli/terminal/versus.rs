//! Matches of Puyo, on the second worked example of the rules: seat 0 fires a chain of three that
//! clears its field, with pops at frames 44, 122 and 198 that make 0, 5 and 9 garbage.

use popcade::Playthrough;
use popcade::replay::Options;

use super::session::{ENTER, SHIFT_LEFT, SHIFT_RIGHT, Session};
use crate::sandbox::Sandbox;

const LEVEL: &str = "game = 'puyo-versus'\npairs = 'RY GB BY GR'\n\
    seat_0.board = '.B..../RYB.../RYB.../RYB...'";

/// Whether a line of the screen has these words in a row, with any space between them.
fn has_words(screen: &str, words: &str) -> bool {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    screen.lines().any(|line| tidy(line).contains(words))
}

#[test]
fn a_match_is_played_against_a_bot_to_its_end() {
    let sandbox = Sandbox::new();
    sandbox.write("match.toml", LEVEL);
    let arguments =
        "play match.toml --seed 1 --bot first --opponent greedy -o match.pop --reduced-motion";
    let mut session = Session::start(&sandbox, arguments);
    session.sees("Your turn").sees("greedy").sees("margin in 1:36").sees("70 points");
    session.press("1").press(ENTER).sees("3-chain").sees("ALL CLEAR").sees("You          1,000");
    session.sees("0:04").press("u").sees("0:00").sees(" 0 played").press("h").sees("Hint:");
    session.press("u").press(&ENTER.repeat(12)).sees("You lose").sees("WINNER").quit();
    session.sees("lost after");
    sandbox.run("verify match.pop").exits(0);
    sandbox.run("play puyo --opponent greedy").exits(2).says("several seats");
    sandbox.run("play match.toml --seat 2").exits(2).says("the last is 1");
}

#[test]
fn a_match_names_its_queue_and_counts_the_persons_own_moves() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "play puyo-versus --queue 7 --bot first");
    session.sees("seed 6 · queue No. 7").press(&ENTER.repeat(2)).sees(" 2 played").quit();
    session.sees("stopped after 2 moves");
}

#[test]
fn in_a_replay_one_seat_places_pairs_while_the_other_chains() {
    let mut game = Playthrough::new(&LEVEL.parse().unwrap(), 0);
    for mv in ["1N", "3N", "4N", "2N", "5N", "1N"] {
        game.play_text(mv).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox.write("match.pop", game.replay(Options::new()).unwrap());
    let mut session = Session::start(&sandbox, "replay match.pop --move 4");
    session.sees("move 4: seat 1 plays 2N").sees("2-chain");
    session.wait("5 pending", |screen| has_words(screen, "pending 0 pending 5"));
    session.press(SHIFT_RIGHT).sees("move 5").sees("wave").press(SHIFT_RIGHT).sees("3-chain");
    session.wait("14 pending", |screen| has_words(screen, "pending 0 pending 14"));
    session.wait("its signs", |screen| has_words(screen, "O O o o"));
    session.press(SHIFT_LEFT).sees("2-chain").press(" ").sees("The recording stops here");
    session.wait("14 committed", |screen| has_words(screen, "committed 14")).quit();
}
