//! A folder to run the executable in.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.0.path().join(name), contents).unwrap();
        folder
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Whether the command succeeded, its output, and its standard error.
    pub fn run(&self, line: &str) -> (bool, String, String) {
        self.run_words(&line.split(' ').collect::<Vec<_>>())
    }

    /// Runs a command whose words may hold spaces, and returns what [`Folder::run`] does.
    pub fn run_words(&self, words: &[&str]) -> (bool, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
        let done = command.args(words).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (done.status.success(), text(done.stdout), text(done.stderr))
    }
}
