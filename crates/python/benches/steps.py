"""Steps per second of CPU time, beside tile-match-gym's: ``pip install tile-match-gym`` first.

Both play random legal moves on a 9x9 board of six colours with specials, 25 to an episode. The
time covers choosing the action, the observation, the legal actions and resets.
"""

import argparse
import importlib
import random
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

import popcade

SIDE, COLORS, MOVES = 9, 6, 25
LEVEL = popcade.Level(f'game = "match3"\nmoves = {MOVES}\ncolors = {COLORS}')

# Plays for a short while, and returns the number of moves made.
Player = Callable[[], int]


def single(env: gymnasium.Env[Any, Any], legal: Callable[[dict[str, Any]], Any]) -> Player:
    env.reset(seed=0)
    choose = random.Random(0).choice

    def play_episode() -> int:
        _, info = env.reset()
        moves, is_over = 0, False
        while not is_over:
            _, _, is_over, _, info = env.step(choose(legal(info)))
            moves += 1
        return moves

    return play_episode


def vector(envs: popcade.Match3VectorEnv | popcade.PuyoVectorEnv) -> Player:
    envs.reset(seed=0)
    resetting = 0

    def step_all() -> int:
        nonlocal resetting
        # A step that only starts the next episode is no move.
        moves = envs.num_envs - resetting
        _, _, terminated, _, _ = envs.step(envs.suggest("random"))
        resetting = int(np.count_nonzero(terminated))
        return moves

    return step_all


def tile_match_gym() -> Player:
    peer = importlib.import_module("tile_match_gym.tile_match_env")
    specials = ["vertical_laser", "horizontal_laser", "bomb"]
    env = peer.TileMatchEnv(SIDE, SIDE, COLORS, MOVES, ["cookie"], specials, seed=0)
    return single(env, lambda info: info["effective_actions"])


def rate(player: Player, seconds: float) -> float:
    start, moves = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        moves += player()
    return moves / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each row in each round")
    parser.add_argument("--alone", action="store_true", help="leave out tile-match-gym")
    options = parser.parse_args()

    def masked(info: dict[str, Any]) -> Any:
        return info["action_mask"].nonzero()[0].tolist()

    players = {} if options.alone else {"tile-match-gym": tile_match_gym()}
    players |= {
        "Match3-v0": single(gymnasium.make("popcade/Match3-v0", level=LEVEL), masked),
        "Match3-v0, 64 at once": vector(popcade.Match3VectorEnv(LEVEL, 64)),
        "Match3-v0, 256 at once": vector(popcade.Match3VectorEnv(LEVEL, 256)),
        "Match3-v0, 4,096 at once": vector(popcade.Match3VectorEnv(LEVEL, 4096)),
        "Puyo-v0": single(gymnasium.make("popcade/Puyo-v0"), masked),
        "Puyo-v0, 256 at once": vector(popcade.PuyoVectorEnv("puyo", 256)),
    }
    # The best round counts, which leaves out Numba's compiling and the machine's other work.
    best = dict.fromkeys(players, 0.0)
    for _ in range(options.rounds):
        for name, player in players.items():
            best[name] = max(best[name], rate(player, options.seconds))
    for name, steps in best.items():
        peer = best.get("tile-match-gym") if name.startswith("Match3") else None
        print(f"{name:26}{steps:12,.0f} steps/s" + (f"{steps / peer:8,.0f}x" if peer else ""))


if __name__ == "__main__":
    main()
