//! Reads the other field: what it could fire, and how soon.

use popcade_games::puyo::kernel::Plane;
use popcade_games::puyo::{Pair, Puyo};
use popcade_games::versus::timing;

use super::search::{ChainSearch, JAB_STEPS};
use super::size::{self, FULL_SIZE, PUYO_SIZE, TURN_FRAMES};
use super::timeline::{FiredChain, SeatState, VISIBLE_PAIRS};
use crate::puyo::beam::Line;
use crate::puyo::{COLUMNS, ENTRY_COLUMN};

/// Beyond the search, the opponent's chain is assumed to grow once in this many frames.
const GROWTH_FRAMES: u32 = 120;

/// The garbage of a chain that needs unseen pairs is raised to this percentage. The opponent knows
/// what it is building, and so does better than our narrow search of its field.
const UNSEEN_CHAIN_PERCENT: i32 = 130;
/// The puyos that each garbage puyo puts out of use.
const SPOILED_PER_GARBAGE: u32 = 2;

/// A chain that the opponent could fire.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// The frame of the decision that sets it off.
    start: u32,
    /// The frame on which it ends.
    pub(super) rest: u32,
    /// What is left of its garbage after offsetting.
    pub(super) garbage: i32,
    pub(super) size: i32,
}

impl Reply {
    fn of(chain: &FiredChain, target: u32) -> Reply {
        let mut made = chain.made as i32;
        if chain.depth >= VISIBLE_PAIRS {
            made =
                made.max(size::garbage(FULL_SIZE, target).min(made * UNSEEN_CHAIN_PERCENT / 100));
        }
        let garbage = made - chain.owed as i32;
        Reply { start: chain.start, rest: chain.rest, garbage, size: size::of(chain.points) }
    }
}

/// The replies that are worth keeping: one is dropped if another starts as soon and sends as much.
#[derive(Default)]
struct Replies(Vec<Reply>);

impl Replies {
    fn add(&mut self, new: Reply) {
        let beats = |a: &Reply, b: &Reply| a.start <= b.start && a.garbage >= b.garbage;
        if new.garbage > 0 && !self.0.iter().any(|old| beats(old, &new)) {
            self.0.retain(|old| !beats(&new, old));
            self.0.push(new);
        }
    }

    /// Garbage falls at the first rest after its chain ends, so the turn under way still counts.
    fn in_time_for(&self, rest: u32) -> impl Iterator<Item = &Reply> {
        self.0.iter().filter(move |reply| reply.start < rest + timing::PAUSE)
    }
}

pub(super) struct Opponent {
    any: Replies,
    /// Those of each number of steps up to that of a jab. They leave the main chain standing.
    short: [Replies; JAB_STEPS as usize],
    /// The garbage that would fill the column in which pairs appear.
    pub(super) room: i32,
}

impl Opponent {
    /// Searches the field of `line` through `pairs`.
    pub(super) fn read<P: Plane>(
        search: &mut ChainSearch<P>,
        line: Line<P, SeatState>,
        pairs: &[Pair],
        width: usize,
    ) -> Opponent {
        let room = COLUMNS as i32 * (12 - i32::from(line.board.heights()[ENTRY_COLUMN])).max(0);
        let mut opponent = Opponent { any: Replies::default(), short: Default::default(), room };
        let target = search.conditions.target;
        search.start(line, pairs, width, &mut |chain, _| {
            let reply = Reply::of(chain, target);
            opponent.any.add(reply);
            if let Some(short) = opponent.short.get_mut(chain.steps as usize - 1) {
                short.add(reply);
            }
            0
        });
        let Some(&last) = search.lines().first() else { return opponent };
        let buried = |line: Line<P, SeatState>| line.board.cells_of(Puyo::Garbage).count();
        let most = FULL_SIZE - PUYO_SIZE * buried(last) as i32;
        let end = last.state.frame;
        opponent.grow(end, opponent.size_by(end), most, target);

        // A narrow search misses chains, so the mere number of its puyos is to be feared too.
        let puyos = line.board.colored().count() + 2 * VISIBLE_PAIRS as u32;
        let spoiled = SPOILED_PER_GARBAGE * (buried(line) + line.state.owed());
        if let Some(puyos) = puyos.checked_sub(spoiled) {
            let start = line.state.frame + VISIBLE_PAIRS as u32 * TURN_FRAMES as u32;
            opponent.grow(start, size::of_loose(puyos), most, target);
        }
        opponent
    }

    /// Lets a chain of `size` grow from the frame `start` on, until it has the size `most`.
    fn grow(&mut self, mut start: u32, mut size: i32, most: i32, target: u32) {
        while size < most {
            start += GROWTH_FRAMES;
            size = (size + size::growth(GROWTH_FRAMES as i32)).min(most);
            let rest = start + size::frames(size);
            self.any.add(Reply { start, rest, garbage: size::garbage(size, target), size });
        }
    }

    /// Its best replies to a chain that ends on the frame `rest`.
    pub(super) fn replies(&self, rest: u32) -> impl Iterator<Item = &Reply> {
        self.any.in_time_for(rest)
    }

    /// Its best short replies to such a chain, each with its number of steps.
    pub(super) fn short_replies(&self, rest: u32) -> impl Iterator<Item = (i32, &Reply)> {
        let by_steps = (1..).zip(&self.short);
        by_steps.flat_map(move |(steps, all)| all.in_time_for(rest).map(move |one| (steps, one)))
    }

    /// The size of the best chain that it could start by `frame`.
    pub(super) fn size_by(&self, frame: u32) -> i32 {
        self.replies(frame).map(|reply| reply.size).fold(0, i32::max)
    }
}
