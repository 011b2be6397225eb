//! Judges a move of match-3 on plain arrays. It cannot know what chance gave, so it checks that
//! each random event was possible, and that everything else was as the rules say.

mod scene;
mod wave;

use popcade_core::{
    Effect, Event, Hearing, Input, Law, Offset, Piece, Referee, Slot, Slots, Trip, Verb, Violation,
};

use super::catalog::{Catalog, LayerVerbs};
use super::element::Spread;
use super::level::{Aim, Bonus, Level, MAX_GOALS};
use super::piece::{Content, Family, Layer, Special};
use super::{Game, Move, Setup, caps};
use crate::Engine;
use scene::{Geometry, Scene};
use wave::{Cause, Wave};

pub(super) struct Match3Referee {
    setup: Setup,
    geometry: Geometry,
}

impl Match3Referee {
    pub(super) fn new(setup: Setup) -> Match3Referee {
        Match3Referee { geometry: Geometry::new(&setup.0.level, &setup.0.catalog), setup }
    }
}

impl Referee for Match3Referee {
    fn judge(&self, input: Option<Input>, hearing: &mut Hearing<'_>) -> Result<(), Violation> {
        let (level, catalog) = (&self.setup.0.level, &self.setup.0.catalog);
        let decode = |input: Input| {
            let unknown =
                || Law::Matches.broken(format!("{} is not the code of a move", input.code));
            Game::move_from_code(&self.setup, input.code).ok_or_else(unknown)
        };
        let mut collected = [0; MAX_GOALS];
        collected
            .iter_mut()
            .zip(&catalog.goals)
            .for_each(|(owed, goal)| *owed = hearing.table().counter(goal.counter));
        let mv = input.map(decode).transpose()?;
        let mut trial = Trial {
            level,
            catalog,
            geometry: &self.geometry,
            score: hearing.table().counter(catalog.verbs.score.counter),
            hearing,
            mv,
            awaited: mv.filter(|mv| !matches!(mv, Move::ExtraMoves)),
            collected,
            cause: None,
            depth: 0,
            waves: 0,
            steps: 0,
            is_in_bonus: false,
            is_stuck: false,
        };
        while let Some(event) = trial.hearing.peek() {
            trial.hear(event)?;
        }
        trial.close()
    }
}

struct Trial<'a, 'h> {
    level: &'a Level,
    catalog: &'a Catalog,
    geometry: &'a Geometry,
    hearing: &'a mut Hearing<'h>,
    /// `None` in the opening.
    mv: Option<Move>,
    /// The move, until its own event has been seen.
    awaited: Option<Move>,
    /// What the score and the goals' counters should be.
    score: i64,
    collected: [i64; MAX_GOALS],
    /// What the next wave starts from, besides runs.
    cause: Option<Cause>,
    depth: u32,
    waves: u32,
    /// Events of gravity, which are at least as many as its steps.
    steps: u32,
    is_in_bonus: bool,
    is_stuck: bool,
}

/// Breaks the law of matches, unless `holds`.
#[inline]
fn require(holds: bool, detail: &str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Law::Matches.broken(detail)) }
}

impl Trial<'_, '_> {
    fn scene(&self) -> Scene<'_> {
        Scene::new(self.level, self.catalog, self.geometry, self.hearing.table())
    }

    fn hear(&mut self, event: Event<'_>) -> Result<(), Violation> {
        let (verbs, verb) = (&self.catalog.verbs, event.verb);
        let on_layer = |pick: fn(&LayerVerbs) -> Verb| {
            Layer::ALL.into_iter().find(|&layer| {
                self.catalog.layers[layer as usize].is_some_and(|v| pick(&v) == verb)
            })
        };
        if event.effect.slots().is_some_and(|slots| !self.geometry.holds(slots)) {
            return Err(Law::Conservation.broken("the event reaches outside the board"));
        }
        if verb != verbs.waves.verb && verb != verbs.convert {
            self.drop_cause()?;
        }
        match event.effect {
            Effect::Count { by } if verb == verbs.waves.verb => return self.hear_wave(by),
            Effect::Count { by } => self.hear_count(verb, by)?,
            Effect::Shift { slots, by } => self.hear_shift(verb == verbs.fall, slots, by)?,
            Effect::Enter { slots, pieces } if verb == verbs.spawn => {
                self.hear_spawn(slots, pieces)?
            }
            Effect::Enter { .. } if on_layer(|v| v.deal).is_some() => {
                require(
                    self.mv.is_none() && self.waves + self.steps == 0,
                    "pieces are dealt after the opening",
                )?;
            }
            Effect::Carry { trips } => self.hear_carry(verb, trips)?,
            Effect::Mark { slots } if verb == verbs.strike => self.hear_strike(slots)?,
            Effect::Change { slots, pieces } if verb == verbs.convert => {
                self.hear_conversion(slots, pieces)?
            }
            Effect::Change { slots, pieces } if let Some(layer) = on_layer(|v| v.tick) => {
                self.hear_tick(layer, slots, pieces)?
            }
            Effect::Change { slots, pieces } | Effect::Enter { slots, pieces }
                if let Some(layer) = on_layer(|v| v.spread) =>
            {
                self.hear_growth(layer, slots, pieces)?;
            }
            _ => {
                return Err(Law::Matches
                    .broken("this is no part of a wave: nothing was matched, fired or hit here"));
            }
        }
        self.hearing.advance()
    }

    /// A swap or a strike that no wave follows must be a free swap that does nothing.
    fn drop_cause(&mut self) -> Result<(), Violation> {
        let Some(cause) = self.cause.take() else { return Ok(()) };
        let is_idle = Wave::foresee(&self.scene(), Some(&cause), 0).is_none();
        require(is_idle, "a wave should start here")?;
        require(
            matches!(self.mv, Some(Move::FreeSwap { .. })) && !self.is_in_bonus,
            "the swap made no match",
        )
    }

    fn hear_wave(&mut self, by: i64) -> Result<(), Violation> {
        require(by == 1 && self.waves < caps::WAVES, "the waves are miscounted")?;
        self.check_counters()?;
        let cause = self.cause.take();
        if cause.is_none() {
            self.scene().check_rest()?;
        }
        let wave = Wave::foresee(&self.scene(), cause.as_ref(), self.depth);
        let mut wave =
            wave.ok_or_else(|| Law::Matches.broken("a wave starts with nothing to pop"))?;
        self.hearing.advance()?;
        while let Some(event) = self.hearing.peek().filter(|&event| self.is_part_of_wave(event)) {
            wave.check_off(&self.scene(), event)?;
            self.hearing.advance()?;
        }
        wave.check_done(&self.scene())?;
        self.score = self.score.saturating_add(wave.points);
        self.collected
            .iter_mut()
            .zip(wave.gains)
            .for_each(|(total, gain)| *total = total.saturating_add(gain));
        (self.depth, self.waves) = (self.depth + 1, self.waves + 1);
        Ok(())
    }

    fn is_part_of_wave(&self, event: Event<'_>) -> bool {
        let verbs = &self.catalog.verbs;
        match event.effect {
            Effect::Leave { .. } => true,
            Effect::Mark { .. } => event.verb == verbs.blast,
            Effect::Change { .. } => {
                event.verb == verbs.arm
                    || self.catalog.layers.iter().flatten().any(|v| v.hit == event.verb)
            }
            // Paint is part of a wave, and growth is not.
            Effect::Enter { pieces: &[piece, ..], .. } if event.verb != verbs.make => {
                let element =
                    self.catalog.content(self.level, piece).and_then(|content| content.element);
                element.is_some_and(|index| self.level.element(index).spreads == Spread::Match)
            }
            Effect::Enter { .. } => true,
            Effect::Shift { .. } | Effect::Carry { .. } | Effect::Count { .. } => false,
        }
    }

    fn hear_count(&mut self, verb: Verb, by: i64) -> Result<(), Violation> {
        let (verbs, table) = (&self.catalog.verbs, self.hearing.table());
        let check = |name: &str, counter, owed: i64| match owed
            .saturating_sub(table.counter(counter))
        {
            due if due == by => Ok(()),
            due => Err(Law::Matches.broken(format!("{name} should change by {due}, not by {by}"))),
        };
        if verb == verbs.score.verb {
            check("the score", verbs.score.counter, self.score)
        } else if verb == verbs.moves.verb {
            let due = match self.mv {
                None => self.level.moves.into(),
                Some(Move::Swap { .. })
                    if self.awaited.is_some() && table.counter(verbs.moves.counter) > 0 =>
                {
                    -1
                }
                Some(Move::ExtraMoves) => self.level.extra_moves_size.into(),
                Some(_) => 0,
            };
            check(
                "the moves left",
                verbs.moves.counter,
                table.counter(verbs.moves.counter).saturating_add(due),
            )
        } else if let Some(index) = self.catalog.goals.iter().position(|goal| goal.verb == verb) {
            let name = self.level.aim_name(self.level.goals[index].aim);
            check(name, self.catalog.goals[index].counter, self.collected[index])
        } else if verb == verbs.bonus {
            require(self.goals_are_met(), "the bonus starts before the goals are met")?;
            let left = table.counter(verbs.moves.counter).min(caps::BONUS_MOVES.into());
            require((-left..0).contains(&by), "the bonus spends moves that are not left")?;
            self.score = self.score.saturating_add(-by * i64::from(self.level.points.unused_move));
            self.is_in_bonus = true;
            Ok(())
        } else if let Some(booster) =
            self.catalog.boosters.iter().flatten().find(|booster| booster.verb == verb)
        {
            require(
                self.mv.is_none() || by == -1 && table.counter(booster.counter) > 0,
                "no such booster is left",
            )
        } else {
            self.is_stuck |= verb == verbs.stuck.verb;
            Ok(())
        }
    }

    fn goals_are_met(&self) -> bool {
        let table = self.hearing.table();
        let mut goals = self.level.goals.iter().zip(&self.catalog.goals);
        !self.level.goals.is_empty()
            && goals.all(|(goal, tally)| table.counter(tally.counter) >= goal.amount)
    }

    fn hear_shift(&mut self, is_fall: bool, slots: Slots<'_>, by: Offset) -> Result<(), Violation> {
        self.steps += 1;
        let is_slide = self.level.slides && by.positions == -1 && by.lanes.unsigned_abs() == 1;
        if !(if is_fall { by == Offset::DOWN } else { is_slide }) {
            return Err(Law::Compaction.broken("pieces move in a way that gravity does not"));
        }
        self.check_loose(slots.indices())
    }

    fn check_loose(&self, mut cells: impl Iterator<Item = usize>) -> Result<(), Violation> {
        if self.level.elements.is_empty() {
            return Ok(());
        }
        let scene = self.scene();
        // An empty cell is for the table to object to.
        match cells.find(|&cell| scene.at(Layer::Board, cell).is_some() && !scene.is_loose(cell)) {
            Some(cell) => Err(Law::Compaction
                .broken(format!("the piece at {} moves, but is fixed", scene.name(cell)))),
            None => Ok(()),
        }
    }

    fn hear_spawn(&mut self, slots: Slots<'_>, pieces: &[Piece]) -> Result<(), Violation> {
        self.steps += 1;
        for (cell, &piece) in slots.indices().zip(pieces) {
            let spawner = self.geometry.spawners[cell].map(|kind| &self.level.spawners[kind]);
            let gives = spawner.zip(self.catalog.content(self.level, piece)).is_some_and(
                |(spawner, content)| {
                    let is_drawn = spawner
                        .weights
                        .get(usize::from(content.color).wrapping_sub(1))
                        .is_some_and(|&w| w > 0);
                    let family = |content: Content| content.special.and_then(Special::family);
                    let mut drops = spawner.drops.iter().map(|drop| drop.stock.content);
                    content.is_plain() && is_drawn
                        || drops.any(|drop| {
                            drop.element == content.element && family(drop) == family(content)
                        })
                },
            );
            if !gives {
                let (name, cell) = (self.catalog.legend.name_of(piece), self.scene().name(cell));
                return Err(Law::Conservation.broken(format!("no spawner at {cell} gives {name}")));
            }
        }
        Ok(())
    }

    fn hear_carry(&mut self, verb: Verb, trips: &[Trip]) -> Result<(), Violation> {
        let (level, grid) = (self.level, self.catalog.layer(Layer::Board).grid);
        if !trips
            .iter()
            .flat_map(|trip| [trip.from, trip.to])
            .all(|at| at.grid == grid && level.is_open(at.slot))
        {
            return Err(Law::Conservation.broken("a piece is carried off the board"));
        }
        let cells =
            || trips.iter().map(|trip| (level.index(trip.from.slot), level.index(trip.to.slot)));
        if verb == self.catalog.verbs.swap {
            let [there, back] = trips else { return require(false, "a swap moves two pieces") };
            require((back.from, back.to) == (there.to, there.from), "a swap exchanges two pieces")?;
            self.hear_swap(there.from.slot, there.to.slot)
        } else if verb == self.catalog.verbs.warp {
            self.steps += 1;
            if cells().any(|(from, to)| self.geometry.beneath[from] != Some(to)) {
                return Err(Law::Compaction.broken("a piece goes where no portal or pipe leads"));
            }
            self.check_loose(cells().map(|trip| trip.0))
        } else {
            let is_asked_for = self.awaited.take_if(|mv| *mv == Move::Shuffle).is_some();
            let scene = self.scene();
            scene.check_rest()?;
            require(
                is_asked_for || !scene.has_legal_swap(),
                "a board that has a legal swap is shuffled",
            )?;
            let is_plain =
                |(from, to)| scene.is_free_plain_tile(from) && scene.is_free_plain_tile(to);
            require(cells().all(is_plain), "a shuffle moves something other than plain tiles")?;
            self.depth = 0;
            Ok(())
        }
    }

    fn hear_swap(&mut self, from: Slot, to: Slot) -> Result<(), Violation> {
        let cells = (self.level.cell(from), self.level.cell(to));
        let is_the_move = match self.awaited.take() {
            Some(Move::Swap { from, to } | Move::FreeSwap { from, to }) => (from, to) == cells,
            Some(_) => false,
            None => self.is_in_bonus && self.level.bonus == Bonus::Swaps,
        };
        require(
            is_the_move && cells.0.touches(cells.1),
            "this swap is not the move that was made",
        )?;
        let (scene, from, to) = (self.scene(), self.level.index(from), self.level.index(to));
        require(
            scene.can_swap(from) && scene.can_swap(to),
            "a piece that cannot be moved is swapped",
        )?;
        (self.cause, self.depth) = (Some(Cause::Swap { from, to }), 0);
        Ok(())
    }

    fn hear_strike(&mut self, slots: Slots<'_>) -> Result<(), Violation> {
        let is_due = match self.awaited.take() {
            Some(Move::Hammer(cell)) => slots.iter().map(Some).eq([self.level.slot(cell)]),
            Some(_) => false,
            None => {
                let scene = self.scene();
                let specials = scene.cells().filter(|&cell| scene.live_special(cell).is_some());
                self.level.bonus == Bonus::Specials
                    && self.goals_are_met()
                    && slots.indices().eq(specials)
            }
        };
        (self.cause, self.depth) = (Some(Cause::Strike(slots.indices().collect())), 0);
        require(is_due, "neither a hammer nor the bonus strikes these cells")
    }

    /// Plain tiles become special, in the bonus or for a colour bomb's partner.
    fn hear_conversion(&mut self, slots: Slots<'_>, pieces: &[Piece]) -> Result<(), Violation> {
        let scene = self.scene();
        let partner = self.cause.as_ref().and_then(|cause| cause.bomb_and_partner(&scene));
        let partner =
            partner.and_then(|(_, partner)| Some((partner.color, partner.special?.family()?)));
        let is_bonus =
            self.cause.is_none() && self.is_in_bonus && self.level.bonus == Bonus::Specials;
        require(partner.is_some() || is_bonus, "nothing makes these tiles special")?;
        for (cell, &piece) in slots.indices().zip(pieces) {
            let old = scene.at(Layer::Board, cell).filter(|_| scene.is_free_plain_tile(cell));
            let new = self
                .catalog
                .content(self.level, piece)
                .and_then(|new| Some((new.color, new.special?.family()?)));
            let due = old.map(|old| partner.unwrap_or((old.color, Family::Striped)));
            let keeps_color = old.map(|old| old.color) == new.map(|new| new.0);
            require(
                due.is_some() && new == due && keeps_color,
                "a tile becomes the wrong special",
            )?;
        }
        Ok(())
    }

    fn hear_tick(&self, layer: Layer, slots: Slots<'_>, pieces: &[Piece]) -> Result<(), Violation> {
        let scene = self.scene();
        let running = scene.cells().filter_map(|cell| {
            let content = scene
                .at(layer, cell)
                .filter(|_| scene.element(layer, cell).is_some_and(|e| e.countdown > 0))?;
            Some((
                cell,
                scene.piece(cell, Content { count: content.count.checked_sub(1)?, ..content }),
            ))
        });
        let is_due = matches!(self.mv, Some(Move::Swap { .. })) && !self.is_in_bonus;
        require(
            is_due && slots.indices().zip(pieces.iter().copied()).eq(running),
            "the countdowns tick wrongly",
        )
    }

    fn hear_growth(
        &mut self,
        layer: Layer,
        slots: Slots<'_>,
        pieces: &[Piece],
    ) -> Result<(), Violation> {
        let scene = self.scene();
        let grower =
            pieces.first().and_then(|&piece| self.catalog.content(self.level, piece)?.element);
        let grower = grower.filter(|&index| self.level.element(index).spreads == Spread::Idle);
        let (Some(grower), Some(cell), 1) = (grower, slots.indices().next(), slots.len()) else {
            return require(
                false,
                "only an element that spreads when left alone can grow, by one cell",
            );
        };
        let is_beside = scene
            .beside(cell)
            .any(|next| scene.at(layer, next).and_then(|c| c.element) == Some(grower));
        let old = scene.at(Layer::Board, cell).filter(|_| !scene.is_covered(cell));
        let has_room =
            layer < Layer::Board || old.is_some_and(|old| old.color > 0 || old.special.is_some());
        require(
            is_beside && has_room && matches!(self.mv, Some(Move::Swap { .. })),
            "it cannot grow here",
        )?;
        let eaten = old.and_then(|old| old.element).filter(|_| layer == Layer::Board);
        for (goal, total) in self.level.goals.iter().zip(&mut self.collected) {
            let lost = i64::from(goal.all && goal.aim == Aim::Element(grower));
            *total =
                total.saturating_add(i64::from(Some(goal.aim) == eaten.map(Aim::Element)) - lost);
        }
        self.depth = 0;
        Ok(())
    }

    fn check_counters(&self) -> Result<(), Violation> {
        let goals = self.level.goals.iter().zip(&self.catalog.goals).zip(self.collected);
        let goals = goals.filter(|((goal, _), _)| goal.aim != Aim::Score);
        let goals = goals.map(|((goal, tally), owed)| (goal.aim, tally.counter, owed));
        for (aim, counter, owed) in
            goals.chain([(Aim::Score, self.catalog.verbs.score.counter, self.score)])
        {
            let value = self.hearing.table().counter(counter);
            if value != owed {
                return Err(Law::Matches.broken(format!(
                    "{} should be {owed}, but is {value}",
                    self.level.aim_name(aim)
                )));
            }
        }
        Ok(())
    }

    fn close(mut self) -> Result<(), Violation> {
        self.drop_cause()?;
        require(self.awaited.is_none(), "the move was never made")?;
        self.check_counters()?;
        if self.is_stuck && (self.waves == caps::WAVES || self.steps >= caps::STEPS) {
            return Ok(());
        }
        let scene = self.scene();
        scene.check_rest()?;
        if let Some(wave) = Wave::foresee(&scene, None, 0) {
            wave.check_done(&scene)?;
        }
        require(
            !self.is_stuck || !scene.has_legal_swap(),
            "the game is called stuck, but has a legal swap",
        )
    }
}
