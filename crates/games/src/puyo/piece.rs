//! Puyos, pairs of them, and sets of their kinds.

use std::fmt;
use std::str::FromStr;

use crate::TextError;
use crate::text::{Excerpt, narrow_char};

/// What a cell of the field can hold. `Display` writes its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Puyo {
    /// `R`.
    Red,
    /// `G`.
    Green,
    /// `B`.
    Blue,
    /// `Y`.
    Yellow,
    /// `P`.
    Purple,
    /// `O`: it joins no group, and goes when a neighbour pops.
    Garbage,
    /// `H`: a pop on one side turns it into garbage, and pops on two sides at once remove it.
    HardGarbage,
}

impl Puyo {
    /// The colours. A game of fewer deals the first ones.
    pub const COLORS: &[Puyo] = &[Puyo::Red, Puyo::Green, Puyo::Blue, Puyo::Yellow, Puyo::Purple];
    pub(super) const ALL: [Puyo; 7] = [
        Puyo::Red,
        Puyo::Green,
        Puyo::Blue,
        Puyo::Yellow,
        Puyo::Purple,
        Puyo::Garbage,
        Puyo::HardGarbage,
    ];

    /// Whether it is one of [`Puyo::COLORS`], rather than garbage of either kind.
    #[inline]
    pub fn is_color(self) -> bool {
        self < Puyo::Garbage
    }

    /// One of `RGBYPOH`.
    pub fn letter(self) -> char {
        char::from(b"RGBYPOH"[self as usize])
    }

    /// The puyo of a letter, in either case.
    pub fn from_letter(letter: char) -> Option<Puyo> {
        let letter = narrow_char(letter).to_ascii_uppercase();
        Puyo::ALL.into_iter().find(|puyo| puyo.letter() == letter)
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple", "garbage", "hard_garbage"][self as usize]
    }
}

impl fmt::Display for Puyo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

/// Two coloured puyos that fall together. As text it is two letters, the axis first: `RG`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    axis: Puyo,
    child: Puyo,
}

impl Pair {
    /// The pair whose `child` turns round its `axis`; `None` if either is garbage.
    pub fn new(axis: Puyo, child: Puyo) -> Option<Pair> {
        (axis.is_color() && child.is_color()).then_some(Pair { axis, child })
    }

    /// The pair of two indices into [`Puyo::COLORS`].
    pub(super) fn of_colors(axis: u8, child: u8) -> Option<Pair> {
        let color = |index| Puyo::COLORS.get(usize::from(index)).copied();
        Some(Pair { axis: color(axis)?, child: color(child)? })
    }

    /// The puyo that the other turns round.
    pub fn axis(self) -> Puyo {
        self.axis
    }

    /// The puyo that starts on top.
    pub fn child(self) -> Puyo {
        self.child
    }

    /// Whether both puyos have one colour.
    pub fn is_double(self) -> bool {
        self.axis == self.child
    }

    /// Reads pairs, with or without spaces between them: `RG BY`.
    pub fn parse_list(text: &str) -> Result<Vec<Pair>, TextError> {
        Pair::read_list(Excerpt::limited(text)?)
    }

    pub(super) fn read_list(text: Excerpt<'_>) -> Result<Vec<Pair>, TextError> {
        let mut pairs = Vec::new();
        for word in text.lines().flat_map(Excerpt::words) {
            let refuse = || {
                word.error(format!("`{}` is not a pair", word.as_str()))
                    .with_help("a pair is two of the letters R, G, B, Y and P, the axis first")
            };
            let mut puyos = word.as_str().chars().map(Puyo::from_letter);
            while let Some(axis) = puyos.next() {
                let both = axis.zip(puyos.next().flatten());
                pairs.push(both.and_then(|(a, b)| Pair::new(a, b)).ok_or_else(refuse)?);
            }
        }
        Ok(pairs)
    }
}

impl FromStr for Pair {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Pair, TextError> {
        match Pair::parse_list(text)?[..] {
            [pair] => Ok(pair),
            _ => Err(Excerpt::new(text).error("expected one pair, such as RG")),
        }
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.axis, self.child)
    }
}

/// The puyos that a goal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuyoSet {
    /// Every puyo, garbage too.
    All,
    /// Every puyo but garbage.
    Colored,
    /// One colour, or garbage, which includes hard garbage.
    Only(Puyo),
}

impl PuyoSet {
    /// Every set, in the order of ishikawapuyo's links.
    pub(super) const ALL: [PuyoSet; 8] = [
        PuyoSet::All,
        PuyoSet::Only(Puyo::Red),
        PuyoSet::Only(Puyo::Green),
        PuyoSet::Only(Puyo::Blue),
        PuyoSet::Only(Puyo::Yellow),
        PuyoSet::Only(Puyo::Purple),
        PuyoSet::Only(Puyo::Garbage),
        PuyoSet::Colored,
    ];

    /// Whether `puyo` is in the set.
    pub fn contains(self, puyo: Puyo) -> bool {
        match self {
            PuyoSet::All => true,
            PuyoSet::Colored => puyo.is_color(),
            PuyoSet::Only(Puyo::Garbage) => !puyo.is_color(),
            PuyoSet::Only(only) => puyo == only,
        }
    }

    /// Its name in level files: `all`, `colored`, or the name of a puyo.
    pub fn name(self) -> &'static str {
        match self {
            PuyoSet::All => "all",
            PuyoSet::Colored => "colored",
            PuyoSet::Only(puyo) => puyo.name(),
        }
    }
}
