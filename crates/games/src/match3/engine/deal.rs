//! Laying out colours so that they make no run: the opening board, and shuffles.

use popcade_core::{Rng, Slot};

use super::board::Board;
use super::digits::Digits;
use super::dispatch::for_each_cpu;
use super::events::{EventSource, declared};
use super::masks::LevelMasks;
use super::matcher::Matches;
use super::opening::{ColorGrid, Opening};
use super::palette::draw_stripe;
use super::plane::Plane;
use super::state::State;
use super::swaps::SwapPlanes;
use crate::match3::level::Level;
use crate::match3::piece::Layer;
use crate::match3::special::Special;
use crate::match3::style::Style;
use crate::match3::{Mode, caps};

impl<const N: usize> LevelMasks<N> {
    /// The board before any colour is drawn.
    #[inline]
    pub(in crate::match3) fn blank_board(&self) -> Board<N> {
        self.opening.board.clone()
    }

    pub(in crate::match3) fn opening_swaps(&self) -> SwapPlanes<N> {
        self.opening.board.legal_actions(self).swaps
    }
}

for_each_cpu! {
    /// Draws the opening board, again and again until it has a legal action.
    pub(super) fn draw_opening<N>(
        level: &Level,
        masks: &LevelMasks<N>,
        board: &mut Board<N>,
        state: &mut State,
    ) {
        let opening = &masks.opening;
        for slot in opening.any_stripe.slots() {
            board.specials.set(Plane::at(slot), draw_stripe(&mut state.rng) as u8);
        }
        for slot in opening.any_bomb.slots() {
            let color = opening.palette.draw(&mut state.rng);
            board.convert(level, Plane::at(slot), color, Special::ColorBomb);
        }
        for _ in 0..caps::TRIES {
            state.layout_tries = state.layout_tries.wrapping_add(1);
            let (style, rng) = (masks.style, &mut state.rng);
            // The usual style has a copy of its own, which does not ask for the style at each cell.
            board.colors = if style.mode == Mode::Swap && !style.has_squares() {
                draw_colors(opening, Style::CLASSIC, rng)
            } else {
                draw_colors(opening, style, rng)
            };
            if opening.undrawn.is_empty() || !board.legal_actions(masks).is_empty() {
                break;
            }
        }
    }
}

#[cfg_attr(inline_hot, inline(always))]
fn draw_colors<const N: usize>(
    opening: &Opening<N>,
    style: Style,
    source: &mut Rng,
) -> Digits<N, 3> {
    let mut grid = opening.grid.clone();
    // A copy stays in registers.
    let mut rng = source.clone();
    for &index in &opening.undrawn {
        let mut color = opening.palette.draw(&mut rng);
        let banned = grid.banned(index, style);
        if banned >> color & 1 == 1 {
            color = opening.palette.draw_except(banned, &mut rng).unwrap_or(color);
        }
        grid.set(index, color);
    }
    *source = rng;
    grid.colors()
}

pub(super) fn emit_opening<const N: usize>(
    masks: &LevelMasks<N>,
    board: &Board<N>,
    events: &mut EventSource<'_, N>,
) {
    for layer in Layer::ALL {
        if let Some(verbs) = &events.catalog.layers[layer as usize] {
            events.emit_enter(verbs.deal, board, layer, board.occupied(masks, layer));
        }
    }
}

/// Turns a plain tile into each of the specials that the player brings.
#[inline(never)]
pub(super) fn place_start<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    events: &mut EventSource<'_, N>,
) {
    for spec in &level.start {
        let tiles = board.free_plain_tiles(masks);
        if tiles.is_empty() {
            break;
        }
        let slot = tiles.nth(state.rng.below(tiles.count()));
        let drawn = masks.opening.palette.draw_piece(*spec, &mut state.rng);
        let special = drawn.special.expect("a level starts only with specials");
        board.convert(level, Plane::at(slot), board.colors.get(slot), special);
        events.emit_change(declared(events.later().start), board, Layer::Board, Plane::at(slot));
    }
    board.actions = board.legal_actions(masks);
}

/// A shuffle that has been found, and not yet made.
pub(super) struct Shuffle<const N: usize> {
    /// Each tile that moves: its slot before, and its slot after.
    trips: Vec<(Slot, Slot)>,
    colors: Digits<N, 3>,
    /// The generator after the draws that it took.
    rng: Rng,
}

/// Looks for an order of the plain tiles that has a legal action and no match. After half the
/// tries, one that has a match will do. It changes nothing in `state` but the count of tries.
pub(super) fn find_shuffle<const N: usize>(
    masks: &LevelMasks<N>,
    board: &Board<N>,
    state: &mut State,
) -> Option<Shuffle<N>> {
    let tiles = board.free_plain_tiles(masks);
    if tiles.count() < 2 {
        return None;
    }
    let others = ColorGrid::of(board, board.colors.any() - tiles);
    let mut rng = state.rng.clone();
    for attempt in 0..caps::TRIES {
        state.layout_tries = state.layout_tries.wrapping_add(1);
        let avoids_runs = attempt < caps::TRIES / 2;
        let mut pool: Vec<_> = tiles.slots().map(|slot| (slot, board.colors.get(slot))).collect();
        rng.shuffle(&mut pool);
        let mut grid = others.clone();
        let mut shuffled = board.clone();
        let mut trips = Vec::new();
        for to in tiles.slots() {
            let banned =
                if avoids_runs { grid.banned(ColorGrid::index(to), masks.style) } else { 0 };
            let fitting = pool.iter().position(|&(_, color)| banned >> color & 1 == 0);
            let (from, color) = pool.remove(fitting.unwrap_or(0));
            grid.set(ColorGrid::index(to), color);
            shuffled.colors.set(Plane::at(to), color);
            if from != to {
                trips.push((from, to));
            }
        }
        let has_match = !Matches::on(masks.style, &shuffled.matchable(masks)).cells.is_empty();
        let has_action = !shuffled.legal_actions(masks).is_empty();
        let will_do = if avoids_runs { has_action && !has_match } else { has_action || has_match };
        if will_do && !trips.is_empty() {
            return Some(Shuffle { trips, colors: shuffled.colors, rng });
        }
    }
    None
}

impl<const N: usize> Shuffle<N> {
    pub(super) fn apply(
        self,
        board: &mut Board<N>,
        state: &mut State,
        events: &mut EventSource<'_, N>,
    ) {
        board.colors = self.colors;
        state.rng = self.rng;
        state.shuffles += 1;
        events.emit_count(events.verbs().shuffles.verb, 1);
        events.emit_trips(events.verbs().shuffle, Layer::Board, self.trips.into_iter());
    }
}
