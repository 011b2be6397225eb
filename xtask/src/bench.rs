//! Builds the benchmarks with the release profile, and runs them.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::{juicy, workspace};

pub(crate) fn run(arguments: &[String]) -> Result<()> {
    let mut bench = Command::new(workspace::build_release("popcade-bench", "popcade-bench")?);
    let levels = tempfile::tempdir()?;
    let published = data_folder(arguments).map(|data| data.join(juicy::XML_IN_DATA));
    if let Some(xml) = published.filter(|xml| xml.exists()) {
        juicy::import(&xml, levels.path(), false)?;
        bench.arg("--levels").arg(levels.path());
    }
    workspace::run(bench.args(arguments))
}

fn data_folder(arguments: &[String]) -> Option<&Path> {
    let mut words = arguments.iter().flat_map(|argument| argument.splitn(2, '='));
    words.find(|&word| word == "--data").and_then(|_| words.next()).map(Path::new)
}
