"""The manual's examples, the training example and the benchmark all run."""

import doctest
import re
import runpy
import shutil
import sys

import pytest

from conftest import LEVELS, ROOT

PACKAGE = ROOT / "crates/python"


def test_the_manual_prints_what_it_says(tmp_path, monkeypatch):
    shutil.copytree(LEVELS, tmp_path / "levels")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)
    manual = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "python.md", None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.DocTestRunner(optionflags=flags).run(manual)
    assert failed == 0
    assert attempted > 30


@pytest.mark.parametrize("game", ["puyo", "puyo-versus", "match3", "maid"])
def test_the_example_bot_plays_every_game(cli, game):
    bot = ROOT / "docs/bots/lowest.py"
    assert bot.read_text("utf-8") in (ROOT / "docs/bot-protocol.md").read_text("utf-8")
    command = f'exec:"{sys.executable}" "{bot}"'
    (result,) = cli.json("record", game, "--bot", command, "--bot-timeout", 60)
    assert result["outcome"] is not None


def test_the_trained_policy_beats_random(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["train.py", "--steps=400", "--games=300"])
    random, _, trained = runpy.run_path(str(PACKAGE / "examples/train.py"))["main"]()
    assert trained.pass_rate_interval[0] > random.pass_rate_interval[1]


def test_the_benchmark_runs(monkeypatch, capsys: pytest.CaptureFixture[str]):
    monkeypatch.setattr(sys, "argv", ["steps.py", "--alone", "--rounds=1", "--seconds=0.01"])
    runpy.run_path(str(PACKAGE / "benches/steps.py"), run_name="__main__")
    assert len(re.findall(r"-v0.* [1-9][\d,]+", capsys.readouterr().out)) == 6
