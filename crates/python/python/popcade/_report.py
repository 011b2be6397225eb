"""The results of playtests."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, overload

from popcade import _native
from popcade._checks import U32, fraction, whole
from popcade._level import StrPath
from popcade._replay import Columns


class _MatchFigures:
    """What only the report of matches has."""

    opponent: str
    losses: int
    loss_rate: float
    loss_rate_interval: list[float]
    draws: int
    draw_rate: float
    draw_rate_interval: list[float]
    wins_by_seat: list[int]
    mean_seconds: float


class Report(_MatchFigures, Mapping[str, Any]):
    """How one bot did on one level: a line of ``popcade playtest --json``.

    Each key is an attribute too. Rates and shares are fractions from 0 to 1.
    """

    level: str
    game: str
    name: str | None
    bot: str
    seed: int
    games: int
    has_goals: bool
    wins: int
    pass_rate: float
    pass_rate_interval: list[float]
    attempts_per_win: float | None
    move_limit: int | None
    overtime: int
    moves_needed: dict[str, int | None]
    moves_left_share: float
    pass_rate_by_moves: list[float]
    blockers: list[dict[str, Any]]
    uncleared: list[list[float]]
    moves: int
    tiles_cleared: int
    shuffles_per_game: float
    stuck: int
    mean_score: float
    score: dict[str, int] | None
    winning_score: dict[str, int] | None
    stars: list[float]
    best_chain: dict[str, int] | None
    loss: list[float]
    stalemates: int
    samples: list[dict[str, Any]]

    def __init__(self, level: str, tally: _native.Tally, standard_bot: str | None) -> None:
        self._tally = tally
        self._standard_bot = standard_bot
        self._figures: dict[str, Any] = {"level": level, **tally.report()}
        vars(self).update(self._figures)

    def pass_rate_at(self, moves: int) -> float | None:
        """The pass rate under another move limit; None without goals, or beyond the overtime."""
        return self._tally.pass_rate_at(whole("moves", moves, 0, U32))

    def move_limit_for(self, rate: float) -> int | None:
        """The move limit whose pass rate is nearest to `rate`; None if too few games were won."""
        return self._tally.move_limit_for(fraction("rate", rate))

    def __getitem__(self, key: str) -> Any:
        return self._figures[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        low, high = self.pass_rate_interval
        rate = f"pass rate {self.pass_rate:.1%} ({low:.1%} to {high:.1%})"
        result = rate if self.has_goals else f"mean score {self.mean_score:,.1f}"
        return f"<Report {self.level!r} by {self.bot!r}: {self.games:,} games, {result}>"

    def _repr_html_(self) -> str:
        return Reports([self])._repr_html_()


class Reports(Sequence[Report]):
    """The reports of a playtest, by level and then by bot. A notebook shows them as a page."""

    def __init__(self, reports: Iterable[Report]) -> None:
        self._reports = list(reports)

    def columns(self) -> Columns:
        """A row for each report, as ``DataFrame(...)`` takes them in pandas and in Polars."""
        rows = [report._tally.cells(report.level) for report in self]
        keys = dict.fromkeys(key for row in rows for key in row)
        return {key: [row.get(key) for row in rows] for key in keys}

    def html(self, title: str = "Playtest") -> str:
        """The report page, with sample games of the standard bots to watch."""
        return _native.playtest_page(title, self._runs())[0]

    def compare(self, baseline: Reports | StrPath, *, margin: float = 0.03) -> dict[str, Any]:
        """Holds the pass rates to earlier reports, or a file of them, as ``--baseline`` does.

        The result has `passed`, `compared`, and the lists `moved`, `not_in_baseline` and
        `not_played`. A rate has moved if it differs by more than both `margin` and chance.
        """
        if isinstance(baseline, Reports):
            text = json.dumps([dict(report) for report in baseline])
        else:
            text = _native.read_sheet(baseline)
        verdict, notes = _native.gate(self._runs(), text, fraction("margin", margin))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return verdict

    def _runs(self) -> _native._Runs:
        return [(report.level, report._tally, report._standard_bot) for report in self]

    @overload
    def __getitem__(self, index: int) -> Report: ...
    @overload
    def __getitem__(self, index: slice) -> Reports: ...
    def __getitem__(self, index: int | slice) -> Report | Reports:
        return Reports(self._reports[index]) if isinstance(index, slice) else self._reports[index]

    def __len__(self) -> int:
        return len(self._reports)

    def __eq__(self, other: object) -> bool:
        return self._reports == other._reports if isinstance(other, Reports) else NotImplemented

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return _native.playtest_page("Playtest", self._runs())[1]
