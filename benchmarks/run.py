"""Times the installed `rushsolve` beside the yardstick, and prints a Markdown table.

With --baseline, each case also runs on another build, turn and turn about with this one.
WORDS pick the cases whose names hold one of them. Needs g++ and a POSIX system.
Exits with 1 if an answer is wrong; a slow one is only marked.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from cases import BATCH, Case, Records, cases

QUICK = 3.0  # Seconds. A case that takes less is run several times, for its median.
REPEATS = 3
MANY_REPEATS = 9  # For a ratio of two times under a second.
SHARED = Path(__file__).resolve().parents[2] / "shared"


class Measured(NamedTuple):
    seconds: float
    peak: int  # Bytes, of the largest process.
    output: str


def measure(command: list[str], stdin: str = os.devnull, **env: str) -> Measured:
    # These would make Python compile on every start, and write unbuffered.
    unset = "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"
    env = {name: value for name, value in os.environ.items() if name not in unset} | env
    launch = [sys.executable, "-S", str(Path(__file__).with_name("peak.py")), *command]
    with open(stdin) as source, tempfile.TemporaryFile("w+") as out:
        told = subprocess.run(launch, stdin=source, stdout=out, stderr=subprocess.PIPE, env=env)
        out.seek(0)
        seconds, peak = told.stderr.split()
        return Measured(float(seconds), int(peak), out.read())


def build_yardstick(shared: Path, folder: Path) -> str:
    program = str(folder.resolve() / "yardstick")
    subprocess.run(
        ["g++", "-O3", "-std=c++17", "-o", program, shared / "yardstick.cpp"], check=True
    )
    return program


def records_in(output: str) -> Records:
    return [json.loads(line) if line[:1] == "{" else {"text": line} for line in output.splitlines()]


def row(case: Case, scratch: str, yardstick: float, baseline: str | None) -> tuple[str, bool]:
    def once(program: str) -> Measured:
        cache = tempfile.mkdtemp(dir=scratch) if case.cold else scratch
        env = {"XDG_CACHE_HOME": cache, "RUSHSOLVE_TABLES": case.tables}
        program = sys.executable if case.is_python else program
        return measure([program, *case.arguments], os.devnull, **env)

    programs = ["rushsolve", *filter(None, [baseline])]
    for program in programs if case.warm else ():
        once(program)
    rounds = [list(map(once, programs))]
    first = rounds[0][0].seconds
    while len(rounds) < (
        MANY_REPEATS if baseline and first < 1 else REPEATS if first < QUICK else 1
    ):
        rounds.append(list(map(once, programs)))
    runs = [each[0] for each in rounds]
    ratio = statistics.median(each[0].seconds / each[-1].seconds for each in rounds)
    seconds, peak = statistics.median(run.seconds for run in runs), max(run.peak for run in runs)
    records = records_in(runs[0].output)
    right = all(case.is_right(records_in(run.output)) for run in runs)
    # An older build may lack the command, and then it only prints an error.
    is_comparable = baseline and not case.is_python and rounds[0][-1].output

    expanded = sum(record.get("expanded") or 0 for record in records)
    stored = records[0].get("stored") or 0 if len(records) == 1 else 0
    misses = [
        "wrong" * (not right),
        "slow" * bool(case.max_time and seconds > case.max_time * yardstick),
        "large" * bool(case.max_memory and peak > case.max_memory * 1e6),
    ]
    cells = [
        case.name,
        f"{seconds / yardstick:.3g}",
        f"{case.max_time:g}" if case.max_time else "",
        f"{seconds:.2f}",
        f"{peak / 1e6:,.0f}",
        f"{expanded / seconds / 1e6:.2f}" if expanded > 100_000 else "",
        f"{peak / stored:.0f}" if stored > 1_000_000 else "",
        f"{ratio:.2f}" if is_comparable else "",
        " ".join(filter(None, misses)) or "right",
    ]
    return f"| {' | '.join(cells)} |", right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORDS")
    parser.add_argument("--shared", type=Path, default=SHARED, help="has yardstick.cpp and corpus/")
    parser.add_argument("--slow", action="store_true", help="add large tile tables, and 6x6 whole")
    parser.add_argument("--baseline", metavar="PROGRAM", help="another build of rushsolve")
    options = parser.parse_args()
    corpus = options.shared / "corpus"

    with tempfile.TemporaryDirectory() as scratch:
        program = build_yardstick(options.shared, Path(scratch))
        times = [measure([program], str(corpus / BATCH)).seconds for _ in range(REPEATS)]
        yardstick = statistics.median(times)
        print(f"Y = {yardstick:.2f} s (from {min(times):.2f} to {max(times):.2f})\n")
        print("| case | Y | limit, Y | seconds | MB | million states/s | bytes a state |", end="")
        print(" times the baseline | answer |\n|---|--:|--:|--:|--:|--:|--:|--:|---|")
        all_right = True
        for case in cases(corpus, Path(scratch)):
            chosen = not options.words or any(word in case.name for word in options.words)
            if chosen and (options.slow or not (case.tables or case.is_slow)):
                line, right = row(case, scratch, yardstick, options.baseline)
                print(line, flush=True)
                all_right &= right
    sys.exit(0 if all_right else 1)


if __name__ == "__main__":
    main()
