//! Saving the games that are worth watching.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use popcade::bots::AnyBot;
use popcade::playtest::{Case, Row, Sample, SampleKind};
use popcade::replay::{Options, Recorder};
use popcade::{Game, Rules};

use super::levels::stem;
use crate::shell::{Destination, make_folder, name_of, note};

const KINDS: [SampleKind; 4] =
    [SampleKind::TypicalWin, SampleKind::NearMiss, SampleKind::Stuck, SampleKind::Best];

/// A folder for replays. Each case gets a file for each kind of sample that it has.
pub(super) struct SampleDir {
    folder: PathBuf,
    /// By case, and then by kind.
    places: Vec<Vec<Destination>>,
}

impl SampleDir {
    pub(super) fn claim(
        folder: &Path,
        cases: &[Case],
        force: bool,
        inputs: &[&Path],
    ) -> Result<SampleDir> {
        make_folder(folder)?;
        let mut taken = HashSet::new();
        let mut places = Vec::new();
        for case in cases {
            let plain = file_name(&format!("{} {} {}", stem(case), case.variant, case.player()));
            let mut name = plain.clone();
            let mut number = 1;
            while !taken.insert(name.to_lowercase()) {
                number += 1;
                name = format!("{plain}-{number}");
            }
            let claim = |kind: &SampleKind| {
                let path = folder.join(format!("{name}-{}.pop", file_name(kind.label())));
                Destination::claim(&path, force, inputs)
            };
            places.push(KINDS.iter().map(claim).collect::<Result<_>>()?);
        }
        Ok(SampleDir { folder: folder.into(), places })
    }

    pub(super) fn save(
        &self,
        cases: &[Case],
        rows: &[Row],
        opponent: Option<&AnyBot>,
    ) -> Result<()> {
        let mut saved = 0;
        for ((case, row), places) in cases.iter().zip(rows).zip(&self.places) {
            for (kind, place) in KINDS.into_iter().zip(places) {
                let samples = row.report.samples.iter().filter(|sample| sample.kind == kind);
                let samples: Vec<Sample> = samples.copied().collect();
                if !samples.is_empty() {
                    place.write_bytes(record(case, opponent, &samples)?)?;
                    saved += 1;
                }
            }
        }
        let files = if saved == 1 { "replay" } else { "replays" };
        note(format_args!("saved {saved} {files} in {}", name_of(&self.folder)));
        Ok(())
    }
}

/// Plays some games again, into one replay.
fn record(case: &Case, opponent: Option<&AnyBot>, samples: &[Sample]) -> Result<Vec<u8>> {
    let bot = case.player();
    let mut options = Options::new().note("bot", bot.to_string());
    if case.setup.has_opponent() {
        options = options.note("opponent", opponent.unwrap_or(&bot).to_string());
        // A file of matches holds one.
        options = options.note("bot_seat", samples[0].bot_seat().to_string());
    }
    let seed = samples[0].seed;
    let mut recorder = Recorder::<Game, _>::start(Vec::new(), options, &case.setup, seed)?;
    for (index, sample) in samples.iter().enumerate() {
        if index > 0 {
            recorder.start_next(sample.seed)?;
        }
        let mut player = sample.player(&bot, opponent);
        while let Some(choice) = player.choose(recorder.game()) {
            recorder.play(choice)?;
        }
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
