//! The settings of a game, and their checks.

mod rules;

use std::sync::Arc;

use popcade_core::Legend;

use super::{Field, Garbage, GarbageDrop, Goal, HiddenGarbage, Pair, ROWS, legend};
use crate::TextError;

pub(super) const MAX_MOVES: u32 = 100_000;
/// The most pairs that a player can be shown.
pub const MAX_VISIBLE_PAIRS: usize = 16;
pub(super) const MAX_DROPS: usize = 10_000;
pub(super) const MAX_AMOUNT: u32 = 1_000_000;
/// Once through the queue.
const DEFAULT_MOVES: u32 = 128;

/// A solo game or a puzzle. The default deals 128 pairs of four colours on an empty field.
///
/// `FromStr` reads a level file or a share link.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup(Arc<Checked>);

#[derive(Debug, PartialEq)]
struct Checked {
    /// With every default filled in.
    settings: SetupBuilder,
    legend: Arc<Legend>,
}

/// The settings of a [`Setup`], not yet checked.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct SetupBuilder {
    name: Option<String>,
    moves: Option<u32>,
    colors: u8,
    visible_pairs: Option<usize>,
    hidden_garbage: HiddenGarbage,
    field: Field,
    opening_chain: bool,
    pairs: Option<Vec<Pair>>,
    drops: Vec<GarbageDrop>,
    goal: Option<Goal>,
}

impl Setup {
    /// The default settings, to change.
    pub fn builder() -> SetupBuilder {
        SetupBuilder {
            name: None,
            moves: None,
            colors: 4,
            visible_pairs: None,
            hidden_garbage: HiddenGarbage::default(),
            field: Field::new(),
            opening_chain: false,
            pairs: None,
            drops: Vec::new(),
            goal: None,
        }
    }

    /// These settings, to change.
    pub fn to_builder(&self) -> SetupBuilder {
        self.0.settings.clone()
    }

    /// The most pairs that are placed.
    pub fn moves(&self) -> u32 {
        self.0.settings.move_limit()
    }

    /// The number of colours dealt.
    pub fn colors(&self) -> u8 {
        self.0.settings.colors
    }

    /// The number of pairs that the player sees, the one in hand included.
    pub fn visible_pairs(&self) -> usize {
        self.0.settings.shown_pairs()
    }

    /// The rule for garbage in the hidden row.
    pub fn hidden_garbage(&self) -> HiddenGarbage {
        self.0.settings.hidden_garbage
    }

    /// The starting field.
    pub fn field(&self) -> &Field {
        &self.0.settings.field
    }

    /// Whether the starting field pops before the first move.
    pub fn opening_chain(&self) -> bool {
        self.0.settings.opening_chain
    }

    /// The scripted pairs; `None` if the seed deals them.
    pub fn pairs(&self) -> Option<&[Pair]> {
        self.0.settings.pairs.as_deref()
    }

    /// The scripted garbage, in the order in which it falls.
    pub fn drops(&self) -> &[GarbageDrop] {
        &self.0.settings.drops
    }

    /// The garbage that falls once `moves` moves are made.
    #[doc(hidden)]
    pub fn drops_after(&self, moves: u32) -> &[GarbageDrop] {
        let from = &self.drops()[self.drops().partition_point(|drop| drop.after < moves)..];
        &from[..from.partition_point(|drop| drop.after == moves)]
    }

    /// What wins the game.
    pub fn goal(&self) -> Option<Goal> {
        self.0.settings.goal
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::builder().build().expect("the defaults are valid")
    }
}

impl SetupBuilder {
    /// Names the level.
    pub fn name(self, name: impl Into<String>) -> SetupBuilder {
        SetupBuilder { name: Some(name.into()), ..self }
    }

    /// Ends the game after 0 to 100,000 pairs. The default is 128, or all the scripted ones.
    pub fn moves(self, moves: u32) -> SetupBuilder {
        SetupBuilder { moves: Some(moves), ..self }
    }

    /// Deals 3 to 5 colours. The default is 4.
    pub fn colors(self, colors: u8) -> SetupBuilder {
        SetupBuilder { colors, ..self }
    }

    /// Shows 1 to 16 pairs, the one in hand included. The default is 3, or all of a puzzle's.
    pub fn visible_pairs(self, pairs: usize) -> SetupBuilder {
        SetupBuilder { visible_pairs: Some(pairs), ..self }
    }

    /// Sets the rule for garbage in the hidden row.
    pub fn hidden_garbage(self, hidden_garbage: HiddenGarbage) -> SetupBuilder {
        SetupBuilder { hidden_garbage, ..self }
    }

    /// Starts from `field`. What floats in it falls just before the first pair or garbage lands.
    pub fn field(self, field: Field) -> SetupBuilder {
        SetupBuilder { field, ..self }
    }

    /// Lets the starting field pop at once, rather than with the first pair.
    pub fn opening_chain(self, opening_chain: bool) -> SetupBuilder {
        SetupBuilder { opening_chain, ..self }
    }

    /// Gives these pairs, whatever the seed.
    pub fn pairs(self, pairs: impl IntoIterator<Item = Pair>) -> SetupBuilder {
        SetupBuilder { pairs: Some(pairs.into_iter().collect()), ..self }
    }

    /// Drops up to 13 garbage puyos in each column once `after` moves are made, as in
    /// `.garbage(3, [1, 0, 0, 0, 0, 1])`. [`Garbage::hard`] makes them hard.
    pub fn garbage(mut self, after: u32, garbage: impl Into<Garbage>) -> SetupBuilder {
        let layers = garbage.into().layers().into_iter();
        self.drops.extend(layers.map(|garbage| GarbageDrop { after, garbage }));
        self
    }

    /// Sets what wins the game.
    pub fn goal(self, goal: Goal) -> SetupBuilder {
        SetupBuilder { goal: Some(goal), ..self }
    }

    /// Checks the settings.
    pub fn build(self) -> Result<Setup, TextError> {
        self.check().map_err(|(_, message)| TextError::new(message))
    }

    /// As [`SetupBuilder::build`], with the key that is at fault.
    pub(super) fn check(mut self) -> Result<Setup, (&'static str, String)> {
        let require = |holds: bool, key, rule: &str| {
            if holds { Ok(()) } else { Err((key, format!("`{key}` must {rule}"))) }
        };
        let moves = self.move_limit();
        let visible = self.shown_pairs();
        let scripted = self.pairs.as_ref().map_or(MAX_MOVES as usize, Vec::len);
        let name_bytes = self.name.as_ref().map_or(0, String::len);
        require(name_bytes <= 200, "name", "have at most 200 bytes")?;
        require(scripted <= MAX_MOVES as usize, "pairs", "number at most 100000")?;
        require(moves <= MAX_MOVES, "moves", "be at most 100000")?;
        require(moves as usize <= scripted, "moves", &format!("not exceed the {scripted} pairs"))?;
        require((3..=5).contains(&self.colors), "colors", "be from 3 to 5")?;
        require((1..=MAX_VISIBLE_PAIRS).contains(&visible), "visible_pairs", "be from 1 to 16")?;
        require(self.drops.len() <= MAX_DROPS, "garbage", "have at most 10000 drops")?;
        self.drops.sort_by_key(|drop| drop.after);
        let in_time = self.drops.iter().all(|drop| drop.after <= moves);
        require(in_time, "garbage", &format!("fall within the {moves} moves"))?;
        let fits =
            self.drops.iter().flat_map(|drop| drop.garbage.counts).all(|n| usize::from(n) <= ROWS);
        require(fits, "garbage", "drop at most 13 puyos in a column")?;
        let amount = self.goal.and_then(Goal::quota).map_or(0, |(_, amount)| amount.least());
        require(amount <= MAX_AMOUNT, "goals", "ask for at most 1000000")?;
        if let Some(fault) = self.goal.and_then(Goal::fault) {
            return Err(("goals", fault.into()));
        }
        let legend = Arc::new(legend::build(visible, self.goal, self.has_hard_garbage()));
        let settings = SetupBuilder { moves: Some(moves), visible_pairs: Some(visible), ..self };
        Ok(Setup(Arc::new(Checked { settings, legend })))
    }

    fn has_hard_garbage(&self) -> bool {
        self.field.has_hard_garbage() || self.drops.iter().any(|drop| drop.garbage.has_hard())
    }

    fn move_limit(&self) -> u32 {
        let scripted = self.pairs.as_ref().map(|pairs| pairs.len() as u32);
        self.moves.or(scripted).unwrap_or(DEFAULT_MOVES)
    }

    fn shown_pairs(&self) -> usize {
        let of_puzzle = self.goal.and(self.pairs.as_ref()).map(Vec::len);
        self.visible_pairs.unwrap_or(of_puzzle.map_or(3, |all| all.clamp(1, MAX_VISIBLE_PAIRS)))
    }
}
