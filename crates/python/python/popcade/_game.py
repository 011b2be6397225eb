"""One game, played a move at a time, and what can be seen of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from popcade import _native, _replay
from popcade._checks import whole
from popcade._errors import PopcadeError
from popcade._field import Field, Side
from popcade._level import Level, LevelSource, load_level

T = TypeVar("T")
Grid = list[list[str | None]]


@dataclass(frozen=True)
class Table:
    """The pieces and counters of a game at one moment. `str` draws it.

    A grid is rows from the top, of names such as ``red``, ``blue wrapped`` or ``crate:2``.
    """

    grids: dict[str, Grid]
    counters: dict[str, int]
    _text: str = field(repr=False, compare=False)

    @classmethod
    def _of(cls, picture: _native._Picture) -> Table:
        text, grids, counters = picture
        return cls(dict(grids), dict(counters), text)

    def __str__(self) -> str:
        return self._text


class Position:
    """What a `Game` and a `View` both tell."""

    __slots__ = ()

    def _seen(self) -> _native.Sight:
        raise NotImplementedError

    @property
    def outcome(self) -> str | None:
        """``won``, ``lost``, ``finished``, ``stuck``, ``stalemate`` or ``loser``; or None."""
        return self._seen().outcome()

    @property
    def score(self) -> int:
        """The score so far; in a match, that of the seat to move."""
        return self._seen().score()

    @property
    def seat(self) -> int:
        """Whose move it is, from 0."""
        return self._seen().seat()

    @property
    def moves_played(self) -> int:
        """The moves made so far, by all seats."""
        return self._seen().moves_played()

    @property
    def moves_left(self) -> int | None:
        """The moves not yet used; None in Old Maid and in a match."""
        return self._seen().moves_left()

    @property
    def goals(self) -> dict[str, int]:
        """How much of each goal is still missing."""
        return dict(self._seen().goals())

    @property
    def key(self) -> int:
        """A 64-bit hash of what the player sees, to look a position of one level up by.

        It is the same in every process, however the position was reached.
        """
        return self._seen().key()

    @property
    def field(self) -> Field:
        """In Puyo, the field of the player to move."""
        return Field._of(self._seen().field())

    @property
    def pairs(self) -> list[str]:
        """In Puyo, the pairs that the player to move has been shown, the one in hand first."""
        return self._seen().pairs()

    @property
    def frame(self) -> int | None:
        """The clock of a match, in sixtieths of a second."""
        return self._seen().frame()

    def side(self, seat: int) -> Side:
        """Seat 0 or 1 of a match."""
        side = self._seen().side(whole("seat", seat, 0, 1))
        return Side(Field._of(side[0]), *side[1:])

    def legal_moves(self) -> list[str]:
        """The moves that can be played now, boosters aside, in a fixed order."""
        return self._seen().legal_moves()


class View(Position):
    """What a policy is given: the game without its generator, unseen pairs or other hands.

    Take all chance from `choice` and `random`, and a playtest is the same however it is split.
    Views of one level are equal if they show the same, so they can be keys.
    """

    __slots__ = ("_level", "_sight")

    def __init__(self, sight: _native.Sight, level: _native.Level) -> None:
        self._sight = sight
        self._level = level

    def _seen(self) -> _native.Sight:
        return self._sight

    def table(self) -> Table:
        """The counters, and the pieces that the player can see."""
        return Table._of(self._sight.table())

    def imagine(self, move: str) -> View:
        """The view after a move of match-3 or Puyo, in which all that is unseen is made up.

        Match-3 plays no bonus. In a match, it is the view of whichever seat decides next.
        """
        return View(self._sight.imagine(move), self._level)

    def choice(self, options: Sequence[T]) -> T:
        """One of `options`, each as likely."""
        if len(options) == 0:
            raise PopcadeError("there is nothing to choose from")
        return options[self._sight.below(len(options))]

    def random(self) -> float:
        """A number from 0 up to 1."""
        return self._sight.random()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        is_one_level = self._level is other._level or self._level.text() == other._level.text()
        return self.key == other.key and is_one_level

    def __hash__(self) -> int:
        return self.key

    def __str__(self) -> str:
        return str(self.table())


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
        """The seat that lost Old Maid or a match."""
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


Policy = Callable[[View], str]
"""A bot of your own: it is given a `View`, and returns a move."""


def native_bot(bot: str | Policy, level: _native.Level) -> _native._Bot:
    """A standard bot's name, or a policy, as the library takes it."""
    if isinstance(bot, str):
        return bot
    if not callable(bot):
        raise TypeError(f"a bot is a name or a function, not {bot!r}")

    def ask(sight: _native.Sight) -> str:
        move = bot(View(sight, level))
        if not isinstance(move, str):
            raise TypeError(f"a policy must return a move as text, not {move!r}")
        return move

    return ask


def bot_name(bot: str | Policy) -> str:
    """What reports call a bot."""
    if isinstance(bot, str):
        return _native.bot_name(bot)
    return str(getattr(bot, "__name__", type(bot).__name__))


def native_opponent(opponent: str | Policy | None, level: _native.Level) -> _native._Opponent:
    """The other bot of a match, as the library takes it."""
    return None if opponent is None else (bot_name(opponent), native_bot(opponent, level))


def check_opponent(opponent: str | Policy | None, levels: Iterable[Level]) -> None:
    """Refuses an opponent that would have no match to play."""
    if opponent is not None and all(level.game != "puyo-versus" for level in levels):
        raise PopcadeError("opponent needs a level of puyo-versus")
