//! The whole process against `max_memory`, as Linux counts it.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

#[test]
fn every_rule_in_one_process_fits_the_least_memory() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
    let mut engine =
        command.arg("--quiet").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut replies = BufReader::new(engine.stdout.take().unwrap()).lines();
    // A depth limit takes the largest table allowed, and this one touches all its pages.
    writeln!(input, "INFO max_memory {}\nINFO max_depth 9", 32 << 20).unwrap();
    for rule in [0, 1, 4, 9, 8] {
        writeln!(input, "INFO rule {rule}\nSTART 26\nTURN 7,7").unwrap();
        assert!(replies.nth(1).unwrap().unwrap().contains(','));
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kib: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    drop(input);
    engine.wait().unwrap();
    assert!(kib < 32 << 10, "{kib} KiB");
}
