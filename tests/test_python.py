"""From Python, one can do all that the commands do."""

import pickle
from itertools import count, islice
from xml.etree import ElementTree

import pytest
from running import EASY, HARDEST, ROOT, STUCK

import rushsolve
from rushsolve import OptionError, Position, RushsolveError, load, parse, solve

FILES = ["rushhour/01", "gravebox/pairs", "tiles/eight", "pegs/edge", "sudoku/minimal"]
(CARS,) = load(ROOT / "puzzles/rushhour/01.txt")


@pytest.fixture(params=FILES)
def puzzle(request):
    return load(ROOT / f"puzzles/{request.param}.txt")[0]


def test_a_puzzle_lists_and_makes_its_moves(puzzle):
    moves = puzzle.legal_moves()
    later = [puzzle.after(move) for move in moves[:20]]
    assert len({puzzle, *later}) == len(later) + 1 > 1
    assert all(parse(str(each)) == [each] for each in (puzzle, later[0], later[-1]))
    assert puzzle.position.rows != later[0].position.rows


def test_a_solution_leads_to_a_solved_puzzle_and_can_be_said(puzzle):
    solution = solve(puzzle).solution
    assert solution[0] in puzzle.legal_moves()
    assert (puzzle.solved, puzzle.after(*solution).solved) == (False, True)
    assert all(" " in words for words in puzzle.say(*solution))


def test_a_notebook_can_draw_a_puzzle(puzzle):
    assert ElementTree.fromstring(puzzle._repr_svg_()).tag.endswith("svg")


def test_an_illegal_move_is_named():
    with pytest.raises(RushsolveError, match=r"move 2, 'A\+4': A runs into B"):
        CARS.after("C down 3", "A+4")


def test_words_name_only_the_target_by_its_colour():
    assert CARS.say("C+3", "A+1") == ["truck C down 3", "red car right 1"]
    assert parse("1 2/0 3")[0].say("3") == ["tile 3 left"]


def test_a_position_is_still_a_pair():
    rows, goal = position = CARS.position
    assert position == (rows, None) == Position(rows, goal) == Position(rows=rows, goal=None)
    assert hash(position) == hash((rows, None)) and Position._fields == ("rows", "goal")
    assert (Position(rows, goal).target, Position(rows, goal).vehicles) == (None, {})
    assert pickle.loads(pickle.dumps(position)).vehicles == position.vehicles


def test_a_position_tells_the_traffic():
    position = CARS.after("A+1").position
    assert (position.target, position.exit) == ("A", "right")
    assert position.vehicles["A"] == ("A", 2, 1, 2, True)

    def cars_in_the_way(position, depth):
        car = position.vehicles[position.target]
        return depth + len(set(position.rows[car.row][car.col + car.length :]) - {"."})

    assert solve(CARS, scorer=cars_in_the_way).moves == 4


def test_a_directory_is_loaded_in_name_order():
    folder = ROOT / "puzzles/rushhour"
    assert load(folder) == [load(path)[0] for path in sorted(folder.glob("*.txt"))]


@pytest.mark.parametrize("name", ["solve", "hint", "verify", "analyze", "audit"])
def test_a_result_has_its_commands_keys(cli, name):
    more = ["C+3 A+4"] if name == "verify" else []
    record = cli(name, CARS.source, *more, "--json").record
    result = getattr(rushsolve, name)(CARS, *more)
    differing = {key for key in record if getattr(result, key) != record[key]}
    assert differing <= {"seconds", "solution_source"}


def test_solve_takes_a_limit_on_states_and_tells_its_progress(steady_clock):
    (lock,), seen = load(ROOT / "puzzles/gravebox/lock.txt"), []
    assert solve(lock, algorithm="bfs", max_states=50).expanded == 50
    assert solve(lock, algorithm="bfs", time_limit=0.1, progress=seen.append).status == "limit"
    assert seen[-1].states > 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_solve_all_answers_in_order(jobs):
    puzzles = parse("\n".join([HARDEST, EASY, STUCK] * 3))
    results = list(rushsolve.solve_all(puzzles, jobs=jobs))
    assert [(r.line, r.moves) for r in results] == list(enumerate([51, 2, None] * 3, 1))
    with pytest.raises(OptionError, match="bidirectional"):
        list(rushsolve.solve_all(puzzles, jobs=jobs, algorithm="bidirectional"))


def test_solve_all_is_lazy_and_takes_what_no_worker_can_be_sent():
    results = rushsolve.solve_all((CARS for _ in count()), jobs=2, scorer=lambda _, depth: depth)
    assert [result.moves for result in islice(results, 3)] == [4, 4, 4]


def test_solve_all_takes_a_model_among_other_puzzles():
    (cars,) = rushsolve.parse(EASY)
    count = rushsolve.define(0, lambda n: [1], lambda n, move: n + 1, int, lambda n: n == 5)
    results = rushsolve.solve_all([cars, cars, count, cars], jobs=2)
    assert [result.moves for result in results] == [2, 2, 5, 2]


def test_a_hint_after_some_moves():
    hint = rushsolve.hint(CARS, after=["C+1", "C+2"])
    assert (hint.remaining, hint.notes) == (3, ["the moves so far have cost 1 extra move"])


def test_compare_sums_up_each_search():
    puzzles = [CARS, *parse(f"{EASY}\n{STUCK}")]
    bfs, dfs = rushsolve.compare(puzzles, ["bfs", "dfs"])
    assert (bfs.puzzles, bfs.solved, bfs.proved, bfs.excess, bfs.stopped) == (3, 2, 3, 0, 0)
    assert dfs.excess == (dfs.results[0].moves + dfs.results[1].moves - 6) / 2
    assert bfs.expanded == sum(result.expanded for result in bfs.results) / 3


@pytest.mark.compiled
def test_generate_gives_the_commands_puzzles(cli):
    printed = cli("generate", "--moves", "5..8", "--count", 3, "--seed", 1).out
    assert list(rushsolve.generate(moves=(5, 8), count=3, seed=1)) == parse(printed)
    assert solve(next(rushsolve.generate(moves=6, count=10**9))).moves == 6
    with pytest.warns(UserWarning, match="time limit"):
        assert len(list(rushsolve.generate(5, count=9, time_limit=1e-9))) < 9


def test_a_bad_order_is_refused_at_once():
    with pytest.raises(OptionError, match="more than 51"):
        rushsolve.generate(moves=(52, 60))


def test_render_saves_pictures_and_animations(tmp_path):
    rushsolve.render(CARS, tmp_path / "a.png")
    rushsolve.render(CARS, tmp_path / "a.gif", solution=["C+3"])
    assert [(tmp_path / name).read_bytes()[1:3] for name in ("a.png", "a.gif")] == [b"PN", b"IF"]
    with pytest.raises(RushsolveError, match="illegal at move 1"):
        rushsolve.render(CARS, tmp_path / "b.gif", solution="A+4")
