"""Tries the `rushsolve` on the PATH from an empty folder, as a new user would."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PUZZLES = Path(__file__).resolve().parent.parent / "puzzles"
SAMPLES = ["rushhour/01.txt", "gravebox/pairs.txt", "tiles/eight.txt", "pegs/edge.txt"]


def rushsolve(*arguments: str) -> str:
    """What the command prints. Ends the check if it fails."""
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(
            ["rushsolve", *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            check=True,
        ).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", choices=["compiled", "uncompiled"], help="the build to expect")
    build = parser.parse_args().build

    version = rushsolve("--version").strip()
    if build not in re.findall(r"\w+", version):
        sys.exit(f"the build should be {build}, but it is: {version}")
    records = rushsolve("solve", "--json", *(str(PUZZLES / name) for name in SAMPLES))
    statuses = [json.loads(record)["status"] for record in records.splitlines()]
    if statuses != ["solved"] * len(SAMPLES):
        sys.exit(f"solve gave {statuses}")
    if not rushsolve("animate"):
        sys.exit("animate drew nothing")
    print(f"{version}: solve and animate work")


if __name__ == "__main__":
    main()
