//! Telling the words of a command line that name files from those that are moves.

use std::path::Path;

use crate::cli::tools::output;

/// Whether a word is a file's name rather than moves. A missing file gets the error of a file.
pub fn names_file(word: &str) -> bool {
    let is_path = word.replace("1/2", "").contains(['/', '\\']);
    let has_extension = word.contains('.') && !letter_runs(word).all(is_part_of_move);
    output::is_standard(Path::new(word)) || is_path || has_extension || Path::new(word).exists()
}

/// Whether two words are parts of one game, as when the shell has split a paste at its spaces: each
/// is one move, or one of them is only a number or a result.
pub fn are_one_game(first: &str, second: &str) -> bool {
    let moves = |word| letter_runs(word).count().max(word.matches(',').count());
    let counts = [moves(first), moves(second)];
    !names_file(first) && !names_file(second) && (counts == [1, 1] || counts.contains(&0))
}

fn letter_runs(word: &str) -> impl Iterator<Item = &str> {
    word.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| !run.is_empty())
}

fn is_part_of_move(letters: &str) -> bool {
    let is_word = |word: &&str| letters.eq_ignore_ascii_case(word);
    letters.len() == 1 || ["pass", "black", "white"].iter().any(is_word)
}
