//! The README's commands do what it shows. Those that need Python are run by `tests/fuzz`.

use std::fs;

use popcade::{match3, testing};

use crate::sandbox::{Sandbox, in_repository};

const README: &str = include_str!("../../../../README.md");

#[test]
fn every_command_prints_what_the_readme_shows() {
    let sandbox = Sandbox::new();
    for level in fs::read_dir(in_repository("levels")).unwrap().map(Result::unwrap) {
        let name = format!("levels/{}", level.file_name().display());
        sandbox.write(&name, fs::read(level.path()).unwrap());
    }
    let first = blocks("sh").flat_map(str::lines).next().unwrap();
    let first = first.strip_prefix("cargo run -p popcade-cli -- ").unwrap();
    sandbox.run(first.split('#').next().unwrap()).exits(0).says("won after");

    let transcript: String = blocks("console").collect();
    let exchanges: Vec<_> = transcript.split("$ popcade ").skip(1).collect();
    assert_eq!(exchanges.len(), transcript.matches("$ ").count());
    for exchange in exchanges {
        let (command, shown) = exchange.split_once('\n').unwrap();
        let printed = sandbox.run(&command.replace('\'', "")).exits(0).out;
        assert!(fits(&printed, shown), "`{command}` printed:\n{printed}");
    }
}

#[test]
fn the_snapshot_changes_as_the_readme_shows() {
    let level = "game = 'match3'\nspawners = ''\nboard = '1211/3133/2324'";
    let script = "1,1 up";
    assert!(README.contains(&format!("\"{}\"", level.replace('\n', "\\n"))));
    assert!(README.contains(&format!("7, {script:?}")));
    let snapshot = |level: &str| {
        testing::snapshot_of_script::<match3::Game>(&level.parse().unwrap(), 7, script).unwrap()
    };
    let diff = blocks("diff").next().unwrap();
    let side = |without: char| -> String {
        let lines = diff.lines().filter(|line| !line.starts_with(without));
        lines.map(|line| format!("{}\n", &line[1..])).collect()
    };
    assert!(snapshot(level).contains(&side('+')));
    assert!(snapshot(&format!("{level}\nspecials = false")).contains(&side('-')));
}

#[test]
fn ci_runs_the_readmes_test_command() {
    let command = blocks("sh").flat_map(str::lines).find(|line| line.starts_with("cargo test"));
    let command = command.unwrap().split('#').next().unwrap().trim();
    let script = fs::read_to_string(in_repository(".ci/run")).unwrap();
    assert!(script.lines().any(|line| line == format!("step {command}")));
}

/// The code blocks of a language.
fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let fenced = README.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Whether `printed` is `shown`, in which `...` stands for any text.
pub(crate) fn fits(printed: &str, shown: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return printed == shown };
    printed.strip_prefix(start).is_some_and(|printed| {
        printed.char_indices().any(|(skipped, _)| fits(&printed[skipped..], rest))
    })
}
