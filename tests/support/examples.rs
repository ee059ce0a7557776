//! The shell examples of the manual, run as they stand.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Runs each `sh` block of `page` that holds `needle`, in an empty folder. Returns what each
/// printed, with the block that follows it if that has no language and so shows the output.
pub fn run_examples(page: &str, needle: &str) -> Vec<(String, Option<String>)> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let blocks: Vec<&str> = text.split("```").skip(1).step_by(2).collect();
    let run = |(index, block): (usize, &&str)| {
        let script = block.strip_prefix("sh\n").filter(|script| script.contains(needle))?;
        let shown = blocks.get(index + 1).and_then(|next| next.strip_prefix('\n'));
        Some((run_script(script), shown.map(str::to_owned)))
    };
    let results: Vec<_> = blocks.iter().enumerate().filter_map(run).collect();
    assert!(!results.is_empty(), "{page} has no example of {needle}");
    results
}

fn run_script(script: &str) -> String {
    let built = Path::new(env!("CARGO_BIN_EXE_pbrain-wuzi")).parent().unwrap();
    let path = format!("{}:{}", built.display(), env::var("PATH").unwrap());
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    let done = shell.args(["-ec", script]).env("PATH", path).current_dir(&folder).output().unwrap();
    assert!(done.status.success(), "{script}{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}
