"""Match-3, Puyo Puyo and Old Maid: games, replays, playtests and Gymnasium environments.

Importing the package registers ``popcade/Match3-v0`` and ``popcade/Puyo-v0``.
`popcade.puyo_versus_v0` is the PettingZoo environment of two-player Puyo.
"""

import sys

import gymnasium

from popcade import _envs, _game, _native, _replay
from popcade._coach import Candidate, Finding, Review, review, suggest
from popcade._design import Calibration, calibrate, evolve, tune
from popcade._envs import Match3Env, Match3VectorEnv, Observation, PuyoEnv, PuyoVectorEnv
from popcade._errors import (
    DamagedReplayError,
    IllegalMoveError,
    LevelError,
    PopcadeError,
    ReplayError,
)
from popcade._field import Chain, ChainStep, Field, Side
from popcade._game import Game, Policy, Table, View
from popcade._level import Level, load_level, load_levels
from popcade._link import Link
from popcade._playtest import playtest
from popcade._replay import Failure, Replay, Verification, read_replay, record, verify
from popcade._report import Report, Reports
from popcade._solve import Puzzle, Solutions, generate, solve

__version__: str = _native.VERSION

__all__ = [
    "Calibration",
    "Candidate",
    "Chain",
    "ChainStep",
    "DamagedReplayError",
    "Failure",
    "Field",
    "Finding",
    "Game",
    "IllegalMoveError",
    "Level",
    "LevelError",
    "Link",
    "Match3Env",
    "Match3VectorEnv",
    "Observation",
    "Policy",
    "PopcadeError",
    "PuyoEnv",
    "PuyoVectorEnv",
    "Puzzle",
    "Replay",
    "ReplayError",
    "Report",
    "Reports",
    "Review",
    "Side",
    "Solutions",
    "Table",
    "Verification",
    "View",
    "calibrate",
    "evolve",
    "generate",
    "load_level",
    "load_levels",
    "playtest",
    "read_replay",
    "record",
    "review",
    "solve",
    "suggest",
    "tune",
    "verify",
]

gymnasium.register(
    "popcade/Match3-v0", "popcade:Match3Env", vector_entry_point="popcade:Match3VectorEnv"
)
gymnasium.register("popcade/Puyo-v0", "popcade:PuyoEnv", vector_entry_point="popcade:PuyoVectorEnv")

# The first release's pickles look for classes in these modules.
sys.modules.update({"popcade._base_env": _envs, "popcade._vector": _envs})
sys.modules.update({"popcade._verify": _replay, "popcade._view": _game})
