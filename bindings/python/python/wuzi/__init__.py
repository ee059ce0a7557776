"""A Gomoku, Renju and Caro referee and engine.

>>> game = Game("h8h9i7", rule="renju")
>>> game.play(Engine(level=5).best_move(game, nodes=10_000))
>>> game.to_move
'black'
"""

from wuzi._engine import Engine
from wuzi._results import (
    Analysis,
    Candidate,
    Colour,
    Defences,
    Labels,
    Reason,
    Review,
    ReviewedMove,
    Solution,
)
from wuzi._wuzi import (
    VERSION,
    Game,
    GameFileError,
    GameFileWarning,
    IllegalMoveError,
    parse_games,
    read_games,
    save_games,
)

__version__ = VERSION

__all__ = [
    "Analysis",
    "Candidate",
    "Colour",
    "Defences",
    "Engine",
    "Game",
    "GameFileError",
    "GameFileWarning",
    "IllegalMoveError",
    "Labels",
    "Reason",
    "Review",
    "ReviewedMove",
    "Solution",
    "parse_games",
    "read_games",
    "save_games",
]
