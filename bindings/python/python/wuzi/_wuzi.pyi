import os
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from wuzi._engine import StopEvent
from wuzi._results import Colour

__all__ = [
    "VERSION",
    "Game",
    "GameFileError",
    "GameFileWarning",
    "GameReader",
    "IllegalMoveError",
    "NativeEngine",
    "parse_games",
    "read_games",
    "save_games",
]

_Layout: TypeAlias = Literal["list", "game"]
_Moves: TypeAlias = str | Iterable[str]
_Path: TypeAlias = str | os.PathLike[str]
_Rows: TypeAlias = Literal["top", "bottom"]
_Size: TypeAlias = int | str | tuple[int, int]

VERSION: str

class IllegalMoveError(ValueError): ...
class GameFileError(ValueError): ...
class GameFileWarning(UserWarning): ...

@final
class Game:
    """A game and its referee. A move is a string such as "h8", or "pass"."""

    comment: str
    """The comment on this position."""
    players: tuple[str, str]
    """The names of Black and White."""
    result: Colour | Literal["draw"] | None
    """The result on record, which the board need not show."""

    def __new__(
        cls,
        moves: _Moves = "",
        rule: str = "freestyle",
        size: _Size = 15,
        *,
        black: _Moves = "",
        white: _Moves = "",
        walls: _Moves = "",
        first: Colour | None = None,
        rows: _Rows = "top",
    ) -> Game: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def rule(self) -> str: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def rows(self) -> _Rows: ...
    @property
    def to_move(self) -> Colour: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> Colour | None: ...
    @property
    def outcome(self) -> Literal["five", "foul", "draw"] | None: ...
    @property
    def winning_row(self) -> list[str]: ...
    @property
    def variations(self) -> list[str]: ...
    def play(self, move: str, /, *, allow_foul: bool = False) -> None: ...
    def undo(self) -> str: ...
    def rewind(self) -> None: ...
    def legal_moves(self) -> list[str]: ...
    def is_legal(self, move: str, /) -> bool: ...
    def forbidden(self) -> list[str]: ...
    def stone_at(self, point: str, /) -> Colour | Literal["wall"] | None: ...
    def to_numpy(self) -> NDArray[np.int8]: ...
    def key(self) -> bytes: ...
    def add_variation(self, moves: _Moves, /) -> None: ...
    @staticmethod
    def read(
        path: _Path,
        *,
        rule: str | None = None,
        size: _Size | None = None,
        rows: _Rows | None = None,
        layout: _Layout | None = None,
    ) -> Game: ...
    @staticmethod
    def parse(
        contents: str | bytes | bytearray,
        *,
        rule: str | None = None,
        size: _Size | None = None,
        rows: _Rows | None = None,
        layout: _Layout | None = None,
    ) -> Game: ...
    def save(self, path: _Path, format: str | None = None) -> None: ...
    def to_bytes(self, format: str = "sgf") -> bytes: ...
    def to_text(self, format: str = "sgf") -> str: ...
    def copy(self) -> Game: ...
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, memo: object, /) -> Game: ...
    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, str]]: ...
    def __getstate__(self) -> bytes: ...
    def __setstate__(self, state: bytes, /) -> None: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def _repr_svg_(self) -> str: ...

@final
class GameReader:
    def __iter__(self) -> GameReader: ...
    def __next__(self) -> Game: ...

def read_games(
    path: _Path,
    *,
    rule: str | None = None,
    size: _Size | None = None,
    rows: _Rows | None = None,
    layout: _Layout | None = None,
) -> GameReader: ...
def parse_games(
    contents: str | bytes | bytearray,
    *,
    rule: str | None = None,
    size: _Size | None = None,
    rows: _Rows | None = None,
    layout: _Layout | None = None,
) -> GameReader: ...
def save_games(path: _Path, games: Iterable[Game], format: str | None = None) -> None: ...

@final
class NativeEngine:
    MAX_WEIGHTS_BYTES: ClassVar[int]

    def __new__(
        cls, level: int | str, threads: int, hash_mb: int, seed: int | None
    ) -> NativeEngine: ...
    def with_weights(self, name: str, bytes: bytes) -> NativeEngine: ...
    def answer(
        self,
        game: Game,
        request: str,
        progress: Callable[[str], object] | None,
        stop: StopEvent | None,
    ) -> tuple[str, Game | None]: ...
    def label(
        self,
        positions: Iterable[Game | _Moves],
        start: Game,
        request: str,
        workers: int | None,
        progress: Callable[[int], object] | None,
        stop: StopEvent | None,
    ) -> dict[str, NDArray[Any]]: ...
