//! The tree beside that of `toml_edit`, on random documents with few names, which often clash.

use popcade_core::Rng;
use toml_edit::{Document, Item, TableLike, Value};

use super::{Content, Form, Node, assemble};

fn pick(choices: &[&'static str], rng: &mut Rng) -> &'static str {
    rng.pick(choices).expect("there are some")
}

fn random_key(rng: &mut Rng) -> String {
    let parts = (0..=rng.below(3)).map(|_| pick(&["a", "b", "'a'", " c", "\"\\u0062\""], rng));
    parts.collect::<Vec<_>>().join(".")
}

fn random_value(depth: u32, rng: &mut Rng) -> String {
    const SCALARS: [&str; 9] =
        ["1", "-0x1", "0b1_1", "true", "'x'", "\"\"\"\n\\t\"\"\"", "1.5", "2020-01-02", "1-2"];
    let kind = if depth < 3 { rng.below(5) } else { 4 };
    let count = rng.below(3);
    let list = |item: &dyn Fn(&mut Rng) -> String, rng: &mut Rng| {
        (0..count).map(|_| item(rng)).collect::<Vec<_>>().join(", ")
    };
    let value = |rng: &mut Rng| random_value(depth + 1, rng);
    let entry = |rng: &mut Rng| format!("{} = {}", random_key(rng), value(rng));
    match kind {
        0 => format!("[{}]", list(&value, rng)),
        1 => format!("{{ {} }}", list(&entry, rng)),
        _ => pick(&SCALARS, rng).into(),
    }
}

fn random_document(rng: &mut Rng) -> String {
    let mut text = String::new();
    for _ in 0..=rng.below(6) {
        let key = random_key(rng);
        text += &match rng.below(5) {
            0 | 1 => format!("[{key}] # why\n"),
            2 => format!("[[{key}]]\n"),
            _ => format!("{key} = {}\n", random_value(0, rng)),
        };
    }
    if rng.below(4) == 0 {
        let at = rng.below(text.len() as u32) as usize;
        text.replace_range(at..=at, pick(&["", "=", "]", "}", ",", ".", "\n", "[", "{"], rng));
    }
    text
}

fn assert_same_entries(ours: &Node, theirs: &dyn TableLike, text: &str) {
    assert_eq!(ours.is_dotted(), theirs.is_dotted(), "{text}");
    assert_eq!(ours.entries().len(), theirs.len(), "{text}");
    for ((key, node), (name, item)) in ours.entries().iter().zip(theirs.iter()) {
        assert_eq!(key.name, name, "{text}");
        assert_eq!(Some(key.span.clone()), theirs.key(name).unwrap().span(), "{text}");
        assert_same(node, item, text);
    }
}

fn assert_same(ours: &Node, theirs: &Item, text: &str) {
    assert_eq!(Some(ours.span.clone()), theirs.span(), "{text}");
    let assert_same_items = |items: &[Node], theirs: Vec<Item>| {
        assert_eq!(items.len(), theirs.len(), "{text}");
        items.iter().zip(&theirs).for_each(|(ours, theirs)| assert_same(ours, theirs, text));
    };
    match (&ours.content, theirs) {
        (Content::Boolean(flag), _) => assert_eq!(Some(*flag), theirs.as_bool()),
        (Content::Integer(number), _) => assert_eq!(Some(*number), theirs.as_integer()),
        (Content::Text(string), _) => assert_eq!(Some(string.as_str()), theirs.as_str()),
        (Content::Other, _) => assert!(theirs.is_float() || theirs.is_datetime()),
        (Content::List(items), Item::Value(Value::Array(values))) => {
            assert_same_items(items, values.iter().cloned().map(Item::Value).collect());
        }
        (Content::Tables(items), Item::ArrayOfTables(tables)) => {
            assert_same_items(items, tables.iter().cloned().map(Item::Table).collect());
        }
        (Content::Table(Form::Braces | Form::DottedInBraces, _), Item::Value(value)) => {
            assert_same_entries(ours, value.as_inline_table().unwrap(), text);
        }
        (Content::Table(form, _), Item::Table(table)) => {
            assert_eq!(*form != Form::Heading, table.is_implicit(), "{text}");
            assert_same_entries(ours, table, text);
        }
        _ => panic!("{ours:?} is not {theirs:?} in\n{text}"),
    }
}

#[test]
fn it_takes_and_refuses_what_toml_edit_does() {
    let mut rng = Rng::new(1);
    let mut sound = 0;
    for _ in 0..10_000 {
        let text = random_document(&mut rng);
        match (assemble(&text), Document::parse(&text)) {
            (Ok(ours), Ok(theirs)) => {
                assert_same_entries(&ours, theirs.as_table(), &text);
                sound += 1;
            }
            (Err(_), Err(_)) => {}
            (ours, theirs) => panic!("{ours:?} is not {:?} in\n{text}", theirs.err()),
        }
    }
    assert!((2000..8000).contains(&sound), "{sound} are sound");
}
