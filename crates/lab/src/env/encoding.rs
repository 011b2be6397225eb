//! The one shape of observation and action that a set of levels shares.

use std::collections::BTreeMap;

use popcade_core::printable;
use popcade_games::puyo::Puyo;
use popcade_games::{AnyMove, AnySetup, Rules, match3, puyo};

use super::EnvError;
use super::versus::{CLOCK_GAUGES, OPPONENT, PAIRS_OF_A_SIDE, SIDE_GAUGES};
use crate::match3::visit::{Feature, features};

/// What the planes, gauges and actions of an environment mean.
///
/// It has every plane and gauge that any of its levels needs, and smaller boards lie in the top
/// left corner. The same levels give the same encoding in every release: a new mechanic adds
/// planes or actions only for levels that use it, and its actions come after these.
///
/// On a board of R rows and C columns, action `r * (C - 1) + c` swaps cell `r,c` with the one to
/// its right, and action `R * (C - 1) + r * C + c` swaps it with the one below. If a level has
/// taps, `R * C` more actions follow, which tap each cell, row by row. Puyo's actions
/// are the placements of [`puyo::Move::ALL`]. In a match, the opponent's planes, pairs and gauges
/// follow the agent's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Encoding {
    game: &'static str,
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// The pairs in sight, in Puyo.
    pub(super) pairs: usize,
    has_taps: bool,
    /// In their order, each with its tint.
    pub(super) planes: BTreeMap<Plane, [u8; 3]>,
    /// In their order, each with the amount that reads as 1.
    pub(super) gauges: BTreeMap<Gauge, u64>,
}

/// One plane of a board's observation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Plane {
    Cell,
    Fixture(String),
    /// A colour or garbage, with its number.
    Color(usize, String),
    /// An element after its layer, a special after [`SPECIAL`], or a state after `state`.
    Feature(&'static str, String),
}

/// What stands for the layer of a special.
pub(super) const SPECIAL: &str = "special";

/// One number beside the board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gauge {
    MovesLeft,
    AllClear,
    Goal(String),
    /// One of a match, after its place in the order.
    Versus(usize, String),
}

impl Encoding {
    /// The smallest encoding with room for all of `levels`, which must be of one game.
    pub fn new(levels: &[AnySetup]) -> Result<Encoding, EnvError> {
        let Some((first, others)) = levels.split_first() else {
            return Err(EnvError::invalid("there are no levels"));
        };
        let mut encoding = Encoding::of(first)?;
        for level in others {
            encoding.widen(Encoding::of(level)?)?;
        }
        if encoding.actions() == 0 {
            return Err(EnvError::invalid("there is no move to make"));
        }
        Ok(encoding)
    }

    /// The name of each plane of [`board`](super::Observation::board).
    pub fn planes(&self) -> impl ExactSizeIterator<Item = &str> {
        self.planes.keys().map(Plane::name)
    }

    /// The name of each number of [`status`](super::Observation::status).
    pub fn gauges(&self) -> impl ExactSizeIterator<Item = &str> {
        self.gauges.keys().map(Gauge::name)
    }

    /// The planes, rows and columns of [`board`](super::Observation::board).
    #[inline]
    pub fn board_shape(&self) -> [usize; 3] {
        [self.planes.len(), self.rows, self.columns]
    }

    /// The pairs, halves and colours of [`pairs`](super::Observation::pairs). Match-3 has 0 pairs.
    #[inline]
    pub fn pairs_shape(&self) -> [usize; 3] {
        [self.pairs, 2, Puyo::COLORS.len()]
    }

    /// The number of actions.
    #[inline]
    pub fn actions(&self) -> usize {
        if self.is_puyo() {
            puyo::Move::ALL.len()
        } else {
            self.swaps() + if self.has_taps { self.rows * self.columns } else { 0 }
        }
    }

    /// The action that stands for a move. A booster has none, nor has a move off the board.
    #[inline]
    pub fn action_of(&self, mv: AnyMove) -> Option<i64> {
        let action = match mv {
            AnyMove::Puyo(placement) if self.is_puyo() => placement.index(),
            AnyMove::Match3(match3::Move::Swap { from, to }) if !self.is_puyo() => {
                let first = from.min(to);
                let second = from.max(to);
                let fits = self.has(second);
                match (second.row - first.row, second.column.checked_sub(first.column)?) {
                    (0, 1) if fits => self.swap_action(first, true),
                    (1, 0) if fits => self.swap_action(second, false),
                    _ => return None,
                }
            }
            AnyMove::Match3(match3::Move::Tap(cell)) if self.has_taps && self.has(cell) => {
                self.tap_action(cell)
            }
            _ => return None,
        };
        Some(action as i64)
    }

    /// The move that an action stands for, legal or not.
    #[inline]
    pub fn move_of(&self, action: i64) -> Result<AnyMove, EnvError> {
        let actions = self.actions();
        let Some(index) = usize::try_from(action).ok().filter(|&index| index < actions) else {
            return Err(EnvError::NoSuchAction { action, actions });
        };
        if self.is_puyo() {
            return Ok(puyo::Move::ALL[index].into());
        }
        // Narrow numbers divide faster.
        let cell = |index: usize, width: usize| {
            let index = index as u16;
            let width = width as u16;
            match3::Cell::new((index / width) as u8, (index % width) as u8)
        };
        if let Some(index) = index.checked_sub(self.swaps()) {
            return Ok(match3::Move::Tap(cell(index, self.columns)).into());
        }
        let swap = match index.checked_sub(self.swaps_across()) {
            None => {
                let from = cell(index, self.columns - 1);
                match3::Move::Swap { from, to: match3::Cell::new(from.row, from.column + 1) }
            }
            Some(index) => {
                let to = cell(index, self.columns);
                match3::Move::Swap { from: match3::Cell::new(to.row + 1, to.column), to }
            }
        };
        Ok(swap.into())
    }

    /// The action that swaps a cell with the one to its right, or else with the one above it.
    #[inline]
    pub(super) fn swap_action(&self, cell: match3::Cell, is_across: bool) -> usize {
        let row = usize::from(cell.row);
        let column = usize::from(cell.column);
        if is_across {
            row * (self.columns - 1) + column
        } else {
            self.swaps_across() + (row - 1) * self.columns + column
        }
    }

    #[inline]
    pub(super) fn tap_action(&self, cell: match3::Cell) -> usize {
        self.swaps() + usize::from(cell.row) * self.columns + usize::from(cell.column)
    }

    /// Refuses a level that has more to it than these observations can show.
    pub(super) fn admit(&self, level: &AnySetup) -> Result<(), EnvError> {
        let needed = Encoding::of(level)?;
        let plane = needed.planes.keys().find(|plane| !self.planes.contains_key(plane));
        let gauge = needed.gauges.keys().find(|gauge| !self.gauges.contains_key(gauge));
        let lack = if needed.game != self.game {
            format!("it is {}", needed.game)
        } else if needed.rows > self.rows || needed.columns > self.columns {
            format!("its board is {}×{}", needed.rows, needed.columns)
        } else if needed.pairs > self.pairs {
            format!("it shows {} pairs", needed.pairs)
        } else if needed.has_taps && !self.has_taps {
            "it has taps".into()
        } else if let Some(name) = plane.map(Plane::name).or(gauge.map(Gauge::name)) {
            format!("it has `{}`", printable(name))
        } else {
            return Ok(());
        };
        Err(EnvError::Invalid(format!(
            "the level does not fit the environment: {lack} (pass it as `fit`)"
        )))
    }

    /// What one level needs.
    fn of(level: &AnySetup) -> Result<Encoding, EnvError> {
        let game = level.game();
        let legend = level.legend();
        let colors = |count| {
            let pieces = legend.pieces().iter().take(count).enumerate();
            pieces.map(|(index, piece)| (Plane::Color(index, piece.name.clone()), piece.color))
        };
        match level {
            AnySetup::Match3(level) => {
                let fixtures = legend.grids().iter().flat_map(|grid| &grid.fixtures);
                let ground = fixtures.map(|fixture| Plane::Fixture(fixture.name.clone()));
                let ground = ground.chain([Plane::Cell]).map(|plane| (plane, [0; 3]));
                let features = features(level).map(|feature| (Plane::of(&feature), feature.tint));
                let goals = level.goals().map(|(name, target)| (Gauge::Goal(name.into()), target));
                Ok(Encoding {
                    game,
                    rows: level.rows().into(),
                    columns: level.columns().into(),
                    pairs: 0,
                    has_taps: level.has_taps(),
                    planes: ground.chain(colors(level.colors().into())).chain(features).collect(),
                    gauges: goals.chain([(Gauge::MovesLeft, level.moves().into())]).collect(),
                })
            }
            AnySetup::Puyo(level) => {
                let goal = level.goal().map(|goal| (Gauge::Goal(goal.to_string()), 1));
                let always = [(Gauge::MovesLeft, level.moves().into()), (Gauge::AllClear, 1)];
                Ok(Encoding {
                    game,
                    rows: level.field().rows(),
                    columns: level.field().columns(),
                    pairs: level.visible_pairs(),
                    has_taps: false,
                    planes: colors(legend.pieces().len()).collect(),
                    gauges: always.into_iter().chain(goal).collect(),
                })
            }
            AnySetup::Versus(level) => {
                let kinds = legend.pieces().iter();
                let planes = ["", OPPONENT].into_iter().flat_map(|whose| {
                    kinds.clone().map(move |kind| (format!("{whose}{}", kind.name), kind.color))
                });
                let planes = planes.enumerate();
                let sides =
                    ["", OPPONENT].map(|whose| SIDE_GAUGES.map(|name| format!("{whose}{name}")));
                let gauges = CLOCK_GAUGES.map(String::from).into_iter().chain(sides.concat());
                let field = level.field(0);
                Ok(Encoding {
                    game,
                    rows: field.rows(),
                    columns: field.columns(),
                    pairs: 2 * PAIRS_OF_A_SIDE,
                    has_taps: false,
                    planes: planes
                        .map(|(at, (name, tint))| (Plane::Color(at, name), tint))
                        .collect(),
                    gauges: gauges
                        .enumerate()
                        .map(|(at, name)| (Gauge::Versus(at, name), 1))
                        .collect(),
                })
            }
            _ => Err(EnvError::Invalid(format!("there is no environment for {game}"))),
        }
    }

    fn widen(&mut self, other: Encoding) -> Result<(), EnvError> {
        if other.game != self.game {
            let games = format!("{} and {}", self.game, other.game);
            return Err(EnvError::Invalid(format!("the levels are of two games: {games}")));
        }
        self.rows = self.rows.max(other.rows);
        self.columns = self.columns.max(other.columns);
        self.pairs = self.pairs.max(other.pairs);
        self.has_taps |= other.has_taps;
        self.planes.extend(other.planes);
        for (gauge, amount) in other.gauges {
            let full = self.gauges.entry(gauge).or_default();
            *full = amount.max(*full);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_puyo(&self) -> bool {
        self.pairs > 0
    }

    /// The encoding of one side of a match, to draw it by; `None` in any other game.
    pub(super) fn of_one_side(&self) -> Option<Encoding> {
        let is_match = matches!(self.gauges.keys().next(), Some(Gauge::Versus(..)));
        is_match.then(|| {
            let planes = self.planes.clone().into_iter().take(self.planes.len() / 2).collect();
            Encoding { planes, pairs: PAIRS_OF_A_SIDE, ..self.clone() }
        })
    }

    #[inline]
    fn has(&self, cell: match3::Cell) -> bool {
        usize::from(cell.row) < self.rows && usize::from(cell.column) < self.columns
    }

    #[inline]
    fn swaps(&self) -> usize {
        self.swaps_across() + (self.rows - 1) * self.columns
    }

    #[inline]
    fn swaps_across(&self) -> usize {
        self.rows * (self.columns - 1)
    }
}

impl Plane {
    pub(super) fn of(feature: &Feature<'_>) -> Plane {
        Plane::Feature(feature.group, feature.name.to_string())
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Plane::Cell => "cell",
            Plane::Fixture(name) | Plane::Color(_, name) | Plane::Feature(_, name) => name,
        }
    }

    pub(super) fn highest(&self) -> u8 {
        const MOST_HIT_POINTS: u8 = 63;
        match self {
            Plane::Feature(layer, _) if *layer != SPECIAL => MOST_HIT_POINTS,
            _ => 1,
        }
    }
}

impl Gauge {
    fn name(&self) -> &str {
        match self {
            Gauge::MovesLeft => "moves_left",
            Gauge::AllClear => "all_clear",
            Gauge::Goal(name) | Gauge::Versus(_, name) => name,
        }
    }
}
