//! Finds the bug that is planted in the `columns` example, so it is meant to fail.
#![no_main]

#[path = "../../crates/popcade/examples/columns/engine.rs"]
#[expect(dead_code, reason = "`Gravity::Mended` is for you to try")]
mod engine;

libfuzzer_sys::fuzz_target!(|drops: Vec<engine::Drop>| {
    if let Err(broken) = engine::play(&drops, engine::Gravity::OneGap).verify() {
        panic!("{broken}");
    }
});
