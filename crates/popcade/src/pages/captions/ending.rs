//! Why a game ended as it did.

use super::maid::card_words;
use super::words::{Noun, grouped, listed};
use crate::bots::View;
use crate::{Game, Outcome, match3, puyo};

/// `outcome`, with its reason if the `game` that ended so is at hand.
pub(super) fn ending(outcome: Outcome, game: Option<&Game>) -> String {
    let reason = game.and_then(|game| match outcome {
        Outcome::Lost => game.as_match3().map(match3_loss).or(game.as_puyo().map(puyo_loss)),
        Outcome::Stuck if game.as_match3().is_some() => {
            Some("no shuffle gave a move, or the cascade would not end".into())
        }
        Outcome::Stalemate => Some("the same draws went round and round".into()),
        Outcome::Loser(seat) => {
            let card = game.as_maid()?.hand(seat).first().copied();
            Some(format!("it was left with {}", card_words(card)))
        }
        _ => None,
    });
    match (outcome, reason) {
        (Outcome::Loser(seat), Some(reason)) => format!("seat {seat} lost: {reason}"),
        (_, Some(reason)) => format!("{outcome}: {reason}"),
        (_, None) => outcome.to_string(),
    }
}

fn match3_loss(game: &match3::Game) -> String {
    let cause = if View::of(game).shortest_countdown() == Some(0) {
        "a countdown ran out"
    } else if game.moves_left() == 0 {
        "the moves ran out"
    } else {
        "no move was left"
    };
    let unmet = game.goals().filter(|goal| goal.left > 0).map(|goal| match goal.name {
        "score" => format!("{} points", grouped(goal.left as i64)),
        name => Noun::of_piece(name).counted(goal.left as usize),
    });
    match &unmet.collect::<Vec<_>>()[..] {
        [] => cause.into(),
        unmet => format!("{cause}, with {} to go", listed(unmet)),
    }
}

fn puyo_loss(game: &puyo::Game) -> String {
    if game.field().is_dead() {
        "the third column filled up".into()
    } else {
        "the pairs ran out before the goal was met".into()
    }
}
