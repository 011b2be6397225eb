//! One function for each property.

pub(crate) mod boards;
pub(crate) mod effects;
pub(crate) mod engines;
pub(crate) mod play;
pub(crate) mod puzzles;
pub(crate) mod replays;
pub(crate) mod text;
pub(crate) mod uploads;
pub(crate) mod versus;

use anyhow::{Context, Result};
use popcade::table::Input;
use popcade::{Engine, Events, Game, Setup};

use crate::input::files::File;
use crate::input::{Script, Session};

/// Checks every property that applies to one game.
pub fn check_game(script: &Script) -> Result<()> {
    play::conservation(script)?;
    play::laws(script)?;
    effects::effects(script)?;
    play::refusals(script)?;
    play::keyframes(script)?;
    engines::reference(script)?;
    replays::round_trip(&Session::of(script))?;
    match &script.setup {
        Setup::Puyo(setup) if setup.goal().and(setup.pairs()).is_some() && setup.moves() <= 4 => {
            puzzles::solver(script).and_then(|()| puzzles::links(script))
        }
        Setup::Puyo(_) => puzzles::links(script),
        Setup::Versus(_) => versus::reference(script).and_then(|()| versus::sight(script)),
        _ => Ok(()),
    }
}

/// Checks that `bytes` upset nothing that reads replays.
pub fn check_file(bytes: &[u8]) -> Result<()> {
    replays::reader(&File(bytes.into()))
}

/// Checks that `text` upsets no parser.
pub fn check_text(text: &str) -> Result<()> {
    text::parsers(text)
}

/// Shows `check` the opening and each move that the engine accepts, with the game after it.
fn each_move(
    script: &Script,
    mut check: impl FnMut(Option<Input>, &Events, &Game) -> Result<()>,
) -> Result<()> {
    let mut events = Events::new();
    let mut game = Game::start(&script.setup, script.seed, &mut events);
    check(None, &events, &game).context("in the opening")?;
    for &mv in &script.moves {
        let seat = game.seat();
        events.clear();
        if game.play_with(mv, &mut events).is_ok() {
            let input = Input::new(seat, Game::move_code(&script.setup, mv));
            check(Some(input), &events, &game).with_context(|| format!("after `{mv}`"))?;
        }
    }
    Ok(())
}
