//! Playing a recorded game again. Everything here comes from a file, and none of it is trusted.

use std::cmp::Ordering;
use std::sync::Arc;

use popcade_core::{Events, Input, Legend, Sink, Visibility, printable};
use popcade_games::text::TextErrorKind;
use popcade_games::{AnyGame, AnySetup, Engine, Rules, TextError};
use popcade_replay::{Definition, Header, Keyframe, Record, Simulator};

pub(super) const NO_SEED: &str = "it has no seed";

/// Why a game's header gives no setup to play by.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum SetupError {
    #[error("it was played by another engine")]
    OtherEngine,
    #[error("it is too new: {0}")]
    TooNew(String),
    #[error("{0}")]
    Invalid(String),
}

/// Refuses a game whose rules this release does not have.
pub(super) fn check_version(header: &Header) -> Result<(), SetupError> {
    let version = header.rules_version();
    if AnySetup::newest_rules(header.game()).is_some_and(|newest| version <= newest) {
        return Ok(());
    }
    let game = printable(header.game());
    let lack = format!("this release does not have version {version} of the rules of `{game}`");
    Err(SetupError::TooNew(lack))
}

pub(super) fn setup_of<E: Engine>(header: &Header) -> Result<E::Setup, SetupError> {
    let text = header.setup().ok_or(SetupError::OtherEngine)?;
    check_version(header)?;
    let setup: E::Setup = text.parse().map_err(|error| explain(text, &error))?;
    if (setup.game(), setup.rules_version()) != (header.game(), header.rules_version()) {
        let detail = "its setup is for another game, or other rules, than its header names";
        return Err(SetupError::Invalid(detail.into()));
    }
    compare_legends(header.legend(), setup.legend())?;
    Ok(setup)
}

/// Why `text` was refused with `error` as the setup of some engine, which may be the wrong one.
fn explain(text: &str, error: &TextError) -> SetupError {
    const MOST_BYTES: usize = 400;
    let words = error.to_string();
    let words = printable(&words[..words.floor_char_boundary(MOST_BYTES)]);
    match text.parse::<AnySetup>() {
        Ok(other) => SetupError::Invalid(format!("it is a game of {}", other.game())),
        Err(error) if error.kind() == TextErrorKind::UnknownKey => {
            SetupError::TooNew(format!("its setup has a setting that this release lacks: {words}"))
        }
        Err(_) => SetupError::Invalid(format!("its setup is wrong: {words}")),
    }
}

/// Artwork and labels may differ between releases, and a later one adds to the ends of the lists.
fn compare_legends(stored: &Legend, ours: &Legend) -> Result<(), SetupError> {
    let grids = compare_lists(stored.grids(), ours.grids(), |a, b| {
        (&a.name, a.lanes, a.depth, &a.holes) == (&b.name, b.lanes, b.depth, &b.holes)
    });
    let counters = compare_lists(stored.counters(), ours.counters(), |a, b| a.target == b.target);
    let pieces = compare_lists(stored.pieces(), ours.pieces(), |a, b| {
        a.name == b.name && a.unique == b.unique
    });
    let verbs = compare_lists(stored.verbs(), ours.verbs(), |a, b| a == b);
    let lists = [grids, counters, pieces, verbs];
    // An older legend may lack pieces and verbs, but its table must be ours.
    if lists.contains(&None) || [grids, counters].contains(&Some(Ordering::Less)) {
        let detail = "its setup has other grids, pieces, counters or verbs than its legend";
        return Err(SetupError::Invalid(detail.into()));
    }
    if lists.contains(&Some(Ordering::Greater)) {
        return Err(SetupError::TooNew("its legend has more than this release knows".into()));
    }
    Ok(())
}

/// How the length of `stored` compares with that of `ours`, if the one starts with the other.
fn compare_lists<T>(stored: &[T], ours: &[T], same: fn(&T, &T) -> bool) -> Option<Ordering> {
    stored.iter().zip(ours).all(|(a, b)| same(a, b)).then(|| stored.len().cmp(&ours.len()))
}

/// Plays a recorded input.
#[inline]
pub(super) fn play<E: Engine>(
    game: &mut E,
    input: Option<Input>,
    sink: &mut dyn Sink,
) -> Result<E::Move, String> {
    let Input { seat, code, .. } = input.ok_or("the move has no input")?;
    let mv = E::move_from_code(game.setup(), code);
    let mv = mv.ok_or_else(|| format!("no move has the code {code}"))?;
    if seat != game.seat() && game.outcome().is_none() {
        return Err(format!("seat {seat} moves, but it is the turn of seat {}", game.seat()));
    }
    game.play_with(mv, sink).map_err(|illegal| format!("the rules refuse `{mv}`: {illegal}"))?;
    Ok(mv)
}

pub(super) fn restore<E: Engine>(setup: &E::Setup, keyframe: &Keyframe) -> Result<E, String> {
    let state = keyframe.state.as_ref().ok_or("it starts from a board, with no saved state")?;
    E::restore(setup, state).map_err(|error| format!("its keyframe is {error}"))
}

/// The setup of the last definition asked about. Games of a batch share one.
#[derive(Default)]
pub(crate) struct Setups(Option<(Arc<Definition>, Result<AnySetup, SetupError>)>);

impl Setups {
    pub(super) fn of(&mut self, header: &Header) -> Result<&AnySetup, &SetupError> {
        self.0.take_if(|known| known.0 != header.definition);
        let read = || (Arc::clone(&header.definition), setup_of::<AnyGame>(header));
        self.0.get_or_insert_with(read).1.as_ref()
    }

    /// A game's setup, if its rules are known.
    pub(crate) fn known(&mut self, header: &Header) -> Option<&AnySetup> {
        self.of(header).ok()
    }

    /// A move as a player types it, if the game's rules are known.
    pub(crate) fn move_text(&mut self, header: &Header, input: Input) -> Option<String> {
        AnyGame::move_from_code(self.known(header)?, input.code).map(|mv| mv.to_string())
    }

    /// `opening`, or the like of `move 3: 4N`.
    pub(super) fn title(&mut self, header: &Header, number: u32, input: Option<Input>) -> String {
        let Some(input) = input else {
            return if number == 0 { "opening".into() } else { format!("move {number}") };
        };
        let text = self.move_text(header, input).unwrap_or_else(|| format!("code {}", input.code));
        let has_seats = header.legend().grids().iter().any(|g| g.visibility == Visibility::Owner);
        let has_opponent = self.known(header).is_some_and(Rules::has_opponent);
        if has_seats || has_opponent || input.seat > 0 {
            format!("move {number}, seat {}: {text}", input.seat)
        } else {
            format!("move {number}: {text}")
        }
    }
}

/// Supplies the events of games that were stored as inputs only.
#[derive(Default)]
pub(super) struct Expander {
    setups: Setups,
    header: Option<Header>,
    game: Option<AnyGame>,
}

impl Expander {
    /// The game after the last record, if it could be played.
    pub(super) fn game(&self) -> Option<&AnyGame> {
        self.game.as_ref()
    }
}

impl Simulator for Expander {
    fn simulate(&mut self, record: Record<'_>, events: &mut Events) -> Result<(), String> {
        if let Record::Game(header) = record {
            self.header = Some(header.clone());
            self.game = None;
            return Ok(());
        }
        if let (Record::Move(mv), Some(game)) = (record, &mut self.game) {
            let played = play(game, mv.input, events);
            return played.map(drop).map_err(|reason| format!("at move {}, {reason}", mv.number));
        }
        let Some(header) = self.header.as_ref().filter(|_| self.game.is_none()) else {
            return Ok(());
        };
        let setup = self.setups.of(header).map_err(SetupError::to_string)?;
        self.game = match record {
            Record::Move(_) => Some(AnyGame::start(setup, header.seed().ok_or(NO_SEED)?, events)),
            Record::Keyframe(keyframe) => Some(restore(setup, keyframe)?),
            _ => None,
        };
        Ok(())
    }
}
