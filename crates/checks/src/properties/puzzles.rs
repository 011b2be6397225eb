//! Puyo's share links and its solver.

use anyhow::{Context, Result, ensure};
use popcade::puyo::{self, Garbage, Link, LinkStep, Site, Solution, Solver};
use popcade::{Engine, Move, Rng, Setup};

use crate::input::Script;
use crate::reference::Reference;
use crate::reference::puyo::PlainPuyo;

/// A Puyo game at its end, and the moves of it that were accepted.
fn played(script: &Script) -> Option<(puyo::Game, Vec<puyo::Move>)> {
    let Setup::Puyo(setup) = &script.setup else { return None };
    let mut game = puyo::Game::new(setup, script.seed);
    let accepted = script.moves.iter().filter_map(|&mv| match mv {
        Move::Puyo(mv) => game.play(mv).ok().map(|()| mv),
        _ => None,
    });
    let moves = accepted.collect();
    Some((game, moves))
}

pub(crate) fn link_of(script: &Script) -> Option<Link> {
    let (game, moves) = played(script)?;
    Link::of_game(game.setup(), script.seed, &moves).ok()
}

pub(crate) fn links(script: &Script) -> Result<()> {
    let (game, moves) = played(script).context("the game is not Puyo")?;
    let link = Link::of_game(game.setup(), script.seed, &moves)?;
    if !moves.is_empty() {
        let ours = game.field();
        let theirs = *link.play()?.field();
        ensure!(*ours == theirs, "the game ends on\n{ours}\nbut its link on\n{theirs}");
    }
    survives_every_site(&link)?;
    mistyped(&link, &mut Rng::new(script.seed)).map_or(Ok(()), |other| survives_every_site(&other))
}

/// What the link says with one letter wrong, if it still says anything.
fn mistyped(link: &Link, rng: &mut Rng) -> Option<Link> {
    const LETTERS: &[u8] =
        b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ[]._-~=&";
    let mut text = link.url(*rng.pick(Site::ALL)?).text.into_bytes();
    let at = rng.below(text.len() as u32) as usize;
    text[at] = *rng.pick(LETTERS)?;
    str::from_utf8(&text).ok()?.parse().ok()
}

pub(super) fn survives_every_site(link: &Link) -> Result<()> {
    for &site in Site::ALL {
        let url = link.url(site);
        let read: Link = url.text.parse().with_context(|| format!("in {}", url.text))?;
        ensure!(Site::of_link(&url.text) == Some(site), "{} is not of {site}", url.text);
        let is_whole = url.dropped.is_empty();
        let is_alike = essence(&read) == essence(link);
        ensure!(!is_whole || is_alike, "{} drops nothing, yet {link:?} became {read:?}", url.text);
        ensure!(is_whole || !is_alike, "{} holds it all, yet drops {:?}", url.text, url.dropped);
    }
    Ok(())
}

/// The link with each run of drops as one, since a site may need several to write a drop.
fn essence(link: &Link) -> Link {
    let mut link = link.clone();
    link.steps.retain(|step| *step != LinkStep::Garbage(Garbage::default()));
    link.steps.dedup_by(|later, earlier| {
        let (LinkStep::Garbage(more), LinkStep::Garbage(sum)) = (later, earlier) else {
            return false;
        };
        *sum = sum.and(*more);
        true
    });
    link
}

pub(crate) fn solver(script: &Script) -> Result<()> {
    let Setup::Puyo(setup) = &script.setup else { return Ok(()) };
    let solver = Solver::new().threads(1);
    let pruned = solver.solve(setup)?;
    let unpruned = solver.clone().unpruned().solve(setup)?;
    let missing = |from: &[Solution], all: &[Solution]| {
        all.iter().find(|line| from.binary_search(line).is_err()).map(Solution::to_string)
    };
    let lost = missing(&pruned.found, &unpruned.found);
    let added = missing(&unpruned.found, &pruned.found);
    ensure!(pruned == unpruned, "pruning loses {lost:?} and adds {added:?}");

    let first = solver.limit(1).solve(setup)?.found;
    ensure!(first.len() == pruned.found.len().min(1), "asked for one, it finds {}", first.len());
    ensure!(missing(&pruned.found, &first).is_none(), "its first solution is not among them all");

    if setup.moves() <= 2 {
        let plain = plain_solutions(setup).len();
        let found = pruned.found.len();
        ensure!(plain == found, "it finds {found} solutions, and the rules give {plain}");
    }
    for solution in pruned.found.iter().step_by(pruned.found.len() / 20 + 1) {
        check_solution(setup, &solution.moves())?;
    }
    Ok(())
}

/// Checks that `moves` win a puzzle in the plain engine, with the last of them.
pub fn check_solution(puzzle: &puyo::Setup, moves: &[puyo::Move]) -> Result<()> {
    let mut game = PlainPuyo::start(puzzle, 0);
    let is_legal = moves.iter().all(|&mv| game.play(mv));
    ensure!(is_legal && game.outcome() == Some(popcade::Outcome::Won), "{moves:?} does not win");
    Ok(())
}

/// Every solution of a puzzle, by trying every line in the plain engine.
pub fn plain_solutions(puzzle: &puyo::Setup) -> Vec<Vec<puyo::Move>> {
    PlainPuyo::start(puzzle, 0).solutions()
}
