//! Matches between two bots.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Short, so that some matches are drawn.
const LEVEL: &str = "game = 'puyo-versus'\ntime_limit = 25";

fn with_level() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("duel.toml", LEVEL);
    sandbox
}

#[test]
fn a_playtest_counts_the_matches_that_record_plays_in_changing_seats() {
    let sandbox = with_level();
    let losers = |bot, opponent| -> Vec<Value> {
        let record =
            format!("record duel.toml --bot {bot} --opponent {opponent} --games 12 --json");
        sandbox.run(&record).exits(0).json().iter().map(|game| game["loser"].clone()).collect()
    };
    let by_seat = [losers("greedy", "random"), losers("random", "greedy")];
    let games = || (0..12).map(|seed| (seed % 2, &by_seat[seed % 2][seed]));
    let wins = games().filter(|(seat, loser)| **loser == 1 - seat).count();
    let draws = games().filter(|(_, loser)| loser.is_null()).count();
    assert!(wins > 0 && draws > 0, "{by_seat:?}");

    let [one, three] = [1, 3].map(|threads| {
        let playtest = "playtest duel.toml --bot greedy --opponent random --games 12 --json";
        sandbox.run(&format!("{playtest} --threads {threads}")).exits(0).json().remove(0)
    });
    assert_eq!(one, three);
    let told = ["opponent", "games", "wins", "losses", "draws"].map(|key| one[key].clone());
    assert_eq!(json!(told), json!(["random", 12, wins, 12 - wins - draws, draws]));
}

#[test]
fn a_bot_meets_itself_with_other_luck_and_the_replay_verifies() {
    let sandbox = with_level();
    let games = sandbox.run("record duel.toml --games 6 --json -o a.pop").exits(0).json();
    // With one stream for both, the seats would mirror each other to a draw.
    assert!(games.iter().any(|game| game["outcome"] == "loser"));
    sandbox.run("record duel.toml --games 6 --opponent random --threads 3 -o b.pop").exits(0);
    sandbox.run("diff a.pop b.pop").exits(0);
    sandbox.run("verify a.pop").exits(0);
}

#[test]
fn a_saved_sample_is_the_match_that_was_counted() {
    let sandbox = with_level();
    let playtest = "playtest duel.toml --bot greedy --opponent first --games 1 --seed 1";
    sandbox.run(&format!("{playtest} --save-replays out")).exits(0).says("1-0-0");
    sandbox.run("record duel.toml --bot first --opponent greedy --seed 1 -o a.pop").exits(0);
    sandbox.run("diff a.pop out/duel-greedy-typical-win.pop").exits(0);
}

#[test]
fn only_a_match_has_an_opponent() {
    for command in ["record", "playtest"] {
        let run = format!("{command} puyo --opponent greedy");
        Sandbox::new().run(&run).exits(2).says("--opponent needs a level of puyo-versus");
    }
}
