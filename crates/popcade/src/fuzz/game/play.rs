//! One game against the engine.

use std::sync::Arc;

use popcade_core::{
    Events, LawSet, Legend, MatchShape, Piece, Place, Rng, Rule, Slot, Table, Violation, judge,
};
use popcade_replay::Definition;
use popcade_replay::infer::{Action, Explainer};
use popcade_replay::json::read_grid;
use popcade_replay::log::keeping_order;
use serde_json::Value;

use super::case::{BOARD, Cell, GameCase, Move, rows_of};
use super::{GameFuzzError, GameFuzzer};
use crate::fuzz::{Program, ProgramError};

/// The most boards in one answer.
const MOST_BOARDS: usize = 4096;

pub(super) struct EngineGame {
    pub(super) explainer: Explainer,
    colors: u8,
    /// The engine's board after the last move.
    pub(super) table: Table,
    pub(super) turns: Vec<Exchange>,
    /// What is wrong with the last move.
    pub(super) fault: Option<Fault>,
    is_over: bool,
}

/// A move, and what the engine made of it.
pub(super) struct Exchange {
    pub(super) mv: Move,
    pub(super) before: Table,
    pub(super) question: Value,
    /// Null if there was none.
    pub(super) answer: Value,
    pub(super) boards: Vec<Table>,
    /// The events that lead to each board, and then those of a refusal.
    pub(super) steps: Vec<Events>,
}

pub(super) enum Fault {
    /// A law is broken, by the event of this index in the move.
    Law(Violation, usize),
    /// The answer is JSON, but holds no boards of the size that was sent.
    Answer(String),
    Program(ProgramError),
}

impl EngineGame {
    /// A game on the board of `case`, with no move yet.
    pub(super) fn new(fuzzer: &GameFuzzer, case: &GameCase) -> Result<EngineGame, GameFuzzError> {
        let size = case.size();
        let legend = Legend::builder().board("board", size.rows as u16, size.columns as u16);
        let legend = legend.pieces((1..=9).map(|color| color.to_string())).build();
        let legend = legend.expect("a board of 16 by 16 is within the limits");
        let laws: Vec<String> = fuzzer.laws.as_slice().iter().map(ToString::to_string).collect();
        let legend =
            if laws.iter().any(|law| law == "order") { keeping_order(&legend) } else { legend };
        let mut error = None;
        let matching = LawSet::new(&laws, &legend, |found| error = Some(found)).matching().cloned();
        if let Some(error) = error {
            return Err(GameFuzzError::Law(error));
        }
        if matching.is_some_and(|law| law.shape == MatchShape::Pairs) {
            return Err(GameFuzzError::NoGame("hands are tested by `fuzz maid-pairs`".into()));
        }
        let legend = Arc::new(legend);
        let definition =
            Definition { game: "fuzz".into(), rules_version: 1, setup: None, legend, laws };
        let explainer = Explainer::new(&definition).map_err(GameFuzzError::NoGame)?;
        let table = Table::new(Arc::clone(&explainer.definition().legend));
        let colors = fuzzer.colors;
        let mut game =
            EngineGame { explainer, colors, table, turns: Vec::new(), fault: None, is_over: false };
        for (row, colors) in case.board.iter().enumerate() {
            for (column, &color) in colors.iter().enumerate() {
                game.table.set(game.place([row, column]), Piece::new(color));
            }
        }
        Ok(game)
    }

    /// Fills the board in `colors`, and says whether it is at rest and has a move.
    pub(super) fn fill(&mut self, colors: u8, rng: &mut Rng) -> bool {
        const ROUNDS: usize = 100;
        let info = &self.table.legend().grids()[0];
        let mut slots: Vec<Slot> =
            (0..info.area()).map(|i| Slot::from_index(i, info.depth)).collect();
        for _ in 0..ROUNDS {
            for slot in slots {
                let piece = Piece::new(1 + rng.below(colors.into()) as u8);
                self.table.set(Place { grid: BOARD, slot }, piece);
            }
            if self.is_at_rest() {
                return !self.good_moves().is_empty();
            }
            let matches = self.explainer.matches(&self.table);
            slots = matches.iter().filter_map(|slots| rng.pick(slots).copied()).collect();
        }
        false
    }

    /// Whether a game may start from the board.
    pub(super) fn is_at_rest(&self) -> bool {
        let awaits_pop =
            self.explainer.has_swaps() && !self.explainer.matches(&self.table).is_empty();
        !awaits_pop && self.explainer.laws().check_rest(&self.table).is_ok()
    }

    pub(super) fn moves(&self) -> usize {
        self.turns.len()
    }

    /// The game from its move at index `first`.
    pub(super) fn case_from(&self, first: usize) -> GameCase {
        let turns = &self.turns[first..];
        let moves = turns.iter().map(|turn| turn.mv.clone()).collect();
        GameCase { board: rows_of(&turns[0].before), moves }
    }

    /// The moves that make a match, each with the size of what it matches.
    fn good_moves(&self) -> Vec<(usize, Vec<Slot>)> {
        let EngineGame { explainer, table, .. } = self;
        let mut moves = Vec::new();
        if explainer.has_swaps() {
            for swap in explainer.neighbours(table) {
                moves.push((explainer.match_size(table, swap), swap.to_vec()));
            }
        } else {
            for slots in explainer.matches(table) {
                moves.extend(slots.iter().map(|&slot| (slots.len(), vec![slot])));
            }
        }
        moves.retain(|(size, _)| *size > 0);
        moves
    }

    /// Mostly a good move, and often the largest, where lines are long or cross.
    pub(super) fn choose_move(&self, rng: &mut Rng) -> Option<Move> {
        if self.is_over || self.fault.is_some() {
            return None;
        }
        let mut good = self.good_moves();
        rng.shuffle(&mut good);
        if rng.below(2) == 0 {
            good.sort_by_key(|(size, _)| *size);
        }
        let (_, good) = good.pop()?;
        let bad = if rng.below(4) == 0 { self.bad_move(rng) } else { None };
        let mut slots = bad.unwrap_or(good);
        rng.shuffle(&mut slots);
        let cells = slots.into_iter().map(|slot| self.cell(slot)).collect();
        // Short enough to type again, and never 0, which some generators cannot start from.
        Some(Move { cells, seed: 1 + rng.below(999_999) })
    }

    /// A move that the chosen laws oblige the engine to refuse.
    fn bad_move(&self, rng: &mut Rng) -> Option<Vec<Slot>> {
        let EngineGame { explainer, table, .. } = self;
        let is_chosen = |rule| explainer.laws().get(rule).is_some();
        let differ = |swap: &[Slot; 2]| {
            let [first, second] = swap.map(|slot| table.get(Place { grid: BOARD, slot }));
            first.is_some() && second.is_some() && first != second
        };
        if !explainer.has_swaps() {
            let matched = explainer.matches(table).concat();
            let mut alone: Vec<Slot> = table.pieces().map(|(place, _)| place.slot).collect();
            alone.retain(|slot| is_chosen(Rule::OnlyMatches) && !matched.contains(slot));
            return Some(vec![*rng.pick(&alone)?]);
        }
        let mut swaps;
        if rng.below(2) == 0 {
            swaps = explainer.neighbours(table);
            swaps
                .retain(|&s| is_chosen(Rule::MatchingSwaps) && explainer.match_size(table, s) == 0);
        } else {
            // Only one that makes a match gets past an engine that checks for nothing else.
            swaps = self.near_misses();
            swaps.retain(|&s| is_chosen(Rule::AdjacentSwaps) && explainer.match_size(table, s) > 0);
        }
        swaps.retain(differ);
        Some(rng.pick(&swaps)?.to_vec())
    }

    /// Cells that engines mistake for neighbours: on a diagonal, two apart, or round an edge.
    fn near_misses(&self) -> Vec<[Slot; 2]> {
        let info = &self.table.legend().grids()[0];
        let mut swaps = Vec::new();
        for slot in (0..info.area()).map(|index| Slot::from_index(index, info.depth)) {
            let Slot { lane, position } = slot;
            let mut others = vec![
                Slot::new(lane + 1, position + 1),
                Slot::new(lane + 1, position.wrapping_sub(1)),
                Slot::new(lane + 2, position),
                Slot::new(lane, position + 2),
            ];
            if lane == 0 && info.lanes > 2 {
                others.extend([position, position + 1].map(|at| Slot::new(info.lanes - 1, at)));
            }
            swaps.extend(others.into_iter().filter(|&other| info.has(other)).map(|o| [slot, o]));
        }
        swaps
    }

    /// Asks the engine to play `mv`, and judges its answer.
    pub(super) fn play(&mut self, mv: Move, program: &mut Program) {
        let question = mv.question(&self.table, self.turns.len() + 1, self.colors);
        let before = self.table.clone();
        let mut turn = Exchange {
            mv,
            before,
            question,
            answer: Value::Null,
            boards: Vec::new(),
            steps: Vec::new(),
        };
        self.fault = self.judge(&mut turn, program).err();
        self.is_over = turn.answer["over"] == true;
        self.table.clone_from(turn.boards.last().unwrap_or(&turn.before));
        self.turns.push(turn);
    }

    /// Plays `moves`, up to a fault or the game's end.
    pub(super) fn play_all(&mut self, moves: &[Move], program: &mut Program) {
        for mv in moves {
            if self.fault.is_none() && !self.is_over {
                self.play(mv.clone(), program);
            }
        }
    }

    /// Ends the program, which is at fault if it has more to say.
    pub(super) fn finish(&mut self, program: &mut Program) {
        if self.fault.is_none() {
            self.fault = program.finish().err().map(Fault::Program);
        }
    }

    fn judge(&self, turn: &mut Exchange, program: &mut Program) -> Result<(), Fault> {
        turn.answer = program.ask(&turn.question).map_err(Fault::Program)?;
        turn.boards = self.read_boards(&turn.answer).map_err(Fault::Answer)?;
        let action = match turn.mv.cells[..] {
            [first, second] => Action::Swap([first, second].map(|cell| self.place(cell).slot)),
            _ => Action::NoSwap,
        };
        turn.steps = self.explainer.explain(&turn.before, action, &turn.boards);
        let mut events = Events::new();
        for event in turn.steps.iter().flat_map(Events::iter) {
            events.push(event);
        }
        let verdict = judge(&mut turn.before.clone(), None, &events, Some(self.explainer.laws()));
        verdict.map_err(|breach| Fault::Law(breach.violation, breach.event))
    }

    fn read_boards(&self, answer: &Value) -> Result<Vec<Table>, String> {
        let boards = answer["boards"].as_array();
        let boards = boards.ok_or("the answer must be an object with a list of `boards`")?;
        if boards.len() > MOST_BOARDS {
            return Err(format!("the answer has over {MOST_BOARDS} boards: the move never ends"));
        }
        let mut tables: Vec<Table> = Vec::new();
        for (index, rows) in boards.iter().enumerate() {
            let mut table = self.table.clone();
            let problem = |problem| format!("in board {} of the answer, {problem}", index + 1);
            read_grid(&mut table, BOARD, rows).map_err(problem)?;
            tables.push(table);
        }
        Ok(tables)
    }

    fn place(&self, [row, column]: Cell) -> Place {
        let place = self.table.legend().place_at(BOARD, row as u16, column as u16);
        place.expect("the cell is on the board")
    }

    fn cell(&self, slot: Slot) -> Cell {
        let (row, column) = self.table.legend().row_and_column(Place { grid: BOARD, slot });
        [row as usize, column as usize]
    }
}
