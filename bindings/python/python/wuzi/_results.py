"""What the engine answers. The fields are those of its JSON, from which they are made."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from wuzi._wuzi import Game

if TYPE_CHECKING:
    import numpy as np
    from _typeshed import DataclassInstance
    from numpy.typing import NDArray

Colour: TypeAlias = Literal["black", "white"]
Json: TypeAlias = dict[str, Any]
Result = TypeVar("Result", bound="DataclassInstance")


@dataclass(frozen=True, slots=True)
class Reason:
    """One thing that a move does, such as "makes a four-three"."""

    kind: Literal["makes", "threatens", "stops", "only_defence", "ignores", "prevents"]
    shape: str
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Candidate:
    """A move worth considering, valued for the side that plays it."""

    move: str
    score: int
    """0 is even, and 200 is a win rate of 73%."""
    win_rate: float
    """The expected points, from 0 to 1. A draw counts half."""
    forced: int | None
    """The moves of both sides to a forced win, or negative to a forced loss."""
    continuation: list[str]
    """The play that is expected after it, from the opponent's reply on."""
    reasons: list[Reason]
    twins: list[str]
    """The move's mirror images in a symmetrical position."""
    offence: float
    """How much the mover wants the point, from 0 to 1."""
    defence: float
    """How much the opponent wants the point, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """The best moves of a position."""

    to_move: Colour
    lines: list[Candidate]
    """Best first, and never empty."""
    draw: float
    """The chance of a draw after the best move."""
    depth: int
    nodes: int
    seconds: float

    @property
    def best(self) -> Candidate:
        """The first of the lines."""
        return self.lines[0]


@dataclass(frozen=True, slots=True)
class Solution:
    """Whether the side to move wins by force. It is true only if a win is proved."""

    kind: Literal["win", "none", "unknown"]
    """`none` is a proof that there is no such win. `unknown` means that a limit came first."""
    line: list[str] = field(default_factory=list)
    """The moves of both sides, the winner's first."""
    plies: int | None = None
    """No defence lasts beyond this many moves of both sides."""
    shortest: bool = False
    """Whether it is proved that no win of this kind is shorter."""
    trap: str | None = None
    """The point that would stop the last four, if it is forbidden to Black."""

    def __bool__(self) -> bool:
        return self.kind == "win"


@dataclass(frozen=True, slots=True)
class Defences:
    """What the side to move can do about a forced win that the opponent threatens."""

    kind: Literal["defences", "safe", "unknown"]
    """`safe` is a proof that there is no such threat."""
    holding: list[str] = field(default_factory=list)
    """The moves that stop it."""
    delaying: list[str] = field(default_factory=list)
    """The fours that leave it standing."""
    unknown: list[str] = field(default_factory=list)
    """The moves on which a limit came first."""


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """One move of a game, valued for the side that played it, as a `Candidate` is."""

    number: int
    """Counted from 1."""
    colour: Colour
    move: str
    score: int
    win_rate: float
    forced: int | None
    black_win_rate: float
    reasons: list[Reason]
    judgement: Literal["slower_win", "inaccuracy", "mistake", "blunder", "missed_win"] | None
    better: Candidate | None
    """What to play instead. Present just when there is a judgement."""


@dataclass(frozen=True, slots=True)
class Review:
    """A game, judged."""

    moves: list[ReviewedMove]
    complete: bool
    """A review that was stopped lacks the first moves."""
    annotated: Game
    """A copy of the game, with a comment on each move and each better line as a variation."""

    @property
    def mistakes(self) -> list[ReviewedMove]:
        """The moves that have a judgement."""
        return [move for move in self.moves if move.judgement]


@dataclass(frozen=True, eq=False)
class Labels:
    """An array for each field, with an entry for each position, valued for its side to move."""

    move: NDArray[np.str_]
    """The best move, or "" if the game is over."""
    index: NDArray[np.int16]
    """The best move's place in `Game.to_numpy().ravel()`, or -1 if the game is over."""
    score: NDArray[np.int16]
    win_rate: NDArray[np.float32]
    forced: NDArray[np.int16]
    """The moves of both sides to a forced win, negative to a forced loss, and otherwise 0."""
    draw: NDArray[np.float32]
    depth: NDArray[np.int16]
    nodes: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.move)


_NESTED: dict[str, type[DataclassInstance]] = {
    "lines": Candidate,
    "better": Candidate,
    "reasons": Reason,
    "moves": ReviewedMove,
}


def from_json(kind: type[Result], reply: Json) -> Result:
    """A result of this kind, with the results that it holds."""
    names = [each.name for each in fields(kind) if each.name in reply]
    return kind(**{name: _value(name, reply[name]) for name in names})


def _value(name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return from_json(_NESTED[name], value)
    return [_value(name, item) for item in value] if isinstance(value, list) else value
