"""Any text is judged as a solution without an exception, and its legal moves replay alike."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rushsolve"]):
    from rushsolve import load
    from rushsolve.answers.free_text import play_found
    from rushsolve.answers.strict import play_strictly
    from rushsolve.replay import replay

FAMILY_FOLDERS = sorted((Path(__file__).resolve().parent.parent / "puzzles").glob("*/"))
PUZZLES = [
    load(min(folder.glob("*.txt")))[0] for folder in FAMILY_FOLDERS if folder.name != "models"
]


def judge(data: bytes) -> None:
    text = data.decode(errors="replace")
    for puzzle in PUZZLES:
        play_found(puzzle, text)
        played = play_strictly(puzzle, text)
        again = replay(puzzle, played.moves)
        assert (again.state, again.fault) == (played.state, None)


if __name__ == "__main__":
    atheris.Setup(sys.argv, judge)
    atheris.Fuzz()
