//! Levels, games in play and replays being watched.

mod encode;
mod moves;
#[cfg(feature = "full")]
mod playback;

use popcade::bots::StandardBot;
use popcade::replay::Options;
use popcade::table::Legend;
use popcade::{Engine, Frame, Game, Rules, Setup, match3};
use wasm_bindgen::prelude::*;

use self::encode::{Encode, FrameOf, Words, encoded};
use crate::error::Result;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Number)]
    fn number(text: &str) -> f64;
}

/// JavaScript rounds a decimal as Rust does, and its reader is no part of the download.
fn read_fraction(text: &str) -> Option<f64> {
    let is_decimal = |byte: u8| byte.is_ascii_digit() || b"+-.e".contains(&byte);
    (!text.is_empty() && text.bytes().all(is_decimal)).then(|| number(text))
}

#[wasm_bindgen]
pub struct Level(Setup);

#[wasm_bindgen]
impl Level {
    pub fn parse(text: &str) -> Result<Level> {
        Ok(Level(text.parse()?))
    }

    pub fn game(&self) -> String {
        self.0.game().into()
    }

    pub fn name(&self) -> Option<String> {
        self.0.name().map(Into::into)
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    pub fn legend(&self) -> Words {
        let legend: &Legend = self.0.legend();
        encoded(legend, legend)
    }

    /// Moves come out as their codes, and the package asks once what each code means.
    pub fn describe(&self, code: u32) -> Words {
        let mv = Game::move_from_code(&self.0, code).expect("the code is one that we gave out");
        encoded(&mv, self.0.legend())
    }

    pub fn shows(&self, grid: u8, row: u16, column: u16, seat: u8) -> bool {
        let legend = self.0.legend();
        let Some((grid, info)) = legend.grid_ids().nth(grid.into()) else { return false };
        let place = legend.place_at(grid, row, column);
        place.is_some_and(|place| info.visibility.shows(place.slot.lane, seat))
    }
}

#[wasm_bindgen]
pub struct Playthrough(popcade::Playthrough);

#[wasm_bindgen]
impl Playthrough {
    pub fn start(level: &Level, seed: u64) -> Playthrough {
        Playthrough(popcade::Playthrough::new(&level.0, seed))
    }

    pub fn resume(level: &Level, save: &[u8]) -> Result<Playthrough> {
        Ok(Playthrough(popcade::Playthrough::resume(&level.0, save)?))
    }

    pub fn seed(&self) -> u64 {
        self.0.seed()
    }

    pub fn opening(&self) -> Words {
        self.frame(&self.0.opening())
    }

    pub fn play(&mut self, kind: u32, a: i32, b: i32, c: i32, d: i32) -> Result<Words> {
        let frame = self.0.play(moves::decode(kind, [a, b, c, d])?)?;
        Ok(self.frame(&frame))
    }

    pub fn play_text(&mut self, text: &str) -> Result<Words> {
        let frame = self.0.play_text(text)?;
        Ok(self.frame(&frame))
    }

    pub fn legal_moves(&self) -> Vec<u32> {
        self.0.legal_moves().into_iter().map(|mv| self.0.code_of(mv)).collect()
    }

    pub fn moves(&self) -> Vec<u32> {
        self.0.moves().into_iter().map(|mv| self.0.code_of(mv)).collect()
    }

    pub fn hint(&self, bot: &str) -> Result<Option<u32>> {
        let bot = StandardBot::from_str_with(bot, read_fraction)?;
        Ok(self.0.hint_by(bot).map(|mv| self.0.code_of(mv)))
    }

    pub fn hint_warning(&self) -> Option<String> {
        self.0.hint_warning()
    }

    pub fn undo(&mut self) -> Option<u32> {
        self.0.undo().map(|mv| self.0.code_of(mv))
    }

    pub fn undo_turn(&mut self, seat: u8) -> Option<u32> {
        self.0.undo_turn(seat).map(|mv| self.0.code_of(mv))
    }

    pub fn undo_all(&mut self) {
        self.0.undo_all();
    }

    pub fn undone(&self) -> Option<u32> {
        self.0.undone().map(|mv| self.0.code_of(mv))
    }

    pub fn redo(&mut self) -> Option<Words> {
        self.0.redo().map(|frame| self.frame(&frame))
    }

    pub fn status(&self, seat: u8) -> Words {
        self.encode(&self.0.status(seat))
    }

    pub fn pieces(&self) -> Words {
        self.encode(&self.0.pieces())
    }

    pub fn cluster(&self, row: u8, column: u8) -> Words {
        let cell = match3::Cell::new(row, column);
        self.encode(&self.0.game().as_match3().map_or(Vec::new(), |game| game.cluster(cell)))
    }

    pub fn giver(&self) -> Option<u8> {
        self.0.game().as_maid()?.giver()
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(self.0.save()?)
    }

    /// The notes' keys and values take turns.
    pub fn replay(&self, notes: Vec<String>) -> Result<Vec<u8>> {
        let mut options = Options::new();
        for note in notes.chunks_exact(2) {
            options = options.note(&note[0], &note[1]);
        }
        Ok(self.0.replay(options)?)
    }

    fn frame(&self, frame: &Frame) -> Words {
        self.encode(&FrameOf(frame, Some(self.0.setup())))
    }

    fn encode(&self, value: &impl Encode) -> Words {
        encoded(value, self.0.setup().legend())
    }
}
