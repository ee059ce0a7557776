"""The referee."""

import copy
import itertools
import pickle
import random
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

import pytest

from wuzi import Game, IllegalMoveError

# Black is to move, and j8 would make two open threes.
DOUBLE_THREE = "h8a1i8a3j9a5j10a7"


def test_a_game_is_played_to_its_end_and_taken_back() -> None:
    game = Game("h8 a1 i8 a2 j8 a3 k8 a4")
    assert (game.winner, game.is_over, game.to_move) == (None, False, "black")
    game.play("L8")
    assert (game.winner, game.outcome, game.legal_moves()) == ("black", "five", [])
    assert game.winning_row == ["h8", "i8", "j8", "k8", "l8"]
    with pytest.raises(IllegalMoveError, match="over"):
        game.play("a5")
    assert game.undo() == "l8"
    assert (game.outcome, len(game.legal_moves())) == (None, 217)
    game.rewind()
    with pytest.raises(IndexError, match="no move"):
        game.undo()


def test_two_passes_are_a_draw() -> None:
    game = Game(["h8", "pass", "pass"])
    assert (game.outcome, game.winner, game.result) == ("draw", None, "draw")
    assert game.moves == ["h8", "pass", "pass"]


def test_a_forbidden_point_is_refused_unless_it_is_allowed_to_lose() -> None:
    game = Game(DOUBLE_THREE, rule="renju")
    assert game.forbidden() == ["j8"]
    assert "j8" not in game.legal_moves()
    with pytest.raises(IllegalMoveError, match="j8 is forbidden: double three"):
        game.play("j8")
    game.play("j8", allow_foul=True)
    assert (game.winner, game.outcome) == ("white", "foul")
    assert Game(DOUBLE_THREE).forbidden() == []


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro6"])
def test_the_legal_moves_are_those_that_can_be_played(rule: str) -> None:
    chance, game = random.Random(rule), Game(rule=rule, size=(9, 7))
    points = [f"{column}{row}" for row in range(1, 9) for column in "abcdefghij"]
    while not game.is_over:
        legal = game.legal_moves()
        assert legal == [point for point in points if game.is_legal(point)]
        before = game.copy()
        with pytest.raises(IllegalMoveError):
            game.play(chance.choice([point for point in points if point not in legal]))
        assert game == before
        game.play(chance.choice(legal))
    assert Game(game.moves, rule, game.size).winner == game.winner


def test_stones_and_walls_can_be_set_up() -> None:
    game = Game("c1", size="6x5", black=["a1"], walls="f5")
    assert [game.stone_at(at) for at in ("a1", "c1", "f5", "b1")] == [
        "black",
        "white",
        "wall",
        None,
    ]
    board = game.to_numpy()
    assert (board.shape, board[0].tolist(), board[4, 5]) == ((5, 6), [1, 0, -1, 0, 0, 0], 2)
    assert Game(black="a1", first="black").to_move == "black"


def test_rows_from_the_bottom_change_only_names() -> None:
    top, bottom = Game("a1b2"), Game("a15b14", rows="bottom")
    assert (top.to_numpy() == bottom.to_numpy()).all()
    assert top.to_text() == bottom.to_text()
    assert str(bottom).splitlines()[1].split()[:2] == ["15", "X"]


def test_mirror_images_share_a_key() -> None:
    assert Game("a1b2").key() == Game("o15n14").key() != Game("b2a1").key()


def test_copies_and_pickles_are_whole_and_independent() -> None:
    game = Game("h8h9", "renju", 19, black="a1", first="black", rows="bottom")
    game.comment, game.players = "so far so good", ("Ann", "Bo")
    game.add_variation("i9")
    for twin in game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert (twin, twin.to_text(), twin.variations) == (game, game.to_text(), ["i9"])
        twin.comment = "changed"
        twin.undo()
        assert (game.comment, game.moves) == ("so far so good", ["h8", "h9"])
    assert eval(repr(game)) == game
    assert repr(Game("h8")) == "Game('h8')"
    assert repr(Game("h8", size=20)) == "Game('h8', size=20)"


def test_a_notebook_gets_a_picture_in_which_names_stay_text() -> None:
    game = Game("h8h9")
    game.players = ("<script>", "A & B")
    picture = ElementTree.fromstring(game._repr_svg_())
    assert len([stone for stone in picture.iter() if stone.get("data-move")]) == 2
    assert "<script> (Black) - A & B" in "".join(picture.itertext())


ANYTHING: Any = Game


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Game("h8h8"), IllegalMoveError, "move 2: h8 is taken"),
        (lambda: Game("p1"), IllegalMoveError, "p1 is off the board"),
        (lambda: Game("h8 五"), IllegalMoveError, "not a point"),
        (lambda: Game().play("h8h9"), IllegalMoveError, "not a point"),
        (lambda: Game(itertools.repeat("pass")), ValueError, "more than"),
        (lambda: Game(rule="chess"), ValueError, "unknown rule"),
        (lambda: Game(size=10**30), ValueError, "bad size"),
        (lambda: Game(size=(4, 15)), ValueError, "bad size"),
        (lambda: Game(black="h8", white="h8"), ValueError, "h8 is taken"),
        (lambda: Game().stone_at("z26"), ValueError, "off the board"),
        (lambda: Game().play("\ud800"), ValueError, "surrogate"),
        (lambda: Game("game.sgf"), IllegalMoveError, "Game.read takes"),
        (lambda: ANYTHING(rule=None), TypeError, "a str or an int, not None"),
        (lambda: ANYTHING(size=15.0), TypeError, "a str or an int, not 15.0"),
        (lambda: ANYTHING(size=[4, 15]), ValueError, "bad size 4x15"),
        (lambda: setattr(Game(), "players", "Bo"), ValueError, "two names"),
        (lambda: ANYTHING(first="red"), ValueError, "unknown side"),
        (lambda: ANYTHING(rows="left"), ValueError, "top or the bottom"),
        (lambda: ANYTHING([(7, 7)]), TypeError, r"such as 'h8', not \(7, 7\)"),
        (lambda: ANYTHING().play(112), TypeError, "such as 'h8', not 112"),
        (lambda: setattr(Game(), "result", "1-0"), ValueError, "unknown result"),
    ],
)
def test_bad_input_names_its_cause(
    call: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        call()
