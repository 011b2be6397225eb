//! Making specials, firing them, and every pairing of two.

use crate::rig::Rig;

const SYMBOLS: &str = "[symbols]\nH = 'red row'\nV = 'red column'\nW = 'red wrapped'\n\
                       J = 'green row'\nU = 'green wrapped'\n";

fn rig(board: &str) -> Rig {
    Rig::still(board, SYMBOLS)
}

#[test]
fn a_run_of_four_makes_stripes_across_it_where_the_swap_landed() {
    let across = rig("--1-- 11-1- -----").play("0,2 down");
    assert_eq!(across.cells(1, "pop", "board"), "..... xxxx. .....");
    assert_eq!(across.pieces(1, "make"), ["red column@1,2"]);
    let upright = rig("-1- 1-- -1- -1-").play("1,0 right");
    assert_eq!(upright.pieces(1, "make"), ["red row@1,1"]);
}

#[test]
fn the_partner_of_the_dragged_piece_makes_a_special_too() {
    let both = rig("22122 11211").play("0,2 down");
    assert_eq!(both.pieces(1, "make"), ["color_bomb@1,2", "color_bomb@0,2"]);
}

#[test]
fn crossing_runs_make_a_wrapped_tile_and_five_in_line_outrank_them() {
    assert_eq!(rig("-1-- 1-1- -1-- -1--").play("0,1 down").pieces(1, "make"), ["red wrapped@1,1"]);
    assert_eq!(rig("1-11 -1-- -1--").play("0,0 right").pieces(1, "make"), ["red wrapped@0,1"]);
    assert_eq!(
        rig("--1-- 11-11 --1-- --1--").play("0,2 down").pieces(1, "make"),
        ["color_bomb@1,2"]
    );
}

#[test]
fn a_cascade_puts_its_special_in_the_middle_or_at_the_crossing() {
    assert_eq!(rig("-1111-").pieces(1, "make"), ["red column@0,2"]);
    assert_eq!(rig("1 1 1 1").pieces(1, "make"), ["red row@1,0"]);
    assert_eq!(rig("1-- 1-- 111").pieces(1, "make"), ["red wrapped@2,0"]);
}

#[test]
fn parallel_runs_that_only_touch_are_separate_groups() {
    let rig = rig("111 111");
    assert_eq!((rig.cells(1, "pop", "board").as_str(), rig.count("make")), ("xxx xxx", 0));
}

#[test]
fn plain_rules_make_no_special() {
    assert_eq!(Rig::still("--1-- 11-11", "specials = false").play("0,2 down").count("make"), 0);
}

#[test]
fn striped_tiles_clear_a_line_and_cross_holes() {
    let row = rig("--1--- H1--#- ------").play("0,2 down");
    assert_eq!(row.cells(1, "pop", "board"), "...... xxxx#x ......");
    let column = rig("--1- V1-- ----").play("0,2 down");
    assert_eq!(column.cells(1, "pop", "board"), "x... xxx. x...");
}

#[test]
fn a_wrapped_tile_blasts_falls_and_blasts_again() {
    let rig = rig("----- ---1- -W1-- ----- -----").play("1,3 down");
    assert_eq!(rig.cells(1, "pop", "board"), "..... xxx.. x.xx. xxx.. .....");
    assert_eq!(rig.pieces(1, "arm"), ["red armed@2,1"]);
    assert_eq!(rig.cells(2, "blast", "board"), "..... ..... xxx.. xxx.. xxx..");
    assert_eq!(rig.cells(2, "pop", "board"), "..... ..... .x... xxx.. xxx..");
}

#[test]
fn a_colour_bomb_clears_its_partners_colour() {
    let rig = rig("2-1- -*2- 1--2").play("1,1 right");
    assert_eq!(rig.cells(1, "pop", "board"), "x... .xx. ...x");
}

#[test]
fn two_striped_tiles_make_a_cross_where_the_dragged_one_lands() {
    let board = "----- -HJ-- -----";
    assert_eq!(rig(board).play("1,1 right").cells(1, "pop", "board"), "..x.. xxxxx ..x..");
    assert_eq!(rig(board).play("1,2 left").cells(1, "pop", "board"), ".x... xxxxx .x...");
}

#[test]
fn striped_and_wrapped_clear_three_rows_and_three_columns() {
    let rig = rig("------- ------- --HU--- ------- -------").play("2,2 right");
    assert_eq!(rig.cells(1, "pop", "board"), "..xxx.. xxxxxxx xxxxxxx xxxxxxx ..xxx..");
    assert_eq!(rig.count("arm"), 0);
}

#[test]
fn two_wrapped_tiles_blast_five_by_five_twice() {
    let rig = rig("------- ------- ------- --WU--- ------- ------- -------").play("3,2 right");
    assert_eq!(
        rig.cells(1, "pop", "board"),
        "....... .xxxxx. .xxxxx. .xx.xx. .xxxxx. .xxxxx. ......."
    );
    assert_eq!(
        rig.cells(2, "blast", "board"),
        "....... ....... ....... .xxxxx. .xxxxx. .xxxxx. .xxxxx."
    );
}

#[test]
fn a_colour_bomb_copies_a_striped_partner_in_alternate_directions() {
    let rig = rig("----2 ----- 2---- ----- -*J--").play("4,1 right");
    assert_eq!(rig.pieces(0, "convert"), ["green row@2,0", "green column@0,4"]);
    assert_eq!(rig.cells(1, "pop", "board"), "....x ....x xxxxx ....x xxxxx");
}

#[test]
fn a_colour_bomb_copies_a_wrapped_partner() {
    let rig = rig("----2 ----- ----- U*---").play("3,1 left");
    assert_eq!(rig.pieces(0, "convert"), ["green wrapped@0,4"]);
    assert_eq!(rig.cells(1, "blast", "board"), "...xx ...xx xxx.. xxx..");
    assert_eq!(rig.pieces(1, "arm"), ["green armed@3,1", "green armed@0,4"]);
}

#[test]
fn two_colour_bombs_take_every_tile_and_one_layer_of_each_blocker() {
    let rig = Rig::still("-**- -AC-", "[symbols]\nA = 'crate 3'").play("0,1 right");
    assert_eq!(rig.grid("board"), ".... .C..");
    assert_eq!(rig.at("board", 1, 1), "crate:2");
}

#[test]
fn a_new_special_is_safe_from_the_blasts_of_its_own_wave() {
    let rig = rig("--1-- H1-1- -----").play("0,2 down");
    assert_eq!(rig.cells(1, "blast", "board"), "..... xxxxx .....");
    assert_eq!(rig.at("board", 1, 2), "red column");
}

#[test]
fn specials_score_when_made_and_count_when_fired() {
    let more = "[points]\ntile = 10\ncascade = 5\nstriped = 120\n[goals]\nstriped = 9\n";
    // Three reds, and then three greens fall into line.
    let twice = Rig::still("--2-- 11-22 --1--", more).play("2,2 up");
    assert_eq!((twice.counter("score"), twice.counter("striped")), (3 * 10 + 3 * 15, 0));
    let four = Rig::still("---2- 11-1- --1--", more).play("2,2 up");
    assert_eq!(four.counter("score"), 4 * 10 + 120);
    let fired = Rig::still("-HV-", more).play("0,1 right");
    assert_eq!((fired.counter("score"), fired.counter("striped")), (4 * 10, 2));
}
