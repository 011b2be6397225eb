"""Two-player Puyo as a PettingZoo environment. It needs ``pip install pettingzoo``."""

from __future__ import annotations

import copy
from typing import Any, SupportsIndex

import gymnasium
from gymnasium import spaces

from popcade._envs import RENDER_MODES, Agent, OnIllegal, Reward, SingleEnv
from popcade._game import Game, Policy
from popcade._level import LevelSources
from popcade._replay import Replay

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "popcade.puyo_versus_v0 needs PettingZoo: pip install pettingzoo", name=error.name
    ) from error

__all__ = ["env", "raw_env"]

_AGENTS = ["player_0", "player_1"]


class _Matches(SingleEnv):
    """The matches themselves, in which each action is that of the seat to move."""

    _game = "puyo-versus"


class raw_env(AECEnv[str, dict[str, Any], Any]):
    """The agents ``player_0`` and ``player_1`` have seats 0 and 1.

    The one whose decision is next on the clock acts, so it may act several times in a row.
    """

    metadata = {  # noqa: RUF012
        "name": "puyo_versus_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        level: LevelSources | None = None,
        *,
        reward: Reward | None = None,
        illegal: OnIllegal = "ignore",
        patience: int = 100,
        render_mode: str | None = None,
    ) -> None:
        """Takes what `popcade.PuyoEnv` does, but `fit`. By default a win gives 1 and a loss -1."""
        self._matches = _Matches(
            level, reward=reward, illegal=illegal, patience=patience, render_mode=render_mode
        )
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        actions = self._matches.action_space
        mask = spaces.MultiBinary(len(self._matches._arena.encoding().highest()[1]))
        seen = spaces.Dict({"observation": self._matches.observation_space, "action_mask": mask})
        # Copies, so that seeding one agent's space leaves the other's alone.
        self.observation_spaces = {agent: copy.deepcopy(seen) for agent in _AGENTS}
        self.action_spaces = {agent: copy.deepcopy(actions) for agent in _AGENTS}

    @property
    def planes(self) -> list[str]:
        """The name of each plane of ``board``."""
        return self._matches.planes

    @property
    def gauges(self) -> list[str]:
        """The name of each number of ``status``."""
        return self._matches.gauges

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        """``observation``, a dict of ``board``, ``pairs`` and ``status``; and ``action_mask``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        """The 22 placements of a pair."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a match, which has `seed` itself. ``options={"level": i}`` picks its level."""
        known = {key: value for key, value in (options or {}).items() if key == "level"}
        self._matches.reset(seed=seed, options=known)
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self._begin_turn(terminated=False, truncated=False)

    def step(self, action: SupportsIndex | None) -> None:
        """Takes the selected agent's decision, and runs the clock to the next one."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is still playing, so its action cannot be None")
        rewards, terminated, truncated = self._matches._arena.step_match(action)
        self.rewards = dict(zip(_AGENTS, rewards, strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self._begin_turn(terminated, truncated)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        """Both sides, the agent's own first. Its mask is all 0 unless it is to act."""
        observation, mask = self._matches._arena.observe_seat(_AGENTS.index(agent))
        return {"observation": observation, "action_mask": mask}

    def render(self) -> Any:
        """Both fields as text or as an image; or, for a human, prints them."""
        return self._matches.render()

    def close(self) -> None:
        """It holds nothing to release."""

    def suggest(self, bot: str = "greedy") -> int:
        """The action of a standard bot in the selected agent's seat."""
        return self._matches.suggest(bot)

    def action_to_move(self, action: SupportsIndex) -> str:
        """The move that an action stands for, as `Game.play` takes it."""
        return self._matches.action_to_move(action)

    def move_to_action(self, move: str) -> int:
        """The action that stands for a move."""
        return self._matches.move_to_action(move)

    def as_policy(self, agent: Agent) -> Policy:
        """Makes a policy for `playtest` of a function from ``observation`` and mask to action."""
        return self._matches.as_policy(agent)

    def reseed(self, seed: int) -> None:
        """Sends the rest of this match, and all that follow, another way."""
        self._matches.reseed(seed)

    def game(self, *, previous: bool = False) -> Game:
        """A copy of this match, or of the one before."""
        return self._matches.game(previous=previous)

    def replay(self, *, previous: bool = False) -> Replay:
        """This match so far, or the one before."""
        return self._matches.replay(previous=previous)

    def _begin_turn(self, terminated: bool, truncated: bool) -> None:
        seat, infos = self._matches._arena.match_infos()
        self.agent_selection = _AGENTS[seat]
        self.infos = dict(zip(_AGENTS, infos, strict=True))
        self.terminations = dict.fromkeys(_AGENTS, terminated)
        self.truncations = dict.fromkeys(_AGENTS, truncated)


def env(level: LevelSources | None = None, **settings: Any) -> AECEnv[str, dict[str, Any], Any]:
    """A `raw_env` that explains a call made out of order, as PettingZoo's own do."""
    return OrderEnforcingWrapper(raw_env(level, **settings))
