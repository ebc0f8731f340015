"""The rules that keep a text from being read as another puzzle than it says."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

import pytest
from running import posix, run, shell
from test_reading import CSV, GRID, LINE, SUDOKU, drawn, outcomes, read, rows_of, target

from rushsolve import PuzzleError, load, parse, solve
from rushsolve.families import FAMILIES
from rushsolve.inputs import entries, line_entries
from rushsolve.reading.options import ReadOptions

WILD = Path(__file__).parent / "wild"
EIGHT, SNAIL = "8 0 4\n1 3 5\n7 6 2", "1 2 3\n8 0 4\n7 6 5"
LISTED = "..GBBB/..G..I/XXG..I/FCCDD./FEEH../...H.."


def refusal(text, **options):
    with pytest.raises(PuzzleError) as caught:
        read(text, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "size", "label", "moves"),
    [
        ("wall-first-row.txt", (6, 6), "1", 13),
        ("wall-inner-row.txt", (6, 6), "1", 25),
        ("wall-last-row.txt", (6, 6), "1", 20),
        ("wall-like-a-comment.txt", (7, 7), "1", 2),
        ("tall-8x4.txt", (8, 4), "A", 2),
        ("tall-12x6.txt", (12, 6), "A", 2),
        ("nine-rows-with-target.txt", (9, 9), "1", 2),
        ("two-rows-with-target.txt", (2, 6), "1", 1),
        ("database-8x8.txt", (8, 8), "A", 3),
        ("colour-words.csv", (6, 6), "red", 10),
        ("numpy-letters.txt", (6, 6), "A", 10),
    ],
)
def test_a_board_keeps_all_its_rows_and_its_target(name, size, label, moves):
    (board,) = load(WILD / name)
    assert (board.look.size(), target(board), solve(board).moves) == (size, label, moves)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("short-first-row.txt", [":1:", "row 1"]),
        ("stray-sign-first-row.txt", [":1:", "row 1"]),
        ("mistyped-first-row.txt", [":1:", "row 1"]),
        ("short-last-row.txt", ["row 6"]),
        ("broken.json", ["JSON", "line 1, column 60"]),
        ("no-header-packed.txt", ["length"]),
        ("sokoban.txt", ["Sokoban"]),
        ("maze.txt", ["maze"]),
    ],
)
def test_a_file_is_refused_for_the_right_reason(name, words):
    with pytest.raises(PuzzleError) as caught:
        load(WILD / name)
    assert [word for word in words if word not in str(caught.value)] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 . . 4\n. 4 1 .\n2 . . 3\n. 3 2 .", "4x4 sudoku"),
        ("A+1 B-2 X+4", "verify"),
        ("Dear all,\nthe minutes are attached.", "not a puzzle"),
        ("VV..../VV..../XXV.../..V.../..HH../......", "directions"),
        ("", "empty"),
        ("\n  \n", "empty"),
    ],
)
def test_what_is_not_one_of_our_puzzles_is_named(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    "text",
    [LINE[1:], SUDOKU[1:], "1 2\n2 0 ", "start: 1 2 3 0\ngoal: 1 2 4 0", "x\nxx\nxxx", "Hello"],
)
def test_a_refusal_shows_a_line_that_is_accepted(text):
    assert parse(refusal(text).partition("accepted: ")[2])


@pytest.mark.parametrize("kind", FAMILIES)
def test_each_example_is_of_its_kind(kind):
    assert read(FAMILIES[kind].forms.example).kind == kind


@pytest.mark.parametrize("title", ["Expert", "Jam-1", "#Card1", "EXPERT", "Level1.", "No. 12"])
@pytest.mark.parametrize("grid", [GRID, GRID.replace(".", "o"), GRID.lower()])
def test_a_short_title_stays_a_title(title, grid):
    assert read(f"{title}\n{grid}") == read(grid)


@pytest.mark.parametrize("row", ["BCD.", "bcdde.", "B.", "BCDDE..", "?CDDE.!"])
def test_a_mistyped_first_row_is_refused_with_its_line(row):
    assert refusal(f"# one\n{row}\n" + GRID.partition("\n")[2]).startswith("line 2:")


def test_a_tall_grid_is_cut_only_into_whole_boards_and_says_so():
    first, second = outcomes(f"{GRID}\n{GRID}")
    assert first == second == read(GRID) and "cut" in second.notes[0] and second.line == 7
    assert read(f"size: 12x6\ntarget: A\n{GRID}\n{GRID}").look.size() == (12, 6)
    assert read(f"{GRID}\n" + "......\n" * 6).look.size() == (12, 6)
    apart = "AA..\n....\n....\n....\n....\nXX..\n....\n...."
    assert read(apart).look.size() == (8, 4)
    assert [one.look.size() for one in outcomes(apart, size=4)] == [(4, 4)] * 2


@pytest.mark.parametrize("above, below", [".o", "o.", "0.", ".x", "_-"])
def test_squares_with_different_signs_for_empty_are_two_boards(above, below):
    one, other = "..B.\nAAB.\n....\n....", "....\nXXC.\n..C.\n...."
    stack = f"{one.replace('.', above)}\n{other.replace('.', below)}"
    assert outcomes(stack) == [read(one), read(other)]


def test_walls_in_one_square_only_leave_a_tall_board_whole():
    assert read("..B.\nAAB.\n....\n....\nx...\nRRC.\n..C.\n...x", target="A").look.size() == (8, 4)


@pytest.mark.parametrize("space", "\v\f\x1c\x1d\x1e\x1f\x85\u2000\u2028\u205f\u3000")
def test_a_line_of_unusual_space_hides_no_puzzle_above_it(space):
    for rest in f"{GRID}\n{space}", f"Title\n{space}\n{GRID}", f"1 2\n3 0\n{space * 40}", space:
        assert outcomes(f"{GRID}\n\n{rest}")[0] == read(GRID)


def test_a_bad_board_in_a_long_stack_stops_no_other():
    found = outcomes("\n".join([GRID] * 100 + [GRID.replace("K", "Z", 1)] + [GRID] * 100))
    assert [at for at, one in enumerate(found) if one != found[0]] == [100] and len(found) == 201


@pytest.mark.parametrize("told", [{"target": "1"}, {}])
def test_a_target_or_an_exit_makes_rush_hour_of_digits(told):
    text = "1 1 2 2 0\n0 0 3 3 3" if told else "exit: right\n1 1 0 2 2\n0 0 0 0 0\n0 0 0 0 0"
    assert read(text, **told).kind == "rushhour"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ((WILD / "two-candidates.txt").read_text(), "X was taken as the target; if you meant A"),
        ("AA....." + "." * 14 + "ZZ....." + "." * 21, "if you meant Z"),
        ("AA..../....../BB..../....../....../......", "if you meant A"),
        ((WILD / "h-and-v.txt").read_text(), "4 cells of H"),
        (f"size: 9\n\n{LINE}", "`size:` was ignored"),
        (f"exit: left\n\n{SUDOKU}", "`exit:` was ignored"),
        (f"kind: pegs\n\n{SUDOKU}", "`kind: pegs` earlier in the file was ignored"),
        ("2 6 3 7 5 4 4 8", "empty cell"),
        ("x\no o\no o o\no o o o", "x was read as a peg and o as a hole"),
    ],
)
def test_what_could_have_been_meant_is_noted(text, words):
    assert words in " ".join(read(text).notes)


@pytest.mark.parametrize(
    "text",
    [
        f'{{"puzzle": "{LINE}" "target": "K"}}',
        f'{{"puzzle": "{LINE}", target: "K"}}',
        f'{{"puzzle": "{LINE}"}}, "target": "K"}}',
        f'{{"puzzle": "{LINE}", "target": "K", "target": "H"}}',
        f'{{"puzzle": "{LINE}", "target": "K"',
        f'["{LINE}", "{LINE}" "{LINE}"]',
        f'[\n  {{"puzzle": "{LINE}"}},\n  {{"puzzle": "{LINE}"}}\n  {{"puzzle": "{LINE}"}}\n]',
    ],
)
def test_broken_json_is_never_read_in_part(text):
    assert "JSON" in refusal(text)


def test_settings_round_a_list_in_json_hold_for_it():
    found = outcomes(
        json.dumps({"target": "K", "puzzles": [LINE, {"puzzle": LINE, "target": "H"}]})
    )
    assert list(map(target, found)) == ["K", "H"]


def test_an_item_of_a_list_has_its_own_line():
    assert [one.line for one in outcomes(json.dumps([LINE, LINE], indent=1))] == [2, 3]


@pytest.mark.compiled
def test_one_line_of_json_may_be_as_long_as_300_000_puzzles(tmp_path):
    (tmp_path / "many.json").write_text(
        json.dumps([LINE] * 30_000, separators=(",".ljust(400), ":"))
    )
    found = list(entries([str(tmp_path)], ReadOptions(), []))
    assert len(found) == 30_000 and found[-1].puzzle() == read(LINE)


@pytest.mark.parametrize(
    "text", [f"{LINE}\ntarget: K\n", f"{GRID}\n\ntarget: K", f"{GRID}\ntarget: K\n"]
)
def test_a_setting_after_its_puzzle_is_the_same_in_a_pipe(text):
    assert target(read(run("show", "--as", "line", stdin=text).out)) == target(read(text)) == "K"


def test_a_setting_that_a_slow_pipe_brings_too_late_is_refused():
    first, late = line_entries([LINE, None, "target: K"], ReadOptions(), None)
    assert target(first.puzzle()) == "A"
    with pytest.raises(PuzzleError, match="put it above"):
        late.puzzle()


@pytest.mark.parametrize("between", ["\n\n", "\n", "\n\nThe goal\n"])
def test_a_start_and_its_goal_are_paired_only_when_asked(between):
    text = between.join([EIGHT, SNAIL])
    assert outcomes(f"{text}\n\n{text}", goal="next") == [read(EIGHT, goal="snail")] * 2
    assert read(f"goal: next\n{text}") == read(EIGHT, goal="snail")
    assert ["--goal next" in one.notes[0] for one in outcomes(text)] == [True, True]


def test_a_faulty_or_missing_goal_shifts_no_other_pair():
    grids = [EIGHT, SNAIL.replace("5", "6"), EIGHT, SNAIL, EIGHT]
    bad, good, alone = outcomes("\n\n".join(grids), goal="next")
    assert (
        "twice" in str(bad) and good == read(EIGHT, goal="snail") and "not followed" in str(alone)
    )


def test_an_unsolvable_board_of_tiles_names_the_goals():
    _, note = solve(read(EIGHT)).notes
    assert "the goal blank-last" in note and "--goal snail" in note


def test_sudoku_collections():
    assert [solve(one).moves for one in load(WILD / "quizzes.csv")] == [45, 49]
    found = entries([str(WILD / "sudokus")], ReadOptions(), [])
    assert [solve(entry.puzzle()).moves for entry in found] == [55, 45, 53, 55]
    for header in "id,unsolved,solved\n7,", "quizzes\n", f"answer,clues\n{'1' * 81},":
        assert read(f"{header}{SUDOKU}") == read(SUDOKU)


def listed(row):
    """The vehicles of LISTED, a row each."""
    rows = [line.split(",") for line in (WILD / "no-header.csv").read_text().split()]
    return [row(label, way, int(x), int(y), int(length)) for label, way, x, y, length in rows]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ((WILD / "no-header.csv").read_text(), "column, row"),
        ((WILD / "quoted-position.csv").read_text(), "column, row"),
        ("\n".join(listed(lambda c, o, x, y, n: f"{c};{y};{x};{n};{o}")), "row, column"),
        ("\n".join(listed(lambda c, o, x, y, n: f"{c} {o} {x - 1} {y - 1} {n}")), "column, row"),
        ("\n".join(listed(lambda c, o, x, y, n: f'{c},{o},"{y},{x}",{n}')), "row, column"),
        ((WILD / "vehicles.json").read_text(), None),
        (
            json.dumps(
                listed(
                    lambda c, o, x, y, n: {
                        "name": c,
                        "position": {"x": x - 1, "y": y - 1},
                        "size": n,
                        "isHorizontal": o == "H",
                    }
                )
            ),
            None,
        ),
    ],
)
def test_lists_of_vehicles(text, order):
    board = read(text)
    assert drawn(board) == LISTED
    assert [order in note for note in board.notes if "position" in note] == [True] * bool(order)


def test_a_vehicle_may_be_flagged_as_the_target():
    cars = [{"row": row, "col": 0, "length": 2, "orientation": "h"} for row in (2, 4)]
    cars[1]["isTarget"] = True
    assert target(read(json.dumps({"gridSize": 7, "cars": cars}))) == "2"


def test_words_within_a_table_or_a_short_board_do_not_cut_it():
    rows = rows_of(LINE)
    for text in CSV.replace("\nA", "\nMy board\nA"), "\n".join([*rows[:4], "oh dear", *rows[4:]]):
        assert [type(one) for one in outcomes(text)] == [PuzzleError]


@posix
@pytest.mark.parametrize("redirect", ["> d/results.jsonl", "| tee d/z.jsonl > /dev/null"])
def test_a_run_does_not_feed_on_its_own_output(tmp_path, redirect):
    (tmp_path / "d").mkdir()
    (tmp_path / "d" / "a.txt").write_text(f"{LINE}\n" * 20)
    shell(f"rushsolve solve d --json -j 1 {redirect}", cwd=tmp_path)
    (written,) = (tmp_path / "d").glob("*.jsonl")
    assert len(written.read_text().splitlines()) in ([20] if redirect[0] == ">" else range(20, 42))


@pytest.mark.parametrize(
    "how", ["solve --format moves", "solve --format car-move", "show --as line"]
)
def test_notes_go_to_standard_error_once_where_the_output_has_no_place(how):
    ran = run(*how.split(), "--goal", "snail", stdin=f"{LINE}\n" * 3)
    assert [line for line in ran.err.splitlines() if "--goal" in line] == [
        "Note on 3 puzzles: --goal was ignored: it doesn't apply to this rushhour puzzle"
    ]


def test_a_title_with_a_comma_is_not_the_header_of_a_list_of_vehicles():
    rows = "X,H,1,3,2\nA,V,3,2,3\nB,H,4,6,3\n"
    assert parse(f"My puzzles, week 3\n{rows}") == parse(rows)


@pytest.mark.parametrize("indent", ["", "  ", "       ", "\t"])
@pytest.mark.parametrize(
    "board",
    [LISTED, "..BC./..BC./AA...", "6 7 8/1 2 3/4 0 5", "1 2 3/4 0 5", "ABBC/ABBC/DEEF/DGHF/I..J"],
)
def test_the_first_row_may_stand_beside_its_key(board, indent):
    puzzle = read("start: " + f"\n{indent}".join(board.split("/")))
    assert puzzle == read(board) and not any("title" in note for note in puzzle.notes)


def test_the_first_row_of_a_goal_may_too():
    text = "kind: blocks\nstart: AAB\n       AAC\n       D..\ngoal:  BAA\n       .AA\n       ..."
    assert read(text) == read("kind: blocks; start: AAB/AAC/D..; goal: BAA/.AA/...")


@pytest.mark.parametrize("frame", ["--+", "+---+", "|", ",,,"])
@pytest.mark.parametrize("text", ["goal: {}\n1 2", "goal: 1 2\n{}", "{}\n12\n34", "{}"])
def test_a_line_that_holds_only_a_frame_has_no_cells(text, frame):
    with suppress(PuzzleError):
        assert parse(text.format(frame))


@pytest.mark.parametrize("name", ["Beginner 1", "Jam-01", "12", "#7"])
def test_a_name_may_stand_beside_the_key(name):
    assert read(f"puzzle: {name}\n{GRID}") == read(GRID)


@pytest.mark.parametrize("form", ["{}  Beginner", "{} (easy)", "Level 1: {}"])
@pytest.mark.parametrize("board", [LISTED, LISTED.replace(".", "o"), "6 7 8/1 2 3/4 0 5"])
def test_a_first_row_with_words_beside_it_is_no_title(board, form):
    first, *rest = board.split("/")
    assert refusal("\n".join([form.format(first), *rest])).startswith("line 1: ")


@pytest.mark.parametrize("title", ["Puzzle 1 of 40", "EXPERT level", "Set 2: card 10", "THE BOOK"])
@pytest.mark.parametrize("board", [GRID, EIGHT, "ABBC\nABBC\nDEEF\nDGHF\nI..J"])
def test_other_titles_stay_titles(board, title):
    assert read(f"{title}\n{board}") == read(board)


@pytest.mark.parametrize("form", ["- {}", '  - "{}"', "* {}", "{} \\", '"{}" +', '"{}\\n"'])
@pytest.mark.parametrize("gap", ["", " "])
def test_bullets_and_the_joints_of_a_string_are_not_cells(form, gap):
    assert read("\n".join(form.format(gap.join(row)) for row in rows_of(LINE))) == read(GRID)


def test_a_first_column_of_dashes_may_be_empty_cells():
    assert drawn(read("- B B -\n- A A C\n- - - C\n- - - -")) == ".BB./.AAC/...C/...."


def test_blocks_may_be_two_cells_wide_on_one_line():
    assert read("kind: blocks; start: AA/BC/DE/FG; goal: AA/../../..").look.size() == (4, 2)


@pytest.mark.parametrize(
    "text",
    [
        '{"initial": [[1,2,3],[4,0,5],[7,8,6]], "final": [[0,1,2],[3,4,5],[6,7,8]]}',
        "puzzle,final\n1 2 3/4 0 5/7 8 6,0 1 2/3 4 5/6 7 8",
        "start,goal\n1 2 3/4 0 5/7 8 6,0 1 2/3 4 5/6 7 8",
    ],
)
def test_a_record_has_its_goal_under_any_usual_name(text):
    assert solve(read(text)).moves == 20 and not read(text).notes


@pytest.mark.parametrize(
    "more", [{"walls": [[2, 4]]}, {"exit_side": "left"}, {"settings": {"target": "B"}}]
)
def test_a_key_that_may_change_the_puzzle_is_not_ignored_in_silence(more):
    (note,) = read(json.dumps({"board": LINE, **more})).notes
    assert note == f"the key `{next(iter(more))}` was not used"
    assert not read(json.dumps({"board": LINE, "moves": 9, "final": LINE, "walls": []})).notes


@posix
def test_a_directory_does_not_yield_what_tee_is_writing(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(f"{LINE}\n{LINE}\n")
    results = tmp_path / "results.jsonl"
    results.touch()
    with open(os.pipe()[1], "w") as pipe:
        monkeypatch.setattr("sys.stdout", pipe)
        found = entries([str(tmp_path)], ReadOptions(), skipped := [])
        next(found)
        results.write_text(json.dumps({"puzzle": LINE}))
        os.utime(results, (0, time.time() + 1))
        monkeypatch.setattr(time, "time", lambda: results.stat().st_mtime)
        assert (len(list(found)), skipped) == (1, [str(results)])


def test_an_empty_start_above_a_one_line_puzzle_is_refused():
    empty, puzzle = outcomes(f"start:\ntarget: A; start: {LINE}")
    assert "no rows follow `start:`" in str(empty) and not isinstance(puzzle, Exception)
