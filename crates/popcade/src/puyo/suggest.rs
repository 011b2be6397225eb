//! The best moves in a position, as a report.

use std::fmt;

use popcade_games::puyo::MAX_VISIBLE_PAIRS;
use popcade_lab::puyo::{LONG_GAME, restate};
use serde::{Serialize, Serializer};

use super::{Candidate, Coach, Game, Move, Pair, Position, Puyo, PuyoSet, Side};
use crate::bots::{Bot, StandardBot, View, bot_rng};
use crate::{Engine, Outcome, TextError};

/// Asks where to put the next pair. A game is played to its last placement first.
#[derive(Clone, Debug)]
#[must_use]
pub struct SuggestQuery {
    position: Position,
    pairs: Option<Vec<Pair>>,
    bot: StandardBot,
    seed: u64,
    top: usize,
}

/// A placement, and what it leads to. `Display` says it in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The pair in hand.
    #[serde(serialize_with = "as_text")]
    pub pair: Pair,
    /// Where it goes.
    #[serde(rename = "move", serialize_with = "as_text")]
    pub placement: Move,
    /// The steps of the chain that it fires.
    pub chains: u32,
    /// The points of that chain.
    pub score: u32,
    /// The field after it: 13 rows from the top, in the symbols that were typed.
    #[serde(rename = "final")]
    pub final_field: Vec<String>,
    /// The [`Coach`]'s best few moves. The first is `placement`, unless a bot other than `search`
    /// was asked.
    pub candidates: Vec<Candidate>,
    /// The position's [`warnings`](Position::warnings), and whether a puzzle looks lost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl SuggestQuery {
    /// Asks the bot `search` about the first unplaced pair of `position`.
    pub fn new(position: &Position) -> SuggestQuery {
        let bot = StandardBot::Search(None);
        SuggestQuery { position: position.clone(), pairs: None, bot, seed: 0, top: 3 }
    }

    /// The pair in hand and those after it, in place of the position's own. Up to 16 are used.
    pub fn pairs(self, pairs: impl IntoIterator<Item = Pair>) -> SuggestQuery {
        SuggestQuery { pairs: Some(pairs.into_iter().collect()), ..self }
    }

    /// The bot to ask.
    pub fn bot(self, bot: StandardBot) -> SuggestQuery {
        SuggestQuery { bot, ..self }
    }

    /// The seed of the bot's guesses at later pairs.
    pub fn seed(self, seed: u64) -> SuggestQuery {
        SuggestQuery { seed, ..self }
    }

    /// The most [`candidates`](Suggestion::candidates) to give, and at least one. The default is 3.
    pub fn top(self, top: usize) -> SuggestQuery {
        SuggestQuery { top: top.max(1), ..self }
    }

    /// Asks. It fails if there is no pair to place, or the game is over.
    pub fn run(&self) -> Result<Suggestion, TextError> {
        let link = &self.position.link;
        let mut game = link.play()?;
        let unplaced = || link.pairs().skip(link.moves().len()).map(|(pair, _)| pair).collect();
        let pairs: Vec<Pair> = self.pairs.clone().unwrap_or_else(unplaced);
        let Some(&pair) = pairs.first() else {
            let error = TextError::new("no pair is left to place");
            return Err(error.with_help("name some, as in --pairs \"RG BY\""));
        };
        let is_puzzle = link.goal.is_some() && self.pairs.is_none();
        if !is_puzzle {
            game = open_ended(&game, &pairs[..pairs.len().min(MAX_VISIBLE_PAIRS)])?;
        }
        if let Some(outcome) = game.outcome() {
            return Err(TextError::new(format!("there is no move to make: the game is {outcome}")));
        }
        let candidates = self.coach().candidates(View::of(&game), self.top);
        let placement = match self.bot {
            StandardBot::Search(_) => candidates[0].placement,
            _ => self.choose(&game),
        };
        game.play(placement).expect("a suggested move is legal");
        let chain = game.last_chain();
        let final_field = self.position.symbols.lines(game.field());
        let mut warnings = self.position.warnings.clone();
        if is_puzzle && !self.goes_on_to_win(game) {
            let warning =
                "the bot finds no way to the goal from here; `puyo solve` tries every line";
            warnings.push(warning.into());
        }
        Ok(Suggestion {
            pair,
            placement,
            chains: chain.length,
            score: chain.score,
            final_field,
            candidates,
            warnings,
        })
    }

    fn coach(&self) -> Coach {
        let coach = Coach::new().seed(self.seed);
        match self.bot {
            StandardBot::Search(Some(budget)) => coach.budget(budget),
            _ => coach,
        }
    }

    fn choose(&self, game: &Game) -> Move {
        self.bot.choose(View::of(game), &mut bot_rng(self.seed))
    }

    fn goes_on_to_win(&self, mut game: Game) -> bool {
        for _ in 0..MAX_VISIBLE_PAIRS {
            if game.outcome().is_none() {
                game.play(self.choose(&game)).expect("a standard bot's move is legal");
            }
        }
        game.outcome() == Some(Outcome::Won)
    }
}

/// A long game from where `played` stands, of which only `pairs` are known.
pub(super) fn open_ended(played: &Game, pairs: &[Pair]) -> Result<Game, TextError> {
    let is_in_play = |&color: &Puyo| {
        played.field().count(PuyoSet::Only(color)) > 0
            || pairs.iter().any(|pair| [pair.axis(), pair.child()].contains(&color))
    };
    let colors = if Puyo::COLORS.iter().all(is_in_play) { 5 } else { 4 };
    Ok(Game::new(&restate(View::of(played), pairs, LONG_GAME).colors(colors).build()?, 0))
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Suggestion { pair, placement, chains, score, .. } = self;
        let column = placement.column() + 1;
        write!(f, "{} in column {column}, {} ", pair.axis().name(), pair.child().name())?;
        match placement.side() {
            Side::Up => f.write_str("above it"),
            Side::Down => f.write_str("below it"),
            Side::Left | Side::Right => write!(f, "in column {}", placement.child_column() + 1),
        }?;
        if *chains > 0 {
            write!(f, "\nit fires a chain of {chains}, for {score} points")?;
        }
        Ok(())
    }
}
