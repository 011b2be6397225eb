"""Replays: recording them, and reading them as columns."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from popcade import _game, _native
from popcade._checks import U32, optional, thread_count, whole
from popcade._errors import ReplayError
from popcade._files import StrPath, name_of, write_whole
from popcade._level import LevelSource, load_level
from popcade._view import Table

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

    def games(self) -> Columns:
        """A row for each game: its seed, length, score and outcome."""
        return self._columns("games", None)

    def moves(self, game: int | None = None) -> Columns:
        """A row for each move, of every game or of one."""
        return self._columns("moves", game)

    def events(self, game: int | None = None) -> Columns:
        """A row for each event, of every game or of one."""
        return self._columns("events", game)

    def cells(self, game: int | None = None) -> Columns:
        """A row for each cell of each event, with its piece and where that went."""
        return self._columns("cells", game)

    def table(self, game: int = 0, move: int | None = None) -> Table:
        """The table after a move, or after the last."""
        return Table._of(self._native.table(whole("game", game), optional("move", move, 0, U32)))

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
        write_whole(path, self._data, force)

    def _columns(self, grain: str, game: int | None) -> Columns:
        columns, cut = self._native.columns(grain, optional("game", game))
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
    with Path(path).open("rb") as file:
        head = file.read(_HEAD_BYTES)
        try:
            # Another kind of file is refused before much of it is read.
            Replay(head)
        except ReplayError as error:
            raise type(error)(f"{name_of(path)}: {error}") from None
        return Replay(head + file.read())


def record(
    level: LevelSource,
    bot: str = "random",
    *,
    games: int = 1,
    seed: int = 0,
    threads: int | None = None,
    notes: Mapping[str, object] | None = None,
) -> Replay:
    """Has a standard bot play, as ``popcade record`` does. Game i has the seed ``seed + i``."""
    seed, games = whole("seed", seed), whole("games", games, 1)
    native = load_level(level)._native
    return Replay(_native.record(native, bot, seed, games, thread_count(threads), note_list(notes)))


def note_list(notes: Mapping[str, object] | None) -> list[tuple[str, str]]:
    """Notes as the library takes them."""
    return [(key, str(value)) for key, value in (notes or {}).items()]
