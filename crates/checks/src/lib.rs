//! The properties that Popcade is fuzzed for. `docs/fuzzing.md` says how to run them.
//!
//! Each [`Property`] turns any bytes into a case, nearly always a real game, and checks it. The
//! targets in `fuzz/` give it libFuzzer's bytes, and this crate's tests give it seeded ones.

mod input;
mod properties;
mod reference;

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};

use self::input::{Case, Session, choices, files, games, texts};
pub use self::input::{Script, is_large};
pub use self::properties::puzzles::{check_solution, plain_solutions};
use self::properties::{boards, effects, engines, play, puzzles, replays, text, versus};
pub use self::properties::{check_file, check_game, check_text};

/// Something that holds of every input.
pub struct Property {
    /// The name of its fuzz target.
    pub name: &'static str,
    check: fn(&[u8]) -> Result<()>,
    examine: fn(&[u8]) -> Finding,
}

/// What an input stands for.
pub struct Finding {
    /// How the property fails on it, if it does.
    pub failure: Option<String>,
    /// The case, cut down as far as it still fails, in the form that `finds/` keeps.
    pub case: Vec<u8>,
    /// The extension of that form.
    pub extension: &'static str,
    /// The case as a replay. Text that describes no game has none.
    pub replay: Option<Vec<u8>>,
}

macro_rules! properties {
    ($($(#[$claim:meta])+ $constant:ident, $name:literal: $make:expr => $check:expr;)+) => {
        $(
            $(#[$claim])+
            pub static $constant: Property = Property {
                name: $name,
                check: |bytes| $check(&$make(&mut choices(bytes))),
                examine: |bytes| Finding::of($make(&mut choices(bytes)), |case| $check(case)),
            };
        )+

        /// Every property.
        pub static PROPERTIES: &[&Property] = &[$(&$constant),+];
    };
}

properties! {
    /// No piece is lost, doubled or changed without an event.
    CONSERVATION, "conservation": games::any => play::conservation;
    /// The table and the referee accept every move that the engine plays.
    LAWS, "laws": games::any => play::laws;
    /// The table moves pieces as a plain map does, or else refuses and changes nothing.
    EFFECTS, "effects": games::any => effects::effects;
    /// What did not pop is still in its column, in order, with no gap under it.
    GRAVITY, "gravity": games::cascade => boards::gravity;
    /// A hand loses exactly its pairs, and closes up in order.
    HANDS, "hands": games::hand => boards::hands;
    /// Old Maid goes as the plain engine plays it, with each card in exactly one place.
    DECK, "deck": games::maid => engines::deck;
    /// Puyo goes as the plain engine plays it, on every CPU path.
    PUYO_REFERENCE, "puyo_reference": games::puyo => engines::reference;
    /// Two-player Puyo goes as the plain engine plays it, and its garbage adds up.
    VERSUS_REFERENCE, "versus_reference": games::versus => versus::reference;
    /// A player of a match learns nothing of the luck to come, nor of a move that has not landed.
    VERSUS_SIGHT, "versus_sight": games::versus => versus::sight;
    /// Match-3 goes as the plain engine plays it, on every CPU path.
    MATCH3_REFERENCE, "match3_reference": games::match3 => engines::reference;
    /// A refused move changes nothing, and a listed one is never refused.
    REFUSALS, "refusals": games::any => play::refusals;
    /// A saved game goes on as if it had never stopped.
    KEYFRAMES, "keyframes": games::any => play::keyframes;
    /// A replay gives back what was recorded, however it is written and read.
    ROUND_TRIP, "round_trip": Session::generate => replays::round_trip;
    /// No bytes upset what reads replays, even with their checksums made right.
    READER, "reader": files::any => replays::reader;
    /// No small file costs the check of a claim much memory, or more work than its budget.
    UPLOAD, "upload": input::uploads::any => properties::uploads::upload;
    /// Recovery saves every chunk that damage spared, and makes nothing up.
    RECOVER, "recover": files::DamagedFile::generate => replays::recovery;
    /// Text is refused with a place and a cause, or else reads back as it is written.
    PARSERS, "parsers": texts::any => text::parsers;
    /// A share link holds the game that it was made from, or says what it dropped, mistyped or not.
    LINKS, "links": games::puyo => puzzles::links;
    /// Pruning and merging lose no solution, and add none.
    SOLVER, "solver": games::puzzle => puzzles::solver;
}

impl Property {
    /// Checks the case that `bytes` stand for.
    ///
    /// # Panics
    /// If the property does not hold, with the case and the reason.
    pub fn assert(&self, bytes: &[u8]) {
        if let Err(failure) = (self.check)(bytes) {
            let case = self.examine(bytes).case;
            let case = String::from_utf8(case).unwrap_or_default();
            panic!("`{}` does not hold: {failure:#}\n\n{case}", self.name);
        }
    }

    /// Says what `bytes` stand for, and how they fail.
    pub fn examine(&self, bytes: &[u8]) -> Finding {
        (self.examine)(bytes)
    }
}

impl Finding {
    fn of<C: Case>(mut case: C, check: impl Fn(&C) -> Result<()>) -> Finding {
        let failure_of = |case: &C| {
            let verdict = panic::catch_unwind(AssertUnwindSafe(|| check(case)));
            verdict.unwrap_or_else(|_| Err(anyhow!("it panics"))).err()
        };
        let mut failure = failure_of(&case);
        let root_of = |failure: &anyhow::Error| failure.root_cause().to_string();
        // Takes the first smaller case that fails for the same reason, until there is none.
        'shrink: while let Some(root) = failure.as_ref().map(root_of) {
            for smaller in case.smaller() {
                if let Some(again) = failure_of(&smaller)
                    && root_of(&again) == root
                {
                    failure = Some(again);
                    case = smaller;
                    continue 'shrink;
                }
            }
            break;
        }
        let failure = failure.map(|failure| format!("{failure:#}"));
        let replay = case.replay(failure.as_deref().unwrap_or("none"));
        Finding { failure, case: case.to_bytes(), extension: C::EXTENSION, replay }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/puzzles.md")]
struct PuzzlesExamples;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/versus.md")]
struct VersusExamples;
