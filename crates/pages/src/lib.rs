//! Self-contained web pages: a [`ReplayPage`], a [`DiffPage`] and a [`ReportPage`]. They draw from
//! a legend, a table and events, and know the rules of no game.
//!
//! An [`AnimationBuilder`] works out every motion with the core's tracker, so the scripts under `web/` only
//! put each piece where they are told to.
//!
//! This crate is internal. Depend on `popcade`, which re-exports what is promised to stay.

mod animation;
mod builder;
mod document;
mod fault;
mod report;
mod scene;
mod story;
mod viewers;

pub use animation::PackedAnimation;
pub use builder::AnimationBuilder;
pub use document::{Document, MODULES, artwork, notebook_frame, styles};
pub use fault::{Fault, Moment};
pub use report::{Bar, Level, Rate, ReportPage, Run, Sample, Wanted};
pub use scene::PieceLook;
pub use story::{Caption, Remark, Story, Versus};
pub use viewers::{DiffPage, DiffSide, Fact, GameEntry, ReplayPage};
