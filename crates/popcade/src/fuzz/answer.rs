//! Comparing two answers, each of which can be written in several ways.

use std::collections::BTreeSet;
use std::fmt;

use serde_json::Value;

use crate::maid::Card;
use crate::program::quote;

/// A key of an answer.
pub(super) struct Key {
    pub(super) name: &'static str,
    form: Form,
}

/// What a key holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Number,
    /// `true` or 1, `false` or 0.
    Flag,
    /// A list of rows, each a string or a list, or one string. Empty rows on top may be left out.
    Rows,
    /// Two cells each, in any order. One may be listed from both of its cells.
    Swaps,
    /// Two slots each, in any order.
    Pairs,
    /// Ids or names. Empty slots at the end may be left out.
    Cards,
}

/// Our value of a key beside the program's, line by line.
#[derive(Clone, Debug)]
pub(super) struct Comparison {
    pub(super) key: &'static str,
    lines: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    expected: String,
    got: String,
}

impl Key {
    pub(super) const fn new(name: &'static str, form: Form) -> Key {
        Key { name, form }
    }

    /// `None` if the program did not give this key.
    pub(super) fn compare(&self, expected: &Value, got: &Value) -> Option<Comparison> {
        let got = got.get(self.name)?;
        let expected = self.form.read(&expected[self.name]).expect("our own answer can be read");
        let unreadable =
            || vec![format!("{}, which is not {}", quote(&got.to_string()), self.form)];
        let got = self.form.read(got).unwrap_or_else(unreadable);
        let lines = match self.form {
            Form::Swaps | Form::Pairs => match_up(expected, got),
            _ => align_at_bottom(expected, got),
        };
        Some(Comparison { key: self.name, lines })
    }
}

impl Form {
    /// The lines of text that every way of writing `value` comes to; `None` if it has another form.
    pub(super) fn read(self, value: &Value) -> Option<Vec<String>> {
        match self {
            Form::Number => Some(vec![whole_number(value)?.to_string()]),
            Form::Flag => {
                let number = || whole_number(value).filter(|number| matches!(number, 0 | 1));
                Some(vec![value.as_bool().or_else(|| Some(number()? == 1))?.to_string()])
            }
            Form::Rows => rows(value),
            Form::Swaps => swaps(value),
            Form::Pairs => {
                let line = |[a, b]: [i64; 2]| format!("slots {} and {}", a.min(b), a.max(b));
                Some(groups(value)?.into_iter().map(line).collect())
            }
            Form::Cards => cards(value),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Form::Number => "a whole number",
            Form::Flag => "true or false",
            Form::Rows => "a list of rows",
            Form::Swaps => "a list of [row, column, row, column]",
            Form::Pairs => "a list of [slot, slot]",
            Form::Cards => "a list of cards",
        })
    }
}

/// `3`, `3.0` or `"3"`.
fn whole_number(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0).then_some(number as i64)
}

fn rows(value: &Value) -> Option<Vec<String>> {
    let rows: Vec<String> = match value {
        Value::String(text) => text.trim().split(['\n', '/']).map(row_of_text).collect(),
        _ => value.as_array()?.iter().map(row).collect::<Option<_>>()?,
    };
    if rows.iter().any(|row| row.is_empty() || !row.chars().all(|c| c.is_ascii_graphic())) {
        return None;
    }
    Some(rows.into_iter().skip_while(|row| row.chars().all(|cell| cell == '.')).collect())
}

fn row(value: &Value) -> Option<String> {
    let cell = |cell: &Value| match cell {
        Value::Null => Some(".".into()),
        Value::String(text) if text.trim().is_empty() => Some(".".into()),
        Value::String(text) => Some(row_of_text(text)),
        _ => whole_number(cell)
            .map(|number| if number > 0 { number.to_string() } else { ".".into() }),
    };
    match value {
        Value::String(text) => Some(row_of_text(text)),
        _ => value.as_array()?.iter().map(cell).collect(),
    }
}

fn row_of_text(text: &str) -> String {
    text.replace([' ', ',', '\r'], "").replace('0', ".").to_ascii_uppercase()
}

fn swaps(value: &Value) -> Option<Vec<String>> {
    let mut listed = BTreeSet::new();
    let mut lines = Vec::new();
    for [a, b, c, d] in groups(value)? {
        let is_mirror = listed.contains(&[c, d, a, b]) && !listed.contains(&[a, b, c, d]);
        listed.insert([a, b, c, d]);
        if !is_mirror {
            let [a, b, c, d] = [a, b, c, d].min([c, d, a, b]);
            lines.push(format!("{a},{b} {c},{d}"));
        }
    }
    Some(lines)
}

/// A list whose items each hold `N` numbers, in lists of any depth or in text.
fn groups<const N: usize>(value: &Value) -> Option<Vec<[i64; N]>> {
    value.as_array()?.iter().map(|item| numbers(item)?.try_into().ok()).collect()
}

fn numbers(value: &Value) -> Option<Vec<i64>> {
    match value {
        Value::Array(items) => {
            Some(items.iter().map(numbers).collect::<Option<Vec<_>>>()?.concat())
        }
        Value::String(text) => words(text).map(|word| word.parse().ok()).collect(),
        _ => Some(vec![whole_number(value)?]),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",()[]".contains(c)).filter(|word| !word.is_empty())
}

fn cards(value: &Value) -> Option<Vec<String>> {
    const EMPTY: i64 = -1;
    let id = |slot: &Value| match slot {
        Value::Null => Some(EMPTY),
        Value::String(word) if word == "." => Some(EMPTY),
        _ => whole_number(slot).or_else(|| Some(slot.as_str()?.parse::<Card>().ok()?.id().into())),
    };
    let mut ids: Vec<i64> = match value {
        Value::String(text) => words(text).map(|word| id(&word.into())).collect::<Option<_>>()?,
        _ => value.as_array()?.iter().map(id).collect::<Option<_>>()?,
    };
    while ids.last() == Some(&EMPTY) {
        ids.pop();
    }
    Some(vec![format!("{ids:?}")])
}

fn align_at_bottom(mut expected: Vec<String>, mut got: Vec<String>) -> Vec<Line> {
    let mut lines = Vec::new();
    while !expected.is_empty() || !got.is_empty() {
        let expected = expected.pop().unwrap_or_default();
        lines.push(Line { expected, got: got.pop().unwrap_or_default() });
    }
    lines.reverse();
    lines
}

/// Each expected item beside its like, and then the items that have none.
fn match_up(expected: Vec<String>, mut got: Vec<String>) -> Vec<Line> {
    let mut lines = Vec::new();
    for expected in expected {
        let like = got.iter().position(|got| *got == expected).map(|at| got.remove(at));
        lines.push(Line { expected, got: like.unwrap_or_default() });
    }
    lines.extend(got.into_iter().map(|got| Line { expected: String::new(), got }));
    lines
}

impl Comparison {
    pub(super) fn agrees(&self) -> bool {
        self.lines.iter().all(|line| line.expected == line.got)
    }
}

/// Writes two columns, and marks the lines that differ.
pub(super) fn write_table(f: &mut fmt::Formatter<'_>, keys: &[Comparison]) -> fmt::Result {
    const MOST_LINES: usize = 60;
    let lines = keys.iter().flat_map(|key| &key.lines);
    let width = lines.map(|line| line.expected.len()).fold("expected".len(), usize::max);
    write!(f, "  {:9}  {:width$}  got", "", "expected")?;
    for Comparison { key, lines } in keys {
        for (index, Line { expected, got }) in lines.iter().take(MOST_LINES).enumerate() {
            let mark = if expected == got { ' ' } else { '!' };
            let key = if index == 0 { key } else { "" };
            let line = format!("{mark} {key:9}  {expected:width$}  {got:.300}");
            write!(f, "\n{}", line.trim_end())?;
        }
        if lines.len() > MOST_LINES {
            write!(f, "\n  and {} more lines", lines.len() - MOST_LINES)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[track_caller]
    fn check(form: Form, expected: Value, right: Value, wrong: Value) {
        let expected = json!({ "key": expected });
        let agrees = |got: &Value| {
            Key::new("key", form).compare(&expected, &json!({ "key": got })).unwrap().agrees()
        };
        for got in right.as_array().unwrap() {
            assert!(agrees(got), "{got} is right");
        }
        for got in wrong.as_array().unwrap() {
            assert!(!agrees(got), "{got} is wrong");
        }
    }

    #[test]
    fn numbers_and_flags() {
        check(Form::Number, json!(0), json!([0, 0.0, "0"]), json!([1, 0.5, null, false, "", []]));
        check(Form::Flag, json!(false), json!([false, 0]), json!([true, 1, 2, null, ""]));
    }

    #[test]
    fn rows_as_strings_or_lists() {
        check(
            Form::Rows,
            json!(["..", "1.", "23"]),
            json!([
                ["1.", "23"],
                "../1./23",
                "0 0\n1 0\n2 3\n",
                [[1, null], ["2", 3]],
                [[1, -1], [2, 3]]
            ]),
            json!([["23", "1."], ["1.", "23", ".."], ["1", "23"], [], "", null]),
        );
        check(Form::Rows, json!([".."]), json!([[], [[0, 0]]]), json!(["", [""], [[]], null, {}]));
    }

    #[test]
    fn swaps_and_pairs_in_any_order() {
        check(
            Form::Swaps,
            json!([[0, 0, 0, 1], [1, 0, 2, 0]]),
            json!([[[[2, 0], [1, 0]], "0,0 0,1"], [[0, 0, 0, 1], [0, 1, 0, 0], [1, 0, 2, 0]]]),
            json!([[], [[0, 0, 0, 1]], [[0, 0, 0, 1], [0, 0, 0, 1], [1, 0, 2, 0]], 2]),
        );
        let right = json!([[[3, 1], [0, 2]]]);
        check(Form::Pairs, json!([[0, 2], [1, 3]]), right, json!([[[0, 1], [2, 3]], [0, 2, 1, 3]]));
        check(Form::Pairs, json!([]), json!([[]]), json!([null, 0, "", [[]]]));
    }

    #[test]
    fn cards_by_id_or_name() {
        let right = json!([[52, 3], ["JK", 3, null], "52 3 . ."]);
        check(Form::Cards, json!([52, 3, -1]), right, json!([[3, 52], [52, -1, 3], [], null]));
    }
}
