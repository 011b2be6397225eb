//! The command line, tested through the real binary.

mod bots;
mod calibration;
mod coach;
mod design;
mod files;
mod fuzz;
mod help;
mod maid;
mod manual;
mod match3;
mod pasted;
mod playtest;
mod puyo;
mod readme;
mod replays;
mod sandbox;
mod sheets;
mod styles;
mod terminal;
mod versus;
