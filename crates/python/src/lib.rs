//! `popcade._native`: the library as the Python package calls it.
//!
//! Nothing here is public. The classes that users see are in `python/popcade`, which also checks
//! arguments; `_native.pyi` there gives this module's types. Pickles name the classes here and
//! hold their arguments and states, so those stay as they are.

#![cfg(feature = "bindings")]

mod coach;
mod design;
mod env;
mod errors;
mod field;
mod game;
mod job;
mod json;
mod level;
mod link;
mod playtest;
mod policy;
mod puzzle;
mod replay;

#[pyo3::pymodule(module = "popcade")]
mod _native {
    #[pymodule_export]
    use crate::{
        coach::{Review, candidates, review, suggest},
        design::{Calibration, calibrate, evolve, tune},
        env::{Encoding, Envs},
        field::Field,
        game::{Episode, Sight},
        level::{
            Level, bot_name, edit_level, level_warnings, load_level, load_levels, name_of,
            read_sheet,
        },
        link::{Link, is_link},
        playtest::{Tally, gate, playtest, playtest_page},
        puzzle::{generate, solve},
        replay::{Replay, record, verify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_THREADS: usize = popcade::threads::MAX_THREADS;
}
