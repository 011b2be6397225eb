//! A replay as columns, for a data frame: a row for each game, move, event or cell.
//!
//! ```
//! use popcade::columns::{Rows, Values};
//! use popcade::replay::{Options, Reader, Recorder};
//! use popcade::{Progress, puyo};
//!
//! let setup = puyo::Setup::default();
//! let mut recorder = Recorder::<puyo::Game, _>::start(Vec::new(), Options::new(), &setup, 7)?;
//! recorder.play("3N".parse()?)?;
//! recorder.play("12".parse()?)?;
//!
//! let mut reader = Reader::from_bytes(recorder.finish()?)?;
//! let columns = Rows::Moves.read(&mut reader, None, &Progress::new())?;
//! assert_eq!((columns[1].name, &columns[1].values), ("move", &Values::Numbers(vec![1, 2])));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod rows;

use std::ops::Range;

use self::builder::ValueKind;
use self::rows::RowWriter;
use crate::Progress;
use crate::replay::{ReadError, Reader};

/// What a row stands for. Later releases may add columns after these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rows {
    /// A game: `game`, `kind`, `name`, `seed`, `moves`, `score`, `outcome` and `loser`.
    Games,
    /// A move after the opening: `game`, `move`, `seat`, `text`, `events`, `waves`, `points` and
    /// `score`.
    Moves,
    /// An event: `game`, `move`, `index`, `event`, its grid or counter as `target`, and its cells
    /// or what it adds as `amount`.
    Events,
    /// A cell of an event: `game`, `move`, `index`, `event`, `piece`, `grid`, `row`, `column`,
    /// `to_grid`, `to_row` and `to_column`.
    Cells,
}

/// One value for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its heading.
    pub name: &'static str,
    /// Its values.
    pub values: Values,
}

/// The values of a [`Column`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// Numbers that every row has.
    Numbers(Vec<i64>),
    /// Such as seeds and scores, which another engine's game or a cut file may lack.
    Optional(Vec<Option<u64>>),
    /// Text, of which a replay has few different values.
    Words {
        /// Each row's index into `words`.
        indices: Vec<u32>,
        /// Each value once.
        words: Vec<Option<String>>,
    },
}

impl Rows {
    /// Reads the rows of some `games`, which must all be there, or else of the rest of the replay.
    ///
    /// If memory runs out, the error is [`ReadError::Io`] of that kind. If `progress` is
    /// cancelled, it gives the rows so far.
    pub fn read(
        self,
        reader: &mut Reader,
        games: Option<Range<u64>>,
        progress: &Progress,
    ) -> Result<Vec<Column>, ReadError> {
        let mut writer = RowWriter::new(self);
        if let Some(games) = games {
            let first = games.start;
            for game in games.take_while(|_| !progress.is_cancelled()) {
                // Reading on is quicker than seeking, which says why a game is missing.
                let next = if game == first { None } else { reader.next_game()? };
                let header = match next.filter(|header| header.number() == game) {
                    Some(header) => header,
                    None => reader.seek_game(game)?,
                };
                writer.add_game(&header, reader, progress)?;
            }
        } else {
            while !progress.is_cancelled()
                && let Some(header) = reader.next_game()?
            {
                writer.add_game(&header, reader, progress)?;
            }
        }
        Ok(writer.finish())
    }

    fn headings(self) -> &'static [(&'static str, ValueKind)] {
        use ValueKind::{Number, Optional, Word};
        match self {
            Rows::Games => &[
                ("game", Number),
                ("kind", Word),
                ("name", Word),
                ("seed", Optional),
                ("moves", Number),
                ("score", Optional),
                ("outcome", Word),
                ("loser", Optional),
            ],
            Rows::Moves => &[
                ("game", Number),
                ("move", Number),
                ("seat", Number),
                ("text", Word),
                ("events", Number),
                ("waves", Number),
                ("points", Number),
                ("score", Number),
            ],
            Rows::Events => &[
                ("game", Number),
                ("move", Number),
                ("index", Number),
                ("event", Word),
                ("target", Word),
                ("amount", Number),
            ],
            Rows::Cells => &[
                ("game", Number),
                ("move", Number),
                ("index", Number),
                ("event", Word),
                ("piece", Word),
                ("grid", Word),
                ("row", Number),
                ("column", Number),
                ("to_grid", Word),
                ("to_row", Number),
                ("to_column", Number),
            ],
        }
    }
}
