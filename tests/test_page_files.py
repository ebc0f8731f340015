"""Making pages: their sizes, what is refused, and what the user is told. This needs no browser."""

import json
import re
import zlib
from base64 import b64decode

import pytest
from running import BENT, EASY, HARDEST, STUCK

import rushsolve
from rushsolve.errors import OptionError


def data_in(path, id):
    text = re.search(f'id="{id}">([^<]*)', path.read_text("utf-8"))[1]
    return json.loads(zlib.decompress(b64decode(text)))


@pytest.fixture
def page(tmp_path):
    return tmp_path / "page.html"


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("command", "kilobytes"),
    [
        (["show", HARDEST], 100),
        (["animate", "pack:lock"], 100),
        (["compare", HARDEST, "-a", "bfs", "-a", "astar", "-j", "1"], 150),
    ],
)
def test_a_page_is_small_and_names_no_other_file(cli, page, command, kilobytes):
    assert cli(*command, "--save", page).code == 0
    assert page.stat().st_size < 1000 * kilobytes
    text = page.read_text("utf-8")
    assert "default-src 'none'" in text
    assert set(re.findall(r"https?://[^'\"]+", text)) == {"http://www.w3.org/2000/svg"}


def test_a_bundled_puzzle_keeps_its_own_name(cli, page):
    cli("show", "pack:hardest-4x4", "pack:rushhour/1", "--save", page, "-j", 1)
    assert [cover["title"] for cover in data_in(page, "index")["covers"]] == ["Hardest 4x4", ""]


def test_a_bad_puzzle_is_left_out_and_the_rest_are_saved(cli, page, tmp_path):
    (boards := tmp_path / "private" / "boards.txt").parent.mkdir()
    boards.write_text(f"{EASY}\n{BENT}\n{STUCK}\n")
    ran = cli("show", boards, "--save", page, "--title", "Week 3", "-j", "1")
    assert ran.code == 2
    assert re.search("boards.txt:2: .*left out\n.*boards.txt:3: it has no solution", ran.err)
    index = data_in(page, "index")
    assert [cover["par"] for cover in index["covers"]] == [2, None]
    assert "<title>Week 3</title>" in page.read_text("utf-8")
    assert "private" not in json.dumps(index)


def test_several_processes_make_the_same_page(cli, page):
    pages = []
    for jobs in "12":
        assert cli("show", "pack:rushhour/1..4", "--save", page, "-j", jobs).code == 0
        pages.append(page.read_bytes())
    assert pages[0] == pages[1]


def test_a_model_is_called_by_its_file(cli, page):
    assert cli("show", "--model", "puzzles/models/hanoi.py", "--save", page).code == 0
    (cover,) = data_in(page, "index")["covers"]
    assert (cover["name"], cover["par"]) == ("hanoi", 15)


def test_a_model_without_end_can_be_watched(page, monkeypatch):
    monkeypatch.setattr("rushsolve.page.graph.MAX_PLAIN_STATES", 100)
    counting = rushsolve.define(
        0, lambda n: [1, 2], lambda n, move: n + move, None, lambda n: n == 5
    )
    with pytest.warns(UserWarning, match="too many positions .* watched but not played"):
        rushsolve.render(counting, page)
    body = data_in(page, "puzzle-1")
    assert (body["graph"], len(body["solution"]["moves"])) == (None, 3)


def test_a_search_that_finds_nothing_is_not_called_unsolvable(cli, page):
    ran = cli("show", "pack:lock", "--save", page, "--max-states", "10")
    assert (ran.code, "no solution was found" in ran.err) == (3, True)
    assert data_in(page, "index")["covers"][0]["status"] == "limit"


def test_moves_that_do_not_solve_are_saved_as_that(cli, page):
    assert cli("animate", EASY, "--solution", "B+1", "--speed", "3", "--save", page).code == 1
    assert data_in(page, "puzzle-1")["solution"]["solves"] is False
    assert data_in(page, "index")["watching"] == 3


@pytest.mark.compiled
@pytest.mark.parametrize(
    "arguments",
    [
        "pack:rushhour/3 --metric steps",
        "pack:blocks/1 --metric slides -a astar -a dfs",
        "pack:lock -a bidirectional -a beam --max-states 300",
        "pack:tiles/1 -a bidirectional -a idastar -a auto -a random --max-states 300 --seed 1",
        "pack:sudoku/1",
        "pack:pegs/2",
        f"{STUCK} -a bfs -a iddfs --max-states 50",
        "kind:pegs;start:./../.../...x -a bfs",
    ],
)
def test_any_search_can_be_replayed(cli, page, arguments):
    ran = cli("compare", *arguments.split(), "--json", "-j", "1", "--save", page)
    data = data_in(page, "searches")
    assert [len(search["states"]) for search in data["searches"]] == ran.column("expanded")
    for search, moves in zip(data["searches"], ran.column("moves"), strict=True):
        assert search["solution"][:1] == ([] if moves is None else [data["graph"]["start"]])
        assert all(0 <= state < data["graph"]["size"] for state in search["solution"])


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["show", EASY, "--theme", "print"], "light and dark"),
        (["show", EASY, "--solutions"], "only work with --save FILE.pdf"),
        (["show", *[EASY] * 201], "at most 200 puzzles"),
        (["compare", EASY, HARDEST], "searches of one puzzle"),
        (["animate", EASY, "--speed", "0"], "the speed must be"),
    ],
)
def test_what_a_page_cannot_do_is_refused(cli, page, command, words):
    assert cli(*command, "--save", page).refuses(words)
    assert not page.exists()


def test_render_refuses_what_is_no_puzzle(page):
    with pytest.raises(OptionError, match="no puzzle"):
        rushsolve.render([], page)
    with pytest.raises(TypeError, match="render takes"):
        rushsolve.render(rushsolve.parse(EASY), page, solution=["B+3"])
