//! What each format looks like, and what it says that it cannot hold.

use wuzi::record::{self, Format, FormatLoss, ReadOptions};

use crate::printed;

#[derive(Debug, PartialEq)]
struct Converted {
    text: String,
    warnings: Vec<String>,
}

fn convert(text: &str, format: Format) -> Converted {
    let file = record::write(&record::parse(text, ReadOptions::default()).unwrap().records, format);
    Converted { text: file.text().into(), warnings: printed(&file.warnings) }
}

#[test]
fn one_game_in_each_format() {
    let game = "(;SZ[5]RU[1]PB[a]PW[b]RE[0];B[cc];W[ab]C[12ms];B[ed])";
    for (format, text) in [
        (Format::Pos, "c3a2e4\n"),
        (Format::Offset, "0,0, -2,-1, 2,1\n"),
        (Format::Psq, "Piskvorky 5x5, 11:11, 0\n3,3,0\n1,2,12\n5,4,0\na\nb\n-1\n0,standard\n"),
        (Format::Script, "START 5\nINFO rule 1\nBOARD\n2,2,2\n0,1,1\n4,3,2\nDONE\nEND\n"),
        (Format::Pgn, "[White \"a\"]\n[Black \"b\"]\n[Result \"1/2-1/2\"]\n\n{c3a2e4} 1/2-1/2\n\n"),
        (Format::Csv, "position,move,points\nc3,a2,0.5\nc3a2,e4,0.5\n"),
        (
            Format::Text,
            "a (Black) - b (White), standard 5x5: draw
    a  b  c  d  e
 1  .  .  .  .  .
 2  O  .  .  .  .
 3  .  .  X  .  .
 4  .  .  .  . (X)
 5  .  .  .  .  .
c3 a2 e4
",
        ),
    ] {
        assert_eq!(
            convert(game, format),
            Converted { text: text.to_owned(), warnings: Vec::new() }
        );
    }
    let sgf = convert(game, Format::Sgf).text;
    assert!(sgf.ends_with("SZ[5]RU[1]PB[a]PW[b]RE[0]\n;B[cc];W[ab]C[12ms];B[ed])\n"), "{sgf}");
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    for (game, moves, losses) in [
        ("(;B[hh](;W[ii])(;W[jj]))", "h8i9\n", &["variations"][..]),
        ("(;B[hh]C[good]LB[aa:1])", "h8\n", &["comments", "labels"]),
        ("(;AB[aa][bb]AW[cc];W[dd])", "a1c3b2d4\n", &["set-up stones"]),
        ("(;AB[aa][bb]AW[cc];B[dd])", "a1c3d4\n", &["set-up stones", "more stones"]),
        ("(;W[dd];B[ee])", "d4e5\n", &["a game that White begins"]),
    ] {
        let Converted { text, warnings } = convert(game, Format::Pos);
        assert_eq!((text.as_str(), warnings.len()), (moves, losses.len()), "{game}");
        for (warning, loss) in warnings.iter().zip(losses) {
            assert!(warning.starts_with(&format!("pos cannot hold {loss}")), "{warning}");
        }
    }
    let two = convert("h8\ni9", Format::Psq);
    assert_eq!(two.text, "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n");
    assert_eq!(two.warnings, ["psq cannot hold several games: only the first is written"]);
}

#[test]
fn a_pass_is_written_or_warned_of() {
    for (format, part, warns) in [
        (Format::Sgf, ";B[hh];W[];B[ii])", false),
        (Format::Pos, "h8passi9\n", false),
        (Format::Text, "h8 pass i9\n", false),
        (Format::Svg, "data-move=\"3\"", false),
        (Format::Pgn, "{h8passi9}", false),
        (Format::Csv, "h8,pass,\nh8pass,i9,\n", false),
        (Format::Psq, "0\n8,8,0\n-1\n", true),
        (Format::Offset, "0,0\n", true),
        (Format::Script, "BOARD\n7,7,2\n8,8,2\nDONE", true),
    ] {
        let Converted { text, warnings } = convert("h8 PASS i9", format);
        assert!(text.contains(part), "{text}");
        assert_eq!(warnings.iter().any(|it| it.contains("cannot hold passes")), warns, "{format}");
    }
}

#[test]
fn names_stay_text_in_pictures_and_on_terminals() {
    let game = "(;PB[<script>&]PW[\u{1b}[2J];B[hh];W[ii])";
    let svg = convert(game, Format::Svg).text;
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains('\u{1b}'));
    assert_eq!(svg.matches("data-move").count(), 2);
    assert!(!convert(game, Format::Text).text.contains('\u{1b}'));
}

#[test]
fn exported_results_are_those_of_the_right_player() {
    let game = r#"(;PB[a"\]\\]PW[b]RE[W+1];B[hh];W[ii])"#;
    let pgn = convert(game, Format::Pgn).text;
    assert!(pgn.starts_with(r#"[White "a\"]\\"]"#) && pgn.ends_with(" 0-1\n\n"), "{pgn}");
    assert_eq!(convert(game, Format::Csv).text, "position,move,points\n,h8,0\nh8,i9,1\n");
}

#[test]
fn diagrams_mark_forbidden_points() {
    let game = "(;RU[4]AB[gh][ih][hg][hi]PL[B])";
    assert!(convert(game, Format::Text).text.contains("X  *  X"));
}

#[test]
fn no_format_carries_an_escape_or_a_character_that_xml_forbids() {
    let game = "(;PB[\u{1b}c\u{9b}]PW[\u{fffe}]TE[\u{7}]C[\u{1b}]XX[\u{ffff}];B[hh]LB[hh:\u{1b}])";
    for format in Format::ALL {
        let text = convert(game, format).text;
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{fffe}', '\u{ffff}']), "{text:?}");
    }
    let warnings = convert(game, Format::Sgf).warnings;
    assert_eq!(warnings, ["sgf cannot hold control characters: they become spaces"]);
}

#[test]
fn a_record_knows_which_details_a_format_has_no_field_for() {
    use FormatLoss::{Names, Result, Rule, Size};
    let record = crate::first("(;SZ[20]RU[1]PB[a]RE[B+R];B[hh])");
    assert_eq!(record.details_lost_in(Format::Pos), [Names, Result, Rule, Size]);
    assert_eq!(record.details_lost_in(Format::Psq), []);
    assert_eq!(crate::first("(;RU[1];B[hh])").details_lost_in(Format::Psq), [Rule]);
}

#[test]
fn saving_spares_a_file_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.lib");
    let records = [crate::first("(;RU[4];B[hh])")];
    assert_eq!(record::save(&path, &records, Format::of_path(&path).unwrap()).unwrap(), []);
    let refusal = record::save(&path, &records, Format::Sgf).unwrap_err().to_string();
    assert!(refusal.starts_with("it holds a RenLib library"), "{refusal}");
    assert_eq!(record::read(&path, ReadOptions::default()).unwrap().records[0].moves().len(), 1);
}
