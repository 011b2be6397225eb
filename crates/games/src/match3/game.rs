//! A game of match-3.

use popcade_core::{Outcome, Place, Rng, Sink, Table};

use super::booster::Booster;
use super::engine::{ActionPlanes, Board, NARROW, State, Turn, WIDE};
use super::piece::Layer;
use super::setup::ByWidth;
use super::{Actions, Cell, Move, Setup, Swaps};
use crate::engine::Sealed;
use crate::{Engine, IllegalMove, Refusal, RestoreError, Rules, TextError};

/// A game of match-3. Most of its methods are those of [`Engine`].
#[derive(Debug)]
pub struct Game {
    pub(super) setup: Setup,
    pub(super) state: State,
    pub(super) board: ByWidth<Board<NARROW>, Box<Board<WIDE>>>,
}

/// Evaluates `$body` with the setup's masks and the game's board, at whichever width they have.
macro_rules! with_planes {
    ($setup:expr, $planes:expr, |$masks:ident, $board:ident| $body:expr) => {
        match (&$setup.0.masks, $planes) {
            (ByWidth::Narrow($masks), ByWidth::Narrow($board)) => $body,
            (ByWidth::Wide($masks), ByWidth::Wide($board)) => $body,
            _ => unreachable!("a board has the width of its setup"),
        }
    };
}

/// Evaluates `$body` with a [`Turn`] of `$game`.
macro_rules! with_turn {
    ($game:expr, $sink:expr, |$turn:ident| $body:expr) => {{
        let Game { setup, state, board } = $game;
        with_planes!(setup, board, |masks, board| {
            let mut $turn = Turn::new(&setup.0.level, &setup.0.catalog, masks, board, state, $sink);
            $body
        })
    }};
}

/// A goal, and how far the game has come with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal<'a> {
    /// A colour, an element, a special or `score`.
    pub name: &'a str,
    /// The amount asked for.
    pub target: u64,
    /// The amount still missing; 0 once it is met. Growing chocolate can raise it past the target.
    pub left: u64,
}

impl Game {
    /// The moves not yet used. After a win, those that were left before the bonus.
    #[inline]
    pub fn moves_left(&self) -> u32 {
        self.state.moves_left
    }

    /// The moves used. Boosters and the bonus use none.
    #[inline]
    pub fn moves_used(&self) -> u32 {
        self.state.moves_used
    }

    /// The tiles cleared, before any bonus.
    #[inline]
    pub fn tiles_cleared(&self) -> u64 {
        self.state.before_bonus.map_or(self.state.tiles, |before| before.tiles)
    }

    /// The waves of all cascades so far.
    pub fn waves(&self) -> u64 {
        self.state.waves
    }

    /// The shuffles, before any bonus.
    #[inline]
    pub fn shuffles(&self) -> u32 {
        self.state.before_bonus.map_or(self.state.shuffles, |before| before.shuffles)
    }

    /// The part of the score that the bonus gave.
    pub fn bonus_score(&self) -> u64 {
        self.state
            .before_bonus
            .map_or(0, |before| self.state.score.saturating_sub(before.score).max(0) as u64)
    }

    /// The stars earned: none without a win, then one for each threshold that the score reaches.
    pub fn stars(&self) -> usize {
        if self.state.outcome == Some(Outcome::Won) {
            self.setup.stars_for(self.score())
        } else {
            0
        }
    }

    /// The goals, in the level's order.
    #[inline]
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Goal<'_>> {
        self.setup.goals().enumerate().map(|(index, (name, target))| {
            let left =
                (target as i64).saturating_sub(self.state.progress(&self.setup.0.level, index));
            Goal { name, target, left: left.max(0) as u64 }
        })
    }

    /// The uses left of the booster that `mv` is; 0 for a swap or a tap.
    pub fn boosters_left(&self, mv: Move) -> u32 {
        mv.booster().map_or(0, |booster| self.state.boosters_left[booster as usize].into())
    }

    /// The boosters used at least once, each by its key in level files and with its uses.
    pub fn boosters_used(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let allowed = self.setup.0.level.boosters;
        Booster::ALL.into_iter().filter_map(move |booster| {
            let used = allowed[booster as usize] - self.state.boosters_left[booster as usize];
            (used > 0).then(|| (booster.name(), used.into()))
        })
    }

    /// The legal swaps, each in one direction. The other is as legal.
    #[inline]
    pub fn swaps(&self) -> Swaps {
        with_planes!(self.setup, &self.board, |_masks, board| {
            Swaps::new(&self.setup, ActionPlanes::only(board.actions.swaps))
        })
    }

    /// The cells that can be tapped, column by column from the left, each from the bottom.
    pub fn taps(&self) -> Vec<Cell> {
        let level = &self.setup.0.level;
        with_planes!(self.setup, &self.board, |_masks, board| {
            board.actions.taps.slots().map(|slot| level.cell(slot)).collect()
        })
    }

    /// The pieces of one colour that are joined by their sides to the one in `cell`, and that one,
    /// in the same order. There are none if it has no colour, or its cover keeps it from matching.
    pub fn cluster(&self, cell: Cell) -> Vec<Cell> {
        let level = &self.setup.0.level;
        let Some(slot) = level.slot(cell) else { return Vec::new() };
        with_planes!(self.setup, &self.board, |masks, board| {
            board.cluster(masks, slot).slots().map(|slot| level.cell(slot)).collect()
        })
    }

    /// The score, which SameGame's penalty can bring below 0. [`Engine::score`] stops at 0.
    #[inline]
    pub fn signed_score(&self) -> i64 {
        self.state.score
    }

    /// The legal moves that are not boosters, as [`Engine::legal_moves`] lists them.
    #[doc(hidden)]
    #[inline]
    pub fn actions(&self) -> Actions {
        with_planes!(self.setup, &self.board, |_masks, board| Actions::new(
            &self.setup,
            board.actions
        ))
    }

    /// The attempts so far at an opening board or a shuffle: work that no event shows. The count
    /// wraps, and is not saved.
    #[doc(hidden)]
    pub fn layout_tries(&self) -> u32 {
        self.state.layout_tries
    }

    /// The steps so far that flyers and the triggers of elements have taken, which events need not
    /// show. The count wraps, and is not saved.
    #[doc(hidden)]
    pub fn piecewise_work(&self) -> u32 {
        with_planes!(self.setup, &self.board, |_masks, board| board.piecewise_work())
    }

    /// Goes on with a game that ran out of moves, exactly as if the level had allowed `moves` more,
    /// but with no bonus. Returns false for any other game. A replay cannot hold this.
    #[doc(hidden)]
    pub fn overtime(&mut self, moves: u32) -> bool {
        self.state.skips_bonus = true;
        with_turn!(self, None, |turn| turn.extend(moves))
    }
}

impl Setup {
    /// The pieces as the level lays them out, before anything falls or pops. Cells of a random
    /// colour are left empty.
    pub fn layout(&self) -> Table {
        let level = &self.0.level;
        let catalog = &self.0.catalog;
        let mut table = Table::new(self.legend().clone());
        for placed in level.placed.iter().filter(|placed| !placed.spec.any_color) {
            let grid = catalog.layer(placed.layer).grid;
            let piece = |slot| Some(catalog.piece(level, slot, placed.spec.content));
            placed.slots().for_each(|slot| table.set(Place { grid, slot }, piece(slot)));
        }
        table
    }

    /// The swaps that would be legal on the [`layout`](Setup::layout).
    pub fn layout_swaps(&self) -> Swaps {
        match &self.0.masks {
            ByWidth::Narrow(masks) => Swaps::new(self, ActionPlanes::only(masks.opening_swaps())),
            ByWidth::Wide(masks) => Swaps::new(self, ActionPlanes::only(masks.opening_swaps())),
        }
    }
}

impl Clone for Game {
    fn clone(&self) -> Game {
        Game { setup: self.setup.clone(), state: self.state.clone(), board: self.board.clone() }
    }

    /// Touches no shared reference count, so searches on many threads do not slow each other.
    #[inline]
    fn clone_from(&mut self, source: &Game) {
        if !std::sync::Arc::ptr_eq(&self.setup.0, &source.setup.0) {
            *self = source.clone();
            return;
        }
        self.state.clone_from(&source.state);
        match (&self.setup.0.masks, &mut self.board, &source.board) {
            (ByWidth::Narrow(masks), ByWidth::Narrow(board), ByWidth::Narrow(source)) => {
                board.copy_from(masks, source)
            }
            (ByWidth::Wide(masks), ByWidth::Wide(board), ByWidth::Wide(source)) => {
                board.copy_from(masks, source)
            }
            _ => unreachable!("a board has the width of its setup"),
        }
    }
}

impl Sealed for Game {}

impl Engine for Game {
    type Setup = Setup;
    type Move = Move;

    fn start(setup: &Setup, seed: u64, sink: &mut dyn Sink) -> Game {
        let board = match &setup.0.masks {
            ByWidth::Narrow(masks) => ByWidth::Narrow(masks.blank_board()),
            ByWidth::Wide(masks) => ByWidth::Wide(Box::new(masks.blank_board())),
        };
        let mut game = Game { setup: setup.clone(), state: State::new(seed), board };
        with_turn!(&mut game, sink.listens().then_some(sink), |turn| turn.open());
        game
    }

    fn try_play(&mut self, mv: Move, sink: &mut dyn Sink) -> Result<(), Refusal> {
        with_turn!(self, sink.listens().then_some(sink), |turn| turn.play(mv))
    }

    fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        Ok(with_turn!(self, None, |turn| turn.play(mv))?)
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.actions().iter().collect()
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    #[inline]
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn seat(&self) -> u8 {
        0
    }

    #[inline]
    fn moves_played(&self) -> u32 {
        self.state.moves_played
    }

    #[inline]
    fn score(&self) -> u64 {
        self.state.score.max(0) as u64
    }

    fn table(&self) -> Table {
        let level = &self.setup.0.level;
        let catalog = &self.setup.0.catalog;
        let state = &self.state;
        let mut table = Table::new(self.setup.legend().clone());
        for (layer, verbs) in Layer::ALL.into_iter().zip(catalog.layers) {
            let Some(grid) = verbs.map(|verbs| verbs.grid) else { continue };
            with_planes!(self.setup, &self.board, |masks, board| {
                board.fill_grid(level, catalog, masks, layer, table.grid_mut(grid));
            });
        }
        let verbs = &catalog.verbs;
        let always = [
            (verbs.moves, (state.moves_left - state.bonus_moves).into()),
            (verbs.score, state.score),
            (verbs.waves, state.waves as i64),
            (verbs.shuffles, state.shuffles.into()),
            (verbs.stuck, state.is_stuck.into()),
        ];
        for (counter, value) in always {
            table.set_counter(counter.id, value);
        }
        for (index, counter) in catalog.goals.iter().enumerate() {
            table.set_counter(counter.id, state.progress(level, index));
        }
        for (counter, left) in catalog.boosters.into_iter().zip(state.boosters_left) {
            if let Some(counter) = counter {
                table.set_counter(counter.id, left.into());
            }
        }
        table
    }

    #[inline]
    fn reseed(&mut self, seed: u64) {
        self.state.rng = Rng::new(seed);
    }

    fn save(&self) -> Vec<u8> {
        let level = &self.setup.0.level;
        let catalog = &self.setup.0.catalog;
        with_planes!(self.setup, &self.board, |masks, board| board.save(
            level,
            catalog,
            masks,
            &self.state
        ))
    }

    fn restore(setup: &Setup, bytes: &[u8]) -> Result<Game, RestoreError> {
        let level = &setup.0.level;
        let catalog = &setup.0.catalog;
        let (board, state) = match &setup.0.masks {
            ByWidth::Narrow(masks) => Board::restore(level, catalog, masks, bytes)
                .map(|(board, state)| (ByWidth::Narrow(board), state))?,
            ByWidth::Wide(masks) => Board::restore(level, catalog, masks, bytes)
                .map(|(board, state)| (ByWidth::Wide(board.into()), state))?,
        };
        Ok(Game { setup: setup.clone(), state, board })
    }

    fn parse_move(setup: &Setup, text: &str) -> Result<Move, TextError> {
        Move::read(text, setup.mode())
    }

    fn move_code(setup: &Setup, mv: Move) -> u32 {
        mv.code(setup.rows().into(), setup.columns().into())
    }

    fn move_from_code(setup: &Setup, code: u32) -> Option<Move> {
        Move::from_code(code, setup.rows().into(), setup.columns().into())
    }
}
