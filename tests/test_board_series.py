"""Answers that are a series of boards, as course programs print them."""

import random
import re
from collections import Counter

import pytest
from running import ROOT

import rushsolve
from rushsolve import parse, solve

(CARS,) = parse("....../.CCFFG/XX..BG/DDD.B./HHHLE./JJ.LE.")  # C-1 F-1 G-1 B-2 X+4
(TILES,) = parse("0 1 3/4 2 5/7 8 6")  # 1 2 5 6
(FIFTEEN,) = parse("1 6 2 3/5 10 7 4/9 0 11 8/13 14 15 12")
(DAO,) = parse("AABB/CDEF/CGGF/HGGI/.JJ.")
(SINGLES,) = parse("kind: blocks; start: 7.3/45./...; goal: .../.../7..")
(BOX,) = parse("start: 1 2 3 4 0\ngoal: 3 4 1 2 0")
(PEGS,) = rushsolve.load(ROOT / "puzzles/pegs/edge.txt")
PUZZLES = [CARS, TILES, FIFTEEN, DAO, SINGLES, BOX, PEGS]


def grade(puzzle, text, **options):
    return rushsolve.verify(puzzle, text, lenient=True, **options)


def boards_of(puzzle, moves=None):
    moves = solve(puzzle).solution if moves is None else moves
    return [list(map(list, puzzle.after(*moves[:n]).position.rows)) for n in range(len(moves) + 1)]


def spaced(rows):
    return "\n".join(" ".join(cell.rjust(2) for cell in row) for row in rows)


def packed(rows):
    is_short = all(len(cell) == 1 for row in rows for cell in row)
    return "\n".join(map(("" if is_short else ",").join, rows))


def ruled(rows):
    return "+---+---+\n" + "".join(f"| {' | '.join(row)} |\n+---+---+\n" for row in rows)


def other_empty(rows):
    empty = "0" if any("0" in row for row in rows) else "."
    return spaced([["-" if cell == empty else cell for cell in row] for row in rows])


STYLES = {
    "spaced": spaced,
    "packed": packed,
    "ruled": ruled,
    "dashes": other_empty,
    "lists": lambda rows: "\n".join(map(str, rows)),
    "numpy": lambda rows: "[" + "\n ".join(f"[{' '.join(row)}]" for row in rows) + "]",
    "nested": str,
    "flat": lambda rows: str(tuple(cell for row in rows for cell in row)),
    "slashes": lambda rows: packed(rows).replace("\n", "/"),
    "coloured": lambda rows: re.sub(r"\w+", "\x1b[31m\\g<0>\x1b[0m", spaced(rows)),
}
LAYOUTS = [
    "{board}\n",
    "{board}\n\n",
    "{step}\n{board}\n\n",
    "Step {step}:\n{board}\n",
    "Move {step}\n{board}\n-----------\n",
    "Zug Nr. {step} (g={step}, h=3)\n\n{board}\n   |\n  \\'/\n",
]


def printed(boards, style=spaced, layout="{board}\n\n"):
    body = "".join(layout.format(step=n, board=style(rows)) for n, rows in enumerate(boards))
    return f"Cost of the solution: {len(boards)}\n{body}Time: 0.012345678901234567 s\n"


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_every_family_in_every_style(puzzle):
    boards = boards_of(puzzle)
    for number, (name, style) in enumerate(STYLES.items()):
        for first, layout in (0, LAYOUTS[number % 6]), (1, LAYOUTS[(number + 3) % 6]):
            got = grade(puzzle, printed(boards[first:], style, layout), max_states=1)
            assert (got.remaining, got.moves) == (0, len(boards) - 1), (name, layout, got)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_a_damaged_series_is_right_only_if_every_step_is_legal(puzzle):
    chance, verdicts = random.Random(1), Counter()
    right = boards_of(puzzle)
    for _ in range(20):
        boards = [list(map(list, rows)) for rows in right]
        at = chance.randrange(1, len(boards))
        one, other = chance.choice(boards[at]), chance.choice(boards[at])
        i, j = chance.randrange(len(one)), chance.randrange(len(other))
        match chance.randrange(4):
            case 0:
                del boards[at]
            case 1:
                one[i], other[j] = other[j], one[i]
            case 2:
                one[i] = other[j]
            case 3:
                boards[at - 1], boards[at] = boards[at], boards[at - 1]
        text = printed(boards, chance.choice(list(STYLES.values())), chance.choice(LAYOUTS))
        got = grade(puzzle, text, max_states=1)
        assert (got.verdict in ("solved", "optimal")) == is_a_solution(puzzle, boards), text
        verdicts[got.verdict] += 1
    assert verdicts["illegal"] > 5


def is_a_solution(puzzle, boards):
    for rows in boards:
        near = [puzzle, *map(puzzle.after, puzzle.legal_moves())]
        fitting = [each for each in near if list(map(list, each.position.rows)) == rows]
        if not fitting:
            return False
        puzzle = fitting[0]
    return puzzle.solved


def by_shape(signs):
    """`signs` are for an empty cell, the square, a single, and the halves across and down."""

    def style(rows):
        cells, text = [cell for row in rows for cell in row], ""
        for at, cell in enumerate(cells):
            own = [place for place, other in enumerate(cells) if other == cell]
            half = 3 + 2 * (own[-1] - own[0] > 1) + (at != own[0])
            text += signs[0 if cell == "." else {4: 1, 1: 2, 2: half}[len(own)]]
        return "\n".join(text[at : at + 4] for at in range(0, 20, 4))

    return style


@pytest.mark.parametrize("signs", [".12<>^v", "0142233"])
@pytest.mark.parametrize("first", [0, 1])
def test_huarong_dao_in_signs_for_shapes(signs, first):
    boards = boards_of(DAO, solve(DAO, metric="steps").solution)
    text = printed(boards[first:], by_shape(signs), "1{step:03}\n{board}\n\n")
    assert grade(DAO, text, metric="steps").verdict == "optimal"
    assert grade(DAO, printed(boards[:1] + boards[3:], by_shape(signs))).at == 1


@pytest.mark.parametrize("outside", ["#", " "])
def test_pegs_on_a_cross(outside):
    (puzzle,) = rushsolve.load(ROOT / "puzzles/pegs/english.txt")
    moves = []
    while legal := puzzle.after(*moves).legal_moves():
        moves.append(legal[0])
    text = printed(boards_of(puzzle, moves)).replace("#", outside)
    got = grade(puzzle, text, max_states=1)
    assert (got.moves, got.error) == (len(moves), None) and got.moves > 10


def test_halves_must_face_each_other():
    boards = [by_shape(".12<>^v")(rows) for rows in boards_of(DAO)]
    boards[2] = boards[2].replace("<>", "><", 1)
    assert grade(DAO, "\n\n".join(boards)).at == 2


def test_the_error_names_the_step_and_its_lines():
    boards = boards_of(CARS, ["C-1", "F-1", "G-1", "B-2", "X+4"])
    got = grade(CARS, printed(boards[:2] + boards[3:]))
    assert (got.verdict, got.at, got.moves, got.reason) == ("illegal", 2, 1, "not-allowed")
    assert "line 9 to the one at line 16" in got.error and "F, G" in got.error
    assert "is not the start" in grade(CARS, printed(boards[2:])).error
    assert "opposite order" in grade(CARS, printed(boards[::-1])).notes[-1]
    assert (grade(CARS, printed(boards[:-1])).verdict, got.remaining) == ("unfinished", 4)
    assert "--lenient" in rushsolve.verify(CARS, printed(boards)).notes[-1]
    assert "missing row" in grade(CARS, printed([*boards[:2], boards[2][1:], *boards[2:]])).error


@pytest.mark.parametrize(
    "style",
    [
        lambda rows: "3\n" + spaced(rows),
        lambda rows: spaced(rows).replace("0", " "),
        lambda rows: ruled(rows).replace("0", " "),
        lambda rows: "\n".join(map(str, rows)).replace("0", " "),
        lambda rows: "\n\n".join(map(" ".join, rows)).replace("0", "9"),
        lambda rows: "state=" + "".join(map("".join, rows)),
        lambda rows: "7 3 4 " + " ".join(map(" ".join, rows)),
        lambda rows: "<br/>\n".join(" ".join(f"0{cell}" for cell in row) for row in rows),
    ],
)
def test_tiles_as_courses_print_them(style):
    assert grade(TILES, printed(boards_of(TILES), style)).verdict == "optimal"


def test_a_path_may_be_one_list():
    path = [[list(map(int, row)) for row in rows] for rows in boards_of(TILES)]
    assert grade(TILES, path).verdict == grade(TILES, f"path = {path}").verdict == "optimal"


@pytest.mark.parametrize(
    "style",
    [
        lambda rows: packed([[*row, "K"][: 6 + (at == 2)] for at, row in enumerate(rows)]),
        lambda rows: spaced([["*"] * 8, *(["*", *row, "*"] for row in rows), ["*"] * 8]),
        lambda rows: spaced([list("012345"), *([str(at), *row] for at, row in enumerate(rows))]),
        lambda rows: "\n".join(f"|{''.join(row)}|".replace(".", " ") for row in rows),
        lambda rows: re.sub("(?m)^.*X.*$", r"\g<0> => exit", spaced(rows)),
        lambda rows: "99 " + "".join(map("".join, rows)).replace(".", "o"),
    ],
)
def test_rush_hour_as_courses_print_it(style):
    assert grade(CARS, printed(boards_of(CARS), style)).verdict == "optimal"


def test_the_target_may_drive_off_the_last_board():
    *before, last = map(packed, boards_of(CARS))
    half, gone = last.replace("XX", ".X"), last.replace("XX", "..")
    for ending in [gone], [last, half, gone]:
        assert grade(CARS, "\n\n".join(before + ending)).verdict == "optimal"
    assert grade(CARS, "\n\n".join([*before[:2], before[2].replace("X", ".")])).at == 2
    assert grade(CARS, "\n\n".join([*before, gone, last])).verdict == "illegal"


def test_the_task_may_be_stated_and_the_last_attempt_counts():
    boards = boards_of(TILES)
    task = f"Initial state:\n{spaced(boards[0])}\nGoal state:\n{spaced(boards[-1])}\n"
    right, wrong = printed(boards), printed(boards[:2] + boards[3:])
    for text in task + right, task + printed(boards[1:]), right + task, wrong + right:
        assert grade(TILES, text).verdict == "optimal", text
    assert grade(TILES, right + wrong).verdict == "illegal"
    (near,) = parse("1 2 3/4 5 0/7 8 6")
    assert grade(near, f"{near}\nGoal:\n{near.after('6')}\nI give up.").verdict != "optimal"


def test_a_way_back_to_the_start_is_counted():
    got = grade(TILES, printed(boards_of(TILES, ["4", "4", "1", "2", "5", "6"])))
    assert (got.verdict, got.moves) == ("solved", 6)


def test_tiles_must_keep_their_numbers():
    text = printed(boards_of(TILES)).translate(str.maketrans("78", "87"))
    assert grade(TILES, text).verdict == "illegal"


def test_step_numbers_are_not_taken_for_tiles():
    (puzzle,) = parse("start: 1 2 0/3 4 5/6 7 8; goal: 0 1 2/3 4 5/6 7 8")
    boards = boards_of(puzzle, ["5", "4"])
    assert grade(puzzle, f"2\n{spaced(boards[1])}\n1\n{spaced(boards[2])}").verdict == "unfinished"


@pytest.mark.parametrize(
    ("puzzle", "moves", "captions", "is_right"),
    [
        (CARS, "C-1 F-1 G-1 B-2 X+4", "C-left,F-left,G-up,B-up,X-right", True),
        (CARS, "C-1 F-1 G-1 B-2 X+4", "C-left,F-left,G-down,B-up,X-right", False),
        (CARS, "C-1 F-1 G-1 B-2 X+4", "C-1,F-1,G-1,B-2,X+3", False),
        (TILES, "1 2 5 6", "Left,Up,Left,Up", True),
        (TILES, "1 2 5 6", "Right,Down,Right,Up", False),
        (TILES, "1 2 5 6", "1,2,5,8", False),
    ],
)
def test_moves_between_the_boards_must_agree_with_them(puzzle, moves, captions, is_right):
    steps = enumerate(zip(captions.split(","), boards_of(puzzle, moves.split())[1:], strict=True))
    text = "".join(f"Move {n + 1}: {move}\n{spaced(rows)}\n" for n, (move, rows) in steps)
    assert (grade(puzzle, text).verdict == "optimal") == is_right


def test_right_boards_do_not_make_up_for_a_wrong_final_answer():
    got = grade(CARS, printed(boards_of(CARS)) + "Final answer: C-1 X+4")
    assert (got.verdict, got.at) == ("illegal", 2) and "boards" in got.notes[-1]


@pytest.mark.parametrize("width", [3, 9])
def test_a_list_of_moves_is_not_taken_for_a_board(width):
    (puzzle,) = parse("1 2 3/0 4 6/7 5 8")
    boards = boards_of(puzzle)

    def listed(moves):
        return "\n".join(" ".join(moves[at : at + width]) for at in range(0, 9, width))

    for moves in "444444458", "RLRLRLRDR":
        text = f"{spaced(boards[0])}\nMoves:\n{listed(moves)}\nThe end:\n{spaced(boards[-1])}"
        assert grade(puzzle, text).verdict == "solved"
    text = f"{spaced(boards[0])}\nMoves:\n{listed('RLRLRLRDL')}\n{printed(boards)}"
    assert grade(puzzle, text).verdict == "unfinished"


(SUDOKU,) = rushsolve.load(ROOT / "puzzles/sudoku/minimal.txt")


@pytest.mark.parametrize(
    ("puzzle", "right", "wrong"),
    [
        (FIFTEEN, "7\nUURRDDD", "7\nUURRDDL"),
        (TILES, "4\n1 2 5 6", "3\n1 2 5 6"),
        (TILES, "4\n1\n2\n5\n6", "4 1 2 5 6"),
        (TILES, "Solution: 4\nR D R D", "Solution: 4\nR D R"),
        (CARS, "5\nC-1 F-1 G-1 B-2 X+4", "4\nC-1 F-1 G-1 X+4"),
        (CARS, "So: C-left-1 F-left-1 G-up-1 B-up-2 X-right-4", "So: C-left-1 F-left-1 B-up-1"),
        (CARS, "CC-1 F-1 GG up 1 B-2 XX+4", "C-1 F-1 ZZ+1 G-1 B-2 X+4"),
        (CARS, "<answer>C-1 F-1 G-1 B-2 X+4</answer>", "<answer>C-1 F-1 G-1 X+4</answer>"),
        (
            CARS,
            "(C,left) (F,L,1) ('G', 'up', 1) (B,U,2) (X,R,4)",
            "(C,L) (F,L) (G,U) (B,U,2) (X,R)",
        ),
        (
            CARS,
            "<answer>C-1 F-1 G-1 B-2 X+4</answer> Not C-1 F-1.",
            "<answer>C-1 F-1 G-1 B-2</answer> X+4",
        ),
        (
            TILES,
            "<think>RDR</think><answer>RDRD</answer>",
            "<think>RDRD</think><answer>none</answer>",
        ),
        (
            TILES,
            "Put it in <answer></answer>.\n1 2 5 6",
            "<answer>1 2 5 6</answer><answer>1 2</answer>",
        ),
        (TILES, "Answer: impossible.\nNo, 1 2 5 6", "1 2 5 6\nFinal answer: there is no solution."),
        (TILES, "<think>1 2?</think><b>RDRD</b>", "[ANSWER]RDR[/ANSWER]"),
        (TILES, "[(1,left), (2,up), ('5', 'L'), (6,U)]", "(1,left) (2,up) (5,left) (6,down)"),
        (SINGLES, "(5,right)\n(4,right)\n(7,down)\n(7,down)", "(5,right)\n(7,down)\n(7,down)"),
        (SUDOKU, f"<answer>{SUDOKU.after(*solve(SUDOKU).solution)}</answer>", f"<a>{SUDOKU}</a>"),
    ],
)
def test_counts_pairs_and_tags(puzzle, right, wrong):
    assert grade(puzzle, right).verdict in ("optimal", "solved")
    assert grade(puzzle, wrong).verdict in ("illegal", "unfinished")


def test_pegs_played_backward_are_not_holes_played_forward():
    boards = list(map(packed, boards_of(PEGS)))
    assert grade(PEGS, "\n\n".join(boards)).verdict == "optimal"
    backward = grade(PEGS, "\n\n".join(boards[::-1]))
    assert backward.verdict == "illegal" and "opposite order" in backward.notes[0]
