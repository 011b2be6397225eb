//! `popcade fuzz`, against programs that need no interpreter. `tests/fuzz` has the others.

use serde_json::Value;

use crate::sandbox::Sandbox;

/// The exit code and the report of `job` against `command`.
fn fuzz(job: &str, command: &[&str]) -> (i32, Value) {
    let sandbox = Sandbox::new();
    let mut fuzz = sandbox.command(&format!("fuzz {job} --seed 1 --timeout 60 --json --"));
    let output = fuzz.args(command).output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

#[test]
fn our_own_commands_pass_as_plain_programs() {
    for job in ["puyo-chain", "match3-swaps", "match3-resolve", "maid-pairs"] {
        let (game, command) = job.split_once('-').unwrap();
        let popcade = env!("CARGO_BIN_EXE_popcade");
        let (code, report) = fuzz(&format!("{job} --plain --cases 20"), &[popcade, game, command]);
        assert_eq!(code, 0, "{report}");
        assert!(report["cases"] == 20 && report["failure"].is_null(), "{report}");
    }
}

#[test]
fn a_missing_program_or_a_wrong_flag_is_no_failure() {
    let sandbox = Sandbox::new();
    sandbox.run("fuzz puyo-chain -- no-such-program").exits(2).says("cannot start `no-such");
    sandbox.run("fuzz puyo-chain --cases 0 -- x").exits(2);
    sandbox.run("fuzz match3-swaps --size 17x3 -- x").exits(2).says("from 1 to 16");
}

#[cfg(unix)]
mod scripts {
    use std::fs::File;
    use std::io::Read;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn always(answer: &str) -> Value {
        let script = format!("while read line; do echo '{answer}'; done");
        let (code, mut report) = fuzz("puyo-chain", &["sh", "-c", &script]);
        assert_eq!(code, 1, "{report}");
        report["failure"].take()
    }

    #[test]
    fn a_wrong_answer_is_shrunk_to_one_group() {
        let failure = always(r#"{"chains": 0}"#);
        let rows = failure["input"]["field"].as_array().unwrap();
        let cells: String = rows.iter().map(|row| row.as_str().unwrap()).collect();
        assert_eq!(cells.len(), 72);
        assert!((4..=6).contains(&cells.replace('.', "").len()), "{failure}");
        assert!(failure["expected"]["chains"] == 1 && failure["got"]["chains"] == 0, "{failure}");
    }

    #[test]
    fn an_answer_that_says_nothing_never_passes() {
        for answer in ["{}", "null", "1", r#"{"chain": 1}"#, r#"{"floating": false}"#] {
            assert_eq!(always(answer)["error"]["kind"], "noise", "{answer}");
        }
        assert!(always(r#"{"chains": null}"#)["got"].is_object());
        for job in ["puyo-chain", "match3-swaps", "match3-resolve", "maid-pairs"] {
            assert_eq!(fuzz(job, &["cat"]).0, 1, "{job}");
            let silent = ["sh", "-c", "cat > /dev/null"];
            assert_eq!(fuzz(&format!("{job} --plain"), &silent).0, 1, "{job}");
        }
    }

    /// Adapters rely on these keys and types, so they may gain others and must lose none.
    #[test]
    fn what_a_program_is_sent_keeps_its_form() {
        let board = ("board", "list of text");
        let swap = ("swap", "list of list of number");
        let numbers = [("move", "number"), ("colors", "number"), ("seed", "number")];
        let jobs = [
            ("puyo-chain", vec![("field", "list of text")]),
            ("match3-swaps", vec![board]),
            ("match3-resolve", vec![board]),
            ("maid-pairs", vec![("hand", "list of number")]),
            ("game --laws match3", [&[board, swap], &numbers[..]].concat()),
            ("game --laws samegame", [&[board, ("tap", "list of number")], &numbers[..]].concat()),
        ];
        for (job, keys) in jobs {
            let sandbox = Sandbox::new();
            let mut fuzz = sandbox.command(&format!("fuzz {job} --seed 1 --timeout 60 -- sh -c"));
            fuzz.arg("test -e sent.json || head -n 1 > sent.json").output().unwrap();
            let sent: Value = serde_json::from_slice(&sandbox.read("sent.json")).unwrap();
            for (key, expected) in keys {
                assert_eq!(type_of(&sent[key]), expected, "`{key}` of {job} in {sent}");
            }
        }
    }

    fn type_of(value: &Value) -> String {
        match value {
            Value::Array(items) => format!("list of {}", type_of(&items[0])),
            Value::String(_) => "text".into(),
            Value::Number(_) => "number".into(),
            other => other.to_string(),
        }
    }

    #[test]
    fn a_signal_leaves_no_grandchild_behind() {
        for signal in [Signal::INT, Signal::TERM] {
            let sandbox = Sandbox::new();
            assert!(Command::new("mkfifo").arg(sandbox.path("fifo")).status().unwrap().success());
            let mut fuzz = sandbox.command("fuzz maid-pairs --timeout 60 -- sh -c");
            fuzz.arg("(sleep 30; echo survived) > fifo & wait").stdout(Stdio::null());
            let mut fuzz = fuzz.spawn().unwrap();

            // The pipe opens when the grandchild has started, and ends when it has gone.
            let mut grandchild = File::open(sandbox.path("fifo")).unwrap();
            kill_process(Pid::from_child(&fuzz), signal).unwrap();
            assert_eq!(fuzz.wait().unwrap().code(), Some(3));
            let mut said = String::new();
            grandchild.read_to_string(&mut said).unwrap();
            assert_eq!(said, "");
        }
    }
}
