//! A panel of cells: its frame, its tiles and what points at them.

use std::cmp::Ordering;

use popcade::frame::Area;
use popcade::table::{GridId, GridInfo, Legend, Part, Piece, PieceInfo, Place, Target};
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Widget};

use unicode_width::UnicodeWidthStr;

use super::Pointer;
use super::art::{self, Edge};
use super::canvas::{Canvas, Look, Point, Scale};
use crate::terminal::theme::{BLACK, GRAY, Rgb, WHITE, ink_for, mix};

/// The grids of one panel, drawn over each other in a frame.
pub(super) struct Board<'a> {
    pub(super) legend: &'a Legend,
    /// From the back to the front. There is at least one.
    pub(super) layers: Vec<(GridId, &'a GridInfo)>,
    /// Where the grid being drawn lies: under the one in which pieces fall, or over it.
    height: Ordering,
    is_large: bool,
    /// Whether its columns are drawn one under another, as the pairs of a match are.
    is_stacked: bool,
    is_titled: bool,
}

impl<'a> Board<'a> {
    pub(super) fn new(legend: &'a Legend, grid: GridId, scale: Scale) -> Board<'a> {
        let panel = legend.grids()[usize::from(grid.0)].panel;
        let layers: Vec<_> = legend.grid_ids().filter(|(_, info)| info.panel == panel).collect();
        let has_falls = |&id: &GridId| {
            legend.verbs().iter().any(|verb| verb.keeps_order && verb.target == Target::Grid(id))
        };
        let main = layers.iter().map(|layer| layer.0).find(has_falls);
        let height = main.map_or(Ordering::Equal, |main| grid.cmp(&main));
        let is_titled = panel != legend.grids()[0].panel;
        Board {
            legend,
            layers,
            height,
            is_large: scale == Scale::Large,
            is_stacked: false,
            is_titled,
        }
    }

    /// The same board as one of a match's, which their places tell apart.
    pub(super) fn in_match(self) -> Board<'a> {
        let is_stacked = Area::of(self.layers[0].1) == Area::Queue;
        Board { is_stacked, is_titled: false, ..self }
    }

    fn row_and_column(&self, place: Place) -> (i32, i32) {
        let (row, column) = self.legend.row_and_column(place);
        let lane_height = i32::from(self.layers[0].1.depth) + 1;
        if self.is_stacked { (row + column * lane_height, 0) } else { (row, column) }
    }

    fn pitch(&self) -> Point {
        if self.is_large { (5, 2) } else { (3, 1) }
    }

    pub(super) fn size(&self) -> Size {
        let (grid, info) = self.layers[0];
        let (across, down) = self.pitch();
        let ends = [grid.at(info.lanes - 1, 0), grid.at(info.lanes - 1, info.depth - 1)];
        let [a, b] = ends.map(|end| self.row_and_column(end));
        let rows = a.0.max(b.0) + 1;
        let columns = a.1.max(b.1) + 1;
        Size::new((columns * across + 2) as u16, (rows * down + 2) as u16)
    }

    /// The top left of the cell of `place`, in a board that fills `area`.
    pub(super) fn point(&self, area: Rect, place: Place) -> Point {
        let (row, column) = self.row_and_column(place);
        let (across, down) = self.pitch();
        (i32::from(area.x) + 1 + column * across, i32::from(area.y) + 1 + row * down)
    }

    pub(super) fn inside(area: Rect) -> Rect {
        area.inner(Margin::new(1, 1))
    }

    /// The middle of the cell at `point`.
    fn center(&self, (x, y): Point) -> Point {
        (x + self.pitch().0 / 2, y)
    }

    /// Draws the frame, and a dot in each cell that is in play.
    pub(super) fn draw_ground(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let faint = canvas.theme.faint();
        let frame = Block::bordered().border_type(BorderType::Rounded).border_style(faint);
        let (grid, info) = self.layers[0];
        let title = if self.is_titled { info.name.as_str() } else { "" };
        frame.title(title).render(area, canvas.buffer);
        for place in
            (0..info.lanes).flat_map(|lane| (0..info.depth).map(move |at| grid.at(lane, at)))
        {
            let point = self.point(area, place);
            if place.slot.position >= info.depth - info.hidden {
                let line = "╌".repeat(self.pitch().0 as usize);
                canvas.put((point.0, point.1 + self.pitch().1 - 1), &line, faint);
            } else if self.layers.iter().any(|(_, layer)| layer.has(place.slot)) {
                canvas.put(self.center(point), "·", faint);
            }
        }
        // A fixture stands just outside its cell if there is room, and else in it.
        for &(grid, info) in &self.layers {
            for fixture in &info.fixtures {
                let (symbol, edge) = art::fixture(&fixture.name);
                let (x, y) = self.center(self.point(area, Place { grid, slot: fixture.slot }));
                let (row, column) = self.legend.row_and_column(Place { grid, slot: fixture.slot });
                let is_cell = |row: i32| {
                    let place = self.legend.place_at(grid, row.try_into().ok()?, column as u16)?;
                    Some(info.has(place.slot))
                };
                let point = match edge {
                    Edge::Top if is_cell(row - 1) != Some(true) => (x, y - 1),
                    Edge::Bottom if is_cell(row + 1) != Some(true) => (x, y + self.pitch().1),
                    _ => (x, y),
                };
                canvas.put(
                    point,
                    symbol,
                    if edge == Edge::Bottom { Style::new().bold() } else { faint },
                );
            }
        }
    }

    pub(super) fn draw_piece(
        &self,
        canvas: &mut Canvas<'_>,
        point: Point,
        piece: Piece,
        look: Look,
    ) {
        let Some(info) = self.legend.piece(piece) else { return };
        let color = if look == Look::Lit { mix(info.color, WHITE, 0.7) } else { info.color };
        match (look, self.height) {
            (Look::Hidden, _) => self.draw_tile(canvas, point, " ? ", GRAY, [false; 3]),
            (Look::Bursting(age), _) => {
                let sparks = ["·✶·", "˙+˙", "˙ ˙"][((age * 3.0) as usize).min(2)];
                let (x, y) = self.center(point);
                canvas.put((x - 1, y), sparks, canvas.theme.ink(info.color).bold());
            }
            (_, Ordering::Less) => {
                self.draw_floor(canvas, point, art::symbol(info), color, piece.number())
            }
            (_, Ordering::Greater) => self.draw_bars(canvas, point, color, piece.number()),
            (_, Ordering::Equal) => {
                let face = art::face(art::symbol(info), info.badge.as_deref(), piece.number());
                // A large piece is labelled once, unless only labels can show its extent.
                let is_top_left =
                    |part: Part| (part.slot.lane, part.slot.position + 1) == (0, part.depth);
                let is_labelled = info.part.is_none_or(is_top_left) || !canvas.theme.has_color();
                self.draw_tile(
                    canvas,
                    point,
                    if is_labelled { &face } else { "   " },
                    color,
                    joins(info),
                );
            }
        }
    }

    /// A key cap, which runs into its neighbours on the sides that it `joins`.
    fn draw_tile(
        &self,
        canvas: &mut Canvas<'_>,
        (x, y): Point,
        face: &str,
        color: Rgb,
        joins: [bool; 3],
    ) {
        let theme = canvas.theme;
        let [left, right, below] = joins;
        let face_style = theme.ink_on(ink_for(color), color).bold();
        if !self.is_large {
            // A small tile would hide the layers under it, so there only its symbol is drawn.
            let is_bare = self.layers.len() > 1 && joins == [false; 3] || !theme.has_color();
            let style = if is_bare { theme.ink(color).bold() } else { face_style };
            for (x, letter) in (x..)
                .zip(face.chars())
                .filter(|&(_, c)| c != ' ' || !is_bare || self.layers.len() == 1)
            {
                canvas.put((x, y), letter.encode_utf8(&mut [0; 4]), style);
            }
            return;
        }
        if theme.has_color() {
            let side = |joins, half| if joins { "█" } else { half };
            let row = format!("{}███{}", side(left, "▐"), side(right, "▌"));
            canvas.put((x, y), &row, theme.ink(color));
            let side = |joins, quarter| if joins { "▀" } else { quarter };
            let lip = format!("{}▀▀▀{}", side(left, "▝"), side(right, "▘"));
            let (lip, shade) = if below { (&row, color) } else { (&lip, mix(color, BLACK, 0.28)) };
            canvas.put((x, y + 1), lip, theme.ink(shade));
        }
        canvas.put((x + 1, y), face, face_style);
    }

    fn draw_floor(
        &self,
        canvas: &mut Canvas<'_>,
        (x, y): Point,
        texture: &str,
        color: Rgb,
        layers: u8,
    ) {
        let theme = canvas.theme;
        let texture = if texture.width() == 1 { texture } else { "░" };
        // Small symbols stand straight on the floor, which must be dark enough for them.
        let shade = if self.is_large { 0.0 } else { 0.4 };
        let (fill, style) = match (theme.has_color(), layers) {
            (true, 0 | 1) => (" ", theme.ink_on(BLACK, mix(color, BLACK, shade))),
            (true, _) => (" ", theme.ink_on(BLACK, mix(color, BLACK, shade + 0.3))),
            (false, 0 | 1) => (texture, theme.faint()),
            (false, _) => ("▒", Style::new()),
        };
        let (across, down) = self.pitch();
        (y..y + down).for_each(|y| canvas.put((x, y), &fill.repeat(across as usize), style));
    }

    fn draw_bars(&self, canvas: &mut Canvas<'_>, (x, y): Point, color: Rgb, layers: u8) {
        let style = canvas.theme.ink(color).bold();
        let (across, _) = self.pitch();
        let count = if (2..=9).contains(&layers) { layers.to_string() } else { "╪".into() };
        if self.is_large {
            canvas.put((x, y + 1), &format!("╚╪{count}╪╝"), style);
        }
        canvas.put((x, y), "╟", style);
        canvas.put((x + across - 1, y), "╢", style);
    }

    pub(super) fn draw_pointer(&self, canvas: &mut Canvas<'_>, (x, y): Point, pointer: Pointer) {
        let theme = canvas.theme;
        let (across, _) = self.pitch();
        let ghost =
            if let Pointer::Ghost(piece) = pointer { self.legend.piece(piece) } else { None };
        // Solid bars of the terminal's own ink show against any piece or floor.
        let solid = Style::new().bg(Color::Reset).reversed().bold();
        let (corners, style) = match (pointer, ghost) {
            (_, Some(info)) => (["╭", "╮", "╰", "╯", "(", ")"], theme.ink(info.color).bold()),
            (Pointer::Held, _) => (["▶", "◀", " ", " ", "▶", "◀"], solid),
            _ => (["┏", "┓", "┗", "┛", "[", "]"], solid),
        };
        let rows = if self.is_large { &corners[..4] } else { &corners[4..] };
        for (y, sides) in (y..).zip(rows.chunks(2)) {
            canvas.put((x, y), sides[0], style);
            canvas.put((x + across - 1, y), sides[1], style);
        }
        if let Some(info) = ghost {
            if self.is_large {
                canvas.put((x + 1, y), "   ", style);
                canvas.put((x + 1, y + 1), "───", style);
            }
            canvas.put(self.center((x, y)), art::symbol(info), style);
        }
    }
}

/// Whether a piece goes on to the left, to the right and below.
fn joins(info: &PieceInfo) -> [bool; 3] {
    info.part.map_or([false; 3], |part| {
        [part.slot.lane > 0, part.slot.lane + 1 < part.lanes, part.slot.position > 0]
    })
}
