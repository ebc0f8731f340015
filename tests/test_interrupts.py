"""A Ctrl-C ends the run, even if it comes at a moment when Python would drop it."""

import sys

import pytest
from running import posix, run

SCRIPT = """
import signal, sys, weakref
from rushsolve.cli import main, progress

def ctrl_c(*_):
    signal.raise_signal(signal.SIGINT)

class Destructor:
    __del__ = ctrl_c

def advance(status, puzzles, original=progress.StatusLine.advance):
    original(status, puzzles)
    if puzzles and status.done == 1:
        {action}

progress.StatusLine.advance = advance
main()
"""
ACTIONS = {
    "destructor": "Destructor()",
    "two destructors": "[Destructor(), Destructor()]",
    "weak reference": "weakref.ref(kept := set(), ctrl_c), (kept := None)",
    "import": "import careless",
}
CARELESS = """
import signal
try:
    signal.raise_signal(signal.SIGINT)
    sorted([1], key=lambda each: each)
except BaseException:
    pass
"""


@posix
@pytest.mark.parametrize("place", ACTIONS)
def test_ctrl_c_is_not_lost(tmp_path, place):
    (tmp_path / "careless.py").write_text(CARELESS)
    (script := tmp_path / "script.py").write_text(SCRIPT.format(action=ACTIONS[place]))
    order = "--kind", "tiles", "--moves", 4, "--count", 3, "-j", 1
    ran = run("generate", *order, command=[sys.executable, script])
    assert (ran.code, ran.out.count("\n")) == (130, 1)
    assert ran.err.count("\n") == 1 and ran.err.endswith("; interrupted\n")
