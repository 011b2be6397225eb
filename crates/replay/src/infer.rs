//! Working out a move's swaps, pops, falls and spawns from the boards that it passed through.
//!
//! Boards seldom have just one explanation, so the search keeps every way of reaching a board
//! after which the laws would remember something else, and drops a way only once it is unlawful.

mod draft;
mod lane;
mod search;
mod unseen;
mod verbs;

use std::sync::Arc;

use popcade_core::{BoundLaw, Events, GridId, LawSet, MatchShape, Rule, Slot, Table};

use crate::Definition;
use draft::{Draft, Stage};
use search::Search;
use verbs::Verbs;

/// What the player is known to have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Anything.
    Unknown,
    /// Asked for this swap, which the engine may have refused.
    Swap([Slot; 2]),
    /// Something other than a swap: a tap, or nothing at all.
    NoSwap,
}

/// Explains the moves of one game.
pub struct Explainer {
    definition: Arc<Definition>,
    laws: LawSet,
    /// What a match is, and on which grid. It is a line of three if no law says.
    matching: BoundLaw,
    verbs: Verbs,
    keeps_order: bool,
}

/// One way of reaching a board, from one of the ways of reaching the board before.
struct Link {
    parent: usize,
    events: Events,
}

impl Explainer {
    /// The explainer for games of `definition`, or why their legend cannot have one.
    pub fn new(definition: &Definition) -> Result<Explainer, String> {
        let mut definition = definition.clone();
        // With no law at all, any two boards would fit.
        if definition.laws.iter().all(|law| law.trim() == "conservation") {
            definition.laws.push("only-matches".into());
        }
        let keeps_order = definition.laws.iter().any(|law| law.trim() == "order");
        let matching = {
            let texts = [&definition.laws[..], &["no-match-left of=lines".into()]].concat();
            let chosen = LawSet::new(&definition.laws, &definition.legend, drop);
            let usual = LawSet::new(&texts, &definition.legend, drop);
            chosen.matching().or(usual.matching()).ok_or("the game has no grid")?.clone()
        };
        let (legend, verbs) = verbs::declare(&definition.legend, &matching, keeps_order)?;
        definition.legend = Arc::new(legend);
        let laws = LawSet::new(&definition.laws, &definition.legend, drop);
        let keeps_order = keeps_order || laws.get(Rule::Order).is_some();
        Ok(Explainer { definition: Arc::new(definition), laws, matching, verbs, keeps_order })
    }

    /// The game's definition, with the verbs that explanations use. Tables must have its legend.
    pub fn definition(&self) -> &Arc<Definition> {
        &self.definition
    }

    /// The game's laws.
    pub fn laws(&self) -> &LawSet {
        &self.laws
    }

    /// The events that lead to each of `boards` in turn, from `start`: lawful ones if there are
    /// any. Cells that no events explain are marked as such, and are then made to agree.
    pub fn explain(&self, start: &Table, action: Action, boards: &[Table]) -> Vec<Events> {
        let mut drafts = vec![Draft::new(&self.laws, start)];
        let mut layers: Vec<Vec<Link>> = Vec::new();
        for board in boards {
            let mut links = Vec::new();
            let found = Search::new(self, action, board).run(&drafts);
            drafts.clear();
            for mut draft in found {
                self.follow_the_rest(&mut draft, board);
                links
                    .push(Link { parent: draft.parent, events: std::mem::take(&mut draft.events) });
                drafts.push(Draft { parent: drafts.len(), ..draft });
            }
            layers.push(links);
        }
        for draft in &mut drafts {
            self.add_refusal(draft, action);
        }
        let mut index = drafts.iter().position(|draft| draft.may_end(&self.laws)).unwrap_or(0);
        let refusal = std::mem::take(&mut drafts[index].events);
        let mut steps = Vec::new();
        for mut links in layers.into_iter().rev() {
            let link = links.swap_remove(index);
            index = link.parent;
            steps.push(link.events);
        }
        steps.reverse();
        steps.extend(Some(refusal).filter(|events| !events.is_empty()));
        steps
    }

    /// Each two cells of the grid that share a side.
    pub fn neighbours(&self, table: &Table) -> Vec<[Slot; 2]> {
        let info = &table.legend().grids()[usize::from(self.grid().0)];
        let mut pairs = Vec::new();
        for slot in self.slots(table) {
            let right = Slot::new(slot.lane + 1, slot.position);
            let above = Slot::new(slot.lane, slot.position + 1);
            pairs
                .extend([right, above].into_iter().filter(|&to| info.has(to)).map(|to| [slot, to]));
        }
        pairs
    }

    /// The summed sizes of the matches that the two pieces would be in if they were swapped.
    pub fn match_size(&self, table: &Table, swap: [Slot; 2]) -> usize {
        let places = swap.map(|slot| self.grid().at(slot.lane, slot.position));
        let [first, second] = places.map(|place| table.get(place));
        if first.is_none() || second.is_none() || first == second {
            return 0;
        }
        let mut swapped = table.clone();
        swapped.set(places[0], second);
        swapped.set(places[1], first);
        let matches = self.matches(&swapped);
        matches.iter().filter(|set| swap.iter().any(|s| set.contains(s))).map(Vec::len).sum()
    }

    /// The slots of each match on `table`.
    pub fn matches(&self, table: &Table) -> Vec<Vec<Slot>> {
        self.matching.matches(table)
    }

    /// Whether the player swaps pieces, rather than tapping groups.
    pub fn has_swaps(&self) -> bool {
        let is_chosen = |rule| self.laws.get(rule).is_some();
        self.matching.shape == MatchShape::Lines
            || is_chosen(Rule::AdjacentSwaps)
            || is_chosen(Rule::MatchingSwaps)
    }

    fn grid(&self) -> GridId {
        self.matching.grid
    }

    /// The slots of the grid, holes apart.
    fn slots<'a>(&self, table: &'a Table) -> impl Iterator<Item = Slot> + use<'a> {
        let info = &table.legend().grids()[usize::from(self.grid().0)];
        (0..info.area()).map(|index| Slot::from_index(index, info.depth)).filter(|&s| info.has(s))
    }

    /// A good swap that came to nothing is told as made and undone, for the laws to judge.
    fn add_refusal(&self, draft: &mut Draft, action: Action) {
        let (Action::Swap(swap), Stage::Start) = (action, draft.stage) else { return };
        let [a, b] = swap;
        let is_adjacent = a.lane.abs_diff(b.lane) + a.position.abs_diff(b.position) == 1;
        if is_adjacent && self.match_size(&draft.table, swap) > 0 {
            draft.swap(self, swap);
            draft.swap(self, swap);
        }
    }

    /// Other grids and the counters are taken as they come.
    fn follow_the_rest(&self, draft: &mut Draft, board: &Table) {
        for (grid, _) in board.legend().grid_ids().filter(|&(grid, _)| grid != self.grid()) {
            draft.overwrite(self, grid, board);
        }
        draft.count_up_to(self, board);
        draft.table.clone_from(board);
    }
}
