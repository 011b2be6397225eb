"""A real Dask cluster on the loopback interface, which loses a worker midway."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import popcade
from conftest import MATCH3_LEVELS

LEVELS, BOT, GAMES, GAMES_PER_TASK = MATCH3_LEVELS[:4], "search:40", 120, 4
TASKS = len(LEVELS) * GAMES // GAMES_PER_TASK


def tasks_done(dask_worker):
    return dask_worker.state.executed_count


@pytest.mark.filterwarnings("ignore")
def test_losing_a_worker_changes_no_number(cli):
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client, ThreadPoolExecutor(1) as caller:
        pids = client.run(os.getpid)
        assert len({*pids.values(), os.getpid()}) == 3
        assert all(address.startswith("tcp://127.0.0.1:") for address in pids)
        victim = min(pids)
        playing = caller.submit(
            popcade.playtest,
            LEVELS,
            BOT,
            games=GAMES,
            seed=3,
            executor=client.get_executor(),
            games_per_task=GAMES_PER_TASK,
        )
        while (done := client.run(tasks_done))[victim] < 3 and not playing.done():
            time.sleep(0.005)
        os.kill(pids[victim], signal.SIGKILL)
        assert sum(done.values()) < TASKS / 2, "the worker must die midway"
        reports = playing.result(timeout=120)
        assert pids[victim] not in client.run(os.getpid, on_error="ignore").values()

        assert popcade.playtest("maid", games=9, executor=client) == popcade.playtest(
            "maid", games=9
        )

    lines = cli.json("playtest", *LEVELS, "--bot", BOT, "--games", GAMES, "--seed", 3)
    assert [report.games for report in reports] == [GAMES] * len(LEVELS)
    for report, line in zip(reports, lines, strict=True):
        assert dict(report) == {key: line[key] for key in report}
