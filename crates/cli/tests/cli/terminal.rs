//! `play`, `replay` and typed input, driven through a pseudo-terminal.
#![cfg(unix)]

mod play;
mod replay;
mod session;
mod typing;
mod versus;
