//! Reading a table, and holding it against an engine's.

use std::sync::Arc;

use popcade_core::{CounterId, GridId, Law, Legend, Table};

use crate::rig::{BOARD, HAND, SCORE, piece, place, table};

#[test]
fn slots_are_read_by_place_lane_and_grid() {
    let table = table("a .b.a . .J");
    assert_eq!(table.get(place(11)), piece('b'));
    assert_eq!(table.lane(BOARD, 1), [None, piece('b'), None, piece('a')]);
    assert_eq!(table.grid(HAND), [None, piece('J')]);
    let pieces = [(0, 'a'), (11, 'b'), (13, 'a'), (31, 'J')];
    assert!(table.pieces().eq(pieces.map(|(at, letter)| (place(at), piece(letter).unwrap()))));
}

#[test]
fn what_is_not_on_the_table_reads_as_empty() {
    let table = table("aaaa aaaa aaa aa");
    assert_eq!(table.get(BOARD.at(0, 4)), None);
    assert_eq!(table.lane(BOARD, 3), []);
    assert_eq!(table.grid(GridId(2)), []);
    assert_eq!(table.counter(CounterId(2)), 0);
}

#[test]
fn clearing_empties_slots_and_counters() {
    let mut full = table("ab . . J");
    full.set_counter(SCORE, 7);
    assert!(format!("{full:?}").starts_with("Table [7, 0]\nboard\n"));
    full.clear();
    assert_eq!(full, table(""));
}

#[track_caller]
fn difference(ours: &Table, engine: &Table) -> String {
    let violation = ours.check_against(engine).unwrap_err();
    assert_eq!(violation.law, Law::Conservation);
    violation.detail
}

#[test]
fn a_piece_that_an_engine_lost_or_made_up_is_named() {
    assert_eq!(table("ab").check_against(&table("ab")), Ok(()));
    assert_eq!(
        difference(&table("ab"), &table("a")),
        "the events leave b at board(2,0), but the engine has nothing"
    );
    assert_eq!(
        difference(&table("a"), &table("a J")),
        "the events leave nothing at board(3,1), but the engine has J"
    );
}

#[test]
fn a_counter_or_a_shape_that_differs_is_named() {
    let mut engine = table("a");
    engine.set_counter(CounterId(1), 3);
    assert_eq!(
        difference(&table("a"), &engine),
        "the events leave 0 at counter moves, but the engine has 3"
    );
    let nothing = Table::new(Arc::new(Legend::new(vec![], vec![], vec![], vec![]).unwrap()));
    assert_eq!(difference(&table(""), &nothing), "the engine's table has another shape");
}
