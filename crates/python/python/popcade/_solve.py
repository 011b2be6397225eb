"""The solver of Puyo puzzles."""

from dataclasses import dataclass

from popcade import _native
from popcade._checks import U32, optional, thread_count
from popcade._errors import PopcadeError
from popcade._level import LevelSource, load_level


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
    puzzle: LevelSource,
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
    native = load_level(puzzle)._native
    return Solutions(*_native.solve(native, limit, time_limit, thread_count(threads)))
