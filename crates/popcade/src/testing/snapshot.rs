//! Games as text to keep.

use popcade_games::{Engine, TextError};
use popcade_lab::{Bot, Progress, StandardBot};
use popcade_replay::{CopyError, Header, Options, Record, Records, Source, Writer};

use crate::replay::bot_games::BotGames;
use crate::replay::dump::Dump;
use crate::replay::script::play_script;
use crate::replay::{PlayError, Reader, Recorder};

/// The game that `script` plays: moves as `popcade record --script` reads them.
pub fn snapshot_of_script<E: Engine>(
    setup: &E::Setup,
    seed: u64,
    script: &str,
) -> Result<String, TextError>
where
    StandardBot: Bot<E>,
{
    let moves = play_script(&mut E::new(setup, seed), script)?;
    Ok(snapshot::<E, StandardBot>(setup, seed, &moves, None, 0).expect("the moves have been tried"))
}

/// The game that `bot` plays, to its end or for `most_moves`. The standard bots may play otherwise
/// in a later release, so a snapshot that must last is better made of a script or a replay.
pub fn snapshot_of_bot<E: Engine>(
    setup: &E::Setup,
    seed: u64,
    bot: &impl Bot<E>,
    most_moves: u32,
) -> Result<String, PlayError> {
    snapshot(setup, seed, &[], Some(bot), most_moves)
}

fn snapshot<E: Engine, B: Bot<E>>(
    setup: &E::Setup,
    seed: u64,
    script: &[E::Move],
    bot: Option<&B>,
    most_moves: u32,
) -> Result<String, PlayError> {
    let progress = &Progress::new();
    let games = BotGames {
        script,
        bot,
        opponent: None,
        games: 1,
        most_moves,
        threads: 1,
        is_slow: false,
        progress,
    };
    let mut recorder = Recorder::start(Vec::new(), Options::new().compress(false), setup, seed)?;
    games.record(&mut recorder, |_, _| Ok::<_, PlayError>(()))?;
    Ok(text_of(recorder.finish()?))
}

/// The games of a replay as today's rules play their moves, whatever events the file holds. If a
/// move has become illegal, the text ends by saying so. Other engines' games are shown as stored.
pub fn snapshot_of_replay(source: Source) -> Result<String, CopyError> {
    let mut records = Records::new(source)?;
    let mut inputs = Writer::new(Vec::new(), Options::new().compress(false))?;
    while let Some(record) = records.next()? {
        match record {
            Record::Game(header) if header.setup().is_some() && header.seed().is_some() => {
                inputs.write(Record::Game(&Header { inputs_only: true, ..header.clone() }))?;
            }
            _ => inputs.write(record)?,
        }
    }
    Ok(text_of(inputs.finish()?))
}

fn text_of(replay: Vec<u8>) -> String {
    let mut text = Vec::new();
    let reader = Reader::from_bytes(replay).map_err(CopyError::from);
    let stop = reader.and_then(|mut reader| Dump::default().write(&mut reader, &mut text)).err();
    let stop = stop.map_or(String::new(), |error| format!("\n! {error}\n"));
    String::from_utf8_lossy(&text).into_owned() + &stop
}
