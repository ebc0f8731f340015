"""Figures: what is placed where, and that the user's text stays text."""

import copy
import dataclasses
import json
import pickle
import sys
import xml.etree.ElementTree as ET
from itertools import islice

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader
from running import EASY, ROOT, STUCK, run
from test_state_graph import STARTS, wandered

import rushsolve
from rushsolve.drawing.themes import LIGHT
from rushsolve.graphs.layout import lay_out
from rushsolve.graphs.search_trails import Attempt, explore

ROMANIA = ROOT / "puzzles/models/romania.py"


def texts_in(path):
    return [text.text for text in ET.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def drawn(drawing):
    drawing(figure := Figure((12.8, 7.2)), LIGHT)
    return figure


def chain(names):
    """A model that goes through these states, by moves of the same names."""
    return rushsolve.define(
        names[0],
        lambda name: names[names.index(name) + 1 :][:1],
        lambda _, move: move,
        None,
        names[-1].__eq__,
    )


@pytest.mark.parametrize("name", ["rushhour/01.txt", "rushhour/03.txt", "pegs/edge.txt"])
def test_each_state_has_its_own_place_in_its_column(name):
    graph = rushsolve.state_graph(*rushsolve.load(ROOT / "puzzles" / name))
    x, y, _ = lay_out(len(graph), graph.edges, is_reversible=False)
    assert np.array_equal(np.rint(x), graph.depth) and (y.min(), y.max()) == (0, 1)
    assert len(set(zip(graph.depth, y, strict=True))) == len(graph)


def test_a_small_graph_shows_each_distance_and_the_cheapest_path():
    graph = rushsolve.state_graph(rushsolve.load_model(ROMANIA))
    axes = drawn(graph._drawing()).axes[0]
    at = {text.get_text(): text.get_position() for text in axes.texts[: len(graph)]}
    assert sorted(map(int, at)) == sorted(graph.distance)
    (line,) = axes.lines
    corners = [at[distance] for distance in ("418", "278", "198", "101", "0")]
    assert np.allclose([*line.get_xydata()[::9], line.get_xydata()[-1]], corners)
    assert {"Arad", "Bucharest", "140"} <= {text.get_text() for text in axes.texts}


def test_a_cloud_has_the_colours_of_its_states(monkeypatch):
    monkeypatch.setattr("rushsolve.graphs.panel.MAX_DOTS", 10)
    graph = rushsolve.state_graph(chain([str(number) for number in range(60)]))
    image = drawn(graph._drawing()).axes[0].images[0].get_array()
    spots = image.transpose(1, 0, 2)[image[..., 3].T > 0]  # From left to right.
    assert len(spots) == 60 and np.all(np.diff(spots[:, 1]) < 0)  # Ever less green.


def test_the_three_formats(cli, tmp_path):
    for suffix, theme in ("png", "dark"), ("svg", "light"), ("pdf", "print"):
        ran = cli("analyze", EASY, "--save", tmp_path / f"graph.{suffix}", "--theme", theme)
        assert ran.code == 0 and "14 states" in ran.out
    assert Image.open(tmp_path / "graph.png").size == (1920, 1080)
    assert {"B+3", "A+4", "Shortest solution"} <= set(texts_in(tmp_path / "graph.svg"))
    assert "has 2 moves" in PdfReader(tmp_path / "graph.pdf").pages[0].extract_text()


def test_an_unsolvable_puzzle_and_a_single_state(cli, tmp_path):
    assert cli("analyze", STUCK, "--save", tmp_path / "a.svg").code == 1
    assert "No way to a goal" in texts_in(tmp_path / "a.svg")
    assert rushsolve.state_graph(chain(["alone"]))._repr_png_().startswith(b"\x89PNG")


@pytest.mark.filterwarnings("error")
def test_the_users_text_stays_text(tmp_path, monkeypatch):
    monkeypatch.setitem(matplotlib.rcParams, "text.usetex", True)
    graph = rushsolve.state_graph(chain([r"$\oops{$", "<b>&", "曹操", "\U0001f697\x07"]))
    graph.draw(tmp_path / "text.svg")
    assert {r"$\oops{$", "<b>&", "曹操", r"U+1F697\x07"} <= set(texts_in(tmp_path / "text.svg"))
    assert matplotlib.rcParams["text.usetex"]


def test_what_cant_be_drawn_is_refused(cli, tmp_path, monkeypatch):
    path = tmp_path / "graph.png"
    assert cli("analyze", EASY, "--save", tmp_path / "a.gif").refuses(".png, .svg or .pdf")
    assert cli("analyze", EASY, "--theme", "dark").refuses("--theme only works with --save")
    monkeypatch.setattr("rushsolve.graphs.traversal.MAX_DRAWN", 5000)
    ran = cli("analyze", "puzzles/tiles/fifteen.txt", "--save", path)
    assert ran.code == 3 and "at most 5,000 states, so nothing was saved" in ran.err
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert cli("analyze", EASY, "--save", path).refuses("needs Matplotlib", '".[figures]"')
    assert rushsolve.state_graph(*rushsolve.parse(EASY))._repr_png_() is None
    assert not path.exists()


def explored(puzzle, searches, **options):
    summaries = rushsolve.compare(puzzle, searches, **options)
    attempts = [Attempt(s.search, how, vars(s.results[0])) for s, how in summaries._searches]
    return explore(puzzle, options.get("metric", "moves"), attempts), summaries


@pytest.mark.parametrize("name", ["rushhour", "tiles", "gravebox, twins", "blocks", "pegs"])
def test_a_search_is_drawn_on_the_states_that_it_expanded(name):
    puzzle = wandered(STARTS[name], seed=2)
    graph, searches = rushsolve.state_graph(puzzle), ["bfs", "dfs", "idastar", "random"]
    found, summaries = explored(puzzle, searches, seed=1)
    assert found.is_whole and np.array_equal(found.edges, graph.edges)
    for search, trail, summary in zip(searches, found.trails, summaries, strict=True):
        steps = islice(rushsolve.trace(puzzle, search, seed=1), int(summary.expanded))
        ids = [graph.index(step.as_puzzle()) for step in steps]
        assert ids and trail.states.tolist() == list(dict.fromkeys(ids))
        assert (trail.solution[0], graph.distance[trail.solution[-1]]) == (0, 0)


def test_of_several_random_walks_the_one_in_the_table_is_drawn():
    found, _ = explored(*rushsolve.parse(STARTS["rushhour"]), ["random"], seed=1, runs=5)
    (trail,) = found.trails
    assert trail.states.tolist() == list(dict.fromkeys(trail.solution[:-1]))


def test_without_the_whole_graph_the_searches_are_still_drawn(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("rushsolve.graphs.search_trails.MAX_WALKED", 10)
    monkeypatch.setattr("rushsolve.graphs.search_trails.MAX_TRACED_ALONE", 30)
    board = "4 5 1/2 0 3"
    found, _ = explored(*rushsolve.parse(board), ["bfs"])
    assert not found.is_whole and found.trails[0].states.tolist() == list(range(30))
    stopped, _ = explored(*rushsolve.parse(board), ["bidirectional"], max_states=6)
    assert 0 < stopped.size == len(stopped.trails[0].states) < 6  # Not those next to the goal.
    assert cli("compare", board, "-a", "bfs", "-j", "1", "--save", tmp_path / "a.svg").code == 0
    texts = texts_in(tmp_path / "a.svg")
    assert "The first 30 are drawn." in texts and any("too large" in text for text in texts)


def test_the_panels_say_what_the_table_says(tmp_path):
    (tmp_path / "bad.py").write_text("def h(city):\n    return 1 / 0\n")
    searches = "-a", "ucs", "--heuristic", "estimate", "--heuristic", f"{tmp_path}/bad.py:h"
    ran = run("compare", "--model", ROMANIA, *searches, "--json", "--save", tmp_path / "a.svg")
    assert ran.column("expanded") == [12, 5, None]
    captions = {"12 expanded, a cost of 418", "5 expanded, a cost of 418", "failed", "Sibiu"}
    assert captions <= set(texts_in(tmp_path / "a.svg"))


def test_the_chart_names_a_few_puzzles_and_sums_up_many(cli, tmp_path):
    (tmp_path / "few.txt").write_text(f"# $5 or $6\n{EASY}\n\n# Stuck\n{STUCK}\n")
    cli("compare", tmp_path / "few.txt", "-a", "bfs", "-j", "1", "--save", tmp_path / "a.svg")
    wanted = {"$5 or $6", "Stuck", "solved 1 of 2, mean excess 0.00"}
    assert wanted <= set(texts_in(tmp_path / "a.svg"))
    puzzles = rushsolve.parse(EASY) * 30 + rushsolve.parse(STUCK)
    rushsolve.compare(puzzles, ["bfs", "dfs"]).draw(tmp_path / "b.svg")
    texts = texts_in(tmp_path / "b.svg")
    assert "Moves of the best solution found" in texts and any("Not drawn: 1" in t for t in texts)


def test_a_notebook_draws_results_without_matplotlib(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    (puzzle,) = rushsolve.parse(EASY)
    pages = [
        (rushsolve.solve(puzzle), "Solved with 2 moves, proved shortest", "animateTransform"),
        (rushsolve.solve(*rushsolve.parse(STUCK)), "Unsolvable, proved", "rect"),
        (rushsolve.solve(chain(["a", "<b>&"])), "<b>&", "text"),
        (rushsolve.analyze(puzzle), "14 states", "rect"),
        (rushsolve.compare(puzzle, ["bfs", "dfs"]), "1 of 1", "rect"),
        (rushsolve.search(1, lambda _: [1], int.__add__, None, (3).__eq__), "1, 1", "b"),
    ]
    for value, words, tag in pages:
        page = ET.fromstring(value._repr_html_())
        assert words in "".join(page.itertext()) and page.find(f".//{{*}}{tag}") is not None


def test_results_that_draw_themselves_are_still_plain_data():
    model = chain(["a", "b"])
    result, summaries = rushsolve.solve(model), rushsolve.compare(model, ["bfs"])
    assert json.loads(json.dumps(vars(result))) == dataclasses.asdict(result)
    assert isinstance(summaries, list) and summaries == [summaries[0]]
    for value in result, summaries:
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert "Solved with 1 move" in pickle.loads(pickle.dumps(result))._repr_html_()


def test_a_chart_keeps_two_functions_of_one_name(tmp_path):
    puzzles = rushsolve.parse("1 2 3/0 4 5") + rushsolve.parse("1 2 3/4 0 5")
    rushsolve.compare(puzzles, heuristic=[lambda _: 0, lambda _: 1]).draw(tmp_path / "chart.svg")
    assert all(f"#{number}<" in (tmp_path / "chart.svg").read_text() for number in (1, 2))
    with pytest.raises(rushsolve.OptionError, match="name the searches"):
        rushsolve.compare(puzzles)
