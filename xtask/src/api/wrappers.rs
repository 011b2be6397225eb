//! The public declarations of the C# and Swift packages.
//!
//! They are read from the sources, so that no compiler is needed. Each language's formatter is
//! enforced, so indentation tells which type a member is in.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

use crate::workspace::{read_text, root};

pub(super) struct Language {
    folder: &'static str,
    extension: &'static str,
}

pub(super) const CSHARP: Language = Language { folder: "bindings/csharp/Runtime", extension: "cs" };
pub(super) const SWIFT: Language =
    Language { folder: "bindings/swift/Sources/Popcade", extension: "swift" };

impl Language {
    pub(super) fn declarations(&self) -> Result<BTreeSet<String>> {
        let mut found = BTreeSet::new();
        for entry in fs::read_dir(root().join(self.folder))? {
            let path = entry?.path();
            if path.extension() == Some(self.extension.as_ref()) {
                found.extend(declarations(&read_text(&path)?));
            }
        }
        ensure!(found.len() > 100, "{} has changed its form", self.folder);
        Ok(found)
    }
}

/// A type, or an extension of one, whose members are being read.
struct Scope<'a> {
    indent: usize,
    name: &'a str,
    is_public: bool,
    is_enum: bool,
}

impl<'a> Scope<'a> {
    fn opened_by(code: &'a str, indent: usize) -> Option<Scope<'a>> {
        const KEYWORDS: [&str; 5] = ["class", "struct", "enum", "protocol", "extension"];
        let mut words = code.split([' ', ':']);
        let keyword = words.find(|word| KEYWORDS.contains(word))?;
        let name = words.next().filter(|name| name.starts_with(char::is_uppercase))?;
        let is_public = code.starts_with("public ") || keyword == "extension";
        Some(Scope { indent, name, is_public, is_enum: keyword == "enum" })
    }
}

fn declarations(source: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut scopes: Vec<Scope<'_>> = Vec::new();
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        let code = line.trim_start();
        if code.is_empty() || code.starts_with(['/', '#', '{', '}', '[', '@']) {
            continue;
        }
        let indent = line.len() - code.len();
        scopes.retain(|scope| scope.indent < indent);
        let is_enum_value = scopes.last().is_some_and(|scope| scope.is_enum);
        let is_reachable = scopes.iter().all(|scope| scope.is_public);
        if is_reachable && (code.starts_with("public ") || is_enum_value) {
            let mut declaration = code.to_string();
            while has_open_bracket(signature(&declaration))
                && let Some(more) = lines.next()
            {
                declaration = format!("{declaration} {}", more.trim());
            }
            let path: String = scopes.iter().map(|scope| format!("{}: ", scope.name)).collect();
            let signature = signature(&declaration).replace("( ", "(").replace(" )", ")");
            found.push(format!("{path}{signature}"));
        }
        scopes.extend(Scope::opened_by(code, indent));
    }
    found
}

/// A declaration without its body. A C# property keeps its `{ get; }`.
fn signature(declaration: &str) -> &str {
    if declaration.contains("{ get;") {
        return declaration.split_inclusive('}').next().unwrap_or(declaration);
    }
    let ends = [" =>", " {", " : base(", " : this("].map(|body| declaration.find(body));
    &declaration[..ends.into_iter().flatten().min().unwrap_or(declaration.len())]
}

fn has_open_bracket(text: &str) -> bool {
    text.matches('(').count() > text.matches(')').count()
}

#[cfg(test)]
mod tests {
    use super::declarations;

    #[test]
    fn csharp_members_count_only_in_public_types() {
        let source = "
            public enum Side
            {
                /// <summary>Above the class Axis.</summary>
                Up = 0,
            }
            internal sealed class Pool
            {
                public int Count => 0;
            }
            public sealed class Log
            {
                public int Moves { get; private set; } = 1;
                public Log(
                    string game) => Start(game);
            }";
        let expected = [
            "public enum Side",
            "Side: Up = 0,",
            "public sealed class Log",
            "Log: public int Moves { get; private set; }",
            "Log: public Log(string game)",
        ];
        assert_eq!(declarations(source), expected);
    }

    #[test]
    fn swift_members_count_in_extensions_too() {
        let source = "
            extension Move {
              var raw: Int { 0 }
              public static func tap(
                row: Int, column: Int
              ) -> Move {
                Move(row)
              }
            }";
        assert_eq!(
            declarations(source),
            ["Move: public static func tap(row: Int, column: Int) -> Move"]
        );
    }
}
