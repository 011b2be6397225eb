"""What single and vector environments share."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from popcade import _native, _render
from popcade._checks import U32, whole
from popcade._errors import PopcadeError
from popcade._game import Game
from popcade._level import LevelSources, load_levels
from popcade._playtest import Policy
from popcade._view import View

Observation = dict[str, NDArray[Any]]
"""``board`` and ``status``, and in Puyo ``pairs``."""

Info = dict[str, Any]
Reward = str | Mapping[str, float]
OnIllegal = Literal["ignore", "end", "raise"]
Agent = Callable[[Observation, NDArray[np.int8]], SupportsIndex]

RENDER_MODES = ["ansi", "human", "rgb_array"]
_MOST_HIT_POINTS = 63


class BaseEnv:
    """The settings, the spaces and the meaning of observations and actions."""

    _game: ClassVar[str]
    render_mode: str | None

    def __init__(
        self,
        level: LevelSources | None,
        fit: LevelSources | None,
        reward: Reward | None,
        illegal: OnIllegal,
        patience: int,
        render_mode: str | None,
    ) -> None:
        self.levels = tuple(load_levels(self._game if level is None else level))
        """The levels that episodes are drawn from. ``info["level"]`` is an index into them."""
        covered = [*self.levels, *([] if fit is None else load_levels(fit))]
        for each in covered:
            if each.game != self._game:
                raise PopcadeError(f"{each.label} is a level of {each.game}, not of {self._game}")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise PopcadeError(f"render_mode must be one of {RENDER_MODES}, not {render_mode!r}")
        self.render_mode = render_mode

        levels = [each._native for each in self.levels]
        if reward is None:
            reward = "progress" if all(each.has_goals() for each in levels) else "score"
        terms = (_weights(reward), illegal, whole("patience", patience, 1, U32))
        encoding = _native.Encoding([each._native for each in covered])
        self._arena = _native.Arena(encoding, levels, terms)

    @property
    def planes(self) -> list[str]:
        """The name of each plane of ``observation["board"]``."""
        return [name for name, _, _ in self._arena.encoding().planes()]

    @property
    def gauges(self) -> list[str]:
        """The name of each number of ``observation["status"]``."""
        return self._arena.encoding().gauges()

    def action_to_move(self, action: SupportsIndex) -> str:
        """The move that an action stands for, as `Game.play` takes it."""
        return self._arena.encoding().action_to_move(action)

    def move_to_action(self, move: str) -> int:
        """The action that stands for a move."""
        return self._arena.encoding().move_to_action(move)

    def as_policy(self, agent: Agent) -> Policy:
        """Makes a policy for `playtest` of a function from observation and mask to action."""
        return AgentPolicy(self._arena.encoding(), agent)

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        encoding = self._arena.encoding()
        rows, columns, pairs = encoding.size()
        kinds = [kind for _, kind, _ in encoding.planes()]
        highest = [_MOST_HIT_POINTS if kind in _render.LAYERS else 1 for kind in kinds]
        high = np.tile(np.array(highest, np.uint8)[:, None, None], (1, rows, columns))
        parts: dict[str, spaces.Space[Any]] = {"board": spaces.Box(0, high, dtype=np.uint8)}
        if pairs:
            parts["pairs"] = spaces.Box(0, 1, (pairs, 2, len(kinds) - 1), np.uint8)
        parts["status"] = spaces.Box(0, 1, (len(self.gauges),), np.float32)
        return spaces.Dict(parts), spaces.Discrete(encoding.actions())

    def _chosen_level(self, options: Mapping[str, Any] | None) -> int | None:
        level = (options or {}).get("level")
        return None if level is None else whole("level", level, 0, len(self.levels) - 1)

    def _frame(self, index: int) -> str | NDArray[np.uint8]:
        if self.render_mode == "rgb_array":
            observation, _ = self._arena.observe_one(index)
            return _render.draw(self._arena.encoding().planes(), observation)
        return str(Game._of(self._arena.episode(index, False)).view())


@dataclass(frozen=True)
class AgentPolicy:
    """A class and not a closure, so that it pickles if its agent does."""

    encoding: _native.Encoding
    agent: Agent

    @property
    def __name__(self) -> str:
        return str(getattr(self.agent, "__name__", type(self.agent).__name__))

    def __call__(self, view: View) -> str:
        observation, mask = self.encoding.observe(view._level, view._sight)
        return self.encoding.action_to_move(self.agent(observation, mask))


def fresh_seed(generator: np.random.Generator) -> int:
    """A seed for a first reset that was given none."""
    return int(generator.integers(2**52))


def _weights(reward: Reward) -> list[tuple[str, float]]:
    if isinstance(reward, str):
        return [(reward, 1.0)]
    if not isinstance(reward, Mapping):
        raise TypeError(f"reward is a term's name or a dict of weights, not {reward!r}")
    for term, weight in reward.items():
        if not math.isfinite(weight):
            raise PopcadeError(f"the weight of {term!r} must be finite, not {weight}")
    return list(reward.items())
