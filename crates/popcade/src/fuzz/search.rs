//! Looking for a case that fails, and then for the simplest that fails alike.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use popcade_lab::parallel;

use super::attempt::{Attempt, Verdict};
use super::case::Case;
use super::{Failure, Program, ProgramError, ProgramErrorKind as Kind, Report};

pub(super) struct Search<'a> {
    pub(super) program: &'a mut Program,
    pub(super) seed: u64,
    /// Whether the program is started for each case, and reads it as text.
    pub(super) plain: bool,
    pub(super) threads: usize,
}

impl Search<'_> {
    pub(super) fn run<C: Case>(
        mut self,
        cases: u64,
        case: impl Fn(u64) -> C + Sync,
    ) -> Result<Report, ProgramError> {
        let progress = self.program.progress.clone();
        progress.expect(cases);
        let mut report = Report::new(self.seed);
        let mut slowest = Duration::ZERO;
        let mut last_answered = Instant::now();
        let mut take = |attempt: Attempt<C>| {
            if attempt.verdict() != Verdict::NoAnswer(Kind::Cancelled) {
                report.count(&attempt);
            }
            if attempt.verdict() != Verdict::Right {
                return Err(Box::new(attempt));
            }
            slowest = slowest.max(last_answered.elapsed());
            last_answered = Instant::now();
            progress.advance(1);
            Ok(())
        };
        let passed = if self.plain {
            let attempt = |number| Attempt::by_text(self.program, case(number));
            parallel::in_order(cases, self.threads, attempt, take)
        } else {
            (0..cases).try_for_each(|number| take(Attempt::by_json(self.program, case(number))))
        };
        if let Err(first) = passed {
            match first.error {
                Some(error) if error.kind() == Kind::CannotStart => return Err(error),
                Some(error) if error.kind() == Kind::Cancelled => {}
                _ => report.failure = Some(self.examine(*first, slowest)),
            }
        }
        // Every answer is in, so it does not matter what the program prints as it ends.
        _ = self.program.finish();
        report.cancelled = progress.is_cancelled();
        Ok(report)
    }

    fn examine<C: Case>(&mut self, first: Attempt<C>, slowest: Duration) -> Failure {
        // A line too many makes every later answer look wrong.
        if let Err(error) = self.program.finish() {
            return Failure::of(Attempt::failed(first.case, error));
        }
        match first.verdict() {
            // These have nothing to do with the case.
            Verdict::NoAnswer(Kind::NotFlushing | Kind::NotReading) => Failure::of(first),
            Verdict::NoAnswer(Kind::Hung) => Failure::of(self.shrink_hang(first, slowest)),
            _ => self.confirm_and_shrink(first),
        }
    }

    /// A case is worth reporting alone only if a fresh process fails on it too.
    fn confirm_and_shrink<C: Case>(&mut self, first: Attempt<C>) -> Failure {
        if self.attempt(first.case.clone()).verdict() == Verdict::Right {
            return Failure { repeats: false, ..Failure::of(first) };
        }
        let simplest = self.shrink(first.clone(), Duration::MAX);
        _ = self.program.finish();
        let is_confirmed = self.attempt(simplest.case.clone()).verdict() != Verdict::Right;
        Failure::of(if is_confirmed { simplest } else { first })
    }

    /// Each try that hangs costs a timeout, so the wait is cut to ten times the slowest answer.
    fn shrink_hang<C: Case>(&mut self, first: Attempt<C>, slowest: Duration) -> Attempt<C> {
        if slowest.is_zero() {
            return first;
        }
        let timeout = self.program.timeout;
        let patience = Duration::from_millis((slowest.as_millis() as u64 * 10).max(300));
        self.program.timeout = patience.min(timeout);
        let simplest = self.shrink(first, timeout);
        self.program.timeout = timeout;
        simplest
    }

    /// Takes any simpler case that fails alike, until there is none or `time_limit` has passed.
    fn shrink<C: Case>(&mut self, mut best: Attempt<C>, time_limit: Duration) -> Attempt<C> {
        let start = Instant::now();
        let mut tried = HashSet::new();
        let mut candidates = best.case.simpler();
        // After a success it goes on from the same place, since the earlier cuts have just failed.
        let mut next = 0;
        let mut misses = 0;
        while misses < candidates.len() && start.elapsed() < time_limit {
            let candidate = &candidates[next % candidates.len()];
            if tried.insert(candidate.text()) {
                let attempt = self.attempt(candidate.clone());
                if attempt.verdict() == best.verdict() {
                    best = attempt;
                    next %= candidates.len();
                    candidates = best.case.simpler();
                    misses = 0;
                    continue;
                }
                if self.program.progress.is_cancelled() {
                    break;
                }
            }
            next += 1;
            misses += 1;
        }
        best
    }

    fn attempt<C: Case>(&mut self, case: C) -> Attempt<C> {
        if self.plain {
            Attempt::by_text(self.program, case)
        } else {
            Attempt::by_json(self.program, case)
        }
    }
}
