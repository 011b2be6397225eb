//! `popcade diff`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use popcade::files::seekable_source;
use popcade::pages;
use popcade::replay::{DiffError, Reader, diff, diff_games};
use serde_json::json;

use super::{status_of, tell};
use crate::shell::{
    Destination, Status, is_standard_stream, name_of, open_replay, say, unless_pipe_closed,
};

#[derive(Args)]
pub(crate) struct Diff {
    /// One replay
    a: PathBuf,
    /// The other
    b: PathBuf,
    /// Compare only this game of each; or, as in 0,3, one game of A with another of B
    #[arg(long, value_name = "G[,H]", value_parser = parse_games)]
    game: Option<[u64; 2]>,
    /// Write a page that shows the two games side by side, where they part
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Replace the page if it exists
    #[arg(long, requires = "html")]
    force: bool,
    /// Print a line of JSON
    #[arg(long)]
    json: bool,
}

fn parse_games(text: &str) -> Result<[u64; 2], std::num::ParseIntError> {
    let (a, b) = text.split_once(',').unwrap_or((text, text));
    Ok([a.trim().parse()?, b.trim().parse()?])
}

impl Diff {
    pub(crate) fn run(self) -> Result<Status> {
        let paths = [&self.a, &self.b];
        ensure!(!paths.iter().all(|path| is_standard_stream(path)), "only one replay can be `-`");
        let claim = |page: &PathBuf| Destination::claim(page, self.force, &[&self.a, &self.b]);
        let page = self.html.as_ref().map(claim).transpose()?;
        let open = |path: &Path| match page {
            Some(_) => Reader::new(seekable_source(path)?).with_context(|| name_of(path)),
            None => open_replay(path),
        };
        let blame = |e: DiffError| anyhow::Error::new(e.error).context(name_of(paths[e.side]));
        let mut a = open(&self.a)?;
        let mut b = open(&self.b)?;
        let found = match self.game {
            Some(games) => diff_games(&mut a, &mut b, games),
            None => diff(&mut a, &mut b),
        };
        let found = found.map_err(blame)?;
        let status = status_of(&self.a, a.cut()).max(status_of(&self.b, b.cut()));
        let answer = match &found {
            Some(difference) if self.json => json!(difference).to_string(),
            None if self.json => json!({ "same": true }).to_string(),
            Some(difference) => difference.to_string(),
            None => "the replays hold the same games".into(),
        };
        unless_pipe_closed(page.as_ref().map_or_else(|| say(&answer), |page| tell(page, &answer)))?;
        if let Some(destination) = &page {
            let names = paths.map(|path| name_of(path));
            let page = pages::diff([&mut a, &mut b], [&names[0], &names[1]], found.as_ref());
            destination.write_page(&page.map_err(blame)?)?;
        }
        Ok(if found.is_some() { Status::No } else { status })
    }
}
