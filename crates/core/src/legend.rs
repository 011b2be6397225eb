//! What a game declares about its table, so that files, diffs and viewers need no rules.

mod builder;
mod info;

pub use builder::{LegendBuilder, USUAL_VERBS, usual_piece};
pub use info::{
    CounterInfo, Fixture, GridInfo, Layout, Part, PieceInfo, Target, VerbInfo, Visibility,
};

use crate::{CounterId, EffectKind, GridId, Offset, Piece, Slot, SlotSet, Slots, Verb};

/// A game's grids, pieces, counters and verbs, with how to draw them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    grids: Vec<GridInfo>,
    pieces: Vec<PieceInfo>,
    counters: Vec<CounterInfo>,
    verbs: Vec<VerbInfo>,
    /// For each grid, the slots that have none under them.
    floors: Vec<SlotSet>,
}

/// Why some declarations are not a [`Legend`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LegendError(String);

macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(LegendError(format!($($message)+)));
        }
    };
}

impl Legend {
    /// The most grids in a legend.
    #[doc(hidden)]
    pub const MAX_GRIDS: usize = 32;
    /// The most slots in one grid.
    #[doc(hidden)]
    pub const MAX_GRID_SLOTS: usize = 4096;
    /// The most kinds of piece, the most counters and the most verbs.
    #[doc(hidden)]
    pub const MAX_ENTRIES: usize = 255;
    /// The most bytes in a name, a glyph or a shape.
    #[doc(hidden)]
    pub const MAX_NAME_BYTES: usize = 64;

    /// Checks the declarations against each other and against the limits.
    #[doc(hidden)]
    pub fn new(
        grids: Vec<GridInfo>,
        pieces: Vec<PieceInfo>,
        counters: Vec<CounterInfo>,
        verbs: Vec<VerbInfo>,
    ) -> Result<Legend, LegendError> {
        for (what, count, most) in [
            ("grids", grids.len(), Legend::MAX_GRIDS),
            ("pieces", pieces.len(), Legend::MAX_ENTRIES),
            ("counters", counters.len(), Legend::MAX_ENTRIES),
            ("verbs", verbs.len(), Legend::MAX_ENTRIES),
        ] {
            require!(count <= most, "{count} {what} are declared, and the limit is {most}");
        }
        let mut legend = Legend { grids, pieces, counters, verbs, floors: Vec::new() };
        check_names("grid", legend.grids.iter().map(|grid| (&grid.name, ())))?;
        check_names("piece", legend.pieces.iter().map(|piece| (&piece.name, ())))?;
        check_names("counter", legend.counters.iter().map(|counter| (&counter.name, ())))?;
        check_names("verb", legend.verbs.iter().map(|verb| (&verb.name, verb.target)))?;
        legend.grids.iter().try_for_each(|grid| legend.check_grid(grid))?;
        legend.pieces.iter().try_for_each(check_piece)?;
        legend.verbs.iter().try_for_each(|verb| legend.check_verb(verb))?;
        legend.floors = legend.grids.iter().map(floor_of).collect();
        Ok(legend)
    }

    fn check_grid(&self, grid: &GridInfo) -> Result<(), LegendError> {
        let name = &grid.name;
        let most = Legend::MAX_GRID_SLOTS;
        require!((1..=most).contains(&grid.area()), "grid {name:?} must have 1 to {most} slots");
        require!(grid.hidden <= grid.depth, "grid {name:?} hides more slots than a lane has");
        let holes_fit = grid.holes.as_slots().fits(grid.depth, grid.area());
        require!(holes_fit, "grid {name:?} has a hole outside it");
        require!(grid.fixtures.len() <= most, "grid {name:?} has over {most} fixtures");
        for fixture in &grid.fixtures {
            check_text("fixture", &fixture.name)?;
            require!(grid.spans(fixture.slot), "grid {name:?} has a fixture outside it");
        }
        let shape = |grid: &GridInfo| (grid.lanes, grid.depth, grid.layout);
        let mut layers = self.grids.iter().filter(|other| other.panel == grid.panel);
        let aligned = layers.all(|layer| shape(layer) == shape(grid));
        require!(aligned, "grid {name:?} shares a panel with a grid of another shape");
        Ok(())
    }

    fn check_verb(&self, verb: &VerbInfo) -> Result<(), LegendError> {
        let name = &verb.name;
        let counts = verb.effect == EffectKind::Count;
        let fits = match verb.target {
            Target::Grid(grid) => !counts && usize::from(grid.0) < self.grids.len(),
            Target::Counter(counter) => counts && usize::from(counter.0) < self.counters.len(),
        };
        let wanted = if counts { "counter" } else { "grid" };
        require!(fits, "verb {name:?} must name a declared {wanted}");
        Ok(())
    }

    /// The grids. Those of one panel are listed from the back to the front.
    #[inline]
    pub fn grids(&self) -> &[GridInfo] {
        &self.grids
    }

    /// The kinds of piece, from kind 1.
    #[inline]
    pub fn pieces(&self) -> &[PieceInfo] {
        &self.pieces
    }

    /// The counters.
    #[inline]
    pub fn counters(&self) -> &[CounterInfo] {
        &self.counters
    }

    /// The verbs.
    #[inline]
    pub fn verbs(&self) -> &[VerbInfo] {
        &self.verbs
    }

    /// What is declared for `grid`.
    #[inline]
    pub fn grid(&self, grid: GridId) -> Option<&GridInfo> {
        self.grids.get(usize::from(grid.0))
    }

    /// What is declared for the kind of `piece`.
    #[inline]
    pub fn piece(&self, piece: Piece) -> Option<&PieceInfo> {
        self.pieces.get(usize::from(piece.kind()) - 1)
    }

    /// What is declared for `counter`.
    #[inline]
    pub fn counter(&self, counter: CounterId) -> Option<&CounterInfo> {
        self.counters.get(usize::from(counter.0))
    }

    /// What is declared for `verb`.
    #[inline]
    pub fn verb(&self, verb: Verb) -> Option<&VerbInfo> {
        self.verbs.get(usize::from(verb.0))
    }

    #[inline]
    pub(crate) fn floor(&self, grid: GridId) -> Slots<'_> {
        self.floors[usize::from(grid.0)].as_slots()
    }

    /// The grids with their ids.
    pub fn grid_ids(&self) -> impl DoubleEndedIterator<Item = (GridId, &GridInfo)> {
        self.grids.iter().enumerate().map(|(index, grid)| (GridId(index as u8), grid))
    }

    /// The grid called `name`.
    pub fn find_grid(&self, name: &str) -> Option<GridId> {
        self.grids.iter().position(|grid| grid.name == name).map(|index| GridId(index as u8))
    }

    /// The piece called `name`, with no number.
    pub fn find_piece(&self, name: &str) -> Option<Piece> {
        Piece::new(self.pieces.iter().position(|piece| piece.name == name)? as u8 + 1)
    }

    /// The counter called `name`.
    pub fn find_counter(&self, name: &str) -> Option<CounterId> {
        let index = self.counters.iter().position(|counter| counter.name == name)?;
        Some(CounterId(index as u8))
    }

    /// The verb called `name` that acts on `target`.
    pub fn find_verb(&self, name: &str, target: Target) -> Option<Verb> {
        let index =
            self.verbs.iter().position(|verb| verb.name == name && verb.target == target)?;
        Some(Verb(index as u8))
    }
}

fn floor_of(grid: &GridInfo) -> SlotSet {
    let slots = (0..grid.area()).map(|index| Slot::from_index(index, grid.depth));
    let is_floor = |slot: &Slot| Offset::DOWN.apply(*slot).is_none_or(|below| !grid.has(below));
    SlotSet::of(grid.depth, slots.filter(is_floor))
}

fn check_piece(piece: &PieceInfo) -> Result<(), LegendError> {
    check_text("glyph", &piece.glyph)?;
    check_text("shape", &piece.shape)?;
    piece.badge.iter().try_for_each(|badge| check_text("badge", badge))?;
    let inside = |part: Part| part.slot.lane < part.lanes && part.slot.position < part.depth;
    require!(piece.part.is_none_or(inside), "piece {:?} is outside its whole", piece.name);
    Ok(())
}

/// Names must differ among entries of the same scope.
fn check_names<'a, Scope: PartialEq>(
    what: &str,
    entries: impl Iterator<Item = (&'a String, Scope)>,
) -> Result<(), LegendError> {
    let mut seen = Vec::new();
    for entry in entries {
        check_text(&format!("{what} name"), entry.0)?;
        require!(!seen.contains(&entry), "{what} {:?} is declared twice", entry.0);
        seen.push(entry);
    }
    Ok(())
}

fn check_text(what: &str, text: &str) -> Result<(), LegendError> {
    let most = Legend::MAX_NAME_BYTES;
    require!((1..=most).contains(&text.len()), "a {what} must have 1 to {most} bytes");
    let plain = crate::printable(text) == text;
    require!(plain, "the {what} {text:?} holds a control character");
    Ok(())
}
