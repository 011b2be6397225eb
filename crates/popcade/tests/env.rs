//! The environments, on boards that are worked out by hand.

use popcade::bots::{StandardBot, View};
use popcade::env::{
    Encoding, Env, EnvConfig, EnvConfigBuilder, EnvError, ObservationWriter, OnIllegal, Reward,
    VecEnv,
};
use popcade::replay::Options;
use popcade::{Engine, Game, Playthrough, RefusalKind, Setup};

/// Nothing refills. Action 0 clears three red tiles, and action 3 three blue ones.
const SMALL: &str = "game = 'match3'\nmoves = 5\ncolors = 4\nspecials = false\nslides = false\n\
    bonus = 'none'\nspawners = ''\nboard = '1211/3433'\n[goals]\nred = 3\nblue = 3";
const RED: i64 = 0;
const NO_MATCH: i64 = 2;
const BLUE: i64 = 3;

fn level(text: &str) -> Setup {
    text.parse().unwrap()
}

fn small() -> EnvConfigBuilder {
    EnvConfig::builder([level(SMALL)])
}

fn start(config: EnvConfigBuilder) -> Env {
    Env::new(&config.build().unwrap(), 0, None).unwrap()
}

fn legal(mask: &[bool]) -> Vec<usize> {
    (0..mask.len()).filter(|&action| mask[action]).collect()
}

#[test]
fn an_observation_shows_the_board_the_gauges_and_the_legal_actions() {
    let mut env = start(small());
    let encoding = env.config().encoding();
    assert!(encoding.planes().eq(["cell", "red", "green", "blue", "yellow"]));
    assert!(encoding.gauges().eq(["moves_left", "blue", "red"]));
    assert_eq!((encoding.board_shape(), encoding.actions()), ([5, 2, 4], 10));
    assert_eq!(env.observe().board[8..16], [1, 0, 1, 1, 0, 0, 0, 0]);
    assert_eq!(legal(&env.observe().mask), [0, 3]);
    env.step(RED).unwrap();
    assert_eq!(env.observe().status, [0.8, 1.0, 0.0]);
    assert_eq!(env.observe().board[8..16], [0; 8]);
}

#[test]
fn actions_are_swaps_across_and_then_swaps_up() {
    let encoding = Encoding::new(&[level(SMALL)]).unwrap();
    let text = |action| encoding.move_of(action).unwrap().to_string();
    assert_eq!([0, 5, 6, 9].map(text), ["0,0 0,1", "1,2 1,3", "1,0 0,0", "1,3 0,3"]);
    for action in 0..10 {
        assert_eq!(encoding.action_of(encoding.move_of(action).unwrap()), Some(action));
    }
    for action in [-1, 10] {
        assert!(matches!(encoding.move_of(action), Err(EnvError::NoSuchAction { .. })));
    }
    assert_eq!(encoding.action_of(Game::parse_move(&level("puyo"), "1N").unwrap()), None);
}

#[test]
fn taps_come_after_the_swaps_and_only_where_a_level_has_them() {
    let blast = level(
        "game = 'match3'\nmode = 'blast'\ncolors = 4\nspawners = ''\nboard = '1123/2Z43'\n\
         symbols.Z = 'box'\nelements.box = { like = 'crate', needs = [1, 4, 4] }\ngoals.box = 1",
    );
    let mut env = start(EnvConfig::builder([blast.clone()]));
    let encoding = env.config().encoding().clone();
    assert_eq!(encoding.actions(), 10 + 8);
    let text = |action| encoding.move_of(action).unwrap().to_string();
    assert_eq!([9, 10, 17].map(text), ["1,3 0,3", "tap 0,0", "tap 1,3"]);
    for action in 0..18 {
        assert_eq!(encoding.action_of(encoding.move_of(action).unwrap()), Some(action));
    }
    assert_eq!(legal(&env.observe().mask), [10, 11, 13, 17]);

    let at_the_box = |env: &Env, name| {
        env.observe().board[encoding.planes().position(|plane| plane == name).unwrap() * 8 + 5]
    };
    let planes = ["box", "wants_red", "wants_green", "wants_yellow"];
    assert_eq!(planes.map(|name| at_the_box(&env, name)), [3, 1, 0, 2]);
    env.step(10).unwrap();
    assert_eq!(planes.map(|name| at_the_box(&env, name)), [2, 0, 0, 2]);

    let swaps_only = Encoding::new(&[level(SMALL)]).unwrap();
    assert_eq!(swaps_only.action_of(encoding.move_of(10).unwrap()), None);
    assert!(ObservationWriter::new(&swaps_only, &blast).is_err());
}

#[test]
fn a_reward_is_the_weighted_sum_of_its_terms() {
    let rewards = |config| {
        let mut env = start(config);
        [NO_MATCH, RED, BLUE].map(|action| env.step(action).unwrap().reward)
    };
    assert_eq!(rewards(small()), [0.0, 0.5, 0.5]);
    let weights = [(Reward::Illegal, -2.0), (Reward::Tiles, 0.5), (Reward::MovesLeft, 10.0)];
    assert_eq!(rewards(small().reward(weights)), [-2.0, 1.5, 31.5]);
}

#[test]
fn an_illegal_action_is_ignored_or_ends_the_episode_or_is_an_error() {
    let mut env = start(small().on_illegal(OnIllegal::Ignore(2)));
    assert_eq!([(); 2].map(|()| env.step(NO_MATCH).unwrap().truncated), [false, true]);
    assert_eq!(env.step(RED), Err(EnvError::ResetNeeded));
    assert!(start(small().on_illegal(OnIllegal::End)).step(NO_MATCH).unwrap().terminated);
    let refused = start(small().on_illegal(OnIllegal::Raise)).step(NO_MATCH);
    let Err(EnvError::Illegal { refusal, .. }) = refused else { panic!("{refused:?}") };
    assert_eq!(refusal.kind(), RefusalKind::NoMatch);
}

#[test]
fn bad_settings_are_explained() {
    let fault = |config: EnvConfigBuilder| config.build().unwrap_err().to_string();
    let of = |names: &[&str]| EnvConfig::builder(names.iter().map(|name| level(name)));
    assert_eq!(fault(of(&[])), "there are no levels");
    assert_eq!(fault(of(&["maid"])), "there is no environment for maid");
    assert_eq!(fault(of(&["puyo", "match3"])), "the levels are of two games: puyo and match3");
    let narrow = Encoding::new(&[level(SMALL)]).unwrap();
    assert!(fault(of(&["match3"]).encoding(narrow)).contains("its board is 9×9"));
    assert!(fault(small().reward([(Reward::Chain, 1.0)])).contains("match3 has no reward `chain`"));
    assert!(fault(small().reward([(Reward::Win, f64::NAN)])).contains("must be finite"));
    assert!(fault(small().reward([(Reward::Win, 1.0); 11])).contains("two weights"));
    assert!(Env::new(&small().build().unwrap(), 0, Some(1)).is_err());
}

#[test]
fn a_vector_steps_all_or_none_and_starts_anew() {
    let env = start(small().on_illegal(OnIllegal::Raise));
    let mut envs = VecEnv::new(vec![env; 2]);
    for actions in [&[RED, NO_MATCH][..], &[RED, 10], &[RED]] {
        assert!(envs.step(actions).is_err());
        assert_eq!(envs.envs()[0].game().moves_played(), 0);
    }
    let opening = envs.observe();
    assert_eq!(legal(&opening.mask), [0, 3, 10, 13]);
    envs.step(&[RED, RED]).unwrap();
    let (ending, steps) = envs.step(&[BLUE, BLUE]).unwrap();
    assert!(steps.iter().all(|step| step.terminated));
    assert_eq!(ending.mask, [true; 20]);
    envs.set_autoreset(false);
    assert_eq!(envs.step(&[RED, RED]), Err(EnvError::ResetNeeded));
    envs.set_autoreset(true);
    assert_eq!(envs.step(&[NO_MATCH, NO_MATCH]).unwrap().0, opening);
    assert_eq!(envs.envs()[0].previous_episode().unwrap().moves().count(), 2);
}

#[test]
fn a_saved_environment_has_the_same_past_and_future() {
    let run = |env: &mut Env| {
        for _ in 0..40 {
            match env.suggest(&StandardBot::Random) {
                Some(action) => drop(env.step(action).unwrap()),
                None => env.reset(None).unwrap(),
            }
        }
        (env.observe(), env.previous_episode().map(|episode| episode.game().table()))
    };
    let mut env = start(EnvConfig::builder([level("match3"), level(SMALL)]));
    run(&mut env);
    env.reseed(9);
    let saved = serde_json::to_string(&env.save()).unwrap();
    let saved = serde_json::from_str(&saved).unwrap();
    let mut restored = Env::restore(env.config(), &saved).unwrap();
    assert!(restored.episode().moves().eq(env.episode().moves()));
    assert_eq!(run(&mut restored), run(&mut env));
    assert!(Env::restore(&EnvConfig::builder([level("puyo")]).build().unwrap(), &saved).is_err());
}

#[test]
fn an_episode_is_recorded_as_a_playthrough_of_its_moves_is() {
    let mut env = start(EnvConfig::builder([level("puyo")]));
    let mut expected = Playthrough::new(&level("puyo"), 0);
    for (action, text, seed) in [(0, "1N", 5), (2, "3N", 6)] {
        env.step(action).unwrap();
        env.reseed(seed);
        expected.play_text(text).unwrap();
        expected.reseed(seed);
    }
    let mut game = Playthrough::from(env.episode());
    assert_eq!(game.play_text("12"), expected.play_text("12"));
    assert_eq!(game.replay(Options::new()).unwrap(), expected.replay(Options::new()).unwrap());
}

#[test]
fn a_writer_observes_only_games_of_its_level() {
    let env = start(small());
    let writer = ObservationWriter::new(env.config().encoding(), &level(SMALL)).unwrap();
    assert_eq!(writer.observe(View::of(env.game())), Some(env.observe()));
    for other in ["match3", "puyo", "maid"] {
        assert_eq!(writer.observe(View::of(&Game::new(&level(other), 0))), None);
    }
}

#[test]
fn a_picture_has_a_square_for_each_cell_and_a_bar_for_each_gauge() {
    let image = start(small()).render();
    assert_eq!((image.width, image.height), (4 * 32, 2 * 32 + 3 * 8));
    let [red, green, blue] = image.pixels[16 * image.width + 16];
    assert!(red > green.max(blue));
}

#[test]
fn a_match_rewards_each_seat_whoever_moved_last() {
    const THIRD_COLUMN: i64 = 2;
    // Seat 1 starts a pair from death, and both seats drop theirs in the third column.
    let tower = ["..O..."; 10].join("/");
    let mut env = start(EnvConfig::builder([level(&format!(
        "game = 'puyo-versus'\nseat_1.board = '{tower}'"
    ))]));
    assert_eq!(env.config().encoding().board_shape(), [12, 13, 6]);
    assert_eq!((legal(&env.observe().mask).len(), legal(&env.observe_as(1).mask).len()), (22, 0));
    let mut totals = [0.0; 2];
    while !env.is_over() {
        let seat = usize::from(env.game().seat());
        let step = env.step(THIRD_COLUMN).unwrap();
        totals[seat] += step.reward;
        totals[1 - seat] += step.opponent_reward;
    }
    assert_eq!(totals, [1.0, -1.0]);
}
