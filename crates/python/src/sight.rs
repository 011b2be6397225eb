//! A game as the player to move sees it.

use popcade::bots::{View, bot_rng};
use popcade::internal::KeptView;
use popcade::table::{GridId, Layout, Table};
use popcade::{Engine, Game, Move, Outcome, Rng};
use pyo3::prelude::*;

use crate::episode::{parse_move, refused};
use crate::errors::refusal;

/// What stands behind a `View`. It has no way to anything hidden.
#[pyclass(module = "popcade._native")]
pub(crate) struct Sight {
    kept: KeptView<Game>,
    pub(crate) rng: Rng,
}

/// A table as text, its grids by name as rows of pieces' names, and its counters.
pub(crate) type Picture = (String, Vec<(String, Vec<Vec<Option<String>>>)>, Vec<(String, i64)>);

impl Sight {
    pub(crate) fn new(view: View<'_, Game>, rng: Rng) -> Sight {
        Sight { kept: view.keep(), rng }
    }

    pub(crate) fn view(&self) -> View<'_, Game> {
        self.kept.view()
    }
}

#[pymethods]
impl Sight {
    fn outcome(&self) -> Option<&'static str> {
        self.view().outcome().map(Outcome::name)
    }

    fn loser(&self) -> Option<u8> {
        self.view().outcome().and_then(loser)
    }

    fn score(&self) -> u64 {
        self.view().score()
    }

    fn seat(&self) -> u8 {
        self.view().seat()
    }

    fn moves_played(&self) -> u32 {
        self.view().moves_played()
    }

    fn moves_left(&self) -> Option<u32> {
        moves_left(self.view())
    }

    fn goals(&self) -> Vec<(String, u64)> {
        let view = self.view();
        let goals = view.as_match3().into_iter().flat_map(|view| view.goals());
        let is_open = view.outcome() != Some(Outcome::Won);
        let puzzle = view.as_puyo().and_then(|view| view.goal());
        let puzzle = puzzle.map(|goal| (goal.to_string(), is_open.into()));
        goals.map(|goal| (goal.name.into(), goal.left)).chain(puzzle).collect()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.view().legal_moves().iter().map(Move::to_string).collect()
    }

    fn table(&self) -> Picture {
        picture(&self.view().table())
    }

    /// The sight after a move, with chance from the bot's generator and not from the game's.
    fn imagine(&mut self, text: &str) -> PyResult<Sight> {
        let seed = self.rng.next_u64();
        let view = self.view().as_match3();
        let view = view.ok_or_else(|| refusal("only a move of match-3 can be imagined"))?;
        let mut game = Game::from(view.imagine(seed));
        let mv = parse_move(game.setup(), text)?;
        game.play(mv).map_err(|why| refused(&game, mv, &why))?;
        Ok(Sight::new(View::of(&game), bot_rng(seed)))
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.rng.below(bound.max(1))
    }

    fn random(&mut self) -> f64 {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        (self.rng.next_u64() >> (64 - BITS)) as f64 / (1_u64 << BITS) as f64
    }
}

#[inline]
pub(crate) fn moves_left(view: View<'_, Game>) -> Option<u32> {
    view.as_match3().map(|view| view.moves_left()).or_else(|| Some(view.as_puyo()?.moves_left()))
}

pub(crate) fn loser(outcome: Outcome) -> Option<u8> {
    if let Outcome::Loser(seat) = outcome { Some(seat) } else { None }
}

pub(crate) fn picture(table: &Table) -> Picture {
    let legend = table.legend();
    let name = |grid: GridId, row, column| {
        Some(legend.name_of(table.get(legend.place_at(grid, row, column)?)?))
    };
    let grids = legend.grid_ids().map(|(id, grid)| {
        let (rows, columns) = match grid.layout {
            Layout::Columns => (grid.depth, grid.lanes),
            _ => (grid.lanes, grid.depth),
        };
        let row = |row| (0..columns).map(|column| name(id, row, column)).collect();
        (grid.name.clone(), (0..rows).map(row).collect())
    });
    let counters = legend.counters().iter().map(|counter| counter.name.clone());
    (table.to_string(), grids.collect(), counters.zip(table.counters().iter().copied()).collect())
}
