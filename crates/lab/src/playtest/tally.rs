//! The games of one level and one bot, in a form that can be stored, sent and added to.

use popcade_games::AnySetup;
use serde::{Deserialize, Serialize};

use super::counts::Counts;

/// What a playtest counted. Its size does not grow with the games.
///
/// Tallies of separate ranges of seeds [merge](Tally::merge), in any order, into exactly the tally
/// of one run over them all. Serde carries one between processes of the same Popcade release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    #[serde(with = "as_text")]
    pub(super) level: AnySetup,
    pub(super) bot: String,
    /// The other bot of a match, unless it played itself.
    pub(super) opponent: Option<String>,
    pub(super) seed: u64,
    pub(super) overtime: u32,
    pub(super) counts: Counts,
}

/// Why two tallies cannot be added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the playtests cannot be merged, because their {0} differ")]
pub struct MergeError(&'static str);

impl Tally {
    pub(super) fn new(
        level: AnySetup,
        bot: &str,
        seed: u64,
        overtime: u32,
        counts: Counts,
    ) -> Self {
        Tally { level, bot: bot.into(), opponent: None, seed, overtime, counts }
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.counts.games
    }

    /// Adds the games of `other`, which must have had other seeds.
    pub fn merge(&mut self, other: &Tally) -> Result<(), MergeError> {
        let differences = [
            ("levels", self.level != other.level),
            ("bots", self.bot != other.bot),
            ("opponents", self.opponent != other.opponent),
            ("moves of overtime", self.overtime != other.overtime),
        ];
        if let Some((what, _)) = differences.into_iter().find(|&(_, differs)| differs) {
            return Err(MergeError(what));
        }
        self.seed = self.seed.min(other.seed);
        self.counts.absorb(&other.counts);
        Ok(())
    }
}

mod as_text {
    use popcade_games::AnySetup;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(level: &AnySetup, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(level)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<AnySetup, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
