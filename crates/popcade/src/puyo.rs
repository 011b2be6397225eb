//! Solo Puyo Puyo under the Tsu rules: chains, games and puzzles.
//!
//! ```
//! use popcade::Engine;
//! use popcade::puyo::{Field, Game, HiddenGarbage, Setup};
//!
//! let mut field: Field = "Y.....
//!                         RB....
//!                         RYB...
//!                         RYB...
//!                         RYB...".parse()?;
//! let chain = field.resolve(HiddenGarbage::Survives);
//! assert_eq!((chain.length, chain.score), (3, 1000));
//!
//! let mut game = Game::new(&Setup::default(), 7);
//! game.play("34".parse()?)?;
//! assert_eq!(game.field().height(3), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A puzzle is a [`Setup`] with pairs of its own and a [`Goal`]. It can also be parsed from a level
//! file or a share link, and a [`Link`] carries its solution back:
//!
//! ```
//! use popcade::puyo::{Amount, Goal, Link, Measure, Pair, PuyoSet, Setup, Site, Solver};
//!
//! let puzzle = Setup::builder()
//!     .field(".Y..../.Y..../.RYG../.RYG..".parse()?)
//!     .pairs(Pair::parse_list("GG RR")?)
//!     .goal(Goal::reach(Measure::Chain, Amount::Exactly(3)).and_clear(PuyoSet::All))
//!     .build()?;
//! let solutions = Solver::new().solve(&puzzle)?;
//! assert!(solutions.complete);
//! assert_eq!(solutions.found[1].to_string(), "3N 1N");
//!
//! let url = Link::of_game(&puzzle, 0, &solutions.found[1].moves())?.url(Site::Ishikawa);
//! assert!(url.dropped.is_empty());
//! assert_eq!(url.text.parse::<Link>()?.play()?.best_chain(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Generator`] makes puzzles that have exactly one solution:
//!
//! ```
//! use popcade::puyo::{Generator, Solver};
//!
//! let made = Generator::new("chain=3, clear=all".parse()?).pairs(2).seed(7).generate()?;
//! let puzzle = &made.puzzles[0];
//! assert_eq!(Solver::new().solve(&puzzle.setup)?.found, [puzzle.solution.clone()]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Position`] is any of these as people paste it. Its answers are reports that serialise as the
//! command line's JSON:
//!
//! ```
//! use popcade::puyo::{ChainQuery, Position};
//!
//! let position: Position = "['700000', '450000', '475000', '475000', '475000']".parse()?;
//! let report = ChainQuery::new(&position).run()?;
//! assert_eq!((report.chains, report.score, report.all_clear), (3, 1000, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chain;
mod generated;
pub(crate) mod json;
mod links;
mod position;
mod review;
mod solved;
mod suggest;

pub use popcade_games::puyo::{
    Amount, Chain, ChainStep, Field, Game, Garbage, GarbageDrop, Goal, HiddenGarbage, Link,
    LinkStep, Measure, Move, Pair, Puyo, PuyoSet, Queue, Setup, SetupBuilder, Side, Site, Url,
};
pub use popcade_lab::puyo::{Candidate, Coach, Finding, FindingKind};
pub use popcade_lab::puyo::{GenerateError, Generated, GeneratedPuzzle, Generator};
pub use popcade_lab::puyo::{Solution, Solutions, SolveError, Solver};

pub use self::chain::{ChainQuery, ChainReport, GroupReport, StepReport};
pub use self::generated::PuzzleReport;
pub use self::links::LinkReport;
pub use self::position::{MovesReport, Position};
pub use self::review::{Review, ReviewQuery};
pub use self::solved::SolveReport;
pub use self::suggest::{SuggestQuery, Suggestion};
