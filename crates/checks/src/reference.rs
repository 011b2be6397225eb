//! Second engines, written from the rules on plain arrays. They are slow, and share only the
//! generator and the setups with the engines that ship.

pub(crate) mod maid;
pub(crate) mod match3;
pub(crate) mod puyo;
pub(crate) mod versus;

use popcade::table::Table;
use popcade::{Engine, Outcome};
use toml_edit::DocumentMut;

/// A plain engine for the game that `E` plays.
pub(crate) trait Reference<E: Engine> {
    fn start(setup: &E::Setup, seed: u64) -> Self;

    /// Plays `mv` if the rules allow it, and says whether they do.
    fn play(&mut self, mv: E::Move) -> bool;

    fn legal_moves(&self) -> Vec<E::Move>;

    fn outcome(&self) -> Option<Outcome>;

    fn seat(&self) -> u8 {
        0
    }

    /// Writes every piece and counter on an empty table.
    fn lay_out(&self, table: &mut Table);
}

/// The level file of a setup, which states every setting.
fn settings_of(setup: &impl ToString) -> DocumentMut {
    setup.to_string().parse().expect("a setup is written as TOML")
}

fn set_counter(table: &mut Table, name: &str, value: i64) {
    let counter = table.legend().find_counter(name);
    table.set_counter(counter.unwrap_or_else(|| panic!("the legend has no counter {name}")), value);
}
