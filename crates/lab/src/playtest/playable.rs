//! What a playtest needs to know of each game.

use popcade_core::Outcome;
use popcade_games::{AnyGame, AnyMove, AnySetup, Engine, Rules, View, maid, match3, puyo, versus};

/// A setup that can be playtested: that of any of the games.
pub trait Playable: Rules + Into<AnySetup> {
    /// The game that it sets up.
    type Game: Engine<Setup = Self>;

    #[doc(hidden)]
    fn ended(game: &Self::Game) -> Ended<'_>;

    #[doc(hidden)]
    fn own_view(view: View<'_, AnyGame>) -> Option<View<'_, Self::Game>>;

    #[doc(hidden)]
    fn any_move(mv: <Self::Game as Engine>::Move) -> AnyMove;

    /// A game that ran out of moves short of its goals, with `moves` more.
    #[doc(hidden)]
    #[inline]
    fn extended(_game: &Self::Game, _moves: u32) -> Option<Self::Game> {
        None
    }
}

/// A game that is over, as the kind that it is.
#[derive(Clone, Copy)]
pub enum Ended<'a> {
    Match3(&'a match3::Game),
    Puyo(&'a puyo::Game),
    Versus(&'a versus::Game),
    /// A game that has no goals and no move limit.
    Other,
}

impl Ended<'_> {
    #[inline]
    pub(super) fn moves_left_on_win(self) -> Option<u32> {
        let (outcome, moves_left) = match self {
            Ended::Match3(game) => (game.outcome(), game.moves_left()),
            Ended::Puyo(game) => (game.outcome(), game.moves_left()),
            Ended::Versus(_) | Ended::Other => return None,
        };
        (outcome == Some(Outcome::Won)).then_some(moves_left)
    }
}

impl Playable for match3::Setup {
    type Game = match3::Game;

    fn own_view(view: View<'_, AnyGame>) -> Option<View<'_, match3::Game>> {
        view.as_match3()
    }

    fn any_move(mv: match3::Move) -> AnyMove {
        mv.into()
    }

    #[inline]
    fn ended(game: &match3::Game) -> Ended<'_> {
        Ended::Match3(game)
    }

    #[inline]
    fn extended(game: &match3::Game, moves: u32) -> Option<match3::Game> {
        let mut longer =
            (moves > 0 && game.outcome() == Some(Outcome::Lost)).then(|| game.clone())?;
        longer.overtime(moves).then_some(longer)
    }
}

impl Playable for puyo::Setup {
    type Game = puyo::Game;

    fn own_view(view: View<'_, AnyGame>) -> Option<View<'_, puyo::Game>> {
        view.as_puyo()
    }

    fn any_move(mv: puyo::Move) -> AnyMove {
        mv.into()
    }

    fn ended(game: &puyo::Game) -> Ended<'_> {
        Ended::Puyo(game)
    }
}

impl Playable for maid::Setup {
    type Game = maid::Game;

    fn own_view(view: View<'_, AnyGame>) -> Option<View<'_, maid::Game>> {
        view.as_maid()
    }

    fn any_move(mv: maid::Move) -> AnyMove {
        mv.into()
    }

    fn ended(_: &maid::Game) -> Ended<'_> {
        Ended::Other
    }
}

impl Playable for versus::Setup {
    type Game = versus::Game;

    fn own_view(view: View<'_, AnyGame>) -> Option<View<'_, versus::Game>> {
        view.as_versus()
    }

    fn any_move(mv: versus::Move) -> AnyMove {
        mv.into()
    }

    fn ended(game: &versus::Game) -> Ended<'_> {
        Ended::Versus(game)
    }
}

impl Playable for AnySetup {
    type Game = AnyGame;

    fn own_view(view: View<'_, AnyGame>) -> Option<View<'_, AnyGame>> {
        Some(view)
    }

    fn any_move(mv: AnyMove) -> AnyMove {
        mv
    }

    fn ended(game: &AnyGame) -> Ended<'_> {
        let match3 = game.as_match3().map(Ended::Match3);
        let puyo = game.as_puyo().map(Ended::Puyo);
        let versus = game.as_versus().map(Ended::Versus);
        match3.or(puyo).or(versus).unwrap_or(Ended::Other)
    }

    fn extended(game: &AnyGame, moves: u32) -> Option<AnyGame> {
        match3::Setup::extended(game.as_match3()?, moves).map(AnyGame::from)
    }
}

/// What a level asks of its player.
#[derive(Default)]
pub(super) struct LevelFacts {
    pub(super) move_limit: Option<u32>,
    /// The moves that a game is given once it has run out.
    pub(super) overtime: u32,
    pub(super) goals: Vec<String>,
    /// Whether a game is won as soon as its goals are met, so that the moves it took say which
    /// limits would have done. SameGame is judged only at its end.
    pub(super) stops_at_goals: bool,
    /// The size of a match-3 board.
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) stars: usize,
    /// The seats of a game that one of them loses.
    pub(super) seats: usize,
}

impl LevelFacts {
    pub(super) fn of(setup: &AnySetup, overtime: Option<u32>) -> LevelFacts {
        match setup {
            AnySetup::Match3(level) => LevelFacts::of_match3(level, overtime),
            AnySetup::Puyo(level) => LevelFacts {
                move_limit: Some(level.moves()),
                goals: level.goal().iter().map(ToString::to_string).collect(),
                stops_at_goals: level.goal().is_some(),
                ..LevelFacts::default()
            },
            AnySetup::Maid(level) => {
                LevelFacts { seats: level.players().into(), ..LevelFacts::default() }
            }
            AnySetup::Versus(_) => LevelFacts { seats: 2, ..LevelFacts::default() },
            _ => LevelFacts::default(),
        }
    }

    fn of_match3(level: &match3::Setup, overtime: Option<u32>) -> LevelFacts {
        let stops_at_goals = level.goals().len() > 0 && level.mode() != match3::Mode::SameGame;
        let overtime = overtime.unwrap_or(level.moves().clamp(10, 100));
        LevelFacts {
            move_limit: level.has_move_limit().then(|| level.moves()),
            overtime: if stops_at_goals { overtime } else { 0 },
            goals: level.goals().map(|(name, _)| name.into()).collect(),
            stops_at_goals,
            rows: level.rows().into(),
            columns: level.columns().into(),
            stars: level.stars().len(),
            seats: 0,
        }
    }

    /// The highest move limit that the games tell about.
    pub(super) fn horizon(&self) -> u32 {
        self.move_limit.unwrap_or(0).saturating_add(self.overtime)
    }

    /// The lowest limit under which a game that was won in time would have been.
    pub(super) fn needed(&self, moves_left: u32) -> u32 {
        self.move_limit.unwrap_or(0).saturating_sub(moves_left)
    }

    /// The same for a game that was won in overtime.
    pub(super) fn needed_late(&self, moves_left: u32) -> u32 {
        let late = self.overtime.saturating_sub(moves_left).max(1);
        self.move_limit.unwrap_or(0).saturating_add(late)
    }
}
