//! Between an engine's command line and its words.

/// The conventions of a command line.
#[derive(Clone, Copy, Debug)]
pub(super) enum Quoting {
    /// As in a POSIX shell.
    Unix,
    /// A backslash is an ordinary character, and so is an apostrophe within a word, as in
    /// `C:\Users\O'Brien`. Within quotes, a doubled quote stands for itself.
    Windows,
}

impl Quoting {
    pub const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };

    pub fn split(self, line: &str) -> Result<Vec<String>, shell_words::ParseError> {
        match self {
            Self::Unix => shell_words::split(line),
            Self::Windows => split_for_windows(line).ok_or(shell_words::ParseError),
        }
    }

    /// The line that [`Self::split`] turns into `words`.
    pub fn join(self, words: &[String]) -> String {
        let is_plain = |word: &str| {
            !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || "'\"".contains(c))
        };
        let for_windows = |word: &String| match is_plain(word) {
            true => word.clone(),
            false => format!("\"{}\"", word.replace('"', "\"\"")),
        };
        match self {
            Self::Unix => shell_words::join(words),
            Self::Windows => words.iter().map(for_windows).collect::<Vec<_>>().join(" "),
        }
    }
}

fn split_for_windows(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let (mut word, mut quote): (Option<String>, _) = (None, None);
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        let starts_value = word.as_ref().is_none_or(|word| word.ends_with('='));
        match quote {
            Some(mark) if c == mark && chars.next_if_eq(&mark).is_none() => quote = None,
            None if c.is_whitespace() => words.extend(word.take()),
            None if c == '"' || (c == '\'' && starts_value) => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_needs_no_escapes() {
        let split = |line| Quoting::Windows.split(line).unwrap();
        assert_eq!(split(r"C:\Users\O'Brien\bot.exe -x"), [r"C:\Users\O'Brien\bot.exe", "-x"]);
        assert_eq!(split(r#""C:\My O'Brien\" '\\host\a b'"#), [r"C:\My O'Brien\", r"\\host\a b"]);
        assert_eq!(split(r"bot --net='a b\c'"), ["bot", r"--net=a b\c"]);
        assert!(Quoting::Windows.split("bot \"a").is_err());
    }

    #[test]
    fn any_words_come_back_from_their_line() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let mut word = |_| -> String {
                (0..rng.usize(..5))
                    .filter_map(|_| rng.choice(r#"a\ '"=#é"#.chars().collect::<Vec<_>>()))
                    .collect()
            };
            let words: Vec<String> = (0..3).map(&mut word).collect();
            for quoting in [Quoting::Unix, Quoting::Windows] {
                assert_eq!(quoting.split(&quoting.join(&words)).unwrap(), words, "{quoting:?}");
            }
        }
    }
}
