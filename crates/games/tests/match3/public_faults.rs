//! Faults that users of other match-3 programs have reported, each with the right result.

use popcade_games::Engine;
use popcade_games::match3::Setup;

use crate::rig::Rig;

const PLAIN: &str = "specials = false\n";

#[test]
fn a_swap_that_makes_a_row_and_a_column_clears_both() {
    let rig = Rig::still("21345 12113 41234 31452", PLAIN).play("1,0 right");
    assert_eq!(rig.grid("board"), "2...5 2.343 4.234 3.452");
    assert_eq!(rig.count("wave"), 1);
}

#[test]
fn a_long_run_leaves_no_tail() {
    let rig = Rig::still("12345671 23425371 34554557 34215167", PLAIN).play("1,4 down");
    assert_eq!(rig.cells(1, "pop", "board"), "........ ........ ..xxxxx. ........");
}

#[test]
fn the_other_piece_of_a_swap_stays_where_it_went() {
    assert_eq!(Rig::still("12 31 12", PLAIN).play("1,0 right").grid("board"), ".2 .3 .2");
}

#[test]
fn a_match_in_the_top_row_is_refilled() {
    let rig = Rig::new("1211 3423", PLAIN).play("0,0 right");
    assert_eq!(rig.cells(1, "spawn", "board"), ".xxx ....");
    assert!(!rig.grid("board").contains('.'));
}

#[test]
fn cells_that_are_not_neighbours_cannot_be_swapped() {
    let mut rig = Rig::new("1-11 -1-- ---- 2-22", PLAIN);
    assert_eq!(rig.refusal("1,1 0,0"), "1,1 and 0,0 are not neighbours");
    assert_eq!(rig.refusal("0,3 1,0"), "0,3 and 1,0 are not neighbours");
    assert_eq!(rig.refusal("0,3 0,4"), "the board has no cell at 0,4");
    assert_eq!(rig.refusal("2,0 2,1"), "swapping 2,0 with 2,1 makes no match");
}

#[test]
fn a_special_appears_where_the_swap_landed() {
    let rig = Rig::still("23145 11213 34524", "").play("0,2 down");
    assert_eq!(rig.pieces(1, "make"), ["red column@1,2"]);
}

#[test]
fn a_match_that_makes_a_special_clears_all_its_jelly() {
    let rig = Rig::still("23145 11213 34524", "floor = '...../1111./.....'").play("0,2 down");
    assert_eq!(rig.cells(1, "pop", "floor"), "..... xxxx. .....");
}

#[test]
fn pieces_slide_past_two_diagonal_holes() {
    let rig = Rig::new("----- -#--- #---- --1-- 11---", PLAIN).play("3,2 down");
    assert_eq!(rig.cells(1, "pop", "board"), "..... .#... #.... ..... xxx..");
    assert!(!rig.grid("board").contains('.'), "{}", rig.grid("board"));
}

#[test]
fn a_board_comes_to_rest_on_a_hole_in_a_corner() {
    let rig = Rig::new("--1- 11-- #---", PLAIN).play("0,2 down");
    assert!(!rig.grid("board").contains('.'));
    assert_eq!(rig.counter("stuck") == 1, rig.game.legal_moves().is_empty());
}

#[test]
fn specials_that_set_each_other_off_each_fire_once() {
    let more = "[boosters]\nhammer = 1\n[goals]\nstriped = 9\ncolor_bomb = 9\n[symbols]\nH = 'red row'\nV = 'green column'";
    let rig = Rig::still("HV1- -*-1 1-1-", more).play("hammer 0,0");
    assert_eq!((rig.counter("striped"), rig.counter("color_bomb")), (2, 1));
    assert_eq!(rig.cells(1, "pop", "board"), "xxxx .x.x xxx.");
}

#[test]
fn a_blasted_colour_bomb_picks_the_commonest_colour() {
    let rig =
        Rig::still("W*--2 2-2-- -2--2", "[boosters]\nhammer = 1\n[symbols]\nW = 'red wrapped'")
            .play("hammer 0,0");
    assert_eq!(rig.cells(1, "blast", "board"), "xx..x xxx.. .x..x");
}

#[test]
fn a_goal_that_counting_rules_out_is_refused() {
    let error =
        "game = 'match3'\nboard = '???/?C?'\n[goals]\ncrate = 2".parse::<Setup>().unwrap_err();
    assert_eq!(
        error.message(),
        "this goal cannot be met: it asks for 2 crate, and there are at most 1"
    );
}
