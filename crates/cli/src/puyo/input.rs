//! Fields, levels and links, wherever they come from.

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;
use popcade::puyo::{Field, HiddenGarbage, Link, Setup, Url};

use crate::shell::{Source, warn};

/// A link or a field with `/` between its rows stands for itself; anything else names a file.
pub(super) fn source(input: &Path) -> Result<Source> {
    // A field with a slip in it should get its own error, rather than that of a missing file.
    let has_field_row = |text: &str| text.split('/').any(|row| row.parse::<Field>().is_ok());
    let is_field = |text: &str| !input.exists() && has_field_row(text);
    match input.to_str().filter(|&text| Link::is_link(text) || is_field(text)) {
        Some(text) => Ok(Source::argument(text)),
        None => Source::read(input),
    }
}

/// No field has an equals sign, and every level has.
pub(super) fn is_level(source: &Source) -> bool {
    !Link::is_link(&source.text) && source.text.contains('=')
}

/// What a link, a level or a bare field holds. A level's dealt pairs are no part of it.
pub(super) fn read_link(source: &Source) -> Result<Link> {
    if Link::is_link(&source.text) {
        return source.parse(str::parse);
    }
    if !is_level(source) {
        return source.parse(str::parse).map(Link::new);
    }
    let setup: Setup = source.parse(str::parse)?;
    Ok(Link::of_setup(&setup))
}

pub(super) fn warn_of_loss(url: &Url) {
    for what in &url.dropped {
        warn(format_args!("a link to {} cannot hold {what}, so it is left out", url.site));
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum HiddenGarbageRule {
    /// It stays, as in most simulators
    Survives,
    /// It goes, as any other garbage would
    Cleared,
}

impl From<HiddenGarbageRule> for HiddenGarbage {
    fn from(rule: HiddenGarbageRule) -> HiddenGarbage {
        match rule {
            HiddenGarbageRule::Survives => HiddenGarbage::Survives,
            HiddenGarbageRule::Cleared => HiddenGarbage::Cleared,
        }
    }
}
