"""Living in the interpreter: the GIL, Ctrl-C, threads, forks and memory."""

import itertools
import math
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pytest

from wuzi import Engine, Game

ENGINE = Engine()
OPEN_GAME = Game("a1o15")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and limits on memory")


@pytest.mark.parametrize(
    "search",
    [
        lambda: ENGINE.best_move(OPEN_GAME, seconds=math.inf),
        lambda: Engine(threads=256).analyze(OPEN_GAME, seconds=math.inf),
        lambda: ENGINE.review(OPEN_GAME, seconds=math.inf),
        lambda: ENGINE.label([OPEN_GAME] * 9, seconds=math.inf),
        lambda: ENGINE.label(itertools.repeat("h8"), nodes=1),
    ],
)
def test_ctrl_c_ends_an_endless_search(search: Callable[[], object]) -> None:
    # The timer's thread runs only if the search has released the GIL.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        search()
    assert ENGINE.best_move(Game(), nodes=1) == "h8"


def test_a_stopped_search_answers_with_what_it_has() -> None:
    stop = threading.Event()
    analysis = ENGINE.analyze(OPEN_GAME, seconds=math.inf, progress=lambda _: stop.set(), stop=stop)
    assert OPEN_GAME.is_legal(analysis.best.move)
    assert not ENGINE.review(OPEN_GAME, seconds=math.inf, stop=stop).complete

    stop.clear()
    endless = itertools.repeat("h8")
    labels = ENGINE.label(endless, nodes=300, stop=stop, progress=lambda _: stop.set())
    assert len(labels) >= 1 and len(set(labels.nodes.tolist())) == 1


def test_an_exception_in_a_callback_or_a_generator_ends_the_search() -> None:
    with pytest.raises(ZeroDivisionError):
        ENGINE.analyze(OPEN_GAME, seconds=math.inf, progress=lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ENGINE.label(("h8" * (1 // n) for n in (1, 0)), seconds=math.inf)


def test_a_callback_may_use_the_game_and_the_engine() -> None:
    game = Game("h8")
    analysis = ENGINE.analyze(
        game, depth=2, progress=lambda _: game.play(ENGINE.best_move(game, nodes=10))
    )
    assert (analysis.to_move, len(game.moves)) == ("white", 3)


def score(moves: str) -> int:
    return ENGINE.analyze(Game(moves), nodes=2000).best.score


POSITIONS = [f"h8{column}7" for column in "defghijk"]


def test_threads_share_an_engine() -> None:
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(score, POSITIONS)) == list(map(score, POSITIONS))


def label_one(moves: str) -> int:
    return int(ENGINE.label([moves], nodes=2000).score[0])


@on_linux
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_that_is_forked_during_a_search_can_search() -> None:
    expected = [list(map(search, POSITIONS)) for search in (score, label_one)]
    running, stop = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as threads:
        threads.submit(
            ENGINE.analyze, OPEN_GAME, seconds=60, progress=lambda _: running.set(), stop=stop
        )
        running.wait()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            stop.set()
            assert [pool.map(search, POSITIONS) for search in (score, label_one)] == expected


def run(program: str) -> str:
    command = [sys.executable, "-c", f"import resource, sys, threading, time, wuzi\n{program}"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@on_linux
def test_a_hash_table_that_cannot_be_had_is_refused() -> None:
    printed = run("""
resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
try: wuzi.Engine(hash_mb=8192)
except MemoryError as error: print(error)
""")
    assert "hash_mb=8192 is more" in printed


@pytest.mark.skipif(os.name != "posix", reason="the program imports resource")
def test_the_interpreter_exits_cleanly_during_a_search() -> None:
    printed = run("""
search = lambda: wuzi.Engine().analyze(wuzi.Game("a1"), seconds=60)
threading.Thread(target=search, daemon=True).start()
time.sleep(0.2)
print("numpy" in sys.modules)
""")
    assert printed == "False\n"
