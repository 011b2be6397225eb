//! No event takes from an empty slot, fills a full one or doubles a unique piece.

use popcade_core::Law::Conservation;
use popcade_core::{Effect, Event, Slot, SlotSet, Verb};

use crate::rig::Act::{Carry, Change, Enter, Leave, Mark, Shift};
use crate::rig::{CARRY, COUNT, LEAVE, MARK, SCORE, SLIDE, allows, refuses, set, table};

#[test]
fn pieces_enter_only_where_there_is_room() {
    allows("a", Enter(&[1, 22], "ba"), "ab . ..a");
    refuses("a", Enter(&[0, 1], "bb"), Conservation, "board(3,0), which is full");
    refuses(".a", Enter(&[0, 1], "bb"), Conservation, "board(2,0), which is full");
    refuses("", Enter(&[22, 23], "bb"), Conservation, "board(0,2), which does not exist");
}

#[test]
fn each_slot_gets_one_piece_that_the_legend_knows() {
    refuses("", Enter(&[0, 1], "a"), Conservation, "1 pieces are given for 2 slots");
    refuses("", Enter(&[0], "ab"), Conservation, "2 pieces are given for 1 slots");
    refuses("a", Change(&[0], "ab"), Conservation, "2 pieces are given for 1 slots");
    refuses("", Enter(&[0, 1], "az"), Conservation, "no piece of kind 5");
}

#[test]
fn only_pieces_that_are_there_leave_or_change() {
    allows("ab a", Leave(&[1, 10]), "a");
    allows("ab a", Change(&[1, 10], "ab"), "aa b");
    refuses("ab", Leave(&[0, 12]), Conservation, "board(1,1), which is empty");
    refuses("ab", Change(&[1, 2], "aa"), Conservation, "board(1,0), which is empty");
}

#[test]
fn a_unique_piece_is_in_one_place_at_most() {
    allows("Ja", Enter(&[2, 3], "Qa"), "JaQa");
    refuses("", Enter(&[0, 1, 2], "JaJ"), Conservation, "two of J");
    refuses(". J", Enter(&[0], "J"), Conservation, "two of J");
    refuses("aJ", Change(&[0], "J"), Conservation, "two of J");
    // The hand's first slot has the index of the slot that is filled.
    refuses(". . . J", Enter(&[0], "J"), Conservation, "two of J");
}

#[test]
fn a_change_may_move_a_unique_piece_among_its_own_slots() {
    allows("JQ", Change(&[0, 1], "QJ"), "QJ");
}

#[test]
fn a_shift_moves_a_train_of_pieces_either_way() {
    allows(".abJ", Shift(SLIDE, &[1, 2, 3], 0, -1), "abJ");
    allows("abJ", Shift(SLIDE, &[0, 1, 2], 0, 1), ".abJ");
    allows("a b", Shift(SLIDE, &[0, 10], 1, 0), ". a b");
    allows(". ..a .b", Shift(SLIDE, &[12, 21], -1, -1), ".a b");
    allows("a", Shift(SLIDE, &[0], 2, 2), ". . ..a");
    allows("ab", Shift(SLIDE, &[0, 1], 0, 0), "ab");
}

#[test]
fn a_shift_needs_pieces_and_room() {
    refuses(".a", Shift(SLIDE, &[1, 2], 0, -1), Conservation, "board(1,0), which is empty");
    refuses("ab", Shift(SLIDE, &[1], 0, -1), Conservation, "board(3,0), which is full");
    refuses(". a", Shift(SLIDE, &[10], 0, -1), Conservation, "board(3,1) moves off the grid");
    refuses("...a", Shift(SLIDE, &[3], 0, 1), Conservation, "moves off the grid");
    refuses(". . a", Shift(SLIDE, &[20], 1, 0), Conservation, "moves off the grid");
    refuses(". . ..a", Shift(SLIDE, &[22], 0, 1), Conservation, "moves off the grid");
}

#[test]
fn a_carry_moves_all_its_pieces_at_once() {
    allows("ab", Carry(CARRY, &[(0, 1), (1, 0)]), "ba");
    allows("ab . . J", Carry(CARRY, &[(0, 30), (30, 1), (1, 31)]), ".J . . ab");
}

#[test]
fn a_carry_that_fails_half_way_is_undone() {
    refuses("ab", Carry(CARRY, &[(0, 10), (2, 11)]), Conservation, "which is empty");
    refuses("ab", Carry(CARRY, &[(0, 10), (0, 11)]), Conservation, "which is empty");
    refuses("abJ", Carry(CARRY, &[(0, 10), (1, 11), (2, 10)]), Conservation, "which is full");
    refuses("abJ", Carry(CARRY, &[(0, 10), (1, 2)]), Conservation, "which is full");
    refuses("ab", Carry(CARRY, &[(0, 10), (1, 23)]), Conservation, "which does not exist");
    refuses("ab", Carry(CARRY, &[(0, 32)]), Conservation, "which does not exist");
}

#[test]
fn a_set_must_be_of_its_verbs_grid() {
    allows("a", Mark(&[0, 23]), "a");
    refuses("a", Mark(&[30]), Conservation, "reaches outside board");
    let shallow = SlotSet::of(3, [Slot::new(0, 0)]);
    let event = Event::new(LEAVE, Effect::Leave { slots: shallow.as_slots() });
    assert!(table("a").apply(event).unwrap_err().detail.ends_with("reaches outside board"));
}

#[test]
fn an_event_must_be_as_the_legend_declares() {
    let slots = set(&[0]);
    for verb in [MARK, COUNT, Verb(99)] {
        let event = Event::new(verb, Effect::Leave { slots: slots.as_slots() });
        assert_eq!(
            table("a").apply(event).unwrap_err().detail,
            "the legend declares no such event"
        );
    }
}

#[test]
fn counts_add_up_and_saturate() {
    let mut table = table("");
    for (by, sum) in [(5, 5), (-7, -2), (i64::MAX, i64::MAX - 2), (9, i64::MAX)] {
        table.apply(Event::new(COUNT, Effect::Count { by })).unwrap();
        assert_eq!((table.counter(SCORE), table.counters()), (sum, &[sum, 0][..]));
    }
}
