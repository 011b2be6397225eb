"""Replays: recording them, reading them as columns, and checking them."""

from __future__ import annotations

import errno
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, BinaryIO, Literal

import numpy as np

from popcade import _game, _native
from popcade._checks import U32, optional, thread_count, whole
from popcade._errors import PopcadeError, ReplayError
from popcade._level import LevelSource, StrPath, load_level

Columns = dict[str, Any]
"""NumPy arrays and lists of one length, by name."""

_HEAD_BYTES = 2 << 20
_NOTEBOOK_GAMES = 10


class Replay:
    """The bytes of a ``.pop`` file. `len` counts its games, and a notebook plays them.

    `games`, `moves`, `events` and `cells` give columns, as ``DataFrame(...)`` takes them in
    pandas and in Polars. Games count from 0; moves count from 1, and the opening is move 0.
    """

    __slots__ = ("_data", "_native")

    def __init__(self, data: bytes | bytearray | memoryview) -> None:
        if not isinstance(data, bytes | bytearray | memoryview):
            raise TypeError("Replay takes bytes; read_replay takes a path")
        self._data = bytes(data)
        self._native = _native.Replay(self._data)

    def info(self) -> dict[str, Any]:
        """Its state, size, totals and first game, as ``popcade info --json`` gives them."""
        return self._native.info()

    def games(self) -> Columns:
        """A row for each game: its seed, length, score and outcome."""
        return self._columns("games", None)

    def moves(self, game: int | range | None = None) -> Columns:
        """A row for each move, of every game, of one, or of a range of them."""
        return self._columns("moves", game)

    def events(self, game: int | range | None = None) -> Columns:
        """A row for each event, of every game, of one, or of a range of them."""
        return self._columns("events", game)

    def cells(self, game: int | range | None = None) -> Columns:
        """A row for each cell of each event, with its piece and where that went."""
        return self._columns("cells", game)

    def table(self, game: int = 0, move: int | None = None) -> _game.Table:
        """The table after a move, or after the last."""
        picture = self._native.table(whole("game", game), optional("move", move, 0, U32))
        return _game.Table._of(picture)

    def notes(self, game: int = 0) -> dict[str, str]:
        """The notes that a game was recorded with."""
        return dict(self._native.notes(whole("game", game)))

    def resume(self, game: int = 0, move: int | None = None) -> _game.Game:
        """The game after a move, or after the last, to play on from."""
        episode = self._native.resume(whole("game", game), optional("move", move, 0, U32))
        return _game.Game._of(episode)

    def html(self, first_game: int | None = None, games: int = 100) -> str:
        """A page on which to watch some of the games. It needs no server and no network."""
        return self._native.page(optional("first_game", first_game), whole("games", games, 1))[0]

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes the file whole or not at all. One that exists is replaced only with `force`."""
        if Path(path).is_dir():
            raise FileExistsError(errno.EEXIST, "it exists, and is not a file", str(path))
        self._native.save(path, bool(force))

    def _columns(self, rows: str, game: int | range | None) -> Columns:
        count = 1
        if isinstance(game, range):
            if game.step != 1:
                raise PopcadeError(f"the games must follow one another, unlike {game}")
            count = len(game)
            game = game.start
        try:
            columns, cut = self._native.columns(rows, optional("game", game), count)
            columns = {name: _column(values) for name, values in columns.items()}
        except MemoryError:
            raise MemoryError(f"too many {rows}; read a range of games at a time") from None
        if cut is not None:
            warnings.warn(f"the replay is unfinished: {cut}", stacklevel=3)
        return columns

    def __len__(self) -> int:
        return self._native.games()

    def __bytes__(self) -> bytes:
        return self._data

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Replay) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)

    def __reduce__(self) -> tuple[type[Replay], tuple[bytes]]:
        return Replay, (self._data,)

    def __repr__(self) -> str:
        return f"<Replay of {len(self._data):,} bytes>"

    def _repr_html_(self) -> str:
        return self._native.page(None, _NOTEBOOK_GAMES)[1]


def read_replay(path: StrPath) -> Replay:
    """Loads a replay file, from this package, the command line or another engine."""
    with _opened(path) as file:
        head = file.read(_HEAD_BYTES)
        # Another kind of file is refused before much of it is read.
        Replay(head)
        return Replay(head + file.read())


def record(
    level: LevelSource,
    bot: str | _game.Policy = "random",
    *,
    opponent: str | _game.Policy | None = None,
    games: int = 1,
    seed: int = 0,
    threads: int | None = None,
    notes: Mapping[str, object] | None = None,
) -> Replay:
    """Has a bot or a policy play, as ``popcade record`` does. Game i has the seed ``seed + i``.

    In a match, `opponent` has seat 1. By default `bot` plays both seats.
    """
    share = whole("seed", seed), whole("games", games, 1), thread_count(threads)
    level = load_level(level)
    _game.check_opponent(opponent, [level])
    player = _game.native_bot(bot, level._native)
    other = _game.native_opponent(opponent, level._native)
    return Replay(_native.record(level._native, player, share, note_list(notes), other))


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
    outcome: str | None = None
    """How the game ended. This and the next two are given for a replay of one game."""
    stars: int | None = None
    boosters_used: dict[str, int] | None = None

    def __bool__(self) -> bool:
        return self.verdict == "sound"


def verify(
    replay: Replay | bytes | bytearray | memoryview | StrPath,
    *,
    level: LevelSource | None = None,
    seed: int | None = None,
    score: int | None = None,
    budget: int | None = None,
    allow_boosters: bool = False,
    threads: int | None = None,
) -> Verification:
    """Checks a replay, as ``popcade verify`` does. A file is read as a stream.

    Given a `level`, a `seed` or a `score`, every game must have it and re-run from its start.
    `allow_boosters` lets a player have more boosters than `level` gives.
    `budget` fails a replay that takes more than so much work, at 10 to 50 an event.
    Damage is a failure; `ReplayError` means that this is no replay, or too new a one.
    """
    native = None if level is None else load_level(level)._native
    claim = native, optional("seed", seed), optional("score", score), bool(allow_boosters)
    limits = optional("budget", budget), thread_count(threads)
    if isinstance(replay, Replay | bytes | bytearray | memoryview):
        found = _native.verify(bytes(replay), claim, *limits)
    else:
        with _opened(replay):
            found = _native.verify(Path(replay), claim, *limits)
    if found["cut"] is not None:
        found["remarks"].append(f"unfinished: {found['cut']}")
    if failure := found["failure"]:
        found["failure"] = Failure(*(failure[each.name] for each in fields(Failure)))
    return Verification(*(found[each.name] for each in fields(Verification)))


def note_list(notes: Mapping[str, object] | None) -> list[tuple[str, str]]:
    """Notes as the library takes them."""
    return [(key, str(value)) for key, value in (notes or {}).items()]


def _column(values: Any) -> Any:
    if isinstance(values, tuple):
        indices, words = values
        return np.array(words, object)[indices].tolist()
    if isinstance(values, list) and None not in values:
        # Signed numbers subtract safely, so only those that need the top bit have it.
        return np.array(values, np.int64 if max(values, default=0) < 2**63 else np.uint64)
    return values


@contextmanager
def _opened(path: StrPath) -> Iterator[BinaryIO]:
    """The file, with errors that name it."""
    with Path(path).open("rb") as file:
        try:
            yield file
        except ReplayError as error:
            raise type(error)(f"{_native.name_of(path)}: {error}") from None
