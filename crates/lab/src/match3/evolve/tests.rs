use popcade_core::Rng;
use popcade_games::View;
use popcade_games::match3::{Cell, Move};

use super::mutator::Mutator;
use super::*;

const JELLY: &str = r#"# A ring.
game = "match3"
moves = 12  # short
colors = 5
board = """
# ? ? ? ? ? #
? ? ? ? ? ? ?
? ? ? w ? ? ?
? ? ? ? ? ? ?
c ? ? ? ? ? c
c c ? ? ? c c
"""
floor = """
.......
.......
..JJJ..
..JJJ..
.......
.......
"""
spawners = """
.SSSSS.
S.....S
.......
.......
.......
.......
"""

[goals]
jelly = 6  # all of it
red = 10
"#;

const BARE: &str = "game = 'match3'\nrows = 6\ncolumns = 6 # even\nmoves = 10\n[goals]\nred = 5\n";

fn quick(rate: f64) -> Evolution {
    Evolution::new(Difficulty::PassRate(rate)).tolerance(0.07).budget(12_000).test_games(1000)
}

fn best(evolution: Evolution, file: &str) -> Candidate {
    evolution.run(file, StandardBot::TARGET).unwrap().candidates.remove(0)
}

/// The letters of a grid of `level`; none if it has no such grid.
fn grid(level: &Setup, key: &str) -> Vec<Vec<char>> {
    let file = level.to_string();
    let text =
        file.split(&format!("\n{key} = \"\"\"")).nth(1).and_then(|rest| rest.split('"').next());
    text.unwrap_or("").split_whitespace().map(|row| row.chars().collect()).collect()
}

/// The sound levels along some random walks from `file`, with no play to steer them.
fn random_walks(evolution: &Evolution, file: &str) -> Vec<(Setup, String)> {
    let mutator = Mutator::new(file, evolution.constraints.clone()).unwrap();
    let mut rng = Rng::new(1);
    let mut drafts = vec![mutator.start.clone()];
    let mut levels = Vec::new();
    for _ in 0..300 {
        let [mother, father] = [(); 2].map(|()| rng.pick(&drafts).unwrap().clone());
        let Some(draft) = mutator.vary(&mutator.cross(&mother, &father, &mut rng), 2, &mut rng)
        else {
            continue;
        };
        if let Ok(written) = mutator.write(&draft) {
            levels.push(written);
            drafts.push(draft);
        }
    }
    assert!(levels.len() > 150, "only {} of 300 variants are sound", levels.len());
    levels
}

#[test]
fn the_target_is_met_on_seeds_that_nobody_chose() {
    for (file, rate) in [(JELLY, 0.2), (JELLY, 0.85), (BARE, 0.4)] {
        let evolved = best(quick(rate), file);
        let play =
            |seed| Playtest::new().seed(seed).games(1000).run(&evolved.level, StandardBot::TARGET);
        assert!(evolved.meets_target && (play(77_000).report().pass_rate - rate).abs() < 0.08);
        assert_eq!(evolved.report, play(0).report());
        assert_eq!(evolved.file.parse(), Ok(evolved.level));
    }
    let spare = Evolution { difficulty: Difficulty::MovesLeftShare(0.4), ..quick(0.0) };
    assert!((best(spare, JELLY).report.moves_left_share - 0.4).abs() <= 0.07);
}

#[test]
fn the_search_never_plays_a_seed_of_the_test_nor_more_than_its_budget() {
    let evolution = quick(0.3).seed(40).budget(3000);
    let log = std::sync::Mutex::new(Vec::new());
    let play = |playtest: &Playtest, level: &Setup| {
        let tally = playtest.run(level, StandardBot::TARGET);
        log.lock().unwrap().push((tally.report().seed, tally.games()));
        Ok(tally)
    };
    let evolved = evolution.evolve(JELLY, UsualGames::QUICK_BOT, &play).unwrap();
    let mut log = log.into_inner().unwrap();
    assert_eq!(log.pop(), Some((40, 1000)));
    assert!(log.iter().all(|&(seed, games)| seed > 1040 && seed.checked_add(games).is_some()));
    assert_eq!(log.iter().map(|run| run.1).sum::<u64>(), evolved.games);
    assert!((2500..=3000).contains(&evolved.games));
}

#[test]
fn the_seed_decides_the_levels_and_the_threads_do_not() {
    let run = |seed, threads| {
        let evolution = quick(0.2).budget(4000).test_games(50).seed(seed).threads(threads);
        evolution.run(JELLY, StandardBot::TARGET).unwrap()
    };
    assert_eq!(run(1, 1), run(1, 3));
    assert_ne!(run(1, 1).candidates[0].file, run(2, 1).candidates[0].file);
}

#[test]
fn candidates_differ_in_a_good_part_of_the_board() {
    let evolved = quick(0.4).lock(Lock::Colors).candidates(3).run(JELLY, StandardBot::TARGET);
    let levels: Vec<_> = evolved.unwrap().candidates.into_iter().map(|each| each.level).collect();
    for (a, b) in [(0, 1), (0, 2), (1, 2)] {
        let differ = |key| {
            let [a, b] = [a, b].map(|index| grid(&levels[index], key).concat());
            a.iter().zip(b).filter(|(a, b)| *a != b).count()
        };
        assert!(differ("board") + differ("floor") >= 6);
    }
}

#[test]
fn variants_keep_the_symmetry_the_landmarks_the_comments_and_their_spawners() {
    for (level, file) in random_walks(&quick(0.5), JELLY) {
        let [board, floor, spawners] = ["board", "floor", "spawners"].map(|key| grid(&level, key));
        assert!(board.iter().chain(&floor).all(|row| row.iter().eq(row.iter().rev())), "{file}");
        assert!(file.starts_with("# A ring.\ngame = \"match3\"\nmoves = 12  # short\n"));
        assert!(file.contains(" w ") && file.contains("  # all of it\n"));
        for column in 0..7 {
            let highest = board.iter().position(|row| row[column] != '#');
            assert_eq!(spawners.iter().position(|row| row[column] == 'S'), highest, "{file}");
        }
        let jelly = floor.concat().iter().filter(|letter| !".#".contains(**letter)).count();
        assert_eq!(level.goals().next(), Some(("jelly", jelly as u64)));
    }
}

#[test]
fn what_is_locked_stays_and_the_rest_moves() {
    let corner = Lock::Cells(Cell::new(5, 1), Cell::new(3, 0));
    let locks = [corner, Lock::Colors, Lock::Shape, Lock::Goal("red".into())];
    let evolution = locks.into_iter().fold(quick(0.5), Evolution::lock).free_moves();
    let levels =
        random_walks(&evolution.elements([("crate", Some(10))]).symmetry(Symmetry::None), JELLY);
    let start: Setup = JELLY.parse().unwrap();
    let corner =
        |level| grid(level, "board")[3..].iter().map(|row| row[..2].to_vec()).collect::<Vec<_>>();
    for (level, file) in &levels {
        let board = grid(level, "board").concat();
        assert_eq!((corner(level), grid(level, "floor")), (corner(&start), grid(&start, "floor")));
        assert_eq!((level.colors(), level.goals().nth(1)), (5, Some(("red", 10))));
        assert_eq!(board.iter().filter(|&&letter| letter == '#').count(), 2);
        assert!(board.iter().filter(|letter| !"#?W".contains(**letter)).count() <= 10, "{file}");
    }
    assert!(levels.iter().any(|level| level.0.moves() != 12));
    assert!(levels.iter().any(|level| grid(&level.0, "board") != grid(&start, "board")));
}

/// Crates of two strengths, and an ingredient goal that is typed as a number.
const CRATES: &str = "game = 'match3'\nmoves = 14\ncolors = 5\nexits = 'EEEEEEE'\n\
    board = '???????/???????/???I???/???????/C?????C/AC???CA'\n\
    symbols.A = 'crate 2'\n[goals]\ningredient = 1\ncrate = 6\nred = 20\n";

fn count(level: &Setup, letter: char) -> usize {
    grid(level, "board").concat().iter().filter(|&&other| other == letter).count()
}

#[test]
fn variants_keep_each_strength_of_each_element_and_the_form_of_each_goal() {
    for (level, file) in random_walks(&quick(0.5), CRATES) {
        let [thin, thick] = ['C', 'A'].map(|letter| count(&level, letter));
        assert!(thin > 0 && thick > 0, "{file}");
        assert!(file.contains(&format!("ingredient = 1\ncrate = {}\n", thin + thick)), "{file}");
    }
}

#[test]
fn a_level_is_made_easier_or_harder_by_changes_that_all_go_that_way() {
    let start: Setup = CRATES.parse().unwrap();
    let rate = Playtest::new().run(&start, StandardBot::TARGET).report().pass_rate;
    let amounts = |level: &Setup| {
        let [thin, thick, holes] = ['C', 'A', '#'].map(|letter| count(level, letter) as u64);
        [thin + thick, thin + 2 * thick, holes, level.goals().nth(2).unwrap().1]
    };
    for (seed, target) in [(0, rate + 0.2), (1, rate + 0.2), (2, rate + 0.3), (0, rate / 4.0)] {
        let evolved = best(quick(target).tolerance(0.05).seed(seed), CRATES);
        assert!(evolved.meets_target && evolved.level.colors() == 5, "{:?}", evolved.changes);
        for (old, new) in amounts(&start).into_iter().zip(amounts(&evolved.level)) {
            assert!(new == old || (new < old) == (target > rate), "{:?}", evolved.changes);
        }
    }
}

#[test]
fn a_level_that_meets_its_target_is_left_alone() {
    let start: Setup = CRATES.parse().unwrap();
    let rate = Playtest::new().run(&start, StandardBot::TARGET).report().pass_rate;
    let evolved = quick(rate).tolerance(0.1).run(CRATES, StandardBot::TARGET).unwrap();
    assert_eq!((evolved.levels_tried, &*evolved.candidates[0].file), (1, CRATES));
}

#[test]
fn the_colours_change_when_nothing_else_will_do() {
    let evolution = quick(0.02).lock(Lock::Layout).lock(Lock::Goals);
    assert_eq!(best(evolution, CRATES).changes, ["colors 5 to 6"]);
}

#[test]
fn every_change_is_listed() {
    use popcade_games::match3::draft::{Draft, Mark};

    let evolution = quick(0.5);
    let file = CRATES.replace("'???????/", "'1??????/");
    let mutator = Mutator::new(&file, evolution.constraints.clone()).unwrap();
    let mut draft = mutator.start.clone();
    let board = &mut draft.layers[Draft::BOARD];
    let Mark::Piece { kind, .. } = board[28] else { panic!("there is a crate at 4,0") };
    board[0] = Mark::Hole;
    board.swap(28, 29);
    board[35] = Mark::Piece { kind, hits: 3 };
    board[36] = Mark::Clear;
    draft.goals =
        vec![("ingredient".into(), None), ("crate".into(), None), ("red".into(), Some(25))];
    let play = |playtest: &Playtest, level: &Setup| Ok(playtest.run(level, StandardBot::Random));
    let batch = individual::LevelBatch::first(draft, 0.0, 1);
    let evolved = batch.play(1, &evolution, &mutator, &play).unwrap().unwrap();
    let symbol = grid(&evolved.level, "board")[5][0];
    assert_eq!(
        changes::changes(&mutator, &evolved),
        [
            "holes 0 to 1",
            "crate 6 to 5",
            "crate of 2 hits 2 to 1",
            "crate of 3 hits 0 to 1",
            "crate: 1 moved",
            "goal crate 6 to 5",
            "goal red 20 to 25",
            "tiles of a fixed colour: 1 replaced",
            "spawners moved with the outline",
            &format!("new symbol {symbol}"),
            "5 cells changed",
        ]
    );
    let cells =
        [(0, 0), (4, 0), (4, 1), (5, 0), (5, 1)].map(|(row, column)| Cell::new(row, column));
    assert_eq!(changes::cells(&mutator, &evolved.draft), cells);
}

#[test]
fn a_bare_board_gets_grids_and_a_goal_for_each_new_element() {
    let levels = random_walks(&quick(0.5).symmetry(Symmetry::Rotate), BARE);
    for (level, file) in &levels {
        for (key, goal) in [("floor", "jelly"), ("cover", "lock")] {
            let letters = grid(level, key).concat();
            assert!(letters.iter().eq(letters.iter().rev()) && file.contains("# even"), "{file}");
            assert_eq!(!letters.is_empty(), level.goals().any(|each| each.0 == goal), "{file}");
        }
    }
    assert!(levels.iter().any(|level| level.1.contains("crate 2") && !level.1.contains("rows")));
}

#[test]
fn a_level_is_given_the_symmetry_that_it_lacks() {
    let lopsided = JELLY.replace("c c ? ? ? c c", "c c c ? ? ? ?");
    let mirrored = quick(0.5).symmetry(Symmetry::Mirror);
    for (level, _) in random_walks(&mirrored, &lopsided) {
        assert!(grid(&level, "board").iter().all(|row| row.iter().eq(row.iter().rev())));
    }
    let error = mirrored.lock(Lock::Layout).run(&lopsided, StandardBot::Random).unwrap_err();
    assert!(error.to_string().contains("cell 5,4 may not change"), "{error}");
}

#[test]
fn a_target_out_of_reach_is_missed_and_not_hidden() {
    let frozen = quick(0.01).lock(Lock::Layout).lock(Lock::Colors).lock(Lock::Goals);
    let evolved = best(frozen, JELLY);
    assert_eq!((evolved.meets_target, &*evolved.file, evolved.changes.len()), (false, JELLY, 0));
}

#[test]
fn a_cancelled_run_keeps_its_best() {
    let progress = Progress::new();
    let bot = |view: View<'_, Game>, rng: &mut Rng| -> Move {
        if progress.done() > 20_000 {
            progress.cancel();
        }
        StandardBot::TARGET.choose(view, rng)
    };
    let evolution = quick(0.15).budget(200_000).test_games(10_000).progress(&progress);
    let evolved = evolution.run_with(JELLY, "mine", &bot).unwrap();
    assert!(evolved.is_partial && evolved.games < 21_000);
    let kept = &evolved.candidates[0];
    let start = JELLY.parse::<Setup>().unwrap();
    let before = Playtest::new().run(&start, StandardBot::TARGET).report().pass_rate;
    assert!(kept.report.games == 500 && (kept.figure - 0.15).abs() < (before - 0.15).abs() / 2.0);
}

#[test]
fn a_request_that_cannot_work_is_explained() {
    let lock = |text: &str| quick(0.5).lock(text.parse().unwrap());
    for (evolution, file, fault) in [
        (quick(0.5), "game = 'match3'", "no [goals]"),
        (quick(0.5), "game = 'puyo'", "not a match3 level"),
        (quick(f64::NAN), JELLY, "from 0 to 1"),
        (quick(0.5).budget(5), JELLY, "at least 1000"),
        (lock("0,0:6,2"), JELLY, "cannot lock 6,2: the last cell is 5,6"),
        (lock("goals.jely"), JELLY, "did you mean `jelly`?"),
        (quick(0.5).elements([("crates", None)]), JELLY, "did you mean `crate`?"),
        (quick(0.5).elements([("crate", Some(2))]), JELLY, "already has 6"),
    ] {
        let error = evolution.run(file, StandardBot::Random).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
