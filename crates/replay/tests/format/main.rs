//! The file format, with no engine: made-up games, and bytes put together by `docs/format.md`.

mod by_hand;
mod damage;
mod games;
mod limits;
mod malformed;
mod reading;
mod specification;
