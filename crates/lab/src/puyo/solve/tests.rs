//! The searches that guess, each alone.

use popcade_core::Outcome;
use popcade_games::puyo::{Game, Move, Setup};
use popcade_games::{Engine, View};

use super::anneal::Annealing;
use super::beam::BeamSearch;
use super::puzzle::Puzzle;

fn assert_solves(search: impl Fn(&Puzzle) -> Option<Vec<Move>>) {
    for goal in [
        "chain = { exactly = 3 }",
        "chain_score = 1000",
        "clear = 'garbage'",
        "colors = 2",
        "count = { exactly = 10 }",
        "places = 2",
        "connection = 6",
        "total_colors = 3",
        "total_count = 14",
    ] {
        let level = format!(
            "game = 'puyo'\nboard = 'GB..../RBH.../RBG.G.'\npairs = 'RG RR BB GR YY RB'\n\
             garbage = [{{ after = 2, columns = [0, 0, 0, 1, 0, 0] }}]\ngoals = {{ {goal} }}"
        );
        let setup: Setup = level.parse().unwrap();
        let mut game = Game::new(&setup, 0);
        let puzzle = Puzzle::new(View::of(&game), setup.pairs().unwrap(), setup.goal().unwrap());
        for mv in search(&puzzle).unwrap_or_else(|| panic!("{goal} is not reached")) {
            let is_double = game.pairs().next().unwrap().is_double();
            assert!(!is_double || mv.index() < 11, "{mv} repeats another placement");
            game.play(mv).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Won), "{goal}");
    }
}

#[test]
fn annealing_reaches_every_kind_of_goal() {
    assert_solves(|puzzle| Annealing::new(puzzle, 0).advance(puzzle, 2_000_000));
}

#[test]
fn a_beam_reaches_every_kind_of_goal() {
    assert_solves(|puzzle| BeamSearch::new(puzzle, 0).advance(puzzle, 2_000_000));
}
