//! What is printed reads back the same, and what is malformed is named.

use std::io::{self, BufReader, Read};

use wuzi_protocol::{
    About, BadCommand, Command, Commands, Coord, Info, Lines, MAX_BLOCK_LINES, MAX_LINE_BYTES,
    Owner, Reply, Stone,
};

const A: Coord = Coord { x: 7, y: 12 };
const B: Coord = Coord { x: 0, y: 3 };

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Command, BadCommand>> {
    Commands::new(text.as_ref()).map(Result::unwrap).collect()
}

#[test]
fn commands_read_back_in_either_case() {
    let stones = vec![Stone { at: A, owner: Owner::Own }, Stone { at: B, owner: Owner::Dead }];
    for command in [
        Command::Start(15),
        Command::RectStart(20, 15),
        Command::Restart,
        Command::Begin,
        Command::Turn(A),
        Command::Board(Vec::new()),
        Command::Board(stones.clone()),
        Command::TakeBack(A),
        Command::Play(B),
        Command::Info(Info::TimeLeft(-200)),
        Command::Info(Info::Other { key: "folder".to_owned(), value: "c:\\my games".to_owned() }),
        Command::About,
        Command::End,
        Command::Swap2Board(vec![A, B]),
        Command::YxBoard(stones),
        Command::YxShowForbid,
        Command::YxStop,
        Command::YxShowInfo,
        Command::YxHashClear,
        Command::YxNBest(3),
        Command::YxSearchDefend,
        Command::YxBlock(vec![A]),
        Command::YxBlockUndo(vec![B]),
        Command::YxBlockReset,
        Command::YxBalanceOne(-100),
        Command::YxBalanceTwo(0),
        Command::YxSwap2Step(2),
        Command::YxOther("YXDRAW".to_owned()),
    ] {
        let text = command.to_string();
        assert_eq!(read(text.to_lowercase()), read(&text));
        assert_eq!(read(&text), [Ok(command)]);
    }
}

#[test]
fn replies_read_back() {
    let about = About(vec![("name".into(), "A, b".into()), ("version".into(), "1".into())]);
    for reply in [
        Reply::Ok,
        Reply::Move(A),
        Reply::Moves(vec![A, B, A]),
        Reply::Swap,
        Reply::Suggest(B),
        Reply::About(about),
        Reply::Forbid(Vec::new()),
        Reply::Forbid(vec![A, B]),
        Reply::Message("7,7".to_owned()),
        Reply::Debug("name=x".to_owned()),
        Reply::Info("PV DONE".to_owned()),
        Reply::Error("no".to_owned()),
        Reply::Unknown("what".to_owned()),
    ] {
        assert_eq!(reply.to_string().parse(), Ok(reply));
    }
    assert_eq!(Reply::Forbid(vec![A, B]).to_string(), "FORBID 07120003.");
}

#[test]
fn replies_are_read_as_engines_write_them() {
    assert_eq!(" 7, 12 \r".parse(), Ok(Reply::Move(A)));
    let Ok(Reply::About(about)) = "Name = \"Pela\",version=7.5, www=\"\",".parse() else {
        panic!()
    };
    assert_eq!((about.name(), about.get("version")), (Some("Pela"), Some("7.5")));
    for line in ["", "OK then", "7", "7,7,1", "FORBID 0712", "Welcome!"] {
        assert!(line.parse::<Reply>().is_err(), "{line}");
    }
}

#[test]
fn a_bad_block_is_one_error() {
    let long = "1,1,1\n".repeat(MAX_BLOCK_LINES + 1);
    for body in ["1,1,4\n2,2,1\n", "1,1\nBEGIN\n", "1,1,1,1\n", "\u{1}\n", &long] {
        let read = read(format!("BOARD\n{body}DONE\nBEGIN"));
        assert!(matches!(read[..], [Err(_), Ok(Command::Begin)]), "{read:?}");
    }
}

#[test]
fn end_is_obeyed_inside_a_block() {
    let unfinished = Err(BadCommand::Unfinished("BOARD".to_owned()));
    assert_eq!(read("BOARD\n1,1,1\nEND"), [unfinished, Ok(Command::End)]);
}

#[test]
fn only_the_start_of_a_long_line_is_kept() {
    let input = io::repeat(b'x').take(50_000_000).chain(&b"\nOK\n"[..]);
    let lines: Vec<_> = Lines::new(BufReader::new(input)).map(Result::unwrap).collect();
    assert!(lines[0].cut && lines[0].text.len() <= MAX_LINE_BYTES + 1);
    assert_eq!((lines.len(), lines[1].text.as_str(), lines[1].cut), (2, "OK", false));
}

#[test]
fn the_longest_line_is_whole() {
    let padded = |length: usize| format!("{:length$}\nEND", "BEGIN");
    assert_eq!(read(padded(MAX_LINE_BYTES)), [Ok(Command::Begin), Ok(Command::End)]);
    assert_eq!(read(padded(MAX_LINE_BYTES + 1)), [Err(BadCommand::LongLine), Ok(Command::End)]);
}
