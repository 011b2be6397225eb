//! Comparing a playtest with a saved one.

mod fisher;
mod read;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use popcade_core::printable;
use serde::Serialize;

use self::fisher::rates_differ;
use super::row::{Case, Comparison, Row, label};
use crate::sheet::{SheetError, folded};

/// The pass rates of an earlier playtest.
///
/// `FromStr` reads what `popcade playtest` prints with `--json` or `--csv`, even after a
/// spreadsheet has saved it again. Its lines are matched with rows by bot, variant and the end of
/// the level's path, so the levels may have moved to another folder.
#[derive(Clone, Debug)]
pub struct Baseline {
    saved: Vec<SavedRow>,
    /// The last of `saved` that has each key.
    by_key: HashMap<Key, usize>,
    notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct SavedRow {
    level: String,
    variant: String,
    bot: String,
    games: u64,
    wins: u64,
}

/// What a [`Baseline`] says of a playtest. Rows are named as in `levels/a.toml colors=4 (target)`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether some rows were compared, and none has moved.
    pub passed: bool,
    /// The number of rows that the baseline has too.
    pub compared: usize,
    /// The rows whose pass rate has moved.
    pub moved: Vec<String>,
    /// The rows that the baseline lacks.
    pub not_in_baseline: Vec<String>,
    /// The lines of the baseline that have no row.
    pub not_played: Vec<String>,
}

impl Baseline {
    /// The baseline of some rows. Those without games are left out.
    pub fn of(rows: &[Row]) -> Baseline {
        let saved = rows.iter().filter(|row| row.report.games > 0).map(|row| SavedRow {
            level: row.level.clone(),
            variant: row.variant.clone(),
            bot: row.report.bot.clone(),
            games: row.report.games,
            wins: row.report.wins,
        });
        Baseline::new(saved.collect(), Vec::new())
    }

    fn new(saved: Vec<SavedRow>, notes: Vec<String>) -> Baseline {
        let mut by_key = HashMap::new();
        for (index, line) in saved.iter().enumerate() {
            by_key.extend(line.keys().into_iter().map(|key| (key, index)));
        }
        Baseline { saved, by_key, notes }
    }

    /// What to tell the user of how the text was read: each line that was passed over.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Refuses a playtest that could not be compared at all, before any game is played.
    pub fn check(&self, cases: &[Case]) -> Result<(), SheetError> {
        let keys_of = |case: &Case| keys(&case.level, &case.variant, &case.player().to_string());
        if cases.iter().flat_map(keys_of).any(|key| self.by_key.contains_key(&key)) {
            return Ok(());
        }
        let mut message = String::from("it has none of these levels and bots");
        if let Some(SavedRow { level, bot, .. }) = self.saved.first() {
            message += &format!("; it begins with {level}, played by {bot}");
        }
        Err(SheetError::new(message))
    }

    /// Sets the [`baseline`](Row::baseline) of each row, and sums them up.
    ///
    /// A pass rate has moved if it differs by more than both `margin` and chance. Chance is judged
    /// by Fisher's exact test, with a bar that rises with the number of rows, so that unchanged
    /// levels on other seeds fail at most one time in 20.
    pub fn compare(&self, rows: &mut [Row], margin: f64) -> Verdict {
        let partners = self.partners(rows);
        let compared = partners.iter().flatten().count();
        let mut verdict = Verdict { compared, ..Verdict::default() };
        for (row, partner) in rows.iter_mut().zip(&partners) {
            let report = &row.report;
            row.baseline = partner.map(|index| {
                let SavedRow { games, wins, .. } = self.saved[index];
                let pass_rate = wins as f64 / games as f64;
                let has_moved = (report.pass_rate - pass_rate).abs() > margin
                    && rates_differ((wins, games), (report.wins, report.games), compared);
                Comparison { pass_rate, has_moved }
            });
            let name = name(&row.level, &row.variant, &report.bot);
            match row.baseline {
                None => verdict.not_in_baseline.push(name),
                Some(old) if old.has_moved => verdict.moved.push(name),
                Some(_) => {}
            }
        }
        let played: HashSet<usize> = partners.into_iter().flatten().collect();
        for (index, SavedRow { level, variant, bot, .. }) in self.saved.iter().enumerate() {
            if !played.contains(&index) {
                verdict.not_played.push(name(level, variant, bot));
            }
        }
        Verdict { passed: compared > 0 && verdict.moved.is_empty(), ..verdict }
    }

    /// Each row's place in `saved`. A pair is two paths that have more of their end in common with
    /// each other than with any other.
    fn partners(&self, rows: &[Row]) -> Vec<Option<usize>> {
        let keys_of = |row: &Row| keys(&row.level, &row.variant, &row.report.bot);
        let row_keys: Vec<Vec<Key>> = rows.iter().map(keys_of).collect();
        let played: HashSet<&Key> = row_keys.iter().flatten().collect();
        let partner = |keys: &Vec<Key>| {
            let ours = keys.iter().find(|key| self.by_key.contains_key(key))?;
            let index = self.by_key[ours];
            let theirs = self.saved[index].keys().into_iter().find(|key| played.contains(key))?;
            (*ours == theirs).then_some(index)
        };
        row_keys.iter().map(partner).collect()
    }
}

impl SavedRow {
    fn keys(&self) -> Vec<Key> {
        keys(&self.level, &self.variant, &self.bot)
    }
}

/// What a row and a saved line may have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Key {
    /// The whole path as it is spelled, or else its last parts, folded; and then the variant,
    /// which a caller may also have written as part of the level's name.
    label: String,
    is_whole: bool,
    bot: String,
}

/// The keys of a level and bot, the most telling first.
fn keys(level: &str, variant: &str, bot: &str) -> Vec<Key> {
    const MOST_PARTS: usize = 32;
    let key = |label, is_whole| Key { label, is_whole, bot: folded(bot) };
    let whole = level.replace('\\', "/");
    let starts = whole.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
    let ends = starts.take(MOST_PARTS).map(|start| folded(&label(&whole[start..], variant)));
    let mut keys: Vec<Key> = ends.map(|end| key(end, false)).collect();
    keys.push(key(label(&whole, variant), true));
    keys.reverse();
    keys
}

fn name(level: &str, variant: &str, bot: &str) -> String {
    format!("{} ({})", label(level, variant), printable(bot))
}
