//! Holds level files to every law over many random games, and keeps any failure as a replay.
//!
//!     cargo run --release --example check_levels -- levels/*.toml

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

use popcade::Setup;
use popcade::testing::Check;

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args().skip(1) {
        let level: Setup = fs::read_to_string(&path)?.parse()?;
        match Check::new(level).games(500).run() {
            Ok(checked) => println!("{path}: {} games, {} moves", checked.games, checked.moves),
            Err(failure) => {
                let replay = format!("failure-{}.pop", failure.seed);
                File::create_new(&replay)?.write_all(&failure.replay)?;
                return Err(format!("{path}: {failure}; see {replay}").into());
            }
        }
    }
    Ok(())
}
