//! What a bot is, and the names of the ones that ship.

mod any;
mod forfeit;

use std::fmt;
use std::str::FromStr;

use popcade_core::Rng;
use popcade_games::text::suggest;
use popcade_games::{Engine, TextError, View};

pub use any::AnyBot;
pub use forfeit::{Forfeit, ForfeitKind, ForfeitedGame};

/// Chooses moves from what a player can see. Closures are bots.
///
/// A bot is shared between threads and games, so all its chance must come from `rng`.
pub trait Bot<E: Engine>: Sync {
    /// One of the view's legal moves. It is never asked once the game is over.
    fn choose(&self, view: View<'_, E>, rng: &mut Rng) -> E::Move;

    /// As [`choose`](Bot::choose), for a bot that can fail, such as another program. This is what
    /// a [`Player`](crate::Player) calls, and a forfeit ends its game.
    #[inline]
    fn try_choose(&self, view: View<'_, E>, rng: &mut Rng) -> Result<E::Move, Forfeit> {
        Ok(self.choose(view, rng))
    }

    /// The first moves of a game, for a bot that thinks once and then plays them all. A
    /// [`Player`](crate::Player) asks before its first move, and follows the plan for as long as
    /// the game does; after that it calls [`choose`](Bot::choose). By default there is no plan.
    fn plan(&self, _view: View<'_, E>, _rng: &mut Rng) -> Vec<E::Move> {
        Vec::new()
    }
}

impl<E: Engine, F: Fn(View<'_, E>, &mut Rng) -> E::Move + Sync> Bot<E> for F {
    fn choose(&self, view: View<'_, E>, rng: &mut Rng) -> E::Move {
        self(view, rng)
    }
}

/// The generator that a bot gets in the game of `seed`. Its stream is not the game's.
pub fn bot_rng(seed: u64) -> Rng {
    Rng::new(seed ^ u64::from_be_bytes(*b"a bot's "))
}

/// The generator that the bot in `seat` of a match gets. That of seat 0 is [`bot_rng`].
pub fn seat_rng(seed: u64, seat: u8) -> Rng {
    bot_rng(seed ^ u64::from(seat).wrapping_mul(u64::from_be_bytes(*b"opponent")))
}

/// The bots that ship, by the names that `--bot` takes. Each is a [`Bot`] for every game; where
/// a game gives it nothing to work with, it plays as `random` does.
///
/// How a bot plays is not part of the rules, and may improve from one release to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum StandardBot {
    /// `random`: every legal move is as likely.
    Random,
    /// `first`: always the first legal move.
    First,
    /// `target`, or `target:0.9`: with this probability it picks among the moves that work on an
    /// unmet goal, if there are any, and otherwise among all.
    Target(f64),
    /// `greedy`: the move whose immediate result is best.
    Greedy,
    /// `search`, or `search:500`: looks ahead through sampled futures, for this many simulations
    /// a move or else the game's default.
    Search(Option<u32>),
    /// `player:0.8`, or `player` for 0.5: notices some of the moves, prefers those that make specials or
    /// work on a goal, and errs. At a skill of 0 it is about as good as `random`, and at 1 as
    /// `greedy`.
    Player(f64),
    /// `solo`, or `solo:500`: plays as `search` does with no opponent. In two-player Puyo it builds
    /// one big chain and fires it, whatever the other player does.
    Solo(Option<u32>),
}

impl StandardBot {
    const DEFAULT_FOCUS: f64 = 0.7;
    const DEFAULT_SKILL: f64 = 0.5;
    const MAX_BUDGET: u32 = 100_000_000;
    /// `target` with its usual probability, 0.7.
    pub const TARGET: StandardBot = StandardBot::Target(StandardBot::DEFAULT_FOCUS);
    /// `search` with the game's default budget.
    pub const SEARCH: StandardBot = StandardBot::Search(None);
}

impl FromStr for StandardBot {
    type Err = TextError;

    fn from_str(text: &str) -> Result<StandardBot, TextError> {
        StandardBot::from_str_with(text, |fraction| fraction.parse().ok())
    }
}

impl StandardBot {
    /// As `from_str`, with another reader of a fraction such as `0.9`. The wasm modules pass
    /// JavaScript's, which keeps Rust's reader of floats out of their download.
    #[doc(hidden)]
    pub fn from_str_with(
        text: &str,
        read_fraction: fn(&str) -> Option<f64>,
    ) -> Result<StandardBot, TextError> {
        const NAMES: [&str; 7] =
            ["random", "first", "target", "player", "greedy", "search", "solo"];
        let text = text.trim().to_ascii_lowercase();
        let (name, setting) = text.split_once(':').map_or((&*text, None), |(n, s)| (n, Some(s)));
        let refuse = |message: String| Err(TextError::new(message));
        let budget = |setting: &str| match setting.trim().parse() {
            Ok(budget @ 1..=StandardBot::MAX_BUDGET) => Ok(budget),
            _ => Err(TextError::new(format!(
                "`{name}` takes 1 to {} simulations a move, as in {name}:500",
                StandardBot::MAX_BUDGET
            ))),
        };
        match (name, setting) {
            ("random", None) => Ok(StandardBot::Random),
            ("first", None) => Ok(StandardBot::First),
            ("target", None) => Ok(StandardBot::TARGET),
            ("player", None) => Ok(StandardBot::Player(StandardBot::DEFAULT_SKILL)),
            ("greedy", None) => Ok(StandardBot::Greedy),
            ("search", None) => Ok(StandardBot::SEARCH),
            ("solo", None) => Ok(StandardBot::Solo(None)),
            ("target", Some(setting)) => match read_fraction(setting.trim()) {
                Some(focus) if (0.0..=1.0).contains(&focus) => Ok(StandardBot::Target(focus)),
                _ => refuse("`target` takes a probability from 0 to 1, as in target:0.9".into()),
            },
            ("player", Some(setting)) => match read_fraction(setting.trim()) {
                Some(skill) if (0.0..=1.0).contains(&skill) => Ok(StandardBot::Player(skill)),
                _ => refuse("`player` takes a skill from 0 to 1, as in player:0.6".into()),
            },
            ("search", Some(setting)) => Ok(StandardBot::Search(Some(budget(setting)?))),
            ("solo", Some(setting)) => Ok(StandardBot::Solo(Some(budget(setting)?))),
            ("exec", _) => refuse(
                "a program cannot be the bot here: only --bot and --opponent of the commands that \
                 play whole games take `exec:`"
                    .into(),
            ),
            _ if NAMES.contains(&name) => refuse(format!("`{name}` takes no setting")),
            _ => {
                Err(TextError::new(format!("there is no bot `{name}`"))
                    .with_help(suggest(name, NAMES)))
            }
        }
    }
}

impl fmt::Display for StandardBot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            StandardBot::Random => f.pad("random"),
            StandardBot::First => f.pad("first"),
            StandardBot::Target(StandardBot::DEFAULT_FOCUS) => f.pad("target"),
            StandardBot::Target(focus) => f.pad(&format!("target:{focus}")),
            StandardBot::Player(skill) => f.pad(&format!("player:{skill}")),
            StandardBot::Greedy => f.pad("greedy"),
            StandardBot::Search(None) => f.pad("search"),
            StandardBot::Search(Some(budget)) => f.pad(&format!("search:{budget}")),
            StandardBot::Solo(None) => f.pad("solo"),
            StandardBot::Solo(Some(budget)) => f.pad(&format!("solo:{budget}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_settings_round_trip() {
        for name in ["random", "first", "target", "target:0.9", "greedy", "search", "search:500"] {
            assert_eq!(name.parse::<StandardBot>().unwrap().to_string(), name);
        }
        for (name, budget) in [("solo", None), ("solo:500", Some(500))] {
            assert_eq!(name.parse(), Ok(StandardBot::Solo(budget)));
            assert_eq!(StandardBot::Solo(budget).to_string(), name);
        }
        for (name, skill) in [("player:0", 0.0), ("player:0.25", 0.25), ("player:1", 1.0)] {
            assert_eq!(name.parse(), Ok(StandardBot::Player(skill)));
            assert_eq!(StandardBot::Player(skill).to_string(), name);
        }
        assert_eq!("player".parse(), Ok(StandardBot::Player(0.5)));
        assert_eq!(" Target ".parse(), Ok(StandardBot::Target(0.7)));
    }

    #[test]
    fn a_wrong_name_or_setting_is_explained() {
        let error = |text: &str| text.parse::<StandardBot>().unwrap_err().to_string();
        assert_eq!(error("gready"), "there is no bot `gready` (did you mean `greedy`?)");
        assert!(error("target:70").contains("from 0 to 1"));
        assert!(error("target:nan").contains("from 0 to 1"));
        assert!(error("player:60").contains("a skill from 0 to 1"));
        assert!(error("search:0").contains("simulations"));
        assert_eq!(error("random:1"), "`random` takes no setting");
        assert!(error("exec:./bot").starts_with("a program cannot be the bot here"));
    }
}
