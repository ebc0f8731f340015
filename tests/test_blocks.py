"""Sliding blocks: reading and writing, moves as people write them, and pictures."""

import json
import random
import re
import string
from itertools import pairwise
from pathlib import Path

import pytest
from naive_blocks import as_text, only, random_board, shuffled

import rushsolve
from rushsolve import PuzzleError, RushsolveError
from rushsolve.drawing.motion import animation_frames

CLASSIC = "ABBC/ABBC/DEEF/DGHF/I..J"
BENT = "kind: blocks; start: AA.#/AG.D/....; goal: ..../..AA/..A."
CORNER = "kind: blocks; start: G#D/..L/#..; goal: .../.../..G"  # G:DRDR


def one(text, **options):
    (puzzle,) = rushsolve.parse(text, **options)
    return puzzle


def drawn(puzzle):
    return "/".join(map("".join, puzzle.position.rows))


@pytest.mark.parametrize(
    "rows",
    [
        CLASSIC,
        CLASSIC.lower(),
        "IGDJ/.GAA/B.AA/BCCH/FEEH",
        "张曹曹马/张曹曹马/黄关关赵/黄甲乙赵/丙..丁",
        "1223/1223/4556/4786/9..A",
    ],
)
@pytest.mark.parametrize("between", ["", " ", ","])
def test_the_classic_board_needs_no_kind_and_no_goal(rows, between):
    puzzle = one("\n".join(map(between.join, rows.split("/"))))
    assert (puzzle.kind, drawn(puzzle)) == ("blocks", rows)
    assert puzzle.position.goal[4][1] == puzzle.position.goal[3][2] != "."
    (note,) = puzzle.notes
    assert "bottom centre" in note


@pytest.mark.parametrize(
    "text",
    [
        "A,B,B,C,\nA,B,B,C,\nD,E,E,F,\nD,G,H,F,\nI,,,J,\n,,,,",
        "start:;;;\nA;B;B;C\nA;B;B;C\nD;E;E;F\nD;G;H;F\nI;;;J\ngoal:;;;\n;;;\n;;;\n;;;\n;B;B;\n;B;B;",
    ],
)
def test_a_spreadsheet_may_leave_cells_blank(text):
    assert one(text) == one(CLASSIC)


@pytest.mark.parametrize(
    ("square", "empty"), [*(("B", sign) for sign in "*@⬜"), ("0", "."), ("o", "."), ("0", "-1")]
)
def test_the_sign_for_an_empty_cell_is_detected(square, empty):
    signs = {"B": square, ".": empty, "/": "\n"}
    puzzle = one(" ".join(signs.get(sign, sign) for sign in CLASSIC))
    assert drawn(puzzle) == CLASSIC.replace("B", square)
    assert one(puzzle.forms.line(puzzle.rules.start)) == puzzle


def test_a_board_with_no_empty_cell_is_told_so():
    result = rushsolve.solve(one(CLASSIC.replace(".", "X")))
    assert result.status == "unsolvable"
    assert "write . for an empty cell" in result.notes[-1]
    assert rushsolve.solve(one("kind: blocks; start: ABC/ABC; goal: A../A..")).moves == 0


def test_the_example_in_the_manual_can_be_solved():
    page = (Path(__file__).parents[1] / "docs" / "blocks.md").read_text(encoding="utf-8")
    assert rushsolve.solve(one(page.split("```text")[1].split("```")[0])).status == "solved"


def test_classic_boards_may_be_stacked():
    text = "\n\n".join([CLASSIC.replace("/", "\n")] * 3)
    assert rushsolve.parse(text) == [one(CLASSIC)] * 3 == [one(CLASSIC.replace("/", ""))] * 3


@pytest.mark.parametrize(
    "text",
    [
        "..B./..B./AAB./xx../xx..",
        "ooBB/ooCC/AADE/FFDE/GGHH",
        "board: ..B./AAB./..../....; goal: ..../..AA/..../....",
    ],
)
def test_what_can_be_rush_hour_still_is(text):
    assert one(text).kind == "rushhour"


def test_pieces_that_share_a_label_are_told_apart_with_notes():
    puzzle = one("ABBC/ABBC/DEEF/DSSF/S..S")
    assert puzzle.rules.labels[-4:] == ("S", "S_2", "S_3", "S_4")
    assert "the cells marked S were read as 4 pieces of 1 cell each" in puzzle.notes


def test_a_notation_by_shapes_is_not_misread_in_silence():
    assert "V were read as 2 pieces of 4 cells" in one("VBBV/VBBV/VEEV/VGHV/I..J").notes[1]
    assert one("^11^/v11v/^<>^/v23v/4..5") == one("A11B/A11B/CDDE/C23E/4..5")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("kind: blocks; start: AQ.Q/AC..; goal: ..../...Q", "two pieces in the start have"),
        ("kind: blocks; start: AQ../AC..; goal: Q.../...Q", "two pieces in the goal have"),
        ("kind: blocks; start: AB./AC.; goal: ..Z/..Z", "piece Z, at row 1, column 3, but"),
        ("kind: blocks; start: QB./QC.; goal: .../.QQ", "Q has a different shape"),
        ("kind: blocks; start: AB./AC.; goal: ...A/...A", "the goal is 2x4, but the start is 2x3"),
        ("kind: blocks; start: AB./AC#; goal: ..A/..A", "on the wall at row 2, column 3"),
        ("kind: blocks; start: AB./AC.; goal: #.A/..A", "a wall at row 1, column 1"),
        ("kind: blocks; start: AB./AC.; goal: .../...", "has no piece"),
        ("kind: blocks; start: AB./AC.", "have no goal"),
        ("kind: blocks; start: AABB/AABB/CDEF/CDEF/G..H", "with one 2x2 piece"),
        (f"goal: next; start: {CLASSIC}", "can't be `next`"),
        ("AAB../AAB../CC.../...../.....", "add `kind: blocks`, and a `goal:` line"),
        ("kind: blocks\nstart:\nA..........\n...........", "10 by 10"),
        ("kind: blocks\nstart:\nAB.\nAC\nD..\ngoal:\n..A\n..A\n...", "row 2 of the start"),
    ],
)
def test_a_refusal_names_its_cause(text, words):
    with pytest.raises(PuzzleError, match=re.escape(words)):
        one(text)


def test_a_piece_that_is_sealed_off_needs_no_search():
    result = rushsolve.solve(one("kind: blocks; start: A#../##B./....; goal: ..../..../...A"))
    assert (result.status, result.expanded) == ("unsolvable", 0)
    assert "walls keep A from" in result.notes[0]


@pytest.mark.parametrize("labels", [string.ascii_letters + string.digits, "曹关张赵马黄兵卒甲乙"])
def test_every_form_reads_back(labels):
    rng = random.Random(13)
    for _ in range(25):
        solved = random_board(rng, rng.randint(3, 10), rng.randint(2, 10), 2, labels)
        start, goal = shuffled(rng, solved, 20), only(solved, labels + "#")
        puzzle = one(as_text(start, goal))
        assert [list(map(list, grid)) for grid in puzzle.position] == [start, goal]
        line = puzzle.forms.line(puzzle.rules.start)
        record = json.dumps({"kind": "blocks", "start": start, "goal": goal})
        for text in str(puzzle), line, puzzle.forms.csv(), record, as_text(start, goal, " "):
            assert one(text) == puzzle, text


@pytest.mark.parametrize("format", ["json", "csv"])
def test_the_output_of_solve_is_input(cli, format):
    text = cli("solve", BENT, "--format", format).out
    assert one(text) == one(BENT)


def test_legal_moves_lead_to_each_place_once():
    puzzle = one(CORNER)
    assert puzzle.legal_moves()[:4] == ["G:D", "G:DR", "G:DRD", "G:DRDR"]
    assert len({puzzle.after(move) for move in puzzle.legal_moves()}) == len(puzzle.legal_moves())
    assert drawn(puzzle.after("G down right", "L:DL")) == ".#D/.G./#L."


@pytest.mark.parametrize(
    "answer",
    [
        "L:DL D:D D:L G:D",
        "L down left, D down, D left, G down",
        "1. block L down 1 then left 1\n2. block D down 1\n3. block D left 1\n4. block G down 1",
        "L D1 L1; D D; D L; G D",
        "L DL D D D L G D",
        "l:dl d:d d:l g:d",
        "ldl dd dl gd",
        "l down left d down d left g down",
        "L:DL -> D:D -> D:L -> G:D",
        "L down left → D down → block D left → G down",
        "L down and left. D down, then D left. G down.",
        "L↓← D↓ D← G↓",
        "LD1L1 DD1 DL1 GD1",
        "L: down, then left\nD: down\nD: left\nG: down",
        '["L down left", "D:D", "D L1", "G D"]',
        "[L:DL, D:D, D:L, G:D]",
        ["L down one square and then left", "D:D", "D left", "G:D"],
    ],
)
def test_moves_are_read_as_people_write_them(answer):
    puzzle = one("kind: blocks; start: G#D/..L/#..; goal: .../GD./.L.")
    grade = rushsolve.verify(puzzle, answer)
    assert (grade.verdict, grade.moves, grade.steps, grade.best) == ("solved", 4, 5, 3)


def test_labels_may_be_numbers():
    puzzle = one("kind: blocks; start: 1.2/.../...; goal: 2../.../..1")
    words = puzzle.say("1:DDRR", "2:LL")
    assert words == ["block 1 down 2 then right 2", "block 2 left 2"]
    typed = "1 down 2 then right 2 2 left 2", "1: DDRR\n2: left 2", "1: 1 DDRR\n2: 2 LL"
    for answer in ", ".join(words), "\n".join(words), *typed:
        assert rushsolve.verify(puzzle, answer).verdict == "optimal", answer


@pytest.mark.parametrize("answer", ["G ↓ → D ←", "G ↓ G → D ←", "G:D -> G:R -> D:L"])
def test_an_arrow_is_a_direction_or_stands_between_moves(answer):
    puzzle = one("kind: blocks; start: G.D/...; goal: .D./.G.")
    assert rushsolve.verify(puzzle, answer, metric="steps").verdict == "optimal"


@pytest.mark.parametrize(("metric", "cost"), [("moves", 1), ("slides", 4), ("steps", 4)])
def test_a_path_counts_as_the_metric_says(metric, cost):
    grade = rushsolve.verify(one(CORNER), "G:DRDR", metric=metric)
    assert (grade.verdict, grade.cost) == ("optimal", cost)


@pytest.mark.parametrize(
    ("answer", "reason", "words"),
    [
        ("G:R", "not-allowed", "G runs into a wall at row 1, column 2"),
        ("G:DRR", "not-allowed", "G runs into L at row 2, column 3"),
        ("G:L", "not-allowed", "G would leave the board"),
        ("D up 999999", "not-allowed", "D would leave the board"),
        ("Z down", "no-such-piece", "there is no block 'Z'"),
        ("G+1", "unreadable", "write G:DL"),
        ("G sideways", "unreadable", "write G:DL"),
    ],
)
def test_a_bad_move_is_explained(answer, reason, words):
    grade = rushsolve.verify(one(CORNER), answer)
    assert (grade.verdict, grade.at, grade.reason) == ("illegal", 1, reason)
    assert words in grade.error
    with pytest.raises(RushsolveError):
        one(CORNER).after(answer)


def test_moves_are_found_in_prose():
    text = "First I slide G down 1, then right 1. That leaves G:DR to finish."
    assert rushsolve.verify(one(CORNER), text, lenient=True).moves == 2


@pytest.mark.parametrize("speed", [1, 50])
def test_a_piece_follows_its_path_round_every_corner(speed):
    frames = animation_frames(one(CORNER).look.scenes(["G:DRDR"]), speed)
    seen = [tuple(round(at, 6) for at in frame.scene.pieces[0][3:5]) for frame in frames]
    assert {(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)} <= set(seen)
    assert all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(seen))


def test_the_terminal_outlines_a_bent_piece_and_marks_the_goal(cli):
    shown = cli("show", BENT).out
    assert "║   ╔═════╝" in shown
    assert shown.count("◇") == 2  # The third is under D.


def test_a_hint_has_arrows_round_the_corners(cli):
    assert re.findall("[↓→]{3}", cli("hint", CORNER).out) == ["→→→", "↓↓↓", "→→→", "→→→"]


@pytest.mark.parametrize("name", ["still.png", "film.svg"])
def test_pictures_are_saved(tmp_path, name):
    puzzle = one(CORNER)
    rushsolve.render(puzzle, tmp_path / name, solution=["G:DRDR"] if "film" in name else None)
    assert (b"translate" if "film" in name else b"PNG") in (tmp_path / name).read_bytes()
    assert ">Goal<" in puzzle._repr_svg_()
