//! Matches whose every frame and count was worked out from the rules.

use std::collections::BTreeSet;

use popcade_core::{Effect, Event, Events, Input, Law, Outcome, Table, Target, judge};
use popcade_games::puyo::{Move, Pair};
use popcade_games::versus::{Activity, Game, Setup, timing};
use popcade_games::{Engine, RefusalKind, Rules, View};

/// RY at `1N` sets off a 3-chain that clears it.
const THREE_CHAIN: &str = ".B..../RYB.../RYB.../RYB...";
/// RY at `1N` sets off a 5-chain of four puyos a step.
const FIVE_CHAIN: &str = ".BGY../RYBGY./RYBGY./RYBGY.";
/// After the RY, no two of them pop on an empty field.
const IDLE_PAIRS: &str = "pairs = 'RY GB RY GB RY GB BG YR'";

fn setup(keys: &str) -> Setup {
    format!("game = 'puyo-versus'\n{keys}").parse().unwrap()
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

/// A refereed match, and the table after each of its events.
struct Played {
    game: Game,
    events: Vec<(String, Table)>,
}

/// Plays until the match ends, or the seat to move has no move left.
fn play(keys: &str, seed: u64, moves: [&str; 2]) -> Played {
    let setup = setup(keys);
    let mut moves = moves.map(str::split_whitespace);
    let mut table = Table::new(setup.legend().clone());
    let mut told = Events::new();
    let mut played = Played { game: Game::start(&setup, seed, &mut told), events: Vec::new() };
    let mut input = None;
    loop {
        judge(&mut table.clone(), input, &told, Some(&*setup.referee())).unwrap();
        for event in told.iter() {
            table.apply(event).unwrap();
            played.events.push((name_of(&table, event), table.clone()));
        }
        let seat = played.game.seat();
        let next = moves[usize::from(seat)].next().filter(|_| played.game.outcome().is_none());
        let Some(next) = next.map(mv) else { return played };
        input = Some(Input::new(seat, next.index() as u32));
        told.clear();
        played.game.play_with(next, &mut told).unwrap();
    }
}

/// A counter's name, or the like of `pop field_0`.
fn name_of(table: &Table, event: Event<'_>) -> String {
    let verb = table.legend().verb(event.verb).unwrap();
    match verb.target {
        Target::Grid(grid) => format!("{} {}", verb.name, table.legend().grid(grid).unwrap().name),
        Target::Counter(_) => verb.name.clone(),
    }
}

fn counter(table: &Table, name: &str) -> i64 {
    table.counter(table.legend().find_counter(name).unwrap())
}

impl Played {
    fn frames_of(&self, event: &str) -> Vec<i64> {
        let tables = self.events.iter().filter(|(name, _)| name == event);
        tables.map(|(_, table)| counter(table, "frame")).collect()
    }

    /// The table once `frame` has been run.
    fn table_at(&self, frame: i64) -> &Table {
        let mut tables = self.events.iter().map(|(_, table)| table);
        tables.rfind(|table| counter(table, "frame") <= frame).unwrap()
    }

    fn at<const N: usize>(&self, frame: i64, names: [&str; N]) -> [i64; N] {
        names.map(|name| counter(self.table_at(frame), name))
    }

    /// What each of the pops of seat 0 makes.
    fn made_by_pops(&self) -> Vec<i64> {
        let made = |frame| self.at(frame, ["made_0"])[0];
        self.frames_of("pop field_0").into_iter().map(|at| made(at) - made(at - 1)).collect()
    }

    /// The garbage in each column of seat 1.
    fn garbage_at(&self, frame: i64) -> [usize; 6] {
        let table = self.table_at(frame);
        let field = table.legend().find_grid("field_1").unwrap();
        let garbage = table.legend().find_piece("garbage");
        [0, 1, 2, 3, 4, 5].map(|at| table.lane(field, at).iter().filter(|&&p| p == garbage).count())
    }
}

#[test]
fn a_placement_takes_its_way_sideways_down_and_apart() {
    let on_empty = ["3N", "3S", "6N", "12", "21"].map(|text| timing::placement([0; 6], mv(text)));
    assert_eq!(on_empty, [44, 42, 52, 50, 48]);
    assert_eq!(timing::placement([0, 0, 5, 2, 0, 0], mv("34")), 76);
    // The least descents, and that onto a column of twelve.
    let on_tall =
        ["3N", "3S", "34", "5N"].map(|text| timing::descent([0, 0, 11, 11, 12, 0], mv(text)));
    assert_eq!(on_tall, [2, 12, 6, 6]);
}

fn three_chain_against(moves: &str) -> Played {
    play(&format!("{IDLE_PAIRS}\nseat_0.board = '{THREE_CHAIN}'"), 0, ["1N 6N 5N 4N", moves])
}

#[test]
fn a_chain_pops_step_by_step_and_sets_the_all_clear() {
    let played = three_chain_against("3N 4N 2N 5N 1N");
    assert_eq!(played.frames_of("pop field_0"), [44, 122, 198]);
    assert_eq!(played.made_by_pops(), [0, 5, 9]);
    assert_eq!(played.at(248, ["carry_0", "all_clear_0", "score_0"]), [20, 1, 1000]);
    assert_eq!(played.frames_of("committed_1")[0], 248);
    assert_eq!(played.frames_of("move_0")[..3], [0, 44, 260]);
}

#[test]
fn pending_garbage_waits_for_the_rest_of_its_maker() {
    let played = three_chain_against("3N 4N 2N 5N 1N 6N");
    assert_eq!(played.frames_of("place field_1")[..5], [44, 104, 164, 226, 288]);
    assert_eq!(played.at(226, ["pending_1", "committed_1", "fallen_1"]), [14, 0, 0]);
    assert_eq!(played.frames_of("drop field_1"), [288]);
    assert_eq!(played.garbage_at(288), [2, 3, 2, 3, 2, 2]);
    assert_eq!(played.at(288, ["due_1"]), [288 + 70]);
    assert!(played.frames_of("move_1").contains(&370));
}

/// Every time in the rules is even, so 246 is the last frame before 248 on which to rest.
#[test]
fn garbage_falls_on_the_frame_of_its_commit_and_no_sooner() {
    let rests_and_drops = |moves| {
        let played = three_chain_against(moves);
        (played.frames_of("place field_1")[3], played.frames_of("drop field_1").first().copied())
    };
    // They take 42, 38 or 40, 50 and 80, with three pauses of 12.
    assert_eq!(rests_and_drops("3S 3S 5N 45"), (246, None));
    assert_eq!(rests_and_drops("3S 3N 5N 45"), (248, Some(248)));
}

#[test]
fn the_pop_after_an_all_clear_makes_thirty_more() {
    let keys = format!("pairs = 'RY GG GG BY RY BY RY'\nseat_0.board = '{THREE_CHAIN}'");
    let played = play(&keys, 0, ["1N 1N 1N", "6N 1N 3N 4N 5N 2N 6N 1N"]);
    assert_eq!(played.made_by_pops(), [0, 5, 9, 30]);
    assert_eq!(played.at(played.frames_of("pop field_0")[3], ["carry_0"]), [60]);
}

#[test]
fn thirty_fall_at_a_time_and_the_seed_chooses_the_odd_columns() {
    let keys = "seat_1.garbage = 69";
    let moves = ["1N 2N 3N 4N 5N 6N 1N 2N", "1N 6N 2N"];
    let played = play(keys, 0, moves);
    assert_eq!(played.frames_of("drop field_1"), [50, 182, 288]);
    assert_eq!([50, 182, 288].map(|frame| played.at(frame, ["fallen_1"])[0]), [30, 60, 69]);
    // Columns 4, 2 and 3 get two more. Column 2 has room for one, beside its pair.
    assert_eq!(played.garbage_at(288), [11, 11, 12, 12, 11, 11]);
    assert_eq!((played.game.outcome(), played.game.frame()), (Some(Outcome::Loser(1)), 328));

    let played = play(keys, 1, moves);
    assert_eq!(played.garbage_at(288), [11, 11, 11, 11, 12, 11]);
    assert_eq!((played.game.outcome(), played.game.frame()), (None, 340));
}

#[test]
fn two_deaths_on_one_frame_draw_and_so_does_the_time_limit() {
    let game = play("", 0, ["3N 3N 3N 3N 3N 3N"; 2]).game;
    assert_eq!((game.outcome(), game.frame()), (Some(Outcome::Stalemate), 264));
    let game = play("time_limit = 2", 0, ["1N 2N 4N 5N"; 2]).game;
    assert_eq!((game.outcome(), game.frame()), (Some(Outcome::Stalemate), 120));
    assert_eq!(Setup::default().last_frame(), 36_000);
}

#[test]
fn margin_time_lowers_the_target() {
    let targets = [5759, 5760, 6719, 6720, 15_359, 15_360, 35_999];
    assert_eq!(targets.map(|frame| Setup::default().target_at(frame)), [70, 52, 52, 35, 2, 1, 1]);
    for (margin_time, made, carry) in [(96, [0, 5, 9, 18, 37], 10), (0, [0, 6, 13, 24, 50], 4)] {
        let keys =
            format!("{IDLE_PAIRS}\nmargin_time = {margin_time}\nseat_0.board = '{FIVE_CHAIN}'");
        let played = play(&keys, 0, ["1N", "1N 2N 3N 4N 5N 6N 1N 2N"]);
        assert_eq!(played.made_by_pops(), made);
        assert_eq!(played.game.side(0).carry, carry);
    }
}

#[test]
fn the_drop_bonus_waits_in_the_carry_for_a_pop() {
    let keys = "drop_bonus = true\npairs = 'RR GB BG RR'";
    let played = play(keys, 0, ["3N 4N 2N 3N", "1N 2N 4N 6N 5N"]);
    assert_eq!(played.at(164, ["carry_0", "score_0", "made_0"]), [36, 36, 0]);
    assert_eq!(played.made_by_pops(), [1]);
    assert_eq!(played.game.side(0).carry, 16);
}

/// The unseen moves that the opponent makes in many matches imagined by the seat to move.
fn imagined_replies(game: &Game) -> Vec<Move> {
    let name = format!("move_{}", 1 - game.seat());
    let code = |seed| counter(&View::of(game).imagine(seed).table(), &name) - 1;
    let codes: BTreeSet<i64> = (0..300).map(code).collect();
    codes.into_iter().map(|code| Move::ALL[code as usize]).collect()
}

#[test]
fn a_player_sees_a_pair_only_once_it_has_landed() {
    let after = |first: &str| play("", 0, [first, ""]).game;
    let [left, right] = [after("1N"), after("6S")];
    assert_eq!((left.seat(), left.frame()), (1, 0));
    assert_ne!(left.table(), right.table());
    assert_eq!(View::of(&left).table(), View::of(&right).table());
    assert!(matches!(View::of(&left).opponent().activity, Activity::Placing { since: 0, .. }));
    assert_eq!(View::of(&left).imagine(5).save(), View::of(&right).imagine(5).save());
    assert_eq!(imagined_replies(&left), Move::ALL);

    // Seat 0 decides again at 54. By then only a pair that splits can still be falling.
    let game = play("seat_1.board = 'R.....'", 0, ["3S", "21"]).game;
    assert_eq!(imagined_replies(&game), ["12", "21"].map(mv));
}

#[test]
fn a_running_chain_is_foretold_and_the_leader_shows_pairs_to_come() {
    let game = three_chain_against("3N 4N").game;
    let activity = View::of(&game).opponent().activity;
    assert_eq!(game.frame(), 116);
    assert!(matches!(activity, Activity::Chaining { rest: 248, garbage: 14, .. }), "{activity:?}");

    let keys = format!("{IDLE_PAIRS}\nseat_0.board = '{THREE_CHAIN}'");
    let game = play(&keys, 0, ["1N", "3N 4N 2N 5N 1N"]).game;
    let shown = Pair::parse_list("GB RY GB RY GB BG").unwrap();
    assert_eq!((game.frame(), View::of(&game).known_pairs().collect()), (260, shown));
}

#[test]
fn garbage_that_vanishes_breaks_the_law_of_garbage() {
    let setup = setup("seat_1.garbage = 9");
    let mut game = Game::new(&setup, 0);
    game.play(mv("3N")).unwrap();
    let mut table = game.table();
    let mut events = Events::new();
    game.play_with(mv("3N"), &mut events).unwrap();
    let mut forged = Events::new();
    for mut event in events.iter() {
        if name_of(&table, event) == "fallen_1" {
            event.effect = Effect::Count { by: 8 };
        }
        forged.push(event);
    }
    let input = Input::new(1, mv("3N").index() as u32);
    let breach = judge(&mut table, Some(input), &forged, Some(&*setup.referee())).unwrap_err();
    assert_eq!(breach.violation.law, Law::Garbage);
    assert!(breach.violation.detail.contains("9 were made"), "{breach}");
}

#[test]
fn a_move_after_the_end_is_refused() {
    let mut game = play("time_limit = 1", 0, ["1N 2N"; 2]).game;
    assert_eq!(game.try_play(mv("3N"), &mut Events::new()).unwrap_err().kind(), RefusalKind::Over);
}

#[test]
fn a_level_reads_back_and_its_faults_have_places() {
    let whole = setup(&format!("name = 'Duel'\n{IDLE_PAIRS}\n[seat_1]\nboard = 'RG'\ngarbage = 3"));
    assert_eq!(whole.to_string().parse(), Ok(whole));
    for (keys, fault) in [
        ("board = 'RG'", "line 2, column 1: `board` must say whose it is"),
        ("margin_time = 5760", "it counts seconds"),
        ("pairs = ''", "`pairs` must number from 1 to 128"),
        ("[seat_1]\nboard = 'RRRR'", "line 3, column 1: the `board` of seat 1 must have no group"),
        ("seat_0.board = 'R./.G'", "no puyo over a gap"),
        ("seat_0.board = 'RH'", "no hard garbage"),
        ("seat_0.garbage = 1\nseat_1.garbage = 1", "never waits for both"),
        ("[seat_0]\ncolors = 3", "`colors` is a setting of the level"),
        ("[seat_2]", "unknown key `seat_2`"),
    ] {
        let error = format!("game = 'puyo-versus'\n{keys}").parse::<Setup>().unwrap_err();
        assert!(error.to_string().contains(fault), "{keys}: {error}");
    }
    assert!(Setup::builder().garbage(2, 1).build().is_err());
}
