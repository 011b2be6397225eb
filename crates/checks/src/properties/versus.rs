//! What holds of a match beside its rules: the law of garbage, and what a player may see.

use anyhow::{Context, Result, ensure};
use popcade::bots::View;
use popcade::versus::{Activity, Game, PlayerSide};
use popcade::{Engine, Rng, Setup};

use super::{each_move, engines};
use crate::input::Script;

/// The match goes as the plain engine plays it, and its garbage adds up.
pub(crate) fn reference(script: &Script) -> Result<()> {
    engines::reference(script)?;
    each_move(script, |_, _, game| {
        let table = game.table();
        let cancelled = table.legend().find_counter("cancelled").context("it is no match")?;
        let cancelled = table.counter(cancelled) as u32;
        let game = game.as_versus().context("it is no match")?;
        let [first, second] = [0, 1].map(|seat| game.side(seat));
        let made = first.made + second.made;
        let fallen = first.fallen + second.fallen;
        let waiting = [first, second].map(|side| side.pending + side.committed);
        ensure!(waiting.contains(&0), "garbage waits for both seats: {waiting:?}");
        ensure!(
            made == 2 * cancelled + fallen + waiting[0] + waiting[1],
            "{made} are made, {cancelled} cancelled, {fallen} fallen and {waiting:?} waiting"
        );
        Ok(())
    })
}

/// A view is the same whatever is hidden from it, and what it foretells of a chain comes true.
pub(crate) fn sight(script: &Script) -> Result<()> {
    let Setup::Versus(setup) = &script.setup else { return Ok(()) };
    let mut rng = Rng::new(script.seed);
    let mut game = Game::new(setup, script.seed);
    for mv in &script.moves {
        let popcade::Move::Puyo(mv) = *mv else { continue };
        let before = game.clone();
        if game.play(mv).is_err() || game.outcome().is_some() {
            continue;
        }
        // The twin has other luck to come, and the last seat has moved otherwise in it.
        let mut twin = before.clone();
        twin.play(*rng.pick(&before.legal_moves()).context("there is no move")?)?;
        let is_unseen = |game: &Game| {
            let is_placing = game.side(before.seat()).placed == before.side(before.seat()).placed;
            is_placing && game.outcome().is_none()
        };
        if !(is_unseen(&game) && is_unseen(&twin)) {
            twin = game.clone();
        }
        twin.reseed(rng.next_u64());
        let seen = all_seen(View::of(&game));
        ensure!(all_seen(View::of(&twin)) == seen, "after `{mv}`, a view shows what is hidden");
        let imagined = View::of(&game).imagine(rng.next_u64());
        let sides = |game: &Game| [0, 1].map(|seat| game.side(seat));
        ensure!(sides(&imagined) == sides(&game), "after `{mv}`, an imagined match does not fit");
        check_forecast(imagined).with_context(|| format!("after `{mv}`"))?;
    }
    Ok(())
}

/// All that can be learnt from `view`.
fn all_seen(view: View<'_, Game>) -> String {
    let pairs: Vec<_> = view.known_pairs().collect();
    let shown = (view, view.table(), view.score(), view.moves_played(), view.legal_moves());
    let foreseen = (pairs, view.imagine(7).save());
    format!("{shown:?} {foreseen:?}")
}

/// Plays on while the opponent's chain runs: what it has made and will make stays the same.
fn check_forecast(mut game: Game) -> Result<()> {
    let opponent = 1 - game.seat();
    let first = game.side(opponent);
    let Activity::Chaining { rest, garbage, .. } = first.activity else { return Ok(()) };
    while game.frame() < rest
        && let Some(&mv) = game.legal_moves().last()
    {
        game.play(mv)?;
        let PlayerSide { made, activity, .. } = game.side(opponent);
        let to_come = match activity {
            Activity::Chaining { garbage, .. } => garbage,
            _ => 0,
        };
        let is_chaining = matches!(activity, Activity::Chaining { .. });
        ensure!(made + to_come == first.made + garbage, "the chain was to make {garbage}");
        let is_on_time = is_chaining == (game.frame() < rest) || game.outcome().is_some();
        ensure!(is_on_time, "the chain was to rest on frame {rest}");
    }
    Ok(())
}
