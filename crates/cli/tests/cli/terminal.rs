//! `play` and `replay`, driven through a pseudo-terminal.
#![cfg(unix)]

mod play;
mod replay;
mod session;
mod versus;
