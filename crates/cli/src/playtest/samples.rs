//! Saving the games that are worth watching.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use popcade::Engine;
use popcade::Game;
use popcade::bots::{Bot, StandardBot, View, bot_rng};
use popcade::playtest::SampleKind;
use popcade::replay::{Options, Recorder};

use super::Run;
use super::levels::Level;
use crate::shell::{Destination, name_of, note};

/// A folder for replays. Each level and bot gets a file for each kind of sample that it has.
pub(super) struct Shelf {
    folder: PathBuf,
    /// By run: a place for each kind.
    places: Vec<Vec<(SampleKind, Destination)>>,
}

impl Shelf {
    pub(super) fn claim(
        folder: &Path,
        plan: &[(&Level, StandardBot)],
        force: bool,
        inputs: &[&Path],
    ) -> Result<Shelf> {
        use SampleKind::{Best, NearMiss, Stuck, TypicalWin};
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", name_of(folder)))?;
        let mut taken = BTreeSet::new();
        let claim_run = |&(level, bot): &(&Level, StandardBot)| {
            let name = file_name(&format!("{} {} {bot}", level.stem(), level.variant()));
            let numbered = (2..).map(|number| format!("{name}-{number}"));
            let mut names = std::iter::once(name.clone()).chain(numbered);
            let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
            let claim = |kind: SampleKind| {
                let path = folder.join(format!("{name}-{}.pop", file_name(kind.label())));
                Ok((kind, Destination::claim(&path, force, inputs)?))
            };
            [TypicalWin, NearMiss, Stuck, Best].into_iter().map(claim).collect()
        };
        let places = plan.iter().map(claim_run).collect::<Result<_>>()?;
        Ok(Shelf { folder: folder.into(), places })
    }

    pub(super) fn save(&self, runs: &[Run<'_>]) -> Result<()> {
        let mut saved = 0;
        for (run, places) in runs.iter().zip(&self.places) {
            for (kind, place) in places {
                let samples = run.report.samples.iter().filter(|sample| sample.kind == *kind);
                let seeds: Vec<u64> = samples.map(|sample| sample.seed).collect();
                if let Some((&first, others)) = seeds.split_first() {
                    let replay = record(run, first, others)?;
                    place.write_whole(|out| Ok(out.write_all(&replay)?))?;
                    saved += 1;
                }
            }
        }
        let files = if saved == 1 { "replay" } else { "replays" };
        note(format_args!("saved {saved} {files} in {}", name_of(&self.folder)));
        Ok(())
    }
}

/// Plays the games of some seeds again, into one replay.
fn record(run: &Run<'_>, first: u64, others: &[u64]) -> Result<Vec<u8>> {
    let play_out = |recorder: &mut Recorder<Game, _>, seed| -> Result<()> {
        let mut rng = bot_rng(seed);
        while recorder.game().outcome().is_none() {
            recorder.play(run.bot.choose(View::of(recorder.game()), &mut rng))?;
        }
        Ok(())
    };
    let options = Options::new().note("bot", &run.report.bot);
    let mut recorder = Recorder::start(Vec::new(), options, &run.level.setup, first)?;
    play_out(&mut recorder, first)?;
    for &seed in others {
        recorder.start_next(seed)?;
        play_out(&mut recorder, seed)?;
    }
    Ok(recorder.finish()?)
}

/// The words of `text` with hyphens between, cut to a length that any system allows.
fn file_name(text: &str) -> String {
    const LONGEST: usize = 160;
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    name[..name.floor_char_boundary(LONGEST)].into()
}
