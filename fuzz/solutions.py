"""Any text is judged as an answer without an exception, and its legal moves replay alike."""

import json
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["rushsolve"]):
    from rushsolve import Puzzle, PuzzleError, load, load_model
    from rushsolve.answers.lenient import play_leniently
    from rushsolve.answers.records import read_record, split_records
    from rushsolve.answers.strict import Answer, play_strictly, text_of
    from rushsolve.families import FAMILIES
    from rushsolve.replay import replay
    from rushsolve.rules import replace

SAMPLES = Path(__file__).resolve().parent.parent / "puzzles"
PUZZLES = [load(min((SAMPLES / kind).glob("*.txt")))[0] for kind in FAMILIES]
PUZZLES += [load_model(SAMPLES / "models" / f"{name}.py") for name in ("hanoi", "jugs", "romania")]
PUZZLES += load(SAMPLES / "sokoban" / "1-corner.xsb", model=SAMPLES / "models" / "sokoban.py")
PUZZLES += [
    replace(puzzle, notation=puzzle.notation.with_directions("tile"))
    for puzzle in PUZZLES
    if puzzle.kind == "tiles"
]
MAX_RECORDS = 5  # Of one text. More would slow the fuzzer, and reach no new code.


def judge(data: bytes) -> None:
    text = data.decode(errors="replace")
    puzzle = PUZZLES[len(data) % len(PUZZLES)]
    play(puzzle, text)
    with suppress(PuzzleError):
        for _, line in islice(split_records(text.split("\n")), MAX_RECORDS):
            record = read_record(line) or {}
            json.dumps(record, allow_nan=False)  # Its keys are handed on to the output.
            play(puzzle, record.get("solution"))


def play(puzzle: Puzzle[Any], answer: Answer) -> None:
    plays = [play_strictly(puzzle, answer)]
    if found := play_leniently(puzzle, text_of(answer)):
        plays.append(found[0])
    for played in plays:
        again = replay(puzzle, played.moves)
        assert (again.state, again.error) == (played.state, None)


if __name__ == "__main__":
    atheris.Setup(sys.argv, judge)
    atheris.Fuzz()
