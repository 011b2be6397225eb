//! The WebAssembly modules under the npm package in `bindings/js`.
//!
//! Nothing here is promised to stay: the package's TypeScript is the interface, and has checked
//! each argument's type and range before it arrives.

#![cfg(feature = "common")]

mod error;
mod play;
#[cfg(feature = "full")]
mod tools;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    #[cfg(feature = "match3")]
    popcade::match3::Setup::include();
    #[cfg(feature = "puyo")]
    popcade::puyo::Setup::include();
    #[cfg(feature = "versus")]
    popcade::versus::Setup::include();
    #[cfg(feature = "maid")]
    popcade::maid::Setup::include();

    // Without a hook, a panic reaches JavaScript as a bare "unreachable".
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(error::Error::new("internal", panic).into())
    }));
}
