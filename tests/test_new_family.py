"""The family in the manual needs one line in the table, and then every command works."""

import re
import sys

import pytest
from running import ROOT, run

FAMILY, ENTRY = re.findall(r"```py\n(.*?)```", (ROOT / "docs/families.md").read_text(), re.S)
PROGRAM = f"""{FAMILY}
from rushsolve.families import FAMILIES, Family
FAMILIES.update({{{ENTRY}}})
from rushsolve.cli import main
main()
"""
TEXT = "kind: lights\nMy lights\n*,*,.\n*,.,*\n.,*,*\n"


def lights(*args, stdin=TEXT):
    return run(*args, command=[sys.executable, "-c", PROGRAM], stdin=stdin)


def test_it_is_analyzed():
    assert lights("analyze", "--json").record["states"] == 512


def test_it_is_solved_written_and_verified():
    ran = lights("solve", "--json")
    assert (ran.record["solution"], ran.record["optimal"]) == (["r1c1", "r3c3"], True)
    assert lights("verify", "--json", stdin=ran.out).record["verdict"] == "optimal"
    assert "not a legal move" in lights("verify", "-", "r4c4", "--json").record["error"]


@pytest.mark.parametrize(
    ("command", "words"),
    [("solve", "r3c3"), ("hint", "r1c1"), ("animate", "r3c3")],
)
def test_it_is_drawn(command, words):
    ran = lights(command)
    assert ran.code == 0 and words in ran.out and "*" in ran.out
