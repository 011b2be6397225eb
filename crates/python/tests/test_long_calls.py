"""Each call here would run for hours. Another thread interrupts it, so it needs the GIL free."""

import signal
import subprocess
import sys

import pytest

PROGRAM = """
import os, signal, threading, popcade
signal.signal(signal.SIGINT, signal.default_int_handler)
envs = popcade.Match3VectorEnv(num_envs=8)
envs.reset(seed=0)
try:
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    {call}
except KeyboardInterrupt:
    print("interrupted", popcade.playtest("maid", games=3)[0].games)
"""
PUZZLE = f'game = "puyo"\npairs = "{"RG BY " * 20}"\n[goals]\nchain = 14'


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
@pytest.mark.parametrize(
    "call",
    [
        "popcade.playtest('match3', games=10**12)",
        "popcade.playtest('match3', 'search:100000000')",
        "popcade.playtest('match3', lambda view: view.legal_moves()[0], games=10**12)",
        "popcade.record('match3', games=10**12)",
        f"popcade.solve({PUZZLE!r})",
        "envs.suggest('search:100000000')",
    ],
)
def test_ctrl_c_raises_and_the_program_goes_on(call):
    command = [sys.executable, "-c", PROGRAM.format(call=call)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr, result.returncode) == ("interrupted 3\n", "", 0)
