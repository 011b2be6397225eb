import pickle

import numpy as np
import pytest

import popcade
from conftest import LEVELS, MATCH3_LEVELS, SMALL


def test_every_form_of_a_level_loads(tmp_path):
    path = tmp_path / "small.toml"
    path.write_text(SMALL)
    level = popcade.Level(SMALL)
    for source in [SMALL, path, str(path), str(level), pickle.loads(pickle.dumps(level))]:
        assert popcade.load_level(source) == level
    assert [popcade.load_level(name).game for name in ["puyo", "Match-3", "maid"]] == [
        "puyo",
        "match3",
        "maid",
    ]
    link = "https://ishikawapuyo.net/simu/pn.html?80w80w_A161__270"
    assert 'pairs = "RY YR"' in str(popcade.load_level(link))
    assert len({level, popcade.load_level(path), popcade.load_level("match3")}) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    path = tmp_path / "level.toml"
    path.write_bytes('game = "match3"\r\nname = "Café"\r\n'.encode(encoding))
    assert popcade.load_level(path).name == "Café"


def test_a_fault_has_the_place_and_the_words_of_the_command_line(cli, tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text('game = "match3"\n\nmovs = 3\n')
    with pytest.raises(popcade.LevelError) as caught:
        popcade.load_level(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column) == (3, 1)
    message = cli.run("record", path).stderr.splitlines()[0].removeprefix("error: ")
    assert str(error) == f"{path}: line 3, column 1: {message} (did you mean `moves`?)"


def test_what_is_no_level_is_refused(cli, tmp_path):
    with pytest.raises(popcade.LevelError) as caught:
        popcade.load_level("mtach3")
    assert f"error: {caught.value}\n" == cli.run("record", "mtach3").stderr
    with pytest.raises(FileNotFoundError, match="absent"):
        popcade.load_level("levels/absent.toml")
    with pytest.raises(TypeError, match="not int"):
        popcade.load_levels(7)
    with pytest.raises(popcade.LevelError, match="no level files"):
        popcade.load_levels(tmp_path)
    for data, cause in [(b"a\0\0\0", "not a text file"), (b"#" * 2**21, "over the limit")]:
        (tmp_path / "odd").write_bytes(data)
        with pytest.raises(popcade.LevelError, match=cause):
            popcade.load_level(tmp_path / "odd")


def test_a_folder_is_read_in_the_order_of_the_command_line(cli, tmp_path):
    for name in ["10.toml", "9.TOML", "b/2.toml", ".hidden/1.toml", "notes.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(SMALL)
    labels = [level.label for level in popcade.load_levels(tmp_path)]
    assert labels == [f"{tmp_path}/{name}" for name in ["9.TOML", "10.toml", "b/2.toml"]]
    assert labels == [line["level"] for line in cli.json("playtest", tmp_path, "--games", 1)]
    assert len(popcade.load_levels([*MATCH3_LEVELS, "puyo"])) == len(MATCH3_LEVELS) + 1


def test_a_variant_changes_only_what_it_names():
    level = popcade.load_level(LEVELS / "03-jelly.toml")
    variant = level.replace({"goals.red": np.int64(30)}, moves=9, specials=False)
    game = popcade.Game(variant)
    assert (game.moves_left, game.goals["red"], variant.name) == (9, 30, "Jelly ring")
    assert variant.label.endswith("03-jelly.toml goals.red=30 moves=9 specials=False")
    assert popcade.Game(level).moves_left == 24
    with pytest.raises(popcade.LevelError, match=r"^match3 colors=9: .*colors"):
        popcade.Level("match3").replace(colors=9)


def test_a_variant_takes_boards_tables_and_arrays():
    settings = {"board": "\n1211\n3433\n", "goals": {"blue": 3}, "weights": np.array([1, 2, 3, 4])}
    level = popcade.Level(SMALL.replace("1211/3433", "????/????/????")).replace(settings)
    typed = SMALL.replace("red = 3", "").replace("[goals]", "weights = [1, 2, 3, 4]\n[goals]")
    assert level == popcade.Level(typed)
    assert "board=1211 3433 goals=" in level.label
    assert level.replace({"goals.red": 3}, name='a "b"\nc').name == 'a "b"\nc'
    with pytest.raises(TypeError, match="a setting cannot be None"):
        level.replace(moves=None)
