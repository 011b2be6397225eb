"""Pictures of observations. They show what the agent is shown, and all have one size."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Color = tuple[int, int, int]
Image = NDArray[np.uint8]
Stencil = NDArray[np.bool_]

LAYERS = ("under", "floor", "board", "cover")

_CELL = 32
_BAR = 8
_BACKGROUND, _GROUND, _INK = (22, 24, 31), (44, 48, 61), (240, 240, 245)

_Y, _X = np.meshgrid(*[np.linspace(-1, 1, _CELL)] * 2, indexing="ij")
_RADIUS, _SIDE = np.hypot(_X, _Y), np.maximum(abs(_X), abs(_Y))
_ANGLE = np.arctan2(_X, -_Y)

# By colour, as on the pages: circle, square, diamond, triangle, hexagon, star and heart.
_SHAPES = [
    _RADIUS < 0.72,
    _SIDE < 0.62,
    abs(_X) + abs(_Y) < 0.82,
    (_Y < 0.62) & (abs(_X) < 0.55 * (_Y + 0.76)),
    (abs(_X) < 0.66) & (abs(_Y) + 0.58 * abs(_X) < 0.78),
    0.6 + 0.2 * np.cos(5 * _ANGLE) > _RADIUS,
    np.hypot(_X, _Y - 0.22 + 0.6 * np.sqrt(abs(_X))) < 0.62,
]
_MARKS = {
    "garbage": (_RADIUS < 0.62) & (_RADIUS > 0.3),
    "row": (abs(_Y) < 0.13) & (_SIDE < 0.85),
    "column": (abs(_X) < 0.13) & (_SIDE < 0.85),
    "wrapped": (_SIDE > 0.74) & (_SIDE < 0.87),
    "color_bomb": (_RADIUS < 0.78) & ((_RADIUS < 0.2) | (np.cos(8 * _ANGLE) > 0)),
}
_FIXTURES = {"exit": (_Y > 0.8) & (abs(_X) < 0.6), "pipe": abs(abs(_X) - 0.5) < 0.08}
_FIXTURES |= {"portal_in": _Y > 0.85, "portal_out": _Y < -0.85}
_STENCILS = {
    "cell": _SIDE < 0.97,
    "under": _RADIUS < 0.95,
    "floor": _SIDE < 0.97,
    "board": _SIDE < 0.82,
    "cover": abs(abs(_X) - abs(_Y)) < 0.16,
}
_BACK_TO_FRONT = ["cell", "under", "floor", "board", "color", "special", "cover", "fixture"]


def draw(planes: Sequence[tuple[str, str, Color]], observation: Mapping[str, Any]) -> Image:
    """The board, any pairs beside it, and a bar for each gauge below."""
    board, status, pairs = observation["board"], observation["status"], observation.get("pairs", [])
    rows, columns = board.shape[1:]
    height = rows * _CELL
    width = (columns + (len(pairs) + 3) // 4) * _CELL
    image = np.full((height + _BAR * len(status), width, 3), _BACKGROUND, np.uint8)
    colors = [(name, tint) for name, kind, tint in planes if kind == "color"]
    shapes = {
        name: _MARKS.get(name, shape) for (name, _), shape in zip(colors, _SHAPES, strict=False)
    }

    if len(pairs):
        image[_CELL:height, : columns * _CELL] = _GROUND
    for index in sorted(range(len(planes)), key=lambda at: _BACK_TO_FRONT.index(planes[at][1])):
        name, kind, tint = planes[index]
        own = {"color": shapes, "special": _MARKS, "fixture": _FIXTURES}.get(kind, {})
        stencil = own.get(name, _STENCILS.get(kind))
        if stencil is not None:
            tint = {"cell": _GROUND, "fixture": _INK}.get(kind, tint)
            for row, column in np.argwhere(board[index]):
                _stamp(image, row, column, stencil, tint)
    for row, column in np.argwhere(board.max(axis=0) > 1):
        _count(image, row, column, int(board[:, row, column].max()))
    for pair, half, color in np.argwhere(pairs).reshape(-1, 3):
        name, tint = colors[color]
        _stamp(image, pair % 4 * 3 + 2 - half, columns + pair // 4, shapes[name], tint)
    for index, share in enumerate(status):
        top = height + index * _BAR + 2
        image[top : top + _BAR - 3, : round(float(share) * width)] = _INK
    return image


def _stamp(image: Image, row: int, column: int, stencil: Stencil, tint: Color) -> None:
    image[row * _CELL :, column * _CELL :][:_CELL, :_CELL][stencil] = tint


def _count(image: Image, row: int, column: int, amount: int) -> None:
    """Hit points, or a countdown, as up to seven pips."""
    for pip in range(min(amount, 7)):
        image[row * _CELL + 2 :, column * _CELL + 3 + 4 * pip :][:3, :3] = _INK
