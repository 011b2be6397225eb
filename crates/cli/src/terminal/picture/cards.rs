//! A grid of playing cards: a labelled row for each lane.

use popcade::table::{GridId, GridInfo, Layout, Legend, Piece, Place, Visibility};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::Scene;
use super::canvas::{Canvas, Look, Point, Scale};
use crate::terminal::theme::{ACCENT, BLACK, GRAY, WHITE, mix};

const LABEL_WIDTH: i32 = 12;
const CARD_WIDTH: i32 = 3;
const LOOSE: i32 = CARD_WIDTH + 1;
/// The columns that still show a card's rank when its neighbour overlaps it.
const TIGHT: i32 = 2;
/// How much of the end of a pile is shown.
const PILE_CARDS: i32 = 6;

pub(super) struct Cards<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) grid: GridId,
    pub(super) scale: Scale,
}

impl Cards<'_> {
    pub(super) fn fits(legend: &Legend, info: &GridInfo) -> bool {
        info.layout == Layout::Rows && legend.pieces().iter().any(|piece| piece.shape == "card")
    }

    fn info(&self) -> &GridInfo {
        &self.scene.animation.table().legend().grids()[usize::from(self.grid.0)]
    }

    /// The rows of a card, and of a lane.
    fn heights(&self) -> (i32, i32) {
        match self.scale {
            Scale::Large => (2, 3),
            Scale::Small => (1, 2),
            Scale::Tiny => (1, 1),
        }
    }

    /// As wide as a hand of every rank, if the window allows.
    pub(super) fn size(&self, window_width: u16) -> Size {
        const CARDS: i32 = 15;
        let width = |pitch| (LABEL_WIDTH + CARDS * pitch + CARD_WIDTH - pitch) as u16;
        let (card, lane) = self.heights();
        let height = i32::from(self.info().lanes) * lane - (lane - card);
        Size::new(window_width.clamp(width(TIGHT), width(LOOSE)), height as u16)
    }

    /// The top left of the card at `place`. A long hand is squeezed, and a pile shows its end.
    pub(super) fn point(&self, area: Rect, place: Place) -> Point {
        let room = i32::from(area.width) - LABEL_WIDTH - CARD_WIDTH;
        let last = self.last_used(place.slot.lane);
        let (pitch, first_shown) = match self.info().visibility {
            Visibility::Owner => {
                ([LOOSE, TIGHT].into_iter().find(|pitch| pitch * last <= room).unwrap_or(1), 0)
            }
            _ => (LOOSE, (last + 1 - PILE_CARDS).max(0)),
        };
        let column = (i32::from(place.slot.position) - first_shown).max(0);
        let down = i32::from(place.slot.lane) * self.heights().1;
        (i32::from(area.x) + LABEL_WIDTH + column * pitch, i32::from(area.y) + down)
    }

    /// The last slot of `lane` that holds a card, or that one is leaving.
    fn last_used(&self, lane: u16) -> i32 {
        let animation = self.scene.animation;
        let held = animation.table().lane(self.grid, lane).iter().rposition(Option::is_some);
        let leaving = animation.tween().into_iter().flat_map(|tween| tween.motions.values());
        let leaving = leaving.filter_map(|motion| motion.from);
        let leaving = leaving.filter(|from| (from.grid, from.slot.lane) == (self.grid, lane));
        leaving.map(|from| i32::from(from.slot.position)).fold(held.unwrap_or(0) as i32, i32::max)
    }

    pub(super) fn draw_labels(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let info = self.info();
        let theme = canvas.theme;
        for lane in 0..info.lanes {
            let seat = u8::try_from(lane).ok().filter(|_| info.visibility == Visibility::Owner);
            let name = match seat {
                Some(_) if seat == self.scene.viewer => "you".into(),
                Some(seat) => format!("seat {seat}"),
                None => info.name.chars().take(8).collect::<String>(),
            };
            let count = self.scene.animation.table().lane(self.grid, lane).iter().flatten().count();
            let x = area.x.into();
            let y = self.point(area, self.grid.at(lane, 0)).1;
            match (seat.is_some() && seat == self.scene.mover, seat.is_some() && count > 0) {
                (true, _) => canvas.put((x, y), &format!("▸ {name}"), theme.ink(ACCENT).bold()),
                (_, true) => canvas.put((x + 2, y), &name, Style::new().bold()),
                _ => canvas.put((x + 2, y), &name, theme.faint()),
            }
            if self.scale == Scale::Large {
                let cards = if count == 1 { "card" } else { "cards" };
                canvas.put((x + 2, y + 1), &format!("{count} {cards}"), theme.faint());
            }
        }
    }

    pub(super) fn draw_piece(
        &self,
        canvas: &mut Canvas<'_>,
        (x, y): Point,
        piece: Piece,
        look: Look,
    ) {
        let Some(info) = self.scene.animation.table().legend().piece(piece) else { return };
        let theme = canvas.theme;
        // Off white, to stand out from a light terminal too. Cards that overlap differ in shade.
        let is_darker = (x - i32::from(canvas.clip.x) - LABEL_WIDTH) % LOOSE == TIGHT;
        let paper = mix(WHITE, GRAY, if is_darker { 0.36 } else { 0.14 });
        let glyph = info.glyph.as_str();
        let (rank, suit) = match glyph.char_indices().next_back() {
            Some((last, _)) if info.shape == "card" => glyph.split_at(last),
            _ => (glyph, "★"),
        };
        let (rows, style) = match look {
            Look::Hidden if !theme.has_color() => (["▒▒▒"; 2], Style::new()),
            Look::Hidden => (["▞▚▞", "▚▞▚"], theme.ink_on(mix(ACCENT, BLACK, 0.3), ACCENT)),
            _ if !theme.has_color() => ([rank, suit], Style::new().reversed()),
            _ if info.shape == "joker" => ([rank, suit], theme.ink_on(WHITE, info.color).bold()),
            _ => ([rank, suit], theme.ink_on(info.color, paper).bold()),
        };
        let rows = match self.scale {
            Scale::Large if look == Look::Hidden => &rows[..],
            Scale::Large => &[rank, &format!(" {suit}")],
            _ if look == Look::Hidden => &rows[..1],
            _ => &[glyph],
        };
        for (y, row) in (y..).zip(rows) {
            let row = if row.width() <= CARD_WIDTH as usize { row } else { "?" };
            canvas.put((x, y), &format!("{row:3}"), style);
        }
    }

    pub(super) fn draw_pointer(&self, canvas: &mut Canvas<'_>, (x, y): Point) {
        match self.scale {
            Scale::Tiny => canvas.put((x, y), "[▲]", Style::new().bold().bg(Color::Reset)),
            _ => canvas.put((x, y + self.heights().0), "━▲━", Style::new().bold()),
        }
    }
}
