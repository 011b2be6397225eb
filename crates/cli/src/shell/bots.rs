//! `--bot` and `--opponent`, the only places where a program can be named as a bot.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::Args;
use popcade::bots::{AnyBot, Bot, Forfeit, ProgramBot, StandardBot, View};
use popcade::text::printable;
use popcade::{Game, Move, Progress, Rng};

use super::signals::Children;
use super::warn;

const PROGRAM: &str = "exec:";

/// A bot as it is typed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BotName {
    Standard(StandardBot),
    Program { command: String, words: Vec<String> },
}

/// Bots with commas between. A command may hold commas, so `exec:` takes all that follows it.
#[derive(Clone)]
pub(crate) struct BotNames(pub(crate) Vec<BotName>);

fn command_of(text: &str) -> Option<&str> {
    let (start, command) = text.trim_start().split_at_checked(PROGRAM.len())?;
    start.eq_ignore_ascii_case(PROGRAM).then(|| command.trim())
}

fn standard_bot(text: &str) -> Result<StandardBot> {
    let is_like_a_command = !text.contains(':') && text.trim().contains([' ', '.', '/']);
    match text.parse() {
        Err(error) if is_like_a_command => {
            bail!("{error}; to run a program, write 'exec:{}'", printable(text))
        }
        parsed => Ok(parsed?),
    }
}

impl FromStr for BotName {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<BotName> {
        let command = command_of(text).or(text.trim().eq_ignore_ascii_case("exec").then_some(""));
        let Some(command) = command else { return standard_bot(text).map(BotName::Standard) };
        let words = split(command)?;
        ensure!(!words.is_empty(), "`exec:` takes a command, as in 'exec:python3 bot.py'");
        Ok(BotName::Program { command: command.into(), words })
    }
}

impl FromStr for BotNames {
    type Err = anyhow::Error;

    fn from_str(mut text: &str) -> Result<BotNames> {
        let mut names = Vec::new();
        while command_of(text).is_none()
            && let Some((first, rest)) = text.split_once(',')
        {
            names.push(first.parse()?);
            text = rest;
        }
        names.push(text.parse()?);
        Ok(BotNames(names))
    }
}

impl fmt::Display for BotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BotName::Standard(bot) => bot.fmt(f),
            BotName::Program { command, .. } => write!(f, "{PROGRAM}{}", printable(command)),
        }
    }
}

/// The words of a command. Quotes keep spaces in a word, and a backslash is an ordinary character,
/// as Windows needs.
fn split(command: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    for letter in command.chars() {
        match (quote, letter) {
            (Some(open), _) if letter == open => quote = None,
            (None, '\'' | '"') => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            (None, '|' | '&' | ';' | '<' | '>') => {
                bail!("no shell reads the command: quote the `{letter}`, or use exec:sh -c \"...\"")
            }
            (None, _) if letter.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    ensure!(quote.is_none(), "the command has a quote that is never closed");
    words.extend(word);
    Ok(words)
}

#[derive(Args, Clone, Copy)]
pub(crate) struct BotTimeout {
    /// How long an exec: bot may take over a move, its start included
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = super::parse_seconds)]
    bot_timeout: Duration,
}

/// What a command does at the first forfeit, beside ending that game.
#[derive(Clone, Copy)]
pub(crate) enum OnForfeit {
    /// It tells of each game itself.
    GoOn,
    /// It says so at once, since its report may be many time limits away.
    Warn,
    /// It stops, since the game would count as a hard one.
    Cancel,
}

/// Starts the bots of one command.
#[derive(Clone)]
pub(crate) struct Launcher {
    timeout: Duration,
    progress: Progress,
    on_forfeit: OnForfeit,
    first_forfeit: Arc<OnceLock<String>>,
}

/// A program that is running. It ends before `_children` lets a signal end ours.
struct Launched {
    program: ProgramBot,
    name: String,
    launcher: Launcher,
    _children: Children,
}

impl Launcher {
    pub(crate) fn new(limit: BotTimeout, progress: &Progress, on_forfeit: OnForfeit) -> Launcher {
        let timeout = limit.bot_timeout;
        Launcher { timeout, progress: progress.clone(), on_forfeit, first_forfeit: Arc::default() }
    }

    /// It fails if a program cannot be started.
    pub(crate) fn start(&self, name: &BotName) -> Result<AnyBot> {
        let words = match name {
            BotName::Standard(bot) => return Ok((*bot).into()),
            BotName::Program { words, .. } => words,
        };
        let launched = Launched {
            program: ProgramBot::new(words).timeout(self.timeout).progress(&self.progress),
            name: name.to_string(),
            launcher: self.clone(),
            _children: Children::expect(),
        };
        launched.program.start()?;
        Ok(AnyBot::new(name.to_string(), launched))
    }

    /// Fails with the first forfeit, if there has been one.
    pub(crate) fn ensure_no_forfeit(&self) -> Result<()> {
        match self.first_forfeit.get() {
            Some(forfeit) => bail!("{forfeit}"),
            None => Ok(()),
        }
    }

    fn note_forfeit(&self, name: &str, forfeit: &Forfeit) {
        let message = format!("{name} forfeited a game: {forfeit}");
        if self.progress.is_cancelled() || self.first_forfeit.set(message).is_err() {
            return;
        }
        match self.on_forfeit {
            OnForfeit::GoOn => {}
            OnForfeit::Warn => {
                warn(format_args!("{name} forfeited a game ({}); the rest go on", forfeit.kind()));
            }
            OnForfeit::Cancel => self.progress.cancel(),
        }
    }
}

impl Bot<Game> for Launched {
    fn choose(&self, view: View<'_, Game>, rng: &mut Rng) -> Move {
        self.program.choose(view, rng)
    }

    fn try_choose(&self, view: View<'_, Game>, rng: &mut Rng) -> Result<Move, Forfeit> {
        let choice = self.program.try_choose(view, rng);
        choice.inspect_err(|forfeit| self.launcher.note_forfeit(&self.name, forfeit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_at_spaces_outside_quotes() {
        let words = split(r#"C:\bots\a.exe  "my file" --name='x; y' '' "it's""#).unwrap();
        assert_eq!(words, [r"C:\bots\a.exe", "my file", "--name=x; y", "", "it's"]);
        assert!(split("bot 'open").unwrap_err().to_string().contains("never closed"));
        assert!(split("bot > log").unwrap_err().to_string().contains("no shell"));
    }

    #[test]
    fn a_program_takes_the_rest_of_a_list() {
        let BotNames(names) = "random, Exec:./Bot --sizes 1,2".parse().unwrap();
        let names: Vec<String> = names.iter().map(BotName::to_string).collect();
        assert_eq!(names, ["random", "exec:./Bot --sizes 1,2"]);
        assert!("exec: ".parse::<BotName>().unwrap_err().to_string().contains("takes a command"));
    }
}
