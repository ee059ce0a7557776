"""The engine's calls: each checks its keywords, and makes one request of the native engine."""

from __future__ import annotations

import json
import math
import numbers
import os
from collections.abc import Callable, Iterable
from typing import Any, Literal, Protocol

from wuzi._results import (
    Analysis,
    Defences,
    Labels,
    Result,
    Review,
    ReviewedMove,
    Solution,
    from_json,
)
from wuzi._wuzi import Game, NativeEngine

_LARGEST = 2**64 - 1


class StopEvent(Protocol):
    """An event of `threading` or `multiprocessing`."""

    def is_set(self) -> bool: ...


class Engine:
    """Plays, analyses, solves, reviews and labels.

    `level` is "classic", 1 to 9, or "max", and applies only to `best_move`. A `seed` makes the
    graded levels repeatable. `threads` search each position, with a hash table of up to `hash_mb`.
    `weights` are files that replace the built-in weights of their rules.

    Every search ends at the first of its limits: `nodes`, `seconds` or `depth`. With none it takes
    one second. Once `stop` is set, it answers with what it has. Searches release the GIL and obey
    Ctrl-C, and several threads may use one engine at once.
    """

    __slots__ = ("_native", "_settings")

    def __init__(
        self,
        level: int | str = "max",
        *,
        threads: int = 1,
        hash_mb: int = 64,
        seed: int | None = None,
        weights: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
    ) -> None:
        paths = [weights] if isinstance(weights, str | os.PathLike) else list(weights)
        self._settings: dict[str, Any] = {
            "level": level,
            "threads": _whole("threads", threads, 1, 256),
            "hash_mb": _whole("hash_mb", hash_mb, 1, 2**20),
            "seed": None if seed is None else _whole("seed", seed, 0, _LARGEST),
        }
        self._native = NativeEngine(**self._settings)
        self._settings["weights"] = [os.path.abspath(path) for path in paths]
        for path in paths:
            with open(path, "rb") as file:
                contents = file.read(NativeEngine.MAX_WEIGHTS_BYTES)
            self._native = self._native.with_weights(os.fspath(path), contents)

    def best_move(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        stop: StopEvent | None = None,
    ) -> str:
        """The move that the engine plays at its level. The game is left as it is."""
        request = _request("play", nodes, seconds, depth)
        _check_callbacks(None, stop)
        reply, _ = self._native.answer(_game(game), request, None, stop)
        move: str = json.loads(reply)["moves"][0]
        return move

    def analyze(
        self,
        game: Game,
        *,
        lines: int = 1,
        nodes: int | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        progress: Callable[[Analysis], object] | None = None,
        stop: StopEvent | None = None,
    ) -> Analysis:
        """Up to ten of the best moves, with their reasons. `progress` sees each finished depth."""
        request = _request("analyze", nodes, seconds, depth, lines=_whole("lines", lines, 1, 10))
        return self._ask(Analysis, game, request, progress, stop)

    def solve(
        self,
        game: Game,
        *,
        method: Literal["vct", "vcf"] = "vct",
        shortest: bool = False,
        nodes: int | None = None,
        seconds: float | None = None,
        progress: Callable[[Solution], object] | None = None,
        stop: StopEvent | None = None,
    ) -> Solution:
        """Proves a win for the side to move: by threats (vct), or by fours alone (vcf)."""
        request = _request("solve", nodes, seconds, method=method, shortest=bool(shortest))
        return self._ask(Solution, game, request, progress, stop)

    def defend(
        self,
        game: Game,
        *,
        method: Literal["vct", "vcf"] = "vct",
        nodes: int | None = None,
        seconds: float | None = None,
        progress: Callable[[Defences], object] | None = None,
        stop: StopEvent | None = None,
    ) -> Defences:
        """The moves that stop a forced win which the opponent threatens."""
        request = _request("defend", nodes, seconds, method=method)
        return self._ask(Defences, game, request, progress, stop)

    def review(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        progress: Callable[[ReviewedMove], object] | None = None,
        stop: StopEvent | None = None,
    ) -> Review:
        """Judges each move, with these limits for each. `progress` sees them from the last on."""

        def report(text: str) -> None:
            if progress and (moves := json.loads(text)["moves"]):
                progress(from_json(ReviewedMove, moves[0]))

        request = _request("review", nodes, seconds, depth)
        _check_callbacks(progress, stop)
        listener = report if progress else None
        reply, annotated = self._native.answer(_game(game), request, listener, stop)
        return from_json(Review, {**json.loads(reply), "annotated": annotated})

    def label(
        self,
        positions: Iterable[Game | str | Iterable[str]],
        *,
        rule: str = "freestyle",
        size: int | str | tuple[int, int] = 15,
        rows: Literal["top", "bottom"] = "top",
        nodes: int | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        workers: int | None = None,
        progress: Callable[[int], object] | None = None,
        stop: StopEvent | None = None,
    ) -> Labels:
        """Searches positions on all cores, or on `workers` of them, with these limits for each.

        A position is a game, or moves under `rule`, `size` and `rows`. They are taken one by one,
        so a generator may give millions. `progress` sees the count so far. Once `stop` is set, the
        labels that are finished are returned.
        """
        if isinstance(positions, str | bytes | Game):
            raise TypeError("positions must be a list or an iterator of positions, not one")
        start = Game(rule=rule, size=size, rows=rows)
        request = _request("label", nodes, seconds, depth)
        workers = None if workers is None else _whole("workers", workers, 1, 2**16)
        _check_callbacks(progress, stop)
        # Without NumPy, the work would fail only at its end.
        import numpy  # noqa: F401

        return Labels(**self._native.label(positions, start, request, workers, progress, stop))

    def _ask(
        self,
        kind: type[Result],
        game: Game,
        request: str,
        progress: Callable[[Result], object] | None,
        stop: StopEvent | None,
    ) -> Result:
        def read(reply: str) -> Result:
            return from_json(kind, json.loads(reply))

        _check_callbacks(progress, stop)
        listener = (lambda so_far: progress(read(so_far))) if progress else None
        return read(self._native.answer(_game(game), request, listener, stop)[0])

    def __repr__(self) -> str:
        return f"Engine({', '.join(f'{k}={v!r}' for k, v in self._settings.items())})"

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Engine.__init__(self, **settings)


def _request(
    action: str, nodes: int | None, seconds: float | None, depth: int | None = None, **own: object
) -> str:
    request = {"action": action, **own}
    if nodes is not None:
        request["nodes"] = _whole("nodes", nodes, 0, _LARGEST)
    if depth is not None:
        request["depth"] = _whole("depth", depth, 1, 2**32 - 1)
    if seconds is not None:
        request["millis"] = _millis(seconds)
    return json.dumps(request)


def _check_callbacks(progress: object, stop: object) -> None:
    """A short search would never call them, and a long one only after some of its work."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, such as print, not {progress!r}")
    if stop is not None and not callable(getattr(stop, "is_set", None)):
        raise TypeError(f"stop must be a threading.Event, not {stop!r}")


def _game(game: object) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"expected a game, such as wuzi.Game('h8h9'), not {type(game).__name__}")
    return game


def _whole(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be an int, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return int(value)


def _millis(seconds: object) -> int:
    if not isinstance(seconds, numbers.Real):
        raise TypeError(f"seconds must be a number, not {seconds!r}")
    if not float(seconds) >= 0:
        raise ValueError(f"seconds must be 0 or more, not {seconds}")
    return math.ceil(min(1000 * float(seconds), _LARGEST))
