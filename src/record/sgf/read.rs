//! From an SGF collection to records: each game's root properties, and then its brackets.

use super::builder::SgfTreeBuilder;
use super::syntax::{SgfProperties, SgfScanner};
use super::values::{parse_result, parse_rule, take};
use crate::game::{Position, Rule, Size};
use crate::record::error::{BadRecord, RecordFault};
use crate::record::limits::{MAX_GAMES, MAX_NESTING, MAX_SET_UP_POINTS};
use crate::record::model::{GameResult, Record};
use crate::record::options::ReadOptions;

/// Properties that describe the file, and so are written afresh.
const FILE_PROPERTIES: [&str; 4] = ["AP", "CA", "FF", "GM"];

pub(in crate::record) fn parse(
    text: &str,
    options: ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Vec<Record>, BadRecord> {
    let mut reader =
        SgfReader { scanner: SgfScanner::new(text), options, set_up_points: 0, warnings };
    let mut records = Vec::new();
    while reader.scanner.next_game()? {
        if records.len() == MAX_GAMES {
            return Err(RecordFault::TooManyGames.into());
        }
        records.push(reader.record()?);
    }
    if records.is_empty() { Err(RecordFault::Empty.into()) } else { Ok(records) }
}

struct SgfReader<'a> {
    scanner: SgfScanner<'a>,
    options: ReadOptions,
    /// How many points the file's set-ups have named so far.
    set_up_points: usize,
    warnings: &'a mut Vec<String>,
}

impl SgfReader<'_> {
    fn warn(&mut self, line: usize, message: impl std::fmt::Display) {
        self.warnings.push(format!("line {line}: {message}"));
    }

    /// Reads a game, from just after its opening bracket.
    fn record(&mut self) -> Result<Record, BadRecord> {
        self.scanner.expect(';', "a node")?;
        let line = self.scanner.line();
        let mut root = self.scanner.node()?;
        root.retain(|name, _| !FILE_PROPERTIES.contains(&name.as_str()));
        let [size, rule] = ["SZ", "RU"].map(|name| take(&mut root, name));
        let assumed = self.options.assumed(parse_rule(&rule).is_some(), !size.is_empty());
        let size = self.size(&size).map_err(|fault| fault.at(line))?;
        let rule = self.rule(&rule, line);
        let players = ["PB", "PW"].map(|name| take(&mut root, name));
        let ending = take(&mut root, "TE");
        // `RE` stays among the properties, as it can say more than who won.
        let stated_result = root.get("RE").and_then(|values| parse_result(&values[0]));

        let mut builder = SgfTreeBuilder::new(Position::new(rule, size));
        self.add_node(&mut builder, root, line)?;
        self.branches(&mut builder)?;
        let record = Record::from(builder.finish());
        let result = stated_result.or_else(|| record.game().outcome().map(GameResult::from));
        Ok(Record { players, result, ending, assumed, ..record })
    }

    fn size(&self, stated: &str) -> Result<Size, RecordFault> {
        match stated {
            "" => Ok(self.options.unstated_size()),
            _ => Ok(stated.replace(':', "x").parse()?),
        }
    }

    fn rule(&mut self, name: &str, line: usize) -> Rule {
        let stated = parse_rule(name);
        let rule = self.options.rule_for(stated);
        if self.options.rule.or(stated).is_none() && !name.is_empty() {
            self.warn(line, format_args!("unknown rule {name:?}: read as {rule}"));
        }
        rule
    }

    /// Reads nodes and variations, up to the bracket that closes the game.
    fn branches(&mut self, builder: &mut SgfTreeBuilder) -> Result<(), BadRecord> {
        loop {
            while self.scanner.accept(';') {
                let line = self.scanner.line();
                let node = self.scanner.node()?;
                self.add_node(builder, node, line)?;
            }
            while !self.scanner.accept('(') {
                self.scanner.expect(')', "the \")\" that closes a line of play")?;
                if !builder.close_branch() {
                    return Ok(());
                }
            }
            if builder.depth() == MAX_NESTING {
                return Err(RecordFault::TooDeep.at(self.scanner.line()));
            }
            builder.open_branch();
        }
    }

    /// A bad node is an error in the main line. It only cuts a variation short.
    fn add_node(
        &mut self,
        builder: &mut SgfTreeBuilder,
        node: SgfProperties,
        line: usize,
    ) -> Result<(), BadRecord> {
        let added = builder.add_node(node);
        for fault in builder.take_dropped_passes() {
            self.warn(line, format_args!("a pass is left out: {fault}"));
        }
        self.set_up_points += builder.take_set_up_points();
        match added {
            _ if self.set_up_points > MAX_SET_UP_POINTS => Err(RecordFault::TooMuchSetUp.at(line)),
            Err(fault) if builder.is_in_main_line() => Err(fault.at(line)),
            Err(fault) => {
                self.warn(line, format_args!("a variation is cut short: {fault}"));
                builder.cut_branch();
                Ok(())
            }
            Ok(()) => Ok(()),
        }
    }
}
