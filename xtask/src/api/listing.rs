//! A checked-in listing of an API, which may gain lines and never lose one.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

use crate::workspace::root;

/// Compares the listing at `path` with the API as it is `now`. Unless `check`, it adds what is new.
pub(super) fn update(path: &str, now: &BTreeSet<String>, check: bool) -> Result<()> {
    let listed = fs::read_to_string(root().join(path)).unwrap_or_default();
    let listed: BTreeSet<String> = listed.lines().map(String::from).collect();
    let added: Vec<_> = now.difference(&listed).collect();
    let mut gone: Vec<_> = listed.difference(now).collect();
    gone.retain(|line| !added.iter().any(|new_line| raises_limit(line, new_line)));
    gone.iter().for_each(|line| println!("- {line}"));
    added.iter().for_each(|line| println!("+ {line}"));
    ensure!(
        gone.is_empty(),
        "the lines marked `-` are gone, which can break programs; \
         delete them from {path} only if no release has had them"
    );
    if check {
        ensure!(added.is_empty(), "the API has grown: run `cargo xtask api` to add to {path}");
        println!("{path}: {} lines, as listed", now.len());
        return Ok(());
    }
    let text: String = now.iter().map(|line| format!("{line}\n")).collect();
    Ok(fs::write(root().join(path), text)?)
}

/// Whether both lines are one `MAX_` constant, and the new one is higher.
fn raises_limit(old: &str, new: &str) -> bool {
    fn limit(line: &str) -> Option<(&str, u128)> {
        let (name, value) = line.split_once(" = ").filter(|_| line.contains("const MAX_"))?;
        Some((name, value.trim_end_matches(';').replace('_', "").parse().ok()?))
    }
    limit(old).zip(limit(new)).is_some_and(|(old, new)| old.0 == new.0 && old.1 < new.1)
}

#[cfg(test)]
mod tests {
    use super::raises_limit;

    #[test]
    fn a_limit_may_rise_and_no_other_constant_may_change() {
        let line = |name: &str, value: &str| format!("Setup: pub const {name}: u32 = {value}");
        assert!(raises_limit(&line("MAX_PLAYERS", "6"), &line("MAX_PLAYERS", "1_000")));
        assert!(!raises_limit(&line("MAX_PLAYERS", "6"), &line("MAX_PLAYERS", "5")));
        assert!(!raises_limit(&line("MAX_PLAYERS", "6"), &line("MAX_DRAWS", "8")));
        assert!(!raises_limit(&line("DEFAULT_GAMES", "6"), &line("DEFAULT_GAMES", "8")));
    }
}
