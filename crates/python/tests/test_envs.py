import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import popcade
from conftest import LEVELS, MATCH3_LEVELS, PUZZLE, SMALL, assert_same

IDS = ["popcade/Match3-v0", "popcade/Puyo-v0"]
RED, BLUE, NO_MATCH = 0, 3, 2


def run(env, steps, bot="random"):
    """Plays on through resets, and returns all that the environment said."""
    said = []
    for _ in range(steps):
        said.append(env.step(env.unwrapped.suggest(bot)))
        if said[-1][2]:
            said.append(env.reset())
    return said


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        (IDS[0], {}),
        (IDS[0], {"level": MATCH3_LEVELS, "illegal": "end"}),
        (IDS[1], {}),
        (IDS[1], {"level": ["puyo", PUZZLE]}),
    ],
)
def test_gymnasium_has_no_complaint(name, settings):
    check_env(gymnasium.make(name, **settings).unwrapped)


@pytest.mark.parametrize(("name", "level"), [(IDS[0], "match3"), (IDS[1], "puyo")])
def test_an_episode_is_the_game_of_the_command_line(cli, tmp_path, name, level):
    env, total, is_over = gymnasium.make(name, reward="score"), 0, False
    env.reset(seed=12)
    while not is_over:
        _, reward, is_over, _, info = env.step(env.unwrapped.suggest("greedy"))
        total += reward
    env.reset()
    env.unwrapped.replay(previous=True).save(tmp_path / "ours.pop")
    (line,) = cli.json("record", level, "--bot", "greedy", "--seed", 12, "-o", "theirs.pop")
    assert total == info["score"] == line["score"] > 0
    assert info["is_success"] == (line["outcome"] == "won")
    assert cli.run("diff", "ours.pop", "theirs.pop").returncode == 0
    assert cli.run("verify", "ours.pop", "--seed", 12, "--setup", level).returncode == 0


@pytest.mark.parametrize(
    ("reward", "expected"),
    [
        (None, [0, 0.5, 0.5]),
        ("score", [0, 3, 3]),
        ("tiles", [0, 3, 3]),
        ("win", [0, 0, 1]),
        ("loss", [0, 0, 0]),
        ("moves_left", [0, 0, 3]),
        ({"illegal": -2, "move": -0.25, "win": 10}, [-2, -0.25, 9.75]),
    ],
)
def test_match3_rewards(reward, expected):
    env = popcade.Match3Env(SMALL, reward=reward)
    env.reset(seed=0)
    assert [env.step(action)[1] for action in (NO_MATCH, RED, BLUE)] == expected


@pytest.mark.parametrize(
    ("reward", "moves", "expected"),
    [
        (None, ["23", "43"], [0, 1]),
        ("loss", ["1N", "1N"], [0, 1]),
        ("chain", ["23", "43"], [0, 2]),
    ],
)
def test_puzzle_rewards(reward, moves, expected):
    env = popcade.PuyoEnv(PUZZLE, reward=reward)
    env.reset(seed=0)
    assert [env.step(env.move_to_action(move))[1] for move in moves] == expected


def test_an_ignored_action_changes_nothing_until_patience_runs_out():
    env = popcade.Match3Env(SMALL, patience=2)
    before, _ = env.reset(seed=0)
    after, _, *flags, info = env.step(NO_MATCH)
    assert_same(after, before)
    assert (flags, info["illegal"]) == ([False, False], True)
    assert not env.step(RED)[4]["illegal"]
    assert [env.step(NO_MATCH)[2:4] for _ in range(2)] == [(False, False), (False, True)]
    with pytest.raises(ResetNeeded):
        env.step(BLUE)


def test_an_illegal_action_can_end_the_episode_or_raise():
    env = popcade.Match3Env(SMALL, illegal="end", reward={"illegal": -1, "loss": -10})
    env.reset(seed=0)
    assert env.step(NO_MATCH)[1:4] == (-11, True, False)
    env = popcade.Match3Env(SMALL, illegal="raise")
    with pytest.raises(ResetNeeded):
        env.step(RED)
    env.reset(seed=0)
    with pytest.raises(popcade.IllegalMoveError, match="makes no match"):
        env.step(NO_MATCH)
    for action in (-1, 10):
        with pytest.raises(ValueError, match="they are 0 to 9"):
            env.step(action)
    assert env.step(np.array(RED))[1] == 0.5


def test_levels_are_drawn_evenly_or_picked():
    env = popcade.Match3Env(MATCH3_LEVELS[:3])
    env.reset(seed=1)
    counts = np.bincount([env.reset()[1]["level"] for _ in range(900)])
    assert abs(counts - 300).max() < 60, "four standard deviations"
    assert env.reset(options={"level": 2})[1]["level"] == 2
    assert env.game().level == popcade.load_level(MATCH3_LEVELS[2])
    with pytest.raises(ValueError, match="level must be from 0 to 2"):
        env.reset(options={"level": 3})


@pytest.mark.parametrize("name", IDS)
def test_copies_keep_the_state_and_can_be_reseeded(name):
    env = gymnasium.make(name)
    env.reset(seed=4)
    run(env, 70)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    reseeded = [copy.deepcopy(env), copy.deepcopy(env)]
    for each in reseeded:
        each.unwrapped.reseed(99)
        assert each.unwrapped.game().table() == env.unwrapped.game().table()
    reseeded[1] = pickle.loads(pickle.dumps(reseeded[1]))
    for each in copies:
        assert each.unwrapped.replay(previous=True) == env.unwrapped.replay(previous=True)

    future, other = run(env, 60, "first"), run(reseeded[0], 60, "first")
    assert_same([run(each, 60, "first") for each in copies], [future, future])
    assert_same(run(reseeded[1], 60, "first"), other)
    with pytest.raises(AssertionError):
        assert_same(other, future)


def test_unseeded_environments_differ():
    boards = {popcade.Match3Env().reset()[0]["board"].tobytes() for _ in range(3)}
    assert len(boards) == 3


def test_rendering(capsys):
    env = popcade.Match3Env([SMALL, LEVELS / "09-beach.toml"], render_mode="rgb_array")
    frames = [(env.reset(options={"level": level}), env.render())[1] for level in (0, 1)]
    assert frames[0].shape == frames[1].shape
    red, green = frames[0][16, 16], frames[0][16, 48]
    assert (red.argmax(), green.argmax()) == (0, 1)
    env = popcade.Match3Env(SMALL, render_mode="human")
    env.reset()
    assert capsys.readouterr().out == f"{popcade.Game(SMALL)}\n"


def test_an_agent_is_playtested_on_any_level_that_fits():
    env = popcade.Match3Env(MATCH3_LEVELS)
    policy = pickle.loads(pickle.dumps(env.as_policy(last_legal)))
    held_out = popcade.load_level(MATCH3_LEVELS[2]).replace(moves=15)
    (report,) = popcade.playtest(held_out, policy, games=5)
    alone, score = popcade.Match3Env(held_out), 0
    for seed in range(5):
        (observation, info), is_over = alone.reset(seed=seed), False
        while not is_over:
            observation, _, is_over, _, info = alone.step(
                last_legal(observation, info["action_mask"])
            )
        score += info["score"]
    assert (report.bot, report.mean_score) == ("last_legal", score / 5)
    with pytest.raises(popcade.PopcadeError, match="does not fit the environment: its board"):
        popcade.playtest("match3", popcade.Match3Env(SMALL).as_policy(last_legal))


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"level": "puyo"}, "a level of puyo, not of match3"),
        ({"level": "puyo-versus"}, "for two players: use popcade.puyo_versus_v0"),
        ({"level": []}, "no levels"),
        ({"reward": "scor"}, "did you mean `score`"),
        ({"reward": "chain"}, "match3 has no reward `chain`"),
        ({"reward": {"win": float("nan")}}, "must be finite"),
        ({"illegal": "punish"}, "'ignore', 'end' or 'raise'"),
        ({"render_mode": "3d"}, "render_mode must be"),
        ({"level": popcade.Level("match3").replace(moves=0)}, "over before its first move"),
    ],
)
def test_bad_settings_are_explained(settings, cause):
    with pytest.raises(popcade.PopcadeError, match=cause):
        popcade.Match3Env(**settings).reset()
