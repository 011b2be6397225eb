//! Any of the games, for programs that learn which one only when they run.

mod inclusion;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use popcade_core::{Legend, Outcome, Referee, Sink, Table};

use self::inclusion::Inclusion;
use crate::engine::Sealed;
use crate::text::{Excerpt, Section, canonical, read_level, suggest};
use crate::{Engine, Refusal, RefusalKind, RestoreError, Rules, TextError, View};

/// Any game in progress.
#[derive(Clone, Debug)]
pub struct AnyGame {
    setup: AnySetup,
    inner: Inner,
}

/// Declares the three enums, with a variant for each game or kind of move, and the macro `each!`,
/// which does the same thing whatever the game.
macro_rules! games {
    (
        games { $($variant:ident: $module:ident, $name:literal, $view:ident, $played:ident;)+ }
        moves { $($move_variant:ident: $move_module:ident;)+ }
    ) => {
        /// The setup of any game.
        ///
        /// It parses from `puyo`, `puyo-versus`, `match3` or `maid` for that game's default, from a
        /// level file, or from a Puyo share link.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub enum AnySetup {
            $(#[doc = concat!("A `", $name, "` setup.")]
            $variant(crate::$module::Setup),)+
        }

        impl PartialEq for AnySetup {
            fn eq(&self, other: &AnySetup) -> bool {
                match (self, other) {
                    $((AnySetup::$variant(setup), AnySetup::$variant(other)) => {
                        crate::$module::Setup::inclusion().assert();
                        setup == other
                    })+
                    _ => false,
                }
            }
        }

        #[derive(Clone, Debug)]
        #[allow(clippy::large_enum_variant, reason = "a box would cost an allocation a game")]
        enum Inner {
            $($variant(crate::$module::Game),)+
        }

        /// A move of any game. Those of `puyo-versus` are those of `puyo`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum AnyMove {
            $(#[doc = concat!("A `", stringify!($move_module), "` move.")]
            $move_variant(crate::$move_module::Move),)+
        }

        $(
            impl From<crate::$move_module::Move> for AnyMove {
                #[inline]
                fn from(mv: crate::$move_module::Move) -> AnyMove {
                    AnyMove::$move_variant(mv)
                }
            }
        )+

        impl fmt::Display for AnyMove {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(AnyMove::$move_variant(mv) => fmt::Display::fmt(mv, f),)+
                }
            }
        }

        $(
            impl crate::$module::Setup {
                /// Lets `Setup` and `Game` play this game. With the feature `chosen-games` they
                /// play no others, whose code a build with LTO then leaves out.
                #[cfg(feature = "chosen-games")]
                pub fn include() {
                    Self::inclusion().include();
                }

                /// Whether this program plays this game.
                #[doc(hidden)]
                #[inline(always)]
                pub fn is_included() -> bool {
                    Self::inclusion().is_included()
                }

                #[inline(always)]
                fn inclusion() -> &'static Inclusion {
                    static INCLUSION: Inclusion = Inclusion::new();
                    &INCLUSION
                }
            }

            impl From<crate::$module::Setup> for AnySetup {
                fn from(setup: crate::$module::Setup) -> AnySetup {
                    AnySetup::$variant(setup)
                }
            }

            impl From<crate::$module::Game> for AnyGame {
                fn from(game: crate::$module::Game) -> AnyGame {
                    AnyGame { setup: game.setup().clone().into(), inner: Inner::$variant(game) }
                }
            }

            impl AnyGame {
                #[doc = concat!("The `", $name, "` game, if it is one.")]
                #[inline(always)]
                pub fn $view(&self) -> Option<&crate::$module::Game> {
                    let Inner::$variant(game) = &self.inner else { return None };
                    crate::$module::Setup::inclusion().assert();
                    Some(game)
                }
            }

            impl<'a> View<'a, AnyGame> {
                #[doc = concat!("The view of a `", $name, "` game, if it is one.")]
                #[inline(always)]
                pub fn $view(self) -> Option<View<'a, crate::$module::Game>> {
                    self.game.$view().map(View::of)
                }
            }
        )+

        /// Evaluates the body for whichever variant all the values are of, or else the fallback.
        /// In the body, the name after `as` is that game's engine.
        macro_rules! each {
            ($kind:ident($inner:pat) = $value:expr => $body:expr) => {
                match $value {
                    $($kind::$variant($inner) => {
                        crate::$module::Setup::inclusion().assert();
                        $body
                    })+
                }
            };
            ($kind:ident($inner:pat) = $value:expr, as $engine:ident => $body:expr) => {
                match $value {
                    $($kind::$variant($inner) => {
                        type $engine = crate::$module::Game;
                        crate::$module::Setup::inclusion().assert();
                        $body
                    })+
                }
            };
            ($kind:ident($inner:pat) = $value:expr, AnyMove($mv:pat) = $any:expr,
                as $engine:ident => $body:expr, else $fallback:expr) => {
                match ($value, $any) {
                    $(($kind::$variant($inner), AnyMove::$played($mv)) => {
                        type $engine = crate::$module::Game;
                        crate::$module::Setup::inclusion().assert();
                        $body
                    })+
                    _ => $fallback,
                }
            };
        }

        const KNOWN_GAMES: &[KnownGame] = &[$(KnownGame {
            name: $name,
            newest_rules: crate::$module::NEWEST_RULES,
            default: || {
                crate::$module::Setup::inclusion().require($name)?;
                Ok(crate::$module::Setup::default().into())
            },
            read: |level| {
                crate::$module::Setup::inclusion().require($name)?;
                crate::$module::read_setup(level).map(AnySetup::$variant)
            },
        },)+];
    };
}

games! {
    games {
        Puyo: puyo, "puyo", as_puyo, Puyo;
        Match3: match3, "match3", as_match3, Match3;
        Maid: maid, "maid", as_maid, Maid;
        Versus: versus, "puyo-versus", as_versus, Puyo;
    }
    moves {
        Puyo: puyo;
        Match3: match3;
        Maid: maid;
    }
}

/// How to come by one game's setups.
struct KnownGame {
    name: &'static str,
    newest_rules: u32,
    default: fn() -> Result<AnySetup, TextError>,
    read: fn(&Section<'_>) -> Result<AnySetup, TextError>,
}

impl KnownGame {
    fn named(name: &str) -> Option<&'static KnownGame> {
        let name = canonical(name).replace('_', "");
        KNOWN_GAMES.iter().find(|kind| kind.name.replace('-', "") == name)
    }

    fn unknown(name: &str, at: Excerpt<'_>) -> TextError {
        at.error(format!("there is no game `{name}`")).with_help(suggest(name, AnySetup::games()))
    }
}

impl AnySetup {
    /// The names of the games.
    pub fn games() -> impl Iterator<Item = &'static str> {
        KNOWN_GAMES.iter().map(|kind| kind.name)
    }

    /// The default setup of the game called `name`.
    pub fn built_in(name: &str) -> Option<AnySetup> {
        (KnownGame::named(name)?.default)().ok()
    }

    /// The newest version of the rules of `game`, as a replay names it, that this release has.
    #[doc(hidden)]
    pub fn newest_rules(game: &str) -> Option<u32> {
        KNOWN_GAMES.iter().find(|kind| kind.name == game).map(|kind| kind.newest_rules)
    }

    /// Whether `text` has the look of a share link, sound or not.
    pub fn is_link(text: &str) -> bool {
        let start =
            text.trim_start_matches(|c: char| c.is_whitespace() || "\u{feff}<\"'".contains(c));
        let host = start.split_once('/').map_or("", |(host, _)| host).to_ascii_lowercase();
        let is_name =
            |label: &str| !label.is_empty() && label.bytes().all(|b| b.is_ascii_alphanumeric());
        let is_puyo_link = if crate::puyo::Setup::is_included() {
            crate::puyo::Link::is_link(text)
        } else {
            start.starts_with("http")
        };
        is_puyo_link || host.contains('.') && host.split('.').all(is_name)
    }

    /// Whether `text` is neither a share link nor one word, such as a game's name.
    pub(crate) fn is_level_file(text: &str) -> bool {
        let word = Excerpt::new(text).as_str().trim();
        let is_word = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '-');
        !is_word && !AnySetup::is_link(text)
    }

    pub(crate) fn read(level: &Section<'_>) -> Result<AnySetup, TextError> {
        let entry = level.get("game").ok_or_else(|| {
            let help = "begin the file with a line such as: game = \"match3\"";
            level.at.error("the level does not say its game").with_help(help)
        })?;
        let name = entry.string()?;
        let kind = KnownGame::named(name).ok_or_else(|| KnownGame::unknown(name, entry.at))?;
        (kind.read)(level)
    }
}

impl FromStr for AnySetup {
    type Err = TextError;

    fn from_str(text: &str) -> Result<AnySetup, TextError> {
        let whole = Excerpt::limited(text)?;
        if AnySetup::is_level_file(text) {
            return read_level(text, |level| AnySetup::read(&level));
        }
        if AnySetup::is_link(text) {
            crate::puyo::Setup::inclusion().require("puyo")?;
            return text.parse().map(AnySetup::Puyo);
        }
        let word = whole.as_str().trim();
        let kind =
            KnownGame::named(word).ok_or_else(|| KnownGame::unknown(word, whole.narrow(word)))?;
        (kind.default)()
    }
}

impl fmt::Display for AnySetup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        each!(AnySetup(setup) = self => fmt::Display::fmt(setup, f))
    }
}

impl Sealed for AnySetup {}

impl Rules for AnySetup {
    fn game(&self) -> &'static str {
        each!(AnySetup(setup) = self => Rules::game(setup))
    }

    fn rules_version(&self) -> u32 {
        each!(AnySetup(setup) = self => setup.rules_version())
    }

    fn name(&self) -> Option<&str> {
        each!(AnySetup(setup) = self => Rules::name(setup))
    }

    fn legend(&self) -> &Arc<Legend> {
        each!(AnySetup(setup) = self => Rules::legend(setup))
    }

    #[inline]
    fn has_opponent(&self) -> bool {
        each!(AnySetup(setup) = self => setup.has_opponent())
    }

    fn referee(&self) -> Box<dyn Referee> {
        each!(AnySetup(setup) = self => setup.referee())
    }
}

impl Sealed for AnyGame {}

impl Engine for AnyGame {
    type Setup = AnySetup;
    type Move = AnyMove;

    fn start(setup: &AnySetup, seed: u64, sink: &mut dyn Sink) -> AnyGame {
        each!(AnySetup(setup) = setup, as E => E::start(setup, seed, sink).into())
    }

    #[inline]
    fn try_play(&mut self, mv: AnyMove, sink: &mut dyn Sink) -> Result<(), Refusal> {
        each!(Inner(game) = &mut self.inner, AnyMove(mv) = mv, as E => E::try_play(game, mv, sink),
            else Err(Refusal::new(RefusalKind::NoSuchMove, format!("`{mv}` is a move of another game"))))
    }

    fn legal_moves(&self) -> Vec<AnyMove> {
        each!(Inner(game) = &self.inner => Engine::legal_moves(game).into_iter().map(AnyMove::from).collect())
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        each!(Inner(game) = &self.inner => game.outcome())
    }

    fn setup(&self) -> &AnySetup {
        &self.setup
    }

    #[inline]
    fn seat(&self) -> u8 {
        each!(Inner(game) = &self.inner => game.seat())
    }

    #[inline]
    fn moves_played(&self) -> u32 {
        each!(Inner(game) = &self.inner => game.moves_played())
    }

    fn score(&self) -> u64 {
        each!(Inner(game) = &self.inner => game.score())
    }

    fn score_of(&self, seat: u8) -> u64 {
        each!(Inner(game) = &self.inner => game.score_of(seat))
    }

    fn table(&self) -> Table {
        each!(Inner(game) = &self.inner => game.table())
    }

    fn hide_counters(&self, table: &mut Table) {
        each!(Inner(game) = &self.inner => game.hide_counters(table));
    }

    fn reseed(&mut self, seed: u64) {
        each!(Inner(game) = &mut self.inner => game.reseed(seed));
    }

    fn save(&self) -> Vec<u8> {
        each!(Inner(game) = &self.inner => game.save())
    }

    fn restore(setup: &AnySetup, bytes: &[u8]) -> Result<AnyGame, RestoreError> {
        each!(AnySetup(setup) = setup, as E => E::restore(setup, bytes).map(AnyGame::from))
    }

    fn parse_move(setup: &AnySetup, text: &str) -> Result<AnyMove, TextError> {
        each!(AnySetup(setup) = setup, as E => E::parse_move(setup, text).map(AnyMove::from))
    }

    #[inline]
    fn move_code(setup: &AnySetup, mv: AnyMove) -> u32 {
        each!(AnySetup(setup) = setup, AnyMove(mv) = mv, as E => E::move_code(setup, mv),
            else u32::MAX)
    }

    #[inline]
    fn move_from_code(setup: &AnySetup, code: u32) -> Option<AnyMove> {
        each!(AnySetup(setup) = setup, as E => E::move_from_code(setup, code).map(AnyMove::from))
    }
}
