//! Replays as input and output, for every command that has them.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use popcade::files::{replay_source, seekable_source};
use popcade::puyo::Queue;
use popcade::replay::{History, Options, Reader, Recorder};
use popcade::{Engine, Game, Setup};

use super::{Destination, load_setup, name_of};

/// A reader of a file, or of standard input for `-`.
pub(crate) fn open_replay(path: &Path) -> Result<Reader> {
    Reader::new(replay_source(path)?).with_context(|| name_of(path))
}

/// Records a game of no moves, whose opening is all there is to see.
pub(crate) fn save_opening<E: Engine>(to: &Destination, setup: &E::Setup, seed: u64) -> Result<()> {
    to.write_whole(|out| {
        Recorder::<E, _>::start(out, Options::new(), setup, seed)?.finish()?;
        Ok(())
    })
}

/// Whether the seed chooses one of Puyo's numbered queues.
pub(crate) fn deals_pairs(setup: &Setup) -> bool {
    match setup {
        Setup::Puyo(solo) => solo.pairs().is_none(),
        Setup::Versus(versus) => versus.pairs().is_none(),
        _ => false,
    }
}

/// Where a game starts: from a setup and a seed, or from some move of a replay.
#[derive(Args)]
pub(crate) struct Start {
    /// `puyo`, `puyo-versus`, `match3`, `maid`, a level file or a Puyo share link
    #[arg(required_unless_present = "from")]
    setup: Option<PathBuf>,
    /// The seed of the game's chance
    #[arg(long, value_name = "N", conflicts_with = "from")]
    seed: Option<u64>,
    /// Deal the Puyo queue that players know by this number, from 1 to 65536
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "seed"])]
    queue: Option<Queue>,
    /// Go on from a game of this replay
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The game to go on from, counting from 0 [default: the last]
    #[arg(long, value_name = "G", requires = "from")]
    game: Option<u64>,
    /// How many of its moves to keep [default: all]
    #[arg(long = "move", value_name = "M", requires = "from")]
    last_move: Option<u32>,
}

/// What a [`Start`] comes to.
pub(crate) struct Origin {
    pub(crate) history: History<Game>,
    /// The number of the replay's game that it goes on from.
    pub(crate) game: Option<u64>,
}

impl Start {
    /// The files that it reads, which no output may replace.
    pub(crate) fn inputs(&self) -> Vec<&Path> {
        let is_built_in = |path: &&Path| Setup::built_in(&path.to_string_lossy()).is_some();
        let setup = self.setup.as_deref().filter(|path| !is_built_in(path));
        setup.into_iter().chain(self.from.as_deref()).collect()
    }

    /// The replay that it goes on from.
    pub(crate) fn replay(&self) -> Option<&Path> {
        self.from.as_deref()
    }

    /// Loads it. With no `--seed`, the seed is `default_seed`, or else a fresh one.
    pub(crate) fn load(&self, default_seed: Option<u64>) -> Result<Origin> {
        // Short enough to read out or type again.
        const FRESH_SEEDS: u64 = 1_000_000;
        let setup = self.setup.as_deref().map(load_setup).transpose()?;
        let Some(path) = &self.from else {
            let setup = setup.context("name a setup, or pass --from")?;
            let deals_pairs = deals_pairs(&setup);
            ensure!(deals_pairs || self.queue.is_none(), "--queue is for Puyo with dealt pairs");
            let seeds = if deals_pairs { Queue::COUNT.into() } else { FRESH_SEEDS };
            let fresh = || RandomState::new().hash_one(()) % seeds;
            let seed = self.seed.or(self.queue.map(Queue::seed)).or(default_seed);
            let history = History::new(&setup, seed.unwrap_or_else(fresh));
            return Ok(Origin { history, game: None });
        };
        let (game, history) = self.read(path).with_context(|| name_of(path))?;
        let agrees = setup.is_none_or(|setup| setup == *history.setup());
        ensure!(agrees, "game {game} of {} has another setup; leave out SETUP", name_of(path));
        Ok(Origin { history, game: Some(game) })
    }

    fn read(&self, path: &Path) -> Result<(u64, History<Game>)> {
        let mut reader = Reader::new(seekable_source(path)?)?;
        let game = match self.game {
            Some(game) => game,
            None => reader.last_game()?.context("the replay holds no games")?,
        };
        Ok((game, History::read(&mut reader, game, self.last_move)?))
    }
}
