"""Answers as people and programs really write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from running import EASY, ROOT

import rushsolve
from rushsolve import parse, solve, verify

(CARS,) = rushsolve.load(ROOT / "puzzles/rushhour/01.txt")  # C+3 D-2 B+3 A+4
(TILES,) = parse("1 2 3/0 4 6/7 5 8")  # 4 5 8, or the blank right, down, right.
(SUDOKU,) = rushsolve.load(ROOT / "puzzles/sudoku/minimal.txt")
(PEGS,) = rushsolve.load(ROOT / "puzzles/pegs/edge.txt")
(BOX,) = parse("start: 1 2 3 4 0\ngoal: 3 4 1 2 0")
BOARD = "....BC\n....BC\nAA..BC\n......\n..DDD.\n......"
FILLED = solve(SUDOKU).final
ROWS = [FILLED[at : at + 9] for at in range(0, 81, 9)]


@pytest.mark.parametrize(
    ("puzzle", "answer", "reason"),
    [
        (CARS, "C+3 hello", "unreadable"),
        (CARS, "C+3 Z+1", "no-such-piece"),
        (CARS, "C+3 A+4", "not-allowed"),
        (CARS, "C+3 A up 1", "not-allowed"),
        (CARS, "C+3", None),
        (TILES, "4 five", "unreadable"),
        (TILES, "→ ↓ →", "unreadable"),
        (TILES, "4 9", "no-such-piece"),
        (TILES, "4 8", "not-allowed"),
        (TILES, "L", "not-allowed"),
        (TILES, "4 up", "not-allowed"),
        (BOX, "pair", "unreadable"),
        (BOX, "r1c1D", "no-such-piece"),
        (BOX, "r2c1R", "not-allowed"),
        (PEGS, "jump", "unreadable"),
        (PEGS, "99-1", "no-such-piece"),
        (PEGS, "1-15", "not-allowed"),
        (SUDOKU, FILLED[:80], "unreadable"),
        (SUDOKU, "1" * 81, "not-allowed"),
    ],
)
def test_a_failure_has_its_reason(puzzle, answer, reason):
    grade = verify(puzzle, answer)
    assert (grade.verdict, grade.reason) == ("illegal" if reason else "unfinished", reason)


@pytest.mark.parametrize(
    ("answer", "metric", "remaining"),
    [
        ("", "moves", 4),
        (None, "moves", 4),
        ("C+3 D-2", "moves", 2),
        ("C+3 D-2", "steps", 7),
        ("C+3 D-2 A+4", "moves", 2),
        ("D+1", "moves", 4),
        ("C+3 D-2 B+3 A+4", "moves", 0),
    ],
)
def test_remaining_counts_from_the_last_legal_position(answer, metric, remaining):
    assert verify(CARS, answer, metric=metric).remaining == remaining


def test_remaining_is_null_unless_it_is_proved():
    assert verify(CARS, "C+1", max_states=1).remaining is None
    dead_end = verify(SUDOKU, "r1c1=3 r1c2=4")
    assert dead_end.remaining is None and "can't be reached" in dead_end.notes[-1]


@pytest.mark.parametrize(
    "answer",
    [
        *("RDR", "r d r", "R, D, R.", "right down right", "RightDownRight", "R-D-R"),
        *("['R', 'D', 'R']", "1. Right\n2. Down\n3. Right", "4\nD\n8"),
        *(["right", "down", "right"], [4, 5, 8], "4 left, 5 up, 8 left"),
    ],
)
def test_tile_moves_may_be_directions(answer):
    assert (verify(TILES, answer).verdict, verify(TILES, answer).moves) == ("optimal", 3)


def test_a_failure_says_when_the_other_directions_would_do():
    assert verify(TILES, "LUL", directions="tile").verdict == "optimal"
    assert "--directions tile" in verify(TILES, "LUL").notes[0]
    assert "--directions blank" in verify(TILES, "RDR", directions="tile").notes[0]
    assert verify(TILES, "LU").notes == []


@pytest.mark.parametrize(
    "answer",
    [
        FILLED,
        "\n".join(ROWS),
        ROWS,
        [list(map(int, row)) for row in ROWS],
        "\n".join(",".join(row) for row in ROWS),
        "```\n" + "\n---+---+---\n".join(f"{r[:3]}|{r[3:6]}|{r[6:]}" for r in ROWS) + "\n```",
    ],
)
def test_a_finished_sudoku_grid_is_a_solution(answer):
    assert (verify(SUDOKU, answer).verdict, verify(SUDOKU, answer).moves) == ("optimal", 54)


def test_a_grid_must_be_full_and_keep_the_given_digits():
    assert verify(SUDOKU, ".." + FILLED[2:]).remaining == 2
    another = FILLED.translate(str.maketrans("12", "21"))
    assert parse(another)[0].solved and verify(SUDOKU, another).verdict == "illegal"


RIGHT = [
    (CARS, "my answer: c+3 d-2 b+3 a+4"),
    (CARS, "I think C↓3 D←2 B↓3 A→4"),
    (CARS, "Move C south 3, D west 2, B south 3 and A east 4."),
    (CARS, "Moves 1.C+3 2.D-2 3.B+3 4.A+4"),
    (
        CARS,
        'Here:\n[{"step": 1, "car": "C", "way": "down", "squares": 3}, {"car": "D", "by": -2},'
        '\n{"car": "B", "squares": 3, "way": "down"},\n{\n "car": "A",\n "move": "+4"\n}]',
    ),
    (TILES, "Swap 0 with 4\nSwap the blank with 5\nSwap 0 and 8"),
    (CARS, "Solution: C+3 D-2 B+3 A+4\nSolved in 4 moves, 2024-01-05 10:31:07, took 0.2 s"),
    (CARS, "INFO step 1: C+3 (12 nodes)\nINFO step 2: D-2\nINFO step 3: B+3\nINFO step 4: A+4"),
    (CARS, f"{BOARD}\nMove C down by 3\n{BOARD}\nMove D left 2\nmove car B down 3\nA right 4!"),
    (CARS, "found C+1 C+2 D-2 B+3 A+4\nimproved to C+3 D-2 B+3 A+4"),
    (CARS, "C+3 D-2 B+3 A+4\n\nOnce more:\n1. C+3\n2. D-2\n3. B+3\n4. A+4"),
    (CARS, f"The board:\n{BOARD}\nB+3 C+3 A+4\nWait, D blocks B.\n**C+3, D-2, B+3, A+4**"),
    (CARS, "A+4 is blocked, and so is B+3.\n\nFinal answer: `C+3 D-2 B+3 A+4`"),
    (CARS, "Answer: C+3 D-2 B+3 A+4. Actually, A+4 could as well be longer."),
    (CARS, "1. C+3 (as B+3 must wait)\n2. D-2, to allow B+3\n3. B+3\n4. A+4"),
    (CARS, "1. C+3\n2. D+1, oops, I mean D-2\n3. B+3\n4. A+4"),
    (CARS, "First C+3, D-2 to make room, then B+3 and at last A+4."),
    (CARS, "Slide truck C three squares down, D to the left by two, B down 3, the red car right 4"),
    (CARS, "We must move B down. So: [('C', 3), ('D', -2), ('B', 3), ('A', 4)]"),
    (CARS, "Here it is.\ncar,move\nC,3\nD,-2\nB,3\nA,4\nDone."),
    (
        CARS,
        "| 1 | C | down | 3 |\n| 2 | D | left | 2 |\n| 3 | B | down | 3 |\n| 4 | A | right | 4 |",
    ),
    (CARS, "\x1b[32mC+3\x1b[0m \x1b[32mD−2\x1b[0m B+3 A+4 done"),
    (CARS, 'Sure!\n```json\n{"moves": ["C+3", "D-2", "B+3", "A+4"]}\n```'),
    (CARS, "Move C down 3 (C+3), move D left 2 (D-2), B down 3 (B+3) and A right 4 (A+4)"),
    (CARS, "answer=C+3,D-2,B+3,A+4\n\nNote that C+3 and D-2 can be swapped."),
    (CARS, "C+3, D+1... no wait, that is too far. D-2 instead. Then B+3 and A+4."),
    (CARS, "Solving...\nC 3\nD -2\nB 3\nA 4"),
    (TILES, "Solution found in 3 moves: R -> D -> R"),
    (SUDOKU, "Here:\n1 2 3 4 5 6 7 8 9\n" + "\n".join(map(" ".join, ROWS))),
    (TILES, "Start:\n1 2 3\n0 4 6\n7 5 8\nMoves: 4 5 8\nGoal:\n1 2 3\n4 5 6\n7 8 0\nDepth: 3"),
    (TILES, "1 2 3\n_ 4 6\n7 5 8\n\nRight\n1 2 3\n4 _ 6\n7 5 8\n\nDown\n\nRight\nnodes 17"),
    (TILES, "1 2 3\n  4 6\n7 5 8\nLength: 3\n4 5 8"),
    (TILES, "path_to_goal: ['Right', 'Down', 'Right']\ncost_of_path: 3\nnodes_expanded: 10"),
    (TILES, "The blank is at (2, 1), so that's all right. Let's go: RDR. That is 3 moves."),
    (TILES, "Step 1: slide tile 4 left\nStep 2: slide 5 up\nStep 3: move the blank right"),
    (TILES, "Move 1: 4\nMove 2: 5\nMove 3: 8\nSolved in 3 moves"),
    (SUDOKU, f"Given:\n{SUDOKU}\nSolved:\n" + "\n".join(map(" ".join, ROWS)) + "\nin 0.1 s"),
    (SUDOKU, f"A first try is {'1' * 81}\nbut the answer is {FILLED}."),
    (BOX, f"moves = {solve(BOX).solution}"),
    (PEGS, "2024-01-05 jumps: " + " then ".join(solve(PEGS).solution)),
]


@pytest.mark.parametrize(("puzzle", "text"), RIGHT, ids=range(len(RIGHT)))
def test_lenient_finds_the_answer_and_says_what_it_skipped(puzzle, text):
    assert verify(puzzle, text).verdict == "illegal"
    grade = verify(puzzle, text, lenient=True)
    assert grade.verdict == "optimal", grade
    assert "skipped" in grade.notes[-1]


@pytest.mark.parametrize(
    ("text", "verdict", "at", "reason"),
    [
        ("C+3 D-2 B+3 A+4\nWait, that is too long.\nC+3 A+4", "illegal", 2, "not-allowed"),
        ("I had C+3 D-2 B+3 A+4 at first.\nFinal answer: A+4", "illegal", 1, "not-allowed"),
        ("One is C+3 D-2 B+3 A+4, but better is C+3 B+3 A+4 I think", "illegal", 2, "not-allowed"),
        ("My moves are C+3 Z+1 D-2 B+3 A+4", "illegal", 2, "no-such-piece"),
        ("I do C+3, now A+4, now D-2, now B+3, now A+4", "illegal", 2, "not-allowed"),
        ("First C+3, D-2 to make room, and now B+1 to let A+4 out", "illegal", 4, "not-allowed"),
        ("I got as far as C+3 D-2.", "unfinished", None, None),
        (f"{BOARD}\nI could not solve it.", "unfinished", None, "unreadable"),
    ],
)
def test_lenient_does_not_repair_a_wrong_answer(text, verdict, at, reason):
    grade = verify(CARS, text, lenient=True)
    assert (grade.verdict, grade.at, grade.reason) == (verdict, at, reason)


def test_lenient_leaves_a_clean_answer_alone():
    assert verify(CARS, "C+3 D-2 B+3 A+4", lenient=True).notes == []
    assert verify(CARS, "1. C+3\n2. A+4", lenient=True).notes == []
    assert verify(CARS, "C+1 C+2 D-2 B+3 A+4", lenient=True).verdict == "solved"


@pytest.mark.parametrize("puzzle", [CARS, TILES, PEGS, BOX, SUDOKU], ids=repr)
def test_moves_in_words_are_read_back(puzzle):
    words = puzzle.say(*solve(puzzle).solution)
    numbered = "\n".join(f"{number}. {move}" for number, move in enumerate(words, 1))
    assert verify(puzzle, ", ".join(words)).verdict == "optimal"
    assert verify(puzzle, numbered, lenient=True).verdict == "optimal"
    assert verify(puzzle, ", ".join(words[:-1])).remaining == 1


def test_a_models_moves_are_graded_by_their_costs():
    roads = rushsolve.load_model(ROOT / "puzzles/models/romania.py")
    grade = verify(roads, "Drive to Sibiu, on to Fagaras and into Bucharest.", lenient=True)
    assert (grade.verdict, grade.moves, grade.cost, grade.best) == ("solved", 3, 450, 418)
    assert verify(roads, ["Sibiu"]).remaining == 278


@pytest.mark.parametrize(
    "answer",
    [
        "('add', 1), ('add', 12)",
        "add 1 add 12",
        "1. add 1\n2. add 12",
        [("add", 1), ("add", 12)],
        '{"solution": [["add", 1], ["add", 12]]}',
    ],
)
def test_a_models_move_may_hold_spaces_and_commas(answer):
    def moves(total):
        return [("add", 1), ("add", 12)] if total < 13 else []

    sums = rushsolve.define(0, moves, lambda total, move: total + move[1], int, (13).__eq__)
    assert verify(sums, answer).verdict == "optimal"
    assert verify(sums, "add 1 add 2 add 12").error.startswith("move 2, 'add 2'")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"ABRU08+-,.:\n ['", "up", "step 1", "wait", "tile ", "r1c1"])))
def test_any_text_gets_a_grade(pieces):
    for puzzle in (parse(EASY)[0], TILES, BOX):
        for lenient in (False, True):
            grade = verify(puzzle, "".join(pieces), lenient=lenient, max_states=1)
            assert (grade.verdict == "illegal") == (grade.at is not None)


@pytest.mark.parametrize(
    "answer",
    [
        "C+3 → D-2 → B+3 → A+4",
        "C+3, D-2, B+3, A+4.",
        "C,3\nD,-2\nB,3\nA,4",
        "truck C down 3, truck D left 2, truck B down 3, red car right 4",
    ],
)
def test_moves_with_nothing_else_need_no_leniency(answer):
    grade = verify(CARS, answer)
    assert (grade.verdict, grade.notes) == ("optimal", [])
    assert verify(CARS, answer.replace("3", "1", 1)).reason == "not-allowed"
    assert verify(CARS, answer + " ??").reason == "unreadable"


def test_a_failure_says_when_leniency_would_do():
    assert "--lenient" in verify(CARS, "Ann's answer: C+3 D-2 B+3 A+4").notes[0]
    assert verify(CARS, "Ann's answer: C+3 D-2 B+3").notes == []


def test_python_may_pass_a_result_a_record_or_an_iterator():
    result = solve(CARS)
    for answer in result, vars(result), iter(result.solution):
        assert verify(CARS, answer).verdict == "optimal"
    with pytest.raises(TypeError, match="as text or as a list"):
        verify(CARS, ROOT / "answer.txt")


@pytest.mark.parametrize(
    "table",
    [
        "Week 3\n\ncar,move\nC,3\nD,-2\nB,3\nA,4",
        "Move;Car\n3;C\n-2;D\n3;B\n4;A",
        ",car,move,remark\n0,C,3,first\n1,D,-2,\n2,B,3\n3,A,4,out",
    ],
)
def test_the_columns_of_a_table_of_moves_go_by_their_names(table):
    assert verify(CARS, table).verdict == "optimal"
