//! One game: a setup, a seed and the moves to try.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::str::FromStr;

use anyhow::{Context, Result};
use popcade::bots::{Bot, StandardBot, View};
use popcade::match3::{self, Cell};
use popcade::replay::{Options, Recorder};
use popcade::{Engine, Game, Move, Rng, Rules, Setup, maid, puyo};

use super::{Case, FuzzInput};

/// A game to play. Some of its moves may be ones that the rules refuse.
///
/// As text it is a level file whose comments give the rest: `# seed: 7` and `# move: 3,4 3,5`.
#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) setup: Setup,
    pub(crate) seed: u64,
    pub(crate) moves: Vec<Move>,
}

impl Script {
    /// The game of `setup` in which no move is made.
    pub(super) fn new(setup: impl Into<Setup>, seed: u64) -> Script {
        Script { setup: setup.into(), seed, moves: Vec::new() }
    }

    /// A game of `setup` in which chance makes up to `most_moves` moves, most of them legal.
    pub fn random(setup: Setup, seed: u32, most_moves: usize) -> Script {
        Script::play(&mut FuzzInput::new(&seed.to_le_bytes()), setup, most_moves)
    }

    pub(super) fn play(
        input: &mut FuzzInput<'_>,
        setup: impl Into<Setup>,
        most_moves: usize,
    ) -> Script {
        let mut script = Script::new(setup, input.seed());
        // If the engine panics, the script ends with the move that made it.
        _ = panic::catch_unwind(AssertUnwindSafe(|| script.add_moves(input, most_moves)));
        script
    }

    fn add_moves(&mut self, input: &mut FuzzInput<'_>, most_moves: usize) {
        // Only a habit leads to Old Maid's stalemates and to Puyo's towers.
        let habit = input.one_in(4).then(|| input.list(1..=3, |input| input.below(22)));
        let mut habit = habit.iter().flatten().cycle();
        // Only players who pop what they can send garbage across each other.
        let is_fight = self.setup.has_opponent() && !input.one_in(3);
        let mut game = Game::new(&self.setup, self.seed);
        let mut tries_after_end = 2;
        for _ in 0..input.between(most_moves.div_ceil(4)..=most_moves) {
            let legal = game.legal_moves();
            let mv = match habit.next() {
                _ if legal.is_empty() && tries_after_end == 0 => break,
                _ if legal.is_empty() => {
                    tries_after_end -= 1;
                    self.wild_move(input, true)
                }
                Some(choice) => legal[choice % legal.len()],
                None if is_fight && !input.one_in(8) => {
                    StandardBot::Greedy.choose(View::of(&game), &mut Rng::new(input.seed()))
                }
                None if input.one_in(5) => self.wild_move(input, false),
                None => match input.pick(&legal) {
                    Move::Match3(match3::Move::Swap { from, to }) if input.one_in(2) => {
                        match3::Move::Swap { from: to, to: from }.into()
                    }
                    mv => mv,
                },
            };
            self.moves.push(mv);
            _ = game.play(mv);
        }
    }

    /// A move chosen with no look at the table.
    fn wild_move(&self, input: &mut FuzzInput<'_>, is_over: bool) -> Move {
        let level = match &self.setup {
            Setup::Match3(level) => level,
            Setup::Puyo(_) | Setup::Versus(_) => return input.pick(puyo::Move::ALL).into(),
            _ => return maid::Move::draw(input.below(16) as u8).into(),
        };
        let mut up_to = |side: u8| input.between(0..=side.into()) as u8;
        let from = Cell::new(up_to(level.rows()), up_to(level.columns()));
        let (rows, columns) =
            input.pick(&[(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (0, 2), (0, 0)]);
        let row = from.row.saturating_add_signed(rows);
        let column = from.column;
        let to = Cell::new(row, column.saturating_add_signed(columns));
        let swap = match3::Move::Swap { from, to };
        let free = match3::Move::FreeSwap { from, to };
        let hammer = match3::Move::Hammer(from);
        let tap = match3::Move::Tap(from);
        let extra = match3::Move::ExtraMoves;
        if is_over && input.one_in(2) {
            extra.into()
        } else {
            input
                .pick(&[swap, tap, tap, free, free, hammer, hammer, match3::Move::Shuffle, extra])
                .into()
        }
    }
}

impl Case for Script {
    const EXTENSION: &str = "toml";

    fn to_bytes(&self) -> Vec<u8> {
        self.to_string().into()
    }

    fn replay(&self, failure: &str) -> Option<Vec<u8>> {
        let mut file = Vec::new();
        let options = Options::new().note("failure", failure);
        // A recorder that meets a panic notes the move, and writes out the game so far.
        _ = panic::catch_unwind(AssertUnwindSafe(|| -> Result<()> {
            let mut recorder =
                Recorder::<Game, _>::start(&mut file, options, &self.setup, self.seed)?;
            for &mv in &self.moves {
                if recorder.play(mv).is_err() {
                    recorder.note("refused", &mv.to_string())?;
                }
            }
            Ok(recorder.finish().map(drop)?)
        }));
        Some(file).filter(|file| !file.is_empty())
    }

    fn smaller(&self) -> Vec<Script> {
        let moves = &self.moves;
        let each = 0..self.moves.len();
        let starts = each.clone().map(|count| moves[..count].to_vec());
        let gapped = each.map(|gap| [&moves[..gap], &moves[gap + 1..]].concat());
        let script = |moves| Script { setup: self.setup.clone(), seed: self.seed, moves };
        starts.chain(gapped).map(script).collect()
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# seed: {}", self.seed)?;
        self.moves.iter().try_for_each(|mv| writeln!(f, "# move: {mv}"))?;
        write!(f, "{}", self.setup)
    }
}

impl FromStr for Script {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Script> {
        let after = |label| text.lines().filter_map(move |line| line.strip_prefix(label));
        let seed = after("# seed: ").next().context("there is no `# seed: ` line")?.parse()?;
        let setup: Setup = text.parse()?;
        let moves = after("# move: ").map(|mv| Game::parse_move(&setup, mv));
        Ok(Script { moves: moves.collect::<Result<_, _>>()?, setup, seed })
    }
}
