//! The fuzz targets' properties, on seeded inputs, on past finds and on the project's levels.

mod generators;
mod puzzles;

use std::fs;
use std::path::{Path, PathBuf};

use popcade::Rng;
use popcade::replay::{Reader, Source, Verdict, Verifier};
use popcade_checks::{PROPERTIES, Property, Script, check_file, check_game, check_text, is_large};

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder} is empty");
    paths
}

fn holds_of_seeded_inputs(property: &Property, count: u64) {
    for seed in 0..count {
        let mut rng = Rng::new(seed);
        let mut bytes: Vec<_> = (0..4 + rng.below(200)).map(|_| rng.next_u64() as u8).collect();
        property.assert(&bytes);
        while !is_large(&bytes) {
            bytes[0] = bytes[0].wrapping_add(1);
        }
        property.assert(&bytes);
    }
    [&[][..], &[0; 999], &[255; 999]].into_iter().for_each(|bytes| property.assert(bytes));
}

macro_rules! seeded {
    ($($test:ident: $property:ident * $count:literal,)+) => {
        $(
            #[test]
            fn $test() {
                holds_of_seeded_inputs(&popcade_checks::$property, $count);
            }
        )+

        #[test]
        fn each_property_has_a_test_and_a_fuzz_target() {
            let mut names: Vec<_> = PROPERTIES.iter().map(|property| property.name).collect();
            assert_eq!(names, [$(stringify!($test)),+]);
            // The target of the example of that name.
            names.push("columns");
            names.sort_unstable();
            let targets = files("../../fuzz/fuzz_targets");
            assert!(targets.iter().map(|path| path.file_stem().unwrap()).eq(names));
        }
    };
}

seeded! {
    conservation: CONSERVATION * 300,
    laws: LAWS * 300,
    effects: EFFECTS * 200,
    gravity: GRAVITY * 300,
    hands: HANDS * 300,
    deck: DECK * 300,
    puyo_reference: PUYO_REFERENCE * 500,
    versus_reference: VERSUS_REFERENCE * 150,
    versus_sight: VERSUS_SIGHT * 60,
    match3_reference: MATCH3_REFERENCE * 200,
    refusals: REFUSALS * 300,
    keyframes: KEYFRAMES * 200,
    round_trip: ROUND_TRIP * 40,
    reader: READER * 80,
    upload: UPLOAD * 12,
    recover: RECOVER * 80,
    parsers: PARSERS * 400,
    links: LINKS * 500,
    solver: SOLVER * 150,
}

#[test]
fn past_finds_stay_mended() {
    for path in files("finds") {
        let text = || fs::read_to_string(&path).unwrap();
        let verdict = match path.extension().unwrap().to_str().unwrap() {
            "toml" => check_game(&text().parse().unwrap()),
            "txt" => check_text(&text()),
            _ => check_file(&fs::read(&path).unwrap()),
        };
        verdict.unwrap_or_else(|failure| panic!("{}: {failure:#}", path.display()));
    }
}

#[test]
fn the_example_levels_have_every_property() {
    for path in files("../../levels").into_iter().filter(|path| path.is_file()) {
        let script = Script::random(fs::read_to_string(&path).unwrap().parse().unwrap(), 1, 12);
        check_game(&script).unwrap_or_else(|failure| panic!("{}: {failure:#}", path.display()));
    }
}

#[test]
fn nearly_every_input_is_a_real_game_and_converts_to_its_replay() {
    let has_moves = |seed: &u32| {
        let finding = popcade_checks::LAWS.examine(&seed.to_le_bytes());
        let replay = finding.replay.unwrap();
        let report = Verifier::new().verify(Source::bytes(replay.clone())).unwrap();
        assert_eq!((finding.failure, report.verdict()), (None, Verdict::Sound));
        let case = String::from_utf8(finding.case);
        let game = Reader::from_bytes(replay);
        let case = case.unwrap();
        let game = game.unwrap().recording(0).unwrap();
        assert!(case.ends_with(game.header().setup().unwrap()));
        assert_eq!(case.parse::<Script>().unwrap().to_string(), case);
        report.moves > 0
    };
    // The others are over after their opening, which is also worth a try.
    let games = (0..100).filter(has_moves).count();
    assert!(games >= 75, "only {games} of 100 games have a move");
}
