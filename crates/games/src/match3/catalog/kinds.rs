//! The kinds of piece in a level's legend: their numbers, names and looks.

use popcade_core::{Part, PieceInfo, Slot};

use crate::match3::FIRST_RULES;
use crate::match3::element::{Element, Food};
use crate::match3::level::Level;
use crate::match3::piece::{Color, Content, Layer, Size, color_name};
use crate::match3::special::{Look, Special};

const SHAPES: [&str; 7] = ["circle", "square", "diamond", "triangle", "hexagon", "star", "heart"];
const TINTS: [u32; 7] =
    [0xe5_48_4d, 0x30_a4_6c, 0x3e_7b_fa, 0xf2_b7_05, 0x9d_5b_d2, 0xf7_6b_15, 0x12_b5_cb];
/// Of a special that has no colour in this level.
const POWERUP_TINT: [u8; 3] = [0x5b, 0x63, 0x78];

/// The numbering of kinds of piece. Adding a colour to a base gives the kind of that colour.
#[derive(Debug)]
pub(super) struct Kinds {
    /// By the code of a special, with 0 for plain tiles.
    pub(super) tiles: [u8; 1 << Special::BITS],
    /// By element.
    pub(super) elements: Vec<u8>,
    /// By layer and slot: the kind of the part of a large piece that starts there, or 0.
    pub(super) parts: [Vec<usize>; 4],
    /// By kind, from kind 1.
    pub(super) meanings: Vec<Content>,
    /// For each kind that shows a later stage: the kind at stage 0, that stage, and itself. Sorted.
    stages: Vec<([u8; 2], u8)>,
}

impl Kinds {
    pub(super) fn of(level: &Level, specials: &[Special]) -> (Kinds, Vec<PieceInfo>) {
        let mut list = PieceList::default();
        let mut tiles = [0; _];
        let (first, later): (Vec<Special>, Vec<Special>) =
            specials.iter().partition(|special| special.info().since == FIRST_RULES);
        tiles[0] = list.add_colors(level, Content::default(), tile);
        for special in first {
            tiles[special as usize] = list.add_special(level, special);
        }
        let elements = level.each_element().map(|(index, _)| list.add_element(level, index));
        let elements = elements.collect();
        let parts = list.add_parts(level);
        for special in later {
            tiles[special as usize] = list.add_special(level, special);
        }
        let stages = list.add_stages(level);
        let (meanings, pieces) = list.0.into_iter().unzip();
        (Kinds { tiles, elements, parts, meanings, stages }, pieces)
    }

    /// The kind that shows `kind` at a later `stage`.
    pub(super) fn at_stage(&self, kind: u8, stage: u8) -> u8 {
        let found = self.stages.binary_search_by_key(&[kind, stage], |entry| entry.0);
        found.map_or(kind, |index| self.stages[index].1)
    }
}

/// The kinds of piece so far, each with its meaning. Past 255 of them the numbers that it returns
/// wrap, but the legend is then refused.
#[derive(Default)]
struct PieceList(Vec<(Content, PieceInfo)>);

impl PieceList {
    /// Returns its kind.
    fn add(&mut self, content: Content, info: PieceInfo) -> u8 {
        self.0.push((content, info));
        self.0.len() as u8
    }

    /// Adds a kind for each colour, and returns their base.
    fn add_colors(
        &mut self,
        level: &Level,
        content: Content,
        info: impl Fn(Color) -> PieceInfo,
    ) -> u8 {
        let base = self.0.len() as u8;
        for color in 1..=level.colors() {
            self.add(Content { color, ..content }, info(color));
        }
        base
    }

    fn add_special(&mut self, level: &Level, special: Special) -> u8 {
        let content = Content::tile(0, Some(special));
        let name = special.name();
        let glyph = special.info().glyph;
        match special.info().look {
            Look::Badge(shape) if level.style.colorless => {
                self.add(content, PieceInfo::new(name, glyph, POWERUP_TINT, shape))
            }
            Look::Colorless { .. } if level.style.bombs_remember() => {
                self.add_colors(level, content, |color| {
                    let mut info = badged(color, name, glyph, name);
                    info.shape = name.into();
                    info.badge = None;
                    info
                })
            }
            Look::Badge(badge) => {
                self.add_colors(level, content, |color| badged(color, name, glyph, badge))
            }
            Look::Colorless { tint } => self.add(content, PieceInfo::new(name, glyph, tint, name)),
        }
    }

    fn add_element(&mut self, level: &Level, index: u8) -> u8 {
        let content = Content { element: Some(index), ..Content::default() };
        let element @ Element { name, glyph, shape, .. } = level.element(index);
        if element.has_color() {
            self.add_colors(level, content, |color| badged(color, name, *glyph, shape))
        } else {
            self.add(content, element_info(element))
        }
    }

    /// Adds each part of each size of large piece once, and returns [`Kinds::parts`].
    fn add_parts(&mut self, level: &Level) -> [Vec<usize>; 4] {
        let mut parts = Layer::ALL.map(|_| vec![0; level.ground.len()]);
        for placed in level.placed.iter().filter(|placed| placed.spec.size != Size::ONE) {
            let content = Content { count: 0, ..placed.spec.content };
            let element = level.element(content.element.expect("only elements are large"));
            let corner = placed.corner;
            for slot in placed.slots() {
                let within = Slot::new(slot.lane - corner.lane, slot.position - corner.position);
                let part = (content, part_info(element, placed.spec.size, within));
                let index = self.0.iter().position(|other| *other == part).unwrap_or(self.0.len());
                if index == self.0.len() {
                    self.0.push(part);
                }
                parts[placed.layer as usize][level.index(slot)] = index + 1;
            }
        }
        parts
    }

    /// Adds the later stages of the elements that have them, and returns [`Kinds::stages`].
    fn add_stages(&mut self, level: &Level) -> Vec<([u8; 2], u8)> {
        let mut stages = Vec::new();
        for index in 0..self.0.len() {
            let (content, fresh) = self.0[index].clone();
            let Some(element) = content.element.map(|index| level.element(index)) else { continue };
            if !element.needs_second_rules() || element.has_color() {
                continue;
            }
            let is_first_cell = match fresh.part {
                Some(part) => part.slot == Slot::new(0, 0),
                None => level
                    .piece_specs()
                    .any(|spec| spec.content.element == content.element && spec.size == Size::ONE),
            };
            self.0[index].1 = staged(&fresh, element, 0, is_first_cell);
            let partly_met = partly_met_stages(element).filter(|_| is_first_cell);
            for stage in partly_met.chain(element.linked.then_some(Content::SPENT)) {
                let info = staged(&fresh, element, stage, is_first_cell);
                let kind = self.add(Content { stage, ..content }, info);
                stages.push(([(index + 1) as u8, stage], kind));
            }
        }
        stages
    }
}

/// The stages at which some of an element's `needs` are met, and some are left. Entries of one
/// colour are always met in their order.
fn partly_met_stages(element: &Element) -> impl Iterator<Item = u8> {
    let all_met = ((1u16 << element.needs.len()) - 1) as u8;
    (1..all_met).filter(|&stage| {
        element.needs_left(stage).all(|(left, color)| {
            element.needs_left(!stage).all(|(met, other)| other != color || met < left)
        })
    })
}

/// How one cell of an element looks at a `stage`. Its badge lists its traits for viewers to draw.
fn staged(fresh: &PieceInfo, element: &Element, stage: u8, is_first_cell: bool) -> PieceInfo {
    let mut info = fresh.clone();
    let mut traits = Vec::new();
    traits.extend(element.linked.then(|| "linked".to_string()));
    traits.extend(element.rides.then(|| "rides".to_string()));
    if let Some(Food::Color(color)) = element.fed_by {
        traits.push(format!("fed:{color}"));
    }
    let needs = element.needs_left(stage).map(|(_, color)| color);
    if stage == Content::SPENT {
        info.name += " spent";
        info.glyph.make_ascii_lowercase();
        traits.push("spent".into());
    } else if let Some(first) = needs.clone().next().filter(|_| is_first_cell) {
        let numbers: String = needs.map(|color| color.to_string()).collect();
        info.name += &format!(" needs {numbers}");
        info.glyph.insert_str(0, &first.to_string());
        info.color = tile(first).color;
        traits.push(format!("needs:{numbers}"));
    }
    info.badge = (!traits.is_empty()).then(|| traits.join(" "));
    info
}

fn tile(color: Color) -> PieceInfo {
    let index = usize::from(color) - 1;
    let [_, tint @ ..] = TINTS[index].to_be_bytes();
    PieceInfo::new(color_name(color), color.to_string(), tint, SHAPES[index])
}

fn badged(color: Color, name: &str, glyph: char, badge: &str) -> PieceInfo {
    let mut tile = tile(color);
    tile.name = format!("{} {name}", tile.name);
    tile.glyph.push(glyph);
    tile.badge = Some(badge.into());
    tile
}

fn element_info(element: &Element) -> PieceInfo {
    PieceInfo::new(&element.name, element.glyph, element.tint, &element.shape)
}

fn part_info(element: &Element, size: Size, slot: Slot) -> PieceInfo {
    let mut info = element_info(element);
    info.name =
        format!("{} {size} ({},{})", element.name, size.rows - 1 - slot.position, slot.lane);
    info.part = Some(Part { slot, lanes: size.columns, depth: size.rows });
    info
}
