//! Telling the words of a command line that name files from those that are moves.

use std::path::Path;

use crate::cli::tools::output;

/// Whether a word is a file's name rather than moves. A missing file gets the error of a file.
pub fn names_file(word: &str) -> bool {
    let is_path = word.replace("1/2", "").contains(['/', '\\']);
    let has_extension = word.contains('.') && !letter_runs(word).all(is_part_of_move);
    output::is_standard(Path::new(word)) || is_path || has_extension || Path::new(word).exists()
}

/// Whether a word holds one move at most, as when the shell has split a pasted game at its spaces.
pub fn is_fragment(word: &str) -> bool {
    !names_file(word) && letter_runs(word).count() <= 1 && word.matches(',').count() <= 1
}

fn letter_runs(word: &str) -> impl Iterator<Item = &str> {
    word.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| !run.is_empty())
}

fn is_part_of_move(letters: &str) -> bool {
    let is_word = |word: &&str| letters.eq_ignore_ascii_case(word);
    letters.len() == 1 || ["pass", "black", "white"].iter().any(is_word)
}
