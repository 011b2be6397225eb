//! Share links: what they hold, and how they become games and back.

mod find;
mod ishikawa;
mod nexus;
mod packed;
mod pon2;
mod puyop;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use self::find::Found;
use super::{
    Field, Game, Garbage, Goal, HiddenGarbage, Move, Pair, Puyo, PuyoSet, Setup, TypedField,
};
use crate::text::paste::Notation;
use crate::text::{Excerpt, suggest};
use crate::{Engine, IllegalMove, TextError};

/// A site whose links are read and written. Nothing is ever fetched from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Site {
    /// puyop.com: a field and pairs.
    Puyop,
    /// ishikawapuyo.net and ips.karou.jp: a field, pairs, garbage and most goals.
    Ishikawa,
    /// pon2: a field, pairs, garbage and every goal but a score.
    Pon2,
    /// The Puyo Nexus chain simulator: a field alone. Links of inosendo's simulator are read as its.
    Nexus,
}

impl Site {
    /// Every site.
    pub const ALL: &[Site] = &[Site::Puyop, Site::Ishikawa, Site::Pon2, Site::Nexus];

    /// `puyop`, `ishikawa`, `pon2` or `nexus`.
    pub fn name(self) -> &'static str {
        ["puyop", "ishikawa", "pon2", "nexus"][self as usize]
    }

    /// The site of the first link in `text`, if it has one.
    pub fn of_link(text: &str) -> Option<Site> {
        find::links(Excerpt::new(&find::unescaped(text))).next().map(|found| found.site)
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Site {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Site, TextError> {
        let name = text.trim().to_ascii_lowercase();
        let name = match name.as_str() {
            "ishikawapuyo" | "ips" => "ishikawa",
            "puyonexus" => "nexus",
            name => name,
        };
        let named = Site::ALL.iter().copied().find(|site| site.name() == name);
        named.or_else(|| Site::of_link(name)).ok_or_else(|| {
            TextError::new(format!("there is no site `{name}`"))
                .with_help(suggest(name, Site::ALL.iter().map(|site| site.name())))
        })
    }
}

/// One step of a linked game or puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkStep {
    /// A pair, and where it goes if it is placed.
    Pair(Pair, Option<Move>),
    /// A drop of garbage.
    Garbage(Garbage),
}

impl LinkStep {
    /// Whether leaving it out would lose anything.
    fn matters(&self) -> bool {
        *self != LinkStep::Garbage(Garbage::default())
    }
}

/// What a share link holds: a field, a game or a puzzle. `FromStr` reads any site's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The starting field.
    pub field: Field,
    /// What falls on it.
    pub steps: Vec<LinkStep>,
    /// The goal of a puzzle.
    pub goal: Option<Goal>,
    /// The rule that the game was played under. Every site lets hidden garbage survive.
    pub hidden_garbage: HiddenGarbage,
}

/// A link as one site writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Url {
    /// The site.
    pub site: Site,
    /// The address.
    pub text: String,
    /// What the site cannot express, and the address therefore lacks.
    pub dropped: Vec<String>,
}

impl Link {
    /// A field alone.
    pub fn new(field: Field) -> Link {
        Link { field, ..Link::default() }
    }

    /// Whether `text` is meant as a link, rather than as a field, a level or a file's name. It may
    /// have other words round it.
    pub fn is_link(text: &str) -> bool {
        find::begins_with_scheme(text) || !super::is_level(text) && Site::of_link(text).is_some()
    }

    /// The field, the scripted pairs and garbage, and the goal of `setup`.
    pub fn of_setup(setup: &Setup) -> Link {
        let pairs = setup.pairs().unwrap_or_default().iter().take(setup.moves() as usize);
        Link::with_pairs(setup, &pairs.map(|&pair| LinkStep::Pair(pair, None)).collect::<Vec<_>>())
    }

    /// The game of `setup` and `seed` after `moves`. The pairs still to come follow unplaced: all
    /// the scripted ones, or the dealt ones that the player can see.
    pub fn of_game(setup: &Setup, seed: u64, moves: &[Move]) -> Result<Link, IllegalMove> {
        let mut game = Game::new(setup, seed);
        let mut pairs = Vec::new();
        for &mv in moves {
            pairs.extend(game.pairs().next().map(|pair| LinkStep::Pair(pair, Some(mv))));
            game.play(mv)?;
        }
        let to_come: Vec<Pair> = match setup.pairs() {
            Some(all) => all[moves.len()..setup.moves() as usize].into(),
            None if game.outcome().is_none() => game.pairs().collect(),
            None => Vec::new(),
        };
        pairs.extend(to_come.into_iter().map(|pair| LinkStep::Pair(pair, None)));
        Ok(Link::with_pairs(setup, &pairs))
    }

    fn with_pairs(setup: &Setup, pairs: &[LinkStep]) -> Link {
        let mut field = *setup.field();
        if setup.opening_chain() && !pairs.is_empty() {
            // No site pops a field before the first pair, so the link starts after that chain.
            field.resolve(setup.hidden_garbage());
        }
        let mut steps = Vec::new();
        for made in 0..=pairs.len() {
            let drops = setup.drops_after(made as u32).iter();
            steps.extend(drops.map(|drop| LinkStep::Garbage(drop.garbage)));
            steps.extend(pairs.get(made));
        }
        Link { field, steps, goal: setup.goal(), hidden_garbage: setup.hidden_garbage() }
    }

    /// Its pairs, each with its placement if it has one.
    pub fn pairs(&self) -> impl Iterator<Item = (Pair, Option<Move>)> {
        self.steps.iter().filter_map(|step| match *step {
            LinkStep::Pair(pair, mv) => Some((pair, mv)),
            LinkStep::Garbage(_) => None,
        })
    }

    /// Its placements, up to the first pair that has none.
    pub fn moves(&self) -> Vec<Move> {
        self.pairs().map_while(|(_, mv)| mv).collect()
    }

    /// Its game, before any placement. If it has no pairs, they are dealt.
    pub fn setup(&self) -> Result<Setup, TextError> {
        let mut setup = Setup::builder().field(self.field).hidden_garbage(self.hidden_garbage);
        let mut pairs = Vec::new();
        for step in &self.steps {
            match *step {
                LinkStep::Pair(pair, _) => pairs.push(pair),
                LinkStep::Garbage(garbage) => setup = setup.garbage(pairs.len() as u32, garbage),
            }
        }
        let mut puyos = pairs.iter().flat_map(|pair| [pair.axis(), pair.child()]);
        if self.field.count(PuyoSet::Only(Puyo::Purple)) > 0 || puyos.any(|p| p == Puyo::Purple) {
            setup = setup.colors(5);
        }
        if !pairs.is_empty() {
            setup = setup.pairs(pairs);
        }
        if let Some(goal) = self.goal {
            setup = setup.goal(goal);
        }
        setup.build()
    }

    /// Its game, after its [`moves`](Link::moves).
    pub fn play(&self) -> Result<Game, TextError> {
        let mut game = Game::new(&self.setup()?, 0);
        for (mv, number) in self.moves().into_iter().zip(1..) {
            let refused = |why| TextError::new(format!("pair {number} cannot be placed: {why}"));
            game.play(mv).map_err(refused)?;
        }
        Ok(game)
    }

    /// Its address on `site`, and what that leaves out.
    pub fn url(&self, site: Site) -> Url {
        let mut dropped = Vec::new();
        let text = match site {
            Site::Puyop => puyop::write(self, &mut dropped),
            Site::Ishikawa => ishikawa::write(self, &mut dropped),
            Site::Pon2 => pon2::write(self, &mut dropped),
            Site::Nexus => nexus::write(self, &mut dropped),
        };
        if self.hidden_garbage != HiddenGarbage::Survives {
            dropped.push("the rule that clears garbage in the hidden row".into());
        }
        Url { site, text, dropped }
    }

    /// Its address on the first of [`Site::ALL`] that leaves out the least. Hard garbage does not
    /// go to puyop, whose way of writing it is known only at second hand.
    pub fn best_url(&self) -> Url {
        let suits = |&&site: &&Site| site != Site::Puyop || !self.field.has_hard_garbage();
        let urls = Site::ALL.iter().filter(suits).map(|&site| self.url(site));
        urls.min_by_key(|url| url.dropped.len()).expect("there are sites")
    }
}

impl FromStr for Field {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Field, TextError> {
        if Link::is_link(text) {
            return Ok(text.parse::<Link>()?.field);
        }
        TypedField::read(text, &Notation::new())?.beyond_doubt()
    }
}

impl FromStr for Link {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Link, TextError> {
        let typed = Excerpt::limited(text)?;
        match find::unescaped(text) {
            Cow::Borrowed(_) => read(typed),
            // Places in the decoded text mean nothing in the typed one.
            Cow::Owned(decoded) => read(Excerpt::new(&decoded)).map_err(TextError::unplaced),
        }
    }
}

fn read(text: Excerpt<'_>) -> Result<Link, TextError> {
    let Found { site, address } = find::only_link(text)?;
    // A full stop can be part of a link, so it ends a sentence only if it must.
    read_address(site, address).or_else(|error| match address.as_str().strip_suffix('.') {
        Some(shorter) => read_address(site, address.narrow(shorter)).map_err(|_| error),
        None => Err(error),
    })
}

fn read_address(site: Site, address: Excerpt<'_>) -> Result<Link, TextError> {
    let (path, query) = cut(cut(address, '#').0, '?');
    let link = match site {
        Site::Puyop => puyop::read(path),
        Site::Ishikawa => ishikawa::read(path, query),
        Site::Pon2 => pon2::read(path, query),
        Site::Nexus => nexus::read(path, query),
    }?;
    match link.goal.and_then(Goal::fault) {
        Some(fault) => Err(query.error(fault)),
        None => Ok(link),
    }
}

/// What is before and after the first `separator`; the second is empty if there is none.
fn cut(text: Excerpt<'_>, separator: char) -> (Excerpt<'_>, Excerpt<'_>) {
    let whole = text.as_str();
    let (before, after) = whole.split_once(separator).unwrap_or((whole, &whole[whole.len()..]));
    (text.narrow(before), text.narrow(after))
}

/// Each character, with its place.
fn letters(text: Excerpt<'_>) -> impl Iterator<Item = (char, Excerpt<'_>)> {
    let whole = text.as_str();
    whole.char_indices().map(move |(at, c)| (c, text.narrow(&whole[at..at + c.len_utf8()])))
}

/// The keys and values of a query.
fn parameters(query: Excerpt<'_>) -> impl Iterator<Item = (Excerpt<'_>, Excerpt<'_>)> {
    query.split(|c| c == '&').map(|parameter| {
        // A link copied from a page's source has `&amp;`.
        cut(parameter.narrow(parameter.as_str().trim_start_matches("amp;")), '=')
    })
}

/// The error for something that a site has and these rules lack.
fn unsupported(at: Excerpt<'_>, feature: &str) -> TextError {
    at.error(format!("{feature} is not supported")).with_help(
        "only the Tsu rules on 6 by 13, with five colours and plain or hard garbage, are played",
    )
}

/// Reads a character for each cell, aligned to the bottom right.
fn read_cells(
    text: Excerpt<'_>,
    cell: impl Fn(char, Excerpt<'_>) -> Result<Option<Puyo>, TextError>,
) -> Result<Field, TextError> {
    let cells = letters(text).map(|(letter, at)| cell(letter, at));
    field_of(text, &cells.collect::<Result<Vec<_>, _>>()?)
}

fn field_of(text: Excerpt<'_>, cells: &[Option<Puyo>]) -> Result<Field, TextError> {
    match cells.len() {
        0..=78 => Ok(Field::from_cells(cells)),
        count => Err(text.error(format!("the field has {count} cells, and the most is 78"))),
    }
}

/// Writes one of `alphabet`, which is empty and then `RGBYPOH`, for each cell from the first puyo.
fn write_cells(field: &Field, alphabet: &[u8; 8]) -> String {
    let letter = |cell: Option<Puyo>| alphabet[cell.map_or(0, |puyo| puyo as usize + 1)];
    field.cells().skip_while(Option::is_none).map(letter).map(char::from).collect()
}

/// The cell that `letter` stands for in an alphabet of [`write_cells`].
fn read_cell(letter: char, at: Excerpt<'_>, alphabet: &[u8]) -> Result<Option<Puyo>, TextError> {
    match alphabet.iter().position(|&known| char::from(known) == letter) {
        Some(index) => Ok(index.checked_sub(1).map(|index| Puyo::ALL[index])),
        None => Err(at.error(format!("`{letter}` is not a cell of this site's fields"))),
    }
}

fn drop_goal(link: &Link, dropped: &mut Vec<String>) {
    dropped.extend(link.goal.map(|goal| format!("the goal ({goal})")));
}
