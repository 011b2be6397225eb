//! Whole games of another engine, judged by the laws from its boards.

mod case;
mod play;
mod report;
mod shrink;

use popcade_core::{LawError, Laws, Rng};

use super::{Program, ProgramError, ProgramErrorKind};
use case::{GameCase, Size};
use play::{EngineGame, Fault};
pub use report::{GameFailure, GameReport};

/// Plays games against an engine that has its own refill, and holds its boards to some laws.
///
/// The engine reads a line of JSON for each move, and answers with the boards that the move passed
/// through: one after each wave at least, and as many more as it likes.
///
/// ```text
/// {"board":["1211","3423"],"swap":[[0,0],[0,1]],"move":1,"colors":5,"seed":81}
/// {"boards":[["2111","3423"],["2...","3423"],["2541","3423"]]}
/// ```
///
/// Where the laws' matches are groups and none of them is about swaps, a move is a `"tap"`.
///
/// ```no_run
/// use popcade::fuzz::{GameFuzzer, Program};
///
/// let mut engine = Program::new(["node", "adapter.js"]);
/// let report = GameFuzzer::new("match3".parse()?).seed(7).run(&mut engine)?;
/// assert!(report.failure.is_none(), "{report}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameFuzzer {
    laws: Laws,
    seed: u64,
    cases: u64,
    most_moves: u32,
    colors: u8,
    size: Option<Size>,
}

/// Why a [`GameFuzzer`] has no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameFuzzError {
    /// A law names something that these games lack: they have a `board` of the pieces `1` to `9`.
    #[error(transparent)]
    Law(LawError),
    /// No game can be made to these laws, colours and size.
    #[error("{0}")]
    NoGame(String),
    /// The engine cannot be started.
    #[error(transparent)]
    Program(ProgramError),
    /// The engine refused every move, so that the laws had nothing to judge.
    #[error("the engine's board never changed in {0} moves, so nothing was tested")]
    NothingPlayed(u64),
}

impl GameFuzzer {
    /// A run of 200 games from seed 0, each of at most 8 moves, in 5 colours.
    pub fn new(laws: Laws) -> GameFuzzer {
        GameFuzzer { laws, seed: 0, cases: 200, most_moves: 8, colors: 5, size: None }
    }

    /// The seed of the boards, the moves and the seeds that the engine is sent.
    #[must_use]
    pub fn seed(self, seed: u64) -> GameFuzzer {
        GameFuzzer { seed, ..self }
    }

    /// The number of games.
    #[must_use]
    pub fn cases(self, cases: u64) -> GameFuzzer {
        GameFuzzer { cases, ..self }
    }

    /// The number of moves after which a game is left.
    #[must_use]
    pub fn most_moves(self, most_moves: u32) -> GameFuzzer {
        GameFuzzer { most_moves, ..self }
    }

    /// The engine's colours are 1 to this, which must be from 3 to 9.
    #[must_use]
    pub fn colors(self, colors: u8) -> GameFuzzer {
        GameFuzzer { colors, ..self }
    }

    /// Keeps to one size, of 1 to 16 a side, even in shrinking. By default a side is from 4 to 9.
    #[must_use]
    pub fn size(self, rows: u8, columns: u8) -> GameFuzzer {
        GameFuzzer { size: Some(Size { rows: rows.into(), columns: columns.into() }), ..self }
    }

    /// Plays the games, up to the first that fails, and shrinks that one.
    pub fn run(&self, program: &mut Program) -> Result<GameReport, GameFuzzError> {
        self.check_settings()?;
        let mut report = GameReport::new(self.seed);
        let mut rng = Rng::new(self.seed);
        program.progress.expect(self.cases);
        while report.cases < self.cases && !report.cancelled && report.failure.is_none() {
            let mut game = self.deal(&mut rng)?;
            while game.moves() < self.most_moves as usize {
                let Some(mv) = game.choose_move(&mut rng) else { break };
                game.play(mv, program);
            }
            // Lines to spare belong to no move in particular, so they are the last game's fault.
            if report.cases + 1 == self.cases {
                game.finish(program);
            }
            match &game.fault {
                Some(Fault::Program(error)) if error.kind() == ProgramErrorKind::CannotStart => {
                    return Err(GameFuzzError::Program(error.clone()));
                }
                Some(Fault::Program(error)) if error.kind() == ProgramErrorKind::Cancelled => {}
                Some(_) => {
                    report.count(&game);
                    let may_be_size = self.size.is_none() && report.moves == 1;
                    report.failure = Some(self.failure(game, may_be_size, program));
                }
                None => report.count(&game),
            }
            program.progress.advance(1);
            report.cancelled = program.progress.is_cancelled();
        }
        if report.played == 0 && report.failure.is_none() && !report.cancelled {
            return Err(GameFuzzError::NothingPlayed(report.moves));
        }
        Ok(report)
    }

    fn failure(&self, game: EngineGame, may_be_size: bool, program: &mut Program) -> GameFailure {
        let (game, repeats) = shrink::shrink(self, game, program);
        GameFailure::of(&game, repeats, may_be_size)
    }

    fn check_settings(&self) -> Result<(), GameFuzzError> {
        let is_side = |side| (1..=16).contains(&side);
        let problem = if !(3..=9).contains(&self.colors) {
            "there must be 3 to 9 colours"
        } else if self.size.is_some_and(|size| !is_side(size.rows) || !is_side(size.columns)) {
            "a board must have 1 to 16 rows and columns"
        } else if self.cases == 0 || self.most_moves == 0 {
            "there must be at least one game, of at least one move"
        } else {
            return Ok(());
        };
        Err(GameFuzzError::NoGame(problem.into()))
    }

    /// A game on a full board at rest that has a move.
    fn deal(&self, rng: &mut Rng) -> Result<EngineGame, GameFuzzError> {
        const TRIES: usize = 200;
        for _ in 0..TRIES {
            let mut side = || 4 + rng.below(6) as usize;
            let size = self.size.unwrap_or_else(|| Size { rows: side(), columns: side() });
            // Few colours make long lines, crossings and cascades.
            let colors = 3 + rng.below(u32::from(self.colors) - 2) as u8;
            let mut game = EngineGame::new(self, &GameCase::blank(size))?;
            if game.fill(colors, rng) {
                return Ok(game);
            }
        }
        Err(GameFuzzError::NoGame(
            "no board of this size has a move under these laws; a game of groups in which no \
             match is left needs the law `adjacent-swaps` too"
                .into(),
        ))
    }
}
