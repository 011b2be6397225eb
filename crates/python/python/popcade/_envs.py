"""The Gymnasium environments."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from popcade._base_env import (
    RENDER_MODES,
    BaseEnv,
    Info,
    Observation,
    OnIllegal,
    Reward,
    fresh_seed,
)
from popcade._checks import optional, whole
from popcade._game import Game
from popcade._level import LevelSources
from popcade._replay import Replay


class SingleEnv(BaseEnv, gymnasium.Env[Observation, Any]):
    """One game at a time."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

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
        super().__init__(level, fit, reward, illegal, patience, render_mode)
        self.observation_space, self.action_space = self._spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts an episode, which has `seed` itself. ``options={"level": i}`` picks its level."""
        seed, level = optional("seed", seed), self._chosen_level(options)
        super().reset(seed=seed)
        if seed is None and not self._arena.has_started():
            seed = fresh_seed(self.np_random)
        self._arena.reset([(0, seed)], level)
        if self.render_mode == "human":
            self.render()
        return self._arena.observe_one(0)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Plays a move to the end of its cascade."""
        transition = self._arena.step_one(action)
        if self.render_mode == "human":
            self.render()
        return transition

    def render(self) -> Any:
        """The board as text or as an image; or, for a human, prints it."""
        if self.render_mode == "human":
            print(self._frame(0))
        return None if self.render_mode in (None, "human") else self._frame(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        _, info = self._arena.observe_one(0)
        return np.asarray(info["action_mask"], dtype=np.bool_)

    def suggest(self, bot: str = "greedy") -> int:
        """The action of a standard bot."""
        return self._arena.suggest_one(bot)

    def reseed(self, seed: int) -> None:
        """Sends the rest of this episode, and all that follow, another way."""
        self._arena.reseed(whole("seed", seed))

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
