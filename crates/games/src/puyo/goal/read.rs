//! A goal in a few words, as a command takes it.

use std::str::FromStr;

use super::{Amount, Goal, Measure};
use crate::TextError;
use crate::puyo::PuyoSet;
use crate::text::{Excerpt, suggest};

const HELP: &str = "write chain=5 for at least 5, chain==5 for exactly 5, count:red=8 or clear=all";

/// A measure, `clear`, or both, by their names in level files: `chain=5, clear=all`. `=` asks for at
/// least so much, and `==` for exactly. A colour follows its measure: `count:red=8`.
impl FromStr for Goal {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Goal, TextError> {
        let text = Excerpt::limited(text)?;
        let mut words = text.split(|c| c.is_whitespace() || ",=>\"'".contains(c));
        let mut quota = None;
        let mut clear = None;
        while let Some(key) = words.next() {
            let name = normal(key.as_str());
            let is_repeated = if name == "all_clear" {
                clear.replace(PuyoSet::All).is_some()
            } else if name == "clear" {
                let set = words.next().map_or(Ok(PuyoSet::All), read_set)?;
                clear.replace(set).is_some()
            } else {
                let measure = read_measure(key)?;
                let missing =
                    || key.error(format!("`{}` needs an amount", key.as_str())).with_help(HELP);
                let value = words.next().ok_or_else(missing)?;
                let wrong = |_| {
                    value.error(format!("`{}` is not an amount", value.as_str())).with_help(HELP)
                };
                let number = value.as_str().parse().map_err(wrong)?;
                let amount = match text.as_str()[key.span().end..value.span().start].trim() {
                    "==" => Amount::Exactly(number),
                    "=" | ">=" | "" => Amount::AtLeast(number),
                    sign => {
                        return Err(key
                            .error(format!("`{sign}` is no sign of a goal"))
                            .with_help(HELP));
                    }
                };
                quota.replace((measure, amount)).is_some()
            };
            if is_repeated {
                return Err(key.error("a goal has one measure, and one `clear` beside it"));
            }
        }
        let goal = Goal::from_parts(quota, clear);
        let goal = goal.ok_or_else(|| TextError::new("there is no goal here").with_help(HELP))?;
        goal.fault().map_or(Ok(goal), |fault| Err(text.error(fault)))
    }
}

fn normal(word: &str) -> String {
    word.to_lowercase().replace('-', "_").replace("colour", "color")
}

fn read_measure(key: Excerpt<'_>) -> Result<Measure, TextError> {
    let (name, color) = match key.as_str().split_once(':') {
        Some((name, color)) => (normal(name), Some(read_set(key.narrow(color))?)),
        None => (normal(key.as_str()), None),
    };
    let Some(measure) = Measure::from_name(&name, color.unwrap_or(PuyoSet::All)) else {
        let names = Measure::all(PuyoSet::All).map(Measure::name).into_iter().chain(["clear"]);
        return Err(key
            .error(format!("there is no goal `{name}`"))
            .with_help(suggest(&name, names)));
    };
    if color.is_some() && measure.set().is_none() {
        return Err(key.error(format!("`{name}` takes no colour")));
    }
    Ok(measure)
}

fn read_set(word: Excerpt<'_>) -> Result<PuyoSet, TextError> {
    let name = normal(word.as_str());
    PuyoSet::ALL.into_iter().find(|set| set.name() == name).ok_or_else(|| {
        let error = word.error(format!("`{}` names no puyos", word.as_str()));
        error.with_help(suggest(&name, PuyoSet::ALL.map(PuyoSet::name)))
    })
}
