//! Two-player Puyo Puyo, one frame after another. Each player counts down to its next deed.

use std::collections::VecDeque;

use popcade::Outcome;
use popcade::puyo::{Move, Pair, Puyo, PuyoSet, Side};
use popcade::table::Table;
use popcade::versus::{Game, Setup};

use super::puyo::{PlainField, deal};
use super::{Reference, set_counter};

/// By the rows that a puyo falls by itself.
const SLOW_FALL: [i32; 14] = [0, 10, 16, 22, 24, 28, 32, 34, 36, 40, 42, 44, 46, 48];

pub(crate) struct PlainVersus {
    setup: Setup,
    /// It repeats when it runs out.
    queue: Vec<Pair>,
    players: [Player; 2],
    frame: i32,
    target: i32,
    /// The targets still to come.
    lower_targets: VecDeque<i32>,
    steps: i32,
    cancelled: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Decide,
    Land(Move),
    PopOrRest,
    TakeDeathTest,
    LieDead,
}

struct Player {
    field: PlainField,
    next: Deed,
    /// The frames until then.
    wait: i32,
    placed: usize,
    score: i32,
    carry: i32,
    has_all_clear: bool,
    pending: i32,
    committed: i32,
    chain: i32,
    best_chain: i32,
    made: i32,
    fallen: i32,
    generator: u32,
}

fn slow_fall(rows: i32) -> i32 {
    SLOW_FALL[rows.max(0) as usize]
}

impl Player {
    fn is_about_to(&self, deed: Deed) -> bool {
        self.wait == 0 && self.next == deed
    }

    fn height(&self, column: usize) -> i32 {
        self.field.height(column) as i32
    }

    fn descent(&self, mv: Move) -> i32 {
        let [axis, child] = [mv.column(), mv.child_column()].map(|column| self.height(column));
        if axis >= 12 || child >= 12 {
            return 6;
        }
        2 * match mv.side() {
            Side::Up => 12 - axis,
            Side::Down => 6.max(11 - axis),
            Side::Left | Side::Right => 3.max(12 - axis.max(child)),
        }
    }

    fn decide(&mut self, mv: Move) {
        let side = match mv.column() + 1 {
            3 => 0,
            2 | 4 => 4,
            1 | 5 => 6,
            _ => 8,
        };
        self.next = Deed::Land(mv);
        self.wait = side + self.descent(mv) + 20;
        let difference = (self.height(mv.column()) - self.height(mv.child_column())).abs();
        if difference > 0 {
            self.wait += slow_fall(difference) + 20;
        }
    }

    /// Pops a step if there is one, and gives the garbage that it makes.
    fn pop(&mut self, setup: &Setup, target: i32) -> Option<i32> {
        let pop = self.field.pop(self.chain as u32 + 1, setup.hidden_garbage())?;
        self.chain += 1;
        self.best_chain = self.best_chain.max(self.chain);
        self.score += pop.score as i32;
        self.carry += pop.score as i32;
        let mut made = self.carry / target;
        self.carry -= made * target;
        if self.has_all_clear {
            made += 30;
        }
        self.has_all_clear = !self.field.holds(PuyoSet::All);
        self.made += made;
        self.wait = 50;
        if pop.longest_fall > 0 {
            self.wait += 20 + 2 * pop.longest_fall as i32;
        }
        Some(made)
    }

    fn take_garbage(&mut self) {
        let count = self.committed.min(30);
        let mut columns: Vec<usize> = (0..count as usize / 6).flat_map(|_| 0..6).collect();
        let mut unused: Vec<usize> = (0..6).collect();
        for _ in 0..count % 6 {
            self.generator = self.generator.wrapping_mul(0x5d58_8b65).wrapping_add(0x26_9ec3);
            columns.push(unused.remove((self.generator / 65536) as usize * unused.len() / 65536));
        }
        if let Some(lowest) = columns.iter().map(|&column| self.height(column)).min() {
            self.wait = slow_fall(12 - lowest);
            self.wait += match count {
                ..=3 => 8,
                4..=18 => 24,
                _ => 32,
            };
        }
        columns.into_iter().for_each(|column| self.field.land(column, Puyo::Garbage));
        self.committed -= count;
        self.fallen += count;
        self.next = Deed::TakeDeathTest;
    }
}

impl PlainVersus {
    fn pair(&self, number: usize) -> Pair {
        self.queue[number % self.queue.len()]
    }

    fn deciding(&self) -> Option<usize> {
        self.players.iter().position(|player| player.is_about_to(Deed::Decide))
    }

    fn lower_target_if_due(&mut self) {
        let late = self.frame - 60 * self.setup.margin_time() as i32;
        if late >= 0 && late % 960 == 0 {
            self.target = self.lower_targets.pop_front().unwrap_or(self.target);
        }
    }

    fn tick(&mut self) {
        self.frame += 1;
        self.lower_target_if_due();
        self.players.iter_mut().for_each(|player| player.wait -= 1);
        if self.outcome().is_some() {
            return;
        }
        let mut made = [0; 2];
        for (seat, made) in made.iter_mut().enumerate() {
            let pair = self.pair(self.players[seat].placed);
            let player = &mut self.players[seat];
            if let (0, Deed::Land(mv)) = (player.wait, player.next) {
                let bonus = if self.setup.drop_bonus() { player.descent(mv) / 2 } else { 0 };
                player.score += bonus;
                player.carry += bonus;
                player.field.place(pair, mv);
                player.placed += 1;
                player.chain = 0;
                player.next = Deed::PopOrRest;
            }
            if player.is_about_to(Deed::PopOrRest)
                && let Some(garbage) = player.pop(&self.setup, self.target)
            {
                self.steps += 1;
                *made = garbage;
            }
        }
        self.send(made);
        for seat in 0..2 {
            if self.players[seat].is_about_to(Deed::PopOrRest) {
                self.players[1 - seat].committed += self.players[1 - seat].pending;
                self.players[1 - seat].pending = 0;
            }
        }
        for player in &mut self.players {
            if player.is_about_to(Deed::PopOrRest) {
                player.take_garbage();
            }
            if player.is_about_to(Deed::TakeDeathTest) {
                let is_dead = player.field.is_dead();
                player.next = if is_dead { Deed::LieDead } else { Deed::Decide };
                player.wait = if is_dead { 0 } else { 12 };
            }
        }
    }

    /// Offsets one puyo at a time.
    fn send(&mut self, mut made: [i32; 2]) {
        for (player, made) in self.players.iter_mut().zip(&mut made) {
            while *made > 0 && player.committed + player.pending > 0 {
                if player.committed > 0 {
                    player.committed -= 1;
                } else {
                    player.pending -= 1;
                }
                *made -= 1;
                self.cancelled += 1;
            }
        }
        while made[0] > 0 && made[1] > 0 {
            made = made.map(|left| left - 1);
            self.cancelled += 1;
        }
        self.players[0].pending += made[1];
        self.players[1].pending += made[0];
    }

    fn lay_out_side(&self, seat: usize, table: &mut Table) {
        let legend = table.legend().clone();
        let player = &self.players[seat];
        let grid = |name| legend.find_grid(&format!("{name}_{seat}")).expect("each seat has it");
        let [field, queue] = ["field", "queue"].map(grid);
        let piece = |puyo: Puyo| legend.find_piece(puyo.name());
        for (column, cells) in (0..).zip(player.field.0) {
            for (row, cell) in (0..).zip(cells) {
                table.set(field.at(column, row), cell.and_then(piece));
            }
        }
        for lane in 0..3 {
            let pair = self.pair(player.placed + usize::from(lane));
            table.set(queue.at(lane, 0), piece(pair.axis()));
            table.set(queue.at(lane, 1), piece(pair.child()));
        }
        let (phase, mv) = match player.next {
            Deed::Decide => (0, None),
            Deed::Land(mv) => (1, Move::ALL.iter().position(|&other| other == mv)),
            Deed::PopOrRest => (2, None),
            Deed::TakeDeathTest => (3, None),
            Deed::LieDead => (4, None),
        };
        for (name, value) in [
            ("score", player.score),
            ("chain", player.chain),
            ("pending", player.pending),
            ("committed", player.committed),
            ("all_clear", player.has_all_clear.into()),
            ("best_chain", player.best_chain),
            ("carry", player.carry),
            ("made", player.made),
            ("fallen", player.fallen),
            ("placed", player.placed as i32),
            ("phase", phase),
            ("due", self.frame + player.wait),
            ("move", mv.map_or(0, |code| code as i32 + 1)),
        ] {
            set_counter(table, &format!("{name}_{seat}"), value.into());
        }
    }
}

impl Reference<Game> for PlainVersus {
    fn start(setup: &Setup, seed: u64) -> PlainVersus {
        let short_seed = seed as u32 ^ ((seed >> 32) as u32).wrapping_mul(0x9e37_79b9);
        let player = |seat: u8| Player {
            field: (&setup.field(seat)).into(),
            next: Deed::Decide,
            wait: 0,
            placed: 0,
            score: 0,
            carry: 0,
            has_all_clear: false,
            pending: 0,
            committed: setup.garbage(seat) as i32,
            chain: 0,
            best_chain: 0,
            made: setup.garbage(1 - seat) as i32,
            fallen: 0,
            generator: short_seed ^ 0x9e37_79b9,
        };
        let mut game = PlainVersus {
            setup: setup.clone(),
            queue: setup.pairs().map_or_else(|| deal(seed, setup.colors().into()), <[_]>::to_vec),
            players: [player(0), player(1)],
            frame: 0,
            target: 70,
            lower_targets: [52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1].into(),
            steps: 0,
            cancelled: 0,
        };
        game.lower_target_if_due();
        game
    }

    fn play(&mut self, mv: Move) -> bool {
        if !self.legal_moves().contains(&mv) {
            return false;
        }
        self.players[usize::from(self.seat())].decide(mv);
        while self.outcome().is_none() && self.deciding().is_none() {
            self.tick();
        }
        true
    }

    fn legal_moves(&self) -> Vec<Move> {
        let field = self.players[usize::from(self.seat())].field;
        let moves = Move::ALL.iter().copied().filter(|_| self.outcome().is_none());
        moves.filter(|&mv| field.can_reach(mv)).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        let dead: Vec<u8> =
            (0..2).filter(|&seat| self.players[usize::from(seat)].next == Deed::LieDead).collect();
        match dead[..] {
            [] if self.frame < 60 * self.setup.time_limit() as i32 => None,
            [loser] => Some(Outcome::Loser(loser)),
            _ => Some(Outcome::Stalemate),
        }
    }

    fn seat(&self) -> u8 {
        self.deciding().unwrap_or(0) as u8
    }

    fn lay_out(&self, table: &mut Table) {
        set_counter(table, "frame", self.frame.into());
        set_counter(table, "target", self.target.into());
        set_counter(table, "wave", self.steps.into());
        set_counter(table, "cancelled", self.cancelled.into());
        (0..2).for_each(|seat| self.lay_out_side(seat, table));
    }
}
