"""Solves a million different 6x6 boards in one run, and compares each length with the yardstick's.

Half are boards of the database after some random moves, and half are random, and often unsolvable.
The boards and the yardstick's answers are kept in FOLDER, and used again. Needs g++.
"""

import argparse
import json
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

from cases import BATCH
from run import SHARED, build_yardstick, measure


def random_board(random: Random) -> str:
    cells = ["o"] * 36
    first = 12 + random.randrange(4)
    cells[first : first + 2] = "AA"
    labels = list("BCDEFGHIJKLMN"[: random.randint(7, 13)])
    for _ in range(60):
        length, stride = random.choice([2, 2, 2, 3]), random.choice([1, 6])
        lane, place = random.randrange(6), random.randrange(7 - length)
        first = lane * (6 // stride) + place * stride
        span = slice(first, first + length * stride, stride)
        if labels and set(cells[span]) == {"o"} and (lane, stride) != (2, 1):
            cells[span] = labels.pop() * length
    return "".join(cells).replace("o", "x", random.choice([0, 0, 1, 2]))


def shuffled(board: str, random: Random) -> str:
    cells = list(board)
    for _ in range(60):
        empty, stride = random.randrange(36), random.choice([-6, -1, 1, 6])
        if cells[empty] != "o":
            continue
        ahead = range(empty + stride, empty + 4 * stride, stride)
        lane = [at for at in ahead if 0 <= at < 36 and (abs(stride) == 6 or at // 6 == empty // 6)]
        vehicle = [at for at in lane if cells[at] == cells[lane[0]] and cells[at].isupper()]
        if len(vehicle) > 1:
            cells[empty], cells[vehicle[-1]] = cells[vehicle[-1]], "o"
    return "".join(cells)


def make_boards(database: Path, count: int) -> list[str]:
    random, known = Random(1), database.read_text().split()[1::3]
    boards: dict[str, None] = {}
    while len(boards) < count:
        board = shuffled(random.choice(known), random) if len(boards) % 2 else random_board(random)
        boards[board] = None
    return [f"0 {board} 0\n" for board in boards]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--shared", type=Path, default=SHARED, help="has yardstick.cpp and corpus/")
    parser.add_argument("--count", type=int, default=1_000_000)
    options = parser.parse_args()
    folder, count = options.folder, options.count
    boards, few, answers = (folder / f"{name}-{count}.txt" for name in ("boards", "few", "answers"))
    if not answers.exists():
        folder.mkdir(parents=True, exist_ok=True)
        boards.write_text("".join(make_boards(options.shared / "corpus" / BATCH, count)))
        with boards.open() as lines:
            few.write_text("".join(islice(lines, count // 50)))
        answers.write_text(measure([build_yardstick(options.shared, folder)], str(boards)).output)

    for file in few, boards:
        records = folder / "records.jsonl"
        took = measure(["rushsolve", "solve", str(file), "--json", "-o", str(records)])
        tally: Counter[str] = Counter()
        with records.open() as lines, answers.open() as lengths:
            for record, length in zip(map(json.loads, lines), map(int, lengths), strict=False):
                proved = record["moves"] if record["optimal"] else record["status"]
                is_right = proved == ("unsolvable" if length < 0 else length)
                tally[record["status"] if is_right else "wrong"] += 1
        print(f"{tally.total():,} boards, {took.seconds:.1f} s, {took.peak / 1e6:.0f} MB: {tally}")
    sys.exit(1 if tally["wrong"] or tally.total() != count else 0)


if __name__ == "__main__":
    main()
