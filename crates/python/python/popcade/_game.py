"""One game, played a move at a time."""

from __future__ import annotations

from collections.abc import Mapping

from popcade import _native, _replay
from popcade._checks import whole
from popcade._level import Level, LevelSource, load_level
from popcade._view import Position, Table, View


class Game(Position):
    """A game in progress. The same level, seed and moves give the same game everywhere."""

    __slots__ = ("_episode",)

    def __init__(self, level: LevelSource, seed: int = 0) -> None:
        self._episode = _native.Episode(load_level(level)._native, whole("seed", seed))

    @classmethod
    def _of(cls, episode: _native.Episode) -> Game:
        game = cls.__new__(cls)
        game._episode = episode
        return game

    def _seen(self) -> _native.Sight:
        return self._episode.sight()

    @property
    def level(self) -> Level:
        """Its rules and settings."""
        return Level._of(self._episode.level())

    @property
    def seed(self) -> int:
        """The seed that it started with."""
        return self._episode.seed()

    @property
    def moves(self) -> list[str]:
        """The moves made so far."""
        return self._episode.moves()

    @property
    def loser(self) -> int | None:
        """The seat that lost Old Maid."""
        return self._seen().loser()

    def play(self, move: str) -> None:
        """Plays a move to its end, as it would be typed: ``3,4 right``, ``3N``, ``hammer 0,2``."""
        self._episode.play(move)

    def suggest(self, bot: str = "greedy") -> str:
        """The move of a standard bot. Following it from the start plays the game of `record`."""
        return self._episode.suggest(bot)

    def table(self) -> Table:
        """Every piece and counter, hidden ones too."""
        return Table._of(self._episode.table())

    def view(self) -> View:
        """What a policy would be given now."""
        return View(self._seen(), self._episode.level())

    def copy(self) -> Game:
        """A game that goes on from here on its own, with the same future until it is reseeded."""
        return Game._of(self._episode.copy())

    def reseed(self, seed: int) -> None:
        """Sends chance another way from here on. Nothing in sight changes."""
        self._episode.reseed(whole("seed", seed))

    def replay(self, notes: Mapping[str, object] | None = None) -> _replay.Replay:
        """The game so far. A `reseed` between moves begins another game in the replay."""
        return _replay.Replay(self._episode.replay(_replay.note_list(notes)))

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __str__(self) -> str:
        return str(self.table())

    def __repr__(self) -> str:
        state = f"{self.outcome or 'playing'}, {self.moves_played} moves, score {self.score}"
        return f"<Game {self.level.label!r}, seed {self.seed}: {state}>"

    def _repr_html_(self) -> str:
        return self.replay()._repr_html_()
