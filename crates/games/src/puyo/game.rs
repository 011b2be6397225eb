//! A solo game in progress.

mod saved;
mod view;

use popcade_core::{Outcome, Sink, Table};

use super::chain::{ALL_CLEAR_GARBAGE, TARGET_POINTS};
use super::kernel::{Board, GoalProgress, Job, Plane, dispatch};
use super::legend::{self, Counter, FIELD, QUEUE};
use super::queue::{self, QUEUE_PAIRS};
use super::report::Reporter;
use super::{Chain, Field, Move, Pair, Setup};
use crate::engine::Sealed;
use crate::{Engine, Refusal, RestoreError, Rules, TextError};

/// A solo game of Puyo Puyo.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    setup: Setup,
    field: Field,
    dealt: [Pair; QUEUE_PAIRS],
    moves: u32,
    score: u64,
    waves: u32,
    last_chain: Chain,
    best_chain: u32,
    best_chain_score: u32,
    garbage_sent: u64,
    all_clear: bool,
    /// What counts toward a goal that adds up over moves.
    carried: u32,
    won: bool,
}

impl Game {
    /// The field of the player whose move it is.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The pairs that the player sees, the one in hand first.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = Pair> {
        let shown = self.setup.visible_pairs().min(self.moves_left() as usize);
        (self.moves as usize..self.moves as usize + shown).map(|index| self.pair(index))
    }

    /// The number of pairs that may still be placed.
    pub fn moves_left(&self) -> u32 {
        self.setup.moves() - self.moves
    }

    /// The chain of the last move, or of the opening.
    pub fn last_chain(&self) -> Chain {
        self.last_chain
    }

    /// The most steps in a chain so far.
    pub fn best_chain(&self) -> u32 {
        self.best_chain
    }

    /// The most points from a chain so far.
    pub fn best_chain_score(&self) -> u32 {
        self.best_chain_score
    }

    /// The garbage that an opponent would have been sent: one for each 70 points, and 30 with
    /// the first pop after an all clear.
    pub fn garbage_sent(&self) -> u64 {
        self.garbage_sent
    }

    /// Whether the bonus of an all clear waits for the next pop.
    pub fn has_all_clear(&self) -> bool {
        self.all_clear
    }

    fn pair(&self, index: usize) -> Pair {
        self.setup.pairs().map_or(self.dealt[index % QUEUE_PAIRS], |pairs| pairs[index])
    }

    fn has_goal_counter(&self) -> bool {
        self.setup.legend().counter(Counter::Goal.id()).is_some()
    }

    /// Runs the chain on the field and books it.
    #[inline(always)]
    fn resolve<P: Plane>(
        &mut self,
        board: &mut Board<P>,
        report: &mut Reporter<'_>,
    ) -> GoalProgress {
        let goal = self.setup.goal();
        let mut progress = GoalProgress::new(self.carried);
        let mut score = 0;
        let length = board.run_chain(
            self.setup.hidden_garbage(),
            #[inline(always)]
            |step| {
                let points = step.score();
                score += points;
                if let Some(goal) = goal {
                    progress.add(goal, step);
                }
                if report.listens() {
                    report.count(Counter::Wave, 1);
                    report.groups(step.before.field().board(), step.popped.bits(), points);
                    report.pop(step.cleared.bits());
                    report.soften(self.setup.legend(), step.softened.bits());
                    report.count(Counter::Score, points);
                    report.falls(step.before.occupied().without(step.cleared).bits());
                }
            },
        );
        self.field = board.field();
        self.carried = progress.carried;
        self.last_chain = Chain { length, score };
        if length > 0 {
            self.book_chain(report);
        }
        progress
    }

    fn book_chain(&mut self, report: &mut Reporter<'_>) {
        let Chain { length, score } = self.last_chain;
        let leftover = (self.score % u64::from(TARGET_POINTS)) as u32;
        let bonus = if self.all_clear { ALL_CLEAR_GARBAGE } else { 0 };
        let sent = (leftover + score) / TARGET_POINTS + bonus;
        let all_clear = self.field.is_empty();
        report.count(Counter::BestChain, length.saturating_sub(self.best_chain));
        report.count(Counter::BestChainScore, score.saturating_sub(self.best_chain_score));
        report.count(Counter::GarbageSent, sent);
        report.count(Counter::AllClear, i64::from(all_clear) - i64::from(self.all_clear));
        self.score += u64::from(score);
        self.waves += length;
        self.best_chain = self.best_chain.max(length);
        self.best_chain_score = self.best_chain_score.max(score);
        self.garbage_sent += u64::from(sent);
        self.all_clear = all_clear;
    }

    fn drop_garbage(&mut self, report: &mut Reporter<'_>) {
        for drop in self.setup.drops_after(self.moves) {
            report.falls(self.field.board().occupied());
            let board = self.field.board().settled();
            let cells = board.garbage_landing(drop.garbage);
            self.field = board.with_garbage(drop.garbage).field();
            report.enter(legend::DROP, self.field.board(), cells);
        }
    }

    fn advance_queue(&mut self, report: &mut Reporter<'_>) {
        let waiting = self.pairs().len() - 1;
        self.moves += 1;
        if report.listens() {
            report.count(Counter::MovesLeft, -1);
            report.advance(waiting);
            report.deal(waiting, self.pairs().skip(waiting));
        }
    }
}

/// One move of a game that is not over.
struct Turn<'a>(&'a mut Game, Move, Reporter<'a>);

impl Job for Turn<'_> {
    type Output = Result<(), Refusal>;

    #[inline(always)]
    fn run<P: Plane>(self) -> Result<(), Refusal> {
        let Turn(game, mv, mut report) = self;
        let board = Board::<P>::load(&game.field).settled();
        if !board.moves().contains(mv) {
            return Err(game.field.unreachable(mv));
        }
        if report.listens() {
            report.falls(game.field.board().occupied());
            report.place(board.landing(mv).map(P::bits));
        }
        let mut board = board.place(game.pair(game.moves as usize), mv);
        let progress = game.resolve(&mut board, &mut report);
        game.won = game.setup.goal().is_some_and(|goal| progress.meets(goal, board));
        game.advance_queue(&mut report);
        if game.won {
            report.count(Counter::Goal, game.has_goal_counter());
        } else {
            game.drop_garbage(&mut report);
        }
        Ok(())
    }
}

impl Sealed for Game {}

impl Engine for Game {
    type Setup = Setup;
    type Move = Move;

    fn start(setup: &Setup, seed: u64, sink: &mut dyn Sink) -> Game {
        let mut game = Game {
            setup: setup.clone(),
            field: *setup.field(),
            dealt: queue::deal(seed, setup.colors()),
            moves: 0,
            score: 0,
            waves: 0,
            last_chain: Chain::default(),
            best_chain: 0,
            best_chain_score: 0,
            garbage_sent: 0,
            all_clear: false,
            carried: 0,
            won: false,
        };
        let mut report = Reporter::new(sink);
        let mut board = game.field.board();
        report.count(Counter::MovesLeft, setup.moves());
        report.enter(legend::SPAWN, board, board.occupied());
        report.deal(0, game.pairs());
        if setup.opening_chain() {
            game.resolve(&mut board, &mut report);
            // A goal counts only what the player pops, as it does on every puzzle site.
            game.carried = 0;
        }
        game.drop_garbage(&mut report);
        game
    }

    fn try_play(&mut self, mv: Move, sink: &mut dyn Sink) -> Result<(), Refusal> {
        match self.outcome() {
            Some(outcome) => Err(Refusal::over(outcome)),
            None => dispatch(Turn(self, mv, Reporter::new(sink))),
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() { Vec::new() } else { self.field.placements() }
    }

    fn outcome(&self) -> Option<Outcome> {
        // A level of no moves only shows a field, so nobody dies in it.
        let dead = self.setup.moves() > 0 && self.field.is_dead();
        match (self.won, dead, self.moves_left(), self.setup.goal()) {
            (true, ..) => Some(Outcome::Won),
            (_, true, ..) | (.., 0, Some(_)) => Some(Outcome::Lost),
            (.., 0, None) => Some(Outcome::Finished),
            _ => None,
        }
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn seat(&self) -> u8 {
        0
    }

    fn moves_played(&self) -> u32 {
        self.moves
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn table(&self) -> Table {
        let mut table = Table::new(self.setup.legend().clone());
        legend::set_field(&mut table, FIELD, &self.field);
        legend::set_queue(&mut table, QUEUE, self.pairs());
        for (counter, value) in [
            (Counter::Score, self.score as i64),
            (Counter::MovesLeft, self.moves_left().into()),
            (Counter::Wave, self.waves.into()),
            (Counter::BestChain, self.best_chain.into()),
            (Counter::BestChainScore, self.best_chain_score.into()),
            (Counter::GarbageSent, self.garbage_sent as i64),
            (Counter::AllClear, self.all_clear.into()),
        ] {
            table.set_counter(counter.id(), value);
        }
        if self.has_goal_counter() {
            table.set_counter(Counter::Goal.id(), self.won.into());
        }
        table
    }

    fn reseed(&mut self, seed: u64) {
        let mut dealt = queue::deal(seed, self.setup.colors());
        for index in (self.moves as usize..).take(self.pairs().len()) {
            dealt[index % QUEUE_PAIRS] = self.dealt[index % QUEUE_PAIRS];
        }
        self.dealt = dealt;
    }

    fn save(&self) -> Vec<u8> {
        saved::save(self)
    }

    fn restore(setup: &Setup, bytes: &[u8]) -> Result<Game, RestoreError> {
        saved::restore(setup, bytes)
    }

    fn parse_move(_: &Setup, text: &str) -> Result<Move, TextError> {
        text.parse()
    }

    fn move_code(_: &Setup, mv: Move) -> u32 {
        mv.code()
    }

    fn move_from_code(_: &Setup, code: u32) -> Option<Move> {
        Move::from_code(code)
    }
}
