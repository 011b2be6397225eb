//! Cutting a failed game down to one that a person can read.

use popcade_core::Rng;

use super::GameFuzzer;
use super::case::{GameCase, rows_of};
use super::play::{EngineGame, Fault};
use crate::fuzz::{Program, ProgramErrorKind};

/// The most moves that the engine is asked for. One that crashes has to be started for each.
const MOST_MOVES: usize = 4000;
const MOST_CRASHES: usize = 30;
/// Engines may take a board to have room for a line each way.
const LEAST_SIDE: usize = 3;
/// Another board draws other pieces, so a fault that needs luck is given several seeds.
const SEEDS: u32 = 6;

struct Shrinker<'a> {
    fuzzer: &'a GameFuzzer,
    program: &'a mut Program,
    best: EngineGame,
    moves_left: usize,
    crashes_left: usize,
}

/// The smallest game found that fails as `game` does, and whether a fresh process fails it again.
pub(super) fn shrink(
    fuzzer: &GameFuzzer,
    game: EngineGame,
    program: &mut Program,
) -> (EngineGame, bool) {
    // Each try at a hang would take the whole timeout, and noise has no smaller case.
    if matches!(&game.fault, Some(Fault::Program(e)) if e.kind() != ProgramErrorKind::Crashed) {
        return (game, true);
    }
    let mut shrinker = Shrinker {
        fuzzer,
        program,
        best: game,
        moves_left: MOST_MOVES,
        crashes_left: MOST_CRASHES,
    };
    shrinker.drop_moves();
    shrinker.try_fresh_moves();
    while shrinker.drop_moves() || shrinker.crop() || shrinker.shorten_cascade() {}
    shrinker.make_plain();
    let Shrinker { program, best, .. } = shrinker;
    program.finish().ok();
    let again = replay(fuzzer, &best.case_from(0), program);
    let repeats = again.is_some_and(|again| fails_alike(&again, &best));
    (best, repeats || program.progress.is_cancelled())
}

fn replay(fuzzer: &GameFuzzer, case: &GameCase, program: &mut Program) -> Option<EngineGame> {
    let mut game = EngineGame::new(fuzzer, case).ok().filter(EngineGame::is_at_rest)?;
    game.play_all(&case.moves, program);
    Some(game)
}

/// Whether two games fail in the same words, cells and numbers apart.
fn fails_alike(one: &EngineGame, other: &EngineGame) -> bool {
    fn words(text: &str) -> Vec<&str> {
        text.split(' ')
            .filter(|word| !word.contains(|c: char| c.is_ascii_digit()))
            .take(8)
            .collect()
    }
    match (&one.fault, &other.fault) {
        (Some(Fault::Law(a, _)), Some(Fault::Law(b, _))) => words(&a.detail) == words(&b.detail),
        (Some(Fault::Answer(a)), Some(Fault::Answer(b))) => words(a) == words(b),
        (Some(Fault::Program(a)), Some(Fault::Program(b))) => a.kind() == b.kind(),
        _ => false,
    }
}

impl Shrinker<'_> {
    /// Starts later, or leaves out a move.
    fn drop_moves(&mut self) -> bool {
        let moves = self.best.moves();
        let mut cases: Vec<GameCase> =
            (1..moves).rev().map(|first| self.best.case_from(first)).collect();
        for index in 0..moves - 1 {
            let mut case = self.best.case_from(0);
            case.moves.remove(index);
            cases.push(case);
        }
        cases.into_iter().any(|case| self.try_seeds(case))
    }

    /// A fault that was first met deep in a cascade often needs none, but no cut would show that.
    fn try_fresh_moves(&mut self) {
        const TRIES: usize = 150;
        const FEW_BOARDS: usize = 3;
        let mut rng = Rng::new(self.fuzzer.seed);
        for _ in 0..TRIES {
            let boards = last_boards(&self.best);
            if boards <= FEW_BOARDS {
                return;
            }
            let Ok(game) = self.fuzzer.deal(&mut rng) else { return };
            let Some(mv) = game.choose_move(&mut rng) else { return };
            self.try_case(&GameCase { board: rows_of(&game.table), moves: vec![mv] }, boards - 1);
        }
    }

    fn crop(&mut self) -> bool {
        if self.fuzzer.size.is_some() {
            return false;
        }
        let case = self.best.case_from(0);
        let size = case.size();
        let mut cases = Vec::new();
        for (axis, side) in [size.rows, size.columns].into_iter().enumerate() {
            if side > LEAST_SIDE {
                cases.extend((0..side).rev().filter_map(|line| case.without_line(axis, line)));
            }
        }
        cases.into_iter().any(|case| self.try_seeds(case))
    }

    /// Looks for a refill with which the last move has fewer boards.
    fn shorten_cascade(&mut self) -> bool {
        let mut case = self.best.case_from(0);
        let boards = last_boards(&self.best);
        (1..=4 * SEEDS).any(|seed| {
            case.moves.last_mut().expect("a game fails at a move").seed = seed;
            self.try_case(&case, boards.saturating_sub(1)) && boards > 0
        })
    }

    /// Chequers the cells that do not matter in the last two colours, so that the rest stand out.
    fn make_plain(&mut self) {
        let size = self.best.case_from(0).size();
        // A cell may have to wait for its neighbours, lest it make a match with them.
        for _ in 0..2 {
            for (row, column) in (0..size.rows).flat_map(|r| (0..size.columns).map(move |c| (r, c)))
            {
                let mut case = self.best.case_from(0);
                let plain = self.fuzzer.colors - ((row + column) % 2) as u8;
                let cell = &mut case.board[row][column];
                if *cell != plain && *cell != 0 {
                    *cell = plain;
                    self.try_case(&case, last_boards(&self.best));
                }
            }
        }
    }

    fn try_seeds(&mut self, mut case: GameCase) -> bool {
        self.try_case(&case, usize::MAX)
            || (1..=SEEDS).any(|seed| {
                case.moves.last_mut().expect("a game fails at a move").seed = seed;
                self.try_case(&case, usize::MAX)
            })
    }

    /// Adopts `case` if it fails alike, with no more than `most_boards` in its last move.
    fn try_case(&mut self, case: &GameCase, most_boards: usize) -> bool {
        if self.moves_left == 0 || self.crashes_left == 0 || self.program.progress.is_cancelled() {
            return false;
        }
        let Some(game) = replay(self.fuzzer, case, self.program) else { return false };
        self.moves_left = self.moves_left.saturating_sub(game.moves());
        match &game.fault {
            Some(Fault::Program(e)) if e.kind() == ProgramErrorKind::Crashed => {
                self.crashes_left -= 1
            }
            Some(Fault::Program(_)) => self.crashes_left = 0,
            _ => {}
        }
        let is_better = fails_alike(&game, &self.best) && last_boards(&game) <= most_boards;
        if is_better {
            self.best = game;
        }
        is_better
    }
}

fn last_boards(game: &EngineGame) -> usize {
    game.turns.last().map_or(0, |turn| turn.boards.len())
}
