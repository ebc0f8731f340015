"""Random puzzles, written in the forms that people use, by code that shares nothing with ours."""

import json
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

COLOURS = [
    "blue",
    "green",
    "yellow",
    "purple",
    "orange",
    "pink",
    "brown",
    "grey",
    "black",
    "white",
    "teal",
    "lime",
    "navy",
    "gold",
]
NUMBERS = list(map(str, range(1, 30)))
SMALL = ascii_lowercase.replace("o", "").replace("x", "")
TITLES = ["Expert", "Jam-1", "Card 40 (hard)", "MY PUZZLE", "Level 3", "Nr. 12", "Easy", "Défi un"]
COMMENTS = ["# a comment", "#Card1", "// 12 moves", "# 2024-01-05", "#", "#####################"]


class Drawn(NamedTuple):
    kind: str
    rows: list  # Of cells, with `.` for an empty one.
    settings: dict


def board(random):
    height, width = random.choice([(6, 6)] * 4 + [(4, 4), (7, 7), (9, 9), (5, 7), (8, 4), (12, 6)])
    alphabet = random.choice(
        [ascii_uppercase, ascii_uppercase, "123456789", NUMBERS, COLOURS, SMALL]
    )
    labels = random.sample(list(alphabet), min(len(alphabet), height * width // 3))
    rows = [["."] * width for _ in range(height)]
    for label in labels:
        for _ in range(5):
            across, length = label == labels[0] or random.random() < 0.5, random.choice([2, 2, 3])
            top = random.randrange(height - (length - 1) * (not across))
            left = random.randrange(width - (length - 1) * across)
            cells = [(top + n * (not across), left + n * across) for n in range(length)]
            if all(rows[row][col] == "." for row, col in cells):
                for row, col in cells:
                    rows[row][col] = label
                break
    walls = random.choice([0, 0, 0.2, 0.5])
    for row in rows:
        for col in range(width):
            if row[col] == "." and random.random() < (walls if col == 0 else walls / 3):
                row[col] = "#"
    return Drawn("rushhour", rows, {"target": labels[0]})


def tiles(random):
    height, width = random.choice([(3, 3), (3, 3), (4, 4), (2, 4), (4, 2), (3, 4), (5, 5)])
    cells = random.sample(list(map(str, range(height * width))), height * width)
    return Drawn("tiles", [cells[at : at + width] for at in range(0, len(cells), width)], {})


def box(random):
    start = [str(random.randint(1, 9)) for _ in range(random.randint(4, 11))] + ["0"]
    start[1] = start[0]  # Or it could be tiles.
    return Drawn("gravebox", [start, random.sample(start, len(start))], {})


def sudoku(random):
    digits = random.sample("123456789", 9)
    full = [[digits[(row * 3 + row // 3 + col) % 9] for col in range(9)] for row in range(9)]
    return Drawn("sudoku", [[d if random.random() < 0.4 else "." for d in row] for row in full], {})


def pegs(random):
    rows = [random.choices("xx.", k=length) for length in range(1, random.randint(5, 7))]
    rows[-1][-1] = "x"
    return Drawn("pegs", rows, {})


def anything(random):
    return random.choice([board, board, board, tiles, box, sudoku, pegs])(random)


def _parted(between):
    return lambda rows: "\n".join(between.join(row) for row in rows)


def _framed(rows):
    lines = [" ".join(row) for row in rows]
    rule = "+" + "-" * (max(map(len, lines)) + 2) + "+"
    return "\n".join([rule, *(f"| {line.ljust(len(rule) - 4)} |" for line in lines), rule])


FORMS = {
    "packed": _parted(""),
    "spaces": _parted(" "),
    "commas": _parted(","),
    "semicolons": _parted(";"),
    "tabs": _parted("\t"),
    "frame": _framed,
    "json": lambda rows: json.dumps(rows, indent=1),
    "python": lambda rows: "board = " + repr(rows).replace("], ", "],\n    "),
    "numpy": lambda rows: repr(rows).replace("], ", "]\n ").replace(",", ""),
}


def forms_of(drawn):
    packs = all(len(cell) == 1 for row in drawn.rows for cell in row)
    return [name for name in FORMS if packs or name != "packed"]


def text_of(drawn, form, random):
    """The rows, among titles, comments and settings."""
    settings = [f"{key}: {value}" for key, value in drawn.settings.items()]
    above = random.sample(TITLES, random.randint(0, 1)) + random.choice([[], [], [""]])
    above += random.sample(COMMENTS, random.randint(0, 2))
    below = random.sample(COMMENTS, random.randint(0, 1))
    if random.random() < 0.5:
        above, settings = settings + above, []
    return "\n".join([*above, FORMS[form](drawn.rows), *settings, *below]) + "\n"
