#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| popcade_checks::VERSUS_SIGHT.assert(bytes));
