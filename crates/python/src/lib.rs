//! `popcade._native`: the library as the Python package calls it.
//!
//! Nothing here is public. The classes that users see are in `python/popcade`, which also reads
//! and writes files and checks arguments; `_native.pyi` there gives this module's types.

#![cfg(feature = "bindings")]

mod env;
mod episode;
mod errors;
mod job;
mod journal;
mod level;
mod playtest;
mod replay;
mod sight;

#[pyo3::pymodule(module = "popcade")]
mod _native {
    use popcade::internal::{parallel, text};

    #[pymodule_export]
    use crate::env::{Arena, Encoding};
    #[pymodule_export]
    use crate::episode::Episode;
    #[pymodule_export]
    use crate::level::{
        Level, bot_name, game_names, is_built_in, is_link, printable, suggest, with_setting,
    };
    #[pymodule_export]
    use crate::playtest::{Tally, playtest, playtest_page, playtest_policy, solve};
    #[pymodule_export]
    use crate::replay::{Replay, record, verify};
    #[pymodule_export]
    use crate::sight::Sight;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_TEXT_BYTES: usize = text::MAX_TEXT_BYTES;
    #[pymodule_export]
    const MAX_THREADS: usize = parallel::MAX_THREADS;
}
