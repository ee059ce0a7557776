"""Playing, analysing, solving, reviewing and labelling."""

import pickle
import random
from collections.abc import Callable
from operator import length_hint
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from wuzi import Analysis, Defences, Engine, Game, IllegalMoveError, ReviewedMove

# Black is to move, with an open three on row 3.
OPEN_THREE = "h3a1i3a5j3a9"
WEIGHTS = Path(__file__).parents[2] / "src/score/weights/renju.wuzi"


def play_out(black: Engine, white: Engine) -> Game:
    game = Game(rule="renju")
    while not game.is_over:
        game.play((black if game.to_move == "black" else white).best_move(game, nodes=2000))
    return game


def test_a_game_is_won_by_the_higher_level_and_a_seed_repeats_it() -> None:
    weak, strong = Engine(1, seed=7), Engine(seed=7)
    game = play_out(weak, strong)
    assert game.winner == "white"
    assert play_out(pickle.loads(pickle.dumps(weak)), strong) == game


def test_an_analysis_is_typed_and_reports_each_depth() -> None:
    seen: list[Analysis] = []
    analysis = Engine().analyze(Game("h8h9i7"), lines=3, depth=3, progress=seen.append)
    assert [each.depth for each in seen] == [1, 2, 3]
    assert (analysis.to_move, analysis.lines) == ("white", seen[-1].lines)
    assert len({line.move for line in analysis.lines}) == 3
    best = Engine().analyze(Game(OPEN_THREE), nodes=1000).best
    assert (best.forced, best.win_rate, str(best.reasons[0])) == (3, 1, "makes an open four")


def test_the_solver_proves_wins_and_finds_defences() -> None:
    engine, game = Engine(), Game(OPEN_THREE)
    solution = engine.solve(game, method="vcf", shortest=True, nodes=10_000)
    assert solution and (solution.plies, solution.shortest) == (3, True)
    assert Game(game.moves + solution.line).winner == "black"
    assert not engine.solve(Game("h8"), nodes=10_000)
    game.undo()
    seen: list[Defences] = []
    defences = engine.defend(game, method="vcf", nodes=100_000, progress=seen.append)
    assert {"g3", "k3"} <= set(defences.holding)
    assert seen and set(seen[0].holding) <= set(defences.holding)


def test_a_review_judges_moves_and_annotates_a_copy() -> None:
    game, seen = Game(OPEN_THREE + "o15", rows="bottom"), list[ReviewedMove]()
    review = Engine().review(game, nodes=1000, progress=seen.append)
    assert review.complete and [move.number for move in seen] == [7, 6, 5, 4, 3, 2, 1]
    missed = review.mistakes[-1]
    assert (missed.move, missed.judgement) == ("o15", "missed_win")
    assert missed.better and missed.better.move in ("g3", "k3")
    assert game.comment == "" != review.annotated.comment
    review.annotated.undo()
    assert review.annotated.variations == ["o15", missed.better.move]


def test_a_review_spares_the_opening_that_the_players_were_given() -> None:
    stones = ["8,3", "1,1", "9,3", "1,5", "10,3", "1,9", "15,15"]
    lines = ["Piskvorky 15x15, 11:11, 0", *(f"{stone},0" for stone in stones), "2,12,500", ""]
    game = Game.parse("\n".join(lines))
    assert Engine().review(Game(game.moves), nodes=1000).moves[6].judgement == "missed_win"
    assert not any(move.judgement for move in Engine().review(game, nodes=1000).moves[:7])


def test_rows_do_not_change_the_advice() -> None:
    engine = Engine()
    top = engine.analyze(Game("h8h9i7c4"), nodes=3000).best
    bottom = engine.analyze(Game("h8h7i9c12", rows="bottom"), nodes=3000).best
    assert (bottom.move, bottom.score) == (f"{top.move[0]}{16 - int(top.move[1:])}", top.score)
    labels = engine.label(["h8h7i9c12"], rows="bottom", nodes=3000)
    assert labels.move[0] == bottom.move
    assert labels.index[0] == engine.label(["h8h9i7c4"], nodes=3000).index[0]


def test_labels_are_the_single_searches_in_their_order() -> None:
    chance, engine = random.Random(1), Engine()
    games = [Game(chance.sample(Game(size=11).legal_moves(), 7), size=11) for _ in range(700)]
    counts: list[int] = []
    labels = engine.label((game.moves for game in games), size=11, nodes=50, progress=counts.append)
    assert counts == list(range(1, 701)) and len(labels) == 700
    assert labels.win_rate.dtype == np.dtype("float32") and labels.score.flags.writeable
    for number in range(0, 700, 50):
        analysis = engine.analyze(games[number], nodes=50)
        best = analysis.best
        assert (labels.move[number], labels.score[number]) == (best.move, best.score)
        assert (labels.depth[number], labels.nodes[number]) == (analysis.depth, analysis.nodes)
        assert labels.draw[number] == pytest.approx(analysis.draw, abs=1e-3)
        games[number].play(best.move)
        assert games[number].to_numpy().ravel()[labels.index[number]] == -1


def test_a_batch_takes_any_game_and_finished_ones() -> None:
    won = Game(OPEN_THREE + "k3a11l3", rule="renju", size=19)
    labels = Engine().label([OPEN_THREE, won, "passpass"], nodes=500, workers=1000)
    assert labels.move[1:].tolist() == ["", ""]
    assert labels.index[1:].tolist() == [-1, -1]
    assert labels.win_rate.round(3).tolist() == [1, 0, 0.5]
    assert (labels.forced[0], labels.draw[2]) == (3, 1)
    assert len(Engine().label([])) == 0


def test_a_batch_reads_only_a_little_ahead() -> None:
    positions = iter(["passpass"] * 5000)
    left: list[int] = []
    Engine().label(positions, workers=1, progress=lambda _: left.append(length_hint(positions)))
    assert left[0] > 4000 and left[-1] == 0


def test_a_bad_position_in_a_list_is_found_before_any_search() -> None:
    with pytest.raises(IllegalMoveError, match=r"positions\[3000\]: move 2: h8 is taken"):
        Engine().label(["h8"] * 3000 + ["h8h8"], seconds=3600)


def test_weights_are_read_from_files() -> None:
    game = Game("h8h9", rule="renju")
    given = Engine(weights=WEIGHTS).analyze(game, nodes=500)
    assert given.lines == Engine().analyze(game, nodes=500).lines


ANYTHING: Any = Engine()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Engine(10), ValueError, "unknown level"),
        (lambda: Engine(threads=10**6), ValueError, "threads must be from 1 to 256"),
        (lambda: Engine(hash_mb=2**70), ValueError, "hash_mb must be from"),
        (lambda: Engine(seed=-1), ValueError, "seed"),
        (lambda: Engine(weights=__file__), ValueError, "test_engine.py"),
        (lambda: Engine(weights=[WEIGHTS, WEIGHTS]), ValueError, "renju too"),
        (lambda: Engine(weights="missing"), FileNotFoundError, "missing"),
        (lambda: Engine().best_move(Game("passpass")), ValueError, "the game is over"),
        (lambda: Engine().best_move(Game(), nodes=-1), ValueError, "nodes"),
        (lambda: Engine().best_move(Game(), seconds=float("nan")), ValueError, "seconds"),
        (lambda: Engine().analyze(Game(), lines=0), ValueError, "lines"),
        (lambda: Engine().label("h8h9"), TypeError, "not one"),
        (lambda: Engine().label(iter(["h8", "zz"])), IllegalMoveError, r"positions\[1\]"),
        (lambda: Engine().label([Game(black="a1a2a3a4a5")]), ValueError, "winning row"),
        (lambda: Engine().solve(Game(black="a1a2a3a4a5")), ValueError, "winning row"),
        (lambda: ANYTHING.best_move(Game(), nodes=1, stop=True), TypeError, "stop must be"),
        (lambda: ANYTHING.analyze(Game(), progress=True), TypeError, "progress must be"),
        (lambda: ANYTHING.review(Game(), stop=1), TypeError, "stop must be"),
        (lambda: ANYTHING.label([], progress=True), TypeError, "progress must be"),
        (lambda: ANYTHING.label([5]), TypeError, r"positions\[0\]"),
        (lambda: ANYTHING.best_move("h8"), TypeError, "expected a game"),
        (lambda: ANYTHING.best_move(Game(), nodes=1e4), TypeError, "nodes must be an int"),
        (lambda: ANYTHING.solve(Game(), method="magic"), ValueError, "vcf or vct"),
    ],
)
def test_bad_input_names_its_cause(
    call: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        call()
