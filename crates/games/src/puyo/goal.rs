//! What wins a game or solves a puzzle.

mod progress;
mod read;

use std::fmt;

pub use self::progress::GoalProgress;
use super::{Puyo, PuyoSet};

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The steps of one move's chain.
    Chain,
    /// The points of one move's chain.
    ChainScore,
    /// The colours that pop in one step.
    Colors,
    /// The puyos that go in one step.
    Count(PuyoSet),
    /// The groups that pop in one step.
    Places(PuyoSet),
    /// The puyos of one group that pops.
    Connection(PuyoSet),
    /// The colours popped since the game began.
    TotalColors,
    /// The puyos gone since the game began.
    TotalCount(PuyoSet),
}

impl Measure {
    /// Every measure, of `set` if it takes one; the first seven in the order of pon2's links.
    pub(super) fn all(set: PuyoSet) -> [Measure; 8] {
        use Measure::*;
        let count = Count(set);
        let places = Places(set);
        let connection = Connection(set);
        [Chain, Colors, count, places, connection, TotalColors, TotalCount(set), ChainScore]
    }

    /// The measure of this [name](Measure::name), about `set` if it takes one.
    pub fn from_name(name: &str, set: PuyoSet) -> Option<Measure> {
        Measure::all(set).into_iter().find(|measure| measure.name() == name)
    }

    /// Its key in level files.
    pub fn name(self) -> &'static str {
        match self {
            Measure::Chain => "chain",
            Measure::ChainScore => "chain_score",
            Measure::Colors => "colors",
            Measure::Count(_) => "count",
            Measure::Places(_) => "places",
            Measure::Connection(_) => "connection",
            Measure::TotalColors => "total_colors",
            Measure::TotalCount(_) => "total_count",
        }
    }

    /// The puyos that it counts, if it takes a set.
    pub fn set(self) -> Option<PuyoSet> {
        use Measure::*;
        match self {
            Count(set) | Places(set) | Connection(set) | TotalCount(set) => Some(set),
            Chain | ChainScore | Colors | TotalColors => None,
        }
    }
}

/// How much of a [`Measure`] is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Amount {
    /// This much and no more.
    Exactly(u32),
    /// This much or more.
    AtLeast(u32),
}

impl Amount {
    /// The least that will do.
    #[inline]
    pub fn least(self) -> u32 {
        let (Amount::Exactly(least) | Amount::AtLeast(least)) = self;
        least
    }

    /// Whether `value` will do.
    #[inline]
    pub fn admits(self, value: u32) -> bool {
        match self {
            Amount::Exactly(wanted) => value == wanted,
            Amount::AtLeast(wanted) => value >= wanted,
        }
    }
}

/// An amount to reach, puyos to clear, or both in one move. It is tested after each move's chain,
/// and before death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    quota: Option<(Measure, Amount)>,
    clear: Option<PuyoSet>,
}

impl Goal {
    /// The goal of reaching `amount` of `measure`.
    pub fn reach(measure: Measure, amount: Amount) -> Goal {
        Goal { quota: Some((measure, amount)), clear: None }
    }

    /// The goal of leaving no puyo of `set`, in the hidden row either.
    pub fn clear(set: PuyoSet) -> Goal {
        Goal { quota: None, clear: Some(set) }
    }

    /// The same goal, which must also leave no puyo of `set`.
    #[must_use]
    pub fn and_clear(self, set: PuyoSet) -> Goal {
        Goal { clear: Some(set), ..self }
    }

    /// The goal of whichever parts there are.
    #[doc(hidden)]
    pub fn from_parts(quota: Option<(Measure, Amount)>, clear: Option<PuyoSet>) -> Option<Goal> {
        (quota.is_some() || clear.is_some()).then_some(Goal { quota, clear })
    }

    /// What must be reached.
    #[inline]
    pub fn quota(self) -> Option<(Measure, Amount)> {
        self.quota
    }

    /// What must be gone.
    #[inline]
    pub fn to_clear(self) -> Option<PuyoSet> {
        self.clear
    }

    /// Why no game could mean this goal.
    pub(super) fn fault(self) -> Option<&'static str> {
        let counted = self.quota.and_then(|(measure, _)| measure.set());
        if [counted, self.clear].contains(&Some(PuyoSet::Only(Puyo::HardGarbage))) {
            return Some("a goal counts hard garbage as garbage, and never alone");
        }
        let (measure, _) = self.quota?;
        let of_groups = matches!(measure, Measure::Places(_) | Measure::Connection(_));
        (of_groups && measure.set() == Some(PuyoSet::Only(Puyo::Garbage)))
            .then_some("garbage forms no groups, so it has no places or connection")
    }
}

/// A phrase short enough to name a counter: `a chain of exactly 5, clear all`.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |set| if set == PuyoSet::Colored { "coloured" } else { PuyoSet::name(set) };
        if let Some((measure, amount)) = self.quota {
            let n = match amount {
                Amount::Exactly(n) => format!("exactly {n}"),
                Amount::AtLeast(n) => format!("at least {n}"),
            };
            let kind = measure.set().filter(|&set| set != PuyoSet::All);
            let kind = kind.map_or(String::new(), |set| format!("{} ", name(set)));
            match measure {
                Measure::Chain => write!(f, "a chain of {n}"),
                Measure::ChainScore => write!(f, "a chain of {n} points"),
                Measure::Colors => write!(f, "{n} colours at once"),
                Measure::Count(_) => write!(f, "{n} {kind}puyos at once"),
                Measure::Places(_) => write!(f, "{n} {kind}groups at once"),
                Measure::Connection(_) => write!(f, "a {kind}group of {n}"),
                Measure::TotalColors => write!(f, "{n} colours in all"),
                Measure::TotalCount(_) => write!(f, "{n} {kind}puyos in all"),
            }?;
        }
        let comma = if self.quota.is_some() { ", " } else { "" };
        self.clear.map_or(Ok(()), |set| write!(f, "{comma}clear {}", name(set)))
    }
}
