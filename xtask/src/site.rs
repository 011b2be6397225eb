//! The workbench as static files, with Rust as wasm in a worker.

use std::fs;
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};

use crate::wasm::{self, Aim};
use crate::workspace::{Popcade, root};

pub(crate) fn write(out: Option<PathBuf>, aim: Aim) -> Result<()> {
    // Cargo is run from the workspace's root, which need not be here.
    let out = path::absolute(out.unwrap_or_else(|| root().join("target/site")))?;
    let is_empty = !fs::read_dir(&out).is_ok_and(|mut entries| entries.next().is_some());
    let is_site = out.join("workbench/web").is_dir();
    ensure!(is_empty || is_site, "{} holds other files; choose another folder", out.display());

    Popcade::build()?.text("ui --write-site", &[&out])?;
    wasm::build("popcade-workbench", "", aim, "popcade_workbench", &out.join("wasm"))?;
    println!("wrote {}", out.display());
    Ok(())
}
