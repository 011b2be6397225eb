//! Building a crate as a WebAssembly module, with the JavaScript that loads it.

use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;

use crate::workspace::{artifact, cargo, run};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// What a module is built for.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    /// A player waits for it, and then makes one move at a time.
    Size,
    /// It runs playtests too.
    Speed,
}

/// The option of the tasks that would otherwise build for speed.
#[derive(Args)]
pub(crate) struct Small {
    /// Optimise all wasm for size: quicker to build and to download, and slower at playtests
    #[arg(long)]
    small: bool,
}

impl Small {
    pub(crate) fn aim(&self) -> Aim {
        if self.small { Aim::Size } else { Aim::Speed }
    }
}

/// The crates that a move runs through. To set their levels by name, and keep to one profile, lets
/// all modules share the build of the others.
const ENGINE_CRATES: [&str; 2] = ["popcade-core", "popcade-games"];
/// The crates around those.
const OUTER_CRATES: [&str; 3] = ["popcade-lab", "popcade", "popcade-wasm"];

/// Builds the library of `package` with only `features`, and writes `NAME.js`, `NAME.d.ts` and
/// `NAME_bg.wasm` into `out`, as `wasm-bindgen --target web` does.
pub(crate) fn build(package: &str, features: &str, aim: Aim, name: &str, out: &Path) -> Result<()> {
    let mut build = cargo();
    build.args(["rustc", "--lib", "--crate-type", "cdylib", "--profile", "wasm"]);
    build.args(["--target", TARGET, "--package", package]);
    build.args(["--no-default-features", "--features", features]);
    let opt_level = |name, level| format!("--config=profile.wasm.package.{name}.opt-level={level}");
    match aim {
        Aim::Size => {
            build.args(ENGINE_CRATES.map(|name| opt_level(name, "'z'")));
            build.args(OUTER_CRATES.map(|name| opt_level(name, "'z'")));
        }
        Aim::Speed => {
            build.args(ENGINE_CRATES.map(|name| opt_level(name, "3")));
        }
    }
    let module = artifact(&mut build)
        .with_context(|| format!("{package} does not build; try `rustup target add {TARGET}`"))?;

    let mut bindgen = cargo();
    bindgen.args(["run", "--quiet", "--profile", "tool", "--package", "bindgen-web"]);
    run(bindgen.args(["--features", "generator", "--"]).arg(module).arg(name).arg(out))
}
