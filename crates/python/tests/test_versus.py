"""Two-player Puyo: the PettingZoo environment, and opponents in playtests and recordings."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import popcade
from conftest import assert_same
from popcade import puyo_versus_v0

# Seat 0 fires three steps with 1N: 1,000 points, which make 14 of garbage.
STAIRS = "game = 'puyo-versus'\npairs = 'RY GB'\nseat_0.board = '.B..../RYB.../RYB.../RYB...'"


def play_out(env, act):
    """Each agent's sum of rewards."""
    totals = dict.fromkeys(env.possible_agents, 0.0)
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last()
        totals[agent] += reward
        env.step(None if terminated or truncated else act(agent))
    return totals


def last_move(view):
    return view.legal_moves()[-1]


# The checker objects to the empty mask of an agent whose match is over, as it does in chess.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("make", [puyo_versus_v0.env, puyo_versus_v0.raw_env])
def test_it_passes_pettingzoos_checkers(make):
    from pettingzoo.test import api_test, seed_test

    api_test(make(), num_cycles=200)
    seed_test(make, num_cycles=200)


def test_only_that_module_needs_pettingzoo():
    without = "import sys; sys.modules['pettingzoo'] = None; import popcade; print('fine')"
    script = f"{without}; import popcade.puyo_versus_v0"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "fine\n"
    assert "needs PettingZoo" in result.stderr


def test_each_agent_sees_its_own_side_first():
    env = puyo_versus_v0.raw_env(STAIRS)
    env.reset(seed=0)
    first, second = (env.observe(agent) for agent in env.agents)
    assert env.planes[0] == "red"
    assert env.planes[6] == "opponent_red"
    board = first["observation"]["board"]
    assert np.argwhere(board[0]).tolist() == [[10, 0], [11, 0], [12, 0]]
    assert not board[6:].any()
    assert_same(second["observation"]["board"], np.roll(board, 6, axis=0))
    assert first["observation"]["pairs"].argmax(axis=2).tolist() == [[0, 3], [1, 2], [0, 3]] * 2
    assert (first["action_mask"].sum(), second["action_mask"].sum()) == (22, 0)


def test_a_move_that_has_not_landed_is_not_shown():
    seen = []
    for move in ["1N", "65"]:
        env = puyo_versus_v0.raw_env()
        env.reset(seed=0)
        env.step(env.move_to_action(move))
        seen.append(env.last())
    assert_same(*seen)


def test_a_running_chain_is_shown_and_rewards_its_own_seat():
    env = puyo_versus_v0.raw_env(STAIRS, reward={"garbage": 1, "score": 0.001})
    env.reset(seed=0)
    for move in ["1N", "3N"]:
        env.step(env.move_to_action(move))
    assert env.agent_selection == "player_1"
    status = dict(zip(env.gauges, env.last()[0]["observation"]["status"], strict=True))
    assert status["opponent_chain_garbage"] == pytest.approx(14 / 144)
    assert env.game().side(0).chain_garbage == 14
    for move in ["4N", "2N", "5N", "1N"]:
        env.step(env.move_to_action(move))
    assert env.agent_selection == "player_0"
    assert env.last()[1] == pytest.approx(14 + 1)


def test_a_win_gives_one_and_a_loss_takes_one():
    env = puyo_versus_v0.env()
    env.reset(seed=0)
    columns = {"player_0": iter(["3N"] * 99), "player_1": iter(["1N", "2N", "5N", "6N"] * 99)}
    totals = play_out(env, lambda agent: env.unwrapped.move_to_action(next(columns[agent])))
    assert totals == {"player_0": -1, "player_1": 1}


def test_an_illegal_action_can_forfeit_the_match():
    walls = "/".join([".O.O.."] * 13)
    env = puyo_versus_v0.env(f"game = 'puyo-versus'\nseat_0.board = '{walls}'", illegal="end")
    env.reset(seed=0)
    assert play_out(env, lambda _: 0) == {"player_0": -1, "player_1": 1}


def test_following_a_bot_plays_the_recorded_match_and_copies_go_alike():
    recorded = popcade.record("puyo-versus", "random", seed=5).resume().moves
    env = puyo_versus_v0.raw_env(render_mode="rgb_array")
    env.reset(seed=5)
    for _ in range(3):
        env.step(env.suggest("random"))
    game = pickle.loads(pickle.dumps(env.game()))
    for each in [pickle.loads(pickle.dumps(env)), copy.deepcopy(env), env]:
        play_out(each, lambda _, each=each: each.suggest("random"))
        assert each.game().moves == recorded
    while game.outcome is None:
        game.play(game.suggest("random"))
    assert game.moves == recorded
    assert env.render().shape[1] == 2 * 7 * 32


def test_a_playtest_against_an_opponent_is_that_of_the_command_line(cli):
    (ours,) = popcade.playtest("puyo-versus", "greedy", opponent="random", games=8)
    arguments = "--bot", "greedy", "--opponent", "random", "--games", 8
    (theirs,) = cli.json("playtest", "puyo-versus", *arguments)
    assert {key: theirs[key] for key in ours} == dict(ours)
    assert ours.wins + ours.losses + ours.draws == 8


def test_a_policy_can_have_either_seat():
    def first_move(view):
        return view.legal_moves()[0]

    standard = popcade.record("puyo-versus", last_move, opponent="first")
    assert popcade.record("puyo-versus", last_move, opponent=first_move) == standard
    assert popcade.record("puyo-versus", "first", opponent=last_move) != standard
    (report,) = popcade.playtest("puyo-versus", "random", opponent=last_move, games=6)
    (mirror,) = popcade.playtest("puyo-versus", last_move, opponent="random", games=6)
    assert (report.opponent, mirror.opponent) == ("last_move", "random")
    with ThreadPoolExecutor() as executor:
        split = popcade.playtest(
            "puyo-versus", "random", opponent=last_move, games=6, executor=executor
        )
    assert split[0] == report


def test_an_opponents_mistake_is_raised():
    with pytest.raises(ZeroDivisionError):
        popcade.playtest("puyo-versus", "first", opponent=lambda _: str(1 / 0), games=2)
    with pytest.raises(popcade.IllegalMoveError, match="the opponent chose `1N`"):
        popcade.record("puyo-versus", "greedy", opponent=lambda _: "1N")
    with pytest.raises(popcade.PopcadeError, match="needs a level of puyo-versus"):
        popcade.record("puyo", opponent="random")
    with pytest.raises(popcade.PopcadeError, match="a program cannot be the bot"):
        popcade.record("puyo-versus", opponent="exec:true")


def test_a_policy_can_imagine_a_match():
    view = popcade.Game(STAIRS).view()
    later = view.imagine("1N").imagine("3N")
    assert (later.seat, later.side(0).score) == (1, 40)
    assert view.side(0).score == 0
