//! What `cargo xtask artifact` and `cargo xtask coverage` do with a fuzzer's inputs, and
//! `cargo xtask conformance` with the solutions of puzzles.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use popcade::puyo::Move;
use popcade_checks::{PROPERTIES, check_solution};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match &arguments[..] {
        [job, target, input, output] if job == "artifact" => convert(target, input, output),
        [job, folder] if job == "corpus" => run_corpus(folder.as_ref()),
        [job, file] if job == "solutions" => replay_solutions(file.as_ref()),
        _ => bail!(
            "usage: popcade-checks artifact TARGET INPUT OUT.pop | corpus FOLDER | solutions FILE"
        ),
    }
}

/// Plays each line of `file`, a puzzle's link and then a solution, in the plain engine.
fn replay_solutions(file: &Path) -> Result<()> {
    for line in fs::read_to_string(file)?.lines() {
        let (link, solution) = line.split_once(' ').context("a line has no solution")?;
        let placements = solution.split(' ').filter(|&step| step != "-");
        let moves = placements.map(str::parse).collect::<Result<Vec<Move>, _>>()?;
        check_solution(&link.parse()?, &moves).with_context(|| format!("in {link}"))?;
    }
    Ok(())
}

/// Checks every input in `folder`, which has a folder for each target.
fn run_corpus(folder: &Path) -> Result<()> {
    for property in PROPERTIES {
        let inputs = fs::read_dir(folder.join(property.name));
        for input in inputs.with_context(|| format!("`{}` has no corpus", property.name))? {
            property.assert(&fs::read(input?.path())?);
        }
    }
    Ok(())
}

fn convert(target: &OsStr, artifact: &OsStr, output: &OsStr) -> Result<()> {
    let property = PROPERTIES.iter().find(|property| target == property.name);
    let property = property.with_context(|| format!("there is no target {target:?}"))?;
    let bytes = fs::read(artifact).with_context(|| format!("cannot read {artifact:?}"))?;

    // Cutting the case down repeats its panic many times. Once is enough.
    let report = std::panic::take_hook();
    let first = std::sync::Once::new();
    std::panic::set_hook(Box::new(move |panic| first.call_once(|| report(panic))));

    let finding = property.examine(&bytes);
    match &finding.failure {
        Some(failure) => println!("`{}` does not hold: {failure}", property.name),
        None => println!("`{}` holds of this input", property.name),
    }
    if finding.extension != "pop" {
        create(&Path::new(output).with_extension(finding.extension), &finding.case)?;
    }
    match finding.replay {
        Some(replay) => create(output.as_ref(), &replay),
        None => bail!("the input describes no game, so it has no replay"),
    }
}

fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(bytes));
    written.with_context(|| format!("cannot create {}", path.display()))?;
    println!("wrote {}", path.display());
    Ok(())
}
