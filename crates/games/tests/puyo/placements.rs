use popcade_games::puyo::{Field, Move, Puyo};

use crate::field;

fn stacked(heights: [usize; 6]) -> Field {
    let mut field = Field::new();
    for (column, height) in heights.into_iter().enumerate() {
        (0..height).for_each(|row| field.set(column, row, Some(Puyo::Garbage)));
    }
    field
}

fn reachable(heights: [usize; 6]) -> String {
    stacked(heights).placements().iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

fn placed(mut field: Field, pair: &str, mv: &str) -> Field {
    field.place(pair.parse().unwrap(), mv.parse().unwrap()).unwrap();
    field
}

#[test]
fn a_low_field_allows_all_22() {
    let all = "1N 2N 3N 4N 5N 6N 12 23 34 45 56 1S 2S 3S 4S 5S 6S 21 32 43 54 65";
    assert_eq!(reachable([0; 6]), all);
    assert_eq!(reachable([11; 6]), all);
}

#[test]
fn a_column_of_twelve_is_climbed_only_by_a_kick_or_a_quick_turn() {
    assert_eq!(reachable([10, 10, 10, 12, 10, 10]), "1N 2N 3N 12 23 1S 2S 3S 21 32");
    let over = "1N 2N 3N 4N 5N 6N 12 23 34 45 56 1S 2S 3S 5S 6S 21 32 43 54 65";
    assert_eq!(reachable([11, 10, 10, 12, 10, 10]), over);
    assert_eq!(reachable([10, 12, 10, 12, 10, 10]), over.replace(" 2S", ""));
}

#[test]
fn a_column_of_thirteen_is_a_wall_and_a_dead_field_allows_nothing() {
    assert_eq!(reachable([0, 13, 11, 13, 0, 0]), "3N 3S");
    assert_eq!(reachable([0, 0, 12, 0, 0, 0]), "");
}

#[test]
fn the_two_puyos_fall_apart() {
    let start = field(".B....");
    assert_eq!(placed(start, "RG", "2N"), field(".G..../.R..../.B...."));
    assert_eq!(placed(start, "RG", "2S"), field(".R..../.G..../.B...."));
    assert_eq!(placed(start, "RG", "23"), field(".R..../.BG..."));
    assert_eq!(placed(start, "RG", "21"), field(".R..../GB...."));
}

#[test]
fn a_child_in_row_14_is_lost() {
    let mut expected = stacked([12, 11, 0, 0, 0, 0]);
    let actual = placed(expected, "RG", "1N");
    expected.set(0, 12, Some(Puyo::Red));
    assert_eq!(actual, expected);
}

#[test]
fn a_floating_field_settles_before_a_pair_lands() {
    assert_eq!(placed(field("B...../......"), "RG", "12"), field("R...../BG...."));
}

#[test]
fn a_placement_out_of_reach_is_refused_and_changes_nothing() {
    let start = stacked([0, 13, 0, 0, 0, 0]);
    let mut field = start;
    let error = field.place("RG".parse().unwrap(), "1N".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("cannot reach 1N"), "{error}");
    assert_eq!(field, start);
}
