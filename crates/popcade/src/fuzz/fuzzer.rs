//! The settings of a run, and the cases that they give.

use popcade_core::Rng;
use popcade_games::generate::FuzzInput;
use popcade_games::generate::boards::BoardStyle;
use popcade_games::generate::puyo::FieldStyle;
use popcade_games::match3::MAX_SIDE;

use super::case::Case;
use super::maid::HandCase;
use super::match3::{ResolveCase, SwapsCase};
use super::puyo::FieldCase;
use super::search::Search;
use super::{Program, ProgramError, Report};
use crate::maid::Hand;

/// What a program is asked. Each is the question of the `popcade` command of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// `field` in; any of `chains`, `score`, `final`, `garbage` and `all_clear` out.
    PuyoChain,
    /// `board` in; `swaps` out.
    Match3Swaps,
    /// `board` in; any of `steps`, `cleared` and `final` out.
    Match3Resolve,
    /// `hand` in; `pairs` or `after` out.
    MaidPairs,
}

/// Asks a program many cases of one [`Question`], and shrinks the first that it gets wrong.
///
/// By default the cases are the plainest kind. A setting for another question has no effect, and
/// a number out of its range counts as the nearest in it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fuzzer {
    question: Question,
    cases: Option<u64>,
    pub(super) seed: u64,
    pub(super) plain: bool,
    pub(super) threads: usize,
    colors: usize,
    garbage: bool,
    hard_garbage: bool,
    hidden_row: bool,
    gaps: bool,
    holes: bool,
    size: Option<(usize, usize)>,
    slots: usize,
}

impl Fuzzer {
    /// A run of the plainest cases, from seed 0.
    pub fn new(question: Question) -> Fuzzer {
        Fuzzer {
            question,
            cases: None,
            seed: 0,
            plain: false,
            threads: 0,
            colors: 7,
            garbage: false,
            hard_garbage: false,
            hidden_row: false,
            gaps: false,
            holes: false,
            size: None,
            slots: 14,
        }
    }

    /// How many cases to try: by default 2,000, or 200 for a plain program.
    pub fn cases(self, cases: u64) -> Fuzzer {
        Fuzzer { cases: Some(cases), ..self }
    }

    /// The same seed and settings give the same cases.
    pub fn seed(self, seed: u64) -> Fuzzer {
        Fuzzer { seed, ..self }
    }

    /// Starts the program for each case, with the board as text, and reads its bare answer.
    pub fn plain(self, plain: bool) -> Fuzzer {
        Fuzzer { plain, ..self }
    }

    /// How many copies of a plain program run at once; 0, the default, is one for each core.
    pub fn threads(self, threads: usize) -> Fuzzer {
        Fuzzer { threads, ..self }
    }

    /// Keeps to the first colours: 3 to 5 for Puyo, and 3 to 7 for match-3.
    pub fn colors(self, colors: u8) -> Fuzzer {
        Fuzzer { colors: colors.clamp(3, 7).into(), ..self }
    }

    /// Puts garbage, `O`, in Puyo fields.
    pub fn garbage(self, garbage: bool) -> Fuzzer {
        Fuzzer { garbage, ..self }
    }

    /// Puts hard garbage, `H`, in Puyo fields, and plain garbage too.
    pub fn hard_garbage(self, hard_garbage: bool) -> Fuzzer {
        Fuzzer { hard_garbage, ..self }
    }

    /// Gives Puyo fields their hidden thirteenth row.
    pub fn hidden_row(self, hidden_row: bool) -> Fuzzer {
        Fuzzer { hidden_row, ..self }
    }

    /// Leaves empty cells under puyos, and in match-3 boards.
    pub fn gaps(self, gaps: bool) -> Fuzzer {
        Fuzzer { gaps, ..self }
    }

    /// Leaves cells out of match-3 boards, as `#`.
    pub fn holes(self, holes: bool) -> Fuzzer {
        Fuzzer { holes, ..self }
    }

    /// Gives every match-3 board this size, up to 16 a side, even when it is shrunk. By default
    /// each side is from 3 to 9.
    pub fn size(self, rows: u8, columns: u8) -> Fuzzer {
        let side = |side: u8| usize::from(side).clamp(1, MAX_SIDE);
        Fuzzer { size: Some((side(rows), side(columns))), ..self }
    }

    /// The slots of each hand, up to [`Hand::MAX_SLOTS`]; 14 by default.
    pub fn slots(self, slots: u8) -> Fuzzer {
        Fuzzer { slots: usize::from(slots).clamp(1, Hand::MAX_SLOTS), ..self }
    }

    /// Tests `program`. It is an error only if that cannot be started: any other fault of the
    /// program's is the report's failure.
    pub fn run(&self, program: &mut Program) -> Result<Report, ProgramError> {
        let may_crop = self.size.is_none();
        match self.question {
            Question::PuyoChain => self.search(program, |input, number| {
                FieldCase::generate(input, self.field_style(), number)
            }),
            Question::Match3Swaps => self.search(program, |input, _| {
                let style = self.board_style(input);
                SwapsCase::generate(input, style, may_crop)
            }),
            Question::Match3Resolve => self.search(program, |input, _| {
                let style = self.board_style(input);
                ResolveCase::generate(input, style, may_crop)
            }),
            Question::MaidPairs => {
                self.search(program, |input, _| HandCase::generate(input, self.slots))
            }
        }
    }

    fn search<C: Case>(
        &self,
        program: &mut Program,
        generate: impl Fn(&mut FuzzInput<'_>, u64) -> C + Sync,
    ) -> Result<Report, ProgramError> {
        // Mixed first, so that runs with neighbouring seeds share no cases.
        let first_seed = Rng::new(self.seed).next_u64();
        let case =
            |number| generate(&mut FuzzInput::seeded(first_seed.wrapping_add(number)), number);
        let cases = self.cases.unwrap_or(if self.plain { 200 } else { 2000 });
        Search { program, seed: self.seed, plain: self.plain, threads: self.threads }
            .run(cases, case)
    }

    fn field_style(&self) -> FieldStyle {
        FieldStyle {
            rows: if self.hidden_row { 13 } else { 12 },
            colors: self.colors.min(5),
            garbage: self.garbage || self.hard_garbage,
            hard_garbage: self.hard_garbage,
            floating: self.gaps,
        }
    }

    fn board_style(&self, input: &mut FuzzInput<'_>) -> BoardStyle {
        let (rows, columns) =
            self.size.unwrap_or_else(|| (input.between(3..=9), input.between(3..=9)));
        BoardStyle { rows, columns, colors: self.colors, empty: self.gaps, holes: self.holes }
    }
}
