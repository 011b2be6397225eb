use popcade_core::Outcome;
use popcade_games::Engine;
use popcade_games::puyo::{Game, Move, Setup};
use popcade_lab::Progress;
use popcade_lab::puyo::{Solution, SolveError, Solver};

use crate::level;

fn texts(solver: Solver, setup: &Setup) -> Vec<String> {
    solver.solve(setup).unwrap().found.iter().map(Solution::to_string).collect()
}

/// The winning lines, by playing every one in the game itself.
fn wins(game: &Game) -> Vec<String> {
    let Some(pair) = game.pairs().next() else { return Vec::new() };
    let differs = |mv: &Move| !pair.is_double() || mv.index() < 11;
    let mut lines = Vec::new();
    for mv in game.legal_moves().into_iter().filter(differs) {
        let mut next = game.clone();
        next.play(mv).unwrap();
        match next.outcome() {
            Some(Outcome::Won) => lines.push(mv.to_string()),
            _ => lines.extend(wins(&next).iter().map(|rest| format!("{mv} {rest}"))),
        }
    }
    lines.sort();
    lines
}

#[test]
fn it_finds_what_playing_every_line_finds_for_every_kind_of_goal() {
    for goal in [
        "clear = 'red'",
        "chain = { exactly = 2 }",
        "chain = 2, clear = 'green'",
        "chain_score = 400",
        "colors = 2",
        "count = { exactly = 5 }",
        "places = 2",
        "connection = { at_least = 5, color = 'red' }",
        "total_colors = 3",
        "total_count = { exactly = 9, color = 'colored' }",
    ] {
        let setup = level(&format!(
            "board = 'GB..../RBO.../RBG.G.'\npairs = 'RG RB GR'\ngoals = {{ {goal} }}"
        ));
        let expected = wins(&Game::new(&setup, 0));
        assert!(!expected.is_empty(), "{goal} makes a poor test");
        assert_eq!(texts(Solver::new(), &setup), expected, "{goal}");
    }
}

#[test]
fn a_puyo_can_be_thrown_away_in_row_14() {
    let board = "OO..../".repeat(10) + "OO....";
    let setup = level(&format!("board = 'O...../{board}'\npairs = 'RB'\ngoals.clear = 'blue'"));
    assert_eq!(texts(Solver::new(), &setup), ["1N"]);
}

#[test]
fn a_solution_shows_each_garbage_drop_and_ends_at_the_goal() {
    let drop = "garbage = [{ after = 1, columns = [0, 1, 1, 1, 1, 1] }]";
    let setup = level(&format!("pairs = 'RR RR RR'\n{drop}\ngoals.connection = {{ exactly = 4 }}"));
    assert!(texts(Solver::new(), &setup).contains(&"1N - 1N".into()));
}

fn many_solutions() -> Setup {
    level("board = 'GB..../RBO.../RBG.G.'\npairs = 'RG RB GR BB YY'\ngoals.chain = 3")
}

#[test]
fn the_solutions_kept_do_not_depend_on_the_threads() {
    let on = |threads| Solver::new().limit(50).threads(threads).solve(&many_solutions()).unwrap();
    assert_eq!((on(1).found.len(), on(1).complete), (50, false));
    assert_eq!(on(1), on(3));
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let progress = Progress::new();
    progress.cancel();
    assert!(!Solver::new().progress(&progress).solve(&many_solutions()).unwrap().complete);
}

#[test]
fn what_is_no_puzzle_is_refused() {
    let error = |text: &str| Solver::new().solve(&level(text)).unwrap_err();
    assert_eq!(error("pairs = 'RG'"), SolveError::NoGoal);
    assert_eq!(error("goals.chain = 2"), SolveError::NoPairs);
    let long = format!("pairs = '{}'\ngoals.chain = 2", "RG".repeat(65));
    assert_eq!(error(&long), SolveError::TooLong(65));
}

#[test]
fn the_longest_puzzle_fits_the_stack_of_an_ordinary_thread() {
    // All its puyos pop by turns in the first column, so the first line goes all the way down.
    let setup = level(&format!("pairs = '{}'\ngoals.total_count = 128", "RR".repeat(64)));
    let solve = move || Solver::new().limit(2).threads(1).solve(&setup).unwrap();
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(solve).unwrap();
    assert_eq!(thread.join().unwrap().found[0].moves().len(), 64);
}
