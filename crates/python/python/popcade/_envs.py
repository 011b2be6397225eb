"""The Gymnasium environments: single ones, and vectors that step many games in one call."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, SupportsIndex, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from popcade import _native
from popcade._checks import U32, U64, optional, whole
from popcade._errors import PopcadeError
from popcade._game import Game, Policy, View
from popcade._level import LevelSources, load_levels
from popcade._replay import Replay

Observation = dict[str, NDArray[Any]]
"""``board`` and ``status``, and in Puyo ``pairs``."""

Info = dict[str, Any]
Flags = NDArray[np.bool_]
Reward = str | Mapping[str, float]
OnIllegal = Literal["ignore", "end", "raise"]
Agent = Callable[[Observation, NDArray[np.int8]], SupportsIndex]

RENDER_MODES = ["ansi", "human", "rgb_array"]
_MOST_ENVS = 1 << 20


class BaseEnv:
    """What single and vector environments share: settings, spaces, seeds and meanings."""

    _game: ClassVar[str]
    _has_new_generator = False
    np_random_seed: int

    def __init__(
        self,
        level: LevelSources | None = None,
        *,
        fit: LevelSources | None = None,
        reward: Reward | None = None,
        illegal: OnIllegal = "ignore",
        patience: int = 100,
        render_mode: str | None = None,
    ) -> None:
        """Each episode is one of `level`: a level, a folder or a list of them.

        The spaces have room for the levels of `fit` too. `reward` is a term, or weights by term.
        An illegal action is ignored, until `patience` in a row truncate the episode; or it ends
        the episode; or it raises.
        """
        self.levels = tuple(load_levels(self._game if level is None else level))
        """The levels that episodes are drawn from. ``info["level"]`` is an index into them."""
        covered = [*self.levels, *([] if fit is None else load_levels(fit))]
        for each in covered:
            if each.game == "puyo-versus" and self._game != "puyo-versus":
                raise PopcadeError(f"{each.label} is for two players: use popcade.puyo_versus_v0")
            if each.game != self._game:
                raise PopcadeError(f"{each.label} is a level of {each.game}, not of {self._game}")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise PopcadeError(f"render_mode must be one of {RENDER_MODES}, not {render_mode!r}")
        self.render_mode = render_mode
        if isinstance(reward, str):
            reward = {reward: 1.0}
        elif not isinstance(reward, Mapping | None):
            raise TypeError(f"reward is a term's name or a dict of weights, not {reward!r}")

        weights = None if reward is None else list(reward.items())
        terms = (weights, illegal, whole("patience", patience, 1, U32))
        encoding = _native.Encoding([each._native for each in covered])
        self._arena = _native.Arena(encoding, [each._native for each in self.levels], terms)
        highest, mask = encoding.highest()
        boxes = {key: spaces.Box(0, high, dtype=high.dtype.type) for key, high in highest.items()}
        self.observation_space: spaces.Space[Any] = spaces.Dict(dict(boxes))
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(mask))

    @property
    def np_random(self) -> np.random.Generator:
        """Gymnasium's generator. Once it is set, the next reset draws its seed from it."""
        return cast(gymnasium.Env[Any, Any], super()).np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random: np.random.Generator | None = generator
        self._np_random_seed: int | None = -1
        self._has_new_generator = True

    @property
    def planes(self) -> list[str]:
        """The name of each plane of ``observation["board"]``."""
        return self._arena.encoding().planes()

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

    def reseed(self, seed: int) -> None:
        """Sends the rest of each episode, and all that follow, another way."""
        self._arena.reseed(whole("seed", seed))

    def _reset(self, seeds: Mapping[int, int | None], options: Mapping[str, Any]) -> None:
        """Resets the games that `seeds` has a key for."""
        if unknown := [key for key in options if key != "level"]:
            warnings.warn(f"reset ignores the unknown options {unknown}", stacklevel=3)
        level = optional("level", options.get("level"), 0, len(self.levels) - 1)
        self._arena.reset([(at, self._game_seed(at, seed)) for at, seed in seeds.items()], level)
        self._has_new_generator = False

    def _game_seed(self, index: int, seed: int | None) -> int | None:
        """None goes on to the next episode. Gymnasium's own seeds have 128 bits, and are folded."""
        if seed is None and self._has_new_generator:
            return int(self.np_random.integers(2**52))
        if seed is None and self._arena.has_started():
            return None
        seed = self.np_random_seed + index if seed is None else whole("seed", seed, 0, math.inf)
        return seed if seed <= U64 else seed % 2**53

    def _render(self, count: int) -> tuple[Any, ...] | None:
        if self.render_mode == "rgb_array":
            return tuple(map(self._arena.image, range(count)))
        views = (Game._of(self._arena.episode(index, False)).view() for index in range(count))
        if self.render_mode == "human":
            print(*views, sep="\n")
        return tuple(map(str, views)) if self.render_mode == "ansi" else None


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


class SingleEnv(BaseEnv, gymnasium.Env[Observation, Any]):
    """One game at a time."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts an episode, which has `seed` itself. ``options={"level": i}`` picks its level."""
        super().reset(seed=optional("seed", seed, 0, math.inf))
        self._reset({0: seed}, options or {})
        if self.render_mode == "human":
            self.render()
        return self._arena.observe_one()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Plays a move to the end of its cascade."""
        transition = self._arena.step_one(action)
        if self.render_mode == "human":
            self.render()
        return transition

    def render(self) -> Any:
        """The board as text or as an image; or, for a human, prints it."""
        frames = self._render(1)
        return frames and frames[0]

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        _, info = self._arena.observe_one()
        return np.asarray(info["action_mask"], dtype=np.bool_)

    def suggest(self, bot: str = "greedy") -> int:
        """The action of a standard bot."""
        return self._arena.suggest(bot).item()

    def game(self, *, previous: bool = False) -> Game:
        """A copy of this episode's game, or of the one before."""
        return Game._of(self._arena.episode(0, previous))

    def replay(self, *, previous: bool = False) -> Replay:
        """This episode so far, or the one before."""
        return self.game(previous=previous).replay()


class Match3Env(SingleEnv):
    """``popcade/Match3-v0``. An action swaps two neighbours."""

    _game = "match3"


class PuyoEnv(SingleEnv):
    """``popcade/Puyo-v0``. An action is one of the 22 placements of a pair."""

    _game = "puyo"


class NativeVectorEnv(BaseEnv, VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games, which go exactly as that many single environments would."""

    metadata = {**SingleEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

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
        super().__init__(
            level,
            fit=fit,
            reward=reward,
            illegal=illegal,
            patience=patience,
            render_mode=render_mode,
        )
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_ENVS)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self.observation_space
        self.single_action_space = self.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Starts episodes: game i has ``seed + i``. `options` takes `level` and `reset_mask`."""
        options = dict(options or {})
        mask = np.asarray(options.pop("reset_mask", [True] * self.num_envs))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise PopcadeError(f"reset_mask must be {self.num_envs} booleans")
        if not mask.all() and not self._arena.has_started():
            raise ResetNeeded("the first reset must be of every environment")
        if seed is not None and not isinstance(seed, Iterable):
            first = whole("seed", seed, 0, math.inf)
            super().reset(seed=first)
            seed = range(first, first + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else list(seed)
        if len(seeds) != self.num_envs:
            raise PopcadeError(f"there are {len(seeds)} seeds for {self.num_envs} environments")
        self._reset({index: each for index, each in enumerate(seeds) if mask[index]}, options)
        observation, info = self._arena.observe(self._resets_on_next_step)
        return observation, self._mark(info, mask)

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
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (terminated | truncated).any():
            observation, info = self._start_anew(terminated | truncated, observation, info)
        else:
            self._mark(info)
        if self.render_mode == "human":
            self.render()
        return observation, rewards, terminated, truncated, info

    def render(self) -> Any:
        """Each board as text or as an image; or, for a human, prints them."""
        return self._render(self.num_envs)

    def action_masks(self) -> Flags:
        """The legal actions of each game."""
        _, info = self._arena.observe(self._resets_on_next_step)
        return np.asarray(info["action_mask"], dtype=np.bool_)

    def suggest(self, bot: str = "greedy") -> NDArray[np.int64]:
        """The action of a standard bot in each game."""
        return self._arena.suggest(bot)

    def game(self, index: int, *, previous: bool = False) -> Game:
        """A copy of one environment's game, or of the one before it."""
        return Game._of(self._arena.episode(whole("index", index, 0, self.num_envs - 1), previous))

    def replay(self, index: int, *, previous: bool = False) -> Replay:
        """One environment's episode so far, or the one before it."""
        return self.game(index, previous=previous).replay()

    @property
    def _resets_on_next_step(self) -> bool:
        return self.autoreset_mode is AutoresetMode.NEXT_STEP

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
        self._arena.reset([(index, None) for index in ended], None)
        observation, info = self._arena.observe(False)
        finals = {"final_obs": final, "final_info": self._mark(ending, over)}
        return observation, self._mark(info) | self._mark(finals, over)


class Match3VectorEnv(NativeVectorEnv):
    """``gymnasium.make_vec("popcade/Match3-v0", num_envs)``."""

    _game = "match3"


class PuyoVectorEnv(NativeVectorEnv):
    """``gymnasium.make_vec("popcade/Puyo-v0", num_envs)``."""

    _game = "puyo"
