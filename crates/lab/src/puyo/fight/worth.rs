//! What a chain is worth against the opponent.
//!
//! Every value is a *lead*, in the unit of a chain's [`size`]. At 0 the match is level, and at 100
//! the bot is as well off as if its chain were four steps the longer.

use super::ledger::{Course, SIGHT, Shot};
use super::opponent::{Opponent, Reply};
use super::search::HORIZON;
use super::size::{self, FULL_SIZE, STEP_SIZE, TURN_FRAMES};

/// The lead of a dead player.
pub(super) const LOST: i32 = -100_000;
/// The lead from the most garbage that tells one lost exchange from another.
const ROUTED: i32 = -1000;
/// The lead from sending enough garbage to kill, and the most from sending any more.
const KILL: i32 = 420;
const OVERKILL: i32 = 520;
/// The garbage that the opponent hardly feels.
const SHRUGGED: i32 = 3;
/// The garbage that a player digs through.
const DUG: i32 = 24;
/// The room of a field that has fired its chain.
const EMPTIED_ROOM: i32 = 60;
/// The percentage of a second chain that counts, since a third may answer it.
const SECOND_CHAIN: i32 = 70;
/// The percentage by which a chain that is yet to be built may be misjudged.
const UNCERTAINTY: i32 = 50;
/// The lead lost with each pair before a chain is fired, and more with each that is out of sight.
const DELAY: i32 = 3;
const UNSEEN: i32 = 8;
/// The lead that firing first must win, as the main chain and as a jab, for the reply that was not
/// foreseen.
const CAUTION: i32 = 70;
const JAB_RISK: i32 = 25;
/// The size of a chain of 12 or so.
const LATE_SIZE: i32 = 260;
/// A chain that makes less garbage than this decides nothing.
const LEAST_MAIN: u32 = 6;
/// The lead that wins three matches in four.
const CLEAR_LEAD: i64 = 100;

pub(super) struct Worth<'a> {
    opponent: &'a Opponent,
    course: Course,
    /// The size of the opponent's chain by the time that the bot's lines end.
    to_beat: i32,
}

impl<'a> Worth<'a> {
    pub(super) fn new(opponent: &'a Opponent, course: Course) -> Worth<'a> {
        let to_beat = opponent.size_by(course.now + HORIZON as u32 * TURN_FRAMES as u32);
        Worth { opponent, course, to_beat }
    }

    /// The lead from having `shot` ready, and building on.
    pub(super) fn held(&self, shot: &Shot) -> i32 {
        let late = (shot.start - self.course.now) as i32 - shot.depth as i32 * TURN_FRAMES;
        shot.lead + size::of(shot.points) - self.to_beat - size::growth(late)
    }

    /// The lead from living on with no chain.
    pub(super) fn unarmed(&self) -> i32 {
        -self.to_beat - KILL / 2
    }

    /// The lead from firing `shot` as the main chain, if the opponent does its best.
    pub(super) fn fired(&self, shot: &Shot) -> i32 {
        if shot.made < LEAST_MAIN {
            return LOST;
        }
        let ready = self.opponent.size_by(shot.rest);
        let mut lead = self.exchange(shot, None) - ready;
        for reply in self.opponent.replies(shot.rest) {
            lead = lead.min(self.exchange(shot, Some(reply)) - (ready - reply.size));
        }
        let unseen = (shot.depth + 1).saturating_sub(SIGHT) as i32;
        // A whole field's chain has nothing to wait for.
        let is_early = shot.owed < LEAST_MAIN && size::of(shot.points) < LATE_SIZE;
        let caution = if is_early { CAUTION } else { 0 };
        lead + shot.lead.min(0) - caution - DELAY * shot.depth as i32 - UNSEEN * unseen
    }

    /// The lead from `shot`, the reply, and a second chain that is built while the reply runs.
    fn exchange(&self, shot: &Shot, reply: Option<&Reply>) -> i32 {
        let answered = reply.map_or(0, |reply| reply.garbage);
        let second = self.second_chain(shot, reply.map_or(self.course.commit, |reply| reply.rest));
        let margin = shot.surplus() + second - answered;
        let room = if margin > 0 && reply.is_none() { self.opponent.room } else { EMPTIED_ROOM };
        shot.kept + harm(margin, room + (answered + second) * UNCERTAINTY / 100)
    }

    /// The garbage that the bot can count on making after `shot`, if it has until the frame `end`.
    fn second_chain(&self, shot: &Shot, end: u32) -> i32 {
        if end <= shot.rest {
            return 0;
        }
        let size = (shot.kept + size::growth((end - shot.rest) as i32)).min(FULL_SIZE);
        size::garbage(size, self.course.target) * SECOND_CHAIN / 100
    }

    /// What a line gains by firing the short chain `shot` beside its main one. The opponent takes
    /// the garbage, or spends puyos on a short reply, or fires more than the bot can then answer.
    pub(super) fn jabbed(&self, shot: &Shot) -> i32 {
        let sent = shot.surplus();
        if sent <= 0 {
            return 0;
        }
        let mut gain = harm(sent, self.opponent.room);
        for (steps, reply) in self.opponent.short_replies(shot.rest) {
            gain = gain.min(STEP_SIZE * steps + harm(sent - reply.garbage, EMPTIED_ROOM));
        }
        for reply in self.opponent.replies(shot.rest) {
            let margin = sent + self.second_chain(shot, reply.rest) - reply.garbage;
            if margin < 0 {
                gain = gain.min(harm(margin, EMPTIED_ROOM + reply.garbage * UNCERTAINTY / 100));
            }
        }
        gain.min((gain - JAB_RISK).max(0))
    }
}

/// The lead from `garbage` falling on a field that `room` of it would fill.
fn harm(garbage: i32, room: i32) -> i32 {
    let felt = if garbage > 0 { (garbage - SHRUGGED).max(0) } else { garbage };
    let lead = i64::from(KILL) * i64::from(felt) / i64::from(room + DUG);
    lead.clamp(ROUTED.into(), OVERKILL.into()) as i32
}

/// The chance of winning with `lead`, from -1,000,000 to 1,000,000. Guesses are averaged by it, so
/// that no lucky one outweighs several deaths.
pub(super) fn chance(lead: i32) -> i64 {
    let lead = i64::from(lead);
    1_000_000 * lead / (lead.abs() + CLEAR_LEAD)
}
