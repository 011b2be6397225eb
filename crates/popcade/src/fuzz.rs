//! Testing another program, in any language, against these rules. Needs the feature `fuzz`.
//!
//! A [`Fuzzer`] asks a [`Program`] about generated fields, boards or hands, compares its answers
//! with ours, and shrinks the first case that it gets wrong. `docs/testing-programs.md` has the
//! protocol.
//!
//! ```no_run
//! use popcade::fuzz::{Fuzzer, Program, Question};
//!
//! let mut program = Program::new(["python3", "chains.py"]);
//! let report = Fuzzer::new(Question::PuyoChain).garbage(true).run(&mut program)?;
//! assert!(report.failure.is_none(), "{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod attempt;
mod case;
mod fuzzer;
mod game;
mod maid;
mod match3;
mod puyo;
mod report;
mod search;

pub use fuzzer::{Fuzzer, Question};
pub use game::{GameFailure, GameFuzzError, GameFuzzer, GameReport};
pub use report::{Failure, Report};

pub use crate::program::{Program, ProgramError, ProgramErrorKind};
