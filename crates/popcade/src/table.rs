//! The machine under every game: grids of pieces, the events that change them, and their laws.

pub use popcade_core::{
    Breach, CounterId, CounterInfo, Effect, EffectKind, Event, Fixture, GridId, GridInfo, Hearing,
    Input, Law, Layout, Legend, LegendError, Motion, Offset, Part, Piece, PieceId, PieceInfo,
    Place, Referee, Silence, Slot, SlotSet, Slots, Table, Target, Tracker, Trip, Verb, VerbInfo,
    Violation, Visibility, judge,
};
