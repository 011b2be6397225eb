//! Every preset, and elements that a level defines.

use popcade_core::Outcome;
use popcade_games::Engine;

use crate::rig::{Rig, level};

/// Swapping `0,2 down` matches the first three cells of row 1. The greens keep the game going.
fn with_spare_swap(board: &str, more: &str) -> Rig {
    let rows = board.split_whitespace().zip(["#2", "#2", "#-", "#2"]);
    Rig::still(&rows.map(|(row, spare)| format!("{row}{spare} ")).collect::<String>(), more)
}

#[test]
fn jelly_loses_a_layer_to_a_match_on_it_but_not_beside_it() {
    let rig = Rig::still("--1- 11-- ----", "floor = '..../12.1/1...'\n[goals]\njelly = 'all'")
        .play("0,2 down");
    assert_eq!(rig.grid("floor"), ".... .J.J J...");
    assert_eq!((rig.at("floor", 1, 1).as_str(), rig.counter("jelly")), ("jelly", 1));
}

#[test]
fn a_blocker_shields_the_jelly_under_it() {
    let rig =
        Rig::still("--1- H1-C", "floor = '..../1111'\n[symbols]\nH = 'red row'").play("0,2 down");
    assert_eq!(rig.cells(1, "pop", "board"), ".... xxxx");
    assert_eq!(rig.grid("floor"), ".... ...J");
}

#[test]
fn a_locked_tile_matches_and_survives_but_does_not_swap_or_fall() {
    let mut rig = Rig::still("--1- 11--", "cover = '.L../L...'\nfloor = '..../111.'");
    assert_eq!(rig.refusal("0,2 left"), "there is no piece at 0,1 that can be moved");
    let rig = rig.play("0,2 down");
    assert_eq!(rig.grid("board"), "34.6 1.73");
    assert_eq!(
        (rig.grid("cover").as_str(), rig.grid("floor").as_str()),
        (".L.. ....", ".... J...")
    );
}

#[test]
fn a_crate_takes_one_hit_in_a_wave_from_any_number_of_neighbours() {
    let rig = Rig::still("1-11 -1AC C1C-", "[symbols]\nA = 'crate 3'\n[goals]\ncrate = 4")
        .play("0,0 right");
    assert_eq!(rig.pieces(1, "hit"), ["crate:2@1,2"]);
    assert_eq!(rig.counter("crate"), 3);
}

#[test]
fn a_beam_does_not_hurt_what_is_beside_it_but_a_colour_bomb_does() {
    let beam = Rig::still("--1-- H1--- ----C", "[symbols]\nH = 'red row'").play("0,2 down");
    assert_eq!(beam.at("board", 2, 4), "crate");
    let bomb = Rig::still("*2--2 ----C", "").play("0,0 right");
    assert_eq!(bomb.cells(1, "pop", "board"), "xx..x ....x");
}

#[test]
fn a_barrel_swaps_falls_and_stops_a_beam() {
    let beam = Rig::still("--1--- H1--B-", "[symbols]\nH = 'red row'").play("0,2 down");
    assert_eq!(beam.cells(1, "pop", "board"), "...... xxxxx.");
    let rig = Rig::still("B--- ---- 11B1", "").play("2,3 left");
    assert_eq!(rig.cells(1, "pop", "board"), ".... .... xxxx");
    assert_eq!(rig.at("board", 1, 0), "barrel");
}

#[test]
fn a_slab_takes_one_hit_for_all_its_cells_and_counts_once() {
    let rig = Rig::still("--1- 11-- SS-- SS--", "").play("0,2 down");
    assert_eq!(rig.cells(1, "hit", "board"), ".... .... xx.. xx..");
    assert_eq!(rig.at("board", 3, 0), "slab 2x2 (1,0):3");
    let last = Rig::still("--1- 11-- SS-- SS--", "[symbols]\nS = 'slab 1'\n[goals]\nslab = 'all'")
        .play("0,2 down");
    assert_eq!((last.counter("slab"), last.outcome()), (1, Some(Outcome::Won)));
}

#[test]
fn chocolate_grows_by_one_cell_only_after_a_move_that_spared_it() {
    let goal = "[goals]\nchocolate = 'all'";
    let spared = with_spare_swap("--1-- 11--- ----C ----X", goal).play("0,2 down");
    assert_eq!(spared.pieces(1, "spread"), ["chocolate@3,3"]);
    assert_eq!(spared.game.goals().next().unwrap().left, 2);
    let hit = with_spare_swap("--1-- 11--- X---- ----X", goal).play("0,2 down");
    assert_eq!((hit.count("spread"), hit.game.goals().next().unwrap().left), (0, 1));
}

#[test]
fn carpet_spreads_over_a_match_or_a_blast_that_starts_on_it() {
    let rig =
        Rig::still("2212 1121", "floor = '..../~...'\n[goals]\ncarpet = 'all'").play("0,2 down");
    assert_eq!((rig.grid("floor").as_str(), rig.counter("carpet")), (".... ~~~~", 3));
    let beam = Rig::still("--1--- H1--C-", "floor = '....../.~....'\n[symbols]\nH = 'red row'")
        .play("0,2 down");
    assert_eq!(beam.grid("floor"), "...... ~~~~.~");
}

#[test]
fn a_countdown_ticks_each_move_and_loses_at_zero_unless_it_is_matched() {
    let bomb = |moves| format!("[symbols]\nT = 'red countdown {moves}'");
    let ticking = with_spare_swap("--1-- 11--- ----- ----T", &bomb(2)).play("0,2 down");
    assert_eq!((ticking.at("board", 3, 4).as_str(), ticking.outcome()), ("red countdown:1", None));
    assert_eq!(ticking.play("3,6 up").outcome(), Some(Outcome::Lost));
    let matched = with_spare_swap("--1-- T1--- ----- -----", &bomb(1)).play("0,2 down");
    assert_eq!(matched.outcome(), None);
}

#[test]
fn an_ingredient_survives_blasts_and_leaves_by_an_exit() {
    let more = "exits = 'E...'\nfloor = '..../2...'\nbonus = 'none'\n[goals]\ningredient = 1\n[symbols]\nV = 'red column'";
    let rig = Rig::still("I-1- V1--", more).play("0,2 down");
    assert_eq!(rig.cells(1, "pop", "board"), ".... xxx.");
    assert_eq!(rig.cells(2, "pop", "board"), ".... x...");
    assert_eq!((rig.grid("floor").as_str(), rig.outcome()), (".... ....", Some(Outcome::Won)));
}

#[test]
fn a_shell_is_collected_when_its_last_sand_goes() {
    let rig = |floor| {
        Rig::still(
            "--1- 11--",
            &format!("floor = '{floor}'\nunder = 'KK../KK..'\n[goals]\nshell = 1"),
        )
        .play("0,2 down")
    };
    assert_eq!(rig("D.../DD..").counter("shell"), 0);
    assert_eq!(rig("..D./DD..").cells(1, "pop", "under"), "xx.. xx..");
}

#[test]
fn a_level_defines_elements_by_their_properties() {
    let more = "cover = '..../..../.M..'\n[symbols]\nR = 'rock'\nM = 'marmalade'\n\
                [elements.rock]\ndamaged_by = 'blast'\n\
                [elements.marmalade]\nlayer = 'cover'\ndamaged_by = ['adjacent']\npoints = 100";
    let rig = Rig::still("--1- 11-R 222-", more);
    assert_eq!(rig.count("wave"), 0, "a tile under marmalade joins no run");
    let rig = rig.play("0,2 down");
    assert_eq!(rig.cells(1, "pop", "cover"), ".... .... .x..");
    assert_eq!(rig.cells(2, "pop", "board"), ".... .... xxx.");
    assert_eq!((rig.at("board", 1, 3).as_str(), rig.game.score()), ("rock", 106));
}

#[test]
fn the_swaps_that_work_on_a_goal_are_those_that_match_it() {
    let swaps = |more: &str| {
        let rig =
            Rig::start(&level("--1-2 11--2 ---2- C----", &format!("spawners = ''\n{more}")), 1);
        popcade_games::View::of(&rig.game)
            .goal_swaps()
            .iter()
            .map(|swap| swap.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(swaps("[goals]\nred = 3"), ["1,2 0,2"]);
    assert_eq!(swaps("[goals]\ngreen = 3"), ["2,3 2,4"]);
    assert_eq!(swaps("floor = '....1/...../...../.....'\n[goals]\njelly = 1"), ["2,3 2,4"]);
    assert_eq!(swaps("[goals]\ncrate = 1"), [""; 0]);
}
