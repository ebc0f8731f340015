"""Answers in words: what `solve`, `hint` and `animate` say, and that all of it is read back."""

import re
from random import Random

import pytest
from running import COMMAND, EASY, HARDEST, LOCK, ROOT, STUCK, posix

import rushsolve
from rushsolve import parse, solve, verify
from rushsolve.cli.terminal.one_line import on_one_line
from rushsolve.drawing.colours import NAMED_COLOURS, RED, colour_named
from rushsolve.reading.mentions import with_repeats

TOY = "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR."
HARDEST_TOY = "OAA.B./OCD.BP/OCDXXP/QQQE.P/..FEGG/HHFII."  # 51 moves.
SUDOKU = "puzzles/sudoku/minimal.txt"
COLOUR_LABELS = ["red", "Red", "blue", "blue_2", "BLUE", "light_blue", "green", "gray", "grey"]
COLOUR_LABELS += ["DarkGreen", "green_truck", "yellow", "black", "tan", "B", "Q", "7", "bus"]
COUNTER = """
initial = 0
def moves(n): return ["add 1", "right", "jump 10"][: 1 + (n > 2) + (n > 5)]
def apply(n, move): return n + {"add 1": 1, "right": 2, "jump 10": 10}[move]
def is_goal(n): return n == 37
"""


def one(text, **options):
    (puzzle,) = parse(text, **options)
    return puzzle


def relabelled(labels, target, rows="BB.C.D/...C.D/AAEF../G.EFHH/G..II./G.JJJ."):
    names = dict(zip("ABCDEFGHIJ", labels, strict=True))
    board = "/".join(",".join(names.get(cell, cell) for cell in row) for row in rows.split("/"))
    return f"kind: rushhour; target: {target}; board: {board}"


def colours_of(puzzle, moves=()):
    return {p.label: p.colour for p in puzzle.look.scenes(moves)[-1].pieces.values()}


# The last screen.


@pytest.mark.compiled
@pytest.mark.parametrize("board", [LOCK, "26375448", HARDEST, HARDEST_TOY])
def test_the_last_screen_holds_the_verdict_and_every_move(cli, board):
    record, lines = cli("solve", board, "--json").record, cli("solve", board).out.splitlines()
    rows = [line[at : at + 80] for line in lines for at in range(0, len(line) or 1, 80)]
    screen = "\n".join(rows[-23:])  # The shell's prompt takes a row.
    assert f"\nSolved in {record['moves']} moves" in screen
    assert f"Solution: {' '.join(record['solution'])}" in screen.replace("\n", " ")
    steps = one(record["puzzle"]).notation.steps(record["solution"])
    assert all(f"{step.numbers}. {step.words}" in screen for step in steps)
    assert sum(len(step.moves) for step in steps) == record["moves"]


@posix
@pytest.mark.compiled
@pytest.mark.parametrize(
    ("board", "last"),
    [
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", "60. red car right 3"),
        ("pack:huarong-dao", "81. B:R"),
    ],
)
def test_a_longer_list_takes_a_form_that_fits_the_last_screen(cli, board, last):
    from pty_driver import Terminal

    with Terminal([*COMMAND, "solve", board]) as terminal:
        assert terminal.finish() == 0
        screen = "\n".join(terminal.text.splitlines()[-23:])
    numbers = sorted(map(int, re.findall(r"(\d+)\. ", screen)))
    assert last in screen and numbers == list(range(1, int(last[:2]) + 1))
    assert ("G:DDL moves G two squares" in screen) == ("huarong" in board)
    puzzle = rushsolve.load(board)[0] if ":" in board else one(board)
    assert verify(puzzle, cli("solve", board).out, lenient=True).verdict == "optimal"


def test_a_step_has_its_words_and_its_notation(cli):
    assert cli("solve", EASY).out.count("1. truck B down 3 (B+3)") == 2  # Drawn, and listed.


def test_repeats_are_one_step():
    box = one("start: 1 2 0 0 0; goal: 0 0 0 1 2")
    assert box.notation.steps(["r2c1R", "r2c2R", "r2c3R", "r2c4U"]) == [
        (1, ["r2c1R", "r2c2R", "r2c3R"], "tiles 1 and 2 right 3 times"),
        (4, ["r2c4U"], "tiles 1 and 2 up"),
    ]


def test_tiles_are_pushed_in_lines_and_get_arrows(cli):
    out = cli("solve", "1 2 3 4/5 6 7 0/9 10 11 8/13 14 15 12").out
    assert "1-2. tiles 8 and 12 up\nThe way each tile slides into the gap: ↑↑\n" in out
    assert "1-3. tiles 1, 2 and 3 left\n" in cli("solve", "0 1 2 3/5 6 7 4", "--kind", "tiles").out


def test_a_sudoku_is_one_finished_grid(cli):
    out, final = cli("solve", SUDOKU).out, cli("solve", SUDOKU, "--json").record["final"]
    grid = [re.findall(r"\d", line.partition("│")[2]) for line in out.splitlines()]
    assert "".join(map("".join, grid)) == final
    batch = cli("solve", SUDOKU, SUDOKU, "-j", 1).out
    assert f"solved: {final}" in batch and not re.search("shortest|moves", out + batch)


def test_an_unsolvable_puzzle_gets_a_reason(cli):
    def said(board):
        return " ".join(cli("solve", board).out.split())

    assert "swaps just two of them" in said("start: 2 1 3 4 0; goal: 1 2 3 4 0")
    assert "the start has 2 and the goal has 1" in said("start: 1 2 3 0 0; goal: 0 1 2 3 0")
    assert "ruled out every way" in said("..B.../..B.../AAB.../..C.../..C.../..C...")
    assert "ruled out every way" not in said(STUCK)
    assert "ruled out every way" not in said("12345678." + "........9" + "." * 63)
    assert "swap just two tiles" in said("2 1 3/4 5 6/7 8 0")
    assert "ruled out every way" in cli("hint", "..B.../..B.../AAB.../..C.../..C.../..C...").out


def test_the_grave_box_has_numbers_and_words_that_need_none(cli):
    out = cli("solve", "start: 1 2 0 0; goal: 0 1 2 0").out
    assert "╭─1──2──3──4─╮" in out and "\n2 │ 1  2  ·  · │" in out
    twins = one("start: 1 2 0 1 2; goal: 1 2 1 2 0")
    assert twins.say("r2c4L", "r2c2U") == [
        "tiles 1 and 2 left from row 2 column 4",
        "tiles 2 and 1 up from row 2 column 2",
    ]
    assert twins.after("tiles 1 and 2 left") == twins.after("r2c4L")  # The other pair can't.
    assert "r2c1U or r2c4U" in verify(twins, "tiles 1 and 2 up").error
    assert verify(twins, "tiles 1 and 1 up").reason == "no-such-piece"


@posix
@pytest.mark.compiled
def test_on_a_terminal_a_batch_keeps_to_a_line_a_puzzle():
    from pty_driver import Terminal

    with Terminal([*COMMAND, "solve", HARDEST, "26375448", EASY, "-j", "1"]) as terminal:
        assert terminal.finish() == 0
        hardest, lock, easy, *rest = terminal.text.splitlines()
    assert re.fullmatch(r".*51 moves.*proved shortest:( \w[+-]\d)+ \.\.\.", hardest)
    assert "solved in 20 moves" in lock and easy.endswith(": B+3 A+4")
    assert "Sherlock" in "".join(rest)  # The note that did not fit is not lost.


@pytest.mark.parametrize("width", [40, 41, 42, 43, 60])
@pytest.mark.parametrize("place", ["a.txt:1", "puzzles/" * 9 + "a.txt:1", "車" * 40 + "a.txt:1"])
def test_a_line_is_cut_but_never_its_verdict_nor_within_a_move(place, width):
    line = on_one_line(place, "solved in 30 moves", ": " + " ".join(["AB+12"] * 30), width)
    assert len(line) + line.count("車") <= width
    assert re.fullmatch(r".*a\.txt:1: solved in 30 moves:?( AB\+12)* \.\.\.", line)


def test_hint_and_animate_use_words(cli):
    assert "Next: truck B down 3 (B+3), with" in cli("hint", EASY).out
    assert "Next: truck B down 3, with" in cli("hint", EASY, "--words").out
    record = cli("hint", EASY, "--after", "B+3", "--words", "--json").record
    assert (record["move"], record["why"], record["words"]) == ("A+4", None, "red car right 4")
    assert ",truck B down 3," in cli("hint", EASY, "--words", "--format", "csv").out
    assert "(r2c3U)" in cli("animate", LOCK, "--solution", "R2 C3 up").out
    assert "words" not in cli("hint", EASY, "--json").record
    assert " 1. truck B down 3\n" in cli("animate", EASY, "--words").out


# Colours.


@pytest.mark.parametrize(
    ("label", "name"),
    [
        *(("blue", "blue"), ("BLUE", "blue"), ("blue_2", "blue"), ("BlueTruck", "blue")),
        *(("light_blue", "light blue"), ("darkgray", "dark grey"), ("navy", "navy")),
        *(("B", None), ("car", None), ("blueberry", None), ("light", None), ("7", None)),
    ],
)
def test_labels_that_name_a_colour(label, name):
    assert getattr(colour_named(label), "name", None) == name


def test_a_label_keeps_its_colour_even_next_to_its_like():
    labels = ["red", "x1", "blue", "blue_2", "green", "green_2", "green_3", "H", "I", "J"]
    puzzle = one(relabelled(labels, "red"))
    colours = colours_of(puzzle, solve(puzzle).solution)
    assert colours["red"] == RED and colours["blue"] == colours["blue_2"] == NAMED_COLOURS["blue"]
    assert colours["green"] == colours["green_2"] == NAMED_COLOURS["green"]
    assert puzzle.say("green+1") == ["car green down 1"]  # Green car could be either.


def test_long_labels_can_be_told_apart_without_colour(cli):
    labels = ["red", "B", "light_purple", "light_pink", *"EFGHIJ"]
    board = relabelled(labels, "red")
    assert re.search(r"light +│.* light .*\n.* purple .* pink ", cli("hint", board).out)
    assert re.search("_purple.*_pink", cli("solve", board).out.splitlines()[2])


def test_the_toys_letters_get_the_toys_colours():
    assert one(TOY).say("A+1", "P-1", "C-1", "O+3", "R-1") == [
        *("mint car right 1", "purple truck up 1", "blue car left 1"),
        *("yellow truck down 3", "green truck left 1"),
    ]
    assert colours_of(one(TOY))["B"] == NAMED_COLOURS["orange"]
    assert one(TOY.replace("O", "D")).say("A+1") == ["car A right 1"]  # The toy's D is a car.


def test_a_target_of_another_colour_is_marked_and_may_still_be_called_red(cli):
    board = "kind: rushhour; target: blue; board: blue,blue,.,./.,.,.,./red,red,.,./.,.,.,."
    assert one(board).say("red+1", "blue+2") == ["car red right 1", "blue car right 2"]
    assert re.search("=blue=+blue=", cli("solve", board).out)
    assert verify(one(board.replace("red", "B")), "red car right 2").verdict == "optimal"


@pytest.mark.compiled
def test_a_picture_keeps_its_colours(tmp_path):
    labels = ["red", "yellow", "green", "blue", "pink", "purple", "orange", "green_2", "brown"]
    drawn = one(relabelled([*labels, "blue_2"], "red").replace("blue_2,blue_2,blue_2", ".,.,."))
    rushsolve.render(drawn, tmp_path / "a.png", theme="light")
    (read,) = rushsolve.load(tmp_path / "a.png")
    originals = {p[3:5]: p.colour for p in drawn.look.scenes()[0].pieces.values()}
    for piece in read.look.scenes()[0].pieces.values():
        seen, original = piece.colour, originals[piece[3:5]]
        pairs = zip(bytes.fromhex(seen.rgb[1:]), bytes.fromhex(original.rgb[1:]), strict=True)
        assert seen.name == original.name and all(abs(a - b) < 16 for a, b in pairs)
    words = read.say(*solve(read).solution)
    assert words[-1] == "red car right 4" and verify(read, words).verdict == "optimal"
    assert read.say("B+1") == ["yellow car right 1"]
    twin = read.position.rows[0][3]  # One of the two green cars.
    assert read.notation.say(read.rules.start, f"{twin}+1") == f"green car {twin} down 1"


# Our own words are read back.


def walked(text, random, length):
    puzzle = one(text)
    for _ in range(length):
        puzzle = puzzle.after(random.choice(puzzle.legal_moves()))
    return puzzle.forms.line(puzzle.rules.start)


def random_rush_hour(random):
    labels = random.sample(COLOUR_LABELS, 10)
    return relabelled(labels, labels[0])


def random_blocks(random):
    a, b, c, d = random.sample([*"ADLRU12", "blue", "red", "10"], 4)
    goal = f".,.,.,./.,.,{a},{a}/.,.,{a},{a}"
    return f"kind: blocks; start: {a},{a},{b},./{a},{a},{c},./{d},.,.,.; goal: {goal}"


def random_box(random):
    row = " ".join(random.choices("1234", k=5)) + " 0 0"
    return walked(f"kind: gravebox; start: {row}; goal: {row}", random, 25)


PUZZLES = {
    "colours": random_rush_hour,
    "toy": lambda random: walked(TOY, random, 8),
    "letters": lambda random: walked("BB.C.D...C.DAAEF..G.EFHHG..II.G.JJJ.", random, 5),
    "gravebox": random_box,
    "tiles": lambda random: walked("1 2 3 4/5 6 7 8/9 10 11 0", random, 40),
    "blocks": random_blocks,
    "pegs": lambda random: walked("./xx/xxx/xxxx/xxxxx", random, 1),
    "peg grid": lambda random: walked("kind: pegs; start: x.xx/xxxx/xxxx/xxxx", random, 0),
    "sudoku": lambda random: walked((ROOT / SUDOKU).read_text(), random, 0),
}


def everything_said(cli, *arguments):
    """All the ways in which `solve` says a solution."""
    page = cli("solve", *arguments, "--words").out
    listed = "\n".join(re.findall(r"^ *[\d-]+\. .*", page, re.M))
    line = cli("solve", *arguments, "--words", "--format", "moves").out
    unnumbered = re.sub(r"(?m)^ *[\d-]+\. ", "", listed)
    chatty = [f"Here you are.\n{text}\nI hope that helps." for text in (listed, unnumbered, line)]
    return page, listed, unnumbered, line, *chatty, cli("solve", *arguments).out


@pytest.mark.compiled
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", PUZZLES)
def test_our_own_words_are_graded_right(cli, kind, seed):
    text = PUZZLES[kind](Random(seed))
    puzzle, said = one(text), everything_said(cli, text)
    solution = solve(puzzle).solution
    for answer in said if solution else ():
        assert verify(puzzle, answer, lenient=True).verdict == "optimal", answer
    assert verify(puzzle, puzzle.say(*solution)).verdict == "optimal"
    unfinished = "\n".join(f"{s.numbers}. {s.words}" for s in puzzle.notation.steps(solution[:-1]))
    assert not solution or verify(puzzle, unfinished, lenient=True).remaining == 1


@pytest.mark.parametrize("name", ["counter", "jugs", "hanoi", "romania"])
def test_a_models_words_are_graded_right(cli, tmp_path, name):
    path = ROOT / f"puzzles/models/{name}.py"
    if name == "counter":
        (path := tmp_path / "counter.py").write_text(COUNTER)
    puzzle = rushsolve.load_model(path)
    said = everything_said(cli, "--model", path)
    assert name != "counter" or "1-3. add 1, 3 times\n4-5. right 2 times" in said[1]
    for answer in said:
        assert verify(puzzle, answer, lenient=True).verdict == "optimal", answer


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "..O.../..O.../XXO.B./....B./....../......",
            ["truck O down 3", "car B up 2", "red car right 4"],
        ),
        (
            "start: 1 2 0 0; goal: 0 0 1 2",
            ["tiles 1 and 2 right from row 2 column 1", "tiles 1 and 2 right from row 2 column 2"],
        ),
        (
            "kind: rushhour; board: .,.,blue,./red,red,blue,./.,.,.,./.,.,.,.",
            ["car blue down 2", "red car right 2"],
        ),
    ],
)
def test_the_words_of_earlier_releases_are_still_read(text, words):
    numbered = "\n".join(f" {number}. {move}" for number, move in enumerate(words, 1))
    for answer in words, ", ".join(words), "; ".join(words), numbered:
        assert verify(one(text), answer).verdict == "optimal"
        assert verify(one(text), answer, lenient=True).verdict == "optimal"


def test_a_short_text_cannot_stand_for_millions_of_moves():
    text = "B+1 60000 times, " * 1000
    assert len(list(with_repeats(one(EASY).notation.find(text), text))) == 60_000 + 999
