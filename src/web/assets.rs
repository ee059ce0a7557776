//! The page's files, which are compiled into the executable. Nothing is served from disk.

use include_dir::{Dir, include_dir};

use crate::viewer::VIEWER_FILES;

static PAGE_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

/// The media type and the contents of the file at `path`, the path of an address.
pub fn find(path: &str) -> Option<(&'static str, &'static [u8])> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let file = match name.strip_prefix("viewer/") {
        Some(shared) => VIEWER_FILES.get_file(shared),
        None => PAGE_FILES.get_file(name),
    }?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Some((media_type, file.contents()))
}
