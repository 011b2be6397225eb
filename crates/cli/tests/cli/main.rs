//! The command line, tested through the real binary.

mod design;
mod maid;
mod match3;
mod playtest;
mod puyo;
mod replays;
mod sandbox;
mod terminal;
