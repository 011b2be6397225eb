import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas as pd
import polars as pl
import pytest

import popcade
from conftest import LEVELS, SMALL

SOURCES = [LEVELS / "03-jelly.toml", "match3", "puyo", "maid"]


def any_move(view):
    return view.choice(view.legal_moves())


def test_reports_are_those_of_the_command_line(cli):
    reports = popcade.playtest(SOURCES, ["random", "target:0.9"], games=200, seed=11)
    lines = cli.json("playtest", *SOURCES, "--bot", "random,target:0.9", "--games=200", "--seed=11")
    assert len(reports) == len(lines) == 8
    for report, line in zip(reports, lines, strict=True):
        assert dict(report) == {key: line[key] for key in report}
        assert all(getattr(report, key) == line[key] for key in popcade.Report.__annotations__)
    assert pickle.loads(pickle.dumps(reports)) == reports


def test_other_move_limits_are_what_playing_them_gives():
    level = popcade.load_level("match3")
    (report,) = popcade.playtest(level, games=300)
    (shorter,) = popcade.playtest(level.replace(moves=20), games=300)
    assert report.pass_rate_at(20) == shorter.pass_rate > 0
    assert report.move_limit_for(shorter.pass_rate) == 20


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_pandas_and_polars_take_the_columns(frame):
    reports = popcade.playtest(SOURCES, games=50)
    table = frame(reports.columns())
    assert table["wins"].to_list() == [report.wins for report in reports]
    assert table["pass_rate_low"][0] == reports[0].pass_rate_interval[0]
    assert table["best_chain_median"][2] == reports[2].best_chain["median"]


def test_a_policy_that_picks_at_random_plays_as_the_random_bot_does():
    sources = ["match3", "puyo"]
    ours = popcade.playtest(sources, {"random": any_move}, games=40)
    assert ours == popcade.playtest(sources, "random", games=40)
    assert popcade.playtest("maid", any_move, games=3)[0].bot == "any_move"


def test_what_goes_wrong_in_a_policy_reaches_the_caller():
    calls = []

    def broken(view):
        calls.append(view.moves_played)
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        popcade.playtest(SMALL, broken)
    assert calls == [0]
    with pytest.raises(popcade.IllegalMoveError, match=r"`0,2 0,3` as move 1 .* seed 4"):
        popcade.playtest(SMALL, lambda view: "0,2 right", seed=4)
    with pytest.raises(TypeError, match="a move as text, not 3"):
        popcade.playtest(SMALL, lambda view: 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bot": "gready"}, "did you mean `greedy`"),
        ({"bot": []}, "no bots"),
        ({"bot": [lambda view: "", lambda view: ""]}, "two bots"),
        ({"games": 0}, "games must be"),
        ({"seed": 2**64 - 5}, "seed must be"),
        ({"threads": 0}, "threads must be"),
        ({"games_per_task": 0}, "games_per_task must be"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(popcade.PopcadeError, match=cause):
        popcade.playtest("match3", **arguments)


@pytest.mark.parametrize("size", [None, 1, 7, 1000])
def test_any_split_gives_the_same_reports(size):
    with ThreadPoolExecutor(3) as threads:
        split = popcade.playtest(SOURCES, games=61, seed=5, executor=threads, games_per_task=size)
    assert split == popcade.playtest(SOURCES, games=61, seed=5)


def test_other_processes_play_levels_and_policies():
    bots = ["target", any_move]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        split = popcade.playtest(SOURCES, bots, games=30, executor=processes, games_per_task=8)
    assert split == popcade.playtest(SOURCES, bots, games=30)


def test_a_failed_task_cancels_the_rest():
    started = []

    def broken(view):
        started.append(view)
        popcade.playtest("match3", games=2000, threads=1)
        raise KeyError("mine")

    with ThreadPoolExecutor(1) as thread, pytest.raises(KeyError, match="mine"):
        popcade.playtest("match3", broken, games=1000, executor=thread, games_per_task=1)
    assert len(started) < 1000
