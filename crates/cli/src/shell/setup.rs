//! The SETUP argument.

use std::path::Path;

use anyhow::{Result, bail};
use popcade::Setup;
use popcade::internal::text::suggest;

use super::{Source, is_standard_stream, name_of};

/// The setup that `argument` stands for: a game's name, a level file or a Puyo share link.
pub(crate) fn load_setup(argument: &Path) -> Result<Setup> {
    let text = argument.to_string_lossy();
    if let Some(setup) = Setup::built_in(&text) {
        return Ok(setup);
    }
    if !is_standard_stream(argument) && !argument.exists() {
        if Setup::is_link(&text) {
            return Source::argument(&text).parse(str::parse);
        }
        if !text.contains(['.', '/', '\\']) {
            bail!(
                "there is no game or file `{}` ({})",
                name_of(argument),
                suggest(&text, Setup::games())
            );
        }
    }
    Source::read(argument)?.parse(str::parse)
}
