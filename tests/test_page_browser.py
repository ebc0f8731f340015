"""Pages in a real browser. These tests are in one file so that they can share it."""

import re
from functools import cache
from itertools import accumulate

import pytest
from browser import DESKTOP, PHONE, PIECES, Tab, centres, launched
from running import EASY, ROOT, STUCK

import rushsolve
from rushsolve.game.state import Game

pytestmark = [pytest.mark.compiled, pytest.mark.filterwarnings("ignore:puzzle [0-9]+:")]

ARROWS = {(-1, 0): "ArrowUp", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (0, 1): "ArrowRight"}
HOSTILE = "</script><b>"
GAMES = "rushhour/3", "tiles/1", "blocks/1", "gravebox/2", "pegs/4", "jugs"
TWINS = "kind: gravebox; start: 1 1 2 2 0; goal: 2 2 1 1 0"
CORNERS = "kind: blocks; start: AA.#/AB.C/BB.D; goal: ...#/.AA./.A.."


def mirrored():
    """Its key takes -n for n, but a player sees the difference. Some moves are free."""
    return rushsolve.define(
        0,
        moves=lambda n: [move for move in (-2, -1, 1, 2) if abs(n + move) <= 7],
        apply=lambda n, move: n + move,
        is_goal=lambda n: abs(n) == 7,
        key=abs,
        cost=lambda n, move: 0 if abs(n) < 3 else abs(move) ** 1.5 / 10,
    )


@cache
def puzzle_named(name):
    if name == "mirrored":
        return mirrored()
    if (model := ROOT / "puzzles" / "models" / f"{name[:20]}.py").exists():
        return rushsolve.load_model(model)
    is_bundled = re.fullmatch(r"[a-z]+(/[0-9]+)?", name)
    return (rushsolve.load(f"pack:{name}") if is_bundled else rushsolve.parse(name))[0]


@pytest.fixture(scope="module")
def page_of(tmp_path_factory):
    @cache
    def make(*names):
        path = tmp_path_factory.mktemp("pages") / "page.html"
        rushsolve.render(map(puzzle_named, names), path)
        return path

    return make


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def tabs(browser):
    return cache(lambda size: Tab(browser, size))


@pytest.fixture
def tab(request, tabs):
    """A desktop's, unless the test asks for a size. No page may fail, or request anything."""
    tab = tabs(getattr(request, "param", DESKTOP))
    yield tab
    tab.forget()
    problems, tab.problems[:] = list(tab.problems), []
    assert problems == []


at_both_sizes = pytest.mark.parametrize(
    "tab", [PHONE, DESKTOP], ids=["phone", "desktop"], indirect=True
)


def drag_move(tab, turn, shift):
    row, col = turn.scene.pieces[shift.group[0]].occupied()[0]
    start = row + 0.5, col + (0.9 if len(shift.group) == 2 else 0.5)  # A pair, near its middle.
    steps = shift.path or [(shift.down / 2, shift.right / 2)] * 2
    tab.drag(*accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=start))


def keys_for(shift):
    down, right = ((each > 0) - (each < 0) for each in (shift.down, shift.right))
    if shift.captures:
        return [ARROWS[down, 0] if down else ARROWS[0, right]]
    steps = shift.path or [(down, right)] * round(abs(shift.down + shift.right))
    return [ARROWS[step] for step in steps]


@at_both_sizes
@pytest.mark.parametrize("name", GAMES)
def test_following_the_hints_wins_at_par(tab, page_of, name):
    """The moves are made on the board: by dragging on the phone, and by arrows on the desktop."""
    puzzle = puzzle_named(name)
    game, par = Game(puzzle), rushsolve.solve(puzzle).moves
    tab.open(page_of(name))
    for _ in range(par):
        tab.press("hint") if tab.is_phone else tab.keys("?")
        move = tab.page.locator(".hinted").get_attribute("data-move")
        shift = game.now.shift(move)
        if not puzzle.notation.has_syntax:
            tab.page.locator(".hinted button").tap() if tab.is_phone else tab.keys("Enter")
        elif tab.is_phone:
            drag_move(tab, game.now, shift)
        else:
            tab.keys(*keys_for(shift))
            if shift.captures and tab.number("count") == game.count:  # Two jumps go that way.
                tab.keys("ArrowRight" if shift.right > 0 else "ArrowLeft")
        game.play(move)
        assert tab.number("count") == game.count
    assert game.won
    assert tab.number("count") == tab.number("par") == par
    assert f"Solved in {par} moves with {par} hints: that is par" in tab.text("message")
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@at_both_sizes
@pytest.mark.parametrize(
    ("name", "drags"),
    [
        # Across its axis, into a neighbour, off the board, and from an empty cell.
        (EASY, [(2, 0, 4, 0), (2, 1, 2, 4), (0, 2, -1, 2), (4, 4, 4, 2)]),
        ("tiles/1", [(0, 0, 2, 2), (2, 1, 2, 0), (1, 2, 1, 1)]),
        ("blocks/1", [(1, 1, 3, 1), (0, 0, 1, 0)]),
        ("gravebox/2", [(1, 0, 1, 4), (1, 3, 1, 1)]),
        ("pegs/4", [(1, 1.5, 0, 2), (2, 1, 2, 3), (4, 0, 0, 2)]),
    ],
    ids=["rushhour", "tiles", "blocks", "gravebox", "pegs"],
)
def test_an_illegal_drag_moves_nothing(tab, page_of, name, drags):
    tab.open(page_of(name))
    for row, col, to_row, to_col in drags:
        tab.drag((row + 0.5, col + 0.5), (to_row + 0.5, to_col + 0.5))
        assert tab.pieces() == centres(puzzle_named(name).look.scenes()[0])
    assert tab.number("count") == 0


RANDOM_PLAY = f"""(seed) => {{
  const part = (name) => document.querySelector(`main [data-part="${{name}}"]`);
  return Array.from({{ length: 40 }}, () => {{
    const items = [...part("moves").children];
    const legal = items.map((item) => item.dataset.move);
    const words = items.map((item) => item.textContent);
    if (items.length) part("hint").click();
    const seen = {{ legal, words, said: part("message").textContent }};
    seen.pieces = ({PIECES})(part("board"));
    seed = (seed * 48271) % 2147483647;
    seen.move = legal[seed % legal.length] ?? null;
    if (items.length) part("moves").children[seed % legal.length].firstChild.click();
    else part("restart").click();
    return seen;
  }});
}}"""


@pytest.mark.parametrize(
    "name", [*GAMES, "hanoi", "romania", "mirrored", TWINS, CORNERS], ids=lambda name: name[:14]
)
def test_random_play_has_the_moves_and_distances_of_the_rules(tab, page_of, name):
    here = start = puzzle_named(name)
    for seen in tab.open(page_of(name)).page.evaluate(RANDOM_PLAY, 12345):
        if here.solved:
            assert "Solved" in seen["said"]
        else:
            assert sorted(seen["legal"]) == sorted(here.legal_moves())
            for move, words in zip(seen["legal"], seen["words"], strict=True):
                assert words.startswith(here.say(move)[0])
            if name != "romania":  # Alone, a short name is drawn as a tile, and not as letters.
                assert sorted(seen["pieces"]) == centres(here.look.scenes()[0])
            distance = rushsolve.solve(here).cost
            if distance is None:
                assert re.search("dead end|no solution", seen["said"])
            else:
                told = re.search(r"it takes (?:a cost of )?([0-9]+(\.[0-9]+)?)", seen["said"])
                assert float(told[1]) == pytest.approx(distance)
        here = start if seen["move"] is None else here.after(seen["move"])


def test_a_model_shows_its_player_a_goal(tab, page_of):
    assert tab.open(page_of("romania")).part("goal").get_attribute("aria-label") == "Bucharest"


def test_hints_find_the_way_through_free_moves(tab, page_of):
    tab.open(page_of("mirrored")).keys(*["?", "Enter"] * 5)
    assert "that is par" in tab.text("message")


@at_both_sizes
def test_tapping_a_piece_and_then_a_dot_moves_it(tab, page_of):
    tab.open(page_of(EASY)).drag((0.5, 2.5))
    assert tab.page.locator(".landing").count() == 3
    tab.drag((5.5, 2.5))
    assert tab.fragment == "1/play/B+3"
    tab.drag((2.5, 0.5), (2.5, 3), (2.5, 6.2))  # Past the edge.
    assert tab.text("message").startswith("★★★ Solved in 2 moves")


def test_undo_redo_and_restart(tab, page_of):
    tab.open(page_of(EASY)).keys("b", "ArrowDown", "ArrowDown", "ArrowDown", "a", "ArrowRight")
    assert tab.fragment == "1/play/B+3,A+1"
    for key, moves in ("u", "B+3"), ("Control+y", "B+3,A+1"), ("Home", ""), ("y", "B+3"):
        tab.keys(key)
        assert tab.fragment == f"1/play/{moves}"
    tab.keys("Space", "ArrowRight", "ArrowLeft")  # A piece that is put back has not moved.
    assert tab.number("count") == 1


def test_a_dead_end_is_told_with_the_way_out(tab, page_of):
    graph = rushsolve.state_graph(puzzle_named("pegs/4"))
    moves, state = [], 0
    while graph.distance[state] >= 0:
        move, state = min(graph.moves(state).items(), key=lambda edge: graph.distance[edge[1]])
        moves.append(move)
    tab.open(page_of("pegs/4"), f"1/play/{','.join(moves)}")
    assert re.search("dead end.*Undo 1 move", tab.text("message"))
    tab.press("undo")
    assert "dead end" not in tab.text("message")


def test_the_address_holds_the_position(tab, page_of):
    puzzle = puzzle_named("blocks/1")
    moves = rushsolve.solve(puzzle).solution[:3]
    tab.open(page_of("blocks/1"), f"1/play/{','.join(moves)}")
    assert tab.pieces() == centres(puzzle.look.scenes(moves)[-1])
    tab.open(page_of(EASY), "1/play/B+1,%zz,A+4")
    assert "Move 2 of this link is not legal" in tab.text("message")
    assert tab.number("count") == 1
    assert tab.open(page_of(EASY), "99/what/ever/else").number("par") == 2


def test_the_address_holds_a_game_that_was_resumed(tab, page_of):
    tab.open(page_of(EASY)).keys("b", "ArrowDown")
    assert tab.open(page_of(EASY)).fragment == "1/play/B+1"


def test_a_pack_keeps_its_progress(tab, page_of):
    pack = page_of(EASY, "rushhour/3", STUCK, "sudoku/1")
    tab.open(pack).keys("b", *["ArrowDown"] * 3, "a", *["ArrowRight"] * 4, "Enter")
    tab.page.wait_for_function("() => document.body.innerText.includes('2 of 4')")
    tab.keys("?", "Enter")
    assert tab.open(pack).text("subtitle").startswith("2 of 4")  # The first that is not solved.
    assert tab.number("count") == 1
    tab.press("menu-link")
    tab.page.wait_for_selector(".menu")
    assert tab.texts("stars") == ["★★★", "☆☆☆", "", ""]
    assert tab.texts("facts")[1:] == ["Par 4 · beginner", "No solution", "watch only"]
    tab.part("link").nth(2).click()
    assert tab.text("message") == "This puzzle has no solution."


def test_a_pack_opens_at_a_puzzle_that_can_be_won(tab, page_of):
    tab.open(page_of(STUCK, "kind: tiles; start: 1 2/3 0", EASY))
    assert tab.text("subtitle").startswith("3 of 3")


@pytest.mark.parametrize(
    "damaged", ['{"moves": ["B+', "null", '{"moves": ["Z+9"], "hinted": [], "stars": 0}']
)
def test_a_damaged_game_is_set_aside(tab, page_of, damaged):
    tab.open(page_of(EASY)).keys("b", "ArrowDown")
    (key,) = tab.page.evaluate("Object.keys(localStorage)")
    assert key.startswith("rushsolve/1/")
    tab.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, damaged])
    assert "set aside" in tab.open(page_of(EASY)).text("message")
    assert tab.page.evaluate("(key) => localStorage.getItem(key)", f"{key}/damaged") == damaged
    tab.keys("b", "ArrowDown")
    assert tab.open(page_of(EASY)).text("message") == "Move 1: truck B down 1"


def test_it_works_where_storage_is_refused(browser, page_of):
    tab = Tab(browser, DESKTOP)
    refuse = "{ get() { throw new DOMException('refused', 'SecurityError') } }"
    tab.page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refuse})")
    tab.open(page_of(EASY, "rushhour/3", STUCK, "sudoku/1")).keys("?", "Enter", "?", "Enter")
    tab.press("menu-link")
    tab.page.wait_for_selector(".menu")
    assert (tab.text("subtitle"), tab.problems) == ("1 of 2 solved", [])
    tab.context.close()


def test_labels_titles_and_a_models_text_stay_text(tab, tmp_path):
    table = f"car,orientation,col,row,length\nX,H,1,3,2\n{HOSTILE},V,4,2,2\n"
    (cars,) = rushsolve.parse(table, kind="rushhour", size=6)
    move = f"{HOSTILE}, $& 50%/#\ud800"
    model = rushsolve.define(
        0,
        lambda n: [move],
        lambda n, _: (n + 1) % 3,
        None,
        lambda n: n == 2,
        show=lambda n: HOSTILE * n,
    )
    rushsolve.render([cars, model], path := tmp_path / "page.html", title=f"</title>{HOSTILE}")
    assert tab.open(path).page.title() == f"</title>{HOSTILE}"
    assert f"car {HOSTILE} down 1" in tab.texts("button")
    assert tab.page.locator("b").count() == 0
    tab.open(path, "2").keys("?", "Enter")
    tab.open(path, tab.fragment)
    assert tab.text("message") == rf"Move 1: {HOSTILE}, $& 50%/#\ud800"
    assert tab.text("position") == HOSTILE
    assert tab.page.locator("b").count() == 0


def test_a_file_that_was_cut_short_says_so(tab, page_of, tmp_path):
    text = re.sub('(id="puzzle-1">.{40})[^<]*', r"\1", page_of(EASY).read_text("utf-8"))
    (path := tmp_path / "cut.html").write_text(text, "utf-8")
    assert "can't be opened" in tab.open(path).page.get_by_role("alert").text_content()


@at_both_sizes
def test_watching_and_taking_over(tab, cli, tmp_path):
    puzzle, path = puzzle_named("blocks/1"), tmp_path / "watch.html"
    moves = rushsolve.solve(puzzle).solution
    assert cli("animate", "pack:blocks/1", "--solution", " ".join(moves), "--save", path).code == 0
    tab.open(path)
    assert tab.texts("button") == puzzle.say(*moves)
    for button in "forward", "forward", "forward", "back":
        tab.press(button)
    assert tab.text("message") == f"Move 2 of 6: {puzzle.say(*moves)[1]}"
    assert tab.pieces() == centres(puzzle.look.scenes(moves[:2])[-1])
    tab.press("take-over")
    assert tab.number("count") == 2
    assert tab.pieces() == centres(puzzle.look.scenes(moves[:2])[-1])
    tab.press("hint")
    assert "it takes 4 moves" in tab.text("message")


def test_a_solution_plays_and_pauses(tab, page_of):
    tab.open(page_of("pegs/4"), "1/watch").keys("Space")
    assert tab.part("toggle").get_attribute("aria-label") == "Pause"
    tab.keys("Space")
    assert tab.part("toggle").get_attribute("aria-label") == "Play"
    tab.part("speed").select_option("8")
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.press("toggle")
    tab.page.get_by_text("Solved!").wait_for()
    tab.page.wait_for_function("() => document.querySelectorAll('.piece').length === 1")
    tab.page.emulate_media(reduced_motion="reduce")
    assert tab.fragment == "1/watch/13"


@pytest.mark.parametrize("name", ["lock", "sudoku/1"])
def test_a_puzzle_with_too_many_states_can_only_be_watched(tab, cli, tmp_path, name):
    path = tmp_path / "watch.html"
    assert "can be watched" in cli("animate", f"pack:{name}", "--save", path).err
    tab.open(path).keys("End")
    puzzle = puzzle_named(name)
    assert tab.pieces() == centres(puzzle.look.scenes(rushsolve.solve(puzzle).solution)[-1])
    assert "too many positions" in tab.text("notice")
    assert tab.part("take-over").count() == 0
    assert not tab.part("play-link").is_visible()


def test_a_link_into_a_solution_shows_which_move_was_made(tab, page_of):
    tab.open(page_of("sudoku/1"), "1/watch/40")
    row, col = map(int, re.search(r"row (.) column (.)", tab.text("message")).groups())
    frame = tab.page.locator(".frame")
    assert [int(frame.get_attribute(axis)) for axis in "yx"] == [row - 1, col - 1]
    tab.page.wait_for_function("() => document.querySelector('.steps').scrollTop > 0")


def test_the_theme_follows_the_system_unless_it_is_chosen(tab, page_of, tmp_path):
    def background():
        return tab.page.evaluate("getComputedStyle(document.documentElement).backgroundColor")

    light, dark = "rgb(255, 255, 255)", "rgb(22, 27, 36)"
    tab.page.emulate_media(color_scheme="dark")
    tab.open(page_of(EASY))
    assert background() == dark
    tab.press("theme")
    assert background() == light
    tab.page.emulate_media(color_scheme="light")
    rushsolve.render(puzzle_named(EASY), tmp_path / "dark.html", theme="dark")
    tab.open(tmp_path / "dark.html")
    assert background() == dark


def test_a_screen_reader_is_told_the_board(tab, page_of):
    tab.open(page_of(EASY)).keys("Tab", "Tab", "Tab", "Tab")
    assert tab.page.evaluate("document.activeElement.role") == "application"
    assert "Row 3: A, A, B, empty, empty, empty." in tab.text("position")
    tab.keys("a")
    assert tab.page.get_by_role("status").text_content() == "Choose a piece that can move."


def replay(tab, cli, path, *arguments):
    assert cli("compare", *arguments, "-j", "1", "--save", path).code == 0
    return tab.open(path)


@pytest.mark.parametrize("name", ["rushhour/3", "blocks/1", "gravebox/2", "tiles/1"])
def test_a_replay_shows_what_the_trace_has(tab, cli, tmp_path, name):
    """The tiles have too many states for the whole graph to be drawn."""
    puzzle, algorithms = puzzle_named(name), ("bfs", "astar")
    replay(tab, cli, tmp_path / "replay.html", f"pack:{name}", "-a", "bfs", "-a", "astar")
    assert ("in all" in tab.text("subtitle")) == (name != "tiles/1")
    problem = puzzle.problem("moves")
    key = problem.without_labels if problem.merges_pieces else puzzle.rules.key
    traces = [list(rushsolve.trace(puzzle, algorithm)) for algorithm in algorithms]
    for step in 1, min(map(len, traces)) - 1:
        tab.part("slider").fill(str(step))
        for index, trace in enumerate(traces):
            done, last = [each.as_puzzle() for each in trace[:step]], trace[step - 1]
            children = {key(p.after(move).rules.start) for p in done for move in p.legal_moves()}
            frontier = children - {key(each.rules.start) for each in done}
            assert tab.texts("frontier")[index] == str(len(frontier))
            assert tab.texts("facts")[index] == f"Depth {last.depth}, score {last.score}."
            shown, expected = tab.pieces(index), centres(done[-1].look.scenes()[0])
            labelled = slice(int(problem.merges_pieces), None)  # Like blocks may change labels.
            assert sorted(p[labelled] for p in shown) == sorted(p[labelled] for p in expected)
    tab.keys("End")
    assert tab.texts("expanded") == [f"{len(trace):,}" for trace in traces]
    assert set(tab.texts("outcome")) == {f"Solved: {rushsolve.solve(puzzle).moves} moves."}


@at_both_sizes
def test_pointing_at_a_state_of_a_model(tab, cli, tmp_path):
    model = "--model", "puzzles/models/romania.py"
    replay(tab, cli, tmp_path / "replay.html", *model, "-a", "astar", "-a", "ucs").press("forward")
    assert tab.texts("frontier") == ["3", "3"]
    plot = tab.part("plot").first
    box, seen = plot.bounding_box(), {}
    for y in range(20, int(box["height"]), 16):  # Down the states one move from the start.
        x = box["x"] + box["width"] * 0.19
        (tab.page.touchscreen.tap if tab.is_phone else tab.page.mouse.move)(x, box["y"] + y)
        seen[tab.part("board").first.get_attribute("aria-label")] = tab.texts("facts")
    assert seen["Sibiu"][0] == "Depth 140, score 393. It will be expansion 2."
    assert seen["Zerind"] == [
        "Depth 75. It is not expanded, so it has no score.",
        "Depth 75, score 75. It will be expansion 2.",
    ]


def test_the_keys_point_at_states_too(tab, cli, tmp_path):
    replay(tab, cli, tmp_path / "replay.html", EASY, "-a", "bfs")
    tab.keys("ArrowRight", "Tab", "Tab", "ArrowRight")
    assert (tab.text("expanded"), tab.text("state")) == ("1", "In the frontier")
    tab.keys("Escape")
    assert tab.text("state") == "Expansion 1"


def test_the_keys_still_step_after_a_click_on_a_plot(tab, cli, tmp_path):
    replay(tab, cli, tmp_path / "replay.html", "pack:rushhour/3", "-a", "bfs").press("plot")
    tab.keys("ArrowRight", "ArrowRight", "PageDown")
    assert tab.text("expanded") == "3"


def test_a_long_search_is_cut_and_says_where(tab, cli, tmp_path, monkeypatch):
    monkeypatch.setattr("rushsolve.page.searches.MAX_EXPANSIONS", 10)
    replay(tab, cli, tmp_path / "replay.html", "pack:rushhour/3", "-a", "bfs").keys("End")
    total = rushsolve.solve(puzzle_named("rushhour/3"), algorithm="bfs").expanded
    assert (
        tab.text("outcome") == f"The replay stops after 10 of {total} expansions. Solved: 4 moves."
    )
