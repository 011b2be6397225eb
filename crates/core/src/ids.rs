//! The numbers by which events name what a legend declares.

/// A grid of a legend: its index in [`Legend::grids`](crate::Legend::grids).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GridId(pub u8);

/// A counter of a legend: its index in [`Legend::counters`](crate::Legend::counters).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CounterId(pub u8);

/// A verb of a legend: its index in [`Legend::verbs`](crate::Legend::verbs).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Verb(pub u8);
