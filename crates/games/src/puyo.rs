//! puyo
