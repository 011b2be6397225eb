"""The Puyo coach: the best moves of a position, and the worst of a game."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from popcade import _native
from popcade._checks import U32, thread_count, whole
from popcade._field import Field
from popcade._game import Game, View
from popcade._level import Level, StrPath
from popcade._link import Link, words
from popcade._replay import Replay, read_replay

_MOST_BUDGET = 100_000_000


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A good move, and what it leads to."""

    move: str
    chains: int
    """The steps of the chain that it fires at once."""
    score: int
    """The points of that chain."""
    building_chains: int
    """The steps of the chain that it is building."""
    building_score: int
    expected_score: int
    """The mean points of that chain, over the guesses at later pairs."""
    survives: bool
    risk: int | None
    """If it gambles with a big chain that is ready, the percentage of guesses that lose it."""
    solution: list[str] | None
    """In a puzzle, the moves that solve it, this one first."""

    @classmethod
    def _of(cls, found: dict[str, Any]) -> Candidate:
        building = found.pop("building")
        return cls(**found, building_chains=building["chains"], building_score=building["score"])


def suggest(
    position: str | Link | Field | Level | Game | View,
    pairs: str | Iterable[str] | None = None,
    *,
    top: int = 3,
    budget: int = 100_000,
    seed: int = 0,
) -> list[Candidate]:
    """The best `top` moves for the pair in hand, as ``popcade puyo suggest`` gives them.

    `pairs` are the one in hand and those after it, in place of the position's own. Each move is
    valued by a search of about `budget` positions, whose guesses come from `seed`.
    """
    top = whole("top", top, 1, U32)
    effort = _effort(budget, seed)
    if isinstance(position, Game | View):
        if pairs is None:
            return list(map(Candidate._of, _native.candidates(position._seen(), top, effort)))
        position = position.field
    typed = None if pairs is None else words(pairs)
    found = _native.suggest(Link(position)._native, typed, top, effort)
    for warning in found.get("warnings", []):
        warnings.warn(warning, stacklevel=2)
    return list(map(Candidate._of, found["candidates"]))


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A move that another would clearly have bettered. `str` says why."""

    move: int
    """Its number in the game, from 1."""
    kind: Literal["missed_fire", "costly", "fatal", "lost_puzzle"]
    pair: str
    played: str
    better: str
    chains: int
    """The steps of the chain that the better move fires at once."""
    score: int
    cost: int
    """The points by which the better move is expected to do better."""
    text: str
    field: Field
    """Before the move."""

    def __str__(self) -> str:
        return self.text


class Review:
    """What `review` found. `str` draws each marked move, and a notebook shows the page."""

    moves: int
    """How many moves were judged."""
    findings: list[Finding]
    """The marked moves, in the order of the game."""

    def __init__(self, native: _native.Review) -> None:
        self._native = native
        report = native.report()
        self.moves = report["moves"]
        self.findings = [
            Finding(**{**each, "field": Field(each["field"])}) for each in report["findings"]
        ]
        for warning in report.get("warnings", []):
            warnings.warn(warning, stacklevel=3)

    def html(self) -> str:
        """A page that plays the game, with the marks."""
        return self._native.page()[0]

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"<Review: {self._native.summary()}>"

    def _repr_html_(self) -> str:
        return self._native.page()[1]


def review(
    source: Game | Replay | Link | StrPath,
    *,
    game: int = 0,
    seat: int = 0,
    top: int = 3,
    budget: int = 100_000,
    seed: int = 0,
    threads: int | None = None,
) -> Review:
    """Marks a game's missed fires and its `top` costliest moves, as ``popcade puyo review`` does.

    `source` is a game, a link, or a replay or its path. `game` picks one of a replay's games, and
    `seat` one of a match's seats.
    """
    if isinstance(source, str) and _native.is_link(source):
        source = Link(source)
    if isinstance(source, str | os.PathLike):
        source = read_replay(source)
    if isinstance(source, Replay):
        source = source.resume(game)
    if not isinstance(source, Game | Link):
        raise TypeError(f"a Game, a Replay, a Link or a path can be reviewed, not {source!r}")
    native = source._episode if isinstance(source, Game) else source._native
    choice = whole("seat", seat, 0, 255), whole("top", top, 0, U32)
    return Review(_native.review(native, *choice, _effort(budget, seed), thread_count(threads)))


def _effort(budget: int, seed: int) -> tuple[int, int]:
    return whole("budget", budget, 1, _MOST_BUDGET), whole("seed", seed)
