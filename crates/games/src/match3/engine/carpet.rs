//! Carpets, which spread over the matches and blasts that touch them.

use super::blast::reach;
use super::board::Board;
use super::masks::LevelMasks;
use super::plane::Plane;
use super::tier::{ANY, Tier};
use super::wave::Wave;

/// The cells that the carpet at `index` spreads to: the groups that touch it, the blasts that start
/// on it or in those groups, and the landings of flyers that did.
#[cfg_attr(inline_hot, inline(always))]
pub(super) fn spread<const N: usize, const TIER: Tier>(
    masks: &LevelMasks<N>,
    board: &Board<N>,
    wave: &Wave<'_, N>,
    index: usize,
) -> Plane<N> {
    let carpet = board.elements[index];
    let groups = wave.groups_on(carpet);
    let arrivals = if TIER == ANY { board.arrivals() } else { &[] };
    let landings = arrivals.iter().filter(|arrival| arrival.paints.has(index));
    let painted = landings.fold(groups, |painted, arrival| painted | arrival.area);
    if wave.blast.fired.is_empty() {
        return painted;
    }
    let trigger = wave.trigger;
    let pair = trigger.area.when(carpet.meets(trigger.landed[0] | trigger.landed[1]));
    let specials = (wave.blast.fired - trigger.spent) & (carpet | groups);
    painted | pair | reach(masks, board, specials)
}
