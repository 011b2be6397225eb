//! Making variants of a level, by changes that a designer would make and within the constraints.

mod mutations;

use std::collections::BTreeSet;

use popcade_core::Rng;
use popcade_games::TextError;
use popcade_games::document::LevelDocument;
use popcade_games::match3::draft::{Draft, DraftFile, Mark};
use popcade_games::match3::{Cell, Mode, Setup};
use popcade_games::text::suggest;

use super::EvolveError;
use super::constraints::{Constraints, Lock, Symmetry};
use super::shapes::{Rectangle, between};

/// The elements that a level without any is offered.
const STARTER_KINDS: [&str; 3] = ["jelly", "crate", "lock"];

pub(super) struct Mutator {
    pub(super) draft_file: DraftFile,
    /// The designer's file, and its level.
    pub(super) document: LevelDocument,
    pub(super) level: Setup,
    pub(super) rectangle: Rectangle,
    /// The designer's level, made symmetric.
    pub(super) start: Draft,
    /// Each element that it has, at each of its strengths. Every variant keeps some of each.
    kept: BTreeSet<Mark>,
    constraints: Constraints,
    symmetry: Symmetry,
    /// By cell.
    is_locked: Vec<bool>,
    kinds: Vec<AllowedKind>,
}

/// A kind of element that may change.
#[derive(Clone, Copy)]
struct AllowedKind {
    kind: u8,
    most_pieces: usize,
}

impl Mutator {
    pub(super) fn new(file: &str, mut constraints: Constraints) -> Result<Mutator, EvolveError> {
        let draft_file = DraftFile::new(file)?;
        let level: Setup = file.parse()?;
        if level.mode() == Mode::SameGame {
            // Its board can only be a rectangle of plain tiles.
            constraints.locks.push(Lock::Layout);
        }
        if !level.has_move_limit() {
            constraints.locks.push(Lock::Moves);
        }
        let start = draft_file.original.clone();
        let columns = draft_file.columns as i32;
        let rectangle =
            Rectangle { rows: start.layers[Draft::BOARD].len() as i32 / columns, columns };
        let mut mutator = Mutator {
            document: LevelDocument::new(file),
            level,
            kept: BTreeSet::new(),
            rectangle,
            symmetry: match constraints.symmetry {
                Symmetry::Auto => symmetry_of(rectangle, &start),
                asked => asked,
            },
            is_locked: locked_cells(rectangle, &start, &constraints.locks)
                .map_err(EvolveError::Request)?,
            kinds: allowed_kinds(&draft_file, &constraints).map_err(EvolveError::Request)?,
            draft_file,
            constraints,
            start,
        };
        mutator.start = mutator.symmetric_start().map_err(EvolveError::Request)?;
        let marks = mutator.start.layers.iter().flatten().copied();
        mutator.kept = marks.filter(|&mark| kind_of(mark).is_some()).collect();
        Ok(mutator)
    }

    /// The level of `draft`, and its file.
    pub(super) fn write(&self, draft: &Draft) -> Result<(Setup, String), TextError> {
        let file = self.draft_file.write(draft)?;
        let level: Setup = file.parse()?;
        // A goal whose number was that of all its pieces is "all" in a draft, and a number in a file.
        let mut counted = draft.clone();
        let goals = counted.goals.iter_mut().zip(&self.draft_file.original.goals);
        for ((goal, typed), (_, amount)) in goals.zip(level.goals()) {
            goal.1 = typed.1.and(Some(amount));
        }
        if counted == *draft {
            return Ok((level, file));
        }
        let file = self.draft_file.write(&counted)?;
        Ok((file.parse()?, file))
    }

    fn symmetric_start(&self) -> Result<Draft, String> {
        let old = &self.draft_file.original;
        let mut draft = self.draft_file.original.clone();
        for cell in self.rectangle.cells() {
            let orbit = self.rectangle.orbit(cell, self.symmetry);
            let source =
                orbit.iter().copied().find(|&cell| self.is_locked[cell]).unwrap_or(orbit[0]);
            for (layer, marks) in old.layers.iter().enumerate() {
                if marks[cell] == Mark::Landmark || marks[cell] == plain(marks[source]) {
                    continue;
                } else if self.is_locked[cell]
                    || !self.may_replace(marks[cell], plain(marks[source]))
                {
                    let (row, column) = self.rectangle.place(cell);
                    return Err(format!(
                        "the level lacks that symmetry, and its cell {row},{column} may not change"
                    ));
                }
                draft.layers[layer][cell] = plain(marks[source]);
            }
        }
        self.tidy(&mut draft);
        Ok(draft)
    }

    /// A variant of `parent`, a few mutations away; `None` if it breaks a constraint.
    pub(super) fn vary(&self, parent: &Draft, mutations: i32, rng: &mut Rng) -> Option<Draft> {
        const TRIES_FOR_A_MUTATION: usize = 30;
        let mut draft = parent.clone();
        for _ in 0..mutations {
            let before = draft.clone();
            for _ in 0..TRIES_FOR_A_MUTATION {
                self.mutate(&mut draft, rng);
                if draft != before {
                    break;
                }
            }
            self.tidy(&mut draft);
        }
        self.is_within_limits(&draft).then_some(draft)
    }

    /// The top of one parent over the bottom of the other, or the layers of each, with settings
    /// from either.
    pub(super) fn cross(&self, mother: &Draft, father: &Draft, rng: &mut Rng) -> Draft {
        let mut child = mother.clone();
        let seam = (between(rng, 0, self.rectangle.rows) * self.rectangle.columns) as usize;
        let by_rows = rng.below(2) == 0;
        for (ours, theirs) in child.layers.iter_mut().zip(&father.layers) {
            let whole = rng.below(2) == 0;
            let is_theirs = |cell| {
                if by_rows { self.rectangle.orbit(cell, self.symmetry)[0] >= seam } else { whole }
            };
            self.rectangle
                .cells()
                .filter(|&cell| is_theirs(cell))
                .for_each(|cell| ours[cell] = theirs[cell]);
        }
        if rng.below(2) == 0 {
            child.colors = father.colors;
            child.moves = father.moves;
        }
        if rng.below(2) == 0 {
            child.goals.clone_from(&father.goals);
        }
        self.tidy(&mut child);
        child
    }

    pub(super) fn is_within_limits(&self, draft: &Draft) -> bool {
        let has = |mark| draft.layers.iter().any(|marks| marks.contains(mark));
        self.kept.iter().all(has)
            && self.kinds.iter().all(|allowed| pieces(draft, allowed.kind) <= allowed.most_pieces)
    }

    /// Whether `draft` has the designer's colours, and no new goal but for an element that they named.
    pub(super) fn keeps_colors_and_goals(&self, draft: &Draft) -> bool {
        let is_named =
            |goal: &(String, Option<u64>)| goal.1.is_none() && self.constraints.elements.is_some();
        draft.colors == self.start.colors
            && draft.goals[self.start.goals.len()..].iter().all(is_named)
    }

    fn is_free(&self, setting: &Lock) -> bool {
        !self.constraints.locks.contains(setting)
    }

    fn may_replace(&self, old: Mark, new: Mark) -> bool {
        [old, new].into_iter().all(|mark| match mark {
            Mark::Clear => true,
            Mark::Hole => self.is_free(&Lock::Shape),
            Mark::Piece { kind, .. } => self.kinds.iter().any(|allowed| allowed.kind == kind),
            Mark::Landmark => false,
        })
    }

    /// Changes `cells` of `layer` and their images, wherever all of them can be changed.
    fn paint(
        &self,
        draft: &mut Draft,
        layer: usize,
        cells: &[usize],
        change: impl Fn(usize, Mark) -> Mark,
    ) {
        let old = draft.layers[layer].clone();
        for &cell in cells {
            let mark = change(cell, old[cell]);
            let orbit = self.rectangle.orbit(cell, self.symmetry);
            if orbit.iter().all(|&cell| self.accepts(draft, layer, cell, mark)) {
                for cell in orbit {
                    draft.layers[layer][cell] = mark;
                }
            }
        }
    }

    fn accepts(&self, draft: &Draft, layer: usize, cell: usize, mark: Mark) -> bool {
        let old = draft.layers[layer][cell];
        let board = &draft.layers[Draft::BOARD];
        let displaces = |other: usize| self.may_replace(draft.layers[other][cell], Mark::Clear);
        let has_fixture = self.draft_file.fixtures.contains(&cell);
        // Whatever stood still in a column's highest cell would stop its spawner.
        let mut above = (cell % self.draft_file.columns..cell).step_by(self.draft_file.columns);
        let is_highest = above.all(|cell| board[cell] == Mark::Hole);
        let suits = match (mark, layer) {
            (Mark::Hole, _) => !has_fixture && (0..draft.layers.len()).all(displaces),
            (Mark::Piece { .. }, _) if board[cell] == Mark::Hole => false,
            (Mark::Piece { .. }, _) if matches!(old, Mark::Piece { .. }) => true,
            (Mark::Piece { .. }, Draft::BOARD) => {
                !has_fixture && !is_highest && displaces(Draft::COVER)
            }
            (Mark::Piece { .. }, Draft::COVER) => {
                !has_fixture && !is_highest && board[cell] == Mark::Clear
            }
            (Mark::Piece { .. }, _) => !self.draft_file.pipes.contains(&cell),
            _ => true,
        };
        suits && !self.is_locked[cell] && self.may_replace(old, mark)
    }

    /// Makes the other layers agree with the board, and the goals with the layout.
    fn tidy(&self, draft: &mut Draft) {
        let old = &self.draft_file.original;
        for cell in self.rectangle.cells() {
            let board = draft.layers[Draft::BOARD][cell];
            for layer in (0..draft.layers.len()).filter(|&layer| layer != Draft::BOARD) {
                let is_new_blocker =
                    board != Mark::Clear && board != old.layers[Draft::BOARD][cell];
                if board == Mark::Hole
                    || layer == Draft::COVER
                        && is_new_blocker
                        && old.layers[layer][cell] == Mark::Clear
                {
                    draft.layers[layer][cell] = Mark::Clear;
                }
            }
        }
        if !self.is_free(&Lock::Goals) {
            return;
        }
        for &index in
            self.draft_file.whole_goals.iter().filter(|&&index| self.is_goal_free(old, index))
        {
            draft.goals[index].1 = old.goals[index].1.filter(|_| draft.layers == old.layers);
        }
        // An element that is new to the level becomes a goal.
        let mut added = draft.goals.split_off(old.goals.len());
        added.retain(|goal| goal.1.is_some());
        draft.goals.append(&mut added);
        for &AllowedKind { kind, .. } in &self.kinds {
            let name = &self.draft_file.kinds[usize::from(kind)].name;
            if pieces(old, kind) == 0
                && pieces(draft, kind) > 0
                && old.goals.iter().all(|goal| goal.0 != *name)
            {
                draft.goals.push((name.clone(), None));
            }
        }
    }

    fn is_goal_free(&self, draft: &Draft, index: usize) -> bool {
        self.is_free(&Lock::Goals) && self.is_free(&Lock::Goal(draft.goals[index].0.clone()))
    }
}

pub(super) fn kind_of(mark: Mark) -> Option<u8> {
    if let Mark::Piece { kind, .. } = mark { Some(kind) } else { None }
}

fn hits_of(mark: Mark) -> Option<u8> {
    if let Mark::Piece { hits, .. } = mark { Some(hits) } else { None }
}

pub(super) fn pieces(draft: &Draft, kind: u8) -> usize {
    draft.layers.iter().flatten().filter(|&&mark| kind_of(mark) == Some(kind)).count()
}

/// The hit points of all the pieces of a `kind`.
pub(super) fn hits(draft: &Draft, kind: u8) -> usize {
    let marks = draft.layers.iter().flatten().filter(|&&mark| kind_of(mark) == Some(kind));
    marks.filter_map(|&mark| hits_of(mark)).map(usize::from).sum()
}

pub(super) fn holes(draft: &Draft) -> usize {
    draft.layers[Draft::BOARD].iter().filter(|&&mark| mark == Mark::Hole).count()
}

/// Landmarks stay where they are, so symmetry takes no account of them.
fn plain(mark: Mark) -> Mark {
    if mark == Mark::Landmark { Mark::Clear } else { mark }
}

fn symmetry_of(rectangle: Rectangle, draft: &Draft) -> Symmetry {
    let has = |&symmetry: &Symmetry| {
        let is_repeated = |marks: &Vec<Mark>, cell| {
            rectangle
                .orbit(cell, symmetry)
                .iter()
                .all(|&image| plain(marks[image]) == plain(marks[cell]))
        };
        draft.layers.iter().all(|marks| rectangle.cells().all(|cell| is_repeated(marks, cell)))
    };
    let is_bare = draft.layers.iter().flatten().all(|&mark| plain(mark) == Mark::Clear);
    let all = [Symmetry::Both, Symmetry::Mirror, Symmetry::Flip, Symmetry::Rotate];
    all.into_iter().skip(is_bare.into()).find(has).unwrap_or(Symmetry::None)
}

fn locked_cells(rectangle: Rectangle, draft: &Draft, locks: &[Lock]) -> Result<Vec<bool>, String> {
    let mut is_locked = vec![locks.contains(&Lock::Layout); rectangle.cells().len()];
    for lock in locks {
        match lock {
            Lock::Cells(from, to) => {
                let place = |cell: &Cell| {
                    let row = cell.row.into();
                    let column = cell.column.into();
                    let Rectangle { rows, columns } = rectangle;
                    let outside = || {
                        format!("cannot lock {cell}: the last cell is {},{}", rows - 1, columns - 1)
                    };
                    rectangle.cell(row, column).map(|_| (row, column)).ok_or_else(outside)
                };
                let from = place(from)?;
                let to = place(to)?;
                let spans = |a: i32, b: i32, at| (a.min(b)..=a.max(b)).contains(&at);
                for (cell, is_locked) in is_locked.iter_mut().enumerate() {
                    let (row, column) = rectangle.place(cell);
                    *is_locked |= spans(from.0, to.0, row) && spans(from.1, to.1, column);
                }
            }
            Lock::Goal(name) if draft.goals.iter().all(|goal| goal.0 != *name) => {
                let help = suggest(name, draft.goals.iter().map(|goal| &*goal.0));
                return Err(format!("the level has no goal `{name}` to lock ({help})"));
            }
            _ => {}
        }
    }
    Ok(is_locked)
}

fn allowed_kinds(
    draft_file: &DraftFile,
    constraints: &Constraints,
) -> Result<Vec<AllowedKind>, String> {
    let find =
        |name: &str| draft_file.kinds.iter().position(|kind| kind.name == name).map(|at| at as u8);
    let is_present = |&kind: &u8| pieces(&draft_file.original, kind) > 0;
    let Some(elements) = &constraints.elements else {
        let mut kinds: Vec<u8> = (0..draft_file.kinds.len() as u8).filter(is_present).collect();
        if kinds.is_empty() {
            // A new floor that no goal asks for would be mere decoration.
            let adds_goals = !constraints.locks.contains(&Lock::Goals);
            let matters = |&kind: &u8| {
                adds_goals || draft_file.kinds[usize::from(kind)].layer >= Draft::BOARD
            };
            kinds.extend(STARTER_KINDS.into_iter().filter_map(find).filter(matters));
        }
        return Ok(kinds
            .into_iter()
            .map(|kind| AllowedKind { kind, most_pieces: usize::MAX })
            .collect());
    };
    let allowed = |(name, most): &(String, Option<usize>)| {
        let help = || suggest(name, draft_file.kinds.iter().map(|kind| &*kind.name));
        let kind = find(name)
            .ok_or_else(|| format!("`{name}` is not an element that can be placed ({})", help()))?;
        let most = most.unwrap_or(usize::MAX);
        let now = pieces(&draft_file.original, kind);
        if now > most {
            Err(format!("the level already has {now} of {name}, which is over {most}"))
        } else {
            Ok(AllowedKind { kind, most_pieces: most })
        }
    };
    elements.iter().map(allowed).collect()
}
