"""Ways in which other programs and their users write puzzles."""

import json

import pytest
from test_reading import GRID, LINE, SUDOKU, drawn, outcomes, read, target
from test_reading_rules import EIGHT, LISTED, WILD, listed, refusal

from rushsolve import PuzzleError

ROWS = [SUDOKU[at : at + 9].replace(".", "0") for at in range(0, 81, 9)]
START, GOAL = [[8, 0, 4], [1, 3, 5], [7, 6, 2]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]]
DIGITS = "002000\n002003\n112003\n000000\n044000\n000000"
RED = {"id": "S", "row": 4, "col": 0, "length": 2, "isVertical": False}
TRUCK = {"id": "T", "row": 2, "col": 3, "length": 3, "isVertical": True}
CAR = {"id": "C", "row": 2, "col": 0, "length": 2, "isVertical": False}


@pytest.mark.parametrize(
    ("bar", "rule", "edge"),
    [
        (" ", "\n", ""),
        (" ", "", ""),
        ("|", "-----------\n", ""),
        ("!", "---!---!---\n", ""),
        (" | ", "- - - - - - - -\n", ""),
        ("|", "---+---+---\n", "*-----------*\n"),
        ("│", "╟───┼───┼───╢\n", "╔═══╤═══╤═══╗\n"),
    ],
)
@pytest.mark.parametrize("empty", "0*")
def test_a_sudoku_box_by_box(bar, rule, edge, empty):
    rows = [bar.join([row[:3], row[3:6], row[6:]]).replace("0", empty) + "\n" for row in ROWS]
    bands = ["".join(rows[at : at + 3]) for at in (0, 3, 6)]
    assert read(edge + rule.join(bands) + edge) == read(SUDOKU)


def test_a_number_and_a_point_above_a_whole_sudoku_are_its_title():
    assert read("\n".join(["1.", *ROWS]).replace("0", ".")) == read(SUDOKU)


def test_a_list_may_follow_a_grid_after_a_comment():
    assert outcomes(f"{GRID}\n# Two\n{START}") == [read(GRID), read(EIGHT)]


def test_the_solution_may_stand_before_its_sudoku():
    assert read(f"{'123456789' * 9},{SUDOKU}") == read(SUDOKU)


@pytest.mark.parametrize("grids", [[GRID, "..B.\nAAB.\n....\n....", EIGHT], [DIGITS, DIGITS]])
def test_square_grids_need_nothing_between_them(grids):
    assert outcomes("\n".join(grids)) == list(map(read, grids))


@pytest.mark.parametrize("sign", ["x", "X", "*", "-1"])
def test_another_sign_for_an_empty_cell(sign):
    text = "\n".join(",".join(row).replace(".", sign) for row in GRID.split())
    assert read(text) == read(GRID)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GRID.replace(".", "#"), "no empty cell"),
        ("kind: rushhour\n" + (WILD / "h-and-v.txt").read_text(), "4 cells of H"),
        (json.dumps([{**CAR, "col": 1, "row": 3}]), "counted from 1"),
    ],
)
def test_a_doubt_is_noted(text, words):
    assert words in " ".join(read(text).notes)


@pytest.mark.parametrize("row", ["#.", "#.B"])
def test_a_short_row_that_begins_with_a_wall_is_not_a_comment(row):
    assert "row 1" in refusal(f"{row}\n" + GRID.partition("\n")[2])
    assert read(f"{row}\n{GRID}") == read(GRID)


@pytest.mark.parametrize(
    "text",
    [
        f"target K\n{GRID}",
        f"target,K,,,,\n{GRID}",
        f'{{"puzzle": "{LINE}", "target_car": "K"}}',
        f"const level = {{puzzle: '{LINE}', target: \"K\", solved: false}};",
    ],
)
def test_ways_to_name_the_target(text):
    assert target(read(text)) == "K"


@pytest.mark.parametrize("start", ["board", "initial_state"])
@pytest.mark.parametrize("goal", ["goalState", "final_state", "end", "target"])
def test_a_goal_in_json_is_not_lost_to_its_name(start, goal):
    assert read(json.dumps({start: START, goal: GOAL})) == read(EIGHT, goal="snail")


@pytest.mark.parametrize(
    ("value", "label"),
    [
        ({"red": RED, "others": [TRUCK, CAR]}, "S"),
        ({"target": RED, "cars": [CAR], "trucks": [TRUCK]}, "S"),
        ({"vehicles": {"S": RED, "T": TRUCK, "C": CAR}}, "C"),
        ({"cars": [RED, TRUCK, CAR], "solution": [{"id": "T", "direction": "up"}]}, "C"),
    ],
)
def test_no_vehicle_of_an_object_is_left_out(value, label):
    board = read(json.dumps(value))
    assert (drawn(board), target(board)) == ("....../....../CC.T../...T../SS.T../......", label)


def test_the_side_may_stand_above_a_list_of_vehicles():
    rows = listed(lambda c, o, x, y, n: f"{c},{x - 1},{y - 1},{o},{n}")
    assert drawn(read("\n".join(["6", *rows]))) == LISTED


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#######\n#S#   #\n# # # #\n#   #E#\n#######", "maze"),
        ("\n".join(row * 5 for row in ["#####", "#  # ", " # # ", "#    ", "#####"]), "maze"),
        ("0 1 0 0 0\n0 1 0 1 0\n0 0 0 1 0\n1 1 1 1 0\n0 0 0 0 0", "maze"),
        ("+--+--+--+\n|     |  |\n+  +--+  +\n|  |     |\n+  +  +--+\n+--+--+--+", "maze"),
        ("  #####\n###   #\n# $ # ##\n# #  . #\n#  @ # #\n########\nTitle: one", "Sokoban"),
        ("--AAA--\n--AAA--\nAAAAAAA\nAAABAAA\nAAAAAAA\n--AAA--\n--AAA--", "x for a peg"),
        ("car,orientation,col,row,length", "no vehicles"),
        ("R,2,0,2,1\nA,1,3,2,3", "no H or V"),
        ('[{"position": 12, "length": 2, "orientation": "horizontal"}]', "a single number"),
        (json.dumps({"cars": [CAR], "obstacles": [[2, 4]]}), "walls"),
    ],
)
def test_one_refusal_names_the_cause(text, words):
    assert len(outcomes(text)) == 1 and words in refusal(text)


@pytest.mark.parametrize("empty", ".o0_-")
@pytest.mark.parametrize("title", ["", "Expert\n", "# One\n", "6\n"])
@pytest.mark.parametrize(
    "top", ["..BCD. ..BCD. AABCD.", "FFBCDE GGBCDE AABCDE", "#.BCDE F.BCDE FAACD."]
)
def test_rows_that_look_like_words_above_empty_rows(top, title, empty):
    rows = top.split() + ["......"] * 3
    assert drawn(read(title + "\n".join(rows).replace(".", empty))) == "/".join(rows)


def test_a_banner_is_not_a_maze():
    assert read(f"########\n#      #\n#  40  #\n#      #\n########\n\n{GRID}") == read(GRID)


TILES = "start: 2 8 3/1 6 4/7 0 5; goal: 1 2 3/8 0 4/7 6 5"
MIXED, SPIRAL = "2 8 3\n1 6 4\n7 0 5", "1 2 3\n8 0 4\n7 6 5"
FULL_TOP = "BBBCDE/...CDE/XX.CDE/....../....../......"
CLASSIC = "A B B C\nA B B C\nD E E F\nD G H F\nI . . J"
WITH_O = GRID.replace(".", "o")


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("board: " + FULL_TOP.replace("/", "\n       "), FULL_TOP),
        (f"start: {MIXED}\n\ngoal: {SPIRAL}", TILES),
        (f"goal: {SPIRAL}\nstart: {MIXED}", TILES),
        ("goal: 3 2 2 1 1 0\n1 1 2 2 3 0", "start: 1 1 2 2 3 0; goal: 3 2 2 1 1 0"),
        (f"[start]\n{MIXED}\n[goal]\n{SPIRAL}", TILES),
        (f"**Start:**\n{MIXED}\n\n**Finish:**\n{SPIRAL}", TILES),
        (f"start: |\n{MIXED}\ngoal: |-\n{SPIRAL}", TILES),
        ("const goal = [3,2,1,0];\nconst start = [1,2,3,0];", "start: 1 2 3 0; goal: 3 2 1 0"),
        ('{"start": "2 8 3/1 6 4/7 0 5", "solvedState": "1 2 3/8 0 4/7 6 5"}', TILES),
        (f"- target: H\n{GRID}", f"target: H\n{GRID}"),
        (f"Exit side: left\n{GRID}", f"exit: left\n{GRID}"),
        (f"**Target:** the red car\n{GRID}", GRID),
        ("- B B C\n- . . C\n- X X .\n- . . .", "BBC\n..C\nXX.\n..."),
        ("- ..BB\n  RR.C\n  ...C\n  .DD.", "..BB/RR.C/...C/.DD."),
        (f'board = """{CLASSIC}"""', CLASSIC),
        (f'"{CLASSIC}"', CLASSIC),
        (f"[initial]\n{MIXED}\n[final]\n{SPIRAL}", TILES),
        ("initial: 283/164/705\ntarget: 123/804/765", TILES),
        ("start:\n  - 1 2 3 0\ngoal:\n  - 3 2 1 0", "start: 1 2 3 0; goal: 3 2 1 0"),
        (f"puzzle: EXPERT\n{GRID}", GRID),
        (f"Daily 15/01/2024\n{MIXED}", MIXED),
        (" ".join(["-", *map(str, range(1, 16))]), " ".join(map(str, range(16)))),
        (f"[Level 1]\n{GRID}", GRID),
        (f"My board\n{WITH_O}", GRID),
        (f"test.txt\n{GRID}", GRID),
        ("# 1\n0 1 3\n4 2 5\n7 8 6", "0 1 3/4 2 5/7 8 6"),
        ("Puzzle 123\n123\n406\n758", "1 2 3/4 0 6/7 5 8"),
        ("Difficulty: EXPERT\n" + "\n".join(FULL_TOP.split("/")[:5]), FULL_TOP[:-7]),
    ],
)
def test_keys_rows_and_titles_as_other_files_and_languages_have_them(text, clean):
    assert read(text) == read(clean)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#1 ..BB\nRR.C\n...C\n.DD.", "seems to contain the board's first row"),
        ("Puzzle 1,8,6,7\n,2,5,4\n,3,0,1", "seems to contain the board's first row"),
        (f"level1:{CLASSIC}", "'level1:A' is not a valid label"),
        ("Input: 4 5\n1 2\n0 3", "seems to contain the board's first row"),
        ("Input: 10 11 9\n1 2 3\n4 0 6\n7 5 8", "seems to contain the board's first row"),
        ("# goal\n3 2 2 1 1 0\n# start\n1 1 2 2 3 0", "the first grid was read as the start"),
        ("2 8 3      1 2 3\n1 6 4  ->  8 0 4\n7 0 5      7 6 5", "side by side"),
    ],
)
def test_what_would_be_another_puzzle_is_refused(text, cause):
    (error,) = outcomes(text)
    assert cause in str(error)


def test_a_list_of_boards_may_have_strings_for_rows():
    assert outcomes(json.dumps([MIXED.split("\n"), SPIRAL.split("\n")])) == [
        read(MIXED),
        read(SPIRAL),
    ]


def test_the_header_of_a_list_of_vehicles_above_blocks_is_only_a_title():
    assert read(f"car,orientation,col,row,length....\n{CLASSIC}") == read(CLASSIC)


def test_rows_with_no_cells_are_refused():
    found = outcomes("\x9d\x9d73$pebLkc.+6peHHVH\n,\n.\n,\n\\#\nVH")
    assert found and all(isinstance(each, PuzzleError) for each in found)


def test_one_row_of_long_labels_is_not_a_square():
    assert read("kind: rushhour; size: 1x3; target: red; board: red,red,red").look.size() == (1, 3)
