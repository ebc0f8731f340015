"""`generate`: true lengths, no puzzle twice, fixed seeds, and wishes that can't be met."""

import json
from random import Random

import naive
import pytest

from rushsolve import OptionError, PuzzleError, analyze, generate, parse, solve
from rushsolve.families.makers import MAKERS
from rushsolve.generating.maker import Generated

compiled = pytest.mark.compiled

ORDERS = [
    "--size 4 --moves 3..5",
    "--size 5x4 --moves 3..5 --walls 1",
    "--kind tiles --size 2x4 --moves 5..9",
    "--kind gravebox --size 5 --moves 6..7",
    "--kind blocks --size 3x4 --moves 3..6",
    *(
        pytest.param(order, marks=compiled)
        for order in (
            "--size 5 --moves 6..9 --walls 3",
            "--size 7 --moves 4..6",
            "--kind tiles --size 2x6 --moves 22",
            "--kind tiles --size 5x6 --moves 13",
            "--kind gravebox --size 4 --moves 2",
            "--kind gravebox --size 7 --moves 8..10",
            "--kind blocks --size 4 --moves 9..12",
        )
    ),
]
# As version 1.0.0 printed them. Never rewrite these.
FIRST_LINES = {
    "--moves 5..8 --count 3 --seed 1": [
        "06 BoCDDDBoCooEBoCAAEFGGHHHFoooooIIoooo 203",
        "07 BBCCDDooEoooAAEoooFGGHHHFIIoooJJKKKo 338",
        "05 oooooooooBoooAABCDoooBCDooooooooEEoo 1035",
    ],
    "--moves 10..12 --count 2 --seed 7 --walls 2": [
        "12 ooBoxoCCBDDDooBAAEFGGoHEFIJJHxoIKKLL 91",
        "12 BCCDEEBooDFoBAADFoooGoHHxoGIIJxoGKKJ 241",
    ],
}


@compiled
@pytest.mark.parametrize("order", FIRST_LINES)
def test_a_seed_gives_the_lines_of_the_first_version(cli, order):
    ran = cli("generate", *order.split())
    assert (ran.code, ran.out.splitlines()) == (0, FIRST_LINES[order])


@pytest.mark.parametrize("walls", [0, 2])
def test_the_first_versions_boards_are_minimal(cli, walls):
    moves, line, states = cli("generate", "--moves", 5, "--walls", walls, "--seed", 1).out.split()
    (board,) = parse(line)
    graph = naive.rush_hour_graph(board)
    assert (int(moves), int(states), len(board.rules.walls)) == (
        graph.shortest,
        len(graph.states),
        walls,
    )
    for gone in set(line) - set("Aox"):
        assert solve(*parse(line.replace(gone, "o"))).moves < 5


@pytest.mark.parametrize("order", ORDERS)
def test_lines_and_records_read_back_with_the_lengths_of_bfs(cli, order):
    command = "generate", *order.split(), "--count", 2, "--seed", 1, "-j", 1
    ran = cli(*command, "--json")
    puzzles, from_lines = parse(ran.out), parse(cli(*command).out)
    assert puzzles == from_lines and len(set(puzzles)) == 2
    assert not any(puzzle.notes for puzzle in puzzles + from_lines)
    for puzzle, record in zip(puzzles, ran.records, strict=True):
        assert list(record) == ["kind", "puzzle", "moves", "solution", "states"]
        assert (puzzle.kind, solve(puzzle, algorithm="bfs").moves) == (
            record["kind"],
            record["moves"],
        )
        assert puzzle.after(*record["solution"]).solved
        if 0 < (record["states"] or 0) < 100_000:
            assert analyze(puzzle).states == record["states"]


@pytest.mark.parametrize("size", [(4, 4), (5, 5), (6, 6), (7, 7), (8, 8), (6, 7)])
@pytest.mark.parametrize("walls", [0, 3])
def test_the_line_of_any_board_reads_back(size, walls):
    maker, random = MAKERS["rushhour"](size, walls), Random(1)
    for _ in range(10):
        board = maker.boards.solved(random, size[0] * size[1] // 4 - 1, walls)
        states = random.choice([None, 12]) if size[0] > 5 else 12  # Few are always counted.
        (read,) = parse(maker.line(Generated(board, ["A+1"], states)))
        assert (read, read.notes) == (maker.puzzle(Generated(board, [])), ())


def test_a_small_board_between_numbers_is_not_taken_for_a_word():
    (board,) = parse("03 oBCDoBCDAAEFooEF 9")
    assert (board.look.size(), board.rules.vehicles[board.rules.target].label, board.notes) == (
        (4, 4),
        "A",
        (),
    )


def test_an_empty_file_excludes_nothing(tmp_path):
    (file := tmp_path / "set.txt").touch()
    order = {"kind": "tiles", "moves": 3, "count": 2, "seed": 1}
    assert list(generate(**order, exclude=file)) == list(generate(**order))


def test_a_json_file_gets_records_whatever_the_other_options(cli, tmp_path):
    file = tmp_path / "set.json"
    assert cli("generate", "--moves", 3, "--seed", 1, "-j", 1, "-o", file).code == 0
    assert json.loads(file.read_text())["moves"] == 3


@compiled
def test_each_is_sorted_and_alike_at_any_number_of_workers(cli, tmp_path):
    file = tmp_path / "set.jsonl"
    order = "--size", 5, "--moves", "4..6", "--each", 3, "--seed", 2
    assert cli("generate", *order, "-j", 3, "-o", file).code == 0
    made = list(generate((4, 6), size=5, each=3, seed=2))
    assert parse(file.read_text()) == made and len(set(made)) == 9
    graded = cli("verify", file, "--json", "-j", 1).records
    assert [(r["verdict"], r["moves"]) for r in graded] == [
        ("optimal", n) for n in sorted([4, 5, 6] * 3)
    ]


@pytest.mark.parametrize(
    "one, renamed, other",
    [
        ("..B./AAB./..../CC..", "target: R; board: ooZo/RRZo/oooo/KKoo", "..B./AAB./..../.CC."),
        ("1 2 3/4 0 5", "start: 9 2 7/4 0 1; goal: 9 2 7/4 1 0", "1 2 0/4 5 3"),
        (
            "start: 1 2 1 3 0; goal: 1 3 1 2 0",
            "start: 7 5 7 1 0; goal: 7 1 7 5 0",
            "start: 1 2 4 3 0; goal: 4 3 1 2 0",
        ),
        (
            "kind: blocks; start: AB./C../...; goal: .../.../..A",
            "kind: blocks; start: ZC./B../...; goal: .../.../..Z",
            "kind: blocks; start: BA./C../...; goal: .../.../..A",
        ),
    ],
)
def test_labels_make_no_other_puzzle(one, renamed, other):
    puzzles = [parse(text)[0] for text in (one, renamed, other)]
    keys = list(map(MAKERS[puzzles[0].kind].unlabelled, (each.rules for each in puzzles)))
    assert keys[0] == keys[1] != keys[2]


def test_exclude_takes_puzzles_files_and_directories(cli, tmp_path):
    first = list(generate(4, 4, size=4, seed=1))
    (tmp_path / "a.txt").write_text(str(first[0]).replace("B", "Q"))
    (tmp_path / "b.jsonl").write_text(json.dumps({"puzzle": str(first[1])}))
    assert list(generate(4, 1, size=4, seed=1, exclude=[tmp_path, first[2]])) == first[3:]
    (tmp_path / "c.txt").write_text("AAB./.BB./..../....")
    assert cli("generate", "--exclude", tmp_path).refuses("c.txt")
    with pytest.raises(PuzzleError):
        generate(exclude=tmp_path / "missing.txt")


def test_a_listing_says_how_many_there_are(cli):
    order = "--kind", "tiles", "--size", "2x3", "--moves", "20..30", "--each", 5
    ran = cli("generate", *order)
    assert (ran.code, [solve(each).moves for each in parse(ran.out)]) == (3, [20] * 5 + [21])
    assert "there is only 1 puzzle of 21 moves; no 2x3 tile puzzle needs more than 21" in ran.err
    ran = cli("generate", *order, "--exclude", ran.out.splitlines()[-1])
    assert "there is only 1 puzzle of 21 moves, and --exclude rules out 1" in ran.err


@compiled
@pytest.mark.parametrize(
    "order, words",
    [
        ("--size 4 --moves 60", "no puzzle of 60 moves was found; the longest"),
        ("--kind gravebox --size 4 --moves 1 --count 99", "no new puzzle of 1 move could"),
    ],
)
def test_a_hopeless_search_ends(cli, order, words):
    ran = cli("generate", *order.split(), "--seed", 1, "-j", 1)
    assert ran.code == 3 and words in ran.err


@pytest.mark.parametrize(
    "options, words",
    [
        ({"kind": "tiles", "moves": 40}, "more than 31 moves"),
        ({"kind": "tiles", "walls": 1}, "--walls is for Rush Hour"),
        ({"kind": "sudoku"}, "can't be made"),
        ({"kind": "tile"}, "did you mean 'tiles'"),
        ({"size": 9}, "sides of 4 to 8"),
        ({"size": "big"}, "the size"),
        ({"kind": "gravebox", "size": (4, 6)}, "has 3 rows"),
        ({"count": 2, "each": 2}, "give only one"),
        ({"each": 10**6}, "more than 1,000,000"),
        ({"exclude": [3]}, "not 3"),
        ({"exclude": 3}, "not 3"),
        ({"moves": range(5, 31, 5)}, "a step of 1"),
        ({"size": "9\N{MULTIPLICATION SIGN}7"}, "--size is 9x7"),
    ],
)
def test_a_wrong_order_is_refused_at_once(options, words):
    with pytest.raises(OptionError, match=words):
        generate(**options)
