//! Reading commands, some of which take many lines.

use std::io::{self, BufRead};

use nom::combinator::{opt, success};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use crate::syntax::{comma, coord, excerpt, number, split_word, whole};
use crate::{Command, Info, Line, Lines, MAX_LINE_BYTES, Owner, Stone};

/// The most lines in a block, which is more than any board has points.
pub const MAX_BLOCK_LINES: usize = 1024;

/// Why a line, or a whole block, is not a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCommand {
    /// No command has this name.
    #[error("no such command: {0:?}")]
    Unknown(String),
    /// The line holds control characters, or bytes that are not UTF-8.
    #[error("the line is not text")]
    NotText,
    /// The line is past [`MAX_LINE_BYTES`].
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    LongLine,
    /// The block is past [`MAX_BLOCK_LINES`].
    #[error("the block is longer than {MAX_BLOCK_LINES} lines")]
    LongBlock,
    /// A number does not fit in 64 bits.
    #[error("a number is too large in {0:?}")]
    HugeNumber(String),
    /// A command's arguments, or a line of its block, have the wrong form.
    #[error("{command} takes {expected}, not {found:?}")]
    Syntax {
        /// The command's name.
        command: String,
        /// The right form.
        expected: &'static str,
        /// What was there.
        found: String,
    },
    /// No block was open.
    #[error("DONE without BOARD")]
    StrayDone,
    /// `END` or the end of input came inside a block.
    #[error("{0} has no DONE")]
    Unfinished(String),
}

type Parsed<T> = Result<T, BadCommand>;

/// The commands of a reader. A bad line or block gives one error, and reading goes on after it.
#[derive(Debug)]
pub struct Commands<R> {
    lines: Lines<R>,
    /// An `END` cut the last block short, and is the next command.
    end_is_next: bool,
}

impl<R: BufRead> Commands<R> {
    /// Reads from `reader`.
    pub fn new(reader: R) -> Self {
        Self { lines: Lines::new(reader), end_is_next: false }
    }

    /// The reader.
    pub fn get_ref(&self) -> &R {
        self.lines.get_ref()
    }

    /// The command that starts with `line`.
    fn read(&mut self, line: &Line) -> io::Result<Parsed<Command>> {
        let (name, rest) = split_word(&line.text);
        let stones =
            ArgumentSyntax { command: &name, expected: "lines of x,y,1 (or 2 or 3) and then DONE" };
        let points = ArgumentSyntax { command: &name, expected: "lines of x,y and then DONE" };
        Ok(match name.as_str() {
            // Never an error: a manager would take that for the answer to its next request.
            "INFO" => Ok(Command::Info(Info::parse(rest))),
            "BOARD" => self.list(stones, rest, stone)?.map(Command::Board),
            "YXBOARD" => self.list(stones, rest, stone)?.map(Command::YxBoard),
            "SWAP2BOARD" => self.list(points, rest, coord)?.map(Command::Swap2Board),
            "YXBLOCK" => self.list(points, rest, coord)?.map(Command::YxBlock),
            "YXBLOCKUNDO" => self.list(points, rest, coord)?.map(Command::YxBlockUndo),
            _ => match foreign(&name) {
                Some((command, tail)) => {
                    self.skip(&name, line, tail)?.map(|()| command(name.clone()))
                }
                None => check(line).and_then(|()| one_line(&name, rest)),
            },
        })
    }

    /// The items of a block, or the first thing that is wrong with it.
    fn list<T>(
        &mut self,
        form: ArgumentSyntax<'_>,
        arguments: &str,
        item: fn(&str) -> IResult<&str, T>,
    ) -> io::Result<Parsed<Vec<T>>> {
        let mut list = form.read(success(()), arguments).map(|()| Vec::new());
        let closed = self.until_done(form.command, |line| {
            let Ok(items) = &mut list else { return };
            match check(line).and_then(|()| form.read(item, &line.text)) {
                Ok(_) if items.len() == MAX_BLOCK_LINES => list = Err(BadCommand::LongBlock),
                Ok(item) => items.push(item),
                Err(cause) => list = Err(cause),
            }
        })?;
        Ok(list.and_then(|items| closed.map(|()| items)))
    }

    fn skip(&mut self, name: &str, first: &Line, tail: FollowingLines) -> io::Result<Parsed<()>> {
        match tail {
            FollowingLines::Nothing => Ok(Ok(())),
            FollowingLines::FileName => self.lines.next().transpose().map(|_| Ok(())),
            FollowingLines::Block => self.until_done(name, |_| {}),
            FollowingLines::TextAndBlock => {
                // The user's text may run over lines that read "done" or "end".
                if has_odd_quotes(first) && !first.cut {
                    let closes = |line: &Line| line.cut || has_odd_quotes(line);
                    self.lines.find(|line| line.as_ref().map_or(true, closes)).transpose()?;
                }
                self.until_done(name, |_| {})
            }
        }
    }

    fn until_done(&mut self, name: &str, mut each: impl FnMut(&Line)) -> io::Result<Parsed<()>> {
        while let Some(line) = self.lines.next().transpose()? {
            if line.text.eq_ignore_ascii_case("DONE") {
                return Ok(Ok(()));
            } else if line.text.eq_ignore_ascii_case("END") {
                self.end_is_next = true;
                break;
            }
            each(&line);
        }
        Ok(Err(BadCommand::Unfinished(name.to_owned())))
    }
}

impl<R: BufRead> Iterator for Commands<R> {
    type Item = io::Result<Result<Command, BadCommand>>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.end_is_next) {
            return Some(Ok(Ok(Command::End)));
        }
        Some(self.lines.next()?.and_then(|line| self.read(&line)))
    }
}

fn check(line: &Line) -> Parsed<()> {
    let is_binary = |c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && c != '\t');
    if line.cut {
        Err(BadCommand::LongLine)
    } else if line.text.contains(is_binary) {
        Err(BadCommand::NotText)
    } else {
        Ok(())
    }
}

/// What a command takes, in words for an error.
#[derive(Clone, Copy)]
struct ArgumentSyntax<'a> {
    command: &'a str,
    expected: &'static str,
}

impl ArgumentSyntax<'_> {
    fn read<'t, T>(
        self,
        parser: impl Parser<&'t str, Output = T, Error = nom::error::Error<&'t str>>,
        text: &'t str,
    ) -> Parsed<T> {
        whole(parser, text).ok_or_else(|| {
            let is_huge = |digits: &str| !digits.is_empty() && digits.parse::<i64>().is_err();
            let found = excerpt(text);
            if text.split(|c: char| !c.is_ascii_digit()).any(is_huge) {
                return BadCommand::HugeNumber(found);
            }
            BadCommand::Syntax { command: self.command.to_owned(), expected: self.expected, found }
        })
    }
}

fn one_line(name: &str, rest: &str) -> Parsed<Command> {
    let takes = |expected| ArgumentSyntax { command: name, expected };
    let bare = |command| takes("nothing").read(success(command), rest);
    let point = || takes("x,y").read(coord, rest);
    let amount = || takes("a number").read(number, rest);
    match name {
        "START" => takes("the board's size").read((number, opt(number)), rest).map(start),
        "RECTSTART" => takes("width,height")
            .read((number, preceded(opt(comma), number)), rest)
            .map(|(width, height)| Command::RectStart(width, height)),
        "RESTART" => bare(Command::Restart),
        "BEGIN" => bare(Command::Begin),
        "TURN" => point().map(Command::Turn),
        "TAKEBACK" => point().map(Command::TakeBack),
        "PLAY" => point().map(Command::Play),
        "ABOUT" => bare(Command::About),
        "END" => bare(Command::End),
        "DONE" => Err(BadCommand::StrayDone),
        "YXSHOWFORBID" => bare(Command::YxShowForbid),
        // `STOP` is Rapfi's other name for it, which pygomo-lib sends.
        "YXSTOP" | "STOP" => bare(Command::YxStop),
        "YXSHOWINFO" => bare(Command::YxShowInfo),
        "YXHASHCLEAR" => bare(Command::YxHashClear),
        "YXNBEST" => amount().map(Command::YxNBest),
        "YXSEARCHDEFEND" => bare(Command::YxSearchDefend),
        "YXBLOCKRESET" => bare(Command::YxBlockReset),
        "YXBALANCEONE" => amount().map(Command::YxBalanceOne),
        "YXBALANCETWO" => amount().map(Command::YxBalanceTwo),
        "YXSWAP2STEP1" => bare(Command::YxSwap2Step(1)),
        "YXSWAP2STEP2" => bare(Command::YxSwap2Step(2)),
        "YXSWAP2STEP3" => bare(Command::YxSwap2Step(3)),
        _ => Err(BadCommand::Unknown(excerpt(name))),
    }
}

/// The original Yixin-Board gives its columns and rows here, but its points row first.
fn start((columns, rows): (i64, Option<i64>)) -> Command {
    rows.map_or(Command::Start(columns), |rows| Command::RectStart(rows, columns))
}

fn stone(text: &str) -> IResult<&str, Stone> {
    let owners = [Owner::Own, Owner::Opponent, Owner::Dead];
    let owner = number.map_opt(|field| owners.into_iter().find(|&owner| owner as i64 == field));
    separated_pair(coord, comma, owner).map(|(at, owner)| Stone { at, owner }).parse(text)
}

/// The lines that belong to a command after its first.
#[derive(Clone, Copy)]
enum FollowingLines {
    Nothing,
    FileName,
    Block,
    TextAndBlock,
}

fn has_odd_quotes(line: &Line) -> bool {
    line.text.replace(r"\\", "").replace(r#"\""#, "").matches('"').count() % 2 == 1
}

/// A variant of [`Command`] that holds only a name.
type Named = fn(String) -> Command;

/// The commands of Yixin-Board that are only recognised, so that their lines can be skipped.
fn foreign(name: &str) -> Option<(Named, FollowingLines)> {
    Some(match name.strip_prefix("YX")? {
        "QUERYDATABASEALL"
        | "QUERYDATABASEALLT"
        | "QUERYDATABASEONE"
        | "QUERYDATABASETEXT"
        | "DELETEDATABASEONE"
        | "DELETEDATABASEALL"
        | "SETBESTMOVEDATABASE"
        | "CLEARBESTMOVEDATABASE"
        | "EDITTVDDATABASE"
        | "EDITLABELDATABASE" => (Command::YxDatabase, FollowingLines::Block),
        "EDITTEXTDATABASE" => (Command::YxDatabase, FollowingLines::TextAndBlock),
        "SETDATABASE" | "DBTOPOS" | "DBTOTXT" | "DBTOTXTALL" | "TXTTODB" | "LIBTODB"
        | "DBMERGE" | "DBSPLIT" | "HASHDUMP" | "HASHLOAD" => {
            (Command::YxOther, FollowingLines::FileName)
        }
        "BLOCKPATH" | "BLOCKPATHUNDO" | "SOOSORVSTEP2" | "SOOSORVSTEP3" | "SOOSORVSTEP4"
        | "SOOSORVSTEP5" | "SOOSORVSTEP6" => (Command::YxOther, FollowingLines::Block),
        "SHOWHASHUSAGE" | "BLOCKPATHRESET" | "FORBID" | "SOOSORVSTEP1" | "DRAW" | "RESIGN"
        | "PRINTFEATURE" | "DBCHECK" | "DBFIX" | "SAVEDATABASE" => {
            (Command::YxOther, FollowingLines::Nothing)
        }
        _ => return None,
    })
}
