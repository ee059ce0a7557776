//! Reviewing a file that has been reviewed: our part is replaced, and the user's is kept.

use std::fs;

use tempfile::TempDir;

use crate::SWINGS;
use crate::support::run;

/// The SGF that `review` makes of `sgf`, without the line breaks between its nodes.
fn reviewed(sgf: &str, options: &str) -> String {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.sgf"), sgf).unwrap();
    let text = run(&folder, &format!("review a.sgf --sgf -{options}"));
    text.replace("\n;", ";").replace("\n(", "(")
}

/// Black misses the win at move 7. `seventh` stands in that node, and `others` beside it.
fn game(seventh: &str, others: &str) -> String {
    format!("(;SZ[15]RU[0]C[Mine];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae](;B[oo]{seventh}){others})")
}

#[test]
fn a_second_review_changes_nothing() {
    let first = run(&TempDir::new().unwrap(), &format!("review {SWINGS} --sgf -"));
    let second = reviewed(&first, "");
    for ours in ["Reviewed by", "win rate", "Better is", "BM[", "(;"] {
        assert_eq!(second.matches(ours).count(), first.matches(ours).count(), "{ours}");
    }
    assert_eq!(reviewed(&second, ""), second);
}

#[test]
fn what_release_0_1_wrote_is_replaced() {
    let old = "(;FF[4]GM[4]CA[UTF-8]AP[Wuzi:0.1.0]SZ[15]RU[0]C[Mine\nBlack: 2 inaccuracies, \
        1 slower win\nWhite: no mistake found];B[hh]C[Black's win rate 12.3%];W[aa];B[ih];W[ac];B[jh];\
        W[ae](;B[oo]C[Before\nBlack's win rate 45.6%\nmakes an open two, prevents a four\n\
        inaccuracy: o15 leaves Black 45.6%.\nBetter is b2, which leaves Black 60.0%.\nLine: b2 c3\n\
        After]DO[])(;B[bb];W[cc]))";
    let fresh = reviewed(&game("C[Before\nAfter]", ""), "");
    for saved in [old.to_owned(), old.replace('\n', "\r\n"), old.replace("%\n", "% \n")] {
        assert_eq!(reviewed(&saved, ""), fresh);
    }
}

#[test]
fn the_users_own_work_is_kept_even_where_it_looks_like_ours() {
    let comment = "C[Black's win rate is poor\nLine: g8\nblunder: yes]";
    let own = game(&format!("{comment}BM[2]"), "(;B[gh])(;B[kh])(;B[bb])");
    let first = reviewed(&own, "");
    assert!(first.contains("missed win") && first.contains("Line: g8\nblunder: yes\nBlack's"));
    assert_eq!(reviewed(&first, ""), first);
    // Under caro6 with a cut at move 6, nothing of the first review may be left behind.
    let options = " --move 6 --rule caro6";
    assert_eq!(reviewed(&first, options), reviewed(&own, options));
}

#[test]
fn a_better_line_stays_as_far_as_the_user_wrote_on_it() {
    let advice = "C[Black's win rate 45.6%\nmistake: o15 leaves Black 45.6%.\n\
        Better is b2, which leaves Black 70.0%.\nLine: b2 c3 d4]BM[1]";
    let old = game(advice, "(;B[bb];W[cc]C[Why?];B[dd])");
    assert_eq!(reviewed(&old, ""), reviewed(&game("", "(;B[bb];W[cc]C[Why?])"), ""));
}
