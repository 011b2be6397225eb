//! The lines of JSON that pass between a game and a program that plays it.
//!
//! Only a [`View`] is read, so nothing hidden can get in.

use serde_json::{Map, Value, json};

use super::{Forfeit, ForfeitKind, View};
use crate::program::quote;
use crate::puyo::json::write_goal;
use crate::puyo::{HiddenGarbage, Pair};
use crate::table::{GridId, Slot, Table};
use crate::text::printable;
use crate::versus::{Activity, PlayerSide};
use crate::{Game, Move, maid, match3, puyo, versus};

/// It rises only if a key goes or changes its meaning.
const VERSION: u32 = 1;

/// What the player to move is told.
pub(super) fn question(view: View<'_, Game>) -> Value {
    let (game, seen) = if let Some(view) = view.as_puyo() {
        ("puyo", puyo_view(view))
    } else if let Some(view) = view.as_versus() {
        ("puyo-versus", versus_view(view))
    } else if let Some(view) = view.as_match3() {
        ("match3", match3_view(view))
    } else if let Some(view) = view.as_maid() {
        ("maid", maid_view(view))
    } else {
        unreachable!("every game has a view in the protocol")
    };
    json!({
        "protocol": VERSION,
        "game": game,
        "turn": turn(view),
        "seat": view.seat(),
        "score": view.score(),
        "moves_left": view.status().moves_left,
        "legal_moves": texts(view.legal_moves()),
        "view": seen,
    })
}

/// The move of an answer, if it can be played.
pub(super) fn read_answer(view: View<'_, Game>, answer: &Value) -> Result<Move, Forfeit> {
    let turn = turn(view);
    let malformed = |fault: String| {
        let answer = quote(&answer.to_string());
        Forfeit::new(ForfeitKind::Malformed, format!("the program answered {answer}, {fault}"))
    };
    let (Some(answered), Some(text)) = (answer["turn"].as_f64(), answer["move"].as_str()) else {
        let example = json!({ "turn": turn, "move": view.legal_moves()[0].to_string() });
        return Err(malformed(format!("and an answer is such as `{example}`")));
    };
    // Otherwise one line too many would shift every later answer, in silence.
    if answered != f64::from(turn) {
        return Err(malformed(format!("but this is turn {turn}: answer each line once")));
    }
    legal_move(view, text).map_err(|reason| {
        let cause = format!("the program chose {}, which is illegal: {reason}", quote(text));
        Forfeit::new(ForfeitKind::Illegal, cause)
    })
}

fn turn(view: View<'_, Game>) -> u32 {
    view.moves_played() + 1
}

fn legal_move(view: View<'_, Game>, text: &str) -> Result<Move, String> {
    let mv = view.parse_move(text).map_err(|error| printable(error.message()).into_owned())?;
    view.check(mv).map_err(|refusal| refusal.to_string())?;
    Ok(mv)
}

fn texts(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn puyo_view(view: View<'_, puyo::Game>) -> Value {
    let drops = view.drops().iter().map(|drop| {
        let garbage = drop.garbage;
        json!({ "after": drop.after, "columns": garbage.columns(), "hard": garbage.has_hard() })
    });
    json!({
        "field": view.field().lines(),
        "pairs": texts(view.pairs()),
        "all_clear": view.has_all_clear(),
        "colors": view.colors(),
        "hidden_garbage": rule_name(view.hidden_garbage()),
        "goal": view.goal().map(write_goal),
        "drops": drops.collect::<Vec<_>>(),
    })
}

fn rule_name(rule: HiddenGarbage) -> &'static str {
    if rule == HiddenGarbage::Cleared { "cleared" } else { "survives" }
}

fn versus_view(view: View<'_, versus::Game>) -> Value {
    let opponent = view.opponent();
    json!({
        "frame": view.frame(),
        "last_frame": view.setup().last_frame(),
        "target": view.target(),
        "colors": view.setup().colors(),
        "hidden_garbage": rule_name(view.setup().hidden_garbage()),
        "own": side(view.own(), view.known_pairs()),
        "opponent": side(opponent, opponent.pairs),
    })
}

fn side(side: PlayerSide, pairs: impl IntoIterator<Item = Pair>) -> Value {
    let activity = match side.activity {
        Activity::Placing { since, .. } => json!({ "kind": "placing", "since": since }),
        Activity::Chaining { rest, garbage, .. } => {
            json!({ "kind": "chaining", "until": rest, "garbage": garbage })
        }
        Activity::Waiting { until, .. } => json!({ "kind": "waiting", "until": until }),
        _ => Value::Null,
    };
    json!({
        "field": side.field.lines(),
        "pairs": texts(pairs),
        "placed": side.placed,
        "score": side.score,
        "carry": side.carry,
        "all_clear": side.all_clear,
        "pending": side.pending,
        "committed": side.committed,
        "activity": activity,
    })
}

fn maid_view(view: View<'_, maid::Game>) -> Value {
    json!({
        "hand": texts(view.hand()),
        "hand_sizes": (0..view.players()).map(|seat| view.hand_size(seat)).collect::<Vec<_>>(),
        "giver": view.giver(),
        "pile": texts(view.pile()),
    })
}

fn match3_view(view: View<'_, match3::Game>) -> Value {
    let table = view.table();
    let legend = table.legend();
    let goal = |goal: match3::Goal<'_>| json!({ "name": goal.name, "target": goal.target, "left": goal.left });
    let mut layers = Map::new();
    let mut fixtures = Vec::new();
    for (grid, info) in legend.grid_ids() {
        layers.insert(info.name.clone(), layer(&table, grid).into());
        for fixture in &info.fixtures {
            let (row, column) =
                legend.row_and_column(grid.at(fixture.slot.lane, fixture.slot.position));
            fixtures.push(json!({ "name": fixture.name, "row": row, "column": column }));
        }
    }
    let counters = legend.counters().iter().zip(table.counters());
    let counters = counters.filter(|(info, _)| !info.quiet);
    let counters: Map<_, _> = counters.map(|(info, &n)| (info.name.clone(), n.into())).collect();
    json!({
        "mode": view.setup().mode().name(),
        "goals": view.goals().map(goal).collect::<Vec<_>>(),
        "layers": layers,
        "fixtures": fixtures,
        "counters": counters,
    })
}

/// The rows of a match-3 layer from the top, without what lies under a floor.
fn layer(table: &Table, grid: GridId) -> Vec<Vec<Value>> {
    let legend = table.legend();
    let info = &legend.grids()[usize::from(grid.0)];
    let floor = legend.find_grid("floor").filter(|_| info.name == "under");
    let cell = |column, position| {
        if !info.has(Slot::new(column, position)) {
            return "hole".into();
        }
        let is_covered = floor.is_some_and(|floor| table.get(floor.at(column, position)).is_some());
        let piece = table.get(grid.at(column, position)).filter(|_| !is_covered);
        piece.map(|piece| legend.name_of(piece)).into()
    };
    let row = |position| (0..info.lanes).map(|column| cell(column, position)).collect();
    (0..info.depth).rev().map(row).collect()
}
