//! Listings of the public APIs, so that a break shows in a diff.
//!
//! Python's and JavaScript's are made by their own tests, which can ask the installed packages.

mod c;
mod html;
mod listing;
mod page;
mod rust;
mod wrappers;

use anyhow::Result;

use self::wrappers::{CSHARP, SWIFT};
use crate::workspace::{read_text, root};

pub(crate) fn list(check: bool) -> Result<()> {
    let header = read_text(&root().join("bindings/c/popcade.h"))?;
    listing::update("bindings/public-api/c.txt", &c::declarations(&header), check)?;
    listing::update("bindings/public-api/csharp.txt", &CSHARP.declarations()?, check)?;
    listing::update("bindings/public-api/swift.txt", &SWIFT.declarations()?, check)?;
    listing::update("crates/popcade/public-api.txt", &rust::declarations()?, check)
}
