"""Environments that step many games in one call."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from popcade._base_env import (
    RENDER_MODES,
    BaseEnv,
    Info,
    Observation,
    OnIllegal,
    Reward,
    fresh_seed,
)
from popcade._checks import U64, optional, whole
from popcade._errors import PopcadeError
from popcade._game import Game
from popcade._level import LevelSources
from popcade._replay import Replay

_MOST_ENVS = 1 << 20

Flags = NDArray[np.bool_]


class NativeVectorEnv(BaseEnv, VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games, which go exactly as that many single environments would."""

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        level: LevelSources | None = None,
        num_envs: int = 1,
        *,
        fit: LevelSources | None = None,
        reward: Reward | None = None,
        illegal: OnIllegal = "ignore",
        patience: int = 100,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        """Takes what a single environment does, and any of Gymnasium's autoreset modes."""
        super().__init__(level, fit, reward, illegal, patience, render_mode)
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_ENVS)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Starts episodes: game i has ``seed + i``. `options` takes `level` and `reset_mask`."""
        level, chosen = self._chosen_level(options), self._chosen_envs(options)
        seeds: list[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, Iterable):
            seeds = [optional("seed", each) for each in seed]
        else:
            first = whole("seed", seed, 0, U64 - (self.num_envs - 1))
            super().reset(seed=first)
            seeds = list(range(first, first + self.num_envs))
        if len(seeds) != self.num_envs:
            raise PopcadeError(f"there are {len(seeds)} seeds for {self.num_envs} environments")
        if not self._arena.has_started():
            seeds = [fresh_seed(self.np_random) if each is None else each for each in seeds]
        self._arena.reset([(index, seeds[index]) for index in chosen], level)
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Plays a move in every game, or in none if an action is refused."""
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            found = f"{actions.dtype} of shape {actions.shape}"
            raise PopcadeError(f"actions must be {self.num_envs} whole numbers, not {found}")
        observation, rewards, terminated, truncated, info = self._arena.step(
            np.ascontiguousarray(actions, np.int64), self._resets_on_next_step
        )
        self._mark(info)
        if (
            self.autoreset_mode is AutoresetMode.SAME_STEP
            and (over := terminated | truncated).any()
        ):
            observation, info = self._start_anew(over, observation, info)
        if self.render_mode == "human":
            self.render()
        return observation, rewards, terminated, truncated, info

    def render(self) -> Any:
        """Each board as text or as an image; or, for a human, prints them."""
        if self.render_mode is None:
            return None
        frames = tuple(self._frame(index) for index in range(self.num_envs))
        if self.render_mode == "human":
            print(*frames, sep="\n")
            return None
        return frames

    def action_masks(self) -> Flags:
        """The legal actions of each game."""
        _, info = self._observe()
        return np.asarray(info["action_mask"], dtype=np.bool_)

    def suggest(self, bot: str = "greedy") -> NDArray[np.int64]:
        """The action of a standard bot in each game."""
        return self._arena.suggest(bot)

    def reseed(self, seed: int) -> None:
        """Sends the rest of each episode, and all that follow, another way."""
        self._arena.reseed(whole("seed", seed))

    def game(self, index: int, *, previous: bool = False) -> Game:
        """A copy of one environment's game, or of the one before it."""
        return Game._of(self._arena.episode(whole("index", index, 0, self.num_envs - 1), previous))

    def replay(self, index: int, *, previous: bool = False) -> Replay:
        """One environment's episode so far, or the one before it."""
        return self.game(index, previous=previous).replay()

    @property
    def _resets_on_next_step(self) -> bool:
        return self.autoreset_mode is AutoresetMode.NEXT_STEP

    def _chosen_envs(self, options: dict[str, Any] | None) -> Sequence[int]:
        if options is None or "reset_mask" not in options:
            return range(self.num_envs)
        mask = np.asarray(options["reset_mask"])
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise PopcadeError(f"reset_mask must be {self.num_envs} booleans")
        if not mask.all() and not self._arena.has_started():
            raise ResetNeeded("the first reset must be of every environment")
        return [int(index) for index in np.flatnonzero(mask)]

    def _observe(self) -> tuple[Observation, Info]:
        observation, info = self._arena.observe(self._resets_on_next_step)
        return observation, self._mark(info)

    def _mark(self, info: Info, holders: Flags | None = None) -> Info:
        """Adds Gymnasium's flags of which environments have each key."""
        shape = (len(info), self.num_envs)
        flags = np.ones(shape, np.bool_) if holders is None else np.tile(holders, (len(info), 1))
        info.update(zip([f"_{key}" for key in info], flags, strict=True))
        return info

    def _start_anew(self, over: Flags, last: Observation, ending: Info) -> tuple[Observation, Info]:
        """Resets the games that are over, and moves how they ended into the info."""
        ended = [int(index) for index in np.flatnonzero(over)]
        final = np.full(self.num_envs, None, dtype=object)
        for index in ended:
            final[index] = {key: array[index].copy() for key, array in last.items()}
        ending = {key: value for key, value in ending.items() if not key.startswith("_")}
        self._arena.reset([(index, None) for index in ended], None)
        observation, info = self._observe()
        finals = {"final_obs": final, "final_info": self._mark(ending, over)}
        return observation, info | self._mark(finals, over)


class Match3VectorEnv(NativeVectorEnv):
    """``gymnasium.make_vec("popcade/Match3-v0", num_envs)``."""

    _game = "match3"


class PuyoVectorEnv(NativeVectorEnv):
    """``gymnasium.make_vec("popcade/Puyo-v0", num_envs)``."""

    _game = "puyo"
