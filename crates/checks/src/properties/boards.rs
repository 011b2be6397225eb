//! Closing up: the columns of a board after a cascade, and a hand after its discards.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use popcade::maid::{self, Card, Hand};
use popcade::table::{Effect, GridId, Piece, Table};
use popcade::{Engine, Events, Game, Rules, Setup};

use super::engines;
use crate::input::Script;
use crate::reference::maid::take_pairs;

/// For a game whose opening is a cascade with no refill, on its first grid.
pub(crate) fn gravity(script: &Script) -> Result<()> {
    let legend = script.setup.legend();
    let mut events = Events::new();
    let last = Game::start(&script.setup, script.seed, &mut events).table();
    let grid = GridId(0);
    let info = &legend.grids()[0];
    // Only the entries, pops and changes are taken on trust. The falls are worked out here.
    let mut table = Table::new(Arc::clone(legend));
    let settle = |table: &mut Table| {
        for lane in 0..info.lanes {
            let places: Vec<_> = (0..info.depth).map(|position| grid.at(lane, position)).collect();
            for stack in places.split(|place| !info.has(place.slot)) {
                let pieces: Vec<Piece> = stack.iter().filter_map(|&at| table.get(at)).collect();
                let mut pieces = pieces.into_iter();
                stack.iter().for_each(|&place| table.set(place, pieces.next()));
            }
        }
    };
    let mut events = events.iter().peekable();
    while let Some(event) = events.next() {
        match event.effect {
            Effect::Enter { .. } | Effect::Leave { .. } => table.apply(event)?,
            _ => continue,
        }
        // Hard garbage softens before anything falls.
        if let Some(softening) = events.next_if(|next| matches!(next.effect, Effect::Change { .. }))
        {
            table.apply(softening)?;
        }
        // A Puyo field that floats stays so until something pops.
        if matches!(event.effect, Effect::Leave { .. }) || script.setup.game() == "match3" {
            settle(&mut table);
        }
    }
    ensure!(table.grid(grid) == last.grid(grid), "the columns should be\n{table}\nand are\n{last}");
    engines::reference(script)
}

/// For a game of a single hand.
pub(crate) fn hands(script: &Script) -> Result<()> {
    let Setup::Maid(setup) = &script.setup else { return Ok(()) };
    let text = setup.to_string();
    let hand: Hand = text.rsplit('"').nth(1).context("the setup has no hand")?.parse()?;
    let mut slots: Vec<_> = hand.slots().iter().map(|slot| slot.map(Card::id)).collect();
    let pairs = take_pairs(&mut slots, false);
    ensure!(hand.pairs() == pairs, "the pairs of {hand} are {pairs:?}, not {:?}", hand.pairs());

    let kept: Vec<Card> = slots.into_iter().flatten().filter_map(Card::new).collect();
    let mut closed: Vec<_> = kept.iter().copied().map(Some).collect();
    closed.resize(hand.slots().len(), None);
    let after = hand.without_pairs();
    ensure!(after.slots() == closed, "{hand} should close up to {closed:?}, not to {after}");
    ensure!(maid::Game::new(setup, 0).hand(0) == kept, "a game of {hand} keeps other cards");
    super::play::laws(script)
}
