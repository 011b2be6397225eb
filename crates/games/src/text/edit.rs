//! Changing a setting in a level file, and leaving the rest as its designer typed it.

use toml_edit::{Document, DocumentMut, Item, TableLike, Value};

use super::level::{canonical, normalized};
use super::{TextError, quoted, read_level};

/// `text` with a dotted `key`, such as `goals.red`, set to `value`. A value that is not TOML is
/// taken for a string. Comments and line endings are kept, and the result is not checked.
///
/// Lists of weights follow a change of `colors`: they are cut, or padded with their highest.
pub fn with_setting(text: &str, key: &str, value: &str) -> Result<String, TextError> {
    // Gives the fault of a text that is not TOML, after which it always parses.
    read_level(text, |_| Ok(()))?;
    let path: Vec<&str> = key.split('.').map(str::trim).collect();
    let parsed = value.trim().parse::<Value>().or_else(|_| quoted(value.trim()).parse());
    let value = parsed.expect("a quoted string is TOML");
    let mut text = set(text, &path, &value)?;
    if let (Some(colors @ 1..=16), "colors") = (value.as_integer(), &*canonical(key)) {
        for (path, mut weights) in weight_lists(&text) {
            if weights.len() != colors as usize {
                weights.resize(colors as usize, weights.iter().copied().max().unwrap_or(1));
                let path: Vec<&str> = path.iter().map(String::as_str).collect();
                text = set(&text, &path, &Value::from_iter(weights))?;
            }
        }
    }
    Ok(text)
}

fn parse(text: &str) -> Document<String> {
    Document::parse(normalized(text)).expect("the text was read, and edits keep it TOML")
}

/// The key of `table` that `key` is a spelling of.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    let key = canonical(key);
    table.iter().map(|entry| entry.0).find(|typed| canonical(typed) == key).map(Into::into)
}

fn child<'a>(parent: &'a Item, key: &str) -> Option<&'a Item> {
    parent.get(spelling(parent.as_table_like()?, key)?)
}

fn set(text: &str, path: &[&str], value: &Value) -> Result<String, TextError> {
    let document = parse(text);
    let newline = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let with_newlines = |text: String| text.replace("\r\n", "\n").replace('\n', newline);
    let old = path.iter().try_fold(document.as_item(), |item, key| child(item, key));
    if let Some(span) = old.and_then(Item::as_value).and_then(Value::span) {
        let value = with_newlines(value.to_string());
        return Ok([&text[..span.start], &value, &text[span.end..]].concat());
    }
    let mark = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let longer = with_newlines(added(document.into_mut(), path, value)?.to_string());
    Ok(format!("{mark}{}", longer.trim_start_matches('\u{feff}')))
}

fn added(mut file: DocumentMut, path: &[&str], value: &Value) -> Result<DocumentMut, TextError> {
    const DEEPEST: usize = 3;
    let no_such_key = || TextError::new(format!("a level has no key `{}`", path.join(".")));
    let split = path.split_last().filter(|_| path.len() <= DEEPEST);
    let (last, parents) = split.ok_or_else(no_such_key)?;
    let mut table: &mut dyn TableLike = file.as_table_mut();
    for &key in parents {
        let key = spelling(table, key).unwrap_or_else(|| key.into());
        if !table.contains_key(&key) {
            table.insert(&key, toml_edit::table());
        }
        table = table.get_mut(&key).and_then(Item::as_table_like_mut).ok_or_else(no_such_key)?;
    }
    let key = spelling(table, last).unwrap_or_else(|| (*last).into());
    table.insert(&key, Item::Value(value.clone()));
    Ok(file)
}

/// The level's weights and those of its spawners, each with its path.
fn weight_lists(text: &str) -> Vec<(Vec<String>, Vec<i64>)> {
    let document = parse(text);
    let spawners = child(document.as_item(), "spawner").and_then(Item::as_table_like);
    let spawners = spawners.into_iter().flat_map(TableLike::iter);
    let owners = spawners.map(|(symbol, item)| (vec!["spawner".into(), symbol.into()], item));
    let list = |(mut path, owner): (Vec<String>, &Item)| {
        let weights = child(owner, "weights")?.as_array()?.iter().map(Value::as_integer);
        path.push("weights".into());
        Some((path, weights.collect::<Option<_>>()?))
    };
    owners.chain([(Vec::new(), document.as_item())]).filter_map(list).collect()
}

#[cfg(test)]
mod tests {
    use super::with_setting;

    #[track_caller]
    fn check(before: &str, key: &str, value: &str, after: &str) {
        for newline in ["\n", "\r\n", "\r"] {
            let [before, after] = [before, after].map(|text| text.replace('\n', newline));
            assert_eq!(with_setting(&before, key, value).unwrap(), after);
        }
    }

    #[test]
    fn only_the_value_changes() {
        check(
            "\u{feff}# moves = 1\n Moves=9 # a",
            "moves",
            "12",
            "\u{feff}# moves = 1\n Moves=12 # a",
        );
        check("[Goals]\nRed = 5 # a\n", "goals.red", "all", "[Goals]\nRed = \"all\" # a\n");
        check("goals = { red = 5 }\n", "goals.red", "7", "goals = { red = 7 }\n");
        check("board = '1'\n", "board", "'''\n12\n'''", "board = '''\n12\n'''\n");
    }

    #[test]
    fn a_missing_key_is_added_to_its_table() {
        let level = "a = 1 # one\n\n# two\n[goals]\nred = 5\n";
        check(level, "moves", "9", "a = 1 # one\nmoves = 9\n\n# two\n[goals]\nred = 5\n");
        check(level, "goals.blue", "9", &format!("{level}blue = 9\n"));
        check(level, "points.tile", "9", &format!("{level}\n[points]\ntile = 9\n"));
        assert!(with_setting(level, "a.b", "9").unwrap_err().message().contains("no key `a.b`"));
    }

    #[test]
    fn weights_follow_the_colours() {
        let level = |colors, ours, theirs| {
            format!("colours = {colors}\nweights = {ours}\n[spawner.A]\nweights = {theirs}\n")
        };
        let four = level(4, "[3, 3, 3, 1]", "[0, 2, 1, 1]");
        check(&four, "colors", "3", &level(3, "[3, 3, 3]", "[0, 2, 1]"));
        check(&four, "colors", "5", &level(5, "[3, 3, 3, 1, 3]", "[0, 2, 1, 1, 2]"));
    }
}
