//! What the puzzles of a request are made of, and whether there can be any.

use popcade_games::puyo::kernel::power;
use popcade_games::puyo::{Goal, Measure, Puyo, PuyoSet, Setup};

use super::Generator;

const MOST_PAIRS: u32 = 6;
const MOST_PUZZLES: u32 = 100_000;
/// The cells of the visible rows, less the one in which pairs appear.
const ROOM: u32 = 71;
/// The smallest group.
const GROUP: u32 = 4;

/// A request with its defaults filled in.
pub(super) struct Recipe {
    pub(super) goal: Goal,
    pub(super) pairs: usize,
    pub(super) colors: Vec<Puyo>,
    /// No change leaves fewer puyos of a colour.
    pub(super) fewest_of_a_color: usize,
    /// The fewest coloured puyos, those of the pairs included.
    pub(super) puyos: u32,
    /// How many more there may be.
    pub(super) spare: u32,
    pub(super) garbage: u32,
    pub(super) hard_garbage: u32,
}

impl Recipe {
    pub(super) fn new(request: &Generator) -> Result<Recipe, String> {
        let &Generator { goal, pairs, hard_garbage, count, .. } = request;
        Setup::builder().goal(goal).build().map_err(|error| error.to_string())?;
        let require = |holds: bool, otherwise: String| if holds { Ok(()) } else { Err(otherwise) };
        require(
            (1..=MOST_PAIRS).contains(&pairs),
            format!("a puzzle is made with 1 to {MOST_PAIRS} pairs, not {pairs}"),
        )?;
        require(
            (1..=MOST_PUZZLES).contains(&count),
            format!("1 to {MOST_PUZZLES} puzzles are made at a time, not {count}"),
        )?;
        let asks_for_some = goal.quota().is_none_or(|(_, amount)| amount.least() > 0);
        require(asks_for_some, "the goal must ask for at least 1".into())?;

        let needs = Needs::of(goal);
        let too_few = |needed: u32, what: &str, given: u32| {
            format!("the goal ({goal}) takes at least {needed} {what}, and there are {given}")
        };
        let per_color = if needs.pops_many_colors { GROUP } else { 6 };
        let usual_colors =
            needs.usual_puyos.div_ceil(per_color).clamp(2, 4).max(needs.colors).min(5);
        let colors = request.colors.unwrap_or(usual_colors);
        require((1..=5).contains(&colors), format!("there are 1 to 5 colours, not {colors}"))?;
        require(colors >= needs.colors, too_few(needs.colors, "colours", colors))?;

        let garbage = request.garbage.unwrap_or(needs.usual_garbage.saturating_sub(hard_garbage));
        let all_garbage = garbage.saturating_add(hard_garbage);
        require(all_garbage >= needs.garbage, too_few(needs.garbage, "garbage", all_garbage))?;

        let clears_colors = matches!(goal.to_clear(), Some(PuyoSet::All | PuyoSet::Colored));
        let for_colors = if clears_colors { GROUP * colors } else { GROUP + colors - 1 };
        let for_goal = needs.puyos.max(needs.puyos_or_garbage.saturating_sub(all_garbage));
        let fewest = for_goal.max(for_colors).max(2 * pairs);
        let room = (ROOM + 2 * pairs).saturating_sub(all_garbage);
        let usual = needs.usual_puyos.max(GROUP * colors).max(2 * pairs + 6);
        let puyos = request.puyos.unwrap_or(usual.min(room).max(fewest));
        require(
            puyos >= fewest,
            format!(
                "this goal with these pairs and colours takes at least {fewest} coloured puyos, not {puyos}"
            ),
        )?;
        require(
            puyos <= room,
            format!(
                "{puyos} coloured puyos and {all_garbage} garbage do not fit: the field holds {ROOM}, and the pairs {}",
                2 * pairs
            ),
        )?;
        Ok(Recipe {
            goal,
            pairs: pairs as usize,
            colors: palette(goal, colors as usize),
            fewest_of_a_color: if clears_colors || needs.pops_many_colors {
                GROUP as usize
            } else {
                1
            },
            puyos,
            spare: if request.puyos.is_some() { 0 } else { (room - puyos).min(GROUP - 1) },
            garbage,
            hard_garbage,
        })
    }

    /// The changes in which a random draft should come to have a solution.
    pub(super) fn changes(&self) -> usize {
        100 * (self.puyos + self.garbage + self.hard_garbage).pow(2) as usize
    }
}

/// The least that a goal takes, and what it is usually given.
#[derive(Default)]
struct Needs {
    colors: u32,
    puyos: u32,
    garbage: u32,
    puyos_or_garbage: u32,
    pops_many_colors: bool,
    usual_puyos: u32,
    usual_garbage: u32,
}

impl Needs {
    fn of(goal: Goal) -> Needs {
        const GARBAGE: PuyoSet = PuyoSet::Only(Puyo::Garbage);
        let mut needs = Needs { colors: named_colors(goal).len() as u32, ..Needs::default() };
        if let Some((measure, amount)) = goal.quota() {
            let amount = amount.least();
            // A step of many groups is mostly set off by another, which takes one group more.
            let mut trigger = GROUP;
            match measure {
                Measure::Chain => {
                    needs.puyos = GROUP * amount;
                    trigger = 0;
                }
                Measure::ChainScore => trigger = GROUP * steps_to_score(amount),
                Measure::Colors | Measure::TotalColors => {
                    needs.colors = needs.colors.max(amount);
                    needs.puyos = GROUP * amount;
                    needs.pops_many_colors = true;
                }
                Measure::Places(set) => {
                    needs.puyos = GROUP * amount;
                    needs.pops_many_colors = !matches!(set, PuyoSet::Only(_));
                }
                Measure::Count(GARBAGE) | Measure::TotalCount(GARBAGE) => needs.garbage = amount,
                Measure::Count(PuyoSet::All) | Measure::TotalCount(PuyoSet::All) => {
                    needs.puyos_or_garbage = amount;
                }
                _ => needs.puyos = amount,
            }
            needs.usual_puyos = needs.puyos + needs.puyos_or_garbage + needs.garbage + trigger;
        }
        needs.usual_garbage = needs.garbage;
        if goal.to_clear() == Some(GARBAGE) {
            needs.garbage = needs.garbage.max(1);
            needs.usual_garbage = needs.garbage.max(GROUP);
        }
        needs
    }
}

/// The length of a chain of smallest groups that scores so many points.
fn steps_to_score(points: u32) -> u32 {
    let mut score = 0;
    let mut steps = 0;
    while score < points {
        steps += 1;
        score += 10 * GROUP * power(steps).max(1);
    }
    steps
}

fn named_colors(goal: Goal) -> Vec<Puyo> {
    let sets = [goal.quota().and_then(|(measure, _)| measure.set()), goal.to_clear()];
    Puyo::COLORS
        .iter()
        .copied()
        .filter(|&color| sets.contains(&Some(PuyoSet::Only(color))))
        .collect()
}

/// The colours that the goal names, and then the first of the others.
fn palette(goal: Goal, count: usize) -> Vec<Puyo> {
    let named = named_colors(goal);
    let others = Puyo::COLORS.iter().filter(|color| !named.contains(color));
    named.iter().chain(others).copied().take(count).collect()
}
