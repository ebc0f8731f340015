"""The PDF booklet, as another library reads it."""

import re
from itertools import combinations

import pytest
from pypdf import PdfReader
from running import BENT, EASY, ROOT, run

import rushsolve
from rushsolve.drawing import fonts
from rushsolve.drawing.booklet import BookletLayout
from rushsolve.drawing.colours import RED
from rushsolve.drawing.exercise import PAPERS, BookletOptions, Exercise
from rushsolve.drawing.pictures import save_booklet
from rushsolve.drawing.shapes import labels_of
from rushsolve.exercises import exercise_of
from rushsolve.families import FAMILIES
from rushsolve.notation import with_notation
from rushsolve.tiers import tier_of

EXAMPLES = [family.forms.example for family in FAMILIES.values()]
ODD_TILES = "2 1 3/4 5 6/7 8 0"


def one(text):
    (puzzle,) = rushsolve.parse(text)
    return puzzle


def exercise(text):
    return exercise_of(one(text), rushsolve.solve(one(text)))


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def operations(page, name):
    return [operands for operands, each in page.get_contents().operations if each == name]


def key_of(page):
    """The steps on a page of answers, each of which follows its numbers."""
    lines = re.findall(r"^[\d-]+\. ?\D.*|^[\d-]+\. \d.*", page.extract_text(), re.M)
    return [step.strip() for line in lines for step in re.split(r"(?:^|\s)[\d-]+\.", line)[1:]]


def test_every_family_has_its_rules_its_par_and_its_answer(cli, tmp_path):
    ran = cli("show", *EXAMPLES, "--save", tmp_path / "a.pdf", "--solutions", "-j", 2)
    assert (ran.code, ran.out) == (0, "")
    puzzles, answers = texts(tmp_path / "a.pdf")
    assert "Page 1 of 2" in puzzles and "Page 2 of 2" in answers
    moves = []
    for number, (kind, family) in enumerate(FAMILIES.items(), 1):
        guide, result = FAMILIES[kind].look.guide, rushsolve.solve(one(family.forms.example))
        par = "" if kind == "sudoku" else f" Par: {result.moves} moves, the best possible"
        tier = tier_of(one(family.forms.example), result.moves)
        assert f"{number} {guide.name}{f', {tier}' if tier else ''}{par}" in puzzles
        assert guide.rules.format(target="red") in puzzles and guide.notation in answers
        if kind == "sudoku":
            digits = re.search(r"Note: .*?\. ((?:\d ?){81})", answers)[1].replace(" ", "")
            assert digits == result.final
        else:
            steps = one(family.forms.example).notation.steps(result.solution)
            moves += [with_notation(step.words, step.moves) for step in steps]
    assert key_of(PdfReader(tmp_path / "a.pdf").pages[1]) == moves
    assert "Rush Hour, beginner Par" in puzzles and "1. truck B down 3 (B+3)" in answers


@pytest.mark.parametrize("theme", ["light", "print"])
def test_boards_are_vectors_and_fonts_are_embedded(tmp_path, theme):
    rushsolve.render(one(EASY), tmp_path / "a.pdf", theme=theme)
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    fills = {bytes(round(255 * part) for part in rgb) for rgb in operations(page, b"rg")}
    assert (bytes.fromhex(RED.rgb[1:]) in fills) == (theme == "light")
    assert all(len(set(rgb)) == 1 for rgb in fills) == (theme == "print")
    assert len(operations(page, b"f")) > 20 and not page.images
    assert all("/FontFile2" in f["/FontDescriptor"] for f in page["/Resources"]["/Font"].values())


def test_a_label_stands_where_its_piece_does(tmp_path):
    rushsolve.render(one("C...../C.B.../AAB.../....../....../....DD"), tmp_path / "a.pdf")
    at = {}
    PdfReader(tmp_path / "a.pdf").pages[0].extract_text(
        visitor_text=lambda text, _, matrix, *more: at.update({text.strip(): matrix[4:]})
    )
    cell = (at["D"][0] - at["A"][0]) / 4
    places = [((x - at["A"][0]) / cell, (at["A"][1] - y) / cell) for x, y in map(at.get, "BCD")]
    assert [(round(2 * x), round(2 * y)) for x, y in places] == [(3, -1), (-1, -3), (8, 6)]


def test_no_puzzle_is_lost_and_none_is_overrated(cli, tmp_path):
    hard = "puzzles/rushhour/12.txt", "tests/typed/tiles-5x5.txt"
    solved = "1 2 3/4 5 6/7 8 0"
    options = "--save", tmp_path / "a.pdf", "--max-states", 3, "-j", 1
    ran = cli("show", BENT, ODD_TILES, *hard, solved, *options)
    (page,) = texts(tmp_path / "a.pdf")
    assert ran.code == 2 and re.findall(r"puzzle (\d)", ran.err) == list("1234")
    assert re.search(r"1 Not a puzzle .* bent", page)
    assert "2 Sliding tiles It has no solution (proved)" in page
    assert "3 Rush Hour No solution was found; there may be one" in page
    assert re.search(r"4 Sliding tiles Par: \d+ moves, not proved best", page)
    assert "5 Sliding tiles It is solved already" in page and "best possible" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([BENT], "nothing was saved"),
        ([EASY] * 1001, "at most 1,000 puzzles"),
        ([EASY, "--per-page", 0], "1 to 20"),
        ([EASY, "--paper", "a5"], "a4"),
        ([EASY, "--as", "line"], "leave one of them out"),
    ],
)
def test_refusals(cli, tmp_path, arguments, message):
    ran = cli("show", *arguments, "--save", tmp_path / "a.pdf")
    assert (ran.code, list(tmp_path.iterdir())) == (2, []) and message in ran.err


def test_the_options_of_a_booklet_need_one(cli, tmp_path):
    assert "--save FILE.pdf" in cli("show", EASY, "--solutions").err
    with pytest.raises(rushsolve.OptionError, match=r"for a \.pdf"):
        rushsolve.render(one(EASY), tmp_path / "a.svg", solutions=True)
    with pytest.raises(rushsolve.OptionError, match="solutions=True"):
        rushsolve.render(one(EASY), tmp_path / "a.pdf", solution=["B+3"])
    with pytest.raises(rushsolve.OptionError, match="as text"):
        rushsolve.render(one(EASY), tmp_path / "a.pdf", title=4)


def test_save_never_overwrites_an_input_but_may_replace_its_own_file(cli, tmp_path):
    picture, booklet = tmp_path / "a.png", tmp_path / "a.pdf"
    assert cli("show", EASY, "--theme", "light", "--save", picture).code == 0
    before = picture.read_bytes()
    assert cli("show", picture, "--save", picture).refuses("would overwrite")
    assert picture.read_bytes() == before
    picture.unlink()
    (tmp_path / "a.txt").write_text(EASY)
    booklet.write_bytes(b"%PDF of an earlier run")
    assert cli("show", tmp_path, "--save", booklet).code == 0
    assert "Rush Hour" in texts(booklet)[0]


def test_the_key_names_only_files(tmp_path):
    (tmp_path / "a.txt").write_text(EASY)
    ran = run(
        "show",
        "-",
        EASY,
        tmp_path / "a.txt",
        "--solutions",
        "--save",
        tmp_path / "a.pdf",
        stdin=EASY,
    )
    key = texts(tmp_path / "a.pdf")[-1]
    assert ran.code == 0 and "a.txt:1" in key and "<" not in key


def test_output_to_a_pdf_points_to_save(cli, tmp_path):
    assert "show INPUT --save" in cli("show", EASY, "-o", tmp_path / "a.pdf").err
    assert "--save" not in cli("show", EASY, "-o", tmp_path / "a.txt").err


def test_paper_and_puzzles_to_a_page(cli, tmp_path):
    options = "--paper", "Letter", "--per-page", 2, "-j", 1
    assert cli("show", *[EASY] * 5, "--save", tmp_path / "a.PDF", *options).code == 0
    assert list(PdfReader(tmp_path / "a.PDF").pages[0].mediabox) == [0, 0, 612, 792]
    numbers = [
        re.findall(r"(\d) Rush Hour, beginner Par", page) for page in texts(tmp_path / "a.PDF")
    ]
    assert numbers == [["1", "2"], ["3", "4"], ["5"]]


def test_a_long_solution_flows_over_pages(tmp_path):
    moves = [f"B+{number}" for number in range(600)]
    long = exercise(EASY)._replace(answer=[(str(at), move) for at, move in enumerate(moves, 1)])
    save_booklet([long], tmp_path / "a.pdf", BookletOptions(solutions=True))
    _, *pages = PdfReader(tmp_path / "a.pdf").pages
    assert len(pages) > 1 and [move for page in pages for move in key_of(page)] == moves
    assert "1 continued" in texts(tmp_path / "a.pdf")[-1]


def test_text_stays_text_and_the_key_has_the_printed_labels(tmp_path):
    long, title = "a_label_far_too_long", r"<b>**Żółć**</b> (Ωμέγα\) {target} 华容道"
    rows = f"曹操 曹操 {long}/A Жук 🚗/. . ."
    puzzle = one(f"kind: blocks; start: {rows}; goal: . . ./. . ./. 曹操 曹操")
    with pytest.warns(UserWarning, match=r"U\+1F697 for 🚗"):
        rushsolve.render(puzzle, tmp_path / "a.pdf", title=title, solutions=True)
    board, answers = texts(tmp_path / "a.pdf")
    assert board.startswith(title) and PdfReader(tmp_path / "a.pdf").metadata.title == title
    assert {"曹操", "Жук", "A", "B", "C"} <= set(board.split()) and long not in board
    assert f"B stands for {long} C stands for U+1F697" in answers
    printed = one("kind: blocks; start: 曹操 曹操 B/A Жук C/. . .; goal: . . ./. . ./. 曹操 曹操")
    key = key_of(PdfReader(tmp_path / "a.pdf").pages[1])
    for part in 0, 2:  # The words, and the notation beside them.
        moves = [step.removesuffix(")").partition(" (")[part] for step in key]
        assert rushsolve.verify(printed, moves).verdict == "optimal"


@pytest.mark.parametrize(("paper", "per_page"), [("a4", 1), ("letter", 7), ("letter", 20)])
def test_no_text_leaves_the_page_or_runs_into_other_text(paper, per_page):
    exercises = [exercise(text)._replace(source="x" * 500) for text in EXAMPLES]
    exercises.append(Exercise(FAMILIES["tiles"].look.guide, None, "A long reason. " * 20))
    exercises.append(exercises[0]._replace(answer=[("1", "W" * 300), ("2-3", "A+1")]))
    across, down = PAPERS[paper]
    for page in BookletLayout(BookletOptions("Long " * 200, paper, per_page, True)).pages(
        exercises
    ):
        boxes = []
        for label in labels_of(page):
            label = label.fitted(ems := fonts.width(label.text, label.bold))
            half = 0.36 * label.size
            boxes.append((label.x, label.x + ems * label.size, label.y - half, label.y + half))
        assert all(36 < a <= b < across - 36 and 20 < c < d < down - 20 for a, b, c, d in boxes)
        for a, b in combinations(boxes, 2):
            assert min(a[1], b[1]) <= max(a[0], b[0]) + 0.01 or min(a[3], b[3]) <= max(a[2], b[2])


def test_a_model_has_a_page_too(tmp_path):
    model = rushsolve.load_model(ROOT / "puzzles/models/romania.py")
    rushsolve.render(model, tmp_path / "a.pdf", solutions=True)
    puzzle, answer = texts(tmp_path / "a.pdf")
    assert "Par: a cost of 418, the best possible" in puzzle and "Pitesti" in answer


@pytest.mark.compiled
def test_a_hundred_puzzles_take_little_room(tmp_path):
    crowded = exercise((ROOT / "puzzles/rushhour/05.txt").read_text())
    save_booklet([crowded] * 100, tmp_path / "a.pdf", BookletOptions(solutions=True))
    assert len(PdfReader(tmp_path / "a.pdf").pages) > 17
    assert (tmp_path / "a.pdf").stat().st_size < 1_000_000
