//! Checking a replay, and a claim about it.

use std::ffi::c_char;

use popcade::replay::{Report, Source, Verdict, Verifier};

use crate::arguments::{self, unused};
use crate::error::{PopcadeError, Result, answer, unmarshalled};
use crate::level::PopcadeLevel;
use crate::results::result;
use crate::status::{PopcadeOutcome, loser};

/// What a server holds an upload to. Whatever is null or 0 is not claimed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeClaim {
    /// The level that every game must be of. Its name and stars do not count.
    pub level: *const PopcadeLevel,
    /// The seed that every game must have.
    pub seed: *const u64,
    /// The score that every game must end on.
    pub score: *const u64,
    /// The most work, in units of at most about 50 ns. With 0, a claim gets a few seconds' worth.
    pub budget: u64,
    /// Whether a game may have other numbers of boosters than the level gives.
    pub allow_boosters: bool,
    pub reserved: [u64; 4],
}

/// A verification in a word. A server accepts only a sound replay.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum PopcadeVerdict {
    /// Something is wrong.
    Failed = 0,
    /// Nothing is wrong, but the file is unfinished or some check could not run.
    Partial = 1,
    /// Every check that applies ran to the file's end, and passed.
    Sound = 2,
}

/// How often a booster was used.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeBoosterUse {
    /// Its key in level files, such as `hammer`.
    pub name: *const c_char,
    /// Its uses.
    pub uses: u32,
    pub reserved: u32,
}

/// What was checked, and the first thing that was wrong.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeVerification {
    /// All of it in a word.
    pub verdict: PopcadeVerdict,
    /// How the game ended. This and the next three are given only for a file of one game, which
    /// was played again without a failure.
    pub outcome: PopcadeOutcome,
    /// The seat that lost, if that is the outcome; else -1.
    pub loser: i32,
    /// The stars that it earned.
    pub stars: u32,
    /// The boosters that it used.
    pub boosters: *const PopcadeBoosterUse,
    pub booster_count: usize,
    /// The games read.
    pub games: u64,
    /// Their moves.
    pub moves: u64,
    /// The highest score of a game that was played again, or null if none was.
    pub score: *const u64,
    /// `damage`, `setup`, `claim`, `budget` or the name of a broken law; null without a failure.
    pub fault: *const c_char,
    /// The verdict and the reason for it, in one line.
    pub summary: *const c_char,
    /// All that `popcade verify` prints, with the boards of a failure.
    pub text: *const c_char,
    /// The same with the keys of `popcade verify --json`.
    pub json: *const c_char,
}

/// Checks a replay's integrity and laws, and plays its games again. `claim` may be null. A replay
/// that is damaged or false gives a verdict, not an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn popcade_verify(
    replay: *const u8,
    length: usize,
    claim: Option<&PopcadeClaim>,
    out: Option<&mut *mut PopcadeVerification>,
) -> PopcadeError {
    answer(out, || {
        // SAFETY: the caller gives `length` bytes.
        let replay = unsafe { arguments::bytes(replay, length, "replay") }?;
        // SAFETY: each pointer in the caller's claim is null or valid.
        let verifier = claim.map(|claim| unsafe { claim.verifier() }).transpose()?;
        verification_result(&verifier.unwrap_or_default().verify(Source::bytes(replay.to_vec()))?)
    })
}

impl PopcadeClaim {
    /// # Safety
    /// Each of its pointers is null or valid.
    unsafe fn verifier(&self) -> Result<Verifier> {
        unused(self.reserved, "claim")?;
        // SAFETY: the caller has promised it.
        let (level, seed, score) =
            unsafe { (self.level.as_ref(), self.seed.as_ref(), self.score.as_ref()) };
        let level = level.map(|level| level.0.clone());
        let verifier = Verifier::new().claim(level, seed.copied(), score.copied());
        let verifier = verifier.allow_boosters(self.allow_boosters);
        Ok(if self.budget > 0 { verifier.budget(self.budget) } else { verifier })
    }
}

fn verification_result(report: &Report) -> Result<*mut PopcadeVerification> {
    let verdict = match report.verdict() {
        Verdict::Failed => PopcadeVerdict::Failed,
        Verdict::Partial => PopcadeVerdict::Partial,
        Verdict::Sound => PopcadeVerdict::Sound,
        other => unmarshalled(other),
    };
    let boosters: Vec<_> = report.boosters_used.iter().flatten().collect();
    let json = serde_json::to_string(report)?;
    Ok(result(|arena| PopcadeVerification {
        verdict,
        outcome: report.outcome.into(),
        loser: loser(report.outcome),
        stars: report.stars.unwrap_or(0) as u32,
        boosters: arena.map(&boosters, |&(name, &uses)| PopcadeBoosterUse {
            name: arena.text(name),
            uses,
            reserved: 0,
        }),
        booster_count: boosters.len(),
        games: report.games,
        moves: report.moves,
        score: arena.one(report.best_score),
        fault: arena.optional_text(report.failure.as_ref().map(|failure| failure.fault.name())),
        summary: arena.text(&report.summary()),
        text: arena.text(&report.to_string()),
        json: arena.text(&json),
    }))
}
