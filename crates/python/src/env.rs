//! The learning environments: games in, arrays out. One serves as a single environment too.

mod arena;
mod arrays;
mod encoding;
mod lens;
mod reward;
mod seat;

pub(crate) use arena::Arena;
pub(crate) use encoding::Encoding;
