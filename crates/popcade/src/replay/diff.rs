//! Where two replays first part.

use std::fmt::{self, Display};

use popcade_core::{Table, printable};
use popcade_replay::{End, Header, ReadError};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::boards::{account, first_difference, side_by_side};
use super::lines_apart::{first_lines_apart, first_settings_apart};
use super::rerun::Setups;
use super::{Reader, Step};

/// What sets two replays apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The games, their rules, their settings, their legends or their starting boards differ.
    Setup,
    /// Their seeds differ.
    Seed,
    /// A player made another move.
    Move,
    /// The same setup, seed and moves had another outcome.
    Rules,
    /// One replay has a game, a move or an end that the other lacks.
    Length,
}

impl Cause {
    /// One word for it: `setup`, `seed`, `move`, `rules` or `length`.
    pub fn name(self) -> &'static str {
        match self {
            Cause::Setup => "setup",
            Cause::Seed => "seed",
            Cause::Move => "move",
            Cause::Rules => "rules",
            Cause::Length => "length",
        }
    }
}

/// The first difference between replays A and B. `Display` tells it all, boards included.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// What differs first.
    pub cause: Cause,
    /// The number of the game, in each replay that has it.
    pub games: [Option<u64>; 2],
    /// The first move that differs. Games of different setups or seeds may have none.
    pub move_number: Option<u32>,
    /// The index of the first event of that move that differs.
    pub event: Option<usize>,
    /// What each has, in words.
    pub sides: [String; 2],
    /// The table of each, just after the difference in play.
    pub tables: Option<[Table; 2]>,
}

/// Why two replays could not be compared.
#[derive(Debug, thiserror::Error)]
#[error("replay {} cannot be read", ["A", "B"][*side])]
#[non_exhaustive]
pub struct DiffError {
    /// 0 for the first replay, and 1 for the second.
    pub side: usize,
    /// What is wrong with it.
    #[source]
    pub error: ReadError,
}

fn both<A>(a: Result<A, ReadError>, b: Result<A, ReadError>) -> Result<[A; 2], DiffError> {
    Ok([
        a.map_err(|error| DiffError { side: 0, error })?,
        b.map_err(|error| DiffError { side: 1, error })?,
    ])
}

/// Compares what is left of two replays, game by game. Notes, chunks and compression do not count.
pub fn diff(a: &mut Reader, b: &mut Reader) -> Result<Option<Difference>, DiffError> {
    let mut setups = Setups::default();
    loop {
        match both(a.next_game(), b.next_game())? {
            [None, None] => return Ok(None),
            [Some(x), Some(y)] => {
                if let Some(found) = compare_games([a, b], [&x, &y], &mut setups)? {
                    return Ok(Some(found));
                }
            }
            headers => {
                let games = headers.map(|header| Some(header?.number()));
                let sides =
                    games.map(|game| game.map_or("no more games", |_| "another game").into());
                return Ok(Some(Difference { games, ..Difference::new(Cause::Length, sides) }));
            }
        }
    }
}

/// Compares one game of each replay.
pub fn diff_games(
    a: &mut Reader,
    b: &mut Reader,
    games: [u64; 2],
) -> Result<Option<Difference>, DiffError> {
    let [x, y] = both(a.seek_game(games[0]), b.seek_game(games[1]))?;
    compare_games([a, b], [&x, &y], &mut Setups::default())
}

fn compare_games(
    readers: [&mut Reader; 2],
    headers: [&Header; 2],
    setups: &mut Setups,
) -> Result<Option<Difference>, DiffError> {
    let in_play = compare_play(readers, headers[0], setups)?;
    let found = match (compare_headers(headers), in_play) {
        (Some(Difference { cause, sides, .. }), Some(play)) => {
            Some(Difference { cause, sides, ..play })
        }
        (in_headers, in_play) => in_headers.or(in_play),
    };
    Ok(found.map(|found| Difference { games: headers.map(|h| Some(h.number())), ..found }))
}

fn compare_headers(headers @ [a, b]: [&Header; 2]) -> Option<Difference> {
    let setups = headers.map(|header| header.setup().unwrap_or(""));
    let (cause, sides) = if (a.game(), a.rules_version()) != (b.game(), b.rules_version()) {
        let name =
            |h: &Header| format!("{}, rules version {}", printable(h.game()), h.rules_version());
        (Cause::Setup, headers.map(name))
    } else if setups[0] != setups[1] {
        (Cause::Setup, first_settings_apart(setups[0].lines(), setups[1].lines()))
    } else if a.definition != b.definition {
        let [a, b] = headers.map(|h| popcade_replay::json::definition_lines(&h.definition));
        (Cause::Setup, first_lines_apart(a, b))
    } else if a.seed() != b.seed() {
        (
            Cause::Seed,
            headers.map(|h| h.seed().map_or("no seed".into(), |seed| format!("seed {seed}"))),
        )
    } else if a.first_move() != b.first_move() {
        (Cause::Length, headers.map(|header| format!("a start at move {}", header.first_move())))
    } else {
        return None;
    };
    Some(Difference::new(cause, sides))
}

fn compare_play(
    [a, b]: [&mut Reader; 2],
    header: &Header,
    setups: &mut Setups,
) -> Result<Option<Difference>, DiffError> {
    let mut last = None;
    loop {
        let steps = both(a.next_move(), b.next_move())?;
        let mut name = |step: &Step<'_>| setups.title(header, step.number, step.input);
        let number = steps.iter().flatten().map(|step| step.number).next();
        let found = match &steps {
            [None, None] => break,
            [Some(x), Some(y)] if !same_pieces(x.before, y.before) => {
                return Ok(Some(boards_apart([x.before, y.before], last)));
            }
            // Another engine's setup is its opening board.
            [Some(x), Some(y)]
                if x.number == 0 && header.setup().is_none() && !same_pieces(x.after, y.after) =>
            {
                return Ok(Some(boards_apart([x.after, y.after], None)));
            }
            [Some(x), Some(y)] if x.input != y.input => Difference {
                tables: Some([x.after.clone(), y.after.clone()]),
                ..Difference::new(Cause::Move, [name(x), name(y)])
            },
            [Some(x), Some(y)] if x.events != y.events => {
                let index = first_difference(x.events, y.events);
                let [(words_a, table_a), (words_b, table_b)] =
                    [x, y].map(|step| account(step.before, step.events, index));
                Difference {
                    event: Some(index),
                    tables: Some([table_a, table_b]),
                    ..Difference::new(Cause::Rules, [words_a, words_b])
                }
            }
            [Some(x), Some(_)] => {
                // After an opening of no events, the board that follows is the starting one.
                last = number.filter(|&number| number > 0 || !x.events.is_empty());
                continue;
            }
            _ => {
                let side =
                    |step: &Option<_>| step.as_ref().map_or("no more moves".into(), &mut name);
                Difference::new(Cause::Length, steps.each_ref().map(side))
            }
        };
        return Ok(Some(Difference { move_number: number, ..found }));
    }
    if !same_pieces(a.table(), b.table()) {
        return Ok(Some(boards_apart([a.table(), b.table()], last)));
    }
    Ok(compare_ends([a.end(), b.end()]).map(|found| Difference { move_number: last, ..found }))
}

/// Whether the tables are equal but for their legends, which are compared once for the game.
fn same_pieces(a: &Table, b: &Table) -> bool {
    a.check_against(b).is_ok()
}

/// Equal events can be followed by unequal boards, if an engine logs its own. Boards that differ
/// `after` no move at all say nothing of the rules.
fn boards_apart(tables: [&Table; 2], after: Option<u32>) -> Difference {
    let (cause, board) = if after.is_some() {
        (Cause::Rules, "a board")
    } else {
        (Cause::Setup, "a starting board")
    };
    let sides = first_lines_apart(tables[0], tables[1]).map(|row| format!("{board} with {row}"));
    let tables = Some(tables.map(Table::clone));
    Difference { move_number: after, tables, ..Difference::new(cause, sides) }
}

fn compare_ends(ends: [Option<End>; 2]) -> Option<Difference> {
    let result = |end: End| {
        let outcome = end.outcome.map_or("abandoned".into(), |outcome| outcome.to_string());
        format!("the end: {outcome}, score {}", end.score)
    };
    let sides = ends.map(|end| end.map_or("no end".into(), result));
    match ends {
        [Some(a), Some(b)] if sides[0] == sides[1] => {
            let checks = [(a.table_check, b.table_check), (a.state_check, b.state_check)];
            let (a, b) = checks.into_iter().filter_map(|(a, b)| a.zip(b)).find(|(a, b)| a != b)?;
            let sides = [a, b].map(|check| format!("a final state with the checksum {check}"));
            Some(Difference::new(Cause::Rules, sides))
        }
        [Some(_), Some(_)] => Some(Difference::new(Cause::Rules, sides)),
        [None, None] => None,
        _ => Some(Difference::new(Cause::Length, sides)),
    }
}

impl Difference {
    fn new(cause: Cause, sides: [String; 2]) -> Difference {
        Difference { cause, games: [None; 2], move_number: None, event: None, sides, tables: None }
    }

    /// Where it is and what kind, in one line.
    pub fn summary(&self) -> String {
        let game = match self.games {
            [Some(a), Some(b)] if a != b => format!("games {a} and {b}"),
            [a, b] => format!("game {}", a.or(b).unwrap_or(0)),
        };
        let event = self.event.map_or(String::new(), |event| format!(", event {event}"));
        let at = self.move_number.map(|number| format!("move {number}{event}"));
        let what = match self.cause {
            Cause::Setup => "the setups differ",
            Cause::Seed => "the seeds differ",
            Cause::Move => "the moves differ",
            Cause::Rules => "the same moves have another outcome, so the rules differ",
            Cause::Length => "one replay holds more than the other",
        };
        match (self.cause, at) {
            (_, None) => format!("{game}: {what}"),
            (Cause::Setup | Cause::Seed, Some(at)) => {
                format!("{game}: {what}, and play parts at {at}")
            }
            (_, Some(at)) => format!("{game}, {at}: {what}"),
        }
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  A: {}\n  B: {}", self.summary(), self.sides[0], self.sides[1])?;
        let Some([a, b]) = &self.tables else { return Ok(()) };
        write!(f, "\n\n{}", side_by_side(&[("A", a), ("B", b)]))
    }
}

impl Serialize for Difference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let side = |index: usize| {
            json!({
                "game": self.games[index],
                "has": self.sides[index],
                "board": self.tables.as_ref().map(|tables| tables[index].to_string()),
            })
        };
        let fields = json!({
            "same": false,
            "cause": self.cause.name(),
            "game": self.games[0].or(self.games[1]),
            "move": self.move_number,
            "event": self.event,
            "a": side(0),
            "b": side(1),
        });
        fields.serialize(serializer)
    }
}
