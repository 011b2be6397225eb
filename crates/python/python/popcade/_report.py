"""The results of playtests."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, overload

from popcade import _native
from popcade._checks import U32, whole
from popcade._errors import PopcadeError
from popcade._replay import Columns

_PERCENTILES = ("p5", "p25", "median", "p75", "p95")
_SPREADS = {
    "moves_needed": ("p5", "median", "p95"),
    "score": _PERCENTILES,
    "winning_score": _PERCENTILES,
    "best_chain": _PERCENTILES,
}


class Report(Mapping[str, Any]):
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
        self._figures: dict[str, Any] = {"level": level, **json.loads(tally.report())}
        vars(self).update(self._figures)

    def pass_rate_at(self, moves: int) -> float | None:
        """The pass rate under another move limit; None without goals, or beyond the overtime."""
        return self._tally.pass_rate_at(whole("moves", moves, 0, U32))

    def move_limit_for(self, rate: float) -> int | None:
        """The move limit whose pass rate is nearest to `rate`; None if too few games were won."""
        if not 0 <= rate <= 1:
            raise PopcadeError(f"rate must be from 0 to 1, not {rate}")
        return self._tally.move_limit_for(rate)

    def _row(self) -> dict[str, Any]:
        """The figures that fit in a cell."""
        row: dict[str, Any] = {}
        for key, value in self.items():
            if key in _SPREADS:
                row |= {f"{key}_{part}": (value or {}).get(part) for part in _SPREADS[key]}
            elif key == "pass_rate_interval":
                row["pass_rate_low"], row["pass_rate_high"] = value
            elif key == "blockers":
                first = value[0] if value else {}
                row["blocker"], row["blocker_share"] = first.get("name"), first.get("share")
            elif not isinstance(value, list | dict):
                row[key] = value
        return row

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
        rows = [report._row() for report in self]
        return {key: [row.get(key) for row in rows] for key in (rows[0] if rows else ())}

    def html(self, title: str = "Playtest") -> str:
        """The report page, with sample games of the standard bots to watch."""
        return self._page(title)[0]

    def _page(self, title: str) -> tuple[str, str]:
        runs = [(report.level, report._tally, report._standard_bot) for report in self]
        return _native.playtest_page(title, runs)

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
        return self._page("Playtest")[1]
