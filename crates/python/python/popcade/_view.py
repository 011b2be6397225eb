"""What can be seen of a game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from popcade import _native
from popcade._errors import PopcadeError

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
        """The score so far."""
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
        """The moves not yet used; None in Old Maid."""
        return self._seen().moves_left()

    @property
    def goals(self) -> dict[str, int]:
        """How much of each goal is still missing."""
        return dict(self._seen().goals())

    def legal_moves(self) -> list[str]:
        """The moves that can be played now, boosters aside, in a fixed order."""
        return self._seen().legal_moves()


class View(Position):
    """What a policy is given: the game without its generator, unseen pairs or other hands.

    Take all chance from `choice` and `random`, and a playtest is the same however it is split.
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
        """The view after a move of match-3, with made-up spawns and no bonus."""
        return View(self._sight.imagine(move), self._level)

    def choice(self, options: Sequence[T]) -> T:
        """One of `options`, each as likely."""
        if len(options) == 0:
            raise PopcadeError("there is nothing to choose from")
        return options[self._sight.below(len(options))]

    def random(self) -> float:
        """A number from 0 up to 1."""
        return self._sight.random()

    def __str__(self) -> str:
        return str(self.table())
