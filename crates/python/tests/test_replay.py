import pickle
from collections import Counter

import pandas as pd
import polars as pl
import pytest

import popcade
from conftest import LEVELS, SMALL

SOURCES = ["puyo", "maid", LEVELS / "09-beach.toml"]


def rows(columns, *keys):
    return list(zip(*(columns[key] for key in keys), strict=True))


@pytest.mark.parametrize("level", SOURCES)
def test_columns_hold_what_the_command_line_dumps(cli, tmp_path, level):
    played = cli.json("record", level, "--games", 3, "--seed", 7, "-o", "a.pop")
    replay, dump = popcade.read_replay(tmp_path / "a.pop"), cli.json("dump", "a.pop")
    popcade.record(level, games=3, seed=7).save(tmp_path / "b.pop")
    assert cli.run("diff", "a.pop", "b.pop").returncode == 0
    assert len(replay) == 3

    keys = ["game", "seed", "moves", "score", "outcome", "loser"]
    assert rows(replay.games(), *keys) == [tuple(map(line.get, keys)) for line in played]
    keys = ["game", "move", "seat", "text"]
    moves = [line for line in dump if line.get("record") == "move" and line["move"] > 0]
    assert rows(replay.moves(), *keys) == [tuple(map(line.get, keys)) for line in moves]
    keys = ["game", "move", "event"]
    events = [line for line in dump if "event" in line]
    assert rows(replay.events(), *keys) == [tuple(map(line.get, keys)) for line in events]

    popped = Counter(
        (line["game"], line["grid"], *cell, piece)
        for line in events
        if line["event"] in ("pop", "discard") and "cells" in line
        for cell, piece in zip(line["cells"], line["pieces"], strict=True)
    )
    cells = rows(replay.cells(), "event", "game", "grid", "row", "column", "piece")
    if level != "maid":
        assert Counter(cell[1:] for cell in cells if cell[0] in ("pop", "discard")) == popped
    assert set(replay.moves(game=1)["game"]) == {1}
    assert replay.moves(2)["score"][-1] == played[2]["score"]


def test_the_cells_of_a_move_worked_out_by_hand():
    game = popcade.Game(SMALL)
    game.play("1,0 right")
    cells = pl.DataFrame(game.replay().cells()).filter(pl.col("event") != "shuffle", move=1)
    assert cells.select("event", "piece", "row", "column", "to_row", "to_column").rows() == [
        ("swap", "blue", 1, 0, 1, 1),
        ("swap", "yellow", 1, 1, 1, 0),
        *[("pop", "blue", 1, column, 1, column) for column in (1, 2, 3)],
        ("fall", "green", 0, 1, 1, 1),
        *[("fall", "red", 0, column, 1, column) for column in (2, 3)],
    ]
    assert rows(game.replay().moves(), "waves", "points") == [(1, 3)]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("level", SOURCES)
def test_pandas_and_polars_take_the_columns(frame, level):
    replay = popcade.record(level, games=2, seed=2**64 - 2)
    for columns in [replay.games(), replay.moves(), replay.events(), replay.cells()]:
        assert frame(columns).shape == (len(columns["game"]), len(columns))
    assert frame(replay.games())["seed"].to_list() == [2**64 - 2, 2**64 - 1]
    assert frame(popcade.Game(level).replay().moves()).shape == (0, 8)


def test_a_game_is_resumed_from_any_move():
    replay = popcade.record("match3", games=2, notes={"build": 1.4})
    game = replay.resume(game=1, move=3)
    assert (game.seed, game.moves_played, game.table()) == (1, 3, replay.table(1, 3))
    for move in replay.moves(1)["text"][3:]:
        game.play(move)
    assert game.table() == replay.table(1)
    assert replay.notes(1) == {"build": "1.4"}
    with pytest.raises(popcade.ReplayError, match="game 1 has no move 99"):
        replay.resume(1, 99)
    with pytest.raises(popcade.ReplayError, match="no game 2"):
        replay.table(2)


def test_verdicts_are_those_of_the_command_line(cli, tmp_path):
    data = bytes(popcade.record("match3", games=400))
    middle = len(data) // 2
    flipped = data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]
    path = tmp_path / "a.pop"
    for verdict, content in [("sound", data), ("partial", data[:middle]), ("failed", flipped)]:
        path.write_bytes(content)
        (line,), found = cli.json("verify", path), popcade.verify(path)
        assert found == popcade.verify(content)
        assert (found.verdict, bool(found)) == (verdict, verdict == "sound")
        assert (found.games, found.events) == (line["games"], line["events"])
    assert (found.failure.fault, found.failure.detail) == ("damage", line["failure"]["detail"])
    with pytest.raises(popcade.DamagedReplayError, match="damaged at byte"):
        popcade.Replay(flipped).moves()
    with pytest.warns(UserWarning, match="unfinished"):
        assert 0 < len(pl.DataFrame(popcade.Replay(data[:middle]).games())) < 400


def test_claims_are_checked():
    replay = popcade.record("puyo", "greedy", seed=7)
    score = replay.games()["score"][0]
    assert popcade.verify(replay, level="puyo", seed=7, score=score)
    assert popcade.verify(replay, seed=8).failure.detail == "its seed is 7, not 8"
    assert popcade.verify(replay, score=score + 1).failure.fault == "claim"
    assert popcade.verify(replay, level="maid").failure.fault == "claim"
    assert popcade.verify(replay, budget=5).failure.fault == "budget"


@pytest.mark.parametrize("read", [popcade.read_replay, popcade.verify])
def test_what_is_no_replay_is_refused(cli, read):
    path = LEVELS / "02-heart.toml"
    with pytest.raises(popcade.ReplayError) as caught:
        read(path)
    assert f"error: {caught.value}\n" == cli.run("info", path).stderr
    with pytest.raises(FileNotFoundError, match="absent"):
        read("absent.pop")


def test_a_file_is_replaced_only_by_force(tmp_path):
    first, second, path = popcade.record("puyo"), popcade.record("maid"), tmp_path / "a.pop"
    first.save(path)
    with pytest.raises(FileExistsError, match="force=True"):
        second.save(path)
    assert popcade.read_replay(path) == first
    second.save(str(path), force=True)
    assert popcade.read_replay(path) == pickle.loads(pickle.dumps(second))
    with pytest.raises(FileExistsError):
        first.save(tmp_path, force=True)
    with pytest.raises(FileNotFoundError, match="folder"):
        first.save(tmp_path / "absent/a.pop")
    assert list(tmp_path.iterdir()) == [path]


def test_a_notebook_gets_a_sandboxed_frame_in_which_names_stay_text():
    level = popcade.Level('game = "puyo"\nname = "</iframe><script>alert(1)</script>"')
    for shown in [popcade.record(level), popcade.Game(level), popcade.playtest(level, games=2)]:
        frame = shown._repr_html_()
        assert frame.startswith("<iframe")
        assert 'sandbox="allow-scripts"' in frame
        assert frame.count("<") == 2
    assert popcade.record(level).html().startswith("<!doctype html>")
