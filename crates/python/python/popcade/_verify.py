"""Checking a replay: its integrity, the laws, and a re-run."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from popcade import _native
from popcade._checks import optional, thread_count
from popcade._errors import ReplayError
from popcade._files import StrPath, name_of
from popcade._level import LevelSource, load_level
from popcade._replay import Replay


@dataclass(frozen=True)
class Failure:
    """The first thing that is wrong with a replay. `str` tells it all, boards included."""

    fault: str
    """``damage``, ``setup``, ``claim``, ``budget`` or the name of a law."""
    game: int | None
    move: int | None
    event: int | None
    detail: str
    explanation: str

    def __str__(self) -> str:
        return self.explanation


@dataclass(frozen=True)
class Verification:
    """What `verify` found. It is true only if the replay is sound. Counts stop at a failure."""

    verdict: Literal["sound", "partial", "failed"]
    games: int
    moves: int
    events: int
    rerun: int
    """The games that the engine played again, and compared."""
    best_score: int | None
    """The highest score that a re-run reached."""
    remarks: list[str]
    """Why the verdict is only partial."""
    failure: Failure | None

    def __bool__(self) -> bool:
        return self.verdict == "sound"


def verify(
    replay: Replay | bytes | bytearray | memoryview | StrPath,
    *,
    level: LevelSource | None = None,
    seed: int | None = None,
    score: int | None = None,
    budget: int | None = None,
    threads: int | None = None,
) -> Verification:
    """Checks a replay, as ``popcade verify`` does. A file is read as a stream.

    Given a `level`, a `seed` or a `score`, every game must have it and re-run from its start.
    `budget` fails a replay that takes more work than about so many events.
    Damage is a failure; `ReplayError` means that this is no replay, or too new a one.
    """
    claims = (
        None if level is None else load_level(level)._native,
        optional("seed", seed),
        optional("score", score),
        optional("budget", budget),
        thread_count(threads),
    )
    if isinstance(replay, Replay | bytes | bytearray | memoryview):
        found = _native.verify(bytes(replay), *claims)
    else:
        # Opening it here gives an error that names the file.
        with Path(replay).open("rb"):
            try:
                found = _native.verify(Path(replay), *claims)
            except ReplayError as error:
                raise type(error)(f"{name_of(replay)}: {error}") from None
    fields = json.loads(found)
    failure = fields.pop("failure")
    return Verification(**fields, failure=failure and Failure(**failure))
