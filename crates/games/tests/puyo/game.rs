use popcade_core::Outcome;
use popcade_games::puyo::{Game, Pair, Setup};
use popcade_games::{Engine, IllegalMove, View};

use crate::{field, play};

#[test]
fn a_seed_deals_what_it_deals_in_the_modern_games() {
    let game = Game::new(&Setup::default(), 12345);
    assert_eq!(game.pairs().collect::<Vec<_>>(), Pair::parse_list("RG BR YY").unwrap());
}

#[test]
fn a_bot_sees_only_the_visible_pairs_that_will_be_played() {
    let seen = |level| View::of(&play(level, "1N")).pairs().len();
    assert_eq!(["", "visible_pairs = 1", "moves = 3"].map(seen), [3, 1, 2]);
}

#[test]
fn a_full_third_column_loses_unless_it_pops() {
    let mut lost = play("pairs = 'RG BY RG BY RG BY RG'", "3N 3N 3N 3N 3N 3N");
    assert_eq!(lost.outcome(), Some(Outcome::Lost));
    assert_eq!(lost.play("1N".parse().unwrap()), Err(IllegalMove::GameOver(Outcome::Lost)));
    assert_eq!(play("pairs = 'RG BY RG BY RR RR RG'", "3N 3N 3N 3N 3N 3N").outcome(), None);
}

#[test]
fn points_left_over_count_toward_the_next_garbage() {
    let level = "board = '.....O'\npairs = 'RR RR RR RR'";
    assert_eq!(play(level, "1N 1N").garbage_sent(), 0);
    assert_eq!(play(level, "1N 1N 1N 1N").garbage_sent(), 80 / 70);
}

#[test]
fn an_all_clear_adds_thirty_to_the_next_pop() {
    let level = "pairs = 'RR RR BG GG GY'";
    let cleared = play(level, "1N 1N");
    assert_eq!((cleared.has_all_clear(), cleared.garbage_sent()), (true, 0));
    let spent = play(level, "1N 1N 1N 1N 1N");
    assert_eq!((spent.has_all_clear(), spent.garbage_sent(), spent.score()), (false, 31, 80));
}

#[test]
fn garbage_falls_after_the_chain_and_stops_at_the_hidden_row() {
    let level = "pairs = 'RR RR RG'\ngarbage = [{ after = 2, columns = [1, 0, 0, 0, 0, 2] }]";
    assert_eq!(*play(level, "1N 1N").field(), field(".....O/O....O"));
    let flood = "pairs = 'RG RG'\ngarbage = [{ after = 1, columns = [13, 0, 12, 0, 0, 0] }]";
    let game = play(flood, "1N");
    assert_eq!((game.field().height(0), game.outcome()), (13, Some(Outcome::Lost)));
}

#[test]
fn a_starting_group_waits_for_the_first_pair_unless_told_otherwise() {
    let level = "board = 'RRRR..'\npairs = 'BY'";
    assert_eq!((play(level, "").score(), play(level, "6N").score()), (0, 40));
    assert_eq!(play(&format!("{level}\nopening_chain = true"), "").score(), 40);
}

#[test]
fn running_out_of_pairs_loses_only_a_game_with_a_goal() {
    assert_eq!(play("moves = 1", "1N").outcome(), Some(Outcome::Finished));
    assert_eq!(play("moves = 1\ngoals.chain = 2", "1N").outcome(), Some(Outcome::Lost));
}

#[test]
fn a_saved_game_comes_back_whole() {
    let game = play("pairs = 'RR RR BG GG'\ngoals.total_count = 9", "1N 1N 23");
    assert_eq!(Game::restore(game.setup(), &game.save()).unwrap(), game);
}
