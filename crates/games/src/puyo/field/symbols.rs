//! The ways in which people write puyos: letters, digits, words and emoji.

use crate::TextError;
use crate::puyo::{COLUMNS, Field, HiddenGarbage, Puyo};
use crate::text::Excerpt;
use crate::text::paste::{self, Notation, bare_name, is_nothing, plain};

/// The words and the signs of each of [`Puyo::ALL`].
const NAMES: [(&[&str], &str); 7] = [
    (&["r", "red"], "赤あ红빨🔴🟥❤"),
    (&["g", "green"], "緑み绿초🟢🟩💚"),
    (&["b", "blue"], "青蓝파🔵🟦💙"),
    (&["y", "yellow"], "黄き노🟡🟨💛"),
    (&["p", "v", "purple", "violet"], "紫む보🟣🟪💜"),
    (&["o", "j", "n", "@", "garbage", "ojama", "nuisance", "white"], "お邪○◯〇⚪🤍"),
    (&["h", "hard", "hard_garbage"], "固硬"),
];

/// What each digit from 1 stands for on Puyo Nexus and inosendo's simulator.
const NEXUS_DIGITS: &str = "O  RBYGP";
/// The same on puyop and ishikawapuyo.
const PUYOP_DIGITS: &str = "RGBYPO";

/// What the cells of a typed field were written as, so that answers can use the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// Empty, and then each of [`Puyo::ALL`].
    symbols: [String; 8],
}

impl Default for Symbols {
    fn default() -> Symbols {
        Symbols { symbols: [".", "R", "G", "B", "Y", "P", "O", "H"].map(String::from) }
    }
}

impl Symbols {
    /// The symbol of a cell.
    pub fn of(&self, cell: Option<Puyo>) -> &str {
        &self.symbols[index(cell)]
    }

    /// As [`Field::lines`], in these symbols.
    pub fn lines(&self, field: &Field) -> Vec<String> {
        let cells: Vec<&str> = field.cells().map(|cell| self.of(cell)).collect();
        let separator = paste::separator(&self.symbols);
        cells.chunks(COLUMNS).map(|row| row.join(separator)).collect()
    }
}

fn index(cell: Option<Puyo>) -> usize {
    cell.map_or(0, |puyo| puyo as usize + 1)
}

/// Whether a word, in [`plain`] form, names a cell on every field.
pub(super) fn is_cell(word: &str) -> bool {
    is_nothing(word) || named(word).is_some()
}

fn named(word: &str) -> Option<Puyo> {
    let name = bare_name(word);
    // The emoji of a chat: `red_circle`, `large_blue_circle`, `puyo_red`, `redpuyo`.
    let shapes = ["_circle", "_square", "_heart", "_puyo", "puyo"];
    let name = shapes.iter().find_map(|shape| name.strip_suffix(shape)).unwrap_or(&name);
    let name =
        ["large_", "puyo_", "puyo"].iter().find_map(|s| name.strip_prefix(s)).unwrap_or(name);
    let is_sign = |signs: &str| name.chars().count() == 1 && signs.contains(name);
    let found = NAMES.iter().position(|(words, signs)| words.contains(&name) || is_sign(signs));
    found.map(|index| Puyo::ALL[index])
}

/// The field of `cells`, which are whole rows from the top.
pub(super) fn interpret(
    cells: &[Option<Excerpt<'_>>],
    notation: &Notation,
    warnings: &mut Vec<String>,
) -> Result<(Field, Symbols), TextError> {
    let typed: Vec<String> =
        cells.iter().map(|cell| plain(cell.map_or("", Excerpt::as_str)).to_lowercase()).collect();
    let has = |symbols: &str| typed.iter().any(|s| s.len() == 1 && symbols.contains(s.as_str()));
    let read = |digits: &str| {
        let alphabet = Alphabet {
            digits,
            garbage: notation.garbage.as_deref(),
            is_lettered: has("acde") && !has("rgyp"),
        };
        alphabet.read(cells, &typed)
    };
    if notation.garbage.is_some() || has("ojn@") || has("23") && has("789") {
        // Garbage has a symbol of its own, or the digits are no site's.
        let mut digits = [' '; 9];
        let is_color =
            |&digit: &usize| has(&digit.to_string()) && notation.garbage != Some(digit.to_string());
        for (digit, color) in (1..=9).filter(is_color).zip(Puyo::COLORS) {
            digits[digit - 1] = color.letter();
        }
        return read(&String::from_iter(digits));
    }
    let is_nexus = has("78") || has("6") && has("45") && !has("23");
    let chosen = read(if is_nexus { NEXUS_DIGITS } else { PUYOP_DIGITS })?;
    if has("16")
        && let Ok(other) = read(if is_nexus { PUYOP_DIGITS } else { NEXUS_DIGITS })
        && ends_differently(chosen.0, other.0)
    {
        let [taken, left] = if is_nexus { [1, 6] } else { [6, 1] };
        warnings.push(format!(
            "{taken} is read as garbage and {left} as a colour, but sites differ; \
             pass --garbage {left} if it is the other way round"
        ));
    }
    Ok(chosen)
}

fn ends_differently(mut one: Field, mut other: Field) -> bool {
    let shape = |field: Field| field.cells().map(|cell| cell.is_some()).collect::<Vec<_>>();
    one.resolve(HiddenGarbage::Survives) != other.resolve(HiddenGarbage::Survives)
        || shape(one) != shape(other)
}

/// The meaning of the symbols that depend on the field.
struct Alphabet<'a> {
    /// The letter of each digit from 1, or a space.
    digits: &'a str,
    garbage: Option<&'a str>,
    /// Whether colours are `A` to `E`, as in diagrams of chain forms.
    is_lettered: bool,
}

impl Alphabet<'_> {
    fn read(
        &self,
        cells: &[Option<Excerpt<'_>>],
        typed: &[String],
    ) -> Result<(Field, Symbols), TextError> {
        let mut symbols = Symbols::default();
        let mut puyos = Vec::new();
        for (cell, symbol) in cells.iter().zip(typed) {
            let Some(cell) = cell.filter(|_| !symbol.is_empty()) else {
                puyos.push(None);
                continue;
            };
            let refuse = || {
                cell.error(format!("`{}` is not a puyo", cell.as_str())).with_help(
                    "use R, G, B, Y or P, O for garbage, H for hard garbage and . for empty; \
                     --garbage names another symbol for garbage",
                )
            };
            let is_empty = Some(&**symbol) != self.garbage && (symbol == "0" || is_nothing(symbol));
            let puyo = if is_empty { None } else { Some(self.puyo(symbol).ok_or_else(refuse)?) };
            if !symbols.of(puyo).eq_ignore_ascii_case(symbol) {
                symbols.symbols[index(puyo)] = paste::shown(cell);
            }
            puyos.push(puyo);
        }
        self.check_no_stray_digit(cells, typed)?;
        Ok((Field::from_cells(&puyos), symbols))
    }

    fn puyo(&self, symbol: &str) -> Option<Puyo> {
        match *symbol.as_bytes() {
            _ if Some(symbol) == self.garbage => Some(Puyo::Garbage),
            [digit @ b'1'..=b'9'] => {
                Puyo::from_letter(self.digits.chars().nth(usize::from(digit - b'1'))?)
            }
            [letter @ b'a'..=b'e'] if self.is_lettered => {
                Some(Puyo::ALL[usize::from(letter - b'a')])
            }
            _ => named(symbol),
        }
    }

    /// A digit among coloured letters is a slip, or means what only its writer knows.
    fn check_no_stray_digit(
        &self,
        cells: &[Option<Excerpt<'_>>],
        typed: &[String],
    ) -> Result<(), TextError> {
        let is_digit = |symbol: &str| {
            matches!(symbol.as_bytes(), [b'1'..=b'9']) && Some(symbol) != self.garbage
        };
        let is_color = |s: &String| !is_digit(s) && self.puyo(s).is_some_and(Puyo::is_color);
        let stray = cells.iter().zip(typed).find(|(_, symbol)| is_digit(symbol));
        match stray {
            Some((Some(cell), _)) if typed.iter().any(is_color) => Err(cell
                .error(format!("`{}` is not a puyo", cell.as_str()))
                .with_help("write all colours as digits, or none; --garbage names garbage")),
            _ => Ok(()),
        }
    }
}
