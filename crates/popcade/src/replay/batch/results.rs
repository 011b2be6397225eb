//! How the games of a batch went.

use std::collections::BTreeMap;
use std::fmt;

use popcade_core::{Outcome, printable};
use popcade_games::{AnyGame, Engine, Rules, match3, versus};
use popcade_lab::ForfeitedGame;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::replay::wording::counted;

/// One game of a [`Batch`](super::Batch). `Display` gives a sentence, and `Serialize` a line of
/// `popcade record --json`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameResult<'a> {
    /// Its place in the replay, from 0.
    pub number: u64,
    /// Its seed.
    pub seed: u64,
    /// The game after its last move.
    pub game: &'a AnyGame,
    /// Why it went no further, if a bot gave it up.
    pub forfeit: Option<&'a ForfeitedGame>,
}

/// All the games of a [`Batch`](super::Batch). `Display` gives a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchResult {
    /// The games played.
    pub games: u64,
    /// Their moves.
    pub moves: u64,
    /// The games that a bot gave up.
    pub forfeits: u64,
    total_score: u128,
    outcomes: Vec<(Option<Outcome>, u64)>,
}

impl BatchResult {
    pub(super) fn add(&mut self, result: &GameResult<'_>) {
        let game = result.game;
        self.games += 1;
        self.moves += u64::from(game.moves_played());
        self.total_score += u128::from(game.score_of(0));
        if result.forfeit.is_some() {
            self.forfeits += 1;
            return;
        }
        match self.outcomes.iter_mut().find(|(outcome, _)| *outcome == game.outcome()) {
            Some((_, count)) => *count += 1,
            None => self.outcomes.push((game.outcome(), 1)),
        }
    }
}

impl fmt::Display for BatchResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = counted(self.games, "game");
        let moves = counted(self.moves, "move");
        let mean = self.total_score as f64 / self.games as f64;
        let mut by_name: BTreeMap<_, _> =
            self.outcomes.iter().map(|&(outcome, count)| (ending(outcome), count)).collect();
        if self.forfeits > 0 {
            by_name.insert("forfeited".into(), self.forfeits);
        }
        let outcomes: Vec<_> =
            by_name.iter().map(|(name, count)| format!("{name}: {count}")).collect();
        write!(f, "{games}, {moves}, mean score {mean:.1} ({})", outcomes.join(", "))
    }
}

impl fmt::Display for GameResult<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let GameResult { seed, game, .. } = *self;
        let name = printable(game.setup().name().unwrap_or(game.setup().game()));
        let moves = counted(game.moves_played().into(), "move");
        let ending = match self.forfeit {
            Some(forfeit) => {
                format!("forfeited by seat {} ({})", forfeit.seat, forfeit.forfeit.kind())
            }
            None => ending(game.outcome()),
        };
        write!(f, "{name}, seed {seed}: {ending} after {moves}")?;
        if let Some(puyo) = game.as_puyo() {
            write!(f, ", score {}, best chain {}", game.score(), puyo.best_chain())?;
        }
        if let Some(versus) = game.as_versus() {
            let [first, second] = [0, 1].map(|seat| versus.side(seat));
            let seconds = f64::from(versus.frame()) / f64::from(versus::timing::FRAMES_PER_SECOND);
            write!(f, " and {seconds:.1} seconds, scores {} and {}", first.score, second.score)?;
            write!(f, ", best chains {} and {}", first.best_chain, second.best_chain)?;
        }
        if let Some(match3) = game.as_match3() {
            write!(f, ", score {}", game.score())?;
            if match3.setup().has_move_limit() {
                let left = match3.moves_left();
                let allowed = left + match3.moves_used();
                write!(f, ", moves left {left}/{allowed} = {:.2}", share_of_moves_left(match3))?;
            }
        }
        Ok(())
    }
}

impl Serialize for GameResult<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = self.game;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", &self.number)?;
        map.serialize_entry("seed", &self.seed)?;
        map.serialize_entry("moves", &game.moves_played())?;
        map.serialize_entry("score", &game.score())?;
        map.serialize_entry("outcome", &game.outcome().map(Outcome::name))?;
        if let Some(puyo) = game.as_puyo() {
            map.serialize_entry("best_chain", &puyo.best_chain())?;
            map.serialize_entry("best_chain_score", &puyo.best_chain_score())?;
        }
        if let Some(match3) = game.as_match3() {
            map.serialize_entry("moves_left", &match3.moves_left())?;
            map.serialize_entry("moves_left_share", &share_of_moves_left(match3))?;
        }
        if let Some(versus) = game.as_versus() {
            let sides = [0, 1].map(|seat| versus.side(seat));
            map.serialize_entry("frames", &versus.frame())?;
            map.serialize_entry("scores", &sides.map(|side| side.score))?;
            map.serialize_entry("best_chains", &sides.map(|side| side.best_chain))?;
            map.serialize_entry("garbage_made", &sides.map(|side| side.made))?;
        }
        if game.as_maid().is_some() || game.as_versus().is_some() {
            let loser = match game.outcome() {
                Some(Outcome::Loser(seat)) => Some(seat),
                _ => self.forfeit.map(|forfeit| forfeit.seat),
            };
            map.serialize_entry("loser", &loser)?;
        }
        if let Some(forfeit) = self.forfeit {
            map.serialize_entry("forfeit", forfeit)?;
        }
        map.end()
    }
}

fn ending(outcome: Option<Outcome>) -> String {
    outcome.map_or("stopped".into(), |outcome| outcome.to_string())
}

fn share_of_moves_left(game: &match3::Game) -> f64 {
    let allowed = game.moves_left() + game.moves_used();
    f64::from(game.moves_left()) / f64::from(allowed.max(1))
}
