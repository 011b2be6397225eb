use popcade_core::Rng;

use super::correction::{Correction, Point};
use super::*;
use crate::playtest::{Report, Row};

fn level(red: u32) -> Setup {
    Setup::builder().size(6, 6).colors(5).moves(8).goal("red", red.into()).build().unwrap()
}

fn report(red: u32, bot: StandardBot, games: u64) -> Report {
    Playtest::new().seed(1 << 40).games(games).run(&level(red), bot).report()
}

fn observations(rates: impl IntoIterator<Item = f64>) -> Vec<Observation> {
    let observe = |(rate, red)| Observation::new(&format!("red {red}"), level(red), rate).unwrap();
    rates.into_iter().zip(8..).map(observe).collect()
}

fn uniform(rng: &mut Rng) -> f64 {
    f64::from(rng.below(10_001)) / 10_000.0
}

/// A calibration of made-up rates. The bot's tell of the players' only at a skill of 0.7.
fn made_up(levels: usize, players: impl Fn(f64, &mut Rng) -> f64, rng: &mut Rng) -> Calibration {
    let at_skill = |skill| SkillResults {
        skill,
        games: 1000,
        pass_rates: (0..levels).map(|_| uniform(rng)).collect(),
    };
    let by_skill = [0.2, 0.7, 0.9].map(at_skill);
    let rates = by_skill[1].pass_rates.iter().map(|&bot| players(bot, rng));
    Calibration::fit(&observations(rates), &by_skill)
}

#[test]
fn the_skill_and_the_curve_that_made_the_rates_are_found() {
    let curves: [fn(f64) -> f64; 4] =
        [|x| x, |x| 0.2 + 0.5 * x, |x| x * x, |x| x * x * (3.0 - 2.0 * x)];
    for curve in curves {
        let calibration = made_up(60, |bot, _| curve(bot), &mut Rng::new(1));
        assert_eq!(calibration.skill(), 0.7);
        assert!(calibration.mean_error() < 0.02 && calibration.warnings().is_empty());
        for bot in [0.15, 0.5, 0.85] {
            let players = calibration.correct(bot);
            assert!((players - curve(bot)).abs() < 0.03, "{players} at {bot}");
            assert!((calibration.bot_rate_for(players).unwrap() - bot).abs() < 1e-9);
        }
    }
}

#[test]
fn a_correction_never_falls_whatever_it_is_fitted_to() {
    let mut rng = Rng::new(2);
    for round in 0..300 {
        // Some rounds have all their levels at one rate of the bot.
        let width = f64::from(round % 4) / 3.0;
        let point = |_| Point { bot: width * uniform(&mut rng), players: uniform(&mut rng) };
        let correction = Correction::fit(&(0..4 + round % 30).map(point).collect::<Vec<_>>());
        let rates = (0..=200).map(|step| correction.apply(f64::from(step) / 200.0));
        assert!(correction.is_sound() && rates.is_sorted(), "{correction:?}");
    }
}

#[test]
fn the_error_is_that_of_levels_left_out() {
    // Uniform noise is 0.25 from its median on average, so no honest prediction does much better.
    let mut rng = Rng::new(3);
    let fits: Vec<_> = (0..40).map(|_| made_up(8, |_, rng| uniform(rng), &mut rng)).collect();
    assert!(fit::mean(fits.iter().map(Calibration::mean_error)) > 0.25);
    let warnings = made_up(60, |_, rng| uniform(rng), &mut rng).warnings();
    assert_eq!(warnings, ["the bot does little or no better than guessing the mean rate"]);
}

#[test]
fn intervals_hold_about_95_in_100_new_levels() {
    let players = |bot: f64, rng: &mut Rng| {
        0.15 + 0.7 * bot + 0.08 * (uniform(rng) + uniform(rng) + uniform(rng) - 1.5)
    };
    let mut rng = Rng::new(4);
    let mut new = report(10, StandardBot::Player(0.7), 1);
    new.games = 1000;
    let mut inside = 0;
    for _ in 0..20 {
        let calibration = made_up(40, players, &mut rng);
        for _ in 0..100 {
            new.pass_rate = uniform(&mut rng);
            let [low, high] = calibration.predict(&new).unwrap().interval;
            inside += u32::from((low..=high).contains(&players(new.pass_rate, &mut rng)));
        }
    }
    assert!((1860..=1980).contains(&inside), "{inside} of 2000");
}

#[test]
fn few_games_widen_an_interval_and_another_bot_gets_none() {
    let calibration = made_up(40, |bot, _| bot, &mut Rng::new(5));
    let width = |games| {
        let [low, high] = calibration.predict(&report(16, calibration.bot(), games))?.interval;
        Some(high - low)
    };
    assert!(width(20).unwrap() > 0.3 && width(1000).unwrap() < 0.05);
    assert_eq!(calibration.predict(&report(16, StandardBot::Greedy, 20)), None);
}

#[test]
fn another_bot_is_predicted_on_levels_that_were_not_observed() {
    let players = |red| 0.9 * report(red, StandardBot::TARGET, 600).pass_rate;
    let mut observed = observations((8..22).map(players));
    observed.retain(|each| !["red 11", "red 15"].contains(&&*each.level));
    let calibrator = Calibrator::new().games(200);
    let calibration = calibrator.clone().threads(1).run(&observed).unwrap();
    assert_eq!(calibrator.threads(3).run(&observed).unwrap(), calibration);
    for (red, was_observed) in [(11, false), (15, false), (16, true)] {
        let mut row = Row::new(&format!("red {red}"), "", report(red, calibration.bot(), 1000));
        row.calibrate(&calibration);
        let prediction = row.prediction.unwrap();
        assert!((prediction.pass_rate - players(red)).abs() < 0.06, "{prediction:?}");
        assert_eq!(prediction.observed_pass_rate.is_some(), was_observed);
    }
}

#[test]
fn a_saved_calibration_reads_back_and_a_damaged_one_is_refused() {
    let calibration = made_up(9, |bot, _| bot / 3.0, &mut Rng::new(6));
    let saved = serde_json::to_string(&calibration).unwrap();
    assert_eq!(serde_json::from_str::<Calibration>(&saved).unwrap(), calibration);
    let with = |key: &str, value: &str| {
        let mut figures: serde_json::Value = serde_json::from_str(&saved).unwrap();
        figures[key] = serde_json::from_str(value).unwrap();
        serde_json::from_value::<Calibration>(figures)
    };
    for (key, value) in
        [("skill", "2"), ("correction", "[0.5]"), ("correction", "[1, 0]"), ("levels", "[]")]
    {
        assert!(with(key, value).unwrap_err().to_string().contains(key));
    }
    assert!(with("popcade", "\"0.0.0\"").unwrap().warnings()[0].contains("fit it again"));
}

#[test]
fn what_cannot_be_fitted_is_refused() {
    use CalibrationError::{Cancelled, NoGoals, NotARate, TooFewLevels};
    assert_eq!(Calibrator::new().run(&observations([0.5; 4])), Err(TooFewLevels(4)));
    assert_eq!(Observation::new("a", level(9), 40.0), Err(NotARate(40.0)));
    assert_eq!(Observation::new("a", Setup::builder().build().unwrap(), 0.4), Err(NoGoals));
    let progress = Progress::new();
    progress.cancel();
    assert_eq!(Calibrator::new().progress(&progress).run(&observations([0.5; 5])), Err(Cancelled));
}
