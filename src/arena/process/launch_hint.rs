//! Advice for a command whose file is there, but does not run.

use std::io::ErrorKind;
use std::path::Path;

use super::is_bare_name;
use crate::arena::command_line::Quoting;

/// What runs a file with each extension.
const INTERPRETERS: [(&str, &str); 6] = [
    ("py", if cfg!(windows) { "python" } else { "python3" }),
    ("js", "node"),
    ("jar", "java -jar"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("sh", "sh"),
];

/// A sentence to follow the system's error, for a command of these `words` that failed to start.
pub(super) fn launch_hint(words: &[String], failure: ErrorKind) -> Option<String> {
    let program = Some(Path::new(&words[0])).filter(|program| program.is_file())?;
    let command = Quoting::NATIVE.join(words);
    let extension = program.extension().unwrap_or_default();
    let interpreter = INTERPRETERS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    match (interpreter, failure) {
        (Some((_, interpreter)), _) => {
            Some(format!(". Name what runs it, as in --engine \"{interpreter} {command}\""))
        }
        (None, ErrorKind::NotFound) if is_bare_name(program) => {
            Some(format!(". A program in the current folder is written ./{}", words[0]))
        }
        (None, ErrorKind::PermissionDenied) if cfg!(unix) => {
            Some(". Make it executable with chmod +x".into())
        }
        _ => None,
    }
}
