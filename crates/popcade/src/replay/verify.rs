//! Checking a replay: its integrity, then the laws, then a re-run.

mod claim;
mod comparing_sink;
mod failure;
mod failure_group;
mod prices;
mod report;
mod run;
mod summary;

use std::convert::Infallible;
use std::path::Path;
use std::thread;

use popcade_games::AnySetup;
use popcade_lab::Progress;
use popcade_lab::parallel::{self, Pool};
use popcade_replay::{ReadError, Records, Source};

use claim::ClaimedSetup;
pub use failure::{Failure, Fault};
pub use failure_group::FailureGroup;
pub use report::{Report, Verdict};
use run::{Lookahead, VerifyRun};
pub use summary::Summary;

/// Checks replays, in bounded memory, and names the first thing that is wrong.
///
/// A server can check a claimed score with it. Once it is given a setup, a seed or a score, every
/// game in the file must have them, and must re-run from its first move. A game that needs a
/// later release is only [partly](Verdict::Partial) checked, so accept [`Verdict::Sound`] alone.
///
/// ```
/// use popcade::replay::{Options, Recorder, Source, Verdict, Verifier};
/// use popcade::{Game, Setup};
///
/// let setup: Setup = "puyo".parse()?;
/// let upload = Recorder::<Game, _>::start(Vec::new(), Options::new(), &setup, 7)?.finish()?;
///
/// let verifier = Verifier::new().setup(setup).seed(8);
/// let report = verifier.verify(Source::bytes(upload))?;
/// assert_eq!(report.verdict(), Verdict::Failed);
/// assert_eq!(report.failure.unwrap().detail, "its seed is 7, not 8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Verifier {
    setup: Option<ClaimedSetup>,
    seed: Option<u64>,
    score: Option<u64>,
    allows_boosters: bool,
    budget: Option<u64>,
    keeps_going: bool,
    threads: Option<usize>,
    progress: Progress,
}

impl Verifier {
    /// The budget when there is a claim to check and none is given: a few seconds of work. A file
    /// of 2 MiB or more gets this for each MiB, up to 16 times.
    pub const CLAIM_BUDGET: u64 = 50_000_000;

    /// A verifier that takes each game's setup and seed from the file, and has no budget.
    pub fn new() -> Verifier {
        Verifier::default()
    }

    /// Fails any game of another setup. A level's name and stars do not count.
    #[must_use]
    pub fn setup(self, setup: impl Into<AnySetup>) -> Verifier {
        Verifier { setup: Some(ClaimedSetup::new(setup.into())), ..self }
    }

    /// Fails any game of another seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Verifier {
        Verifier { seed: Some(seed), ..self }
    }

    /// Fails any game whose re-run ends on another score.
    #[must_use]
    pub fn score(self, score: u64) -> Verifier {
        Verifier { score: Some(score), ..self }
    }

    /// [`setup`](Self::setup), [`seed`](Self::seed) and [`score`](Self::score) at once. What is
    /// `None` is not claimed.
    #[must_use]
    pub fn claim(self, setup: Option<AnySetup>, seed: Option<u64>, score: Option<u64>) -> Verifier {
        Verifier { setup: setup.map(ClaimedSetup::new), seed, score, ..self }
    }

    /// Lets a game have other numbers of boosters than the claimed [`setup`](Self::setup) gives,
    /// as when players bring their own. Each must still be as strong as that setup says. Hold
    /// [`Report::boosters_used`] against what the player had.
    #[must_use]
    pub fn allow_boosters(self, allows_boosters: bool) -> Verifier {
        Verifier { allows_boosters, ..self }
    }

    /// Goes on with the next game after a failure, so that [`Report::causes`] has them all.
    #[must_use]
    pub fn keep_going(self, keeps_going: bool) -> Verifier {
        Verifier { keeps_going, ..self }
    }

    /// Fails a file that takes more than this much work, whatever the work is. A unit is at most
    /// about 50 ns; an event of one of our games costs up to 50, by the size of its board.
    #[must_use]
    pub fn budget(self, units: u64) -> Verifier {
        Verifier { budget: Some(units), ..self }
    }

    /// The threads that share a replay's chunks: one, unless this is called, and one for each core
    /// if it is given 0. The report does not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Verifier {
        Verifier { threads: Some(threads), ..self }
    }

    /// Reports bytes read to `progress`. If that is cancelled, the verdict is partial.
    #[must_use]
    pub fn progress(self, progress: &Progress) -> Verifier {
        Verifier { progress: progress.clone(), ..self }
    }

    /// Checks one replay. Damage is a failure in the report; an error means that the source is
    /// not a replay, is too new or cannot be read.
    pub fn verify(&self, source: Source) -> Result<Report, ReadError> {
        self.verify_records(&mut Records::new(source)?, self.thread_count())
    }

    /// Checks the replay at `path`.
    pub fn verify_file(&self, path: impl AsRef<Path>) -> Result<Report, ReadError> {
        self.verify(Source::open(path)?)
    }

    /// Checks each replay, and gives the results in order. Threads take a file each, if there are
    /// enough. A [`Summary`] adds the results up, so a long list can be checked in slices.
    pub fn verify_files<P>(&self, paths: &[P]) -> Vec<Result<Report, ReadError>>
    where
        P: AsRef<Path> + Sync,
    {
        let threads = self.thread_count();
        if paths.len() < threads {
            return paths.iter().map(|path| self.verify_file(path)).collect();
        }
        let work = |index: u64| {
            let source = Source::open(&paths[index as usize])?;
            self.verify_records(&mut Records::new(source)?, 1)
        };
        let mut results = Vec::new();
        let Ok(()) = parallel::in_order(paths.len() as u64, threads, work, |result| {
            results.push(result);
            Ok::<(), Infallible>(())
        });
        results
    }

    pub(super) fn verify_records(
        &self,
        records: &mut Records,
        threads: usize,
    ) -> Result<Report, ReadError> {
        const BYTES_PER_UNIT: u64 = 8;
        // Enough for one usual definition, however small the budget.
        const LEAST_UNSEEN_WORK: u64 = 20_000;
        let budget = self.budget_for(records.file_bytes());
        records.limit_bytes(budget.map(|units| units.saturating_mul(BYTES_PER_UNIT)));
        records.limit_unseen_work(budget.map(|units| units.max(LEAST_UNSEEN_WORK)));
        records.limit_memory(self.bounds_memory());
        let run = VerifyRun::new(self, budget);
        if threads == 1 {
            return run.check_file(records, None);
        }
        thread::scope(|scope| {
            run.check_file(records, Some(Lookahead::new(Pool::new(scope, threads))))
        })
    }

    fn thread_count(&self) -> usize {
        self.threads.map_or(1, popcade_lab::parallel::thread_count)
    }

    fn has_claim(&self) -> bool {
        self.setup.is_some() || self.seed.is_some() || self.score.is_some()
    }

    /// The budget for a file of so many `bytes`, if that is known.
    fn budget_for(&self, bytes: Option<u64>) -> Option<u64> {
        const MOST_MEBIBYTES: u64 = 16;
        let mebibytes = (bytes.unwrap_or(0) >> 20).clamp(1, MOST_MEBIBYTES);
        self.budget.or(self.has_claim().then_some(mebibytes * Verifier::CLAIM_BUDGET))
    }

    /// Whether the file is an upload: there is a claim, and no larger budget than the usual.
    fn bounds_memory(&self) -> bool {
        self.has_claim() && self.budget.is_none_or(|budget| budget <= Verifier::CLAIM_BUDGET)
    }
}
