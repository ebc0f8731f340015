"""The formats of courses and other programs, and the refusals of those that we don't read."""

import json
from pathlib import Path
from random import Random
from string import ascii_uppercase

import forms
import pytest

from rushsolve import OptionError, PuzzleError, load, parse, solve
from rushsolve.inputs import text_entries
from rushsolve.reading.options import ReadOptions

COURSES = Path(__file__).parent / "courses"


@pytest.mark.parametrize(
    ("name", "options", "moves"),
    [
        ("arrow-halves.txt", {}, 17),
        ("shared-singles.txt", {}, 20),
        ("count-line.txt", {}, 33),
        ("last-row-cut.txt", {}, 39),
        ("block-json.json", {}, 41),
        ("tray.txt", {"goal": str(COURSES / "tray.goal")}, 30),
        ("gbk.txt", {"encoding": "gbk"}, 81),
        ("exit-sign.txt", {}, 9),
        ("spaced-vehicles.txt", {}, 4),
        ("small-x-target.txt", {}, 3),
        ("game-id.txt", {}, 9),
        ("game-id-solo.txt", {}, 36),
        ("sudoku-spaces.txt", {}, 36),
        ("sudoku-cell-list.txt", {}, 36),
        ("sudoku-minus-one.txt", {}, 36),
    ],
)
def test_a_file_of_a_course_has_its_known_length(name, options, moves):
    (puzzle,) = load(COURSES / name, **options)
    assert solve(puzzle).moves == moves


def refusals(text, **options):
    found = []
    for entry in text_entries(text, ReadOptions(**options)):
        with pytest.raises(PuzzleError) as raised:
            entry.puzzle()
        found.append(str(raised.value))
    return found


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("sudoku-clash.txt", "clashes with the one at row 5"),
        ("goal-key-ignored.json", "`final_states` holds the same cells"),
        ("like-tiles.txt", "goal"),
        ("csv-axes.csv", "rows and columns swapped"),
        ("brick-matrix.txt", "not support that rule"),
        ("odd-blocks.txt", "accepted: kind: blocks"),
        ("walled-klotski.txt", "sliding blocks"),
        ("oversize.txt", "24 rows and 24 columns; a board can be at most 16"),
        ("tray.txt", "--goal FILE"),
    ],
)
def test_a_file_gets_one_refusal_for_the_real_cause(name, words):
    (message,) = refusals((COURSES / name).read_text())
    assert words in message


@pytest.mark.parametrize("side", [17, 20, 25, 40, 100, 300])
@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.parametrize("has_size", [False, True])
def test_an_oversize_board_gets_one_refusal(side, between, has_size):
    rows = [["."] * side for _ in range(side)]
    rows[0][0] = rows[1][0] = "B"
    rows[5][1:3] = "PP"
    head = f"{side} {side}\n1\n" * has_size
    (message,) = refusals(head + "\n".join(map(between.join, rows)))
    assert "at most 16 by 16" in message


def test_a_format_that_we_lack_points_to_a_reader_of_your_own():
    (message,) = refusals("3\n{(1, 2): 4, (2, 2): 7}\n\nsome more words")
    assert "read(text)" in message


def test_a_collection_of_bad_puzzles_keeps_an_error_for_each():
    assert len(refusals("1 2 3/4 0 6/7 5 5\n1 2 3/4 0 6/7 7 8\n")) == 2


@pytest.mark.parametrize(
    ("text", "example"),
    [
        ("1 1 2 2\n1 3 3\n2 5 4 6\n3 4 5 7", "1 2 3/4 0 6"),
        ("kind: gravebox\nstart:\n", "start: 1 2 3 4 0"),
    ],
)
def test_the_accepted_line_is_of_the_kind_that_the_file_seems_to_be(text, example):
    assert example in refusals(text)[0].partition("would be accepted")[2]


def huarong_dao(random):
    """The cells of each piece of a random layout: the big one, five pairs and four single cells."""
    while True:
        free, pieces = {(row, col) for row in range(5) for col in range(4)}, []
        for height, width in [(2, 2), *random.choices([(1, 2), (2, 1)], k=5), *[(1, 1)] * 4]:
            places = [
                {(top + down, left + right) for down in range(height) for right in range(width)}
                for top, left in sorted(free)
            ]
            if places := [place for place in places if place <= free]:
                pieces.append(sorted(place := random.choice(places)))
                free -= place
        if len(pieces) == 10:
            return pieces


def grid_of(pieces, signs, empty, between=""):
    rows = [[empty] * 4 for _ in range(5)]
    for cells, sign in zip(pieces, signs, strict=True):
        for at, (row, col) in enumerate(cells):
            rows[row][col] = sign[at % len(sign)]
    return "\n".join(map(between.join, rows))


def written_by_courses(pieces, random):
    halves = ["<>" if one[0] == other[0] else "^v" for one, other in pieces[1:6]]
    letters = random.sample(ascii_uppercase.replace("O", ""), 10)
    sides = [(cells[0], cells[-1]) for cells in pieces]
    blocks = [{"shape": [c - a + 1, d - b + 1], "position": [a, b]} for (a, b), (c, d) in sides]
    return [
        grid_of(pieces, "1234567777", "0"),
        grid_of(pieces, ["1", *halves, *"2222"], "."),
        grid_of(pieces, letters, random.choice("0.")),
        grid_of(pieces, letters[:7] + letters[6:7] * 3, ".", random.choice(["", " "])),
        "10\n" + grid_of(pieces, letters, "-", " "),
        "goal: 3 1 4 2\n5 4\n" + "\n".join(f"{a} {b} {c} {d}" for (a, b), (c, d) in sides),
        json.dumps({"blocks": blocks}),
    ]


def cells_of_pieces(puzzle):
    cells = {}
    for row, labels in enumerate(puzzle.look.rows(puzzle.rules.start)):
        for col, label in enumerate(labels):
            cells.setdefault(label, []).append((row, col))
    return sorted(cells[label] for label in cells if label != ".")


def is_read_as(text, pieces):
    try:
        return list(map(cells_of_pieces, parse(text))) == [sorted(pieces)]
    except PuzzleError:
        return False


def misread_layouts(seed, count):
    random = Random(seed)
    for pieces in (huarong_dao(random) for _ in range(count)):
        for form, text in enumerate(written_by_courses(pieces, random)):
            singles = pieces[6:]
            (top, left), (bottom, right) = min(singles)[0], max(singles)[0]
            is_ambiguous = form == 3 and (bottom - top, right - left) == (1, 1)
            if not (is_ambiguous or is_read_as(text, pieces)):
                yield text


def test_huarong_dao_has_the_same_pieces_in_every_form():
    assert list(misread_layouts(0, 150)) == []


def misread_sudokus(seed, count):
    random = Random(seed)
    for rows in (forms.sudoku(random).rows for _ in range(count)):
        digits = "".join(map("".join, rows))
        spaced = ["".join(row).replace(".", " ") for row in rows]
        texts = ["\n".join(spaced), "\n".join(digits.replace(".", "0"))]
        texts.append(
            json.dumps([[-1 if cell == "." else int(cell) for cell in row] for row in rows])
        )
        if spaced[0].strip() and spaced[-1].strip():
            texts.append("\n".join(map(str.rstrip, spaced)))
        for text in texts:
            try:
                if parse(text) != parse(digits):
                    yield text
            except PuzzleError:
                yield text


def test_a_sudoku_is_the_same_with_spaces_with_minus_one_and_a_cell_a_line():
    assert list(misread_sudokus(0, 100)) == []


def test_a_walled_level_keeps_all_its_rows():
    start = "######\n#abcd#\n#abcd#\n#eff.#\n#.ghi#\n######"
    goal = "....../....../....../....../..ff../......"
    (puzzle,) = parse(start, goal=goal)
    assert (puzzle.kind, puzzle.look.size()) == ("blocks", (6, 6))


def test_a_goal_is_not_ignored_for_a_grid_that_could_be_rush_hour():
    start = "start:\nAA..\n..B.\n..B.\n....\ngoal:\n"
    (blocks,) = parse(start + "....\n....\n....\n..AA")
    (board,) = parse(start + "..AA\n....\n....\n....")
    assert [(one.kind, one.notes[0].code) for one in (blocks, board)] == [
        ("blocks", "kind"),
        ("rushhour", "skipped"),
    ]


@pytest.mark.parametrize(
    "goal", ["0 1 2\n3 4 5\n6 7 8\n", "# mine\n3\n0,1,2\r\n3,4,5\r\n6,7,8", "goal: blank-first"]
)
def test_a_goal_is_read_from_its_file(tmp_path, goal):
    (tmp_path / "goal.txt").write_text(goal)
    found = parse("1 0 2/3 4 5/6 7 8", goal=str(tmp_path / "goal.txt"))
    assert found == parse("1 0 2/3 4 5/6 7 8", goal="blank-first")


def test_a_tray_whose_goal_fits_several_blocks_is_refused():
    (message,) = refusals("3 3\n0 0 0 0\n1 1 1 1", goal="2 2 2 2")
    assert "a block of 1x1, and the tray has 2" in message


@pytest.mark.parametrize("start", ["26375448", "263754480"])
def test_the_goal_of_the_lock_is_typed_like_its_start(start):
    assert parse(start, goal="78235464") == parse("263754480")


def test_text_taken_for_windows_1252_names_the_option():
    (puzzle,) = load(COURSES / "gbk-spaced.txt")
    assert any(note.code == "encoding" and "--encoding" in note for note in puzzle.notes)
    with pytest.raises(PuzzleError, match="--encoding"):
        load(COURSES / "gbk.txt")
    with pytest.raises(PuzzleError, match="not in the encoding utf-8"):
        load(COURSES / "gbk.txt", encoding="utf-8")
    for name in "gbkk", "hex":
        with pytest.raises(OptionError, match="unknown encoding"):
            load(COURSES / "gbk.txt", encoding=name)


def test_a_bad_byte_late_in_a_long_file_is_noted(tmp_path):
    (tmp_path / "long.txt").write_bytes(
        b"# a comment\n" * 8000 + b"D\xe9fi\nAA..\n" + b"....\n" * 3
    )
    assert load(tmp_path / "long.txt")[0].notes[0].code == "encoding"
