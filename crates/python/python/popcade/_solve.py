"""Solving and making Puyo puzzles."""

import warnings
from dataclasses import dataclass

from popcade import _native
from popcade._checks import U32, optional, thread_count, whole
from popcade._errors import PopcadeError
from popcade._level import Level, LevelSource, load_level
from popcade._link import Link


@dataclass(frozen=True)
class Solutions:
    """What `solve` found. It is true if that is anything."""

    found: list[list[str]]
    """Each solution's placements, as `Game.play` takes them."""
    complete: bool
    """Whether the search ran to its end, so that there are no others."""

    def __bool__(self) -> bool:
        return bool(self.found)


def solve(
    puzzle: LevelSource | Link,
    *,
    limit: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Solutions:
    """Solves a share link, or a level with `pairs` and a goal, as ``popcade puyo solve`` does.

    It stops at `limit` solutions, a million by default, or after `time_limit` seconds.
    """
    if time_limit is not None and not time_limit > 0:
        raise PopcadeError(f"time_limit must be a number of seconds above 0, not {time_limit}")
    limit = optional("limit", limit, 1, U32)
    native = (puzzle.level() if isinstance(puzzle, Link) else load_level(puzzle))._native
    return Solutions(*_native.solve(native, limit, time_limit, thread_count(threads)))


@dataclass(frozen=True)
class Puzzle:
    """A puzzle that `generate` made. ``Link(puzzle.level)`` shares it."""

    level: Level
    solution: list[str]
    """The only one."""
    difficulty: int
    """As ``popcade puyo generate`` measures it."""


def generate(
    goal: str,
    *,
    pairs: int = 3,
    colors: int | None = None,
    puyos: int | None = None,
    garbage: int = 0,
    hard_garbage: int = 0,
    min_difficulty: int = 0,
    count: int = 1,
    seed: int = 0,
    threads: int | None = None,
) -> list[Puzzle]:
    """Makes `count` puzzles that have one solution each, as ``popcade puyo generate`` does.

    `goal` is such as ``chain=5, clear=all``. It warns if it gives up with fewer.
    """
    wanted = {
        "goal": goal,
        "pairs": whole("pairs", pairs, 0, U32),
        "colors": optional("colors", colors, 0, U32),
        "puyos": optional("puyos", puyos, 0, U32),
        "garbage": whole("garbage", garbage, 0, U32),
        "hard_garbage": whole("hard_garbage", hard_garbage, 0, U32),
        "min_difficulty": whole("min_difficulty", min_difficulty),
        "count": whole("count", count, 1, U32),
        "seed": whole("seed", seed),
        "threads": thread_count(threads),
    }
    made = [Puzzle(Level._of(each[0]), *each[1:]) for each in _native.generate(wanted)]
    if len(made) < count:
        warnings.warn(f"only {len(made)} of {count} such puzzles were found", stacklevel=2)
    return made
