//! Each engine beside its plain twin.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use popcade::table::Table;
use popcade::{CpuPath, Engine, Events, Move, Rules, Setup, maid, match3, puyo, versus};

use super::each_move;
use crate::input::Script;
use crate::reference::Reference;
use crate::reference::maid::{PlainMaid, deal};
use crate::reference::match3::PlainMatch3;
use crate::reference::puyo::{PlainField, PlainPuyo};
use crate::reference::versus::PlainVersus;

pub(crate) fn reference(script: &Script) -> Result<()> {
    macro_rules! moves {
        ($game:ident) => {
            script
                .moves
                .iter()
                .filter_map(|&mv| if let Move::$game(mv) = mv { Some(mv) } else { None })
        };
    }
    match &script.setup {
        Setup::Puyo(setup) => {
            bare_chain(setup)?;
            compare::<puyo::Game, PlainPuyo>(setup, script.seed, moves!(Puyo))
        }
        Setup::Match3(setup) => {
            compare::<match3::Game, PlainMatch3>(setup, script.seed, moves!(Match3))
        }
        Setup::Maid(setup) => compare::<maid::Game, PlainMaid>(setup, script.seed, moves!(Maid)),
        Setup::Versus(setup) => {
            compare::<versus::Game, PlainVersus>(setup, script.seed, moves!(Puyo))
        }
        setup => bail!("{} has no plain engine", setup.game()),
    }
}

pub(crate) fn deck(script: &Script) -> Result<()> {
    let Setup::Maid(setup) = &script.setup else { return Ok(()) };
    let deal = deal(setup, script.seed);
    let mut dealt = deal.hands.concat();
    dealt.extend(deal.aside);
    dealt.sort_unstable();
    each_move(script, |_, _, game| {
        let game = game.as_maid().context("the game is another")?;
        let held = (0..setup.players()).flat_map(|seat| game.hand(seat));
        let cards = held.chain(game.pile()).copied().chain(game.aside());
        let mut cards: Vec<u8> = cards.map(|card| card.id()).collect();
        cards.sort_unstable();
        ensure!(cards == dealt, "the cards are {cards:?}, but {dealt:?} were dealt");
        Ok(())
    })?;
    reference(script)
}

/// Plays the plain engine, and the real one on each CPU path, which must all tell the same events.
/// An engine has code of its own for when nobody listens, so each path also plays with no sink.
fn compare<E: Engine, R: Reference<E>>(
    setup: &E::Setup,
    seed: u64,
    moves: impl Iterator<Item = E::Move>,
) -> Result<()> {
    let mut plain = R::start(setup, seed);
    let mut games = Vec::new();
    let mut quiet_games = Vec::new();
    let told = on_each_path(|_, events| {
        games.push(E::start(setup, seed, events));
        quiet_games.push(E::new(setup, seed));
    })?;
    games.iter().chain(&quiet_games).try_for_each(|game| agree(game, &plain)).with_context(
        || {
            let events = describe(Table::new(Arc::clone(setup.legend())), &told);
            format!("in the opening, whose events are\n{events}")
        },
    )?;
    for mv in moves {
        let is_legal = plain.play(mv);
        let before = games[0].clone();
        let mut verdicts = Vec::new();
        let mut quiet_verdicts = Vec::new();
        let told = on_each_path(|path, events| {
            verdicts.push(games[path].play_with(mv, events));
            quiet_verdicts.push(quiet_games[path].play(mv));
        })?;
        let context = || {
            let events = describe(before.table(), &told);
            format!("after `{mv}` on\n{}whose events are\n{events}", before.table())
        };
        for (game, verdict) in games.iter().zip(verdicts) {
            match verdict {
                Ok(()) if !is_legal => Err(anyhow::anyhow!("the rules refuse the move")),
                Err(reason) if is_legal => Err(anyhow::anyhow!("the engine refuses it: {reason}")),
                _ => agree(game, &plain),
            }
            .with_context(context)?;
        }
        for ((quiet, verdict), game) in quiet_games.iter().zip(quiet_verdicts).zip(&games) {
            let goes_alike = verdict.is_ok() == is_legal && quiet.save() == game.save();
            ensure!(goes_alike, "the game goes another way with no sink, {}", context());
        }
    }
    Ok(())
}

/// Calls `play` once on each CPU path, with the path's number, and gives the events.
fn on_each_path(mut play: impl FnMut(usize, &mut Events)) -> Result<Events> {
    // The path is the whole process's, and tests run side by side.
    static CHOOSING: Mutex<()> = Mutex::new(());
    let _only_chooser = CHOOSING.lock().unwrap_or_else(PoisonError::into_inner);
    let mut first = None;
    for (number, path) in CpuPath::available().enumerate() {
        ensure!(path.force(), "the {path} path cannot be chosen");
        let mut events = Events::new();
        play(number, &mut events);
        ensure!(CpuPath::current() == path, "the {path} path was changed while it ran");
        ensure!(
            *first.get_or_insert_with(|| events.clone()) == events,
            "{path} tells other events"
        );
    }
    first.context("there is no CPU path")
}

fn agree<E: Engine>(game: &E, plain: &impl Reference<E>) -> Result<()> {
    let ours = game.table();
    let mut theirs = Table::new(Arc::clone(game.setup().legend()));
    plain.lay_out(&mut theirs);
    if ours != theirs {
        let both = format!("the engine has {ours:?}and the rules give {theirs:?}");
        return Err(anyhow::anyhow!("the tables differ").context(both));
    }
    let ours = game.outcome();
    let theirs = plain.outcome();
    ensure!(ours == theirs, "the outcome is {ours:?}, and the rules give {theirs:?}");
    let ours = game.legal_moves();
    let theirs = plain.legal_moves();
    ensure!(ours == theirs, "the moves are {ours:?}, and the rules give {theirs:?}");
    let is_to_move = game.outcome().is_some() || game.seat() == plain.seat();
    ensure!(is_to_move, "seat {} is to move, and the rules give {}", game.seat(), plain.seat());
    Ok(())
}

/// The starting field's chain, by the kernel that tells no events.
fn bare_chain(setup: &puyo::Setup) -> Result<()> {
    let rule = setup.hidden_garbage();
    let mut plain = PlainField::from(setup.field());
    let pops = plain.resolve(rule);
    let expected = (pops.len() as u32, pops.iter().map(|pop| pop.score).sum(), plain.into());
    let mut results = Vec::new();
    on_each_path(|_, _| {
        let mut field = *setup.field();
        let chain = field.resolve(rule);
        results.push((chain.length, chain.score, field));
    })?;
    ensure!(results.iter().all(|result| *result == expected), "{results:?} should be {expected:?}");
    Ok(())
}

/// The first of `events`, a line to each, as they change `table`.
fn describe(mut table: Table, events: &Events) -> String {
    const MOST: usize = 40;
    let mut lines = String::new();
    for event in events.iter().take(MOST) {
        lines += &format!("  {}\n", table.describe(event));
        _ = table.apply(event);
    }
    lines
}
