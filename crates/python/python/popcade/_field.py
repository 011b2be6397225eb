"""Puyo fields, and their chains."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from popcade import _native

HiddenGarbage = Literal["survives", "cleared"]
"""What becomes of garbage in the hidden row when the puyo under it pops."""


class Field:
    """Six columns of thirteen rows. It never changes, so it can be a key or go in a set.

    `rows` are up to 13 of ``.RGBYPOH``, the top one first: a list, or text with line breaks or
    ``/`` between them. A share link gives its starting field.
    """

    __slots__ = ("_native",)

    def __init__(self, rows: str | Sequence[str] = "") -> None:
        self._native = _native.Field(rows if isinstance(rows, str) else "\n".join(rows))

    @classmethod
    def _of(cls, native: _native.Field) -> Field:
        made = cls.__new__(cls)
        made._native = native
        return made

    @property
    def rows(self) -> list[str]:
        """All 13 rows, the hidden one first."""
        return self._native.rows()

    @property
    def heights(self) -> list[int]:
        """The puyos in each column, from the left."""
        return self._native.heights()

    @property
    def key(self) -> int:
        """A number that no other field has, and that is the same in every process and release."""
        return int.from_bytes(self._native.cells(), "big")

    @property
    def is_dead(self) -> bool:
        """Whether the third column is twelve high, which ends a game."""
        return self._native.is_dead()

    @property
    def is_empty(self) -> bool:
        """Whether it holds no puyo."""
        return self._native.is_empty()

    @property
    def is_settled(self) -> bool:
        """Whether no puyo floats over a gap."""
        return self._native.is_settled()

    def to_array(self) -> NDArray[np.uint8]:
        """A new array of 13 rows from the top: 0 for empty, and 1 to 7 for ``RGBYPOH``."""
        return np.frombuffer(self._native.cells(), np.uint8).reshape(-1, len(self.heights)).copy()

    def with_cell(self, row: int, column: int, letter: str) -> Field:
        """The field with another letter at ``rows[row][column]``. Nothing falls or pops."""
        return Field._of(self._native.with_cell(row, column, letter))

    def settled(self) -> Field:
        """The field once everything has fallen. Nothing pops."""
        return Field._of(self._native.settled())

    def placements(self) -> list[str]:
        """The moves that a pair can be steered to."""
        return self._native.placements()

    def place(self, pair: str, move: str) -> Field:
        """The field once a pair such as ``RG`` has landed at a move such as ``3N``, unpopped."""
        return Field._of(self._native.place(pair, move))

    def resolve(self, hidden_garbage: HiddenGarbage = "survives") -> Chain:
        """Runs its chain. Popping comes first: if nothing pops, nothing falls."""
        length, score, garbage, left = self._native.resolve(hidden_garbage)
        return Chain(length, score, garbage, Field._of(left), self, hidden_garbage)

    def play(self, pair: str, move: str, hidden_garbage: HiddenGarbage = "survives") -> Chain:
        """Places a pair, and runs the chain."""
        return self.place(pair, move).resolve(hidden_garbage)

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Field) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __deepcopy__(self, memo: object) -> Field:
        return self

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        rows = self.rows
        while rows and not rows[0].strip("."):
            del rows[0]
        return f"Field({'/'.join(rows)!r})"


@dataclass(frozen=True)
class ChainStep:
    """One step of a chain."""

    before: Field
    """The field on which it pops."""
    cleared: Field
    """What goes, garbage included, and nothing else."""
    softened: Field
    """The hard garbage that turns plain, and nothing else."""
    groups: list[tuple[str, int]]
    """The letter and the size of each group."""
    score: int


@dataclass(frozen=True)
class Chain:
    """What a field's chain came to. It is true if anything popped."""

    length: int
    score: int
    garbage: int
    """What its points alone would send."""
    field: Field
    """What is left."""
    _start: Field = dataclasses.field(repr=False)
    _rule: str = dataclasses.field(repr=False)

    @property
    def all_clear(self) -> bool:
        """Whether it popped, and left nothing."""
        return self.length > 0 and self.field.is_empty

    def steps(self) -> list[ChainStep]:
        """Each step, which takes running the chain again."""
        return [
            ChainStep(Field._of(before), Field._of(cleared), Field._of(softened), groups, score)
            for before, cleared, softened, groups, score in self._start._native.steps(self._rule)
        ]

    def __bool__(self) -> bool:
        return self.length > 0


@dataclass(frozen=True)
class Side:
    """One seat of a match, as both players see it."""

    field: Field
    pairs: list[str]
    """The pair in hand first."""
    score: int
    carry: int
    """The points that have not made garbage yet."""
    all_clear: bool
    pending: int
    """Garbage that is on its way, and cannot fall until the opponent's next rest."""
    committed: int
    """Garbage that falls at this seat's next rest."""
    chain_garbage: int
    """What the rest of a running chain will make; 0 if there is none."""
    busy_until: int | None
    """The frame on which its chain or its wait ends; None if it is placing a pair."""
