"""Game files, with their variations."""

from pathlib import Path

import pytest

import wuzi
from wuzi import Game, GameFileError, GameFileWarning

BRANCHED = (
    "(;GM[4]SZ[15]RU[renju]PB[Ann]PW[Bo]RE[W+R];B[hh]C[centre](;W[ih];B[jh])(;W[ig]C[other]))"
)


def test_variations_are_walked_by_playing_and_undoing() -> None:
    game = Game.parse(BRANCHED)
    assert (game.moves, game.rule, game.players) == (["h8", "i8", "j8"], "renju", ("Ann", "Bo"))
    assert (game.result, game.winner) == ("white", None)
    original = game.to_text()
    game.rewind()
    game.play("h8")
    assert (game.comment, game.variations, game.result) == ("centre", ["i8", "i7"], None)
    game.play("i7")
    assert (game.comment, game.variations) == ("other", [])
    game.undo()
    game.play("i8")
    game.play("j8")
    assert game.to_text() == original


def test_new_moves_become_the_main_line_and_no_line_is_lost(tmp_path: Path) -> None:
    game = Game.parse(BRANCHED)
    game.undo()
    game.undo()
    game.add_variation(["g7", "g8"])
    game.play("a1")
    game.comment = "a ] and a \\ and 五"
    game.result = "black"
    game.save(tmp_path / "game.sgf")

    saved = Game.read(tmp_path / "game.sgf")
    assert (saved, saved.comment, saved.result) == (game, game.comment, "black")
    saved.undo()
    assert saved.variations == ["a1", "i8", "i7", "g7"]


def test_a_variation_at_the_end_leaves_the_result_alone() -> None:
    game = Game.parse(BRANCHED)
    game.add_variation("a1")
    saved = Game.parse(game.to_text())
    assert (saved.moves, saved.result, saved.variations) == (game.moves, "white", ["a1"])


@pytest.mark.filterwarnings("ignore::wuzi.GameFileWarning")
@pytest.mark.parametrize("format", ["sgf", "psq", "lib", "pos", "offset"])
def test_each_format_that_is_read_gives_the_game_back(format: str, tmp_path: Path) -> None:
    game = Game("h8i9j7c2")
    game.save(tmp_path / f"game.{format}")
    assert (tmp_path / f"game.{format}").read_bytes() == game.to_bytes(format)
    assert Game.read(tmp_path / f"game.{format}", rule="freestyle", rows="top") == game


@pytest.mark.filterwarnings("ignore::wuzi.GameFileWarning")
def test_a_library_keeps_its_variations_and_counts_rows_from_the_bottom() -> None:
    game = Game.parse(Game.parse(BRANCHED).to_bytes("lib"))
    game.undo()
    game.undo()
    assert (game.rows, game.comment, game.variations) == ("bottom", "centre", ["i8", "i9"])
    with pytest.raises(ValueError, match="to_bytes"):
        game.to_text("lib")
    with pytest.raises(GameFileError, match="15"):
        Game("h8", size=19).to_bytes("lib")


def test_a_bad_game_costs_only_itself(tmp_path: Path) -> None:
    with pytest.warns(GameFileWarning, match="game 2.*taken"):
        games = list(wuzi.parse_games("(;B[hh])\n(;B[aa];W[aa])\n(;B[bb])"))
    wuzi.save_games(tmp_path / "all", iter(games), "pos")
    games = list(wuzi.read_games(tmp_path / "all", layout="list"))
    assert [game.moves for game in games] == [["h8"], ["b2"]]
    assert Game.read(tmp_path / "all", layout="game").moves == ["h8", "b2"]
    with pytest.warns(GameFileWarning, match="one of 2 games"):
        assert Game.read(tmp_path / "all", layout="list").moves == ["h8"]


def test_what_a_format_cannot_hold_gets_a_warning() -> None:
    with pytest.warns(GameFileWarning) as warnings:
        assert Game.parse(BRANCHED).to_text("pos") == "h8i8j8\n"
    assert any("variations" in str(warning.message) for warning in warnings)
    assert warnings[0].filename == __file__


def test_faults_name_their_file_and_destroy_nothing(tmp_path: Path) -> None:
    notes = tmp_path / "notes.txt"
    notes.write_text("Buy milk\n")
    with pytest.raises(GameFileError, match=r"notes\.txt"):
        Game.read(notes)
    with pytest.raises(OSError, match=r"notes\.txt"):
        Game("h8").save(notes, "sgf")
    assert notes.read_text() == "Buy milk\n"
    with pytest.raises(FileNotFoundError, match="missing"):
        Game.read(tmp_path / "missing.sgf")
    with pytest.raises(FileNotFoundError, match="missing"):
        Game("h8").save(tmp_path / "missing" / "game.sgf")
    with pytest.raises(ValueError, match="names no format"):
        Game("h8").save(tmp_path / "game.doc")
    with pytest.raises(GameFileError, match="taken"):
        Game.parse("(;B[aa];W[aa])")
    with pytest.raises(GameFileError):
        Game.parse(b"")


def test_one_game_does_not_replace_a_collection(tmp_path: Path) -> None:
    path = tmp_path / "games.sgf"
    Game("a1").save(path)
    Game("b1").save(path)
    wuzi.save_games(path, [Game("h8"), Game("h9")])
    with pytest.raises(FileExistsError, match="2 games"):
        Game("h8").save(path)
    assert len(list(wuzi.read_games(path))) == 2
    wuzi.save_games(path, [Game("c1")])
    assert Game.read(path) == Game("c1")


def test_a_file_that_loses_the_rule_or_the_size_gets_a_warning(tmp_path: Path) -> None:
    with pytest.warns(GameFileWarning, match="psq cannot hold the rule"):
        Game("h8", rule="renju").save(tmp_path / "game.psq")
    with pytest.warns(GameFileWarning, match="pos cannot hold the size") as warnings:
        wuzi.save_games(tmp_path / "games.pos", [Game("h8h9", size=20)] * 3)
    assert len(warnings) == 1


@pytest.mark.parametrize(("text", "layout"), [("h8\nh9\ni7", "list"), ("h8 h9\ni7 i8", "game")])
def test_a_warning_names_the_keyword_that_settles_it(text: str, layout: str) -> None:
    with pytest.warns(GameFileWarning, match=f"give layout='{layout}'"):
        list(wuzi.parse_games(text))
