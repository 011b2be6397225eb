//! The score, the moves, the goals and the boosters.

use popcade_core::{Effect, Law, Verb, Violation};

use super::{MoveCheck, require};
use crate::match3::booster::Booster;
use crate::match3::catalog::Counter;
use crate::match3::level::GoalKind;
use crate::match3::style::Mode;

impl MoveCheck<'_, '_> {
    #[inline]
    pub(super) fn check_count(&mut self, verb: Verb, by: i64) -> Result<(), Violation> {
        let catalog = self.catalog;
        let verbs = &catalog.verbs;
        if verb == verbs.score.verb {
            let value = self.value(verbs.score);
            if self.geometry.leeway.score {
                self.score = self.score.max(value.saturating_add(by));
            } else if self.level.style.mode == Mode::SameGame && value == self.score {
                self.settle_samegame();
            }
            self.check_change("the score", verbs.score, by, self.score)
        } else if verb == verbs.moves.verb {
            self.check_change("the moves left", verbs.moves, by, self.moves - self.bonus_spent)
        } else if let Some(index) = catalog.goals.iter().position(|goal| goal.verb == verb) {
            if self.geometry.leeway.goals[index] {
                let claimed = self.value(catalog.goals[index]).saturating_add(by);
                self.collected[index] = self.collected[index].max(claimed);
            }
            let name = self.level.goal_name(self.level.goals[index].kind);
            self.check_change(name, catalog.goals[index], by, self.collected[index])
        } else {
            self.check_rare_count(verb, by)
        }
    }

    fn check_rare_count(&mut self, verb: Verb, by: i64) -> Result<(), Violation> {
        let verbs = &self.catalog.verbs;
        if verb == verbs.bonus {
            return self.check_bonus_count(by);
        }
        if verb == verbs.shuffles.verb {
            require(by == 1 && !self.is_shuffle_due, "the shuffles are miscounted")?;
            self.is_shuffle_due = true;
            self.is_won = self.goals_are_met();
        } else if verb == verbs.stuck.verb {
            require(by == 1 && !self.is_stuck, "a game can be stuck only once")?;
            self.is_stuck = true;
        }
        for (booster, counter) in Booster::ALL.into_iter().zip(self.catalog.boosters) {
            if let Some(counter) = counter.filter(|counter| counter.verb == verb) {
                self.check_booster_count(booster, counter, by)?;
            }
        }
        Ok(())
    }

    fn check_booster_count(
        &mut self,
        booster: Booster,
        counter: Counter,
        by: i64,
    ) -> Result<(), Violation> {
        if self.mv.is_none() {
            let allowed = self.level.boosters[booster as usize];
            return self.check_change(booster.name(), counter, by, allowed.into());
        }
        require(self.unpaid_booster.take() == Some(booster), "this booster is not being used")?;
        require(by == -1 && self.value(counter) > 0, "no such booster is left")
    }

    /// Takes the counts towards goals that come next.
    pub(super) fn check_goal_counts(&mut self) -> Result<(), Violation> {
        while let Some(event) = self.cursor.peek()
            && let Effect::Count { by } = event.effect
            && self.catalog.goals.iter().any(|goal| goal.verb == event.verb)
        {
            self.check_count(event.verb, by)?;
            self.cursor.accept(event)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn goals_are_met(&self) -> bool {
        let mut goals = self.level.goals.iter().zip(&self.catalog.goals);
        !self.level.goals.is_empty()
            && goals.all(|(goal, &counter)| self.value(counter) >= goal.amount)
    }

    /// The score and the goals must have caught up with the waves.
    #[inline]
    pub(super) fn check_counters(&self) -> Result<(), Violation> {
        let goals = self.level.goals.iter().zip(&self.catalog.goals).zip(&self.collected);
        for ((goal, &counter), &due) in goals {
            if goal.kind != GoalKind::Score && self.value(counter) != due {
                return self.check_value(self.level.goal_name(goal.kind), counter, due);
            }
        }
        self.check_value("score", self.catalog.verbs.score, self.score)
    }

    /// The move must have been paid for, and the opening must have given what the level allows.
    #[inline]
    pub(super) fn check_costs(&self) -> Result<(), Violation> {
        self.check_value(
            "the moves left",
            self.catalog.verbs.moves,
            self.moves - self.bonus_spent,
        )?;
        if self.mv.is_some() {
            return require(self.unpaid_booster.is_none(), "the booster is not used up");
        }
        for (booster, counter) in Booster::ALL.into_iter().zip(self.catalog.boosters) {
            if let Some(counter) = counter {
                let allowed = self.level.boosters[booster as usize];
                self.check_value(booster.name(), counter, allowed.into())?;
            }
        }
        Ok(())
    }

    #[inline]
    fn value(&self, counter: Counter) -> i64 {
        self.cursor.table().counter(counter.id)
    }

    #[inline]
    fn check_value(&self, name: &str, counter: Counter, due: i64) -> Result<(), Violation> {
        match self.value(counter) {
            value if value == due => Ok(()),
            value => Err(Law::Matches.broken(format!("{name} should be {due}, but is {value}"))),
        }
    }

    /// A count must bring its counter to what is `due`.
    #[inline]
    fn check_change(
        &self,
        name: &str,
        counter: Counter,
        by: i64,
        due: i64,
    ) -> Result<(), Violation> {
        match due.saturating_sub(self.value(counter)) {
            due if due == by => Ok(()),
            due => Err(Law::Matches.broken(format!("{name} should change by {due}, not by {by}"))),
        }
    }
}
