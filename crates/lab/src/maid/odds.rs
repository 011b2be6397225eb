//! Who loses when every draw is at random.

use popcade_core::Outcome;
use popcade_games::maid::{Game, Setup};
use popcade_games::{Engine, Rules};

use super::exact::{self, Exact};
use super::{Odds, deals};
use crate::stats::{Z_95, wilson_interval};
use crate::{Player, Progress, StandardBot, parallel};

/// Works out [`Odds`]: exactly for the usual deck and pairs and up to four players, otherwise by
/// playing.
#[derive(Clone, Debug)]
#[must_use]
pub struct OddsQuery {
    setup: Setup,
    simulate: bool,
    games: u64,
    seed: u64,
    threads: usize,
    progress: Progress,
}

impl OddsQuery {
    /// The number of games simulated unless another is asked for.
    pub const DEFAULT_GAMES: u64 = 1_000_000;

    /// Asks for the odds of `setup`.
    pub fn new(setup: &Setup) -> OddsQuery {
        let setup = setup.clone();
        let games = OddsQuery::DEFAULT_GAMES;
        let progress = Progress::new();
        OddsQuery { setup, simulate: false, games, seed: 0, threads: 0, progress }
    }

    /// Whether to simulate even where the odds could be exact.
    pub fn simulate(self, simulate: bool) -> OddsQuery {
        OddsQuery { simulate, ..self }
    }

    /// The number of games that a simulation plays.
    pub fn games(self, games: u64) -> OddsQuery {
        OddsQuery { games, ..self }
    }

    /// The seed of a simulation's first game. Game i has this seed plus i.
    pub fn seed(self, seed: u64) -> OddsQuery {
        OddsQuery { seed, ..self }
    }

    /// The number of threads, or 0 for one on each core. The odds do not depend on it.
    pub fn threads(self, threads: usize) -> OddsQuery {
        OddsQuery { threads, ..self }
    }

    /// A handle by which to watch or cancel a simulation.
    pub fn progress(self, progress: &Progress) -> OddsQuery {
        OddsQuery { progress: progress.clone(), ..self }
    }

    /// Works them out.
    pub fn run(&self) -> Odds {
        let too_many = usize::from(self.setup.players()) > deals::MAX_SEATS;
        let is_usual = self.setup.is_shuffled() && self.setup.rules_version() == 1;
        if self.simulate || too_many || !is_usual {
            return self.simulation();
        }
        let Exact { loss, first_out, mean_draws } = exact::solve(&self.setup);
        let no_width = |chances: &[f64]| chances.iter().map(|&chance| [chance; 2]).collect();
        Odds {
            loss_interval: no_width(&loss),
            loss,
            first_out_interval: no_width(&first_out),
            first_out,
            mean_draws,
            mean_draws_interval: [mean_draws; 2],
            ..Odds::blank(&self.setup)
        }
    }

    fn simulation(&self) -> Odds {
        const BATCH: u64 = 4096;
        self.progress.expect(self.games);
        let work = |batch: u64| {
            let mut counts = GameCounts::default();
            let first = batch * BATCH;
            for game in first..self.games.min(first.saturating_add(BATCH)) {
                counts.play(&self.setup, self.seed.wrapping_add(game));
            }
            counts
        };
        let mut total = GameCounts::default();
        let take = |counts: GameCounts| {
            total.add(&counts);
            self.progress.advance(counts.games);
            if self.progress.is_cancelled() { Err(()) } else { Ok(()) }
        };
        parallel::in_order(self.games.div_ceil(BATCH), self.threads, work, take).ok();
        Odds { seed: Some(self.seed), partial: total.games < self.games, ..total.odds(&self.setup) }
    }
}

/// Sums of whole numbers, so that the order of games cannot matter.
#[derive(Default)]
struct GameCounts {
    games: u64,
    losses: [u64; Setup::MAX_PLAYERS as usize],
    firsts_out: [u64; Setup::MAX_PLAYERS as usize],
    draws: u128,
    squared_draws: u128,
}

impl GameCounts {
    fn play(&mut self, setup: &Setup, seed: u64) {
        let mut game = Game::new(setup, seed);
        let mut player = Player::new(&StandardBot::Random, seed);
        let mut first_out = (0..setup.players()).find(|&seat| game.hand(seat).is_empty());
        while let Some(draw) = player.choose(&game) {
            let seats = [game.giver(), Some(game.seat())];
            game.play(draw).expect("the bot draws a card on offer");
            if first_out.is_none() {
                first_out = seats.into_iter().flatten().find(|&seat| game.hand(seat).is_empty());
            }
        }
        if let Some(Outcome::Loser(seat)) = game.outcome() {
            self.losses[usize::from(seat)] += 1;
        }
        if let Some(seat) = first_out {
            self.firsts_out[usize::from(seat)] += 1;
        }
        let draws = u128::from(game.moves_played());
        self.games += 1;
        self.draws += draws;
        self.squared_draws += draws * draws;
    }

    fn add(&mut self, other: &GameCounts) {
        self.games += other.games;
        for (sum, losses) in self.losses.iter_mut().zip(other.losses) {
            *sum += losses;
        }
        for (sum, firsts) in self.firsts_out.iter_mut().zip(other.firsts_out) {
            *sum += firsts;
        }
        self.draws += other.draws;
        self.squared_draws += other.squared_draws;
    }

    fn odds(&self, setup: &Setup) -> Odds {
        let players = usize::from(setup.players());
        let games = self.games.max(1) as f64;
        let shares = |counts: &[u64]| counts[..players].iter().map(|&n| n as f64 / games).collect();
        let intervals = |counts: &[u64]| {
            counts[..players].iter().map(|&n| wilson_interval(n, self.games)).collect()
        };
        let mean_draws = self.draws as f64 / games;
        let spread = (self.squared_draws as f64 / games - mean_draws * mean_draws).max(0.0);
        let radius = match self.games {
            0 | 1 => f64::INFINITY,
            _ => Z_95 * (spread / (games - 1.0)).sqrt(),
        };
        Odds {
            loss: shares(&self.losses),
            loss_interval: intervals(&self.losses),
            first_out: shares(&self.firsts_out),
            first_out_interval: intervals(&self.firsts_out),
            mean_draws,
            mean_draws_interval: [mean_draws - radius, mean_draws + radius]
                .map(|end| end.clamp(0.0, Game::MAX_DRAWS.into())),
            games: Some(self.games),
            ..Odds::blank(setup)
        }
    }
}

#[cfg(test)]
mod tests {
    use popcade_games::maid::DrawFrom;

    use super::*;

    fn query(players: u8, draw_from: DrawFrom, first: u8) -> OddsQuery {
        let setup = Setup::builder().players(players).draw_from(draw_from).first(first);
        OddsQuery::new(&setup.build().unwrap())
    }

    /// The figures come from an independent program.
    #[test]
    fn exact_odds_match_known_figures() {
        for (query, seat_0_loses, mean_draws) in [
            (query(2, DrawFrom::Next, 0), 0.506_037_819_153, 8.081_562_774_9),
            (query(3, DrawFrom::Next, 0), 0.361_079_169_545, 21.103_089_050_7),
            (query(3, DrawFrom::Previous, 1), 0.423_063_283_145, 19.338_936_655_7),
        ] {
            let odds = query.run();
            assert!((odds.loss[0] - seat_0_loses).abs() < 1e-11, "{odds:?}");
            assert!((odds.mean_draws - mean_draws).abs() < 1e-9, "{odds:?}");
        }
    }

    #[test]
    fn play_agrees_with_the_exact_odds_on_any_number_of_threads() {
        let query = query(3, DrawFrom::Previous, 2);
        let simulation = query.clone().simulate(true).games(20_000);
        let exact = query.run();
        let played = simulation.clone().threads(1).run();
        assert_eq!(played, simulation.threads(3).run());
        // Twice the interval is about four standard errors.
        let agrees =
            |exact: f64, played: f64, [low, high]: [f64; 2]| (exact - played).abs() < high - low;
        assert!((0..3).all(|s| agrees(exact.loss[s], played.loss[s], played.loss_interval[s])));
        assert!(agrees(exact.mean_draws, played.mean_draws, played.mean_draws_interval));
    }

    /// The figures are those of an independent simulation of a million games.
    #[test]
    fn who_goes_out_first_matches_known_figures() {
        let known = [0.3897, 0.0866, 0.0909, 0.4328];
        let query = query(4, DrawFrom::Previous, 0);
        let played = query.clone().simulate(true).games(10_000).run();
        for (odds, error) in [(query.run(), 0.002), (played, 0.02)] {
            let is_near = |(ours, theirs): (&f64, f64)| (ours - theirs).abs() < error;
            assert!(odds.first_out.iter().zip(known).all(is_near), "{odds:?}");
        }
    }

    #[test]
    fn another_deck_is_simulated() {
        let level = "game = 'maid'\nplayers = 3\ndeck = 'AS AH JK'\nshuffle = true";
        let odds = OddsQuery::new(&level.parse().unwrap()).games(9000).run();
        assert_eq!(odds.games, Some(9000));
        assert!((odds.first_out[0] - 1.0).abs() < 1e-12, "seat 0 gives its only card away");
    }

    #[test]
    fn a_cancelled_simulation_keeps_what_it_has() {
        let progress = Progress::new();
        progress.cancel();
        let odds = query(5, DrawFrom::Next, 0).games(u64::MAX).threads(1).progress(&progress).run();
        assert!(odds.partial && odds.games == Some(progress.done()));
    }
}
