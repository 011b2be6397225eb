//! The machine under every Popcade game: a [`Table`] of grids and counters, the [`Event`]s that
//! change it, and the [`Law`]s that they obey. It knows the rules of no game.
//!
//! This crate is internal. Depend on `popcade`, which re-exports what is promised to stay.

mod beat;
mod cause;
mod declared;
mod describe;
mod draw;
mod event;
mod events;
mod ids;
mod judge;
mod law;
mod legend;
mod piece;
mod place;
mod rng;
mod schedule;
mod slots;
mod sort;
mod table;
mod track;
mod turn;

pub use beat::{BeatKind, Beats, Timing};
pub use cause::{BlastKind, Cause, ReactionKind, Trigger};
pub use declared::{
    BoundLaw, DeclaredLaw, LawError, LawSet, Laws, MatchShape, MoveCheck, Rule, Side,
};
pub use describe::{printable, suggest};
pub use event::{Effect, EffectKind, Event, Silence, Sink};
pub use events::Events;
pub use ids::{CounterId, GridId, Verb};
pub use judge::{EventCursor, Referee, judge};
pub use law::{Breach, Law, Violation};
pub use legend::{
    CounterInfo, Fixture, GridInfo, Layout, Legend, LegendBuilder, LegendError, Part, PieceInfo,
    Target, USUAL_VERBS, VerbInfo, Visibility, usual_piece,
};
pub use piece::Piece;
pub use place::{Offset, Place, Trip};
pub use rng::Rng;
pub use schedule::{Cue, Schedule};
pub use slots::{Slot, SlotSet, Slots};
pub use sort::{sort_short, sort_short_by};
pub use table::Table;
pub use track::{Motion, PieceId, Tracker};
pub use turn::{Input, Outcome};
