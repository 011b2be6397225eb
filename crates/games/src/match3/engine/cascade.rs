//! Waves and gravity by turns, until the board rests.

use popcade_core::Slot;

use super::board::Board;
use super::caps::Caps;
use super::dispatch::for_each_cpu;
use super::events::EventSource;
use super::masks::{ElementSet, LevelMasks};
use super::matcher::Matches;
use super::score::WaveGains;
use super::state::State;
use super::tier::{ANY, PLAIN, Tier};
use super::trigger::{Origin, WaveTrigger};
use super::wave::Wave;
use super::{arrivals, causes, gravity, reactions};
use crate::match3::caps;
use crate::match3::level::Level;
use crate::match3::piece::Layer;
use crate::match3::style::Style;

for_each_cpu! {
    /// [`run_in`] for any level.
    pub(super) fn run<N>(
        level: &Level,
        masks: &LevelMasks<N>,
        board: &mut Board<N>,
        state: &mut State,
        caps: &mut Caps,
        events: &mut EventSource<'_, N>,
        trigger: &WaveTrigger<N>,
    ) -> ElementSet {
        run_in::<N, ANY>(level, masks, board, state, caps, events, *trigger)
    }
}

/// Plays the wave that `trigger` starts, if any, then gravity and waves until the board rests, and
/// finds the legal actions. Returns the elements that took a hit.
#[cfg_attr(inline_hot, inline(always))]
pub(super) fn run_in<const N: usize, const TIER: Tier>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    caps: &mut Caps,
    events: &mut EventSource<'_, N>,
    mut trigger: WaveTrigger<N>,
) -> ElementSet {
    let mut damaged = ElementSet::default();
    let mut depth = 0;
    let mut is_first = true;
    while !caps.is_reached {
        if trigger.origin != Origin::Gravity
            && let Some(wave) = Wave::find::<TIER>(level, masks, board, &trigger)
        {
            begin_wave::<N, TIER>(level, masks, board, state, events, &trigger, depth);
            let mut gains = WaveGains::new(wave.popped, board.colors);
            wave.play::<TIER>(level, masks, board, events, &mut gains);
            gains.award(level, state, events, depth);
            damaged = damaged.or(gains.damaged);
            caps.count_wave();
            if TIER == ANY && masks.has_extras {
                caps.actions +=
                    reactions::after_wave(level, masks, board, state, events.reborrow());
                caps.is_reached |= caps.actions >= caps::ACTIONS;
            }
            depth += 1;
        } else if !is_first {
            break;
        }
        gravity::settle::<N, TIER>(level, masks, board, state, caps, events);
        trigger = WaveTrigger::default();
        if TIER == ANY && !caps.is_reached && board.awaits_arrivals() {
            caps.actions += board.extras_mut().flights.len() as u32;
            trigger = arrivals::arrive(level, masks, board, state);
        }
        is_first = false;
    }
    board.actions = board.legal_actions_in::<TIER>(masks);
    damaged
}

/// The fast case of a swap and its cascade, for a level with nothing but plain tiles.
#[cfg_attr(inline_hot, inline(always))]
pub(super) fn plain_swap<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    caps: &mut Caps,
    events: &mut EventSource<'_, N>,
    [from, to]: [Slot; 2],
) {
    board.exchange_colors(from, to);
    events.emit_swap(from, to);
    // With nothing but tiles, a board that a swap leaves without a run is at rest.
    for depth in 0.. {
        let tiles = Matches::on(Style::CLASSIC, &board.colors).cells;
        if tiles.is_empty() || caps.is_reached {
            break;
        }
        begin_wave::<N, PLAIN>(level, masks, board, state, events, &WaveTrigger::default(), depth);
        let gains = WaveGains::new(tiles, board.colors);
        board.colors.set(tiles, 0);
        events.emit_leave(Layer::Board, tiles);
        gains.award(level, state, events, depth);
        caps.count_wave();
        gravity::settle::<N, PLAIN>(level, masks, board, state, caps, events);
    }
    board.actions = board.legal_actions_in::<PLAIN>(masks);
}

#[cfg_attr(inline_hot, inline(always))]
fn begin_wave<const N: usize, const TIER: Tier>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &Board<N>,
    state: &mut State,
    events: &mut EventSource<'_, N>,
    trigger: &WaveTrigger<N>,
    depth: u32,
) {
    state.waves += 1;
    events.emit_count(events.verbs().waves.verb, 1);
    if TIER == ANY && trigger.origin == Origin::Arrivals {
        arrivals::emit_landings(board, events.reborrow());
    }
    if events.wants_causes() {
        causes::explain(level, masks, board, events.reborrow(), *trigger, depth);
    }
}
