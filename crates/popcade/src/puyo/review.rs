//! A game gone through move by move, with the moves that were clearly wrong.

mod report;

use std::cmp::Reverse;

use popcade_lab::parallel;
use popcade_lab::puyo::{judge_move, judge_move_in_match};

pub use self::report::Review;
use super::suggest::open_ended;
use super::{Coach, Finding, FindingKind, Move, Pair, Position};
use crate::bots::View;
use crate::replay::History;
use crate::table::Silence;
use crate::{Engine, Game, Progress, Rules, TextError};

/// Asks the [`Coach`] about each move of a game, a puzzle or one seat of a match.
///
/// ```
/// use popcade::puyo::{FindingKind, ReviewQuery};
///
/// // The puzzle is solved by 23 43, and this link starts with 1N.
/// let link = "https://ishikawapuyo.net/simu/pn.html?80w80w_A061__270";
/// let review = ReviewQuery::new(&link.parse()?)?.run()?;
/// assert_eq!((review.findings[0].number, review.findings[0].kind), (1, FindingKind::LostPuzzle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ReviewQuery {
    history: History<Game>,
    /// Whether the game is judged as the start of a longer one. A link ends where its writer
    /// stopped, and the player did not know that the pairs would run out there.
    is_open_ended: bool,
    warnings: Vec<String>,
    coach: Coach,
    seat: u8,
    top: usize,
    threads: usize,
    progress: Progress,
}

/// A move, and the game in which it was made.
struct Decision {
    game: Game,
    played: Move,
}

impl ReviewQuery {
    /// Reviews the placements of a link. Without a goal, it is taken as part of a longer game.
    pub fn new(position: &Position) -> Result<ReviewQuery, TextError> {
        let link = &position.link;
        link.play()?;
        let mut history = History::<Game>::new(&link.setup()?.into(), 0);
        for mv in link.moves() {
            history.push(mv.into());
        }
        let mut query = ReviewQuery::of_history(history);
        query.is_open_ended = link.goal.is_none();
        query.warnings.clone_from(&position.warnings);
        let late = link.pairs().filter(|(_, mv)| mv.is_some()).count() - link.moves().len();
        if late > 0 {
            query
                .warnings
                .push(format!("{late} placements follow an unplaced pair, and are left out"));
        }
        Ok(query)
    }

    /// Reviews a recorded game of `puyo` or `puyo-versus`.
    pub fn of_history(history: History<Game>) -> ReviewQuery {
        ReviewQuery {
            history,
            is_open_ended: false,
            warnings: Vec::new(),
            coach: Coach::new(),
            seat: 0,
            top: 3,
            threads: 1,
            progress: Progress::new(),
        }
    }

    /// The coach to ask, with its budget and seed.
    pub fn coach(self, coach: Coach) -> ReviewQuery {
        ReviewQuery { coach, ..self }
    }

    /// The seat whose moves are reviewed in a match. The default is 0.
    pub fn seat(self, seat: u8) -> ReviewQuery {
        ReviewQuery { seat, ..self }
    }

    /// Keeps only this many costly moves, the costliest. The default is 3. Other findings all stay.
    pub fn top(self, top: usize) -> ReviewQuery {
        ReviewQuery { top, ..self }
    }

    /// The threads to use: one, unless this is called, and one for each core if it is given 0. The
    /// review does not depend on it.
    pub fn threads(self, threads: usize) -> ReviewQuery {
        ReviewQuery { threads, ..self }
    }

    /// Counts moves in `progress`. If that is cancelled, the review covers the first moves only.
    pub fn progress(self, progress: &Progress) -> ReviewQuery {
        ReviewQuery { progress: progress.clone(), ..self }
    }

    /// Asks. It fails for another game, a seat that does not exist, or one that has made no move.
    pub fn run(&self) -> Result<Review, TextError> {
        let decisions = self.decisions()?;
        self.progress.expect(decisions.len() as u64);
        let mut findings = Vec::new();
        let mut moves = 0;
        let judge = |index: u64| self.judge(&decisions[index as usize]);
        // The only error is a cancellation, which leaves `moves` short.
        _ = parallel::in_order(decisions.len() as u64, self.threads, judge, |finding| {
            findings.extend(finding);
            moves += 1;
            self.progress.advance(1);
            if self.progress.is_cancelled() { Err(()) } else { Ok(()) }
        });
        Ok(Review {
            seat: decisions[0].game.as_versus().map(|_| self.seat),
            moves,
            complete: moves as usize == decisions.len(),
            findings: self.keep_costliest(findings),
            warnings: self.warnings.clone(),
            history: self.history.clone(),
        })
    }

    fn decisions(&self) -> Result<Vec<Decision>, TextError> {
        let mut game = self.history.first_state(&mut Silence);
        let is_match = game.as_versus().is_some();
        if !is_match && game.as_puyo().is_none() {
            let name = game.setup().game();
            return Err(TextError::new(format!("only Puyo can be reviewed, and this is {name}")));
        }
        let last_seat = u8::from(is_match);
        if self.seat > last_seat {
            let seat = self.seat;
            return Err(TextError::new(format!(
                "there is no seat {seat}: the last is {last_seat}"
            )));
        }
        let mut decisions = Vec::new();
        for &mv in self.history.moves() {
            if let crate::Move::Puyo(played) = mv
                && game.seat() == self.seat
            {
                decisions.push(Decision { game: game.clone(), played });
            }
            game.play(mv).expect("a history holds only accepted moves");
        }
        if decisions.is_empty() {
            let error = TextError::new("there is nothing to review: no pair has been placed");
            return Err(error.with_help("`puyo suggest` gives the best moves of a position"));
        }
        Ok(decisions)
    }

    fn judge(&self, decision: &Decision) -> Option<Finding> {
        let Decision { game, played } = decision;
        if let Some(view) = View::of(game).as_versus() {
            return judge_move_in_match(view, *played);
        }
        let game = game.as_puyo()?;
        if !self.is_open_ended {
            return judge_move(&self.coach, View::of(game), *played);
        }
        let pairs: Vec<Pair> = game.pairs().collect();
        let longer = open_ended(game, &pairs).expect("its settings are those of a game");
        let mut finding = judge_move(&self.coach, View::of(&longer), *played)?;
        finding.number = game.moves_played() + 1;
        Some(finding)
    }

    fn keep_costliest(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        let is_costly = |finding: &Finding| finding.kind == FindingKind::Costly;
        findings.sort_by_key(|finding| (is_costly(finding), Reverse(finding.cost)));
        let others = findings.partition_point(|finding| !is_costly(finding));
        findings.truncate(others.saturating_add(self.top));
        findings.sort_by_key(|finding| finding.number);
        findings
    }
}
