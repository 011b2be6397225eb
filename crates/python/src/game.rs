//! A game in play, and what its player sees.

use popcade::bots::{Bot, KeptView, View, bot_rng, seat_rng};
use popcade::replay::Options;
use popcade::table::{GridId, Layout, Silence, Table};
use popcade::versus::{self, Activity};
use popcade::{Engine, Game, IllegalMove, Move, Outcome, Playthrough, RefusalKind, Rng, Setup};
use popcade::{Refusal, Rules, env};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::{env_error, illegal_move, in_brief, refusal, unrecorded};
use crate::field::Field;
use crate::level::Level;
use crate::{job, json};

/// A table as text, its grids by name as rows of pieces' names, and its counters.
pub(crate) type Picture = (String, Vec<(String, Vec<Vec<Option<String>>>)>, Vec<(String, i64)>);
/// A seat's field, pairs, score, carry, all clear, pending and committed garbage, the garbage of its
/// running chain, and the frame until which it is busy.
type Side = (Field, Vec<String>, u64, u32, bool, u32, u32, u32, Option<u32>);
pub(crate) type Notes = Vec<(String, String)>;

/// What stands behind a `Game`.
#[pyclass(module = "popcade._native")]
#[derive(Clone)]
pub(crate) struct Episode {
    pub(crate) play: Playthrough,
    /// The generators that `record` would give a bot, so that both play the same game. The second
    /// is for seat 1 of a match.
    rngs: [Rng; 2],
}

fn rngs_of(seed: u64) -> [Rng; 2] {
    [0, 1].map(|seat| seat_rng(seed, seat))
}

impl From<Playthrough> for Episode {
    fn from(play: Playthrough) -> Episode {
        Episode { rngs: rngs_of(play.seed()), play }
    }
}

impl From<env::Episode> for Episode {
    fn from(episode: env::Episode) -> Episode {
        let rngs = [0, 1].map(|seat| episode.seat_rng(seat).clone());
        Episode { play: Playthrough::from(&episode), rngs }
    }
}

impl Episode {
    /// Which of the generators is that of the seat to move.
    fn stream(&self) -> usize {
        if self.play.setup().has_opponent() { self.play.game().seat().into() } else { 0 }
    }
}

#[pymethods]
impl Episode {
    #[new]
    fn new(level: &Level, seed: u64) -> Episode {
        Playthrough::new(&level.0, seed).into()
    }

    fn __getnewargs__(&self) -> (Level, u64) {
        (self.level(), self.seed())
    }

    fn __getstate__(&self) -> PyResult<(Vec<u8>, [u64; 4], [u64; 4])> {
        Ok((self.play.save().map_err(unrecorded)?, self.rngs[0].state(), self.rngs[1].state()))
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyTuple>) -> PyResult<()> {
        let setup = self.play.setup();
        // A pickle from before there were matches has one generator.
        let saved = state
            .extract::<(&[u8], [u64; 4], [u64; 4])>()
            .or_else(|_| state.extract::<(&[u8], [u64; 4])>().map(|(save, rng)| (save, rng, rng)));
        *self = if let Ok((save, first, second)) = saved {
            let play = Playthrough::resume(setup, save).map_err(refusal)?;
            Episode { play, rngs: [first, second].map(Rng::from_state) }
        } else {
            // The first release pickled a game as it does an environment's episode.
            env::Episode::restore(setup, &json::from_python(state)?).map_err(env_error)?.into()
        };
        Ok(())
    }

    fn copy(&self) -> Episode {
        self.clone()
    }

    fn level(&self) -> Level {
        Level(self.play.setup().clone())
    }

    fn seed(&self) -> u64 {
        self.play.seed()
    }

    /// Its generator is a copy.
    fn sight(&self) -> Sight {
        Sight::new(View::of(self.play.game()), self.rngs[self.stream()].clone())
    }

    fn moves(&self) -> Vec<String> {
        texts(self.play.moves())
    }

    fn table(&self) -> Picture {
        picture(&self.play.game().table())
    }

    fn play(&mut self, text: &str) -> PyResult<()> {
        let mv = parse_move(self.play.setup(), text)?;
        self.play.play_quietly(mv).map_err(|why| refused(self.play.game(), mv, &why))
    }

    fn suggest(&mut self, py: Python<'_>, bot: &str) -> PyResult<String> {
        if let Some(outcome) = self.play.game().outcome() {
            return Err(illegal_move(RefusalKind::Over, IllegalMove::GameOver(outcome)));
        }
        job::ask_bot(py, bot, self, |episode, bot, _| {
            let rng = &mut episode.rngs[episode.stream()];
            bot.choose(View::of(episode.play.game()), rng).to_string()
        })
    }

    fn reseed(&mut self, seed: u64) {
        self.play.reseed(seed);
        self.rngs = rngs_of(seed);
    }

    fn replay(&self, py: Python<'_>, notes: Notes) -> PyResult<Vec<u8>> {
        let play = self.play.clone();
        job::run(py, move |_| play.replay(noting(notes)).map_err(unrecorded))
    }
}

/// What stands behind a `View`. It has no way to anything hidden.
#[pyclass(module = "popcade._native")]
pub(crate) struct Sight {
    seen: KeptView<Game>,
    pub(crate) rng: Rng,
}

impl Sight {
    pub(crate) fn new(view: View<'_, Game>, rng: Rng) -> Sight {
        Sight { seen: view.keep(), rng }
    }

    pub(crate) fn view(&self) -> View<'_, Game> {
        self.seen.view()
    }

    fn of_match(&self, wanted: &str) -> PyResult<View<'_, versus::Game>> {
        self.view().as_versus().ok_or_else(|| refusal(format_args!("this game has no {wanted}")))
    }
}

#[pymethods]
impl Sight {
    fn outcome(&self) -> Option<&'static str> {
        self.view().outcome().map(Outcome::name)
    }

    fn loser(&self) -> Option<u8> {
        if let Outcome::Loser(seat) = self.view().outcome()? { Some(seat) } else { None }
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
        self.view().status().moves_left
    }

    fn goals(&self) -> Vec<(String, u64)> {
        self.view().status().goals.into_iter().map(|goal| (goal.name, goal.left)).collect()
    }

    fn legal_moves(&self) -> Vec<String> {
        texts(self.view().legal_moves())
    }

    fn table(&self) -> Picture {
        picture(&self.view().table())
    }

    fn key(&self) -> u64 {
        self.view().key()
    }

    fn field(&self) -> PyResult<Field> {
        match self.view().as_puyo() {
            Some(view) => Ok(Field(*view.field())),
            None => Ok(Field(self.of_match("field")?.own().field)),
        }
    }

    fn pairs(&self) -> PyResult<Vec<String>> {
        match self.view().as_puyo() {
            Some(view) => Ok(texts(view.pairs())),
            None => Ok(texts(self.of_match("pairs")?.known_pairs())),
        }
    }

    fn frame(&self) -> Option<u32> {
        self.view().as_versus().map(|view| view.frame())
    }

    fn side(&self, seat: u8) -> PyResult<Side> {
        let view = self.of_match("sides")?;
        let side = if seat == view.seat() { view.own() } else { view.opponent() };
        let (garbage, busy_until) = match side.activity {
            Activity::Chaining { rest, garbage, .. } => (garbage, Some(rest)),
            Activity::Waiting { until, .. } => (0, Some(until)),
            _ => (0, None),
        };
        let versus::PlayerSide {
            field, pairs, score, carry, all_clear, pending, committed, ..
        } = side;
        let pairs = texts(pairs);
        Ok((Field(field), pairs, score, carry, all_clear, pending, committed, garbage, busy_until))
    }

    /// The sight after a move, with chance from the bot's generator and not from the game's.
    fn imagine(&mut self, text: &str) -> PyResult<Sight> {
        let seed = self.rng.next_u64();
        let view = self.view();
        let mut game: Game = if let Some(view) = view.as_match3() {
            view.imagine(seed).into()
        } else if let Some(view) = view.as_puyo() {
            view.imagine(seed).into()
        } else if let Some(view) = view.as_versus() {
            view.imagine(seed).into()
        } else {
            return Err(refusal("only a move of match-3 or Puyo can be imagined"));
        };
        let mv = parse_move(game.setup(), text)?;
        game.try_play(mv, &mut Silence).map_err(|why| refused(&game, mv, &why))?;
        Ok(Sight::new(View::of(&game), bot_rng(seed)))
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.rng.below(bound)
    }

    fn random(&mut self) -> f64 {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        (self.rng.next_u64() >> (64 - BITS)) as f64 / (1_u64 << BITS) as f64
    }
}

pub(crate) fn parse_move(setup: &Setup, text: &str) -> PyResult<Move> {
    let mv = Game::parse_move(setup, text);
    mv.map_err(|error| illegal_move(RefusalKind::NoSuchMove, in_brief(&error)))
}

pub(crate) fn texts(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn refused(game: &Game, mv: Move, why: &Refusal) -> PyErr {
    illegal_move(why.kind(), format!("move {}, `{mv}`, is illegal: {why}", game.moves_played() + 1))
}

pub(crate) fn noting(notes: Notes) -> Options {
    notes.into_iter().fold(Options::new(), |options, (key, value)| options.note(key, value))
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
