"""Playtests, on this machine or on any executor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor, Future, as_completed
from dataclasses import dataclass, replace

from popcade import _native
from popcade._checks import U64, optional, thread_count, whole
from popcade._errors import PopcadeError
from popcade._game import Policy, bot_name, check_opponent, native_bot, native_opponent
from popcade._level import LevelSources, load_levels
from popcade._report import Report, Reports

Bot = str | Policy

_MOST_OVERTIME = 10_000
# Enough for a large cluster to end together, and few enough to cost its scheduler nothing.
_TASKS = 256


def playtest(
    levels: LevelSources,
    bot: Bot | Iterable[Bot] | Mapping[str, Policy] = "target",
    *,
    opponent: Bot | None = None,
    games: int = 1000,
    seed: int = 0,
    overtime: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    games_per_task: int | None = None,
) -> Reports:
    """Plays each level many times by each bot, as ``popcade playtest`` does.

    `bot` is a standard bot's name or a `Policy`; a list of them; or policies by name.
    Game i has the seed ``seed + i``. A match-3 game that runs out of moves is played on for
    `overtime` more, to learn what a higher limit would give. In a match each bot meets
    `opponent`, or else itself, and has seat 0 if the seed is even.

    With an `executor`, each task is `games_per_task` games of one level and bot, on one thread
    unless `threads` says more. The result does not depend on how the work is split.
    """
    games = whole("games", games, 1)
    seed = whole("seed", seed, 0, U64 - (games - 1))
    overtime = optional("overtime", overtime, 0, _MOST_OVERTIME)
    games_per_task = optional("games_per_task", games_per_task, 1)
    threads = thread_count(1 if threads is None and executor is not None else threads)
    bots = _named(bot)
    loaded = load_levels(levels)
    check_opponent(opponent, loaded)
    plan = [(level, name, player) for level in loaded for name, player in bots.items()]
    runs = [
        _Task(level._native, name, bot, seed, games, overtime, threads, _native.VERSION, opponent)
        for level, name, bot in plan
    ]
    if executor is None:
        tallies = [_play(run) for run in runs]
    else:
        size = games_per_task or min(games, -(-games * len(runs) // _TASKS))
        tallies = _share_out(runs, size, executor)
    can_replay = not callable(opponent)
    return Reports(
        Report(level.label, tally, player if isinstance(player, str) and can_replay else None)
        for (level, _, player), tally in zip(plan, tallies, strict=True)
    )


@dataclass(frozen=True)
class _Task:
    """Some games of one level and bot. It holds the level itself, so workers need no files."""

    level: _native.Level
    name: str
    bot: Bot
    seed: int
    games: int
    overtime: int | None
    threads: int
    version: str
    opponent: Bot | None = None


def _play(task: _Task) -> _native.Tally:
    if task.version != _native.VERSION:
        # Bots may play differently from one release to the next.
        raise PopcadeError(f"a worker has popcade {_native.VERSION}, not {task.version}")
    share = task.seed, task.games, task.threads
    bot = native_bot(task.bot, task.level)
    opponent = native_opponent(task.opponent, task.level)
    return _native.playtest(task.level, task.name, bot, share, task.overtime, opponent)


def _share_out(runs: list[_Task], size: int, executor: Executor) -> list[_native.Tally]:
    """Splits each run by seed, and merges the parts as they arrive."""
    if hasattr(executor, "get_executor"):
        # A Dask client, whose own futures are of another kind.
        executor = executor.get_executor()
    pending: dict[Future[_native.Tally], int] = {}
    tallies: dict[int, _native.Tally] = {}
    try:
        for index, run in enumerate(runs):
            for first in range(0, run.games, size):
                part = replace(run, seed=run.seed + first, games=min(size, run.games - first))
                pending[executor.submit(_play, part)] = index
        for future in as_completed(pending):
            index, tally = pending.pop(future), future.result()
            tallies[index] = tallies[index].merged(tally) if index in tallies else tally
    finally:
        for future in pending:
            future.cancel()
    return [tallies[index] for index in range(len(runs))]


def _named(bots: Bot | Iterable[Bot] | Mapping[str, Policy]) -> dict[str, Bot]:
    """Each bot under the name that reports give it."""
    if isinstance(bots, str):
        bots = bots.split(",")
    elif not isinstance(bots, Mapping) and (callable(bots) or not isinstance(bots, Iterable)):
        bots = [bots]
    named: dict[str, Bot] = {}
    given = bots.items() if isinstance(bots, Mapping) else ((None, bot) for bot in bots)
    for name, bot in given:
        if isinstance(bot, str):
            name = bot = bot_name(bot)
        name = name or bot_name(bot)
        if named.setdefault(name, bot) != bot:
            raise PopcadeError(f"two bots are called {name!r}; pass a dict to name them")
    if not named:
        raise PopcadeError("there are no bots")
    return named
