//! Match-3 levels, made from all their parts.

macro_rules! set {
    ($lines:expr, $($line:tt)+) => {
        writeln!($lines, $($line)+).expect("a string takes any text")
    };
}

mod elements;
mod style;

use std::fmt::Write;

use self::elements::Element;
use self::style::Style;
use super::FuzzInput;
use crate::match3::Setup;

const COLORS: [&str; 7] = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"];
const SPECIALS: [&str; 4] = ["striped", "wrapped", "color_bomb", "flyer"];
const LAYERS: [&str; 4] = ["board", "cover", "floor", "under"];
const BOARD: usize = 0;
const COVER: usize = 1;
const FLOOR: usize = 2;
const UNDER: usize = 3;

/// Any level that loads.
pub fn any(input: &mut FuzzInput<'_>) -> Setup {
    let level = LevelText::generate(input);
    // Nothing here looks out for portals that loop, or goals that cannot be met.
    let parse = |portals: &str, goals: usize| level.text(portals, &level.goals[..goals]).parse();
    let with_portals = (0..=level.goals.len()).rev().find_map(|n| parse(&level.portals, n).ok());
    with_portals.unwrap_or_else(|| {
        parse("", 0).unwrap_or_else(|error| panic!("{error}\n{}", level.text("", &[])))
    })
}

/// A level as a designer might type it.
pub fn text(input: &mut FuzzInput<'_>) -> String {
    let level = LevelText::generate(input);
    level.text(&level.portals, &level.goals)
}

/// Rows and columns: mostly few, since that is quick, but now and then up to the limit.
pub(super) fn size(input: &mut FuzzInput<'_>) -> (usize, usize) {
    const SMALL: &[[usize; 2]] = &[[4, 5], [3, 5], [4, 6], [1, 5]];
    const FULL: &[[usize; 2]] = &[[4, 7], [4, 7], [3, 6], [3, 6], [6, 9], [1, 5], [1, 16], [9, 16]];
    let [least, most] = input.pick(input.scaled(SMALL, FULL));
    (input.between(least..=most), input.between(least..=most))
}

#[derive(Default)]
struct LevelText {
    style: Style,
    rows: usize,
    columns: usize,
    colors: usize,
    /// By layer, in reading order.
    grids: [Vec<char>; 4],
    /// Lines of the file, with dotted keys.
    settings: String,
    portals: String,
    goals: Vec<String>,
}

impl LevelText {
    fn generate(input: &mut FuzzInput<'_>) -> LevelText {
        let (rows, columns) = size(input);
        let colors = input.pick(&[5, 4, 4, 5, 6, 3, 7]);
        let grids = ['?', '.', '.', '.'].map(|letter| vec![letter; rows * columns]);
        let style = Style::generate(input);
        let mut level = LevelText { style, rows, columns, colors, grids, ..LevelText::default() };
        if style == Style::SameGame {
            level.add_samegame(input);
        } else {
            let is_plain = input.one_in(if style == Style::First { 3 } else { 16 });
            level.add_rules(input, is_plain);
            if !is_plain {
                level.add_tiles(input);
                let elements = level.add_elements(input);
                level.add_fixtures(input, &elements);
                level.add_element_goals(input, &elements);
            }
        }
        for name in ["score", COLORS[input.below(colors)]] {
            level.maybe_add_goal(input, name, &["5", "20", "60", "900"]);
        }
        level
    }

    fn add_element_goals(&mut self, input: &mut FuzzInput<'_>, elements: &[Element]) {
        let mut names: Vec<_> = elements.iter().map(|element| element.name).collect();
        names.sort_unstable();
        names.dedup();
        for name in names {
            self.maybe_add_goal(input, name, &["1", "3", "\"all\"", "\"all\""]);
            if self.style != Style::First && input.one_in(2) {
                self.maybe_add_goal(input, &format!("{name}_hits"), &["2", "9", "\"all\""]);
            }
        }
        if self.settings.contains("count mail") {
            self.goals.push(format!("goals.mail = {}\n", input.pick(&[3, 40])));
        }
        let special = input.pick(self.specials());
        self.maybe_add_goal(input, special, &["1", "1", "2", "5"]);
    }

    fn maybe_add_goal(&mut self, input: &mut FuzzInput<'_>, name: &str, amounts: &[&str]) {
        if input.one_in(3) {
            self.goals.push(format!("goals.{name} = {}\n", input.pick(amounts)));
        }
    }

    fn specials(&self) -> &'static [&'static str] {
        if self.style == Style::First { &SPECIALS[..3] } else { &SPECIALS }
    }

    fn text(&self, portals: &str, goals: &[String]) -> String {
        let mut text = format!("game = \"match3\"\ncolors = {}\n", self.colors);
        let layers = if self.style == Style::SameGame { 1 } else { LAYERS.len() };
        for (layer, grid) in LAYERS.iter().zip(&self.grids).take(layers) {
            set!(text, "{layer} = {}", self.quoted(grid));
        }
        text + &self.settings + portals + &goals.concat()
    }

    fn quoted(&self, grid: &[char]) -> String {
        let rows: Vec<String> = grid.chunks(self.columns).map(String::from_iter).collect();
        format!("\"\"\"\n{}\n\"\"\"", rows.join("\n"))
    }

    fn add_rules(&mut self, input: &mut FuzzInput<'_>, is_plain: bool) {
        let has_specials = !is_plain && !input.one_in(6);
        if self.style != Style::First {
            self.add_style(input, has_specials);
        }
        let specials = self.specials();
        let lines = &mut self.settings;
        // The moves that a win leaves over are played out as its bonus.
        let moves = input.pick(&[12, 12, 6, 20, 3, 1, 0, 12, 6, 20, 3, 130]);
        set!(lines, "moves = {}", input.scaled(moves.min(5), moves));
        set!(lines, "specials = {has_specials}");
        set!(lines, "slides = {}", !input.one_in(5));
        set!(lines, "bonus = \"{}\"", input.pick(&["swaps", "specials", "none"]));
        if input.one_in(2) {
            for key in specials.iter().chain(&["tile", "cascade", "unused_move"]) {
                set!(lines, "points.{key} = {}", input.below(12));
            }
        }
        if input.one_in(2) {
            for booster in ["extra_moves", "hammer", "free_swap", "shuffle"] {
                if booster != "free_swap" || self.style != Style::Blast {
                    set!(lines, "boosters.{booster} = {}", input.below(4));
                }
            }
            set!(lines, "boosters.extra_moves_size = {}", input.between(1..=3));
        }
        if input.one_in(6) {
            set!(lines, "weights = {:?}", weights(input, self.colors));
        }
    }

    /// Holes, pipes, empty cells, fixed colours and specials.
    fn add_tiles(&mut self, input: &mut FuzzInput<'_>) {
        set!(self.settings, "symbols.Z = \"striped\"");
        let specials = if self.style == Style::First { "HVW*Z" } else { "HVW*ZFF" };
        for letters in ["#", "#_", ".", &"1234567"[..self.colors], specials, specials] {
            if input.one_in(3) {
                for _ in 0..input.between(1..=self.rows * self.columns / 4 + 1) {
                    let letter = input.pick(letters.as_bytes());
                    self.grids[BOARD][input.below(self.rows * self.columns)] = letter.into();
                }
            }
        }
        if !(0..self.rows * self.columns).any(|cell| self.is_open(cell)) {
            self.grids[BOARD][0] = '?';
        }
    }

    fn is_open(&self, cell: usize) -> bool {
        !matches!(self.grids[BOARD][cell], '#' | '_')
    }

    /// Lays out up to four elements, and defines those that found room.
    fn add_elements(&mut self, input: &mut FuzzInput<'_>) -> Vec<Element> {
        let has_blockers = self.style != Style::First && !input.one_in(4);
        let mut elements = Vec::new();
        for number in 0..input.between(usize::from(has_blockers)..=4) {
            let is_own = input.below(3) < if has_blockers { 2 } else { 1 };
            elements.push(if is_own {
                Element::own(input, number)
            } else {
                Element::preset(input)
            });
        }
        // Covers need the board to be settled, and what is hidden needs the floor.
        elements.sort_by_key(|element| element.layer);
        elements.retain(|element| self.scatter(input, element));
        for element in &elements {
            self.settings += &element.definition(input, &elements, has_blockers);
        }
        elements
    }

    /// Lays out some pieces of `element`, and says whether there was room for any.
    fn scatter(&mut self, input: &mut FuzzInput<'_>, element: &Element) -> bool {
        let columns = self.columns;
        let (height, width) = element.size;
        let layer = element.layer;
        let style = self.style;
        let can_cover = |letter| style != Style::First || "?1234567HVW*ZCBXTI".contains(letter);
        let fits = height <= self.rows && width <= columns;
        for _ in 0..input.between(1..=self.rows * columns / 4 + 1) * usize::from(fits) {
            let top = input.below(self.rows + 1 - height);
            let left = input.below(columns + 1 - width);
            let in_row = |row| (left..left + width).map(move |column| row * columns + column);
            let cells: Vec<usize> = (top..top + height).flat_map(in_row).collect();
            let is_free = |&cell: &usize| match layer {
                BOARD => self.grids[BOARD][cell] == '?',
                COVER if !can_cover(self.grids[BOARD][cell]) => false,
                _ => self.is_open(cell) && self.grids[layer][cell] == '.',
            };
            if cells.iter().all(is_free) {
                for &cell in &cells {
                    self.grids[layer][cell] = element.symbol;
                }
                if layer == UNDER && cells.iter().all(|&cell| self.grids[FLOOR][cell] == '.') {
                    self.grids[FLOOR][input.pick(&cells)] = 'J';
                }
            }
        }
        self.grids[layer].contains(&element.symbol)
    }

    /// Exits, spawners and portals.
    fn add_fixtures(&mut self, input: &mut FuzzInput<'_>, elements: &[Element]) {
        let columns = self.columns;
        let area = self.rows * self.columns;
        let open: Vec<usize> = (0..area).filter(|&cell| self.is_open(cell)).collect();
        let marks =
            |input: &mut FuzzInput<'_>, is_usual: &dyn Fn(usize) -> bool, letters: &[char]| {
                let mut grid = vec!['.'; area];
                let others = input.list(0..=3, |input| input.pick(&open));
                for &cell in open.iter().filter(|&&cell| is_usual(cell)).chain(&others) {
                    grid[cell] = input.pick(letters);
                }
                grid
            };
        if !input.one_in(4) {
            let exits = marks(input, &|cell| cell + columns >= area, &['E', 'E', '.']);
            set!(self.settings, "exits = {}", self.quoted(&exits));
        }
        if input.one_in(2) {
            let spawners = marks(input, &|cell| cell < columns, &['S', 'Q', 'Q', 'R', '.']);
            set!(self.settings, "spawners = {}", self.quoted(&spawners));
            let small = elements.iter().filter(|e| e.layer == BOARD && e.size == (1, 1));
            let mut pieces = vec!["ingredient", "countdown 4", "red"];
            if matches!(self.style, Style::First | Style::Match) {
                pieces.extend(["green row", "blue wrapped"]);
            }
            pieces.extend(small.map(|element| element.name).chain(self.specials().iter().copied()));
            for kind in ['Q', 'R'].into_iter().filter(|kind| spawners.contains(kind)) {
                let drops =
                    input.list(0..=2, |input| drop_of(input, &pieces, self.style)).join(", ");
                set!(self.settings, "spawner.{kind}.drops = [{drops}]");
                if input.one_in(3) {
                    set!(
                        self.settings,
                        "spawner.{kind}.weights = {:?}",
                        weights(input, self.colors)
                    );
                }
            }
        }
        if input.one_in(3) {
            let end = |input: &mut FuzzInput<'_>| {
                let cell = input.pick(&open);
                [cell / columns, cell % columns]
            };
            let portal = |input: &mut FuzzInput<'_>| {
                format!("{{ from = {:?}, to = {:?} }}", end(input), end(input))
            };
            set!(self.portals, "portals = [{}]", input.list(1..=3, portal).join(", "));
        }
    }
}

/// Three colours or more, since with fewer nearly every move runs to the caps.
fn weights(input: &mut FuzzInput<'_>, colors: usize) -> Vec<usize> {
    let mut weights: Vec<_> =
        (0..colors).map(|color| input.between(usize::from(color < 3)..=3)).collect();
    weights.rotate_left(input.below(colors));
    weights
}

fn drop_of(input: &mut FuzzInput<'_>, pieces: &[&str], style: Style) -> String {
    let mut drop =
        format!("{{ piece = \"{}\", every = {}", input.pick(pieces), input.between(2..=9));
    for key in ["wait", "on_board", "total"] {
        if input.one_in(2) {
            drop += &format!(", {key} = {}", input.between(1..=3));
        }
    }
    if style != Style::First && input.one_in(2) {
        drop += &format!(", chance = {}", input.pick(&[1, 30, 60, 99]));
    }
    drop + " }"
}
