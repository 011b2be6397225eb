//! Where each panel stands, and where each piece is at this moment.

use std::collections::BTreeSet;

use popcade::frame::Tween;
use popcade::table::{GridId, Motion, Piece, Place};
use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Position, Rect, Size};

use super::board::Board;
use super::canvas::{Canvas, Look, Point, Scale};
use super::cards::Cards;
use super::{Pointer, Scene, versus};
use crate::terminal::theme::Theme;

/// Boards side by side, and rows of cards beneath them.
pub(super) struct Stage {
    scale: Scale,
    /// The area of each grid that is shown, from the stage's top left.
    areas: Vec<Option<Rect>>,
    /// The rows under the lowest of them.
    foot: u16,
}

/// What draws a grid.
enum Painter<'a> {
    Board(Board<'a>),
    Cards(Cards<'a>),
}

impl Stage {
    /// The ways to lay out `scene`, from the largest.
    pub(super) fn choices(scene: &Scene<'_>, window_width: u16) -> impl Iterator<Item = Stage> {
        [Scale::Large, Scale::Small, Scale::Tiny]
            .map(|scale| Stage::new(scene, scale, window_width))
            .into_iter()
    }

    fn new(scene: &Scene<'_>, scale: Scale, window_width: u16) -> Stage {
        let legend = scene.animation.table().legend();
        let mut stage = Stage { scale, areas: vec![None; legend.grids().len()], foot: 0 };
        if scene.scoreboard.is_some() {
            let size = |grid| Board::new(legend, GridId(grid), scale).in_match().size();
            let areas = versus::areas(size(0), size(1)).map(Some).into();
            return Stage { scale, areas, foot: versus::FOOT };
        }
        let mut grids: Vec<_> = legend.grid_ids().collect();
        grids.sort_by_key(|(_, info)| Cards::fits(legend, info));
        for (grid, _) in grids {
            let Size { width, height } = stage.size();
            let after = |end: u16, gap| if end == 0 { 0 } else { end.saturating_add(gap) };
            let place = |x, y, size: Size| Rect::new(x, y, size.width, size.height);
            let area = match stage.painter(scene, grid) {
                Painter::Cards(cards) => {
                    place(0, after(height, (scale != Scale::Tiny).into()), cards.size(window_width))
                }
                Painter::Board(board) => (board.layers.iter())
                    .find_map(|&(layer, _)| stage.area(layer))
                    .unwrap_or(place(after(width, 1), 0, board.size())),
            };
            stage.areas[usize::from(grid.0)] = Some(area);
        }
        stage
    }

    pub(super) fn size(&self) -> Size {
        let all = self.areas.iter().flatten().fold(Rect::ZERO, |all, &area| all.union(area));
        Size::new(all.width, all.height + self.foot)
    }

    /// Where the sidebar is tucked in, if it is.
    pub(super) fn nook(&self) -> Option<Position> {
        let last = self.areas.iter().flatten().max_by_key(|area| area.x)?;
        (self.scale == Scale::Tiny && last.x > 0).then(|| Position::new(last.x + 1, last.bottom()))
    }

    fn area(&self, grid: GridId) -> Option<Rect> {
        *self.areas.get(usize::from(grid.0))?
    }

    fn painter<'a>(&self, scene: &'a Scene<'a>, grid: GridId) -> Painter<'a> {
        let legend = scene.animation.table().legend();
        match &legend.grids()[usize::from(grid.0)] {
            info if Cards::fits(legend, info) => {
                Painter::Cards(Cards { scene, grid, scale: self.scale })
            }
            _ if scene.scoreboard.is_some() => {
                Painter::Board(Board::new(legend, grid, self.scale).in_match())
            }
            _ => Painter::Board(Board::new(legend, grid, self.scale)),
        }
    }

    pub(super) fn draw(
        &self,
        scene: &Scene<'_>,
        theme: Theme,
        corner: Position,
        buffer: &mut Buffer,
    ) {
        let offset = Offset { x: corner.x.into(), y: corner.y.into() };
        let legend = scene.animation.table().legend();
        let panel = |(grid, _)| Some((self.area(grid)?.offset(offset), self.painter(scene, grid)));
        let panels: Vec<_> = legend.grid_ids().map(panel).collect();
        let whole = Rect::from((corner, self.size()));
        Drawing { scene, panels, whole, canvas: Canvas { buffer, clip: whole, theme } }.draw();
    }
}

struct Drawing<'a> {
    scene: &'a Scene<'a>,
    /// By grid.
    panels: Vec<Option<(Rect, Painter<'a>)>>,
    whole: Rect,
    canvas: Canvas<'a>,
}

impl Drawing<'_> {
    fn draw(mut self) {
        let table = self.scene.animation.table();
        let tweens = self.scene.animation.tweens();
        for (area, painter) in self.panels.iter().flatten() {
            match painter {
                Painter::Board(board) => board.draw_ground(&mut self.canvas, *area),
                Painter::Cards(cards) => cards.draw_labels(&mut self.canvas, *area),
            }
        }
        let motions = tweens.iter().flat_map(|tween| tween.motions.values());
        let moving: BTreeSet<Place> = motions.filter_map(|motion| motion.to).collect();
        let mut resting = table.pieces().filter(|(place, _)| !moving.contains(place)).peekable();
        for (grid, _) in table.legend().grid_ids() {
            while let Some((place, piece)) = resting.next_if(|(place, _)| place.grid == grid) {
                let is_marked = tweens.iter().any(|tween| tween.marks.contains(&place));
                let look = if is_marked { Look::Lit } else { Look::Plain };
                self.draw_piece(place, self.point(place), piece, look);
            }
            let is_in_front =
                |m: &&Motion| m.from.max(m.to).is_some_and(|place| place.grid == grid);
            for tween in tweens {
                for motion in tween.motions.values().filter(is_in_front) {
                    self.draw_motion(motion, tween);
                }
            }
        }
        self.canvas.clip = self.whole;
        self.scene.pointers.iter().for_each(|&(place, pointer)| self.draw_pointer(place, pointer));
        if let Some(scoreboard) = &self.scene.scoreboard {
            let areas: Vec<_> = self.panels.iter().flatten().map(|(area, _)| *area).collect();
            scoreboard.draw(&mut self.canvas, table, &areas);
        }
    }

    fn draw_motion(&mut self, motion: &Motion, tween: &Tween) {
        /// The share of a pop for which the piece blinks before it bursts.
        const BLINKING: f32 = 0.6;
        let progress = tween.progress();
        let piece = motion.piece;
        let between = |from: Option<Point>, to: Option<Point>, share: f32| {
            let along = |from: i32, to: i32| from + ((to - from) as f32 * share).round() as i32;
            from.zip(to).map(|(from, to)| (along(from.0, to.0), along(from.1, to.1))).or(to)
        };
        match (motion.from, motion.to) {
            (Some(from), None) => {
                let look = match progress {
                    BLINKING.. => Look::Bursting((progress - BLINKING) / (1.0 - BLINKING)),
                    _ if (progress * 5.0) as u8 == 1 => Look::Plain,
                    _ => Look::Lit,
                };
                self.draw_piece(from, self.point(from), piece, look);
            }
            (from, Some(to)) if from.is_none() || tween.drops.contains_key(&motion.id) => {
                let start = tween.drops.get(&motion.id).copied().unwrap_or(to);
                let point = between(self.point(start), self.point(to), progress * progress);
                self.draw_piece(to, point, piece, Look::Plain);
            }
            (Some(from), Some(to)) if from == to => {
                self.draw_piece(to, self.point(to), piece, Look::Lit)
            }
            (Some(from), Some(to)) => {
                let slowing = if tween.is_fall { 1.0 } else { 3.0 - 2.0 * progress };
                let eased = progress * progress * slowing;
                let point = between(self.point(from), self.point(to), eased);
                // A card turns over halfway.
                let side = if progress < 0.5 && self.point(from).is_some() { from } else { to };
                self.draw_piece_within(self.whole, side, point, piece, Look::Plain);
            }
            (None, _) => {}
        }
    }

    fn panel(&self, place: Place) -> Option<&(Rect, Painter<'_>)> {
        self.panels.get(usize::from(place.grid.0))?.as_ref()
    }

    fn point(&self, place: Place) -> Option<Point> {
        self.panel(place).map(|(area, painter)| match painter {
            Painter::Board(board) => board.point(*area, place),
            Painter::Cards(cards) => cards.point(*area, place),
        })
    }

    /// Draws a piece of `place` at `point`, kept inside its board's frame.
    fn draw_piece(&mut self, place: Place, point: Option<Point>, piece: Piece, look: Look) {
        let clip = match self.panel(place) {
            Some((area, Painter::Board(_))) => Board::inside(*area),
            _ => self.whole,
        };
        self.draw_piece_within(clip, place, point, piece, look);
    }

    fn draw_piece_within(
        &mut self,
        clip: Rect,
        place: Place,
        point: Option<Point>,
        piece: Piece,
        look: Look,
    ) {
        let index = usize::from(place.grid.0);
        let (Some((_, painter)), Some(point)) = (&self.panels[index], point) else { return };
        let visibility = self.scene.animation.table().legend().grids()[index].visibility;
        let is_seen = self.scene.viewer.is_none_or(|seat| visibility.shows(place.slot.lane, seat));
        let look = if is_seen { look } else { Look::Hidden };
        self.canvas.clip = clip;
        match painter {
            Painter::Board(board) => board.draw_piece(&mut self.canvas, point, piece, look),
            Painter::Cards(cards) => cards.draw_piece(&mut self.canvas, point, piece, look),
        }
    }

    fn draw_pointer(&mut self, place: Place, pointer: Pointer) {
        let Some(point) = self.point(place) else { return };
        match &self.panels[usize::from(place.grid.0)] {
            Some((_, Painter::Board(board))) => {
                board.draw_pointer(&mut self.canvas, point, pointer)
            }
            Some((_, Painter::Cards(cards))) => cards.draw_pointer(&mut self.canvas, point),
            None => {}
        }
    }
}
