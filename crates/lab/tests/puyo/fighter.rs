use popcade_core::Outcome;
use popcade_games::cpu::CpuPath;
use popcade_games::versus::{Game, Move};
use popcade_games::{Engine, View, puyo};
use popcade_lab::{Bot, Player, StandardBot, bot_rng};

const SEARCH: StandardBot = StandardBot::Search(Some(1500));
const SOLO: StandardBot = StandardBot::Solo(Some(300));
/// `RY` at `1N` fires five steps, for 69 garbage puyos.
const RED_STAIRS: &str = ".BGR../RYBGR./RYBGR./RYBGR.";
/// The same for `GB`.
const GREEN_STAIRS: &str = ".YRG../GBYRG./GBYRG./GBYRG.";

/// A match, given without its `game` key.
fn start(text: &str, seed: u64) -> Game {
    Game::new(&format!("game = 'puyo-versus'\n{text}").parse().unwrap(), seed)
}

/// Lets `bots` play their seats until the match ends or reaches `frame`, and gives seat 0's moves.
fn play(game: &mut Game, bots: [StandardBot; 2], frame: u32) -> Vec<Move> {
    let mut player = Player::new(&bots[0], 0).against(&bots[1], 1);
    let mut moves = Vec::new();
    while game.frame() < frame
        && let Some(mv) = player.choose(game)
    {
        if game.seat() == 0 {
            moves.push(mv);
        }
        game.play(mv).unwrap();
    }
    moves
}

#[test]
fn it_beats_greedy_and_the_solo_builder_from_either_seat() {
    for opponent in [StandardBot::Greedy, SOLO] {
        for (seed, bots, loser) in [(1, [SEARCH, opponent], 1), (2, [opponent, SEARCH], 0)] {
            let mut game = start("", seed);
            play(&mut game, bots, u32::MAX);
            assert_eq!(game.outcome(), Some(Outcome::Loser(loser)), "{opponent}, seed {seed}");
        }
    }
}

#[test]
fn it_holds_its_chain_unless_garbage_is_about_to_fall() {
    let fields = format!("seat_0.board = '{RED_STAIRS}'\nseat_1.board = '{RED_STAIRS}'");
    let after_one_turn = |bot, garbage: u32| {
        let mut game = start(&format!("pairs = 'RY GB'\n{fields}\nseat_0.garbage = {garbage}"), 0);
        let mv = play(&mut game, [bot, SOLO], 1)[0];
        let mut field = View::of(&game).setup().field(0);
        field.place("RY".parse().unwrap(), mv).unwrap();
        field.resolve(Default::default()).length
    };
    assert_eq!(after_one_turn(SEARCH, 0), 0);
    assert_eq!(after_one_turn(SEARCH, 60), 5);
    assert_eq!(after_one_turn(SOLO, 60), 0);
}

#[test]
fn it_answers_a_running_chain_before_that_ends() {
    let fields = format!("seat_0.board = '{GREEN_STAIRS}'\nseat_1.board = '{RED_STAIRS}'");
    let fallen = |bot| {
        let mut game = start(&format!("pairs = 'RY RY GB'\n{fields}"), 0);
        play(&mut game, [bot, StandardBot::First], 600);
        assert!(game.side(1).made >= 69);
        game.side(0).fallen
    };
    assert_eq!(fallen(SEARCH), 0);
    assert!(fallen(SOLO) >= 30);
}

#[test]
fn it_finishes_a_buried_opponent_with_a_small_chain() {
    let buried = ["OOOOOO"; 9].join("/");
    let fields = format!("seat_0.board = '{RED_STAIRS}'\nseat_1.board = '{buried}'");
    let mut game = start(&format!("pairs = 'RY GB'\n{fields}"), 0);
    play(&mut game, [SEARCH, SOLO], 300);
    assert!(game.side(0).made >= 18, "three rows would kill");
}

#[test]
fn it_plays_alike_on_every_cpu_path_and_whatever_is_hidden() {
    let mut game = start("", 3);
    play(&mut game, [SOLO, SOLO], 700);
    let choose = |game: &Game| [0, 1].map(|seed| SEARCH.choose(View::of(game), &mut bot_rng(seed)));
    let expected = choose(&game);
    // The paths differ only with `--release`: see `dispatch_search`.
    for (path, seed) in CpuPath::available().zip(0..) {
        assert!(path.force());
        assert_eq!(choose(&View::of(&game).imagine(seed)), expected, "{path}");
    }
}

#[test]
fn solo_plays_as_the_builder_does_alone() {
    let moves = play(&mut start("", 5), [SOLO, SOLO], 600);
    assert!(moves.len() >= 6);
    let mut alone = puyo::Game::new(&crate::level(""), 5);
    let mut rng = bot_rng(0);
    for mv in moves {
        assert_eq!(StandardBot::Search(Some(300)).choose(View::of(&alone), &mut rng), mv);
        alone.play(mv).unwrap();
    }
}

#[test]
fn the_least_budget_plays_on_through_extreme_rules() {
    let least = StandardBot::Search(Some(1));
    for text in ["colors = 3\nmargin_time = 0", "colors = 5\nseat_1.garbage = 100000"] {
        let mut game = start(&format!("time_limit = 20\ndrop_bonus = true\n{text}"), 0);
        play(&mut game, [least, least], u32::MAX);
        assert!(game.outcome().is_some());
    }
}
