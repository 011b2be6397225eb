//! Falls and compaction keep the order within a lane.

use popcade_core::Law::{Conservation, Order};

use crate::rig::Act::{Carry, Shift};
use crate::rig::{CARRY, COMPACT, FALL, SLIDE, allows, refuses};

#[test]
fn a_fall_may_be_long_but_passes_nothing() {
    allows("a.bJ", Shift(FALL, &[2, 3], 0, -1), "abJ");
    allows("..ab b", Shift(FALL, &[2, 3], 0, -2), "ab b");
    refuses(".ab", Shift(FALL, &[2], 0, -2), Order, "(1,0) changes sides with the one before it");
    refuses("ab", Shift(FALL, &[0], 0, 2), Order, "(2,0) changes sides with the one before it");
}

#[test]
fn a_fall_stays_in_its_lane() {
    refuses(".a", Shift(FALL, &[1], 1, -1), Order, "board(2,0) leaves its lane");
    refuses(". a", Shift(FALL, &[10], -1, 0), Order, "leaves its lane");
}

#[test]
fn other_verbs_are_free_of_the_law() {
    allows(".ab", Shift(SLIDE, &[2], 0, -2), "ba");
    allows(".a", Shift(SLIDE, &[1], 1, -1), ". a");
    allows(".ab", Carry(CARRY, &[(2, 0)]), "ba");
}

#[test]
fn compaction_closes_up_in_order_however_it_is_listed() {
    allows(".a.b ..J", Carry(COMPACT, &[(3, 1), (12, 10), (1, 0)]), "ab J");
    refuses(".a.b", Carry(COMPACT, &[(1, 1), (3, 0)]), Order, "the one before it");
    refuses(
        "a .ab",
        Carry(COMPACT, &[(0, 1), (12, 10)]),
        Order,
        "(1,1) changes sides with the one before it",
    );
    refuses("a", Carry(COMPACT, &[(0, 10)]), Order, "leaves its lane");
    refuses("a", Carry(COMPACT, &[(0, 30)]), Order, "leaves its lane");
}

#[test]
fn two_pieces_in_one_slot_break_conservation_and_not_order() {
    refuses(".ab", Carry(COMPACT, &[(1, 0), (2, 0)]), Conservation, "which is full");
}
