//! An evolution that is played some games at a time: first the search, then each winner's test.

use super::individual::{Individual, cost};
use super::mutator::Mutator;
use super::population::Population;
use super::{Candidate, Evolution, EvolveError, Evolved, PlayFn, UsualGames, changes};
use crate::playtest::{BadChoice, Playtest, PlaytestRun, Report};

pub(crate) struct EvolutionRun {
    population: Population,
    test_games: u64,
    /// The test of the next winner, once it has begun.
    test: Option<PlaytestRun>,
    /// The winners that have been tested.
    candidates: Vec<Candidate>,
    was_cancelled: bool,
}

impl EvolutionRun {
    pub(super) fn new(
        evolution: &Evolution,
        file: &str,
        usual: UsualGames,
    ) -> Result<EvolutionRun, EvolveError> {
        let mutator = Mutator::new(file, evolution.constraints.clone())?;
        evolution.check(&mutator.level).map_err(EvolveError::Request)?;
        let candidates = evolution.candidates as u64;
        let budget = evolution.budget.unwrap_or(usual.search * (candidates + 1) / 2);
        let test_games = evolution.test_games.unwrap_or(usual.test);
        evolution.progress.expect(budget.saturating_add(test_games.saturating_mul(candidates)));
        Ok(EvolutionRun {
            population: Population::new(evolution.clone(), mutator, budget)?,
            test_games,
            test: None,
            candidates: Vec::new(),
            was_cancelled: false,
        })
    }

    /// Plays up to this many more `games`. Once it is cancelled, it goes to its end.
    pub(crate) fn advance(&mut self, games: u64, play: PlayFn<'_>) -> Result<(), BadChoice> {
        if self.is_over() {
            return Ok(());
        }
        let mut games = games - self.population.advance(games, play)?;
        while self.population.is_over()
            && !self.is_over()
            && (games > 0 || self.population.is_cancelled())
        {
            games -= self.advance_test(games, play)?;
        }
        self.was_cancelled = self.population.is_cancelled();
        Ok(())
    }

    /// Goes on with the next winner's test, and returns the games that it took of `games`.
    fn advance_test(&mut self, games: u64, play: PlayFn<'_>) -> Result<u64, BadChoice> {
        let Evolution { seed, threads, progress, .. } = &self.population.evolution;
        let winner = &self.population.winners[self.candidates.len()];
        let playtest = Playtest::new().seed(*seed).threads(*threads);
        let whole = playtest.clone().games(self.test_games).progress(progress);
        let test = self.test.get_or_insert_with(|| PlaytestRun::new(whole));
        let played = test.advance(games, |slice| play(slice, &winner.level))?;
        if test.is_over() {
            let report = match test.tally().filter(|tally| tally.games() == self.test_games) {
                Some(tally) => tally.report(),
                None => {
                    play(&playtest.games(self.test_games.div_ceil(20)), &winner.level)?.report()
                }
            };
            self.candidates.push(self.candidate(winner, report));
            self.test = None;
        }
        Ok(played)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.population.is_over() && self.candidates.len() == self.population.winners.len()
    }

    /// The result so far.
    pub(crate) fn evolved(&self) -> Evolved {
        let mut candidates = self.candidates.clone();
        for untested in &self.population.leaders()[candidates.len()..] {
            candidates.push(self.candidate(untested, untested.tally.report()));
        }
        Evolved {
            target: self.population.evolution.difficulty.wanted(),
            candidates,
            levels_tried: self.population.levels_tried,
            games: self.population.games,
            is_partial: self.was_cancelled || !self.is_over(),
        }
    }

    fn candidate(&self, individual: &Individual, report: Report) -> Candidate {
        let evolution = &self.population.evolution;
        let figure = evolution.figure(&report);
        let miss = (figure - evolution.difficulty.wanted()).abs();
        Candidate {
            file: individual.file.clone(),
            level: individual.level.clone(),
            changes: changes::changes(&self.population.mutator, individual),
            changed_cells: changes::cells(&self.population.mutator, &individual.draft),
            prediction: evolution.calibration.as_ref().and_then(|fit| fit.predict(&report)),
            figure,
            // The slack lets 0.53 be within 0.03 of 0.5, which in binary it is not.
            meets_target: miss <= evolution.tolerance + 1e-9,
            cost: cost(evolution, individual.untidiness, &report, 0.0),
            report,
        }
    }
}
