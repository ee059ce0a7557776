//! Where a subcommand writes its result and its warnings.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

/// Any more would bury the result.
const MAX_WARNINGS: usize = 10;

/// Writes `text` to a file, or to standard output if there is no path or it is `-`.
pub fn write(path: Option<&Path>, text: &str) -> anyhow::Result<()> {
    match path.filter(|path| !is_standard(path)) {
        Some(path) => {
            replace(path, text).with_context(|| format!("cannot write {}", path.display()))
        }
        None => {
            let mut out = io::stdout().lock();
            out.write_all(text.as_bytes())?;
            Ok(out.flush()?)
        }
    }
}

/// Writes each file, and prints `text` unless one of them takes its place as `-`. What can be
/// written is written, whatever else fails.
pub fn write_all(
    text: &str,
    files: impl IntoIterator<Item = (PathBuf, String)>,
) -> anyhow::Result<()> {
    let mut files: Vec<_> = files.into_iter().collect();
    if !files.iter().any(|(path, _)| is_standard(path)) {
        files.push(("-".into(), text.to_owned()));
    }
    let results: Vec<_> = files.iter().map(|(path, text)| write(Some(path), text)).collect();
    results.into_iter().collect()
}

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// A failure leaves an earlier file of that name as it was.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::symlink_metadata(path).ok();
    let Some(old) = old.filter(|old| old.is_file() && !old.permissions().readonly()) else {
        // Nothing is there to keep, or it is a link, a device or a pipe, which must stay one.
        return fs::write(path, text);
    };
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(old.permissions())?;
    draft.persist(path)?;
    Ok(())
}

/// Refuses an output that would take the place of the file that it is made from.
pub fn check_distinct(input: &Path, output: Option<&Path>) -> anyhow::Result<()> {
    let real = |path: &Path| fs::canonicalize(path).ok();
    let same = output.and_then(real).is_some_and(|output| real(input) == Some(output));
    anyhow::ensure!(!same, "{} is the input: write to another file", input.display());
    Ok(())
}

/// Prints warnings on standard error, and only counts those beyond the first few.
pub fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    let mut warnings = warnings.into_iter();
    let mut lines: Vec<String> =
        warnings.by_ref().take(MAX_WARNINGS).map(|w| w.to_string()).collect();
    match warnings.count() {
        0 => {}
        more => lines.push(format!("and {more} more")),
    }
    for line in lines {
        // With nobody to read a warning, the result is still wanted.
        let _ = writeln!(io::stderr(), "warning: {line}");
    }
}
