//! Pictures of observations.

use super::encoding::{Plane, SPECIAL};
use super::versus::{CLOCK_GAUGES, SIDE_GAUGES};
use super::{Encoding, Observation};

type Rgb = [u8; 3];
/// Whether a point of a cell is painted. Both axes run from -1 to 1, and `y` runs down.
type Shape = fn(f64, f64) -> bool;

const CELL: usize = 32;
const BAR: usize = 8;
const PAIRS_IN_A_COLUMN: usize = 4;
const BACKGROUND: Rgb = [22, 24, 31];
const GROUND: Rgb = [44, 48, 61];
const INK: Rgb = [240, 240, 245];

/// By colour, as on the pages: circle, square, diamond, triangle, hexagon, star and heart.
const COLOR_SHAPES: [Shape; 7] = [
    |x, y| x.hypot(y) < 0.72,
    |x, y| side(x, y) < 0.62,
    |x, y| x.abs() + y.abs() < 0.82,
    |x, y| y < 0.62 && x.abs() < 0.55 * (y + 0.76),
    |x, y| x.abs() < 0.66 && y.abs() + 0.58 * x.abs() < 0.78,
    |x, y| x.hypot(y) < 0.6 + 0.2 * (5.0 * x.atan2(-y)).cos(),
    |x, y| x.hypot(y - 0.22 + 0.6 * x.abs().sqrt()) < 0.62,
];

/// A picture of what an agent is shown: the board, any pairs beside it, and a bar for each gauge
/// below; in a match, the two sides abreast. All the pictures of one encoding have one size. The artwork may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Red, green and blue, by rows from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    /// Draws the observation of one game.
    pub(super) fn of(encoding: &Encoding, observation: &Observation) -> Image {
        let Some(side) = encoding.of_one_side() else {
            return Image::of_board(encoding, observation);
        };
        let (clock, gauges) = observation.status.split_at(CLOCK_GAUGES.len());
        let [left, right] = [0, 1].map(|index| {
            let half = |numbers: &[u8]| numbers.chunks(numbers.len() / 2).nth(index).map(Vec::from);
            let gauges = &gauges[index * SIDE_GAUGES.len()..][..SIDE_GAUGES.len()];
            let seen = Observation {
                board: half(&observation.board).unwrap_or_default(),
                pairs: half(&observation.pairs).unwrap_or_default(),
                status: [clock, gauges].concat(),
                mask: Vec::new(),
            };
            Image::of_board(&side, &seen)
        });
        let rows = left.pixels.chunks(left.width).zip(right.pixels.chunks(right.width));
        let pixels = rows.flat_map(|(left, right)| [left, right].concat()).collect();
        Image { width: left.width + right.width, height: left.height, pixels }
    }

    fn of_board(encoding: &Encoding, observation: &Observation) -> Image {
        let board_height = encoding.rows * CELL;
        let width = (encoding.columns + encoding.pairs.div_ceil(PAIRS_IN_A_COLUMN)) * CELL;
        let height = board_height + BAR * observation.status.len();
        let mut image = Image { width, height, pixels: vec![BACKGROUND; width * height] };
        if encoding.is_puyo() {
            image.fill(CELL, 0, [board_height - CELL, encoding.columns * CELL], GROUND);
        }
        image.draw_board(encoding, &observation.board);
        image.draw_pairs(encoding, &observation.pairs);
        for (index, &share) in observation.status.iter().enumerate() {
            let length = (f64::from(share) * width as f64).round_ties_even() as usize;
            image.fill(board_height + index * BAR + 2, 0, [BAR - 3, length], INK);
        }
        image
    }

    fn draw_board(&mut self, encoding: &Encoding, board: &[u8]) {
        let area = encoding.rows * encoding.columns;
        let mut planes: Vec<_> = encoding.planes.iter().zip(board.chunks_exact(area)).collect();
        planes.sort_by_key(|((plane, _), _)| depth(plane));
        for cell in 0..area {
            let row = cell / encoding.columns;
            let column = cell % encoding.columns;
            let mut most = 0;
            for &((plane, &tint), amounts) in planes.iter().filter(|(_, amounts)| amounts[cell] > 0)
            {
                self.stamp(row, column, plane, tint);
                most = most.max(usize::from(amounts[cell]));
            }
            // Hit points, or a countdown.
            let pips = if most > 1 { most.min(7) } else { 0 };
            for pip in 0..pips {
                self.fill(row * CELL + 2, column * CELL + 3 + 4 * pip, [3, 3], INK);
            }
        }
    }

    fn draw_pairs(&mut self, encoding: &Encoding, pairs: &[u8]) {
        let [_, halves, colors] = encoding.pairs_shape();
        for (index, one_hot) in pairs.chunks_exact(colors).enumerate() {
            let pair = index / halves;
            let row = pair % PAIRS_IN_A_COLUMN * 3 + 2 - index % halves;
            let column = encoding.columns + pair / PAIRS_IN_A_COLUMN;
            let held = encoding.planes.iter().zip(one_hot).find(|&(_, &is_held)| is_held > 0);
            if let Some(((plane, &tint), _)) = held {
                self.stamp(row, column, plane, tint);
            }
        }
    }

    fn stamp(&mut self, row: usize, column: usize, plane: &Plane, tint: Rgb) {
        let Some(shape) = shape(plane) else { return };
        let tint = match plane {
            Plane::Cell => GROUND,
            Plane::Fixture(_) => INK,
            _ => tint,
        };
        let coordinate = |pixel: usize| pixel as f64 * (2.0 / (CELL - 1) as f64) - 1.0;
        for y in 0..CELL {
            let line = &mut self.pixels[(row * CELL + y) * self.width + column * CELL..][..CELL];
            for (x, pixel) in line.iter_mut().enumerate() {
                if shape(coordinate(x), coordinate(y)) {
                    *pixel = tint;
                }
            }
        }
    }

    fn fill(&mut self, top: usize, left: usize, [height, width]: [usize; 2], tint: Rgb) {
        for y in top..top + height {
            self.pixels[y * self.width + left..][..width].fill(tint);
        }
    }
}

/// Planes are drawn from the back to the front.
fn depth(plane: &Plane) -> u8 {
    match plane {
        Plane::Cell => 0,
        Plane::Feature("under", _) => 1,
        Plane::Feature("floor", _) => 2,
        Plane::Feature("board", _) => 3,
        Plane::Color(..) => 4,
        Plane::Feature(SPECIAL, _) => 5,
        Plane::Feature(..) => 6,
        Plane::Fixture(_) => 7,
    }
}

fn shape(plane: &Plane) -> Option<Shape> {
    Some(match (plane, plane.name()) {
        (Plane::Cell | Plane::Feature("floor", _), _) => |x, y| side(x, y) < 0.97,
        (Plane::Color(..), "garbage") => |x, y| (0.3..0.62).contains(&x.hypot(y)),
        (Plane::Color(..), "hard_garbage") => |x, y| (0.3..0.62).contains(&side(x, y)),
        (Plane::Color(index, _), _) => *COLOR_SHAPES.get(*index)?,
        (Plane::Feature("under", _), _) => |x, y| x.hypot(y) < 0.95,
        (Plane::Feature("board", _), _) => |x, y| side(x, y) < 0.82,
        (Plane::Feature("cover", _), _) => |x, y| (x.abs() - y.abs()).abs() < 0.16,
        (Plane::Feature(..), "row") => |x, y| y.abs() < 0.13 && side(x, y) < 0.85,
        (Plane::Feature(..), "column") => |x, y| x.abs() < 0.13 && side(x, y) < 0.85,
        (Plane::Feature(..), "color_bomb") => {
            |x, y| x.hypot(y) < 0.2 || x.hypot(y) < 0.78 && (8.0 * x.atan2(-y)).cos() > 0.0
        }
        (Plane::Feature(..), "flyer") => |x, y| y.abs() < 0.5 * x.abs() && x.abs() < 0.8,
        (Plane::Feature("state", _), _) => |x, y| x.hypot(y) < 0.3,
        // A wrapped tile, and any special that has no mark of its own.
        (Plane::Feature(..), _) => |x, y| (0.74..0.87).contains(&side(x, y)),
        (Plane::Fixture(_), "exit") => |x, y| y > 0.8 && x.abs() < 0.6,
        (Plane::Fixture(_), "pipe") => |x, _| (x.abs() - 0.5).abs() < 0.08,
        (Plane::Fixture(_), "portal_in") => |_, y| y > 0.85,
        (Plane::Fixture(_), "portal_out") => |_, y| y < -0.85,
        (Plane::Fixture(_), _) => return None,
    })
}

/// Half the side of the centred square whose edge has the point.
fn side(x: f64, y: f64) -> f64 {
    x.abs().max(y.abs())
}
