//! The table as a replay's records build it.

use std::sync::Arc;

use popcade_core::{Breach, Events, Legend, Table, judge};

use crate::Record;

/// Follows records, lawful or not, and holds the table that they have built.
#[derive(Clone, Debug)]
pub struct Playhead {
    table: Table,
}

impl Default for Playhead {
    fn default() -> Playhead {
        let nothing = Legend::new(Vec::new(), Vec::new(), Vec::new(), Vec::new());
        Playhead { table: Table::new(Arc::new(nothing.expect("an empty legend is sound"))) }
    }
}

impl Playhead {
    /// The table after the last record.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Takes the next record, and gives the first of its events that the table refused.
    /// A keyframe replaces the table, so a board that went wrong is right again after one.
    pub fn follow(&mut self, record: Record<'_>) -> Option<Breach> {
        match record {
            Record::Game(header) if Arc::ptr_eq(header.legend(), self.table.legend()) => {
                self.table.clear();
            }
            Record::Game(header) => self.table = Table::new(Arc::clone(header.legend())),
            Record::Move(mv) => return apply(&mut self.table, mv.events),
            Record::Keyframe(keyframe) => self.table.clone_from(&keyframe.table),
            Record::Note(_) | Record::End(_) => {}
        }
        None
    }
}

/// Applies every event that the table allows, and gives the first that it does not.
pub(crate) fn apply(table: &mut Table, events: &Events) -> Option<Breach> {
    let breach = judge(table, None, events, None).err()?;
    events.iter().skip(breach.event + 1).for_each(|event| _ = table.apply(event));
    Some(breach)
}
