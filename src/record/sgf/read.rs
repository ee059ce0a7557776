//! From one SGF game to a record: its root properties, and then its brackets.

use super::board::LineBoard;
use super::builder::SgfTreeBuilder;
use super::split::find_move;
use super::syntax::{SgfNode, SgfScanner};
use super::values::{names_opening_rule, parse_result, parse_rule};
use crate::game::{Game, Position, Rule};
use crate::record::error::{BadRecord, Expectation, parse_size, quoted};
use crate::record::limits::FileLimit;
use crate::record::model::{GameResult, LIBRARY, RENLIB, Record, SITE_OFFERS};
use crate::record::opening_notes::OPENING_RULE;
use crate::record::options::ReadOptions;
use crate::record::reading::GameReading;
use crate::record::warning::FileOddity;

/// Properties that describe the file, and so are written afresh.
const FILE_PROPERTIES: [&str; 4] = ["AP", "CA", "FF", "GM"];

/// Reads the text of one game, which starts on this `line` of its file.
pub(in crate::record) fn parse(
    text: &str,
    line: usize,
    reading: &mut GameReading,
) -> Result<Record, BadRecord> {
    let mut reader =
        SgfReader { scanner: SgfScanner::new(text, line), node: SgfNode::default(), reading };
    if !reader.scanner.accept(b'(') {
        reader.refuse_stray_move()?;
    }
    let record = reader.record()?;
    reader.refuse_stray_move()?;
    Ok(record)
}

struct SgfReader<'a> {
    scanner: SgfScanner<'a>,
    /// The node that was read last.
    node: SgfNode<'a>,
    reading: &'a mut GameReading,
}

impl SgfReader<'_> {
    /// A move outside the game's brackets means that they are wrong.
    fn refuse_stray_move(&mut self) -> Result<(), BadRecord> {
        let Some(stray) = find_move(self.scanner.rest()) else { return Ok(()) };
        self.scanner.take(stray);
        Err(self.scanner.missing(Expectation::SgfGame))
    }

    /// Reads a game, from just after its opening bracket.
    fn record(&mut self) -> Result<Record, BadRecord> {
        self.scanner.accept(b';');
        let line = self.scanner.line();
        self.scanner.read_root(&mut self.node)?;
        FILE_PROPERTIES.into_iter().for_each(|name| _ = self.node.take(name));
        let is_library = self.node.values(RENLIB).any(|word| word == LIBRARY);
        let usual_rule = if is_library { Rule::Renju } else { self.reading.options.usual_rule };
        let options = ReadOptions { usual_rule, ..self.reading.options };

        let stated_size = match &*self.node.take("SZ") {
            "" => None,
            size => Some(parse_size(&size.replace(':', "x")).map_err(|fault| fault.at(line))?),
        };
        let stated_rule = self.take_rule(options, line);
        let size = stated_size.unwrap_or(options.unstated_size());
        let empty = Position::new(options.rule_for(stated_rule), size);
        let players = ["PB", "PW"].map(|name| self.node.take(name));
        let ending = self.node.take("TE");
        let stated_result = self.read_result();

        let board = match is_library {
            true => LineBoard::Free(empty, 0),
            false => LineBoard::Refereed(Game::from_position(empty)),
        };
        let mut builder = SgfTreeBuilder::new(board, self.reading.rows());
        self.add_node(&mut builder, line)?;
        self.branches(&mut builder)?;
        let (tree, shown_result) = builder.finish();
        Ok(Record {
            tree,
            players,
            result: stated_result.or(shown_result),
            ending,
            assumed: options.assumed(stated_rule.is_some(), stated_size.is_some()),
            rows: self.reading.rows(),
        })
    }

    /// The rule that the root names or implies. An opening rule stays among its properties.
    fn take_rule(&mut self, options: ReadOptions, line: usize) -> Option<Rule> {
        let name = self.node.take("RU");
        // Only renju has fifth moves to offer.
        let stated = parse_rule(&name).or(self.node.has(SITE_OFFERS).then_some(Rule::Renju));
        if names_opening_rule(&name) && !self.node.has(OPENING_RULE) {
            self.node.push(OPENING_RULE, name);
        } else if options.rule.or(stated).is_none() && !name.is_empty() {
            let (name, rule) = (quoted(&name), options.rule_for(None));
            self.reading.warn(FileOddity::UnknownRule { name, rule }.at(line));
        }
        stated
    }

    /// `RE` stays among the properties, as it can say more than who won. Chinese words for just
    /// that are dropped, so that the result is written as other programs can read it.
    fn read_result(&mut self) -> Option<GameResult> {
        let words = self.node.values("RE").next()?;
        let result = parse_result(words)?;
        if !words.is_ascii() && !words.contains('+') {
            self.node.take("RE");
        }
        Some(result)
    }

    /// Reads nodes and variations, up to the bracket that closes the game.
    fn branches(&mut self, builder: &mut SgfTreeBuilder) -> Result<(), BadRecord> {
        loop {
            while self.scanner.accept(b';') {
                let line = self.scanner.line();
                self.scanner.read_node(&mut self.node)?;
                self.add_node(builder, line)?;
            }
            while !self.scanner.accept(b'(') {
                self.scanner.expect(b')', Expectation::SgfLineEnd)?;
                if !builder.close_branch() {
                    return Ok(());
                }
            }
            builder.open_branch();
            FileLimit::Nesting.check(builder.depth()).map_err(|it| it.at(self.scanner.line()))?;
        }
    }

    /// A bad node is an error in the main line. It only cuts a variation short.
    fn add_node(&mut self, builder: &mut SgfTreeBuilder, line: usize) -> Result<(), BadRecord> {
        let added = builder.add_node(&mut self.node);
        for fault in builder.take_dropped_passes() {
            self.reading.warn(FileOddity::PassLeftOut { fault }.at(line));
        }
        builder.check_limits().map_err(|fault| fault.at(line))?;
        match added {
            Err(fault) if builder.is_in_main_line() => return Err(fault.at(line)),
            Err(fault) => {
                self.reading.warn(FileOddity::VariationCut { fault }.at(line));
                builder.cut_branch();
            }
            Ok(()) => {}
        }
        Ok(())
    }
}
