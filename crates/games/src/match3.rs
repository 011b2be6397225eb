//! match3
