"""Levels, and finding them."""

from __future__ import annotations

import itertools
import json
import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from popcade import _native
from popcade._errors import LevelError

StrPath = str | os.PathLike[str]


class Level:
    """The checked setup of any game. It never changes, and `str` gives it as a level file.

    `text` is a level file's contents, a game's name for its default, or a Puyo share link.
    """

    __slots__ = ("_label", "_native", "_text")

    def __init__(self, text: str) -> None:
        self._native = _native.Level(text)
        self._text: str | None = text
        self._label: str | None = None

    @classmethod
    def _of(cls, native: _native.Level, text: str | None = None, path: Path | None = None) -> Level:
        level = cls.__new__(cls)
        level._native, level._text = native, text
        level._label = None if path is None else _native.name_of(path.as_posix())
        return level

    @property
    def game(self) -> str:
        """``match3``, ``puyo``, ``puyo-versus`` or ``maid``."""
        return self._native.game()

    @property
    def name(self) -> str | None:
        """The name that its designer gave it."""
        return self._native.name()

    @property
    def label(self) -> str:
        """What reports call it: its path if it has one, or else its name or game."""
        return self._label or self.name or self.game

    @property
    def warnings(self) -> list[str]:
        """What is unlikely to be meant, though it can be played."""
        return _native.level_warnings(self._text or str(self))

    def replace(self, settings: Mapping[str, Any] | None = None, /, **more: Any) -> Level:
        """A variant with other settings, as in ``replace({"goals.red": 30}, colors=5)``.

        A dotted key changes one entry of a table, and a dict replaces the whole table.
        """
        edits, label = [], self.label
        for key, value in {**(settings or {}), **more}.items():
            edits.append((key, _toml(value)))
            label += f" {key}={' '.join(str(value).split())}"
        try:
            variant = Level._of(*_native.edit_level(self._text or str(self), edits))
        except LevelError as error:
            reason = re.sub(r"^line \d+, column \d+: ", "", str(error))
            raise LevelError(f"{_native.name_of(label)}: {reason}") from None
        variant._label = label
        return variant

    def variants(self, values: Mapping[str, Collection[Any]]) -> list[Level]:
        """A variant for each choice among ``{"colors": [4, 5], ...}``, as ``--set`` makes them."""
        for key, each in values.items():
            if isinstance(each, str) or not isinstance(each, Collection) or len(each) == 0:
                raise LevelError(f"{key} needs a list of values to try, not {each!r}")
        choices = itertools.product(*values.values())
        return [self.replace(dict(zip(values, choice, strict=True))) for choice in choices]

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"<Level {self.label!r}>"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Level) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __deepcopy__(self, memo: object) -> Level:
        return self


LevelSource = Level | StrPath
LevelSources = LevelSource | Iterable[LevelSource]


def load_level(source: LevelSource) -> Level:
    """The level at a path; or that of a game's name, a Puyo share link or a level file's text."""
    if isinstance(source, Level):
        return source
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"a level is a Level, a path or a string, not {type(source).__name__}")
    return Level._of(*_native.load_level(source, not isinstance(source, str)))


def load_levels(sources: LevelSources) -> list[Level]:
    """One level or several, as `load_level` takes them. A folder gives all its ``*.toml`` files."""
    if isinstance(sources, Level | str | bytes) or not isinstance(sources, Iterable):
        sources = [sources]
    levels = []
    for source in sources:
        if isinstance(source, str | os.PathLike):
            found = _native.load_levels(source, not isinstance(source, str))
            levels += [Level._of(*each) for each in found]
        else:
            levels.append(load_level(source))
    if not levels:
        raise LevelError("there are no levels")
    return levels


def _toml(value: Any) -> str:
    """A setting as a level file has it."""
    match value:
        case str() if "\n" in value and "'''" not in value:
            # Boards take no escapes.
            return f"'''\n{value}'''"
        case str() | int() | float():
            return json.dumps(value, ensure_ascii=False)
        case Mapping():
            entries = (f"{_toml(str(key))} = {_toml(each)}" for key, each in value.items())
            return f"{{{', '.join(entries)}}}"
        case list() | tuple():
            return f"[{', '.join(map(_toml, value))}]"
        case np.ndarray() | np.generic():
            return _toml(value.tolist())
    raise TypeError(f"a setting cannot be {value!r}")
