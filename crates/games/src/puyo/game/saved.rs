//! A game as bytes.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::puyo::save::{restore_field, restore_queue, save_field, save_queue};
use crate::puyo::{Chain, Setup};
use crate::save::{decode, encode, require};
use crate::{RestoreError, Rules};

/// Fixed for as long as rules version 1 is.
#[derive(Serialize, Deserialize)]
struct Saved {
    cells: Vec<u8>,
    dealt: Vec<u8>,
    moves: u32,
    score: u64,
    waves: u32,
    last_chain: (u32, u32),
    best_chain: u32,
    best_chain_score: u32,
    garbage_sent: u64,
    all_clear: bool,
    carried: u32,
    won: bool,
}

pub(super) fn save(game: &Game) -> Vec<u8> {
    encode(&Saved {
        cells: save_field(&game.field),
        dealt: save_queue(&game.dealt),
        moves: game.moves,
        score: game.score,
        waves: game.waves,
        last_chain: (game.last_chain.length, game.last_chain.score),
        best_chain: game.best_chain,
        best_chain_score: game.best_chain_score,
        garbage_sent: game.garbage_sent,
        all_clear: game.all_clear,
        carried: game.carried,
        won: game.won,
    })
}

pub(super) fn restore(setup: &Setup, bytes: &[u8]) -> Result<Game, RestoreError> {
    let saved: Saved = decode(bytes)?;
    let kinds = setup.legend().pieces().len();
    let field = restore_field(&saved.cells, kinds);
    let field = field.ok_or_else(|| RestoreError("its field is malformed".into()))?;
    require(saved.moves <= setup.moves(), "it has made too many moves")?;
    require(!saved.won || setup.goal().is_some(), "it has won without a goal")?;
    // Far above what a game can reach, and far enough below overflow for the longest game.
    let in_range = saved.score.max(saved.garbage_sent) < 1 << 48 && saved.waves < 1 << 30;
    require(in_range, "its counters are out of range")?;
    Ok(Game {
        setup: setup.clone(),
        field,
        dealt: restore_queue(&saved.dealt)?,
        moves: saved.moves,
        score: saved.score,
        waves: saved.waves,
        last_chain: Chain { length: saved.last_chain.0, score: saved.last_chain.1 },
        best_chain: saved.best_chain,
        best_chain_score: saved.best_chain_score,
        garbage_sent: saved.garbage_sent,
        all_clear: saved.all_clear,
        carried: saved.carried,
        won: saved.won,
    })
}
