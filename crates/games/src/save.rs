//! The bytes of a saved game.
//!
//! Each game saves a plain struct of its own, apart from its engine's types. Replays hold these
//! bytes, so a struct's fields are fixed for as long as its rules version is.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Why bytes are not a saved game of the given setup.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a saved game of this setup: {0}")]
pub struct RestoreError(pub(crate) String);

fn config() -> impl Config {
    config::standard().with_limit::<{ 1 << 18 }>()
}

pub(crate) fn encode(saved: &impl Serialize) -> Vec<u8> {
    // `expect` would link the printing of every error that bincode has.
    let encoded = bincode::serde::encode_to_vec(saved, config());
    encoded.unwrap_or_else(|_| unreachable!("plain data always encodes"))
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, RestoreError> {
    match bincode::serde::decode_from_slice(bytes, config()) {
        Ok((saved, used)) if used == bytes.len() => Ok(saved),
        Ok(_) => Err(RestoreError("there are bytes after its end".into())),
        Err(_) => Err(RestoreError("it is cut short or malformed".into())),
    }
}

/// Refuses the bytes for `reason`, unless `holds`.
pub(crate) fn require(holds: bool, reason: &str) -> Result<(), RestoreError> {
    if holds { Ok(()) } else { Err(RestoreError(reason.into())) }
}
