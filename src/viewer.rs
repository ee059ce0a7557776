//! The scripts that draw a board and step through a game, for every page.
//!
//! The server sends them to the board's page as ES modules. A [`StandAlonePage`] holds them inline.

use html_escape::encode_text;
use include_dir::{Dir, File, include_dir};
use itertools::Itertools;
use serde::Serialize;

/// The folder `src/viewer`.
pub static VIEWER_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/viewer");

/// The board and its buttons, as HTML. The script's `Replay` brings them to life.
pub const REPLAY_HTML: &str = include_str!("viewer/replay.html");

/// A page in one file, which opens from disk and needs no network.
pub struct StandAlonePage<'a> {
    /// Plain text.
    pub title: &'a str,
    /// CSS, added to the board's.
    pub style: &'a str,
    /// HTML, with [`REPLAY_HTML`] somewhere in it.
    pub body: &'a str,
    /// An ES module that imports from `src/viewer` alone, and renames nothing that it imports.
    pub script: &'a str,
}

impl StandAlonePage<'_> {
    /// The whole file. The script finds `data` as JSON in the element with the id `data`.
    pub fn render(&self, data: &impl Serialize) -> String {
        let Self { title, style, body, script } = self;
        // With no `<` in the JSON, no name can end the script element that holds it.
        let data = serde_json::to_string(data).expect("it is plain data").replace('<', r"\u003c");
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{replay_style}{style}</style>
{body}<script id="data" type="application/json">{data}</script>
<script type="module">{script}</script>
</html>
"#,
            title = encode_text(title),
            replay_style = include_str!("viewer/replay.css"),
            script = bundle(script),
        )
    }
}

/// The viewer's modules and then `script`, as one module: a page on disk may not import.
///
/// They come to share one scope, so their top-level names must differ.
fn bundle(script: &str) -> String {
    let is_script = |file: &&File<'_>| file.path().extension().is_some_and(|kind| kind == "js");
    let modules = VIEWER_FILES.files().filter(is_script).filter_map(File::contents_utf8);
    modules.chain([script]).map(after_imports).join("")
}

/// A module's code, without the `import` statements that it begins with.
fn after_imports(module: &str) -> &str {
    let last_import = module.rsplit_once("\nimport ").and_then(|(_, rest)| rest.split_once(';'));
    last_import.map_or(module, |(_, code)| code)
}
