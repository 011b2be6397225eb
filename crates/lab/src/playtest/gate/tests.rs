use popcade_games::maid;

use super::*;
use crate::StandardBot;
use crate::playtest::Playtest;

fn saved(level: &str, games: u64, wins: u64) -> SavedRow {
    SavedRow { level: level.into(), variant: String::new(), bot: "target".into(), games, wins }
}

fn rows(levels: &[&str]) -> Vec<Row> {
    let report =
        Playtest::new().games(1).run(&maid::Setup::default(), StandardBot::TARGET).report();
    levels.iter().map(|level| Row::new(level, "", report.clone())).collect()
}

#[test]
fn every_spelling_of_a_baseline_gives_the_same_counts() {
    let json = |games| format!(r#"{{"level":"w/a","bot":"target","games":{games},"wins":300}}"#);
    for text in [
        "level,bot,games,wins\nw/a,target,2000,300\n",
        "Nightly run\n\nlevel,bot,games,wins\nw/a,target,2000,300",
        "sep=,\r\nLevel,BOT,Games,Wins\r\n   \r\nw/a,target,2000,300\r\n",
        "wins;games;variant;bot;level\n300,0;2.000;;target;w/a\n;;;;\n",
        "level\tbot\tgames\twins\n# a remark\nw/a\ttarget\t2,000.00\t300.0\n",
        "| level | bot | games | wins |\n|-|-|-|-|\n| w/a | target | 2\u{a0}000 | 300 |",
        &json("2000"),
        &format!("[\n{}\n]", json("2000.0")),
    ] {
        let baseline: Baseline = text.parse().unwrap();
        assert_eq!(baseline.saved, [saved("w/a", 2000, 300)], "{text:?}");
        assert!(baseline.notes.is_empty(), "{text:?}");
    }
}

#[test]
fn a_line_that_is_not_read_is_named() {
    let text = "b,target,9,3\nlevel,bot,games,wins\na,target,9,3\nTotal,,18,6";
    assert_eq!(
        text.parse::<Baseline>().unwrap().notes(),
        ["line 1 is above the headings, and is not read", "line 4 names no bot, and is not read"]
    );
    for (rows, fault) in [
        ("a,target,9,10", "line 2: a has 10 wins in 9 games"),
        ("a,target,9,2.5", "line 2: a has 2.5 wins in 9 games"),
        ("a,target,9,40%", "line 2: `40%` is not a number of wins"),
        ("a,target,1,000,300", "line 2 has more cells"),
        ("a,target,300.000,20.000", "line 2: `300.000` could have thousands or decimals"),
        ("# a,target,9,3", "line 2 begins with `#`"),
        ("\"a,target,9,3\nb,target,9,3", "line 2 opens a quote"),
        ("", "it has no results"),
    ] {
        let error = format!("level,bot,games,wins\n{rows}").parse::<Baseline>().unwrap_err();
        assert!(error.to_string().contains(fault), "{rows:?}: {error}");
    }
}

#[test]
fn paths_are_paired_by_the_longest_end_that_they_share() {
    let lines =
        ["old/a/1.toml", r"C:\old\b\1.toml", "old/E\u{301}２.TOML", "old/gone.toml", "X", "x"];
    let baseline = Baseline::new(lines.map(|level| saved(level, 9, 0)).into(), Vec::new());
    let mut rows = rows(&["b/1.toml", "c/1.toml", "a/1.toml", "é2.toml", "X", "x"]);
    assert_eq!(baseline.partners(&rows), [Some(1), None, Some(0), Some(2), Some(4), Some(5)]);
    let verdict = baseline.compare(&mut rows, 0.03);
    assert!(verdict.passed);
    assert_eq!(verdict.not_in_baseline, ["c/1.toml (target)"]);
    assert_eq!(verdict.not_played, ["old/gone.toml (target)"]);
}

#[test]
fn a_gate_that_compares_nothing_is_not_passed() {
    assert!(!Baseline::of(&rows(&["a"])).compare(&mut rows(&["b"]), 0.03).passed);
}
