//! The bot that fights.
//!
//! It first reads what the opponent could fire, and when. Then it searches its own field as the
//! builder does, but on the match's clock, with the garbage that is due. Each chain that a line
//! finds is valued twice: as fired against the opponent's best reply, and as held for later.
//! It has no separate rules for countering, jabbing or finishing: they follow from those values.

mod lead;
mod opponent;
mod search;
mod size;
mod timeline;

use popcade_core::Rng;
use popcade_games::View;
use popcade_games::puyo::kernel::{Job, Plane, dispatch_search};
use popcade_games::puyo::{Move, Pair, Puyo};
use popcade_games::versus::Game;

use self::lead::{LOST, LeadEstimator, chance};
use self::opponent::Opponent;
use self::search::{ChainSearch, HORIZON};
use self::timeline::{FiredChain, Start, VISIBLE_PAIRS};
use super::bag::{Bag, CROWDED, room};
use super::beam::{BRANCHING, ByMove, FirstMoves, MAX_WIDTH};

/// The positions judged for one move, unless the caller says otherwise.
const DEFAULT_BUDGET: u32 = 20_000;
/// The opponent's beam is this many times narrower than the bot's own.
const NARROWER: usize = 4;
/// So much garbage must be answered: it cannot be dug through in time.
const DEADLY_GARBAGE: u32 = 30;
/// With so few empty cells in reach, the next bad pairs may kill.
const NEARLY_FULL: u32 = 10;
/// With so few frames left to answer in, the colour that it waits for may not come.
const LAST_FRAMES: u32 = 480;
/// A move whose lines the beam has dropped is taken to be this far behind the best.
const DROPPED_PENALTY: i32 = 40;

/// The move with the best chance of winning, by a search of about `budget` positions.
pub(super) fn choose(view: View<'_, Game>, budget: Option<u32>, rng: &mut Rng) -> Move {
    dispatch_search(Fighter { view, budget: budget.unwrap_or(DEFAULT_BUDGET) as usize, rng })
}

struct Fighter<'a> {
    view: View<'a, Game>,
    budget: usize,
    rng: &'a mut Rng,
}

impl Job for Fighter<'_> {
    type Output = Move;

    fn run<P: Plane>(self) -> Move {
        let Fighter { view, budget, rng } = self;
        let colors = &Puyo::COLORS[..view.setup().colors().into()];
        let known: Vec<Pair> = view.known_pairs().take(HORIZON).collect();
        let width = (budget / BRANCHING / 2).isqrt().clamp(1, MAX_WIDTH);
        let Start { conditions, own, other } = Start::<P>::of(view);
        let mut search = ChainSearch::new(conditions);

        let mut bag = Bag::new(colors, false);
        let mut queue = view.opponent().pairs.to_vec();
        queue.resize_with(HORIZON, || bag.pair(rng));
        let opponent = Opponent::read(&mut search, other, &queue, width.div_ceil(NARROWER));
        let estimator = LeadEstimator::new(&opponent, conditions);

        let mut sure = Leads::new(&estimator);
        search.start(own, &known, 2 * width, &mut |chain, moves| sure.note(chain, moves));
        sure.note_survivors(search.first_moves(), known.len());
        let start = search.lines().to_vec();
        let searched = search.first_moves();

        let room = room(&view.own().field);
        let is_threatened = own.state.owed() >= DEADLY_GARBAGE;
        let is_late = is_threatened && conditions.commit < conditions.now + LAST_FRAMES;
        let is_in_danger = is_threatened || room <= NEARLY_FULL;
        let mut chances = [0; Move::ALL.len()];
        loop {
            let mut leads = sure;
            let mut bag = Bag::new(colors, is_late || room <= CROWDED);
            search.restart(&start, width);
            for placed in known.len() + 1..=HORIZON {
                search.advance(bag.pair(rng), &mut |chain, moves| leads.note(chain, moves));
                leads.note_survivors(search.first_moves(), placed);
            }
            if !is_in_danger {
                leads.raise_dropped(searched);
            }
            // The search knows each guess in advance. In danger, it must also count on no luck.
            let unlucky = if is_in_danger { &sure } else { &leads };
            for (index, sum) in chances.iter_mut().enumerate() {
                *sum += 2 * chance(leads.best[index]) + chance(unlucky.best[index]);
            }
            if known.len() == HORIZON || start.is_empty() || search.effort() >= budget {
                break;
            }
        }
        let leads_best_line = |mv| start.first().is_some_and(|line| line.first_moves.contains(mv));
        // Even if every line dies, the opponent may die first.
        let survives = |mv| {
            let mut line = own;
            conditions.play(&mut line, known[0], mv, true);
            !line.board.is_dead()
        };
        let rank = |&mv: &Move| (chances[mv.index()], leads_best_line(mv), survives(mv));
        view.legal_moves().into_iter().max_by_key(rank).expect("a match that goes on has a move")
    }
}

/// The best lead that a line of each first move has come to.
#[derive(Clone, Copy)]
struct Leads<'a> {
    estimator: &'a LeadEstimator<'a>,
    best: ByMove<i32>,
}

impl<'a> Leads<'a> {
    fn new(estimator: &'a LeadEstimator<'a>) -> Leads<'a> {
        Leads { estimator, best: [LOST; Move::ALL.len()] }
    }

    /// Credits `moves` with a chain, and gives what its line gains by it if it goes on.
    fn note(&mut self, chain: &FiredChain, moves: FirstMoves) -> i32 {
        self.raise(moves, self.estimator.fired(chain));
        if chain.depth < VISIBLE_PAIRS {
            return self.estimator.jabbed(chain);
        }
        // A chain in sight would be fired by following its line, so only a later one can be held.
        if chain.owed == 0 {
            self.raise(moves, self.estimator.held(chain));
        }
        0
    }

    /// With no chain at all, it is best to live long.
    fn note_survivors(&mut self, moves: FirstMoves, placed: usize) {
        let lead = if placed == HORIZON {
            self.estimator.without_chain()
        } else {
            LOST / (1 + placed as i32)
        };
        self.raise(moves, lead);
    }

    /// A move that lost its place in the beam is only a little worse for it, and must not look
    /// worse than firing too early.
    fn raise_dropped(&mut self, moves: FirstMoves) {
        let best = moves.map(|index| self.best[index]).fold(LOST, i32::max);
        self.raise(moves, best - DROPPED_PENALTY);
    }

    fn raise(&mut self, moves: FirstMoves, lead: i32) {
        for index in moves {
            self.best[index] = self.best[index].max(lead);
        }
    }
}
