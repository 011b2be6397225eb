//! `popcade play`.

mod player;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use popcade::bots::Forfeit;
use popcade::files::{Destination, is_standard_output};
use popcade::puyo::Link;
use popcade::replay::{History, Options};
use popcade::{Engine, Game, LiveReplay, Outcome, Playthrough, Progress, Rules, Setup};

use self::player::{Bots, Player, moves_of};
use super::controls::controls_for;
use super::{MotionFlag, screen};
use crate::shell::{BotName, BotTimeout, Launcher, OnForfeit, Start, Status, say, warn};

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    start: Start,
    /// Where to record [default: a new file here, named after the game and the seed]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// The bot that gives hints, which may be exec:COMMAND
    #[arg(long, value_name = "B", default_value = "search")]
    bot: BotName,
    /// The bot that plays the other seats [default: the same as --bot]
    #[arg(long, value_name = "B")]
    opponent: Option<BotName>,
    #[command(flatten)]
    timeout: BotTimeout,
    /// Your seat in Old Maid or `puyo-versus`, from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    seat: u8,
    #[command(flatten)]
    motion: MotionFlag,
}

impl Play {
    pub(super) fn run(self) -> Result<Status> {
        let history = self.start.load(None)?.history;
        let seats = match history.setup() {
            Setup::Maid(setup) => setup.players(),
            Setup::Versus(_) => 2,
            _ => 1,
        };
        ensure!(
            seats > 1 || self.opponent.is_none(),
            "--opponent is for a game with several seats"
        );
        ensure!(self.seat < seats, "there is no seat {}: the last is {}", self.seat, seats - 1);
        let controls = controls_for(&history.game()).context("this game has no keys yet")?;
        let path = self.output.clone().unwrap_or_else(|| unused_path(&history));
        ensure!(
            !is_standard_output(&path),
            "the game is drawn on standard output; record to a file"
        );
        let output = Destination::claim_stream(&path, self.force, &self.start.inputs())?;
        ensure!(screen::is_available(), "`play` needs a terminal; `record` plays without one");

        let bots = self.start_bots()?;
        let cannot_record = || format!("cannot record to {}", output.name());
        let mut game = Playthrough::from_history(history);
        let replay = LiveReplay::new(output.open_stream()?, Options::new(), &game)
            .with_context(cannot_record)?;
        let placements = self.queue_up_placements(&mut game);
        let is_motion_reduced = self.motion.is_reduced();
        let mut player = Player::new(game, replay, controls, bots, self.seat, is_motion_reduced);
        if placements > 0 {
            player.tell(format!("The link has placements: y plays each of the {placements}"));
        }
        let played = screen::run(&mut player);
        let (game, replay) = player.into_parts();
        let closed = replay.finish(&game).with_context(cannot_record);
        let forfeit = played.err().map(anyhow::Error::downcast::<Forfeit>).transpose()?;
        if let Some(forfeit) = &forfeit {
            warn(format_args!("seat {} forfeits: {forfeit}", game.game().seat()));
        }
        say(self.farewell(game.game(), closed?, &output.name()))?;
        Ok(if forfeit.is_none() { Status::Fine } else { Status::Partial })
    }

    fn start_bots(&self) -> Result<Bots> {
        let launcher = Launcher::new(self.timeout, &Progress::new(), OnForfeit::GoOn);
        let hints = launcher.start(&self.bot)?;
        let opponent = self.opponent.as_ref().map(|name| launcher.start(name)).transpose()?;
        Ok(Bots { opponent: opponent.unwrap_or_else(|| hints.clone()), hints })
    }

    /// Leaves the placements of a share link to be redone, and counts them.
    fn queue_up_placements(&self, game: &mut Playthrough) -> usize {
        let inputs = self.start.inputs();
        let link = inputs.first().and_then(|text| text.to_str()?.parse::<Link>().ok());
        let Some(link) = link.filter(|_| self.start.replay().is_none()) else { return 0 };
        for mv in link.moves() {
            if game.play_quietly(mv).is_err() {
                break;
            }
        }
        let count = game.moves().len();
        game.undo_all();
        count
    }

    /// Says where the game is, as the replay's game `number`, and what to do with it.
    fn farewell(&self, game: &Game, number: u64, file: &str) -> String {
        let moves = moves_of(game, self.seat);
        let score = game.score_of(self.seat);
        let state = match game.outcome() {
            None => "stopped".into(),
            Some(outcome) if game.as_versus().is_none() => outcome.to_string(),
            Some(Outcome::Loser(seat)) if seat == self.seat => "lost".into(),
            Some(Outcome::Loser(_)) => "won".into(),
            Some(_) => "drawn".into(),
        };
        let plural = if moves == 1 { "" } else { "s" };
        let score = if score == 0 { String::new() } else { format!(", score {score}") };
        let flag = |name, value: u64| {
            if value == 0 { String::new() } else { format!(" --{name} {value}") }
        };
        let word = shell_word(file);
        let watch_flag = flag("game", number);
        let go_on = match game.outcome() {
            None => {
                let seat = flag("seat", self.seat.into());
                let opponent = self.opponent.as_ref().map_or(String::new(), |bot| {
                    format!(" --opponent {}", shell_word(&bot.to_string()))
                });
                format!("\ncontinue: popcade play --from {word}{seat}{opponent}")
            }
            Some(_) => String::new(),
        };
        format!(
            "{state} after {moves} move{plural}{score}; recorded in {file}\n\
             watch:    popcade replay {word}{watch_flag}{go_on}"
        )
    }
}

/// `maid-7.pop`, or else `maid-7-2.pop` and so on.
fn unused_path(history: &History<Game>) -> PathBuf {
    let stem = format!("{}-{}", history.setup().game(), history.seed());
    let mut names =
        (1u64..).map(|n| if n == 1 { format!("{stem}.pop") } else { format!("{stem}-{n}.pop") });
    names.find(|name| Path::new(name).symlink_metadata().is_err()).unwrap_or_default().into()
}

/// `text` as one word of a shell command.
fn shell_word(text: &str) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "._-/:".contains(c)) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
