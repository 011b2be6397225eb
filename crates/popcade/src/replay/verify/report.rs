//! What a verifier found.

use std::collections::BTreeMap;
use std::fmt;

use popcade_core::{Law, Outcome};
use popcade_replay::Cut;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Failure, FailureGroup, Fault};
use crate::replay::wording::{RECOVERY, counted};

/// What was checked, and the first thing that was wrong. Counts stop at a failure, unless
/// the verifier [keeps going](super::Verifier::keep_going).
///
/// `Display` and `Serialize` give what `popcade verify` prints.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The games read. Each one's events were held to the laws of conservation and order.
    pub games: u64,
    /// Their moves, not counting openings.
    pub moves: u64,
    /// Their events.
    pub events: u64,
    /// The games that a referee held to the laws of compaction and matches as well.
    pub refereed: u64,
    /// The games that were played again by the engine, and compared.
    pub rerun: u64,
    /// Those of them that were played again from a keyframe, since their start is not in the file.
    pub from_keyframe: u64,
    /// The games that stop without an end.
    pub without_end: u64,
    /// The highest score that a re-run reached.
    pub best_score: Option<u64>,
    /// Why some check that applies to a game could not run, once for each of the first reasons.
    pub remarks: Vec<String>,
    /// Where the file stops short, if it is unfinished.
    pub cut: Option<Cut>,
    /// The first thing that is wrong.
    pub failure: Option<Failure>,
    /// Every failure that was met, the commonest cause first.
    pub causes: Vec<FailureGroup>,
    /// How the re-run ended, if it did. This and the next two fields are given only for a file of
    /// one game, which was re-run without a failure.
    pub outcome: Option<Outcome>,
    /// The stars that a game of match-3 earned, by the claimed level's thresholds if there is one.
    pub stars: Option<usize>,
    /// How often each booster was used, for those that were.
    pub boosters_used: Option<BTreeMap<String, u32>>,
}

/// A [`Report`] in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every check that applies ran to the file's end, and passed.
    Sound,
    /// Nothing is wrong, but the file is unfinished or some check could not run.
    Partial,
    /// Something is wrong.
    Failed,
}

impl Verdict {
    /// `sound`, `partial` or `failed`.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Sound => "sound",
            Verdict::Partial => "partial",
            Verdict::Failed => "failed",
        }
    }
}

impl Report {
    /// The report in a word.
    pub fn verdict(&self) -> Verdict {
        match self.failure {
            Some(_) => Verdict::Failed,
            None if self.cut.is_some() || !self.remarks.is_empty() => Verdict::Partial,
            None => Verdict::Sound,
        }
    }

    /// The number of failures that were met.
    pub fn failures(&self) -> u64 {
        self.causes.iter().map(|group| group.count).sum()
    }

    /// The verdict and the reason for it, in one line.
    pub fn summary(&self) -> String {
        match (&self.failure, self.verdict()) {
            (Some(failure), _) => format!("FAILED: {}", failure.summary()),
            (None, Verdict::Sound) => format!("sound: {}", self.sizes()),
            (None, _) => {
                let cut = self.cut.map(|cut| format!("unfinished: {cut}"));
                let reasons: Vec<_> = cut.iter().chain(&self.remarks).map(String::as_str).collect();
                format!("sound as far as it goes: {}", reasons.join("; "))
            }
        }
    }

    /// Drops what is told only of a file of one game, unless it is that and has no failure.
    pub(super) fn concluded(self) -> Report {
        if self.games == 1 && self.failure.is_none() {
            return self;
        }
        Report { outcome: None, stars: None, boosters_used: None, ..self }
    }

    /// Adds the report of a later part of the same file, which has no failure and no remark.
    pub(super) fn add(&mut self, later: Report) {
        self.games += later.games;
        self.moves += later.moves;
        self.events += later.events;
        self.refereed += later.refereed;
        self.rerun += later.rerun;
        self.from_keyframe += later.from_keyframe;
        self.without_end += later.without_end;
        self.best_score = self.best_score.max(later.best_score);
        self.outcome = self.outcome.or(later.outcome);
        self.stars = self.stars.or(later.stars);
        self.boosters_used = self.boosters_used.take().or(later.boosters_used);
    }

    fn fault(&self) -> Option<Fault> {
        self.failure.as_ref().map(|failure| failure.fault)
    }

    fn sizes(&self) -> String {
        let sizes = [(self.games, "game"), (self.moves, "move"), (self.events, "event")];
        sizes.map(|(count, noun)| counted(count, noun)).join(", ")
    }

    /// The outcome with its stars and boosters, if it has either.
    fn result_in_words(&self) -> Option<String> {
        let mut parts = vec![self.outcome.map_or("not over".into(), |outcome| outcome.to_string())];
        parts.extend(self.stars.filter(|&stars| stars > 0).map(|n| counted(n as u64, "star")));
        let used = self.boosters_used.iter().flatten();
        parts.extend(used.map(|(name, uses)| format!("{uses} × {name}")));
        (parts.len() > 1).then(|| parts.join(", "))
    }

    fn passed(&self) -> &'static str {
        if self.failure.is_some() { "passed up to there" } else { "passed" }
    }

    /// Nothing if `games` is all of them.
    fn share(&self, games: u64) -> String {
        if games == self.games {
            return String::new();
        }
        format!(" in {games} of {} games", self.games)
    }

    fn integrity_in_words(&self) -> String {
        match (self.fault(), self.cut) {
            (Some(Fault::Damage), _) => "FAILED".into(),
            (_, Some(cut)) => format!("unfinished: {cut}"),
            _ => self.passed().into(),
        }
    }

    fn laws_in_words(&self) -> String {
        let passed = self.passed();
        match (self.fault(), self.refereed) {
            (Some(Fault::Law(law)), _) if law != Law::Determinism => "FAILED".into(),
            _ if self.games == 0 => "did not run".into(),
            (_, 0) => format!("{passed}, but only those of conservation and order ran"),
            (_, games) if games == self.games => passed.into(),
            (_, games) => format!("{passed}, with a referee{}", self.share(games)),
        }
    }

    fn rerun_in_words(&self) -> String {
        let passed = format!("{}{}", self.passed(), self.share(self.rerun));
        match (self.fault(), self.best_score) {
            (Some(Fault::Law(Law::Determinism)), _) => "FAILED".into(),
            _ if self.rerun == 0 => "did not run".into(),
            (None, Some(score)) if self.games > 1 => format!("{passed}, best score {score}"),
            (None, Some(score)) => format!("{passed}, score {score}"),
            _ => passed,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.failure, self.verdict()) {
            (Some(failure), _) => writeln!(f, "FAILED: {failure}")?,
            (None, Verdict::Sound) => write!(f, "sound: {}", self.sizes())?,
            (None, _) => write!(f, "sound as far as it goes: {}", self.sizes())?,
        }
        write!(f, "\n  integrity: {}", self.integrity_in_words())?;
        write!(f, "\n  laws: {}", self.laws_in_words())?;
        write!(f, "\n  re-run: {}", self.rerun_in_words())?;
        if let Some(result) = self.result_in_words() {
            write!(f, "\n  result: {result}")?;
        }
        if self.from_keyframe > 0 {
            let games = counted(self.from_keyframe, "game");
            write!(f, "\n  note: {games} without a start, re-run from a keyframe")?;
        }
        if self.without_end > 0 {
            write!(f, "\n  note: {} without an end", counted(self.without_end, "game"))?;
        }
        for remark in &self.remarks {
            write!(f, "\n  note: {remark}")?;
        }
        if self.fault() == Some(Fault::Damage) || self.cut.is_some() {
            write!(f, "\n  help: {RECOVERY}")?;
        }
        Ok(())
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = json!({
            "verdict": self.verdict().name(),
            "games": self.games,
            "moves": self.moves,
            "events": self.events,
            "refereed": self.refereed,
            "rerun": self.rerun,
            "from_keyframe": self.from_keyframe,
            "without_end": self.without_end,
            "best_score": self.best_score,
            "unfinished": self.cut.is_some(),
            "cut": self.cut.map(|cut| cut.to_string()),
            "remarks": self.remarks,
            "failure": self.failure,
            "failures": self.failures(),
            "outcome": self.outcome.map(Outcome::name),
            "stars": self.stars,
            "boosters_used": self.boosters_used,
        });
        fields.serialize(serializer)
    }
}
