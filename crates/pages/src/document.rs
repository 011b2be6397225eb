//! Putting styles, artwork, scripts and data together in one file.

use std::ops::Range;

use popcade_core::printable;
use serde::Serialize;

/// The names and contents of some files in one folder of `web/`.
macro_rules! sources {
    ($folder:literal: $($file:literal),+) => {
        &[$(($file, include_str!(concat!("../web/", $folder, "/", $file)))),+]
    };
}

type Sources = &'static [(&'static str, &'static str)];

const ARTWORK: Sources = sources!("art":
    "gems.svg", "elements.svg", "powerups.svg", "blockers.svg", "fixtures.svg", "cards.svg",
    "garbage.svg", "icons.svg"
);
const STYLES: Sources = sources!("style":
    "base.css", "stage.css", "versus.css", "player.css", "log.css", "chart.css", "report.css"
);
/// The scripts that do nothing until they are called. Each comes after those that it imports.
pub const MODULES: Sources = sources!("script":
    "data.js", "dom.js", "shell.js", "recording.js", "beats.js", "layout.js", "artwork.js",
    "scenery.js", "journey.js", "marks.js", "versus.js", "stage.js", "player.js", "address.js",
    "controls.js", "remarks.js", "log.js", "counters.js", "screen.js", "viewer.js", "live.js",
    "games.js", "comparison.js", "charts.js", "level.js", "curve.js"
);

/// Forbids the page to load anything at all.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The style sheet of every page.
pub fn styles() -> String {
    joined(STYLES)
}

/// The element that holds all the artwork.
pub fn artwork() -> String {
    format!("<div id=\"artwork\" aria-hidden=\"true\">\n{}</div>", joined(ARTWORK))
}

fn joined(sources: Sources) -> String {
    sources.iter().map(|(_, source)| *source).collect()
}

/// A finished page.
#[derive(Clone, Debug)]
pub struct Document {
    html: String,
    /// Where its data is.
    data: Range<usize>,
}

impl Document {
    /// The page that the script `main` makes of `data`.
    pub(crate) fn new(title: &str, main: &str, data: &impl Serialize) -> Document {
        let title = escape(&printable(title));
        let styles = styles();
        let artwork = artwork();
        let mut html = format!(
            r#"<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Popcade</title>
<style>
{styles}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
{artwork}
<script id="data" type="application/json">"#
        );
        let start = html.len();
        // Only a `<` can end a script element, and JSON has none outside its strings.
        let json = serde_json::to_string(data).expect("a page is plain data");
        html += &json.replace('<', "\\u003c");
        let data = start..html.len();
        html += "</script>\n<script type=\"module\">\n";
        html.extend(MODULES.iter().map(|(_, source)| *source).chain([main]).flat_map(unlinked));
        html += "</script>\n</body>\n</html>\n";
        Document { html, data }
    }

    /// The whole of it.
    pub fn html(&self) -> &str {
        &self.html
    }

    /// The JSON that its scripts draw.
    pub fn data(&self) -> &str {
        &self.html[self.data.clone()]
    }
}

/// The lines of a module without its imports, so that modules can be joined into one.
fn unlinked(module: &str) -> impl Iterator<Item = &str> {
    let mut importing = false;
    module.split_inclusive('\n').filter(move |line| {
        let is_import = importing || line.starts_with("import ");
        importing = is_import && !line.trim_end().ends_with(';');
        !is_import
    })
}

/// `text` as the content of an element, or of an attribute in double quotes.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// An element that shows `page` inside another page, such as a notebook, and keeps the styles,
/// keys and scripts of each away from the other.
pub fn notebook_frame(page: &str) -> String {
    let style = "width: 100%; height: 760px; border: 0; border-radius: 12px";
    let page = escape(page);
    format!(
        r#"<iframe title="Popcade" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>"#
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_of_one_line_or_several_are_dropped() {
        let module = "import { a } from \"./a.js\";\nimport {\n  b,\n} from \"./b.js\";\nf(a);\n";
        assert_eq!(unlinked(module).collect::<String>(), "f(a);\n");
    }

    #[test]
    fn no_text_can_open_or_close_an_element() {
        let tags = |text: &str| Document::new(text, "", &text).html().matches('<').count();
        assert_eq!(tags("</title></script><!--<script>"), tags("plain"));
    }

    #[test]
    fn a_page_gives_its_data_back() {
        let page = Document::new("é", "", &["</script>", "ü"]);
        assert_eq!(serde_json::from_str::<[String; 2]>(page.data()).unwrap(), ["</script>", "ü"]);
    }
}
