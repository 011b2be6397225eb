//! What a chain is worth against the opponent.
//!
//! Every value is a *lead*, in the unit of a chain's [`size`]. At 0 the match is level, and at 100
//! the bot is as well off as if its chain were four steps the longer.

use super::opponent::{Opponent, Reply};
use super::search::HORIZON;
use super::size::{self, FULL_SIZE, STEP_SIZE, TURN_FRAMES};
use super::timeline::{Conditions, FiredChain, VISIBLE_PAIRS};

/// The lead of a dead player.
pub(super) const LOST: i32 = -100_000;
/// The lowest lead that garbage can give. Beyond it, more garbage makes no difference.
const WORST_EXCHANGE: i32 = -1000;
/// The lead from sending enough garbage to kill, and the most from sending any more.
const KILL: i32 = 420;
const OVERKILL: i32 = 520;
/// The garbage that the opponent hardly feels.
const HARMLESS_GARBAGE: i32 = 3;
/// The garbage that a player digs through.
const DIGGABLE_GARBAGE: i32 = 24;
/// The room of a field that has fired its chain.
const EMPTIED_ROOM: i32 = 60;
/// The percentage of a second chain that counts, since a third may answer it.
const SECOND_CHAIN: i32 = 70;
/// The percentage by which a chain that is yet to be built may be misjudged.
const UNCERTAINTY: i32 = 50;
/// The lead lost with each pair before a chain is fired, and more with each that is out of sight.
const DELAY: i32 = 3;
const UNSEEN: i32 = 8;
/// What is taken off the lead for firing first, in case of a reply that was not foreseen: for the
/// main chain, and for a jab.
const CAUTION: i32 = 70;
const JAB_RISK: i32 = 25;
/// The size of a chain of 12 or so.
const LATE_SIZE: i32 = 260;
/// A chain that makes less garbage than this decides nothing.
const LEAST_MAIN_GARBAGE: u32 = 6;
/// The lead that wins three matches in four.
const CLEAR_LEAD: i64 = 100;

pub(super) struct LeadEstimator<'a> {
    opponent: &'a Opponent,
    conditions: Conditions,
    /// The size of the opponent's chain by the time that the bot's lines end.
    to_beat: i32,
}

impl<'a> LeadEstimator<'a> {
    pub(super) fn new(opponent: &'a Opponent, conditions: Conditions) -> LeadEstimator<'a> {
        let to_beat = opponent.size_by(conditions.now + HORIZON as u32 * TURN_FRAMES as u32);
        LeadEstimator { opponent, conditions, to_beat }
    }

    /// The lead from having `chain` ready, and building on.
    pub(super) fn held(&self, chain: &FiredChain) -> i32 {
        let late = (chain.start - self.conditions.now) as i32 - chain.depth as i32 * TURN_FRAMES;
        chain.lead + size::of(chain.points) - self.to_beat - size::growth(late)
    }

    /// The lead from living on with no chain.
    pub(super) fn without_chain(&self) -> i32 {
        -self.to_beat - KILL / 2
    }

    /// The lead from firing `chain` as the main chain, if the opponent does its best.
    pub(super) fn fired(&self, chain: &FiredChain) -> i32 {
        if chain.made < LEAST_MAIN_GARBAGE {
            return LOST;
        }
        let ready = self.opponent.size_by(chain.rest);
        let mut lead = self.exchange(chain, None) - ready;
        for reply in self.opponent.replies(chain.rest) {
            lead = lead.min(self.exchange(chain, Some(reply)) - (ready - reply.size));
        }
        let unseen = (chain.depth + 1).saturating_sub(VISIBLE_PAIRS) as i32;
        // A whole field's chain has nothing to wait for.
        let is_early = chain.owed < LEAST_MAIN_GARBAGE && size::of(chain.points) < LATE_SIZE;
        let caution = if is_early { CAUTION } else { 0 };
        lead + chain.lead.min(0) - caution - DELAY * chain.depth as i32 - UNSEEN * unseen
    }

    /// The lead from `chain`, the reply, and a second chain that is built while the reply runs.
    fn exchange(&self, chain: &FiredChain, reply: Option<&Reply>) -> i32 {
        let answered = reply.map_or(0, |reply| reply.garbage);
        let second =
            self.second_chain(chain, reply.map_or(self.conditions.commit, |reply| reply.rest));
        let margin = chain.surplus() + second - answered;
        let room = if margin > 0 && reply.is_none() { self.opponent.room } else { EMPTIED_ROOM };
        chain.kept + harm(margin, room + (answered + second) * UNCERTAINTY / 100)
    }

    /// The garbage that the bot can count on making after `chain`, if it has until the frame `end`.
    fn second_chain(&self, chain: &FiredChain, end: u32) -> i32 {
        if end <= chain.rest {
            return 0;
        }
        let size = (chain.kept + size::growth((end - chain.rest) as i32)).min(FULL_SIZE);
        size::garbage(size, self.conditions.target) * SECOND_CHAIN / 100
    }

    /// What a line gains by firing the short chain `chain` beside its main one. The opponent takes
    /// the garbage, or spends puyos on a short reply, or fires more than the bot can then answer.
    pub(super) fn jabbed(&self, chain: &FiredChain) -> i32 {
        let sent = chain.surplus();
        if sent <= 0 {
            return 0;
        }
        let mut gain = harm(sent, self.opponent.room);
        for (steps, reply) in self.opponent.short_replies(chain.rest) {
            gain = gain.min(STEP_SIZE * steps + harm(sent - reply.garbage, EMPTIED_ROOM));
        }
        for reply in self.opponent.replies(chain.rest) {
            let margin = sent + self.second_chain(chain, reply.rest) - reply.garbage;
            if margin < 0 {
                gain = gain.min(harm(margin, EMPTIED_ROOM + reply.garbage * UNCERTAINTY / 100));
            }
        }
        gain.min((gain - JAB_RISK).max(0))
    }
}

/// The lead from `garbage` falling on a field that `room` of it would fill.
fn harm(garbage: i32, room: i32) -> i32 {
    let felt = if garbage > 0 { (garbage - HARMLESS_GARBAGE).max(0) } else { garbage };
    let lead = i64::from(KILL) * i64::from(felt) / i64::from(room + DIGGABLE_GARBAGE);
    lead.clamp(WORST_EXCHANGE.into(), OVERKILL.into()) as i32
}

/// The chance of winning with `lead`, from -1,000,000 to 1,000,000. Guesses are averaged by it, so
/// that no lucky one outweighs several deaths.
pub(super) fn chance(lead: i32) -> i64 {
    let lead = i64::from(lead);
    1_000_000 * lead / (lead.abs() + CLEAR_LEAD)
}
