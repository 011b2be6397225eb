use popcade_core::Outcome;
use popcade_games::cpu::CpuPath;
use popcade_games::puyo::{Game, Move};
use popcade_games::{Engine, View};
use popcade_lab::{Bot, StandardBot, bot_rng};

use crate::level;

/// A whole game of the `search` bot, and its moves.
fn play(text: &str, seed: u64, budget: u32) -> (Game, Vec<Move>) {
    let mut game = Game::new(&level(text), seed);
    let mut rng = bot_rng(seed);
    let mut moves = Vec::new();
    while game.outcome().is_none() {
        let mv = StandardBot::Search(Some(budget)).choose(View::of(&game), &mut rng);
        game.play(mv).unwrap();
        moves.push(mv);
    }
    (game, moves)
}

#[test]
fn it_builds_big_chains_even_on_a_small_budget() {
    let games = (0..5).map(|seed| play("moves = 50\ngoals.chain_score = 80000", seed, 10_000).0);
    let scores: Vec<_> = games.map(|game| game.best_chain_score()).collect();
    assert!(scores.iter().filter(|&&score| score >= 80_000).count() >= 3, "{scores:?}");
}

#[test]
fn it_fires_what_it_has_before_the_pairs_run_out() {
    for (colors, good) in [(3, 5), (4, 5), (5, 3)] {
        // The last pairs may lack the colour that it waits for, so one game proves little.
        let level = format!("moves = 20\ncolors = {colors}");
        let chains: Vec<_> = (0..5).map(|seed| play(&level, seed, 3000).0.best_chain()).collect();
        assert!(chains.iter().filter(|&&chain| chain >= good).count() >= 3, "{chains:?}");
    }
}

#[test]
fn it_plays_alike_on_every_cpu_path_and_uses_no_third_dealt_pair() {
    let moves = |visible| play(&format!("moves = 25\nvisible_pairs = {visible}"), 3, 2000).1;
    let expected = moves(2);
    // The paths differ only with `--release`: see `dispatch_search`.
    for path in CpuPath::available() {
        assert!(path.force());
        assert_eq!(moves(3), expected, "{path}");
    }
}

#[test]
fn it_makes_room_for_garbage_that_would_kill_it() {
    let board = "..O.../".repeat(5) + "RRO...";
    let drop = "garbage = [{ after = 1, columns = [0, 0, 6, 0, 0, 0] }]";
    let (game, _) = play(&format!("board = '{board}'\npairs = 'RR GB'\n{drop}"), 0, 1000);
    assert_eq!(game.moves_played(), 2);
}

#[test]
fn it_solves_a_puzzle_and_meets_a_small_goal_as_soon_as_it_can() {
    let puzzle = "board = 'R...Y./R...Y.'\npairs = 'RY YR'\ngoals.clear = 'all'";
    assert_eq!(format!("{:?}", play(puzzle, 0, 1000).1), "[23, 43]");
    let (game, _) = play("goals.chain = { exactly = 2 }", 0, 5000);
    assert_eq!(game.outcome(), Some(Outcome::Won));
    assert!(game.moves_played() <= 12, "{}", game.moves_played());
}

#[test]
fn the_least_budget_still_plays_legal_moves() {
    assert!(play("moves = 60\nvisible_pairs = 1", 0, 1).0.moves_played() > 12);
}

/// A field with room for four more pairs, on which `BG` at `3S` fires 11 steps for 65,080 points.
const NEARLY_FULL: &str = "....YB/YB.GRG/RY.BRG/YGGGYR/YYRBBR/RRGBRB/RBBYRB/YGYYRY/YYBGBR/GGBGYR/\
                           BGBYBY/RBYYGG/GGGBBB";

#[test]
fn it_does_not_gamble_with_a_big_chain_when_room_runs_out() {
    // Green never comes again, which it cannot know.
    let pairs = "BG BY".to_string() + &" RY".repeat(30);
    let text = format!("board = '{NEARLY_FULL}'\nvisible_pairs = 2\npairs = '{pairs}'");
    for (seed, budget) in [(0, 1), (1, 300), (2, 3000), (3, 10_000)] {
        let mut game = Game::new(&level(&text), 0);
        let mut rng = bot_rng(seed);
        while game.outcome().is_none() && game.best_chain() < 2 {
            let mv = StandardBot::Search(Some(budget)).choose(View::of(&game), &mut rng);
            game.play(mv).unwrap();
        }
        assert!(game.score() >= 65_080, "{} points on a budget of {budget}", game.score());
    }
}
