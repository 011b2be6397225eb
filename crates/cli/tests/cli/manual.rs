//! The players' pages print what they show. A shell runs their commands, which have quotes and pipes.
#![cfg(unix)]

use std::fs;
use std::process::Command;

use crate::readme::fits;
use crate::sandbox::{Run, Sandbox, in_repository};

#[test]
fn every_transcript_is_what_its_command_prints() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzle.toml", &blocks("puzzles", "toml")[0]);
    for page in ["puyo", "coach", "puzzles", "pasting", "maid"] {
        let transcripts = blocks(page, "console");
        assert!(!transcripts.is_empty(), "{page} has no transcript");
        for transcript in transcripts {
            let (command, shown) = transcript.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
            let mut shell = Command::new("sh");
            shell.args(["-c", &command.replace("popcade ", "\"$POPCADE\" ")]);
            shell.env("POPCADE", env!("CARGO_BIN_EXE_popcade")).current_dir(sandbox.path(""));
            let printed = Run::of(&shell.output().unwrap()).exits(0).out;
            assert!(fits(&printed, shown), "`{command}` printed:\n{printed}");
        }
    }
}

/// The code blocks of a language in a page of the manual.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(in_repository(&format!("docs/{page}.md"))).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.into()))
        .collect()
}
