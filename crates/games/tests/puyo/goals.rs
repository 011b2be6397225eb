use popcade_core::Outcome;
use popcade_games::Engine;
use popcade_games::puyo::{Goal, Setup};

use crate::play;

/// The move that meets `goal`. The first pops 6 green, and then 4 blue and 4 yellow together with
/// the garbage. The second pops 4 red, and leaves a purple.
fn winning_move(goal: &str) -> Option<u32> {
    let board = "..BY../.BGGY./.BGGY./PBGGYO";
    let mut game = play(&format!("board = '{board}'\npairs = 'RR RR'\ngoals = {{ {goal} }}"), "");
    ["1N", "1N"].into_iter().find_map(|mv| {
        game.play(mv.parse().unwrap()).unwrap();
        (game.outcome() == Some(Outcome::Won)).then(|| game.moves_played())
    })
}

#[test]
fn every_kind_of_goal_is_judged_after_each_move() {
    for (goal, expected) in [
        ("chain = 2", Some(1)),
        ("chain = 3", None),
        ("chain = { exactly = 1 }", Some(2)),
        ("chain_score = { exactly = 1060 }", Some(1)),
        ("colors = 2", Some(1)),
        ("colors = 3", None),
        ("count = { exactly = 9 }", Some(1)),
        ("count = { exactly = 8 }", None),
        ("count = { exactly = 8, color = 'colored' }", Some(1)),
        ("count = { at_least = 4, color = 'red' }", Some(2)),
        ("places = 2", Some(1)),
        ("places = { at_least = 2, color = 'blue' }", None),
        ("connection = { exactly = 6 }", Some(1)),
        ("connection = 7", None),
        ("total_colors = 4", Some(2)),
        ("total_count = { exactly = 19 }", Some(2)),
        ("total_count = { exactly = 6 }", None),
        ("clear = 'garbage'", Some(1)),
        ("clear = 'red'", Some(2)),
        ("clear = 'all'", None),
        ("chain = 2, clear = 'red'", None),
        ("chain = 1, clear = 'red'", Some(2)),
    ] {
        assert_eq!(winning_move(goal), expected, "{goal}");
    }
}

#[test]
fn a_goal_is_judged_before_death() {
    let tower = "..O.../".repeat(8) + "..O.RR/..O.RR";
    let level = format!("board = '{tower}'\npairs = 'BY'\ngoals.chain = 1");
    let game = play(&level, "3N");
    assert_eq!((game.field().is_dead(), game.outcome()), (true, Some(Outcome::Won)));
}

#[test]
fn a_goal_in_words_is_the_goal_of_a_level() {
    for (words, keys) in [
        ("chain=5", "chain = 5"),
        ("Chain == 5, all-clear", "chain = { exactly = 5 }, clear = 'all'"),
        (
            "count:red>=8 clear=garbage",
            "count = { at_least = 8, color = 'red' }, clear = 'garbage'",
        ),
        ("total-colours 3", "total_colors = 3"),
        ("clear", "clear = 'all'"),
    ] {
        let level: Setup = format!("game = 'puyo'\ngoals = {{ {keys} }}").parse().unwrap();
        assert_eq!(words.parse().ok(), level.goal(), "{words}");
    }
    for (words, cause) in [
        ("", "no goal here"),
        ("chian=5", "no goal `chian`"),
        ("chain", "needs an amount"),
        ("chain=-1", "not an amount"),
        ("chain>5", "no sign"),
        ("chain:red=5", "takes no colour"),
        ("chain=5 colors=2", "one measure"),
        ("clear=pink", "names no puyos"),
        ("places:garbage=2", "no groups"),
    ] {
        let error = words.parse::<Goal>().unwrap_err().to_string();
        assert!(error.contains(cause), "{words}: {error}");
    }
}
