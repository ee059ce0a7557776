//! The class `Game`. Its doc comments are Python's docstrings.

use std::borrow::Cow;

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString, PyTuple};
use wuzi::api::GameSpec;
use wuzi::game::{BadGame, Cell, Game, Move, Outcome, Rows, Rule, Size};
use wuzi::record::{self, Diagram, Format};

use crate::arguments::{Parsed, PosText, parse_move};
use crate::arrays::array;
use crate::errors::{GameFileError, IllegalMoveError, OrRaise};
use crate::files::{self, FileContents};
use crate::line::AnnotatedLine;
use crate::names::{colour_name, colour_named, move_name, move_names, result_name, result_named};

/// A game and its referee.
///
/// `moves` is a string such as "h8h9", or a list of moves. `black`, `white` and `walls` are set up
/// before them, and `first` makes the first. `rows` is the edge where row 1 lies.
#[pyclass(name = "Game", module = "wuzi", eq)]
pub struct PythonGame(pub AnnotatedLine);

impl PartialEq for PythonGame {
    fn eq(&self, other: &Self) -> bool {
        (self.0.game(), self.0.rows()) == (other.0.game(), other.0.rows())
    }
}

#[pymethods]
impl PythonGame {
    #[new]
    #[pyo3(
        signature = (moves = <_>::default(), rule = <_>::default(), size = <_>::default(), *,
            black = <_>::default(), white = <_>::default(), walls = <_>::default(),
            first = None, rows = <_>::default()),
        text_signature = "(moves='', rule='freestyle', size=15, *, black='', white='', walls='', \
            first=None, rows='top')"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        moves: PosText,
        rule: Parsed<Rule>,
        size: Parsed<Size>,
        black: PosText,
        white: PosText,
        walls: PosText,
        first: Option<&str>,
        rows: Parsed<Rows>,
    ) -> PyResult<Self> {
        let (rule, size, black, white, walls) = (rule.0, size.0, black.0, white.0, walls.0);
        let spec = GameSpec { rule, size, black, white, walls, ..GameSpec::default() };
        let mut start = Game::try_from(&spec).or_raise::<PyValueError>()?.start();
        start.set_to_move(first.map_or_else(|| Ok(start.turn_by_count()), colour_named)?);
        let empty = AnnotatedLine::new(Game::from_position(start), rows.0);
        let explain = |fault| match fault {
            BadGame::Notation(cause) => format!(
                "{cause}. Game.read takes a file's name, and Game.parse its contents or numbered moves"
            ),
            fault => fault.to_string(),
        };
        empty.after(&moves.0).map(Self).map_err(explain).or_raise::<IllegalMoveError>()
    }

    /// The moves so far, as a new list.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_names(py, self.0.game().moves().iter().copied())
    }

    /// The rule: freestyle, standard, renju, caro or caro6.
    #[getter]
    fn rule(&self) -> &'static str {
        self.0.game().position().rule().name()
    }

    /// The board's width and height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        let size = self.0.game().position().size();
        (size.width(), size.height())
    }

    /// The edge where row 1 lies: top or bottom.
    #[getter]
    fn rows(&self) -> &'static str {
        self.0.rows().name()
    }

    /// The colour of the next stone.
    #[getter]
    fn to_move(&self) -> &'static str {
        colour_name(self.0.game().position().to_move())
    }

    /// Whether the game has ended on the board.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.game().outcome().is_some()
    }

    /// Who has won on the board. None in a draw, and while the game goes on.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.game().outcome()?.winner().map(colour_name)
    }

    /// How the game has ended on the board: five, foul or draw. None while it goes on.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.0.game().outcome().map(|outcome| match outcome {
            Outcome::Five(..) => "five",
            Outcome::Foul(_) => "foul",
            Outcome::Draw => "draw",
        })
    }

    /// The stones that have won the game, from end to end, or none.
    #[getter]
    fn winning_row<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        match self.0.game().outcome() {
            Some(Outcome::Five(_, row)) => move_names(py, row.iter().copied()),
            _ => Ok(PyList::empty(py)),
        }
    }

    /// Plays a move such as "h8" or "pass". After IllegalMoveError the game is as it was.
    ///
    /// With `allow_foul`, a forbidden point is played and loses, as in a tournament.
    #[pyo3(signature = (r#move, /, *, allow_foul = false))]
    fn play(&mut self, r#move: &Bound<'_, PyAny>, allow_foul: bool) -> PyResult<()> {
        let (played, game) = (parse_move(r#move)?, self.0.game_mut());
        let result = if allow_foul { game.play_or_foul(played) } else { game.play_move(played) };
        result.or_raise::<IllegalMoveError>()
    }

    /// Takes back the last move and returns it. Raises IndexError if there is none.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let undone = self.0.game_mut().undo().ok_or("there is no move to take back");
        Ok(move_name(py, undone.or_raise::<PyIndexError>()?))
    }

    /// Takes back all the moves. Variations and comments stay.
    fn rewind(&mut self) {
        while self.0.game_mut().undo().is_some() {}
    }

    /// The points that the side to move may play, row by row. A finished game has none.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let unfinished = (!self.is_over()).then(|| self.0.game().position().legal_moves());
        move_names(py, unfinished.into_iter().flatten())
    }

    /// Whether `play` would take this move.
    #[pyo3(signature = (r#move, /))]
    fn is_legal(&self, r#move: &str) -> bool {
        let position = self.0.game().position();
        let is_allowed = |played: Move| played.point().is_none_or(|at| position.check(at).is_ok());
        !self.is_over() && r#move.parse().is_ok_and(is_allowed)
    }

    /// The points that renju forbids to the side to move.
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let position = self.0.game().position();
        let applies = !self.is_over() && position.rule().restricts(position.to_move());
        move_names(py, applies.then(|| position.forbidden_points()).into_iter().flatten())
    }

    /// What stands on a point: black, white, wall or None.
    #[pyo3(signature = (point, /))]
    fn stone_at(&self, point: &str) -> PyResult<Option<&'static str>> {
        let (point, position) =
            (point.parse().or_raise::<PyValueError>()?, self.0.game().position());
        match position.cell(point) {
            Cell::Empty => Ok(None),
            Cell::Stone(colour) => Ok(Some(colour_name(colour))),
            Cell::Wall if position.size().contains(point) => Ok(Some("wall")),
            Cell::Wall => Err(PyValueError::new_err(format!("{point} is off the board"))),
        }
    }

    /// The board as it is drawn, in int8: 1 for black, -1 for white, 2 for a wall and otherwise 0.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let position = self.0.naming().translate(self.0.game().position().clone());
        let code = |point| match position.cell(point) {
            Cell::Empty => 0_i8,
            Cell::Stone(colour) => [1, -1][colour],
            Cell::Wall => 2,
        };
        let (cells, (width, height)) =
            (Vec::from_iter(position.size().points().map(code)), self.size());
        array(py, &cells, "int8")?.call_method1("reshape", (height, width))
    }

    /// Bytes that two games share just when they have the same position, turned or mirrored.
    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.game().position().canonical().0.as_bytes())
    }

    /// The moves that are stored after this position, the main one first.
    #[getter]
    fn variations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_names(py, self.0.variations())
    }

    /// Stores a line of moves after this position, without playing it.
    #[pyo3(signature = (moves, /))]
    fn add_variation(&mut self, moves: PosText) -> PyResult<()> {
        let line = self.0.after(&moves.0).or_raise::<IllegalMoveError>()?.game().clone();
        self.0.keep(&line);
        Ok(())
    }

    /// The comment on this position.
    #[getter]
    fn comment(&self) -> &str {
        self.0.comment()
    }

    #[setter]
    fn set_comment(&mut self, comment: String) {
        self.0.set_comment(comment);
    }

    /// The names of Black and White. An unknown name is empty.
    #[getter]
    fn players(&self) -> (&str, &str) {
        let [black, white] = self.0.players();
        (black, white)
    }

    #[setter]
    fn set_players(&mut self, players: &Bound<'_, PyAny>) -> PyResult<()> {
        // Unlike an array, a `Vec` is not taken from the letters of a string.
        let names = players.extract::<Vec<String>>().ok().and_then(|names| names.try_into().ok());
        let names = names.ok_or_else(|| format!("players must be two names, not {players:?}"));
        self.0.set_players(names.or_raise::<PyValueError>()?);
        Ok(())
    }

    /// The result on record, which the board need not show: black, white, draw or None.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.0.result().map(result_name)
    }

    #[setter]
    fn set_result(&mut self, name: Option<&str>) -> PyResult<()> {
        self.0.set_result(name.map(result_named).transpose()?);
        Ok(())
    }

    /// The first game of a file in any format. `rule` and `rows` outrank the file's, and `size`
    /// serves where it states none. `layout` says whether lines of moves are a "list" or one "game".
    #[staticmethod]
    #[pyo3(signature = (path, *, rule = None, size = None, rows = None, layout = None))]
    fn read(
        path: &Bound<'_, PyAny>,
        rule: Option<Parsed<Rule>>,
        size: Option<Parsed<Size>>,
        rows: Option<Parsed<Rows>>,
        layout: Option<&str>,
    ) -> PyResult<Self> {
        files::read_games(path, rule, size, rows, layout)?.first(path.py())
    }

    /// The first game in the text or the bytes of a file. See `read`.
    #[staticmethod]
    #[pyo3(signature = (contents, *, rule = None, size = None, rows = None, layout = None))]
    fn parse(
        py: Python<'_>,
        contents: FileContents,
        rule: Option<Parsed<Rule>>,
        size: Option<Parsed<Size>>,
        rows: Option<Parsed<Rows>>,
        layout: Option<&str>,
    ) -> PyResult<Self> {
        files::parse_games(py, contents, rule, size, rows, layout)?.first(py)
    }

    /// Writes a file, by default in the format of its extension. A file of several games is not
    /// replaced: `save_games` does that.
    #[pyo3(signature = (path, format = None))]
    fn save(&self, path: &Bound<'_, PyAny>, format: Option<Parsed<Format>>) -> PyResult<()> {
        files::check_not_a_collection(path)?;
        files::save(path, &[self.0.to_record().into_owned()], format)
    }

    /// The bytes of a file in this format.
    #[pyo3(signature = (format = Parsed(Format::Sgf)), text_signature = "($self, format='sgf')")]
    fn to_bytes(&self, py: Python<'_>, format: Parsed<Format>) -> PyResult<Cow<'static, [u8]>> {
        Ok(files::write(py, &self.0.to_record(), format.0)?.bytes.into())
    }

    /// The text of a file in this format.
    #[pyo3(signature = (format = Parsed(Format::Sgf)), text_signature = "($self, format='sgf')")]
    fn to_text(&self, py: Python<'_>, format: Parsed<Format>) -> PyResult<String> {
        if format.0.is_binary() {
            return Err(PyValueError::new_err(format!("{} is not text: use to_bytes", format.0)));
        }
        Ok(files::write(py, &self.0.to_record(), format.0)?.text().into_owned())
    }

    /// A game that changes independently of this one.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        self.keywords().into_iter().try_for_each(|(name, value)| keywords.set_item(name, value))?;
        Ok((PyTuple::empty(py), keywords))
    }

    fn __getstate__(&self) -> Cow<'static, [u8]> {
        self.0.notes_as_sgf().into()
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&mut self, state: &[u8]) -> PyResult<()> {
        self.0.restore_notes(state).or_raise::<GameFileError>()
    }

    fn __repr__(&self) -> String {
        let [(_, moves), others @ ..] = &self.keywords()[..] else {
            unreachable!("moves are first")
        };
        let keyword = |(name, value): &(&str, String)| match value.parse::<u8>() {
            Ok(number) => format!(", {name}={number}"),
            Err(_) => format!(", {name}='{value}'"),
        };
        let others: String = others.iter().map(keyword).collect();
        format!("Game('{moves}'{others})")
    }

    fn __str__(&self) -> String {
        Diagram::new(&self.0.placed()).rows(self.0.rows()).text().trim_end().to_owned()
    }

    fn _repr_svg_(&self) -> String {
        record::write(&[self.0.without_lines()], Format::Svg).text().into_owned()
    }
}

impl PythonGame {
    /// The arguments that make this game again: its moves, and those that are not the default.
    fn keywords(&self) -> Vec<(&'static str, String)> {
        let (spec, start) = (GameSpec::from(self.0.game()), self.0.game().start());
        let unusual = [
            ("rule", spec.rule.to_string(), spec.rule != Rule::default()),
            ("size", spec.size.to_string(), spec.size != Size::default()),
            ("black", spec.black, true),
            ("white", spec.white, true),
            ("walls", spec.walls, true),
            ("first", colour_name(spec.first).to_owned(), spec.first != start.turn_by_count()),
            ("rows", self.rows().to_owned(), self.0.rows() != Rows::default()),
        ];
        let unusual =
            unusual.into_iter().filter(|(_, value, differs)| *differs && !value.is_empty());
        [("moves", spec.moves)]
            .into_iter()
            .chain(unusual.map(|(name, value, _)| (name, value)))
            .collect()
    }
}
