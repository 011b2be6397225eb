//! Phrases that several reports share.

pub(super) const RECOVERY: &str = "`popcade recover` saves all that can be read";

/// `1 game` or `2 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
