//! A running `pbrain-wuzi api`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct LineClient {
    pub child: Child,
    pub input: Option<ChildStdin>,
    pub output: Option<BufReader<ChildStdout>>,
}

impl LineClient {
    pub fn start(options: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
        command.arg("api").args(options.split_whitespace());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { input: child.stdin.take(), output: child.stdout.take().map(BufReader::new), child }
    }

    pub fn send_line(&mut self, line: &[u8]) {
        self.input.as_ref().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
    }

    pub fn send(&mut self, request: Value) {
        self.send_line(request.to_string().as_bytes());
    }

    /// The next reply, unless the output has ended.
    pub fn try_receive(&mut self) -> Option<Value> {
        let line = self.output.as_mut().unwrap().lines().next()?.unwrap();
        Some(serde_json::from_str(&line).unwrap())
    }

    pub fn receive(&mut self) -> Value {
        self.try_receive().expect("a reply")
    }

    /// The next line that is not progress.
    pub fn answer(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|it| it.get("progress").is_none()).unwrap()
    }

    pub fn ask(&mut self, request: Value) -> Value {
        self.send(request);
        self.receive()
    }

    /// Starts a search that only a cancel ends, and waits until it runs.
    pub fn start_endless(&mut self, id: &str) {
        self.send(endless(id));
        while self.receive()["id"] != id {}
    }

    /// Ends the input, and returns the replies that are left after a clean exit.
    pub fn finish(mut self) -> Vec<Value> {
        self.input = None;
        let replies = std::iter::from_fn(|| self.try_receive()).collect();
        assert!(self.child.wait().unwrap().success());
        replies
    }
}

impl Drop for LineClient {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn endless(id: &str) -> Value {
    json!({ "id": id, "action": "analyze", "moves": "a1", "millis": u64::MAX, "progress": true })
}
