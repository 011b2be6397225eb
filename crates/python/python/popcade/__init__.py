"""Match-3, Puyo Puyo and Old Maid: games, replays, playtests and Gymnasium environments.

Importing the package registers ``popcade/Match3-v0`` and ``popcade/Puyo-v0``.
"""

import gymnasium

from popcade import _native
from popcade._base_env import Observation
from popcade._envs import Match3Env, PuyoEnv
from popcade._errors import (
    DamagedReplayError,
    IllegalMoveError,
    LevelError,
    PopcadeError,
    ReplayError,
)
from popcade._game import Game
from popcade._level import Level, load_level, load_levels
from popcade._playtest import Policy, playtest
from popcade._replay import Replay, read_replay, record
from popcade._report import Report, Reports
from popcade._solve import Solutions, solve
from popcade._vector import Match3VectorEnv, PuyoVectorEnv
from popcade._verify import Failure, Verification, verify
from popcade._view import Table, View

__version__: str = _native.VERSION

__all__ = [
    "DamagedReplayError",
    "Failure",
    "Game",
    "IllegalMoveError",
    "Level",
    "LevelError",
    "Match3Env",
    "Match3VectorEnv",
    "Observation",
    "Policy",
    "PopcadeError",
    "PuyoEnv",
    "PuyoVectorEnv",
    "Replay",
    "ReplayError",
    "Report",
    "Reports",
    "Solutions",
    "Table",
    "Verification",
    "View",
    "load_level",
    "load_levels",
    "playtest",
    "read_replay",
    "record",
    "solve",
    "verify",
]

gymnasium.register(
    "popcade/Match3-v0", "popcade:Match3Env", vector_entry_point="popcade:Match3VectorEnv"
)
gymnasium.register("popcade/Puyo-v0", "popcade:PuyoEnv", vector_entry_point="popcade:PuyoVectorEnv")
