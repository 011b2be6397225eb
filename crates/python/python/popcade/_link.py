"""Puyo share links."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import Any, Literal, cast

from popcade import _native
from popcade._field import Chain, Field, HiddenGarbage
from popcade._game import Game
from popcade._level import Level

Site = Literal["puyop", "ishikawa", "pon2", "nexus"]


class Link:
    """What a share link holds: a field, pairs with their placements, garbage drops and a goal.

    `source` is an address, a field or a level as text; or a `Field`, a `Level` or a `Game`.
    `pairs` follow those that it has, and `moves` place the first that are not placed.
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        source: str | Link | Field | Level | Game,
        pairs: str | Iterable[str] = "",
        moves: str | Iterable[str] = "",
    ) -> None:
        self._native = _read(source)
        pairs, moves = words(pairs), words(moves)
        if pairs or moves:
            self._native = self._native.extended(pairs, moves.split())

    @property
    def field(self) -> Field:
        """The starting field."""
        return Field._of(self._native.field())

    @property
    def pairs(self) -> list[str]:
        """All its pairs, placed or not."""
        return self._native.pairs()

    @property
    def moves(self) -> list[str]:
        """Its placements, up to the first pair that has none."""
        return self._native.moves()

    @property
    def goal(self) -> str | None:
        """A puzzle's goal, in words."""
        return self._native.goal()

    @property
    def site(self) -> str | None:
        """The site of the address that it was read from."""
        return self._native.site()

    def url(self, site: Site | None = None) -> str:
        """Its address: by default on its own site, or the one that holds the most of it.

        It warns of anything that the site cannot hold.
        """
        report = self._native.report(site)
        for lost in report["dropped"]:
            warnings.warn(f"the link cannot hold {lost}, so it is left out", stacklevel=2)
        return str(report["url"])

    def level(self) -> Level:
        """Its game or puzzle, before any placement. Without pairs of its own, they are dealt."""
        return Level._of(self._native.level())

    def game(self) -> Game:
        """Its game after its placements, to play on from."""
        return Game._of(self._native.game())

    def chain(self) -> Chain:
        """The chain of its last placed pair, or of its field if none is placed."""
        rule = cast(HiddenGarbage, self._native.rule())
        return Field._of(self._native.chain_start()).resolve(rule)

    def _parts(self) -> tuple[Any, ...]:
        return self._native.__getnewargs__()

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if isinstance(other, Link) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts())

    def __str__(self) -> str:
        return str(self._native.report(None)["url"])

    def __repr__(self) -> str:
        return f"Link({str(self)!r})"


def words(items: str | Iterable[str]) -> str:
    """Pairs or moves as one line, whether they came as that or as a list."""
    return items if isinstance(items, str) else " ".join(items)


def _read(source: str | Link | Field | Level | Game) -> _native.Link:
    match source:
        case Link():
            return source._native
        case Field():
            return _native.Link.of_field(source._native)
        case Game():
            return _native.Link.of_game(source._episode)
        case str() | Level():
            link = _native.Link.read(str(source))
            for warning in link.warnings():
                warnings.warn(warning, stacklevel=3)
            return link
    raise TypeError(f"a link is made of text, a Field, a Level or a Game, not {source!r}")
