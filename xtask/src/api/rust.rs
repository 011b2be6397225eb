//! The library's public API, read from rustdoc's pages.
//!
//! They show what is re-exported from the internal crates as a user sees it. Rustdoc's JSON leaves
//! those items out, and so do the tools that read it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::html::{between, plain_text};
use super::page::{self, Originals};
use crate::workspace::{cargo, run};

const INTERNAL_CRATES: [&str; 4] =
    ["popcade-core", "popcade-games", "popcade-lab", "popcade-replay"];

pub(super) fn declarations() -> Result<BTreeSet<String>> {
    let mut document = cargo();
    document.args(["doc", "--no-deps", "--all-features", "--package=popcade"]);
    document.args(INTERNAL_CRATES.map(|name| format!("--package={name}")));
    run(document.env("RUSTDOCFLAGS", "-Dwarnings"))?;
    let metadata = cargo().args(["metadata", "--no-deps", "--format-version=1"]).output()?;
    let metadata: Value = serde_json::from_slice(&metadata.stdout)?;
    let target = metadata["target_directory"].as_str().context("cargo names no target folder")?;
    listing(&Path::new(target).join("doc"))
}

fn listing(docs: &Path) -> Result<BTreeSet<String>> {
    let mut originals = Originals::new();
    for name in INTERNAL_CRATES {
        for (_, html) in pages(&docs.join(name.replace('-', "_")))? {
            page::add_originals(&html, &mut originals);
        }
    }
    let mut lines = BTreeSet::new();
    for (path, html) in pages(&docs.join("popcade"))? {
        for signature in page::signatures(&html, &originals) {
            ensure!(!page::lacks_item_type(&signature), "no item type in {path}: {signature}");
            lines.insert(format!("{path}: {signature}"));
        }
    }
    ensure!(lines.len() > 100, "rustdoc's pages have changed their form");
    Ok(lines)
}

/// Each item of a crate: its path, and its page.
fn pages(docs: &Path) -> Result<Vec<(String, String)>> {
    let read = |page: &str| {
        fs::read_to_string(docs.join(page)).with_context(|| format!("rustdoc wrote no {page}"))
    };
    let index = read("all.html")?;
    let mut pages = Vec::new();
    for link in between(&index, "<li><a href=\"", "</a>").filter(|link| !link.starts_with('#')) {
        let (page, path) = link.split_once("\">").context("a link has no text")?;
        pages.push((plain_text(path), read(page)?));
    }
    Ok(pages)
}
