//! What a step is worth.

use std::fmt;
use std::str::FromStr;

use popcade_core::Outcome;
use popcade_games::text::suggest;
use popcade_games::{AnyGame, AnyMove, Engine, Refusal, TextError, versus};

use super::{EnvError, Episode};

/// One term of a step's reward. It parses from its name in snake case, such as `moves_left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reward {
    /// The share of each goal that the step met, averaged over the goals, so that a won episode
    /// sums to 1. In Puyo it is [`Win`](Reward::Win).
    Progress,
    /// The points gained, a win's bonus included.
    Score,
    /// 1 if the game was won.
    Win,
    /// 1 if the game was lost, stuck or forfeited.
    Loss,
    /// On a win, the moves to spare.
    MovesLeft,
    /// 1 for a legal action.
    Move,
    /// 1 for an illegal action.
    Illegal,
    /// In match-3, the tiles cleared before any bonus.
    Tiles,
    /// In solo Puyo, the length of the chain.
    Chain,
    /// In Puyo, the garbage that the chain would send; in a match, that which was made.
    Garbage,
}

impl Reward {
    const ALL: [Reward; 10] = [
        Reward::Progress,
        Reward::Score,
        Reward::Win,
        Reward::Loss,
        Reward::MovesLeft,
        Reward::Move,
        Reward::Illegal,
        Reward::Tiles,
        Reward::Chain,
        Reward::Garbage,
    ];

    fn name(self) -> &'static str {
        match self {
            Reward::Progress => "progress",
            Reward::Score => "score",
            Reward::Win => "win",
            Reward::Loss => "loss",
            Reward::MovesLeft => "moves_left",
            Reward::Move => "move",
            Reward::Illegal => "illegal",
            Reward::Tiles => "tiles",
            Reward::Chain => "chain",
            Reward::Garbage => "garbage",
        }
    }

    fn applies_to(self, game: &str) -> bool {
        match self {
            Reward::Tiles => game == "match3",
            Reward::Chain => game == "puyo",
            Reward::Garbage => game != "match3",
            Reward::Progress | Reward::MovesLeft => game != "puyo-versus",
            _ => true,
        }
    }

    /// Its sum over the game so far; but a chain is the last move's alone.
    #[inline]
    fn total(self, game: &AnyGame) -> f64 {
        let has_won = || game.outcome() == Some(Outcome::Won);
        let match3 = game.as_match3();
        let puyo = game.as_puyo();
        match (self, match3) {
            (Reward::Progress, Some(game)) => {
                let done =
                    game.goals().map(|goal| 1.0 - goal.left as f64 / goal.target.max(1) as f64);
                done.sum::<f64>() / game.goals().len().max(1) as f64
            }
            (Reward::Progress | Reward::Win, _) => has_won().into(),
            (Reward::Loss, _) => {
                matches!(game.outcome(), Some(Outcome::Lost | Outcome::Stuck)).into()
            }
            (Reward::Score, _) => game.score() as f64,
            (Reward::MovesLeft, _) if !has_won() => 0.0,
            (Reward::MovesLeft, Some(game)) => game.moves_left().into(),
            (Reward::MovesLeft, None) => puyo.map_or(0.0, |game| game.moves_left().into()),
            (Reward::Move, _) => game.moves_played().into(),
            (Reward::Illegal, _) => 0.0,
            (Reward::Tiles, _) => match3.map_or(0.0, |game| game.tiles_cleared() as f64),
            (Reward::Chain, _) => puyo.map_or(0.0, |game| game.last_chain().length.into()),
            (Reward::Garbage, _) => puyo.map_or(0.0, |game| game.garbage_sent() as f64),
        }
    }

    /// Its sum for one seat of a match so far. Moves are counted apart, as they are decided.
    fn total_in_match(self, game: &versus::Game, seat: u8) -> f64 {
        match self {
            Reward::Win => (game.outcome() == Some(Outcome::Loser(1 - seat))).into(),
            Reward::Loss => (game.outcome() == Some(Outcome::Loser(seat))).into(),
            Reward::Score => game.score_of(seat) as f64,
            Reward::Garbage => game.side(seat).made.into(),
            _ => 0.0,
        }
    }
}

impl FromStr for Reward {
    type Err = TextError;

    fn from_str(name: &str) -> Result<Reward, TextError> {
        Reward::ALL.into_iter().find(|term| term.name() == name).ok_or_else(|| {
            let help = suggest(name, Reward::ALL.map(Reward::name));
            TextError::new(format!("there is no reward `{name}`")).with_help(help)
        })
    }
}

impl fmt::Display for Reward {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A weighted sum that has each term at most once.
#[derive(Debug)]
pub(super) struct WeightedSum(Vec<(Reward, f64)>);

impl WeightedSum {
    pub(super) fn new(game: &str, weights: Vec<(Reward, f64)>) -> Result<WeightedSum, EnvError> {
        for (index, &(term, weight)) in weights.iter().enumerate() {
            let fault = if !term.applies_to(game) {
                let known = Reward::ALL.into_iter().filter(|term| term.applies_to(game));
                let help = suggest(term.name(), known.map(Reward::name));
                format!("{game} has no reward `{term}` ({help})")
            } else if !weight.is_finite() {
                format!("the weight of `{term}` must be finite, not {weight}")
            } else if weights[..index].iter().any(|&(earlier, _)| earlier == term) {
                format!("the reward `{term}` has two weights")
            } else {
                continue;
            };
            return Err(EnvError::Invalid(fault));
        }
        Ok(WeightedSum(weights))
    }

    /// Plays a move, and gives its reward to the seat that made it and to any opponent.
    #[inline]
    pub(super) fn earn(&self, episode: &mut Episode, mv: AnyMove) -> Result<[f64; 2], Refusal> {
        if episode.game().as_versus().is_some() {
            return self.earn_in_match(episode, mv);
        }
        let mut before = [0.0; Reward::ALL.len()];
        for (total, &(term, _)) in before.iter_mut().zip(&self.0) {
            *total = if term == Reward::Chain { 0.0 } else { term.total(episode.game()) };
        }
        episode.play(mv)?;
        let terms = self.0.iter().zip(before);
        let gains = terms.map(|(&(term, weight), was)| weight * (term.total(episode.game()) - was));
        Ok([gains.sum(), 0.0])
    }

    /// The clock runs on for both seats, so either may gain by a move.
    fn earn_in_match(&self, episode: &mut Episode, mv: AnyMove) -> Result<[f64; 2], Refusal> {
        let mover = episode.game().seat();
        let totals = |episode: &Episode| {
            let game = episode.game().as_versus().expect("it is a match");
            [mover, 1 - mover].map(|seat| self.sum(|term| term.total_in_match(game, seat)))
        };
        let before = totals(episode);
        episode.play(mv)?;
        let after = totals(episode);
        Ok([after[0] - before[0] + self.weight(Reward::Move), after[1] - before[1]])
    }

    /// The same for an illegal action, which may forfeit the game.
    pub(super) fn of_illegal(&self, game: &AnyGame, forfeits: bool) -> [f64; 2] {
        let if_forfeit = |term| if forfeits { self.weight(term) } else { 0.0 };
        let opponent = if game.as_versus().is_some() { if_forfeit(Reward::Win) } else { 0.0 };
        [self.weight(Reward::Illegal) + if_forfeit(Reward::Loss), opponent]
    }

    fn weight(&self, wanted: Reward) -> f64 {
        self.sum(|term| (term == wanted).into())
    }

    fn sum(&self, amount: impl Fn(Reward) -> f64) -> f64 {
        // `Iterator::sum` would give -0.0 for no terms.
        self.0.iter().fold(0.0, |sum, &(term, weight)| sum + weight * amount(term))
    }
}
