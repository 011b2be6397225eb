//! A game as bytes.

use popcade_core::{Outcome, Piece, Rng, Slot};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::masks::{LargePiece, LevelMasks};
use super::plane::Plane;
use super::state::{BeforeBonus, DropState, State};
use crate::match3::Mode;
use crate::match3::catalog::Catalog;
use crate::match3::level::{Level, MAX_MOVES};
use crate::match3::piece::{Content, Layer};
use crate::save::{self, RestoreError, require};

const OUTCOMES: [Option<Outcome>; 5] =
    [None, Some(Outcome::Won), Some(Outcome::Lost), Some(Outcome::Finished), Some(Outcome::Stuck)];

#[derive(Serialize, Deserialize)]
struct Saved {
    rng: [u64; 4],
    outcome: u8,
    moves_played: u32,
    moves_used: u32,
    moves_left: u32,
    bonus_moves: u32,
    score: i64,
    waves: u64,
    shuffles: u32,
    is_stuck: bool,
    before_bonus: Option<BeforeBonus>,
    tiles: u64,
    collected: Vec<i64>,
    boosters_left: [u16; 4],
    drops: Vec<DropState>,
    slides_right: bool,
    /// Each slot of each grid: its piece's kind plus 256 times its number, or 0.
    slots: Vec<u16>,
}

impl<const N: usize> Board<N> {
    pub(in crate::match3) fn save(
        &self,
        level: &Level,
        catalog: &Catalog,
        masks: &LevelMasks<N>,
        state: &State,
    ) -> Vec<u8> {
        save::encode(&Saved {
            rng: state.rng.state(),
            outcome: OUTCOMES.iter().position(|&outcome| outcome == state.outcome).unwrap_or(0)
                as u8,
            moves_played: state.moves_played,
            moves_used: state.moves_used,
            moves_left: state.moves_left,
            bonus_moves: state.bonus_moves,
            score: state.score,
            waves: state.waves,
            shuffles: state.shuffles,
            is_stuck: state.is_stuck,
            before_bonus: state.before_bonus,
            tiles: state.tiles,
            collected: state.collected[..level.goals.len()].to_vec(),
            boosters_left: state.boosters_left,
            drops: state.drops[..level.drops().count()].to_vec(),
            slides_right: state.slides_right,
            slots: self.slot_codes(level, catalog, masks),
        })
    }

    fn slot_codes(&self, level: &Level, catalog: &Catalog, masks: &LevelMasks<N>) -> Vec<u16> {
        let area = level.ground.len();
        let mut codes = vec![0; used_layers(catalog).count() * area];
        for (layer, codes) in used_layers(catalog).zip(codes.chunks_mut(area)) {
            let cells = self.occupied(masks, layer);
            self.each_piece(level, catalog, masks, layer, cells, |slot, piece| {
                codes[level.index(slot)] = u16::from_le_bytes([piece.kind(), piece.number()]);
            });
        }
        codes
    }

    pub(in crate::match3) fn restore(
        level: &Level,
        catalog: &Catalog,
        masks: &LevelMasks<N>,
        bytes: &[u8],
    ) -> Result<(Board<N>, State), RestoreError> {
        let saved: Saved = save::decode(bytes)?;
        let state = saved.state(level)?;
        let area = level.ground.len();
        require(
            saved.slots.len() == used_layers(catalog).count() * area,
            "its board has another size",
        )?;
        let mut board = Board::empty(level);
        for (layer, codes) in used_layers(catalog).zip(saved.slots.chunks(area)) {
            for (slot, &code) in level.slots().zip(codes).filter(|&(_, &code)| code != 0) {
                let content = content_of(level, catalog, masks, layer, slot, code);
                board.put(
                    layer,
                    Plane::at(slot),
                    content.ok_or(RestoreError("it has a piece that cannot be there".into()))?,
                );
            }
        }
        require(
            board.slot_codes(level, catalog, masks) == saved.slots,
            "it has a piece that cannot be there",
        )?;
        let is_whole = |piece: &LargePiece<N>| {
            let cells = board.elements[usize::from(piece.element)] & piece.cells;
            let counts = &board.counts[level.element(piece.element).layer as usize];
            let spent = board.spent(level.element(piece.element).layer) & cells;
            cells.is_empty()
                || counts.equal(counts.get(piece.cells.nth(0)), cells) == piece.cells
                    && (spent.is_empty() || spent == cells)
        };
        require(masks.large_pieces.iter().all(is_whole), "it has part of a large piece")?;
        if state.outcome.is_none() {
            board.actions = board.legal_actions(masks);
            require(
                !board.actions.is_empty() && state.moves_left > 0,
                "it is not over but has no move",
            )?;
        }
        Ok((board, state))
    }
}

fn used_layers(catalog: &Catalog) -> impl Iterator<Item = Layer> {
    Layer::ALL.into_iter().filter(|&layer| catalog.layers[layer as usize].is_some())
}

fn content_of<const N: usize>(
    level: &Level,
    catalog: &Catalog,
    masks: &LevelMasks<N>,
    layer: Layer,
    slot: Slot,
    code: u16,
) -> Option<Content> {
    let [kind, number] = code.to_le_bytes();
    let content = catalog.content(level, Piece::new(kind)?.with_number(number))?;
    let fits = match content.element {
        Some(index) => {
            let element = level.element(index);
            let is_first_cell = !masks.non_anchor_cells[usize::from(index)].has(slot);
            let fits_stage = match content.stage {
                Content::SPENT => content.count == 0,
                _ if element.needs.is_empty() || !is_first_cell => true,
                stage => element.needs_left(stage).count() == usize::from(content.count) + 1,
            };
            element.layer == layer && content.count <= level.highest_count(index) && fits_stage
        }
        None => layer == Layer::Board,
    };
    (fits && level.is_open(slot)).then_some(content)
}

impl Saved {
    fn state(&self, level: &Level) -> Result<State, RestoreError> {
        const MOST: u32 = 4 * MAX_MOVES;
        let lowest_score = if level.style.mode == Mode::SameGame { i32::MIN.into() } else { 0 };
        let counts = [self.moves_played, self.moves_used, self.moves_left];
        let is_sane = counts.iter().all(|&count| count <= MOST) && self.shuffles <= u32::MAX / 2;
        let is_sane = is_sane && self.waves.max(self.tiles) < 1 << 62 && self.score >= lowest_score;
        require(is_sane && self.bonus_moves <= self.moves_left, "its counts are out of range")?;
        let lists_fit =
            self.collected.len() == level.goals.len() && self.drops.len() == level.drops().count();
        require(lists_fit, "it has other goals or spawners")?;
        let has_spare =
            self.boosters_left.iter().zip(level.boosters).any(|(&left, allowed)| left > allowed);
        require(!has_spare, "it has more boosters than the level gives")?;
        let outcome = *OUTCOMES
            .get(usize::from(self.outcome))
            .ok_or(RestoreError("its outcome is unknown".into()))?;
        let has_bonus = self.bonus_moves > 0 || self.before_bonus.is_some();
        require(!has_bonus || outcome == Some(Outcome::Won), "it has a bonus but no win")?;
        let mut state = State {
            rng: Rng::from_state(self.rng),
            outcome,
            moves_played: self.moves_played,
            moves_used: self.moves_used,
            moves_left: self.moves_left,
            bonus_moves: self.bonus_moves,
            score: self.score,
            waves: self.waves,
            shuffles: self.shuffles,
            is_stuck: self.is_stuck,
            before_bonus: self.before_bonus,
            tiles: self.tiles,
            boosters_left: self.boosters_left,
            slides_right: self.slides_right,
            ..State::new(0)
        };
        state.collected[..self.collected.len()].copy_from_slice(&self.collected);
        state.drops[..self.drops.len()].copy_from_slice(&self.drops);
        Ok(state)
    }
}
