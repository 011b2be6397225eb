//! Choosing which levels breed and which win.
//!
//! A few hundred games measure a level only roughly. So a new one is given the benefit of the
//! doubt, and plays more for as long as it stays among the best; a winner must be good even when
//! the doubt is counted against it.
//!
//! The designer's level plays first, and shows which way to go. For the first half of the breeding,
//! variants go only that way, keep their colours and add no goal. The rest are tried only if those
//! fall short.
//!
//! Levels play in rounds, a batch of games each. Every choice is made between rounds, so neither
//! threads nor slices can change it.

use std::collections::HashSet;

use popcade_core::Rng;
use popcade_games::match3::draft::Draft;

use super::direction::Direction;
use super::individual::{Individual, LevelBatch, standard_error};
use super::mutator::Mutator;
use super::shapes::between;
use super::tidiness::{are_distinct, untidiness};
use super::{Evolution, EvolveError, PlayFn};
use crate::parallel;
use crate::playtest::BadChoice;

pub(super) const LEAST_BUDGET: u64 = 1000;
const PARENTS: usize = 8;
const CHILDREN: usize = 16;
/// The most parents that are much alike.
const NICHE: usize = 3;
/// The most batches that a level plays before the final.
const MAX_BATCHES: u64 = 6;
/// The levels that are remembered, for each candidate.
const KEPT: usize = 100;
/// A variant this much untidier than its parent is not worth playing.
const MAX_EXTRA_UNTIDINESS: f64 = 2.0;
/// Breeding ends after this many generations running have played no game.
const MAX_IDLE_ROUNDS: u32 = 10;

pub(super) struct Population {
    pub(super) evolution: Evolution,
    pub(super) mutator: Mutator,
    budget: u64,
    /// The games that a level plays in a round.
    batch_games: u64,
    rng: Rng,
    stage: Stage,
    direction: Direction,
    /// Whether variants may change the colours, add goals, or go against the direction.
    is_widened: bool,
    round: Vec<LevelBatch>,
    idle_rounds: u32,
    /// The best first.
    individuals: Vec<Individual>,
    seen: HashSet<Draft>,
    /// Each differs plainly from the others.
    pub(super) winners: Vec<Individual>,
    pub(super) levels_tried: u64,
    /// The games of the rounds that have ended.
    pub(super) games: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The designer's level plays.
    Start,
    Breeding,
    /// The most promising levels play for the next winner's place, until so many games in all.
    Final {
        end: u64,
    },
    Over,
}

impl Population {
    pub(super) fn new(
        evolution: Evolution,
        mutator: Mutator,
        budget: u64,
    ) -> Result<Population, EvolveError> {
        let start = mutator.start.clone();
        if let Err(fault) = mutator.write(&start) {
            let reason = format!("the level cannot have that symmetry: {}", fault.message());
            return Err(EvolveError::Request(reason));
        }
        // Larger budgets go half into more levels and half into surer measures.
        let batch_games = (budget / (evolution.candidates as u64 + 1) / 5).isqrt().clamp(20, 4000);
        let first_games = (budget / 20).min(enough_games(&evolution)).max(batch_games);
        Ok(Population {
            rng: Rng::new(evolution.seed),
            evolution,
            mutator,
            budget,
            batch_games,
            stage: Stage::Start,
            direction: Direction::Harder,
            is_widened: false,
            round: vec![LevelBatch::first(start.clone(), 0.0, first_games)],
            idle_rounds: 0,
            individuals: Vec::new(),
            seen: HashSet::from([start]),
            winners: Vec::new(),
            levels_tried: 0,
            games: 0,
        })
    }

    /// Plays up to this many more `games`, and returns how many it took. Once it is cancelled, it
    /// chooses its winners.
    pub(super) fn advance(&mut self, games: u64, play: PlayFn<'_>) -> Result<u64, BadChoice> {
        let mut taken = 0;
        while !self.is_over() {
            if self.is_cancelled() || self.round.iter().all(|batch| batch.games_left == 0) {
                self.end_round();
                self.plan_round();
            } else if taken < games {
                taken += self.play_round(games - taken, play)?;
            } else {
                break;
            }
        }
        Ok(taken)
    }

    pub(super) fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.evolution.progress.is_cancelled()
    }

    /// The winners, and then those that would win if the search ended now.
    pub(super) fn leaders(&self) -> Vec<&Individual> {
        let mut leaders: Vec<&Individual> = self.winners.iter().collect();
        let mut others: Vec<&Individual> = self.individuals.iter().collect();
        while leaders.len() < self.evolution.candidates
            && let Some(best) = surest(others.iter().copied())
        {
            others.retain(|other| are_distinct(&best.draft, &other.draft));
            leaders.push(best);
        }
        leaders
    }

    /// Plays up to `games` of the round, on all threads, and returns how many it took.
    fn play_round(&mut self, games: u64, play: PlayFn<'_>) -> Result<u64, BadChoice> {
        let mut taken = 0;
        let mut shares = Vec::new();
        for (index, batch) in self.round.iter_mut().enumerate() {
            let share = batch.games_left.min(games - taken);
            if share > 0 {
                batch.games_left -= share;
                taken += share;
                shares.push((index, share));
            }
        }
        let work = |task: usize| {
            let (index, games) = shares[task];
            self.round[index].play(games, &self.evolution, &self.mutator, play)
        };
        let results = parallel::map(shares.len(), self.evolution.threads, work);
        for ((index, _), result) in shares.into_iter().zip(results) {
            match result? {
                None => self.round[index].games_left = 0,
                played => self.round[index].individual = played,
            }
        }
        Ok(taken)
    }

    /// Counts the round's games, and ranks the individuals again.
    fn end_round(&mut self) {
        let before = self.games;
        for batch in self.round.drain(..) {
            let Some(individual) = batch.individual else { continue };
            self.games += individual.tally.games();
            if let Some(place) = batch.place {
                self.games -= self.individuals[place].tally.games();
                self.individuals[place] = individual;
            } else {
                self.levels_tried += 1;
                self.individuals.push(individual);
            }
        }
        self.idle_rounds = if self.games == before { self.idle_rounds + 1 } else { 0 };
        self.individuals.sort_by(|a, b| a.hopeful_cost.total_cmp(&b.hopeful_cost));
        self.individuals.truncate(KEPT * self.evolution.candidates);
    }

    /// Sets the next round, or moves on to the next stage and leaves the round empty.
    fn plan_round(&mut self) {
        match self.stage {
            Stage::Start => self.stage = self.after_start(),
            Stage::Breeding => {
                let is_stalled = self.idle_rounds >= MAX_IDLE_ROUNDS || self.individuals.is_empty();
                if is_stalled || self.is_cancelled() {
                    self.stage = self.next_final();
                } else {
                    self.is_widened |= self.should_widen();
                    self.round = self.generation();
                }
            }
            Stage::Final { end } => {
                self.round = self.finalists(end);
                if self.round.is_empty() || self.is_cancelled() {
                    self.round.clear();
                    self.choose_winner();
                    self.stage = self.next_final();
                }
            }
            Stage::Over => {}
        }
    }

    /// Sets the direction. A level that surely meets the target needs no change at all.
    fn after_start(&mut self) -> Stage {
        let Some(start) = self.individuals.first() else { return Stage::Over };
        self.direction = if start.excess > 0.0 { Direction::Harder } else { Direction::Easier };
        let error = standard_error(self.evolution.difficulty.wanted(), start.tally.games());
        let is_met = start.excess.abs() + 2.0 * error <= self.evolution.tolerance;
        if is_met && self.evolution.candidates == 1 {
            Stage::Final { end: self.games }
        } else {
            Stage::Breeding
        }
    }

    /// Whether the modest changes have had their turn, and have not given enough good levels.
    fn should_widen(&self) -> bool {
        let is_near = |leader: &&Individual| leader.excess.abs() <= 0.75 * self.evolution.tolerance;
        (self.games >= self.breeding_budget() / 2 || self.idle_rounds > 0)
            && self.leaders().into_iter().filter(is_near).count() < self.evolution.candidates
    }

    fn breeding_budget(&self) -> u64 {
        self.budget - self.budget / 4
    }

    /// More games for the parents, and their children.
    fn generation(&mut self) -> Vec<LevelBatch> {
        const TRIES: usize = 20;
        let parents = self.parents();
        let enough = MAX_BATCHES * self.batch_games;
        let mut round = self.further_batches(parents.iter().copied(), enough);
        let children = std::iter::repeat_with(|| self.breed(&parents)).take(CHILDREN * TRIES);
        round.extend(children.flatten().take(CHILDREN));
        round.truncate(
            (self.breeding_budget().saturating_sub(self.games) / self.batch_games) as usize,
        );
        round
    }

    /// A batch for each individual at `places` that has not played `enough` games.
    fn further_batches(&self, places: impl Iterator<Item = usize>, enough: u64) -> Vec<LevelBatch> {
        let unsure = places.filter(|&place| self.individuals[place].tally.games() < enough);
        unsure
            .map(|place| LevelBatch::further(&self.individuals[place], place, self.batch_games))
            .collect()
    }

    /// The best individuals, but no more than a few of a sort.
    fn parents(&self) -> Vec<usize> {
        let mut parents: Vec<usize> = Vec::new();
        for (index, individual) in self.individuals.iter().enumerate() {
            let is_alike =
                |&&other: &&usize| !are_distinct(&individual.draft, &self.individuals[other].draft);
            if parents.len() < PARENTS + 2 * (self.evolution.candidates - 1)
                && parents.iter().filter(is_alike).count() < NICHE
            {
                parents.push(index);
            }
        }
        parents
    }

    /// A level that has not been seen, unless this try fails.
    fn breed(&mut self, parents: &[usize]) -> Option<LevelBatch> {
        let mutator = &self.mutator;
        let rng = &mut self.rng;
        let mut tournament =
            || Some(&self.individuals[*rng.pick(parents)?.min(rng.pick(parents)?)]);
        let mother = tournament()?;
        let father = tournament()?;
        let child = if self.evolution.is_random_search {
            mutator.vary(&mutator.start, between(rng, 1, 6), rng)?
        } else if rng.below(4) == 0 {
            let crossed = mutator.cross(&mother.draft, &father.draft, rng);
            mutator.vary(&crossed, between(rng, 0, 1), rng)?
        } else {
            mutator.vary(&mother.draft, between(rng, 1, 3).min(between(rng, 1, 3)), rng)?
        };
        let is_modest = mutator.keeps_colors_and_goals(&child)
            && self.direction.backtracking(mutator, &child) == 0.0;
        let untidiness = untidiness(mutator, &child, self.direction);
        if !(is_modest || self.is_widened) || untidiness >= mother.untidiness + MAX_EXTRA_UNTIDINESS
        {
            return None;
        }
        let is_new = self.seen.insert(child.clone());
        is_new.then(|| LevelBatch::first(child, untidiness, self.batch_games))
    }

    /// The final for the next winner, which gets its share of the games that are left.
    fn next_final(&self) -> Stage {
        let places = (self.evolution.candidates - self.winners.len()) as u64;
        if places == 0 || self.individuals.is_empty() {
            return Stage::Over;
        }
        Stage::Final { end: self.games + (self.budget - self.games).min(self.budget / 4) / places }
    }

    /// More games for the most promising individuals, up to `end` in all.
    fn finalists(&self, end: u64) -> Vec<LevelBatch> {
        const AT_A_TIME: usize = 8;
        let enough = enough_games(&self.evolution);
        let mut round = self.further_batches(0..AT_A_TIME.min(self.individuals.len()), enough);
        round.truncate(((end - self.games) / self.batch_games) as usize);
        round
    }

    fn choose_winner(&mut self) {
        if let Some(winner) = surest(self.individuals.iter()).cloned() {
            self.individuals.retain(|other| are_distinct(&winner.draft, &other.draft));
            self.winners.push(winner);
        }
    }
}

/// Enough to measure a level to a sixth of the tolerance.
fn enough_games(evolution: &Evolution) -> u64 {
    (9.0 / (evolution.tolerance * evolution.tolerance)) as u64
}

/// The individual that is surest to be good.
fn surest<'a>(individuals: impl Iterator<Item = &'a Individual>) -> Option<&'a Individual> {
    individuals.min_by(|a, b| a.wary_cost.total_cmp(&b.wary_cost))
}
