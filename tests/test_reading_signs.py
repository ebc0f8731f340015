"""Where a family states its signs, a line made of them is a row and nothing is guessed."""

import json
import random
import string
from itertools import product

import pytest

from rushsolve.reading.splitting import split
from rushsolve.reading.writing import as_csv, as_grid, as_line, on_one_line, under_keys

PUNCTUATION = "".join(sorted(set(string.punctuation) - set("/;\"'")))
SIGNS = {
    "lights": "*.",
    "sokoban": "#$@.*+ ",
    "marks": PUNCTUATION,
    "spaced": PUNCTUATION + " ",
    "brackets": "[](){}1",
    "digits": "0123_->",
    "letters": "goalstrAB█",
}
LEVEL = ["  #####", "###   #", "#.@$  #", "# * + #", "#####  "]


def blocks(text, **options):
    return list(split(text.split("\n"), options, None, signs=SIGNS))


def grids(text, **options):
    return [list(map("".join, block.grid)) for block in blocks(text, **options)]


def line(kind, start, goal):
    fields = {"start": start, "goal": goal} if goal else {"start": start}
    written = {key: on_one_line(rows, signs=SIGNS[kind]) for key, rows in fields.items()}
    return as_line({"kind": kind, **written})


def keyed(write):
    def written(kind, start, goal):
        signs = SIGNS[kind]
        return under_keys({"kind": kind}, write(start, signs=signs), write(goal, signs=signs))

    return written


def bare(write):
    return lambda kind, start, goal: write(start, signs=SIGNS[kind])


# For each form: its header, how one puzzle is written, and what stands between two.
FORMS = {
    "line": ("", line, "\n"),
    "grid": ("", keyed(as_grid), "\n\n"),
    "grid without gaps": ("", keyed(as_grid), "\n"),
    "csv": ("", keyed(as_csv), "\n\n"),
    "json": ("", lambda *puzzle: json.dumps({"puzzle": line(*puzzle)}), "\n"),
    "table": ("id,puzzle\n", lambda *puzzle: as_csv([[1, line(*puzzle)]]), "\n"),
    "bare grid": ("", bare(as_grid), "\n\n"),
    "bare csv": ("", bare(as_csv), "\n\n"),
    "bare line": ("", bare(on_one_line), "\n\n"),
    "bare json": ("", lambda *puzzle: json.dumps({"puzzle": bare(as_grid)(*puzzle)}), "\n"),
}


def check(form, kind, boards, with_goals):
    header, write, between = FORMS[form]
    options = {"kind": kind} if "bare" in form else {}
    goals = boards[::-1] if with_goals and not options else [()] * len(boards)
    texts = [write(kind, *pair) for pair in zip(boards, goals, strict=True)]
    alone = [block for text in texts for block in blocks(header + text, **options)]
    for found in alone, blocks(header + between.join(texts), **options):
        assert [tuple(map(tuple, block.grid)) for block in found] == boards
        assert [tuple(map(tuple, block.goal_grid() or ())) for block in found] == goals
        assert all(block.kind == kind and not block.error for block in found)
        assert not any(block.titles or block.notes or block.stated_size for block in found)


def all_boards(height, width):
    return list(product(product("*.", repeat=width), repeat=height))


@pytest.mark.parametrize("with_goals", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_every_small_lights_out_board_reads_back(form, with_goals):
    check(form, "lights", all_boards(3, 3), with_goals)
    thin = [board for n in range(1, 5) for board in all_boards(1, n) + all_boards(n, 1)]
    long = [(tuple(sign * n),) for sign in "*." for n in (9, 16, 36, 81)]
    check(form, "lights", thin + long, with_goals)


@pytest.mark.parametrize("kind", SIGNS)
@pytest.mark.parametrize("form", FORMS)
def test_any_signs_read_back(form, kind):
    choose = random.Random(1)
    boards = [((sign,) * width,) * 2 for sign in SIGNS[kind] for width in (1, 3)]
    for _ in range(150):
        signs = choose.choices(SIGNS[kind], k=3)
        height, width = choose.choice([1, 2, 3, 7]), choose.choice([1, 2, 3, 4, 20])
        boards.append(tuple(tuple(choose.choices(signs, k=width)) for _ in range(height)))
    check(form, kind, boards, with_goals=True)


@pytest.mark.parametrize(
    "text",
    [
        "kind: sokoban\n" + "\n".join(row.rstrip() for row in LEVEL),
        "kind: Sokoban\n\n# A comment\n" + "\n".join(LEVEL) + "\n# Another one",
        "start: " + "/".join(LEVEL).rstrip() + "; kind: sokoban",
        "kind: sokoban\nstart:\n" + "\n".join(",".join(row) for row in LEVEL),
        json.dumps({"kind": "sokoban", "puzzle": LEVEL}),
        json.dumps({"kind": "sokoban", "puzzle": list(map(list, LEVEL))}),
        as_csv([["kind", "puzzle"], ["sokoban", "\n".join(LEVEL)]]),
    ],
)
def test_spaces_are_kept_and_short_rows_are_padded(text):
    assert grids(text) == [LEVEL]


def test_titles_and_comments_still_stand_among_the_grids():
    text = "kind: lights\n\nFirst one\n\n***\n# A remark\n...\nSecond one\n* * *\n\n*./.*\n**/.."
    assert grids(text) == [["***", "..."], ["***"], ["*.", ".*"], ["**", ".."]]
    assert [len(block.titles) for block in blocks(text)] == [1, 1, 0, 0]


@pytest.mark.parametrize("rows", [["*x*", "***", "..."], ["***", "*x*", "..."]])
def test_a_mistyped_row_is_left_for_the_family_to_refuse(rows):
    assert grids("\n".join(rows), kind="lights") == [rows]


@pytest.mark.parametrize("above", ["kind: lights; start: ***", "kind: lights\nstart:\n***\n"])
def test_the_signs_end_with_their_puzzle(above):
    assert grids(above + "\n***\n....\nAA..\n....\n....")[1] == ["....", "AA..", "....", "...."]


@pytest.mark.parametrize("above", ["kind: lights\n***\n", "kind: lights\n"])
def test_a_grid_of_another_look_below_the_kind_stays_whole(above):
    board = ["BB...C", "......", "AA...C", "DEFGHI", "DEFGHI", "......"]
    assert grids(above + "\n" + "\n".join(board))[-1] == board


def test_an_endless_grid_is_refused():
    assert "does not end" in blocks("***\n" * 2000, kind="lights")[-1].error


@pytest.mark.parametrize("signs", ["./", ".;", '."', ".'", ".\t", ".·", "goal:"])
def test_signs_that_cannot_work_are_refused(signs):
    with pytest.raises(ValueError, match="can't be a sign"):
        list(split([], {}, None, signs={"odd": signs}))
    with pytest.raises(ValueError, match="can't be a sign"):
        as_grid(((".",),), signs)
