//! The npm package.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{remove_folder, start_package};
use crate::wasm::{self, Aim};
use crate::workspace::{root, run};

/// The modules that only play. Each is a feature of `popcade-wasm`.
const PLAYING: [&str; 5] = ["match3", "puyo", "versus", "maid", "play"];

/// `aim` is that of the full module.
pub(super) fn lay_out(out: &Path, aim: Aim) -> Result<()> {
    let source = root().join("bindings/js");
    for generated in ["lib", "wasm"] {
        remove_folder(&source.join(generated))?;
    }
    let modules = source.join("wasm");
    for module in PLAYING {
        wasm::build("popcade-wasm", module, Aim::Size, module, &modules)?;
    }
    let features = match aim {
        // With `play`, it shares the others' build of the libraries.
        Aim::Size => "full,play",
        Aim::Speed => "full",
    };
    wasm::build("popcade-wasm", features, aim, "full", &modules)?;
    if !source.join("node_modules").exists() {
        npm(&source, &["ci"])?;
    }
    npm(&source, &["run", "build"])?;
    start_package("js", &["README.md", "package.json", "example", "lib", "wasm"], out)?;
    println!("the npm package is in {}", out.display());
    Ok(())
}

fn npm(folder: &Path, arguments: &[&str]) -> Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    run(Command::new(program).current_dir(folder).arg("--silent").args(arguments))
}
