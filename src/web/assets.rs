//! The page's files, which are compiled into the executable. Nothing is served from disk.

use super::http::Reply;

macro_rules! embed {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("page/", $name))),)*] };
}

const FILES: &[(&str, &str)] = embed![
    "actions.js",
    "board/brushes.js",
    "board/canvas.js",
    "board/geometry.js",
    "board/materials.js",
    "board/paint.js",
    "board/scene.js",
    "dom.js",
    "icon.svg",
    "icons.js",
    "index.html",
    "keys.js",
    "main.js",
    "memory.js",
    "messages.js",
    "panels/analysis.js",
    "panels/controls.js",
    "panels/files.js",
    "panels/moves.js",
    "panels/new-game.js",
    "panels/review.js",
    "panels/settings.js",
    "panels/setup.js",
    "panels/solve.js",
    "panels/status.js",
    "panels/tabs.js",
    "searches.js",
    "server.js",
    "state.js",
    "style/base.css",
    "style/chevron.svg",
    "style/panels.css",
    "style/table.css",
    "text/en.js",
    "text/index.js",
    "text/zh.js",
    "turn.js",
];

pub fn find(path: &str) -> Option<Reply> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Reply { media_type, body: text.into() })
}
