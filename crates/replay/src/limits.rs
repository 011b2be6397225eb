//! The sizes that no replay exceeds. Writers refuse to pass them, and readers check them before
//! they allocate.

/// The most bytes in a chunk's body, stored or unpacked.
pub const CHUNK_BYTES: usize = 8 << 20;
/// The most bytes in a record other than a move.
pub const RECORD_BYTES: usize = 2 << 20;
/// The most definitions in a chunk.
pub const DEFINITIONS: usize = 16;
/// The most weight in a move. An event weighs 5, and 1 more for each 64 slots of its set's grid
/// and for each piece, and 2 for each trip: about its size in memory, in words.
pub const MOVE_WEIGHT: usize = 1 << 21;
/// The most notes in a game's header, and the most laws in a definition.
pub const NOTES: usize = 256;
/// The most bytes in a game's name, a law or a note's key.
pub const NAME_BYTES: usize = 256;
/// The most bytes in a note's value.
pub const NOTE_BYTES: usize = 1 << 16;
/// The most entries in the index.
pub const INDEX_ENTRIES: usize = 1 << 15;
/// The most weight in a game that is loaded whole.
pub const RECORDING_WEIGHT: usize = 1 << 26;
