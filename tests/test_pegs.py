"""Peg solitaire on drawn boards."""

import json
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest

import rushsolve
from rushsolve import PuzzleError, parse, solve
from rushsolve.families import FAMILIES
from rushsolve.families.pegs.rules import PegBoard, PegRules, triangle
from rushsolve.notes import code_of
from rushsolve.puzzle import Puzzle

PUZZLES = Path(__file__).parent.parent / "puzzles" / "pegs"
ENGLISH = "##xxx##\n##xxx##\nxxxxxxx\nxxx.xxx\nxxxxxxx\n##xxx##\n##xxx##"
EUROPEAN = "##xxx##\n#xxxxx#\nxxxxxxx\nxxx.xxx\nxxxxxxx\n#xxxxx#\n##xxx##"
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)


def one(text, **options):
    (puzzle,) = parse(text, **options)
    return puzzle


def spaced(text, between=" "):
    return "\n".join(between.join(row) for row in text.splitlines())


def with_signs(text, signs):
    return text.translate(str.maketrans("x.#", signs))


def stripped(text):
    return "\n".join(row.rstrip() for row in text.splitlines())


def jumps_from(holes, pegs, steps):
    for (row, col), (down, right) in product(sorted(pegs), steps):
        over, to = (row + down, col + right), (row + 2 * down, col + 2 * right)
        if over in pegs and to in holes - pegs:
            yield pegs ^ {(row, col), over, to}


def can_be_solved(holes, pegs, goal, steps):
    @cache
    def search(pegs):
        is_goal = pegs == goal if goal else len(pegs) == 1
        return is_goal or any(map(search, jumps_from(holes, pegs, steps)))

    return search(pegs)


def random_game(random):
    """Up to 20 holes. Half of the goals can be reached for certain."""
    if random.random() < 0.15:
        board, steps = triangle(random.choice([4, 5])), (*STEPS, (1, 1), (-1, -1))
    else:
        cells = list(product(range(random.randint(1, 5)), range(random.randint(3, 6))))
        cells = random.sample(cells, min(20, len(cells) - random.randrange(len(cells) // 3)))
        top, left = map(min, zip(*cells, strict=True))
        board, steps = PegBoard([(row - top, col - left) for row, col in cells]), STEPS
    places = list(board.holes)
    pegs = frozenset(random.sample(places, max(1, len(places) - random.randint(1, 6))))
    holes, goal, choice = frozenset(places), None, random.random()
    if choice < 0.25:
        goal = frozenset(random.sample(places, random.randint(1, 3)))
    elif choice < 0.5:
        goal = pegs
        for _ in range(random.randint(1, 15)):
            goal = random.choice([*jumps_from(holes, goal, steps)] or [goal])
    finish = goal and map(board.holes.get, goal)
    puzzle = Puzzle(PegRules(board, map(board.holes.get, pegs), finish), FAMILIES["pegs"])
    return puzzle, (holes, pegs, goal, steps)


def test_small_boards_agree_with_a_plain_search():
    random, seen = Random(1), set()
    for _ in range(150):
        puzzle, game = random_game(random)
        result = solve(puzzle, algorithm=random.choice(["auto", "auto", "bfs", "dfs"]))
        assert (result.status == "solved") == can_be_solved(*game), str(puzzle)
        assert result.status == "unsolvable" or result.optimal
        seen.add((result.status, *map(code_of, result.notes)))
    assert seen == {("solved",), ("unsolvable",), ("unsolvable", "obstacle")}


def test_every_written_form_reads_back():
    random = Random(2)
    rows = [one(f"kind: pegs; start: x{'.' * (holes - 1)}#") for holes in (10, 15)]
    steps = one("kind: pegs; start: x###/xx##/x.x#/xxxx")
    for puzzle in *rows, steps, *(random_game(random)[0] for _ in range(120)):
        forms = puzzle.forms
        for text in forms.line(puzzle.rules.start), forms.grid(), forms.csv():
            assert parse(text) == [puzzle], text
            assert one(text).notes == (), text


@pytest.mark.parametrize("heading", ["", "kind: pegs\n", "kind: pegs\nstart:\n", "# Solitaire\n"])
@pytest.mark.parametrize("board", [ENGLISH, EUROPEAN], ids=["English", "European"])
def test_the_usual_boards_as_people_type_them(heading, board):
    wanted = one("kind: pegs; start: " + board.replace("\n", "/"))
    assert wanted.look.rows(wanted.rules.start) == tuple(map(tuple, board.split()))
    blank = board.replace("#", " ")
    texts = [
        *(board, spaced(board), spaced(board, ","), spaced(board, "\t")),
        *(blank, stripped(blank), stripped(spaced(blank)), stripped(spaced(blank, "  "))),
        spaced(blank, ",").replace(" ", ""),
        spaced(blank, "\t").replace(" ", ""),
        "\n".join("    " + row for row in stripped(spaced(blank)).splitlines()),
        *(stripped(with_signs(blank, signs)) for signs in ("Xo ", "XO ", "o. ", "●○ ")),
        *(stripped(spaced(with_signs(blank, signs))) for signs in ("O. ", "10 ", "*o ", "●· ")),
        *(with_signs(board, signs) for signs in ("X0-", "xo.", "102", "o.#")),
        spaced(with_signs(board, "102")),
        board.replace("#", ""),
    ]
    if "start" not in heading:
        texts.append(board.replace("\n", "/"))
        texts.append(json.dumps([list(map(int, row)) for row in with_signs(board, "102").split()]))
    for text in texts:
        assert parse(heading + text) == [wanted], text


def test_a_lopsided_board_needs_its_kind():
    text = stripped(ENGLISH.replace("#", " ")).replace("xxx.xxx", "xxx.xx")
    with pytest.raises(PuzzleError, match="not symmetric"):
        parse(text)
    assert len(one(text, kind="pegs").rules.board.holes) == 32


@pytest.mark.parametrize("goal", ["snail", "1 2/3 0"])
def test_a_goal_for_another_family_is_ignored(goal):
    puzzle = one("./xx/xxx/xxxx", goal=goal)
    assert puzzle == one("./xx/xxx/xxxx") and "goal was ignored" in puzzle.notes[0]


def test_a_named_triangle_may_be_double_spaced():
    assert one("kind: pegs\n.\n\nx x\n\nx x x\n\nx x x x") == one("./xx/xxx/xxxx")


def test_a_row_that_begins_off_the_board_is_no_comment():
    rows = "##x", "x#.", "###", "x.#", "xxx", "#x#"
    assert one("\n".join(rows), kind="pegs").position.rows == tuple(map(tuple, rows))


def test_guesses_about_the_outline_are_told():
    assert one(ENGLISH).notes == one(ENGLISH.replace("#", " ")).notes == ()
    assert "centred" in one(ENGLISH.replace("#", "")).notes[0]
    assert "- was read as a place with no hole" in one(ENGLISH.replace("#", "-")).notes[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("start: xx./x?x/xxx", "hole 5 holds '?'"),
        ("start: .../...", "no pegs"),
        ("start: ###/###", "no holes"),
        ("start: xx./xxx; goal: .../...", "goal holds no pegs"),
        ("start: xx./xxx; goal: ..x/..#", "same holes"),
        ("start: xx." + "." * 14, "at most 15"),
    ],
)
def test_a_bad_board_is_refused(text, words):
    with pytest.raises(PuzzleError) as error:
        parse(f"kind: pegs; {text}")
    assert words in str(error.value)


def test_english_from_centre_to_centre():
    (puzzle,) = rushsolve.load(PUZZLES / "english.txt")
    result = solve(puzzle)
    assert (result.moves, result.optimal, result.algorithm) == (31, True, "beam")
    assert puzzle.after(*result.solution).rules.start == 1 << 17
    assert rushsolve.verify(puzzle, result.solution).verdict == "optimal"
    assert rushsolve.verify(puzzle, "\n".join(puzzle.say(*result.solution))).verdict == "optimal"


def test_european_from_the_centre_needs_no_search():
    result = solve(one(EUROPEAN))
    assert (result.status, result.expanded) == ("unsolvable", 0)
    assert "12, 12 and 12" in result.notes[0] and "odd, odd and odd" in result.notes[0]


@pytest.mark.compiled
def test_every_start_of_the_usual_boards():
    """Up to symmetry, the European board can be solved from three holes: c1, d2 and d3."""
    for text, solvable in (ENGLISH, 7), (EUROPEAN, 3):
        board = one(text).rules.board
        starts = [hole for hole, (row, col) in board.places.items() if row <= col <= 3]
        rules = [PegRules(board, set(board.places) - {hole}) for hole in starts]
        statuses = [solve(Puzzle(each, FAMILIES["pegs"])).status for each in rules]
        assert statuses.count("solved") == solvable and "limit" not in statuses


@pytest.mark.compiled
def test_a_board_of_more_than_64_holes():
    rows = ["x" * 9] * 4 + ["xxxx.xxxx"] + ["x" * 9] * 4
    assert solve(one("/".join(rows), kind="pegs")).moves == 79


def test_moves_in_words():
    assert one(ENGLISH).say("5-17", "12-10") == [
        "row 2 column 4 jumps down",
        "row 3 column 6 jumps left",
    ]


def test_analysis_counts_dead_ends_and_stops_at_no_goal():
    found = rushsolve.analyze(one("kind: pegs; start: .xx.x; goal: x...x"))
    assert (found.states, found.goal_states, found.moves, found.distances) == (4, 1, 1, [1, 1])
