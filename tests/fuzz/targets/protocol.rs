//! Whatever parses as a command or a reply prints as text that parses to the same.

#![no_main]

use wuzi_protocol::{Commands, Lines, Reply};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for command in Commands::new(bytes).filter_map(|read| read.unwrap().ok()) {
        let text = command.to_string();
        let again: Vec<_> = Commands::new(text.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(again, [Ok(command)]);
    }
    for reply in Lines::new(bytes).filter_map(|line| line.unwrap().text.parse::<Reply>().ok()) {
        assert_eq!(reply.to_string().parse(), Ok(reply));
    }
});
