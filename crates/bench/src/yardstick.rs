//! The plain array match-3 that speed goals are stated against. It is what a careful programmer
//! writes first: bytes, no allocation, no bit tricks. It must get neither faster nor slower.

use std::hint::black_box;

/// A round of random moves on a 9x9 board of six colours.
pub(crate) fn match3() -> impl FnMut() -> u64 {
    const MOVES: u64 = 4000;
    let size = black_box(9);
    let (cells, matched) = (vec![0; size * size], vec![false; size * size]);
    let mut game = Match3 { size, cells, matched, swaps: Vec::new(), state: 1 };
    move || {
        let cleared: usize = (0..MOVES).map(|_| game.play_random_move()).sum();
        assert!((18_000..22_000).contains(&cleared), "about 5 tiles clear in a move");
        MOVES
    }
}

/// Closes up a column.
pub(crate) fn compact(column: &mut [u8]) {
    let mut top = 0;
    for row in 0..column.len() {
        let piece = std::mem::take(&mut column[row]);
        if piece != 0 {
            column[top] = piece;
            top += 1;
        }
    }
}

struct Match3 {
    size: usize,
    cells: Vec<u8>,
    matched: Vec<bool>,
    swaps: Vec<(usize, usize)>,
    state: u64,
}

impl Match3 {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.state >> 32) * bound as u64) >> 32) as usize
    }

    fn in_run(&self, x: usize, y: usize) -> bool {
        let (n, colour) = (self.size, self.cells[x * self.size + y]);
        let same = |x: usize, y: usize| self.cells[x * n + y] == colour;
        let across = (0..x).rev().take_while(|&i| same(i, y)).count()
            + (x + 1..n).take_while(|&i| same(i, y)).count();
        let upward = (0..y).rev().take_while(|&j| same(x, j)).count()
            + (y + 1..n).take_while(|&j| same(x, j)).count();
        across >= 2 || upward >= 2
    }

    fn list_swaps(&mut self) {
        let n = self.size;
        self.swaps.clear();
        for x in 0..n {
            for y in 0..n {
                for (x2, y2) in [(x + 1, y), (x, y + 1)] {
                    let (a, b) = (x * n + y, x2 * n + y2);
                    if x2 == n || y2 == n || self.cells[a] == self.cells[b] {
                        continue;
                    }
                    self.cells.swap(a, b);
                    if self.in_run(x, y) || self.in_run(x2, y2) {
                        self.swaps.push((a, b));
                    }
                    self.cells.swap(a, b);
                }
            }
        }
    }

    /// Refills and cascades until the board rests; returns the number of tiles cleared.
    fn resolve(&mut self) -> usize {
        let (n, mut cleared) = (self.size, 0);
        loop {
            for cell in 0..n * n {
                if self.cells[cell] == 0 {
                    self.cells[cell] = 1 + self.below(6) as u8;
                }
            }
            self.matched.fill(false);
            for x in 0..n {
                for y in 0..n {
                    let at = x * n + y;
                    for (fits, stride) in [(y + 2 < n, 1), (x + 2 < n, n)] {
                        let run = [at, at + stride, at + 2 * stride];
                        if fits && run.iter().all(|&cell| self.cells[cell] == self.cells[at]) {
                            run.iter().for_each(|&cell| self.matched[cell] = true);
                        }
                    }
                }
            }
            let before = cleared;
            for cell in (0..n * n).filter(|&cell| self.matched[cell]) {
                self.cells[cell] = 0;
                cleared += 1;
            }
            if cleared == before {
                return cleared;
            }
            self.cells.chunks_mut(n).for_each(compact);
        }
    }

    /// Lists the legal swaps, plays a random one and resolves it. A dead board is replaced.
    fn play_random_move(&mut self) -> usize {
        self.list_swaps();
        while self.swaps.is_empty() {
            self.cells.fill(0);
            self.resolve();
            self.list_swaps();
        }
        let pick = self.below(self.swaps.len());
        let (a, b) = self.swaps[pick];
        self.cells.swap(a, b);
        self.resolve()
    }
}
