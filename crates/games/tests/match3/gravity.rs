//! Falls, holes, pipes, slides, portals and spawners. Openings fall like any other board.

use popcade_games::Engine;

use crate::rig::{Rig, level};

fn settled(board: &str, more: &str) -> Rig {
    Rig::new(board, &format!("moves = 0\n{more}"))
}

#[test]
fn pieces_fall_a_row_at_a_time_and_keep_their_order() {
    let rig = Rig::still("1 2 . 3 . .", "");
    assert_eq!((rig.grid("board").as_str(), rig.count("fall")), (". . . 1 2 3", 3));
}

#[test]
fn a_hole_stops_pieces_and_a_pipe_passes_them() {
    assert_eq!(Rig::still("11 22 #_ #_ .. ..", "").grid("board"), "1. 2. ## ## .1 .2");
}

#[test]
fn pieces_slide_only_when_nothing_can_fall_and_to_each_side_in_turn() {
    assert_eq!(settled("12 3.", "spawners = ''").grid("board"), "1. 32");
    let rig = settled("#2# #1# .#.", "spawners = ''");
    assert_eq!((rig.grid("board").as_str(), rig.count("slide")), ("#.# #.# 2#1", 2));
}

#[test]
fn cells_that_nothing_reaches_stay_empty() {
    let rig = settled("????? ?CCC? .....", "");
    assert_eq!(rig.grid("board").matches('.').count(), 1);
    assert_eq!(rig.at("board", 2, 2), "nothing");
}

#[test]
fn a_portal_takes_pieces_in_order_and_cuts_the_column_under_it() {
    let rig = Rig::still("1. 2. .. 3.", "portals = [{ from = [1, 0], to = [2, 1] }]");
    assert_eq!(rig.grid("board"), ".. .. .1 32");
}

#[test]
fn no_slide_feeds_a_portal_that_would_bring_the_piece_back() {
    let rig = settled("C1 .2 .3", "spawners = ''\nportals = [{ from = [2, 0], to = [0, 1] }]");
    assert_eq!((rig.grid("board").as_str(), rig.counter("stuck")), ("C1 .2 .3", 0));
}

#[test]
fn spawners_draw_by_their_own_weights() {
    let more = "spawners = 'AB'\nslides = false\n[spawner.A]\nweights = [0,1,0,0,0,0,0]\n[spawner.B]\nweights = [0,0,0,0,0,0,9]";
    assert_eq!(settled(".. ..", more).grid("board"), "27 27");
    let setup = level("?#?#?#?#?#?#?#?#", "moves = 0\nweights = [3, 1, 0, 0, 0, 0, 0]");
    let reds: usize =
        (0..500).map(|seed| Rig::start(&setup, seed).grid("board").matches('1').count()).sum();
    // 4,000 draws at three in four: four standard deviations are 110.
    assert!((2890..=3110).contains(&reds), "{reds}");
}

#[test]
fn drops_keep_to_their_interval_and_their_limits() {
    let column = |drop: &str| {
        let more = format!("[spawner.S]\ndrops = [{{ piece = 'ingredient', {drop} }}]");
        settled(". . . . . .", &more).grid("board").replace(|c: char| c.is_ascii_digit(), "-")
    };
    assert_eq!(column("every = 3"), "I - - I - -");
    assert_eq!(column("every = 2, total = 2"), "- - I - I -");
    assert_eq!(column("on_board = 1"), "- - - - - I");
    assert_eq!(column("wait = 1"), "- - - - - -");
}

#[test]
fn an_opening_has_no_run_and_a_legal_swap() {
    for (colors, size) in [(3, 16), (3, 5), (7, 4), (6, 9)] {
        let setup = popcade_games::match3::Setup::builder()
            .colors(colors)
            .size(size, size)
            .build()
            .unwrap();
        for seed in 0..20 {
            let rig = Rig::start(&setup, seed);
            assert_eq!(rig.count("wave") + rig.count("shuffle"), 0);
            assert!(!rig.game.legal_moves().is_empty());
        }
    }
}
