//! Generated puzzles, and the solutions of long ones, against the plain engine.

use popcade::Job;
use popcade::puyo::{Generator, HiddenGarbage, Puyo, PuyoSet, Setup, Solver};
use popcade_checks::{check_solution, plain_solutions};

fn generator(goal: &str) -> Generator {
    Generator::new(goal.parse().unwrap()).pairs(2).threads(1)
}

#[test]
fn a_generated_puzzle_has_one_solution_and_it_takes_every_pair() {
    let of_two_pairs = [
        "chain==3",
        "chain=3 clear=all",
        "chain_score=1000",
        "clear=all",
        "clear=purple",
        "clear=garbage",
        "colors=2",
        "count==9",
        "count:garbage=3",
        "places=2",
        "connection:yellow=7",
        "total_colors=2",
        "total_count=10",
    ];
    for (goal, pairs) in
        of_two_pairs.map(|goal| (goal, 2)).into_iter().chain([("chain=4", 1), ("chain=4", 3)])
    {
        let made = generator(goal).pairs(pairs).generate().unwrap();
        let [puzzle] = &made.puzzles[..] else { panic!("no puzzle is made of {goal}") };
        let moves = puzzle.solution.moves();
        assert_eq!((moves.len(), puzzle.setup.goal()), (pairs as usize, goal.parse().ok()));
        assert_eq!(plain_solutions(&puzzle.setup), [moves], "{}", puzzle.setup);
    }
}

#[test]
fn a_generated_puzzle_is_made_of_what_was_asked_for() {
    let request = generator("chain=3").colors(4).puyos(17).garbage(2).hard_garbage(3);
    let made = request.min_difficulty(3).count(3).generate().unwrap();
    assert!(made.complete && made.puzzles.len() == 3);
    for puzzle in made.puzzles {
        let mut field = *puzzle.setup.field();
        let count = |puyo| field.count(PuyoSet::Only(puyo));
        let pairs = puzzle.setup.pairs().unwrap();
        let is_paired =
            |color| pairs.iter().any(|pair| pair.axis() == color || pair.child() == color);
        let colors = Puyo::COLORS.iter().filter(|&&color| count(color) > 0 || is_paired(color));
        assert_eq!((colors.count(), field.count(PuyoSet::Colored)), (4, 17 - 4));
        assert_eq!((count(Puyo::Garbage), count(Puyo::HardGarbage)), (2 + 3, 3));
        assert!(field.is_settled() && field.resolve(HiddenGarbage::Survives).length == 0);
        assert!(puzzle.difficulty >= 3);
        assert_eq!(plain_solutions(&puzzle.setup), [puzzle.solution.moves()]);
    }
}

#[test]
fn only_the_seed_changes_the_puzzles() {
    let made = |seed, count, threads| {
        generator("chain=2").seed(seed).count(count).threads(threads).generate().unwrap().puzzles
    };
    let first = made(1, 3, 1);
    assert_eq!(first, made(1, 4, 3)[..3]);
    assert!(made(0, 3, 1).iter().all(|puzzle| !first.contains(puzzle)));
}

#[test]
fn what_counting_rules_out_is_refused_and_the_rest_is_given_up() {
    for (request, cause) in [
        (generator("chain=20"), "do not fit"),
        (generator("chain=0"), "at least 1"),
        (generator("chain=3").puyos(11), "at least 12 coloured"),
        (generator("clear=all").colors(4).puyos(15), "at least 16 coloured"),
        (generator("colors=4").colors(3), "at least 4 colours"),
        (generator("clear=garbage").garbage(0), "at least 1 garbage"),
        (generator("chain=3").garbage(u32::MAX), "do not fit"),
        (generator("chain=3").pairs(7), "1 to 6 pairs"),
    ] {
        let error = request.generate().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    // Two pairs of one colour on an empty field have many solutions.
    let made = generator("chain=1").colors(1).puyos(4).tries(2).generate().unwrap();
    assert_eq!((made.puzzles.len(), made.complete, made.tries), (0, false, 2));
}

#[test]
fn threads_and_slices_do_not_change_the_first_solution_of_a_long_puzzle() {
    let pairs = "RG BY ".repeat(8);
    let puzzle: Setup =
        format!("game = 'puyo'\npairs = '{pairs}'\ngoals.chain = 5").parse().unwrap();
    let solver = Solver::new().limit(1);
    let whole = solver.clone().threads(1).solve(&puzzle).unwrap();
    check_solution(&puzzle, &whole.found[0].moves()).unwrap();
    let mut job = Job::solve(&solver.threads(3), &puzzle).unwrap();
    while job.advance(170) {}
    assert_eq!(job.solutions(), Some(whole));
}
