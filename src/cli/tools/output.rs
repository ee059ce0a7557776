//! Where a subcommand writes its result, its warnings and its progress.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::disk::{self, FileKind};
use crate::record::{self, Format, Record, one_line};
use anyhow::{Context, bail, ensure};
use console::{Term, truncate_str};
use itertools::Itertools;

/// More warnings than this would bury the result.
pub const MAX_WARNINGS: usize = 10;

/// Refuses, before the work begins, an output that cannot be written or that would destroy
/// something: one of the `inputs` (files or match folders), another output, or a file of another
/// kind. An output that was not asked for is `None`.
pub fn check(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: &[(Option<&Path>, FileKind)],
) -> anyhow::Result<()> {
    let inputs: Vec<_> = inputs.into_iter().flat_map(|input| files_of(input.as_ref())).collect();
    let printed = outputs.iter().filter(|(path, _)| path.is_some_and(names_standard_output));
    ensure!(printed.count() < 2, "standard output is named for two outputs: give one a file");
    let mut claimed = Vec::new();
    for &(path, kind) in outputs {
        let Some(path) = path.filter(|path| !is_standard(path)) else { continue };
        let (name, file) = (path.display(), disk::resolve(path));
        let is_stream = path.exists() && !path.is_file() && !path.is_dir();
        if is_stream {
            continue;
        } else if inputs.contains(&file) {
            bail!("{name} is the input: write to another file");
        } else if claimed.contains(&file) || is_redirected_to(path) {
            bail!("{name} is named for two outputs: give each a file of its own");
        }
        let checked = kind.check_fits(path).and_then(|()| disk::check_replaceable(path));
        checked.with_context(|| format!("cannot write {name}"))?;
        claimed.push(file);
    }
    Ok(())
}

/// The files that reading `input` may open.
fn files_of(input: &Path) -> Vec<PathBuf> {
    let input = if is_standard(input) { Path::new("/dev/stdin") } else { input };
    let in_folder = disk::MATCH_FILES.map(|name| input.join(name));
    in_folder.iter().map(PathBuf::as_path).chain([input]).map(disk::resolve).collect()
}

fn names_standard_output(path: &Path) -> bool {
    is_standard(path) || ["/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

/// Whether the shell has sent standard output to `path`, other than by a name for that stream.
fn is_redirected_to(path: &Path) -> bool {
    !path.starts_with("/dev") && disk::resolve(path) == disk::resolve(Path::new("/dev/stdout"))
}

/// The bytes of a file of `records`. What it leaves out, or states on assumption, gets a warning.
pub fn game_file(records: &[Record], format: Format) -> Vec<u8> {
    let written = record::write(records, format);
    let assumptions = records.iter().filter_map(|record| record.assumption_warning(format));
    warn(written.warnings.iter().map(ToString::to_string).chain(assumptions.unique()));
    written.bytes
}

/// Writes `contents` to a file, or to standard output if there is no path or it is `-`.
pub fn write(path: Option<&Path>, contents: &(impl AsRef<[u8]> + ?Sized)) -> anyhow::Result<()> {
    write_from(path, &mut contents.as_ref())
}

/// Writes all that can be read from `contents`, as [`write`] does bytes.
pub fn write_from(path: Option<&Path>, contents: &mut impl Read) -> anyhow::Result<()> {
    match path.filter(|path| !is_standard(path)) {
        Some(path) => disk::replace_from(path, contents)
            .with_context(|| format!("cannot write {}", path.display())),
        None => {
            let mut out = io::stdout().lock();
            io::copy(contents, &mut out)?;
            Ok(out.flush()?)
        }
    }
}

/// Writes each file, and prints `text` unless one of them takes its place as `-`. What can be
/// written is written, whatever else fails.
pub fn write_all(
    text: &str,
    files: impl IntoIterator<Item = (PathBuf, impl Into<Vec<u8>>)>,
) -> anyhow::Result<()> {
    let mut files: Vec<_> = files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
    if !files.iter().any(|(path, _)| is_standard(path)) {
        files.push(("-".into(), text.into()));
    }
    let results: Vec<_> = files.iter().map(|(path, text)| write(Some(path), text)).collect();
    results.into_iter().collect()
}

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Prints warnings on standard error, and only counts those beyond the first few.
pub fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    let mut warnings = warnings.into_iter();
    warnings.by_ref().take(MAX_WARNINGS).for_each(|warning| note(&format!("warning: {warning}")));
    if let more @ 1.. = warnings.count() {
        note(&format!("warning: and {more} more"));
    }
}

/// Prints a line on standard error. With nobody to read it, the work still goes on.
pub fn note(line: &str) {
    let _ = io::stderr().write_all((one_line(line) + "\n").as_bytes());
}

/// Text that is drawn over as work goes on, and wiped when this is dropped. It shows only if
/// standard error is a terminal.
pub struct LiveDisplay {
    term: Term,
    rows: usize,
}

impl LiveDisplay {
    pub fn new() -> Self {
        Self { term: Term::buffered_stderr(), rows: 0 }
    }

    /// Whether the window has a row for each line of `text`.
    pub fn fits(&self, text: &str) -> bool {
        text.lines().count() < self.term.size().0.into()
    }

    pub fn show(&mut self, text: &str) {
        if self.term.is_term() {
            // The work goes on, whatever becomes of the terminal.
            let _ = self.draw(text);
        }
    }

    /// Text that wrapped or scrolled could not be drawn over, so it is cut to the window. The
    /// cursor rests on a row of its own, where the echo of Ctrl-C disturbs nothing.
    fn draw(&mut self, text: &str) -> io::Result<()> {
        let (height, width) = self.term.size();
        self.term.clear_line()?;
        self.term.clear_last_lines(std::mem::take(&mut self.rows))?;
        for line in text.lines().take(height.saturating_sub(1).into()) {
            self.term.write_line(&truncate_str(line, width.saturating_sub(1).into(), ""))?;
            self.rows += 1;
        }
        self.term.flush()
    }
}

impl Drop for LiveDisplay {
    fn drop(&mut self) {
        self.show("");
    }
}
