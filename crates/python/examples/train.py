"""Trains a match-3 policy by REINFORCE, with NumPy alone, and playtests it beside two bots.

The policy is a small network that scores each legal swap from the cells around it.
"""

import argparse
import time
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import popcade

Array = NDArray[Any]
GAMES, HIDDEN, LEARNING_RATE = 128, 32, 0.004


class Agent:
    def __init__(self, envs: popcade.Match3VectorEnv, rng: np.random.Generator) -> None:
        observation, info = envs.reset(seed=int(rng.integers(2**52)))
        # A move reads `row,column row,column`. Its window is centred on the upper left cell.
        moves = map(envs.action_to_move, range(info["action_mask"].shape[1]))
        cells = np.array([move.replace(" ", ",").split(",") for move in moves], int)
        self.rows, self.columns = np.minimum(cells[:, :2], cells[:, 2:]).T
        self.is_vertical = cells[:, 0] != cells[:, 2]
        inputs = self.features(observation, info["action_mask"]).shape[1]
        shapes = [(inputs, HIDDEN), (HIDDEN,)]
        self.weights = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]

    def features(self, observation: popcade.Observation, mask: Array) -> Array:
        """A row for each legal swap: the 6x6 cells around it, turned so that it lies across."""
        games, actions = mask.nonzero()
        board = np.pad(observation["board"], ((0, 0), (0, 0), (2, 3), (2, 3)))
        windows = sliding_window_view(board, (6, 6), axis=(2, 3))
        seen = windows[games, :, self.rows[actions], self.columns[actions]]
        turned = self.is_vertical[actions]
        seen[turned] = seen[turned].swapaxes(2, 3)
        return np.hstack([seen.reshape(len(games), -1), observation["status"][games]])

    def logits(self, features: Array, mask: Array) -> tuple[Array, Array]:
        hidden = np.maximum(features @ self.weights[0], 0)
        logits = np.full(mask.shape, -np.inf, np.float32)
        logits[mask.nonzero()] = hidden @ self.weights[1]
        return logits, hidden

    def __call__(self, observation: popcade.Observation, mask: Array) -> int:
        batch = {key: array[None] for key, array in observation.items()}
        return int(self.logits(self.features(batch, mask[None]), mask[None])[0].argmax())


def train(envs: popcade.Match3VectorEnv, steps: int, seed: int) -> Agent:
    rng = np.random.default_rng(seed)
    agent = Agent(envs, rng)
    squares = [np.zeros_like(weights) for weights in agent.weights]
    observation, info = envs.reset()
    for step in range(1, steps + 1):
        mask = info["action_mask"]
        features = agent.features(observation, mask)
        logits, hidden = agent.logits(features, mask)
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
        observation, rewards, _, _, info = envs.step(actions)

        # Each action is made likelier by as much as its reward beat the others'.
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        push = -odds / odds.sum(axis=1, keepdims=True)
        push[np.arange(GAMES), actions] += 1
        push = (push * (rewards - rewards.mean())[:, None])[mask.nonzero()].astype(np.float32)
        gradients = [features.T @ (np.outer(push, agent.weights[1]) * (hidden > 0)), push @ hidden]
        for weights, square, gradient in zip(agent.weights, squares, gradients, strict=True):
            square += (gradient**2 - square) / min(step, 100)  # RMSProp
            weights += LEARNING_RATE * (1 - step / steps) * gradient / (np.sqrt(square) + 1e-8)
    return agent


def main() -> popcade.Reports:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", nargs="?", default="match3")
    parser.add_argument("--steps", type=int, default=3000, help=f"of {GAMES} games at once")
    parser.add_argument("--games", type=int, default=1000, help="in the playtest")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    envs = popcade.Match3VectorEnv(options.level, GAMES, autoreset_mode="SameStep")
    agent = train(envs, options.steps, options.seed)
    print(f"trained on {options.steps * GAMES:,} moves in {time.process_time():.0f} s of CPU")
    bots: list[str | popcade.Policy] = ["random", "target", envs.as_policy(agent)]
    return popcade.playtest(options.level, bots, games=options.games, overtime=0)


if __name__ == "__main__":
    print(main())
