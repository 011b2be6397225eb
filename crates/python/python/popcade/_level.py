"""Levels, and finding them."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from popcade import _native
from popcade._errors import LevelError
from popcade._files import StrPath, name_of, read_text


class Level:
    """The checked setup of any game. It never changes, and `str` gives it as a level file.

    `text` is a level file's contents, a game's name for its default, or a Puyo share link.
    """

    __slots__ = ("_label", "_native", "_text")

    def __init__(self, text: str) -> None:
        self._native = _native.Level(text)
        is_file = "=" in text and not _native.is_link(text)
        self._text = text if is_file else None
        self._label: str | None = None

    @classmethod
    def _of(cls, native: _native.Level) -> Level:
        level = cls.__new__(cls)
        level._native, level._text, level._label = native, None, None
        return level

    @property
    def game(self) -> str:
        """``match3``, ``puyo`` or ``maid``."""
        return self._native.game()

    @property
    def name(self) -> str | None:
        """The name that its designer gave it."""
        return self._native.name()

    @property
    def label(self) -> str:
        """What reports call it: its path if it has one, or else its name or game."""
        return self._label or self.name or self.game

    def replace(self, settings: Mapping[str, Any] | None = None, /, **more: Any) -> Level:
        """A variant with other settings, as in ``replace({"goals.red": 30}, colors=5)``.

        A dotted key changes one entry of a table, and a dict replaces the whole table.
        """
        # The designer's own text is edited, so that what it leaves to the defaults follows.
        text, label = self._text or str(self), self.label
        for key, value in {**(settings or {}), **more}.items():
            text = _native.with_setting(text, key, _toml(value))
            label += f" {key}={' '.join(str(value).split())}"
        try:
            variant = Level(text)
        except LevelError as error:
            reason = re.sub(r"^line \d+, column \d+: ", "", str(error))
            raise LevelError(f"{name_of(label)}: {reason}") from None
        variant._label = label
        return variant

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
    if isinstance(source, str) and not _is_path(source):
        return Level(source)
    path = Path(source)
    text = read_text(path)
    try:
        level = Level(text)
    except LevelError as error:
        raise LevelError(f"{name_of(path)}: {error}", error.line, error.column) from None
    level._label = name_of(path.as_posix())
    return level


def load_levels(sources: LevelSources) -> list[Level]:
    """One level or several, as `load_level` takes them. A folder gives all its ``*.toml`` files."""
    if isinstance(sources, Level | str | bytes) or not isinstance(sources, Iterable):
        sources = [sources]
    levels = [load_level(each) for source in sources for each in _expanded(source)]
    if not levels:
        raise LevelError("there are no levels")
    return levels


def _is_path(source: str) -> bool:
    if "\n" in source or _native.is_built_in(source):
        return False
    # Unlike Path.exists, this takes a link too long to be a file's name.
    if os.path.lexists(source):
        return True
    if _native.is_link(source) or re.match(r"\s*game\s*=", source):
        return False
    if not re.search(r"[./\\]", source):
        hint = _native.suggest(source, _native.game_names())
        raise LevelError(f"there is no game or file `{name_of(source)}` ({hint})")
    return True


def _expanded(source: LevelSource) -> Iterable[LevelSource]:
    is_path = _is_path(source) if isinstance(source, str) else isinstance(source, os.PathLike)
    if isinstance(source, Level) or not is_path or not Path(source).is_dir():
        return [source]
    files = [
        file
        for file in Path(source).rglob("*")
        if file.suffix.lower() == ".toml"
        and not file.is_dir()
        and not any(part.startswith(".") for part in file.relative_to(source).parts)
    ]
    if not files:
        raise LevelError(f"{name_of(source)} holds no level files (*.toml)")
    return sorted(files, key=_natural_order)


def _natural_order(path: Path) -> tuple[str, Path]:
    """Puts level 9 before level 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), str(path).lower()), path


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
