//! How much of the rules a copy of the hot code is compiled for.
//!
//! A tier decides nothing. It only lets the compiler drop what the levels that the copy plays cannot
//! reach, so that no level pays for rules that it does not use.

use super::plane::NARROW;

pub(super) type Tier = u8;

/// Nothing but coloured tiles that fall straight down.
pub(super) const PLAIN: Tier = 0;
/// Swaps, straight runs, specials with colours, and elements with no later property.
pub(super) const CLASSIC: Tier = 1;
/// Every level.
pub(super) const ANY: Tier = 2;

/// Whether this build has a copy of `tier` for planes of `width`. A level whose own tier has none is
/// played as [`ANY`].
pub(super) const fn is_compiled(tier: Tier, width: usize) -> bool {
    match tier {
        PLAIN => !cfg!(for_size),
        CLASSIC => !cfg!(for_size) && width == NARROW,
        _ => true,
    }
}
