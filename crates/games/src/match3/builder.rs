//! Making a level in code.

use super::{Mode, Setup};
use crate::TextError;
use crate::text::quoted;

/// Makes a [`Setup`]. It writes a level file and reads it back, so that both get the same checks.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SetupBuilder {
    /// Dotted keys and their values, as TOML.
    settings: Vec<(String, String)>,
}

impl Setup {
    /// Starts on a level of your own, from the defaults of a level file.
    pub fn builder() -> SetupBuilder {
        SetupBuilder::default()
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::builder()
            .goal("red", 25)
            .goal("blue", 25)
            .build()
            .expect("the default level is sound")
    }
}

impl SetupBuilder {
    /// Sets any key of a level file, such as `points.tile`, to a value written as in that file.
    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.settings.retain(|setting| setting.0 != key);
        self.settings.push((key.into(), value.into()));
        self
    }

    /// Names the level.
    pub fn name(self, name: &str) -> Self {
        self.set("name", &quoted(name))
    }

    /// Sets the moves allowed; 25 by default.
    pub fn moves(self, moves: u32) -> Self {
        self.set("moves", &moves.to_string())
    }

    /// Sets the number of colours, from 3 to 7; 6 by default.
    pub fn colors(self, colors: u8) -> Self {
        self.set("colors", &colors.to_string())
    }

    /// Says whether long and crossing runs make specials, as they do by default.
    pub fn specials(self, specials: bool) -> Self {
        self.set("specials", &specials.to_string())
    }

    /// Says what the player does to clear pieces; [`Mode::Swap`] by default.
    pub fn mode(self, mode: Mode) -> Self {
        self.set("mode", &quoted(mode.name()))
    }

    /// Says whether a 2×2 of one colour matches and earns a flyer, as it does not by default.
    pub fn squares(self, squares: bool) -> Self {
        self.set("squares", &squares.to_string())
    }

    /// Makes specials colourless, so that they fire by a tap or any swap.
    pub fn tap_powerups(self) -> Self {
        self.set("powerups", &quoted("tap"))
    }

    /// Names the specials that the player brings to the level, such as `striped` or `color_bomb`.
    pub fn start(self, specials: &[&str]) -> Self {
        let names: Vec<String> = specials.iter().map(|name| quoted(name)).collect();
        self.set("start", &format!("[{}]", names.join(", ")))
    }

    /// Asks for a full board of random colours, instead of a [`board`](Self::board); 9×9 by default.
    pub fn size(self, rows: u8, columns: u8) -> Self {
        self.set("rows", &rows.to_string()).set("columns", &columns.to_string())
    }

    /// Lays out the board, with a line or a `/` for each row.
    pub fn board(self, grid: &str) -> Self {
        self.grid("board", grid)
    }

    /// Lays out one of the grids of a level file, such as `floor` or `exits`.
    pub fn grid(self, key: &str, grid: &str) -> Self {
        let one_line = grid.replace(['\n', '\r'], "/").replace('\t', " ");
        self.set(key, &quoted(&one_line))
    }

    /// Adds a goal: so many of a colour, an element or a special, or so much `score`.
    pub fn goal(self, name: &str, amount: u64) -> Self {
        self.set(&format!("goals.{}", quoted(name)), &amount.to_string())
    }

    /// Checks the level.
    pub fn build(self) -> Result<Setup, TextError> {
        let lines: String =
            self.settings.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        format!("game = \"match3\"\n{lines}").parse().map_err(TextError::unplaced)
    }
}
