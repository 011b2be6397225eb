//! The engine: the rules on bit planes.
//!
//! Each phase of a move is a function of just what it reads and changes:
//!
//! | Phase | Module |
//! |---|---|
//! | What a player may do | `actions`, `legal`, `swaps`, `clusters` |
//! | What starts a wave | `trigger`, `inputs`, `pairs`, `matcher`, `arrivals`, `flyers` |
//! | What a wave reaches | `wave`, `blast`; `causes` explains it |
//! | What it does | `pop`, `damage`, `weakness`, `losses`, `hits`, `carpet`, `score` |
//! | What elements do by themselves | `elements`, `reactions` |
//! | Between waves | `gravity`, `drops`; `cascade` alternates waves and gravity, within `caps` |
//! | The opening, and shuffles | `opening`, `deal`, `palette` |
//! | What others see of it | `events`, `shown`, `saved` |
//!
//! A [`Turn`] only puts them in order, in `turn`, `boosters`, `ending` and `bonus`.
//! `samegame` has that mode's own phases.
//!
//! Everything is generic over `N`, the vectors in a plane. The hot functions are also generic over
//! a `tier`.

mod actions;
mod arrivals;
mod blast;
mod board;
mod bonus;
mod boosters;
mod caps;
mod carpet;
mod cascade;
mod causes;
mod clusters;
mod damage;
mod deal;
mod digits;
mod dispatch;
mod drops;
mod elements;
mod ending;
mod events;
mod extras;
mod flyers;
mod goal_swaps;
mod gravity;
mod hits;
mod inputs;
mod legal;
mod losses;
mod masks;
mod matcher;
mod neighbors;
mod opening;
mod pairs;
mod palette;
mod plane;
mod pop;
mod position;
mod reactions;
mod samegame;
mod saved;
mod score;
mod shown;
mod state;
mod swaps;
mod tier;
mod trigger;
mod turn;
mod wave;
mod weakness;

pub(super) use actions::{Action, ActionPlanes, pick};
pub(super) use board::Board;
pub use digits::Digits;
pub(super) use masks::LevelMasks;
pub use masks::Link;
pub use plane::{NARROW, Plane, WIDE};
pub use position::{ElementCells, GoalLeft, Position};
pub(super) use state::State;
pub(super) use turn::Turn;
