//! `popcade record`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use popcade::bots::StandardBot;
use popcade::replay::{Batch, BatchResult, GameResult, Options};
use popcade::{Engine, Progress, Rules, files};

use super::{Storage, for_replay, parse_pair};
use crate::shell::{
    BotName, BotTimeout, Destination, Launcher, OnForfeit, Origin, Start, Status, Threads, Watch,
    cancel_on_interrupt, note, read_text, unless_pipe_closed, warn,
};

const MOST_LISTED: u64 = 20;

#[derive(Args)]
#[command(after_help = "Game i has the seed N + i, where N is 0 unless --seed is given.")]
pub(crate) struct Record {
    #[command(flatten)]
    start: Start,
    /// Who plays: random, first, target[:P], player[:SKILL], greedy, search[:N], solo[:N] or
    /// exec:COMMAND [default: random]
    #[arg(long, value_name = "B")]
    bot: Option<BotName>,
    /// Who has seat 1 in puyo-versus, where --bot has seat 0 [default: the same bot]
    #[arg(long, value_name = "B")]
    opponent: Option<BotName>,
    #[command(flatten)]
    timeout: BotTimeout,
    /// Play these moves, one to a line; the game stops there unless --bot is given too
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Stop the bot once a game has this many moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// The replay to write; without it, the games are played and not kept
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace it if it exists
    #[arg(long)]
    force: bool,
    /// A note to keep with each game, such as build=1.4.2
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_pair)]
    note: Vec<(String, String)>,
    /// Write each move out as it is made; the file is much larger
    #[arg(long)]
    live: bool,
    /// Write out every N moves, so that a crash loses fewer than that
    #[arg(long, value_name = "N", conflicts_with = "live")]
    flush_every: Option<NonZeroU32>,
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    threads: Threads,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

impl Record {
    pub(crate) fn run(self) -> Result<Status> {
        let is_one_game = self.script.is_some() || self.start.replay().is_some();
        ensure!(
            !is_one_game || self.games == 1,
            "--script and --from make one game; leave out --games"
        );
        let options = self.options()?;
        let inputs: Vec<_> =
            self.start.inputs().into_iter().chain(self.script.as_deref()).collect();
        let claim = |path: &PathBuf| {
            for_replay(Destination(files::Destination::claim_stream(path, self.force, &inputs)?))
        };
        let destination = self.output.as_ref().map(claim).transpose()?;
        let progress = Progress::new();
        let batch = self.batch()?.progress(&progress);

        cancel_on_interrupt(&progress)?;
        let batch =
            self.seat_bots(batch, &Launcher::new(self.timeout, &progress, OnForfeit::GoOn))?;
        let watch = Watch { progress: &progress, label: "playing", time_limit: None };
        let all = watch.run(|| self.play(&batch, options, destination.as_ref()))?;
        match &destination {
            Some(to) if !self.json => note(format_args!("recorded to {}", to.name())),
            None if !self.json => note("not recorded: pass -o FILE to keep a replay"),
            _ => {}
        }
        if progress.is_cancelled() {
            let games = progress.done();
            warn(format_args!(
                "interrupted after {games} game{}",
                if games == 1 { "" } else { "s" }
            ));
            return Ok(Status::Partial);
        }
        Ok(if all.forfeits == 0 { Status::Fine } else { Status::Partial })
    }

    fn options(&self) -> Result<Options> {
        let mut options = self.storage.options().live(self.live);
        if let Some(moves) = self.flush_every {
            options = options.flush_every(moves.get());
        }
        for (key, value) in &self.note {
            options = options.note(key, value);
        }
        options.check()?;
        Ok(options)
    }

    fn batch(&self) -> Result<Batch> {
        let Origin { history, game } = self.start.load(Some(0))?;
        if let Some(game) = game.filter(|_| !self.json) {
            note(format_args!("going on from game {game}, move {}", history.game().moves_played()));
        }
        let is_match = history.setup().has_opponent();
        ensure!(is_match || self.opponent.is_none(), "--opponent needs a level of puyo-versus");
        let mut batch = Batch::resume(history).games(self.games).threads(self.threads.count());
        if let Some(path) = &self.script {
            batch = read_text(path)?.parse(|text| batch.script(text))?;
        }
        Ok(batch.max_moves(self.max_moves.unwrap_or(u32::MAX)))
    }

    fn seat_bots(&self, mut batch: Batch, launcher: &Launcher) -> Result<Batch> {
        if let Some(bot) = &self.bot {
            batch = batch.played_by(launcher.start(bot)?);
        } else if self.opponent.is_some() || self.script.is_none() {
            batch = batch.bot(StandardBot::Random);
        }
        if let Some(opponent) = &self.opponent {
            batch = batch.opponent(launcher.start(opponent)?);
        }
        Ok(batch)
    }

    fn play(
        &self,
        batch: &Batch,
        options: Options,
        to: Option<&Destination>,
    ) -> Result<BatchResult> {
        let (replay, options): (Box<dyn Write + Send>, _) = match to {
            Some(to) => (to.open_stream()?, options),
            None => (Box::new(io::sink()), Options::new().inputs_only(true).compress(false)),
        };
        let out: Box<dyn Write> = match to {
            Some(to) if to.is_standard_output() => Box::new(io::stderr()),
            _ => Box::new(io::stdout()),
        };
        let mut out = BufWriter::new(out);
        // While a replay is being kept, a reader who has gone is no reason to stop.
        let check = |printed| -> Result<()> {
            Ok(if to.is_some() { unless_pipe_closed(printed) } else { printed }?)
        };
        let mut forfeits = 0;
        let all = batch.record_each(replay, options, |game| {
            if let Some(forfeit) = game.forfeit.filter(|_| forfeits < MOST_LISTED) {
                forfeits += 1;
                warn(format_args!("game {} was forfeited: {forfeit}", game.number));
            }
            check(self.print(&mut out, game))
        })?;
        if !self.json && self.games > 1 {
            check(writeln!(out, "{all}"))?;
        }
        check(out.flush())?;
        Ok(all)
    }

    fn print(&self, out: &mut impl Write, result: GameResult<'_>) -> io::Result<()> {
        match self.games {
            _ if self.json => writeln!(out, "{}", serde_json::to_string(&result)?),
            1 => writeln!(out, "{}\n{result}", result.game.table()),
            ..=MOST_LISTED => writeln!(out, "game {}: {result}", result.number),
            _ => Ok(()),
        }
    }
}
