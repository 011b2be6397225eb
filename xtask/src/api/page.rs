//! What one of rustdoc's pages promises.

use std::collections::{BTreeSet, HashMap};

use super::html::{between, one_line, plain_text};

/// The signatures of the internal crates' methods, by their keys.
pub(super) type Originals = HashMap<String, BTreeSet<String>>;

/// An `impl` line, a method or an associated item.
struct Header {
    /// Its name, receiver and documentation, which a re-export leaves as they are.
    key: String,
    text: String,
}

fn headers(html: &str) -> impl Iterator<Item = Header> {
    html.split("<section id=\"").filter_map(|section| {
        let text = one_line(&plain_text(between(section, "\"code-header\">", "</h").next()?));
        let name = text.split([')', '<', ',', ':']).next()?;
        let docs = between(section, "<div class=\"docblock\">", "</div>").next().unwrap_or("");
        Some(Header { key: format!("{name} {}", plain_text(docs)), text })
    })
}

pub(super) fn add_originals(page: &str, originals: &mut Originals) {
    for Header { key, text } in headers(page) {
        originals.entry(key).or_default().insert(text);
    }
}

/// An item's declaration, its own methods, and the traits that it implements.
pub(super) fn signatures(page: &str, originals: &Originals) -> Vec<String> {
    let start_of = |ids: &[&str]| {
        let starts = ids.iter().filter_map(|id| page.find(&format!("<h2 id=\"{id}\"")));
        starts.min().unwrap_or(page.len())
    };
    let end = start_of(&["blanket-implementations"]);
    let traits = start_of(&["trait-implementations", "synthetic-implementations", "implementors"]);
    let (own, traits) = page[..end].split_at(traits.min(end));

    let mut lines = Vec::new();
    for declaration in between(own, "item-decl\"><code>", "</code></pre>") {
        lines.extend(declaration_lines(&plain_text(declaration)));
    }
    // The same method may be in several blocks, each for other type arguments.
    let mut block = String::new();
    for Header { key, text } in headers(own) {
        if text.starts_with("impl") {
            block = if text.contains('<') { format!("{text} | ") } else { String::new() };
        } else {
            let original =
                originals.get(&key).filter(|all| all.len() == 1).and_then(BTreeSet::first);
            let whole = original.filter(|_| lacks_item_type(&text)).unwrap_or(&text);
            lines.push(format!("{block}{whole}"));
        }
    }
    for Header { text, .. } in headers(traits) {
        if text.starts_with("impl") {
            lines.extend(is_promised(&text).then(|| text.clone()));
            block = text;
        } else if text.starts_with("type ") {
            lines.push(format!("{block} | {text}"));
        }
    }
    lines
}

/// Rustdoc loses the item type of some iterators when it shows them through a re-export.
pub(super) fn lacks_item_type(signature: &str) -> bool {
    let mut bounds = signature.split("impl ").skip(1).filter(|bound| !bound.contains(" for "));
    bounds.any(|bound| {
        let name_end = bound.find(|c: char| !c.is_alphanumeric()).unwrap_or(bound.len());
        bound[..name_end].contains("Iterator") && !bound[name_end..].starts_with('<')
    })
}

fn is_promised(header: &str) -> bool {
    let markers = ["Freeze", "Unpin", "UnwindSafe", "StructuralPartialEq", "!Send", "!Sync"];
    !markers.iter().any(|marker| header.contains(&format!("{marker} for ")))
}

/// What may grow has a line for each member. What may not has one line, which any change breaks.
fn declaration_lines(declaration: &str) -> Vec<String> {
    let declaration = declaration.trim_end().trim_end_matches("(/* private fields */);");
    let (head, body) = declaration.split_once('{').unwrap_or((declaration, ""));
    if head.contains("pub trait ") {
        // A trait's members have headers of their own. Only ours implement `Rules`.
        let is_sealed = head.contains("Sealed") || head.contains(": Rules");
        let required = body.split("// Provided").next().unwrap_or_default().trim_end_matches('}');
        let required = (!is_sealed).then(|| format!("needs {}", one_line(required)));
        return [one_line(head)].into_iter().chain(required).collect();
    }
    let may_grow = head.contains("#[non_exhaustive]") || body.contains("/* private fields */");
    if !may_grow {
        return vec![one_line(declaration)];
    }
    let mut members = vec![head.to_owned()];
    for line in body.lines().filter(|line| !matches!(line.trim(), "" | "}")) {
        // A member is indented by four spaces, or by five if it has an attribute.
        let is_nested = line.starts_with("        ") || line.trim().starts_with('}');
        let is_attributed = |member: &str| member.trim().starts_with('#') && member.ends_with(']');
        match members.last_mut() {
            Some(member) if is_nested || is_attributed(member) => member.push_str(line),
            _ => members.push(line.into()),
        }
    }
    let lines = members.iter().map(|member| one_line(member));
    lines.filter(|line| !line.starts_with("/* private")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_member_changes_a_line_unless_the_type_may_grow() {
        let keeps_its_lines = |head: &str| {
            let before = declaration_lines(&format!("{head} {{\n    A,\n}}"));
            let after = declaration_lines(&format!("{head} {{\n    A,\n    B,\n}}"));
            before.iter().all(|line| after.contains(line))
        };
        assert!(keeps_its_lines("#[non_exhaustive]pub enum E"));
        assert!(keeps_its_lines("pub trait T: Sealed"));
        assert!(!keeps_its_lines("pub enum E"));
        assert!(!keeps_its_lines("pub trait T"));
    }

    #[test]
    fn a_variant_with_an_attribute_has_its_own_line() {
        let html = "#[non_exhaustive]pub enum E {\n    A,\n\
                    <div>    #[non_exhaustive]</div>    B {\n        b: u8,\n    },\n}";
        let lines = declaration_lines(&plain_text(html));
        assert_eq!(lines, ["#[non_exhaustive] pub enum E", "A", "#[non_exhaustive] B { b: u8, }"]);
    }

    #[test]
    fn an_iterator_without_its_item_is_noticed() {
        assert!(lacks_item_type("pub fn iter(&self) -> impl ExactSizeIterator + Clone"));
        assert!(lacks_item_type("pub fn new(slots: impl IntoIteratorItem : IntoOption>>)"));
        assert!(!lacks_item_type("pub fn iter(&self) -> impl Iterator<Item = u8>"));
    }
}
