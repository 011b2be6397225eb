//! maid
