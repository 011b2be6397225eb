//! Checking records, one at a time.

mod ahead;
mod definition;
mod play;
mod reading;

use popcade_core::{Events, Outcome, Referee, Table};
use popcade_games::{AnyGame, AnySetup, Engine};
use popcade_replay::{End, Header, Playhead, Record};

use super::prices::{self, Prices};
use super::{Failure, FailureGroup, Fault, Report, Verifier};
use crate::replay::rerun::{NO_SEED, SetupError};
pub(super) use ahead::Lookahead;
use definition::DefinitionState;

type Checked = Result<(), Box<Failure>>;

pub(super) struct VerifyRun<'a> {
    verifier: &'a Verifier,
    report: Report,
    budget: Option<u64>,
    /// The work that the budget still allows.
    allowance: u64,
    prices: Prices,
    definition: Option<DefinitionState>,
    game: Option<GameProgress>,
    /// As the recorded events build it.
    table: Table,
    /// The re-run, if there can be one.
    engine: Option<AnyGame>,
    /// The re-run's events for the move in hand, if they are not the recorded ones.
    expected: Events,
    /// Whether a claim allows the next game to start late, since another run has its start.
    may_start_late: bool,
    /// Whether the check is over.
    has_stopped: bool,
}

/// How far the game in hand has got.
#[derive(Clone, Copy)]
struct GameProgress {
    number: u64,
    seed: Option<u64>,
    first_move: u32,
    inputs_only: bool,
    last_move: Option<u32>,
    records: u64,
    /// False once it has ended or failed.
    is_open: bool,
}

impl<'a> VerifyRun<'a> {
    pub(super) fn new(verifier: &'a Verifier, budget: Option<u64>) -> VerifyRun<'a> {
        VerifyRun {
            verifier,
            report: Report::default(),
            budget,
            allowance: budget.unwrap_or(u64::MAX),
            prices: Prices::default(),
            definition: None,
            game: None,
            table: Playhead::default().table().clone(),
            engine: None,
            expected: Events::new(),
            may_start_late: false,
            has_stopped: false,
        }
    }

    #[inline(always)]
    fn check(&mut self, record: Record<'_>) {
        if let Record::Game(header) = record {
            return self.change_game(header);
        }
        if let Err(failure) = self.check_in_game(record) {
            self.add_failure(*failure);
        }
    }

    fn leave_unchecked(&mut self, remark: &str) {
        const MOST_REMARKS: usize = 16;
        let remarks = &mut self.report.remarks;
        if remarks.len() < MOST_REMARKS && !remarks.iter().any(|known| known == remark) {
            remarks.push(remark.into());
        }
    }

    /// Reports `failure`, and gives up the game in hand.
    #[cold]
    fn add_failure(&mut self, failure: Failure) {
        self.has_stopped = !self.verifier.keeps_going || failure.fault == Fault::Budget;
        let price = self.prices.of_failure(&failure);
        self.allowance = self.allowance.saturating_sub(price);
        self.engine = None;
        if let Some(game) = &mut self.game {
            game.is_open = false;
        }
        self.report.failure.get_or_insert_with(|| failure.clone());
        FailureGroup::of(failure).add_to(&mut self.report.causes);
    }

    #[inline(always)]
    fn check_in_game(&mut self, record: Record<'_>) -> Checked {
        let progress = self.game.as_mut().expect("a header comes first");
        let game = *progress;
        progress.records += 1;
        if let Record::Move(mv) = record {
            progress.last_move = Some(mv.number);
        }
        self.spend(match record {
            Record::Move(mv) => prices::RECORD + self.prices.of_move(mv.events),
            Record::Keyframe(_) => prices::RECORD + self.prices.table,
            Record::Note(_) => prices::NOTE,
            Record::Game(_) | Record::End(_) => prices::RECORD,
        })?;
        match record {
            _ if !game.is_open => Ok(()),
            Record::Move(mv) => self.check_move(game, mv),
            Record::Keyframe(key) if game.records == 0 => self.start_from(game, key),
            Record::Keyframe(key) => self.check_keyframe(game, key),
            Record::End(end) => self.check_end(game, end).and_then(|()| self.close_game(Some(end))),
            Record::Game(_) | Record::Note(_) => Ok(()),
        }
    }

    fn change_game(&mut self, header: &Header) {
        if let Err(failure) = self.close_game(None) {
            self.add_failure(*failure);
        }
        if !self.has_stopped
            && let Err(failure) = self.open_game(header)
        {
            self.add_failure(*failure);
        }
    }

    fn open_game(&mut self, header: &Header) -> Checked {
        self.game = Some(GameProgress {
            number: header.number(),
            seed: header.seed(),
            first_move: header.first_move(),
            inputs_only: header.is_inputs_only(),
            last_move: None,
            records: 0,
            is_open: true,
        });
        self.report.games += 1;
        self.spend(prices::RECORD + prices::NOTE * header.notes().len() as u64)?;
        self.adopt_definition(header)?;
        self.spend(self.prices.game)?;
        self.table.clear();
        self.report.refereed += u64::from(self.referee().is_some());
        if let Some(error) = self.too_new() {
            self.leave_unchecked(&format!("a game was not re-run: {error}"));
        }
        let needs_seed = self.setup().is_some() || self.verifier.seed.is_some();
        if needs_seed && header.seed().is_none() && header.first_move() == 0 {
            self.cannot_rerun(NO_SEED)?;
        }
        if self.verifier.has_claim() && header.first_move() > 0 && !self.may_start_late {
            return self.cannot_rerun("its first moves are not in the file");
        }
        match (header.seed(), self.verifier.seed) {
            (Some(seed), Some(claimed)) if seed != claimed => {
                Err(self.fail(Fault::Claim, format!("its seed is {seed}, not {claimed}")))
            }
            _ => Ok(()),
        }
    }

    fn close_game(&mut self, end: Option<&End>) -> Checked {
        let Some(game) = self.game.as_mut().filter(|game| game.is_open) else { return Ok(()) };
        game.is_open = false;
        self.report.without_end += u64::from(end.is_none());
        let score = match self.engine.take() {
            Some(engine) => {
                self.report_result(&engine);
                Some(engine.score())
            }
            // What it says of itself proves nothing, but can still contradict the claim.
            None if self.too_new().is_some() => end.map(|end| end.score),
            None if self.verifier.has_claim() => return self.cannot_rerun("it has no opening"),
            None => None,
        };
        match (score, self.verifier.score) {
            (Some(score), Some(claimed)) if score != claimed => {
                Err(self.fail(Fault::Claim, format!("its score is {score}, not {claimed}")))
            }
            _ => Ok(()),
        }
    }

    fn report_result(&mut self, engine: &AnyGame) {
        let report = &mut self.report;
        report.best_score = report.best_score.max(Some(engine.score()));
        if report.games > 1 {
            return;
        }
        report.outcome = engine.outcome();
        let used = engine.as_match3().into_iter().flat_map(|game| game.boosters_used());
        report.boosters_used = Some(used.map(|(name, uses)| (name.into(), uses)).collect());
        // A claim ignores the game's own stars, so they cannot be trusted.
        let level = self.verifier.setup.as_ref().map_or(engine.setup(), |claimed| &claimed.setup);
        if let AnySetup::Match3(level) = level {
            let has_won = engine.outcome() == Some(Outcome::Won);
            report.stars = Some(if has_won { level.stars_for(engine.score()) } else { 0 });
        }
    }

    fn setup(&self) -> Option<&AnySetup> {
        self.definition.as_ref()?.setup.as_ref().ok()
    }

    fn referee(&self) -> Option<&dyn Referee> {
        self.definition.as_ref()?.referee.as_deref()
    }

    /// Why the game in hand needs a later release, if it does.
    fn too_new(&self) -> Option<&SetupError> {
        let error = self.definition.as_ref()?.setup.as_ref().err();
        error.filter(|error| matches!(error, SetupError::TooNew(_)))
    }

    fn cannot_rerun(&mut self, reason: &str) -> Checked {
        if self.verifier.has_claim() {
            return Err(self.fail(Fault::Claim, format!("it cannot be re-run: {reason}")));
        }
        self.leave_unchecked(&format!("a game was not re-run: {reason}"));
        Ok(())
    }

    #[inline]
    fn spend(&mut self, units: u64) -> Checked {
        self.allowance = self.allowance.checked_sub(units).ok_or_else(|| self.over_budget())?;
        Ok(())
    }

    #[cold]
    fn over_budget(&self) -> Box<Failure> {
        let budget = self.budget.unwrap_or(u64::MAX);
        self.fail(Fault::Budget, format!("the budget of {budget} units of work ran out"))
    }

    #[cold]
    fn fail(&self, fault: Fault, detail: impl Into<String>) -> Box<Failure> {
        Box::new(Failure {
            fault,
            game: self.game.map(|game| game.number),
            move_number: self.game.and_then(|game| game.last_move),
            event: None,
            detail: detail.into(),
            recorded_event: None,
            expected_event: None,
            before: None,
            recorded: None,
            expected: None,
            record: self.game.map_or(0, |game| game.records),
        })
    }
}
