//! The `popcade` command.

mod fuzz;
mod maid;
mod match3;
mod playtest;
mod puyo;
mod replays;
mod shell;
mod terminal;
mod ui;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use popcade::CpuPath;

use crate::shell::Status;

const AFTER_HELP: &str = "\
SETUP is `puyo`, `puyo-versus`, `match3`, `maid`, a level file or a Puyo share link. `-` is standard input or output.

Exit codes:
  0  fine
  1  the answer is no: a wrong or damaged replay, a difference, no solution, a target missed
  2  could not run: usage, unreadable input, not a replay, too new
  3  sound as far as it goes: unfinished, not re-run, recovered with loss

Environment:
  POPCADE_CPU  `portable`, `avx2` or `avx512`: the instructions to use, not the fastest
  NO_COLOR     set to anything for output without colour";

/// Play, record, verify and playtest Puyo Puyo, match-3 and Old Maid
#[derive(Parser)]
#[command(name = "popcade", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Terminal(terminal::Command),
    #[command(flatten)]
    Replays(replays::Command),
    /// Play levels many times by bot, and report how hard they are and why
    Playtest(Box<playtest::Command>),
    /// Open the workbench in a browser: draw, play and test a folder's levels
    Ui(ui::Command),
    /// Puyo Puyo: chains, puzzles and share links
    #[command(subcommand)]
    Puyo(puyo::Command),
    /// Match-3: swaps, cascades, and tuning and evolving levels
    #[command(subcommand)]
    Match3(match3::Command),
    /// Old Maid: pairs and odds
    #[command(subcommand)]
    Maid(maid::Command),
    /// Test your own program, in any language, against these rules
    #[command(subcommand)]
    Fuzz(fuzz::Command),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(usage) if usage.use_stderr() => with_full_command(usage).exit(),
        // Clap would exit with 0 even if it could not print the help.
        Err(help) => help.print().map(|()| Status::Fine).map_err(Into::into),
    };
    shell::exit_code(result)
}

/// Points `popcade tune` to `popcade match3 tune`. Clap looks only for similar names in one list.
fn with_full_command(mut usage: clap::Error) -> clap::Error {
    let name = match (usage.kind(), usage.get(ContextKind::InvalidSubcommand)) {
        (ErrorKind::InvalidSubcommand, Some(ContextValue::String(name))) => name,
        _ => return usage,
    };
    let cli = Cli::command();
    let groups = cli.get_subcommands().filter(|group| group.find_subcommand(name).is_some());
    let nested = groups.map(|group| format!("{group} {name}"));
    let commands = cli.find_subcommand(name).map(ToString::to_string).into_iter().chain(nested);
    let tips: Vec<_> = commands.map(|command| format!("try 'popcade {command}'").into()).collect();
    if !tips.is_empty() {
        usage.remove(ContextKind::SuggestedSubcommand);
        usage.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
    }
    usage
}

fn run(command: Command) -> Result<Status> {
    force_cpu_path()?;
    match command {
        Command::Terminal(command) => command.run(),
        Command::Replays(command) => command.run(),
        Command::Playtest(command) => command.run(),
        Command::Ui(command) => command.run(),
        Command::Puyo(command) => command.run(),
        Command::Match3(command) => command.run(),
        Command::Maid(command) => command.run(),
        Command::Fuzz(command) => command.run(),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "popcade", &mut script);
            shell::say(String::from_utf8_lossy(&script).trim_end())?;
            Ok(Status::Fine)
        }
    }
}

fn force_cpu_path() -> Result<()> {
    let Some(name) = std::env::var_os("POPCADE_CPU").filter(|name| !name.is_empty()) else {
        return Ok(());
    };
    let path = CpuPath::available().find(|path| name.eq_ignore_ascii_case(path.name()));
    let path = path.with_context(|| {
        let names: Vec<_> = CpuPath::available().map(CpuPath::name).collect();
        format!("POPCADE_CPU is {name:?}, but this processor runs only: {}", names.join(", "))
    })?;
    ensure!(path.force(), "this processor does not run {path}");
    Ok(())
}
