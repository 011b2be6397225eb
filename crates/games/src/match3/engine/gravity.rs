//! Falls, portals, spawns and slides.

use popcade_core::Offset;

use super::board::Board;
use super::caps::Caps;
use super::digits::Digits;
use super::drops;
use super::events::EventSource;
use super::masks::LevelMasks;
use super::plane::Plane;
use super::state::State;
use super::tier::{ANY, PLAIN, Tier};
use crate::match3::level::Level;
use crate::match3::piece::Layer;

/// Takes steps of gravity until nothing moves. A step is a fall of one row, then the portals and
/// pipes, then the spawns; or, if none of those can happen, one slide.
#[cfg_attr(inline_hot, inline(always))]
pub(super) fn settle<const N: usize, const TIER: Tier>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    caps: &mut Caps,
    events: &mut EventSource<'_, N>,
) {
    if caps.is_reached {
        return;
    }
    let entries = masks.entries.when(TIER != PLAIN);
    let mut pieces = Pieces::of::<TIER>(masks, board);
    while !pieces.room.is_empty() {
        let falling = (pieces.loose - entries).above(pieces.room);
        if !falling.is_empty() {
            events.emit_shift(events.verbs().fall, falling, Offset::DOWN);
            if TIER == ANY && events.has_sink() {
                events.emit_riders(events.later().ride_fall, board, falling, Offset::DOWN);
            }
            pieces.shift::<TIER>(masks, board, falling, Plane::down);
        }

        let has_warped =
            pieces.loose.meets(entries) && warp::<N, TIER>(masks, board, events, &mut pieces);

        if pieces.room.meets(masks.spawners) {
            spawn::<N, TIER>(level, masks, board, state, events, &mut pieces);
        } else if falling.is_empty()
            && !has_warped
            && !slide::<N, TIER>(masks, board, state, events, &mut pieces)
        {
            break;
        }
        caps.count_step();
        if caps.is_reached {
            break;
        }
    }
    board.colors = pieces.colors;
}

/// What most steps read and change, apart from the board so that it stays in registers.
struct Pieces<const N: usize> {
    /// The board's own are out of date until these are put back.
    colors: Digits<N, 3>,
    /// The pieces that can move.
    loose: Plane<N>,
    /// The pieces that are more than a colour, whose other planes must move with them.
    with_traits: Plane<N>,
    /// The empty cells that a piece can move into.
    room: Plane<N>,
}

impl<const N: usize> Pieces<N> {
    #[cfg_attr(inline_hot, inline(always))]
    fn of<const TIER: Tier>(masks: &LevelMasks<N>, board: &Board<N>) -> Self {
        let colors = board.colors;
        if TIER == PLAIN {
            let loose = colors.any();
            return Pieces { colors, loose, with_traits: Plane::EMPTY, room: masks.cells - loose };
        }
        let unfixed = board.unfixed::<TIER>(masks);
        let with_traits = board.specials.any() | board.with(masks.mobile);
        let filled = colors.any() | with_traits;
        let loose = (filled & unfixed) - board.on_exits(masks);
        Pieces { colors, loose, with_traits, room: unfixed - filled }
    }

    /// Moves the pieces of `moving` to where `by` takes them.
    #[cfg_attr(inline_hot, inline(always))]
    fn shift<const TIER: Tier>(
        &mut self,
        masks: &LevelMasks<N>,
        board: &mut Board<N>,
        moving: Plane<N>,
        by: impl Fn(Plane<N>) -> Plane<N> + Copy,
    ) {
        let moved = by(moving);
        let shifted = move |plane| (plane - moving) | (by(plane) & moved);
        self.colors = self.colors.map(shifted);
        self.loose = (self.loose - moving) | moved;
        self.room = (self.room | moving) - moved;
        if TIER != PLAIN && moving.meets(self.with_traits) {
            board.rewrite_traits::<TIER>(masks, shifted);
            self.with_traits = shifted(self.with_traits);
            self.loose -= board.on_exits(masks);
        }
    }
}

/// Sends pieces through every portal and pipe that has room, and says whether any went.
#[cfg_attr(inline_hot, inline(always))]
fn warp<const N: usize, const TIER: Tier>(
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    events: &mut EventSource<'_, N>,
    pieces: &mut Pieces<N>,
) -> bool {
    // No piece goes twice in a step, nor to a cell that another has just left.
    let loose = pieces.loose;
    let mut room = pieces.room;
    let mut sent = Plane::EMPTY;
    for link in &masks.links {
        if room.meets(link.to) && loose.meets(link.from) {
            let through = |plane: Plane<N>| link.to.when(plane.meets(link.from));
            pieces.shift::<TIER>(masks, board, link.from, through);
            sent |= link.from;
            room -= link.to;
        }
    }
    if events.has_sink() && !sent.is_empty() {
        let used = masks.links.iter().filter(|link| link.from.meets(sent));
        let trips = used.map(|link| (link.from.nth(0), link.to.nth(0)));
        events.emit_trips(events.verbs().warp, Layer::Board, trips.clone());
        if let Some(verb) = events.later().ride_warp {
            let riders = board.with(masks.ride);
            events.emit_trips(verb, Layer::Cover, trips.filter(|&(_, to)| riders.has(to)));
        }
    }
    !sent.is_empty()
}

/// Fills the spawners that are empty.
#[cfg_attr(inline_hot, inline(always))]
fn spawn<const N: usize, const TIER: Tier>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    events: &mut EventSource<'_, N>,
    pieces: &mut Pieces<N>,
) {
    let cells = pieces.room & masks.spawners;
    if let Some(palette) = &masks.only_palette {
        // A copy stays in registers.
        let mut rng = state.rng.clone();
        pieces.colors.flip(cells.coded(|| palette.draw(&mut rng)));
        state.rng = rng;
        pieces.loose |= cells;
        pieces.room -= cells;
    } else if TIER != PLAIN {
        board.colors = pieces.colors;
        drops::fill_one_by_one(level, masks, board, state, cells);
        // A spawner may drop something that does not fall.
        *pieces = Pieces::of::<TIER>(masks, board);
    }
    if events.has_sink() {
        board.colors = pieces.colors;
        events.emit_enter(events.verbs().spawn, board, Layer::Board, cells);
    }
}

/// Slides every piece that can go one way, or failing that the other, and says whether any did.
/// The ways take turns.
#[cfg_attr(inline_hot, inline(always))]
fn slide<const N: usize, const TIER: Tier>(
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    events: &mut EventSource<'_, N>,
    pieces: &mut Pieces<N>,
) -> bool {
    let over_room = pieces.room.up();
    let left = pieces.loose & masks.slopes[0] & over_room.right();
    let right = pieces.loose & masks.slopes[1] & over_room.left();
    if (left | right).is_empty() {
        return false;
    }
    let goes_right = left.is_empty() || state.slides_right && !right.is_empty();
    let sliding = if goes_right { right } else { left };
    let by = Offset { lanes: if goes_right { 1 } else { -1 }, positions: -1 };
    events.emit_shift(events.verbs().slide, sliding, by);
    if TIER == ANY && events.has_sink() {
        events.emit_riders(events.later().ride_slide, board, sliding, by);
    }
    if goes_right {
        pieces.shift::<TIER>(masks, board, sliding, |plane| plane.right().down());
    } else {
        pieces.shift::<TIER>(masks, board, sliding, |plane| plane.left().down());
    }
    state.slides_right = !goes_right;
    true
}
