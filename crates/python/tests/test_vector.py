import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, FlattenObservation, RecordEpisodeStatistics

import popcade
from conftest import MATCH3_LEVELS, PUZZLE, SMALL, assert_same

CASES = [("popcade/Match3-v0", MATCH3_LEVELS), ("popcade/Puyo-v0", ["puyo", PUZZLE])]


@pytest.mark.parametrize(("name", "levels"), CASES, ids=["match3", "puyo"])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_goes_as_gymnasiums_own_vector_of_single_environments(name, levels, mode):
    settings = {"level": levels, "patience": 2, "reward": {"progress": 1, "illegal": -1}}
    ours = gymnasium.make_vec(name, 5, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **settings)
    assert isinstance(ours, popcade.Match3VectorEnv | popcade.PuyoVectorEnv)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    native, ours, theirs = ours, DictInfoToList(ours), DictInfoToList(theirs)
    assert_same(ours.reset(seed=8), theirs.reset(seed=8))

    rng, endings = np.random.default_rng(0), 0
    for _ in range(150):
        wild = rng.integers(native.single_action_space.n, size=5)
        actions = np.where(rng.random(5) < 0.2, wild, native.suggest("random"))
        step, expected = ours.step(actions), theirs.step(actions)
        over = step[2] | step[3]
        if mode is AutoresetMode.NEXT_STEP:
            for index in np.flatnonzero(over):
                expected[4][index]["action_mask"][:] = 1
        assert_same(step, expected)
        assert step[0] in native.observation_space
        endings += over.sum()
        if mode is AutoresetMode.DISABLED and over.any():
            assert_same(*(envs.reset(options={"reset_mask": over})[0] for envs in (ours, theirs)))
    assert endings > 10


def test_a_refused_step_moves_no_game():
    envs = popcade.Match3VectorEnv(SMALL, 2, illegal="raise", autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=[5, None])
    for actions in ([0, 2], [0, 10], [0], [0.0, 0.0], [[0, 0]]):
        with pytest.raises(popcade.PopcadeError):
            envs.step(actions)
    assert (envs.game(0).seed, envs.game(0).moves_played) == (5, 0)
    envs.step(np.array([0, 9, 0, 9], np.uint8)[::2])
    assert envs.step([3, 3])[2].all()
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_every_episode_can_be_saved(mode):
    envs, saved = popcade.Match3VectorEnv(num_envs=3, autoreset_mode=mode), 0
    envs.reset(seed=0)
    for _ in range(60):
        _, _, terminated, _, info = envs.step(envs.suggest("target"))
        for index in np.flatnonzero(terminated):
            replay = envs.replay(index, previous=mode is AutoresetMode.SAME_STEP)
            score = info.get("final_info", info)["score"][index]
            assert popcade.verify(replay, level="match3", score=score)
            saved += 1
    assert saved >= 6


def test_copies_keep_the_state_and_can_be_reseeded():
    def run(envs):
        return [envs.step(envs.suggest("random")) for _ in range(40)]

    envs = gymnasium.make_vec("popcade/Match3-v0", 4, level=MATCH3_LEVELS)
    envs.reset(seed=1)
    run(envs)
    copied, pickled, reseeded = (
        copy.deepcopy(envs),
        pickle.loads(pickle.dumps(envs)),
        copy.deepcopy(envs),
    )
    reseeded.reseed(2)
    future = run(envs)
    assert_same([run(copied), run(pickled)], [future, future])
    with pytest.raises(AssertionError):
        assert_same(run(reseeded), future)


def test_gymnasiums_wrappers_work():
    native = gymnasium.make_vec("popcade/Match3-v0", 2, level=SMALL, render_mode="ansi")
    envs = FlattenObservation(RecordEpisodeStatistics(native))
    envs.reset(seed=0)
    assert envs.render() == (str(popcade.Game(SMALL)),) * 2
    assert native.action_masks().nonzero()[1].tolist() == [0, 3, 0, 3]
    envs.step(np.array([0, 3]))
    observation, *_, info = envs.step(np.array([3, 2]))
    assert observation.shape == (2, 5 * 2 * 4 + 3)
    assert info["episode"]["r"][0] == 1
