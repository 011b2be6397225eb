//! The chain of a position, as a report.

use std::fmt;

use popcade_games::puyo::Symbols;
use serde::Serialize;

use super::{ChainStep, Field, HiddenGarbage, LinkStep, Position, Setup};
use crate::TextError;

/// Runs the chain of a [`Position`]. That of a game is the chain of its last placed pair.
#[derive(Clone, Debug)]
#[must_use]
pub struct ChainQuery {
    position: Position,
    settle: bool,
    steps: bool,
}

/// What a chain came to. Fields are 13 rows from the top, in the symbols that were typed.
/// `Display` draws each step, and then what is left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChainReport {
    /// The number of steps.
    pub chains: u32,
    /// The points of all steps.
    pub score: u32,
    /// The field at the end.
    #[serde(rename = "final")]
    pub final_field: Vec<String>,
    /// The garbage that the points alone would send.
    pub garbage: u32,
    /// Whether the chain left nothing.
    pub all_clear: bool,
    /// Whether some puyo was over a gap at the start.
    pub floating: bool,
    /// Each step, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<StepReport>>,
    /// The position's [`warnings`](Position::warnings).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    start: Field,
    #[serde(skip)]
    rule: HiddenGarbage,
    #[serde(skip)]
    symbols: Symbols,
}

/// One step of a [`ChainReport`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepReport {
    /// The field on which it pops.
    pub field: Vec<String>,
    /// What goes, garbage included, and nothing else.
    pub cleared: Vec<String>,
    /// The hard garbage that turns plain, and nothing else, if there is any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub softened: Option<Vec<String>>,
    /// The groups that pop.
    pub groups: Vec<GroupReport>,
    /// Its points.
    pub score: u32,
}

/// One group of a [`StepReport`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GroupReport {
    /// The symbol of its colour.
    pub color: String,
    /// The number of its puyos.
    pub size: u32,
}

impl ChainQuery {
    /// Asks for the chain of `position`.
    pub fn new(position: &Position) -> ChainQuery {
        ChainQuery { position: position.clone(), settle: false, steps: false }
    }

    /// Whether floating puyos fall before anything pops. Otherwise popping comes first.
    pub fn settle(self, settle: bool) -> ChainQuery {
        ChainQuery { settle, ..self }
    }

    /// Another rule for garbage in the hidden row than the position's own.
    pub fn hidden_garbage(mut self, rule: HiddenGarbage) -> ChainQuery {
        self.position.link.hidden_garbage = rule;
        self
    }

    /// Whether the report lists each step.
    pub fn steps(self, steps: bool) -> ChainQuery {
        ChainQuery { steps, ..self }
    }

    /// Runs it. It fails if a game's pair cannot be placed.
    pub fn run(&self) -> Result<ChainReport, TextError> {
        let Position { link, symbols, warnings, .. } = &self.position;
        let rule = link.hidden_garbage;
        let start = self.start()?;
        let mut end = start;
        let chain = end.resolve(rule);
        let steps = || steps_of(start, rule).iter().map(|step| report(step, symbols)).collect();
        Ok(ChainReport {
            chains: chain.length,
            score: chain.score,
            final_field: symbols.lines(&end),
            garbage: chain.garbage(),
            all_clear: chain.length > 0 && end.is_empty(),
            floating: !start.is_settled(),
            steps: self.steps.then(steps),
            warnings: warnings.clone(),
            start,
            rule,
            symbols: symbols.clone(),
        })
    }

    /// The field to resolve. That of a game has its last placed pair just landed.
    fn start(&self) -> Result<Field, TextError> {
        let mut link = self.position.link.clone();
        let mut field = link.field;
        let placed = link.moves().len();
        let mut pairs = link.steps.iter_mut().filter(|step| matches!(step, LinkStep::Pair(..)));
        if let Some(LinkStep::Pair(pair, last)) = placed.checked_sub(1).and_then(|n| pairs.nth(n)) {
            let pair = *pair;
            let mv = last.take().expect("the first pairs are placed");
            field = *link.play()?.field();
            let refused = |why| TextError::new(format!("pair {placed} cannot be placed: {why}"));
            field.place(pair, mv).map_err(refused)?;
        }
        if self.settle {
            field.settle();
        }
        Ok(field)
    }
}

fn steps_of(mut field: Field, rule: HiddenGarbage) -> Vec<ChainStep> {
    field.resolve_in_steps(rule)
}

fn report(step: &ChainStep, symbols: &Symbols) -> StepReport {
    let group = |&(color, size)| GroupReport { color: symbols.of(Some(color)).into(), size };
    StepReport {
        field: symbols.lines(&step.before),
        cleared: symbols.lines(&step.cleared),
        softened: (!step.softened.is_empty()).then(|| symbols.lines(&step.softened)),
        groups: step.groups.iter().map(group).collect(),
        score: step.score,
    }
}

impl ChainReport {
    /// The game of no moves whose opening is this chain.
    pub fn setup(&self) -> Result<Setup, TextError> {
        let setup = Setup::builder().field(self.start).hidden_garbage(self.rule);
        setup.opening_chain(true).moves(0).build()
    }

    /// Each row that is in use on a line of its own, with brackets round what `step` clears and
    /// parentheses round what it softens.
    fn draw(
        &self,
        f: &mut fmt::Formatter<'_>,
        field: &Field,
        step: Option<&ChainStep>,
    ) -> fmt::Result {
        let is_empty = |&row: &usize| (0..field.columns()).all(|at| field.get(at, row).is_none());
        for row in (0..field.rows()).rev().skip_while(is_empty) {
            let cell = |column| {
                let symbol = self.symbols.of(field.get(column, row));
                match step {
                    Some(step) if step.cleared.get(column, row).is_some() => format!("[{symbol}]"),
                    Some(step) if step.softened.get(column, row).is_some() => format!("({symbol})"),
                    _ => format!(" {symbol} "),
                }
            };
            write!(f, "\n{}", (0..field.columns()).map(cell).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Display for ChainReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let group = |&(color, size): &(super::Puyo, u32)| match self.symbols.of(Some(color)) {
            symbol if symbol == color.to_string() => format!("{size} {}", color.name()),
            symbol => format!("{size} of {symbol}"),
        };
        let mut end = self.start;
        let mut total = 0;
        for (step, number) in end.resolve_in_steps(self.rule).iter().zip(1..) {
            total += step.score;
            let groups = step.groups.iter().map(group).collect::<Vec<_>>().join(", ");
            write!(f, "step {number}: {groups}: {} points, {total} in all", step.score)?;
            self.draw(f, &step.before, Some(step))?;
            f.write_str("\n\n")?;
        }
        let clear = if self.all_clear { ", all clear" } else { "" };
        write!(f, "chain of {}: {total} points{clear}", self.chains)?;
        self.draw(f, &end, None)
    }
}
