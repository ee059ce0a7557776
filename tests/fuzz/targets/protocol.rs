//! Whatever parses as a command or a reply prints as text that parses to the same.

#![no_main]

use wuzi_protocol::{Command, Commands, Lines, Reply};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for command in Commands::new(bytes).filter_map(|read| read.unwrap().ok()) {
        // The arguments of these are skipped, and so cannot be printed.
        if matches!(command, Command::YxDatabase(_) | Command::YxOther(_)) {
            continue;
        }
        let text = command.to_string();
        let again: Vec<_> = Commands::new(text.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(again, [Ok(command)]);
    }
    for reply in Lines::new(bytes).filter_map(|line| line.unwrap().text.parse::<Reply>().ok()) {
        // The protocol has no way to write a quote inside quotes.
        if matches!(&reply, Reply::About(about) if about.0.iter().any(|(_, v)| v.contains('"'))) {
            continue;
        }
        assert_eq!(reply.to_string().parse(), Ok(reply));
    }
});
