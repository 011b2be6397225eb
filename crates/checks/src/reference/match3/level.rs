//! A level, read afresh from the file that its setup writes.

use popcade::match3::Setup;
use toml_edit::{Item, TableLike, Value};

use super::board::{Kind, Piece};
use super::element::Element;
use super::grid::{BOARD, COVER, FLOOR, Grid, UNDER};
use super::style::{Mode, Style};
use super::values::{COLORS, LAYERS, color_named, list, numbers, size_of, words};
use crate::reference::settings_of;

pub(super) const BOOSTERS: [&str; 4] = ["extra_moves", "hammer", "free_swap", "shuffle"];

pub(super) struct Level {
    pub(super) grid: Grid,
    pub(super) style: Style,
    pub(super) moves: i64,
    pub(super) weights: Vec<u32>,
    pub(super) specials: bool,
    pub(super) slides: bool,
    pub(super) bonus: String,
    /// By name.
    pub(super) elements: Vec<Element>,
    /// By layer and cell.
    pub(super) layout: [Vec<Option<PieceSpec>>; 4],
    /// By cell.
    pub(super) spawner_at: Vec<Option<usize>>,
    pub(super) spawners: Vec<Spawner>,
    pub(super) goals: Vec<Goal>,
    /// The specials that the player brings.
    pub(super) start: Vec<PieceSpec>,
    points: Item,
    boosters: Item,
}

/// A piece, with what is left to chance.
#[derive(Clone, Copy)]
pub(super) struct PieceSpec {
    pub(super) piece: Piece,
    /// To have, or for a colour bomb to remember.
    pub(super) needs_color: bool,
    pub(super) needs_direction: bool,
}

pub(super) struct Spawner {
    pub(super) weights: Vec<u32>,
    pub(super) drops: Vec<Drop>,
}

pub(super) struct Drop {
    pub(super) spec: PieceSpec,
    pub(super) every: i64,
    pub(super) wait: i64,
    pub(super) on_board: Option<i64>,
    pub(super) total: Option<i64>,
    /// In per cent.
    pub(super) chance: i64,
}

pub(super) struct Goal {
    pub(super) name: String,
    pub(super) amount: i64,
    pub(super) is_all: bool,
}

impl Level {
    pub(super) fn of(setup: &Setup) -> Level {
        let file = settings_of(setup);
        let (file, get) = (file.as_item(), |key| file.get(key).cloned().unwrap_or_default());
        let mut elements: Vec<_> = entries(file, "elements").map(Element::read).collect();
        elements.sort_by(|a, b| a.name.cmp(&b.name));
        let mut grid = Grid::new(setup.rows().into(), setup.columns().into());
        let board = letters(file, "board", &grid);
        grid.is_open = board.iter().map(|letter| !"#_".contains(*letter)).collect();
        grid.is_pipe = board.iter().map(|&letter| letter == '_').collect();
        grid.is_exit = letters(file, "exits", &grid).iter().map(|&letter| letter == 'E').collect();
        for portal in list(file.get("portals")).filter_map(Value::as_inline_table) {
            let [from, to] = ["from", "to"].map(|end| numbers(TableLike::get(portal, end)));
            let [from, to] = [from, to].map(|at| grid.cell(at[0] as usize, at[1] as usize));
            grid.portal[from] = Some(to);
        }
        let kinds: Vec<_> = entries(file, "spawner").collect();
        let kind_of = |letter| kinds.iter().position(|kind| kind.0.starts_with(letter));
        let goals = entries(file, "goals").zip(setup.goals());
        let mut level = Level {
            style: Style::read(file),
            moves: setup.moves().into(),
            weights: numbers(file.get("weights")),
            specials: get("specials").as_bool() == Some(true),
            slides: get("slides").as_bool() == Some(true),
            bonus: get("bonus").as_str().unwrap_or_default().into(),
            elements,
            layout: Default::default(),
            spawner_at: letters(file, "spawners", &grid).into_iter().map(kind_of).collect(),
            spawners: Vec::new(),
            goals: goals
                .map(|((name, typed), (_, amount))| Goal {
                    name: name.into(),
                    amount: typed.as_integer().unwrap_or(amount as i64),
                    is_all: typed.is_str(),
                })
                .collect(),
            start: Vec::new(),
            points: get("points"),
            boosters: get("boosters"),
            grid,
        };
        level.layout = [UNDER, FLOOR, BOARD, COVER].map(|layer| level.read_layer(file, layer));
        level.spawners = kinds.iter().map(|kind| level.read_spawner(kind.1)).collect();
        level.start = words(file.get("start")).map(|name| level.read_piece(name)).collect();
        level
    }

    pub(super) fn points(&self, key: &str) -> i64 {
        self.points.get(key).and_then(Item::as_integer).unwrap_or(0)
    }

    pub(super) fn booster(&self, key: &str) -> i64 {
        self.boosters.get(key).and_then(Item::as_integer).unwrap_or(0)
    }

    pub(super) fn goal(&self, name: &str) -> Option<usize> {
        self.goals.iter().position(|goal| goal.name == name)
    }

    pub(super) fn element_of(&self, piece: Piece) -> &Element {
        &self.elements[piece.element().expect("it is no tile")]
    }

    /// A special that has or remembers `color`, if in this level it can.
    pub(super) fn special(&self, kind: Kind, color: u8) -> Piece {
        match kind {
            Kind::ColorBomb if self.style.mode == Mode::Blast => {
                Piece { memory: color, ..Piece::new(kind, 0) }
            }
            Kind::ColorBomb => Piece::new(kind, 0),
            _ => Piece::new(kind, if self.style.is_colorless { 0 } else { color }),
        }
    }

    /// A piece of an element, as growth and paint make it.
    pub(super) fn fresh(&self, index: usize) -> Piece {
        let element = &self.elements[index];
        let left = if element.countdown > 0 { element.countdown } else { element.hp };
        let needs = std::array::from_fn(|entry| element.needs.get(entry).copied().unwrap_or(0));
        Piece { left, needs, ..Piece::new(Kind::Element(index), 0) }
    }

    fn read_layer(&self, file: &Item, layer: usize) -> Vec<Option<PieceSpec>> {
        let grid = &self.grid;
        let letters = letters(file, LAYERS[layer], &self.grid);
        let mut specs = vec![None; grid.cells().len()];
        for (row, column) in (0..grid.rows).flat_map(|r| (0..grid.columns).map(move |c| (r, c))) {
            let letter = letters[grid.cell(row, column)];
            if ".#_0".contains(letter) || specs[grid.cell(row, column)].is_some() {
                continue;
            }
            let own = file.get("symbols").and_then(|all| all.get(letter.to_string())?.as_str());
            let own =
                own.map(|words| self.read_piece(words)).filter(|&own| self.layer(own) == layer);
            let mut spec = own.unwrap_or_else(|| self.read_piece(&built_in(layer, letter)));
            let (rows, columns) = spec.piece.size;
            if spec.piece.element().is_some() {
                spec.piece.id = (1 + layer * specs.len() + grid.cell(row, column)) as u32;
            }
            for part in (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c))) {
                spec.piece.part = part;
                specs[grid.cell(row + part.0, column + part.1)] = Some(spec);
            }
        }
        specs
    }

    fn read_spawner(&self, spawner: &Item) -> Spawner {
        let drops = list(spawner.get("drops")).filter_map(Value::as_inline_table).map(|drop| {
            let number = |key| drop.get(key).and_then(Value::as_integer);
            Drop {
                spec: self.read_piece(drop["piece"].as_str().unwrap_or_default()),
                every: number("every").unwrap_or(1),
                wait: number("wait").unwrap_or(0),
                on_board: number("on_board"),
                total: number("total"),
                chance: number("chance").unwrap_or(100),
            }
        });
        Spawner { weights: numbers(spawner.get("weights")), drops: drops.collect() }
    }

    pub(super) fn layer(&self, spec: PieceSpec) -> usize {
        spec.piece.element().map_or(BOARD, |index| self.elements[index].layer)
    }

    /// Reads words such as `red wrapped` or `slab 3 2x2`.
    pub(super) fn read_piece(&self, words: &str) -> PieceSpec {
        let mut piece = Piece::new(Kind::Plain, 0);
        let mut has_color = true;
        for word in words.split(' ') {
            if let Some(color) = color_named(word) {
                piece.color = color;
            } else if let Some(index) = self.elements.iter().position(|known| known.name == word) {
                let element = &self.elements[index];
                piece = Piece { color: piece.color, size: element.size, ..self.fresh(index) };
                has_color = element.matches && element.layer == BOARD;
            } else if let Some(size) = size_of(word) {
                piece.size = size;
            } else if let Ok(number) = word.parse() {
                piece.left = number;
            } else {
                piece.kind = match word {
                    "row" | "striped" => Kind::Row,
                    "column" => Kind::Column,
                    "wrapped" => Kind::Wrapped,
                    "color_bomb" => Kind::ColorBomb,
                    "flyer" => Kind::Flyer,
                    _ => Kind::Plain,
                };
            }
        }
        let mut needs_color = has_color && piece.color == 0;
        if piece.kind.is_special() {
            needs_color &= self.special(piece.kind, 1) != self.special(piece.kind, 0);
            piece = self.special(piece.kind, piece.color);
        }
        let needs_direction = words.split(' ').any(|word| word == "striped");
        PieceSpec { piece, needs_color, needs_direction }
    }
}

fn built_in(layer: usize, letter: char) -> String {
    const LETTERS: &str = "?HVW*JD~LCSXBITKF";
    const PIECES: &str = "tile row column wrapped color_bomb jelly sand carpet lock crate slab \
                          chocolate barrel ingredient countdown shell flyer";
    match (layer, letter.to_digit(10)) {
        (FLOOR, Some(layers)) => format!("jelly {layers}"),
        (COVER, Some(layers)) => format!("lock {layers}"),
        (_, Some(color)) => COLORS[color as usize - 1].into(),
        (_, None) => {
            let piece = LETTERS.find(letter).and_then(|index| PIECES.split(' ').nth(index));
            piece.unwrap_or_else(|| panic!("the plain engine has no symbol {letter}")).into()
        }
    }
}

/// The letters of a grid, by cell; all `.` if the file has no such grid.
fn letters(file: &Item, key: &str, grid: &Grid) -> Vec<char> {
    let mut letters = vec!['.'; grid.cells().len()];
    for (row, line) in file.get(key).and_then(Item::as_str).unwrap_or("").lines().enumerate() {
        line.chars().enumerate().for_each(|(column, c)| letters[grid.cell(row, column)] = c);
    }
    letters
}

fn entries<'a>(file: &'a Item, key: &str) -> impl Iterator<Item = (&'a str, &'a Item)> + use<'a> {
    file.get(key).and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter)
}
