//! A match as bytes.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::puyo::queue::QueueRng;
use crate::puyo::save::{restore_field, restore_queue, save_field, save_queue};
use crate::puyo::versus::Setup;
use crate::puyo::versus::seat::{Phase, Seat};
use crate::puyo::{COLUMNS, Puyo, ROWS};
use crate::save::{decode, encode, require};
use crate::{Engine, RestoreError};

/// Far above what the longest match adds to a counter, and far enough below overflow for it.
const MAX_COUNTER: u32 = 1 << 28;
/// More than any part of a turn takes.
const LONGEST_WAIT: u32 = 200;

/// Fixed for as long as rules version 1 is.
#[derive(Serialize, Deserialize)]
struct Saved {
    dealt: Vec<u8>,
    seats: [SavedSeat; 2],
    frame: u32,
    waves: u32,
    cancelled: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedSeat {
    cells: Vec<u8>,
    phase: SavedPhase,
    due: u32,
    placed: u32,
    score: u64,
    carry: u32,
    all_clear: bool,
    pending: u32,
    committed: u32,
    chain: u32,
    best_chain: u32,
    made: u32,
    fallen: u32,
    columns: u32,
}

#[derive(Serialize, Deserialize)]
enum SavedPhase {
    Deciding,
    Placing { code: u8, since: u32 },
    Chaining,
    Testing,
    Dead,
}

pub(super) fn save(game: &Game) -> Vec<u8> {
    encode(&Saved {
        dealt: save_queue(&game.dealt),
        seats: game.seats.each_ref().map(save_seat),
        frame: game.frame,
        waves: game.waves,
        cancelled: game.cancelled,
    })
}

fn save_seat(seat: &Seat) -> SavedSeat {
    SavedSeat {
        cells: save_field(&seat.field),
        phase: match seat.phase {
            Phase::Deciding => SavedPhase::Deciding,
            Phase::Placing { mv, since } => SavedPhase::Placing { code: mv.code() as u8, since },
            Phase::Chaining => SavedPhase::Chaining,
            Phase::Testing => SavedPhase::Testing,
            Phase::Dead => SavedPhase::Dead,
        },
        due: seat.due,
        placed: seat.placed,
        score: seat.score,
        carry: seat.carry,
        all_clear: seat.all_clear,
        pending: seat.pending,
        committed: seat.committed,
        chain: seat.chain,
        best_chain: seat.best_chain,
        made: seat.made,
        fallen: seat.fallen,
        columns: seat.columns.0,
    }
}

pub(super) fn restore(setup: &Setup, bytes: &[u8]) -> Result<Game, RestoreError> {
    let Saved { dealt, seats: [first, second], frame, waves, cancelled } = decode(bytes)?;
    require(frame <= setup.last_frame(), "it is past the time limit")?;
    require(waves.max(cancelled) < MAX_COUNTER, "its counters are out of range")?;
    let game = Game {
        setup: setup.clone(),
        dealt: restore_queue(&dealt)?,
        seats: [restore_seat(first, frame)?, restore_seat(second, frame)?],
        frame,
        waves,
        cancelled,
    };
    let total = |count: fn(&Seat) -> u32| game.seats.iter().map(count).map(u64::from).sum::<u64>();
    let sent = total(|seat| seat.fallen + seat.pending + seat.committed);
    let adds_up = total(|seat| seat.made) == 2 * u64::from(cancelled) + sent;
    require(adds_up, "its garbage does not add up")?;
    if game.outcome().is_none() {
        let has_run = |seat: &Seat| seat.due > frame || seat.phase == Phase::Deciding;
        require(game.seats.iter().all(has_run), "its frame has not been run")?;
        require(game.deciding_seat().is_some(), "no seat is to move")?;
    }
    Ok(game)
}

fn restore_seat(saved: SavedSeat, frame: u32) -> Result<Seat, RestoreError> {
    let SavedSeat { placed, carry, pending, committed, chain, best_chain, made, fallen, .. } =
        saved;
    let counters = [placed, carry, pending, committed, chain, best_chain, made, fallen];
    let in_range = counters.iter().all(|&counter| counter < MAX_COUNTER) && saved.score < 1 << 48;
    require(in_range && chain <= (COLUMNS * ROWS / 4) as u32, "its counters are out of range")?;
    require((frame..frame + LONGEST_WAIT).contains(&saved.due), "a seat is out of time")?;
    // A match has no hard garbage.
    let field = restore_field(&saved.cells, Puyo::HardGarbage as usize);
    let field = field.ok_or_else(|| RestoreError("a field is malformed".into()))?;
    require(field.is_settled(), "a field is not settled")?;
    let mut seat = Seat {
        field,
        phase: Phase::Deciding,
        due: saved.due,
        placed,
        score: saved.score,
        carry,
        all_clear: saved.all_clear,
        pending,
        committed,
        chain,
        best_chain,
        made,
        fallen,
        columns: QueueRng(saved.columns),
    };
    match saved.phase {
        SavedPhase::Deciding => require(!field.is_dead(), "a seat that is dead is to move")?,
        SavedPhase::Placing { code, since } => {
            let mv = field.board().moves().find(|mv| mv.code() == u32::from(code));
            let mv = mv.ok_or_else(|| RestoreError("a pair has no way to its place".into()))?;
            seat.decide(mv, since.min(frame));
            require(since <= frame && seat.due == saved.due, "a pair is out of time")?;
        }
        SavedPhase::Chaining => seat.phase = Phase::Chaining,
        SavedPhase::Testing => seat.phase = Phase::Testing,
        SavedPhase::Dead => seat.phase = Phase::Dead,
    }
    Ok(seat)
}
