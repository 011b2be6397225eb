//! Match-3, as `docs/match3.md` and the two pages that add to it state it, random draws included.

mod blasts;
mod board;
mod chance;
mod damage;
mod element;
mod flyers;
mod gravity;
mod grid;
mod level;
mod matches;
mod samegame;
mod style;
mod triggers;
mod values;
mod wave;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use popcade::match3::{Cell, Game, Move, Setup};
use popcade::table::Table;
use popcade::{Outcome, Rng};

use self::board::{Kind, Piece};
use self::element::Shape;
use self::gravity::DropCount;
use self::grid::BOARD;
use self::level::{BOOSTERS, Level};
use self::matches::Play;
use self::style::Mode;
use self::values::{LAYERS, color_name};
use self::wave::Flyer;
use self::wave::WaveTrigger;
use super::{Reference, set_counter};

pub(crate) struct PlainMatch3 {
    level: Rc<Level>,
    rng: Rng,
    /// By layer and cell.
    layers: [Vec<Option<Piece>>; 4],
    last_id: u32,
    /// By kind of spawner and drop.
    drops: Vec<Vec<DropCount>>,
    /// 1 for the right, -1 for the left.
    preferred_side: isize,
    moves_left: i64,
    moves_made: i64,
    score: i64,
    waves: i64,
    shuffles: i64,
    /// By goal.
    collected: Vec<i64>,
    boosters: BTreeMap<&'static str, i64>,
    is_stuck: bool,
    outcome: Option<Outcome>,
    turn: Turn,
}

/// What has happened in this move.
#[derive(Default)]
struct Turn {
    waves: u32,
    steps: u32,
    /// Those that triggers ran, and flyers that landed or were lost.
    actions: usize,
    is_bonus: bool,
    /// The elements that took a hit.
    damaged: BTreeSet<usize>,
    /// The ids of the pieces that did.
    hit_pieces: BTreeSet<u32>,
    /// Those that land in the next wave.
    flyers: Vec<Flyer>,
    /// What triggers blast in the next wave, and from where.
    blasts: Vec<(usize, Shape)>,
}

/// The move has reached a cap, and stops at once.
struct Capped;

impl PlainMatch3 {
    fn cascade(&mut self, trigger: WaveTrigger) -> Result<(), Capped> {
        let has_popped = self.counted_wave(trigger, 0)?;
        self.come_to_rest(has_popped.into())
    }

    /// Gravity, and then a wave, until there is no wave.
    fn come_to_rest(&mut self, earlier_waves: i64) -> Result<(), Capped> {
        for earlier in earlier_waves.. {
            self.gravity()?;
            if !self.counted_wave(WaveTrigger::default(), earlier)? {
                break;
            }
        }
        Ok(())
    }

    fn counted_wave(&mut self, trigger: WaveTrigger, earlier: i64) -> Result<bool, Capped> {
        let happens = self.wave(trigger, earlier);
        self.waves += i64::from(happens);
        self.turn.waves += u32::from(happens);
        let is_capped = self.turn.waves == 500 || happens && self.turn.actions >= 10_000;
        if is_capped { Err(Capped) } else { Ok(happens) }
    }

    fn make(&mut self, play: Play) -> Result<(), Capped> {
        if let Play::Swap(from, to) = play {
            self.layers[BOARD].swap(from, to);
        }
        self.cascade(WaveTrigger { play: Some(play), ..WaveTrigger::default() })
    }

    fn take_turn(&mut self, play: Play) -> Result<(), Capped> {
        self.moves_left -= 1;
        self.moves_made += 1;
        self.make(play)?;
        if self.are_goals_met() {
            return Ok(());
        }
        let level = self.level.clone();
        for piece in self.layers.iter_mut().flatten().flatten() {
            let ticks = piece.element().is_some_and(|index| level.elements[index].countdown > 0);
            piece.left -= u8::from(ticks);
        }
        for (index, element) in level.elements.iter().enumerate() {
            if element.grows && !self.turn.damaged.contains(&index) {
                self.grow(index);
            }
        }
        self.run_move_triggers();
        self.come_to_rest(0)
    }

    fn decide(&mut self, mut rest: Result<(), Capped>) {
        if self.level.style.mode == Mode::SameGame {
            self.outcome = self.decide_samegame();
            return;
        }
        let mut shuffles = 0;
        self.outcome = loop {
            if self.are_goals_met() {
                self.is_stuck = rest.is_err() || self.bonus().is_err();
                break Some(Outcome::Won);
            } else if rest.is_err() {
                break Some(Outcome::Stuck);
            } else if self.has_run_down() || self.moves_left == 0 && !self.level.goals.is_empty() {
                break Some(Outcome::Lost);
            } else if self.moves_left == 0 {
                break Some(Outcome::Finished);
            } else if !self.plays().is_empty() {
                break None;
            } else if shuffles == 10 || !self.shuffle() {
                break Some(Outcome::Stuck);
            }
            shuffles += 1;
            self.shuffles += 1;
            rest = self.come_to_rest(0);
        };
        self.is_stuck |= self.outcome == Some(Outcome::Stuck);
    }

    fn bonus(&mut self) -> Result<(), Capped> {
        self.turn.is_bonus = true;
        let moves = self.moves_left.min(100);
        match self.level.bonus.as_str() {
            "swaps" => {
                for _ in 0..moves {
                    for _ in 0..10 {
                        if !self.plays().is_empty() || !self.shuffle() {
                            break;
                        }
                        self.shuffles += 1;
                        self.come_to_rest(0)?;
                    }
                    let plays = self.plays();
                    let Some(&play) = self.rng.pick(&plays) else { break };
                    self.spend(1);
                    self.make(play)?;
                }
            }
            "specials" => {
                self.spend(moves);
                for _ in 0..moves {
                    let plain = self.cells_where(|cell| self.is_plain(cell));
                    let Some(&cell) = self.rng.pick(&plain) else { break };
                    let kind = self.draw_direction();
                    self.layers[BOARD][cell] = Some(self.level.special(kind, self.color(cell)));
                }
                loop {
                    let blasted = self.cells_where(|cell| self.is_special(cell));
                    if blasted.is_empty() {
                        break;
                    }
                    self.cascade(WaveTrigger { blasted, play: None })?;
                }
            }
            _ if self.level.points("unused_move") > 0 => self.spend(moves),
            _ => {}
        }
        Ok(())
    }

    fn spend(&mut self, moves: i64) {
        self.moves_left -= moves;
        self.score += moves * self.level.points("unused_move");
    }

    fn collect(&mut self, name: &str, count: i64) {
        if let Some(goal) = self.level.goal(name) {
            self.collected[goal] += count;
        }
    }

    fn progress(&self, goal: usize) -> i64 {
        if self.level.goals[goal].name == "score" { self.score } else { self.collected[goal] }
    }

    fn is_unmet(&self, name: &str) -> bool {
        self.level
            .goal(name)
            .is_some_and(|goal| self.progress(goal) < self.level.goals[goal].amount)
    }

    fn are_goals_met(&self) -> bool {
        let mut goals = self.level.goals.iter().enumerate();
        goals.len() > 0 && goals.all(|(index, goal)| self.progress(index) >= goal.amount)
    }

    fn has_run_down(&self) -> bool {
        let mut pieces = self.layers.iter().flatten().flatten();
        let counts_down = |index: usize| self.level.elements[index].countdown > 0;
        pieces.any(|piece| piece.element().is_some_and(counts_down) && piece.left == 0)
    }

    fn cell(&self, Cell { row, column }: Cell) -> Option<usize> {
        let grid = &self.level.grid;
        let row = usize::from(row);
        let column = usize::from(column);
        let cell = (row < grid.rows && column < grid.columns).then(|| grid.cell(row, column));
        cell.filter(|&cell| grid.is_open[cell])
    }

    fn neighbors(&self, from: Cell, to: Cell) -> Option<(usize, usize)> {
        let from = self.cell(from)?;
        let to = self.cell(to)?;
        let touch = self.level.grid.neighbors(from).any(|cell| cell == to);
        (touch && self.can_swap(from) && self.can_swap(to)).then_some((from, to))
    }

    /// Plays a move up to the decision; `None` if it is refused.
    fn act(&mut self, mv: Move) -> Option<Result<(), Capped>> {
        let has_run_out = matches!(self.outcome, Some(Outcome::Lost | Outcome::Finished));
        let revives = mv == Move::ExtraMoves && has_run_out && !self.has_run_down();
        if self.outcome.is_some() && !revives {
            return None;
        }
        let booster = match mv {
            Move::Swap { from, to } => {
                let (a, b) = self.neighbors(from, to)?;
                let legal = self.plays();
                let is_legal =
                    legal.contains(&Play::Swap(a, b)) || legal.contains(&Play::Swap(b, a));
                return is_legal.then(|| self.take_turn(Play::Swap(a, b)));
            }
            Move::Tap(cell) => {
                let tap = Play::Tap(self.cell(cell)?);
                return self.plays().contains(&tap).then(|| self.take_turn(tap));
            }
            Move::FreeSwap { .. } => "free_swap",
            Move::Hammer(_) => "hammer",
            Move::Shuffle => "shuffle",
            _ => "extra_moves",
        };
        self.boosters.get(booster).filter(|&&uses| uses > 0)?;
        let rest = match mv {
            Move::FreeSwap { from, to } => {
                let (from, to) = self.neighbors(from, to)?;
                self.make(Play::Swap(from, to))
            }
            Move::Hammer(cell) => {
                self.cascade(WaveTrigger { blasted: vec![self.cell(cell)?], play: None })
            }
            Move::Shuffle => {
                self.shuffle().then_some(())?;
                self.shuffles += 1;
                self.come_to_rest(0)
            }
            _ => {
                self.moves_left += self.level.booster("extra_moves_size");
                Ok(())
            }
        };
        *self.boosters.get_mut(booster)? -= 1;
        Some(rest)
    }

    /// The name of a piece in the legend, and its number.
    fn describe(&self, piece: Piece) -> (String, u8) {
        let Piece { kind, left, size: (rows, columns), part: (row, column), .. } = piece;
        let element = piece.element().map(|index| &self.level.elements[index]);
        let noun = match kind {
            Kind::Row => Some("row"),
            Kind::Column => Some("column"),
            Kind::Armed => Some("armed"),
            Kind::ArmedWide => Some("armed_wide"),
            _ => kind.family().or(element.map(|element| element.name.as_str())),
        };
        let color = Some(piece.color.max(piece.memory)).filter(|&color| color != 0).map(color_name);
        let part = (rows * columns > 1).then(|| format!("{rows}x{columns} ({row},{column})"));
        let needs = piece.needs.iter().filter(|&&color| color != 0).map(u8::to_string);
        let needs: String = needs.collect();
        let state = if left == 0 && element.is_some_and(|element| element.is_linked) {
            Some("spent".into())
        } else {
            (piece.is_first_part() && !needs.is_empty()).then(|| format!("needs {needs}"))
        };
        let words = [color, noun, part.as_deref(), state.as_deref()];
        let words: Vec<&str> = words.into_iter().flatten().collect();
        let is_shown = left > 1 || element.is_some_and(|element| element.countdown > 0);
        (words.join(" "), if is_shown { left } else { 0 })
    }
}

impl Reference<Game> for PlainMatch3 {
    fn start(setup: &Setup, seed: u64) -> PlainMatch3 {
        let level = Rc::new(Level::of(setup));
        let uses = BOOSTERS.into_iter().map(|booster| (booster, level.booster(booster)));
        let counts = |drops: usize| vec![DropCount::default(); drops];
        let mut game = PlainMatch3 {
            rng: Rng::new(seed),
            layers: level
                .layout
                .each_ref()
                .map(|layer| layer.iter().map(|spec| spec.map(|spec| spec.piece)).collect()),
            drops: level.spawners.iter().map(|spawner| counts(spawner.drops.len())).collect(),
            last_id: (LAYERS.len() * level.grid.cells().len()) as u32,
            preferred_side: 1,
            moves_left: level.moves,
            moves_made: 0,
            score: 0,
            waves: 0,
            shuffles: 0,
            collected: vec![0; level.goals.len()],
            boosters: uses.filter(|&(_, uses)| uses > 0).collect(),
            is_stuck: false,
            outcome: None,
            turn: Turn::default(),
            level,
        };
        game.deal();
        let rest = game.come_to_rest(0);
        if rest.is_ok() {
            game.bring_specials();
        }
        game.decide(rest);
        game
    }

    fn play(&mut self, mv: Move) -> bool {
        self.turn = Turn::default();
        self.act(mv).map(|rest| self.decide(rest)).is_some()
    }

    fn legal_moves(&self) -> Vec<Move> {
        let place = |cell| {
            let (row, column) = self.level.grid.row_and_column(cell);
            Cell::new(row as u8, column as u8)
        };
        let as_move = |play| match play {
            Play::Swap(from, to) => Move::Swap { from: place(from), to: place(to) },
            Play::Tap(cell) => Move::Tap(place(cell)),
        };
        self.plays().into_iter().filter(|_| self.outcome.is_none()).map(as_move).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn lay_out(&self, table: &mut Table) {
        let legend = table.legend().clone();
        let rows = self.level.grid.rows;
        let mut known = BTreeMap::new();
        for (name, layer) in LAYERS.iter().zip(&self.layers) {
            let Some(grid) = legend.find_grid(name) else { continue };
            for (cell, piece) in layer.iter().enumerate() {
                let Some(piece) = *piece else { continue };
                let shown = known.entry(Piece { id: 0, ..piece }).or_insert_with(|| {
                    let (name, number) = self.describe(piece);
                    let kind = legend.find_piece(&name);
                    kind.unwrap_or_else(|| panic!("the legend has no {name}")).with_number(number)
                });
                table.set(grid.at((cell / rows) as u16, (cell % rows) as u16), Some(*shown));
            }
        }
        let always = [
            ("moves", self.moves_left),
            ("score", self.score),
            ("waves", self.waves),
            ("shuffles", self.shuffles),
            ("stuck", self.is_stuck.into()),
        ];
        let goals = self.level.goals.iter().enumerate();
        let goals = goals.map(|(index, goal)| (goal.name.as_str(), self.progress(index)));
        let boosters = self.boosters.iter().map(|(&name, &uses)| (name, uses));
        for (name, value) in always.into_iter().chain(goals).chain(boosters) {
            set_counter(table, name, value);
        }
    }
}
