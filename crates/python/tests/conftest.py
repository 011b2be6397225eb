"""The tests run against the installed package, and compare it with the command line."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[3]
LEVELS = ROOT / "levels"
MATCH3_LEVELS = sorted(LEVELS.glob("[0-9]*.toml"))

# With no refill, what each swap does can be worked out by hand.
#   1 2 1 1    `0,0 0,1` clears three red tiles, and leaves `3 4 3 3` to swap
#   3 4 3 3    `1,0 1,1` clears three blue ones
SMALL = """
game = "match3"
moves = 5
colors = 4
specials = false
slides = false
bonus = "none"
spawners = ""
board = "1211/3433"
[goals]
red = 3
blue = 3
"""

# Only a chain of two, set off from either side, clears it.
PUZZLE = """
game = "puyo"
board = "R...Y./R...Y."
pairs = "RY YR"
[goals]
clear = "all"
"""


class CommandLine:
    def __init__(self, program: str, folder: Path) -> None:
        self.program, self.folder = program, folder

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [self.program, *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)

    def json(self, *arguments: object) -> list[dict[str, Any]]:
        result = self.run(*arguments, "--json")
        assert result.stdout, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def cli(tmp_path: Path) -> CommandLine:
    program = Path(os.environ.get("POPCADE_BIN", ROOT / "target/release/popcade")).resolve()
    if not program.exists():
        pytest.fail("run `cargo build --release -p popcade-cli`, or set POPCADE_BIN to the program")
    return CommandLine(str(program), tmp_path)


def assert_same(left: Any, right: Any) -> None:
    """Compares nests of tuples, dicts and arrays."""
    np.testing.assert_equal(left, right)
